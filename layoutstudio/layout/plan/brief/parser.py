"""Reads a brief. Its phrases are taken from left to right, and each says something of the rooms named last."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import replace

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.listing import MAX_LENGTH
from layoutstudio.layout.plan.room_types import (
    BALCONY,
    BATHROOM,
    BEDROOM,
    DINING,
    ENSUITE,
    KITCHEN,
    LIVING,
    STORAGE,
    RoomType,
    types_of,
)

from .consistency import LATER_KITCHEN, LATER_LIVING, settled
from .mentions import Phrase, RoomMention, phrases_of
from .model import Brief, RoomLink, RoomRelation
from .roster import Roster
from .tokens import BriefToken, TokenKind, tokens_of
from .wording import example_brief

_FIELDS = {TokenKind.AREA: "area", TokenKind.SIZE: "size", TokenKind.SCALE: "scale", TokenKind.SIDE: "side"}
_BREAKS = (TokenKind.COMMA, TokenKind.STOP, TokenKind.AND)


@functools.lru_cache(maxsize=32)
def parse_brief(text: str, kit: Kit, units: str | None = None) -> Brief:
    """Raises a LayoutError if nothing is understood, or if the brief contradicts itself."""
    if len(text) > MAX_LENGTH:
        raise LayoutError(f"a brief may have {MAX_LENGTH:,} characters at most, not {len(text):,}")
    tokens, corrected = tokens_of(text, kit, units or kit.units)
    if not any(token.kind in (TokenKind.ROOM, TokenKind.HOME) for token in tokens):
        raise LayoutError(
            f'nothing in the description was understood; try something like "{example_brief(kit, units)}"'
        )
    brief = _BriefReader(phrases_of(tokens, kit), types_of(kit)).read()
    return replace(settled(brief, types_of(kit), units or kit.units), corrected=tuple(corrected))


def _open_plan_rank(room_type: RoomType) -> int:
    return 0 if room_type.is_a(KITCHEN) else 1 if room_type.is_a(DINING) else 2


class _BriefReader:
    """One pass over the phrases of a brief."""

    def __init__(self, phrases: Sequence[Phrase], types: dict[str, RoomType]) -> None:
        self._phrases, self._types, self._roster = phrases, types, Roster(types)
        self._links, self._excluded, self._unused = list[RoomLink](), list[str](), list[tuple[int, str]]()
        self._total: float | None = None
        self._at = 0
        self._group: list[int] = []  # the rooms of the last counted mention, which "one" and "the other" choose from
        self._subject: list[int] = []
        self._before_and: list[int] = []  # the subject that this one was joined to, which "both" takes in
        self._named: list[int] = []  # the rooms of the last mention, which "which" speaks of
        self._latest: list[int] = []  # the rooms that a measure would be of
        self._relation: RoomRelation | None = None  # while its object, or a further one, may follow
        self._objects_due = self._bound = 0
        self._with = self._included = self._negated = self._of_home = self._subject_is_total = False
        self._open_plan: list[int] | None = None  # the rooms of an open plan, while it is being listed
        self._run: list[int] = []  # the day rooms that were named in a row
        self._bare_numbers: list[tuple[int, BriefToken]] = []  # as the 12 in "of 12 and 10 m²"

    def read(self) -> Brief:
        for place, phrase in enumerate(self._phrases):
            self._at = place
            if isinstance(phrase, RoomMention):
                self._mention(phrase)
            else:
                self._token(phrase)
        self._end_sentence()
        rooms = [
            replace(room, name=f"{room.name} {number}") if (number := self._roster.ordinals.get(index)) else room
            for index, room in enumerate(self._roster.rooms)
        ]
        runs = itertools.groupby(enumerate(sorted(self._unused)), lambda pair: pair[1][0] - pair[0])
        unused = dict.fromkeys(" ".join(word for _, (_, word) in run) for _, run in runs)
        return Brief(tuple(rooms), tuple(self._links), tuple(self._excluded), self._total, tuple(unused))

    def _kind(self, step: int) -> TokenKind | None:
        """That of the nearest phrase after (1) or before (-1) this one that is no filler."""
        others = self._phrases[self._at + 1 :] if step > 0 else self._phrases[: self._at][::-1]
        kinds = (TokenKind.ROOM if isinstance(phrase, RoomMention) else phrase.kind for phrase in others)
        return next((kind for kind in kinds if kind not in (TokenKind.FILLER, TokenKind.UNKNOWN)), None)

    def _pass_over(self, token: BriefToken) -> None:
        self._unused.append((self._at, token.text))

    # Rooms

    def _mention(self, mention: RoomMention) -> None:
        before, after = self._kind(-1), self._kind(1)
        follower = self._phrases[self._at + 1] if self._at + 1 < len(self._phrases) else None
        is_refused = isinstance(follower, BriefToken) and follower.value == "after"
        self._negated &= before == TokenKind.NO or not mention.determiners
        if self._negated or is_refused or mention.count == 0:
            self._excluded.append(mention.type.name)
            self._subject = self._latest = []
            return
        says_more = after in (
            TokenKind.RELATION,
            TokenKind.WITH,
            TokenKind.AREA,
            TokenKind.SIZE,
            TokenKind.SIDE,
            TokenKind.BETWEEN,
        )
        is_further_object = before == TokenKind.AND and TokenKind.THE in mention.determiners and not says_more
        if self._relation and (self._objects_due or is_further_object):
            rooms = self._object(mention)
        elif self._with and (owned := self._owned_type(mention, before)):
            rooms = self._attach(replace(mention, type=owned[0], name=owned[1]))
        else:
            rooms = self._new_subject(mention, before)
        self._named = rooms
        for token in mention.qualities:
            self._quality(token, rooms)
        if self._open_plan is not None:
            self._open_plan += [room for room in rooms if self._is_day_room(room)]

    def _new_subject(self, mention: RoomMention, before: TokenKind | None) -> list[int]:
        rooms = self._roster.resolve(mention, included=self._included)
        is_day_room = bool(rooms) and self._is_day_room(rooms[0])
        if self._open_plan and (not is_day_room or (before == TokenKind.COMMA and mention.determiners)):
            self._end_open_plan()
        is_joined = before == TokenKind.SLASH or (before == TokenKind.WITH and not mention.qualities)
        if is_day_room and is_joined and self._run and self._open_plan is None:
            self._open_plan = self._run[-1:]
        self._run = [
            *(self._run if before in (TokenKind.AND, TokenKind.SLASH, TokenKind.COMMA) else ()),
            *rooms,
        ] * is_day_room
        is_shared = (
            before == TokenKind.AND
            and self._kind(1) in (TokenKind.SIDE, TokenKind.EACH)
            and self._is_plain(self._subject)
        )
        self._before_and = self._subject if before == TokenKind.AND else []
        self._subject = [*(self._subject if is_shared and not mention.determiners - {TokenKind.THE} else ()), *rooms]
        self._latest, self._subject_is_total = self._subject, mention.is_total
        self._group = rooms if len(rooms) > 1 else self._group if set(rooms) <= set(self._group) else []
        self._relation, self._with, self._of_home = None, False, False
        return rooms

    def _is_plain(self, rooms: Sequence[int]) -> bool:
        """Whether the phrase before the last "and" was their bare name, as in "kitchen and living room face south"."""
        return (
            bool(rooms) and self._at > 1 and isinstance(self._phrases[self._at - 2], RoomMention) and not self._relation
        )

    def _is_day_room(self, room: int) -> bool:
        return self._roster.rooms[room].type.is_a(LIVING, DINING, KITCHEN)

    def _object(self, mention: RoomMention) -> list[int]:
        assert self._relation
        known = len(self._roster.rooms)
        rooms = self._roster.resolve(mention, refers=True)
        # Several rooms cannot all open onto several others.
        is_loose = len(rooms) > 1 and self._relation != RoomRelation.AWAY and not mention.type.through
        relation = RoomRelation.NEAR if is_loose else self._relation
        self._links += [RoomLink(room, relation, other) for room in self._subject for other in rooms if room != other]
        self._objects_due = max(self._objects_due - 1, 0)
        is_new = TokenKind.THE not in mention.determiners and len(self._roster.rooms) > known
        self._latest = (
            rooms if is_new or all(self._roster.rooms[room].area for room in self._subject) else self._subject
        )
        return rooms

    def _owned_type(self, mention: RoomMention, before: TokenKind | None) -> tuple[RoomType, str] | None:
        """The type and name of a room after "with", if it is one that is entered from the subject."""
        if not self._subject or self._of_home or (mention.count or 1) > 1:
            return None
        owner, wanted = self._roster.rooms[self._subject[0]].type, mention.type
        if wanted.belongs_to:
            return (wanted, mention.name) if owner.is_a(wanted.belongs_to) else None
        if self._subject_is_total or (len(self._subject) > 1 and not self._says_each()):
            return None
        if owner.is_a(BEDROOM) and mention.name == BATHROOM and before == TokenKind.WITH and ENSUITE in self._types:
            is_own = owner.name != BEDROOM or len(self._roster.of_type(BEDROOM)) > 1
            return (self._types[ENSUITE], ENSUITE) if is_own else None
        if owner.is_a(BEDROOM) and mention.name == "closet":
            return self._types[STORAGE], mention.name
        takes = {BALCONY: (LIVING, DINING, KITCHEN, BEDROOM), "utility": (KITCHEN,), STORAGE: ("hall", KITCHEN)}
        return (wanted, mention.name) if owner.is_a(*takes.get(wanted.name, ())) and owner.name != "studio" else None

    def _says_each(self) -> bool:
        near = self._phrases[max(self._at - 5, 0) : self._at + 2]
        return any(
            p.kind == TokenKind.EACH if isinstance(p, BriefToken) else TokenKind.EACH in p.determiners for p in near
        )

    def _attach(self, mention: RoomMention) -> list[int]:
        owners = self._subject if mention.plural or self._says_each() else self._subject[:1]
        self._latest = []
        for owner in owners:
            had = (link.room for link in self._links if link[1:] == (RoomRelation.OFF, owner))
            room = next((room for room in had if self._roster.rooms[room].type is mention.type), None)
            self._latest.append(self._roster.attach(mention) if room is None else room)
            self._links.append(RoomLink(self._latest[-1], RoomRelation.OFF, owner))
        return self._latest

    # The words between them

    def _token(self, token: BriefToken) -> None:
        match token.kind:
            case TokenKind.RELATION | TokenKind.BETWEEN if self._subject and self._kind(1) in (
                TokenKind.ROOM,
                TokenKind.PRONOUN,
            ):
                self._subject = self._latest if self._with else self._subject
                self._relation, self._with = token.value or RoomRelation.NEXT_TO, False
                self._objects_due = 2 if token.kind == TokenKind.BETWEEN else 1
            case TokenKind.FILLER if token.text in ("which", "that") and self._named:
                self._subject = self._latest = self._named
            case TokenKind.FILLER if token.text in ("is", "be", "as") and self._kind(1) == TokenKind.ROOM:
                self._included = True  # "one bathroom is an ensuite"
            case TokenKind.EACH if token.text == "both" and len(self._subject) == len(self._before_and) == 1:
                self._subject = self._latest = [*self._before_and, *self._subject]
            case TokenKind.PRONOUN:
                self._pronoun(token)
            case TokenKind.WITH:
                self._with, self._relation = True, None
                self._subject = self._latest if self._kind(-1) == TokenKind.ROOM and self._latest else self._subject
            case TokenKind.INCLUDING:
                self._included = True
                if token.text.startswith("one"):
                    self._choose(1)
            case TokenKind.NO:
                self._negated = token.value is None and self._kind(1) == TokenKind.ROOM
                if token.value is None and not self._negated:
                    self._pass_over(token)
            case TokenKind.HOME:
                self._of_home, self._relation = True, None
            case TokenKind.NUMBER | TokenKind.FURTHER | TokenKind.ORDINAL:
                self._number(token)
            case TokenKind.COMMA:
                self._negated, self._with, self._relation, self._objects_due = False, False, None, 0
                self._latest = self._subject
            case TokenKind.STOP:
                self._end_sentence()
            case TokenKind.OPEN_PLAN:
                self._open_plan = [*(self._open_plan or ()), *(self._run if self._kind(-1) != TokenKind.STOP else ())]
            case TokenKind.AREA if (
                self._of_home or self._kind(1) == TokenKind.HOME or self._says_total(token) or not self._latest
            ):
                self._total = token.value[0] * token.value[1]
            case (
                TokenKind.AREA
                | TokenKind.SIZE
                | TokenKind.SCALE
                | TokenKind.SIDE
                | TokenKind.CLOSED
                | TokenKind.WINDOW
                | TokenKind.BOUND
            ):
                if self._latest and not self._of_home and not (self._with and self._kind(1) == TokenKind.ROOM):
                    self._quality(token, self._latest)
                elif token.kind not in (TokenKind.SCALE, TokenKind.BOUND):
                    self._pass_over(token)
            case TokenKind.UNKNOWN | TokenKind.PLACE | TokenKind.TIMES | TokenKind.RELATION | TokenKind.BETWEEN:
                self._pass_over(token)

    def _says_total(self, area: BriefToken) -> bool:
        """An area is the whole home's if the brief says so, or if it follows a list and no such room is as large."""
        most = max((self._roster.rooms[room].type.area.generous for room in self._latest), default=0)
        if self._kind(-1) in (TokenKind.COMMA, TokenKind.STOP) and area.value[0] * area.value[1] > max(2 * most, 30):
            return True
        near = self._phrases[max(self._at - 3, 0) : self._at + 3]
        said = [isinstance(phrase, BriefToken) and phrase.text in ("total", "overall", "altogether") for phrase in near]
        return any(said) and self._kind(-1) != TokenKind.ROOM

    def _pronoun(self, token: BriefToken) -> None:
        """ "Next to each other", or "a pantry next to it"."""
        if token.value:
            rooms = self._subject if len(self._subject) > 1 else self._run
            relation = self._relation or RoomRelation.NEXT_TO
            self._links += [RoomLink(first, relation, second) for first, second in itertools.pairwise(rooms)]
        elif self._relation and self._subject and self._subject[0] > 0:
            self._links += [RoomLink(room, self._relation, self._subject[0] - 1) for room in self._subject]
        self._relation, self._objects_due = None, 0

    def _number(self, token: BriefToken) -> None:
        """A number without a noun is an area whose unit comes later, or chooses among the rooms just counted."""
        rest = [
            p
            for p in self._phrases[self._at + 1 : self._at + 8]
            if isinstance(p, RoomMention) or p.kind != TokenKind.FILLER
        ]
        listed = itertools.dropwhile(
            lambda p: isinstance(p, BriefToken) and p.kind in (TokenKind.NUMBER, *_BREAKS[::2]), rest
        )
        end = next(listed, None)
        if token.text[0].isdigit() and self._kind(1) in _BREAKS and getattr(end, "kind", None) == TokenKind.AREA:
            self._bare_numbers.append((self._at, token))
        elif len(self._group) > 1 and (token.kind != TokenKind.NUMBER or 1 <= token.value < len(self._group)):
            if self._kind(-1) != TokenKind.FURTHER:
                self._choose(
                    int(token.value) if token.kind == TokenKind.NUMBER else 1 if token.value else len(self._group)
                )
        elif token.kind != TokenKind.FURTHER:
            self._pass_over(token)

    def _choose(self, count: int) -> None:
        self._subject = self._latest = self._roster.single_out(self._group, count)
        self._subject_is_total = self._of_home = False

    def _quality(self, token: BriefToken, rooms: Sequence[int]) -> None:
        if token.kind == TokenKind.BOUND:
            self._bound = token.value
        elif token.kind == TokenKind.OPEN_PLAN:
            self._open_plan = self._open_plan or []
        elif token.kind == TokenKind.AREA:
            self._areas(token.value, rooms)
        elif token.kind == TokenKind.SIZE:
            for room in rooms:
                self._state(room, size=token.value, area=token.value[0] * token.value[1])
        else:
            name = _FIELDS.get(token.kind) or ("closed" if token.kind == TokenKind.CLOSED else "window")
            if token.kind == TokenKind.SIDE and self._kind(-1) == TokenKind.AND and self._roster.rooms[rooms[0]].side:
                return self._pass_over(token)  # "facing south and west": the first counts
            for room in rooms:
                self._state(room, **{name: token.value or True})

    def _areas(self, measure: tuple[float, float], rooms: Sequence[int]) -> None:
        numbers, unit = [*(token.value for _, token in self._bare_numbers), measure[0]], measure[1]
        is_list = self._kind(-1) in _BREAKS and len(rooms) > 1 and self._roster.rooms[rooms[0]].area
        open_plan = list(dict.fromkeys([*(self._open_plan or ()), *rooms])) if self._open_plan else []
        if is_list:  # "of 14 m² and 10 m²": each further area is that of the rooms that remain
            first = self._roster.rooms[rooms[-1]].area
            rooms = [room for room in rooms if self._roster.rooms[room].area == first][1:] or rooms
            for room in rooms:
                self._roster.change(room, area=None)
        elif len(open_plan) > 1 and not any(self._roster.rooms[room].area for room in open_plan):
            usual = [self._roster.rooms[room].type.area.usual for room in open_plan]
            if numbers[-1] * unit > 0.6 * sum(usual):  # the area of the whole open plan
                rooms, numbers = open_plan, [numbers[-1] * share / sum(usual) for share in usual]
        elif len(rooms) > 1:  # what is said of a whole group leaves the exceptions alone
            rooms = [room for room in rooms if not self._roster.rooms[room].area] or rooms
        for place, room in enumerate(rooms):
            self._state(room, area=numbers[min(place, len(numbers) - 1)] * unit, bound=self._bound)
        self._bare_numbers, self._bound = [], 0

    def _state(self, index: int, **fields: object) -> None:
        room = self._roster.rooms[index]
        if fields.get("area") == 0:
            raise LayoutError(f"the brief gives the {room.name} no area at all")
        if isinstance(area := fields.get("area"), float) and room.area and abs(area / room.area - 1) > 0.1:
            raise LayoutError(f"the brief gives the {room.name} two different areas; keep one")
        if room.side and fields.get("side", room.side) != room.side:
            raise LayoutError(f"the brief puts the {room.name} both {room.side} and {fields['side']}; keep one")
        self._roster.change(index, **fields)

    def _end_open_plan(self) -> None:
        """Joins its rooms in a chain from the kitchen to the living room. A kitchen alone opens to the living room."""
        rooms, self._open_plan = list(dict.fromkeys(self._open_plan or ())), None
        ranks = {room: _open_plan_rank(self._roster.rooms[room].type) for room in rooms}
        for later, name in ((LATER_LIVING, LIVING), (LATER_KITCHEN, KITCHEN)):
            if len(ranks) < 2 and name in self._types and _open_plan_rank(self._types[name]) not in ranks.values():
                ranks[later] = _open_plan_rank(self._types[name])
        rooms = sorted(ranks, key=lambda room: ranks[room])
        self._links += [RoomLink(first, RoomRelation.OPEN_TO, second) for first, second in itertools.pairwise(rooms)]

    def _end_sentence(self) -> None:
        if self._open_plan is not None:
            self._end_open_plan()
        self._unused += [(at, token.text) for at, token in self._bare_numbers]
        self._bare_numbers, self._run, self._relation, self._objects_due, self._bound = [], [], None, 0, 0
        self._with = self._included = self._negated = self._of_home = False
        self._latest = self._subject
