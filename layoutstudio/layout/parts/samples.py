"""Gives new elements sample words, a text size and an icon that suit their part, their box and their neighbours."""

import functools
import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.properties import Options
from layoutstudio.layout.text.font import line_height, text_width
from layoutstudio.layout.text.wrapping import wrap

from .catalog import part_of, text_style
from .forms import FIELDS, field_named
from .measuring import column_widths, height_for_width, natural_size, text_box
from .sample_roles import TEXT_AREA, WORDS, Surroundings
from .splitting import split_table

MAX_ELEMENTS = 1000  # a layout with more gets no samples, as finding neighbours would take too long
TYPE_SCALE = (56, 48, 40, 36, 32, 28, 24, 20, 18, 16, 14, 12, 11, 10)


class SampleData(msgspec.Struct, frozen=True):
    """The contents of `samples.toml`."""

    sentences: list[str]
    forms: list[list[str]]
    words: dict[str, list[str]]
    icons: dict[str, list[str]]


@functools.cache
def _data() -> SampleData:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=SampleData)


def is_stock_phrase(text: str | None) -> bool:
    """Whether it is one of a series that the samples can continue: a row's title, or the name of a figure."""
    return any(text in _data().words[role] for role in ("row", "figure name"))


def with_samples(layout: Layout, kit: Kit, keys: Collection[int] | None = None) -> Layout:
    """Fills the wireframe parts of these keys, or all, that have no words yet. No box changes.

    The same layout always gets the same samples. An element that none fits into stays as it is.
    """
    wanted = {
        element.key
        for element in layout.placed
        if (keys is None or element.key in keys) and element.text is None and not (element.locked or element.polygon)
        if not part_of(element, kit).scaled
    }
    if not wanted or len(layout.elements) > MAX_ELEMENTS:
        return layout
    return layout.updating(_SampleWriter(layout, kit).fill(wanted))


def _title(text: str | None) -> str:
    return (text or "").partition("\n")[0]


class _SampleWriter:
    """Fills elements in reading order, and counts the words in use so that it repeats as few as it can."""

    def __init__(self, layout: Layout, kit: Kit) -> None:
        self._layout, self._kit, self._around = layout, kit, Surroundings(layout, kit)
        self._current = {element.key: element for element in layout.placed}
        self._used = Counter(_title(element.text) for element in layout.placed)
        self._used_icons = Counter[str | None](element.icon for element in layout.placed)

    def fill(self, keys: Collection[int]) -> list[Element]:
        # Icons come last, as one beside a sample illustrates it.
        for element in sorted(self._around.elements, key=lambda element: self._around.kind(element) == "icon"):
            if element.key in keys:
                self._current[element.key] = filled = self._aligned(self._filled(element))
                self._used[_title(filled.text)] += 1
                self._used_icons[filled.icon] += 1
        return [self._current[key] for key in keys]

    def _aligned(self, element: Element) -> Element:
        if element.text and element.align is None and self._around.kind(element) in WORDS:
            return replace(element, align=None if self._around.field_of(element) else self._around.alignment(element))
        return element

    def _filled(self, element: Element) -> Element:
        around, kind = self._around, self._around.kind(element)
        if kind == "icon":
            return element if element.icon else replace(element, icon=self._icon(element), sample=True)
        if part_of(element, self._kit).holds and around.contents(element):
            return element
        if kind == "input":
            return self._input(element)
        if kind == "table":
            return self._table(element)
        if kind == "text" and (field := around.field_of(element)):
            return self._first_fitting(element, [self._field_name(field)]) or element
        roles = [role for role in around.roles(element) if role in _data().words]
        if kind == "text" and (paragraph := self._paragraph(element)):
            return paragraph
        for role in roles:
            # Cards in a set have the same button, and a navbar's link may come again in the footer.
            local = kind in ("button", "link") or role in ("brand", "navbar text")
            rivals = around.siblings(element, kind) if local else None
            used = self._used if rivals is None else Counter(_title(self._current[e.key].text) for e in rivals)
            if filled := self._first_fitting(element, sorted(_data().words[role], key=lambda t: used[_title(t)])):
                return self._dressed(filled)
        return element

    def _dressed(self, element: Element) -> Element:
        """Only the first of the buttons that lie together is primary, and a row gets an icon for its title."""
        kind = self._around.kind(element)
        if kind == "button" and element.options is None:
            others = (self._current[other.key] for other in self._around.siblings(element, kind))
            if any(e.text and not e.options and e.bounds.grown(32).touches(element.bounds) for e in others):
                return replace(element, options=Options(variant="plain"))
        if kind == "row" and element.icon is None:
            dressed = replace(element, icon=_title(element.text).lower())
            return dressed if self._fits(dressed) else element
        return element

    def _icon(self, element: Element) -> str:
        role = next(role for role in self._around.roles(element) if role in _data().icons)
        names = _data().icons[role]
        if (words := self._around.right_of(element, "link", "text")) and (text := self._current[words.key].text):
            return text.lower() if text.lower() in names else min(names, key=lambda name: self._used_icons[name])
        return min(names, key=lambda name: self._used_icons[name])

    def _field_name(self, field: Element) -> str:
        """What the field asks for: what its label or its own words say, or else the next thing that its form lacks."""

        def named(field: Element) -> str | None:
            label = self._around.label_of(field)
            return (label and self._current[label.key].text) or self._current[field.key].text

        if name := named(field):
            return field_named(name) or next((key for key, kind in FIELDS.items() if kind.example == name), name)
        if field.bounds.height >= TEXT_AREA:
            return "Message"
        fields, forms = self._around.siblings(field, "input"), _data().forms
        taken = Counter(map(named, fields))
        names = forms[-1] if self._around.form(field) == "contact" else forms[min(len(fields), len(forms)) - 1]
        return min(names, key=lambda name: taken[name])

    def _input(self, field: Element) -> Element:
        if self._around.is_search(field):
            return self._first_fitting(replace(field, icon=field.icon or "search"), ["Search"]) or field
        name, label = self._field_name(field), self._around.label_of(field)
        if label and field.bounds.holds(label.bounds.centre):
            return field
        examples = [FIELDS[name].example if name in FIELDS else "Type here"] if label else []
        return self._first_fitting(field, [*examples, name]) or field

    def _table(self, table: Element) -> Element:
        """As many columns and rows as fit."""
        part, size = part_of(table, self._kit), text_style(table, self._layout, self._kit).size
        rows = split_table(_data().words["table"][0])
        edges = itertools.accumulate(width + 2 * part.padding[0] for width in column_widths(rows, size))
        columns = sum(edge <= table.bounds.width for edge in edges)
        count = int(table.bounds.height / (line_height(size) + 2 * part.padding[1]))
        text = "\n".join(", ".join(row[:columns]) for row in rows[:count])
        return replace(table, text=text, sample=True) if columns and count else table

    def _paragraph(self, element: Element) -> Element | None:
        """Whole sentences, for a text of two lines or more."""
        box, sentences = element.bounds, _data().sentences
        size = element.text_size or (16 if box.width >= 320 and box.height >= 44 else 14)
        if (lines := int(box.height / line_height(size) + 0.1)) < 2:
            return None
        start = sum(count for text, count in self._used.items() if text and text.endswith("."))
        text = ""
        for step in range(3 * len(sentences)):
            longer = f"{text} {sentences[(2 * start + step) % len(sentences)]}".lstrip()
            if len(wrap(longer, box.width / 1.03, size, bool(element.bold))) <= lines:
                text = longer
            if step >= len(sentences) - 1 and text != longer:
                break
        return replace(element, text=text, text_size=size, sample=True) if text and box.width >= 6 * size else None

    def _sizes(self, element: Element) -> Sequence[float | None]:
        """The text sizes to try, the best first. None is the part's own."""
        kind, height = self._around.kind(element), element.bounds.height
        if element.text_size:
            return [element.text_size]
        if kind not in WORDS:
            return [None, 12] if part_of(element, self._kit).text_size > 12 else [None, 10]
        body, headline = 16 if height > 21 else 14, 56 if self._layout.width > 700 else 32
        largest = headline if kind == "heading" else body
        sizes = [size for size in TYPE_SCALE if size <= max(min(largest, height / 1.17), 10)][:4]
        twins = (self._current[other.key] for other in self._around.siblings(element, kind))
        shared = next((e.text_size for e in twins if e.text_size and abs(e.bounds.height - height) <= 2), None)
        return [shared, *sizes] if shared else [14, *sizes] if kind == "link" and height > 24 else sizes

    def _first_fitting(self, element: Element, texts: Iterable[str]) -> Element | None:
        options = itertools.product(self._sizes(element), texts)
        tried = (replace(element, text=text, text_size=size, sample=True) for size, text in options)
        return next(filter(self._fits, tried), None)

    def _fits(self, element: Element) -> bool:
        layout, kit, box = self._layout, self._kit, element.bounds
        part, style, text = part_of(element, kit), text_style(element, layout, kit), element.text or ""
        if not part.hugs:
            return box.width >= 160 and box.height >= 120
        if part.form == "line":
            room = text_box(element, layout, kit).width
            return text_width(text, style.size, style.bold) <= room and style.size <= box.height
        if part.form == "items" or part.name == "navbar":
            width, height = natural_size(element, layout, kit)
            return width <= box.width and (part.name != "sidebar" or height <= box.height)
        if any(text_width(word, style.size, style.bold) > box.width for word in text.split()):
            return False
        narrower = box.width / 1.03 - 1  # a sample does not use the overhang that wrapping allows
        return height_for_width(element, narrower, layout, kit) <= box.height + 0.3 * style.size + part.padding[1]
