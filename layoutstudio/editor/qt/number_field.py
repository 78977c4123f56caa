"""A field for a number or a length."""

import contextlib
import operator
import re

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import (
    QDoubleSpinBox,
)

from layoutstudio.editor.qt.widgets import number_text
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import MAX_COORDINATE
from layoutstudio.layout.units import length_text, parse_length

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class NumberField(QDoubleSpinBox):
    """Shows no trailing zeros, and takes a decimal point or comma, and one sum such as 600+40.

    Given `units`, it shows and takes real lengths.
    """

    def __init__(self, name: str, least: float = -MAX_COORDINATE / 2) -> None:
        self.units: str | None = None
        super().__init__(decimals=6, minimum=least, maximum=MAX_COORDINATE / 2, keyboardTracking=False)
        self.setAccessibleName(name)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setMinimumWidth(60)

    def textFromValue(self, value: float) -> str:
        return length_text(value, self.units) if self.units else number_text(value)

    def valueFromText(self, text: str) -> float:
        def read(part: str) -> float:
            return parse_length(part, self.units) if self.units else float(part.replace(",", "."))

        if self.units:
            with contextlib.suppress(LayoutError):  # 10'-6" and 6 1/2" are lengths, and no sums
                return read(text)
        if found := re.fullmatch(r"(.*[^-+*/\s])\s*([-+*/])(.+)", text):
            second = read(found[3]) if found[2] in "+-" else float(found[3].replace(",", "."))
            return float(OPERATORS[found[2]](read(found[1]), second))
        return read(text)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            usable = self.minimum() <= self.valueFromText(text) <= self.maximum()
        except (ValueError, ZeroDivisionError, LayoutError):
            usable = False
        return QValidator.State.Acceptable if usable else QValidator.State.Intermediate, text, position
