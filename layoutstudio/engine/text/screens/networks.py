"""Runs the screen composer: the phrase reader, the placer, and the search of patterns by meaning."""

import functools
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from layoutstudio.engine import runtime
from layoutstudio.engine.text.encoder import load_encoder
from layoutstudio.engine.tokens import Floats
from layoutstudio.layout import paths
from layoutstudio.layout.errors import ModelError
from layoutstudio.layout.model import Element
from layoutstudio.layout.patterns import Pattern, all_patterns
from layoutstudio.layout.patterns.outline import OutlineNode
from layoutstudio.layout.patterns.subjects import alternative, subjects
from layoutstudio.layout.tree import Tree

FOLDER = paths.MODEL_ZOO / "screen-composer"
READER, PLACER, MEANINGS = "reader.onnx", "placer.onnx", "meanings.npz"
MEANINGS_VERSION, MEANINGS_SCALE = 1, 400  # the vectors are stored as bytes
# What the reader can take a phrase for. "value" is an amount beside its name, and "stat" a key figure.
_CONTROLS = ("field", "select", "button", "link", "switch", "checkbox", "slider")
KINDS = ("none", *_CONTROLS, "text", "heading", "value", "stat", "image", "chart", "list", "row")
MAX_PHRASE_WORDS = 24


class PhraseCues(NamedTuple):
    """What the reader is told of a phrase besides its meaning."""

    is_topic: bool = False
    is_capitalised: bool = False
    has_article: bool = False
    is_last: bool = False


@functools.lru_cache(maxsize=8192)
def meaning(text: str) -> Floats:
    """MiniLM's vector for a phrase, of length 1."""
    return load_encoder().phrase(text.casefold().split()[:MAX_PHRASE_WORDS] or ["."])


def pattern_names(pattern: Pattern) -> tuple[str, ...]:
    return (pattern.title.casefold(), *pattern.tags)


def subject_names(name: str) -> tuple[str, ...]:
    return (name, *(other.strip() for other in subjects()[name].also.split(",")))


def library_names() -> list[str]:
    """Every name of a pattern or a subject."""
    names = [*map(pattern_names, all_patterns()), *map(subject_names, subjects())]
    return sorted({name for each in names for name in each})


def caption(part: OutlineNode) -> str:
    """What the placer is told of a part of a screen: its kind, and its first words."""
    leaves = [each for each in part.walk() if not each.children]
    first = next((each for each in leaves if each.text), leaves[0])
    words = (first.text or "") if "own" in first else alternative(first.text or "", 0)
    many = "list of " * any("repeat" in each for each in part.walk())
    return " ".join(f"{many}{leaves[0].kind} {words}".split()[:6])


def drawn_caption(element: Element, tree: Tree) -> str:
    """`caption` for an element of a layout."""

    def outline(each: Element) -> OutlineNode:
        return OutlineNode(each.label or "", each.text, {"own": ""}, tuple(map(outline, tree.children(each))))

    return caption(outline(element))


class ScreenComposer:
    """The trained parts. All work on phrases as the frozen MiniLM encodes them."""

    def __init__(self, folder: Path) -> None:
        self._reader, self._placer = runtime.open_session(folder / READER), runtime.open_session(folder / PLACER)
        try:
            with np.load(folder / MEANINGS, allow_pickle=False) as stored:
                if stored["version"] != MEANINGS_VERSION:
                    raise ValueError(f"its version is not {MEANINGS_VERSION}")
                self._stored = dict(zip(stored["names"].tolist(), stored["vectors"] / MEANINGS_SCALE, strict=True))
        except Exception as error:  # a damaged archive raises errors of many kinds
            raise ModelError(f"{folder / MEANINGS} could not be loaded: {error}") from error

    def read(self, phrases: Sequence[str], cues: Sequence[PhraseCues]) -> list[dict[str, float]]:
        """For each phrase of one description, the chance of each of KINDS."""
        feed = {"meanings": np.stack([meaning(phrase) for phrase in phrases]), "cues": np.array(cues, np.float32)}
        return [dict(zip(KINDS, row, strict=True)) for row in self._reader.run(None, feed)[0].tolist()]

    def above(self, captions: Sequence[str]) -> Floats:
        """[N, N] the log-chance that part i of a screen lies above part j."""
        return self._placer.run(None, {"meanings": np.stack([meaning(each) for each in captions])})[0]

    def best_place(self, placed: Sequence[str], new: str) -> int:
        """How many of the placed parts belong above the new one."""
        above = self.above([*placed, new])
        return int(np.argmax([above[:at, -1].sum() + above[-1, at:-1].sum() for at in range(len(placed) + 1)]))

    def similarity(self, text: str, names: Sequence[str]) -> float:
        """The cosine between the text and the nearest of these names. The library's are stored, to save time."""
        wanted = meaning(text)
        return max(float(wanted @ (self._stored[name] if name in self._stored else meaning(name))) for name in names)


_loading = threading.Lock()
_loaded = functools.cache(ScreenComposer)


def load_screen_composer() -> ScreenComposer:
    with _loading:
        return _loaded(FOLDER)
