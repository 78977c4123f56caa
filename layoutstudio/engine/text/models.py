"""Runs the composer's two networks: the reader, which predicts the elements, and the placer, which is SR-BERT."""

import functools
import threading
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from layoutstudio.engine import runtime
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout import paths
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.settings import read_settings

from .features import PlacerTokens, WordFeatures

COMPOSER_VERSION = 1
FOLDER = paths.MODEL_ZOO / "composer"
SETTINGS, READER, PLACER = "composer.toml", "reader.onnx", "placer.onnx"


class DesignTemplate(msgspec.Struct, frozen=True):
    """The names of a kind of design, such as a login screen, and how many of each label it typically has."""

    names: tuple[str, ...]
    holds: dict[str, int]


class KitVocabulary(msgspec.Struct, frozen=True):
    """The labels and words that the composer was trained on for one kit."""

    example: str
    labels: tuple[str, ...]
    nouns: tuple[str, ...]  # the words that named its elements in training
    wholes: tuple[str, ...]  # and those that named a whole design
    designs: tuple[DesignTemplate, ...] = ()


class ComposerSettings(msgspec.Struct, frozen=True):
    """The contents of `composer.toml`."""

    version: int
    lexicon: tuple[str, ...]
    kits: dict[str, KitVocabulary]

    @property
    def label_count(self) -> int:
        return sum(len(kit.labels) for kit in self.kits.values())

    def knows(self, kit: Kit) -> bool:
        return kit.name in self.kits and self.kits[kit.name].labels == kit.names

    def numbering(self, kit: Kit) -> tuple[int, slice]:
        """The networks' number for a kit, and those for its labels."""
        if not self.knows(kit):
            raise LayoutError(
                f"descriptions are understood for the shipped kits ({', '.join(self.kits)}), not for this {kit.name} "
                f'kit; arrange a list instead, such as "{listing_example(kit)}"'
            )
        number = list(self.kits).index(kit.name)
        first = sum(len(earlier.labels) for earlier in list(self.kits.values())[:number])
        return number, slice(first, first + len(kit.labels))


def listing_example(kit: Kit) -> str:
    return f"1 {kit.names[-1]}, 2 {kit.names[0]}"


class ReaderOutput(NamedTuple):
    """The reader's outputs for T words and M mentions. All are probabilities but the gists and their weights."""

    labels: Floats  # [T, 1 + L] the first is "names nothing"
    implied: Floats  # [L, 1 + MOST_IMPLIED] how many elements belong there unnamed
    amounts: Floats  # [M, Amount]
    numerals: Floats  # [M, T] which word gives its number
    definite: Floats  # [M, 2]
    stated: Floats  # [M, 2 * Third + Size]
    earlier: Floats  # [M, M] which earlier mention names the same entity; itself if none does
    links: Floats  # [M, M, Relation]
    gists: Floats  # [M, GIST]
    weights: Floats  # [M]


class PlacerOutput(NamedTuple):
    """The placer's outputs for B candidates and n sought elements."""

    discrete: Floats  # [B, n, FIELDS]
    continuous: Floats  # [B, n, FIELDS]
    confidence: Floats  # [B, n] the log-probability of the likeliest x and y
    entropy: Floats  # [B, n] of x and y


class Composer:
    """The ONNX sessions of the reader and the placer."""

    def __init__(self, folder: Path) -> None:
        self._reader, self._placer = runtime.open_session(folder / READER), runtime.open_session(folder / PLACER)

    def read(self, kit: int, context: Floats, words: WordFeatures, at: Ints) -> ReaderOutput:
        feed = {"context": context, **words._asdict(), "kit": np.array([kit], np.int64), "at": at.astype(np.int64)}
        return ReaderOutput(*self._reader.run(None, feed))

    def guess(
        self, kit: int, scale: tuple[float, float], tokens: PlacerTokens, rows: Ints, nudges: Floats
    ) -> PlacerOutput:
        """The `boxes` and `known` of `tokens` have a leading axis of candidates, as `nudges` has."""
        feed = {"kit": np.array([kit], np.int64), "scale": np.array([scale], np.float32), "rows": rows.astype(np.int64)}
        return PlacerOutput(*self._placer.run(None, {**feed, **tokens._asdict(), "nudges": nudges}))


@functools.cache
def settings() -> ComposerSettings:
    return read_settings(FOLDER / SETTINGS, ComposerSettings, COMPOSER_VERSION)


_loading = threading.Lock()
_loaded = functools.cache(Composer)


def load_composer() -> Composer:
    with _loading:
        return _loaded(FOLDER)
