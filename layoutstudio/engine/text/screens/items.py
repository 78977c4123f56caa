"""Adds a tab or a table's column to the part that shows it, or takes one away."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.splitting import split_items, split_table
from layoutstudio.layout.patterns.subjects import alternative

from .things import capitalised
from .vocabulary import nearest_sample

_HOLDERS = {"column": ("table",), "tab": ("tabs", "tab bar", "sidebar"), "item": ("sidebar", "tab bar")}
_ITEM = re.compile(r'(?i)(?:an? |the )?["“]?(.+?)["”]? (column|tab|(?:menu |sidebar )item)(?: (?:to|from|in) the .+)?')


def with_item(layout: Layout, phrase: str) -> Element | None:
    """The part that gains "a Status column" or "a Saved tab". None if the phrase or the screen has no such thing."""
    name, holders = _named(layout, phrase)
    if not holders:
        return None
    (heading, *rows), sample = _rows(holders[0]), nearest_sample(name) or "–"
    longer = [[*heading, capitalised(name)], *([*row, alternative(sample, at)] for at, row in enumerate(rows))]
    return _showing(holders[0], longer)


def without_item(layout: Layout, phrase: str) -> Element | None:
    name, holders = _named(layout, phrase)
    for holder in holders:
        names = [cell.rpartition(": ")[2].casefold() for cell in _rows(holder)[0]]
        if name.casefold() in names and len(names) > 1:
            at = names.index(name.casefold())
            return _showing(holder, ([*row[:at], *row[at + 1 :]] for row in _rows(holder)))
    return None


def _named(layout: Layout, phrase: str) -> tuple[str, list[Element]]:
    if not (match := _ITEM.fullmatch(phrase)):
        return "", []
    labels = _HOLDERS[match[2].casefold().split()[-1]]
    found = (e for label in labels for e in layout.placed if e.label == label and not e.locked)
    return match[1], [element for element in found if split_items(element.text or "")]


def _rows(holder: Element) -> Sequence[Sequence[str]]:
    if holder.label == "table":
        return split_table(holder.text or "")
    return [[f":{item.icon}: {item.text}" if item.icon else item.text for item in split_items(holder.text or "")]]


def _showing(holder: Element, rows: Iterable[Sequence[str]]) -> Element:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return replace(holder, text=text.getvalue().rstrip("\n"), sample=False)
