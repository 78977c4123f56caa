"""Words one synthetic description: picks the elements to name, and fills phrases with what is true of them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from layoutstudio.engine.text import facts
from layoutstudio.engine.text.facts import Amount, Relation, SizeClass, Third

from .description import ANY, Description, LayoutArrays, Mention, only
from .description_context import DescriptionContext
from .wording import Name, load_wording, plural

LARGEST_GROUP = 8
LOOSE = 0.22  # how often a phrase takes a loose form
# A word; one that is a mention; or, with True, the numeral of a mention.
Token = str | tuple[str, Mention, bool]
Slots = dict[str, Callable[[], list[Token]]]
_CHOICE = re.compile(r"\(([^()]*)\)")
# For the first and the last third: the nouns, then the adjectives. With and without the compass.
_DIRECTIONS = {
    ("top", False): (["top"], ["bottom"]),
    ("upper", False): (["top", "upper"], ["bottom", "lower"]),
    ("left", False): (["left"], ["right"]),
    ("western", False): (["left"], ["right"]),
    ("top", True): (["north"], ["south"]),
    ("upper", True): (["north", "north", "northern"], ["south", "south", "southern"]),
    ("left", True): (["west"], ["east"]),
    ("western", True): (["west", "western"], ["east", "eastern"]),
}


@dataclass(eq=False)
class _TextEntity:
    """A group of elements that the description names together."""

    number: int
    label: int
    members: list[int]
    name: Name
    said: Mention | None = None
    located: bool = False


class DescriptionDraft:
    """One description while it is being written."""

    def __init__(self, context: DescriptionContext, shapes: LayoutArrays) -> None:
        self.context, self.shapes, self.pick = context, shapes, context.random.choice
        self.holds, self.gaps = facts.relations(shapes.edges), facts.gaps(shapes.edges)
        self.thirds, self.compass = facts.thirds(shapes.edges), self.chance(context.own.compass)
        self.entities: list[_TextEntity] = []
        self.links: list[tuple[Mention, Mention, Relation]] = []
        self.last: _TextEntity | None = None
        self.terse = self.chance(0.15)  # leaves out articles

    def chance(self, share: float) -> bool:
        return self.context.random.random() < share

    def named(self) -> Description:
        own = self.context.own
        if not (wholes := own.topics.get(self.shapes.topic or "", own.plain)):
            return self.idle()
        start = "(|a|a|(design|make|draw|create|i want|i need|give me) a) (||||simple|nice|modern|typical)"
        return self._finished(self._fill(f"{start} {self.pick(wholes)}"), implies=True)

    def idle(self) -> Description:
        babble = " ".join("*" * self.pick(range(1, 7)))
        return self._finished(self._fill(self.pick([babble, self.pick(self.context.words["asides"])])), implies=False)

    def written(self, count: int) -> Description:
        self._choose(count)
        tokens: list[Token] = []
        listed = self.chance(0.45)  # one sentence that lists, rather than a sentence for each
        if opened := self.chance(0.55 if listed else 0.1):
            tokens, listed = self._opening(), True
        stop = self.pick([[","], [","], [","], ["and"], ["."], []]) if listed else self.pick([["."], ["."], [","]])
        for entity in self.entities:
            if not entity.said:
                clause = self._clause(entity, fragment=listed and (opened or self.last is not None))
                joint = self.pick([stop, stop, stop, ["and"], [",", "and"], ["with"] if listed else [".", "also"]])
                tokens += [*(joint if self.last else []), *clause]
                self.last = entity
        for entity in self.entities:
            if not entity.located and self.chance(0.2):
                tokens += [".", *self._clause(entity, fragment=False)]
        if self.chance(0.06):
            tokens += [*stop, *self._denial()]
        if self.context.noisy and self.chance(0.1):
            aside = self._fill(self.pick(self.context.words["asides"][:-1]))
            tokens = [*tokens, ".", *aside] if self.chance(0.6) else [*aside, ".", *tokens]
        return self._finished([*tokens, *self.pick([[], ["."]])], implies=self.context.profile.implies_the_rest)

    def _choose(self, count: int) -> None:
        context, labels = self.context, self.shapes.labels
        nested = np.asarray(self.holds[..., Relation.INSIDE].any(1) & (context.kit.nests and not context.kit.overlaps))
        odds = context.rarity[labels] * np.where(nested, 0.3, 1)
        for _ in range(count):
            if not odds.any():
                break
            (row,) = context.random.choices(range(len(labels)), odds.tolist())
            members = np.flatnonzero((labels == labels[row]) & (odds > 0) & (nested == nested[row]))
            if len(members) > LARGEST_GROUP or self.chance(0.35):  # only those in the same part of the layout
                axis = self.pick([0, 1])
                members = members[self.thirds[members, axis] == self.thirds[row, axis]][:LARGEST_GROUP]
            members = np.array([row]) if self.chance(0.25) else members
            odds[members] = 0
            names = context.names[labels[row]]
            name = tuple(self._filler(word) for word in (names[0] if self.chance(0.3) else self.pick(names)))
            if not context.noisy and len(context.meanings.get(name, ())) > 1:  # a test must have one right answer
                name = names[0]
            self.entities.append(_TextEntity(len(self.entities), int(labels[row]), members.tolist(), name))
        if self.chance(context.profile.reading_order_share):
            self.entities.sort(key=lambda entity: tuple(self.shapes.edges[entity.members, 1::-1].min(0)))

    def _filler(self, word: str) -> str:
        return self.pick(self.context.fillers) if word == "*" else word

    def _fill(self, phrase: str, slots: Slots | None = None) -> list[Token]:
        while "(" in phrase:
            phrase = _CHOICE.sub(lambda choice: self.pick(choice[1].split("|")), phrase)
        tokens: list[Token] = []
        for word in phrase.split():
            if word == "{canvas}":
                tokens += self.pick(self.context.own.canvas).split()
            else:
                tokens += (slots or {})[word[1:-1]]() if word[0] == "{" else [self._filler(word)]
        return tokens

    def _phrases(self, kind: str) -> Sequence[str]:
        loose = self.context.noisy and self.chance(LOOSE)
        return (load_wording().loose if loose else self.context.phrases).get(kind, ())

    def _phrase(self, kind: str, slots: Slots) -> list[Token]:
        return self._fill(self.pick(self._phrases(kind)), slots)

    def _opening(self) -> list[Token]:
        own, first = self.context.own, self.entities[0]
        whole = self.pick(own.topics.get(self.shapes.topic or "", own.whole))
        if (
            self.context.profile.numbers_elements
            and self.context.noisy
            and len(self.entities) > 1
            and self.chance(0.25)
        ):
            mention = self._mention(first)  # "a 2 bedroom flat with"
            mention.amount, self.last = only([Amount.NUMBERED]), None
            named: list[Token] = [(str(len(first.members)), mention, True), *self._noun(first.name, mention)]
            return ["a", *named, *self._fill(f"{self.pick(own.canvas)} (with|with|,|.)")]
        return self._phrase("opening", {"whole": lambda: self._fill(whole)})

    def _denial(self) -> list[Token]:
        absent = [n for n in range(len(self.context.names)) if n not in self.shapes.labels]
        if not absent:
            return []
        label = self.pick(absent)
        self.entities.append(entity := _TextEntity(len(self.entities), label, [], self.context.names[label][0]))
        mention = self._mention(entity)
        mention.amount, noun = only([Amount.NONE]), self._noun(self.pick([entity.name, plural(entity.name)]), mention)
        slots: Slots = {"noun": lambda: noun, "a": lambda: [self.pick(["a", "any"]), *noun], "is": lambda: ["is"]}
        return self._fill(self.pick(self.context.words["none"]), slots)

    def _mention(self, entity: _TextEntity) -> Mention:
        mention = Mention(
            only([entity.label]), only([entity.number]), amount=ANY if entity.said else only([Amount.ONE])
        )
        entity.said = mention
        return mention

    def _noun(self, name: Name, mention: Mention) -> list[Token]:
        return [*name[:-1], (name[-1], mention, False)]

    def _refer(self, entity: _TextEntity, definite: bool) -> tuple[Mention, list[Token]]:
        """A noun phrase: "two large bedrooms" the first time, and "the bedrooms" after that."""
        words, count, again = self.context.words, len(entity.members), entity.said is not None
        mention, proper = self._mention(entity), entity.name[0] in self.context.own.proper
        noun = self._noun(plural(entity.name) if count > 1 else entity.name, mention)
        article = [] if self.terse or proper else ["the" if definite or again else "a"]
        if again:
            return mention, [*article, *noun]
        edges, (small, large) = self.shapes.edges[entity.members], self.context.usual[entity.label]
        areas = (edges[:, 2:] - edges[:, :2]).prod(1)
        if (
            size := SizeClass.SMALL if areas.max() < small else SizeClass.LARGE if areas.min() > large else 0
        ) and self.chance(0.3):
            mention.size, noun = only([size]), [self.pick(words[SizeClass(size).name.lower()]), *noun]
        elif self.chance(0.12):
            noun = [self.pick(words["neutral"] if self.chance(0.6) else self.context.fillers), *noun]
        if self.context.noisy and self.chance(0.04):
            noun += self._fill("(for|called|saying|about|labelled|for the) * (*|)")
        mention.definite = only([definite]) if article or count > 1 else only([proper])
        if count == 1 and (definite or self.chance(0.85)):
            if article == ["a"]:
                first = noun[0] if isinstance(noun[0], str) else noun[0][0]
                article = self.pick([["an" if first[0] in "aeiou" else "a"]] * 12 + [["a", "single"], ["another"]])
            return mention, [*article, *noun]
        if count > 1 and self.context.noisy and self.chance(0.7 if definite else 0.08):
            mention.amount = only([Amount.SEVERAL])
            return mention, [*(["the"] if definite else self.pick(words["several"]).split()), *noun]
        mention.amount = only([Amount.NUMBERED])
        if count == 2 and not definite and self.chance(0.12):
            return mention, ["a", (self.pick(["pair", "couple"]), mention, True), "of", *noun]
        slots: Slots = {"n": lambda: [(str(count), mention, True)], "noun": lambda: noun}
        return mention, self._fill("the {n} {noun}", slots) if definite else self._phrase("counted", slots)

    def _directions(self, across: int, down: int, compass: bool) -> Slots:
        def word(slot: str, third: int) -> Callable[[], list[Token]]:
            return lambda: [self.pick(_DIRECTIONS[slot, compass][third == Third.LAST])]

        return {slot: word(slot, down if slot in ("top", "upper") else across) for slot, _ in _DIRECTIONS}

    def _place(self, entity: _TextEntity) -> tuple[str, int, int] | None:
        """A kind of phrase that is true of all its members, and the thirds that it states."""
        thirds = self.thirds[entity.members]
        across, down = np.where((thirds == thirds[0]).all(0), thirds[0], 0).tolist()
        outer_x, outer_y = across in (1, 3), down in (1, 3)
        options = [
            *[("down", 0, down)] * 3 * outer_y,
            *[("across", across, 0)] * 2 * outer_x,
            *[("corner", across, down)] * 5 * (outer_x and outer_y),
            *[("centre", 2, 2)] * (across == down == 2),
            *[("down_middle", 2, down)] * (outer_y and across == 2),
            *[("across_middle", across, 2)] * (outer_x and down == 2),
        ]
        return self.pick(options) if options else None

    def _relations(self, entity: _TextEntity, other: _TextEntity) -> list[Relation]:
        """Those that are true, and near and squarely enough that a person would say so."""
        if not other.members or other is entity:
            return []
        pairs, kit = np.ix_(entity.members, other.members), self.context.kit
        shares_walls = self.context.profile.shares_walls
        holds, gap = np.asarray(self.holds[pairs].all((0, 1))), self.gaps[pairs].min((0, 1))
        found = [r for r in (Relation.LEFT, Relation.RIGHT) if holds[r] and gap[1] < -0.01 and gap[0] < 0.3]
        found += [r for r in (Relation.ABOVE, Relation.BELOW) if holds[r] and gap[0] < -0.01 and gap[1] < 0.2]
        if (
            holds[Relation.BESIDE]
            and (shares_walls or holds[Relation.LEFT] or holds[Relation.RIGHT])
            and gap.min() < -0.01
        ):
            found += [Relation.BESIDE] * (1 + shares_walls)
        if holds[Relation.TOUCHING] and self._verbs(entity, other):
            return [Relation.TOUCHING] * 4 + found
        if (
            holds[Relation.INSIDE]
            and not kit.overlaps
            and kit.may_nest(kit.names[entity.label], kit.names[other.label])
        ):
            found.append(Relation.INSIDE)
        return found

    def _verbs(self, entity: _TextEntity, other: _TextEntity, going_on: bool = False) -> list[str]:
        mine, theirs = (self.context.kit.labels[t.label].rank for t in (entity, other))
        verbs = [verb for verb in self.context.own.verbs if mine in verb.ranks[0] and theirs in verb.ranks[1]]
        return [phrase for verb in verbs for phrase in (verb.then if going_on else verb.phrases)]

    def _clause(self, entity: _TextEntity, fragment: bool) -> list[Token]:
        """Names `entity`, and perhaps says where it is."""
        many, again = len(entity.members) > 1, entity.said is not None
        # An entity that shares its label with another could not be told from it by "the".
        alone = [t for t in self.entities if sum(other.label == t.label for other in self.entities) == 1]
        if again and entity not in alone:
            return []
        options = [(other, relation) for other in alone for relation in self._relations(entity, other)]
        following = self._relations(entity, self.last) if self.last and not again else []
        if following and self.chance(0.4) and (tokens := self._going_on(entity, self.pick(following))):
            return tokens
        related = self.pick(options) if options and self.chance(0.55) else None
        place = self._place(entity) if self.chance(0.15 if related else 0.72) else None
        if again and not (related or place):
            return []
        frame = self.pick(self._phrases("stated" if related or place else "bare"))
        if fragment and not self.chance(0.1):
            frame = self.pick(["{a} {p}"] * 8 + ["{p} {a}", "{a} {is} {p}"]) if related or place else "{a}"
        elif place and not related and place[0] in ("down", "across", "corner", "centre") and self.chance(0.12):
            frame = self.pick(self._phrases("holding"))
        unique = entity in alone
        mention, named = self._refer(entity, unique and ("{the}" in frame or self.chance(0.06)))
        where: list[Token] = []
        slots: Slots = {"a": lambda: named, "the": lambda: named, "p": lambda: where}
        slots |= {"is": lambda: ["are" if many else "is"], "it": lambda: ["they" if many else "it"]}
        if related:
            other, relation = related
            anchor, anchor_words = self._refer(other, self.chance(0.7))
            self.links.append((mention, anchor, relation))
            slots["b"] = lambda: anchor_words
            if relation == Relation.TOUCHING:
                return self._fill(self.pick(self._verbs(entity, other)), slots)
            second = [t for t, r in options if r == relation == Relation.BESIDE and t is not other]
            if second and self.chance(0.5):
                anchor, second_words = self._refer(self.pick(second), True)
                self.links.append((mention, anchor, relation))
                where += self._phrase("between", slots | {"c": lambda: second_words})
            else:
                where += self._relation_phrase(relation, slots)
        if place:
            kind, across, down = place
            mention.across, mention.down, entity.located = only([across]), only([down]), True
            slots |= self._directions(across, down, self.compass)
            region = {"down": "{top} (side|part|)", "across": "{left} (side|)", "corner": "{top} {left} (corner|)"}
            slots["region"] = lambda: self._fill(region.get(kind, "(middle|centre|center)"), slots)
            where = [*self._phrase(kind, slots), *(self.pick([[], [","], ["and"]]) if where else []), *where]
        return self._fill(frame, slots)

    def _relation_phrase(self, relation: Relation, slots: Slots) -> list[Token]:
        third = Third.FIRST if relation in (Relation.LEFT, Relation.ABOVE) else Third.LAST
        kind = relation.name.lower()
        if relation in (Relation.LEFT, Relation.RIGHT):
            kind = "left_right"
        elif relation in (Relation.ABOVE, Relation.BELOW) and self.compass:
            kind = "compass"
        return self._phrase(kind, slots | self._directions(third, third, self.compass))

    def _going_on(self, entity: _TextEntity, relation: Relation) -> list[Token]:
        """A clause that relates `entity` to the one before without naming that: "and a button below"."""
        assert self.last and self.last.said
        kind = "then_side" if relation in (Relation.LEFT, Relation.RIGHT) else f"then_{relation.name.lower()}"
        if not (phrases := self._phrases(kind) or self._verbs(entity, self.last, going_on=True)):
            return []
        mention, named = self._refer(entity, False)
        self.links.append((mention, self.last.said, relation))
        third = Third.FIRST if relation == Relation.LEFT else Third.LAST
        return self._fill(self.pick(phrases), {"a": lambda: named} | self._directions(third, third, self.compass))

    def _finished(self, tokens: Sequence[Token], implies: bool) -> Description:
        words: list[str] = []
        mentions = []
        # Stray words teach the reader to pass over those that it has never met.
        stray = self.pick([0, 0, 0.04, 0.08]) if self.context.noisy and self.entities else 0
        for token in tokens:
            if self.chance(stray):
                words.append(self.pick(self.context.fillers if self.chance(0.6) else self.context.idle_words))
            if isinstance(token, str) and token not in self.context.telling and self.chance(4 * stray):
                words += [self.pick(self.context.fillers)] * self.chance(0.8)
            elif isinstance(token, str):
                if not (token in ".," and words[-1:] in ([], ["."], [","])):
                    words.append(token)
            else:
                word, mention, is_numeral = token
                if is_numeral:
                    mention.numeral = len(words)
                else:
                    mention.word = len(words)
                    mentions.append(mention)
                words.append(word)
        links = {(mentions.index(a), mentions.index(b)): only([relation]) for a, b, relation in self.links}
        entities = [entity.members for entity in sorted(self.entities, key=lambda entity: entity.number)]
        outermost = ~(self.holds[..., Relation.INSIDE].any(1) & self.context.kit.nests)
        implied = np.bincount(self.shapes.labels[outermost], minlength=len(self.context.names)) * implies
        implied[[entity.label for entity in self.entities]] = 0
        return Description(self.context.kit, words, mentions, links, self.shapes, entities, implied)
