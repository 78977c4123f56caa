"""Turns the placer's candidates into a proposal of boxes: ranks them, refines the best and cleans it up."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.cleanup.problem import BoxProblem
from layoutstudio.engine.generation.arrange import check_boxes_fit, placed_at
from layoutstudio.engine.generation.context import GenerationContext
from layoutstudio.engine.generation.generator import BoxEstimate, NoiseSchedule, has_generator
from layoutstudio.engine.generation.tidy import TidyResult, roughness, tidy
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Flags, Floats, Ints, Task, to_boxes, to_edges
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from .accessories import place_accessories
from .facts import centres
from .features import from_fields
from .formations import MARGIN, ElementGrid, filling_the_height, formation_of, grid_of
from .placement import PlacementProblem

SHORTLIST, FINALISTS = 24, 4
REFINE_SCHEDULE = NoiseSchedule((0.03, 0.015), temperature=0.7, noise_scale=0)
DISTANCE_WEIGHT = 5  # how much more the distances between elements count than their places
MAX_OVERHANG = 0.15  # of a picture, past the edge of the canvas
VERTICAL_PADDING = 0.007  # of the height, above and below each box
VIOLATION_COST, TYPICALITY_WEIGHT, UNEVEN_COST = 1.0, 2.0, 0.4  # beside the tidying's roughness


class BoxComposition:
    """The `CompositionRules` of screens, pages and pictures."""

    def __init__(self, kit: Kit) -> None:
        self.kit, self.is_page = kit, not kit.overlaps

    def check(self, layout: Layout, sought: Sequence[Element]) -> None:
        check_boxes_fit(layout, self.kit, sought)

    def implied_that_fit(self, layout: Layout, implied: Sequence[int], named: Sequence[int]) -> list[int]:
        return list(implied)

    def surroundings(self, layout: Layout) -> tuple[Ints, Floats, tuple[float, float]]:
        return np.zeros(0, np.int64), np.zeros((0, 4)), (0, 0)

    def proposal(
        self, placement: PlacementProblem, fields: Floats, rng: np.random.Generator, shown: Sequence[Proposal]
    ) -> Proposal:
        return _best_proposal(placement, fields, rng, shown)


def _best_proposal(
    placement: PlacementProblem, fields: Floats, rng: np.random.Generator, shown: Sequence[Proposal]
) -> Proposal:
    """The first is the candidate most like the others, and later ones are unlike those `shown`."""
    edges, sized = _in_proportion(placement, from_fields(fields))
    earlier = _earlier(placement, shown)
    fitness = _likeness(edges, edges).mean(1) - (_likeness(edges, earlier).max(1) if len(earlier) else 0)
    costs = VIOLATION_COST * placement.violations(edges) - TYPICALITY_WEIGHT * fitness
    if placement.kit.overlaps:  # a picture has nothing to line up or to part
        best = int(costs.argmin())
        worn, flips = place_accessories(placement, edges[best], fields[best, :, 4])
        boxes = to_boxes(worn, placement.frame)
    else:
        best, boxes = _cleanest(placement, edges, sized, costs, -TYPICALITY_WEIGHT * fitness, rng)
        flips = fields[best, :, 4]
    placed = map(placed_at, placement.sought, boxes)
    pictures = [bool(placement.kit.labels[number].art) for number in placement.labels]
    flipped = zip(placed, flips, pictures, strict=True)
    elements = [replace(e, flip=bool(flip)) if art and e.flip is None else e for e, flip, art in flipped]
    # From back to front: what holds others, or in a picture what a person would place first.
    return Proposal(tuple(sorted(elements, key=lambda e: _depth(placement, e, elements))))


def _depth(placement: PlacementProblem, element: Element, others: Sequence[Element]) -> tuple[int, int]:
    around = (o for o in others if o.bounds.area > element.bounds.area and o.bounds.holds(element.bounds.centre))
    return placement.kit.label(element.label).rank, sum(1 for _ in around)


def _in_proportion(placement: PlacementProblem, edges: Floats) -> tuple[Floats, Flags]:
    """The boxes with given sizes, and with the shape of a label that has one of its own; and which sizes are given."""
    kit, frame, size = placement.kit, placement.frame, sizes(edges)
    if kit.overlaps:  # elsewhere `GenerationContext` does this
        labels = [kit.labels[number] for number in placement.labels]
        shape = np.array([label.size for label in labels]) * (1, kit.aspect * frame.width / frame.height)
        scaled = shape * np.sqrt(size.prod(-1) / shape.prod(-1))[..., None]
        size = np.where([[label.rigid] for label in labels], scaled, size)
        room = (np.minimum(centres(edges), 1 - centres(edges)) / (0.5 - MAX_OVERHANG) / size).min(-1, keepdims=True)
        size = size * room.clip(0.6, 1)
    elif kit.nests:  # real screens often run a button or a text from edge to edge, and a sketch should not
        inset = np.array([kit.labels[number].size[0] < 1 for number in placement.labels])
        size[..., 0] = np.where(inset, size[..., 0].clip(max=1 - 2 * MARGIN), size[..., 0])
    sized = np.array([element.size is not None for element in placement.sought])
    size = np.where(sized[:, None], np.divide([e.size or (0, 0) for e in placement.sought], frame[2:]), size)
    middle = centres(edges) if kit.overlaps else np.clip(centres(edges), size / 2, np.maximum(1 - size / 2, size / 2))
    return np.concatenate([middle - size / 2, middle + size / 2], -1), sized


def _earlier(placement: PlacementProblem, shown: Sequence[Proposal]) -> Floats:
    """[S, n, 4] where proposals that were shown had the elements of the same labels."""
    found = []
    for earlier in shown[-8:]:
        left = sorted(earlier.elements, key=lambda element: element.bounds[1::-1])
        if sorted(placement.kit.label(e.label).name for e in left) == sorted(
            placement.kit.names[n] for n in placement.labels
        ):
            left.sort(key=lambda element: placement.kit.number(element.label) or 0)
            ranks = placement.labels.argsort(kind="stable").argsort()
            found.append(to_edges([left[rank].bounds for rank in ranks], placement.frame))
    return np.reshape(found, (-1, len(placement.labels), 4))


def _likeness(edges: Floats, others: Floats) -> Floats:
    """[B, B'] from 0 to 1: how near each element is to its counterpart, and as far from the rest."""
    mine, theirs = centres(edges), centres(others)
    apart = [np.linalg.norm(c[:, :, None] - c[:, None], axis=-1) for c in (mine, theirs)]
    moved, stretched = np.linalg.norm(mine[:, None] - theirs, axis=-1), np.abs(apart[0][:, None] - apart[1])
    return np.asarray(1 - moved.mean(-1) - DISTANCE_WEIGHT * stretched.mean((-1, -2)))


def _cleanest(
    placement: PlacementProblem,
    edges: Floats,
    sized: Flags,
    costs: Floats,
    extra_costs: Floats,
    rng: np.random.Generator,
) -> tuple[int, list[Box]]:
    """Which candidate is best once it is refined and tidied, and its boxes."""
    context = GenerationContext(placement.layout, placement.kit, placement.layout.placed, placement.frame)
    rows = np.argsort(costs, kind="stable")[:SHORTLIST]
    labels, unsure = np.tile(placement.labels, (len(rows), 1)), np.repeat(~sized[:, None], 4, 1).astype(float)
    problems = context.candidates(BoxEstimate(labels, edges[rows], edges[rows]), sized)
    costs, results = costs[rows] + [roughness(problem) for problem in problems], []
    for place in np.argsort(costs, kind="stable")[:FINALISTS]:
        row, problem = rows[place], problems[place]
        if has_generator(placement.kit) and not sized.all():
            sought = BoxEstimate(placement.labels, problem.movable[1], unsure)
            found = context.generator.sample(context.conditioning, Task.REFINE, sought, REFINE_SCHEDULE, rng, 1)
            problem = context.problem(
                placement.labels, context.clamped(np.where(unsure > 0, found.edges[0], sought.edges)), sized
            )
        blocks = _blocks(placement, problem.movable[1], sized)
        stated = [block for block, is_stated in blocks if is_stated]
        for chosen in ([block for block, _ in blocks], stated)[: 1 + (len(stated) < len(blocks))]:
            tidied = _tidied(context, problem, sized, chosen)
            faults = 2 * tidied.collisions + VIOLATION_COST * placement.violations(tidied.problem.movable[1][None])[0]
            results.append(
                (
                    faults + extra_costs[row] + UNEVEN_COST * (len(blocks) - len(chosen)),
                    int(row),
                    context.boxes(tidied.problem),
                )
            )
            if faults < 0.1:
                break
        if faults < 0.1:
            break
    return min(results)[1:]


def _blocks(placement: PlacementProblem, edges: Floats, sized: Flags) -> list[tuple[ElementGrid, bool]]:
    """The groups to make even, and whether the text says so. On a page, paragraphs are meant to differ."""
    found, aspect = [], placement.frame.height / placement.frame.width
    for members, stated in placement.groups:
        formation = stated if stated is not None else formation_of(edges[members]) if placement.kit.nests else None
        if formation is not None and not sized[members].any() and len(set(placement.labels[members])) == 1:
            rigid, centred = (
                placement.kit.labels[placement.labels[members[0]]].rigid,
                placement.is_free_across(members[0]),
            )
            found.append((grid_of(members, edges, formation, aspect, rigid, centred), stated is not None))
    return found


def _tidied(context: GenerationContext, problem: BoxProblem, sized: Flags, blocks: Sequence[ElementGrid]) -> TidyResult:
    """Cleans up with each grid as one box, and with some padding around all but full-width bars."""
    labels, edges, kept, fixed = problem.movable[0], problem.movable[1].copy(), np.ones(len(sized), bool), sized.copy()
    for block in blocks:
        first = block.members[0]
        edges[first], kept[block.members[1:]], fixed[first] = (
            block.edges,
            False,
            context.kit.labels[labels[first]].rigid,
        )
    padding = (
        np.outer(sizes(edges)[:, 0] < 1 - MARGIN, (0, -1, 0, 1))
        * max(round(VERTICAL_PADDING / context.grid[1]), 1)
        * context.grid[1]
    )
    tidied = tidy(
        context, context.problem(labels[kept], (edges + padding)[kept], fixed[kept]), may_drop=False
    ).problem.movable[1]
    edges[kept] = tidied - padding[kept] * (sizes(tidied)[:, 1:] >= 2 * padding[kept, 3:] + context.grid[1] / 2)
    for block in blocks:
        whole = edges[block.members[0]]
        if block.tall:
            others = np.vstack(
                [problem.edges[: problem.fixed], edges[kept & (np.arange(len(kept)) != block.members[0])]]
            )
            whole[:] = filling_the_height(whole, others, context.grid[1])
        edges[block.members] = block.cells(whole, context.grid)
    problem = context.problem(labels, edges, sized)
    return (
        tidy(context, problem, may_drop=False)
        if problem.relations.colliding.any()
        else TidyResult(problem, kept | True, 0)
    )
