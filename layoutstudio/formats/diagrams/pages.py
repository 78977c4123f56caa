"""Makes a layout of one page of a diagram: a wireframe's parts, or else boxes labelled by their captions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from layoutstudio.formats.common.imported_shapes import assemble_layout
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import check_count
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout

from .captions import SCREEN
from .drawn_shape import DrawnShape, nest_by_containment
from .wireframes import wireframe_parts


def bounds_of(shapes: Sequence[DrawnShape]) -> Box | None:
    """Lines and arrows stray, so they do not count."""
    boxes = [each.box for each in shapes if not each.left_out_as and each.form != "group"]
    return Box.around(boxes) if boxes else None


def page_layout(
    shapes: Sequence[DrawnShape], canvas: Box, data: Any, title: str | None, as_wireframe: bool, nests: bool, job: Job
) -> Layout:
    """A page that we wrote keeps its kit. If the program `nests` shapes itself, only a wireframe is nested further."""
    check_count(sum(not (each.is_ours or each.left_out_as) for each in shapes))
    if record := roundtrip.parse_metadata(data):
        as_wireframe = record.get("kit") == SCREEN
    if not as_wireframe:
        for thing in filter(None, (each.left_out_as for each in shapes)):
            job.leave_out(thing)
        shapes = [each for each in shapes if not each.left_out_as]
    if as_wireframe or not nests:
        nest_by_containment(shapes)
    if not as_wireframe:
        return assemble_layout([each.shape for each in shapes], canvas, data, title)
    return replace(assemble_layout(wireframe_parts(shapes, canvas, job), canvas, data, title), kit=SCREEN)
