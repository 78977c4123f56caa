"""The Edit, Tools and Arrange menus, and the keys that act on the selection without being in a menu."""

from collections.abc import Callable
from typing import Protocol

from layoutstudio.editor.core.commands import Commands
from layoutstudio.editor.core.document import Document
from layoutstudio.editor.tools.tool import Tool
from layoutstudio.editor.tools.toolbox import Tools
from layoutstudio.editor.tools.trace import TraceTool
from layoutstudio.layout import components, edits, stacks
from layoutstudio.layout.model import COLUMN, DOOR, FRONT_DOOR, PASSAGE, SHAFT, WINDOW

from .action import GAP, Action, Rows, When

DIRECTIONS = (("left", -1, 0, "Narrower"), ("right", 1, 0, "Wider"), ("up", 0, -1, "Shorter"), ("down", 0, 1, "Taller"))


class NameFields(Protocol):
    """Puts the keyboard into the field of the selection's label or name."""

    def start_relabelling(self) -> None: ...
    def start_renaming(self) -> None: ...


def edit_menu(document: Document, commands: Commands, tools: Tools, inspector: NameFields) -> Rows:
    return [
        Action("undo", "Undo", lambda: tools.tell_trace(TraceTool.back) if tools.is_tracing else document.undo(), ("Ctrl+Z",), When.UNDO, "undo", repeats=True),
        Action("redo", "Redo", document.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), When.REDO, "redo", repeats=True),
        GAP,
        Action("cut", "Cut", commands.cut, ("Ctrl+X",), When.SELECTION),
        Action("copy", "Copy", commands.copy, ("Ctrl+C",), When.ELEMENTS),
        Action("paste", "Paste", commands.paste, ("Ctrl+V",)),
        Action("duplicate", "Duplicate", commands.duplicate, ("Ctrl+D",), When.SELECTION),
        Action("delete", "Delete", commands.delete, ("Del", "Backspace"), When.SELECTION),
        GAP,
        Action("select all", "Select All", commands.select_all, ("Ctrl+A",), When.ELEMENTS),
        Action("select next", "Select the Next Element", lambda: commands.select_next(1), ("N",), When.ELEMENTS, repeats=True),
        Action("select previous", "Select the Previous Element", lambda: commands.select_next(-1), ("Shift+N",), When.ELEMENTS, repeats=True),
        Action("open selection", "Edit the Words, or Go Inside", tools.open_selection, ("Return", "Enter"), (When.SELECTION, When.DESIGNING), on_canvas=True),
        Action("select parent", "Select the Container", commands.select_parent, ("Shift+Return",), When.SELECTION, on_canvas=True),
        GAP,
        Action("relabel", "Set the Label", inspector.start_relabelling, ("E",), When.MOVABLE),
        Action("rename", "Rename", inspector.start_renaming, ("F2",)),
        Action("lock", "Lock or Unlock", commands.toggle_lock, ("Ctrl+Shift+L",), When.SELECTION),
    ]  # fmt: skip


def tools_menu(tools: Tools, quick_add: Callable[[], None]) -> Rows:
    def tool(which: Tool, text: str, key: str, icon: str, when: When | tuple[When, ...] = When.OPEN) -> Action:
        return Action(
            which.value,
            text,
            lambda: tools.use(which),
            (key,) if key else (),
            when,
            icon,
            checked=lambda: tools.tool == which,
        )

    def fixture(label: str, key: str, icon: str) -> Action:
        return Action(
            label,
            label.title(),
            lambda: tools.pick(label),
            (key,) if key else (),
            When.PLAN,
            icon,
            checked=lambda: tools.tool in (Tool.OPENING, Tool.OBSTACLE) and tools.label == label,
        )

    return [
        tool(Tool.SELECT, "Select", "V", "cursor-default-outline"),
        tool(Tool.BOX, "Box", "R", "rectangle-outline"),
        tool(Tool.TEXT, "Text", "T", "format-text", When.ARTBOARD),
        tool(Tool.POLYGON, "Polygon", "P", "vector-polygon"),
        tool(Tool.COMPLETE, "Complete", "C", "selection-drag", When.GENERATOR),
        tool(Tool.HAND, "Hand", "H", "hand-back-right-outline"),
        GAP,
        tool(Tool.OUTLINE, "Outline", "O", "floor-plan", When.PLAN),
        tool(Tool.PARTY_WALL, "Party Wall", "Y", "wall", When.PLAN),
        fixture(SHAFT, "U", "close-box-outline"),
        fixture(COLUMN, "Shift+U", "square-medium"),
        fixture(FRONT_DOOR, "Shift+I", "door-open"),
        fixture(DOOR, "I", "door"),
        fixture(WINDOW, "W", "window-closed-variant"),
        fixture(PASSAGE, "", "arrow-expand-horizontal"),
        tool(Tool.SPLIT, "Split a Room", "K", "arrow-split-vertical", When.PLAN),
        tool(Tool.SCALE, "Scale the Picture by a Known Length", "", "ruler", (When.PLAN, When.UNDERLAY)),
        GAP,
        Action("quick add", "Quick Add a Part by Name…", quick_add, ("Ctrl+I", "\\"), When.ARTBOARD, "plus-box-outline", "Add"),
        Action("sticky", "Keep Tool After Drawing", tools.toggle_sticky, ("Q",), checked=lambda: tools.sticky),
    ]  # fmt: skip


def arrange_menu(commands: Commands) -> Rows:
    def restack(name: str, text: str, keys: tuple[str, ...], forward: bool, all_the_way: bool) -> Action:
        return Action(
            name, text, lambda: commands.apply("Reorder", edits.restack, forward, all_the_way), keys, When.SELECTION
        )

    def align(side: str, axis: int, share: float, key: str, icon: str) -> Action:
        return Action(
            f"align {side}",
            f"Align {side.title()}",
            lambda: commands.apply("Align", edits.align, axis, share),
            (key,),
            When.MOVABLE,
            icon,
        )

    def distribute(way: str, axis: int, key: str, icon: str) -> Action:
        return Action(
            f"distribute {way}",
            f"Distribute {way.title()}",
            lambda: commands.apply("Distribute", edits.distribute, axis),
            (key,),
            When.THREE,
            icon,
        )

    return [
        restack("to front", "Bring to Front", ("Ctrl+Shift+]",), forward=True, all_the_way=True),
        restack("forward", "Bring Forward", ("Ctrl+]",), forward=True, all_the_way=False),
        restack("backward", "Send Backward", ("Ctrl+[",), forward=False, all_the_way=False),
        restack("to back", "Send to Back", ("Ctrl+Shift+[",), forward=False, all_the_way=True),
        GAP,
        align("left", 0, 0, "Ctrl+Shift+Left", "align-horizontal-left"),
        align("centres", 0, 0.5, "Ctrl+Shift+H", "align-horizontal-center"),
        align("right", 0, 1, "Ctrl+Shift+Right", "align-horizontal-right"),
        align("top", 1, 0, "Ctrl+Shift+Up", "align-vertical-top"),
        align("middles", 1, 0.5, "Ctrl+Shift+M", "align-vertical-center"),
        align("bottom", 1, 1, "Ctrl+Shift+Down", "align-vertical-bottom"),
        GAP,
        distribute("horizontally", 0, "Shift+H", "distribute-horizontal-center"),
        distribute("vertically", 1, "Shift+V", "distribute-vertical-center"),
        GAP,
        Action("group", "Group", commands.group, ("Ctrl+G",), When.TWO),
        Action("ungroup", "Ungroup", commands.ungroup, ("Ctrl+Shift+G",), When.MOVABLE),
        Action("stack", "Make a Stack", commands.make_stack, ("Shift+A",), (When.ARTBOARD, When.MOVABLE)),
        Action("unstack", "Remove the Stack", lambda: commands.apply("Remove stack", stacks.remove_stack), ("Alt+Shift+A",), When.STACK),
        GAP,
        Action("make component", "Make a Component", commands.make_component, ("Ctrl+Alt+K",), (When.ARTBOARD, When.MOVABLE)),
        Action("detach", "Detach from the Component", lambda: commands.apply("Detach", components.detach), ("Ctrl+Alt+B",), When.COMPONENT),
        Action("reset overrides", "Reset to the Master", commands.reset_instance, when=When.INSTANCE),
        Action("go to master", "Go to the Master", commands.go_to_master, when=When.INSTANCE),
        GAP,
        Action("flip", "Flip", commands.flip, ("X",), When.SELECTION),
        Action("turn", "Turn Furniture Clockwise", lambda: commands.turn(90), ("Z",), (When.PLAN, When.SELECTION)),
        Action("turn back", "Turn Furniture Anticlockwise", lambda: commands.turn(-90), ("Shift+Z",), (When.PLAN, When.SELECTION)),
        Action("remove furniture", "Remove the Furniture", commands.remove_furniture, when=When.PLAN),
        Action("merge", "Merge Rooms", commands.merge, ("J",), When.PLAN),
        Action("remove outline", "Remove the Outline", lambda: commands.remove("Remove outline", outline=None), when=(When.PLAN, When.OUTLINE)),
    ]  # fmt: skip


def canvas_keys(commands: Commands, escape: Callable[[], None]) -> Rows:
    def nudge(name: str, key: str, dx: int, dy: int) -> Action:
        return Action(
            name, name.title(), lambda: commands.nudge(dx, dy), (key,), When.SELECTION, on_canvas=True, repeats=True
        )

    def stretch(way: str, dx: int, dy: int, text: str) -> Action:
        return Action(
            text.lower(),
            text,
            lambda: commands.stretch(dx, dy),
            (f"Ctrl+{way.title()}",),
            When.MOVABLE,
            on_canvas=True,
            repeats=True,
        )

    return [
        Action("escape", "Cancel, Dismiss, Come Out or Deselect", escape, ("Esc",), interrupts=False),
        *(nudge(f"nudge {way}", way.title(), dx, dy) for way, dx, dy, _ in DIRECTIONS),
        *(nudge(f"nudge {way} 10", f"Shift+{way.title()}", 10 * dx, 10 * dy) for way, dx, dy, _ in DIRECTIONS),
        *(stretch(*direction) for direction in DIRECTIONS),
    ]  # fmt: skip
