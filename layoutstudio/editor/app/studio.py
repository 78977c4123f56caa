"""The editor: it makes the parts, puts them into the window, and has the commands that span several of them."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QDockWidget, QFileDialog, QHBoxLayout, QLabel, QTabWidget, QVBoxLayout, QWidget

from layoutstudio import formats
from layoutstudio.editor.canvas.widget import Canvas
from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.commands import Commands
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.failures import log_file
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.core.question import Question
from layoutstudio.editor.dialogs import messages
from layoutstudio.editor.dialogs.library import LibraryDialog
from layoutstudio.editor.dialogs.messages import Icon
from layoutstudio.editor.dialogs.train import TrainDialog
from layoutstudio.editor.panels.inspector import Inspector
from layoutstudio.editor.panels.layers import Layers
from layoutstudio.editor.panels.pages import Pages
from layoutstudio.editor.panels.palette import Palette
from layoutstudio.editor.panels.plan import PlanPanel
from layoutstudio.editor.panels.prompt import Chips, Prompt
from layoutstudio.editor.panels.similar import SimilarPanel
from layoutstudio.editor.panels.start import samples_of
from layoutstudio.editor.panels.status import StatusBar
from layoutstudio.editor.panels.strip import Strip
from layoutstudio.editor.panels.tabs import Tabs
from layoutstudio.editor.qt import theme, underlay
from layoutstudio.editor.qt.painting import kit_picture, thumbnail
from layoutstudio.editor.tools.toolbox import Tool, Tools
from layoutstudio.engine.runtime import installed_version
from layoutstudio.engine.worker import Worker
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit, find_kit, working_kits
from layoutstudio.layout.model import Layout

from .exports import Exports
from .files import Files
from .frame import Frame
from .menus import Menus


class Studio(QObject):
    def __init__(self, frame: Frame, seed: int | None = None) -> None:
        super().__init__(frame)
        self.frame: Frame = frame
        sys.setswitchinterval(0.0001)  # by default, a frame could wait 5 ms for a worker's Python, many times over
        self.worker = Worker(frame.posted.emit)
        self.librarian = Worker(frame.posted.emit)  # indexing or a download must not hold up the ghosts
        self.document: Document = Document(OpenFile([Layout(1, 1, kit=working_kits()[0].name)]))
        self.assistant: Assistant = Assistant(self.document, self.worker, seed)
        self.tools: Tools = Tools(self.document, self.assistant)
        self.commands: Commands = Commands(self.document)
        self.finder: Finder = Finder(self.document, self.librarian)
        self.canvas: Canvas = Canvas(self.tools, self.finder)
        self.files: Files = Files(frame, self.document, self.say)
        self.exports: Exports = Exports(frame, self.document)
        self.menus: Menus = Menus(self)
        self.named = self.menus.named
        paging = [self.named[name] for name in ("add page", "copy page", "page earlier", "page later", "delete page")]
        self.elements, self.layers, self.pages = Palette(), Layers(self.document), Pages(self.document, paging)
        alignment = [action for name, action in self.named.items() if name.startswith(("align", "distribute"))]
        self.inspector: Inspector = Inspector(self.document, alignment)
        self.prompt: Prompt = Prompt(self.document, self.assistant, self.librarian, self.say)
        self._editing = QWidget()
        self.chips = Chips(self._editing, self.document, self.assistant)
        self.strip = Strip(self.document, self.assistant, self.named)
        self.similar = SimilarPanel(self.document, self.finder, self.named)
        self.plan = PlanPanel(self.document, self.assistant, self.named)
        self.tabs, self.status = Tabs(self.files, self.document, self.settle), StatusBar(self.tools, self.canvas)
        self._last_list, self._shown_kit = "", ""
        self._question: Question | None = None
        self._assemble()
        self._wire()
        self._show_files()

    def _assemble(self) -> None:
        frame = self.frame
        column, across = QVBoxLayout(self._editing, spacing=0), QHBoxLayout(spacing=0)
        column.setContentsMargins(0, 0, 0, 0)
        across.addWidget(self.pages)
        across.addWidget(self.canvas, 1)
        above = QHBoxLayout()
        above.addWidget(self.tabs, 1, Qt.AlignmentFlag.AlignTop)
        above.addWidget(self.chips)
        column.addLayout(above)
        column.addLayout(across, 1)
        column.addWidget(self.strip)
        frame.stack.addWidget(self._editing)
        frame.setStatusBar(self.status)
        self.menus.toolbar.addWidget(self.prompt)
        frame.addToolBar(self.menus.toolbar)

        self._panels = QTabWidget(documentMode=True)
        self._panels.tabBar().setAccessibleName("Panels")
        self._panels.addTab(self.plan, "Plan")
        self._panels.addTab(self.similar, "Similar designs")
        left, right = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
        parts = [("Elements", self.elements, left), ("Layers", self.layers, left)]
        self._docks = [self._dock(*part) for part in (*parts, ("", self.inspector, right), ("", self._panels, right))]
        self.inspector.setFixedHeight(self.inspector.sizeHint().height())

    def _dock(self, title: str, widget: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, features=QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        dock.setTitleBarWidget(QLabel(title, objectName="heading") if title else QWidget())
        dock.setWidget(widget)
        self.frame.addDockWidget(area, dock)
        return dock

    def _wire(self) -> None:
        self.assistant.live = self.frame.preferences.get("live", True)
        self.assistant.on_message = self.say
        self.layers.addAction(self.named["accept"])
        self.elements.picked.connect(self._pick)
        self.plan.pointed_at.connect(self.canvas.spotlight)
        self.inspector.refused.connect(self.say)
        for field in (self.inspector, self.prompt, self.chips):
            field.done.connect(self.canvas.setFocus)
        for source in (self.canvas, self.layers):
            source.menu_requested.connect(self.menus.show_context_menu)
            source.rename_requested.connect(self.inspector.start_renaming)
        self.document.changed.connect(self._document_changed)
        self.assistant.changed.connect(self._assistant_changed)
        self.finder.changed.connect(self._finder_changed)
        self.tools.changed.connect(self._refresh_actions)
        self.files.changed.connect(self._show_files)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    # Keeping the parts in step

    def _show_files(self) -> None:
        """The editor if a file is open, and the start screen if none is."""
        frame, editing = self.frame, bool(self.files.all)
        arriving = editing and frame.stack.currentWidget() is frame.start
        frame.stack.setCurrentWidget(self._editing if editing else frame.start)
        for part in (*self._docks, self.menus.toolbar, self.status):
            part.setVisible(editing)
        if arriving:
            frame.resizeDocks([self._docks[0], self._docks[2]], [200, 262], Qt.Orientation.Horizontal)
            frame.resizeDocks(self._docks[:2], [4, 3], Qt.Orientation.Vertical)
        if editing:
            self.canvas.setFocus()
        else:
            frame.start.refresh()
            frame.start.illustrate(self._picture_of)
        self._document_changed(Change.SAVED)

    def _picture_of(self, kit: Kit, size: QSize) -> QPixmap:
        ratio = self.frame.devicePixelRatioF()
        samples = samples_of(kit)
        return thumbnail(formats.read(samples[0])[0], kit, size, ratio) if samples else kit_picture(kit, size, ratio)

    def _document_changed(self, change: Change) -> None:
        if change == Change.PREVIEW:
            return
        document = self.document
        if change == Change.LOADED:
            kit, layout = document.kit, document.layout
            self.elements.show_kit(kit, document.foreign_labels)
            self._panels.setTabVisible(0, kit.tiles)
            if not (same_kit := kit.name == self._shown_kit):
                self._panels.setCurrentWidget(self.plan if kit.tiles else self.similar)
            self._shown_kit = kit.name
            begun = layout.elements or layout.outline
            first = Tool.SELECT if begun else Tool.OUTLINE if kit.tiles else Tool.BOX
            self.tools.use(*((self.tools.tool, self.tools.label) if self.tools.sticky and same_kit else (first, None)))
        name = f"{document.file.name.replace('[*]', '[*][*]')}[*] — " if self.files.all else "[*]"
        self.frame.setWindowTitle(f"{name}Layout Studio")
        self.frame.setWindowModified(document.file.modified)
        self._refresh_actions()

    def _assistant_changed(self) -> None:
        question, earlier = self.assistant.question, self._question
        self._question = question
        if question and question is not earlier and self.finder.shown:
            self.finder.clear_overlay()  # or it would hide the answer
        self._refresh_actions()

    def _finder_changed(self) -> None:
        if self.finder.busy and not self.finder.following:
            self._panels.setCurrentWidget(self.similar)
        self._refresh_actions()

    def _refresh_actions(self) -> None:
        if self.document.in_gesture:
            return  # every command first ends the gesture, and this would cost it frames
        if not self.tools.label and not self.elements.underMouse() and not self.elements.hasFocus():
            self.elements.clearSelection()
        self.menus.refresh()

    def _restyle(self) -> None:
        theme.follow(self.frame.preferences.get("theme", theme.SYSTEM))
        self.menus.restyle()
        self.canvas.update()

    def say(self, message: str) -> None:
        if not self.files.all:
            messages.ask(self.frame, Icon.Information, message)
        elif message:
            self.canvas.say(message)

    def _typing_in(self) -> bool:
        focused = self.frame.focusWidget()
        return focused is not None and (self.inspector.isAncestorOf(focused) or focused is self.prompt)

    def settle(self) -> None:
        """Makes what is half done part of the document: a drag, or a value still being typed."""
        if self.document.in_gesture:
            self.tools.release()
        self.tools.cancel()
        if self._typing_in():
            self.canvas.setFocus()

    def close(self) -> bool:
        """False if the user would rather stay."""
        self.settle()
        if not all(self.files.may_discard(file) for file in list(self.files.all)):
            return False
        if "trainer" in vars(self):
            self.trainer.shut_down()
        self.stop_workers(patience=0.2)
        self.files.autosave.close()
        self.frame.preferences.set("live", self.assistant.live)
        return True

    def stop_workers(self, patience: float) -> bool:
        """False if one is stuck in a call that cannot be interrupted."""
        stopped = [worker.stop(patience) for worker in (self.worker, self.librarian)]
        return all(stopped)

    # Commands

    def _pick(self, label: str) -> None:
        self.tools.pick(label)
        self.canvas.setFocus()

    def escape(self) -> None:
        """Backs out of one thing a press."""
        if self._typing_in():
            self.inspector.refresh()
            self.canvas.setFocus()
        elif self.tools.cancel() or self.tools.stop_tracing() or self.canvas.spotlight(None):
            pass
        elif self.finder.shown:
            self.finder.clear_overlay()
        elif self.assistant.proposals or (self.assistant.question and self.assistant.busy):
            self.assistant.dismiss()
        elif self.tools.tool != Tool.SELECT:
            self.tools.use(Tool.SELECT)
        else:
            self.assistant.dismiss()
            self.document.select(())

    def arrange_list(self) -> None:
        document = self.document
        dialog = messages.ArrangeDialog(self.frame, document.layout, document.kit, self._last_list)
        if dialog.exec():
            self._last_list = dialog.text.text()
            if document.kit.tiles:
                self.assistant.brief(self._last_list)
            else:
                self.assistant.arrange(dialog.elements)
        dialog.deleteLater()

    def find_similar(self) -> None:
        """A plan with no rooms yet has only its outline to go by."""
        if self.document.kit.tiles and not self.document.layout.placed:
            self.fit_lookalikes()
        else:
            self.finder.find()

    def fit_lookalikes(self) -> None:
        self.assistant.lookalikes(lambda: self.finder.library)

    def use_result(self, use: Callable[[Layout], None]) -> None:
        if hit := self.finder.chosen:
            use(hit.entry.layout)
            self.canvas.setFocus()

    def transfer_from_file(self) -> None:
        if source := self.files.choose_source():
            self.assistant.transfer_labels(source)

    def transfer_from_previous(self) -> None:
        file = self.document.file
        earlier = (page.layout for page in reversed(file.pages[: file.index]))
        if not (source := next((layout for layout in earlier if any(e.label for e in layout.placed)), None)):
            raise LayoutError("no earlier page has labels to take")
        self.assistant.transfer_labels(source)

    def place_picture(self) -> None:
        if name := QFileDialog.getOpenFileName(self.frame, "Trace", str(self.files.folder), underlay.PATTERNS)[0]:
            self.files.take([Path(name)])
            if self.document.kit.tiles:
                self.tools.use(Tool.SCALE)

    @functools.cached_property
    def library(self) -> LibraryDialog:
        dialog = LibraryDialog(self.frame, self.document, self.finder, self.librarian)
        dialog.opening.connect(self.files.begin)
        return dialog

    def show_library(self) -> LibraryDialog:
        self.library.present()
        return self.library

    @functools.cached_property
    def trainer(self) -> TrainDialog:
        def begin(name: str) -> None:
            preset = find_kit(name).presets[0]
            self.settle()
            self.files.begin(Layout(preset.width, preset.height, kit=name))

        dialog = TrainDialog(self.frame)
        dialog.trained.connect(lambda name: QTimer.singleShot(0, self, lambda: begin(name)))
        return dialog

    def set_theme(self, choice: str) -> None:
        self.frame.preferences.set("theme", choice)
        self._restyle()

    def show_about(self) -> None:
        terms = "\n\n".join(f"{kit.title}: {kit.terms}" for kit in working_kits() if kit.terms)
        text = f"Layout Studio {installed_version('layoutstudio') or ''}\n\n{terms}"
        text += "\n\nThe models that find similar designs and read descriptions are for non-commercial use."
        messages.ask(self.frame, Icon.Information, f"{text}\n\nThe log is {log_file()}")
