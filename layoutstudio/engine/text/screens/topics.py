"""Decides whether a description begins by naming its screen, and what that name itself asks for."""

import re

from layoutstudio.layout.patterns import find_pattern

from . import vocabulary
from .nesting import NAMED_ITEMS, OPENERS
from .phrases import Phrase, split_phrases
from .things import BARS, Thing, thing_of
from .vocabulary import begins_with_verb, ending, plain, word_list

STEP = re.compile(r"(?i) ?\bstep ([1-9]) ?(?:of|/) ?([2-9])\b")
_TOPIC_KINDS = ("search", "area", "panel", "list", "calendar", "video", "map")  # "Recipe search with ..." is a screen
_PRODUCTS = ("app", "tool", "site", "website", "portal")


def take_topic(things: list[Thing]) -> Thing:
    """Takes it out of the things. In "gym app, trainer profile: ...", the second phrase names the screen."""
    first = things.pop(0)
    if len(things) < 2 or first.phrase.words[-1].casefold() not in _PRODUCTS:
        return first
    second, words = things[0].phrase, plain(things[0].phrase.text).split()
    is_screen = words and (words[-1] in word_list("screens") or ending(words, vocabulary.screen_names(), exact=True)[0])
    opens = things[1].phrase.joint in (":", ";") or (things[1].phrase.joint == "with" and not things[0].kind)
    if not (second.is_bare and second.joint != "with" and is_screen and opens):
        return first
    second.words += ["for", "the", *first.phrase.words]
    things[1].phrase.joint = ":"
    return things.pop(0)


def is_topic(things: list[Thing]) -> bool:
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
        return opens or has_purpose or first.kind in ("", "form")
    if first.is_plural and not first.kind and joint == "," and not things[1].words and things[1].head == "cards":
        return True  # as "my subscriptions, cards with ..."
    is_for_client = re.search(r"(?i) for (?:an?|our|my) ", first.phrase.text) and first.kind in ("", "block")
    is_form = words[-1] == "form" and first.block and not first.block.endswith("-form")  # as "quote form"
    if first.phrase.is_bare and len(things) > 1 and (is_for_client or is_form or words[-1] == "admin"):
        return True
    if joint == ":" and first.phrase.is_bare and first.words and first.head in ("details", "summary"):
        return True
    if len(words) > 1 + first.phrase.has_article and len(things) > 2 and _reads_as_title(first, words):
        return True
    if first.head == "card" and len(words) > 2 and first.phrase.is_bare and joint == ",":  # as "gym member card, ..."
        return True
    if first.block and len(words) > 2 and first.phrase.is_bare and joint == "each":  # as "driver's job list, each with"
        return True
    if first.block and first.words and first.phrase.is_bare and joint == ",":  # as "club leaderboard, tabs, ..."
        return bool(ending(words, vocabulary.screen_names(), exact=True)[0])
    if words[0] in ("enter", "choose", "pick", "select") and words[1:2] in (["your"], ["the"], ["a"]):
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


def _reads_as_title(first: Thing, words: list[str]) -> bool:
    """Whether these words, which begin a list of parts, are no part themselves: "rate your driver", "gym app home"."""
    if first.kind in (*BARS, "button", "link", "field"):
        return False
    if "app" in words or words[-1] in ("settings", "preferences"):
        return True
    if begins_with_verb(words[0]) and words[1] in ("a", "an", "your") and words[0] not in ("choose", "pick", "select"):
        return True
    text = first.phrase.text
    is_fact = vocabulary.sample_for(text) and words[-1] != "overview"
    return not (first.kind or vocabulary.hint_for(text) or is_fact or begins_with_verb(text))


def named_in_topic(topic: Thing, rest: list[Thing]) -> list[Thing]:
    """The heading of 'a screen saying "Hello"', and the list in "past orders, each with a date"."""
    found = []
    if step := STEP.search(topic.phrase.text):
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


def implied_by(topic: Thing) -> Thing | None:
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
        if length > 1 and not block.endswith("form") and words[-1] != "form":
            return Thing(Phrase(";", topic.phrase.source), "block", block=block)
    return None
