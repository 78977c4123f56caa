"""Decides what one phrase asks for: a part, a block of the library, or a list of some subject."""

import re
from dataclasses import dataclass, field

from layoutstudio.engine.text.encoder import load_encoder
from layoutstudio.engine.text.words import nearest

from . import vocabulary
from .phrases import Phrase
from .vocabulary import ending, is_plural, plain, word_list

BARS = ("navbar", "tab bar", "sidebar", "footer")
_TAIL = re.compile(r"for|of|to|saying|says|that|labell?ed|called|titled|named|asking|about|reading|where|by|from", re.I)
_WORDING = re.compile(r"^(?:that )?(?:saying|says|reads|labell?ed|called|titled|named|reading)\b ?", re.I)
_WRAPPER = re.compile(r"^(.+) (?:in|as) an? (table|grid|list|carousel|map|chart|dialog|modal|card)$", re.I)
_VAGUE_HEADS = ("panel", "card", "list", "grid", "row", "column", "form")  # "FAQ section" is the block FAQ
_KEPT_IN_LABEL = ("date", "filter", "count")  # "due date" is a field labelled Due date


@dataclass(eq=False)
class Thing:
    """Something that a description asks for."""

    phrase: Phrase
    kind: str = ""  # a key of the vocabulary's heads, a kind of the reader, or "block"; empty until known
    words: str = ""  # the user's, without the noun: "Pay now" of "a Pay now button"
    head: str = ""  # that noun
    tail: str = ""  # what follows the noun: "for the terms"
    block: str = ""
    looks: frozenset[str] = frozenset()  # such as "big"
    is_plural: bool = False
    is_guessed: bool = False  # no noun gave its kind
    names: list["Thing"] = field(default_factory=list)  # of its tabs, columns or options
    children: list["Thing"] = field(default_factory=list)
    partners: list["Thing"] = field(default_factory=list)  # those that share its noun, as in "Yes and No buttons"

    @property
    def count(self) -> int | None:
        return self.phrase.count

    @property
    def is_many(self) -> bool:
        return self.is_plural or (self.count or 0) > 1

    @property
    def topic(self) -> str:
        """What it is for or about, in the user's words."""
        return self.words or re.sub(r"(?i)^(?:\w+ing to|\w+) (?:(?:the|an?|your|my) )?", "", self.tail)

    @property
    def wording(self) -> str:
        """The words to show on it."""
        return self.phrase.quote or capitalised(self.topic)

    @property
    def name(self) -> str:
        """The whole phrase as a label, for a tab or a column."""
        return self.phrase.quote or capitalised(self.phrase.text)


def capitalised(words: str) -> str:
    """Abbreviations go into capitals too."""
    words = re.sub(
        r"\b(?:cvc|cvv|iban|faq|url|id|sku|vat|csv|pdf|sms|mrr|cpu|eta|sso)\b", lambda m: m[0].upper(), words
    )
    return words[:1].upper() + words[1:]


def thing_of(phrase: Phrase) -> Thing:
    """Its kind stays empty if no noun gives it away."""
    words = _mended(phrase.words)
    if wrapped := _WRAPPER.match(" ".join(words)):
        words = [wrapped[2], "of", *wrapped[1].split()]
    thing = Thing(phrase)
    if plain(" ".join(words)) not in vocabulary.block_names():
        cuts = (at for at in range(1, len(words)) if _TAIL.fullmatch(words[at]))
        if cut := next((at for at in cuts if _has_noun(words[:at]) and not _is_action(words[:at], words)), 0):
            words, thing.tail = words[:cut], " ".join(words[cut:])
    if (
        len(words) > 1
        and words[1][0].isupper()
        and words[0].islower()
        and not _has_noun(words)
        and _has_noun(words[:1])
    ):
        words, thing.tail = words[:1], " ".join(["for" if is_plural(words[0]) else "saying", *words[1:]])
    if said := _WORDING.match(thing.tail):
        phrase.quote, thing.tail = phrase.quote or thing.tail[said.end() :], ""
    looks = word_list("looks") - {"new"}
    while (len(words) > 1 and words[0] in looks) or (
        len(words) > 1 and words[0].casefold() in looks and _has_noun(words)
    ):
        thing.looks, words = thing.looks | {words[0].casefold()}, words[1:]
    _name(thing, words)
    return thing


def _mended(words: list[str]) -> list[str]:
    """With a slip of the finger in its noun put right. A slip keeps the first letter, and is no word of its own."""
    for length in () if _has_noun(words) else (2, 1):
        last = " ".join(words[-length:]).casefold()
        if len(last) > 4 and not all(load_encoder().knows(vocabulary.singular(word)) for word in last.split()):
            nouns = [noun + end for noun in vocabulary.heads() if noun[0] == last[0] for end in ("", "s")]
            if (found := nearest(last, nouns)) != last:
                return [*words[:-length], *found.split()]
    return words


def _has_noun(words: list[str]) -> bool:
    return bool(ending(words, vocabulary.heads())[0] or ending(words, vocabulary.block_names(), exact=True)[0])


def _is_action(first: list[str], words: list[str]) -> bool:
    """Whether these first words are a button's, as in "Search for flights button", or begin "date of birth"."""
    is_button = ending(words, vocabulary.heads())[0] in ("button", "link")
    return (is_button and ending(first, vocabulary.heads())[0] not in ("button", "link")) or first[
        -1
    ].casefold() == "date"


def _name(thing: Thing, words: list[str]) -> None:
    kind, length = ending(words, vocabulary.heads())
    block, block_length = ending(words, vocabulary.block_names(), exact=True)
    if thing.phrase.formation and words:  # "a grid of photos" is a photo grid
        whole = [*words[:-1], vocabulary.singular(words[-1]), thing.phrase.formation]
        found, found_length = ending(whole, vocabulary.block_names(), exact=True)
        if found_length > 1 and not block:
            kind, length, block, block_length = "", 0, found, found_length - 1
    if kind in _VAGUE_HEADS and block_length <= length < len(words):
        inner, inner_length = ending(words[:-length], vocabulary.block_names(), exact=True)
        block, block_length = (inner, inner_length + length) if inner else (block, block_length)
    if kind == "video" and words[-1].casefold() == "players":
        kind, length = "", 0
    thing.is_plural = bool(words) and is_plural(words[-1])
    is_whole = block_length >= len(words) or block_length > 1 or words[0][0].islower() or thing.phrase.has_article
    is_set = kind in ("select", "logo", "button") and thing.is_plural and len(words) == 1  # as "filters" or "logos"
    if block and ((block_length > length and is_whole and kind not in ("stat", "dialog", "sheet")) or is_set):
        kind, length, thing.block = "block", min(block_length, len(words)), block
    thing.kind, thing.head = kind, plain(" ".join(words[len(words) - length :]))
    kept = vocabulary.key(thing.head) in _KEPT_IN_LABEL and kind != "block"
    thing.words = " ".join([*words[:-1], vocabulary.singular(words[-1])] if kept else words[: len(words) - length])
