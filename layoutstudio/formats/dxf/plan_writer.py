"""A plan as CAD users expect it: walls by their faces, doors, windows and furniture as blocks, on the usual layers."""

import re
from collections.abc import Callable
from typing import Any

import shapely

from layoutstudio.drawing.plan import marks
from layoutstudio.drawing.plan.captions import AREA_SIZE, Caption, captions
from layoutstudio.drawing.plan.dimensions import dimensions
from layoutstudio.drawing.plan.drawing import DIMENSION_SIZE, LEAF, annotated_extent, usual_lettering
from layoutstudio.drawing.plan.symbols import symbol
from layoutstudio.formats.common.exported_shapes import ExportedShape, element_shape, opening_shapes, outline_shapes
from layoutstudio.formats.common.shapes import FURNITURE, middle_of
from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import COLUMN, PASSAGE, WINDOW, Element
from layoutstudio.layout.plan.floors import floors_of
from layoutstudio.layout.plan.furnishing.pieces import footprint_at, footprint_of, kind_of
from layoutstudio.layout.plan.schedule import area_summary, room_titles
from layoutstudio.layout.plan.shapes import parts
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import NOWHERE, Building, Wall, span_of
from layoutstudio.layout.text.font import CAP_HEIGHT

from . import xdata
from .drafting import Drafter

# In the manner of the AIA's layer names: a colour of AutoCAD's index, and a line weight in hundredths of a millimetre.
LAYERS = {
    "A-WALL": (7, 50),
    "A-WALL-PATT": (8, 0),
    "A-WALL-PRTY": (8, 13),
    "A-WALL-OPNG": (8, 13),
    "A-DOOR": (32, 18),
    "A-GLAZ": (150, 18),
    "S-COLS": (7, 50),
    "A-FLOR-SHFT": (8, 18),
    "A-FLOR-HRAL": (8, 18),
    "A-FLOR-CASE": (8, 18),
    "A-FURN": (8, 13),
    "P-SANR-FIXT": (144, 18),
    "A-AREA-IDEN": (7, 18),
    "A-ANNO-DIMS": (7, 13),
    "A-ANNO-SYMB": (7, 18),
}
_FURNITURE_LAYERS = {
    **dict.fromkeys(("toilet", "sink", "kitchen sink", "bath", "shower"), "P-SANR-FIXT"),
    **dict.fromkeys(("counter", "cooker", "fridge", "washing machine", "dryer"), "A-FLOR-CASE"),
}


class PlanWriter:
    """Writes one plan. Its rooms, outline, openings and furniture read back; the rest is made anew each time."""

    def __init__(self, drafter: Drafter, building: Building) -> None:
        self._drafter, self._building, self._floors = drafter, building, floors_of(building)
        self._metre, self._lettering = building.metre, usual_lettering(building)
        self._blocks: dict[tuple[object, ...], str] = {}
        for name, (colour, weight) in LAYERS.items():
            drafter.layer(name, color=colour, lineweight=weight)

    def write(self) -> Box:
        """Returns what it covers."""
        building, drafter = self._building, self._drafter
        self._rooms()
        self._walls()
        for shape in opening_shapes(building.layout):
            self._opening(shape)
        for piece in building.layout.furniture:
            self._piece(piece)
        drafter.set_dimension_size(CAP_HEIGHT * (size := DIMENSION_SIZE * self._lettering))
        for line, _ in dimensions(building, size):
            drafter.dimension(
                Wall(line.at(0, 1.5 * size), line.at(line.length, 1.5 * size), NOWHERE), 1.5 * size, "A-ANNO-DIMS"
            )
        extent = annotated_extent(building, self._lettering)
        if building.rings:
            self._legend(extent)
        return extent.grown(8 * size)

    def _rooms(self) -> None:
        """Their boundaries are on layers that do not plot."""
        building, drafter = self._building, self._drafter
        for shape in outline_shapes(building.layout):
            drafter.layer(xdata.OUTLINE_LAYER, color=9, plot=False)
            drafter.shape(shape, xdata.OUTLINE_LAYER)
        placed = captions(building, self._lettering, wraps=False)
        for index, (room, title) in enumerate(zip(building.rooms, room_titles(building), strict=True)):
            shape, layer = element_shape(room, building.kit), xdata.room_layer(room.label)
            drafter.layer(layer, shape.colour, plot=False)
            handle = drafter.shape(shape, layer)
            caption = placed.get(index) or Caption(middle_of(list(room.corners)), self._lettering / 3, (title,), "")
            (_, name_at, size), (area, area_at, _) = caption.lines()
            height, turn = CAP_HEIGHT * size, 90 * caption.is_upright
            drafter.text(xml_safe(title), name_at, height, "A-AREA-IDEN", turn, "" if room.text else handle)
            if area:
                drafter.text(area, area_at, AREA_SIZE * height, "A-AREA-IDEN", turn)
            if room.text:
                below = 2 * area_at[0] - name_at[0], 2 * area_at[1] - name_at[1]
                drafter.text(shape.caption, below, AREA_SIZE * height, "A-AREA-IDEN", turn, handle)

    def _walls(self) -> None:
        building, drafter = self._building, self._drafter
        for part in parts(self._floors.walls()):
            drafter.fill(rings := [ring.coords[:-1] for ring in shapely.get_rings(part)], "A-WALL-PATT")
            for ring in rings:
                drafter.polyline(ring, "A-WALL", close=True)
        for face in marks.party_bands(building):
            for hatch in marks.hatches(face, self._metre):
                drafter.polyline(hatch, "A-WALL-PRTY")
        for floor, label in zip(self._floors.net, building.labels, strict=True):
            for part in parts(floor) if label.outdoors else ():
                drafter.polyline(part.exterior.coords[:-1], "A-FLOR-HRAL", close=True)
        for obstacle in building.layout.obstacles:
            corners, is_column = obstacle.corners, obstacle.label == COLUMN
            drafter.polyline(corners, "S-COLS" if is_column else "A-FLOR-SHFT", close=True)
            for diagonal in zip(corners[:2], corners[2:], strict=True) if len(corners) == 4 and not is_column else ():
                drafter.polyline(diagonal, "A-FLOR-SHFT")

    def _block(self, kind: str, lengths: tuple[float, ...], draw: Callable[[Any], object]) -> str:
        """The name of the block of this kind and size, such as DOUBLE_BED-1600x2000. It is drawn when first needed."""
        key = kind, *(round(1000 * length / self._metre) for length in lengths)
        if key not in self._blocks:
            blocks = self._drafter.drawing.blocks
            name = f"{re.sub(r'[^A-Z0-9]+', '_', kind[:40].upper())}-{'x'.join(map(str, key[1:]))}"
            self._blocks[key] = name = f"{name}-{len(self._blocks)}" if name in blocks else name
            draw(blocks.new(name))
        return self._blocks[key]

    def _opening(self, shape: ExportedShape) -> None:
        opening, metre = shape.element, self._metre
        seat = self._floors.clear_seats.get(opening.key) or span_of(opening)
        width, half = seat.length, self._floors.thickness(seat) / 2

        def window(block: Any) -> None:
            for depth in (half, min(half, 0.035 * metre)):
                block.add_lwpolyline(Box(0, -depth, width, 2 * depth).corners, "xy", close=True)

        def passage(block: Any) -> None:
            for dash in range(0, dashes := 2 * min(round(width / metre / 0.2), 50) + 1, 2):
                block.add_line((width * dash / dashes, 0), (width * (dash + 1) / dashes, 0))

        def door(block: Any) -> None:
            block.add_lwpolyline(Box(0, 0, LEAF * metre, width).corners, "xy", close=True)
            block.add_arc((0, 0), width or LEAF * metre, 0, 90)

        if opening.label == WINDOW:
            self._drafter.insert(shape, self._block(WINDOW, (width, 2 * half), window), _with_length(seat), "A-GLAZ")
        elif opening.label == PASSAGE:
            self._drafter.insert(shape, self._block(PASSAGE, (width,), passage), _with_length(seat), "A-WALL-OPNG")
        else:
            swing = swing_of(self._building, opening, seat)
            hinged = _with_length(Wall(swing.at(0, 0, half), swing.at(0, 1, half), NOWHERE))
            opens_right = (swing.side > 0) != swing.from_end
            self._drafter.insert(shape, self._block("door", (width,), door), hinged, "A-DOOR", opens_right)

    def _piece(self, piece: Element) -> None:
        (back, depth), kind, metre = footprint_of(piece), kind_of(piece), self._metre

        def draw(block: Any) -> None:
            for points, is_closed in symbol(kind, round(back.length / metre, 3), round(depth / metre, 3)):
                block.add_lwpolyline([(x * metre, -y * metre) for x, y in points], "xy", close=is_closed)

        block, layer = self._block(kind or "piece", (back.length, depth), draw), _FURNITURE_LAYERS.get(kind, "A-FURN")
        axis = _with_length(back.reversed() if piece.flip else back)
        self._drafter.insert(ExportedShape(piece, "", "", FURNITURE), block, axis, layer, bool(piece.flip))

    def _legend(self, extent: Box) -> None:
        """The areas and north."""
        drafter, size = self._drafter, self._lettering
        drafter.text(
            area_summary(self._building), (extent.centre[0], extent.bottom + 2 * size), CAP_HEIGHT * size, "A-AREA-IDEN"
        )
        centre, north = (extent.right + 3 * size, extent.y + 3 * size), self._building.layout.north or 0
        axis = footprint_at(centre, 2 * size, 3 * size, north).back
        arrow = [axis.at(x * size, y * size) for x, y in ((0, 0), (1, 3), (2, 0), (1, 0.8))]
        drafter.polyline(arrow, "A-ANNO-SYMB", close=True)
        drafter.text("N", axis.at(size, 4 * size), CAP_HEIGHT * size, "A-ANNO-SYMB")


def _with_length(axis: Wall) -> Wall:
    """A block needs a direction even if its element has no width."""
    return axis if axis.length else axis._replace(end=(axis.start[0] + 1, axis.start[1]))
