"""Gives each space the name that is written in it."""

import re
from collections import defaultdict
from collections.abc import Sequence

import shapely

from layoutstudio.layout.plan.shapes import Shape

from .primitives import CadText
from .vocabulary import room_named

_UNIT = r"(?:[cm]?m[2²]?|ft[2²]?|qm|mq|sf|sq\.? ?(?:m|ft)|sqm|㎡|м[2²]?|кв\.? ?м|帖|畳)\.?"
_LENGTH = rf"\d[\d.,]*+(?:['′’]-? ?\d*+)?[\"″”]? ?(?:{_UNIT})?"
_MEASURE = re.compile(rf"(?i)(?:[\d\s.,:=x×*+±%/'\"′″’”()²-]|\b(?:area|[asfh](?= ?[=:]))|{_UNIT}(?![^\W\dx]))*+")
_TRAILING = re.compile(rf"(?i)[\s(\[,:-]++(?:{_LENGTH} ?[x×*] ?{_LENGTH}|[\d.,]++ ?{_UNIT}|\d++[.,]\d++)[)\]]?$")
_MARK = re.compile(r"(?i)[a-z]{1,3}[-. ]?\d+[a-z]?|[a-z]|up|dn|down")  # of a door, a window, a grid line or a stair
_STRONGEST = "living room", "kitchen", "bedroom", "other room", "hall"  # of the kinds that share an open space
MOST_NAMES = 3


def is_measure(words: str) -> bool:
    return bool(_MEASURE.fullmatch(words))


def without_measures(words: str) -> str:
    """On one line, and without the room's area and size."""
    name = " ".join(" ".join(line for line in words[:500].splitlines() if not is_measure(line)).split())
    return _TRAILING.sub("", _TRAILING.sub("", name))


def room_texts(texts: Sequence[CadText]) -> list[CadText]:
    """Those that may name a room, with just the name as their words."""
    cleaned = (text._replace(words=without_measures(text.words)) for text in texts)
    worded = (text for text in cleaned if re.search(r"[^\W\d_]", text.words) and len(text.words) <= 60)
    return [text for text in worded if room_named(text.words) or not _MARK.fullmatch(text.words)]


def texts_by_space(shapes: Sequence[Shape], texts: Sequence[CadText]) -> dict[int, list[CadText]]:
    """A text is in the smallest space around its anchor. One that begins beside its room goes by its middle."""
    tree, found = shapely.STRtree(shapes), defaultdict[int, list[CadText]](list)

    def space_at(point: tuple[float, float]) -> int:
        return int(min(tree.query(shapely.Point(point), "intersects"), key=lambda at: shapes[at].area, default=-1))

    places = [(text, space_at(text.at), space_at(text.middle)) for text in texts]
    named = {first for text, first, second in places if first == second and room_named(text.words)}
    for text, first, second in places:
        is_beside = first < 0 or (first in named and second >= 0 and second not in named)
        found[second if is_beside else first].append(text)
    return dict(found)


def name_and_kind(texts: Sequence[CadText]) -> tuple[str, str | None]:
    """Names of rooms outrank other words, and then larger ones do. An open space has several: "Kitchen / Living"."""
    lines = _stacked(texts)
    known = {text.words: kind for text in lines if (kind := room_named(text.words))}
    if not known:
        return max(lines, key=lambda text: text.height).words if lines else "", None
    largest = max(text.height for text in lines if text.words in known)
    names = list({text.words: None for text in lines if text.words in known and text.height > 0.7 * largest})
    kinds = [known[name] for name in names]
    return " / ".join(names[:MOST_NAMES]), next((kind for kind in _STRONGEST if kind in kinds), kinds[0])


def _stacked(texts: Sequence[CadText]) -> list[CadText]:
    """Texts of one size that stand under one another are the lines of one name."""
    stacked: list[CadText] = []
    for text in sorted(texts, key=lambda text: (text.at[1], text.at[0])):
        last = stacked[-1] if stacked else None
        beside = last and min(abs(last.at[0] - text.at[0]), abs(last.middle[0] - text.middle[0]))
        is_under = last and beside is not None and max(beside, text.at[1] - last.at[1]) < min(2.1 * text.height, 0.7)
        if not last or not is_under or abs(last.height - text.height) > 0.05 * text.height:
            stacked.append(text)
        elif last.words != text.words:
            stacked[-1] = text._replace(words=f"{last.words} {text.words}")
    return stacked
