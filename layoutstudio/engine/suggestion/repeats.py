"""Blocks that repeat the user's own design: the rest of this card, another row like the last, a grid's next line.

Containers are compared by what they hold, whatever the order of drawing. Elements without a container, such as a
label with its input, are found to repeat by that order. The ranker decides which of the copies is likely.
"""

from collections.abc import Iterator

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints

from .candidates import Candidates, Evidence, Origin, block
from .canvas import TOLERANCE, DrawnBoxes, edges_of

LARGEST_BLOCK, LARGEST_LOOSE_GROUP = 24, 7
UNLIKE = 1.0  # the cost above which an earlier situation does not explain the present one
USUAL_GAP, WIDEST_GAP = 16.0, 48.0
MOST_COLUMNS = 6


def container_repeats(drawn: DrawnBoxes) -> Iterator[Candidates]:
    """For the last element and the two containers nearest around it."""
    last = len(drawn) - 1
    for container in [last, *drawn.holders([last])[:2].tolist()]:
        members, twins = np.append(container, np.flatnonzero(drawn.holds[container])), _twins(drawn, container)
        if len(members) <= LARGEST_BLOCK:
            yield from _container_contents(drawn, members, twins)
            yield from _next_container(drawn, members, twins)


def sequence_repeats(drawn: DrawnBoxes, costs: Floats) -> Iterator[Candidates]:
    """For elements in reading order. `costs` say how unlike the last one's situation each earlier one's was."""
    matches = _earlier_matches(drawn, costs)
    for match in matches:
        yield from _pattern_repeats(drawn, match, float(costs[match]))
    if not matches or costs[matches].min() > UNLIKE:
        for members in _trailing_groups(drawn):
            yield from _first_repeats(drawn, members)


def rest_of_line(rows: Candidates, drawn: DrawnBoxes) -> list[float]:
    """How far right of this repeat each further one lies, if they fill its line up to an even margin."""
    if rows.origins[0] not in (Origin.CONTAINER_NEXT, Origin.PATTERN_NEXT, Origin.FIRST_REPEAT):
        return []
    pitch, drop = rows.boxes[0, :2] - drawn.boxes[rows.sources[0], :2]
    if pitch <= 0 or abs(drop) > TOLERANCE / 2:
        return []
    frame, edges = drawn.frame_around(rows.sources), edges_of(rows.boxes)
    level = (drawn.edges[:, 1] < edges[:, 3].max()) & (drawn.edges[:, 3] > edges[:, 1].min())
    margin = drawn.edges[level & (drawn.labels == rows.labels[0]), 0].min(initial=edges[0, 0]) - frame[0]
    fitting = (frame[2] - margin - edges[:, 2].max()) / pitch
    count = round(fitting) if abs(fitting - round(fitting)) <= 0.1 and fitting < MOST_COLUMNS - 1 else 0
    return [pitch * (index + 1) for index in range(count)]


def _trailing_groups(drawn: DrawnBoxes) -> list[Ints]:
    """The two runs of siblings that end with the last element and stand most apart from what came before them."""
    found, last = [], len(drawn) - 1
    gaps = np.maximum(drawn.edges[1:, :2] - drawn.edges[:-1, 2:], 0).max(1, initial=0)
    for first in range(last - 1, max(last - LARGEST_LOOSE_GROUP, -1), -1):
        if (drawn.holds[:, first] != drawn.holds[:, last]).any():
            break
        if not (drawn.labels[first:] == drawn.labels[last]).all() or first == last - 1:
            apart = (gaps[first - 1] if first and not drawn.holds[first - 1, first] else WIDEST_GAP) + TOLERANCE
            found.append((apart / (gaps[first:].max() + TOLERANCE), first))
    return [np.arange(first, last + 1) for apart, first in sorted(found)[-2:] if apart > 0.8]


def _copy(drawn: DrawnBoxes, members: Ints, shift: Floats, origin: Origin, evidence: Evidence) -> Candidates:
    boxes = drawn.boxes[members]
    boxes[:, :2] += shift
    return block(drawn.labels[members], boxes, members, origin, evidence)


def _offsets(drawn: DrawnBoxes, index: int) -> Floats:
    """[N, 2] from each element to this one; 0 along an axis on which their starts, middles or ends line up."""
    change = drawn.edges[index] - drawn.edges
    start, end = change[:, :2], change[:, 2:]
    lined_up = np.minimum(np.minimum(np.abs(start), np.abs(end)), np.abs(start + end) / 2) <= TOLERANCE
    return np.where(lined_up, 0, start)


def _twins(drawn: DrawnBoxes, index: int) -> Ints:
    """The other elements of its label that are about as wide, and not of a wholly different height."""
    ratio = np.abs(np.log(drawn.boxes[:, 2:] / drawn.boxes[index, 2:]))
    alike = (drawn.labels == drawn.labels[index]) & (ratio[:, 0] < 0.1) & (ratio[:, 1] < 0.5)
    alike &= ~drawn.holds[index] & ~drawn.holds[:, index]
    alike[index] = False
    return np.flatnonzero(alike)


def _container_contents(drawn: DrawnBoxes, members: Ints, twins: Ints) -> Iterator[Candidates]:
    """What the latest filled twin holds, in this container; and what this holds, in the first twin that lacks it."""
    container, counts = members[0], drawn.holds[twins].sum(1)
    filled, emptier = twins[counts > 0], twins[counts < len(members) - 1]
    emptier = emptier[(drawn.boxes[emptier, :2] > drawn.edges[container, 2:] - TOLERANCE).any(1)]
    pairs = [(filled[-1], container, 0)] if len(filled) else []
    pairs += [(container, emptier[0], 1)] if len(emptier) else []
    for source, target, variant in pairs:
        children = np.flatnonzero(drawn.holds[source])[:LARGEST_BLOCK]
        evidence = Evidence(len(children) - drawn.holds[target].sum(), len(filled), len(members), variant)
        yield _copy(drawn, children, drawn.boxes[target, :2] - drawn.boxes[source, :2], Origin.CONTAINER_REST, evidence)


def _next_container(drawn: DrawnBoxes, members: Ints, twins: Ints) -> Iterator[Candidates]:
    """The next one like this container, or lone element, with all that it holds."""
    container = members[0]
    lacking = drawn.holds[twins[-1]].sum() + 1 - len(members) if len(twins) else 0
    offsets, continues = _offsets(drawn, container)[twins], False
    for axis in (0, 1):
        in_line = twins[(offsets[:, 1 - axis] == 0) & (offsets[:, axis] > 0)]
        if len(in_line):
            before, continues = in_line[drawn.boxes[in_line, axis].argmax()], True
            step = np.zeros(2)
            step[axis] = drawn.edges[container, axis + 2] - drawn.edges[before, axis + 2]
            evidence = Evidence(lacking, len(in_line) * len(members), len(members))
            yield from _next_unit(drawn, members, step, Origin.CONTAINER_NEXT, evidence)
    if not continues or not (offsets[:, 1] == 0).any():
        yield from _first_repeats(drawn, members, below=not continues)


def _next_unit(
    drawn: DrawnBoxes, members: Ints, step: Floats, origin: Origin, evidence: Evidence
) -> Iterator[Candidates]:
    """A copy one step on. Where a line has no room for it, it starts the next line; where a frame ends, nothing."""
    bounds, frame = drawn.bounds(members), drawn.frame_around(members)
    if step[0] > 0 and bounds[2] + step[0] > frame[2] + TOLERANCE:
        head, size = members[0], bounds[2:] - bounds[:2]
        twins = _twins(drawn, head)
        offsets = _offsets(drawn, head)[twins]
        in_line, above = offsets[offsets[:, 1] == 0, 0], offsets[(offsets[:, 0] == 0) & (offsets[:, 1] > size[1]), 1]
        gap = np.clip(step[0] - size[0], 0, WIDEST_GAP)
        step = np.array([-in_line.max(initial=step[0]), above.min() if len(above) else size[1] + gap])
        evidence = evidence._replace(wraps=1)
    if bounds[3] + step[1] <= frame[3] + TOLERANCE:
        yield _copy(drawn, members, step, origin, evidence)


def _first_repeats(drawn: DrawnBoxes, members: Ints, below: bool = True) -> Iterator[Candidates]:
    """A second copy, where no spacing is known yet: beside the first in columns that fill the frame, and below it."""
    bounds, frame = drawn.bounds(members), drawn.frame_around(members)
    width, height = bounds[2:] - bounds[:2]
    level = (drawn.edges[:, 1] < bounds[3]) & (drawn.edges[:, 3] > bounds[1])
    margin = bounds[0] - drawn.edges[level & (drawn.edges[:, 2] <= bounds[0] + 1), 2].max(initial=frame[0])
    room, usual = frame[2] - margin - bounds[0], float(np.clip(margin, USUAL_GAP / 2, 1.5 * USUAL_GAP))
    steps = {}
    if (columns := (room + TOLERANCE) // (width + TOLERANCE * (margin > 0))) >= 2:
        gap = (room - columns * width) / (columns - 1)
        steps[0] = width + (max(gap, 0) if gap <= 2 * WIDEST_GAP and columns <= MOST_COLUMNS else usual), 0
    if below:
        is_one_piece = len(members) == 1 or drawn.holds[members[0], members[1:]].all()
        inner = (drawn.edges[members[1:], 1] - drawn.edges[members[:-1], 3]).max(initial=0)
        steps[1] = 0, height + (usual if is_one_piece else np.clip(2 * inner, USUAL_GAP, WIDEST_GAP))
        if is_one_piece and width > 3 * height:
            steps[2] = 0, height
    for variant, step in steps.items():
        if bounds[2] + step[0] <= frame[2] + TOLERANCE and bounds[3] + step[1] <= frame[3] + TOLERANCE:
            evidence = Evidence(period=len(members), variant=variant)
            yield _copy(drawn, members, np.array(step), Origin.FIRST_REPEAT, evidence)


def _earlier_matches(drawn: DrawnBoxes, costs: Floats) -> list[int]:
    """Earlier elements that the last one may be a repeat of: the likest, and the latest above it and left of it."""
    offsets = _offsets(drawn, len(drawn) - 1)[:-1]
    alike = (drawn.labels[:-1] == drawn.labels[-1]) & (np.arange(len(costs)) >= len(costs) - LARGEST_BLOCK)
    found = np.flatnonzero(alike & offsets.any(1))
    above, left = (found[(offsets[found, 1 - axis] == 0) & (offsets[found, axis] > 0)] for axis in (1, 0))
    likest = found[np.argsort(costs[found] - 0.02 * found)[:2]]
    matches = sorted({*likest.tolist(), *above[-2:].tolist(), *left[-1:].tolist()}, reverse=True)

    def is_multiple(match: int, nearer: int) -> bool:
        """Two rows of a list are not one repeat of it."""
        period, times = len(costs) - nearer, (len(costs) - match) / (len(costs) - nearer)
        repeating = (drawn.labels[match + 1 + period :] == drawn.labels[match + 1 : -period]).all()
        in_step = np.abs(offsets[match] - times * offsets[nearer]).max() <= max(
            2 * TOLERANCE, 0.2 * offsets[nearer].max()
        )
        return times.is_integer() and bool(repeating and in_step)

    return [
        match for place, match in enumerate(matches) if not any(is_multiple(match, other) for other in matches[:place])
    ]


def _pattern_repeats(drawn: DrawnBoxes, match: int, cost: float) -> Iterator[Candidates]:
    """What followed `match` follows the last element: up to the end of this repeat, or else one whole repeat."""
    last, offset = len(drawn) - 1, _offsets(drawn, len(drawn) - 1)[match]
    axis, period = int(offset[1] > 0 or offset[0] == 0), last - match
    same_size = np.abs(drawn.boxes[period:, 2:] - drawn.boxes[:-period, 2:]).min(1) <= TOLERANCE
    repeating = ((drawn.labels[period:] == drawn.labels[:-period]) & same_size)[::-1]
    evidence = Evidence(cost, int(np.append(repeating, False).argmin()), period)

    # One repeat ends, and the next begins, at the widest gap.
    starts, ends = drawn.edges[match + 1 :, axis], drawn.edges[match:last, axis + 2]
    gaps = np.minimum.accumulate(starts[::-1])[::-1] - np.maximum.accumulate(ends)
    remaining = int((gaps >= gaps.max() - 1).argmax())
    members = np.arange(match + 1, match + 1 + (remaining or period))

    growth = drawn.boxes[last, 2:] - drawn.boxes[match, 2:]
    beyond = drawn.edges[members, :2] >= drawn.edges[match, 2:] - TOLERANCE
    beyond[:, 0] &= ~beyond[:, 1]
    along = np.arange(2) == axis
    # The pitch stays; or the gaps stay; or the pitch of the middles stays.
    shifts = [offset, offset + growth * (beyond if remaining else along), offset + growth / 2 * (offset != 0) * [1, 0]]
    for variant, shift in enumerate(shifts):
        if variant and np.abs(shift - offset).max() <= TOLERANCE / 2:
            continue
        if remaining:
            yield _copy(drawn, members, shift, Origin.PATTERN_REST, evidence._replace(variant=variant))
        elif not offset.all():
            yield from _next_unit(drawn, members, shift, Origin.PATTERN_NEXT, evidence._replace(variant=variant))
