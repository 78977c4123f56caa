"""Annotates descriptions that people wrote, by rules that see the real layout. Only training uses these rules."""

import itertools
from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.text import facts
from layoutstudio.engine.text.facts import Amount, Relation, Third
from layoutstudio.engine.text.words import sentence_numbers, value
from layoutstudio.layout.kit import Kit

from .description import ANY, UNSAID, Description, LayoutArrays, Mention, only
from .profiles import profile_of
from .wording import load_wording

REACH = 14  # words after a name in which its place is looked for
_DIRECTION_VECTORS = {
    "west": (-1, 0),
    "left": (-1, 0),
    "east": (1, 0),
    "right": (1, 0),
    "north": (0, -1),
    "south": (0, 1),
}
_DIRECTION_VECTORS |= {"top": (0, -1), "bottom": (0, 1)} | {
    f"{word}ern": direction for word, direction in _DIRECTION_VECTORS.items()
}
_BEFORE_OBJECTS = {"to", "of", "and", "between", "near", "with", "by", "from", "beside", "in", "on", "at", "into", "or"}
# In people's descriptions of plans these are seldom a room of their own.
_VAGUE = {"room", "other room", "entrance", "entry", "hall", "hallway", "passage", "corridor", "bed"}
_ORDINALS = {"first": 1, "second": 2, "third": 3}


class Annotator:
    """Finds the mentions in a description of one kit, and the statements that the layout allows."""

    def __init__(self, kit: Kit) -> None:
        self.kit, self.profile = kit, profile_of(kit)
        meanings = load_wording().meanings_of(kit).items()
        self.meanings = {name: labels for name, labels in meanings if " ".join(name).removesuffix("s") not in _VAGUE}

    def annotated(self, words: list[str], shapes: LayoutArrays | None) -> Description:
        found = self._names(words)
        kinds = [self._kind(words, *name) for name in found]
        # "The hat" is an entity of its own only if no "pirate hat" is named, and so with "balcony" and "balcony 2".
        entities = [kind for kind in dict.fromkeys(kinds) if not any(_narrower(other, kind) for other in kinds)]
        mentions = []
        for (start, end), kind in zip(found, kinds, strict=True):
            meant = [number for number, entity in enumerate(entities) if entity == kind or _narrower(entity, kind)]
            mention = Mention(only(kind[0]), only(meant), end - 1)
            if not self.profile.numbers_elements and words[end - 1].endswith("s"):
                mention.amount = ANY
                if start and value(words[start - 1]):
                    mention.amount, mention.numeral = only([Amount.NUMBERED]), start - 1
            elif words[end - 1].endswith("s"):
                mention.amount = ANY
            mentions.append(mention)
        text = Description(self.kit, words, mentions, shapes=shapes, entities=[[] for _ in entities])
        subjects = [self._is_subject(words, start) for start, _ in found]
        directions = [
            self._direction(words, end, after[0]) for (_, end), after in itertools.pairwise([*found, (len(words), 0)])
        ]
        if shapes:
            self._assign(text, entities, np.reshape(directions, (-1, 2)) * np.reshape(subjects, (-1, 1)))
        self._state(text, subjects, directions)
        text.implied = np.zeros(len(self.kit.labels), np.int64)
        if shapes and self.profile.implies_the_rest:
            named = [row for members in text.entities for row in members]
            text.implied = np.bincount(np.delete(shapes.labels, named), minlength=len(self.kit.labels))
        return text

    def _names(self, words: Sequence[str]) -> list[tuple[int, int]]:
        found, start = [], 0
        while start < len(words):
            ends = (end for end in range(min(start + 3, len(words)), start, -1))
            end = next((end for end in ends if tuple(words[start:end]) in self.meanings), None)
            found += [(start, end)] if end else []
            start = end or start + 1
        return found

    def _kind(self, words: Sequence[str], start: int, end: int) -> tuple[frozenset[int], str, int]:
        """The labels that a name may mean, which sort of bedroom it is, and its number among its like."""
        labels = frozenset(self.meanings[tuple(words[start:end])])
        if not self.profile.numbers_elements:
            return labels, "", 0
        sort = {"master": "master", "common": "common", "community": "common"}.get(words[start], "")
        following = [*words[end : end + 2], "", ""]
        numbered = following[0] in ("1", "2", "3", "4") and following[1] not in ("x", "feet", "ft", "by")
        return labels, sort, int(following[0]) if numbered else _ORDINALS.get(words[start - 1], 0)

    def _is_subject(self, words: Sequence[str], start: int) -> bool:
        before = [word for word in words[max(start - 3, 0) : start] if word not in ("the", "a", *_ORDINALS)]
        return not before or before[-1] not in {*_BEFORE_OBJECTS, ","}

    def _direction(self, words: Sequence[str], start: int, end: int) -> tuple[int, int]:
        """The first direction after a name, unless it is the direction from another element."""
        span = list(itertools.takewhile(lambda word: word != ".", words[start : min(end, start + REACH)]))
        first = next((place for place, word in enumerate(span) if word in _DIRECTION_VECTORS), len(span))
        if len(span) == end - start and {"of"} & set(span[first + 1 : first + 3]) and len(span) - first < 5:
            return 0, 0
        x, y = np.sign(
            np.sum([_DIRECTION_VECTORS.get(word, (0, 0)) for word in span[first : first + 3]] or [(0, 0)], 0)
        )
        return int(x), int(y)

    def _assign(
        self, text: Description, entities: Sequence[tuple[frozenset[int], str, int]], directions: np.ndarray
    ) -> None:
        """Gives each entity the element of its label and sort that lies most nearly where the text says."""
        assert text.shapes
        offsets, options = facts.centres(text.shapes.edges) - 0.5, []
        for number, (labels, sort, _) in enumerate(entities):
            direction = np.sign(directions[[m.entities == 1 << number for m in text.mentions]].sum(0))
            options += [
                (
                    np.square(offsets[row] - 0.35 * direction).sum() + (sort not in name) + (not direction.any()) / 4,
                    number,
                    row,
                )
                for row, (label, name) in enumerate(zip(text.shapes.labels, text.shapes.names, strict=True))
                if label in labels
            ]
        taken = set()
        for _, number, row in sorted(options):
            if not text.entities[number] and row not in taken:
                text.entities[number].append(row)
                taken.add(row)

    def _state(self, text: Description, subjects: Sequence[bool], directions: Sequence[tuple[int, int]]) -> None:
        """A reading may state what is true of the real layout. It must, where the words plainly say it."""
        sentences, shapes = sentence_numbers(text.words), text.shapes
        rows = [next(iter(text.entities[owner]), None) for owner in text.owners]
        holds = facts.relations(shapes.edges) if shapes else None
        subject = None
        for index, (mention, row, direction) in enumerate(zip(text.mentions, rows, directions, strict=True)):
            mention.size = ANY
            if shapes and row is not None and subjects[index] and (self.profile.numbers_elements or any(direction)):
                mention.across, mention.down = (
                    only([third] if said and third == Third.MIDDLE + said else [third, Third.UNSAID])
                    for third, said in zip(facts.thirds(shapes.edges[row]), direction, strict=True)
                )
            elif any(direction) and subjects[index]:
                mention.across = mention.down = ANY
            first = not index or sentences[mention.word] != sentences[text.mentions[index - 1].word]
            if subjects[index] if self.profile.numbers_elements else first:
                subject = index
            elif subject is not None and (row is None or rows[subject] is None or holds is None):
                text.links[subject, index] = text.links[index, subject] = ANY
            elif subject is not None and holds is not None and row != rows[subject]:
                true, reverse = (
                    only(np.flatnonzero(h)) for h in (holds[rows[subject], row], holds[row, rows[subject]])
                )
                if self.profile.shares_walls:  # the bounds of rooms overlap, but the rooms do not
                    true, reverse = (bits & ~only([Relation.INSIDE, Relation.TOUCHING]) for bits in (true, reverse))
                    true &= ~UNSAID if true & only([Relation.BESIDE]) else ANY
                text.links[subject, index], text.links[index, subject] = true, reverse


def _narrower(a: tuple[frozenset[int], str, int], b: tuple[frozenset[int], str, int]) -> bool:
    return a != b and a[0] <= b[0] and b[1] in ("", a[1]) and b[2] in (0, a[2])
