"""Rewrites the shorthand and set phrases of agents and architects into the plain words that the parser reads."""

import re

_SPELLINGS = str.maketrans({"²": "2", "×": "x", "’": "'", "′": "'", "″": '"', "½": ".5", "㎡": "m2", "_": " "})
_DAY_ROOM = r"(?:living|lounge|kitchen|dining|diner)(?: room| area)?"
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBER_WORDS = [*_UNITS.split(), "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SPELT_AREA = re.compile(rf"\b(?:({'|'.join(_TENS)}) )?(?:({'|'.join(NUMBER_WORDS)}) )?(?<=[a-z] )(?=square|sq|m2\b)")
# In the order in which they are applied:
_IDIOMS = [
    (r"(?m)^\s*(?:[-*]|\d{1,2}[.)])\s+", ""),
    (r"(?<=[a-z]) [-–—] |(?<=room [1-5]) [-–—] ", ": "),
    (r"(?<=\d) ?[-–] ?(?=\d)", " to "),
    (r"[-–—]", " "),
    (r"[^\S\n]+", " "),
    (r"\b(\d) ?b ?\d ?p\b", r"\1 bed flat"),
    (r"\b(\d) ?b ?/? ?(\d) ?b\b", r"\1 bed \2 bath"),
    (r"\b(\d) ?ldk\b", r"\1 bed flat, living/dining room, kitchen open to the living room"),
    (r"\bldk\b", "kitchen/living/dining"),
    (r"\bone and a half\b", "1.5"),
    (r"\btwo and a half\b", "2.5"),
    (r"\bthree and a half\b", "3.5"),
    (r"\bbedroomed\b", "bedroom"),
    (r"\b(main|principal|primary|master) one\b", r"\1 bedroom"),
    (r"\b(main|principal|primary)(?= (?:with|has|having|is|en suite|of \d)\b)", r"\1 bedroom"),
    (r"(?<=\w) cum (?=\w)", "/"),
    (rf"\b{_DAY_ROOM} ?/ ?{_DAY_ROOM} ?/ ?{_DAY_ROOM}\b", "kitchen/living/dining"),
    (r"\b(?:by|at|near|beside|next to) the (?:front|entrance|main) door\b", "next to the hall"),
    (r"\bthe (?:larger|bigger)(?: one)?(?= (?:\d|(?:of|with|is|at|about|around)\b))", "one"),
    (r"\bthe smaller(?: one)?(?= (?:\d|(?:of|with|is|at|about|around)\b))", "the other"),
    (r"\b(of them|of which|both|all|each)(?: are| is)? en ?suite\b(?! b)", r"\1 each with an ensuite"),
    (r"\bliving (?:and|&) dining (room|area)s\b", r"living \1 and the dining \1"),
    (r"\b(bathroom|shower room) ?/ ?wc\b", r"\1 with wc"),
    (r"(?<=[a-z]):? no(?:ne)?(?= ?(?:$|[,.;\n]))", " none"),
    (r"\ba (?:bed)?room (?:for each of|each for) (?:our|my|the) (\w+) (?:children|kids)\b", r"\1 children's bedrooms"),
    (r"\b(?:a|some) (?:bit|lot|little) of\b|\b(?:plenty|lots) of\b", "some"),
]


def _in_digits(words: re.Match[str]) -> str:
    tens, units = words.groups()
    number = (10 * (2 + _TENS.index(tens)) if tens else 0) + (NUMBER_WORDS.index(units) if units else 0)
    return f"{number} " if number else words[0]


def plain_text(text: str) -> str:
    """Lower case, without hyphens and list marks, and with the idioms written out."""
    text = text.casefold().translate(_SPELLINGS)
    for idiom, words in _IDIOMS:
        text = re.sub(idiom, words, text)
    text = _SPELT_AREA.sub(_in_digits, text)
    if re.search(r"\d ?bhk\b", text) and "bath" not in text:  # where homes are counted so, a toilet has a shower
        return re.sub(r"\btoilet", "bathroom", text)
    return text
