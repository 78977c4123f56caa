"""Tells a description of one plan from a brief."""

import functools
import itertools
from collections import Counter

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.listing import MAX_LENGTH

from .tokens import TokenKind, tokens_of

DESCRIPTION_WORDS, DESCRIPTION_PLACES = 36, 3  # a text with as many words and positions may describe one plan
_REQUESTS = ("want", "wants", "need", "needs", "please", "must", "require", "brief", "client")


@functools.lru_cache(maxsize=32)
def is_description(text: str, kit: Kit) -> bool:
    """Whether a text tells where the rooms of one plan lie, sentence by sentence, rather than what a home needs."""
    if len(text.split()) < DESCRIPTION_WORDS:
        return False
    tokens = tokens_of(text[: 2 * MAX_LENGTH], kit, kit.units)[0]
    words = Counter(token.text for token in tokens)
    if any(words[word] for word in _REQUESTS):
        return False
    places = sum(
        kind in (TokenKind.SIDE, TokenKind.PLACE) for kind, _ in itertools.groupby(token.kind for token in tokens)
    )
    places -= words["facing"] + words["faces"] + words["face"]
    labels = [token.value.label for token in tokens if token.kind == TokenKind.ROOM]
    is_told = len(labels) >= 2.5 * len(set(labels)) and words["is"] + words["located"] > len(set(labels))
    return places >= max(DESCRIPTION_PLACES, 0.75 * len(set(labels))) or (
        is_told and len(set(labels)) >= DESCRIPTION_PLACES
    )
