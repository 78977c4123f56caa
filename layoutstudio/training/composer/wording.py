"""Reads `wording.toml`: the phrases and names that synthetic descriptions are made of."""

import functools
from collections import defaultdict
from pathlib import Path
from typing import Literal

import msgspec

from layoutstudio.engine.text.words import plain
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.settings import read_settings

WORDING_VERSION = 1
FILE = Path(__file__).with_name("wording.toml")
Split = Literal["train", "tune", "test"]
Name = tuple[str, ...]


class VerbPhrases(msgspec.Struct, frozen=True):
    """Phrases such as "wearing", for two touching elements of these ranks."""

    ranks: tuple[tuple[int, ...], tuple[int, ...]]
    phrases: tuple[str, ...]
    then: tuple[str, ...] = ()


class KitWording(msgspec.Struct, frozen=True):
    """The names and phrases of one kit."""

    example: str
    canvas: tuple[str, ...]
    whole: tuple[str, ...]
    names: dict[str, tuple[str, ...]]
    plain: tuple[str, ...] = ()  # what any design of the kit may be called
    topics: dict[str, tuple[str, ...]] = {}  # and one whose record has this `topic`
    proper: tuple[str, ...] = ()  # names that take no article
    verbs: tuple[VerbPhrases, ...] = ()
    compass: float = 0.03  # how often directions are north and west rather than top and left


class Wording(msgspec.Struct, frozen=True):
    """The contents of `wording.toml`."""

    version: int
    phrases: dict[str, tuple[str, ...]]
    loose: dict[str, tuple[str, ...]]
    words: dict[str, tuple[str, ...]]
    kits: dict[str, KitWording]

    def phrases_of(self, split: Split) -> dict[str, list[str]]:
        """A list too short to have a phrase for tuning lends those of training."""

        def part(phrases: tuple[str, ...], name: str) -> list[str]:
            return [p for place, p in enumerate(phrases) if {3: "test", 6: "tune"}.get(place % 7, "train") == name]

        return {kind: part(phrases, split) or part(phrases, "train") for kind, phrases in self.phrases.items()}

    def names_of(self, kit: Kit) -> list[list[Name]]:
        """For each label, its names. Its own comes first."""
        more = self.kits[kit.name].names
        return [
            [tuple(w for word in name.split() for w in (["*"] if word == "*" else plain(word))) for name in names]
            for names in ((label.name, *label.also, *more.get(label.name, ())) for label in kit.labels)
        ]

    def meanings_of(self, kit: Kit) -> dict[Name, set[int]]:
        """The labels that each name, in the singular or plural, may stand for."""
        meanings = defaultdict(set)
        for number, names in enumerate(self.names_of(kit)):
            for name in names:
                meanings[name].add(number)
                meanings[plural(name)].add(number)
        return dict(meanings)


def plural(name: Name) -> Name:
    *start, last = name
    if last.endswith(("x", "ch", "sh")):
        return *start, f"{last}es"
    if last.endswith("y") and last[-2] not in "aeou":
        return *start, f"{last[:-1]}ies"
    return *start, last if last.endswith("s") else f"{last}s"


@functools.cache
def load_wording() -> Wording:
    return read_settings(FILE, Wording, WORDING_VERSION)
