"""From the placer's candidates to a proposal, in a kit of boxes: choose, let the generator refine, tidy."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.cleanup.board import Board
from layoutstudio.engine.generation.arrange import placed_at
from layoutstudio.engine.generation.generator import Draft, Schedule, has_generator
from layoutstudio.engine.generation.stage import Stage
from layoutstudio.engine.generation.tidy import Tidied, roughness, tidy
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Flags, Floats, Task, to_boxes, to_edges
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element

from .facts import centres
from .features import from_fields
from .formations import MARGIN, Block, block_of, filling_the_height, shown_by
from .task import Placing
from .wearing import dressed

SHORTLIST, FINALISTS = 24, 4
REFINING = Schedule((0.03, 0.015), heat=0.7, calm=0)
STRETCH = 5  # how much more the distances between elements count than their places
SPILL = 0.15  # of a picture, past the edge of the canvas
BREATH = 0.007  # of the height, above and below each box
BREACH, TYPICAL, UNEVEN = 1.0, 2.0, 0.4  # beside the tidying's roughness


def proposal(placing: Placing, fields: Floats, rng: np.random.Generator, shown: Sequence[Proposal]) -> Proposal:
    """The first is the candidate most like the others, and later ones are unlike those `shown`."""
    edges, sized = _in_proportion(placing, from_fields(fields))
    earlier = _earlier(placing, shown)
    fitness = _likeness(edges, edges).mean(1) - (_likeness(edges, earlier).max(1) if len(earlier) else 0)
    costs = BREACH * placing.breaches(edges) - TYPICAL * fitness
    if placing.kit.overlaps:  # a picture has nothing to line up or to part
        best = int(costs.argmin())
        worn, flips = dressed(placing, edges[best], fields[best, :, 4])
        boxes = to_boxes(worn, placing.frame)
    else:
        best, boxes = _cleanest(placing, edges, sized, costs, -TYPICAL * fitness, rng)
        flips = fields[best, :, 4]
    placed = map(placed_at, placing.sought, boxes)
    pictures = [bool(placing.kit.labels[number].art) for number in placing.labels]
    flipped = zip(placed, flips, pictures, strict=True)
    elements = [replace(e, flip=bool(flip)) if art and e.flip is None else e for e, flip, art in flipped]
    # From back to front: what holds others, or in a picture what a person would place first.
    return Proposal(tuple(sorted(elements, key=lambda e: _depth(placing, e, elements))))


def _depth(placing: Placing, element: Element, others: Sequence[Element]) -> tuple[int, int]:
    around = (o for o in others if o.bounds.area > element.bounds.area and o.bounds.holds(element.bounds.centre))
    return placing.kit.label(element.label).rank, sum(1 for _ in around)


def _in_proportion(placing: Placing, edges: Floats) -> tuple[Floats, Flags]:
    """The boxes with given sizes, and with the shape of a label that has one of its own; and which sizes are given."""
    kit, frame, size = placing.kit, placing.frame, sizes(edges)
    if kit.overlaps:  # elsewhere the stage does this
        labels = [kit.labels[number] for number in placing.labels]
        shape = np.array([label.size for label in labels]) * (1, kit.aspect * frame.width / frame.height)
        scaled = shape * np.sqrt(size.prod(-1) / shape.prod(-1))[..., None]
        size = np.where([[label.rigid] for label in labels], scaled, size)
        room = (np.minimum(centres(edges), 1 - centres(edges)) / (0.5 - SPILL) / size).min(-1, keepdims=True)
        size = size * room.clip(0.6, 1)
    elif kit.nests:  # real screens often run a button or a text from edge to edge, and a sketch should not
        inset = np.array([kit.labels[number].size[0] < 1 for number in placing.labels])
        size[..., 0] = np.where(inset, size[..., 0].clip(max=1 - 2 * MARGIN), size[..., 0])
    sized = np.array([element.size is not None for element in placing.sought])
    size = np.where(sized[:, None], np.divide([e.size or (0, 0) for e in placing.sought], frame[2:]), size)
    middle = centres(edges) if kit.overlaps else np.clip(centres(edges), size / 2, np.maximum(1 - size / 2, size / 2))
    return np.concatenate([middle - size / 2, middle + size / 2], -1), sized


def _earlier(placing: Placing, shown: Sequence[Proposal]) -> Floats:
    """[S, n, 4] where proposals that were shown had the elements of the same labels."""
    found = []
    for earlier in shown[-8:]:
        left = sorted(earlier.elements, key=lambda element: element.bounds[1::-1])
        if sorted(placing.kit.label(e.label).name for e in left) == sorted(
            placing.kit.names[n] for n in placing.labels
        ):
            left.sort(key=lambda element: placing.kit.number(element.label) or 0)
            ranks = placing.labels.argsort(kind="stable").argsort()
            found.append(to_edges([left[rank].bounds for rank in ranks], placing.frame))
    return np.reshape(found, (-1, len(placing.labels), 4))


def _likeness(edges: Floats, others: Floats) -> Floats:
    """[B, B'] from 0 to 1: how near each element is to its counterpart, and as far from the rest."""
    mine, theirs = centres(edges), centres(others)
    apart = [np.linalg.norm(c[:, :, None] - c[:, None], axis=-1) for c in (mine, theirs)]
    moved, stretched = np.linalg.norm(mine[:, None] - theirs, axis=-1), np.abs(apart[0][:, None] - apart[1])
    return np.asarray(1 - moved.mean(-1) - STRETCH * stretched.mean((-1, -2)))


def _cleanest(
    placing: Placing, edges: Floats, sized: Flags, costs: Floats, handicaps: Floats, rng: np.random.Generator
) -> tuple[int, list[Box]]:
    """Which candidate is best once it is refined and tidied, and its boxes."""
    stage = Stage(placing.layout, placing.kit, placing.layout.placed, placing.frame)
    rows = np.argsort(costs, kind="stable")[:SHORTLIST]
    labels, unsure = np.tile(placing.labels, (len(rows), 1)), np.repeat(~sized[:, None], 4, 1).astype(float)
    boards = stage.candidates(Draft(labels, edges[rows], edges[rows]), sized)
    costs, results = costs[rows] + [roughness(board) for board in boards], []
    for place in np.argsort(costs, kind="stable")[:FINALISTS]:
        row, board = rows[place], boards[place]
        if has_generator(placing.kit) and not sized.all():
            sought = Draft(placing.labels, board.movable[1], unsure)
            found = stage.generator.sample(stage.scene, Task.REFINE, sought, REFINING, rng, 1)
            board = stage.board(
                placing.labels, stage.confined(np.where(unsure > 0, found.edges[0], sought.edges)), sized
            )
        blocks = _blocks(placing, board.movable[1], sized)
        stated = [block for block, is_stated in blocks if is_stated]
        for chosen in ([block for block, _ in blocks], stated)[: 1 + (len(stated) < len(blocks))]:
            tidied = _tidied(stage, board, sized, chosen)
            faults = 2 * tidied.collisions + BREACH * placing.breaches(tidied.board.movable[1][None])[0]
            results.append(
                (faults + handicaps[row] + UNEVEN * (len(blocks) - len(chosen)), int(row), stage.boxes(tidied.board))
            )
            if faults < 0.1:
                break
        if faults < 0.1:
            break
    return min(results)[1:]


def _blocks(placing: Placing, edges: Floats, sized: Flags) -> list[tuple[Block, bool]]:
    """The groups to make even, and whether the text says so. On a page, paragraphs are meant to differ."""
    found, aspect = [], placing.frame.height / placing.frame.width
    for members, stated in placing.groups:
        formation = stated if stated is not None else shown_by(edges[members]) if placing.kit.nests else None
        if formation is not None and not sized[members].any() and len(set(placing.labels[members])) == 1:
            rigid, centred = placing.kit.labels[placing.labels[members[0]]].rigid, placing.is_free_across(members[0])
            found.append((block_of(members, edges, formation, aspect, rigid, centred), stated is not None))
    return found


def _tidied(stage: Stage, board: Board, sized: Flags, blocks: Sequence[Block]) -> Tidied:
    """The first member of each block stands in for it. All but bars are tidied with some air around them."""
    labels, edges, kept, fixed = board.movable[0], board.movable[1].copy(), np.ones(len(sized), bool), sized.copy()
    for block in blocks:
        first = block.members[0]
        edges[first], kept[block.members[1:]], fixed[first] = block.edges, False, stage.kit.labels[labels[first]].rigid
    air = (
        np.outer(sizes(edges)[:, 0] < 1 - MARGIN, (0, -1, 0, 1)) * max(round(BREATH / stage.grid[1]), 1) * stage.grid[1]
    )
    tidied = tidy(stage, stage.board(labels[kept], (edges + air)[kept], fixed[kept]), may_drop=False).board.movable[1]
    edges[kept] = tidied - air[kept] * (sizes(tidied)[:, 1:] >= 2 * air[kept, 3:] + stage.grid[1] / 2)
    for block in blocks:
        whole = edges[block.members[0]]
        if block.tall:
            others = np.vstack([board.edges[: board.fixed], edges[kept & (np.arange(len(kept)) != block.members[0])]])
            whole[:] = filling_the_height(whole, others, stage.grid[1])
        edges[block.members] = block.cells(whole, stage.grid)
    board = stage.board(labels, edges, sized)
    return tidy(stage, board, may_drop=False) if board.relations.colliding.any() else Tidied(board, kept | True, 0)
