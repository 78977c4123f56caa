"""Checks a finished screen for the user's words, so that none is lost without notice."""

import re
from collections.abc import Iterator, Sequence

from layoutstudio.layout.model import Layout

from .things import Thing
from .vocabulary import key

# Words before these nouns choose sample words, and so are used without being shown.
_SAMPLED = {
    "list",
    "grid",
    "card",
    "row",
    "column",
    "table",
    "heading",
    "text",
    "tabs",
    "badge",
    "chart",
    "value",
    "block",
}
_SAMPLED |= {"avatar", "logo", "image", "icon", "video", "none", "form", "navbar", "sidebar", "tab bar", "footer"}


def _words(text: str) -> set[str]:
    return {key(word) for word in re.findall(r"[^\W_]+", text)}


def not_shown(things: Sequence[Thing], screen: Layout) -> list[str]:
    """The phrases of which no word is on the screen, among those whose words should be."""
    shown = _words(" ".join(f"{element.text or ''} {element.name} {element.icon or ''}" for element in screen.elements))
    return list(dict.fromkeys(words for words in _wordings(things) if _words(words) and not _words(words) & shown))


def _wordings(things: Sequence[Thing], is_in_item: bool = False) -> Iterator[str]:
    for thing in (member for each in things for member in each.members):
        if thing.phrase.quote:
            yield thing.phrase.quote
        elif thing.kind not in _SAMPLED and not (is_in_item and thing.kind not in ("button", "link")):
            yield f"{thing.words} {thing.tail}".strip() if thing.words else thing.topic
        yield from (name.phrase.quote or name.phrase.text for name in thing.names)
        yield from _wordings(thing.children, thing.is_many or thing.kind in ("list", "grid", "block"))
