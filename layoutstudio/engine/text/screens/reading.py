"""Reads a description of a screen: its topic, and its things with what each holds."""

import itertools
import re
from dataclasses import dataclass, field

from layoutstudio.engine.text.words import words_of
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.patterns import find_pattern

from . import vocabulary
from .guessing import guess_kinds
from .nesting import NAMED_ITEMS, OPENERS, nested
from .phrases import Phrase, split_phrases
from .things import BARS, Thing, thing_of
from .vocabulary import begins_with_verb, ending, plain, word_list

EXAMPLE = "a login screen with email, password and a Sign in button"
MAX_COUNT, MAX_PHRASES = 48, 80
_STEP = re.compile(r"(?i) ?\bstep ([1-9]) ?(?:of|/) ?([2-9])\b")
_TOPIC_KINDS = ("search", "area", "panel", "list", "calendar", "video", "map")  # "Recipe search with ..." is a screen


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
        is_action = re.match(r"(?i)(?:add|create) an? (?!.*(?:screen|page|form))", first.phrase.source)
        reading.topic = first.phrase.source if is_action else first.phrase.text
        reading.implied = _implied_by(first)
        things = [*_named_in_topic(first, things), *things]
        reading.topic = _STEP.sub("", reading.topic).strip() or reading.topic
        reading.topic = re.sub(r"(?i) (?:saying|that says|titled|called)$", "", reading.topic)
    elif has_topic and things and things[0].kind in ("list", "table") and things[0].phrase.is_bare:
        reading.topic = things[0].words  # "Orders table with ..." is also what the screen is called
    reading.refused = [thing for thing in things if thing.phrase.is_negated]
    if things := [thing for thing in things if not thing.phrase.is_negated]:
        reading.things = nested(things, guess_kinds(reading.topic, things), reading.unused)
        _share_side(reading.things)
        _give_columns(reading.things)
    return reading


def _share_side(things: list[Thing]) -> None:
    """In "email, password and Sign in on the right", the fields are on the right too."""
    for before, thing in reversed(list(itertools.pairwise(things))):
        is_in_form = thing.kind in ("button", "field") and before.kind in ("field", "select", "checkbox")
        if is_in_form and thing.phrase.place in ("left", "right") and not before.phrase.place:
            before.phrase.place = thing.phrase.place


def _give_columns(things: list[Thing]) -> None:
    """In "a table, a search bar, columns Name and Role", the columns are the table's."""
    table = next((thing for thing in things if thing.kind == "table" and not thing.names), None)
    columns = next((thing for thing in things if thing.kind == "column" and thing.names), None)
    if table and columns:
        table.names = columns.names
        things.remove(columns)


def _check(text: str) -> None:
    words = [word for word in words_of(text) if word.isalpha()]
    if not text.strip():
        raise LayoutError(f'the description is empty; try something like "{EXAMPLE}"')
    unquoted = re.findall(r"[^\W\d_]+", re.sub(r'["“].*?["”]', "", text.casefold()))
    foreign = sum(word in word_list("foreign") or max(word) > "\u024f" for word in unquoted)
    if words and foreign and (foreign >= max(2, len(unquoted) / 5) or foreign == len(unquoted)):
        raise LayoutError(f'descriptions are read in English only; try something like "{EXAMPLE}"')


def _is_topic(things: list[Thing]) -> bool:
    """Whether the first phrase names the screen, and not a part of it."""
    first, joint = things[0], things[1].phrase.joint if len(things) > 1 else ";"
    opens = joint in (*OPENERS, ";")
    words = plain(re.split(r"(?i) (?:for|of|where|that|to|saying|titled|called)\b", first.phrase.text)[0]).split()
    if not words or first.kind in ("dialog", "sheet") or first.phrase.is_negated:
        return False
    has_purpose = bool(re.search(r"(?i) for ", first.phrase.text))
    if words[-1] in word_list("screens") and (has_purpose or not (first.block and len(things) > 1 and not opens)):
        return True
    if first.phrase.quote and not first.kind and words[0] in vocabulary.screen_names():
        return True
    if first.count or first.phrase.formation or first.phrase.quote or first.phrase.place:
        return False
    if " ".join(words) in vocabulary.screen_names():
        return opens or first.kind in ("", "form")
    if first.head == "card" and len(words) > 2 and first.phrase.is_bare and joint == ",":  # as "gym member card, ..."
        return True
    if first.block and first.words and first.phrase.is_bare and joint == ",":  # as "club leaderboard, tabs, ..."
        return bool(ending(words, vocabulary.screen_names(), exact=True)[0])
    if words[0] in ("enter", "choose", "pick") and words[1:2] in (["your"], ["the"], ["a"]):
        return joint != "," or not re.match("(?i)(?:choose|pick|select) ", things[1].phrase.text)
    if first.kind in ("", "form") and len(words) > 1 and joint == ",":
        is_before_part = things[1].head and first.phrase.is_bare and not vocabulary.hint_for(first.phrase.text)
        return first.kind == "form" or bool(is_before_part or ending(words, vocabulary.screen_names(), exact=True)[0])
    if first.kind in ("", "form") or len(things) == 1:
        return opens and first.kind in ("", "form")
    is_task = len(words) > 1 and begins_with_verb(words[0]) and (joint == ":" or words[1] in ("a", "an", "your"))
    if joint in ("with", ":") and (is_task or (first.head == "control" and first.words)):
        return first.kind not in BARS and first.head not in ("button", "buttons", "link", "links")
    if joint == "with" and len(words) > 1 and words[-1] in ("settings", "preferences", "filters"):
        return True
    if joint not in ("with", ":") or first.is_plural or first.kind in (*BARS, *NAMED_ITEMS):
        return False
    if first.block:  # "order summary: items, total" is a screen, and "a hero with a photo" a part of one
        return find_pattern(first.block).category not in ("marketing", "navigation") and first.block != "cookie-notice"
    second = things[1].phrase
    if joint == ":":
        return first.phrase.has_article or bool(first.words)
    describes_items = first.head == "list" and second.is_bare and ending(second.words, vocabulary.roles())[0]
    is_filtered = things[1].is_plural and things[1].head.endswith(
        ("chips", "tags", "pills")
    )  # chips are not in each item
    return bool(first.words) and first.kind in _TOPIC_KINDS and (is_filtered or not describes_items)


def _named_in_topic(topic: Thing, rest: list[Thing]) -> list[Thing]:
    """The heading of 'a screen saying "Hello"', and the list in "past orders, each with a date"."""
    found = []
    if step := _STEP.search(topic.phrase.text):
        said, percent = f"Step {step[1]} of {step[2]}", min(100 * int(step[1]) // int(step[2]), 100)
        if not any(thing.kind == "progress" or thing.block == "step-indicator" for thing in rest):
            found.append(Thing(Phrase(";", said, quote=said, percent=percent), "progress", head="progress"))
    if topic.phrase.quote:
        found.append(Thing(Phrase(";", topic.phrase.quote, quote=topic.phrase.quote), "heading", head="heading"))
    if rest and rest[0].phrase.joint == "each":
        words = [word for word in topic.phrase.words if word.casefold() not in word_list("screens")]
        plural = next((at for at in reversed(range(len(words))) if vocabulary.is_plural(words[at])), len(words) - 1)
        tails = (split_phrases(" ".join(words[max(plural - extra, 0) : plural + 1])) for extra in (1, 0))
        if phrases := next((each for each in tails if each and (each[0].count or len(each[0].words) == 1)), None):
            phrases[0].formation, phrases[0].count = "list", phrases[0].count or topic.count
            found.append(thing_of(phrases[0]))
    return found


def _implied_by(topic: Thing) -> Thing | None:
    if topic.kind in ("list", "calendar", "video", "map") and topic.head != "listing" and not topic.tail:
        return topic
    words = re.sub(r" (?:page|screen) for .*", " page", plain(topic.phrase.text)).split()
    if words[0] == "map":
        return Thing(Phrase(";", topic.phrase.source), "map", looks=frozenset({"big"}))
    if words == ["form"]:
        return Thing(Phrase(";", topic.phrase.source), "form")
    label = " ".join(words[:-1] if words[-1] == "entry" else words[2:] if words[:2] == ["enter", "your"] else ())
    label = re.split(" (?:to|for|and) ", label)[0]
    if vocabulary.hint_for(label) and "code" not in words:
        return Thing(Phrase(";", label, label.split()), "field", label)
    for end in range(len(words), 0, -1):
        block, length = ending(words[:end], vocabulary.block_names(), exact=True)
        if length > 1 and not block.endswith("form"):
            return Thing(Phrase(";", topic.phrase.source), "block", block=block)
    return None
