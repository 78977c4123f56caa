"""Decides what one phrase asks for: a part, a block of the library, or a list of some subject."""

import re
from dataclasses import dataclass, field

from layoutstudio.engine.text.encoder import load_encoder
from layoutstudio.engine.text.words import NUMBERS, nearest
from layoutstudio.layout.patterns import find_pattern

from . import vocabulary
from .phrases import Phrase, number
from .vocabulary import ending, is_plural, plain, word_list

BARS = ("navbar", "tab bar", "sidebar", "footer")
_TAIL = re.compile(
    r"for|of|to|saying|says|that|labell?ed|called|titled|named|asking|about|reading|where|by|from"
    r"|towards?|which|back|warning|confirming",
    re.I,
)
_WORDING = re.compile(r"^(?:that )?(?:saying|says|reads|labell?ed|called|titled|named|reading)\b ?", re.I)
_WRAPPER = re.compile(r"^(.+) (?:in|as) an? (table|map|chart|dialog|modal|card)$", re.I)
_PREPOSITION = re.compile(r"^(?!back )(?:\w+ing to|\w+) (?:(?:the|an?|your|my|their) )?", re.I)
_VAGUE_HEADS = ("panel", "card", "list", "grid", "row", "column", "form")  # "FAQ section" is the block FAQ
_UNMISTAKABLE = ("file-upload", "step-indicator", "floating-button")  # even after a capital, as in "CV upload"
_SIDE_BLOCKS = dict.fromkeys(("order summary", "summary", "cart summary"), "order-summary") | {"details": "detail-list"}
_NO_PARTS = ("players", "searches", "choices")  # though their singulars are
_COMMANDS = ("send", "resend", "get", "create", "save", "submit", "verify", "apply")
_STEPS = {"progress", "step", "checkout", "wizard", "form", "stage", "status"}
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
        return self.words or _PREPOSITION.sub("", self.tail)

    @property
    def wording(self) -> str:
        """The words to show on it."""
        return f"{self.phrase.quote or capitalised(self.topic)} {self.phrase.aside}".strip()

    @property
    def name(self) -> str:
        """The whole phrase as a label, for a tab or a column."""
        return f"{self.phrase.quote or capitalised(self.phrase.text)} {self.phrase.aside}".strip()

    @property
    def is_capitalised(self) -> bool:
        """In the middle of a sentence, and without an article: so it is quoted from the screen."""
        text = self.phrase.text
        return text[:1].isupper() and not text.isupper() and self.phrase.is_bare and self.phrase.joint != ";"

    @property
    def members(self) -> list["Thing"]:
        return self.partners or [self]


def capitalised(words: str) -> str:
    """Abbreviations go into capitals too."""
    words = re.sub(
        r"\b(?:cvc|cvv|iban|faq|url|id|sku|vat|csv|pdf|sms|mrr|cpu|eta|sso)\b", lambda m: m[0].upper(), words
    )
    return words[:1].upper() + words[1:]


def thing_of(phrase: Phrase) -> Thing:
    """Its kind stays empty if no noun gives it away."""
    shown = re.fullmatch(r"(.+?)(?: at)? (\d\d?|100)%", phrase.text)
    if shown and ending(shown[1].split(), vocabulary.heads())[0] in ("ring", "progress", "slider"):
        phrase.words, phrase.percent = shown[1].split(), int(shown[2])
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
    while len(words) > 1 and words[0].casefold() in looks and (words[0].islower() or _has_noun(words)):
        if vocabulary.key(" ".join(words)) in vocabulary.heads():  # as "small print"
            break
        thing.looks, words = thing.looks | {words[0].casefold()}, words[1:]
    if thing.looks and words[0][0].isupper() and not thing.tail:  # "a sticky Add to cart"
        phrase.words = words
    if _is_command(phrase, words):
        thing.words, thing.tail = phrase.text, ""
        return thing
    _name(thing, words)
    if thing.block and (counted := re.match(rf"(?i)of (\d\d?|{'|'.join(NUMBERS)}) \w+$", thing.tail)):
        phrase.count, thing.tail = number(counted[1]), ""
    return thing


def _is_command(phrase: Phrase, words: list[str]) -> bool:
    """Whether it is a button's wording though it ends in a block's name, as "send code" does."""
    is_block = ending(words, vocabulary.block_names(), exact=True)[1] == 1
    return phrase.is_bare and len(words) > 1 and is_block and words[0] in _COMMANDS


def _mended(words: list[str]) -> list[str]:
    """With a slip of the finger in its noun put right. A slip keeps the first letter, and is no word of its own."""
    for length in () if _has_noun(words) else (2, 1):
        last = " ".join(words[-length:]).casefold()
        if len(last) > 4 and not all(load_encoder().knows(vocabulary.singular(word)) for word in last.split()):
            alike = (noun + end for noun in vocabulary.heads() if noun[0] == last[0] for end in ("", "s"))
            nouns = {noun.replace(" ", ""): noun for noun in alike}
            if found := nouns.get(nearest(last.replace(" ", ""), list(nouns))):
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
    is_menu_row = kind == "row" and words[0][0].isupper() and thing.phrase.joint != ";"  # as "Change PIN row"
    if kind in _VAGUE_HEADS and block_length <= length < len(words) and not is_menu_row:
        inner, inner_length = ending(words[:-length], vocabulary.block_names(), exact=True)
        if inner and not (kind == "card" and is_plural(words[-1]) and find_pattern(inner).category == "forms"):
            block, block_length = inner, inner_length + length
    thing.is_plural = bool(words) and is_plural(words[-1])
    if words and words[-1].casefold() in _NO_PARTS:
        kind, length = "", 0
    if block == "social-links" and plain(" ".join(words[-2:-1])) == "share" and thing.phrase.joint == "and":
        block = ""  # as in "Save and Share buttons"
    if kind == "link" and plain(" ".join(words)) in ("copy link", "share link", "send link", "get link"):
        kind, length = "", 0
    if block == "date-picker" and len(words) > block_length and words[-1] == "picker":  # "due date picker" is a field
        kind, length, block = "field", 1, ""
    if kind == "sidebar" and block_length <= length and (side := _SIDE_BLOCKS.get(plain(" ".join(words[:-length])))):
        block, block_length, thing.phrase.place = side, len(words), thing.phrase.place or "right"
    if block and len(words) > 2 and words[0].casefold() in word_list("long") and words[1] in ("for", "to"):
        kind, length, block = "area", 0, ""  # "a note for the driver" is no driver
    if block == "stories" and block_length == 1 and (len(words) > 1 or thing.count):  # of a newspaper
        block = ""
    if block == "album-shelf" and words[0] in ("banner", "hero"):
        block, block_length = "image-carousel", len(words)
    if block == "album-shelf" and len(words) > block_length:  # "offers carousel" is a carousel of offers
        kind, length, block, thing.phrase.formation = "list", block_length, "", "carousel"
    if block == "step-indicator" and words[-1] == "stepper" and len(words) > 1 and not _STEPS & {*words}:
        block = "quantity-stepper"
    is_whole = block_length >= len(words) or block_length > 1 or not words[0][0].isupper() or thing.phrase.has_article
    is_whole |= (thing.is_plural and thing.phrase.joint == "and") or block in _UNMISTAKABLE
    is_whole |= block == "quantity-stepper"
    is_set = kind in ("select", "logo", "button") and thing.is_plural and len(words) == 1  # as "filters" or "logos"
    if block and ((block_length > length and is_whole and kind not in ("stat", "dialog", "sheet")) or is_set):
        kind, length, thing.block = "block", min(block_length, len(words)), block
    thing.kind, thing.head = kind, plain(" ".join(words[len(words) - length :]))
    kept = vocabulary.key(thing.head) in _KEPT_IN_LABEL and kind != "block"
    thing.words = (
        " ".join([*words[:-1], vocabulary.singular(words[-1])] if kept else words[: len(words) - length])
        .removesuffix(" the")
        .removesuffix(" as a")
        .removesuffix(" as")
    )
    if not thing.block and (names := _names_in(thing)):
        if thing.kind == "switch":
            thing.kind, thing.head = "tabs", "segmented control"
        thing.words, thing.names = "", [Thing(Phrase(",", name, [name])) for name in names]


def _names_in(thing: Thing) -> list[str]:
    """Those of "monthly/yearly toggle" or "1D 1W 1M tabs"."""
    if "/" in thing.words and thing.kind in ("tabs", "switch", "badge") and plain(thing.words) != "on off":
        return thing.words.split("/")
    words = thing.words.split()
    return words if thing.kind in ("tabs", "badge") and len(words) > 2 and not any(map(str.islower, words)) else []
