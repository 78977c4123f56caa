"""What every section of the inspector has in common."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt.number_field import NumberField
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Element, Layout

Value = TypeVar("Value", bound=Hashable)
CAPTION_WIDTH = 52


def common(values: Iterable[Value]) -> Value | None:
    """The value that all share, or None."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


class InspectorSection(QFrame):
    """A group of controls that is shown while it applies to the selection."""

    done = Signal()  # Enter was pressed, so the keys belong to the canvas again
    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(objectName="group")
        self.document = document
        self.column = QVBoxLayout(self, spacing=5)
        self.column.setContentsMargins(10, 7, 10, 8)

    def applies(self, selected: Sequence[Element]) -> bool:
        return True

    def show_values(self, selected: Sequence[Element]) -> None:
        raise NotImplementedError

    @property
    def is_wireframe(self) -> bool:
        """Whether the elements are parts of a design, and not rooms or marks on a picture."""
        return not self.document.is_labelling and not presentation_of(self.document.mode).has_walls

    def add_row(self, *widgets: QWidget, caption: str = "", stretch: Sequence[int] = ()) -> QWidget:
        """The widgets share the width evenly, unless `stretch` has a share for each."""
        holder = QWidget()
        across = QHBoxLayout(holder, spacing=5)
        across.setContentsMargins(0, 0, 0, 0)
        if caption:
            across.addWidget(QLabel(caption, objectName="muted", minimumWidth=CAPTION_WIDTH))
        for widget, share in zip(widgets, stretch or [1] * len(widgets), strict=True):
            across.addWidget(widget, share)
            if isinstance(widget, NumberField):
                widget.lineEdit().returnPressed.connect(self.done)
        self.column.addWidget(holder)
        return holder

    def edit(self, name: str, change: Callable[[], Layout]) -> None:
        """One undo step on this page."""
        self.attempt(lambda: self.document.edit(name, change()))

    def attempt(self, command: Callable[[], None]) -> None:
        """Says why, if the command is refused. Either way the controls then show what the document holds."""
        try:
            command()
        except LayoutError as error:
            self.refused.emit(error.sentence)
        if self.applies(self.document.selected):
            self.show_values(self.document.selected)
