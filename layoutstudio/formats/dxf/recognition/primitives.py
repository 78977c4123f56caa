"""Flattens a drawing into strokes and texts: blocks are unpacked, and curves become runs of short lines."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from ezdxf import path as curves

from layoutstudio.formats.dxf.document import DxfDocument, decoded, reporting_damage, text_anchor
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point

MAX_NESTING, MAX_UNPACKED = 20, 200_000  # of blocks, and of the things in them
MAX_POINTS = 2_000_000
ARC_STEP = math.pi / 16
_DASHED = re.compile(r"(?i)dash|hidden|cent(er|re)|phantom|dot|divide")
_LEFT_OUT = {"DIMENSION": "dimension(s)", "LEADER": "leader(s)", "MULTILEADER": "leader(s)", "IMAGE": "picture(s)"}


class CadStroke(NamedTuple):
    """A run of lines. A closed one ends on its first point."""

    points: np.ndarray  # [points, 2] with y downward
    arcs: tuple[tuple[int, int], ...] = ()  # the first and last point of each curved part
    width: float = 0
    is_fill: bool = False  # the edge of a hatch or a solid
    is_dashed: bool = False
    layer: str = "0"
    blocks: tuple[int, ...] = ()  # the numbers of the block references around it, the outermost first

    @property
    def is_closed(self) -> bool:
        return len(self.points) > 3 and bool((self.points[0] == self.points[-1]).all())


class CadText(NamedTuple):
    """A text, with the point that it is aligned to and about where its middle is."""

    words: str
    at: Point
    middle: Point
    height: float
    layer: str = "0"
    blocks: tuple[int, ...] = ()


class CadBlock(NamedTuple):
    """One reference to a block."""

    name: str
    layer: str


@dataclass
class CadDrawing:
    """All that a drawing's model space shows, in its own units."""

    unit_code: int
    is_imperial: bool
    strokes: list[CadStroke] = field(default_factory=list)
    texts: list[CadText] = field(default_factory=list)
    blocks: list[CadBlock] = field(default_factory=list)
    hidden_layers: set[str] = field(default_factory=set)
    unread: Counter[str] = field(default_factory=Counter)  # by the words for `Job.leave_out`

    @property
    def layers(self) -> Counter[str]:
        """How many strokes and texts each has."""
        counts = Counter(stroke.layer for stroke in self.strokes) + Counter(text.layer for text in self.texts)
        counts.update({block.layer: 1 for block in self.blocks if block.layer not in counts})
        return counts


def flatten(document: DxfDocument) -> CadDrawing:
    with reporting_damage(), np.errstate(all="ignore"):
        flattener = _Flattener(document)
        flattener.check_size(document.drawing.modelspace())
        flattener.add(document.drawing.modelspace(), np.diag([1.0, -1, 1]), "0", ())
    return flattener.flat


class _Flattener:
    """Walks the model space and its blocks. Each entity of a block is read once, however often it is placed."""

    def __init__(self, document: DxfDocument) -> None:
        self._drawing, self._hidden = document.drawing, document.hidden_layers
        self.flat = CadDrawing(document.unit_code, document.is_imperial)
        self._line_types = {layer.dxf.name.casefold(): layer.dxf.linetype for layer in document.drawing.layers}
        self._sizes, self._strokes, self._spellings = dict[str, int](), dict[int, list[CadStroke]](), dict[str, str]()
        self._points = 0

    def check_size(self, entities: Iterable[Any]) -> None:
        """Refuses too many things before any is unpacked."""
        if self._size_of_blocks(entities, 1) > MAX_UNPACKED:
            raise LayoutError(f"its blocks hold more than the limit of {MAX_UNPACKED:,} things")

    def _size_of_blocks(self, entities: Iterable[Any], depth: int) -> int:
        total = 0
        for insert in (entity for entity in entities if entity.dxftype() == "INSERT"):
            if depth > MAX_NESTING:
                raise LayoutError(f"blocks are nested deeper than the limit of {MAX_NESTING}")
            if (name := insert.dxf.name) not in self._sizes:
                inside = self._drawing.blocks.get(name) or ()
                self._sizes[name] = 1 + len(inside) + self._size_of_blocks(inside, depth + 1)
            total += max(insert.mcount, 1) * self._sizes[name]
        return total

    def _layer(self, entity: Any, outer: str) -> str:
        """In a block, layer 0 stands for the reference's. All that a hidden reference holds is hidden with it."""
        name = entity.dxf.layer if entity.dxf.is_supported("layer") else "0"
        if name == "0" or (outer != "0" and outer in self.flat.hidden_layers):
            return outer
        if (key := name.casefold()) not in self._spellings:
            self._spellings[key] = decoded(name)
            self.flat.hidden_layers |= {self._spellings[key]} if key in self._hidden else set()
        return self._spellings[key]

    def add(self, entities: Iterable[Any], matrix: np.ndarray, outer: str, blocks: tuple[int, ...]) -> None:
        """`matrix` takes a row of x, y and 1 to the model space, with y downward."""
        for entity in entities:
            kind, layer = entity.dxftype(), self._layer(entity, outer)
            if kind == "ATTDEF" or (entity.dxf.is_supported("invisible") and entity.dxf.invisible):
                continue
            if kind == "INSERT":
                self._add_block(entity, matrix, layer, blocks)
            elif kind in ("TEXT", "MTEXT", "ATTRIB"):
                self._add_text(entity, matrix, layer, blocks)
            else:
                self._add_strokes(entity, matrix, layer, blocks)

    def _add_block(self, insert: Any, matrix: np.ndarray, layer: str, blocks: tuple[int, ...]) -> None:
        block = insert.block()
        if block is None or block.block.is_xref:
            self.flat.unread["reference(s) to a block or a file that is missing"] += 1
        for copy in insert.multi_insert() if insert.mcount > 1 else [insert]:
            inside = (*blocks, len(self.flat.blocks))
            self.flat.blocks.append(CadBlock(decoded(insert.dxf.name), layer))
            placing = np.array(list(copy.matrix44().rows()))[np.ix_((0, 1, 3), (0, 1, 3))]
            self.add(block or (), placing @ matrix, layer, inside)
            self.add((tag for tag in copy.attribs if not tag.is_invisible), matrix, layer, inside)

    def _add_text(self, entity: Any, matrix: np.ndarray, layer: str, blocks: tuple[int, ...]) -> None:
        words, (x, y) = decoded(entity.plain_text())[:500], text_anchor(entity)
        if entity.dxftype() == "MTEXT":
            height, angle, side = entity.dxf.char_height, entity.get_rotation(), (entity.dxf.attachment_point - 1) % 3
        else:
            height, angle, side = entity.dxf.height, entity.dxf.rotation, {0: 0, 2: 2}.get(entity.dxf.halign, 1)
        half = 0.4 * height * max(map(len, words.splitlines()), default=0) * (1 - side)
        middle = x + half * np.cos(np.radians(angle)), y + half * np.sin(np.radians(angle))
        (ax, ay, _), (mx, my, _) = (np.array([(x, y, 1), (*middle, 1)]) @ matrix).tolist()
        height = abs(height) * _scale_of(matrix)
        if words.strip() and all(abs(value) < 1e12 for value in (ax, ay, mx, my, height)):
            self.flat.texts.append(CadText(words, (ax, ay), (mx, my), height, layer, blocks))

    def _add_strokes(self, entity: Any, matrix: np.ndarray, layer: str, blocks: tuple[int, ...]) -> None:
        if (strokes := self._strokes.get(id(entity))) is None:
            strokes = self._strokes[id(entity)] = [each for each in _strokes_of(entity) if len(each.points) > 1]
        if not strokes:
            self.flat.unread[_LEFT_OUT.get(entity.dxftype(), "thing(s) of a kind that is not read")] += 1
            return
        own = entity.dxf.linetype
        is_dashed = bool(
            _DASHED.search(self._line_types.get(layer.casefold(), "") if own.upper() == "BYLAYER" else own)
        )
        for points, arcs, width, is_fill, *_ in strokes:
            placed = points @ matrix[:2, :2] + matrix[2, :2]
            if not (np.abs(placed).max() < 1e12 and abs(width) < 1e12):
                raise LayoutError("a shape has a coordinate that is out of range")
            self._points += len(placed)
            if self._points > MAX_POINTS:
                raise LayoutError(f"its lines and curves have more than the limit of {MAX_POINTS:,} points")
            width = width and abs(width) * _scale_of(matrix)
            self.flat.strokes.append(CadStroke(placed, arcs, width, is_fill, is_dashed, layer, blocks))


def _scale_of(matrix: np.ndarray) -> float:
    return math.sqrt(abs(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0]))


def _flat(vertices: Iterable[Any]) -> np.ndarray:
    return np.array([(vertex[0], vertex[1]) for vertex in vertices], float).reshape(-1, 2)


def _closed(points: np.ndarray) -> np.ndarray:
    return np.concatenate([points, points[:1]])


def _strokes_of(entity: Any) -> Iterator[CadStroke]:
    """In the coordinates of its block, with y upward."""
    kind, dxf = entity.dxftype(), entity.dxf
    if kind == "LINE":
        yield CadStroke(_flat((dxf.start, dxf.end)))
    elif kind == "LWPOLYLINE":
        rows = entity.get_points("xybs")
        width = dxf.const_width or max((row[3] for row in rows), default=0)
        yield _polyline(entity, rows, entity.closed)._replace(width=width)
    elif kind == "POLYLINE" and (entity.is_2d_polyline or entity.is_3d_polyline):
        rows = [(each.dxf.location.x, each.dxf.location.y, each.dxf.bulge) for each in entity.vertices]
        width = max([dxf.default_start_width, *(each.dxf.start_width for each in entity.vertices)])
        yield _polyline(entity, rows, entity.is_closed)._replace(width=width)
    elif kind == "ARC":
        sweep = (dxf.end_angle - dxf.start_angle) % 360 or 360
        angles = dxf.start_angle + np.linspace(0, sweep, _steps(math.radians(sweep)) + 1)
        yield CadStroke(_flat(entity.vertices(angles.tolist())), ((0, len(angles) - 1),))
    elif kind == "CIRCLE":
        yield CadStroke(_closed(_flat(entity.vertices(range(0, 360, 15)))))
    elif kind in ("ELLIPSE", "SPLINE"):
        points = _flat(curves.make_path(entity).approximate(6))
        yield CadStroke(points, ((0, len(points) - 1),))
    elif kind in ("SOLID", "TRACE"):
        yield CadStroke(_closed(_flat(entity.wcs_vertices())), is_fill=True)
    elif kind in ("HATCH", "MPOLYGON"):
        for ring in (ring for path in curves.from_hatch(entity) for ring in path.sub_paths()):
            yield CadStroke(_closed(_flat(ring.approximate(6))), is_fill=True)
    elif kind == "MLINE":
        yield from (stroke for part in entity.virtual_entities() for stroke in _strokes_of(part))


def _steps(sweep: float) -> int:
    return max(math.ceil(abs(sweep) / ARC_STEP - 1e-6), 2)


def _polyline(entity: Any, rows: Sequence[Sequence[float]], is_closed: bool) -> CadStroke:
    """Each row has x, y and the bulge of the side that starts there."""
    rows = [*rows, *rows[: bool(is_closed)]]
    points, arcs = [complex(*row[:2]) for row in rows[:1]], []
    for (x, y, bulge, *_), (end_x, end_y, *_) in itertools.pairwise(rows):
        start, end = complex(x, y), complex(end_x, end_y)
        if abs(bulge) > 1e-3 and start != end:
            sweep = 4 * math.atan(bulge)
            centre, steps = (start + end) / 2 + (end - start) * 0.5j / math.tan(sweep / 2), _steps(sweep)
            arcs.append((len(points) - 1, len(points) - 1 + steps))
            points += (centre + (start - centre) * np.exp(1j * sweep * np.arange(1, steps) / steps)).tolist()
        points.append(end)
    placed = [(point.real, point.imag, 0) for point in points]
    is_turned = (ocs := entity.ocs()).transform and not getattr(entity, "is_3d_polyline", False)
    return CadStroke(_flat(ocs.points_to_wcs(placed) if is_turned else placed), tuple(arcs))
