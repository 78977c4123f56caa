"""Arranges one room's furniture: a beam search over the places along its walls where each group fits exactly."""

import functools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .needs import FurnitureNeed, needs_of
from .pieces import Footprint, floor_to_use
from .rooms import RoomToFurnish
from .space import CLEAR, FreeFloor, FurnitureGroup, PlacedGroup, Slot

BEAM, WIDE_BEAM = 6, 30  # the wide one is tried if an essential piece is left over
FIRST_FIT_TRIES = 40
CUT_OFF = 30  # the cost of each door or group that there is no way to


class Arrangement(NamedTuple):
    """The groups that are placed so far, and the titles of the needs that found no place."""

    cost: float
    placed: tuple[PlacedGroup, ...]
    missing: tuple[str, ...] = ()

    def has(self, need: FurnitureNeed) -> bool:
        return not need.repeats and any(slot.kind in need.kinds for each in self.placed for slot in each.group.slots)


class RoomSearch:
    """Places what one room needs, around the furniture that it keeps. With `only`, just groups with such a piece."""

    def __init__(self, room: RoomToFurnish, only: frozenset[str] | None) -> None:
        self._space = space = FreeFloor(room)
        needs = needs_of(room.uses, space.area)
        self._needs = [need for need in needs if only is None or only.intersection(need.kinds)]
        self._start = Arrangement(0, tuple(_kept(kind, at) for kind, at in room.kept))
        self._doors = [doorway.face.at(doorway.face.length / 2) for doorway in room.doorways]
        self._landmarks = (*room.landmarks, ("middle", space.floor.centroid.coords[0]))

    @functools.cached_property
    def core(self) -> Arrangement:
        """All but the extras."""
        needs = [need for need in self._needs if need.weight]
        best = self._search(needs, BEAM)
        if best.missing or best.cost > CUT_OFF:
            best = min(best, self._search(needs, WIDE_BEAM), key=lambda found: found.cost)
        return self._search(needs, BEAM, self._first_fit) if best.missing and self._first_fit else best

    @property
    def missing(self) -> tuple[str, ...]:
        """The essentials that find no place. In most rooms a few tries show that there are none."""
        return () if self._first_fit else self.core.missing

    @functools.cached_property
    def _first_fit(self) -> Arrangement | None:
        """The essentials at their smallest, wherever they first fit."""
        tries = iter(range(FIRST_FIT_TRIES))

        def completed(arrangement: Arrangement, needs: Sequence[FurnitureNeed]) -> Arrangement | None:
            if not (needs := [need for need in needs if not arrangement.has(need)]):
                return arrangement if self._space.cut_off(arrangement.placed) <= self._bare_cut_off else None
            ways = zip(self._extended(arrangement, needs[0], smallest_first=True), tries, strict=False)
            return next(filter(None, (completed(way, needs[1:]) for way, _ in ways)), None)

        needs = [need for need in self._needs if need.title]
        return completed(self._start, needs) if needs else self._start

    @functools.cached_property
    def _bare_cut_off(self) -> int:
        return self._space.cut_off(self._start.placed)

    @functools.cached_property
    def pieces(self) -> list[tuple[str, Footprint]]:
        """The new ones, by kind."""
        best = self.core
        extras = [need for need in self._needs if not need.weight]
        cut_off = self._space.cut_off(best.placed) if extras else 0
        for need in extras:
            choices = [] if best.has(need) else sorted(self._extended(best, need), key=lambda found: found.cost)[:5]
            best = next((each for each in choices if self._space.cut_off(each.placed) <= cut_off), best)
        new = best.placed[len(self._start.placed) :]
        return [(kind, footprint) for each in new for kind, footprint in each.footprints if kind != CLEAR]

    def _search(self, needs: Sequence[FurnitureNeed], width: int, start: Arrangement | None = None) -> Arrangement:
        beam = [start or self._start]
        for need in needs:
            lacking = [each for each in beam if not each.has(need)]
            found = [each for each in beam if each.has(need)]
            found += [more for each in lacking for more in self._extended(each, need)]
            title = (need.title,) if need.title else ()
            without = [each._replace(cost=each.cost + need.weight, missing=each.missing + title) for each in lacking]
            beam = _varied(found, width) + sorted(without, key=lambda each: each.cost)[: width // 6]
        best = None
        for each in sorted(beam, key=lambda each: each.cost):
            if best and best.cost <= each.cost:
                break
            cost = each.cost + CUT_OFF * max(self._space.cut_off(each.placed) - self._bare_cut_off, 0) if needs else 0
            best = each._replace(cost=cost) if not best or cost < best.cost else best
        return best or self._start

    def _extended(
        self, arrangement: Arrangement, need: FurnitureNeed, smallest_first: bool = False
    ) -> Iterator[Arrangement]:
        space, placed = self._space, arrangement.placed
        near = [point for name, point in self._landmarks if name in need.near]
        near += [at.centre for each in placed for kind, at in each.footprints if kind in need.near] if need.near else []
        groups = need.choices if isinstance(need.choices, list) else need.choices(space, placed)
        for group in groups[::-1] if smallest_first else groups:
            solids = [slot for slot in group.slots if slot.kind != CLEAR]
            start, end = min(slot.along for slot in solids), max(slot.along + slot.width for slot in solids)
            for face in space.faces:
                middle = face.length / 2 - group.slots[0].along - group.slots[0].width / 2
                for low, high in space.offsets(group, face, placed):
                    offsets = {low, high, min(max(middle, low), high)} if need.is_centred else {low, high}
                    for offset in sorted(offsets):
                        if need.is_centred:
                            cost = 0.4 * min(abs(offset - middle), 2) + 0.5 * (low < high and offset in (low, high))
                        else:
                            cost = min(offset + start, face.length - offset - end, 1)
                        new = PlacedGroup(group, face, offset)
                        cost += group.cost + self._surroundings(need, new)
                        cost += need.distance * min((math.dist(point, new.centre) for point in near), default=0)
                        yield Arrangement(arrangement.cost + cost, (*placed, new), arrangement.missing)

    def _surroundings(self, need: FurnitureNeed, new: PlacedGroup) -> float:
        """What its doors and windows cost a place."""
        door = min((math.dist(door, new.centre) for door in self._doors), default=0)
        reach = new.group.slots[0].depth / 2 + 0.2
        at_window = need.at_window and any(window.distance(new.centre) < reach for window in self._space.room.windows)
        return need.near_door * (4 - min(door, 4)) + need.at_window * at_window


def _kept(kind: str, at: Footprint) -> PlacedGroup:
    use = floor_to_use(kind, at)
    clear = Slot(CLEAR, *at.back.locate(use.back.start), use.back.length, use.depth)
    return PlacedGroup(FurnitureGroup((Slot(kind, 0, 0, at.back.length, at.depth), *[clear] * (use != at))), at.back, 0)


def _varied(found: list[Arrangement], count: int) -> list[Arrangement]:
    """The cheapest, but a place counts less for each better one with the same group or on the same wall."""
    groups, faces = Counter[int](), Counter[int]()
    ranked: list[tuple[float, int, Arrangement]] = []
    for each in sorted(found, key=lambda each: round(each.cost, 3)):
        group, face = id(each.placed[-1].group), id(each.placed[-1].face)
        ranked.append((each.cost + 1.5 * groups[group] + faces[face], len(ranked), each))
        groups[group] += 1
        faces[face] += 1
    return [each for _, _, each in sorted(ranked)[:count]]


@functools.lru_cache(maxsize=512)
def search_of(room: RoomToFurnish, only: frozenset[str] | None) -> RoomSearch:
    """Kept, as most rooms stay the same from one frame of a drag to the next."""
    return RoomSearch(room, only)
