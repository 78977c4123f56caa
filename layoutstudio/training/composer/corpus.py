"""Gathers what the composer learns from: people's descriptions, their mirror images, and synthetic ones."""

import functools
import gzip
import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import safetensors.numpy

from layoutstudio import formats
from layoutstudio.engine.text.minilm import TextEncoder
from layoutstudio.engine.text.words import NUMBERS, mirrored, nearest, plain, undirected, words_of
from layoutstudio.layout.kit import Kit, find_kit

from .annotation import Annotator
from .description import Description, LayoutArrays
from .profiles import profile_of
from .synthetic import DescriptionWriter
from .wording import Split, load_wording

LOOSE_TEXTS = "sentences.jsonl.gz"  # descriptions without a layout
ENCODED_LOOSE = 1200


class DescriptionCorpus:
    """The composer's training texts. `data` has a folder for each kit, and `cache` keeps encoded texts."""

    def __init__(self, data: Path, cache: Path, encoder: TextEncoder) -> None:
        self.data, self.cache, self.encoder = data, cache, encoder
        self.kits = [find_kit(name) for name in load_wording().kits]
        self._annotators = {kit: Annotator(kit) for kit in self.kits}
        self.label_count = sum(len(kit.labels) for kit in self.kits)
        self.layouts = functools.cache(self._layouts)
        self._spell_corrected = functools.cache(
            lambda word: word if encoder.knows(word) else nearest(word, self.lexicon)
        )

    def _layouts(self, kit: Kit, part: str) -> list[tuple[LayoutArrays, str | None]]:
        layouts = (layout for _, layout in formats.read_with_places(self.data / kit.name / f"{part}.jsonl.gz"))
        return [(LayoutArrays.of(layout, kit), layout.text) for layout in layouts if 0 < len(layout.elements) <= 30]

    @functools.cached_property
    def lexicon(self) -> list[str]:
        """The words that typos are corrected to: names first, then those of the training phrases, then common ones."""
        wording = load_wording()
        names = [word for kit in self.kits for name in wording.meanings_of(kit) for word in name]
        own = [(k.canvas, k.whole, k.topics, k.verbs and [v.phrases for v in k.verbs]) for k in wording.kits.values()]
        phrases = plain(
            re.sub(r"{\w+}", "", json.dumps([list(wording.phrases_of("train").values()), wording.words, own]))
        )
        directions = plain("north south east west northern southern eastern western left right top bottom upper lower")
        compounds = [a + b for a in ("north", "south") for b in ("east", "west")]
        texts = (text for kit in self.kits for _, text in self.layouts(kit, "train") if text)
        counts = Counter(word for text in texts for word in plain(text))
        common = [word for word, count in counts.most_common() if count >= 20 and self.encoder.knows(word)]
        words = [*directions, *compounds, *NUMBERS, *names, *phrases, *common]
        return [word for word in dict.fromkeys(words) if word.isalpha() and len(word) > 1]

    @functools.cached_property
    def fillers(self) -> list[str]:
        """Words that state nothing, to stand for all that a user may write and training lacks."""
        common = [word for word in self.encoder.common_words()[:5000] if word not in self.lexicon]
        meaningful = self._directions(self.lexicon[:14] + plain("above below under beside inside middle no"))
        meaningful = np.vstack([meaningful, self._directions([name for kit in self.kits for name in kit.names])])
        unlike = (self._directions(common) @ meaningful.T).max(1) < 0.6
        return [word for word, keep in zip(common, unlike, strict=True) if keep]

    def _directions(self, words: Sequence[str]) -> np.ndarray:
        vectors = np.array([self.encoder.alone(word) for word in words])
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def first_label(self, kit: Kit) -> int:
        """The networks number labels through, kit after kit."""
        return sum(len(earlier.labels) for earlier in self.kits[: self.kits.index(kit)])

    def by_people(self, kit: Kit, part: str) -> list[Description]:
        """Not yet marked up."""
        written = [(shapes, text) for shapes, text in self.layouts(kit, part) if text]
        return self._with_context([Description(kit, words_of(t, self._spell_corrected), shapes=s) for s, t in written])

    def loose(self, kit: Kit) -> list[Description]:
        """People's descriptions that have no layout, not yet marked up. Only some get their words' context."""
        if not (file := self.data / kit.name / LOOSE_TEXTS).exists():
            return []
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            texts = [" ".join(f"{s.strip().rstrip('.')}." for s in json.loads(line)["sentences"]) for line in lines]
        found = [Description(kit, words_of(text, self._spell_corrected)) for text in texts]
        return self._with_context(found[:ENCODED_LOOSE]) + found[ENCODED_LOOSE:]

    def annotated(self, text: Description, across: bool = False, down: bool = False) -> Description:
        """A person's description marked up, and mirrored together with its layout. Only a plan has no up and down."""
        down &= profile_of(text.kit).any_side_up
        shapes = text.shapes and text.shapes.mirrored(across, down)
        annotated = self._annotators[text.kit].annotated(mirrored(text.words, across, down), shapes)
        return replace(annotated, context=text.context, by_people=True)

    def writer(self, kit: Kit, split: Split, seed: int) -> DescriptionWriter:
        layouts = [shapes for shapes, _ in self.layouts(kit, "train" if split == "train" else "val")]
        return DescriptionWriter(kit, layouts, split, self.fillers, seed)

    def synthetic(self, kit: Kit, split: Split, count: int) -> list[Description]:
        writer = self.writer(kit, split, seed=0)
        return self._with_context([writer.write() for _ in range(count)])

    def _with_context(self, texts: list[Description]) -> list[Description]:
        keys = [hashlib.sha256(" ".join(undirected(text.words)).encode()).hexdigest()[:16] for text in texts]
        missing = {key: text.words for key, text in zip(keys, texts, strict=True) if key not in self._encoded}
        if found := {key: self.encoder.in_context(words).astype(np.float16) for key, words in missing.items()}:
            self.cache.mkdir(parents=True, exist_ok=True)
            safetensors.numpy.save_file(found, self.cache / f"{next(iter(found))}.safetensors", {"version": "1"})
            self._encoded.update(found)
        return [replace(text, context=self._encoded[key]) for text, key in zip(texts, keys, strict=True)]

    @functools.cached_property
    def _encoded(self) -> dict[str, np.ndarray]:
        files = sorted(self.cache.glob("*.safetensors"))
        return {key: states for file in files for key, states in safetensors.numpy.load_file(file).items()}
