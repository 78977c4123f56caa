"""Every command, once. Menus, shortcuts, buttons and the shortcut sheet are all made from this table."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import partial
from typing import TYPE_CHECKING

from layoutstudio.editor.core.assistant import RUNNERS_UP
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.core.question import INVENTING, VARIED
from layoutstudio.editor.qt.theme import SYSTEM
from layoutstudio.editor.tools.toolbox import Tool
from layoutstudio.editor.tools.tracing import Trace
from layoutstudio.engine.generation.generator import has_generator
from layoutstudio.layout import edits
from layoutstudio.layout.model import DOOR, FRONT_DOOR, WINDOW

from .desktop import add_desktop_entry

if TYPE_CHECKING:
    from .studio import Studio


class When(IntEnum):
    ALWAYS = auto()
    OPEN = auto()  # a file is, rather than the start screen
    TABS = auto()
    PAGES = auto()
    PLAN = auto()  # what needs this is hidden in other kits
    GENERATOR = auto()
    UNDERLAY = auto()
    OUTLINE = auto()
    TWO = auto()
    UNDO = auto()
    REDO = auto()
    ELEMENTS = auto()
    SELECTION = auto()
    MOVABLE = auto()
    THREE = auto()  # or more are movable
    ASKED = auto()
    GHOSTS = auto()
    VARIED = auto()  # the ghosts are one proposal of many
    INVENTED = auto()  # and their number is the model's choice
    CHOICES = auto()
    RESULT = auto()  # a similar design is chosen


@dataclass(frozen=True)
class Action:
    name: str
    text: str
    run: Callable[["Studio"], object]
    keys: tuple[str, ...] = ()
    when: When | tuple[When, ...] = When.OPEN
    icon: str = ""
    short: str = ""  # on a button
    checked: Callable[["Studio"], bool] | None = None
    on_canvas: bool = False  # elsewhere its keys move the focus or a list's cursor
    repeats: bool = False
    interrupts: bool = True  # it first ends a gesture that is under way

    @property
    def needs(self) -> tuple[When, ...]:
        return self.when if isinstance(self.when, tuple) else (self.when,)

    def is_enabled(self, holds: dict[When, bool]) -> bool:
        return all(holds[need] for need in self.needs)


def _tool(tool: Tool, text: str, key: str, icon: str, when: When | tuple[When, ...] = When.OPEN) -> Action:
    keys = (key,) if key else ()
    return Action(
        tool.value, text, lambda s: s.tools.use(tool), keys, when, icon, checked=lambda s: s.tools.tool == tool
    )


def _opening(label: str, key: str, icon: str) -> Action:
    def is_in_hand(studio: "Studio") -> bool:
        return (studio.tools.tool, studio.tools.label) == (Tool.OPENING, label)

    return Action(label, label.title(), lambda s: s.tools.pick(label), (key,), When.PLAN, icon, checked=is_in_hand)


def _theme(name: str, text: str) -> Action:
    def is_chosen(studio: "Studio") -> bool:
        return studio.frame.preferences.get("theme", SYSTEM) == name

    return Action(f"theme {name}", text, lambda s: s.set_theme(name), (), When.ALWAYS, checked=is_chosen)


def _align(side: str, axis: int, share: float, key: str, icon: str) -> Action:
    def run(studio: "Studio") -> None:
        studio.commands.apply("Align", edits.align, axis, share)

    return Action(f"align {side}", f"Align {side.title()}", run, (key,), When.MOVABLE, icon)


def _distribute(way: str, axis: int, key: str, icon: str) -> Action:
    def run(studio: "Studio") -> None:
        studio.commands.apply("Distribute", edits.distribute, axis)

    return Action(f"distribute {way}", f"Distribute {way.title()}", run, (key,), When.THREE, icon)


def _restack(name: str, text: str, keys: tuple[str, ...], forward: bool, all_the_way: bool) -> Action:
    return Action(
        name, text, lambda s: s.commands.apply("Reorder", edits.restack, forward, all_the_way), keys, When.SELECTION
    )


def _nudge(way: str, dx: int, dy: int, far: bool) -> Action:
    steps, name = (10, f"nudge {way} 10") if far else (1, f"nudge {way}")
    keys = (("Shift+" if far else "") + way.title(),)
    return Action(
        name,
        name.title(),
        lambda s: s.commands.nudge(dx * steps, dy * steps),
        keys,
        When.SELECTION,
        on_canvas=True,
        repeats=True,
    )


def _stretch(way: str, dx: int, dy: int) -> Action:
    text = {(1, 0): "Wider", (-1, 0): "Narrower", (0, 1): "Taller", (0, -1): "Shorter"}[dx, dy]
    keys = (f"Ctrl+{way.title()}",)
    return Action(
        text.lower(), text, lambda s: s.commands.stretch(dx, dy), keys, When.MOVABLE, on_canvas=True, repeats=True
    )


def _label_choice(rank: int) -> Action:
    return Action(
        f"label {rank}", f"Take Label {rank}", lambda s: s.assistant.choose_label(rank - 1), (str(rank),), When.CHOICES
    )


_view = partial(Action, interrupts=False)
GAP = None
WAYS = (("left", -1, 0), ("right", 1, 0), ("up", 0, -1), ("down", 0, 1))

# fmt: off
MENUS: dict[str, list[Action | None]] = {
    "&File": [
        Action("new", "&New…", lambda s: s.files.new(), ("Ctrl+N",), When.ALWAYS),
        Action("open", "&Open…", lambda s: s.files.choose_and_open(), ("Ctrl+O",), When.ALWAYS),
        Action("open folder", "Open a &Folder…", lambda s: s.files.choose_folder(), ("Ctrl+Shift+O",), When.ALWAYS),
        GAP,
        Action("save", "&Save", lambda s: s.files.save(), ("Ctrl+S",)),
        Action("save as", "Save &As…", lambda s: s.files.save_as(), ("Ctrl+Shift+S",)),
        Action("export", "&Export as PDF, SVG, PNG, DXF, COCO…", lambda s: s.say(s.exports.export(s.files.folder)), ("Ctrl+E",)),
        GAP,
        Action("map labels", "&Kit and Labels…", lambda s: s.files.map_labels()),
        Action("place picture", "Trace a &Picture…", lambda s: s.place_picture(), ("Ctrl+Shift+K",)),
        Action("remove picture", "Remove the Picture", lambda s: s.commands.remove("Remove picture", underlay=None), when=When.UNDERLAY),
        GAP,
        Action("next tab", "Next Tab", lambda s: s.files.step(1), ("Ctrl+Tab", "Ctrl+PgDown"), When.TABS),
        Action("previous tab", "Previous Tab", lambda s: s.files.step(-1), ("Ctrl+Shift+Tab", "Ctrl+PgUp"), When.TABS),
        Action("close", "&Close", lambda s: s.files.close(), ("Ctrl+W",)),
        Action("quit", "&Quit", lambda s: s.frame.close(), ("Ctrl+Q",), When.ALWAYS),
    ],
    "&Edit": [
        Action("undo", "Undo", lambda s: s.tools.tell_trace(Trace.back) if s.tools.is_tracing else s.document.undo(), ("Ctrl+Z",), When.UNDO, "undo", repeats=True),
        Action("redo", "Redo", lambda s: s.document.redo(), ("Ctrl+Shift+Z", "Ctrl+Y"), When.REDO, "redo", repeats=True),
        GAP,
        Action("cut", "Cut", lambda s: s.commands.cut(), ("Ctrl+X",), When.SELECTION),
        Action("copy", "Copy", lambda s: s.commands.copy(), ("Ctrl+C",), When.ELEMENTS),
        Action("paste", "Paste", lambda s: s.commands.paste(), ("Ctrl+V",)),
        Action("duplicate", "Duplicate", lambda s: s.commands.duplicate(), ("Ctrl+D",), When.SELECTION),
        Action("delete", "Delete", lambda s: s.commands.delete(), ("Del", "Backspace"), When.SELECTION),
        GAP,
        Action("select all", "Select All", lambda s: s.commands.select_all(), ("Ctrl+A",), When.ELEMENTS),
        Action("select next", "Select the Next Element", lambda s: s.commands.select_next(1), ("N",), When.ELEMENTS, repeats=True),
        Action("select previous", "Select the Previous Element", lambda s: s.commands.select_next(-1), ("Shift+N",), When.ELEMENTS, repeats=True),
        Action("relabel", "Set the Label", lambda s: s.inspector.start_relabelling(), ("E",), When.MOVABLE),
        Action("rename", "Rename", lambda s: s.inspector.start_renaming(), ("F2",), When.SELECTION),
        Action("lock", "Lock or Unlock", lambda s: s.commands.toggle_lock(), ("Ctrl+Shift+L",), When.SELECTION),
    ],
    "&Tools": [
        _tool(Tool.SELECT, "Select", "V", "cursor-default-outline"),
        _tool(Tool.BOX, "Box", "R", "rectangle-outline"),
        _tool(Tool.POLYGON, "Polygon", "P", "vector-polygon"),
        _tool(Tool.COMPLETE, "Complete", "C", "selection-drag", When.GENERATOR),
        _tool(Tool.HAND, "Hand", "H", "hand-back-right-outline"),
        GAP,
        _tool(Tool.OUTLINE, "Outline", "O", "floor-plan", When.PLAN),
        _opening(FRONT_DOOR, "Shift+I", "door-open"),
        _opening(DOOR, "I", "door"),
        _opening(WINDOW, "W", "window-closed-variant"),
        _tool(Tool.SPLIT, "Split a Room", "K", "arrow-split-vertical", When.PLAN),
        _tool(Tool.SCALE, "Scale the Picture by a Known Length", "", "ruler", (When.PLAN, When.UNDERLAY)),
        GAP,
        Action("sticky", "Keep Tool After Drawing", lambda s: s.tools.toggle_sticky(), ("Q",), checked=lambda s: s.tools.sticky),
    ],
    "&Page": [
        Action("next page", "Next Page", lambda s: s.document.turn_to(s.document.file.index + 1), ("PgDown",), When.PAGES, repeats=True),
        Action("previous page", "Previous Page", lambda s: s.document.turn_to(s.document.file.index - 1), ("PgUp",), When.PAGES, repeats=True),
        GAP,
        Action("add page", "New Page", lambda s: s.commands.add_page(copy=False), ("Ctrl+Shift+N",)),
        Action("copy page", "Duplicate Page", lambda s: s.commands.add_page(copy=True), ("Ctrl+Shift+D",)),
        Action("page earlier", "Move Page Earlier", lambda s: s.commands.change_pages(lambda file: file.move_page(file.index - 1)), when=When.PAGES),
        Action("page later", "Move Page Later", lambda s: s.commands.change_pages(lambda file: file.move_page(file.index + 1)), when=When.PAGES),
        Action("delete page", "Delete Page", lambda s: s.commands.change_pages(OpenFile.remove_page), when=When.PAGES),
    ],
    "&View": [
        _view("zoom in", "Zoom In", lambda s: s.canvas.zoom_to(s.canvas.view.zoom * 1.25), ("Ctrl+=", "Ctrl++"), repeats=True),
        _view("zoom out", "Zoom Out", lambda s: s.canvas.zoom_to(s.canvas.view.zoom / 1.25), ("Ctrl+-",), repeats=True),
        _view("actual size", "Zoom to 100%", lambda s: s.canvas.zoom_to(s.canvas.actual_size), ("Ctrl+0",)),
        _view("zoom to fit", "Zoom to Fit", lambda s: s.canvas.zoom_to_fit(), ("Shift+1",)),
        _view("zoom to selection", "Zoom to Selection", lambda s: s.canvas.zoom_to_selection(), ("Shift+2",), When.SELECTION),
        GAP,
        _view("show labels", "Show Labels", lambda s: s.canvas.toggle_labels(), ("Shift+L",), checked=lambda s: s.canvas.scene.show_labels),
        GAP,
        _theme(SYSTEM, "Theme: As the System"),
        _theme("light", "Theme: Light"),
        _theme("dark", "Theme: Dark"),
    ],
    "A&rrange": [
        _restack("to front", "Bring to Front", ("Ctrl+Shift+]",), forward=True, all_the_way=True),
        _restack("forward", "Bring Forward", ("Ctrl+]",), forward=True, all_the_way=False),
        _restack("backward", "Send Backward", ("Ctrl+[",), forward=False, all_the_way=False),
        _restack("to back", "Send to Back", ("Ctrl+Shift+[",), forward=False, all_the_way=True),
        GAP,
        _align("left", 0, 0, "Ctrl+Shift+Left", "align-horizontal-left"),
        _align("centres", 0, 0.5, "Ctrl+Shift+H", "align-horizontal-center"),
        _align("right", 0, 1, "Ctrl+Shift+Right", "align-horizontal-right"),
        _align("top", 1, 0, "Ctrl+Shift+Up", "align-vertical-top"),
        _align("middles", 1, 0.5, "Ctrl+Shift+M", "align-vertical-center"),
        _align("bottom", 1, 1, "Ctrl+Shift+Down", "align-vertical-bottom"),
        GAP,
        _distribute("horizontally", 0, "Shift+H", "distribute-horizontal-center"),
        _distribute("vertically", 1, "Shift+V", "distribute-vertical-center"),
        GAP,
        Action("group", "Group", lambda s: s.commands.group(), ("Ctrl+G",), When.TWO),
        Action("ungroup", "Ungroup", lambda s: s.commands.ungroup(), ("Ctrl+Shift+G",), When.MOVABLE),
        Action("flip", "Flip", lambda s: s.commands.flip(), ("X",), When.SELECTION),
        Action("merge", "Merge Rooms", lambda s: s.commands.merge(), ("J",), When.PLAN),
        Action("remove outline", "Remove the Outline", lambda s: s.commands.remove("Remove outline", outline=None), when=(When.PLAN, When.OUTLINE)),
    ],
    "&Suggest": [
        Action("generate", "Complete the Layout", lambda s: s.assistant.complete(), ("G",), When.GENERATOR, icon="creation", short="Suggest"),
        Action("arrange", "Arrange a List or Brief…", lambda s: s.arrange_list(), ("A",), When.GENERATOR, icon="format-list-bulleted", short="Arrange"),
        Action("describe", "Describe a Layout", lambda s: s.prompt.begin(), ("/",)),
        Action("rearrange", "Rearrange, Keeping Sizes", lambda s: s.assistant.rearrange(True), ("Shift+A",), (When.ELEMENTS, When.GENERATOR)),
        Action("rearrange freely", "Rearrange and Resize", lambda s: s.assistant.rearrange(False), ("Ctrl+Shift+A",), (When.ELEMENTS, When.GENERATOR)),
        Action("refine", "Refine", lambda s: s.assistant.refine(), ("F",), (When.ELEMENTS, When.GENERATOR), "auto-fix", "Refine"),
        Action("redo part", "Redo This Part", lambda s: s.assistant.redo_selection(), ("D",), (When.MOVABLE, When.GENERATOR), "dice-5-outline"),
        Action("guess label", "Guess Labels", lambda s: s.assistant.guess_labels(), ("L",), (When.ELEMENTS, When.GENERATOR)),
        Action("openings", "Add Doors and Windows", lambda s: s.assistant.add_openings(), ("Shift+W",), (When.PLAN, When.ELEMENTS)),
        GAP,
        Action("accept", "Accept All", lambda s: s.assistant.accept(), ("Tab",), When.GHOSTS, short="Accept (Tab)", on_canvas=True),
        Action("dismiss", "Dismiss", lambda s: s.assistant.dismiss(), when=When.ASKED, short="Dismiss (Esc)"),
        Action("next", "Next Proposal", lambda s: s.assistant.choose(s.assistant.index + 1), (".",), When.VARIED),
        Action("previous", "Previous Proposal", lambda s: s.assistant.choose(s.assistant.index - 1), (",",), When.VARIED),
        Action("more proposals", "More Proposals", lambda s: s.assistant.more_proposals(), ("M",), When.VARIED, "dots-horizontal", "More"),
        Action("more elements", "More Elements", lambda s: s.assistant.change_count(1), ("+", "="), When.INVENTED, "plus"),
        Action("fewer elements", "Fewer Elements", lambda s: s.assistant.change_count(-1), ("-",), When.INVENTED, "minus"),
        GAP,
        Action("live", "Live Suggestions", lambda s: s.assistant.set_live(not s.assistant.live), ("Shift+G",), When.GENERATOR, icon="lightning-bolt-outline", short="Live", checked=lambda s: s.assistant.live),
    ],
    "&Library": [
        Action("similar", "Find Similar", lambda s: s.find_similar(), ("S",), icon="image-search-outline", short="Find similar"),
        Action("lookalikes", "Plans with an Outline Like Mine", lambda s: s.fit_lookalikes(), ("Shift+S",), When.PLAN),
        Action("open result", "Open the Chosen Design", lambda s: s.use_result(s.files.begin), when=When.RESULT, short="Open"),
        Action("borrow", "Borrow Its Other Elements", lambda s: s.use_result(s.assistant.borrow), ("B",), When.RESULT, short="Borrow"),
        Action("transfer", "Transfer Its Labels", lambda s: s.use_result(s.assistant.transfer_labels), ("T",), When.RESULT, short="Take labels"),
        GAP,
        Action("transfer from file", "Transfer Labels from a File…", lambda s: s.transfer_from_file(), ("Shift+T",), When.ELEMENTS),
        Action("transfer from page", "Transfer Labels from the Page Before", lambda s: s.transfer_from_previous(), ("Shift+P",), (When.ELEMENTS, When.PAGES)),
        GAP,
        Action("add to library", "Add This Design to the Library", lambda s: s.show_library().add_design(), when=When.ELEMENTS),
        Action("library", "Browse the Library…", lambda s: s.show_library(), ("Ctrl+L",)),
        GAP,
        Action("train", "Train a Kit…", lambda s: s.trainer.show(), when=When.ALWAYS),
    ],
    "&Help": [
        Action("palette", "Command Palette", lambda s: s.menus.show_palette(), ("Ctrl+/", "Ctrl+Shift+P", "Ctrl+K"), When.ALWAYS),
        Action("shortcuts", "Keyboard Shortcuts", lambda s: s.menus.show_shortcuts(), ("?", "F1"), When.ALWAYS),
        *[Action("desktop entry", "Add to the Applications Menu", lambda s: s.say(f"Wrote {add_desktop_entry()}"), when=When.ALWAYS)] * (sys.platform == "linux"),
        Action("about", "About Layout Studio", lambda s: s.show_about(), when=When.ALWAYS),
    ],
}
KEYS_ONLY = [
    Action("escape", "Cancel, Dismiss or Deselect", lambda s: s.escape(), ("Esc",), interrupts=False),
    *(_label_choice(rank) for rank in range(1, RUNNERS_UP + 1)),
    *(_nudge(*way, far) for far in (False, True) for way in WAYS),
    *(_stretch(*way) for way in WAYS),
]
TOOLBAR = (
    "select", "box", "polygon", "outline", FRONT_DOOR, DOOR, WINDOW, "split", "complete", "hand", GAP,
    "undo", "redo", GAP, "generate", "arrange", "refine", "live",
)
CONTEXT_MENU = (
    "similar", "lookalikes", "transfer from page", "transfer from file", GAP,
    "generate", "refine", "redo part", "rearrange", "guess label", "openings", GAP,
    "cut", "copy", "paste", "duplicate", "delete", GAP, "merge", "flip", "to front", "to back", "rename", "lock",
)
POINTER = [
    ("Add to the selection", "Shift+click"), ("Drag a copy", "Alt+drag"), ("Keep to an axis, or keep proportions", "Shift+drag"),
    ("Resize from the centre", "Alt+drag a handle"), ("Do not snap", "Ctrl+drag"), ("Pan", "Space+drag, middle drag, wheel"),
    ("Zoom at the pointer", "Ctrl+wheel"), ("Accept one ghost", "Click it"), ("Select inside a group", "Click again, or Ctrl+click"),
    ("Move a plan's wall or corner", "Drag it; Shift slants"), ("Give a side its length", "Type it, then Enter or an arrow"),
]
# fmt: on
ACTIONS = [*(action for menu in MENUS.values() for action in menu if action), *KEYS_ONLY]


def conditions(studio: "Studio") -> dict[When, bool]:
    document, assistant = studio.document, studio.assistant
    movable, ghosts = sum(bool(e.box) and not e.locked for e in document.selected), bool(assistant.proposals)
    is_open = bool(studio.files.all)
    kind = assistant.question.kind if assistant.question else None
    return {
        When.ALWAYS: True,
        When.OPEN: is_open,
        When.TABS: len(studio.files.all) > 1,
        When.PAGES: len(document.file.pages) > 1,
        When.PLAN: is_open and document.kit.tiles,
        When.GENERATOR: is_open and has_generator(document.kit),
        When.UNDERLAY: document.layout.underlay is not None,
        When.OUTLINE: document.layout.outline is not None,
        When.TWO: movable >= 2,
        When.UNDO: document.file.to_undo is not None or studio.tools.is_tracing,
        When.REDO: document.file.to_redo is not None,
        When.ELEMENTS: bool(document.layout.elements),
        When.SELECTION: bool(document.selection),
        When.MOVABLE: movable > 0,
        When.THREE: movable >= 3,
        When.ASKED: kind is not None,
        When.GHOSTS: ghosts,
        When.VARIED: ghosts and kind in VARIED,
        When.INVENTED: kind in INVENTING,
        When.RESULT: studio.finder.chosen is not None,
        When.CHOICES: assistant.label_choices is not None,
    }
