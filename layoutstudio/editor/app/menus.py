"""Makes the table of actions into Qt's actions, menus and toolbar, and keeps them in step with the editor."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from layoutstudio.editor.dialogs import messages
from layoutstudio.editor.dialogs.command_palette import CommandPalette
from layoutstudio.editor.panels.start import samples_of
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.widgets import plain
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import working_kits

from . import actions

if TYPE_CHECKING:
    from .studio import Studio


def _keys(action: QAction) -> list[str]:
    return [keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in action.shortcuts()]


class Menus:
    def __init__(self, studio: "Studio") -> None:
        self._studio, self._frame = studio, studio.frame
        self._held: dict[actions.When, bool] = {}
        self.named = {entry.name: self._make(entry) for entry in actions.ACTIONS}
        for title, entries in actions.MENUS.items():
            menu = self._frame.menuBar().addMenu(title)
            self._fill(menu, (entry.name if entry else None for entry in entries))
            if self.named["open"] in menu.actions():
                for name, list_files in (("Open &Recent", self._list_recent), ("Open a Sample", self._list_samples)):
                    menu.insertMenu(self.named["open folder"], files := QMenu(name, menu))
                    files.aboutToShow.connect(partial(list_files, files))
        self.toolbar = QToolBar("Tools", movable=False, iconSize=QSize(20, 20))
        self._fill(self.toolbar, actions.TOOLBAR)
        for entry in actions.ACTIONS:
            if entry.short and isinstance(button := self.toolbar.widgetForAction(self.named[entry.name]), QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.restyle()

    def _make(self, entry: actions.Action) -> QAction:
        action = QAction(entry.text, self._frame, checkable=entry.checked is not None, autoRepeat=entry.repeats)
        action.setShortcuts([QKeySequence(key) for key in entry.keys])
        action.setIconText(entry.short or action.iconText())
        action.setIconVisibleInMenu(False)
        if entry.keys:
            action.setToolTip(f"{entry.text} ({_keys(action)[0]})")
        if entry.on_canvas:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        (self._studio.canvas if entry.on_canvas else self._frame).addAction(action)
        action.triggered.connect(lambda: self._run(entry))
        return action

    def restyle(self) -> None:
        for entry in actions.ACTIONS:
            if entry.icon:
                self.named[entry.name].setIcon(theme.icon(entry.icon))

    def _fill(self, holder: QMenu | QToolBar, names: Iterable[str | None]) -> None:
        for name in names:
            if name:
                holder.addAction(self.named[name])
            else:
                holder.addSeparator()

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._frame.preferences.recent:
            menu.addAction(plain(path.name), partial(self._studio.files.open, path))

    def _list_samples(self, menu: QMenu) -> None:
        menu.clear()
        for kit in working_kits():
            for path in samples_of(kit):
                menu.addAction(plain(f"{kit.title}: {path.stem}"), partial(self._studio.files.open_sample, path))

    def _run(self, entry: actions.Action) -> None:
        studio = self._studio
        try:
            if entry.interrupts:
                studio.settle()
            if entry.is_enabled(actions.conditions(studio)):
                entry.run(studio)
        except LayoutError as error:
            studio.say(error.sentence)
        self.refresh()

    def refresh(self) -> None:
        holds, file = actions.conditions(self._studio), self._studio.document.file
        for entry in actions.ACTIONS if holds != self._held else ():
            self.named[entry.name].setVisible(holds[actions.When.PLAN] or actions.When.PLAN not in entry.needs)
            self.named[entry.name].setEnabled(entry.is_enabled(holds))
        self._held = holds
        for entry in actions.ACTIONS:
            if entry.checked:
                self.named[entry.name].setChecked(entry.checked(self._studio))
        for name, step in (("undo", file.to_undo), ("redo", file.to_redo)):
            self.named[name].setText(f"{name.title()} {plain(step.name) if step else ''}".strip())

    def show_context_menu(self, at: QPoint) -> None:
        menu = QMenu(self._frame)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill(menu, (name for name in actions.CONTEXT_MENU if name is None or self.named[name].isEnabled()))
        menu.popup(at)

    def show_palette(self) -> None:
        listed = (entry.name for menu in actions.MENUS.values() for entry in menu if entry and entry.name != "palette")
        CommandPalette(self._frame, [self.named[name] for name in listed]).show()

    def show_shortcuts(self) -> None:
        def rows(entries: Iterable[actions.Action | None]) -> list[tuple[str, str]]:
            return [
                (e.text.replace("&", ""), "  or  ".join(_keys(self.named[e.name]))) for e in entries if e and e.keys
            ]

        groups = [(title.replace("&", ""), rows(entries)) for title, entries in actions.MENUS.items()]
        sheet = messages.ShortcutSheet(
            self._frame, [("Pointer", actions.POINTER), *groups, ("Canvas", rows(actions.KEYS_ONLY))]
        )
        sheet.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sheet.show()
