"""The editor's colours, style sheet and icons. Paper, and what is drawn on it, is the same in light and dark."""

import functools
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from layoutstudio.layout.paths import ASSETS

INK, PAPER, ACCENT, GHOST, GUIDE = "#1e293b", "#ffffff", "#2563eb", "#8b5cf6", "#f43f5e"
OTHER, DOUBT = "#ea580c", "#b45309"  # a similar design laid over this one; a doubtful label
COMPONENT, CONFIRMED = "#0d9488", "#16a34a"
SYSTEM = "system"


class Colours(NamedTuple):
    """The colours of one theme, by role."""

    text: str
    muted: str
    faint: str
    line: str
    panel: str
    field: str
    desk: str
    wash: str
    link: str
    problem: str


THEMES = {
    "light": Colours(
        "#1e293b", "#5b6b82", "#a8b3c2", "#e2e8f0", "#ffffff", "#f6f8fa", "#eef1f5", "#e3edff", "#1d4ed8", "#be123c"
    ),
    "dark": Colours(
        "#e5e9f0", "#9aa6b8", "#5a6577", "#343b48", "#22262f", "#2b303b", "#16191f", "#2c3f66", "#8ab4ff", "#fda4af"
    ),
}
now = THEMES["light"]

STYLE_SHEET = """
QMainWindow::separator {{ background: {line}; width: 1px; height: 1px; }}
QToolTip {{ background: {text}; color: {panel}; border: none; padding: 4px; }}
QMenuBar {{ background: {panel}; }}
QToolBar {{ background: {panel}; border: none; border-bottom: 1px solid {line}; padding: 4px 6px; spacing: 2px; }}
QToolBar::separator {{ background: {line}; width: 1px; margin: 6px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px; }}
QToolButton[worded="true"] {{ border-color: {line}; }}
QToolButton:hover {{ background: {desk}; }}
QToolButton:checked {{ background: {wash}; border-color: {link}; }}
QToolButton:focus {{ border-color: {link}; }}
QStatusBar {{ background: {panel}; border-top: 1px solid {line}; }}
QStatusBar::item {{ border: none; }}
QStatusBar QLabel {{ color: {muted}; padding: 2px 8px; }}
QListView, QTreeView {{ border: 1px solid transparent; outline: none; background: {panel}; }}
QListView:focus, QTreeView:focus {{ border-color: {link}; }}
QListView::item {{ border-radius: 5px; padding: 3px; }}
QListView::item:hover, QTreeView::item:hover {{ background: {desk}; }}
QListView::item:selected, QTreeView::item:selected {{ background: {wash}; color: {text}; }}
QTreeView::item {{ padding: 3px 6px 3px 0; }}
QLineEdit, QDoubleSpinBox, QComboBox {{ background: {field}; border: 1px solid {line}; border-radius: 5px; }}
QLineEdit, QDoubleSpinBox, QComboBox {{ padding: 4px; }}
QLineEdit:focus, QDoubleSpinBox:focus, QComboBox:focus {{ border-color: {link}; background: {panel}; }}
QLineEdit:disabled, QDoubleSpinBox:disabled, QComboBox:disabled {{ color: {faint}; }}
QComboBox::drop-down {{ border: none; width: 20px; }}
QComboBox::down-arrow {{ image: url("{assets}/chevron.svg"); width: 12px; height: 12px; }}
QComboBox, QComboBox QListView {{ selection-background-color: {wash}; selection-color: {text}; }}
QComboBox QListView {{ border: 1px solid {line}; }}
QCheckBox::indicator:unchecked {{ border: 1px solid {faint}; border-radius: 3px; width: 12px; height: 12px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QScrollBar {{ background: transparent; width: 8px; height: 8px; }}
QScrollBar::handle {{ background: {faint}; border-radius: 4px; min-height: 24px; min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QProgressBar {{ background: {line}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {link}; border-radius: 3px; }}
QTabWidget::pane {{ border: none; }}
QTabBar::tab {{ color: {muted}; padding: 6px 10px; border: none; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {link}; }}
QTabBar::tab:selected:focus {{ background: {wash}; }}
#close {{ color: {muted}; padding: 0; }}
#pages {{ border: none; border-right: 1px solid {line}; }}
#heading {{ font-weight: 600; padding: 9px 10px 5px 10px; }}
#title {{ font-size: 26px; font-weight: 600; }}
#muted {{ color: {muted}; }}
#small {{ color: {muted}; font-size: 10px; }}
#problem {{ color: {problem}; }}
#strip {{ background: {panel}; border-top: 1px solid {line}; }}
#proposals::item {{ padding: 0; border: 2px solid transparent; background: transparent; }}
#proposals::item:hover, #proposals::item:selected {{ border-color: #7c3aed; }}
#section {{ font-weight: 600; }}
#component {{ font-weight: 600; color: {component}; }}
#group {{ border: none; border-bottom: 1px solid {line}; }}
#group QLineEdit, #group QDoubleSpinBox, #group QComboBox {{ padding: 3px; }}
#group QDoubleSpinBox QLineEdit, #group QComboBox QLineEdit {{ padding: 0; }}
#tight {{ padding: 2px; }}
#segments {{ background: {field}; border: 1px solid {line}; border-radius: 6px; }}
#segments QToolButton {{ padding: 3px; }}
#words, #field {{ background: {field}; border: 1px solid {line}; border-radius: 5px; padding: 3px; }}
#field {{ text-align: left; padding: 4px 6px; }}
#words:focus, #field:focus, #plain-small:focus {{ border-color: {link}; outline: none; }}
#plain-small {{ border: 1px solid {line}; border-radius: 5px; padding: 4px; }}
#field:hover, #plain-small:hover {{ background: {wash}; }}
#popup {{ background: {panel}; border: 1px solid {faint}; }}
#layers {{ selection-background-color: {wash}; selection-color: {text}; }}
#layers QLineEdit {{ padding: 0; border-radius: 2px; }}
#primary {{ background: #7c3aed; color: white; padding: 5px 12px; }}
#primary:disabled {{ background: {line}; color: {muted}; }}
#toast {{ background: #1e293b; color: white; border: 1px solid #475569; border-radius: 8px; padding: 9px 14px; }}
#chip {{ background: {wash}; border-radius: 10px; padding: 2px 8px; }}
#chip::menu-indicator {{ image: none; }}
#start {{ background: {desk}; }}
#card {{ background: {panel}; border: 1px solid {line}; border-radius: 10px; }}
#link, #plain, #picture {{ border: 1px solid transparent; border-radius: 6px; padding: 5px 9px; }}
#link {{ color: {link}; text-align: left; }}
#plain {{ background: {panel}; border-color: {line}; padding: 7px 14px; }}
#picture {{ background: {desk}; padding: 0; }}
#link:hover, #plain:hover, #picture:hover {{ background: {wash}; }}
#link:focus, #plain:focus, #picture:focus {{ border-color: {link}; outline: none; }}
"""


def follow(choice: str) -> None:
    """Takes the theme of this name, or else the one that the system has now."""
    global now
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    now = THEMES.get(choice) or THEMES["dark" if is_dark else "light"]
    if app.styleSheet() == (
        sheet := STYLE_SHEET.format(component=COMPONENT, assets=ASSETS.as_posix(), **now._asdict())
    ):
        return
    app.setStyle("Fusion")
    role, palette = QPalette.ColorRole, QPalette(QColor(now.field), QColor(now.panel))
    for text in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(text, QColor(now.text))
        palette.setColor(QPalette.ColorGroup.Disabled, text, QColor(now.faint))
    for part, colour in {role.Base: now.panel, role.Highlight: ACCENT, role.HighlightedText: "white"}.items():
        palette.setColor(part, QColor(colour))
    palette.setColor(role.PlaceholderText, QColor(now.muted))
    app.setPalette(palette)
    app.setStyleSheet(sheet)


def tint(colour: QColor | str, alpha: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(alpha)
    return tinted


def icon(name: str, colour: str = "") -> QIcon:
    """One of the Material Design icons."""
    return _icon(name, colour or now.text, now.faint)


@functools.cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    return QIcon(_icon_font().icon(f"mdi6.{name}", color=colour, color_disabled=disabled))


@functools.cache
def _icon_font() -> Any:
    """The one font that we use of QtAwesome's twelve."""
    from qtawesome.iconic_font import IconicFont  # takes longer to load than the first window may

    from layoutstudio.drawing.icons import font_file

    return IconicFont(("mdi6", font_file(".ttf").name, font_file(".json").name))
