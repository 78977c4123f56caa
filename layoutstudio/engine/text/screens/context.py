"""Decides what a vague noun, such as "photo" or "name", means on this kind of screen."""

import re
from dataclasses import replace

from layoutstudio.layout.patterns.outline import Outline

from . import vocabulary
from .phrases import Phrase
from .sampling import is_person
from .things import Thing
from .vocabulary import is_plural, plain, subject_in, word_list

_ANYONES = ("my", "your", "edit", "social", "public", "dating", "personal", "account", "creator")


def in_context(thing: Thing, topic: str, subject: str, usual: Outline) -> Thing:
    """`usual` holds the parts of the nearest pattern."""
    text, blocks = plain(thing.phrase.text), {part.settings.get("block") for part in usual}
    is_profile = ("profile-header" in blocks and not _shown_object(topic)) or (
        is_person(topic) and not is_plural(topic)
    )
    if is_profile and text in ("photo", "picture", "banner"):
        return Thing(thing.phrase, "avatar") if text != "banner" else Thing(Phrase(";", text, ["cover"]), "image")
    if thing.kind == "heading" and not thing.phrase.quote and (words := _heading(text, topic, subject, usual)):
        return replace(thing, phrase=replace(thing.phrase, quote=words))
    if thing.head in ("cards", "list") and not (thing.topic or subject) and is_plural(topic):
        return replace(thing, words=vocabulary.noun_of(topic))  # they are what the screen is called
    if "split-hero" in blocks and thing.kind == "list" and thing.is_guessed and not subject_in(thing.topic):
        return replace(thing, phrase=replace(thing.phrase, formation=thing.phrase.formation or "grid"))  # on a site
    if thing.block == "checklist" and not thing.children:
        is_food = {subject, subject_in(thing.topic)} & {"dishes", "ingredients"}
        return thing if is_food else replace(thing, kind="checkbox", block="", is_plural=True)
    if thing.kind == "field" and not (thing.wording or thing.is_many or thing.partners):
        if "message-composer" in blocks:
            return Thing(thing.phrase, "block", block="message-composer")
        label = re.sub(r"(?i)^\w+ (?:an?|your|the) | entry$", "", topic)
        if vocabulary.hint_for(label) or subject:
            label = label if vocabulary.hint_for(label) else f"New {vocabulary.singular(subject)}"
            return Thing(thing.phrase, "field", label)
    return _by_own_words(thing, text)


def _shown_object(topic: str) -> str:
    """ "Horse" for "Horse profile". Empty if the screen shows a person, or no one thing."""
    match = re.fullmatch(r"(?i)(.+) (?:profile|details?)", topic)
    return match[1] if match and not is_person(match[1]) and match[1].casefold() not in _ANYONES else ""


def _heading(text: str, topic: str, subject: str, usual: Outline) -> str:
    """Words for a heading that no sample suits."""
    if text == "name" and not subject and (shown := _shown_object(topic)):
        return f"{shown} name"
    has_sample = (subject and text == "title") or any(each.kind == "heading" for p in usual for each in p.walk())
    is_page_title = text in ("page title", "screen title", "page heading")
    return topic if is_page_title or (text in ("title", "heading") and not has_sample) else ""


def _by_own_words(thing: Thing, text: str) -> Thing:
    is_empty = not (thing.children or thing.names)
    if (
        thing.kind == "card"
        and thing.names
        and not thing.children
        and all(n.phrase.text.islower() for n in thing.names)
    ):
        figures = [Thing(name.phrase, "stat", name.phrase.text) for name in thing.names]
        return Thing(thing.phrase, "stat", partners=figures)
    if thing.block == "balance-card" and "points" in text:
        return Thing(thing.phrase, "stat", "points")
    if thing.block == "timeline" and subject_in(thing.topic) not in ("", "orders"):
        return replace(thing, kind="list", block="", head="list")
    if thing.kind == "panel" and is_empty and is_plural(thing.words) and subject_in(thing.words):
        return replace(thing, kind="list", head="", is_guessed=True)
    if thing.head == "amenities":
        return Thing(thing.phrase, "badge", "amenities", is_plural=True)
    if thing.block == "promo-banner" and {*plain(thing.topic).split()} & word_list("warnings"):
        return replace(thing, block="notice")
    return thing
