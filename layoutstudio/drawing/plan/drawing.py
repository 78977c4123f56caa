"""Draws a plan as an architect would: cut walls, doors and windows, furniture, names, areas and dimensions."""

import contextlib
import functools
import math
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager

import shapely

from layoutstudio.drawing.surface import WHITE, Ink, Surface
from layoutstudio.drawing.words import draw_icon, draw_words
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import COLUMN, FRONT_DOOR, PASSAGE, WINDOW, Element
from layoutstudio.layout.parts.catalog import TextStyle
from layoutstudio.layout.plan.floors import floors_of
from layoutstudio.layout.plan.furnishing.pieces import footprint_of, kind_of
from layoutstudio.layout.plan.schedule import area_summary
from layoutstudio.layout.plan.shapes import Shape, bounds_of, parts
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import OUTSIDE, Building, Wall, span_of
from layoutstudio.layout.units import is_imperial

from . import marks
from .captions import Caption, captions
from .dimensions import Dimension, dimensions
from .marks import DARK, FAINT, WORDS
from .symbols import Stroke, symbol

ElementScope = Callable[[Element], AbstractContextManager[object]]
GHOST_WORDS, GLASS = "#6d28d9", "#e0f2fe"
DIMENSION_SIZE = 0.88  # of the size of a room's name
LEAF = 0.04  # metres


def ungrouped(_: Element) -> AbstractContextManager[object]:
    return contextlib.nullcontext()


def usual_lettering(building: Building) -> float:
    """The size of a room's name, where no printed scale decides it."""
    return max(0.24 * building.metre, max(building.extent[2:]) / 56)


def annotated_extent(building: Building, lettering: float) -> Box:
    """The plan with its dimensions."""
    size = DIMENSION_SIZE * lettering
    bands = (bounds_of(dimension.band(size)) for dimension in dimensions(building, size))
    return Box.around([building.extent.grown(building.outer_reach + 0.5 * building.metre), *bands])


class PlanDrawing:
    """Draws one plan on one surface. What has a key in `ghosts` is drawn as a proposal, in the colour `ghostly`."""

    def __init__(
        self,
        surface: Surface,
        building: Building,
        lettering: float,
        hair: float = 0,
        ghosts: Collection[int] = (),
        ghostly: str = "",
    ) -> None:
        """`lettering` is the size of a room's name, and `hair` the width of the thinnest line."""
        self._surface, self._building, self._metre = surface, building, building.metre
        self._lettering, self._hair, self._floors = lettering, hair, floors_of(building)
        self._ghosts, self._ghostly = ghosts, ghostly

    def draw(self, group: ElementScope = ungrouped, annotated: bool = True) -> None:
        building, layout = self._building, self._building.layout
        for ring in building.rings if layout.underlay is None else ():
            self._surface.polygon(ring, Ink(WHITE))
        for room in sorted(range(len(building.rooms)), key=lambda room: building.rooms[room].key not in self._ghosts):
            with group(building.rooms[room]):
                self._floor(room)
        for fixture, draw in (
            *((p, self._piece) for p in layout.furniture),
            *((o, self._obstacle) for o in layout.obstacles),
        ):
            with group(fixture):
                draw(fixture)
        self._walls()
        for opening in layout.openings:
            with group(opening):
                self._opening(opening)
        if annotated:
            for room, caption in captions(building, self._lettering).items():
                self._caption(room, caption)
            for dimension in dimensions(building, DIMENSION_SIZE * self._lettering):
                self._dimension(dimension)

    def draw_legend(self) -> None:
        """The scale bar, with the areas under it and north beside it if the plan says where that is."""
        building, size = self._building, 0.8 * self._lettering
        if not building.rings:
            return
        x, y = at = building.extent.x, annotated_extent(building, self._lettering).bottom + size
        feet, longest = is_imperial(building.units), building.extent.width / 1.8
        end = marks.draw_scale_bar(self._surface, at, self._metre, longest, size, feet)
        self._surface.text(
            area_summary(building), (x, y + 2.1 * size, 40 * size, 1.4 * size), size, Ink(WORDS), centred=False
        )
        if (north := building.layout.north) is not None:
            centre = max(building.extent.right, end + 3 * size, x + 30 * size) - size, y + 1.4 * size
            marks.draw_north_arrow(self._surface, centre, 1.4 * size, north)

    def _line(self, element: Element | None, colour: str = DARK, alpha: float = 1) -> Ink:
        return Ink(self._ghostly if element and element.key in self._ghosts else colour, alpha, self._hair)

    def _floor(self, index: int) -> None:
        room, label = self._building.rooms[index], self._building.labels[index]
        railing = self._line(room) if label.outdoors else None
        self._surface.polygon(room.corners, Ink(label.colour, 0.06 if room.key in self._ghosts else 0.1), railing)
        if railing:
            self._surface.region(_rings(self._floors.net[index]), None, railing)

    def _piece(self, piece: Element) -> None:
        fill, line = Ink(WHITE), self._line(piece, FAINT, 0.75 if piece.key in self._ghosts else 1)
        for points, is_closed in placed_symbol(piece, self._metre):
            if is_closed:
                self._surface.polygon(points, fill, line)
            else:
                self._surface.line(points, line)

    def _obstacle(self, obstacle: Element) -> None:
        """A column is part of the walls. A shaft is a void, which is crossed out."""
        if obstacle.label != COLUMN:
            corners, line = obstacle.corners, self._line(obstacle)
            self._surface.polygon(corners, Ink(WHITE), line)
            for diagonal in zip(corners[:2], corners[2:], strict=True) if len(corners) == 4 else ():
                self._surface.line(diagonal, line)

    def _walls(self) -> None:
        building, surface = self._building, self._surface
        for face in marks.party_bands(building):
            for hatch in marks.hatches(face, self._metre):
                surface.line(hatch, self._line(None, FAINT))
        if proposed := frozenset(room.key for room in building.rooms if room.key in self._ghosts):
            surface.region(_rings(self._floors.walls()), Ink(self._ghostly, 0.6))
        if rings := _rings(self._floors.walls(proposed)):
            surface.region(rings, Ink(DARK))
        if (outline := building.layout.outline) and building.outline_fault:
            surface.polygon(outline, None, Ink(DARK, dashed=True))

    def _opening(self, opening: Element) -> None:
        seat = self._floors.clear_seats.get(opening.key) or span_of(opening)
        half, line = self._floors.thickness(seat) / 2, self._line(opening)
        if opening.label == WINDOW:
            for depth, fill in ((half, WHITE), (min(half, 0.035 * self._metre), GLASS)):
                self._surface.polygon(_strip(seat, depth), Ink(fill), line)
        elif opening.label == PASSAGE:
            self._surface.line(seat[:2], self._line(opening, FAINT, 0.7)._replace(dashed=True))
        else:
            self._door(opening, seat, half, line)

    def _door(self, door: Element, seat: Wall, half: float, line: Ink) -> None:
        swing, leaf = swing_of(self._building, door, seat), LEAF * self._metre
        if 2 * half > self._building.inner_thickness:
            self._surface.polygon(_strip(seat, half), Ink(WHITE), line.faded(0.55))  # the threshold
        self._surface.line([swing.at(step * math.pi / 24, proud=half) for step in range(13)], line.faded(0.55))
        jamb = seat.length - leaf / 2 if swing.from_end else leaf / 2
        ends = (seat.at(jamb, swing.side * out) for out in (half, half + seat.length))
        self._surface.line(list(ends), line.stroke(leaf))
        if door.label == FRONT_DOOR:
            out, size = -1 if seat.other == OUTSIDE else -swing.side, 0.14 * self._metre
            arrow = [
                seat.at(seat.length / 2 + x * size, out * (half + y * size)) for x, y in ((0, 0.6), (-1, 2.3), (1, 2.3))
            ]
            self._surface.polygon(arrow, Ink(line.colour))

    def _caption(self, index: int, caption: Caption) -> None:
        room, surface = self._building.rooms[index], self._surface
        colour, (width, height) = GHOST_WORDS if room.key in self._ghosts else WORDS, caption.extent
        if caption.covers_furniture:
            across, down = (height, width) if caption.is_upright else (width, height)
            surface.rect((caption.centre[0] - across / 2, caption.centre[1] - down / 2, across, down), Ink(WHITE, 0.75))
        for text, centre, size in caption.lines():
            is_name = size == caption.size
            surface.turned_text(
                text, centre, size, Ink(colour, 1 if is_name else 0.85), -90 * caption.is_upright, is_name
            )
        if room.text or room.icon:
            self._own_words(room, bounds_of(self._floors.net[index]), caption, colour)

    def _own_words(self, room: Element, floor: Box, caption: Caption, colour: str) -> None:
        """A room's icon goes above its name, and its text below."""
        style = TextStyle(room.text_size or 0.85 * self._lettering, bool(room.bold), room.align or "center")
        (x, y), half = caption.centre, caption.extent[not caption.is_upright] / 2
        if room.icon:
            icon = min(2 * self._lettering, y - half - floor.y)
            draw_icon(self._surface, room.icon, x, y - half - icon / 2, icon, Ink(colour, 0.85))
        reach = min(x - floor.x, floor.right - x)
        below = Box(x - reach, y + half, 2 * reach, max(floor.bottom - y - half, 0))
        draw_words(self._surface, room.text or "", below, style, Ink(colour), centred=False)

    def _dimension(self, dimension: Dimension) -> None:
        line, size, thin = dimension.line, DIMENSION_SIZE * self._lettering, self._line(None, FAINT)
        self._surface.line(line[:2], thin)
        for end in (0, line.length):
            self._surface.line((line.at(end, -0.4 * size), line.at(end, 1.2 * size)), thin)
            tick = line.at(end - 0.28 * size, 0.28 * size), line.at(end + 0.28 * size, -0.28 * size)
            self._surface.line(tick, Ink(WORDS, 1, 0.12 * size))
        self._surface.turned_text(dimension.text, dimension.text_centre(size), size, Ink(WORDS), dimension.angle)


@functools.lru_cache(maxsize=1024)
def placed_symbol(piece: Element, metre: float) -> list[Stroke]:
    """A piece's symbol where it stands. Kept, as most pieces stay still during a drag."""
    back, depth = footprint_of(piece)
    width, (x, y), (dx, dy) = back.length / metre, back.start, (metre * value for value in back.along)
    placed = []
    for points, is_closed in symbol(kind_of(piece), round(width, 3), round(depth / metre, 3)):
        mirrored = ((width - u, v) for u, v in points) if piece.flip else points
        placed.append(Stroke(tuple((x + u * dx - v * dy, y + u * dy + v * dx) for u, v in mirrored), is_closed))
    return placed


def _strip(seat: Wall, half: float) -> list[Point]:
    return [seat.at(0, -half), seat.at(seat.length, -half), seat.at(seat.length, half), seat.at(0, half)]


def _rings(shape: Shape) -> list[list[Point]]:
    return [shapely.get_coordinates(ring)[:-1].tolist() for ring in shapely.get_rings(parts(shape) or None)]
