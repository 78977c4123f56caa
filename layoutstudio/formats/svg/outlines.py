"""The corners of an SVG's ellipses and paths."""

import math
from typing import Any
from xml.etree.ElementTree import Element as Node

import svgelements
from svgelements import Matrix

from layoutstudio.layout.geometry import Box, Point

from .context import SvgContext
from .measured_tree import Subpath


def ellipse_corners(node: Node, context: SvgContext) -> list[Point]:
    """Of its bounds."""
    rx, ry = context.lengths(node, "r", "r") if node.get("r") else context.lengths(node, "rx", "ry")
    rx, ry = rx if node.get("rx") else rx or ry, ry if node.get("ry") else ry or rx
    m, ((x, y),) = context.matrix, context.placed([context.lengths(node, "cx", "cy")])
    context.placed([(rx, ry), (-rx, ry)])
    across, down = math.hypot(m.a * rx, m.c * ry), math.hypot(m.b * rx, m.d * ry)
    return list(Box(x - across, y - down, 2 * across, 2 * down).corners)


def subpaths_of(data: str, context: SvgContext) -> list[Subpath]:
    path, runs = svgelements.Path(data.strip()), list[list[Any]]()
    if context.matrix.b or context.matrix.c:  # turned, so its bounds are not those of its bounds
        path, context = abs(path * context.matrix), context._replace(matrix=Matrix())
    for segment in path:
        if isinstance(segment, svgelements.Move) or not runs:
            runs.append([])
        runs[-1].append(segment)
    return [_subpath(run, context) for run in runs if len(run) > 1]


def _subpath(segments: list[Any], context: SvgContext) -> Subpath:
    ends = [(segment.end.x, segment.end.y) for segment in segments]
    points, extremes = ends[:1], list(ends)
    for segment, end in zip(segments[1:], ends[1:], strict=True):
        if not isinstance(segment, svgelements.Line | svgelements.Close):
            left, top, right, bottom = segment.bbox()
            extremes += [(left, top), (right, bottom)]
            points += [(point.x, point.y) for point in map(segment.point, (1 / 3, 2 / 3))]
        points.append(end)
    bounds = Box.of(extremes)
    area = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, points[1:] + points[:1], strict=True))) / 2
    fullness = area / bounds.area if bounds.area else 0
    if len(points) == len(ends) and math.dist(ends[0], ends[-1]) < 1e-9:
        return Subpath(
            context.placed(ends[:-2] if ends[-2] == ends[0] and len(ends) > 3 else ends[:-1]), False, fullness
        )
    return Subpath(context.placed(bounds.corners), True, fullness)
