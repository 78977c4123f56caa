"""Parses a description into entities: what it names, how many of each, and where."""

import functools
import itertools
import re
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit

from .encoder import load_encoder
from .facts import Amount, Relation
from .features import NO_STATEMENTS, Statements, statements_by_entity, word_features
from .formations import Formation, FormationPhrase, without_formations
from .models import DesignTemplate, ReaderOutput, load_composer, settings
from .words import nearest, value, words_of

SEVERAL = 3
MAX_MENTIONS = 300
MIN_SIMILARITY = 0.4  # the cosine between two words' encodings from which one may stand for the other
STRICT_SIMILARITY = 0.6  # stricter, where any word of the text is tried
_WEARING = r"(who )?(is )?(wearing|wears|with|in)( \w+){0,3}"


class Entity(NamedTuple):
    """The elements that one noun phrase refers to, such as "two bedrooms"."""

    chances: Floats  # of each of the kit's labels: "a hat" may be any of several
    number: int | None  # None for "some"
    definite: bool  # "the image" may be one that is drawn
    formation: Formation | None = None

    @property
    def label(self) -> int:
        return int(self.chances.argmax())

    @property
    def size(self) -> int:
        return SEVERAL if self.number is None else self.number


class ParsedDescription(NamedTuple):
    """The entities of a description, and what it states about them."""

    entities: tuple[Entity, ...]
    said: Statements
    implied: Ints  # for each label, how many belong there although the text does not name them


@functools.lru_cache(maxsize=16)  # the chips and the proposals ask about the same text
def read(text: str, kit: Kit, formations: bool = False) -> ParsedDescription:
    """Parses a description. With `formations`, phrases such as "in a row" are understood too."""
    number, labels = settings().numbering(kit)
    nothing = ParsedDescription((), NO_STATEMENTS, np.zeros(len(kit.labels), int))
    if not words_of(text):
        return nothing
    encoder, composer, vocabulary = load_encoder(), load_composer(), settings().kits[kit.name]
    words, phrases = words_of(text, _spell_corrected), list[FormationPhrase]()
    if formations:
        words, phrases = without_formations(words)
    if not words:
        return nothing
    context, features = encoder.in_context(words), word_features(words, encoder)
    # The first run finds the words that name elements, and the second reads what is said at them.
    first = composer.read(number, context, features, np.zeros(1, int))
    at, implied = np.flatnonzero(first.labels[:, 0] < 0.5), (first.implied[labels].cumsum(1) < 0.5).sum(1)
    at = at[[_resembles(words[place], vocabulary.nouns) for place in at]] if len(at) else at
    if len(at) > MAX_MENTIONS:
        raise LayoutError(f"the description names elements {len(at):,} times; the limit is {MAX_MENTIONS}")
    if not len(at) and (design := _design_in(words, vocabulary.designs)):
        return ParsedDescription((), NO_STATEMENTS, np.array([design.holds.get(name, 0) for name in kit.names]))
    if not len(at):
        return ParsedDescription(
            (),
            NO_STATEMENTS,
            implied * any(_resembles(word, vocabulary.wholes, STRICT_SIMILARITY) for word in set(words)),
        )
    found = composer.read(number, context, features, at)
    chances = found.labels[at, 1:][:, labels]
    owners = _owners(found.earlier, chances / chances.sum(1, keepdims=True))
    entities = [_entity(found, np.flatnonzero(owners == k), chances, words) for k in range(owners.max() + 1)]
    for phrase in phrases:
        several = [mention for mention, owner in enumerate(owners) if entities[owner].size > 1]
        near = (
            [m for m in several if at[m] >= phrase.at][:1]
            if phrase.leads
            else [m for m in several if at[m] < phrase.at][-1:]
        )
        for owner in owners[near]:
            entities[owner] = entities[owner]._replace(formation=phrase.formation)
    implied[[entity.label for entity in entities]] = 0
    links = _with_wearers(found.links, at, [kit.names[entities[owner].label] for owner in owners], words, kit)
    said = statements_by_entity(found.gists, found.weights, found.stated, links, features.places[at, 0], owners)
    return ParsedDescription(tuple(entities), said, implied)


@functools.lru_cache(maxsize=4096)
def _spell_corrected(word: str) -> str:
    return word if load_encoder().knows(word) else nearest(word, settings().lexicon)


def _with_wearers(links: Floats, at: Ints, names: list[str], words: list[str], kit: Kit) -> Floats:
    """Moves an accessory's relations to its wearer, as in "a girl wearing a crown left of a tree"."""
    links = links.copy()
    for wearer, worn in itertools.pairwise(range(len(at))):
        suits = any(names[wearer] in rule.by and names[worn] in rule.labels for rule in kit.worn)
        if suits and re.fullmatch(_WEARING, " ".join(words[at[wearer] + 1 : at[worn]])):
            links[wearer], links[:, wearer] = links[[wearer, worn]].max(0), links[:, [wearer, worn]].max(1)
            links[worn] = links[:, worn] = links[wearer, wearer] = 0
            links[worn, wearer, Relation.TOUCHING] = 1
    return links


def _design_in(words: list[str], designs: tuple[DesignTemplate, ...]) -> DesignTemplate | None:
    """The kind of design that the words name. Of several, the one with the longest name."""

    def spelt(text: str) -> str:
        return f" {text} ".replace(" page ", " screen ")

    named = [(len(name), n) for n, d in enumerate(designs) for name in d.names if spelt(name) in spelt(" ".join(words))]
    return designs[max(named)[1]] if named else None


def _resembles(word: str, nouns: tuple[str, ...], least: float = MIN_SIMILARITY) -> bool:
    """Whether a word is near one of `nouns`. The reader alone would take even "a zebra" in a plan for a room."""
    if word in nouns or not nouns:
        return bool(nouns)
    vectors = np.array([load_encoder().alone(each) for each in (word, *nouns)])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return bool((vectors[1:] @ vectors[0]).max() > least)


def _owners(earlier: Floats, chances: Floats) -> Ints:
    """The entity of each mention: that of the earlier mention that it most likely repeats, or else a new one."""
    owners = np.zeros(len(earlier), np.int64)
    for index in range(1, len(earlier)):
        votes = np.bincount(owners[:index], earlier[index, :index] * (chances[:index] @ chances[index] > 0.01))
        owners[index] = votes.argmax() if votes.max() > earlier[index, index] else len(votes)
    return owners


def _entity(found: ReaderOutput, mentions: Ints, chances: Floats, words: list[str]) -> Entity:
    first = mentions[0]
    amount, numeral = Amount(found.amounts[first].argmax()), value(words[found.numerals[first].argmax()])
    numbers = {Amount.ONE: 1, Amount.NONE: 0, Amount.SEVERAL: None, Amount.NUMBERED: numeral and round(numeral)}
    agreed = np.exp((logs := np.log(chances[mentions] + 1e-6).mean(0)) - logs.max())
    number = numbers[amount]
    return Entity(agreed / agreed.sum(), None if number is None else int(number), bool(found.definite[first, 1] > 0.5))
