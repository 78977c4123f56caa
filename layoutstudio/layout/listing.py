"""Reads a list of what is needed, such as "1 image, 2 inputs, 1 button 200x48"."""

import re

from .errors import LayoutError
from .kit import Kit
from .model import MAX_ELEMENTS, Element

MAX_LENGTH = 2000  # characters
_WORDS = "no one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1, "an": 1, "the": 1} | {word: number for number, word in enumerate(_WORDS.split())}
_NUMBER = r"\d+(?:[.,]\d+)?"
_ITEM = re.compile(
    rf"(?:(?P<digits>\d{{1,9}})[\s-]*(?:[x×]\s)?|(?P<word>{'|'.join(_COUNTS)})[\s-])?\s*(?P<label>.+?)"
    rf"(?:\s*[x×]\s*(?P<times>\d{{1,9}})|(?:\sof)?[\s(]+(?P<width>{_NUMBER})\s*[x×]\s*(?P<height>{_NUMBER})\)?)??\.?"
)
_BREAK = re.compile(r"(?<!\d),|,(?!\d)|[;\n+]|\band\b|\bwith\b")


def parse_listing(text: str, kit: Kit) -> list[Element]:
    """Each phrase is a count, a label and perhaps a size, in the canvas's units."""
    if len(text) > MAX_LENGTH:
        raise LayoutError(f"a list may have {MAX_LENGTH:,} characters at most, not {len(text):,}")
    phrases = [
        found for phrase in _BREAK.split(text.casefold()) if (found := _ITEM.fullmatch(" ".join(phrase.split())))
    ]
    if not phrases:
        raise LayoutError(f"list what is needed, such as: {example(kit)}")
    elements = []
    for found in phrases:
        count = int(found["digits"] or found["times"] or _COUNTS.get(found["word"], 1))
        if count > MAX_ELEMENTS:
            raise LayoutError(f"{count:,} elements are too many to arrange")
        size = (_number(found["width"]), _number(found["height"])) if found["width"] else None
        label = _label(found["label"].strip(" ."), kit)
        elements += [Element(label, size=size) for _ in range(count)]
    return elements


def example(kit: Kit) -> str:
    """A list that suits the kit."""
    first, second, third = (kit.names[place % len(kit.names)] for place in (2, 0, 3))
    return f"1 {first}, 2 {second}s, 1 {third} 200x48"


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _label(words: str, kit: Kit) -> str:
    """Takes plurals, and a kit's everyday names for its labels."""
    for singular in (words, words.removesuffix("s"), words.removesuffix("es"), re.sub("ies$", "y", words)):
        if (number := kit.number(singular)) is not None:
            return kit.names[number]
        for label in kit.labels:
            if singular in label.also:
                return label.name
    return kit.names[kit.require(words)]
