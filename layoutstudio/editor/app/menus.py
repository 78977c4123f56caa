"""Makes the tables of actions into Qt's actions, menus and toolbar, and keeps them in step with the editor."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QToolButton, QWidget

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.failures import log_file
from layoutstudio.editor.dialogs.command_palette import CommandPalette
from layoutstudio.editor.dialogs.shortcuts import ShortcutSheet
from layoutstudio.editor.qt import messages, theme
from layoutstudio.editor.qt.widgets import plain
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import working_kits
from layoutstudio.layout.packages import installed_version

from .actions.action import Action, Rows, When
from .actions.placement import CONTEXT_MENU, POINTER, TOOLBAR


class ActionContext(Protocol):
    """What running any action needs of the editor."""

    def conditions(self) -> dict[When, bool]: ...
    def settle(self) -> None: ...
    def say(self, message: str) -> None: ...


def _keys(action: QAction) -> list[str]:
    return [keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in action.shortcuts()]


class Menus:
    """The menu bar, the toolbar and the context menu, and the Help menu's windows, which list the same actions."""

    def __init__(self, window: QMainWindow, canvas: QWidget, document: Document, context: ActionContext) -> None:
        self._window, self._canvas, self._document, self._context = window, canvas, document, context
        self._held: dict[When, bool] = {}
        self._menus: Mapping[str, Rows] = {}
        self._keys_only: Rows = []
        self.actions: list[Action] = []
        self.named: dict[str, QAction] = {}
        self.toolbar = QToolBar("Tools", movable=False, iconSize=QSize(20, 20))

    def build(self, menus: Mapping[str, Rows], keys_only: Rows) -> None:
        self._menus, self._keys_only = menus, keys_only
        self.actions = [entry for rows in (*menus.values(), keys_only) for entry in rows if entry]
        self.named |= {entry.name: self._make(entry) for entry in self.actions}
        for title, entries in menus.items():
            self._fill(self._window.menuBar().addMenu(title), (entry.name if entry else None for entry in entries))
        self._fill(self.toolbar, TOOLBAR)
        for entry in self.actions:
            if entry.short and isinstance(button := self.toolbar.widgetForAction(self.named[entry.name]), QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.restyle()

    def insert_list(
        self, title: str, before: str, entries: Callable[[], Iterable[tuple[str, Callable[[], None]]]]
    ) -> None:
        """A submenu above the action `before`, whose texts and commands are listed anew each time it opens."""

        def refill() -> None:
            submenu.clear()
            for text, command in entries():
                submenu.addAction(plain(text), command)

        (menu,) = (holder for holder in self.named[before].associatedObjects() if isinstance(holder, QMenu))
        menu.insertMenu(self.named[before], submenu := QMenu(title, menu))
        submenu.aboutToShow.connect(refill)

    def _make(self, entry: Action) -> QAction:
        action = QAction(entry.text, self._window, checkable=entry.checked is not None, autoRepeat=entry.repeats)
        action.setShortcuts([QKeySequence(key) for key in entry.keys])
        action.setIconText(entry.short or action.iconText())
        action.setIconVisibleInMenu(False)
        if entry.keys:
            action.setToolTip(f"{entry.text} ({_keys(action)[0]})")
        if entry.on_canvas:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        (self._canvas if entry.on_canvas else self._window).addAction(action)
        action.triggered.connect(lambda: self._run(entry))
        return action

    def restyle(self) -> None:
        for entry in self.actions:
            if entry.icon:
                self.named[entry.name].setIcon(theme.icon(entry.icon))

    def _fill(self, holder: QMenu | QToolBar, names: Iterable[str | None]) -> None:
        for name in names:
            if name:
                holder.addAction(self.named[name])
            else:
                holder.addSeparator()

    def _run(self, entry: Action) -> None:
        try:
            if entry.interrupts:
                self._context.settle()
            if entry.is_enabled(self._context.conditions()):
                entry.run()
        except LayoutError as error:
            self._context.say(error.sentence)
        self.refresh()

    def refresh(self) -> None:
        holds, file = self._context.conditions(), self._document.file
        changed = {condition for condition, held in holds.items() if held != self._held.get(condition)}
        for entry in self.actions if changed else ():
            if When.PLAN in changed or not changed.isdisjoint(entry.needs):
                self.named[entry.name].setVisible(entry.is_visible(holds))
                self.named[entry.name].setEnabled(entry.is_enabled(holds))
        self._held = holds
        for entry in self.actions:
            if entry.checked:
                self.named[entry.name].setChecked(entry.checked())
        for name, step in (("undo", file.to_undo), ("redo", file.to_redo)):
            self.named[name].setText(f"{name.title()} {plain(step.name) if step else ''}".strip())

    def show_context_menu(self, at: QPoint) -> None:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill(menu, (name for name in CONTEXT_MENU if name is None or self.named[name].isEnabled()))
        menu.popup(at)

    def show_palette(self) -> None:
        listed = (entry.name for rows in self._menus.values() for entry in rows if entry and entry.name != "palette")
        CommandPalette(self._window, [self.named[name] for name in listed]).show()

    def show_shortcuts(self) -> None:
        def lines(rows: Rows) -> list[tuple[str, str]]:
            return [(e.text.replace("&", ""), "  or  ".join(_keys(self.named[e.name]))) for e in rows if e and e.keys]

        groups = [(title.replace("&", ""), lines(rows)) for title, rows in self._menus.items()]
        sheet = ShortcutSheet(self._window, [("Pointer", POINTER), *groups, ("Canvas", lines(self._keys_only))])
        sheet.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sheet.show()

    def show_about(self) -> None:
        terms = "\n\n".join(f"{kit.title}: {kit.terms}" for kit in working_kits() if kit.terms)
        text = f"Layout Studio {installed_version('layoutstudio') or ''}\n\n{terms}"
        text += "\n\nThe models that find similar designs and read descriptions are for non-commercial use."
        messages.ask(self._window, messages.Icon.Information, f"{text}\n\nThe log is {log_file()}")
