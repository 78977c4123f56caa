"""Editing floorplans: rooms that tile an outline, with doors and windows in their walls."""

from collections.abc import Sequence
from dataclasses import replace

from layoutstudio.layout import edits
from layoutstudio.layout.dropping import DropFinder
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.groups import fit_groups
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import DOOR, FRONT_DOOR, Element, Layout
from layoutstudio.layout.plan import edits as plan_edits
from layoutstudio.layout.plan.furnishing import carrying_furniture
from layoutstudio.layout.plan.obstacles import clearing_shafts, is_outside
from layoutstudio.layout.plan.openings import carrying_openings, in_wall
from layoutstudio.layout.plan.party_walls import carrying_party_walls
from layoutstudio.layout.plan.walls import MOST_ROOMS, OUTSIDE, Building, building_of
from layoutstudio.layout.scaling import scaled
from layoutstudio.layout.snapping import Snapper
from layoutstudio.layout.tree import Keys, tree_of
from layoutstudio.layout.units import METRES, is_imperial, metres_in, unit_named

from .protocol import DesignKind

METRIC_STEP = 0.05  # metres


class PlanMode:
    """The `DesignMode` of a kit whose elements are rooms."""

    kind, noun = DesignKind.PLAN, "room"
    real_lengths = right_angles = True

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def _units(self, layout: Layout) -> str:
        return layout.units or self._kit.units

    def is_labelling(self, layout: Layout) -> bool:
        return False  # a picture under a plan is traced

    def has_artboard(self, layout: Layout) -> bool:
        return False

    def step(self, layout: Layout) -> float:
        units = self._units(layout)
        return (METRES["in"] if is_imperial(units) else METRIC_STEP) / metres_in(units)

    def snapper(self, layout: Layout, moving: Keys = ()) -> Snapper:
        staying = (each for each in (*layout.placed, *layout.obstacles) if each.key not in moving)
        corners = {corner for each in staying for corner in each.corners}
        corners.update(layout.outline or layout.canvas.corners)
        return Snapper([Box(*corner, 0, 0) for corner in corners], None, self.step(layout))

    def drop_finder(self, layout: Layout, moving: Keys = ()) -> DropFinder:
        return DropFinder(layout, None, moving)

    def add(self, layout: Layout, elements: Sequence[Element]) -> Layout:
        return edits.insert(layout, elements)

    def resize(self, layout: Layout, keys: Keys, axis: int, length: float) -> Layout:
        """A single room takes its neighbours along, by moving the wall between them."""
        chosen = edits.movable(layout, keys)
        if len(chosen) != 1 or chosen[0].is_group:
            return edits.stretch(layout, keys, axis, length)
        if not (resized := plan_edits.resized(building_of(layout, self._kit), chosen[0], axis, length)):
            raise LayoutError("its wall cannot move that far without spoiling a room")
        return resized

    def copy(self, layout: Layout, keys: Keys) -> Layout:
        """Rooms bring their doors, windows and furniture, and all the rooms together bring the shell."""
        rooms, building = tree_of(layout).subtrees(keys), building_of(layout, self._kit)
        taken = {room.key for room in rooms}
        whole = (bool(rooms) or not keys) and all(room.key in taken for room in layout.placed)

        def comes_along(opening: Element) -> bool:
            hosts = (host.room for host in building.hosts(opening) if host.room != OUTSIDE)
            return whole or opening.key in keys or any(building.rooms[room].key in taken for room in hosts)

        def is_in_a_room(piece: Element) -> bool:
            return whole or piece.key in keys or bool(edits.under(rooms, piece.bounds.centre))

        fragment = Layout(
            layout.width,
            layout.height,
            tuple(rooms),
            layout.kit,
            units=self._units(layout),
            openings=tuple(filter(comes_along, layout.openings)),
            obstacles=tuple(obstacle for obstacle in layout.obstacles if whole or obstacle.key in keys),
            furniture=tuple(filter(is_in_a_room, layout.furniture)),
        )
        return _with_shell_of(fragment, layout) if whole else fragment

    def convert(self, fragment: Layout, layout: Layout) -> Layout:
        theirs, ours = self._units(fragment), self._units(layout)
        factor = metres_in(theirs) / metres_in(ours) if unit_named(theirs) else layout.width / fragment.width
        return fragment if factor == 1 else scaled(fragment, factor, ours)

    def paste(self, layout: Layout, fragment: Layout) -> Layout:
        """A plan keeps its own outline and front door, so a second front door becomes a plain one."""
        openings: Sequence[Element] = fragment.openings
        if not fragment.elements and not fragment.outline:  # doors and windows alone need a wall of this plan
            building = Building(layout, self._kit)
            openings = [in_wall(building, opening, opening.bounds.centre) or opening for opening in openings]
        taken = {opening.box for opening in layout.openings}
        openings = [opening for opening in openings if opening.box not in taken]
        if any(opening.label == FRONT_DOOR for opening in layout.openings):
            openings = [replace(o, label=DOOR) if o.label == FRONT_DOOR else o for o in openings]
        if fragment.outline and not layout.outline:
            layout = _with_shell_of(plan_edits.with_outline(layout, fragment.outline), fragment)
        elif fragment.outline:
            fragment = replace(fragment, obstacles=())  # they belong to the other shell
        return replace(
            layout.adding(fragment.elements),
            openings=(*layout.openings, *openings),
            obstacles=(*layout.obstacles, *fragment.obstacles),
            furniture=(*layout.furniture, *fragment.furniture),
        )

    def check(self, before: Layout, after: Layout) -> None:
        """No shaft or column is put outside the outline, or left there by a wall that moves."""
        if not after.obstacles or (before.outline, before.obstacles) == (after.outline, after.obstacles):
            return
        was, now = building_of(before, self._kit), building_of(after, self._kit)
        astray = {obstacle.key for obstacle in before.obstacles[:MOST_ROOMS] if is_outside(was, obstacle)}
        for obstacle in after.obstacles[:MOST_ROOMS]:
            if obstacle.key not in astray and is_outside(now, obstacle):
                raise LayoutError(f"the {obstacle.label} would lie outside the outline")

    def settle(self, before: Layout, after: Layout, floating: bool = False) -> Layout:
        building = building_of(before, self._kit)
        after = clearing_shafts(building, carrying_party_walls(building, after))
        return fit_groups(carrying_furniture(building, carrying_openings(building, after)))


def _with_shell_of(layout: Layout, other: Layout) -> Layout:
    return replace(
        layout,
        outline=other.outline,
        blind_walls=other.blind_walls,
        north=other.north,
        outer_wall_thickness=other.outer_wall_thickness,
        inner_wall_thickness=other.inner_wall_thickness,
        outer_walls_outside=other.outer_walls_outside,
    )
