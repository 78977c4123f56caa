"""Chooses the sample words for the items of a list or a table. Where no subject is sure, they are numbered."""

import re
from collections.abc import Sequence

from layoutstudio.drawing.icons import icon_for_words
from layoutstudio.layout.patterns.subjects import Subject, subjects

from . import vocabulary
from .networks import load_screen_composer, subject_names
from .things import Thing, capitalised
from .vocabulary import key, noun_of, singular, word_list

SAME_SUBJECT = 0.72  # the cosine from which a noun takes a subject's sample words
_HISTORIES = ("orders", "workouts", "rides", "searches", "transactions", "invoices", "chats", "videos", "songs")
_UPDATED = "Updated today|Updated yesterday|Updated 9 March|Updated 2 March"
# What a subject becomes on a screen of another
_IN_CONTEXT = {
    ("notifications", "transactions"): "transactions",
    ("rooms", "devices"): "homerooms",
    ("departures", "flights"): "flights",
    ("rooms", "stays"): "stays",
}


def is_generic(words: str) -> bool:
    return not words or key(words) in word_list("generic")


def is_person(words: str) -> bool:
    noun = noun_of(words)
    return key(noun) in word_list("people") or vocabulary.subject_in(noun) in ("people", "doctors")


def is_bill(things: Sequence[Thing]) -> bool:
    """Whether the screen adds up its items."""
    return any(thing.block == "order-summary" or key(thing.phrase.text) in ("total", "subtotal") for thing in things)


def subject_of(thing: Thing, usual: str) -> Subject:
    """`usual` is the subject of the screen, which "items" means."""
    words = thing.phrase.text if thing.kind == "video" else thing.topic
    if thing.head == "cards" and key(f"{words} card") in vocabulary.subject_table():  # as "saved cards"
        words = f"{words} card"
    if is_generic(words):
        return subjects()[_for_items(thing, words, usual)]
    name = _named(words, usual)
    if thing.head == "history" and name not in _HISTORIES:
        return Subject("", "row icon", vocabulary.sample_for("date"), "Completed", icon="clock")
    if name:
        return subjects()[_IN_CONTEXT.get((name, usual), name)]
    if words.endswith(("read", "ed", "ing")) and not vocabulary.is_plural(noun_of(words)):  # as "most read"
        return subjects()[usual or "results"]
    noun = capitalised(re.sub(r"[|{}]", "", singular(noun_of(words))))
    noun = noun if noun.isalpha() and noun.casefold() not in word_list("small") else "Item"
    names = "|".join(f"{noun} {number}" for number in range(1, 49))
    is_shown_off = words.casefold().startswith(("related", "similar", "featured", "recommended", "popular"))
    if is_shown_off or thing.phrase.formation in ("grid", "gallery", "carousel"):
        return Subject("", "card image", names, _UPDATED)
    icon = icon_for_words(noun)
    return Subject("", "row icon" if icon else "row image", names, _UPDATED, icon=icon or "")


def _for_items(thing: Thing, words: str, usual: str) -> str:
    if any(child.head == "chevron" for child in thing.children) or (thing.kind == "row" and thing.names):
        return "settings"
    if (key(words), usual) == ("item", "orders"):
        return "products"
    if thing.head == "history" and usual not in ("orders", "workouts", "rides", "searches"):
        return "transactions"
    return usual or vocabulary.subject_in(words) or "results"


def _named(words: str, usual: str) -> str:
    if key(words).endswith((" item", " result")):
        return vocabulary.subject_in(words.rsplit(maxsplit=1)[0]) or usual or vocabulary.subject_in(words)
    noun = noun_of(words)
    name, length = vocabulary.ending(words[: words.rindex(noun) + len(noun)].split(), vocabulary.subject_table())
    if noun.casefold() in ("stock", "inventory"):
        return "products"
    if key(noun) in word_list("loose") and length < 2:
        return name if name == usual else ""
    if name or key(noun) in word_list("people"):
        return name or "people"
    if not vocabulary.is_plural(noun) and (name := vocabulary.subject_in(words)):  # as "recipe of the day"
        return name
    scores = {each: load_screen_composer().similarity(noun, subject_names(each)) for each in subjects()}
    return max(scores, key=lambda each: scores[each]) if max(scores.values()) >= SAME_SUBJECT else ""
