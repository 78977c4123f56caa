"""The text of one YOLO file that is being written."""

import re
from typing import NamedTuple

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import digits
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout

from . import labelled, outlines, yolo_rows
from .objects import LabelledObject
from .yolo_rows import Pose


class RowKind(NamedTuple):
    """What the rows of a set hold. Trainers need one kind in all its files."""

    pose: Pose | None = None
    corners: bool = False


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in re.split(r"\r*\n|\r", text.removeprefix("\ufeff"))]


def row_of(element: Element) -> list[str]:
    return (roundtrip.imported(element, "yolo", str) or "").split()


def text_of_page(
    page: Layout, found: list[LabelledObject], kind: RowKind, classes: labelled.GrowingClassList, job: Job
) -> str:
    """A page that was not edited is as it was read, and so is each row of another that can be."""
    rows = [row_of(each.element) for each in found]
    own_pose = yolo_rows.pose_of(page) or (None if any(each.element.polygon for each in found) else kind.pose)
    unmoved = [
        bool(words) and own_pose == kind.pose and _is_unmoved(each.element, words, page, own_pose)
        for each, words in zip(found, rows, strict=True)
    ]
    were_boxes = [yolo_rows.is_box(words, own_pose) for words in rows if words]
    if were_boxes and not kind.pose:
        kind = RowKind(corners=not all(were_boxes) or any(each.is_outlined for each in found))
    lines = []
    for each, words, is_unmoved in zip(found, rows, unmoved, strict=True):
        number = _class_number(each.element, words, page, classes)
        if is_unmoved and (all(unmoved) or _fits(words, kind)):
            line = str(roundtrip.imported(each.element, "yolo", str)).strip()
            lines.append(number + line[len(words[0]) :])
        elif values := _values(each, page, kind, job):
            is_same_kind = bool(words) and own_pose == kind.pose and not kind.corners and _fits(words, kind)
            if is_same_kind and kind.pose:
                job.say(labelled.LEFT_IN_PLACE)
            lines.append(" ".join([number, *([*values[:4], *words[5:]] if is_same_kind else values)]))
    before = str((roundtrip.imported(page, "yolo", dict) or {}).get("text", ""))
    if lines == list(filter(None, lines_of(before))):
        return before
    return "".join(line + ("\r\n" if "\r\n" in before else "\n") for line in lines)


def _is_unmoved(element: Element, words: list[str], page: Layout, pose: Pose | None) -> bool:
    shape = yolo_rows.shape(words, page, pose)
    return labelled.is_unmoved(element, shape.bounds, shape.polygon)


def _fits(words: list[str], kind: RowKind) -> bool:
    return len(words) > 6 if kind.pose or kind.corners else len(words) <= 6


def _class_number(element: Element, words: list[str], page: Layout, classes: labelled.GrowingClassList) -> str:
    """Two classes may share a name, so a box keeps its own number while that has its name."""
    own = int(found[1]) if words and (found := re.fullmatch(r"(\d{1,6})(\.0*)?", words[0])) else None
    if own is not None and own < len(classes.names) and labelled.label_of(classes.names[own]) == element.label:
        return words[0]
    own = labelled.place_of_category(element, page)
    if own is not None and classes.names[own : own + 1] == [element.label]:
        return str(own)
    return str(classes.number(element.label, labelled.is_class(element, page)))


def _values(found: LabelledObject, page: Layout, kind: RowKind, job: Job) -> list[str]:
    """Cut to the picture, since a trainer drops a picture whose box leaves it. Nothing if none of it is inside."""

    def shares(*points: Point) -> list[str]:
        return [digits(share, 10) for x, y in points for share in (x / page.width, y / page.height)]

    box, rings = found.element.bounds, found.parts or [found.element.corners]
    inside = _box_inside(box, page.canvas)
    parts = outlines.cut(rings, page.canvas) if kind.corners else []
    if inside is None or (kind.corners and not parts):
        job.leave_out("object(s) outside the picture")
        return []
    if not page.canvas.grown(1e-6).encloses(box):
        job.say("Boxes that leave the picture are cut at its edge.")
    seen = [point for point in found.keypoints if point.visibility]
    if kind.corners:
        job.leave_out("keypoint(s)", len(seen))
        if len(parts) > 1:
            job.say("A YOLO row holds one polygon, so an object's parts are joined by lines without width.")
        return shares(*outlines.joined(parts))
    job.leave_out("polygon(s) (the bounds are written)", found.is_outlined)
    values, count = shares(inside.centre, inside[2:]), kind.pose.points if kind.pose else 0
    points = [p if p.visibility and page.canvas.holds(p.place) else None for p in found.keypoints[:count]]
    job.leave_out("keypoint(s)", len(seen) - sum(point is not None for point in points))
    for point in [*points, *[None] * (count - len(points))]:
        written = [*shares(point.place), digits(point.visibility)] if point else ["0"] * 3
        values += written[: kind.pose and kind.pose.values]
    return values


def _box_inside(box: Box, canvas: Box) -> Box | None:
    return box if canvas.grown(1e-6).encloses(box) else box.intersection(canvas)
