"""Which actions the toolbar and the context menu show, and the pointer gestures that the shortcut sheet lists."""

from layoutstudio.layout.model import DOOR, FRONT_DOOR, SHAFT, WINDOW

from .action import GAP

# fmt: off
TOOLBAR = (
    "select", "box", "text", "polygon", "outline", "party wall", SHAFT, FRONT_DOOR, DOOR, WINDOW, "split", "quick add", "complete", "hand", GAP,
    "undo", "redo", GAP, "generate", "arrange", "refine", "furnish", "live", GAP, "present",
)
CONTEXT_MENU = (
    "confirm page", "reopen page", "split box", "merge boxes", "detect", GAP,
    "similar", "lookalikes", "transfer from page", "transfer from file", GAP,
    "generate", "refine", "redo part", "rearrange", "guess label", "openings", "furnish", GAP,
    "cut", "copy", "paste", "duplicate", "delete", GAP,
    "group", "stack", "unstack", "make component", "save pattern", "go to master", "reset overrides", "detach", GAP,
    "merge", "flip", "turn", "to front", "to back", "rename", "lock",
)
POINTER = [
    ("Add to the selection", "Shift+click"), ("Drag a copy", "Alt+drag"), ("Keep to an axis, or keep proportions", "Shift+drag"),
    ("Resize from the centre", "Alt+drag a handle"), ("Do not snap, to edges or to ink", "Ctrl+drag"), ("Pan", "Space+drag, middle drag, wheel"),
    ("Zoom at the pointer", "Ctrl+wheel"), ("Accept one ghost", "Click it; Alt+click over an element"), ("Go inside, or edit words", "Double click"),
    ("Select the deepest element", "Ctrl+click"), ("Lay out for another width", "Drag the artboard's right edge"),
    ("Box a block of a picture", "Click it"),
    ("Move a plan's wall or corner", "Drag it; Shift slants"), ("Give a side its length", "Type it, then Enter or an arrow"),
]
# fmt: on
