"""From sampled candidates to one that can be shown: choose, untangle, snap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import likeness, lines
from layoutstudio.engine.cleanup.board import Board
from layoutstudio.engine.cleanup.snap import snap
from layoutstudio.engine.cleanup.untangle import part, relocate, without_doubles, worst_offender
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Flags, to_edges, to_numbers

from .stage import Stage

REACH = 2.0
GOOD_ENOUGH = 0.06  # below this all candidates tie, or the plainest kind of design would always win


class Tidied(NamedTuple):
    board: Board
    kept: Flags  # which of the movable boxes are still there
    collisions: int  # those that could not be removed


def roughness(board: Board) -> float:
    """How much mending a raw candidate needs, per box: its collisions, and its distance from lining up."""
    count = len(board) - board.fixed
    collisions = board.relations.severity.sum() + np.triu(board.relations.doubles, 1).sum()
    place = lines(board.edges)
    gaps = np.abs(place[board.fixed :, None] - place).min(2) + np.eye(len(board))[board.fixed :]
    raggedness = 0 if board.overlaps else 10 * gaps.min(1).clip(max=0.03).sum()
    return max(float(collisions + raggedness) / count, GOOD_ENOUGH)


def costs(boards: Sequence[Board], stage: Stage, shown: Sequence[Proposal], consensus: bool = False) -> list[float]:
    """Being rough costs, and so does being like what was `shown`. With `consensus`, being like the others pays."""
    earlier = [
        (to_numbers(proposal.elements, stage.kit), to_edges([e.bounds for e in proposal.elements], stage.frame))
        for proposal in shown[-8:]
    ]

    def cost(board: Board) -> float:
        sameness = max((likeness(*board.movable, *other) for other in earlier), default=0)
        support = sum(likeness(*board.movable, *other.movable) for other in boards) / len(boards) if consensus else 0
        return roughness(board) + sameness - 3 * support

    return [cost(board) for board in boards]


def ranked_by_cost(
    boards: Sequence[Board], stage: Stage, shown: Sequence[Proposal], consensus: bool = False
) -> list[Board]:
    return [boards[place] for place in np.argsort(costs(boards, stage, shown, consensus), kind="stable")]


def tidy(stage: Stage, board: Board, may_drop: bool) -> Tidied:
    """Boxes that cannot be parted are dropped if that is allowed, and otherwise moved to where there is room."""
    fixed, present = board.fixed, np.arange(len(board))
    if may_drop and not (kept := without_doubles(board)).all():
        board, present = board.only(kept), present[kept]
    total = len(kept) if may_drop else len(board)
    for _ in range(len(board) - fixed):
        parted = part(board)
        if (offender := worst_offender(parted)) is None:
            board = parted
            break
        if may_drop:
            kept = np.arange(len(board)) != offender
            board, present = board.only(kept), present[kept]
        elif moved := relocate(parted, offender):
            board = moved
        else:
            board = parted
            break
    if len(board) > fixed:
        board = snap(board, REACH, stage.grid)
    if may_drop and not (kept := np.r_[np.ones(fixed, bool), stage.clear_of_the_rest(board.edges[fixed:])]).all():
        board, present = board.only(kept), present[kept]
    return Tidied(board, np.isin(np.arange(fixed, total), present), int(board.relations.colliding.sum()))


def best_of(stage: Stage, ranked: Sequence[Board], may_drop: bool) -> Tidied:
    """The first candidate that tidies without loss, or else the one that loses least."""
    results = []
    for board in ranked:
        results.append(result := tidy(stage, board, may_drop))
        if not result.collisions and result.kept.mean() >= 0.8:
            return result
    return min(results, key=lambda result: (result.collisions, -result.kept.sum()))
