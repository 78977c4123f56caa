"""Splits the text of a part that shows several things: items, a table's cells, or a title and what follows."""

import csv
import functools
import re
from typing import NamedTuple

from layoutstudio.layout.text.wrapping import one_line, paragraphs

MAX_ITEMS = 100  # that are shown, of tabs or of a table's columns
_ICON = re.compile(r":([A-Za-z][\w -]*):\s*")


class TextItem(NamedTuple):
    """One tab or entry. It is typed as `Orders`, or with an icon as `:truck: Orders`."""

    text: str
    icon: str | None = None


@functools.lru_cache(maxsize=1024)
def split_items(text: str) -> tuple[TextItem, ...]:
    """An item a line, or else separated as the cells of a table."""
    lines = [line for line in paragraphs(text) if line.strip()]
    cells = map(one_line, lines) if len(lines) > 1 else (cell for row in split_table(text) for cell in row)
    found = ((cell, _ICON.match(cell)) for cell in cells if cell)
    return tuple(TextItem(cell[icon.end() :], icon[1]) if icon else TextItem(cell) for cell, icon in found)[:MAX_ITEMS]


@functools.lru_cache(maxsize=256)
def split_table(text: str) -> tuple[tuple[str, ...], ...]:
    """Rows of equal length, the headings first.

    Cells are separated by tabs or `|` if the first line has one, and else by commas. Quotes keep a comma in a cell.
    """
    first = text.lstrip("\r\n").partition("\n")[0]
    separator = "\t" if "\t" in first else "|" if "|" in first else ","
    lines = [line for line in paragraphs(text.replace("\t", "\x1f")) if line.strip()]
    if separator == "|":  # as in Markdown, with its outer bars and the rule under the headings
        lines = [line.strip().strip("|") for line in lines if not re.fullmatch(r"[\s|:-]*--[\s|:-]*", line)]
    delimiter = "\x1f" if separator == "\t" else separator
    rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))[:MAX_ITEMS] for line in lines]
    columns = max(map(len, rows), default=0)
    return tuple((*map(one_line, row), *[""] * (columns - len(row))) for row in rows if row)


def split_title(text: str) -> tuple[str, str]:
    """The first line, and all the others."""
    title, *rest = paragraphs(text)
    return title, "\n".join(rest)


def split_dialog(text: str) -> tuple[str, str, tuple[TextItem, ...]]:
    """The title, the message and the buttons. With three lines or more, the last holds the buttons."""
    title, *rest = paragraphs(text)
    buttons = split_items(rest.pop()) if len(rest) > 1 else ()
    return title, "\n".join(rest), buttons
