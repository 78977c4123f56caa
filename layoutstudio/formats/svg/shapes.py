"""Where everything in an SVG lies: its tree of groups and shapes, with transforms, viewports and clips applied."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element as Node

import svgelements
from svgelements import Matrix

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import number, tag_of
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.text.font import text_width

from .styles import style_of

MAX_SHAPES = 100_000  # with each <use> counted as what it repeats
MAX_GROUPS = 100  # inside each other
MAX_PATH_DATA = 4 * 2**20  # characters, counted the same way
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6}
_LENGTH = re.compile(r"\s*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)([a-z%]*)")
_GROUPS = ("g", "a", "switch", "svg", "symbol", "clipPath")
_SHAPES = ("rect", "image", "foreignObject", "circle", "ellipse", "line", "polyline", "polygon", "path", "text")
_SVG = "{http://www.w3.org/2000/svg}"
_MALFORMED = (ValueError, IndexError, TypeError, AttributeError, ArithmeticError)  # how svgelements refuses bad data


@dataclass
class MeasuredNode:
    """A shape or a group, with its corners on the canvas."""

    node: Node
    corners: list[Point]  # a group's are those of its bounds
    children: list["MeasuredNode"] = field(default_factory=list)
    curved: bool = False

    @property
    def box(self) -> Box:
        return Box.of(self.corners)


class _SvgContext(NamedTuple):
    """What a node inherits: its transform, viewport, font and clip."""

    matrix: Matrix
    viewport: tuple[float, float]  # what percentages are of
    font_size: float = 16
    anchor: str = "start"
    clip: Box | None = None
    depth: int = 0

    def length(self, text: str | None, of: float, what: str) -> float:
        if not text or text.strip() == "auto":
            return 0
        found, units = (
            _LENGTH.match(text.lower()),
            _PIXELS | {"%": of / 100, "em": self.font_size, "rem": 16, "ex": self.font_size / 2},
        )
        if not found or found[2] not in units:
            raise LayoutError(f"{what} is {text[:40]!r}, not a length")
        return number(found[1], what) * units[found[2]]

    def lengths(self, node: Node, across: str, down: str, otherwise: str = "") -> Point:
        x, y = (
            self.length(node.get(name, otherwise), side, f"the {name} of {_named(node)}")
            for name, side in zip((across, down), self.viewport, strict=True)
        )
        return x, y

    def box(self, node: Node, otherwise: str = "") -> Box:
        return Box(*self.lengths(node, "x", "y"), *self.lengths(node, "width", "height", otherwise))

    def placed(self, points: list[Point] | tuple[Point, ...]) -> list[Point]:
        m = self.matrix
        placed = [(m.a * x + m.c * y + m.e, m.b * x + m.d * y + m.f) for x, y in points]
        if not all(abs(value) < 1e12 for point in placed for value in point):
            raise LayoutError("a shape lies out of range")
        return placed


def _named(node: Node) -> str:
    return f"<{tag_of(node)} id={node.get('id', '')[:40]!r}>" if node.get("id") else f"a <{tag_of(node)}>"


def _view_box(node: Node) -> Box | None:
    if not (words := node.get("viewBox", "").replace(",", " ").split()):
        return None
    if len(words) != 4 or min((box := Box(*(number(word, "the viewBox") for word in words)))[2:]) <= 1e-9:
        raise LayoutError("the viewBox must be 4 numbers, with a width and height above zero")
    return box


def _fitted(node: Node, port: Box, context: _SvgContext) -> _SvgContext:
    """The context inside an <svg> or <symbol> that is shown in `port`."""
    view, aspect = _view_box(node) or Box(0, 0, port.width, port.height), node.get("preserveAspectRatio", "")
    across, down = (port.width / view.width, port.height / view.height) if view.area else (1, 1)
    if "none" not in aspect:
        across = down = (max if "slice" in aspect else min)(across, down)
    x_share, y_share = (0 if f"{axis}Min" in aspect else 1 if f"{axis}Max" in aspect else 0.5 for axis in "xY")
    x = port.x - view.x * across + x_share * (port.width - view.width * across)
    y = port.y - view.y * down + y_share * (port.height - view.height * down)
    return context._replace(matrix=Matrix(across, 0, 0, down, x, y) * context.matrix, viewport=view[2:])


class SvgMeasurer:
    """Walks an SVG and measures every shape that shows."""

    def __init__(self, root: Node, job: Job) -> None:
        self._root, self._job = root, job
        self._ids = {node.get("id"): node for node in root.iter()}
        self._costs: dict[Node, tuple[int, int]] = {}
        self._cost(root, 0)

    def _target(self, node: Node) -> Node | None:
        """What a <use> repeats. Only this file is looked in."""
        link = node.get("href") or node.get("{http://www.w3.org/1999/xlink}href") or ""
        return self._ids.get(link[1:]) if link.startswith("#") else None

    def _clip(self, node: Node) -> Node | None:
        link = style_of(node).get("clip-path", "")
        return self._ids.get(link.partition("#")[2].strip("\"') ")) if "#" in link else None

    def _cost(self, node: Node, depth: int) -> tuple[int, int]:
        """The shapes and the path data that a node stands for, which refuses too many before any is measured."""
        if depth > MAX_GROUPS:
            raise LayoutError(f"groups and <use> are nested deeper than the limit of {MAX_GROUPS}")
        if node not in self._costs:
            shapes, data = 1, len(node.get("d", "")) + len(node.get("points", ""))
            for part in (*node, self._clip(node), self._target(node) if tag_of(node) == "use" else None):
                if part is not None and tag_of(part) in (*_GROUPS, *_SHAPES, "use", "tspan"):
                    more_shapes, more_data = self._cost(part, depth + 1)
                    shapes, data = shapes + more_shapes, data + more_data
            if shapes > MAX_SHAPES:
                raise LayoutError(f"it has more than the limit of {MAX_SHAPES:,} shapes")
            if data > MAX_PATH_DATA:
                raise LayoutError(f"its paths take more than the limit of {MAX_PATH_DATA // 2**20} MB")
            self._costs[node] = shapes, data
        return self._costs[node]

    def page(self) -> tuple[Box | None, list[MeasuredNode]]:
        """The canvas in CSS pixels, if the file gives its size, and what is on it."""
        view = _view_box(self._root)
        context = _SvgContext(Matrix(), (0, 0))
        width, height = context.lengths(self._root, "width", "height")
        if view and not (width > 0 and height > 0):
            scale = max(width / view.width, height / view.height, 0) or 1
            width, height = view.width * scale, view.height * scale
        canvas = Box(0, 0, width, height)
        context = _fitted(self._root, canvas, self._styled(style_of(self._root), context))
        return canvas if min(width, height) > 0 else None, self._children(self._root, context)

    def _children(self, node: Node, context: _SvgContext) -> list[MeasuredNode]:
        wanted = (child for child in node if tag_of(child) not in ("symbol", "clipPath"))
        drawn = [found for child in wanted if (found := self._measured(child, context))]
        return drawn[:1] if tag_of(node) == "switch" else drawn

    def _styled(self, style: dict[str, str], context: _SvgContext) -> _SvgContext:
        size = style.get("font-size", "")
        font_size = context.length(size, context.font_size, "a font size") if _LENGTH.match(size) else context.font_size
        return context._replace(font_size=font_size, anchor=style.get("text-anchor", context.anchor))

    def _measured(self, node: Node, context: _SvgContext, user: Node | None = None) -> MeasuredNode | None:
        if context.depth > MAX_GROUPS:  # a chain of <use> may have been costed from its far end
            raise LayoutError(f"groups and <use> are nested deeper than the limit of {MAX_GROUPS}")
        tag, style = node.tag.removeprefix(_SVG), style_of(node)
        if tag not in (*_GROUPS, *_SHAPES, "use"):
            return None
        if style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse"):
            self._job.leave_out("hidden layer(s) or shape(s)")
            return None
        try:
            matrix = Matrix(transform) * context.matrix if (transform := node.get("transform")) else context.matrix
            context = self._styled(style, context._replace(matrix=matrix, depth=context.depth + 1))
            context = self._clipped(self._clip(node), context)
            if tag in _SHAPES:
                return self._shape(node, tag, context)
        except _MALFORMED as error:
            raise LayoutError(f"the transform, points or path of {_named(node)} is malformed") from error
        if tag == "use":
            children = self._used(node, context)
        else:
            if tag in ("svg", "symbol"):
                sized = user if user is not None and user.get("width") else node
                port = Box(*context.lengths(node, "x", "y"), *context.lengths(sized, "width", "height", "100%"))
                context = _fitted(node, port, context)
            children = self._children(node, context)
        if not children:
            return None
        if "text-container" in node.get("class", "") and node.get("width"):  # Penpot gives a text's real box
            return MeasuredNode(node, context.placed(context.box(node).corners), children)
        return MeasuredNode(node, list(Box.around(child.box for child in children).corners), children)

    def _used(self, node: Node, context: _SvgContext) -> list[MeasuredNode]:
        if (target := self._target(node)) is None:
            self._job.leave_out("link(s) to shapes that are not in the file")
            return []
        moved = context._replace(matrix=Matrix(1, 0, 0, 1, *context.lengths(node, "x", "y")) * context.matrix)
        return [found] if (found := self._measured(target, moved, node)) else []

    def _clipped(self, node: Node | None, context: _SvgContext) -> _SvgContext:
        if node is None or node.get("clipPathUnits") == "objectBoundingBox":
            return context
        return context._replace(clip=clip.box) if (clip := self._measured(node, context)) else context

    def _shape(self, node: Node, tag: str, context: _SvgContext) -> MeasuredNode | None:
        curved = False
        if tag in ("rect", "image", "foreignObject"):
            corners = context.placed(context.box(node).corners)
        elif tag in ("circle", "ellipse"):
            corners, curved = _ellipse(node, context), True
        elif tag == "line":
            corners = context.placed([context.lengths(node, "x1", "y1"), context.lengths(node, "x2", "y2")])
        elif tag == "text":
            corners = self._text(node, context)
        else:
            points = node.get("points", "").strip()
            data = node.get("d", "") if tag == "path" else f"M{points}{'z' * (tag == 'polygon')}" * bool(points)
            corners, curved = _path(data, context)
        if corners and (clip := context.clip) and not clip.grown(1e-6).encloses(box := Box.of(corners)):
            shown = clip.intersection(box)
            self._job.leave_out("shape(s) cut off by a frame", not shown)
            corners = list(shown.corners) if shown else []
        return MeasuredNode(node, corners, curved=curved) if corners else None

    def _text(self, node: Node, context: _SvgContext) -> list[Point]:
        """An estimate: the true extent depends on a font that the file does not hold."""
        runs: list[tuple[float, float, float, float, str]] = []  # start, baseline, width, size, anchor

        def add(words: str | None, context: _SvgContext, at: Point, anew: bool) -> None:
            width = text_width(" ".join((words or "").split()), context.font_size)
            if anew:
                runs.append((*at, width, context.font_size, context.anchor))
            else:
                x, y, before, size, anchor = runs[-1]
                runs[-1] = x, y, before + width, max(size, context.font_size * bool(width)), anchor

        def walk(span: Node, context: _SvgContext) -> None:
            (x, y), (dx, dy) = context.lengths(span, "x", "y"), context.lengths(span, "dx", "dy")
            left, baseline, taken = runs[-1][:3] if runs else (0, 0, 0)
            at = (x if span.get("x") else left + taken) + dx, (y if span.get("y") else baseline) + dy
            add(span.text, context, at, not runs or any(span.get(name) for name in ("x", "y", "dy")))
            for child in span:
                if tag_of(child) in ("tspan", "a", "textPath"):
                    walk(child, self._styled(style_of(child), context))
                add(child.tail, context, at, False)

        walk(node, context)
        boxes = [
            Box(x - width * {"middle": 0.5, "end": 1}.get(anchor, 0), y - 0.95 * size, width, 1.2 * size)
            for x, y, width, size, anchor in runs
            if width
        ]
        return list(Box.of(context.placed(Box.around(boxes).corners)).corners) if boxes else []


def _ellipse(node: Node, context: _SvgContext) -> list[Point]:
    rx, ry = context.lengths(node, "r", "r") if node.get("r") else context.lengths(node, "rx", "ry")
    m, ((x, y),) = context.matrix, context.placed([context.lengths(node, "cx", "cy")])
    context.placed([(rx, ry), (-rx, ry)])
    across, down = math.hypot(m.a * rx, m.c * ry), math.hypot(m.b * rx, m.d * ry)
    return list(Box(x - across, y - down, 2 * across, 2 * down).corners)


def _path(data: str, context: _SvgContext) -> tuple[list[Point], bool]:
    """The corners of one closed ring of straight lines, or else those of the bounds; and whether it is the latter."""
    path = svgelements.Path(data.strip())
    if len(path) < 2:
        return [], False
    ends = [(segment.end.x, segment.end.y) for segment in path]
    straight = all(isinstance(segment, svgelements.Line | svgelements.Close) for segment in path[1:])
    if straight and ends[0] == ends[-1]:
        return context.placed(ends[:-2] if ends[-2] == ends[0] and len(ends) > 3 else ends[:-1]), False
    if context.matrix.b or context.matrix.c:  # turned, so its bounds are not those of its bounds
        path, context = path * context.matrix, context._replace(matrix=Matrix())
    left, top, right, bottom = path.bbox(transformed=not path.transform.is_identity())
    return context.placed(Box.between((left, top), (right, bottom)).corners), True
