"""Makes a plan of a flattened drawing: chooses its layers and its unit, surveys it, and assembles the layout."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.native.roundtrip import element_from_corners
from layoutstudio.layout import fragments
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.mapping import likeliest_kit
from layoutstudio.layout.model import COLUMN, SHAFT, WINDOW, Element, Layout
from layoutstudio.layout.plan.obstacles import cut_around
from layoutstudio.layout.plan.shapes import Shape, clean_outline, corners_of, essential, grown, parts, wider_than
from layoutstudio.layout.plan.walls import MOST_ROOMS, Building
from layoutstudio.layout.scaling import scaled
from layoutstudio.layout.units import METRES, metres_in, unit_named

from .layers import LayerRole, listed, role_choices
from .lines import segments_of
from .linework import obstacle_shapes, sort_linework
from .names import room_texts
from .openings import with_openings
from .primitives import CadDrawing
from .spaces import ClosedSpace
from .survey import Survey, outer_glazing, survey
from .tiling import outer_thickness, outline_around, pilasters, tile, width_of_lines
from .units import DrawingUnit, unit_of
from .vocabulary import room_named

LARGEST_PLAN, HAIR = 5000, 0.003  # metres


class PlanReading(NamedTuple):
    """The plan that one choice of layers and unit gives, or why it gives none."""

    roles: Mapping[str, LayerRole]
    unit: DrawingUnit
    plan: Layout | LayoutError
    corner: Point = (0, 0)  # the point of the drawing that is the plan's origin


def recognise(drawing: CadDrawing, job: Job) -> Layout:
    plan = read_plan(drawing, job).plan
    if isinstance(plan, LayoutError):
        raise plan
    return plan


def read_plan(drawing: CadDrawing, job: Job) -> PlanReading:
    """With the layers and the unit of `job`, which also gets the notes. What it leaves open is guessed."""
    readings, best = list[PlanReading](), None
    for roles in role_choices(drawing, job.layers):
        unit = _given_unit(job.unit) if job.unit else unit_of(drawing, roles)
        origin = _middle(drawing, roles)
        try:
            with np.errstate(all="ignore"):
                found = survey(sort_linework(drawing, roles, origin, unit.metres))
        except LayoutError as error:
            readings.append(PlanReading(roles, unit, error))
            continue
        readings.append(reading := PlanReading(roles, unit, _no_space(drawing, roles, unit), origin))
        best = (found, reading) if found.buildings and (not best or found.merit > best[0].merit) else best
        if best and not _unplaced_names(best[0]):
            break
    if not best:
        return readings[-1]
    found, reading = best
    try:
        plan, (x, y) = _at_the_origin(_assembled(found, job), reading.unit.plan_units)
    except LayoutError as error:
        return reading._replace(plan=error)
    _report(drawing, found, reading.unit, job)
    metres, (left, top) = reading.unit.metres, reading.corner
    return reading._replace(plan=plan, corner=(left + x / metres, top + y / metres))


def _given_unit(word: str) -> DrawingUnit:
    metres = metres_in(word)
    return DrawingUnit(unit_named(word) or word, metres)


def _middle(drawing: CadDrawing, roles: Mapping[str, LayerRole]) -> Point:
    """A point of the plan. Drawings in a map's coordinates lie too far from their origin for exact geometry."""
    built = [s.points[0] for s in drawing.strokes if roles[s.layer] in (LayerRole.WALLS, LayerRole.ROOMS)]
    x, y = built[len(built) // 2].tolist() if built else (0, 0)
    return x, y


def _no_space(drawing: CadDrawing, roles: Mapping[str, LayerRole], unit: DrawingUnit) -> LayoutError:
    used = [name for name, role in roles.items() if role in (LayerRole.WALLS, LayerRole.ROOMS)]
    if not drawing.strokes:
        return LayoutError("it has no closed space, nor any line in its model space")
    if not used:
        return LayoutError(f"it has no closed space, as no layer holds walls; choose among {listed(list(roles))}")
    return LayoutError(
        f"it has no closed space between the lines on {listed(used)}, read in {unit.word}; "
        "close the outer walls, or choose other layers or another unit"
    )


def _unplaced_names(found: Survey) -> list[str]:
    """The names of rooms that lie in no space, or share one with another."""
    taken = {space.name for building in found.buildings for space in building}
    names = dict.fromkeys(text.words for text in room_texts(found.work.texts) if room_named(text.words))
    return [name for name in names if not any(name in other and " / " not in other for other in taken)]


def _assembled(found: Survey, job: Job) -> Layout:
    """In metres, where the survey has it."""
    kit, spaces = likeliest_kit([Layout(1, 1, units="m")]), [space for each in found.buildings for space in each]
    if len(spaces) > MOST_ROOMS:
        job.say(f"It has more than {MOST_ROOMS} rooms, which come as they were drawn, without doors or an outline.")
        return Layout(1, 1, tuple(_room(space, space.shape, kit) for space in spaces), kit.name, units="m")
    shapes = [space.shape for space in spaces]
    floors = [floor for floor in found.floors if any(floor.intersects(shape) for shape in shapes)]
    outline = outline_around([*shapes, *floors])
    thickness, is_face = _outer_walls(found, outline, shapes, floors)
    tiled = tile(shapes, [kit.label(space.kind).outdoors for space in spaces], outline, is_face)
    made = [(space, shape) for space, shape in zip(spaces, tiled.shapes, strict=True) if shape.area > 0.05]
    obstacles = _obstacles(found, outline, [shape for space, shape in made if space.kind == SHAFT], shapes)
    rooms = [(space, shape) for space, shape in made if space.kind != SHAFT]
    is_whole, shafts = len(parts(outline)) == 1, [each for each in obstacles if each.label == SHAFT]
    is_shell = is_whole and len(rooms) <= 1 and not any(space.kind for space, _ in rooms)
    if not is_whole:
        job.say(f"It has {len(parts(outline))} separate plans or parts, so it gets no outline; delete all but one.")
    wide = [(segments_of([stroke]), stroke.width) for stroke in found.work.walls if stroke.width]
    plan = Layout(
        1,
        1,
        () if is_shell else tuple(cut_around(_room(space, shape, kit), shafts, 1e-3) for space, shape in rooms),
        kit.name,
        units="m",
        outline=clean_outline(_corners(parts(outline)[0])) if is_whole else None,
        obstacles=tuple(obstacles),
        outer_wall_thickness=thickness or width_of_lines(wide, outline, is_outer=True),
        inner_wall_thickness=None if is_shell else tiled.thickness or width_of_lines(wide, outline, is_outer=False),
        outer_walls_outside=is_face or None,
    )
    plan, loose = with_openings(Building(plan, kit), [*found.openings, *outer_glazing(found, outline)], found.gaps)
    job.leave_out("door(s) or window(s) in no wall", loose)
    if is_shell:  # its windows are built already, so no later plan may take them away
        return replace(plan, openings=tuple(replace(o, locked=o.label == WINDOW) for o in plan.openings))
    return plan


def _outer_walls(
    found: Survey, outline: Shape, shapes: Sequence[Shape], floors: Sequence[Shape]
) -> tuple[float | None, bool]:
    """Their thickness, and whether the outline is their inner face. Drawn rooms may reach to their centre line."""
    if not len(found.walls.segments):  # rooms alone, which were drawn to the faces if there are gaps between them
        return None, len(parts(shapely.union_all(shapes))) > len(parts(outline))
    thickness = outer_thickness(outline, found.walls)
    if thickness and floors:
        inner = outline_around(floors)
        if (whole := outer_thickness(inner, found.walls)) and whole > thickness + 0.03:
            return whole, False
    return thickness, thickness is not None


def _corners(shape: Shape) -> tuple[Point, ...]:
    """Without the hairline spikes and slits that joining shapes leaves."""
    plain = parts(wider_than(grown(grown(shape, HAIR), -HAIR), 2 * HAIR))[:1] or [shape]
    return essential(np.round(corners_of(shapely.simplify(plain[0], 5e-4)), 5).tolist())


def _room(space: ClosedSpace, shape: Shape, kit: Kit) -> Element:
    """A name of no known kind is the label too, so that it can be mapped like any label of another program's."""
    label = kit.label(space.kind).name if space.kind else space.name or None
    return element_from_corners(label, _corners(shape), name=space.name)


def _obstacles(found: Survey, outline: Shape, shafts: Sequence[Shape], spaces: Sequence[Shape]) -> list[Element]:
    """The shafts among the spaces, and then those drawn by themselves. Columns hidden in a wall are left out."""
    taken, obstacles = list(shafts), [(SHAFT, shaft) for shaft in shafts]
    standing = [(COLUMN, shape) for shape in pilasters(outline, spaces)]
    for label, shape in (*obstacle_shapes(found.work), *standing):
        is_new = not any((shape & other).area > 0.5 * shape.area for other in taken)
        if is_new and (shape & outline).area > 0.1 * shape.area:
            taken.append(shape)
            obstacles.append((label, shape))
    return [element_from_corners(label, _corners(shape)) for label, shape in obstacles]


def _at_the_origin(plan: Layout, units: str) -> tuple[Layout, Point]:
    """In its own units, on a canvas that it just fills. With the point that has become the origin."""
    corners = np.array([*(plan.outline or ()), *(corner for room in plan.elements for corner in room.corners)])
    (x, y), (width, height) = corners.min(axis=0).tolist(), np.ptp(corners, axis=0).tolist()
    if max(width, height) > LARGEST_PLAN:
        raise LayoutError(f"the plan would be {max(width, height):,.0f} m across; choose another unit")
    moved = replace(fragments.shifted(plan, -x, -y), width=width, height=height)
    return scaled(moved, 1 / METRES[units], units), (x, y)


def _report(drawing: CadDrawing, found: Survey, unit: DrawingUnit, job: Job) -> None:
    if unit.note:
        job.say(unit.note)
    taken = [space.name for building in found.buildings for space in building]
    if lost := [name for name in _unplaced_names(found) if not any(name in each for each in taken)]:
        job.say(f"No closed room was found for {listed(lost)}.")
    for thing, count in (*drawing.unread.items(), *found.work.left_out.items()):
        job.leave_out(thing, count)
