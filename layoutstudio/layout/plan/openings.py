"""Edits of doors and windows: putting them into walls, and keeping them there when the walls change."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import shapely

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import FRONT_DOOR, PASSAGE, WINDOW, Element, Layout

from .shapes import shape_of
from .walls import NOWHERE, OPENING_WIDTHS, OUTSIDE, OUTWARD, Building, Wall, seated, span_of

OPENING_REACH = 1.5  # metres from the pointer
FULL_WIDTH = "full_width"  # the field of an opening that a short wall has squeezed: the metres that it had


def in_wall(building: Building, opening: Element, point: Point, width: float | None = None) -> Element | None:
    """An opening in the wall nearest to a point. A front door looks for an outer wall, a window for a free one."""
    if width is None:
        width = span_of(opening).length if opening.box else OPENING_WIDTHS[opening.label or ""] * building.metre
    walls = [*building.walls, *building.edges]
    if opening.label in (FRONT_DOOR, WINDOW):
        walls = [w for w in walls if w.room == OUTSIDE or any(map(building.is_open_air, w[2:]))]
    if opening.label == WINDOW:
        walls = [part for wall in walls for part in building.free_parts(wall)]
    elif opening.label == PASSAGE and len(building.rooms) > 1:
        walls = [wall for wall in building.walls if min(wall[2:]) >= 0]
    # A stretch between two rooms wins over the longer side that it is part of, so no door straddles a wall's end.
    reach = OPENING_REACH * building.metre
    near = [w for w in walls if w.length > min(width, 0.6 * building.metre) - 1e-6 and w.distance(point) < reach]
    if not near:
        return None
    wall = min(near, key=lambda wall: round(wall.distance(point) / building.metre, 2))
    return seated(opening, wall.around(point, width), building.metre)


def with_opening(layout: Layout, opening: Element) -> Layout:
    """It takes the place of one that it covers. A plan has one front door, so a new one takes the old one's too."""

    def gives_way(other: Element) -> bool:
        covered = opening.bounds.holds(other.bounds.centre) or other.bounds.holds(opening.bounds.centre)
        is_rival = covered or other.label == opening.label == FRONT_DOOR
        return other.key == opening.key or (is_rival and not other.locked)

    kept = [other for other in layout.openings if not gives_way(other)]
    is_new = all(other.key != opening.key for other in layout.openings)
    if is_new and any(other.label == opening.label == FRONT_DOOR for other in kept):
        raise LayoutError("the front door is locked; Ctrl+Shift+L unlocks it")
    return replace(layout, openings=(*kept, opening))


def turned_doors(layout: Layout, keys: Collection[int]) -> Layout:
    """Steps each door through its four ways of hanging."""
    doors = (o for o in layout.openings if o.key in keys and o.label not in (WINDOW, PASSAGE) and not o.locked)
    return layout.updating(
        replace(
            door, flip=not door.flip, extra={**door.extra, OUTWARD: bool(door.extra.get(OUTWARD)) != bool(door.flip)}
        )
        for door in doors
    )


def inner_openings(building: Building, rooms: Iterable[Element]) -> list[Element]:
    """The doors and windows of these rooms, the front door aside."""
    keys = {room.key for room in rooms}
    return [
        opening
        for opening in building.layout.openings
        if (seat := building.seats.get(opening.key)) and opening.label != FRONT_DOOR and not opening.locked
        if any(side >= 0 and building.rooms[side].key in keys for side in seat[2:])
    ]


def in_the_way(building: Building) -> frozenset[int]:
    """The keys of what a new plan takes the place of: nothing while there is space, and else all that is not locked."""
    outline = building.shell if building.layout.outline else shapely.box(*building.layout.canvas.edges)
    taken = [*building.shapes, *map(shape_of, building.layout.obstacles)]
    if not building.rooms or (outline - shapely.union_all(taken)).area > building.metre**2:
        return frozenset()
    rooms = [room for room in building.rooms if not room.locked]
    return frozenset(element.key for element in (*rooms, *inner_openings(building, rooms)))


def carrying_openings(before: Building, after: Layout) -> Layout:
    """`after` with the openings that the edit left behind moved along with their walls, or gone with them."""
    old = before.layout
    if not old.openings or old.units != after.units or (old.elements, old.outline) == (after.elements, after.outline):
        return after
    if after.outline == old.outline and after.elements[: len(old.elements)] == old.elements:
        return after  # only added to
    untouched = {opening.key: opening for opening in old.openings}
    now, kept = Building(after, before.kit), []
    for opening in after.openings:
        hosts = before.hosts(opening) if untouched.get(opening.key) == opening and not opening.locked else []
        if moved := _carried(opening, hosts, before, now) if hosts else opening:
            kept.append(moved)
    return replace(after, openings=tuple(kept))


def _refitted(opening: Element, wall: Wall, centre: Point, metre: float) -> Element:
    """As wide as its wall allows, up to the width that it had before any wall squeezed it."""
    extra, width = dict(opening.extra), span_of(opening).length
    if isinstance(full := extra.pop(FULL_WIDTH, None), int | float):
        width = max(width, full * metre)
    if wall.length < width - 1e-4 * metre:
        extra[FULL_WIDTH] = round(width / metre, 6)
    return seated(replace(opening, extra=extra), wall.around(centre, width), metre)


def _carried(opening: Element, hosts: Sequence[Wall], before: Building, now: Building) -> Element | None:
    span, places = span_of(opening), {room.key: index for index, room in enumerate(now.rooms)}
    centre, same_rooms = span.at(span.length / 2), len(now.rooms) == len(before.rooms)
    for host in hosts if same_rooms else ():  # a split or a merge moves no wall
        owner = OUTSIDE if host.room == OUTSIDE else places.get(before.rooms[host.room].key, NOWHERE)
        if host.room == OUTSIDE and not now.layout.outline:
            continue  # the shell is only what the rooms cover
        was, edges = ([e for e in b.edges if e.room == room] for b, room in ((before, host.room), (now, owner)))
        if any(edge[:2] == host[:2] for edge in edges):
            if owner == OUTSIDE or host is hosts[-1]:
                return opening
            continue
        alike = [edge for edge in edges if math.dist(edge.along, host.along) < 0.8]
        if len(was) == len(edges) and edges[was.index(host)] in alike:
            wall = edges[was.index(host)]
            if abs(wall.length - host.length) < 1e-5 * host.length:
                centre = wall.at(host.locate(centre)[0])
        elif not alike or now.hosts(opening):
            continue
        else:
            wall = min(alike, key=lambda edge: edge.distance(centre))
        return _refitted(opening, wall, centre, now.metre)
    in_a_room = any(host.room != OUTSIDE for host in hosts)  # then it needs one still, and not just the outline
    stays = any(host.room != OUTSIDE or not in_a_room for host in now.hosts(opening))
    return opening if stays or opening.label == FRONT_DOOR else None
