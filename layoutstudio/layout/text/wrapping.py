"""Breaks text into lines, and fits it into a box."""

import bisect
import functools
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from .font import ELLIPSIS, line_height, text_width

MAX_SHOWN = 20_000  # characters of one text that are laid out; the rest is kept, but not drawn
TIGHTEST = 1.1  # in ems: how close lines may move in a box that is too low
_SHRINKING = (1, 0.96, 0.92, 0.86, 0.8, 0.74)
_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING, _CLOSING = "（「『【《〈", "、。，．！？：；）」』】》〉ーっゃゅょッャュョ"
# A line may end after spaces, after a hyphen between letters, and between ideographs, but not before their punctuation.
_PIECE = re.compile(
    rf"(?:[{_OPENING}]*[{_CJK}][{_CLOSING}]*|[^ {_CJK}]+?(?:(?<=\w[-–—/])(?=[^\W\d])|(?=[ {_CJK}])|$)| ) *"
)


class TextBlock(NamedTuple):
    """Text as it is set in a box."""

    lines: tuple[str, ...]
    size: float
    pitch: float  # from one baseline to the next
    text: str  # as it was before it was wrapped or cut short

    @property
    def height(self) -> float:
        return len(self.lines) * self.pitch


def paragraphs(text: str) -> list[str]:
    """The text between its line breaks. A break at the very end starts an empty line, as it does while typing."""
    return re.split(r"\r\n|[\n\r\v\f\x85\u2028\u2029]", text[:MAX_SHOWN].replace("\t", " "))


def one_line(text: str) -> str:
    return " ".join(text[:MAX_SHOWN].split())


@functools.lru_cache(maxsize=4096)
def wrap(text: str, width: float, size: float, bold: bool = False) -> tuple[str, ...]:
    """At least one line. A word wider than `width` is broken, unless not even one letter fits."""
    room = width / size if size > 0 else 0
    return tuple(line for paragraph in paragraphs(text) for line in _wrap_paragraph(paragraph, room, bold))


def _wrap_paragraph(paragraph: str, room: float, bold: bool) -> Iterator[str]:
    """`room` is in ems."""
    if _fits_one_line(paragraph.rstrip(" "), room, bold):
        yield paragraph.rstrip(" ")
        return
    line, taken = "", 0.0
    for piece in _PIECE.findall(paragraph):
        width = text_width(word := piece.rstrip(" "), 1, bold)
        if line and taken + width > room:
            yield line.rstrip(" ")
            line, taken = "", 0
        if width > room >= 1 and not _fits_one_line(word, room, bold):
            *full, rest = _break_word(word, room, bold)
            yield from full
            piece = rest + piece[len(word) :]
        line, taken = line + piece, taken + text_width(piece, 1, bold)
    yield line.rstrip(" ")


def _fits_one_line(text: str, room: float, bold: bool) -> bool:
    """A box that was measured in a similar font may be a little too narrow, which is no reason for another line."""
    return text_width(text, 1, bold) <= room + min(0.03 * room, 0.5) + 0.04


def _break_word(word: str, room: float, bold: bool) -> list[str]:
    lines, taken = [""], 0.0
    for letter in word:
        width = text_width(letter, 1, bold)
        if lines[-1] and taken + width > room and not unicodedata.category(letter).startswith(("M", "Cf")):
            lines.append("")
            taken = 0
        lines[-1] += letter
        taken += width
    return lines


@functools.lru_cache(maxsize=4096)
def elide(text: str, width: float, size: float, bold: bool = False) -> str:
    """One line, cut short with an ellipsis if it is too wide. Empty if not even a letter fits."""
    if size <= 0 or _fits_one_line(text, width / size, bold):
        return text
    counts = range(min(len(text), 1000))
    fitting = bisect.bisect(counts, width, key=lambda n: text_width(text[:n].rstrip() + ELLIPSIS, size, bold)) - 1
    return text[:fitting].rstrip() + ELLIPSIS if fitting > 0 else ""


@functools.lru_cache(maxsize=4096)
def fit_text(text: str, width: float, height: float, size: float, bold: bool = False) -> TextBlock:
    """Wraps text into a box. If it is too long, its lines move closer, it shrinks a little, or it is cut short."""
    for share in _SHRINKING:
        lines = wrap(text, width, share * size, bold)
        most = max(int(height / (TIGHTEST * share * size) + 0.1), 1) if size > 0 else 1
        if len(lines) <= most:
            break
    else:
        share = _SHRINKING[1]  # shrinking does not save it, so it may as well stay readable
        lines, most = wrap(text, width, share * size, bold), max(int(height / (1.2 * size)), 1) if size > 0 else 1
        last = elide(
            " ".join(lines[most - 1 : most + 1]) + ELLIPSIS * (len(lines) > most + 1), width, share * size, bold
        )
        lines = (*lines[: most - 1], last or lines[most - 1] + ELLIPSIS)
    size *= share
    return TextBlock(lines, size, max(min(line_height(size), height / len(lines)), TIGHTEST * size), text)
