"""The start screen: each kit with its canvases and a sample, and the recent files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from layoutstudio.editor.qt.preferences import Preferences
from layoutstudio.editor.qt.widgets import note, picture_icon, plain, tooltip
from layoutstudio.layout import paths
from layoutstudio.layout.kit import DEFAULT_KIT, Kit, working_kits
from layoutstudio.layout.model import Layout

PICTURE = QSize(164, 150)
COLUMNS, MOST_PRESETS = 5, 4
SAMPLES = paths.ASSETS / "samples"  # a folder for each kit


def samples_of(kit: Kit) -> list[Path]:
    return sorted((SAMPLES / kit.name).glob("*.json*"))


def _link(text: str, pressed: Callable[[], None], name: str = "link") -> QPushButton:
    link = QPushButton(plain(text), objectName=name, autoDefault=True, cursor=Qt.CursorShape.PointingHandCursor)
    link.clicked.connect(lambda: pressed())
    return link


class StartScreen(QScrollArea):
    """What the window shows while no file is open."""

    new_requested = Signal(object)
    sample_requested = Signal(object)
    open_requested = Signal(object)
    action_requested = Signal(str)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(widgetResizable=True, frameShape=QFrame.Shape.NoFrame, accessibleName="Start screen")
        self._preferences, self._pictures = preferences, list[tuple[QPushButton, Kit]]()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.refresh()

    def refresh(self) -> None:
        page, middle, cards = QFrame(objectName="start"), QVBoxLayout(spacing=6), QGridLayout(spacing=14)
        self._pictures.clear()
        for place, kit in enumerate(
            sorted(working_kits(), key=lambda kit: (kit.name != DEFAULT_KIT, not samples_of(kit), -kit.aspect))
        ):
            cards.addWidget(self._card(kit), *divmod(place, COLUMNS))
        buttons = QHBoxLayout(spacing=8)
        for text, action in (("Open a file…", "open"), ("Open a folder…", "open folder"), ("Train a kit…", "train")):
            buttons.addWidget(_link(text, partial(self.action_requested.emit, action), "plain"))
        buttons.addWidget(note("Or drop a design, a PDF, a labelled set or a picture here."), 1)

        middle.addStretch(2)
        middle.addWidget(note("Layout Studio", "title"))
        middle.addWidget(note("Pick a canvas and draw. The next step appears as a ghost, and whole designs beside it."))
        for part in (cards, buttons, self._recent()):
            middle.addSpacing(12)
            middle.addLayout(part)
        middle.addStretch(3)
        across = QHBoxLayout(page)
        across.addStretch()
        across.addLayout(middle)
        across.addStretch()
        if old := self.takeWidget():
            old.deleteLater()  # one of its buttons may be the caller
        self.setWidget(page)

    def _card(self, kit: Kit) -> QWidget:
        card = QFrame(objectName="card")
        column = QVBoxLayout(card, spacing=1)
        samples = samples_of(kit)
        picture = _link("", partial(self.sample_requested.emit, samples[0]) if samples else lambda: None, "picture")
        picture.setIconSize(PICTURE)
        picture.setFixedSize(PICTURE + QSize(14, 14))
        picture.setEnabled(bool(samples))
        picture.setToolTip("Open this sample" if samples else "")
        picture.setAccessibleName(f"Sample: {kit.title}")
        self._pictures.append((picture, kit))
        column.addWidget(picture)
        column.addWidget(note(kit.title, "heading"))
        for preset in kit.presets[:MOST_PRESETS]:
            blank = Layout(preset.width, preset.height, kit=kit.name)
            link = _link(f"+  {preset.name[:24]}", partial(self.new_requested.emit, blank))
            link.setToolTip(tooltip(f"{preset.width:g} × {preset.height:g} {kit.units}"))
            link.setAccessibleName(f"New {kit.title}: {preset.name}")
            column.addWidget(link)
        column.addStretch()
        return card

    def _recent(self) -> QGridLayout:
        grid, recent = QGridLayout(spacing=1), self._preferences.recent
        if recent:
            grid.addWidget(note("Recent", "heading"), 0, 0)
        for place, path in enumerate(recent):
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, PICTURE.width())
            link = _link(name, partial(self.open_requested.emit, path))
            link.setToolTip(tooltip(str(path)))
            grid.addWidget(link, 1 + place // COLUMNS, place % COLUMNS)
        for column in range(COLUMNS):
            grid.setColumnStretch(column, 1)
        return grid

    def illustrate(self, draw: Callable[[Kit, QSize], QPixmap]) -> None:
        """The pictures come later than the rest, as the renderer takes a while to load."""
        for button, kit in self._pictures:
            button.setIcon(picture_icon(draw(kit, PICTURE)))
