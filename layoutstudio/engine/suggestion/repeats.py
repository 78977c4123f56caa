"""Blocks that repeat the user's own design: the rest of this card, another row like the last, a grid's next line.

Containers are compared by what they hold, whatever the order of drawing. Elements without a container, such as a
label with its input, are found to repeat by that order. The ranker decides which of the copies is likely.
"""

from collections.abc import Iterator

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints

from .candidates import Candidates, Evidence, Origin, block
from .canvas import TOLERANCE, DrawnBoxes

LARGEST_BLOCK = 24
USUAL_GAP, WIDEST_GAP = 16.0, 48.0


def repeats(drawn: DrawnBoxes, costs: Floats) -> Iterator[Candidates]:
    """`costs` say how unlike the last element's situation each earlier element's was."""
    last = len(drawn) - 1
    for container in [last, *drawn.holders([last])[:2].tolist()]:
        yield from _container_repeats(drawn, container)
    for echo in _echoes(drawn, costs):
        yield from _pattern_repeats(drawn, echo, float(costs[echo]))
    for size in range(2, min(len(drawn), 4) + 1):
        members = np.arange(len(drawn) - size, len(drawn))
        holders = drawn.holds[:, members]
        are_siblings = (holders == holders[:, :1]).all() and not drawn.holds[members].any()
        if are_siblings and drawn.labels[members[0]] not in drawn.labels[members[1:]]:
            yield from _first_repeats(drawn, members)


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


def _container_repeats(drawn: DrawnBoxes, container: int) -> Iterator[Candidates]:
    """For a container, or a lone element: the children that its twin has, and the next one like it."""
    members, twins = np.append(container, np.flatnonzero(drawn.holds[container])), _twins(drawn, container)
    if len(members) > LARGEST_BLOCK:
        return
    filled, lacking = twins[drawn.holds[twins].any(1)], 0
    if len(filled):
        twin = filled[-1]
        children = np.flatnonzero(drawn.holds[twin])[:LARGEST_BLOCK]
        lacking = len(children) + 1 - len(members)
        evidence = Evidence(lacking, len(twins), len(members))
        shift = drawn.boxes[container, :2] - drawn.boxes[twin, :2]
        yield _copy(drawn, children, shift, Origin.CONTAINER_REST, evidence)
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
        steps[0] = width + (max(gap, 0) if gap <= WIDEST_GAP and columns <= 6 else usual), 0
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


def _echoes(drawn: DrawnBoxes, costs: Floats) -> list[int]:
    """Earlier elements that the last one may be a repeat of: the likest, and the latest above it and left of it."""
    offsets = _offsets(drawn, len(drawn) - 1)[:-1]
    alike = (drawn.labels[:-1] == drawn.labels[-1]) & (np.arange(len(costs)) >= len(costs) - LARGEST_BLOCK)
    found = np.flatnonzero(alike & offsets.any(1))
    above, left = (found[(offsets[found, 1 - axis] == 0) & (offsets[found, axis] > 0)] for axis in (1, 0))
    likest = found[np.argsort(costs[found] - 0.02 * found)[:2]]
    return sorted({*likest.tolist(), *above[-2:].tolist(), *left[-1:].tolist()}, reverse=True)


def _pattern_repeats(drawn: DrawnBoxes, echo: int, cost: float) -> Iterator[Candidates]:
    """What followed `echo` follows the last element: up to the end of this repeat, or else one whole repeat."""
    last, offset = len(drawn) - 1, _offsets(drawn, len(drawn) - 1)[echo]
    axis, period = int(offset[1] > 0 or offset[0] == 0), last - echo
    same_size = np.abs(drawn.boxes[period:, 2:] - drawn.boxes[:-period, 2:]).min(1) <= TOLERANCE
    repeating = ((drawn.labels[period:] == drawn.labels[:-period]) & same_size)[::-1]
    evidence = Evidence(cost, int(np.append(repeating, False).argmin()), period)

    # One repeat ends, and the next begins, at the widest gap.
    starts, ends = drawn.edges[echo + 1 :, axis], drawn.edges[echo:last, axis + 2]
    gaps = np.minimum.accumulate(starts[::-1])[::-1] - np.maximum.accumulate(ends)
    remaining = int((gaps >= gaps.max() - 1).argmax())
    members = np.arange(echo + 1, echo + 1 + (remaining or period))

    growth = drawn.boxes[last, 2:] - drawn.boxes[echo, 2:]
    beyond = drawn.edges[members, :2] >= drawn.edges[echo, 2:] - TOLERANCE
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
