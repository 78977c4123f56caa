"""Converts a plan to metres, square to the axes and at the origin, for the generator and tiling; and back."""

import functools
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import shapely

from layoutstudio.engine.generation.generator import Conditioning, Generator, generator_for
from layoutstudio.engine.tokens import UNLABELLED, Floats, plan_context, plan_size, to_edges, to_numbers
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import AREA, SHAFT, Element, Layout
from layoutstudio.layout.plan.shapes import Shape, clean_outline, essential, grown, parts, place_text, shape_of, sides
from layoutstudio.layout.plan.shell import check_shell
from layoutstudio.layout.plan.walls import MOST_ROOMS, OUTSIDE, Building, Wall, seated, span_of
from layoutstudio.layout.units import area_text, length_text, metres_in

DECIMALS = 5
MAX_EXTENT, MIN_AREA = 200, 1  # metres across, and square metres
MAX_OVERHANG = 0.05  # how far a drawn room may reach past the outline
MIN_GAP = 0.016  # a narrower space between drawn rooms is a slip of the hand, and stays empty
MIN_FACADE = 0.6  # a shorter stretch takes no window
MAX_SHOWN = 24  # drawn rooms that the generator sees


def _heading(outline: Sequence[Point]) -> float:
    """The direction that most of the outline's length runs along or across; 0 if the axes do about as well."""
    steps = np.diff(sides(outline), axis=1)[:, 0]
    lengths, angles = np.hypot(*steps.T), (np.arctan2(steps[:, 1], steps[:, 0]) + math.pi / 4) % (math.pi / 2)
    choices = np.r_[math.pi / 4, angles[np.argsort(-lengths.round(4), kind="stable")]]
    support = (np.abs(np.sin(2 * (choices[:, None] - angles))) < 0.02) @ lengths
    support[0] = 2 * support[0] + 0.3 * lengths.sum()
    return float(choices[support.argmax()]) - math.pi / 4


def _area_scaled(room: Element, factor: float) -> Element:
    area = room.extra.get(AREA)
    return replace(room, extra={AREA: round(area * factor, 4)}) if isinstance(area, int | float) else room


class Site:
    """A plan in normalised coordinates, with the free space that new rooms may fill."""

    def __init__(self, layout: Layout, kit: Kit, within: Shape = None, strict: bool = True) -> None:
        """The layout's placed rooms stay as they are. New ones fill the rest, or the part of it that is `within`."""
        stop_if_superseded()
        self.kit, self.units = kit, layout.units or kit.units
        self.metre = 1 / metres_in(self.units)
        outline = clean_outline(layout.outline) if layout.outline else layout.canvas.corners
        if len(layout.placed) > MOST_ROOMS:
            raise LayoutError(f"a plan may have {MOST_ROOMS} rooms at most, not {len(layout.placed):,}")
        if strict and (layout.obstacles or layout.blind_walls):
            check_shell(Building(layout, kit))
        cos, sin = math.cos(angle := _heading(outline)), math.sin(angle)
        self._turn, self._origin = np.array([[cos, -sin], [sin, cos]]), np.array(outline[0])
        self._origin = self._origin + ((outline - self._origin) @ self._turn).min(0) @ self._turn.T
        drawn = (*layout.placed, *layout.obstacles)
        self._exact = np.array([*outline, *(corner for element in drawn for corner in element.corners)], float)

        ring = essential(self._inward(outline))
        self.frame, self.shell = Box.of(ring), shapely.make_valid(shapely.Polygon(ring))
        self._check_size("the outline" if layout.outline else "the canvas")
        rooms, openings = map(self.imported, layout.placed), map(self.imported, layout.openings)
        self.layout = Layout(*self.frame[2:], tuple(rooms), kit.name, {}, "m", ring, tuple(openings))
        self.layout = self._with_shell_of(layout, math.degrees(angle))
        self.style = kit.style(1, layout.extra.get("style", layout.extra.get("source"))).number

        shapes = [shape_of(room) for room in self.layout.elements]
        for room, shape in zip(layout.placed, shapes, strict=True) if layout.outline and strict else ():
            if not self.shell.covers(shape) and not grown(shape - self.shell, -MAX_OVERHANG / 2).is_empty:
                raise self.outside(room)
        shapes += [shape_of(obstacle) for obstacle in self.layout.obstacles if obstacle.label == SHAFT]
        free = self.shell - shapely.union_all(shapes) if shapes else self.shell
        if within is not None:
            free &= shapely.make_valid(shapely.transform(within, self._inward))
        if shapes or within is not None:
            wide = shapely.buffer(grown(free, -MIN_GAP / 2), MIN_GAP / 2, join_style="mitre", mitre_limit=100)
            free = free if free.area - wide.area < 1e-6 else shapely.set_precision(wide & free, 10**-DECIMALS)
        self.free = shapely.MultiPolygon([shapely.set_precision(part, 0) for part in parts(free, 1e-3)])
        self.region = None if within is None or self.free.is_empty else np.divide(self.free.bounds, self.frame[2:] * 2)
        shapely.prepare(self.free)

    def _with_shell_of(self, layout: Layout, turn: float) -> Layout:
        outer, inner = layout.outer_wall_thickness, layout.inner_wall_thickness
        ends = (self._inward([wall[:2], wall[2:]]).tolist() for wall in layout.blind_walls)
        return replace(
            self.layout,
            blind_walls=tuple((x1, y1, x2, y2) for (x1, y1), (x2, y2) in ends),
            obstacles=tuple(map(self.imported, layout.obstacles)),
            north=(layout.north or 0) - turn,
            outer_wall_thickness=outer and outer / self.metre,
            inner_wall_thickness=inner and inner / self.metre,
            outer_walls_outside=layout.outer_walls_outside,
            minimums=layout.minimums,
        )

    @functools.cached_property
    def facades(self) -> list[Wall]:
        """The stretches of the outline where a new room could have a window."""
        building, near, found = Building(self.layout, self.kit), grown(self.free, 1e-3), []
        for wall in (part for edge in building.edges if edge.room == OUTSIDE for part in building.free_parts(edge)):
            for line in shapely.get_parts(shapely.LineString(wall[:2]) & near):
                if line.length >= MIN_FACADE:
                    found.append(wall.part(*sorted(wall.locate(line.coords[end])[0] for end in (0, -1))))
        return found

    def _check_size(self, what: str) -> None:
        if (across := max(self.frame[2:])) > MAX_EXTENT:
            size = length_text(across * self.metre, self.units)
            raise LayoutError(f"{what} is {size} across, and the limit is {MAX_EXTENT} m; are the units right?")
        if self.shell.area < MIN_AREA:
            raise LayoutError(f"{what} encloses only {self.area_text(self.shell.area)}; are the units right?")

    def area_text(self, square_metres: float) -> str:
        return area_text(square_metres * self.metre**2, self.units)

    @staticmethod
    def outside(room: Element) -> LayoutError:
        name = room.name or room.label or "room"
        return LayoutError(f"the {name} at {place_text(room.bounds.centre)} reaches outside the outline; move it in")

    def _inward(self, points: Iterable[Point]) -> Floats:
        return np.asarray((np.array(points, float) - self._origin) @ self._turn / self.metre).round(DECIMALS) + 0.0

    def _outward(self, points: Sequence[Point]) -> list[Point]:
        """Back in the layout's units. What was rounded on the way in gets its exact value again."""
        found = np.array(points) @ self._turn.T * self.metre + self._origin
        off = np.abs(found[:, None] - self._exact)
        nearest = np.take_along_axis(self._exact, off.argmin(1), 0)
        exact = np.where(off.min(1) < 3 * 10**-DECIMALS * self.metre, nearest, found.round(6) + 0.0)
        return [(x, y) for x, y in exact.tolist()]

    def imported(self, element: Element) -> Element:
        shaped = element.shaped(self._inward(element.corners).tolist())
        return shaped if element.polygon or self._turn[0, 1] else replace(shaped, polygon=None)

    def area_in_metres(self, room: Element) -> Element:
        return _area_scaled(room, self.metre**-2)

    def room_out(self, room: Element) -> Element:
        corners = tuple(self._outward(room.corners))
        return replace(room, box=Box.of(corners).plain(), size=None, polygon=corners)

    def opening_out(self, opening: Element) -> Element:
        span = span_of(opening)
        start, end = self._outward(span[:2])
        return seated(opening, span._replace(start=start, end=end), self.metre)

    def edges(self, rooms: Sequence[Element]) -> Floats:
        return to_edges([room.bounds for room in rooms], self.frame).round(4)

    @property
    def generator(self) -> Generator:
        return generator_for(self.kit)

    @functools.cached_property
    def raw_conditioning(self) -> Conditioning:
        shown = sorted(self.layout.elements, key=lambda room: -room.bounds.area)[:MAX_SHOWN]
        numbers, edges = plan_context(self.layout, self.kit, self.frame)
        given = to_numbers(shown, self.kit), self.edges(shown).clip(0, 1)
        size = plan_size(self.layout, self.kit, self.frame)
        return Conditioning(*given, self.style, self.region, (numbers, edges.round(4)), size)

    @functools.cached_property
    def conditioning(self) -> Conditioning:
        """Rooms with no label, or one that the kit lacks, stand in as what they look most like."""
        labels = self.raw_conditioning.labels
        if UNLABELLED in labels:
            labels = np.where(labels == UNLABELLED, self.generator.read(self.raw_conditioning)[0].argmax(1), labels)
        return self.raw_conditioning._replace(labels=labels)

    def chances(self, rooms: Sequence[Element]) -> Floats:
        """[rooms, labels] what each of these further rooms is likely to be. Known labels are shown to the model."""
        given = self.raw_conditioning
        labels, edges = np.r_[given.labels, to_numbers(rooms, self.kit)], np.vstack([given.edges, self.edges(rooms)])
        return self.generator.read(given._replace(labels=labels, edges=edges.clip(0, 1)))[0][-len(rooms) :]
