"""Corrects the reader's guess where a phrase's words or neighbours say more: "number of guests", "sales this month"."""

import re

from . import vocabulary
from .things import Thing
from .vocabulary import begins_with_verb, key, plain, sample_for, word_list

_OVERVIEW = re.compile(r"(?i)\b(?:dashboard|overview|analytics|stats|statistics|insights|desk|report)\b")
_RECORD = re.compile(r"(?i)\b(?:confirmation|confirmed|receipt|details?|summary|ticket)\b")
_SETTINGS = re.compile(r"(?i)\b(?:settings|preferences)\b")
_COUNTED = re.compile(r"(?i)(?:number of|how many) (.+)")
_STEPS = ("back", "cancel", "skip", "next", "continue", "confirm", "submit", "done", "save")
_AFTER_A_VERB = ("a", "an", "to", "my", "your", "us", "me", "all", "now", "out")
_FACTS = ("text", "value", "stat")


def correct_kinds(things: list[Thing], topic: str, is_display: bool) -> None:
    is_saved = plain(things[-1].phrase.text) in ("save", "submit") and not (is_display or _RECORD.search(topic))
    for thing in things:
        if thing.phrase.quote or not thing.phrase.words or thing.count or thing.phrase.formation:
            continue
        words = plain(thing.phrase.text).split() or [""]
        if _is_command(thing, words, topic, is_last=thing is things[-1]):
            _make(thing, "button")
        elif _is_measure(thing, words, topic):
            _make(thing, "stat")
        elif thing.is_guessed:
            _by_words(thing, words, topic, is_display, is_last=thing is things[-1])
        if (
            is_saved
            and thing.is_guessed
            and thing.kind in _FACTS
            and thing.phrase.is_bare
            and key(words[-1]) != "total"
        ):
            _make(thing, "field")
    for at, thing in enumerate(things):
        near = [other.kind for other in things[max(at - 1, 0) : at + 2] if other is not thing]
        if thing.is_guessed and thing.phrase.is_bare and not thing.phrase.quote:
            _by_neighbours(thing, near, is_display, bool(_OVERVIEW.search(topic)))


def _make(thing: Thing, kind: str) -> None:
    """With the whole phrase as its wording."""
    thing.kind, thing.words, thing.is_guessed, thing.is_plural = kind, thing.phrase.text, True, False
    thing.head = thing.block = thing.tail = ""


def _is_command(thing: Thing, words: list[str], topic: str, is_last: bool) -> bool:
    """Whether it is a button's wording, as "add to calendar" is. "Order number" and "next payment" are facts."""
    if not thing.phrase.is_bare or thing.kind in ("button", "link", "row") or not begins_with_verb(words[0]):
        return False
    if len(words) == 1:
        return thing.is_guessed and (words[0] in _STEPS or (is_last and words[0] in word_list("commits")))
    if words[1] in _AFTER_A_VERB and words[0] not in ("choose", "select", "link", "list", "search", "sort", "filter"):
        is_setting = thing.kind == "switch" and (not is_last or bool(_SETTINGS.search(topic)))
        return thing.kind in ("calendar", "list") or (thing.is_guessed and not is_setting and thing.kind != "checkbox")
    is_fact = vocabulary.ending(words, vocabulary.roles())[0] or sample_for(words[-1]) or words[1] == "in"
    is_sent = words[0] in word_list("commits") | {"resend", "contact", "download", "view"}
    return is_last and is_sent and thing.is_guessed and thing.kind in (*_FACTS, "field", "select") and not is_fact


def _is_measure(thing: Thing, words: list[str], topic: str) -> bool:
    """Whether its noun names a figure here, and not a panel or the weather."""
    is_figure = words == ["area"] or (words[-1] == "temperature" and not re.search("(?i)weather|forecast", topic))
    return is_figure and bool(topic) and thing.phrase.is_bare and thing.kind in ("panel", "block")


def _by_words(thing: Thing, words: list[str], topic: str, is_display: bool, is_last: bool) -> None:
    text, is_overview = " ".join(words), bool(_OVERVIEW.search(topic))
    if (counted := _COUNTED.fullmatch(thing.phrase.text)) and not (is_display or is_overview):
        thing.kind, thing.block, thing.words, thing.is_plural = "block", "quantity-stepper", counted[1], False
    elif counted or words[-1] == "%" or (is_overview and _is_figure(thing, words, is_last)):
        _make(thing, "stat")
    elif text == "thread":
        thing.kind, thing.block, thing.words = "block", "message-bubbles", ""
    elif words[0] in ("change", "manage") and _SETTINGS.search(topic):  # it leads to another screen
        _make(thing, "row")
    elif thing.kind == "field" and words[0] in ("describe", "tell", "explain"):
        thing.kind = "area"
    elif thing.kind == "checkbox" and len(words) == 1 and vocabulary.choices_for(text):
        thing.kind = "text" if is_display else "select"
    elif words[0] in ("recently", "most") and len(words) == 2 and thing.kind in (*_FACTS, "none"):
        thing.kind = "list"
    elif _is_fact(thing, words, topic, is_display) or (thing.kind == "stat" and not (is_overview or _is_number(words))):
        thing.kind = "heading" if text == "name" else "text"
        thing.is_plural &= not sample_for(text)


def _is_fact(thing: Thing, words: list[str], topic: str, is_display: bool) -> bool:
    if thing.kind in ("field", "select") and is_display and _RECORD.search(topic):
        return True
    if words[-1] in word_list("prose") and thing.kind in ("value", "stat", "field"):
        return is_display or words == ["story"]
    is_counted = thing.kind == "list" and " ".join(words) in word_list("counted")
    return is_counted or (is_display and (words == ["dates"] or (thing.kind == "none" and bool(sample_for(words[-1])))))


def _is_figure(thing: Thing, words: list[str], is_last: bool) -> bool:
    is_marked = len(words) > 1 and bool({words[0], words[-1]} & word_list("figures")) and "over" not in words
    return is_marked and (thing.kind in ("value", "text", "none", "heading") or (thing.kind == "list" and not is_last))


def _is_number(words: list[str]) -> bool:
    if sample := sample_for(" ".join(words)):
        return bool(re.match(r"[$#]?\d", sample))
    return len(words) > 1 or vocabulary.is_plural(words[0]) or words[0] in word_list("figures") or len(words[0]) < 4


def _by_neighbours(thing: Thing, near: list[str], is_display: bool, is_overview: bool) -> None:
    """One odd part in a run of figures, facts or fields is of their kind."""
    is_measured = sample_for(thing.words).endswith(("%", "°", "km/h", "bpm", "kWh"))
    is_figure = is_overview and thing.kind in _FACTS and "stat" in near and _is_number(thing.words.split() or [""])
    if is_figure or (thing.kind in ("list", "text") and near == ["stat", "stat"]):
        thing.kind, thing.is_plural = "stat", False
    elif thing.kind == "stat" and "stat" not in near and "text" in near and sample_for(thing.words):
        thing.kind = "text"
    elif thing.kind == "text" and not is_display and "button" in near and vocabulary.hint_for(thing.words):
        thing.kind = "field"
    elif thing.kind == "field" and is_measured and "value" in near and not {"field", "select"} & {*near}:
        thing.kind = "text"
