"""Rico: the view hierarchy of one Android screen in JSON, as captured or with semantic labels."""

from pathlib import Path

import msgspec

from layoutstudio.formats.io.job import Job, Pages
from layoutstudio.formats.io.parsing import MAX_DEPTH, Coordinate, checked, parse_json, text_of
from layoutstudio.layout.errors import LayoutError

from .views import AndroidView, screen

DEVICE = 1440, 2560  # every screen of the data set was captured at this size


class _RicoView(msgspec.Struct, rename={"kind": "class", "label": "componentLabel", "shown": "visible-to-user"}):
    """One view of the hierarchy."""

    bounds: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    kind: str | None = None
    ancestors: list[str] | None = None
    label: str | None = None
    text: str | None = None
    shown: bool | None = None
    visibility: str | None = None
    children: list["_RicoView | None"] | None = None


class _RicoActivity(msgspec.Struct):
    """The activity that was on the screen."""

    root: _RicoView


class _RicoCapture(msgspec.Struct):
    """A file as it was captured, without semantic labels."""

    activity: _RicoActivity


def read(path: Path, job: Job) -> Pages:
    record = parse_json(text_of(path, job.encoding))
    root = _view(checked(record, _RicoCapture).activity.root if "activity" in record else checked(record, _RicoView), 1)
    left, top, right, bottom = root.edges
    # The root is a window: a dialog's, or an app's without the navigation bar, covers less than the screen.
    on_device = bottom <= DEVICE[1] and (right == DEVICE[0] or (left and top and left + right == DEVICE[0]))
    yield "", screen([root], DEVICE if on_device else (right, bottom), path, job)


def _view(node: _RicoView, depth: int) -> AndroidView:
    if depth > MAX_DEPTH:
        raise LayoutError(f"the views are nested deeper than the limit of {MAX_DEPTH}")
    children = [_view(child, depth + 1) for child in node.children or [] if child]
    visible = node.shown is not False and node.visibility not in ("gone", "invisible")
    return AndroidView(
        node.bounds, [node.kind or "", *(node.ancestors or [])], node.text or "", visible, children, node.label
    )
