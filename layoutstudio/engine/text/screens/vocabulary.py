"""Looks words up in `vocabulary.toml`, and in the names of the pattern library."""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from layoutstudio.layout.patterns import all_patterns
from layoutstudio.layout.patterns.subjects import subjects
from layoutstudio.layout.settings import read_settings

from .networks import load_screen_composer, pattern_names, subject_names

VOCABULARY_VERSION = 1
LIKE_SAMPLE = 0.55  # the cosine from which a phrase takes the sample of another
_NOT_PLURAL = ("'s", "ss", "us", "is", "news", "canvas")


class _VocabularyFile(msgspec.Struct):
    """The tables of `vocabulary.toml`."""

    version: int
    heads: dict[str, str]
    roles: dict[str, str]
    samples: dict[str, str]
    same: dict[str, str]
    hints: dict[str, str]
    choices: dict[str, str]
    neutral: dict[str, str]
    words: dict[str, str]


@functools.cache
def _file() -> _VocabularyFile:
    return read_settings(Path(__file__).with_suffix(".toml"), _VocabularyFile, VOCABULARY_VERSION)


def singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or (word.casefold().endswith(_NOT_PLURAL) and word.casefold() != "kpis"):
        return word
    if word.endswith("ies") and word.casefold() not in ("movies", "cookies", "series"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "ches", "shes", "sses")) else word[:-1]


def is_plural(word: str) -> bool:
    return singular(word) != word or word.casefold() == "people"


def plural(words: str) -> str:
    if is_plural(words) or words.endswith("s"):
        return words
    if words.endswith("y") and words[-2:-1] not in "aeou":
        return words[:-1] + "ies"
    return words + ("es" if words.endswith(("sh", "ch", "x")) else "s")


def noun_of(words: str) -> str:
    """ "donations" of "recent donations this month": the last plural, or else the last word."""
    found = words.split() or [""]
    return next((word for word in reversed(found) if is_plural(word)), found[-1])


def plain(text: str) -> str:
    """In lower case, without hyphens."""
    return " ".join(text.casefold().replace("-", " ").replace("/", " ").split())


def key(text: str) -> str:
    """`plain`, with the last word in the singular."""
    *first, last = plain(text).split() or [""]
    return " ".join([*first, singular(last)])


def _inverted(table: Mapping[str, str]) -> dict[str, str]:
    return {key(word): name for name, words in table.items() for word in words.split(",")}


@functools.cache
def heads() -> dict[str, str]:
    return _inverted(_file().heads)


@functools.cache
def roles() -> dict[str, str]:
    return _inverted(_file().roles)


@functools.cache
def block_names() -> dict[str, str]:
    """Unlike the other tables, this tells plurals from singulars: "filters" is a block, and "a filter" is not."""
    blocks = (pattern for pattern in all_patterns() if not pattern.is_screen)
    return {plain(name): block.name for block in blocks for name in pattern_names(block)}


@functools.cache
def screen_names() -> dict[str, str]:
    screens = [pattern for pattern in all_patterns() if pattern.is_screen]
    by_tag = {plain(tag): screen.name for screen in reversed(screens) for tag in screen.tags}
    return by_tag | {plain(screen.title): screen.name for screen in screens}


@functools.cache
def subject_table() -> dict[str, str]:
    return {key(word): name for name in reversed(subjects()) for word in subject_names(name)}


@functools.cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(word.strip() for word in _file().words[name].split(","))


def neutral_wording() -> Mapping[str, str]:
    return _file().neutral


def ending(words: Sequence[str], table: Mapping[str, str], exact: bool = False) -> tuple[str, int]:
    """The table's entry for the longest end of the words, and how many words that is. ("", 0) if there is none."""
    for start in range(max(len(words) - 4, 0), len(words)):
        if found := table.get((plain if exact else key)(" ".join(words[start:]))):
            return found, len(words) - start
    return "", 0


def _last_named(words: Sequence[str], table: Mapping[str, str]) -> str:
    return next(filter(None, (ending(words[:end], table)[0] for end in range(len(words), 0, -1))), "")


def subject_in(text: str) -> str:
    """The subject that the text names last."""
    return _last_named(text.replace("'s", "").split(), subject_table())


@functools.cache
def _samples() -> dict[str, str]:
    shared = {word: _file().samples[name] for word, name in _inverted(_file().same).items()}
    return shared | {key(word): sample for word, sample in _file().samples.items()}


def sample_for(words: str) -> str:
    """Alternatives that could stand for "due date" or "total". Empty if none are known."""
    is_when = plain(words).startswith(("last ", "next ")) and not words.casefold().endswith("name")
    return ending(words.split(), _samples())[0] or (_file().samples["date"] if is_when else "")


def nearest_sample(words: str) -> str:
    """`sample_for` some word of the phrase, or else for the phrase nearest in meaning."""
    if (found := _last_named(words.split(), _samples())) or not words:
        return found
    scores = {name: load_screen_composer().similarity(words, [name]) for name in sample_names()}
    best = max(scores, key=lambda name: scores[name])
    return _file().samples[best] if scores[best] >= LIKE_SAMPLE else ""


def sample_names() -> list[str]:
    return list(_file().samples)


@functools.cache
def _choices() -> dict[str, str]:
    return {key(name): choices for names, choices in _file().choices.items() for name in names.split(",")}


def choices_for(words: str, subject: str = "") -> list[str]:
    """What "size" or "category" tabs, chips or options could be called on a screen of this subject."""
    found = _last_named([subject, *words.split()], _choices()) if words else ""
    return found.split("|") if found else []


def begins_with_verb(text: str) -> bool:
    """Whether it could be a button's wording."""
    words = plain(text)
    return words in word_list("secondary") | word_list("answers") or words.partition(" ")[0] in word_list("verbs")


def imperative(words: str) -> str:
    """ "choose a plan" for "choosing a plan"."""
    first, space, rest = words.partition(" ")
    stem = first.removesuffix("ing")
    verb = next((each for each in (stem, stem + "e", stem[:-1]) if stem != first and each in word_list("verbs")), first)
    return verb + space + rest


def hint_for(label: str) -> str:
    """What an empty field of this label shows."""
    words = f" {plain(label.partition(' (')[0])} "
    fits = (word for word in _file().hints if f" {word} " in words)
    exact_only = ("name", "from", "to")  # "Event name" is no person's
    return next((_file().hints[word] for word in fits if word not in exact_only or words.strip() == word), "")
