"""Reads a description of a screen: its topic, and its things with what each holds."""

import itertools
import re
from dataclasses import dataclass, field

from layoutstudio.engine.text.words import words_of
from layoutstudio.layout.errors import LayoutError

from .guessing import guess_kinds
from .nearest import LANDING
from .nesting import nested
from .phrases import Phrase, split_phrases
from .sampling import is_bill
from .things import Thing, thing_of
from .topics import STEP, implied_by, is_topic, named_in_topic, take_topic
from .vocabulary import is_plural, word_list

EXAMPLE = "a login screen with email, password and a Sign in button"
MAX_COUNT, MAX_PHRASES = 48, 80


@dataclass
class ScreenReading:
    """What a description says."""

    topic: str = ""  # the kind of screen, in the user's words
    implied: Thing | None = None  # what the topic itself names, as the list of "a grocery list with a search bar"
    things: list[Thing] = field(default_factory=list)
    refused: list[Thing] = field(default_factory=list)  # as in "no footer"
    unused: list[str] = field(default_factory=list)
    currency: str = "$"


def read_screen(text: str, has_topic: bool = True) -> ScreenReading:
    """Without `has_topic`, the first phrase is a thing like the others."""
    _check(text)
    phrases = split_phrases(text)
    if len(phrases) > MAX_PHRASES:
        raise LayoutError(f"the description names {len(phrases)} things; the limit is {MAX_PHRASES}")
    if (most := max((max(p.count or 0, p.columns or 0) for p in phrases), default=0)) > MAX_COUNT:
        raise LayoutError(f"the description asks for {most:,} of one thing; the limit is {MAX_COUNT}")
    reading, things = ScreenReading(), [thing_of(phrase) for phrase in phrases]
    if "$" not in text and (sign := re.search("[£€¥₹]", text)):
        reading.currency = sign[0]
    if has_topic and things and is_topic(things):
        first = take_topic(things)
        is_action = re.match(r"(?i)(?:add|create) an? (?!.*(?:screen|page|form))", first.phrase.source)
        reading.topic = first.phrase.source if is_action else first.phrase.text
        reading.implied = implied_by(first)
        things = [*named_in_topic(first, things), *things]
        reading.topic = STEP.sub("", reading.topic).strip() or reading.topic
        reading.topic = re.sub(r"(?i) (?:saying|that says|titled|called)$", "", reading.topic)
    elif has_topic and things and things[0].kind in ("list", "table") and things[0].phrase.is_bare:
        first = things[0]  # "Orders table with ..." is also what the screen is called
        reading.topic = first.phrase.text if first.words and not is_plural(first.words) else first.words
    reading.refused = [thing for thing in things if thing.phrase.is_negated]
    if things := [thing for thing in things if not thing.phrase.is_negated]:
        reading.things = nested(things, guess_kinds(reading.topic, things), reading.unused)
        _share_side(reading.things)
        _give_columns(reading.things)
        if is_bill(reading.things):
            _price_items(reading.things)
        if LANDING.search(reading.topic):
            _gather_hero(reading.things)
            _close_site(reading.things)
    return reading


def _share_side(things: list[Thing]) -> None:
    """In "email, password and Sign in on the right", the fields are on the right too."""
    for before, thing in reversed(list(itertools.pairwise(things))):
        is_in_form = thing.kind in ("button", "field") and before.kind in ("field", "select", "checkbox")
        is_in_form |= thing.block.endswith("-form") and before.kind == "field"
        if is_in_form and thing.phrase.place in ("left", "right") and not before.phrase.place:
            before.phrase.place = thing.phrase.place


def _give_columns(things: list[Thing]) -> None:
    """In "a table, a search bar, columns Name and Role", the columns are the table's."""
    table = next((thing for thing in things if thing.kind == "table" and not thing.names), None)
    columns = next((thing for thing in things if thing.kind == "column" and thing.names), None)
    if table and columns:
        table.names = columns.names
        things.remove(columns)


def _price_items(things: list[Thing]) -> None:
    """What a total adds up is a few rows, each with its price."""
    items = next((thing for thing in things if thing.kind == "list" and not thing.phrase.formation), None)
    if items and not items.children:
        items.phrase.formation, items.phrase.count = "list", items.count or 3
        items.children = [thing_of(Phrase(",", "price", ["price"]))]


def _gather_hero(things: list[Thing]) -> None:
    """A landing page's opening headline is a hero, with the words, buttons and picture that follow it."""
    start = next((at for at, thing in enumerate(things) if thing.kind != "navbar"), 0)
    run = list(itertools.takewhile(lambda thing: thing.kind in ("heading", "text", "button", "image"), things[start:]))
    if len(run) > 1 and run[0].kind == "heading" and not any(thing.is_many or thing.phrase.place for thing in run):
        things[start : start + len(run)] = [Thing(Phrase(";", "hero"), "block", block="centred-hero", children=run)]


def _close_site(things: list[Thing]) -> None:
    """A lone button after a site's sections is a section too."""
    at = max((at for at, thing in enumerate(things) if thing.kind != "footer"), default=0)
    if at < 2 or (last := things[at]).kind != "button" or last.partners or last.phrase.place:
        return
    if last.is_guessed and last.phrase.text == "contact":
        things[at] = Thing(last.phrase, "block", block="contact-form")
    elif things[at - 1].kind in ("block", "list", "card"):
        things[at] = Thing(Phrase(";", last.phrase.source), "block", block="call-to-action", children=[last])


def _check(text: str) -> None:
    words = [word for word in words_of(text) if word.isalpha()]
    if not text.strip():
        raise LayoutError(f'the description is empty; try something like "{EXAMPLE}"')
    unquoted = re.findall(r"[^\W\d_]+", re.sub(r'["“].*?["”]', "", text.casefold()))
    foreign = sum(word in word_list("foreign") or max(word) > "\u024f" for word in unquoted)
    if words and foreign and (foreign >= max(2, len(unquoted) / 5) or foreign == len(unquoted)):
        raise LayoutError(f'descriptions are read in English only; try something like "{EXAMPLE}"')
