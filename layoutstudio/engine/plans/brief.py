"""Plans for a brief: the rooms that it asks for, and the others that the generator expects in such a home."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from layoutstudio.engine.generation.generator import unknown_elements
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Task
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.listing import ListedItem, parse_items
from layoutstudio.layout.model import AREA, Element, Layout
from layoutstudio.layout.plan.shapes import parts

from .areas import target_area
from .arrange import arranged, check_fit
from .propose import MAX_NEW, PLAN_SCHEDULE, draw_count, sample_rooms
from .site import Site

COMFORTABLE_AREA_FACTOR = 1.6  # times its label's smallest area: what a room is left before the model may add others
PASSAGE = 0.8


def requested_rooms(site: Site, text: str) -> tuple[list[Element], set[str]]:
    """The rooms of a brief that are not drawn yet, with their areas in metres, and every label that it names."""
    items = parse_items(text, site.kit, site.units)
    drawn = Counter(site.kit.label(room.label).name for room in site.layout.elements)
    rooms = [_room(item, site) for item in items for _ in range(item.number)]
    for label, asked in {item.label: sum(room.label == item.label for room in rooms) for item in items}.items():
        if drawn[label] > asked:
            raise LayoutError(f"the brief asks for {asked} × {label}, and {drawn[label]} are drawn already")
        met = sorted((room for room in rooms if room.label == label), key=lambda room: AREA in room.extra)
        rooms = [room for room in rooms if not any(room is other for other in met[: drawn[label]])]
    if len(rooms) > MAX_NEW:
        raise LayoutError(f"a brief may ask for {MAX_NEW} rooms at most, not {len(rooms):,}")
    check_fit(site, rooms, area_factor=1)
    return rooms, {item.label for item in items}


def _room(item: ListedItem, site: Site) -> Element:
    area = item.area or (item.size and item.size[0] * item.size[1])
    return Element(item.label, name=item.name, extra={AREA: area / site.metre**2} if area else {})


def briefed(
    layout: Layout, kit: Kit, text: str, rng: np.random.Generator, shown: Sequence[Proposal] = ()
) -> Iterator[Proposal]:
    """Endless plans with the rooms of a brief."""
    site, shown = Site(layout, kit), list(shown)
    rooms, named = requested_rooms(site, text)
    while site.free.is_empty:
        yield Proposal()
    while True:
        asked = [Element(room.label, name=room.name, extra=site.area_in_units(room).extra) for room in rooms]
        shown.append(arranged(site, [*asked, *_implied_rooms(site, rooms, named, rng)], rng, shown))
        yield shown[-1]


def _implied_rooms(site: Site, rooms: Sequence[Element], named: set[str], rng: np.random.Generator) -> list[Element]:
    """One of each kind that the brief is silent on, from a plan that the model makes freely, if there is space."""
    kit, count = site.kit, max(draw_count(site, rng), len(rooms) + 1)
    (free,) = sample_rooms(
        site, Task.COMPLETE, [Element() for _ in range(count)], unknown_elements(count), PLAN_SCHEDULE, rng, 1
    )
    present = [kit.label(room.label) for room in (*rooms, *site.layout.elements)]
    usual = [label for label in kit.labels if label.expected and label not in present]
    offered = [x for x in dict.fromkeys([*usual, *(kit.label(room.label) for room in free)]) if x.name not in named]
    if all(label.passage < PASSAGE for label in (*offered, *present)):
        offered += sorted((label for label in kit.labels if label.name not in named), key=lambda x: -x.passage)[:1]
    spare = site.free.area - sum(
        target_area(room) or COMFORTABLE_AREA_FACTOR * kit.label(room.label).smallest for room in rooms
    )
    others = list[Element]()
    for label in sorted(offered, key=lambda label: (-label.expected, -label.daylight, -label.passage)):
        essential = label.passage >= PASSAGE and all(other.passage < PASSAGE for other in present)
        needed = essential or len(rooms) + len(others) < len(parts(site.free))
        if COMFORTABLE_AREA_FACTOR * label.smallest <= spare or (
            needed and label.smallest <= spare + 0.25 * site.free.area
        ):
            others.append(Element(label.name))
            present.append(label)
            spare -= COMFORTABLE_AREA_FACTOR * label.smallest
    return others or ([] if rooms else [Element(offered[0].name if offered else free[0].label)])
