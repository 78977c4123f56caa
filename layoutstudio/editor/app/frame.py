"""The main window. It shows the start screen at once; the `Studio` that fills it with an editor loads after."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from layoutstudio.editor.core.preferences import Preferences
from layoutstudio.editor.panels.start import StartScreen
from layoutstudio.editor.qt import theme
from layoutstudio.layout import paths

if TYPE_CHECKING:
    from .studio import Studio

TITLE_BAR = QSize(0, 32)  # its true size is not known before the window is shown


class Frame(QMainWindow):
    posted = Signal(object)  # takes a call from any thread over to the interface's
    painted = Signal()

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(windowTitle="Layout Studio", acceptDrops=True)
        self.preferences, self._seed = Preferences(), seed
        theme.follow(self.preferences.get("theme", theme.SYSTEM))
        self.start, self.stack = StartScreen(self.preferences), QStackedWidget()
        self.stack.addWidget(self.start)
        self.setCentralWidget(self.stack)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.menuBar().setMinimumHeight(self.fontMetrics().height() + 8)  # so that nothing jumps when the menus come
        self.resize(QSize(1280, 860).boundedTo(self.screen().availableSize() - TITLE_BAR))
        self.restoreGeometry(self.preferences.get("geometry", QByteArray()))
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self.start.new_requested.connect(lambda layout: self.studio.files.begin(layout))
        self.start.sample_requested.connect(lambda path: self.studio.files.open_sample(path))
        self.start.open_requested.connect(lambda path: self.studio.files.open(path))
        self.start.action_requested.connect(lambda name: self.studio.named[name].trigger())

    def _call(self, call: object) -> None:
        assert callable(call)
        call()

    @functools.cached_property
    def studio(self) -> "Studio":
        from .studio import Studio

        self.setWindowIcon(QIcon(str(paths.ASSETS / "icon.svg")))
        return Studio(self, self._seed)

    @property
    def has_studio(self) -> bool:
        return "studio" in vars(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self.studio.files.take(dropped))  # a dialog now would hang the file manager

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(not self.has_studio or self.studio.close())
        if event.isAccepted():
            self.preferences.set("geometry", self.saveGeometry())
