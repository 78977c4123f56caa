"""Draws a plan as an architect would: thick outer walls, thin inner ones, door swings, names, areas and lengths."""

import contextlib
import functools
import math
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager

import shapely

from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import FRONT_DOOR, WINDOW, Element
from layoutstudio.layout.parts.catalog import TextStyle
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import OUTSIDE, Building, Wall, edges_of, span_of
from layoutstudio.layout.text.wrapping import fit_text
from layoutstudio.layout.units import METRES, area_text, is_imperial, length_text

from .surface import WHITE, Ink, Surface
from .words import draw_icon, draw_words

Group = Callable[[Element], AbstractContextManager[object]]
WALL, WORDS, FAINT = "#1e293b", "#334155", "#64748b"
GHOST_WORDS = "#6d28d9"
# In metres:
OUTER_WALL, INNER_WALL = 0.24, 0.09
MARGIN = 1.7  # holds the lengths and the scale bar
LETTER = 0.62  # of its height: how wide one is, about


def ungrouped(_: Element) -> AbstractContextManager[object]:
    return contextlib.nullcontext()


class PlanDrawing:
    """Draws the rooms, walls and openings of one plan on one surface."""

    def __init__(
        self, surface: Surface, building: Building, ghosts: Collection[int] = (), ghostly: str = "", pixel: float = 0
    ) -> None:
        """The rooms and openings with the keys in `ghosts` are drawn as a proposal, in the colour `ghostly`.

        Given the size of a screen's `pixel`, the lettering grows a little to stay legible.
        """
        self._surface, self._building, self._metre = surface, building, building.metre
        self._ghosts, self._ghostly = ghosts, ghostly
        self._type = max(0.27 * self._metre, max(building.extent[2:]) / 48)
        self._type = min(max(self._type, 12 * pixel), 1.5 * self._type)

    def draw(self, group: Group = ungrouped, annotated: bool = True) -> None:
        building, surface = self._building, self._surface
        for ring in building.rings if building.layout.underlay is None else ():
            surface.polygon(ring, Ink(WHITE))
        for room in sorted(range(len(building.rooms)), key=lambda room: building.rooms[room].key not in self._ghosts):
            with group(building.rooms[room]):
                self._room(room, annotated)
        self._ghost_walls()
        self._outer_walls()
        for opening in building.layout.openings:
            with group(opening):
                self._opening(opening)
        if annotated and building.rings:
            self._lengths()
            self._scale_bar()

    def _room(self, index: int, annotated: bool) -> None:
        room, label = self._building.rooms[index], self._building.labels[index]
        ghost = room.key in self._ghosts
        fill = Ink(label.colour, 0.07 if ghost else 0.13)
        self._surface.polygon(room.corners, fill, None if ghost else self._wall_ink(INNER_WALL))
        if annotated and not (shape := self._building.shapes[index]).is_empty:
            place = _caption_area(shape, room)
            words = Box(place.centre[0] - 3 * self._type, place.centre[1] - self._type, 6 * self._type, 2 * self._type)
            for swing in self._swings:
                if swing.intersection(words.intersection(place) or words) and swing.intersection(place.grown(-1e-3)):
                    place = max(_beside(swing, place), key=lambda box: min(box.width / 2.2, box.height))
            self._caption(index, place, GHOST_WORDS if ghost else WORDS)

    @functools.cached_property
    def _swings(self) -> list[Box]:
        """The floor that each door sweeps, which names keep clear of."""
        building = self._building
        doors = (door for door in building.layout.openings if door.label != WINDOW and door.key in building.seats)
        return [swing_of(building, door, building.seats[door.key]).floor for door in doors]

    def _wall_ink(self, thickness: float) -> Ink:
        return Ink(WALL, 1, thickness * self._metre)

    def _caption(self, index: int, room: Box, colour: str) -> None:
        building = self._building
        name = " ".join(building.title(index)[:60].split())
        area = area_text(building.shapes[index].area, building.units)
        width, height = (side - (OUTER_WALL + 0.02) * self._metre for side in room[2:])
        if (element := building.rooms[index]).text or element.icon:
            room, height = self._own_words(element, room, width, colour), height / 2
        size = min(self._type, width / (LETTER * min(max(len(name), len(area)), 16)), height / 2.3)
        if size < self._type / 3.5:
            return
        left, middle = room.centre[0] - width / 2, room.centre[1]
        line = (left - size, middle - 1.2 * size, width + 2 * size, 1.2 * size)
        self._surface.text(name[:1].upper() + name[1:], line, size, Ink(colour))
        self._surface.text(area, (line[0], middle, *line[2:]), 0.85 * size, Ink(colour, 0.85))

    def _own_words(self, room: Element, place: Box, width: float, colour: str) -> Box:
        """A room's icon goes above its name, and its text below. Returns what is left for the name."""
        style = TextStyle(room.text_size or 0.85 * self._type, bool(room.bold), room.align or "center")
        (x, y), name = place.centre, min(2.6 * self._type, place.height / 2)
        spare, width = max(place.height - name - OUTER_WALL * self._metre, 0), max(width, 0)
        icon = min(2 * self._type, width, spare / 2) if room.icon else 0
        words = fit_text(room.text, width, spare - icon, style.size, style.bold).height if room.text else 0
        top = y - (icon + name + words) / 2
        draw_icon(self._surface, room.icon, x, top + icon / 2, icon, Ink(colour, 0.85))
        draw_words(
            self._surface, room.text or "", Box(x - width / 2, top + icon + name, width, words), style, Ink(colour)
        )
        return Box(place.x, top + icon, place.width, name)

    def _ghost_walls(self) -> None:
        """Each once, or the dashes of two rooms would fill each other's gaps."""
        building, ink = self._building, Ink(self._ghostly, 1, 0.5 * INNER_WALL * self._metre, dashed=True)
        for wall in building.walls if self._ghosts else ():
            if all(room >= 0 and building.rooms[room].key in self._ghosts for room in wall[2:]):
                self._surface.line(wall[:2], ink)

    def _outer_walls(self) -> None:
        """They go round the rooms that are indoors. A balcony has only its railing."""
        building = self._building
        outdoors = [room for room, label in enumerate(building.labels) if label.outdoors]
        outdoors = [room for room in outdoors if building.rooms[room].key not in self._ghosts]
        indoors, hair = building.shell, 0.02 * self._metre
        if outdoors:
            indoors -= shapely.union_all(building.shapes[outdoors])
            indoors = indoors.buffer(-hair, join_style="mitre").buffer(hair, join_style="mitre")
        for ring in shapely.get_rings(shapely.get_parts(indoors)):
            self._surface.polygon(ring.coords[:-1], None, self._wall_ink(OUTER_WALL))
        if (outline := building.layout.outline) and building.outline_fault:
            self._surface.polygon(outline, None, Ink(WALL, dashed=True))

    def _opening(self, opening: Element) -> None:
        building = self._building
        seat = building.seats.get(opening.key) or span_of(opening)
        colour = self._ghostly if opening.key in self._ghosts else WALL
        outer = building.is_open_air(seat.room) != building.is_open_air(seat.other)
        half = (OUTER_WALL if outer else INNER_WALL) * self._metre / 2
        self._surface.line(seat[:2], Ink(WHITE, 1, 2 * half + 0.02 * self._metre))
        if opening.label == WINDOW:
            frame = [seat.at(0, -half), seat.at(seat.length, -half), seat.at(seat.length, half), seat.at(0, half)]
            self._surface.polygon(frame, Ink("#38bdf8", 0.25), Ink(colour))
            self._surface.line(seat[:2], Ink(colour))
        else:
            self._door(opening, seat, half, colour)

    def _door(self, door: Element, seat: Wall, half: float, colour: str) -> None:
        swing, width = swing_of(self._building, door, seat), seat.length
        arc = [swing.at(step * math.pi / 24, proud=half) for step in range(13)]
        self._surface.line(arc, Ink(colour, 0.55))
        leaf = (0.06 if door.label == FRONT_DOOR else 0.035) * self._metre
        self._surface.line((swing.at(0, 0, half), arc[-1]), Ink(colour, 1, leaf))
        if door.label == FRONT_DOOR:
            out, size = -1 if seat.other == OUTSIDE else -swing.side, 0.16 * self._metre
            arrow = [(0, 0.7), (-1, 2.2), (1, 2.2)]
            self._surface.polygon([seat.at(width / 2 + x * size, out * y * size) for x, y in arrow], Ink(colour))

    def _lengths(self) -> None:
        """Beside each outer wall that has room for it."""
        size, taken = 0.8 * self._type, list[Box]()
        for wall in sorted((w for ring in self._building.rings for w in edges_of(ring, OUTSIDE)), key=_longest_first):
            text = length_text(wall.length, self._building.units)
            width, (across, down) = LETTER * size * len(text), map(abs, wall.along)
            away = 0.55 * self._metre
            x, y = wall.at(wall.length / 2, -away - down * (width / 2 + 0.2 * size) - across * 0.75 * size)
            place = Box(x - width / 2, y - size / 2, width, size)
            if wall.length < 0.9 * self._metre or any(place.grown(size / 3).touches(other) for other in taken):
                continue
            if self._building.shell.intersects(shapely.box(*place.grown(0.15 * self._metre).edges)):
                continue
            taken.append(place)
            self._surface.line((wall.at(0, -away), wall.at(wall.length, -away)), Ink(FAINT, 0.55))
            for end in (0, wall.length):
                self._surface.line((wall.at(end, -away - size / 3), wall.at(end, -away + size / 3)), Ink(FAINT, 0.8))
            self._surface.text(text, place.grown(size), size, Ink(FAINT))

    def _scale_bar(self) -> None:
        building, size = self._building, 0.7 * self._type
        unit = "ft" if is_imperial(building.units) else "m"
        one = METRES[unit] * self._metre
        step = max((s for s in (1, 2, 5, 10, 20, 50) if 4 * s * one <= building.extent.width / 2.2), default=1)
        x, y = building.extent.x, building.extent.bottom + (MARGIN - 0.3) * self._metre
        for number in range(4):
            fill = Ink(WHITE if number % 2 else WALL)
            self._surface.rect((x + number * step * one, y, step * one, 0.4 * size), fill, Ink(WALL))
        words = (x + 4 * step * one + size / 2, y - 0.3 * size, 8 * size, size)
        self._surface.text(f"{4 * step} {unit}", words, size, Ink(FAINT), centred=False)


def _longest_first(wall: Wall) -> float:
    return -wall.length


def _beside(swing: Box, place: Box) -> list[Box]:
    """What is left of a place on each side of a door's swing."""
    left, top, right, bottom = place.edges
    cuts = [(left, top, swing.x, bottom), (left, top, right, swing.y)]
    cuts += [(swing.right, top, right, bottom), (left, swing.bottom, right, bottom)]
    return [Box(a, b, c - a, d - b) for a, b, c, d in cuts if c > a and d > b] or [place]


def _caption_area(shape: shapely.Geometry, room: Element) -> Box:
    """A roomy part of a room, for its name."""
    if shape.area > 0.999 * room.bounds.area:
        return room.bounds
    radius = shapely.maximum_inscribed_circle(shape, max(room.bounds[2:]) / 40)
    centre: Point = radius.coords[0]
    half = radius.length * 0.7
    band = shapely.box(room.bounds.x, centre[1] - half, room.bounds.right, centre[1] + half) - shape
    blocks = shapely.bounds(shapely.get_parts(band)).reshape(-1, 4) if not band.is_empty else []
    left = max((block[2] for block in blocks if block[2] <= centre[0]), default=room.bounds.x)
    right = min((block[0] for block in blocks if block[0] >= centre[0]), default=room.bounds.right)
    return Box(left, centre[1] - radius.length, right - left, 2 * radius.length)
