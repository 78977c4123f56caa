"""Finds the screens of the pattern library that are nearest in meaning to a description's topic."""

import re
from collections.abc import Collection
from typing import NamedTuple

from layoutstudio.layout.patterns import Pattern, all_patterns

from . import vocabulary
from .networks import load_screen_composer, pattern_names
from .things import capitalised
from .vocabulary import plain, word_list

# Cosines between a topic and a pattern's names, from which the pattern is the screen meant, or lends it its frame.
SAME_SCREEN, LIKE_SCREEN = 0.7, 0.48
SAME_NAME = 0.95  # and from which it has the same name
LANDING = re.compile(r"(?i)^(?:web ?page|website|site) for |\blanding page\b|\w (?:website|homepage)$")
_KEPT_IN_TITLE = {"dashboard", "tracker", "builder", "calculator", "new"}
_DEVICES = {"form", "mobile", "desktop", "web", "ios", "android", "iphone", "saas", "empty", "tool"}


class PatternMatch(NamedTuple):
    """A screen of the library, and how near it is."""

    pattern: Pattern
    similarity: float


def title_of(topic: str) -> str:
    """ "Dog walker home" for "dog walker home screen for iOS". Empty if the topic only says "screen"."""
    first, *rest = re.split(r"(?i) (?:for|where|that|between) |(?<=page) of |(?<=screen) of ", topic)
    dull = (word_list("screens") | word_list("looks") | _DEVICES) - _KEPT_IN_TITLE
    title = " ".join(word for word in re.sub(r"(?i)split[ -]screen", "", first).split() if word.casefold() not in dull)
    title = re.sub(r"(?i)(?<=\w) home$", "", title) if "app home" in first or title.count(" ") > 1 else title
    return (
        title_of(re.sub(r"(?i)^(?:an?|the) ", "", rest[0]))
        if rest and not title
        else capitalised(vocabulary.imperative(title))
    )


def matches(topic: str, is_phone: bool | None = None, blocks: Collection[str] = ()) -> list[PatternMatch]:
    """The nearest first. A screen for this device, or with these blocks, is a little nearer."""
    composer, title, names = load_screen_composer(), plain(title_of(topic)), vocabulary.screen_names()
    whole = " ".join(word for word in plain(topic).split() if word not in word_list("screens"))
    named = (
        names.get(title)
        or names.get(plain(topic))
        or names.get(f"{title} page")
        or names.get(title.removesuffix(" home"))
    )
    named = "nothing-yet" if plain(topic).startswith("empty ") else named
    named = "landing-page" if LANDING.search(topic) else named
    last, length = vocabulary.ending(title.split(), names, exact=True)
    if not (title or named):
        return []

    def similarity(pattern: Pattern) -> float:
        texts = {title or topic, whole or topic}
        cosine = max(composer.similarity(text, pattern_names(pattern)) for text in texts)
        if pattern.name in (named, last):
            cosine = 1.1 if pattern.name == named else max(cosine, 0.68 + 0.04 * length)
        shared = len({*blocks} & {each.settings.get("block") for each in pattern.outline.walk()}) if blocks else 0
        return cosine + 0.04 * shared + 0.03 * ((pattern.device == "phone") == is_phone)

    found = (PatternMatch(pattern, similarity(pattern)) for pattern in all_patterns() if pattern.is_screen)
    return sorted(found, key=lambda match: -match.similarity)
