"""The small controls that the inspector's sections are made of."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QHBoxLayout, QLabel, QPlainTextEdit, QToolButton

from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.number_field import NumberField

MIXED = "Mixed"
ICON = QSize(16, 16)


class IconButton(QToolButton):
    """A button with an icon that follows the theme."""

    def __init__(self, icon: str, name: str, checkable: bool = False) -> None:
        super().__init__(checkable=checkable, toolTip=name, accessibleName=name, iconSize=ICON)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.show_icon(icon)

    def show_icon(self, icon: str) -> None:
        self._icon = icon
        self.setIcon(theme.icon(icon))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "_icon"):
            self.show_icon(self._icon)


class Segments(QFrame):
    """A row of icon buttons, of which one or none is pressed."""

    chosen = Signal(str)

    def __init__(self, choices: Iterable[tuple[str, str, str]]) -> None:
        """Each choice is a value, an icon and a name."""
        super().__init__(objectName="segments")
        self.buttons = {value: IconButton(icon, name, checkable=True) for value, icon, name in choices}
        across = QHBoxLayout(self, spacing=0)
        across.setContentsMargins(0, 0, 0, 0)
        for value, button in self.buttons.items():
            button.setMaximumWidth(200)
            button.setSizePolicy(button.sizePolicy().Policy.Preferred, button.sizePolicy().Policy.Preferred)
            across.addWidget(button)
            button.clicked.connect(lambda _, value=value: self.chosen.emit(value))

    def show_value(self, chosen: object) -> None:
        for value, button in self.buttons.items():
            button.setChecked(value == chosen)


class Choice(QComboBox):
    """A drop-down list of values, which the wheel scrolls past rather than changes."""

    chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name, toolTip=name, placeholderText=MIXED, minimumContentsLength=4)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._values: list[object] = []
        self.activated.connect(lambda place: self.chosen.emit(self._values[place]))

    def show_value(self, choices: Sequence[tuple[str, object]], value: object) -> None:
        """Each choice is a title and a value."""
        self.clear()
        self.addItems([title for title, _ in choices])
        self._values = [each for _, each in choices]
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Toggle(QCheckBox):
    """A check box that a click does not take the keys from the canvas for."""

    def __init__(self, text: str) -> None:
        super().__init__(text, focusPolicy=Qt.FocusPolicy.TabFocus)


class LabelledNumber(NumberField):
    """A number field with a short caption inside it, at the left."""

    def __init__(self, name: str, caption: str, least: float | None = None, most: float | None = None) -> None:
        super().__init__(name)
        self.setToolTip(name)
        self.setRange(self.minimum() if least is None else least, self.maximum() if most is None else most)
        self.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Fixed)
        self.setMinimumWidth(48)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        label, across = QLabel(caption, objectName="muted"), QHBoxLayout(self)
        label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        across.setContentsMargins(7, 0, 0, 0)
        across.addWidget(label)
        self.lineEdit().setTextMargins(max(self.fontMetrics().horizontalAdvance(caption), 11) + 6, 0, 0, 0)
        self.lineEdit().setPlaceholderText(MIXED)

    def show_value(self, value: float | None) -> None:
        """None stands for values that differ."""
        blocked = self.blockSignals(True)
        self.setValue(self.minimum() if value is None else value)
        self.lineEdit().setText("" if value is None else self.textFromValue(self.value()))
        self.blockSignals(blocked)

    def showEvent(self, event: QShowEvent) -> None:
        is_mixed = not self.lineEdit().text()
        super().showEvent(event)  # which writes the value out again
        if is_mixed:
            self.show_value(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class WordsField(QPlainTextEdit):
    """A few lines of text. Enter, or leaving the field, ends the edit; Shift+Enter breaks the line."""

    entered = Signal(str)
    done = Signal()

    def __init__(self) -> None:
        super().__init__(objectName="words", accessibleName="Words", tabChangesFocus=True)
        self.document().setDocumentMargin(2)
        self.textChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        lines = max(self.document().lineCount(), 1 + len(self.toPlainText()) // 32, self.blockCount())
        self.setFixedHeight(min(max(lines, 2), 5) * self.fontMetrics().lineSpacing() + 14)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            self.setPlainText(text)
        self.document().setModified(False)

    def _commit(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self.entered.emit(self.toPlainText())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self._commit()
            self.done.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._commit()
