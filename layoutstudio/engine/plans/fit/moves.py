"""The search's moves: one random change to each plan of a population."""

from enum import IntEnum

import numpy as np

from layoutstudio.engine.tokens import Flags, Floats, Ints

from .costs import Costs
from .pieces import RoomPieces
from .slicing import EDGE, LEVELS, Slicings


class Move(IntEnum):
    """What is done to a piece, or to its block: the pieces that were cut apart with it last."""

    SWAP = 0
    SHIFT = 1
    SHIFT_BLOCK = 2
    RECUT = 3  # the cut beside it gets another level
    MIRROR = 4
    TURN = 5
    REWEIGH = 6
    SNAP = 7
    TOGGLE = 8  # a piece that may be left out comes or goes


EXPLORING = np.cumsum([0.22, 0.26, 0.05, 0.09, 0.07, 0.04, 0.15, 0.03, 0.09])
POLISHING = np.cumsum([0.12, 0.12, 0.02, 0.06, 0.04, 0.02, 0.50, 0.06, 0.06])
_LEVEL_STEPS = np.array([-2, -1, -1, 0, 0, 0, 1, 1, 1, 1, 1, 2])


def moved(plans: Slicings, costs: Costs, kinds: RoomPieces, chances: Floats, rng: np.random.Generator) -> Slicings:
    """Costly pieces are picked more often. Many go beside one of their partners, and a hall to the front door."""
    pick_weights, optional, partners = np.minimum(costs.by_piece, 8) + 1.5, kinds.optional, kinds.partners
    order, levels, snaps, weights, counts = Slicings._make(array.copy() for array in plans)
    pieces, size = order.shape
    plan, places, uniform = np.arange(size), np.arange(pieces + 1)[:, None], rng.random((9, size))
    move, side = chances.searchsorted(uniform[0]), (uniform[1] < 0.5).astype(np.intp)
    place_of = np.empty_like(order)
    place_of[order, plan] = places[:-1]
    odds = (pick_weights[order, plan] * (places[:-1] < counts)).cumsum(0)
    mine = (odds < uniform[2] * odds[-1]).sum(0)
    toggles = move == Move.TOGGLE
    if len(optional):
        mine = np.where(toggles, place_of[optional.take((uniform[3] * len(optional)).astype(np.intp)), plan], mine)
    else:
        toggles[:] = False
    piece = order[mine, plan]
    partner = partners[piece, (uniform[4] * partners.shape[1]).astype(np.intp)]
    partner = place_of[np.where(kinds.is_corridor.take(piece) & (uniform[4] < 0.6), costs.entrance, partner), plan]
    is_aimed = (partner < counts) & (partner != mine) & (toggles | ((uniform[5] < 0.4) & (move != Move.SWAP)))
    other = np.where(is_aimed, partner, (uniform[6] * counts).astype(np.intp))
    step = _LEVEL_STEPS.take((uniform[7] * len(_LEVEL_STEPS)).astype(np.intp))

    depth = np.maximum(levels[mine, plan], levels[mine + 1, plan])
    is_outer = levels < np.maximum(depth - (uniform[8] < 0.3), 0)
    start = (places * (is_outer & (places <= mine))).max(0)
    end = np.where(is_outer & (places > mine), places, pieces).min(0)
    within = (places > start) & (places < end)

    at = np.flatnonzero(move == Move.SWAP)
    order[mine[at], at], order[other[at], at] = order[other[at], at], order[mine[at], at]
    at = np.flatnonzero(move == Move.RECUT)
    levels[mine[at] + side[at], at] += np.where(step[at] == 0, -1, step[at])
    at = np.flatnonzero(move == Move.SNAP)
    snaps[mine[at] + side[at], at] ^= True
    levels += (within & (move == Move.TURN)) * np.where(side & (depth > 1), -1, 1)
    at = np.flatnonzero(move == Move.REWEIGH)
    change = weights[piece[at], at] * np.expm1(rng.normal(0, 0.05 + 0.25 * uniform[3, at] ** 2)).astype(np.float32)
    weights[piece[at], at] += change
    beside = order[(mine[at] + 2 * side[at] - 1) % counts[at], at]  # half of the time, a neighbour pays for it
    weights[beside, at] = np.maximum(weights[beside, at] - change * (uniform[8, at] < 0.5), 0.3)

    is_block = move == Move.SHIFT_BLOCK
    first, stop = np.where(is_block, start, mine), np.where(is_block, end, mine + 1)
    leaves = toggles & (mine < counts) & (counts > 1)
    shifts = ((move == Move.SHIFT) | is_block | toggles) & ((other < first) | (other >= stop)) | leaves
    target = np.where(leaves, pieces, other + side)
    at = np.flatnonzero(shifts)
    levels[stop[at], at] = np.minimum(levels[first[at], at], levels[stop[at], at])
    level = (np.maximum(levels[other, plan], levels[other + 1, plan]) + step).clip(0, LEVELS - 1)
    levels += (within & is_block & shifts) * (level + 1 - depth + (uniform[3] < 0.5))
    before = (side == 0) & ~leaves
    levels[first[at], at] = np.where(before, levels[target, plan], level)[at]
    at = np.flatnonzero(shifts & before)
    levels[target[at], at] = level[at]
    counts += (toggles & shifts) * np.where(leaves, -1, 1)
    weights = _kept_sum(weights, piece, partners[:, 0], (toggles & shifts) * np.where(leaves, 1, -1))

    sources = _shifted(places, first, stop, target, shifts)
    mirrored = (move == Move.MIRROR) & (places >= start) & (places < end)
    order = order[np.where(mirrored, start + end - 1 - places, sources)[:-1], plan]
    sources = np.where(mirrored & within, start + end - places, sources)
    levels, snaps = levels[sources, plan], snaps[sources, plan]
    levels = np.where(levels >= LEVELS, LEVELS - 2 + levels % 2, np.maximum(levels, 0))
    return Slicings(order, np.where((places == 0) | (places >= counts), EDGE, levels), snaps, weights, counts)


def _kept_sum(weights: Floats, piece: Ints, owners: Ints, sign: Ints) -> Floats:
    """A piece that comes takes its floor from its first partner, and one that goes gives it back."""
    at = np.flatnonzero(sign)
    owner = owners.take(piece[at])
    weights[owner, at] = np.maximum(
        weights[owner, at] + 0.6 * sign[at] * weights[piece[at], at], 0.6 * weights[owner, at]
    )
    return weights


def _shifted(places: Ints, first: Ints, stop: Ints, target: Ints, shifts: Flags) -> Ints:
    """Where each place gets its piece from, when those from `first` to `stop` move to just before `target`."""
    low, high = np.minimum(first, target), np.maximum(stop, target)
    turn = np.where(target < first, first - target, stop - first)
    return np.where(shifts & (places >= low) & (places < high), low + (places - low + turn) % (high - low), places)
