"""The rooms that a fit has to place: those of the brief that are not drawn yet, and those that it takes for granted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.plans.site import Site
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.plan.brief import Brief, RoomLink, WantedRoom, matched_rooms
from layoutstudio.layout.plan.check import Fault, Problem
from layoutstudio.layout.plan.room_types import (
    BATHROOM,
    BEDROOM,
    ENSUITE,
    HALL,
    KITCHEN,
    LIVING,
    STORAGE,
    STUDIO,
    WC,
    types_in,
    types_of,
)
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.units import length_text

NET_ALLOWANCE = 1.08  # a stated area is aimed over, since the walls take some of it
HALL_SHARE = 0.08  # of the floor: what a hall is aimed at
FRONTAGE = 1.8  # metres of outer wall that a room with a window takes at the least
BEDROOMS_FROM = (36, 58, 84, 118)  # the floor areas from which a home that names none gets one more
SECOND_HALL_FROM = 8  # rooms
MAX_LISTED = 2  # faults in a note


class RoomToPlace(NamedTuple):
    """A room of the programme, with the area that the search aims at."""

    wanted: WantedRoom
    target: float
    absence_cost: float | None = None  # that of leaving it out; negative if it had better be; None if it must be there


class Programme:
    """The rooms to place, and then the drawn ones. Links refer to them in that order."""

    def __init__(self, site: Site, brief: Brief) -> None:
        """Raises a LayoutError, with figures, if the rooms cannot fit."""
        self.site, self.building = site, Building(site.layout, site.kit)
        matches, drawn_types = matched_rooms(brief, self.building), types_in(self.building)
        _check_drawn(brief, self.building, matches)
        self.drawn = [WantedRoom(each, self.building.title(room)) for room, each in enumerate(drawn_types)]
        for place, room in matches.items():
            self.drawn[room] = brief.rooms[place]
        asked = [place for place in range(len(brief.rooms)) if place not in matches]
        rooms = [brief.rooms[place] for place in asked]
        implied = self._implied(brief, [*rooms, *self.drawn], rooms)
        needed = [*rooms, *(room for room, cost in implied if cost is None)]
        self._check_area(needed)
        self._check_frontage(needed)
        rooms, costs = [*rooms, *(room for room, _ in implied)], [None] * len(rooms) + [cost for _, cost in implied]
        self.rooms = [RoomToPlace(*each) for each in zip(rooms, self._targets(rooms, costs), costs, strict=True)]
        places = {place: index for index, place in enumerate(asked)}
        places |= {place: len(rooms) + room for place, room in matches.items()}
        links = [RoomLink(places[room], relation, places[other]) for room, relation, other in brief.links]
        self.brief = Brief((*rooms, *self.drawn), tuple(links), brief.excluded)

    def _implied(
        self, brief: Brief, present: Sequence[WantedRoom], asked: Sequence[WantedRoom]
    ) -> list[tuple[WantedRoom, float | None]]:
        """What any home has unless the brief says no, as far as there is floor for it, with its `absence_cost`."""
        types, site, found = types_of(self.site.kit), self.site, list[tuple[WantedRoom, float | None]]()
        spare = site.free.area - sum(1.1 * self._least_area(room) for room in asked)

        def lacks(name: str) -> bool:
            has = any(room.type.is_a(name) and room.type.name not in (WC, "family room") for room in present)
            return name in types and name not in brief.excluded and not has

        def add(name: str, title: str = "", cost: float | None = None) -> None:
            nonlocal spare
            if (need := self._least_area(room := WantedRoom(types[name], title or name))) <= spare:
                found.append((room, cost))
                spare -= 1.1 * need

        has_beds = any(room.type.is_a(BEDROOM, STUDIO) for room in present) or not lacks(BEDROOM)
        bedrooms = 0 if has_beds else sum(site.shell.area >= area for area in BEDROOMS_FROM)
        is_studio = any(room.type.name == STUDIO for room in present) or not (has_beds or bedrooms)
        owners = sum(room.type.name == ENSUITE for room in present)
        if lacks(BATHROOM) or (
            0 < owners < sum(r.type.is_a(BEDROOM) for r in present) and _only_ensuites(brief, present)
        ):
            add(BATHROOM)
        if lacks(LIVING):
            add(LIVING)
        if lacks(KITCHEN):
            add("kitchenette" if is_studio else KITCHEN)
        for number in range(bedrooms):
            add(BEDROOM, f"{BEDROOM} {number + 1}" if bedrooms > 1 else "")
        for label in site.kit.labels:  # of a kit with other rooms than a home's
            if label.expected and label.name not in (BATHROOM, LIVING, KITCHEN) and lacks(label.name):
                add(label.name)
        named = [room.name for room in brief.rooms if room.type.is_a(HALL)]
        if HALL in types and HALL not in brief.excluded and (not named or _is_only_a_lobby(named)):
            if lacks(HALL):
                add(HALL, cost=3)
            if len(present) + len(found) >= SECOND_HALL_FROM or not (lacks(HALL) or named):
                add(HALL, "corridor", -1.3)
        if not any(room.type.through for room in (*present, *(room for room, _ in found))):
            for name in [name for name, each in types.items() if each.through and name not in brief.excluded][:1]:
                add(name)
        if not asked and all(cost is not None for _, cost in found):  # the space that is left needs some room
            fitting = [each for each in types.values() if each.name == each.label and each.name not in brief.excluded]
            spare_rooms = [each for each in fitting if each.daylight == "none" and not each.wet] or fitting
            nearest = min(spare_rooms, key=lambda each: (each.through, abs(each.area.usual - site.free.area)))
            return [(WantedRoom(nearest, nearest.name), None)]
        return found

    def _least_area(self, room: WantedRoom) -> float:
        return max(room.minimum(self.site.layout)[1], room.area_range[0] if room.area else 0)

    def _targets(self, rooms: Sequence[WantedRoom], costs: Sequence[float | None]) -> list[float]:
        """Shares the floor out. Rooms without a stated area give and take first, and the others at the extremes."""
        floor, rows = self.site.free.area, []
        for room, cost in zip(rooms, costs, strict=True):
            least, (_, usual, generous) = self._least_area(room), room.type.area
            usual = max(usual * 1.25**room.scale, (1.2 if room.bound > 0 else 1.12) * least)
            generous, lavish = max(generous * 1.15**room.scale, 1.1 * usual), 1.6 if generous < 12 else 6
            steps = [least, (least + 2 * usual) / 3, usual, generous, generous * lavish]
            if room.area and not room.bound:
                steps = [room.area * share for share in (0.92, 1.04, NET_ALLOWANCE, 1.1, 1.13)]
            elif room.area and room.bound < 0:
                steps = [min(step, room.area * 0.97) for step in steps]
            elif room.type.is_a(HALL):
                halls = sum(other.type.is_a(HALL) and (c or 0) >= 0 for other, c in zip(rooms, costs, strict=True))
                share = HALL_SHARE * floor / max(halls, 1) * (0.6 if cost and cost < 0 else 1)
                steps = [max(share * factor, least) for factor in (0.7, 0.95, 1, 1.1, 1.2)]
            rows.append(steps)
        table, counted = np.array(rows), np.array([cost is None or cost > 0 for cost in costs])
        totals = table[counted].sum(0) + 1e-6 * np.arange(5)
        return [float(np.interp(floor, totals, steps)) for steps in table]

    def _check_area(self, rooms: Sequence[WantedRoom]) -> None:
        site, needs = self.site, [self._least_area(room) for room in rooms]
        if sum(needs) <= site.free.area:
            return
        totals, counts = defaultdict[str, float](float), Counter(room.type.label for room in rooms)
        for room, need in zip(rooms, needs, strict=True):
            totals[room.type.label] += need
        (label, most), over = max(totals.items(), key=lambda total: total[1]), sum(needs) - site.free.area
        stated = max((room for room in rooms if room.area), key=lambda room: room.area or 0, default=None)
        smaller = f"make the {stated.name} smaller or " if stated else ""
        raise LayoutError(
            f"these rooms need at least {site.area_text(sum(needs))}, and {site.area_text(site.free.area)} are free; "
            f"{site.area_text(most)} of that is for {counts[label]} × {label}, "
            f"so {smaller}drop rooms to save {site.area_text(over)}"
        )

    def _check_frontage(self, rooms: Sequence[WantedRoom]) -> None:
        site, lit = self.site, [room for room in rooms if room.needs_daylight]
        have = sum(wall.length for wall in site.facades)
        if not lit or FRONTAGE * len(lit) <= have:
            return
        remedy = "unmark a party wall" if site.layout.blind_walls else "free some outer wall"
        if have < 0.5:
            raise LayoutError(f"no wall is free for a window, and the {lit[0].name} needs daylight; {remedy}")
        need, free = (length_text(length * site.metre, site.units) for length in (FRONTAGE * len(lit), have))
        raise LayoutError(
            f"{len(lit)} rooms need daylight, which takes at least {need} of outer wall, and {free} are free; "
            f"drop {len(lit) - int(have / FRONTAGE)} of them or {remedy}"
        )

    def brief_of_plan(self, placed: Sequence[int], leftovers: int) -> Brief:
        """The brief in a plan's order: the drawn rooms, those placed, and a store for each piece of floor left over."""
        kept = [*range(len(self.rooms), len(self.brief.rooms)), *placed]
        links = (RoomLink(kept.index(room), relation, kept.index(other)) for room, relation, other in self.brief.links)
        types = types_of(self.site.kit)
        store = types.get(STORAGE) or min(types.values(), key=lambda each: each.area.least)
        rooms = (*(self.brief.rooms[index] for index in kept), *[WantedRoom(store, store.name)] * leftovers)
        return Brief(rooms, tuple(links))

    def remarks(self, unmet: Sequence[Fault]) -> list[str]:
        """What the best plan found does not meet, with the figures that say what to relax."""
        if not unmet:
            return []
        site, listed = self.site, [fault.text[0].lower() + fault.text[1:] for fault in unmet[:MAX_LISTED]]
        more = f" and {len(unmet) - MAX_LISTED} more" if len(unmet) > MAX_LISTED else ""
        rooms = [room.wanted for room in self.rooms if room.absence_cost is None]
        usual = sum(room.area or room.type.area.usual for room in rooms) / (1 - HALL_SHARE)
        lit = [room for room in rooms if room.needs_daylight]
        frontage, facade = sum(room.type.width.comfortable for room in lit), sum(wall.length for wall in site.facades)
        if frontage > facade or (frontage > 0.9 * facade and any(fault.problem == Problem.DARK for fault in unmet)):
            wish, have = (length_text(length * site.metre, site.units) for length in (frontage, facade))
            advice = f"{len(lit)} rooms with windows usually take {wish} of outer wall and {have} are free, so drop one"
        elif not 0.75 < usual / site.free.area < 1:
            change = "drop a room or make one smaller" if usual > site.free.area else "add a room or make one larger"
            advice = f"such rooms usually take {site.area_text(usual)} and {site.area_text(site.free.area)} are free"
            advice += f", so {change}"
        else:
            advice = "ask for other proposals, or drop an area, a side or a neighbour from the brief"
        return [f"no plan was found that meets everything: {', '.join(listed)}{more}", advice]


def _is_only_a_lobby(halls: Sequence[str]) -> bool:
    """A brief that names a foyer has not yet said how the bedrooms are reached."""
    return len(halls) == 1 and halls[0] not in (HALL, "hallway", "corridor", "central hall", "inner hall")


def _only_ensuites(brief: Brief, rooms: Sequence[WantedRoom]) -> bool:
    return BATHROOM not in brief.excluded and all(r.type.name in (ENSUITE, WC) for r in rooms if r.type.is_a(BATHROOM))


def _check_drawn(brief: Brief, building: Building, matches: dict[int, int]) -> None:
    """Refuses a brief that asks for fewer bedrooms, say, than are drawn."""
    asked, drawn = Counter(room.type.label for room in brief.rooms), Counter(label.name for label in building.labels)
    for room, each in enumerate(types_in(building)):
        is_counted = asked[each.label] and each.label in (BEDROOM, BATHROOM, KITCHEN)
        if room not in matches.values() and (is_counted or each.name in brief.excluded):
            label = each.label
            raise LayoutError(f"the brief asks for {asked[label]} × {label}, and {drawn[label]} are drawn already")
