"""Reads a description of a screen: its topic, and its things with what each holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from layoutstudio.engine.text.words import words_of
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.patterns import all_patterns, find_pattern

from . import vocabulary
from .networks import PhraseCues, load_screen_composer, pattern_names
from .phrases import Phrase, split_phrases
from .things import BARS, Thing, thing_of
from .vocabulary import ending, plain, word_list

EXAMPLE = "a login screen with email, password and a Sign in button"
MAX_COUNT, MAX_PHRASES = 48, 80
SAME_BLOCK = 0.8  # the cosine from which a phrase means a block
_OPENERS = ("with", "each", ":", "(")
_SHARED_NOUNS = {"button", "link", "field", "select", "switch", "checkbox", "slider", "icon", "chart", "stat"}
_NAMED_ITEMS = {"tabs", "tab bar", "sidebar", "table", "radio", "column", "badge"}
_NAMED_BLOCKS = {"stat-cards", "pricing-plans", "kanban-columns", "step-indicator", "quick-actions", "timeline"}
_NAMED_BLOCKS |= {"category-chips", "switch-list", "settings-list", "multiple-choice", "profile-counts", "plan-picker"}
_NAMED_BLOCKS |= {"payment-methods", "delivery-options", "action-sheet", "progress-rings", "category-tiles"}
_CONTAINERS = {"card", "panel", "column", "row", "list", "grid", "block", "dialog", "sheet", "navbar", "footer", "form"}
_LARGE = {*BARS, "table", "list", "grid", "dialog", "sheet", "column", "pagination", "form"}
_FORM_KINDS = ("field", "select")
_FORM_TOPIC = re.compile(r"(?i)^(?:edit|add|create|new|log|sell|report) |\b(?:form|entry|adding|editing|wizard)\b")
_VAGUE_KINDS = ("block", "heading", "field", "search", "card", "list", "table", "image", "panel", "area", "calendar")


@dataclass
class ScreenReading:
    """What a description says."""

    topic: str = ""  # the kind of screen, in the user's words
    implied: Thing | None = None  # what the topic itself names, as the list of "a grocery list with a search bar"
    things: list[Thing] = field(default_factory=list)
    refused: list[Thing] = field(default_factory=list)  # as in "no footer"
    unused: list[str] = field(default_factory=list)


def read_screen(text: str, has_topic: bool = True) -> ScreenReading:
    """Without `has_topic`, the first phrase is a thing like the others."""
    _check(text)
    phrases = split_phrases(text)
    if len(phrases) > MAX_PHRASES:
        raise LayoutError(f"the description names {len(phrases)} things; the limit is {MAX_PHRASES}")
    if (most := max((max(p.count or 0, p.columns or 0) for p in phrases), default=0)) > MAX_COUNT:
        raise LayoutError(f"the description asks for {most:,} of one thing; the limit is {MAX_COUNT}")
    reading, things = ScreenReading(), [thing_of(phrase) for phrase in phrases]
    if has_topic and things and _is_topic(things):
        first = things.pop(0)
        reading.topic = first.phrase.source if re.match(r"(?i)add an? ", first.phrase.source) else first.phrase.text
        reading.implied = _implied_by(first)
    reading.refused = [thing for thing in things if thing.phrase.is_negated]
    if things := [thing for thing in things if not thing.phrase.is_negated]:
        chances = _chances(reading.topic, things)
        for before, thing in zip([None, *things], things, strict=False):
            _guess(thing, chances[thing], is_closing=thing is things[-1] and not (before and _is_capitalised(before)))
        if _FORM_TOPIC.search(reading.topic) or sum(thing.kind in _FORM_KINDS for thing in things) > 1:
            for thing in things:  # in a form, a plain noun is a field more often than the reader expects
                if (
                    thing.is_guessed
                    and thing.phrase.is_bare
                    and thing.kind in ("text", "heading", "stat", "list", "row")
                ):
                    is_field = chances[thing]["field"] > 0.05 or (
                        thing.kind != "list" and _FORM_TOPIC.search(reading.topic)
                    )
                    thing.kind = "field" if is_field else thing.kind
        reading.things = list(_Nester(_sharing_nouns(things, chances), reading.unused).top_level())
    return reading


def _check(text: str) -> None:
    words = [word for word in words_of(text) if word.isalpha()]
    if not text.strip():
        raise LayoutError(f'the description is empty; try something like "{EXAMPLE}"')
    unquoted = re.findall(r"[^\W\d_]+", re.sub(r'["“].*?["”]', "", text.casefold()))
    foreign = sum(word in word_list("foreign") or max(word) > "\u024f" for word in unquoted)
    if words and foreign and (foreign >= max(2, len(unquoted) / 5) or foreign == len(unquoted)):
        raise LayoutError(f'descriptions are read in English only; try something like "{EXAMPLE}"')


def _is_topic(things: list[Thing]) -> bool:
    first, opens = things[0], len(things) == 1 or things[1].phrase.joint in (*_OPENERS, ";")
    words = plain(re.split(r"(?i) (?:for|of|where|that|to) ", first.phrase.text)[0]).split()
    if not words or first.kind in ("dialog", "sheet") or first.phrase.is_negated:
        return False
    if words[-1] in word_list("screens"):
        return True
    if first.count or first.phrase.formation or first.phrase.quote:
        return False
    if " ".join(words) in vocabulary.screen_names():
        return opens or first.kind in ("", "form")
    if first.kind in ("", "form") or len(things) == 1:
        return opens and first.kind in ("", "form")
    second = things[1].phrase
    if second.joint not in ("with", ":") or first.is_plural or first.kind in (*BARS, *_NAMED_ITEMS):
        return False
    if first.block:  # "order summary: items, total" is a screen, and "a hero with a photo" a part of one
        return find_pattern(first.block).category not in ("marketing", "navigation") and first.block != "cookie-notice"
    if second.joint == ":":
        return first.phrase.has_article or bool(first.words)
    describes_items = first.head == "list" and second.is_bare and ending(second.words, vocabulary.roles())[0]
    return (
        bool(first.words)
        and first.kind in ("search", "area", "panel", "list", "calendar", "video")
        and not describes_items
    )


def _implied_by(topic: Thing) -> Thing | None:
    if topic.kind in ("list", "calendar", "video") and topic.head != "listing" and not topic.tail:
        return topic
    words = topic.phrase.words
    for end in range(len(words), 0, -1):
        block, length = ending(plain(" ".join(words[:end])).split(), vocabulary.block_names(), exact=True)
        if length > 1 and not block.endswith("form"):
            return Thing(Phrase(";", topic.phrase.source), "block", block=block)
    return None


def _is_capitalised(thing: Thing) -> bool:
    """In the middle of a sentence, and without an article: so it is quoted from the screen."""
    text = thing.phrase.text
    return text[:1].isupper() and not text.isupper() and thing.phrase.is_bare and thing.phrase.joint != ";"


def _chances(topic: str, things: list[Thing]) -> dict[Thing, dict[str, float]]:
    phrases = [thing.phrase.text or thing.phrase.quote for thing in things]
    cues = [
        PhraseCues(
            False, text[:1].isupper() and thing.phrase.joint != ";", thing.phrase.has_article, thing is things[-1]
        )
        for thing, text in zip(things, phrases, strict=True)
    ]
    context = [topic] if topic else []
    found = load_screen_composer().read(context + phrases, [PhraseCues(is_topic=True)] * len(context) + cues)
    return dict(zip(things, found[len(context) :], strict=True))


def _guess(thing: Thing, chances: dict[str, float], is_closing: bool) -> None:
    """Gives the reader's kind to a thing that has no noun, or whose one word may mean several things."""
    kind, phrase = max(chances, key=lambda name: chances[name]), thing.phrase
    is_ambiguous = phrase.is_bare and thing.kind in _VAGUE_KINDS and not thing.tail
    is_verb = chances["button"] > (0.02 if len(phrase.words) > 1 else 0.15) and not re.match("[A-Z]{2}", phrase.text)
    if is_closing and _is_capitalised(thing) and is_verb and kind != "link" and (is_ambiguous or not thing.kind):
        thing.kind, thing.words, thing.head, thing.block = "button", phrase.text, "", ""
        thing.is_guessed, thing.is_plural = True, False
        return
    if is_ambiguous and thing.kind == "field":
        is_ambiguous = thing.head == "date" and kind in ("text", "value")
    elif is_ambiguous:
        is_action = kind == "button" and phrase.text[0].isupper() and phrase.joint != ";"
        is_label = len(phrase.words) <= 3 and " " not in thing.head and kind in (*_FORM_KINDS, "row", "switch")
        is_label &= thing.kind in ("block", "heading") or (thing.kind == "card" and kind == "field")
        is_ambiguous = chances[kind] > 0.6 and (is_action or (is_label and thing.kind != "search"))
    if thing.kind and not is_ambiguous:
        return
    is_counted = (thing.count or 0) > 1 or bool(phrase.formation)
    has_subject = thing.is_plural and ending(phrase.words, vocabulary.subject_table())[0]
    thing.words, thing.head, thing.block, thing.is_guessed = phrase.text if thing.kind else thing.words, "", "", True
    if not phrase.words:
        kind = kind if kind in ("button", "link") and is_closing else "heading"
    elif not (is_ambiguous or has_subject or kind in (*_FORM_KINDS, "value")) and (block := _block_meant(thing.words)):
        kind, thing.block, thing.words = "block", block, ""
    elif is_counted or (
        has_subject and kind not in (*_FORM_KINDS, "switch", "row", "stat") and not _is_capitalised(thing)
    ):
        kind = "list"
    thing.kind = kind


def _block_meant(words: str) -> str:
    if " " not in words and not vocabulary.is_plural(words):  # one word is too little to go by
        return ""
    composer = load_screen_composer()
    scores = {p.name: composer.similarity(words, pattern_names(p)) for p in all_patterns() if not p.is_screen}
    best = max(scores, key=lambda name: scores[name])
    return best if scores[best] >= SAME_BLOCK else ""


def _is_name(thing: Thing) -> bool:
    """Whether the phrase could be only a name, such as that of a tab."""
    phrase = thing.phrase
    is_short = len(phrase.words) == 1 or phrase.text[:1].isupper() or thing.head in ("date", "title", "count")
    return phrase.is_bare and (thing.is_guessed or (is_short and thing.kind not in BARS and thing.head != "pagination"))


def _sharing_nouns(things: list[Thing], chances: dict[Thing, dict[str, float]]) -> list[Thing]:
    """Gives the noun of "Cancel and Delete buttons" to the names before it."""
    found: list[Thing] = []
    for thing in things:
        has_items = thing.kind in _NAMED_ITEMS or thing.block in _NAMED_BLOCKS or thing.kind in ("card", "row", "panel")
        is_shared = thing.is_plural or (thing.kind in ("switch", "tabs") and thing.phrase.joint == "and")
        run = [thing]
        if (
            is_shared
            and thing.words
            and thing.head
            and thing.phrase.is_bare
            and (has_items or thing.kind in _SHARED_NOUNS)
        ):
            while found and run[0].phrase.joint in (("and",) if len(run) == 1 else (",", "and")):
                if not _shares(found[-1], thing, chances[found[-1]], is_next=len(run) == 1):
                    break
                run.insert(0, found.pop())
        if len(run) > 1:
            thing.phrase.words, thing.phrase.joint = thing.words.split(), run[0].phrase.joint
            for other in run[:-1]:
                other.kind, other.head, other.block = thing.kind, thing.head, ""
                other.words = other.phrase.text + " date" * (thing.head == "dates")
            for other in run:
                other.is_plural, other.is_guessed = False, False
            if has_items:
                thing = Thing(thing.phrase, thing.kind, "", thing.head, block=thing.block, is_plural=True, names=run)
            else:
                thing = Thing(thing.phrase, thing.kind, head=thing.head, partners=run)
        found.append(thing)
    return found


def _shares(other: Thing, noun: Thing, chances: dict[str, float], is_next: bool) -> bool:
    phrase = other.phrase
    if phrase.count or phrase.formation or other.partners or other.names or (phrase.has_article and other.head):
        return False
    if phrase.quote or (phrase.text[:1].isupper() and noun.words[:1].isupper()):
        return not other.head or len(phrase.words) <= 2
    if not (other.is_guessed or len(phrase.words) == 1) or other.kind in ("image", "avatar", "logo", *BARS):
        return False
    if noun.kind in ("button", "link", "icon"):
        is_icon = plain(phrase.text) in word_list("icons") | word_list("providers")
        return is_icon or chances["button"] + chances["link"] > (0.1 if is_next else 0.4)
    if noun.kind == "field":
        return is_next or (noun.head != "dates" and other.kind != "heading")
    return other.is_guessed and (is_next or other.kind not in ("field", "button", "heading"))


class _Nester:
    """Goes through the things once, and puts each into the one that it belongs to."""

    def __init__(self, things: list[Thing], unused: list[str]) -> None:
        self._left, self._unused = things[::-1], unused

    def top_level(self) -> Iterator[Thing]:
        earlier: Thing | None = None
        while self._left:
            thing = self._next()
            if thing.phrase.is_in_each and earlier and earlier.kind in _CONTAINERS:
                earlier.children.append(thing)
            elif thing.kind == "none":
                self._unused.append(thing.phrase.source)
            elif thing.kind == "form" and thing.children:
                yield from thing.children
            else:
                yield (earlier := thing)

    def _opens(self) -> bool:
        return bool(self._left) and self._left[-1].phrase.joint in _OPENERS

    def _next(self) -> Thing:
        thing = self._left.pop()
        takes_names = thing.kind in _NAMED_ITEMS or thing.block in _NAMED_BLOCKS or thing.kind == "select"
        is_group = thing.is_many and thing.kind in (*_SHARED_NOUNS, "card", "row")
        if (
            (takes_names or is_group)
            and re.match(r"(?i)(?:for|to) ", thing.tail)
            and (thing.is_many or thing.kind == "radio")
        ):
            first = Thing(Phrase(",", thing.tail, thing.tail.split()[1:]))
            thing.names, thing.tail = [first, *self._names(is_open=False)], ""
        elif self._opens() and self._left[-1].phrase.joint != "each":
            is_listed = self._left[-1].phrase.joint in (":", "(") and thing.is_many and not self._is_role()
            if takes_names and self._left[-1].kind in ("column", "link", "tabs") and thing.kind in ("table", *BARS):
                inner = self._next()  # as in "a table with columns for name and role"
                thing.names = inner.names or inner.partners
            elif (takes_names and not (thing.kind in ("column", "block") and self._is_role())) or is_listed:
                thing.names = thing.names or list(self._names(is_open=True))
        if self._opens() and (
            thing.kind in _CONTAINERS
            or (thing.kind == "video" and thing.is_many)
            or self._left[-1].phrase.joint == "each"
        ):
            thing.children = list(self._children(thing))
        elif self._opens() and thing.kind in ("map", "chart", "calendar", "video"):
            while self._left and self._left[-1].is_guessed and self._left[-1].phrase.joint == "with":
                detail = self._left.pop().phrase.source
                thing.tail = thing.tail or f"of {detail}"
        if thing.names and thing.kind in _SHARED_NOUNS and thing.is_many:
            thing.partners = [Thing(name.phrase, thing.kind, name.phrase.text, thing.head) for name in thing.names]
            thing.names = []
        return thing

    def _is_role(self) -> bool:
        return bool(ending(self._left[-1].phrase.words, vocabulary.roles())[0])

    def _names(self, is_open: bool) -> Iterator[Thing]:
        while self._left and (is_open or self._left[-1].phrase.joint in (",", "and")) and _is_name(self._left[-1]):
            yield (name := self._left.pop())
            if name.phrase.joint == "and" and not is_open:
                return
            is_open = False

    def _children(self, parent: Thing) -> Iterator[Thing]:
        first: Thing | None = None
        while self._left:
            thing, joint = self._left[-1], self._left[-1].phrase.joint
            if (first and joint in (";", ")")) or not self._fits(parent, thing, first):
                return
            child = self._next()
            first = first or child
            yield child
            goes_on = parent.kind in ("dialog", "sheet", "form") or (
                self._left and self._left[-1].phrase.joint == "each"
            )
            if joint == "and" and not goes_on:
                return

    def _fits(self, parent: Thing, thing: Thing, first: Thing | None) -> bool:
        if thing.kind in BARS or (thing.phrase.place and first and parent.kind not in ("navbar", "footer")):
            return False
        if parent.kind in ("dialog", "sheet", "form") or first is None or first.phrase.joint == "(":
            return True
        if thing.kind == "block" and not self._is_role():
            return thing.block in ("social-links", "feature-checklist") or parent.kind == "footer"
        is_large = thing.kind in _LARGE or (thing.kind == "card" and thing.is_many)
        if is_large and not self._is_role() and not (thing.is_guessed and thing.phrase.is_bare and not thing.is_plural):
            return parent.block == "pricing-plans" and thing.kind == "list"
        is_item = parent.is_many or parent.kind in ("list", "grid")
        if is_item and thing.kind in ("search", "tabs", "chart", "map", "calendar") and not thing.is_guessed:
            return False
        is_new_clause = thing.phrase.joint == "," and thing.phrase.has_article and not first.phrase.has_article
        return not is_new_clause and "floating" not in thing.looks
