"""Features of how a candidate keeps to the habits of the design so far: its usual steps, and its even lines."""

import numpy as np

from layoutstudio.engine.tokens import Flags, Floats, Ints

from .candidates import Candidates
from .canvas import TOLERANCE, DrawnBoxes


def track_record(rows: Candidates, drawn: DrawnBoxes) -> Floats:
    """How often the step to it would have been right before: in its label, in its place too, and in its size too.

    The step is from the member before it in its block, or else from the last element.
    """
    follows = np.append(False, rows.groups[1:] == rows.groups[:-1])
    previous = np.arange(len(follows)) - 1
    labels = np.where(follows, rows.labels[previous], drawn.labels[-1])
    boxes = np.where(follows[:, None], rows.boxes[previous], drawn.boxes[-1])
    occasions = labels[:, None] == drawn.labels[:-1]
    named = occasions & (rows.labels[:, None] == drawn.labels[1:])
    near = np.abs(_steps(boxes, rows.boxes)[:, :, None] - _steps(drawn.boxes[:-1], drawn.boxes[1:])[:, None]) < 3
    stepped = (near[0] | near[2]) & (near[1] | near[3])
    ratios = np.abs(np.log(rows.boxes[:, 2:]).T[:, :, None] - np.log(drawn.boxes[1:, 2:]).T[:, None])
    placed = named & stepped
    outcomes = np.stack([named, placed, placed & (ratios[0] + ratios[1] < 0.3)])
    recency = occasions * 0.5 ** np.cumsum(occasions[:, ::-1], 1)[:, ::-1]
    counts, total = outcomes.sum(2), occasions.sum(1)
    columns = [total, *counts, *((counts + 0.5) / (total + 1)), *(outcomes * recency).sum(2)]
    return np.column_stack([*columns, (counts[2] + 0.5) / (counts[1] + 1), stepped.sum(1), near[3].sum(1)])


def _steps(before: Floats, after: Floats) -> Floats:
    """[4, N] across and down from start to start, then the gaps across and down."""
    pitch = (after[:, :2] - before[:, :2]).T
    return np.concatenate([pitch, pitch - before[:, 2:].T])


def balance(rows: Candidates, drawn: DrawnBoxes, frame: Floats, siblings: Flags) -> Floats:
    """For its line and its column in the frame: how many they have, and how even their margins are without and with it.

    A line that is centred already is finished, and one that the candidate would centre is not.
    """
    start, end = rows.boxes[:, :2], rows.boxes[:, :2] + rows.boxes[:, 2:]
    same, columns = rows.labels[:, None] == drawn.labels, list[Floats | Ints]()
    for axis, across in ((0, 1), (1, 0)):
        level = (drawn.edges[:, across] < end[:, across, None]) & (drawn.edges[:, across + 2] > start[:, across, None])
        line = level & siblings
        first = np.minimum(np.where(line, drawn.edges[:, axis], np.inf).min(1), start[:, axis])
        last = np.where(line, drawn.edges[:, axis + 2], first[:, None]).max(1)
        peers = line & same
        first_peer = np.minimum(np.where(peers, drawn.edges[:, axis], np.inf).min(1), start[:, axis])
        for margin in (first - frame[:, axis], first_peer - frame[:, axis]):
            unevenness = frame[:, axis + 2] - margin - np.stack([last, np.maximum(last, end[:, axis])])
            columns += [np.abs(unevenness[0]), unevenness[1], unevenness[1] / (end - start)[:, axis]]
        reached = (np.abs(drawn.edges[:, axis + 2] - last[:, None]) < TOLERANCE) & ~level
        columns += [line.sum(1), peers.sum(1), reached.sum(1)]
    return np.column_stack(columns)
