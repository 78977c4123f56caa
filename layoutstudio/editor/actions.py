"""Every command, once. Menus, shortcuts, buttons and the shortcut sheet are all made from this table."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from ..layout import edits
from .assistant import RUNNERS_UP
from .question import INVENTING, VARIED
from .tools import Tool

if TYPE_CHECKING:
    from .window import Window


class When(Enum):
    ALWAYS = auto()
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
    run: Callable[["Window"], object]
    keys: tuple[str, ...] = ()
    when: When = When.ALWAYS
    icon: str = ""
    short: str = ""  # on a button
    checked: Callable[["Window"], bool] | None = None
    on_canvas: bool = False  # elsewhere its keys move the focus or a list's cursor
    repeats: bool = False
    interrupts: bool = True  # it first ends a gesture that is under way


def _tool(tool: Tool, text: str, key: str, icon: str) -> Action:
    return Action(
        tool.value, text, lambda w: w.tools.use(tool), (key,), icon=icon, checked=lambda w: w.tools.tool == tool
    )


def _align(side: str, axis: int, share: float, key: str, icon: str) -> Action:
    def run(window: "Window") -> None:
        window.commands.apply("Align", edits.align, axis, share)

    return Action(f"align {side}", f"Align {side.title()}", run, (key,), When.MOVABLE, icon)


def _distribute(way: str, axis: int, key: str, icon: str) -> Action:
    def run(window: "Window") -> None:
        window.commands.apply("Distribute", edits.distribute, axis)

    return Action(f"distribute {way}", f"Distribute {way.title()}", run, (key,), When.THREE, icon)


def _restack(name: str, text: str, keys: tuple[str, ...], forward: bool, all_the_way: bool) -> Action:
    return Action(
        name, text, lambda w: w.commands.apply("Reorder", edits.restack, forward, all_the_way), keys, When.SELECTION
    )


def _nudge(way: str, dx: int, dy: int, far: bool) -> Action:
    steps, name = (10, f"nudge {way} 10") if far else (1, f"nudge {way}")
    keys = (("Shift+" if far else "") + way.title(),)
    return Action(
        name,
        name.title(),
        lambda w: w.commands.nudge(dx * steps, dy * steps),
        keys,
        When.MOVABLE,
        on_canvas=True,
        repeats=True,
    )


def _label_choice(rank: int) -> Action:
    return Action(
        f"label {rank}", f"Take Label {rank}", lambda w: w.assistant.choose_label(rank - 1), (str(rank),), When.CHOICES
    )


_view = partial(Action, interrupts=False)
GAP = None

# fmt: off
MENUS: dict[str, list[Action | None]] = {
    "&File": [
        Action("new", "&New…", lambda w: w.files.new(), ("Ctrl+N",)),
        Action("open", "&Open…", lambda w: w.files.choose_and_open(), ("Ctrl+O",)),
        GAP,
        Action("save", "&Save", lambda w: w.files.save(), ("Ctrl+S",)),
        Action("save as", "Save &As…", lambda w: w.files.save_as(), ("Ctrl+Shift+S",)),
        GAP,
        Action("quit", "&Quit", lambda w: w.close(), ("Ctrl+Q",)),
    ],
    "&Edit": [
        Action("undo", "Undo", lambda w: w.document.undo(), ("Ctrl+Z",), When.UNDO, "undo", repeats=True),
        Action("redo", "Redo", lambda w: w.document.redo(), ("Ctrl+Shift+Z", "Ctrl+Y"), When.REDO, "redo", repeats=True),
        GAP,
        Action("cut", "Cut", lambda w: w.commands.cut(), ("Ctrl+X",), When.SELECTION),
        Action("copy", "Copy", lambda w: w.commands.copy(), ("Ctrl+C",), When.SELECTION),
        Action("paste", "Paste", lambda w: w.commands.paste(), ("Ctrl+V",)),
        Action("duplicate", "Duplicate", lambda w: w.commands.duplicate(), ("Ctrl+D",), When.SELECTION),
        Action("delete", "Delete", lambda w: w.commands.delete(), ("Del", "Backspace"), When.SELECTION),
        GAP,
        Action("select all", "Select All", lambda w: w.commands.select_all(), ("Ctrl+A",), When.ELEMENTS),
        Action("rename", "Rename", lambda w: w.inspector.start_renaming(), ("F2",), When.SELECTION),
        Action("lock", "Lock or Unlock", lambda w: w.commands.toggle_lock(), ("Ctrl+Shift+L",), When.SELECTION),
    ],
    "&Tools": [
        _tool(Tool.SELECT, "Select", "V", "cursor-default-outline"),
        _tool(Tool.BOX, "Box", "R", "rectangle-outline"),
        _tool(Tool.COMPLETE, "Complete", "C", "selection-drag"),
        _tool(Tool.HAND, "Hand", "H", "hand-back-right-outline"),
        GAP,
        Action("sticky", "Keep Tool After Drawing", lambda w: w.toggle_sticky(), ("Q",), checked=lambda w: w.tools.sticky),
    ],
    "&View": [
        _view("zoom in", "Zoom In", lambda w: w.canvas.zoom_to(w.canvas.view.zoom * 1.25), ("Ctrl+=", "Ctrl++"), repeats=True),
        _view("zoom out", "Zoom Out", lambda w: w.canvas.zoom_to(w.canvas.view.zoom / 1.25), ("Ctrl+-",), repeats=True),
        _view("actual size", "Zoom to 100%", lambda w: w.canvas.zoom_to(w.canvas.actual_size), ("Ctrl+0",)),
        _view("zoom to fit", "Zoom to Fit", lambda w: w.canvas.zoom_to_fit(), ("Shift+1",)),
        _view("zoom to selection", "Zoom to Selection", lambda w: w.canvas.zoom_to_selection(), ("Shift+2",), When.SELECTION),
        GAP,
        _view("show labels", "Show Labels", lambda w: w.toggle_labels(), ("Shift+L",), checked=lambda w: w.canvas.scene.show_labels),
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
    ],
    "&Suggest": [
        Action("generate", "Complete the Layout", lambda w: w.assistant.complete(), ("G",), icon="creation", short="Suggest"),
        Action("arrange", "Arrange a List…", lambda w: w.arrange_list(), ("A",), icon="format-list-bulleted", short="Arrange"),
        Action("rearrange", "Rearrange, Keeping Sizes", lambda w: w.assistant.rearrange(True), ("Shift+A",), When.ELEMENTS),
        Action("rearrange freely", "Rearrange and Resize", lambda w: w.assistant.rearrange(False), ("Ctrl+Shift+A",), When.ELEMENTS),
        Action("refine", "Refine", lambda w: w.assistant.refine(), ("F",), When.ELEMENTS, "auto-fix"),
        Action("redo part", "Redo This Part", lambda w: w.assistant.redo_selection(), ("D",), When.MOVABLE, "dice-5-outline", "Redo part"),
        Action("guess label", "Guess Labels", lambda w: w.assistant.guess_labels(), ("L",), When.ELEMENTS),
        GAP,
        Action("accept", "Accept All", lambda w: w.assistant.accept(), ("Tab",), When.GHOSTS, short="Accept (Tab)", on_canvas=True),
        Action("dismiss", "Dismiss", lambda w: w.assistant.dismiss(), when=When.ASKED, short="Dismiss (Esc)"),
        Action("next", "Next Proposal", lambda w: w.assistant.choose(w.assistant.index + 1), (".",), When.VARIED),
        Action("previous", "Previous Proposal", lambda w: w.assistant.choose(w.assistant.index - 1), (",",), When.VARIED),
        Action("more proposals", "More Proposals", lambda w: w.assistant.more_proposals(), ("M",), When.VARIED, "dots-horizontal", "More"),
        Action("more elements", "More Elements", lambda w: w.assistant.change_count(1), ("+", "="), When.INVENTED, "plus"),
        Action("fewer elements", "Fewer Elements", lambda w: w.assistant.change_count(-1), ("-",), When.INVENTED, "minus"),
        GAP,
        Action("live", "Live Suggestions", lambda w: w.toggle_live(), ("Shift+G",), icon="lightning-bolt-outline", short="Live", checked=lambda w: w.assistant.live),
    ],
    "&Library": [
        Action("similar", "Find Similar", lambda w: w.finder.find(), ("S",), icon="image-search-outline", short="Find similar"),
        Action("open result", "Open the Chosen Design", lambda w: w.use_result(w.files.open_copy), when=When.RESULT, short="Open"),
        Action("borrow", "Borrow Its Other Elements", lambda w: w.use_result(w.assistant.borrow), ("B",), When.RESULT, short="Borrow"),
        Action("transfer", "Transfer Its Labels", lambda w: w.use_result(w.assistant.transfer_labels), ("T",), When.RESULT, short="Take labels"),
        GAP,
        Action("transfer from file", "Transfer Labels from a File…", lambda w: w.transfer_from_file(), ("Shift+T",), When.ELEMENTS),
        GAP,
        Action("add to library", "Add This Design to the Library", lambda w: w.show_library().add_design(), when=When.ELEMENTS),
        Action("library", "Browse the Library…", lambda w: w.show_library(), ("Ctrl+L",)),
    ],
    "&Help": [
        Action("shortcuts", "Keyboard Shortcuts", lambda w: w.show_shortcuts(), ("?", "F1")),
        Action("about", "About Layout Studio", lambda w: w.show_about()),
    ],
}
KEYS_ONLY = [
    Action("escape", "Cancel, Dismiss or Deselect", lambda w: w.escape(), ("Esc",), interrupts=False),
    *(_label_choice(rank) for rank in range(1, RUNNERS_UP + 1)),
    *(_nudge(*way, far) for far in (False, True) for way in (("left", -1, 0), ("right", 1, 0), ("up", 0, -1), ("down", 0, 1))),
]
TOOLBAR = ("select", "box", "complete", "hand", GAP, "undo", "redo", GAP, "generate", "arrange", "refine", "redo part", GAP, "live")
CONTEXT_MENU = (
    "similar", "transfer from file", GAP, "generate", "refine", "redo part", "rearrange", "rearrange freely", "guess label", GAP,
    "cut", "copy", "paste", "duplicate", "delete", GAP, "to front", "to back", "rename", "lock",
)
NEED_A_GENERATOR = {"complete", "generate", "arrange", "rearrange", "rearrange freely", "refine", "redo part", "guess label", "live"}
POINTER = [
    ("Add to the selection", "Shift+click"), ("Drag a copy", "Alt+drag"), ("Keep to an axis, or keep proportions", "Shift+drag"),
    ("Resize from the centre", "Alt+drag a handle"), ("Do not snap", "Ctrl+drag"), ("Pan", "Space+drag, middle drag, wheel"),
    ("Zoom at the pointer", "Ctrl+wheel"), ("Accept one ghost", "Click it"),
]
# fmt: on
ACTIONS = [*(action for menu in MENUS.values() for action in menu if action), *KEYS_ONLY]


def conditions(window: "Window") -> dict[When, bool]:
    document, assistant = window.document, window.assistant
    movable, ghosts = len(edits.movable(document.layout, document.selection)), bool(assistant.proposals)
    kind = assistant.question.kind if assistant.question else None
    return {
        When.ALWAYS: True,
        When.UNDO: document.history.to_undo is not None,
        When.REDO: document.history.to_redo is not None,
        When.ELEMENTS: bool(document.layout.elements),
        When.SELECTION: bool(document.selection),
        When.MOVABLE: movable > 0,
        When.THREE: movable >= 3,
        When.ASKED: kind is not None,
        When.GHOSTS: ghosts,
        When.VARIED: ghosts and kind in VARIED,
        When.INVENTED: kind in INVENTING,
        When.RESULT: window.finder.chosen is not None,
        When.CHOICES: assistant.label_choices is not None,
    }
