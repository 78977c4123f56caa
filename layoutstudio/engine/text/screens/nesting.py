"""Puts each thing of a description into the one that it belongs to, and shares nouns along lists. All by rule."""

import itertools
import re
from collections.abc import Iterator

from . import vocabulary
from .guessing import Chances
from .phrases import Phrase
from .things import BARS, Thing
from .vocabulary import begins_with_verb, ending, plain, word_list

OPENERS = ("with", "each", ":", "(")
NAMED_ITEMS = {"tabs", "tab bar", "sidebar", "table", "radio", "column", "badge"}
_SHARED_NOUNS = {"button", "link", "field", "select", "switch", "checkbox", "slider", "icon", "chart", "stat", "ring"}
_NAMED_BLOCKS = {"stat-cards", "pricing-plans", "kanban-columns", "step-indicator", "quick-actions", "timeline"}
_NAMED_BLOCKS |= {"category-chips", "switch-list", "settings-list", "multiple-choice", "profile-counts", "plan-picker"}
_NAMED_BLOCKS |= {"payment-methods", "delivery-options", "action-sheet", "progress-rings", "category-tiles"}
_CONTAINERS = {"card", "panel", "column", "row", "list", "grid", "block", "dialog", "sheet", "form", *BARS}
_LARGE = {*BARS, "table", "list", "grid", "dialog", "sheet", "column", "pagination", "form"}
_ABOUT_THE_LIST = re.compile(r"(?i)(?:add (?:new|an?|another)|new|create|invite|(?:see|view|show|clear) all|load)\b")


def nested(things: list[Thing], chances: dict[Thing, Chances], unused: list[str]) -> list[Thing]:
    """The things of the top level. What asks for nothing is added to `unused`."""
    return list(_Nester(_sharing_nouns(things, chances), unused).top_level())


def _is_name(thing: Thing) -> bool:
    """Whether the phrase could be only a name, such as that of a tab."""
    phrase = thing.phrase
    is_short = len(phrase.words) == 1 or phrase.text[:1].isupper() or thing.head in ("date", "title", "count")
    is_part = thing.kind in BARS or thing.head == "pagination" or (thing.kind in _SHARED_NOUNS and thing.words != "")
    is_part = (is_part and thing.head not in ("date", "dates", "count")) or (
        thing.kind == "search" and not thing.is_capitalised
    )
    return phrase.is_bare and not (thing.names or thing.partners) and (thing.is_guessed or (is_short and not is_part))


def _closes_screen(last: Thing, before: Thing) -> bool:
    """Whether the last phrase is the screen's button, as in "chips for red, white, add to bag"."""
    text = last.phrase.text
    is_action = last.kind == "button" and begins_with_verb(text) and not begins_with_verb(before.phrase.text)
    return is_action and last.phrase.joint == "," and (text.islower() or " " in text)


def _sharing_nouns(things: list[Thing], chances: dict[Thing, Chances]) -> list[Thing]:
    """Gives the noun of "Cancel and Delete buttons" to the names before it."""
    found: list[Thing] = []
    for thing in things:
        has_items = thing.kind in NAMED_ITEMS or thing.block in _NAMED_BLOCKS or thing.kind in ("card", "row", "panel")
        has_items &= thing.kind != "table"
        is_shared = thing.is_plural or (thing.kind in ("switch", "tabs") and thing.phrase.joint == "and")
        is_shared &= has_items or thing.kind in (*_SHARED_NOUNS, "table")
        run = [thing]
        if is_shared and thing.words and thing.head and thing.phrase.is_bare:
            while found and run[0].phrase.joint in (("and",) if len(run) == 1 else (",", "and")):
                if found[-1] not in chances or not _shares(found[-1], thing, chances[found[-1]], len(run) == 1):
                    break
                run.insert(0, found.pop())
        if len(run) > 1:
            thing.phrase.words, thing.phrase.joint = thing.words.split(), run[0].phrase.joint
            for other in run[:-1]:
                other.kind, other.head, other.block = thing.kind, thing.head, ""
                other.words = other.phrase.text + " date" * (thing.head == "dates")
            if thing.head == "counts":
                thing.words = thing.words.removesuffix(" count")
            for other in run:
                other.is_plural, other.is_guessed = False, False
            if has_items:
                thing = Thing(thing.phrase, thing.kind, "", thing.head, block=thing.block, is_plural=True, names=run)
            else:
                thing = Thing(thing.phrase, thing.kind, head=thing.head, partners=run)
        found.append(thing)
    return found


def _shares(other: Thing, noun: Thing, chances: Chances, is_next: bool) -> bool:
    phrase = other.phrase
    if phrase.count or phrase.formation or (phrase.has_article and other.head):
        return False
    is_other_list = other.is_capitalised and noun.words.islower()
    is_other_list |= noun.words[:1].isupper() and phrase.text.islower() and plain(phrase.text) not in word_list("icons")
    if is_other_list or other.tail or (is_next and phrase.joint == "and" and noun.phrase.follows_comma):
        return False
    if phrase.quote or (phrase.text[:1].isupper() and noun.words[:1].isupper()):
        is_part = other.kind in (*_SHARED_NOUNS, *BARS) and other.head and other.words
        return not is_part and (not other.head or len(phrase.words) <= 2)
    if not other.is_guessed and (len(phrase.words) > 1 or other.kind in ("image", "avatar", "logo", *BARS)):
        return False
    if noun.kind in ("button", "link", "icon"):
        is_icon = plain(phrase.text) in word_list("icons") | word_list("providers")
        return is_icon or (not other.block and chances["button"] + chances["link"] > (0.1 if is_next else 0.4))
    if noun.kind == "field":
        return is_next or (noun.head != "dates" and other.kind != "heading")
    is_field = other.kind == "field" or (noun.kind == "select" and vocabulary.hint_for(phrase.text))
    return other.is_guessed and (is_next or not (is_field or other.kind in ("button", "heading")))


class _Nester:
    """Goes through the things once, and puts each into the one that it belongs to."""

    def __init__(self, things: list[Thing], unused: list[str]) -> None:
        self._left, self._unused = things[::-1], unused

    def top_level(self) -> Iterator[Thing]:
        earlier: Thing | None = None
        items: Thing | None = None
        while self._left:
            if items and not items.children and self._left[-1].phrase.joint == "each":  # "a list, a search, each with"
                items.children = list(self._children(items))
                if items.children:
                    continue
            thing = self._next()
            items = thing if thing.kind == "list" else items
            is_main_area = thing.kind == "panel" and (thing.looks & {"main"} or plain(thing.words) == "content")
            is_in_each = thing.phrase.is_in_each or (thing.head == "cards" and earlier and earlier.kind == "column")
            if is_in_each and earlier and earlier.kind in _CONTAINERS:
                earlier.children.append(thing)
            elif thing.kind == "none":
                self._unused.append(thing.phrase.source)
            elif (thing.kind == "form" or is_main_area) and thing.children:
                for child in thing.children:
                    child.phrase.place = thing.phrase.place
                    yield child
            else:
                yield (earlier := thing)

    def _opens(self) -> bool:
        return bool(self._left) and self._left[-1].phrase.joint in OPENERS

    def _next(self) -> Thing:
        thing = self._left.pop()
        self._take_names(thing)
        is_each = self._opens() and self._left[-1].phrase.joint == "each" and thing.kind != "search"
        is_items = thing.is_many and (thing.kind == "video" or (thing.is_guessed and thing.kind != "button"))
        is_items |= thing.is_many and thing.kind in ("image", "avatar") and self._opens() and self._is_role()
        if self._opens() and (thing.kind in _CONTAINERS or is_items or is_each):
            thing.children = list(self._children(thing))
            if thing.children and thing.is_guessed and is_items:
                thing.kind = thing.kind if thing.block else "list"
            if thing.children and thing.kind not in BARS:  # "a summary with a button on the right"
                thing.phrase.place = thing.phrase.place or thing.children[-1].phrase.place
        elif self._opens() and thing.kind in ("map", "chart", "calendar", "video"):
            while self._left and self._left[-1].is_guessed and self._left[-1].phrase.joint == "with":
                detail = self._left.pop().phrase.source
                thing.tail = thing.tail or f"of {detail}"
        if thing.names and thing.kind in _SHARED_NOUNS and thing.is_many:
            thing.partners = [Thing(name.phrase, thing.kind, name.phrase.text, thing.head) for name in thing.names]
            thing.names = []
        return thing

    def _take_names(self, thing: Thing) -> None:
        """Of its tabs, columns or options, as in "tabs for All and Unread"."""
        is_listed = self._opens() and self._left[-1].phrase.joint in (":", "(")
        has_tail = bool(re.match(r"(?i)(?:for|to|by) ", thing.tail))
        if thing.block == "filter-panel" and (has_tail or is_listed) and thing.phrase.place != "left":
            thing.kind, thing.block, thing.head, thing.is_plural = "select", "", "filters", True
        if thing.block.endswith("-table") and self._opens() and _is_name(self._left[-1]):
            thing.kind, thing.block, thing.words = "table", "", " ".join(thing.phrase.words[:-1])
        if thing.is_guessed and not thing.is_many and thing.kind != "button" and self._lists_choices():
            thing.kind, thing.block = "select", ""
        elif (
            thing.is_guessed
            and thing.kind == "select"
            and self._opens()
            and begins_with_verb(self._left[-1].phrase.text)
        ):
            thing.kind, self._left[-1].kind = "panel", "button"  # as "danger zone with delete account"
        takes_names = thing.kind in (*NAMED_ITEMS, "select") or thing.block in _NAMED_BLOCKS
        takes_names |= thing.block in ("segmented-control", "quantity-stepper") and (has_tail or is_listed)
        is_group = thing.is_many and thing.kind in (*_SHARED_NOUNS, "card", "row", "panel")
        if (takes_names or is_group) and has_tail and (thing.is_many or thing.kind in ("radio", "tabs") or thing.block):
            first = Thing(Phrase(",", thing.tail, thing.tail.split()[1:]))
            thing.names, thing.tail = [first, *self._names(is_open=False)], ""
        elif self._opens() and self._left[-1].phrase.joint != "each":
            following = self._left[-1]
            is_listed &= thing.is_many and (thing.kind in _SHARED_NOUNS or not self._is_role())
            if (
                thing.kind in ("table", "tab bar", "sidebar")
                and following.kind in ("column", "link", "tabs", "icon")
                and following.head
            ):
                inner = self._next()  # as in "a table with columns for name and role"
                thing.names, thing.phrase.count = inner.names or inner.partners, thing.count or inner.count
            elif thing.kind == "tab bar" and following.count:
                thing.phrase.count = self._left.pop().count
            elif thing.kind == "sidebar" and not following.is_capitalised and not following.is_guessed:
                return
            elif (takes_names and not (thing.kind in ("column", "block") and self._is_role())) or is_listed:
                thing.names = thing.names or list(self._names(is_open=True))
                thing.names += self._more_columns() if thing.kind == "table" and thing.names else ()
        if thing.names and thing.kind not in BARS:
            thing.phrase.place = thing.phrase.place or thing.names[-1].phrase.place

    def _bracketed(self) -> list[Thing]:
        """What the bracket that opens here holds."""
        if not self._left or self._left[-1].phrase.joint != "(":
            return []
        rest = itertools.takewhile(lambda thing: thing.phrase.joint in (",", "and"), reversed(self._left[:-1]))
        return [self._left[-1], *rest]

    def _lists_choices(self) -> bool:
        """As after "severity" in "severity (low, high)". "Address (street, city)" lists fields."""
        texts = [thing.phrase.text for thing in self._bracketed()]
        are_parts = any(vocabulary.hint_for(text) or ending(text.split(), vocabulary.roles())[0] for text in texts)
        return len(texts) > 1 and not are_parts

    def _more_columns(self) -> Iterator[Thing]:
        """Buttons that end a table's columns are in each row."""
        last = self._left[-1] if self._left else None
        is_next = last is not None and last.kind == "button" and last.phrase.joint in (",", "and")
        if last and is_next and all(plain(each.wording) in word_list("row-actions") for each in last.members):
            yield Thing(Phrase(",", "Actions", ["Actions"]), children=self._left.pop().members)

    def _is_role(self) -> bool:
        return bool(ending(self._left[-1].phrase.words, vocabulary.roles())[0])

    def _names(self, is_open: bool) -> Iterator[Thing]:
        before: Thing | None = None
        if is_open and (held := self._bracketed()) and all(t.phrase.is_bare and not t.partners for t in held):
            yield from (self._left.pop() for _ in held)
            return
        while self._left and (is_open or self._left[-1].phrase.joint in (",", "and")) and _is_name(self._left[-1]):
            name = self._left[-1]
            is_action = name.kind == "button" and name.is_capitalised and begins_with_verb(name.phrase.text)
            if before and len(self._left) == 1 and _closes_screen(name, before):
                return
            if is_action and before and not before.phrase.text[:1].isupper():  # as in "name, email, Save"
                return
            yield (before := self._left.pop())
            if name.phrase.joint == "and" and not is_open:
                return
            is_open = False

    def _children(self, parent: Thing) -> Iterator[Thing]:
        first: Thing | None = None
        while self._left:
            thing, joint = self._left[-1], self._left[-1].phrase.joint
            goes_on = parent.kind in ("dialog", "sheet") and not (joint == ")" and first and first.phrase.joint == "(")
            if (first and joint in (";", ")") and not goes_on) or not self._fits(parent, thing, first):
                return
            child = self._next()
            first = first or child
            yield child
            goes_on |= parent.kind == "form" or bool(self._left and self._left[-1].phrase.joint == "each")
            if (joint == "and" or child.phrase.is_in_each) and not goes_on:
                return

    def _fits(self, parent: Thing, thing: Thing, first: Thing | None) -> bool:
        is_item = parent.is_many or parent.kind in ("list", "grid")
        is_elsewhere = thing.phrase.place and first and thing.phrase.joint != "and" and parent.kind not in BARS
        if thing.kind in BARS or is_elsewhere or "floating" in thing.looks or thing.block == "floating-button":
            return False
        if is_item and thing.kind in ("button", "link") and thing.phrase.joint == "with" and thing.phrase.follows_comma:
            return False
        if is_item and thing.head in ("filter", "filters", "pagination", "order summary"):
            return False
        if is_item and thing.kind == "button" and _ABOUT_THE_LIST.match(thing.wording):
            return False
        if (
            is_item
            and thing.kind == "button"
            and thing.is_guessed
            and plain(thing.wording).partition(" ")[0] in word_list("submits")
        ):
            return (first or thing).phrase.joint == "each"
        if parent.kind in ("dialog", "sheet", "form") or (first or thing).phrase.joint == "(":
            return True
        if parent.kind in BARS and thing.is_capitalised:
            return True
        if is_item and thing.kind in ("search", "tabs", "chart", "map", "calendar") and not thing.is_guessed:
            return (first or thing).phrase.joint == "each" and thing.kind == "chart"
        if first is None:
            return True
        if parent.is_guessed and parent.count and first.is_plural and thing.phrase.joint == "," and not thing.is_plural:
            return False  # in "3 benefits with icons, price", the price is the screen's
        is_section = (
            thing.is_many
            and thing.kind in ("image", "badge", "stat", "card", "block")
            and thing.block != "social-links"
        )
        if is_section and (parent.kind == "navbar" or parent.block.endswith("hero")):
            return False
        if is_item and thing.phrase.is_bare and len(thing.phrase.words) == 1 and vocabulary.sample_for(thing.head):
            return True  # as "author", which is a block only by itself
        if thing.kind == "block" and not self._is_role():
            return thing.block in ("social-links", "feature-checklist", "qr-code") or parent.kind == "footer"
        is_large = thing.kind in _LARGE or (thing.kind == "card" and thing.is_many)
        if is_large and not self._is_role() and not (thing.is_guessed and thing.phrase.is_bare and not thing.is_plural):
            return (parent.block == "pricing-plans" and thing.kind == "list") or (parent.kind, thing.kind) == (
                "footer",
                "column",
            )
        return not (thing.phrase.joint == "," and thing.phrase.has_article and not first.phrase.has_article)
