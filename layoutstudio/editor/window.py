"""The main window: it puts the parts together and wires the table of actions to them."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeySequence
from PySide6.QtWidgets import QDockWidget, QLabel, QMainWindow, QMenu, QMessageBox, QToolBar, QVBoxLayout, QWidget

from ..engine.generator import has_generator
from ..engine.runtime import installed_version
from ..engine.worker import Worker
from ..layout import paths
from ..layout.errors import LayoutError
from ..layout.kit import find_kit
from ..layout.model import Layout
from . import actions, dialogs, theme
from .assistant import Assistant
from .canvas import Canvas
from .commands import Commands
from .document import Change, Document
from .files import Files
from .finder import Finder
from .inspector import Inspector
from .layers import Layers
from .library_dialog import LibraryDialog
from .palette import Palette
from .question import Question
from .similar import SimilarPanel
from .status import StatusBar
from .strip import Strip
from .tools import Tool, Tools

FIRST_KIT = "ui"
SETTINGS_VERSION = 1


class Bridge(QObject):
    """Takes calls from the worker's thread over to the interface's."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, call: Callable[[], None]) -> None:
        call()


class Window(QMainWindow):
    # What the table of actions reaches for.
    document: Document
    assistant: Assistant
    finder: Finder
    tools: Tools
    commands: Commands
    canvas: Canvas
    files: Files
    inspector: Inspector

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        preset = find_kit(FIRST_KIT).presets[0]
        self._settings = QSettings(str(paths.home() / "settings.ini"), QSettings.Format.IniFormat)
        self._bridge, self._last_list = Bridge(), ""
        self.worker = Worker(self._bridge.posted.emit)
        self.librarian = Worker(self._bridge.posted.emit)  # a long indexing must not hold up the ghosts
        self._question: Question | None = None
        self._library: LibraryDialog | None = None
        self.document = Document(Layout(preset.width, preset.height, kit=FIRST_KIT))
        self.assistant = Assistant(self.document, self.worker, seed)
        self.assistant.live = bool(self._settings.value("live", True, bool))
        self.tools, self.commands = Tools(self.document, self.assistant), Commands(self.document)
        self.finder = Finder(self.document, self.worker)
        self.canvas = Canvas(self.tools, self.finder)
        self.files = Files(self, self.document, self.canvas)
        self.elements, self.layers = Palette(), Layers(self.document)
        self.named = {action.name: self._make(action) for action in actions.ACTIONS}
        alignment = [action for name, action in self.named.items() if name.startswith(("align", "distribute"))]
        self.inspector = Inspector(self.document, alignment)
        self.strip = Strip(self.document, self.assistant, self.named)
        self.similar = SimilarPanel(self.document, self.finder, self.named)
        self.status = StatusBar(self.tools, self.canvas)
        self._assemble()

        self.layers.addAction(self.named["accept"])
        self.assistant.on_message = self.canvas.say
        self.elements.picked.connect(self._pick)
        self.inspector.done.connect(self.canvas.setFocus)
        self.canvas.menu_requested.connect(self._show_menu)
        self.layers.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.layers.customContextMenuRequested.connect(
            lambda at: self._show_menu(self.layers.viewport().mapToGlobal(at))
        )
        for source in (self.canvas, self.layers):
            source.rename_requested.connect(self.inspector.start_renaming)
        self.document.listeners.append(self._document_changed)
        self.assistant.listeners.append(self._assistant_changed)
        self.finder.listeners.append(self._refresh_actions)
        self.tools.listeners.append(self._refresh_actions)
        self._document_changed(Change.LOADED)
        self.canvas.setFocus()
        QTimer.singleShot(50, self, self.assistant.wake)  # after the first paint

    def _assemble(self) -> None:
        self.setWindowIcon(QIcon(str(paths.ASSETS / "icon.svg")))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setStatusBar(self.status)
        for title, entries in actions.MENUS.items():
            self._fill(self.menuBar().addMenu(title), (entry.name if entry else None for entry in entries))
        toolbar = QToolBar(
            "Tools", movable=False, iconSize=QSize(20, 20), toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon
        )
        self._fill(toolbar, actions.TOOLBAR)
        self.addToolBar(toolbar)
        for name in ("undo", "redo"):
            toolbar.widgetForAction(self.named[name]).setProperty(
                "toolButtonStyle", Qt.ToolButtonStyle.ToolButtonIconOnly
            )

        middle = QWidget()
        column = QVBoxLayout(middle, spacing=0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.canvas, 1)
        column.addWidget(self.strip)
        self.setCentralWidget(middle)
        left, right = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
        docks = [self._dock("Elements", self.elements, left), self._dock("Layers", self.layers, left)]
        docks.append(self._dock("Inspector", self.inspector, right))
        self._dock("Similar designs", self.similar, right)
        self.inspector.setFixedHeight(self.inspector.sizeHint().height())
        self.resize(QSize(1280, 860).boundedTo(self.screen().availableSize()))
        self.resizeDocks([docks[0], docks[2]], [210, 262], Qt.Orientation.Horizontal)
        self.resizeDocks(docks[:2], [4, 3], Qt.Orientation.Vertical)
        self.restoreGeometry(self._settings.value("geometry", b""))  # type: ignore[arg-type]

    def _dock(self, title: str, widget: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, features=QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        dock.setTitleBarWidget(QLabel(title, objectName="heading"))
        dock.setWidget(widget)
        self.addDockWidget(area, dock)
        return dock

    def _fill(self, holder: QMenu | QToolBar, names: Iterable[str | None]) -> None:
        for name in names:
            if name:
                holder.addAction(self.named[name])
            else:
                holder.addSeparator()

    def _make(self, entry: actions.Action) -> QAction:
        action = QAction(entry.text, self, checkable=entry.checked is not None, autoRepeat=entry.repeats)
        action.setShortcuts([QKeySequence(key) for key in entry.keys])
        action.setIconText(entry.short or action.iconText())
        if entry.keys:
            action.setToolTip(f"{entry.text} ({_keys(action)[0]})")
        if entry.icon:
            action.setIcon(theme.icon(entry.icon))
            action.setIconVisibleInMenu(False)
        if entry.on_canvas:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        (self.canvas if entry.on_canvas else self).addAction(action)
        action.triggered.connect(lambda: self._run(entry))
        return action

    def _run(self, entry: actions.Action) -> None:
        try:
            if entry.interrupts:
                self._settle()
            if actions.conditions(self)[entry.when]:
                entry.run(self)
        except LayoutError as error:
            self.canvas.say(error.sentence)
        self._refresh_actions()

    def _settle(self) -> None:
        """Makes what is half done part of the document: a drag, or a value still being typed."""
        if self.document.in_gesture:
            self.tools.release()
        self.tools.cancel()
        if (focused := self.focusWidget()) and self.inspector.isAncestorOf(focused):
            self.canvas.setFocus()

    def _document_changed(self, change: Change) -> None:
        if change == Change.PREVIEW:
            return
        if change == Change.LOADED:
            self.elements.show_kit(self.document.kit)
            self.tools.use(Tool.SELECT if self.document.layout.elements else Tool.BOX)
        name = self.document.path.name if self.document.path else "Untitled"
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] — Layout Studio")
        self.setWindowModified(self.document.modified)
        self._refresh_actions()

    def _assistant_changed(self) -> None:
        question, earlier = self.assistant.question, self._question
        self._question = question
        if question and question is not earlier and self.finder.shown:
            self.finder.clear_overlay()  # or it would hide the answer
        self._refresh_actions()

    def _refresh_actions(self) -> None:
        holds, history, generates = actions.conditions(self), self.document.history, has_generator(self.document.kit)
        if not self.tools.label and not self.elements.underMouse() and not self.elements.hasFocus():
            self.elements.clearSelection()
        for entry in actions.ACTIONS:
            self.named[entry.name].setEnabled(
                holds[entry.when] and (generates or entry.name not in actions.NEED_A_GENERATOR)
            )
            if entry.checked:
                self.named[entry.name].setChecked(entry.checked(self))
        for name, step in (("undo", history.to_undo), ("redo", history.to_redo)):
            self.named[name].setText(f"{name.title()} {step.name.replace('&', '&&') if step else ''}".strip())

    # Commands of the window's own

    def _pick(self, label: str) -> None:
        self.tools.use(Tool.BOX, label)
        self.canvas.setFocus()

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill(menu, (name for name in actions.CONTEXT_MENU if name is None or self.named[name].isEnabled()))
        menu.popup(at)

    def escape(self) -> None:
        """Backs out of one thing a press."""
        if (focused := self.focusWidget()) and self.inspector.isAncestorOf(focused):
            self.inspector.refresh()
            self.canvas.setFocus()
        elif self.tools.cancel():
            pass
        elif self.finder.shown:
            self.finder.clear_overlay()
        elif self.assistant.question:
            self.assistant.dismiss()
        elif self.tools.tool != Tool.SELECT:
            self.tools.use(Tool.SELECT)
        else:
            self.document.select(())

    def arrange_list(self) -> None:
        dialog = dialogs.ArrangeDialog(self, self.document.layout, self.document.kit, self._last_list)
        if dialog.exec():
            self._last_list = dialog.text.text()
            self.assistant.arrange(dialog.elements)
        dialog.deleteLater()

    def use_result(self, use: Callable[[Layout], None]) -> None:
        if hit := self.finder.chosen:
            use(hit.entry.layout)
            self.canvas.setFocus()

    def transfer_from_file(self) -> None:
        if source := self.files.choose_source():
            self.assistant.transfer_labels(source)

    def show_library(self) -> LibraryDialog:
        if self._library is None:
            self._library = LibraryDialog(self, self.document, self.finder, self.librarian)
            self._library.opening.connect(self.files.open_copy)
        self._library.present()
        return self._library

    def stop_workers(self, patience: float) -> bool:
        """False if one is stuck in a call that cannot be interrupted."""
        stopped = [worker.stop(patience) for worker in (self.worker, self.librarian)]
        return all(stopped)

    def toggle_sticky(self) -> None:
        self.tools.sticky = not self.tools.sticky

    def toggle_labels(self) -> None:
        self.canvas.scene.show_labels = not self.canvas.scene.show_labels
        self.canvas.update()

    def toggle_live(self) -> None:
        self.assistant.set_live(not self.assistant.live)

    def show_shortcuts(self) -> None:
        def rows(entries: Iterable[actions.Action | None]) -> list[tuple[str, str]]:
            return [
                (e.text.replace("&", ""), "  or  ".join(_keys(self.named[e.name]))) for e in entries if e and e.keys
            ]

        groups = [(title.replace("&", ""), rows(entries)) for title, entries in actions.MENUS.items()]
        sheet = dialogs.ShortcutSheet(
            self, [("Pointer", actions.POINTER), *groups, ("Canvas", rows(actions.KEYS_ONLY))]
        )
        sheet.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sheet.show()

    def show_about(self) -> None:
        kit = self.document.kit
        text = f"Layout Studio {installed_version('layoutstudio') or ''}\n\nThe {kit.title.lower()} kit. {kit.terms}"
        text += "\n\nThe model that finds similar designs and transfers labels is for research and non-commercial use."
        dialogs.ask(self, QMessageBox.Icon.Information, text)

    # Qt's events

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        QTimer.singleShot(0, self, partial(self.files.open, path))  # a dialog now would hang the file manager

    def closeEvent(self, event: QCloseEvent) -> None:
        self._settle()
        if not self.files.may_discard():
            event.ignore()
            return
        self.stop_workers(patience=0.2)
        for key, value in {
            "version": SETTINGS_VERSION,
            "live": self.assistant.live,
            "geometry": self.saveGeometry(),
        }.items():
            self._settings.setValue(key, value)
        self._settings.sync()
        event.accept()


def _keys(action: QAction) -> list[str]:
    return [keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in action.shortcuts()]
