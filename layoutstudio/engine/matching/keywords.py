"""The words of a library's layouts, for narrowing a search, and which of the layouts are patterns."""

import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.layout.patterns.stored import MARK, PatternMark, read_mark

from .library import Library

AT_ONCE = 2048  # layouts that are read, and then kept, together


class _ElementWords(msgspec.Struct):
    """The fields of a stored element that hold words."""

    label: Any = None
    name: Any = None
    text: Any = None


class _LayoutWords(msgspec.Struct):
    """The same of a stored layout. Decoding these alone is many times quicker than reading the layout."""

    elements: list[_ElementWords] = []
    text: Any = None
    tags: Any = None
    mark: Any = msgspec.field(default=None, name=MARK)


class Keywords(NamedTuple):
    """One layout's words in lower case, each after a space."""

    number: int
    mark: PatternMark | None
    title: str  # with the tags
    content: str

    def relevance(self, words: str) -> float:
        """0 unless each of the words begins one of the layout's; up to 2 if they are all in its title or tags."""
        starts = [f" {word.removesuffix('s') or word}" for word in _spaced(words).split()]
        found = [2 if start in self.title else start in self.content for start in starts]
        return all(found) * sum(found) / len(found) if found else 1


def keywords_in(library: Library, kit: str) -> Iterator[Keywords]:
    """Oldest first."""
    numbers = library.numbers(kit)[::-1]
    for start in range(0, len(numbers), AT_ONCE):
        stop_if_superseded()
        yield from _read(library, tuple(numbers[start : start + AT_ONCE]))


@functools.lru_cache(maxsize=64)
def _read(library: Library, numbers: tuple[int, ...]) -> list[Keywords]:
    found = []
    for number, name, record in library.records(numbers):
        layout = msgspec.json.decode(record, type=_LayoutWords)
        mark, shown = read_mark(layout.mark), (field for e in layout.elements for field in (e.label, e.name, e.text))
        title = _spaced(name, layout.tags, *(mark.tags if mark else ()))
        found.append(Keywords(number, mark, title, _spaced(layout.text, *shown)))
    return found


def _spaced(*values: object) -> str:
    text = " ".join(str(value) for value in values if value).casefold()
    return "".join(f" {word}" for word in dict.fromkeys(re.findall(r"[^\W_]+", text)))
