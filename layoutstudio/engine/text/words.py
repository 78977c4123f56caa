"""A description as a list of plain words, for training and inference alike."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from layoutstudio.layout.errors import LayoutError

MAX_WORDS = 1000
LONGEST_SENTENCE = 64  # words; the encoder takes a longer one in parts

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
NUMBERS = {word: n for n, word in enumerate([*_SMALL.split(), "seventeen", "eighteen", "nineteen"])}
NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)} | {"dozen": 12, "thousand": 1000}

_WORD = re.compile(r"\d{1,9}(?:\.\d{1,9})?|[^\W\d_]{1,30}|[.,:;!?]")
_COMPOUND = re.compile(r"\b(north|south|mid)(?=(east|west)(ern)?\b)")
_SIGNS = str.maketrans({"×": " x ", "*": " x ", "&": " and ", "+": " and ", "!": ".", "?": ".", ";": ","})

ACROSS = {"right": "left", "rightmost": "leftmost", "west": "east", "western": "eastern", "westernmost": "easternmost"}
DOWN = {"south": "north", "southern": "northern", "southernmost": "northernmost", "bottom": "top", "below": "above"}
DOWN |= {"lower": "upper", "down": "up", "downside": "upside"}
_AFTER_EMPHASIS = {"next", "beside", "by", "above", "below", "under", "behind", "after", "before", "outside", "now"}


def plain(text: str) -> list[str]:
    """Words, numbers and stops, without capitals, accents, hyphens or line breaks."""
    text = unicodedata.normalize("NFKD", text.casefold().translate(_SIGNS))
    return _WORD.findall(_COMPOUND.sub(r"\1 ", "".join(c for c in text if not unicodedata.combining(c))))


def words_of(text: str, correct_spelling: Callable[[str], str] = str) -> list[str]:
    """`plain`, with typos corrected and number words as digits."""
    if (length := len(text.split())) > MAX_WORDS or (length := len(found := plain(text))) > 2 * MAX_WORDS:
        raise LayoutError(f"the description has {length:,} words; the limit is {MAX_WORDS:,}")
    words: list[str] = []
    tens = 0
    for word in plain(" ".join(map(correct_spelling, found))):
        number = NUMBERS.get(word)
        if tens and number and number < 10:  # twenty-four
            words[-1] = str(tens + number)
        else:
            words.append(word if number is None else str(number))
        tens = number if number and 20 <= number < 100 else 0
    return words


def nearest(word: str, lexicon: Sequence[str]) -> str:
    """The first word of the lexicon that is one or two edits away, or else the word itself."""
    if len(word) < 3 or not word.isalpha():
        return word
    found = process.extractOne(word, lexicon, scorer=OSA.distance, score_cutoff=1 if len(word) < 9 else 2)
    return found[0] if found else word


def value(word: str) -> float | None:
    """The number that a word stands for."""
    return float(word) if word[0].isdecimal() else {"pair": 2, "couple": 2, "trio": 3}.get(word)


def sentence_numbers(words: Sequence[str]) -> list[int]:
    numbers, number, length = [], 0, 0
    for word in words:
        numbers.append(number)
        length += 1
        if word == "." or length == LONGEST_SENTENCE:
            number, length = number + 1, 0
    return numbers


def mirrored(words: Sequence[str], across: bool, down: bool = False) -> list[str]:
    """What describes the mirror image: left for right and east for west, or north for south."""
    pairs = (ACROSS if across else {}) | (DOWN if down else {})
    return _swapped(words, pairs | {b: a for a, b in pairs.items()})


def undirected(words: Sequence[str]) -> list[str]:
    """The same for a description and all its mirror images."""
    return _swapped(words, ACROSS | DOWN)


def _swapped(words: Sequence[str], swaps: dict[str, str]) -> list[str]:
    # "Right next to the tree" names no side.
    return [
        word if word == "right" and following in _AFTER_EMPHASIS and before != "the" else swaps.get(word, word)
        for before, word, following in zip(["", *words], words, [*words[1:], ""], strict=False)
    ]
