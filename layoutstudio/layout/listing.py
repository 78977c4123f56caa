"""Reads a list of what is needed, such as "1 image, 2 inputs, 1 button 200x48" or "a kitchen of about 9 m²"."""

import re
from typing import NamedTuple

from .errors import LayoutError
from .kit import Kit
from .model import MAX_ELEMENTS, Element
from .units import METRES, is_imperial, metres_in, unit_named

MAX_LENGTH = 2000  # characters
_WORDS = "no one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1, "an": 1, "the": 1} | {word: number for number, word in enumerate(_WORDS.split())}
_NUMBER = r"\d+(?:[.,]\d+)?"
_ITEM = re.compile(
    rf"(?:(?P<digits>\d{{1,9}})[\s-]*(?:[x×]\s)?|(?P<word>{'|'.join(_COUNTS)})[\s-])?\s*(?P<label>.+?)"
    rf"(?:\s*[x×]\s*(?P<times>\d{{1,9}})|(?:\sof)?[\s(]+(?P<width>{_NUMBER})\s*[x×]\s*(?P<height>{_NUMBER})\)?)??\.?"
)
_BREAK = re.compile(r"(?<!\d),|,(?!\d)|[;\n+]|\band\b|\bwith\b(?![\sa-z]{0,9}[\d.,]+\s*(?:m|sq|ft))")
# As in "a two-bedroom flat".
_HOME = re.compile(
    rf"\ban? (?=\d|(?:{_WORDS.replace(' ', '|')})\b)|(?:\ban? )?\b(?:flat|apartment|house|home|bungalow)\b"
)
_AREA = re.compile(
    rf"(?:(?:of|with|about|around|roughly|approx\w*\.?|ca\.?|each|at least)\s+|[~(]\s*)*(?P<number>{_NUMBER})\s*"
    r"(?:(?P<metres>m[²2]|m\^2|(?:sq\.?|square)\s*m(?:et(?:re|er)s?)?\b)|ft[²2]|(?:sq\.?|square)\s*(?:ft|feet|foot)\b)"
    r"\)?(?:\s+each)?"
)
_BARE_SIZE = re.compile(rf"(?i){_NUMBER}\s*[x×]\s*{_NUMBER}(?=\)?\.?\s*(?:$|[;\n+]|,(?!\d)|and\b|with\b))")


def with_explicit_units(brief: str, units: str) -> str:
    """Writes `units` after each size that has none, so that the brief means the same in a plan of other units."""
    return _BARE_SIZE.sub(lambda size: f"{size[0]} {units}", brief) if len(brief) <= MAX_LENGTH else brief


class ListedItem(NamedTuple):
    """One entry of a list: how many elements of a label, and their size or area if it gives one."""

    number: int
    label: str
    size: tuple[float, float] | None
    area: float | None  # of each, in the layout's units
    name: str = ""  # such as "office", where that says more than the label


class _BoxListGrammar:
    """How boxes are listed: a count, a label and perhaps a size, in the canvas's units."""

    def __init__(self, kit: Kit, units: str | None) -> None:
        self._kit, self._units = kit, units or kit.units

    def phrases(self, text: str) -> list[str]:
        return _BREAK.split(text)

    def measures(self, phrase: str) -> tuple[str, float, float | None]:
        """The phrase without its unit and area, the factor from that unit to the layout's, and the area."""
        return phrase, 1, None

    def example(self) -> str:
        return f"1 {self._name(2)}, 2 {self._name(0)}s, 1 {self._name(3)} 200x48"

    def _name(self, place: int) -> str:
        return self._kit.names[place % len(self._kit.names)]


class _RoomListGrammar(_BoxListGrammar):
    """How rooms are listed: also with real units and areas, and with words for the whole home."""

    def phrases(self, text: str) -> list[str]:
        return super().phrases(_HOME.sub(" ", text))

    def measures(self, phrase: str) -> tuple[str, float, float | None]:
        area, scale, unit = None, 1.0, metres_in(self._units)
        if (given := re.search(r"[x×]\s*[\d.,]+\s*([a-z]+)\W*$", phrase)) and unit_named(given[1]):
            phrase, scale = phrase[: given.start(1)], metres_in(given[1]) / unit
        if given := _AREA.search(phrase):
            phrase = f"{phrase[: given.start()]} {phrase[given.end() :]}"
            area = _number(given["number"]) * ((1 if given["metres"] else METRES["ft"]) / unit) ** 2
        return phrase, scale, area

    def example(self) -> str:
        area = "100 ft²" if is_imperial(self._units) else "9 m²"
        return f"3 {self._name(0)}s, 2 {self._name(1)}s, a {self._name(4)} of about {area}"


def _grammar(kit: Kit, units: str | None) -> _BoxListGrammar:
    return (_RoomListGrammar if kit.tiles else _BoxListGrammar)(kit, units)


def parse_items(text: str, kit: Kit, units: str | None = None) -> list[ListedItem]:
    if len(text) > MAX_LENGTH:
        raise LayoutError(f"a list may have {MAX_LENGTH:,} characters at most, not {len(text):,}")
    grammar, items = _grammar(kit, units), []
    for phrase, scale, area in map(grammar.measures, grammar.phrases(text.casefold())):
        phrase = re.sub(r"^\s*(\d{1,3})(?:\.5|½)(?=\s)", lambda half: str(int(half[1]) + 1), phrase)  # "1.5 baths"
        if not (found := _ITEM.fullmatch(" ".join(phrase.split()))):
            continue
        count = int(found["digits"] or found["times"] or _COUNTS.get(found["word"], 1))
        if count > MAX_ELEMENTS:
            raise LayoutError(f"{count:,} elements are too many to arrange")
        size = (_number(found["width"]) * scale, _number(found["height"]) * scale) if found["width"] else None
        label = _label(words := found["label"].strip(" ."), kit)
        is_own_name = count == 1 and words in kit.label(label).also and words not in label
        items.append(ListedItem(count, label, size, area, words if is_own_name else ""))
    if not items:
        raise LayoutError(f"list what is needed, such as: {grammar.example()}")
    return items


def example(kit: Kit, units: str | None = None) -> str:
    """A list that suits the kit."""
    return _grammar(kit, units).example()


def parse_listing(text: str, kit: Kit) -> list[Element]:
    return [Element(item.label, size=item.size) for item in parse_items(text, kit) for _ in range(item.number)]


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
