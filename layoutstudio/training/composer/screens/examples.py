"""What the screen composer learns from: model-written phrases, the pattern library, and open templates."""

import random
import tomllib
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from layoutstudio.engine.text.screens.networks import KINDS, PhraseCues, caption, drawn_caption
from layoutstudio.engine.text.screens.vocabulary import begins_with_verb
from layoutstudio.layout.model import Layout
from layoutstudio.layout.patterns import all_patterns
from layoutstudio.layout.patterns.screens import BARS, OVERLAYS
from layoutstudio.layout.tree import Tree

UNTAGGED = -100  # a phrase that is only context
_TEMPLATE_KINDS = {"button": "button", "input": "field", "checkbox": "checkbox"}
_FROM_TEMPLATES = 60  # phrases of each of those kinds
_NAMED = ("a search bar", "tab bar", "a header", "a photo", "a map", "avatar", "a chart", "tabs", "a logo", "footer")
_HEADS = {"field": "field", "select": "dropdown", "button": "button", "link": "link", "switch": "toggle"}


class TaggedPhrase(NamedTuple):
    """A training example for the phrase reader: a phrase, the cues around it, and its true kind."""

    text: str
    cues: PhraseCues
    kind: int


def is_held_out(text: str) -> bool:
    """True for a fixed tenth of all texts."""
    return zlib.crc32(text.encode()) % 10 == 0


class PhraseWriter:
    """Writes synthetic descriptions, as lists of phrases with the kind that each asks for."""

    def __init__(self, templates: Sequence[Layout]) -> None:
        tables = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
        self._sorts = {
            sort: {kind: [phrase.strip() for phrase in text.split(",")] for kind, text in table.items()}
            for sort, table in tables.items()
        }
        self._anywhere = self._sorts.pop("anywhere")
        for label, kind in _TEMPLATE_KINDS.items():
            texts = Counter(
                e.text.casefold() for page in templates for e in page.elements if e.label == label and e.text
            )
            plain = [text for text, _ in texts.most_common() if text.replace(" ", "").isalpha() and 3 < len(text) < 24]
            plain = [text for text in plain if kind != "button" or begins_with_verb(text)]
            (self._anywhere if kind == "button" else self._sorts["form"])[kind] += plain[:_FROM_TEMPLATES]

    def description(self, rng: random.Random, held_out: bool | None) -> list[TaggedPhrase]:
        """Of held-out phrases only, of the others only, or with None of all."""
        sort = self._sorts[rng.choice([*self._sorts, "form", "detail"])]
        topic = rng.choice(sort["topics"]) + rng.choice(("", "", " screen", " page"))
        found = [TaggedPhrase(topic, PhraseCues(is_topic=True), UNTAGGED)] * (rng.random() < 0.85)
        length = rng.randint(1, 7)
        for place in range(length):
            table = sort if rng.random() < 0.7 else self._anywhere
            kinds = [kind for kind in table if kind != "topics"]
            (kind,) = rng.choices(kinds, [len(table[kind]) ** 0.7 for kind in kinds])
            if not (phrases := [each for each in table[kind] if held_out in (None, is_held_out(each))]):
                continue
            text, number, chance = rng.choice(phrases), KINDS.index(kind), rng.random()
            if chance < 0.1:
                text, number = rng.choice(_NAMED), UNTAGGED
            elif chance < 0.25 and kind in _HEADS:
                text = f"{text} {_HEADS[kind]}"
            is_action = kind in ("button", "link")
            capital, article = rng.random() < (0.7 if is_action else 0.12), rng.random() < (0.05 if is_action else 0.25)
            found.append(TaggedPhrase(text, PhraseCues(False, capital, article, place == length - 1), number))
        return found or self.description(rng, held_out)


def pattern_orders() -> dict[str, list[str]]:
    """The captions of each screen's content, from the top."""
    return {
        pattern.name: [caption(part) for part in pattern.outline.children if part.kind not in (*BARS, *OVERLAYS)]
        for pattern in all_patterns()
        if pattern.is_screen
    }


def template_orders(templates: Sequence[Layout]) -> list[list[str]]:
    """The same for the phone pages among the templates, and for the cards and sections on them."""
    orders = []
    for page in (page for page in templates if page.width < 640):
        tree = Tree(page.elements)
        for parent in (None, *page.elements):
            parts = sorted((e for e in tree.children(parent) if e.label not in BARS), key=lambda e: e.bounds.y)
            if 3 <= len(parts) <= 10:
                orders.append(tuple(dict.fromkeys(drawn_caption(part, tree) for part in parts)))
    return [list(order) for order in dict.fromkeys(orders) if len(order) > 2]
