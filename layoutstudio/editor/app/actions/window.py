"""The File, Page, View and Help menus."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Protocol

from layoutstudio.editor.app.appearance import Appearance
from layoutstudio.editor.app.desktop import add_desktop_entry
from layoutstudio.editor.app.exports import Exports
from layoutstudio.editor.app.files import Files
from layoutstudio.editor.canvas.widget import Canvas
from layoutstudio.editor.core.commands import Commands
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.qt.theme import SYSTEM

from .action import GAP, Action, Rows, When


class HelpWindows(Protocol):
    """Opens the windows of the Help menu."""

    def show_palette(self) -> None: ...
    def show_shortcuts(self) -> None: ...
    def show_about(self) -> None: ...


def file_menu(
    files: Files,
    exports: Exports,
    commands: Commands,
    place_picture: Callable[[], None],
    quit: Callable[[], object],
    say: Callable[[str], None],
) -> Rows:
    return [
        Action("new", "&New…", files.new, ("Ctrl+N",), When.ALWAYS),
        Action("open", "&Open…", files.choose_and_open, ("Ctrl+O",), When.ALWAYS),
        Action("open folder", "Open a &Folder…", files.choose_folder, ("Ctrl+Shift+O",), When.ALWAYS),
        GAP,
        Action("save", "&Save", files.save, ("Ctrl+S",)),
        Action("save as", "Save &As…", files.save_as, ("Ctrl+Shift+S",)),
        Action("export", "&Export as PDF, SVG, PNG, DXF, COCO…", lambda: say(exports.export(files.folder)), ("Ctrl+E",)),
        GAP,
        Action("map labels", "&Kit and Labels…", lambda: files.map_labels()),
        Action("place picture", "Trace a &Picture…", place_picture, ("Ctrl+Shift+K",)),
        Action("remove picture", "Remove the Picture", lambda: commands.remove("Remove picture", underlay=None), when=When.UNDERLAY),
        GAP,
        Action("next tab", "Next Tab", lambda: files.step(1), ("Ctrl+Tab", "Ctrl+PgDown"), When.TABS),
        Action("previous tab", "Previous Tab", lambda: files.step(-1), ("Ctrl+Shift+Tab", "Ctrl+PgUp"), When.TABS),
        Action("close", "&Close", files.close, ("Ctrl+W",)),
        Action("quit", "&Quit", quit, ("Ctrl+Q",), When.ALWAYS),
    ]  # fmt: skip


def page_menu(commands: Commands, turn: Callable[[int], None], say: Callable[[str], None]) -> Rows:
    return [
        Action("next page", "Next Page", lambda: turn(1), ("PgDown",), When.PAGES, repeats=True),
        Action("previous page", "Previous Page", lambda: turn(-1), ("PgUp",), When.PAGES, repeats=True),
        GAP,
        Action("add page", "New Page", lambda: commands.add_page(copy=False), ("Ctrl+Shift+N",)),
        Action("copy page", "Duplicate Page", lambda: commands.add_page(copy=True), ("Ctrl+Shift+D",)),
        Action("phone version", "Add the Phone Version", lambda: say(commands.add_version(0)), when=When.ARTBOARD),
        Action("desktop version", "Add the Desktop Version", lambda: say(commands.add_version(-1)), when=When.ARTBOARD),
        Action("page earlier", "Move Page Earlier", lambda: commands.change_pages(lambda file: file.move_page(file.index - 1)), when=When.PAGES),
        Action("page later", "Move Page Later", lambda: commands.change_pages(lambda file: file.move_page(file.index + 1)), when=When.PAGES),
        Action("delete page", "Delete Page", lambda: commands.change_pages(OpenFile.remove_page), when=When.PAGES),
    ]  # fmt: skip


def view_menu(
    canvas: Canvas, appearance: Appearance, present: Callable[[], None], next_panel: Callable[[], None]
) -> Rows:
    view = partial(Action, interrupts=False)

    def theme(name: str, text: str) -> Action:
        return Action(
            f"theme {name}",
            text,
            lambda: appearance.choose(name),
            (),
            When.ALWAYS,
            checked=lambda: appearance.choice == name,
        )

    return [
        view("zoom in", "Zoom In", lambda: canvas.zoom_to(canvas.view.zoom * 1.25), ("Ctrl+=", "Ctrl++"), repeats=True),
        view("zoom out", "Zoom Out", lambda: canvas.zoom_to(canvas.view.zoom / 1.25), ("Ctrl+-",), repeats=True),
        view("actual size", "Zoom to 100%", lambda: canvas.zoom_to(canvas.actual_size), ("Ctrl+0",)),
        view("zoom to fit", "Zoom to Fit", canvas.zoom_to_fit, ("Shift+1",)),
        view("zoom to selection", "Zoom to the Selection or Page", canvas.zoom_to_selection, ("Shift+2",)),
        GAP,
        view("show labels", "Show Labels", canvas.toggle_labels, ("Shift+L",), checked=lambda: canvas.scene.show_labels),
        GAP,
        Action("present", "Present", present, ("F5", "Ctrl+Alt+Return"), icon="play-outline"),
        Action("next panel", "Go to the Next Panel", next_panel, ("F6",)),
        GAP,
        theme(SYSTEM, "Theme: As the System"),
        theme("light", "Theme: Light"),
        theme("dark", "Theme: Dark"),
    ]  # fmt: skip


def help_menu(windows: HelpWindows, say: Callable[[str], None]) -> Rows:
    return [
        Action("palette", "Command Palette", windows.show_palette, ("Ctrl+/", "Ctrl+Shift+P", "Ctrl+K"), When.ALWAYS),
        Action("shortcuts", "Keyboard Shortcuts", windows.show_shortcuts, ("?", "F1"), When.ALWAYS),
        *[Action("desktop entry", "Add to the Applications Menu", lambda: say(f"Wrote {add_desktop_entry()}"), when=When.ALWAYS)] * (sys.platform == "linux"),
        Action("about", "About Layout Studio", windows.show_about, when=When.ALWAYS),
    ]  # fmt: skip
