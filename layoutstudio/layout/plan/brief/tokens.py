"""Cuts a brief into tokens: rooms, counts, measures, relations and the words between them."""

import functools
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.plan.room_types import type_at, types_of
from layoutstudio.layout.units import METRES, metres_in, unit_named

from .idioms import NUMBER_WORDS, plain_text
from .model import RoomRelation


class TokenKind(Enum):
    """What a token is."""

    ROOM = auto()
    NUMBER = auto()
    ARTICLE = auto()
    THE = auto()
    ORDINAL = auto()
    FURTHER = auto()
    EACH = auto()
    PRONOUN = auto()
    TIMES = auto()
    AREA = auto()
    SIZE = auto()
    BOUND = auto()
    SCALE = auto()
    SIDE = auto()
    PLACE = auto()  # a position that is no compass side, such as "top left"
    RELATION = auto()
    BETWEEN = auto()
    WITH = auto()
    INCLUDING = auto()
    NO = auto()
    OPEN_PLAN = auto()
    CLOSED = auto()
    WINDOW = auto()
    HOME = auto()
    AND = auto()
    SLASH = auto()
    COMMA = auto()
    STOP = auto()
    FILLER = auto()
    UNKNOWN = auto()


class BriefToken(NamedTuple):
    """A stretch of a brief, with what it means."""

    kind: TokenKind
    text: str
    value: Any = None


_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
_NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d{1,9}(?:[.,]\d{1,2}(?!\d)|\.\d+)?"
_METRES, _FEET = r"m(?:et(?:re|er)s?|trs?)?", r"(?:ft|feet|foot)"
_SQUARE = (
    rf"(?:(?P<metres>m\^?2|(?:sq\.?|square) ?{_METRES}|{_METRES} (?:sq|squared?)|qm)"
    rf"|ft\^?2|(?:sq\.?|square) ?{_FEET}|sf|sft)"
)
_LENGTH = r"(\d{1,9}(?:[.,]\d+)?) ?(?:(mm|cm|met(?:re|er)s?|m|ft|feet|foot|')(?: ?(\d{1,2}) ?(?:\"|in\b))?)?"
_SIZE = re.compile(rf"{_LENGTH} ?(?:x|by|\*) ?{_LENGTH}(?: ?{_SQUARE})?(?![a-z\d])")
_AREA = re.compile(rf"(?P<low>{_NUMBER})(?: ?(?:to|~) ?(?P<high>{_NUMBER}))? ?{_SQUARE}(?![a-z\d])")
_SIDE = r"(north|south) ?(east|west)|(north|south|east|west)"
_FILLER_WORDS = """
    i we you they he she us me our my their his her its it's i'd we'd i'm we're is are be been being was am do does
    would like love want wants wanted need needs needed require requires required should must shall will can could
    may please give make design plan draw create lay put place placed located situated sits lies lie looking fit get
    have of for in on at to into from by as that which who where there this these those so also just only but or if
    then about around roughly approx approximately circa ca some size sized area measuring total overall altogether
    side sides facing faces face corner along end aspect oriented towards toward wall directly right immediately
    room rooms space layout floor floorplan brief client ideally preferably possible person people new very really
    comprising comprises consisting offering boasting benefits benefiting yes
"""
_FILLERS = set(_FILLER_WORDS.split())
# The first that matches wins, unless a room's words reach further.
_PHRASES: list[tuple[str, TokenKind, Any]] = [
    # Furniture and second uses, which sound like rooms or counts:
    (r"(?:dining|kitchen|breakfast) (?:table|island|bar|units?)|(?:built in|fitted) (?:wardrobe|closet|robe|cupboard)s?"
     r"|(?:(?<=with a )|(?<=for a ))(?:double|single) bed|(?:sofa|bunk|(?:king|queen)(?: sized?)?) beds?"
     r"|(?:three|four|[34]) piece|(?<=bedroom)/(?:study|office)"
     r"|(?:used|usable|doubles?|doubling|serves?) as an? (?:home |guest )?[a-z]+(?: room)?", TokenKind.UNKNOWN, None),
    (r"(?:not|never|nowhere) (?:be )?(?:next to|near|beside|adjacent to|close to)",
     TokenKind.RELATION, RoomRelation.AWAY),
    (r"(?:away|far|apart|separated?|remote) from", TokenKind.RELATION, RoomRelation.AWAY),
    (r"not open(?: plan)?|separate|closed|enclosed", TokenKind.CLOSED, None),
    (r"open(?:s|ing|ed)? (?:plan )?(?:up |out |directly )?(?:to|onto|on to|into|with)",
     TokenKind.RELATION, RoomRelation.OPEN_TO),
    (r"(?:flow(?:s|ing)? into|combined with|integrated (?:with|into)|part of)",
     TokenKind.RELATION, RoomRelation.OPEN_TO),
    (r"open(?: plan| concept| floor ?plan)?|combined", TokenKind.OPEN_PLAN, None),
    (r"(?:opens? |opening |leading )?off(?: of)?"
     r"|(?:accessed|accessible|reached|entered) (?:only )?(?:from|through|via)",
     TokenKind.RELATION, RoomRelation.OFF),
    (r"next (?:door )?to|adjacent(?: to)?|adjoin(?:s|ing)?|beside|alongside|(?:connect|link|attach|join)(?:s|ed|ing)?"
     r"(?: directly)?(?: to| with)?|(?:with )?(?:direct )?(?:access|a door) (?:to|onto)|lead(?:s|ing)? (?:in|on)?to"
     r"|touch(?:es|ing)|by(?= the)", TokenKind.RELATION, RoomRelation.NEXT_TO),
    (r"near(?:by)?(?: to)?|close (?:to|by)|handy for", TokenKind.RELATION, RoomRelation.NEAR),
    (r"between", TokenKind.BETWEEN, None),
    (r"at least|no (?:less|smaller) than|not (?:less|smaller) than|min(?:imum)?\b\.?|over|more than|>=?",
     TokenKind.BOUND, 1),
    (r"at most|no (?:more|larger|bigger) than|max(?:imum)?\b\.?|up to|under(?= \d)|less than|<=?",
     TokenKind.BOUND, -1),
    (r"no need for|(?:do not|don'?t|doesn'?t|does not) (?:need|want|require)|no|without|w/o|skip|omit|neither|nor",
     TokenKind.NO, None),
    (r"(?:is |are )?not (?:needed|required|wanted|necessary)|none", TokenKind.NO, "after"),
    (r"(?:with )?(?:an? |its own )?(?:windows?|daylight|natural light)", TokenKind.WINDOW, None),
    (r"with|w/|has|having|featuring|gets", TokenKind.WITH, None),
    (r"including|includes?|incl\b\.?|of which|of them|one of (?:which|them)", TokenKind.INCLUDING, None),
    (r"each other|one another|together|side by side", TokenKind.PRONOUN, "each other"),
    (r"it|them", TokenKind.PRONOUN, None),
    (r"each|both|all|every|apiece", TokenKind.EACH, None),
    (r"another|further|other|others|more|additional|extra|remaining|rest", TokenKind.FURTHER, None),
    (r"an?", TokenKind.ARTICLE, None),
    (r"the", TokenKind.THE, None),
    (r"(?:a )?(?:pair|couple) of", TokenKind.NUMBER, 2),
    (r"largest|biggest", TokenKind.ORDINAL, 1),
    (r"large|larger|big|bigger|spacious|generous|roomy|huge|good sized?", TokenKind.SCALE, 1),
    (r"small|smaller|compact|tiny|little|modest|cosy|cozy", TokenKind.SCALE, -1),
    (r"(?:family |holiday |starter )?(?:flat|apartment|apt|house|home|bungalow|unit|condo|dwelling|cottage|cabin|villa"
     r"|penthouse)", TokenKind.HOME, None),
    (r"top|bottom|left|upper|lower|middle|cent(?:er|re|ral)|above|below|behind|front|opposite", TokenKind.PLACE, None),
    (r"and|&|plus|as well as|along with", TokenKind.AND, None),
    (r"[/+]|cum", TokenKind.SLASH, None),
    (r"approx\.|ca\.|[():=~]", TokenKind.FILLER, None),
    (r",", TokenKind.COMMA, None),
    (r"[.;!?\n|•]", TokenKind.STOP, None),
]  # fmt: skip
_COMPILED = [(re.compile(rf"(?:{words})(?:(?<![a-z])|(?![a-z]))"), kind, value) for words, kind, value in _PHRASES]
# Real words that are one letter from a word of the brief, and so no typo of it.
_NO_TYPOS = {"sturdy", "stores", "dinner", "giving", "moving", "loving", "lining", "diving", "faster", "matter",
             "mouth", "youth", "worth", "forth", "story", "storey", "stone", "slower", "shown", "shows"}  # fmt: skip


def tokens_of(text: str, kit: Kit, units: str) -> tuple[list[BriefToken], list[tuple[str, str]]]:
    """The tokens, and the typos that were corrected. A size without a unit is in `units`."""
    plain, corrected = plain_text(text), dict[str, str]()
    tokens = list(_tokens(plain, kit, units))
    for token in tokens:
        if token.kind == TokenKind.UNKNOWN and len(token.text) >= 5 and token.text not in _NO_TYPOS:
            limit = 2 if len(token.text) >= 9 else 1
            if found := process.extractOne(token.text, _vocabulary(kit), scorer=OSA.distance, score_cutoff=limit):
                corrected[token.text] = found[0]
    if corrected := {
        typo: word for typo, word in corrected.items() if typo not in _vocabulary(kit) and typo[1:] != word
    }:
        tokens = list(_tokens(re.sub(r"[a-z]+", lambda word: corrected.get(word[0], word[0]), plain), kit, units))
    return tokens, list(corrected.items())


@functools.lru_cache(maxsize=16)
def _vocabulary(kit: Kit) -> list[str]:
    names = [word for name in types_of(kit) for word in re.findall(r"[a-z]{5,}", name.casefold())]
    plurals = ["bedrooms", "bathrooms", "balconies", "laundry", "office", "toilet", "closet", "lounge", "hallway"]
    return sorted({*names, *plurals, "north", "south", "adjacent", "apartment", "separate"})


def _tokens(text: str, kit: Kit, units: str) -> Iterator[BriefToken]:
    at = 0
    while at < len(text):
        if text[at] == " ":
            at += 1
            continue
        kind, end, value = _token_at(text, at, kit, units)
        yield BriefToken(kind, text[at:end], value)
        at = end


def _token_at(text: str, at: int, kit: Kit, units: str) -> tuple[TokenKind, int, Any]:
    room = type_at(text, at, kit)
    if text[at] in "0123456789" and not room:
        return _measure_at(text, at, kit, units)
    phrase = next(((kind, m.end(), value) for words, kind, value in _COMPILED if (m := words.match(text, at))), None)
    if room and (not phrase or room[1] >= phrase[1]):
        return TokenKind.ROOM, room[1], room[0]
    if phrase:
        return phrase
    if side := re.compile(rf"(?:{_SIDE})(?:ern|erly)?(?![a-z])").match(text, at):
        return TokenKind.SIDE, side.end(), side[3] or f"{side[1]}-{side[2]}"
    if times := re.compile(r"x ?(\d{1,9})(?![\d.,]*\d| ?[a-z])").match(text, at):
        return TokenKind.TIMES, times.end(), int(times[1])
    if not (found := re.compile(r"[^\W\d]+(?:'[a-z]+)?").match(text, at)):
        return TokenKind.FILLER, at + 1, None
    word, end = found[0], found.end()
    if word in NUMBER_WORDS:
        return TokenKind.NUMBER, end, NUMBER_WORDS.index(word)
    if word in _ORDINALS:
        return TokenKind.ORDINAL, end, _ORDINALS.index(word) + 1
    return TokenKind.FILLER if word in _FILLERS or word == "x" else TokenKind.UNKNOWN, end, None


def _measure_at(text: str, at: int, kit: Kit, units: str) -> tuple[TokenKind, int, Any]:
    size = _SIZE.match(text, at)
    if size and (size[2] or size[5] or not type_at(text, size.end() + 1, kit) or float(_value(size[4])) > 1):
        square = re.search(rf"{_SQUARE}$", size[0])
        unit = size[5] or size[2] or (("m" if square["metres"] else "ft") if square else units)
        sides = [
            _value(size[place]) * metres_in(unit_named(size[place + 1] or "") or unit)
            + int(size[place + 2] or 0) * METRES["in"]
            for place in (1, 4)
        ]
        return TokenKind.SIZE, size.end(), tuple(sides)
    if area := _AREA.match(text, at):
        unit_area = 1 if area["metres"] else METRES["ft"] ** 2
        return TokenKind.AREA, area.end(), ((_value(area["low"]) + _value(area["high"] or area["low"])) / 2, unit_area)
    if ordinal := re.compile(r"([1-9])(?:st|nd|rd|th)\b").match(text, at):
        return TokenKind.ORDINAL, ordinal.end(), int(ordinal[1])
    if length := re.compile(rf"(?:{_NUMBER}) ?(?:{_METRES}|cm|mm|{_FEET}|')(?![a-z])").match(text, at):
        return TokenKind.UNKNOWN, length.end(), None
    number = re.compile(rf"({_NUMBER})(?: ?no\b\.?)?").match(text, at)
    assert number
    return TokenKind.NUMBER, number.end(), _value(number[1])


def _value(number: str) -> float:
    is_grouped = re.fullmatch(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?", number)
    return float(number.replace(",", "" if is_grouped else "."))
