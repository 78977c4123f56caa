"""Reads a list of what is needed, such as "1 image, 2 inputs, 1 button 200x48"."""

import re

from .errors import LayoutError
from .kit import Kit
from .model import MAX_ELEMENTS, Element

_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_WORDS.split(), 1)}
_NUMBER = r"\d+(?:\.\d+)?"
_ITEM = re.compile(
    rf"(?:(?P<digits>\d{{1,9}})\s*(?:[x×]\s)?|(?P<word>{'|'.join(_COUNTS)})\s)?\s*(?P<label>.+?)"
    rf"(?:\s*[x×]\s*(?P<times>\d{{1,9}})|[\s(]+(?P<width>{_NUMBER})\s*[x×]\s*(?P<height>{_NUMBER})\)?)??\.?"
)


def parse_listing(text: str, kit: Kit) -> list[Element]:
    elements = []
    for item in re.split(r"[,;\n]|\band\b", text.casefold()):
        if not (found := _ITEM.fullmatch(item.strip())):
            continue
        count = int(found["digits"] or found["times"] or _COUNTS.get(found["word"], 1))
        if count > MAX_ELEMENTS:
            raise LayoutError(f"{count:,} elements are too many to arrange")
        size = (float(found["width"]), float(found["height"])) if found["width"] else None
        label = _label(found["label"], kit)
        elements += [Element(label, size=size) for _ in range(count)]
    if not elements:
        raise LayoutError(f"list what is needed, such as: 1 {kit.names[-1]}, 2 {kit.names[0]}")
    return elements


def _label(words: str, kit: Kit) -> str:
    """Takes plurals, and a kit's everyday names for its labels."""
    for singular in (words, words.removesuffix("s"), words.removesuffix("es")):
        if (number := kit.number(singular)) is not None:
            return kit.names[number]
        for label in kit.labels:
            if singular in label.also:
                return label.name
    return kit.names[kit.require(words)]
