"""The inspector's column of sections."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QFrame, QScrollArea, QVBoxLayout, QWidget

from layoutstudio.editor.core.document import Change, Document

from .component import ComponentSection
from .controls import Choice
from .geometry import GeometrySection
from .identity import IdentitySection
from .link import LinkSection
from .part import PartSection
from .shell import ShellSection
from .stack import StackSection
from .words import WordsSection

DRAG_PAUSE = 120  # milliseconds between updates of the numbers during a gesture


class Inspector(QScrollArea):
    """Shows the sections that apply to the selection. During a gesture only the numbers follow, now and then."""

    done = Signal()  # Enter was pressed, so the keys belong to the canvas again
    refused = Signal(str)

    def __init__(self, document: Document, actions: Mapping[str, QAction]) -> None:
        super().__init__(objectName="inspector", widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        self._document = document
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        alignment = [action for name, action in actions.items() if name.startswith(("align", "distribute"))]
        self.identity, self.box = IdentitySection(document), GeometrySection(document, alignment)
        self.component, self.stack = ComponentSection(document, actions), StackSection(document, actions)
        self.words, self.part, self.link = WordsSection(document), PartSection(document), LinkSection(document)
        self.shell = ShellSection(document)
        of_parts = self.link, self.component, self.stack, self.words, self.part
        self._sections = self.identity, self.box, self.shell, *of_parts
        self._page = QWidget()
        column = QVBoxLayout(self._page, spacing=0)
        column.setContentsMargins(0, 0, 0, 0)
        for section in self._sections:
            column.addWidget(section)
            section.done.connect(self.done)
            section.refused.connect(self.refused)
        column.addStretch(1)
        self.setWidget(self._page)
        self._timer = QTimer(self, singleShot=True, interval=DRAG_PAUSE)
        self._timer.timeout.connect(self.box.show_numbers)
        document.changed.connect(self._document_changed)
        self._document_changed(Change.LOADED)

    @property
    def buttons(self) -> list[QWidget]:
        """The controls that are clicked, and not typed in."""
        return [*self.findChildren(QAbstractButton), *self.findChildren(Choice)]

    def sizeHint(self) -> QSize:
        return self._page.sizeHint()

    def _document_changed(self, change: Change) -> None:
        if change == Change.PREVIEW:
            if not self._timer.isActive():
                self._timer.start()
            return
        if change == Change.LOADED:
            self.identity.show_kit()
        if change != Change.AMENDED:  # a guessed label must not wipe what is being typed
            self._discard_typing()
        self._refresh()

    def _discard_typing(self) -> None:
        self.identity.discard_typing()
        self.words.text.document().setModified(False)

    def revert(self) -> None:
        """Takes back what is being typed."""
        self._discard_typing()
        self._refresh()

    def _refresh(self) -> None:
        selected = self._document.selected
        for section in self._sections:
            if applies := section.applies(selected):
                section.show_values(selected)
            section.setVisible(applies)
        self.updateGeometry()
