"""Carries words that were retyped in another program back into their element's text.

One element may show its text in pieces: a table's cells, a card's title and body. Each piece is written with a marker
that says where it lies in the text and what it showed.
"""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace

from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.layout.model import Element

from .recording import TextMark

_MARKER = re.compile(r"(\d{1,9}) (\d{1,9}) ([0-9a-f]{1,8})")


def _checksum(words: str) -> str:
    """Programs differ in what they do with spaces and line breaks."""
    return f"{zlib.crc32(''.join(xml_safe(words).split()).encode()):x}"


def markers_for(element: Element, texts: Sequence[TextMark]) -> list[str | None]:
    """One for each of its texts; None for those that are no piece of its own, such as a calendar's days."""
    markers, end = list[str | None](), 0
    for block in (mark.block for mark in texts):
        if block.text and (start := (element.text or "").find(block.text, end)) >= 0:
            markers.append(f"{start} {(end := start + len(block.text))} {_checksum(''.join(block.lines))}")
        else:
            markers.append(None)
    return markers


def with_retyped_pieces(element: Element, pieces: Iterable[tuple[str, str]]) -> Element:
    """`pieces` are the markers, each with the words that stand there now."""
    found = ((_MARKER.fullmatch(marker), words) for marker, words in pieces)
    edits = {(int(at[1]), int(at[2])): words for at, words in found if at and at[3] != _checksum(words)}
    if not edits or element.text is None:
        return element
    text = element.text
    for (start, end), words in sorted(edits.items(), reverse=True):
        text = text[:start] + words + text[end:]
    return replace(element, text=text, sample=False)
