"""The Label menu, and the keys of the classes."""

from collections.abc import Callable
from functools import partial

from layoutstudio.editor.core.assistant.detection import DetectionQueue
from layoutstudio.editor.core.class_list import KEYS
from layoutstudio.editor.core.review_commands import ReviewCommands
from layoutstudio.editor.tools.toolbox import Tools

from .action import GAP, Action, Rows, When


def label_menu(
    commands: ReviewCommands,
    detector: DetectionQueue,
    tools: Tools,
    name_classes: Callable[[], None],
    say: Callable[[str], None],
) -> Rows:
    def toggle_snapping() -> None:
        detector.snaps = not detector.snaps

    return [
        Action("confirm page", "Confirm the Page and Go On", lambda: say(commands.confirm()), ("Return", "Enter"), When.LABELLING, short="Confirm and go on (Enter)", on_canvas=True),
        Action("reopen page", "Mark the Page as Not Confirmed", commands.reopen, when=(When.LABELLING, When.CONFIRMED)),
        Action("doubtful", "Select the Least Certain Ghost", commands.select_doubtful, ("U",), When.LABELLING),
        Action("least certain first", "Least Certain Pages First", commands.toggle_sorting, when=(When.LABELLING, When.PAGES), checked=lambda: commands.is_sorted),
        GAP,
        Action("split box", "Split the Box", lambda: commands.split(tools.pointed_at), ("K",), When.LABELLING),
        Action("merge boxes", "Merge the Boxes", commands.merge, ("J",), (When.LABELLING, When.MOVABLE)),
        Action("snap to ink", "Snap Boxes to Ink", toggle_snapping, when=When.LABELLING, checked=lambda: detector.snaps),
        GAP,
        Action("detect", "Detect on This Page", detector.detect_page, ("Ctrl+R",), When.LABELLING),
        Action("detect all", "Detect on All Remaining Pages", detector.detect_all, ("Ctrl+Shift+R",), (When.LABELLING, When.PAGES), short="Detect on all remaining pages"),
        Action("stop detecting", "Stop Detecting", detector.cancel, when=When.DETECTING, short="Cancel"),
        GAP,
        Action("name classes", "Name the Classes…", name_classes, ("Ctrl+Shift+C",), When.LABELLING, short="List…"),
    ]  # fmt: skip


def class_keys(tools: Tools) -> Rows:
    return [
        Action(f"class {place + 1}", f"Class {place + 1}", partial(tools.use_class, place), (key,), When.LABELLING)
        for place, key in enumerate(KEYS)
    ]  # fmt: skip
