"""Candidates by analogy: the next element stands to the last one as some earlier element stood to the one before it.

The earlier pair comes from the same design, or from a design in the user's library.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints

from .candidates import Candidates, Evidence, Origin, aligned, block, singles
from .canvas import TOLERANCE, DrawnBoxes

CONTEXT_WEIGHTS = np.array([1, 0.6, 0.35], np.float32)  # of the last element and the two before it
OWN_NEIGHBOURS, LIBRARY_NEIGHBOURS = 5, 10
LARGEST_LIBRARY_BLOCK = 8


def contexts(drawn: DrawnBoxes) -> Floats:
    """[N, 3, 5] for each element and the two before it: label, size, and step from the one before, on a log scale."""
    shape = np.concatenate([drawn.boxes[:, 2:], np.diff(drawn.boxes[:, :2], axis=0, prepend=0)], 1)
    each = np.full((len(drawn) + 2, 5), -1, np.float32)
    each[2:, 0], each[2:, 1:] = drawn.labels, np.sign(shape) * np.log1p(np.abs(shape) / TOLERANCE)
    return np.stack([each[2:], each[1:-1], each[:-2]], 1)


def context_costs(known: Floats, context: Floats) -> Floats:
    differences = np.minimum(np.abs(known[..., 1:] - context[:, 1:]), 1.5) @ np.ones(4, np.float32)
    return (differences + 3 * (known[..., 0] != context[:, 0])) @ CONTEXT_WEIGHTS


def transferred(before: Floats, after: Floats, last: Floats) -> Floats:
    """[2 N, 4] `after`, standing to `last` as it stood to `before`: at its own left and size, then following."""
    beyond = after[:, :2] >= before[:, :2] + before[:, 2:] - TOLERANCE / 2
    beyond[:, 0] &= ~beyond[:, 1]
    start = after[:, :2] - before[:, :2] + last[:2] + beyond * (last[2:] - before[:, 2:])
    size = np.where(np.abs(after[:, 2:] - before[:, 2:]) < TOLERANCE / 2, last[2:], after[:, 2:])
    staying = after.copy()
    staying[:, 1] = start[:, 1]
    return np.concatenate([staying, np.concatenate([start, size], 1)])


def own_analogies(drawn: DrawnBoxes, costs: Floats) -> Candidates:
    """`costs` say how unlike the last element's situation each earlier element's was."""
    near = np.argsort(costs - 0.01 * np.arange(len(costs)))[:OWN_NEIGHBOURS]
    boxes, sources = transferred(drawn.boxes[near], drawn.boxes[near + 1], drawn.boxes[-1]), np.tile(near + 1, 2)
    costs = np.tile(costs[near], 2)
    if len(near):  # words differ in length, so the likest also comes at the usual width of its kind
        label, height = drawn.labels[sources[0]], drawn.boxes[sources[0], 3]
        peers = (drawn.labels == label) & (np.abs(drawn.boxes[:, 3] - height) <= TOLERANCE / 2)
        usual = boxes[len(near)].copy()
        usual[2:] = np.median(drawn.boxes[peers, 2][-5:]), height
        boxes, sources, costs = np.vstack([boxes, usual]), np.append(sources, sources[0]), np.append(costs, costs[0])
    return singles(drawn.labels[sources], boxes, sources, Origin.ANALOGY, costs)


class LibrarySequences:
    """Finished designs, searched for situations like the present one. A row is one element of one design."""

    def __init__(self, designs: Sequence[DrawnBoxes]) -> None:
        self.designs, lengths = designs, [len(design) for design in designs]
        self.starts = np.cumsum([0, *lengths])
        self.labels = np.concatenate([design.labels for design in designs])
        self.boxes = np.concatenate([design.boxes for design in designs])
        self.owners = np.repeat(np.arange(len(designs)), lengths)
        known = np.concatenate([contexts(design) for design in designs])
        followed = np.flatnonzero(self.owners[:-1] == self.owners[1:])
        rows = {int(label): followed[self.labels[followed] == label] for label in np.unique(self.labels[followed])}
        self._by_label = {label: (found, known[found]) for label, found in rows.items()}

    def candidates(self, drawn: DrawnBoxes, context: Floats) -> Iterator[Candidates]:
        """`context` is that of the last element. Sources count on from the drawn elements."""
        if (label := int(drawn.labels[-1])) not in self._by_label:
            return
        rows, known = self._by_label[label]
        costs = context_costs(known, context)
        nearest = np.argsort(costs, kind="stable")[:LIBRARY_NEIGHBOURS]
        rows, costs = rows[nearest], costs[nearest]
        members = self._rest_of_container(int(rows[0]) + 1)
        if len(members) > 1:
            boxes = self.boxes[members] + [*(drawn.boxes[-1, :2] - self.boxes[rows[0], :2]), 0, 0]
            yield block(self.labels[members], boxes, len(drawn) + members, Origin.LIBRARY_REST, Evidence(costs[0]))
        after = np.tile(rows + 1, 2)
        boxes = np.maximum(
            transferred(self.boxes[rows], self.boxes[rows + 1], drawn.boxes[-1]), [-np.inf, -np.inf, 1, 1]
        )
        boxes, _ = aligned(self.labels[after], boxes, drawn)
        yield singles(self.labels[after], boxes, len(drawn) + after, Origin.LIBRARY, np.tile(costs, 2))

    def _rest_of_container(self, row: int) -> Ints:
        """The row with all that it holds, or else with what follows it in its container; nothing if that is much."""
        design, start = self.designs[self.owners[row]], self.starts[self.owners[row]]
        index = row - start
        holders = [index] if design.holds[index].any() else design.holders([index])[:1].tolist()
        held = np.flatnonzero(design.holds[holders].any(0))
        members = np.union1d([index], held[held > index])
        return start + members[: len(members) * (len(members) <= LARGEST_LIBRARY_BLOCK)]
