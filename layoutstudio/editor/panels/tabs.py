"""A tab for each open file."""

from collections.abc import Callable
from typing import Protocol

from psygnal import SignalInstance
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QTabBar, QToolButton

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.qt.widgets import plain, tooltip


class FileList(Protocol):
    """The open files, as the tabs see them."""

    all: list[OpenFile]

    @property
    def changed(self) -> SignalInstance: ...
    def switch_to(self, index: int) -> None: ...
    def close(self, file: OpenFile | None = None) -> None: ...


class Tabs(QTabBar):
    """Switches between the open files, and closes them."""

    def __init__(self, files: FileList, document: Document, settle: Callable[[], None]) -> None:
        """`settle` ends whatever is half done, before another file is shown."""
        super().__init__(movable=True, expanding=False, drawBase=False, objectName="files", accessibleName="Open files")
        self._files, self._document, self._settle = files, document, settle
        self.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.currentChanged.connect(self._switch)
        self.tabMoved.connect(lambda old, new: files.all.insert(new, files.all.pop(old)))
        files.changed.connect(self._refresh)
        document.changed.connect(self._document_changed)

    def minimumTabSizeHint(self, index: int) -> QSize:
        """Too many tabs scroll, rather than shrink until no name can be read."""
        return self.tabSizeHint(index).boundedTo(QSize(130, 100))

    def _document_changed(self, change: Change) -> None:
        if change not in (Change.PREVIEW, Change.SELECTION):
            self._refresh()

    def _switch(self, index: int) -> None:
        self._settle()
        self._files.switch_to(index)

    def _close(self, button: QToolButton) -> None:
        self._settle()
        buttons = [self.tabButton(index, QTabBar.ButtonPosition.RightSide) for index in range(self.count())]
        self._files.close(self._files.all[buttons.index(button)])

    def _add_tab(self) -> None:
        button = QToolButton(text="×", objectName="close", accessibleName="Close", focusPolicy=Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self._close(button))
        self.setTabButton(self.addTab(""), QTabBar.ButtonPosition.RightSide, button)

    def _refresh(self) -> None:
        files = self._files.all
        with QSignalBlocker(self):
            while self.count() > len(files):
                self.removeTab(0)
            while self.count() < len(files):
                self._add_tab()
            for index, file in enumerate(files):
                self.setTabText(index, plain(file.name) + " •" * file.modified)
                self.setTabToolTip(index, tooltip(str(file.source or "Not saved yet")))
                if file is self._document.file:
                    self.setCurrentIndex(index)
