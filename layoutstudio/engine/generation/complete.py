"""Completion: the rest of a layout, a region of it, or all of it from an empty canvas."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.cleanup.problem import BoxProblem
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import MAX_TOKENS, USUAL_MAX_TOKENS, Floats, Task
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from . import frames
from .context import MAX_CONTEXT, GenerationContext
from .generator import DEFAULT_SCHEDULE, NoiseSchedule, unknown_elements
from .tidy import best_of, costs, ranked_by_cost

CANDIDATES = 3  # behind the first proposal
MAX_ACCEPTED_COST = 0.55  # a later proposal gets a second candidate only if its first costs more than this
MIN_FINISHED_CHANCE = 0.15  # a smaller chance that nothing is missing never costs the user a suggestion
LENGTH_EXPONENT = 0.5
MIN_REGION_SIDE = 0.012
MAX_SIMPLE_COUNT = 12  # elements that a simple proposal adds to a frame


class CompletionSettings(NamedTuple):
    """The schedules of the first proposal and of later ones, and how many proposals are kept simple."""

    first: NoiseSchedule
    later: NoiseSchedule
    simple_proposals: int


def _schedule(steps: int, last_level: float) -> NoiseSchedule:
    return NoiseSchedule(tuple(np.geomspace(2.5, last_level, steps)), temperature=0.8)


# The editor's proposals come quickly and the simple ones first. A file's have as many elements as real layouts do.
INTERACTIVE = CompletionSettings(_schedule(8, 0.02), _schedule(6, 0.025), simple_proposals=4)
BATCH = CompletionSettings(DEFAULT_SCHEDULE, INTERACTIVE.first, simple_proposals=0)


def completions(
    layout: Layout,
    kit: Kit,
    rng: np.random.Generator,
    count: int | None = None,
    region: Box | None = None,
    focus: Box | None = None,
    shown: Sequence[Proposal] = (),
    settings: CompletionSettings = INTERACTIVE,
) -> Iterator[Proposal]:
    """Endless proposals, each unlike those before and those `shown`. The first is empty if the layout looks finished.

    `count` asks for that many elements. On a canvas of several frames, `focus` keeps the work to the one around it.
    """
    areas, shown = _areas(layout, kit, region, focus), list(shown)
    first = functools.cache(lambda area: _context(layout, kit, area, ()))  # the same for every proposal
    while True:
        for _ in range(3 if region or count or shown else 1):
            if (
                proposal := _propose(
                    layout, kit, areas, first, rng, count, shown, settings, must_add=bool(region or shown)
                )
            ).elements:
                break
        if not proposal.elements and not shown and (region or count):
            raise LayoutError(f"there is no room for more elements {'in that region' if region else 'on the canvas'}")
        shown.append(proposal)
        yield proposal


def _areas(layout: Layout, kit: Kit, region: Box | None, focus: Box | None) -> list[Box]:
    """The rectangles to fill, one run of the generator each."""
    if region:
        width, height = frames.frame_size(layout, kit)
        if not (inside := region.intersection(layout.canvas)):
            raise LayoutError("the region lies outside the canvas")
        if min(inside.width / width, inside.height / height) < MIN_REGION_SIDE:
            raise LayoutError("there is no room for an element in so small a region")
        return frames.bands(inside, layout, kit)
    areas: list[Box] = []
    for band in [frames.frame_around(focus, layout, kit)] if focus else frames.bands(layout.canvas, layout, kit):
        there = [element for element in layout.placed if element.bounds.intersection(band)]
        areas += frames.empty_rectangles(there, band) if len(there) > MAX_CONTEXT else [band]
    return areas


def _context(layout: Layout, kit: Kit, area: Box, made: Sequence[Element]) -> GenerationContext:
    frame = frames.frame_around(area, layout, kit)
    return GenerationContext(layout, kit, [*layout.placed, *made], frame, None if area == frame else area)


def _propose(
    layout: Layout,
    kit: Kit,
    areas: Sequence[Box],
    first: Callable[[Box], GenerationContext],
    rng: np.random.Generator,
    count: int | None,
    shown: Sequence[Proposal],
    settings: CompletionSettings,
    must_add: bool,
) -> Proposal:
    made: list[Element] = []
    for index, area in enumerate(areas):
        if len(made) >= (count or MAX_TOKENS):
            break
        context = _context(layout, kit, area, made) if made else first(area)
        if count:
            wanted = round((count - len(made)) * area.area / sum(rest.area for rest in areas[index:]))
        else:
            room = max((MAX_TOKENS - len(made)) // min(len(areas) - index, 6), 1)
            room = min(room, MAX_SIMPLE_COUNT) if len(shown) < settings.simple_proposals else room
            wanted = _draw_count(context, room, rng, must_add or len(areas) > 1, [len(p.elements) for p in shown[-3:]])
        if wanted:
            made += _fill(context, wanted, rng, shown, settings.later if shown else settings.first, exactly=bool(count))
    return Proposal(tuple(made))


def _draw_count(
    context: GenerationContext, room: int, rng: np.random.Generator, must_add: bool, used: list[int]
) -> int:
    given = len(context.shown)
    most = USUAL_MAX_TOKENS - given if given <= USUAL_MAX_TOKENS - 5 else max(MAX_TOKENS - given, 8)
    chance: Floats = context.reader_output[1][: min(most, room) + 1].astype(float) + 1e-9
    finished = chance[0] / chance.sum()
    if not must_add and given and finished > MIN_FINISHED_CHANCE and rng.random() < finished:
        return 0
    # Training meets a long layout at any one stage less often than a short one, but a user passes through every stage.
    chance *= (given + np.arange(len(chance))) ** LENGTH_EXPONENT if given else 1
    chance[0] = 0
    chance[[count for count in used if count < len(chance)]] *= 0.3
    return int(rng.choice(len(chance), p=chance / chance.sum()))


def _fill(
    context: GenerationContext,
    count: int,
    rng: np.random.Generator,
    shown: Sequence[Proposal],
    schedule: NoiseSchedule,
    exactly: bool,
) -> list[Element]:
    stop_if_superseded()

    def draw(candidates: int) -> list[BoxProblem]:
        sought, number = unknown_elements(count), candidates * context.generator.candidate_factor
        return context.candidates(
            context.generator.sample(context.conditioning, Task.COMPLETE, sought, schedule, rng, number)
        )

    # The candidates share one count, or the emptiest would always win.
    problems = draw(1 if shown else CANDIDATES)
    if shown and min(costs(problems, context, shown)) > MAX_ACCEPTED_COST:
        problems += draw(1)
    ranked = ranked_by_cost(problems, context, shown)
    result = best_of(context, ranked, may_drop=not exactly)
    if result.collisions:
        result = best_of(context, ranked, may_drop=True)
    labels = result.problem.labels[result.problem.fixed :]
    elements = [
        Element(context.kit.names[label], box) for label, box in zip(labels, context.boxes(result.problem), strict=True)
    ]
    return sorted(elements, key=lambda element: -element.bounds.area)  # containers behind what they hold
