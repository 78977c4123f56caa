"""The editor's colours, style sheet and icons."""

import functools

import qtawesome
from PySide6.QtGui import QColor, QFont, QIcon, QPainterPath, QPalette, QTransform
from PySide6.QtWidgets import QApplication

INK, MUTED, LINE, PANEL, DESK, PAPER = "#1e293b", "#64748b", "#e2e8f0", "#ffffff", "#eef1f5", "#ffffff"
ACCENT, ACCENT_WASH = "#2563eb", "#e3edff"
GHOST = "#8b5cf6"
OTHER, DOUBT = "#ea580c", "#b45309"  # a similar design laid over this one; a doubtful label
GUIDE = "#f43f5e"

STYLE_SHEET = f"""
QMainWindow::separator {{ background: {LINE}; width: 1px; height: 1px; }}
QToolTip {{ background: {INK}; color: white; border: none; padding: 4px; }}
QMenuBar {{ background: {PANEL}; }}
QToolBar {{ background: {PANEL}; border: none; border-bottom: 1px solid {LINE}; padding: 4px 6px; spacing: 2px; }}
QToolBar::separator {{ background: {LINE}; width: 1px; margin: 6px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px; }}
QToolButton[worded="true"] {{ border-color: {LINE}; }}
QToolButton:hover {{ background: {DESK}; }}
QToolButton:checked {{ background: {ACCENT_WASH}; }}
QToolButton:focus {{ border-color: {ACCENT}; }}
QStatusBar {{ background: {PANEL}; border-top: 1px solid {LINE}; }}
QStatusBar::item {{ border: none; }}
QStatusBar QLabel {{ color: {MUTED}; padding: 2px 8px; }}
QListView {{ border: none; outline: none; }}
QListView::item {{ border-radius: 5px; padding: 3px; }}
QListView::item:hover {{ background: {DESK}; }}
QListView::item:selected {{ background: {ACCENT_WASH}; color: {INK}; }}
QLineEdit, QDoubleSpinBox {{ background: #f6f8fa; border: 1px solid {LINE}; border-radius: 5px; padding: 4px; }}
QLineEdit:focus, QDoubleSpinBox:focus {{ border-color: {ACCENT}; background: {PANEL}; }}
QLineEdit:disabled, QDoubleSpinBox:disabled {{ color: #94a3b8; }}
QComboBox {{ padding: 4px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QTreeWidget::item {{ padding: 3px 12px 3px 0; }}
QScrollBar {{ background: transparent; width: 8px; height: 8px; }}
QScrollBar::handle {{ background: #cbd5e1; border-radius: 4px; min-height: 24px; min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
#heading {{ color: {INK}; font-weight: 600; padding: 9px 10px 5px 10px; }}
#muted {{ color: {MUTED}; }}
#problem {{ color: #be123c; }}
#strip {{ background: {PANEL}; border-top: 1px solid {LINE}; }}
#primary {{ background: #7c3aed; color: white; padding: 5px 12px; }}
#primary:disabled {{ background: {LINE}; color: {MUTED}; }}
#toast {{ background: {INK}; color: white; border-radius: 8px; padding: 9px 14px; }}
"""


def apply_theme(app: QApplication) -> None:
    app.setStyle("Fusion")
    palette = QPalette(QColor("#f6f8fa"), QColor(PANEL))
    for role in (QPalette.ColorRole.WindowText, QPalette.ColorRole.Text, QPalette.ColorRole.ButtonText):
        palette.setColor(role, QColor(INK))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#a8b3c2"))
    palette.setColor(QPalette.ColorRole.Highlight, QColor(ACCENT))
    palette.setColor(QPalette.ColorRole.HighlightedText, QColor("white"))
    palette.setColor(QPalette.ColorRole.PlaceholderText, QColor("#94a3b8"))
    app.setPalette(palette)
    app.setStyleSheet(STYLE_SHEET)


def tint(colour: QColor | str, alpha: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(alpha)
    return tinted


@functools.cache
def icon(name: str, colour: str = "#334155") -> QIcon:
    """One of the Material Design icons."""
    return QIcon(qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled="#c3ccd8"))


@functools.cache
def glyph(name: str) -> QPainterPath:
    """An icon as an outline about the origin, one unit across, which stays sharp at any zoom."""
    font: QFont = qtawesome.font("mdi6", 256)
    path = QPainterPath()
    path.addText(0, 0, font, qtawesome.charmap(f"mdi6.{name}"))
    path.translate(-path.boundingRect().center())
    return QTransform.fromScale(1 / 256, 1 / 256).map(path)
