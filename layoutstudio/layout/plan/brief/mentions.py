"""Groups a brief's tokens into mentions: each a room's noun, with the count and the adjectives before it."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.plan.room_types import BATHROOM, BEDROOM, DINING, LIVING, OTHER, STUDIO, RoomType, types_of

from .tokens import BriefToken, TokenKind

_QUALITIES = (
    TokenKind.AREA,
    TokenKind.SIZE,
    TokenKind.BOUND,
    TokenKind.SCALE,
    TokenKind.SIDE,
    TokenKind.CLOSED,
    TokenKind.OPEN_PLAN,
)
_DETERMINERS = (
    TokenKind.NUMBER,
    TokenKind.ARTICLE,
    TokenKind.THE,
    TokenKind.ORDINAL,
    TokenKind.FURTHER,
    TokenKind.EACH,
)
_BETWEEN_ADJECTIVES = ("facing", "x", "about", "around", "roughly", "approx", "approx.", "very", "~")
_FITTINGS = ("bath", "shower", "wc", "toilet")
_SHORTHAND = {"bed", "br", "bd", "bdrm", "bhk", "ba", "bath", "master", "mbr", "wic", "wir", "living", "dining",
              "double", "single", "walk in", "diner", "kitchen diner", "kitchen/diner", "wc", "shower", "own bathroom",
              "own bath", "own shower", "own shower room"}  # fmt: skip


@dataclass
class RoomMention:
    """One naming of one or more rooms."""

    type: RoomType
    name: str
    plural: bool = False
    count: float | None = None  # "1.5 baths" has a half
    ordinal: int | None = None
    determiners: set[TokenKind] = field(default_factory=set)
    qualities: list[BriefToken] = field(default_factory=list)
    is_total: bool = False  # as in "a 3-bed flat": it counts all such rooms, whatever else is said of them


Phrase = RoomMention | BriefToken


def phrases_of(tokens: Sequence[BriefToken], kit: Kit) -> list[Phrase]:
    """The tokens, with each room and the words that belong to it as one mention."""
    tokens, found = list(_with_compound_rooms(tokens, kit)), list[Phrase]()
    taken = -1
    for place, token in enumerate(tokens):
        if token.kind == TokenKind.ROOM:
            mention = RoomMention(token.value, *_name(token))
            _take_words_before(mention, found)
            taken = place + _take_number_after(mention, tokens[place + 1 : place + 5])
            follower = tokens[place + 1].kind if place + 1 < len(tokens) else None
            is_short = token.text.removesuffix("s") in ("bed", "br", "bd", "bhk", "ba", "bath")
            is_adjective = (mention.count or 0) > 1 and not mention.plural
            mention.is_total = bool(mention.count) and (follower == TokenKind.HOME or is_short or is_adjective)
            mention.is_total &= mention.type.name == mention.type.label
            found.append(mention)
        elif place > taken:
            found.append(token)
    mentions = [each for each in found if isinstance(each, RoomMention)]
    _mark_itemised(found)
    is_home = any(
        t.kind == TokenKind.ROOM and t.text == STUDIO and u.kind == TokenKind.HOME
        for t, u in itertools.pairwise(tokens)
    )
    is_home |= any(token.value == "after" for token in tokens)  # "bedrooms: none"
    if not is_home and any(each.type.is_a(BEDROOM) and each.count != 0 for each in mentions[:1]):
        for before, each in itertools.pairwise(found):  # after bedrooms, a studio is a room to work in
            is_denied = isinstance(before, BriefToken) and before.kind == TokenKind.NO
            if isinstance(each, RoomMention) and each.type.name == STUDIO and not is_denied:
                each.type = types_of(kit).get("study", each.type)
    return found


def _leading(mentions: Iterable[RoomMention], label: str) -> Iterable[RoomMention]:
    return itertools.takewhile(lambda each: each.type.label == label, mentions)


def _mark_itemised(phrases: Sequence[Phrase]) -> None:
    """A count is a total if its rooms are then listed, as in "three bedrooms: a double and two singles"."""
    for place, (total, mark) in enumerate(itertools.pairwise(phrases)):
        if not (isinstance(total, RoomMention) and isinstance(mark, BriefToken) and (total.count or 0) > 1):
            continue
        later = (each for each in phrases[place + 2 :] if isinstance(each, RoomMention))
        own = (each for each in later if total.type.label != BEDROOM or each.type.belongs_to != BEDROOM)
        items = [each.count or 1 for each in _leading(own, total.type.label)]
        adds_up = total.type.label == BEDROOM and len(items) > 1 and sum(items) == total.count
        is_listed = mark.text in ("(", ":") and any(isinstance(p, RoomMention) for p in phrases[place + 2 : place + 3])
        if total.name == total.type.label and items and (is_listed or (adds_up and mark.kind != TokenKind.AND)):
            total.is_total = True


def _is_fitting(tokens: Sequence[BriefToken], place: int) -> bool:
    """Whether this is a fitting, as in "a bathroom with a bath and a shower", and so no room."""
    passed = (TokenKind.ARTICLE, TokenKind.AND, TokenKind.FILLER, TokenKind.UNKNOWN, TokenKind.AREA, TokenKind.SCALE)
    before = [t for t in tokens[: place + 1] if t.kind not in passed and t.text not in _FITTINGS][-2:]
    kinds = [token.kind for token in before]
    is_had = kinds == [TokenKind.ROOM, TokenKind.WITH] and before[0].value.is_a(BATHROOM)
    return tokens[place].text in _FITTINGS and is_had


def _with_compound_rooms(tokens: Sequence[BriefToken], kit: Kit) -> Iterator[BriefToken]:
    """Makes one room of "living/dining" and of "a yoga room", and two of the "kitchen/dining" of an open plan."""
    types, place = types_of(kit), 0
    while place < len(tokens):
        token, after = tokens[place], tokens[place + 1 : place + 3]
        rest = after[1:] if after and after[0].text == "/" else after[:1]
        pair = {each.value.name for each in (token, *rest) if each.kind == TokenKind.ROOM}
        if token.text in _FITTINGS and _is_fitting(tokens, place):
            yield BriefToken(TokenKind.UNKNOWN, token.text)
            place += 1
        elif pair == {LIVING, DINING} and "room" not in token.text:
            yield BriefToken(TokenKind.ROOM, "living/dining room", types[LIVING])
            place += 2 + (after[0].text == "/")
        elif (
            token.kind == TokenKind.UNKNOWN
            and after
            and after[0].text == "room"
            and OTHER in types
            and token.text.isalpha()
        ):
            yield BriefToken(TokenKind.ROOM, f"{token.text} room", types[OTHER])
            place += 2
        else:
            is_counted = place and tokens[place - 1].kind in (TokenKind.NUMBER, TokenKind.ARTICLE)
            is_plain = (
                token.text in ("room", "rooms") and is_counted and all(t.kind != TokenKind.HOME for t in after[:1])
            )
            yield BriefToken(TokenKind.ROOM, OTHER, types[OTHER]) if is_plain and OTHER in types else token
            place += 1


def _name(token: BriefToken) -> tuple[str, bool]:
    """The room's own word in the singular, with shorthand written out, and whether it was a plural."""
    text, room_type = token.text, token.value
    stems = [text.removesuffix("es"), text.removesuffix("s"), re.sub("ies$", "y", text)]
    singular = next((s for s in stems[::-1] if s != text and re.fullmatch(room_type.words, s)), text)
    if singular in _SHORTHAND or singular == room_type.name.casefold().replace("-", " "):
        return room_type.name, singular != text
    name = re.sub(r"\b(bed|bath) room", r"\1room", singular).replace("en suite", "ensuite")
    name = re.sub(r"\b(bed|bath)$", r"\1room", name) if not name.startswith("half") else name
    return re.sub(r"\b(walk|eat|dine) in\b", r"\1-in", name).replace("wc", "WC"), singular != text


def _take_words_before(mention: RoomMention, found: list[Phrase]) -> None:
    """Takes its determiners and adjectives off the end of `found`. Unknown words among them stay there."""
    start = len(found)
    while start and isinstance(token := found[start - 1], BriefToken):
        is_adjective = token.kind in (*_QUALITIES, TokenKind.UNKNOWN) or token.text in _BETWEEN_ADJECTIVES
        is_counted = any(
            isinstance(t, BriefToken) and t.kind in (TokenKind.NUMBER, TokenKind.ARTICLE, TokenKind.THE)
            for t in found[start:]
        )
        if token.kind not in _DETERMINERS and (is_counted or not is_adjective):
            break
        if token.kind == TokenKind.NUMBER and is_counted:
            break
        start -= 1
    words = [token for token in found[start:] if isinstance(token, BriefToken)]
    if start and isinstance(
        found[start - 1], RoomMention
    ):  # in "bedroom 12 m² kitchen 8 m²" a measure follows its room
        while words and words[0].kind in (TokenKind.AREA, TokenKind.SIZE, TokenKind.BOUND, TokenKind.SIDE):
            words, start = words[1:], start + 1
    found[start:] = [token for token in words if token.kind == TokenKind.UNKNOWN]
    for token in words:
        if token.kind in _QUALITIES:
            mention.qualities.append(token)
        elif token.kind in _DETERMINERS:
            mention.determiners.add(TokenKind.ARTICLE if token.text == "another" else token.kind)
            mention.determiners |= {token.kind}
            mention.count = token.value if token.kind == TokenKind.NUMBER else mention.count
            mention.ordinal = token.value if token.kind == TokenKind.ORDINAL else mention.ordinal


def _take_number_after(mention: RoomMention, after: Sequence[BriefToken]) -> int:
    """Reads "bedroom 2", "bedrooms: 3" and "bedroom x2". Gives the number of tokens that it took."""
    marked = bool(after) and after[0].text in (":", "=", "(")
    number, *rest = [*after[marked:], None]
    if number is None or mention.count is not None:
        return 0
    if number.kind == TokenKind.TIMES:
        mention.count = number.value
    elif (
        number.kind != TokenKind.NUMBER or not number.text[0].isdigit() or (rest[0] and rest[0].kind == TokenKind.ROOM)
    ):
        return 0
    elif marked or mention.plural:
        if number.value > 6:
            return 0  # more likely an area without its unit
        mention.count = number.value
    elif number.value in range(1, 25):
        mention.ordinal = int(number.value)
    else:
        return 0
    return 1 + marked
