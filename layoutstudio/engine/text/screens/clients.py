"""Fits a site's sample words to the client that the description names, as in "landing page for a bakery"."""

import re
from collections.abc import Iterator

from layoutstudio.layout.patterns.outline import OutlineNode, rewritten

from .things import capitalised
from .vocabulary import neutral_wording, word_list

_SITE = r"(?:(?:landing|home|web|marketing|about|contact) ?page|(?:web ?|marketing )?site)"
_CLIENT = re.compile(rf"(?i).*\b{_SITE} for (?:an?|the|my|our) (.+)|(.+?) {_SITE}(?: {_SITE})?")
_SAMPLE_BRAND = "Acme"
MAX_CLIENT_WORDS = 3


def for_client(screen: OutlineNode, topic: str) -> OutlineNode:
    """The patterns' sites sell software. Any other client's gets its name, and words that suit every trade."""
    match = _CLIENT.fullmatch(topic)
    words = [word for word in (match[1] or match[2] if match else "").split() if word not in word_list("looks")]
    is_software = any(word.casefold() in word_list("software") for word in words)
    if not 0 < len(words) <= MAX_CLIENT_WORDS or is_software:
        return screen
    name = capitalised(re.sub(r"[|{}]", "", " ".join(words)))

    def fitted(part: OutlineNode) -> Iterator[OutlineNode]:
        if part.text and "own" not in part:
            choices = (neutral_wording().get(each, each) for each in part.text.split("|"))
            part = part.saying("|".join(choices).replace(_SAMPLE_BRAND, name))
        yield part

    return screen.holding(rewritten(screen.children, fitted))
