"""The inputs and outputs of the two networks, for training and inference alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.tokens import Flags, Floats, Ints

from .facts import Relation, SizeClass, Third, centres
from .minilm import TextEncoder
from .words import sentence_numbers, value

GIST_WIDTH = 32  # numbers that stand for what the text says of one element
STATEMENT_WIDTH = GIST_WIDTH + 2 * len(Third) + len(SizeClass)
PAIR_FEATURES = 2 * (len(Relation) - 1) + 3
MAX_IMPLIED = 8  # elements of one label
MAX_TURNS, MAX_WALLS = 8, 14
BINS = 65  # for each of x, y, width and height
FIELDS = 5  # and flip


class WordFeatures(NamedTuple):
    """What the reader is given besides the words in context."""

    alone: Floats  # [T, WIDTH] each word encoded by itself
    numbers: Floats  # [T, 2] whether it is a number, and its logarithm
    places: Ints  # [T, 2] its sentence, and the first place of the same word


def word_features(words: Sequence[str], encoder: TextEncoder) -> WordFeatures:
    values = np.array([-1 if (number := value(word)) is None else number for word in words], np.float32)
    first: dict[str, int] = {}
    repeats = [first.setdefault(word, place) for place, word in enumerate(words)]
    return WordFeatures(
        np.array([encoder.alone(word) for word in words]),
        np.stack([values >= 0, np.log1p(values.clip(0, 1000)) / 3], 1).astype(np.float32),
        np.array([sentence_numbers(words), repeats], np.int64).T,
    )


class Statements(NamedTuple):
    """What a text states about each entity, or after `of` about each element.

    A gist is a learnt vector for whatever else the text says about it.
    """

    single: Floats  # [K, SAID] the gist, and the probabilities of each Third across and down and of each Size
    pairs: Floats  # [K, K, PAIR] those of each Relation both ways; named in one sentence; named earlier; the same

    @property
    def thirds(self) -> Floats:
        """[K, 2, Third]"""
        return self.single[:, GIST_WIDTH : GIST_WIDTH + 2 * len(Third)].reshape(-1, 2, len(Third))

    @property
    def relations(self) -> Floats:
        """[K, K, Relation], with 0 for UNSAID."""
        return np.pad(self.pairs[..., : len(Relation) - 1], ((0, 0), (0, 0), (1, 0)))

    @property
    def together(self) -> Floats:
        """[K, K] 1 for those that are named in one sentence."""
        return self.pairs[..., -3]

    def of(self, entities: Ints) -> "Statements":
        """The statements for elements that belong to these entities. One that the text does not name has -1."""
        named, count = np.flatnonzero(entities >= 0), len(entities)
        single, pairs = (
            np.zeros((count, STATEMENT_WIDTH), np.float32),
            np.zeros((count, count, PAIR_FEATURES), np.float32),
        )
        single[named], pairs[named[:, None], named] = (
            self.single[entities[named]],
            self.pairs[entities[named, None], entities[named]],
        )
        pairs[named, named] = 0
        return Statements(single, pairs)


NO_STATEMENTS = Statements(np.zeros((0, STATEMENT_WIDTH), np.float32), np.zeros((0, 0, PAIR_FEATURES), np.float32))


def statements_by_entity(
    gists: Floats, weights: Floats, stated: Floats, links: Floats, sentences: Ints, owners: Ints
) -> Statements:
    """Pools the reader's outputs for M mentions by entity. `owners` has each mention's entity, from 0."""
    member = (owners == np.arange(owners.max(initial=-1) + 1)[:, None]).astype(np.float32)  # [K, M]
    shares = member * np.exp(weights.clip(-20, 20))
    gist = shares @ gists / shares.sum(1, keepdims=True).clip(1e-12)
    single = np.hstack([gist, (member[..., None] * stated).max(1, initial=0)])
    single[:, [GIST_WIDTH, GIST_WIDTH + len(Third), GIST_WIDTH + 2 * len(Third)]] = (
        0  # UNSAID at one mention says nothing
    )
    between = np.dstack([links[..., 1:], links[..., 1:].swapaxes(0, 1), sentences[:, None] == sentences])
    pairs = np.zeros((len(member), len(member), PAIR_FEATURES), np.float32)
    np.maximum.at(pairs[..., :-2], (owners[:, None], owners), between.astype(np.float32))
    first = member.argmax(1) if len(member) else np.zeros(0)
    pairs[np.arange(len(member)), np.arange(len(member))] = 0
    pairs[..., -2], pairs[..., -1] = first[:, None] < first, np.eye(len(member))
    return Statements(single.astype(np.float32), pairs)


class PlacerTokens(NamedTuple):
    """What the placer is given: a token for each element, then those for a plan's outer walls and front door."""

    kinds: Ints  # [N] numbered through all kits; then one for a box without a known label, then the walls'
    said: Floats  # [N, SAID]
    turns: Ints  # [N, 2] its place among the elements that nothing else tells it from, and their number
    boxes: Floats  # [N, 5] centre, the square roots of width and height, and flip
    known: Flags  # [N] False where the position is masked
    pairs: Floats  # [N, N, PAIR]


def to_fields(edges: Floats, flips: Ints | int = 0) -> Floats:
    """Square roots give small boxes finer bins than large ones."""
    flip = np.broadcast_to(np.asarray(flips)[..., None], (*edges.shape[:-1], 1))
    return np.concatenate([centres(edges), np.sqrt(sizes(edges).clip(0)), flip], -1).clip(0, 1).astype(np.float32)


def from_fields(fields: Floats) -> Floats:
    middle, half = fields[..., :2].astype(float), np.square(fields[..., 2:4]).clip(0.004) / 2
    return np.concatenate([middle - half, middle + half], -1)


def placer_tokens(
    kinds: Ints, entities: Ints, said: Statements, boxes: Floats, known: Flags, walls: tuple[Ints, Floats]
) -> PlacerTokens:
    """Elements of one label and entity are to be placed in reading order. `walls` are kinds and edges."""
    rows = np.unique(np.r_[: min(len(walls[0]), MAX_WALLS), len(walls[0]) - 1][: len(walls[0])])  # the door is last
    count, alike = len(rows), (kinds[:, None] == kinds) & (entities[:, None] == entities)
    turns = np.zeros((len(kinds) + count, 2), np.int64)
    turns[: len(kinds)] = np.stack([np.tril(alike, -1).sum(1), alike.sum(1) - 1], 1).clip(max=MAX_TURNS - 1)
    each = said.of(np.r_[entities, [-1] * count].astype(np.int64))
    return PlacerTokens(
        np.r_[kinds, walls[0][rows]].astype(np.int64),
        each.single,
        turns,
        np.vstack([boxes, to_fields(walls[1][rows])]),
        np.r_[known, np.ones(count, bool)],
        each.pairs,
    )
