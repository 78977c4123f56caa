"""Small pieces that several panels are built from."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QLabel, QListView, QToolButton, QWidget

UNLIMITED = 2**24 - 1  # the largest size of a widget


def button(
    action: QAction, name: str = "", style: Qt.ToolButtonStyle = Qt.ToolButtonStyle.ToolButtonTextOnly
) -> QToolButton:
    made = QToolButton(objectName=name, toolButtonStyle=style, focusPolicy=Qt.FocusPolicy.NoFocus)
    made.setProperty("worded", style == Qt.ToolButtonStyle.ToolButtonTextOnly)
    made.setDefaultAction(action)
    return made


def dialog_buttons(dialog: QDialog, verb: str, otherwise: str = "Cancel") -> QDialogButtonBox:
    buttons, roles = QDialogButtonBox(), QDialogButtonBox.ButtonRole
    buttons.addButton(otherwise, roles.RejectRole).setAutoDefault(False)  # or Tab would give it Enter
    buttons.addButton(verb, roles.AcceptRole).setDefault(True)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def row(*widgets: QWidget) -> QWidget:
    holder = QWidget()
    layout = QHBoxLayout(holder, spacing=6)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget)
    return holder


def note(text: str = "", name: str = "muted") -> QLabel:
    return QLabel(text, objectName=name, textFormat=Qt.TextFormat.PlainText, wordWrap=True)


def plain(text: str) -> str:
    """For a button, a tab or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """Qt takes a tooltip for HTML whenever it looks like it."""
    return f"<p style='white-space: pre'>{html.escape(text[:200])}</p>"


def picture_icon(picture: QPixmap) -> QIcon:
    """An icon that is not tinted when its item is selected."""
    icon = QIcon()
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected, QIcon.Mode.Disabled):
        icon.addPixmap(picture, mode)
    return icon


def as_grid(view: QListView, picture: QSize) -> None:
    view.setViewMode(QListView.ViewMode.IconMode)
    view.setMovement(QListView.Movement.Static)
    view.setResizeMode(QListView.ResizeMode.Adjust)
    view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    view.setIconSize(picture)
    view.setGridSize(picture + QSize(12, 32))


def number_text(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
