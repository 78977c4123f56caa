"""The rooms of a brief while it is read: which of them a mention means, and which it adds."""

import math
from dataclasses import replace
from typing import Any

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.plan.room_types import BATHROOM, ENSUITE, HALL, LIVING, MASTER, STUDIO, RoomType

from .mentions import RoomMention
from .model import MAX_ROOMS, WantedRoom
from .tokens import TokenKind

_NEW = {TokenKind.ARTICLE, TokenKind.NUMBER}


class Roster:
    """The rooms named so far. Those of a bare count, as in "3 bedrooms", may be told apart later."""

    def __init__(self, types: dict[str, RoomType]) -> None:
        self.rooms: list[WantedRoom] = []
        self.ordinals: dict[int, int] = {}  # by room, the number that the brief gave it
        self._types = types
        self._open: dict[int, bool] = {}  # the counted rooms that nothing more is said of, and whether of a total
        self._awaited: list[int] = []  # referred to, as "the dining room", before the brief lists them
        self._uncounted: set[str] = set()  # bare plurals, which stand for two until a count is given

    def add(self, room_type: RoomType, name: str, count: int = 1) -> list[int]:
        if len(self.rooms) + count > MAX_ROOMS:
            raise LayoutError(f"a brief may ask for {MAX_ROOMS} rooms at most, not {len(self.rooms) + count:,}")
        self.rooms += [WantedRoom(room_type, name)] * count
        return list(range(len(self.rooms) - count, len(self.rooms)))

    def change(self, room: int, **fields: Any) -> None:
        self.rooms[room] = replace(self.rooms[room], **fields)

    def of_type(self, *names: str) -> list[int]:
        return [index for index, room in enumerate(self.rooms) if room.type.is_a(*names)]

    def resolve(self, mention: RoomMention, refers: bool = False, included: bool = False) -> list[int]:
        """The rooms that a mention means. It `refers` if it is the object of a relation, as in "next to a hall"."""
        if mention.count is not None and mention.count % 1 and mention.type.is_a(BATHROOM) and "WC" in self._types:
            self.add(self._types["WC"], "half bath")
        living = [room for room in self.of_type(LIVING) if self.rooms[room].type.name != "family room"][:1]
        count = 1 + mention.plural if mention.count is None else math.floor(mention.count)
        names = {mention.type.name, *(self.rooms[room].type.name for room in living)}
        if living and STUDIO in names and names <= {LIVING, STUDIO}:  # a studio is the home's living room
            if self.rooms[living[0]].type.name == LIVING:
                self.change(living[0], type=mention.type, name=mention.name)
            return living
        counted = [room for room in self._open if self.rooms[room].name == mention.name]
        if (
            mention.count
            and count < len(counted)
            and TokenKind.FURTHER not in mention.determiners
            and not mention.is_total
        ):
            return self.single_out(counted, count) if self._open[counted[0]] else counted[:count]
        if mention.is_total or (mention.count and mention.name in self._uncounted):
            self._uncounted.discard(mention.name)
            have = [index for index, room in enumerate(self.rooms) if _counts_as(room.type, mention.type)]
            added = self.add(mention.type, mention.name, max(count - len(have), 0))
            self._open |= dict.fromkeys(added, True)
            return have + added
        is_new = bool(mention.determiners & _NEW or mention.count) and TokenKind.THE not in mention.determiners
        if not (is_new and not refers) and (known := self._known(mention, refers)):
            return known
        if not refers and count == 1 and (awaited := [r for r in self._awaited if self.rooms[r].type is mention.type]):
            self._awaited.remove(awaited[0])
            self.change(awaited[0], name=mention.name)
            return awaited[:1]
        if mention.ordinal and (known := self._numbered(mention, is_new)):
            return known
        taken = self._take_open(mention, count, is_new and not included)
        doubles = self.of_type("double bedroom")
        if mention.type.name == MASTER and len(doubles) > 1 and not taken and (included or not is_new):
            taken = doubles[:1]  # "two doubles, the master with an ensuite"
            self.change(doubles[0], type=mention.type, name=mention.name)
        if not refers and count > 1:
            taken += [room for room in self._awaited if self.rooms[room].name == mention.name][: count - len(taken)]
            self._awaited = [room for room in self._awaited if room not in taken]
        added = self.add(mention.type, mention.name, count - len(taken))
        self._awaited += added if refers and not is_new else []
        if mention.ordinal and added:
            self.ordinals[added[0]] = mention.ordinal
        elif mention.name == mention.type.label and (mention.count or mention.plural):
            self._open |= dict.fromkeys(added, False)
            self._uncounted |= set() if mention.count else {mention.name}
        return taken + added

    def attach(self, mention: RoomMention) -> int:
        """A room that belongs to another, as in "with an ensuite": a new one, or one of those counted."""
        return (self._take_open(mention, 1, False) or self.add(mention.type, mention.name))[0]

    def single_out(self, among: list[int], count: int) -> list[int]:
        """The next of these rooms, as in "two bedrooms, one facing south"."""
        chosen = ([room for room in among if room in self._open] or among)[:count]
        for room in chosen:
            self._open.pop(room, None)
        return chosen

    def _known(self, mention: RoomMention, refers: bool) -> list[int]:
        if mention.ordinal:
            return []
        named = [index for index, room in enumerate(self.rooms) if room.name == mention.name]
        alike = [index for index, room in enumerate(self.rooms) if room.type is mention.type]
        family = self.of_type(mention.type.name)
        if TokenKind.FURTHER in mention.determiners:
            return [room for room in named if room in self._open]
        if mention.plural or TokenKind.EACH in mention.determiners:
            return family if mention.name == mention.type.label else named
        if refers or TokenKind.THE in mention.determiners or (mention.type.is_a(HALL) and named):
            is_generic = mention.name == mention.type.name or mention.type.through or mention.type.name == MASTER
            return (named or (alike or family if is_generic else []))[:1]
        # Bare, as in a list. A second "bedroom 12 m²" is a second bedroom, but there is one kitchen.
        if mention.type.name != MASTER and mention.type.label in ("bedroom", "bathroom", "balcony", "storage"):
            return []
        return (named or (alike if mention.type.name == MASTER else []))[:1]

    def _numbered(self, mention: RoomMention, is_new: bool) -> list[int]:
        """ "Bedroom 2": the one that was called so, or else the second of those counted."""
        family = [index for index, room in enumerate(self.rooms) if _counts_as(room.type, mention.type)]
        for room in family:
            if self.ordinals.get(room) == mention.ordinal and self.rooms[room].name == mention.name:
                return [room]
        free = [room for room in family if room in self._open and (self._open[room] or not is_new)]
        assert mention.ordinal
        in_turn = [room for room in family[mention.ordinal - 1 :][:1] if room in free or not is_new]
        found = [room for room in (*in_turn, *free) if room not in self.ordinals][:1]
        for room in found:
            self._open.pop(room, None)
            if self.rooms[room].name == mention.name:
                self.ordinals[room] = mention.ordinal
        return found

    def _take_open(self, mention: RoomMention, count: int, is_new: bool) -> list[int]:
        """Counted rooms that this mention names more closely. A new one is among them only if they were a total."""
        free = [
            room
            for room, is_total in self._open.items()
            if _counts_as(mention.type, self.rooms[room].type) and (is_total or not is_new)
        ]
        if mention.type.name == ENSUITE:  # one bathroom stays for everyone
            shared = [room for room in self.of_type(BATHROOM) if self.rooms[room].type.name != ENSUITE]
            free = free[::-1][: max(len(shared) - 1, 0)]
        for room in free[:count]:
            del self._open[room]
            self.change(room, type=mention.type, name=mention.name)
        return free[:count]


def _counts_as(room_type: RoomType, counted: RoomType) -> bool:
    return room_type.is_a(counted.name) and (room_type.name != "WC" or counted.name == "WC")
