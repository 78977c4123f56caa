"""The engine for floorplans."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import shapely
from numpy.random import Generator

from layoutstudio.engine.generation.arrange import check_listed
from layoutstudio.engine.generation.complete import INTERACTIVE
from layoutstudio.engine.generation.follow import noise_level
from layoutstudio.engine.generation.refine import hand_error_at
from layoutstudio.engine.matching.library import Library
from layoutstudio.engine.matching.outlines import similar_plans
from layoutstudio.engine.plans import arrange, propose, refine
from layoutstudio.engine.plans.borrow import borrowed_rooms
from layoutstudio.engine.plans.fit.drafts import sound_plan
from layoutstudio.engine.plans.fit.programme import Programme
from layoutstudio.engine.plans.fit.solve import FitProposal, fits
from layoutstudio.engine.plans.furniture import furniture_for
from layoutstudio.engine.plans.site import Site
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.text.compose import compositions
from layoutstudio.engine.text.decoding import DecodingOptions
from layoutstudio.engine.text.rooms import RoomComposition
from layoutstudio.engine.tokens import Floats
from layoutstudio.layout.edits import without_box
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import AREA, FRONT_DOOR, Element, Layout
from layoutstudio.layout.plan.brief import Brief, brief_text, is_description, parse_brief
from layoutstudio.layout.plan.brief.editing import with_counts
from layoutstudio.layout.plan.check import loose_openings
from layoutstudio.layout.plan.openings import in_the_way, inner_openings
from layoutstudio.layout.plan.shapes import place_text, shape_of
from layoutstudio.layout.plan.walls import Building

from .protocol import Shown

PROSE = 70  # words


class PlanEngine:
    """The `DesignEngine` of every kit whose elements are rooms that tile an outline."""

    def __init__(self, kit: Kit) -> None:
        self.kit, self.completion_settings = kit, INTERACTIVE

    def completions(
        self, layout: Layout, rng: Generator, count: int | None, region: Box | None, focus: Box | None, shown: Shown
    ) -> Iterator[Proposal]:
        if _is_real_shell(layout) and not (layout.elements or count or region):  # the generator knows no party walls
            return fits(Site(layout, self.kit), Brief(), "", rng, shown)
        return propose.completions(layout, self.kit, rng, count, region and shape_of(Element(box=region)), shown)

    def made_sound(self, layout: Layout, draft: Proposal, rng: Generator, shown: Shown, keeps_count: bool) -> Proposal:
        if layout.elements or isinstance(draft, FitProposal):
            return draft
        return sound_plan(layout, self.kit, draft, rng, shown, keeps_count)

    def redos(
        self, layout: Layout, old: Sequence[Element], rng: Generator, count: int | None, shown: Shown
    ) -> Iterator[Proposal]:
        replaced = frozenset(room.key for room in old) | self._openings_of(layout, old)
        space = shapely.union_all([shape_of(room) for room in old])
        for proposal in propose.completions(layout.without(replaced), self.kit, rng, count, space, shown):
            yield replace(proposal, replaces=replaced) if proposal.elements else proposal

    def recounted(
        self, layout: Layout, proposal: Proposal, count: int, rng: Generator, region: Box | None, focus: Box | None
    ) -> Proposal | None:
        return None  # rooms leave no space between them

    def unplaced_copy(self, layout: Layout, element: Element, keep_size: bool) -> Element:
        """A room keeps its area instead of its size, or the rooms could no longer tile."""
        area = {AREA: shape_of(element).area} if keep_size else {}
        return replace(element, box=None, polygon=None, extra={**element.extra, **area})

    def check_arrangeable(self, layout: Layout, sought: Sequence[Element]) -> None:
        check_listed(layout, self.kit, sought)

    def arrangements(
        self, layout: Layout, sought: Sequence[Element], rng: Generator, shown: Shown
    ) -> Iterator[Proposal]:
        self.check_arrangeable(layout, sought)
        doors = self._openings_of(layout, sought)
        rest = layout.without([*doors, *(room.key for room in sought)])
        for proposal in arrange.arrangements(rest, self.kit, sought, rng, shown):
            yield replace(proposal, replaces=doors)

    def compositions(
        self,
        layout: Layout,
        text: str,
        rng: Generator,
        wanted: Sequence[Element] | None,
        shown: Shown,
        options: DecodingOptions,
    ) -> Iterator[Proposal]:
        """A brief is solved. A description of one plan, or rooms that are listed, go to the composer."""
        if self.needs_encoder(layout, text):
            return compositions(layout, RoomComposition(self.kit), text, rng, wanted, shown, options)
        brief, site = parse_brief(text, self.kit, layout.units), Site(layout, self.kit)
        if site.free.is_empty:
            raise LayoutError("this plan is full; delete or shrink a room to make space, or split one")
        if wanted:
            brief = with_counts(brief, Counter(room.label for room in (*layout.placed, *wanted)), self.kit)
            text = brief_text(brief, site.units)
        return fits(site, brief, text, rng, shown)

    def needs_encoder(self, layout: Layout, text: str) -> bool:
        return bool(without_box(layout)) or (not _is_real_shell(layout) and self._describes(layout, text))

    def _describes(self, layout: Layout, text: str) -> bool:
        """Long prose that makes no sense as a brief is taken for a description too."""
        if is_description(text, self.kit):
            return True
        try:
            if len(text.split()) >= PROSE:
                self.check_brief(layout, text)
        except LayoutError:
            return True
        return False

    def in_the_way(self, layout: Layout) -> frozenset[int]:
        return in_the_way(Building(layout, self.kit))

    def check_brief(self, layout: Layout, text: str) -> None:
        Programme(Site(layout.without(self.in_the_way(layout)), self.kit), parse_brief(text, self.kit, layout.units))

    def briefed(self, layout: Layout, text: str, rng: Generator, shown: Shown) -> Iterator[Proposal]:
        brief, site = parse_brief(text, self.kit, layout.units), Site(layout, self.kit)
        if site.free.is_empty:
            Programme(site, brief)  # refuses rooms that are not drawn yet
            return itertools.repeat(Proposal())
        return fits(site, brief, text, rng, shown)

    def similar_outlines(self, layout: Layout, library: Library, skip: int) -> Iterator[Proposal]:
        return similar_plans(library, layout, self.kit, skip)

    def missing_openings(self, layout: Layout) -> Proposal:
        return propose.missing_openings(layout, self.kit)

    def furniture(self, layout: Layout, keys: Collection[int] | None) -> Proposal:
        return furniture_for(layout, self.kit, keys)

    def refinement(self, layout: Layout, keys: Collection[int] | None, strength: float) -> Proposal:
        return refine.refinement(layout, self.kit, keys, hand_error_at(strength))

    def label_chances(self, layout: Layout, group: Sequence[Element]) -> Floats:
        site = Site(layout.without(room.key for room in group), self.kit, strict=False)
        return site.chances([site.imported(replace(room, label=None)) for room in group])

    def borrowed(self, source: Layout, layout: Layout, keys: Collection[int] | None) -> Proposal:
        return borrowed_rooms(source, layout, self.kit)

    def view_size(self, layout: Layout) -> tuple[float, float]:
        return layout.frame[2:]

    def followed(
        self, before: Layout, after: Layout, proposal: Proposal, distance: float, region: Box | None
    ) -> Proposal | None:
        if {room.key for room in before.placed} - {room.key for room in after.placed}:
            return None  # the space of a deleted room needs a room, not larger neighbours
        if not proposal.elements:
            return proposal
        if isinstance(proposal, FitProposal) and (proposal.text or _is_real_shell(after)):
            return None  # only solving again keeps its constraints
        return refine.followed(before, after, self.kit, proposal.elements, noise_level(distance), region)

    def collides(self, ghost: Element, elements: Sequence[Element]) -> bool:
        return False  # a ghost room gives way at the next answer, and a hole in the plan would flicker

    def warnings(self, layout: Layout) -> list[str]:
        loose = loose_openings(Building(layout, self.kit)) if layout.outline and layout.openings else []
        doors = (opening for opening in loose if opening.label == FRONT_DOOR)
        return [f"the front door at {place_text(door.bounds.centre)} is not in an outer wall" for door in doors]

    def _openings_of(self, layout: Layout, rooms: Sequence[Element]) -> frozenset[int]:
        openings = inner_openings(Building(layout, self.kit), rooms) if layout.openings else []
        return frozenset(opening.key for opening in openings)


def _is_real_shell(layout: Layout) -> bool:
    return bool(layout.blind_walls or layout.obstacles)
