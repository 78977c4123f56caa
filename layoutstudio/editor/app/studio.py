"""Makes the parts of the editor and connects them."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFileDialog

from layoutstudio import formats
from layoutstudio.editor.canvas.widget import Canvas
from layoutstudio.editor.core import quick_add
from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.commands import Commands
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.core.patterns import add_pattern
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.core.review_commands import ReviewCommands
from layoutstudio.editor.dialogs.arrange import ArrangeDialog
from layoutstudio.editor.dialogs.brief import BriefDialog
from layoutstudio.editor.dialogs.present import PresentWindow
from layoutstudio.editor.dialogs.quick_add import QuickAddPopup
from layoutstudio.editor.panels.prompt import Prompt
from layoutstudio.editor.panels.start import samples_of
from layoutstudio.editor.qt import clipboard, messages
from layoutstudio.editor.qt.file_patterns import PICTURE_PATTERNS
from layoutstudio.editor.qt.painting import kit_picture, thumbnail
from layoutstudio.editor.tools.tool import Tool
from layoutstudio.editor.tools.toolbox import Tools
from layoutstudio.engine.api import Request
from layoutstudio.engine.worker import Worker
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import DEFAULT_KIT, Kit, working_kits
from layoutstudio.layout.model import Layout

from .actions import editing, labelling, suggesting
from .actions import window as window_actions
from .actions.action import When
from .actions.conditions import conditions
from .appearance import Appearance
from .exports import Exports
from .files import Files
from .library import LibraryCommands
from .menus import Menus
from .window import MainWindow
from .workspace import Workspace


class Studio(QObject):
    """The editor. It owns every part, and has the few commands that span several of them."""

    def __init__(self, window: MainWindow, seed: int | None = None) -> None:
        super().__init__(window)
        self.window = window
        sys.setswitchinterval(0.0001)  # by default, a frame could wait 5 ms for a worker's Python, many times over
        self.worker, self.step_worker = Worker(window.posted.emit), Worker(window.posted.emit)
        self.library_worker = Worker(window.posted.emit)  # indexing or a download must not hold up the ghosts
        document = self.document = Document(OpenFile([Layout(1, 1, kit=DEFAULT_KIT)]))
        self.finder = Finder(document, self.library_worker)
        self.assistant = Assistant(document, self.worker, self.step_worker, lambda: self.finder.library, seed)
        self.tools = Tools(document, self.assistant)
        self.commands = Commands(document, clipboard)
        self.review = ReviewCommands(document, self.assistant.detector)
        self.canvas = Canvas(self.tools, self.finder)
        self.files = Files(window, document, self.say, lambda: bool(self.assistant.proposals))
        self.exports = Exports(window, document, self.assistant)
        self.library = LibraryCommands(window, document, self.assistant, self.finder, self.files, self.library_worker)
        self.appearance = Appearance(self, window.preferences)
        self.prompt = Prompt(document, self.assistant, self.library_worker, self.say)
        self.menus = Menus(window, self.canvas, document, self)
        self.named = self.menus.named
        self._build_menus()
        self.panels = Workspace(
            window,
            self.canvas,
            self.tools,
            self.assistant,
            self.finder,
            self.review,
            self.library.own_patterns,
            self.files,
            self.named,
            self.menus.toolbar,
            self.settle,
        )
        self._last_list = self._last_brief = ""
        self._request: Request | None = None
        self._connect()
        self._show_files()

    def _build_menus(self) -> None:
        document, commands, tools, files = self.document, self.commands, self.tools, self.files
        file_menu = window_actions.file_menu(
            files, self.exports, commands, self.place_picture, self.window.close, self.say
        )
        self.menus.build(
            {
                "&File": file_menu,
                "&Edit": editing.edit_menu(document, commands, tools, self),
                "&Tools": editing.tools_menu(tools, self.show_quick_add),
                "&Page": window_actions.page_menu(commands, self.review.turn, self.say),
                "&View": window_actions.view_menu(
                    self.canvas, self.appearance, self.present, lambda: self.panels.focus_next_panel()
                ),
                "A&rrange": editing.arrange_menu(commands),
                "&Suggest": suggesting.suggest_menu(
                    self.assistant, self.arrange_list, self.prompt.begin, self.window.preferences
                ),
                "La&bel": labelling.label_menu(
                    self.review, self.assistant.detector, tools, lambda: self.panels.classes.ask_for_list(), self.say
                ),
                "&Library": suggesting.library_menu(self.library, self.assistant),
                "&Help": window_actions.help_menu(self.menus, self.say),
            },
            [
                *editing.canvas_keys(commands, self.escape),
                *suggesting.label_keys(self.assistant),
                *labelling.class_keys(tools),
            ],
        )
        self.menus.insert_list("Open &Recent", "open folder", self._recent_files)
        self.menus.insert_list("Open a Sample", "open folder", self._samples)
        self.menus.toolbar.addWidget(self.prompt)

    def _recent_files(self) -> Iterator[tuple[str, Callable[[], None]]]:
        return ((path.name, partial(self.files.open, path)) for path in self.window.preferences.recent)

    def _samples(self) -> Iterator[tuple[str, Callable[[], None]]]:
        for kit in working_kits():
            for path in samples_of(kit):
                yield f"{kit.title}: {path.stem}", partial(self.files.open_sample, path)

    def _connect(self) -> None:
        self.window.may_close = self.close
        self.assistant.live = self.window.preferences.get("live", True)
        self.assistant.designs.ghosts_in_drag = self.window.preferences.get(suggesting.GHOSTS_IN_DRAG, False)
        self.panels.elements.component_picked.connect(lambda name: self._add(quick_add.Addition("component", name)))
        self.assistant.on_message = self.say
        for panel in (self.panels.inspector, self.panels.layers):
            panel.refused.connect(self.say)
        for source in (self.canvas, self.panels.layers):
            source.menu_requested.connect(self.menus.show_context_menu)
        self.panels.classes.reported.connect(self.say)
        self.prompt.done.connect(self.canvas.setFocus)
        self.library.result_used.connect(self.canvas.setFocus)
        self.library.patterns_wanted.connect(self.panels.show_patterns)
        self.library.own_patterns.reported.connect(self.say)
        self.panels.patterns.grid.picked.connect(self._add_pattern)
        self.library.kit_trained.connect(self._begin)
        self.appearance.changed.connect(self._restyle)
        self.document.changed.connect(self._document_changed)
        self.assistant.changed.connect(self._assistant_changed)
        self.finder.changed.connect(self._refresh_actions)
        self.tools.changed.connect(self._refresh_actions)
        self.files.changed.connect(self._show_files)

    # Keeping the parts in step

    def _show_files(self) -> None:
        """The editor if a file is open, and the start screen if none is."""
        self.panels.set_shown(bool(self.files.all))
        if (batch := self.assistant.detector.batch) and batch.file not in self.files.all:
            self.assistant.detector.cancel()
        if self.files.all:
            self.canvas.setFocus()
        else:
            self.window.start.refresh()
            self.window.start.illustrate(self._picture_of)
        self._document_changed(Change.SAVED)

    def _picture_of(self, kit: Kit, size: QSize) -> QPixmap:
        ratio = self.window.devicePixelRatioF()
        samples = samples_of(kit)
        return thumbnail(formats.read(samples[0])[0], kit, size, ratio) if samples else kit_picture(kit, size, ratio)

    def _document_changed(self, change: Change) -> None:
        if change == Change.PREVIEW:
            return
        document = self.document
        name = f"{document.file.name.replace('[*]', '[*][*]')}[*] — " if self.files.all else "[*]"
        self.window.setWindowTitle(f"{name}Layout Studio")
        self.window.setWindowModified(document.file.modified)
        self._refresh_actions()

    def _assistant_changed(self) -> None:
        request, earlier = self.assistant.request, self._request
        self._request = request
        if request and request is not earlier and self.assistant.designs.on_canvas and self.finder.shown:
            self.finder.clear_overlay()  # or it would hide the answer
        self._refresh_actions()

    def _refresh_actions(self) -> None:
        if self.document.in_gesture:
            return  # every command first ends the gesture, and this would cost it frames
        self.menus.refresh()

    def _restyle(self) -> None:
        self.menus.restyle()
        self.canvas.update()

    def _begin(self, layout: Layout) -> None:
        self.settle()
        self.files.begin(layout)

    # What every action needs

    def conditions(self) -> dict[When, bool]:
        return conditions(self.files, self.tools, self.assistant, self.finder)

    def say(self, message: str) -> None:
        if not self.files.all:
            messages.ask(self.window, messages.Icon.Information, message)
        elif message:
            self.canvas.say(message)

    def _typing_in(self) -> bool:
        focused = self.window.focusWidget()
        return focused is not None and (self.panels.inspector.isAncestorOf(focused) or focused is self.prompt)

    def settle(self) -> None:
        """Makes what is half done part of the document: a drag, or a value still being typed."""
        self.tools.settle()
        if self._typing_in():
            self.canvas.setFocus()

    def close(self) -> bool:
        """False if the user would rather stay."""
        self.settle()
        if not all(self.files.may_discard(file) for file in list(self.files.all)):
            return False
        self.library.shut_down()
        self.stop_workers(timeout=0.2)
        self.files.autosave.close()
        self.window.preferences.set("live", self.assistant.live)
        return True

    def stop_workers(self, timeout: float) -> bool:
        """False if one is stuck in a call that cannot be interrupted."""
        stopped = [worker.stop(timeout) for worker in (self.worker, self.step_worker, self.library_worker)]
        return all(stopped)

    # Commands

    def start_renaming(self) -> None:
        self.panels.start_renaming()

    def start_relabelling(self) -> None:
        self.panels.start_relabelling()

    def escape(self) -> None:
        """Backs out of one thing a press."""
        if self._typing_in():
            self.panels.inspector.revert()
            self.canvas.setFocus()
        elif self.tools.cancel() or self.tools.stop_tracing() or self.canvas.spotlight(None):
            pass
        elif self.panels.classes.new_name.hasFocus():
            self.canvas.setFocus()
        elif self.finder.shown:
            self.finder.clear_overlay()
        elif self.assistant.has_ghosts and self.tools.tool != Tool.PARTY_WALL:  # the ghosts answer its marks
            self.assistant.dismiss()
        elif self.tools.tool != Tool.SELECT:
            self.tools.use(Tool.SELECT)
        else:
            self.assistant.dismiss_all()
            self.commands.select_parent()

    def show_quick_add(self) -> None:
        self.canvas.setFocus()  # where the keys return when the popup closes
        QuickAddPopup(self.window, self.document, self._add).show()

    def _add(self, addition: quick_add.Addition) -> None:
        self._insert(lambda: quick_add.add(addition, self.document, self.assistant.steps.offer.elements))

    def _add_pattern(self, pattern: Layout) -> None:
        self._insert(lambda: add_pattern(self.document, pattern))
        self.canvas.setFocus()

    def _insert(self, edit: Callable[[], None]) -> None:
        self.tools.use(Tool.SELECT)
        try:
            edit()
        except LayoutError as error:
            self.say(error.sentence)

    def present(self) -> None:
        PresentWindow(self.window, self.document.layouts, self.document.file.index).show()

    def arrange_list(self) -> None:
        document = self.document
        if presentation_of(document.mode).has_walls:
            return self._edit_brief()
        dialog = ArrangeDialog(self.window, document, self._last_list)
        if dialog.exec():
            self._last_list = dialog.text.text()
            self.assistant.arrange(dialog.elements)
        dialog.deleteLater()

    def _edit_brief(self) -> None:
        request = self.assistant.request
        dialog = BriefDialog(self.window, self.document, request.text if request else "", self._last_brief)
        if dialog.exec():
            self._last_brief = dialog.text
            self.assistant.brief(dialog.text)
        dialog.deleteLater()

    def place_picture(self) -> None:
        if name := QFileDialog.getOpenFileName(self.window, "Trace", str(self.files.folder), PICTURE_PATTERNS)[0]:
            self.files.take([Path(name)])
            if self.document.mode.real_lengths:
                self.tools.use(Tool.SCALE)
