"""What the ranker is told about each candidate. A change here needs new rankers."""

import numpy as np

from layoutstudio.engine.boxes import iou
from layoutstudio.engine.tokens import Floats, Ints

from .candidates import Candidates, Origin, within
from .canvas import TOLERANCE, DrawnBoxes, edges_of
from .habits import balance, track_record
from .prediction import SCORE_COLUMNS, SlotPredictions

FAR = 9999.0
VOTERS = [[Origin.CONTAINER_REST, Origin.PATTERN_REST], [Origin.CONTAINER_NEXT, Origin.PATTERN_NEXT]]
VOTERS += [[Origin.FIRST_REPEAT], [Origin.ANALOGY], [Origin.LIBRARY_REST, Origin.LIBRARY]]
_VOTER_OF = np.array([[origin in voter for voter in VOTERS] for origin in Origin], float)


def votes(rows: Candidates, agreeing: Floats) -> Floats:
    """[rows, 3 voters] how many candidates of each kind agree with each, how strongly, and their longest run."""
    close, kinds = agreeing > 0.7, _VOTER_OF[rows.origins]
    strength = kinds * np.exp(-np.abs(rows.evidence[:, :1]) / 2)
    repeats = rows.evidence[:, 1] / np.maximum(rows.evidence[:, 2], 1)
    runs = np.column_stack([(close * rows.evidence[:, 1]).max(1), (close * repeats).max(1)])
    return np.hstack([close @ kinds, (close * agreeing) @ strength, runs])


def features(rows: Candidates, voted: Floats, drawn: DrawnBoxes, prediction: SlotPredictions | None) -> Floats:
    """Without a prediction no feature depends on what a label means, so one ranker serves every such kit."""
    scores = prediction.scores(rows.labels, rows.boxes) if prediction else np.zeros((len(rows.labels), SCORE_COLUMNS))
    labels = np.column_stack([rows.labels, np.full(len(rows.labels), drawn.labels[-1])]) * (prediction is not None)
    likeness, record, (place, evenness, neighbours) = (
        _likeness(rows, drawn),
        track_record(rows, drawn),
        _place(rows, drawn),
    )
    shared = np.column_stack([scores[:, 4], voted[:, len(VOTERS) : 2 * len(VOTERS)].sum(1), likeness[:, 0]])
    columns = [rows.origins[:, None], rows.evidence, voted, scores, labels, likeness, place]
    columns += [_membership(rows, drawn, shared), _members_above(rows, likeness[:, 0]), shared - shared.max(0)]
    columns += [np.tile(_situation(drawn), (len(labels), 1)), record, evenness, neighbours * (prediction is not None)]
    return np.hstack(columns, dtype=np.float32)


def _situation(drawn: DrawnBoxes) -> Floats:
    """The same for every candidate: how far the design has come, and how full the last element's container is."""
    others, last, holders = drawn.edges[:-1], drawn.edges[-1], drawn.holders([len(drawn) - 1])
    frame = drawn.frame_around(np.array([len(drawn) - 1]))
    siblings = np.flatnonzero(drawn.holds[holders[0]]) if len(holders) else np.arange(len(drawn))
    padding = np.abs(drawn.bounds(siblings) - frame)
    behind = ((others[:, 1] > last[3]) | ((others[:, 0] > last[2]) & (others[:, 3] > last[1]))).sum()
    facts = [len(drawn), drawn.canvas[0], *drawn.boxes[-1, 2:], len(holders), len(siblings), behind]
    room = [*(frame[2:] - last[2:]), *(padding[2:] - padding[:2]), drawn.canvas[1] - drawn.edges[:, 3].max()]
    return np.array([*facts, *room, drawn.labels[-1] in drawn.labels[:-1]])


def _likeness(rows: Candidates, drawn: DrawnBoxes) -> Floats:
    """How it resembles the drawn elements, and for a copy whether the same step would have been right last time."""
    same, boxes = rows.labels[:, None] == drawn.labels, rows.boxes
    copied = (rows.sources >= 0) & (rows.sources < len(drawn))
    sources = np.where(copied, rows.sources, 0)
    shift = (boxes[:, :2] - drawn.boxes[sources, :2]) * copied[:, None]
    earlier = drawn.edges[sources] - np.tile(shift, 2)
    repeated = np.where(copied, (iou(earlier, drawn.edges) * same).max(1), -1)
    sides = np.minimum(boxes[:, None, 2:], drawn.boxes[:, 2:]) / np.maximum(boxes[:, None, 2:], drawn.boxes[:, 2:])
    fit, peers = sides[..., 0] * sides[..., 1], same & (sides[..., 1] > 0.85)
    count = np.maximum(peers.sum(1), 1)
    columns = [repeated, *shift.T, np.where(copied, len(drawn) - sources, -1), same.sum(1), peers.sum(1)]
    columns += [(same & (fit > 0.93)).sum(1), (peers * fit).sum(1) / count, (peers & (fit > 0.72)).sum(1) / count]
    columns += [(same * fit).sum(1) / np.maximum(same.sum(1), 1), same[:, -1], drawn.holds[sources].sum(1) * copied]
    return np.column_stack(columns)


def _place(rows: Candidates, drawn: DrawnBoxes) -> tuple[Floats, Floats, Ints]:
    """Where it lies to the last element, its neighbours and its container; its balance there; and their labels."""
    boxes, edges, others, each = rows.boxes, edges_of(rows.boxes), drawn.edges, np.arange(len(rows.labels))
    inside = within(edges, others, fills=True)
    parent, is_held = np.where(inside, drawn.areas, np.inf).argmin(1), inside.sum(1) > 0
    frame = np.where(is_held[:, None], others[parent], [0, 0, *drawn.canvas])
    margins = np.hstack([edges[:, :2] - frame[:, :2], frame[:, 2:] - edges[:, 2:]])
    gaps, ahead = edges[:, None, :2] - others[:, 2:], others[:, :2] - edges[:, None, 2:]
    facing = (gaps < 0) & (ahead < 0)
    above = np.where(facing[..., 0] & (gaps[..., 1] > -TOLERANCE), gaps[..., 1], FAR)
    left = np.where(facing[..., 1] & (gaps[..., 0] > -TOLERANCE), gaps[..., 0], FAR)
    passed = (facing[..., 0] & (ahead[..., 1] > -TOLERANCE)) | (facing[..., 1] & (ahead[..., 0] > -TOLERANCE))
    lined_up = np.abs(edges[:, None] - others) < TOLERANCE / 2
    neighbour = above.argmin(1)
    columns = [*boxes.T, boxes[:, 2] / boxes[:, 3], *(boxes[:, :2] - others[-1, :2]).T, *gaps[:, -1].T, inside[:, -1]]
    columns += [*margins.T, margins[:, 2] - margins[:, 0], np.where(is_held, len(drawn) - parent, -1)]
    columns.append(drawn.canvas[0] - edges[:, 2] - _page_margin(drawn))
    columns += [drawn.canvas[1] - edges[:, 3], edges[:, 3] / drawn.canvas[1], edges[:, 3] - others[:, 3].max()]
    columns += [above.min(1), left.min(1), len(drawn) - neighbour, len(drawn) - left.argmin(1), passed.sum(1)]
    columns += [(others[:, 1] > edges[:, 1:2] + TOLERANCE).sum(1), *lined_up.sum(1).T]
    columns += [lined_up[each, neighbour, 0], drawn.labels[neighbour] == rows.labels]
    columns.append(is_held * boxes[:, 2] * boxes[:, 3] / drawn.areas[parent])
    columns.append(len(drawn.holders([len(drawn) - 1])) - inside.sum(1))
    siblings = ~inside & (drawn.holds[parent] | ~is_held[:, None])
    around = [(parent, is_held), (neighbour, above.min(1) < FAR), (left.argmin(1), left.min(1) < FAR)]
    labels = np.column_stack([np.where(exists, drawn.labels[index], -1) for index, exists in around])
    return np.column_stack(columns), balance(rows, drawn, frame, siblings), labels


def _membership(rows: Candidates, drawn: DrawnBoxes, shared: Floats) -> Floats:
    """Its place in its block, the block's extent, and the `shared` features of the block's first and mean member."""
    _, first, group, size = np.unique(rows.groups, return_index=True, return_inverse=True, return_counts=True)
    edges = edges_of(rows.boxes)
    start, end = np.minimum.reduceat(edges[:, :2], first), np.maximum.reduceat(edges[:, 2:], first)
    mean = np.add.reduceat(shared, first) / size[:, None]
    room = drawn.canvas - end
    evenness = room[:, 0] - _page_margin(drawn)
    whole = np.column_stack([size, shared[first], mean, room, evenness, end - start, start - drawn.edges[-1, 2:]])
    return np.column_stack([np.arange(len(group)) - first[group], whole[group]])


def _members_above(rows: Candidates, repeated: Floats) -> Floats:
    """The members above it in its block: one that comes out higher or lower than before would move it."""
    edges = edges_of(rows.boxes)
    above = (rows.groups[:, None] == rows.groups) & (edges[:, 3] <= edges[:, 1, None] + TOLERANCE)
    columns = [above.sum(1), (above * rows.boxes[:, 3]).max(1), np.where(above, repeated, 2).min(1)]
    return np.column_stack([*columns, (above * rows.boxes[:, 3] * (rows.labels == rows.labels[:, None])).max(1)])


def _page_margin(drawn: DrawnBoxes) -> float:
    lefts = drawn.edges[:, 0]
    return float(lefts[lefts > 1].min(initial=drawn.canvas[0]))
