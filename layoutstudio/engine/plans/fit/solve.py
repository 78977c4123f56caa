"""From a brief to proposals: the generator samples, the search makes it true, and the check has the last word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import shapely

from layoutstudio.engine.generation.generator import BoxEstimate
from layoutstudio.engine.plans.polygon_repair import repaired_polygons
from layoutstudio.engine.plans.propose import PLAN_SCHEDULE, sample_rooms
from layoutstudio.engine.plans.selection import PlanCandidate
from layoutstudio.engine.plans.site import Site
from layoutstudio.engine.proposal import PlanProposal, Proposal
from layoutstudio.engine.tokens import Floats, Ints, Task, to_numbers
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.brief import Brief
from layoutstudio.layout.plan.check import Problem, Strictness, faults
from layoutstudio.layout.plan.shapes import Shape, corners_of, shape_of
from layoutstudio.layout.plan.walls import Building

from .costs import CostModel
from .grid import FloorGrid
from .openings import FitOpeningPlanner
from .pieces import RoomPieces
from .programme import Programme
from .search import SearchResult, annealed

SAMPLES = 3
DRAFT_WEIGHT = 2  # the user has seen a draft, so it counts for more than the samples
EFFORTS = (1, 2, 2, 3)  # of each round, while no plan passes the check
GOOD_COST, ALIKE_ALLOWANCE = 0.55, 2  # a piece; a first round that costs more is followed by a second
FINALISTS = 3  # of each round
MAX_COMPARED = 6  # earlier proposals that the next is kept unlike
MINOR = (Problem.CRAMPED, Problem.PLUMBING, Problem.HALLS, Problem.SIDE, Problem.AREA)


class _Finalist(NamedTuple):
    """A plan that has been through the check."""

    severity: float
    plan: PlanCandidate


@dataclass(frozen=True)
class FitProposal(PlanProposal):
    """A plan for a brief. The layout keeps the brief as its text, so that the check can hold later edits against it."""

    text: str = field(kw_only=True)

    def _settled(self, before: Layout, after: Layout) -> Layout:
        return replace(super()._settled(before, after), text=self.text or after.text)


def fits(
    site: Site,
    brief: Brief,
    text: str,
    rng: np.random.Generator,
    shown: Sequence[Proposal],
    draft: Sequence[Element] = (),
) -> Iterator[Proposal]:
    """Endless plans for a brief, each unlike those before. One that still has faults says so in its note.

    They stay near the `draft`, if there is one: rooms in the site's metres.
    """
    fitter, shown = _Fitter(Programme(site, brief), draft), list(shown)
    while True:
        plan = fitter.best(rng, [[site.imported(room) for room in p.elements] for p in shown[-MAX_COMPARED:] if p])
        made, note = plan.proposal(site), "; ".join([*fitter.programme.remarks(plan.faults), *brief.remarks])
        shown.append(FitProposal(made.elements, openings=made.openings, note=note, kit=site.kit, text=text))
        yield shown[-1]


class _Fitter:
    """Finds plans for one programme."""

    def __init__(self, programme: Programme, draft: Sequence[Element]) -> None:
        self.programme, self._site, self._draft = programme, programme.site, draft
        self._pieces, self._grid = RoomPieces(programme), FloorGrid(programme.site, programme.building)
        drawn = faults(programme.building) if programme.drawn else []
        mendable = (Problem.GAP, Problem.UNREACHABLE, Problem.DETOUR)
        self._given = {fault.text for fault in drawn if fault.problem not in mendable}  # the drawn rooms' own faults

    def best(self, rng: np.random.Generator, earlier: Sequence[Sequence[Element]]) -> PlanCandidate:
        samples, found = self._samples(rng), list[_Finalist]()
        edges = [np.array([room.bounds.edges for room in rooms]) for rooms in samples]
        sampled = np.mean([self._uses(rooms) for rooms in samples], 0)
        sampled = DRAFT_WEIGHT * self._uses(self._draft) if self._draft else sampled
        model = CostModel(self._pieces, self._grid, sampled, [self._uses(rooms) for rooms in earlier])
        waiting, good = list[SearchResult](), GOOD_COST * len(self._pieces.weights) + ALIKE_ALLOWANCE * bool(earlier)
        for turn, effort in enumerate(EFFORTS):
            waiting = sorted([*waiting, *annealed(model, edges, rng, effort)], key=lambda outcome: outcome.cost)
            model.hardness += not any(outcome.is_sound for outcome in waiting)
            if turn == 0 and waiting[0].cost > good:
                continue
            for outcome in [outcome for outcome in waiting if outcome.is_sound][:FINALISTS] or waiting[:1]:
                stop_if_superseded()
                waiting = [other for other in waiting if other is not outcome]
                found.append(self._checked(outcome.boxes))
                if not found[-1].severity:
                    return found[-1].plan
        return min(found, key=lambda finalist: finalist.severity).plan

    def _samples(self, rng: np.random.Generator) -> list[list[Element]]:
        rooms = [Element(self.programme.rooms[room].wanted.type.label) for room in self._pieces.at_first]
        unknown = np.zeros((len(rooms), 4)), np.ones((len(rooms), 4))
        sought = BoxEstimate(to_numbers(rooms, self._site.kit), *unknown)
        first, *others = sample_rooms(self._site, Task.ARRANGE, rooms, sought, PLAN_SCHEDULE, rng, SAMPLES)
        drafted = {room.label: iter([each for each in self._draft if each.label == room.label]) for room in first}
        return [[next(drafted[room.label], room) for room in first], *others]

    def _uses(self, rooms: Sequence[Element]) -> Floats:
        """[label, row, column] the floor that each label has."""
        uses = np.zeros((len(self._site.kit.labels), *self._grid.floor.shape))
        for label in {room.label or "" for room in rooms}:
            shapes = [shape_of(room) for room in rooms if room.label == label]
            uses[self._site.kit.require(label)] = self._grid.covered(shapes)
        return uses

    def _checked(self, boxes: Ints) -> _Finalist:
        site, programme, is_used = self._site, self.programme, (boxes[2] > boxes[0]) & (boxes[3] > boxes[1])
        placed = [room for room, each in enumerate(programme.rooms) if is_used[room] or each.absence_cost is None]
        shapes = [
            shapely.union_all([self._grid.shape(box) for box in boxes.T[is_used & (self._pieces.rooms == room)]])
            for room in placed
        ]
        for index in range(1, len(shapes)):  # boxes overlap only where a cut was pushed past another
            shapes[index] -= shapely.union_all(shapes[:index])
        polygons: list[Shape] = repaired_polygons([shape & site.free for shape in shapes], site.free, may_drop=False)
        brief = programme.brief_of_plan(placed, len(polygons) - len(placed))
        rooms = [
            Element(room.type.label, name="" if room.name == room.type.label else room.name).shaped(corners_of(polygon))
            for room, polygon in zip(brief.rooms[len(programme.drawn) :], polygons, strict=True)
        ]
        building = Building(site.layout.adding(rooms), site.kit)
        openings = FitOpeningPlanner(building, brief).fittings().openings
        building = building.with_openings(openings)
        found = [fault for fault in faults(building, Strictness.PRACTICE, brief) if fault.text not in self._given]
        unfurnished = bool(found)  # then furniture is not worth trying
        found = found or [fault for fault in faults(building, brief=brief) if fault.text not in self._given]
        severity = sum(1 if fault.problem in MINOR else 3 for fault in found) + unfurnished / 2
        return _Finalist(severity + 4 * (len(polygons) - len(placed)), PlanCandidate(rooms, openings, found, 0))
