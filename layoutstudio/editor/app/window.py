"""The main window. It shows the start screen at once, and imports nothing that is slow to load."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from layoutstudio.editor.panels.start import StartScreen
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.preferences import Preferences

TITLE_BAR = QSize(0, 32)  # its true size is not known before the window is shown


class MainWindow(QMainWindow):
    """Holds the start screen, and later the editor that `Studio` puts into it."""

    posted = Signal(object)  # takes a call from any thread over to the interface's
    painted = Signal()
    files_dropped = Signal(list)

    def __init__(self) -> None:
        super().__init__(windowTitle="Layout Studio", acceptDrops=True)
        self.preferences = Preferences()
        self.may_close: Callable[[], bool] = lambda: True
        theme.follow(self.preferences.get("theme", theme.SYSTEM))
        self.start, self.stack = StartScreen(self.preferences), QStackedWidget()
        self.stack.addWidget(self.start)
        self.setCentralWidget(self.stack)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.menuBar().setMinimumHeight(self.fontMetrics().height() + 8)  # so that nothing jumps when the menus come
        self.resize(QSize(1280, 860).boundedTo(self.screen().availableSize() - TITLE_BAR))
        self.restoreGeometry(self.preferences.get("geometry", QByteArray()))
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, call: object) -> None:
        assert callable(call)
        call()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self.files_dropped.emit(dropped))  # a dialog now hangs the file manager

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_close())
        if event.isAccepted():
            self.preferences.set("geometry", self.saveGeometry())
