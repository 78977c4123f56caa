"""A training example: a layout in tokens, a text about it, and what each word of the text says."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from layoutstudio.engine.text.facts import Amount, Relation, relations
from layoutstudio.engine.tokens import Floats, Ints, plan_context, plan_size, to_edges, to_numbers
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout

from .profiles import profile_of

# A target is the set of answers that count as right, as bits, since people's texts come without exact labels.
ANY = -1
UNSAID = 1


def only(answers: Iterable[int]) -> int:
    return sum({1 << int(answer) for answer in answers})


@dataclass(frozen=True, slots=True)
class LayoutArrays:
    """A layout's labels, boxes and outer walls as arrays."""

    labels: Ints  # [N]
    edges: Floats  # [N, 4]
    flips: Ints  # [N]
    walls: Ints  # [W] the side that is outside, or ENTRANCE
    wall_edges: Floats  # [W, 4]
    scale: tuple[float, float]
    names: tuple[str, ...] = ()
    topic: str | None = None

    @classmethod
    def of(cls, layout: Layout, kit: Kit) -> "LayoutArrays":
        elements = [element for element in layout.placed if kit.number(element.label) is not None]
        frame = layout.frame
        walls, wall_edges = plan_context(layout, kit, frame)
        return cls(
            to_numbers(elements, kit),
            to_edges([element.bounds for element in elements], frame),
            np.array([bool(element.flip) for element in elements], np.int64),
            walls - len(kit.labels),
            wall_edges,
            plan_size(layout, kit, frame) if profile_of(kit).has_real_size else (0, 0),
            tuple(element.name or element.label or "" for element in elements),
            layout.extra.get("topic"),
        )

    def jittered(self, rng: random.Random) -> "LayoutArrays":
        """Each cluster of touching boxes moved a little, so that a hat stays on its wearer."""
        clusters = np.linalg.matrix_power(relations(self.edges)[..., Relation.TOUCHING], 4).argmax(1)
        moves = np.array([(rng.gauss(0, 0.06), rng.gauss(0, 0.025)) * 2 for _ in self.labels])
        return replace(self, edges=self.edges + moves[clusters])

    def mirrored(self, across: bool, down: bool = False, turned: bool = False) -> "LayoutArrays":
        """`turned` swaps x and y."""
        order = np.array([2 * across, 1 + 2 * down, 2 - 2 * across, 3 - 2 * down])[[1, 0, 3, 2] if turned else ...]
        negated = np.array([across, down] * 2)[[1, 0, 3, 2] if turned else ...]
        edges, wall_edges = (np.where(negated, 1 - e[:, order], e[:, order]) for e in (self.edges, self.wall_edges))
        walls, scale = np.r_[order.argsort(), 4][self.walls], self.scale[::-1] if turned else self.scale
        return replace(self, edges=edges, flips=self.flips ^ across, walls=walls, wall_edges=wall_edges, scale=scale)


@dataclass(slots=True, eq=False)
class Mention:
    """A word that names elements."""

    labels: int
    entities: int  # which of the description's entities it may mean
    word: int = 0
    amount: int = only([Amount.ONE])
    numeral: int = -1  # the word that gives its number
    definite: int = ANY
    across: int = UNSAID
    down: int = UNSAID
    size: int = UNSAID


@dataclass(slots=True)
class Description:
    """A text with its annotations, and the layout that it describes."""

    kit: Kit
    words: list[str]
    mentions: list[Mention] = field(default_factory=list)
    links: dict[tuple[int, int], int] = field(default_factory=dict)  # Relations between mentions; else UNSAID
    shapes: LayoutArrays | None = None
    entities: list[list[int]] = field(default_factory=list)  # the elements of `shapes` that are spoken of together
    implied: Ints | None = None  # [labels] how many elements belong there without being named
    context: Floats | None = None  # [T, WIDTH] from the encoder
    by_people: bool = False

    @property
    def owners(self) -> list[int]:
        """The entity that each mention names. One that may name several goes with the last named, or else the next."""
        owners: list[int] = []
        for mention in self.mentions:
            meant = (owner for owner in reversed(owners) if mention.entities >> owner & 1)
            owners.append(next(meant, (mention.entities & -mention.entities).bit_length() - 1))
        return owners
