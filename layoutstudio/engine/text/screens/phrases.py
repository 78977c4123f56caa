"""Cuts a description into phrases, and takes the counts, places and wording out of each. All by rule."""

import re
from dataclasses import dataclass, field, replace

from layoutstudio.engine.text.words import NUMBERS

from .sentences import GLUE, as_phrases

_QUOTED = re.compile(
    r"""["“„]([^"“”]+)["”“]|(?<!\w)['‘](.+?)['’](?!\w)|(<(\w+)[^<>]*>.*?</\4>|</?[A-Za-z!][^<>]*>)""", re.S
)
_MARK = "\ue000"  # of the private use area; with a number, it stands for quoted words
_MARKED = re.compile(rf"{_MARK}(\d+)")
_ASIDE = re.compile(r" ?\((optional|required|free|default|recommended|[$£€][\d.,]+(?:/\w+)?)\)", re.I)
_ASIDE_MARK = "\ue001"
_JOINT = re.compile(
    r"(\b(?:each|every|all(?= with| showing))(?: (?:of them|of which|(?!with)\w+(?: (?:card|row|item))?))? "
    r"(?:should |must )?(?:with|has|have|having|showing|shows?|containing|contains|displays|gets|needs)"
    r"\b(?: their| its)?(?: own)?"
    r"|\b(?:with|w/|including|containing|showing|featuring|(?:that|which|it) (?:has|have|shows|lists|contains)"
    r"|(?:should|must) (?:have|show|include|contain)|has|having|shows|(?:that )?asks? for|asking for"
    r"|listing(?= (?!with|page|screen|form|view|card|detail|and)\w))(?!\w)"
    r"|\b(?:and then|and also|as well as|followed by|and|then|plus(?! (?:button|icon|sign|and)|[,.)]|$)|or)\b"
    r"|(?<=\s)[&+/](?=\s)"
    r"|,(?!\d{3})|;|:(?!\d)|[.!](?=\s|$)|\?(?=\s|$)(?! (?:link|button|heading|text|dialog|modal)\b)"
    r"|[()\n—–•→|]|(?<!\S)(?:-|\*|->|>)(?=\s))",
    re.I,
)
_JOINT_KINDS = (
    ("each", "each|every|all"),
    (";", r"[;.!?\n•*>→]|->|(?:and )?then|followed|plus"),
    ("and", "and|&|or|as well"),
    (",", "[,+/|]"),
    (":", "[:—–-]"),
    ("(", r"\("),
    (")", r"\)"),
)
_FILLER = re.compile(
    r"^(?:(?:please|also|just|maybe(?! later)|finally|lastly|first(?= an? )|(?-i:ok|Ok)(?:ay)?"
    r"|so|hey|hi|um|now|only|perhaps|probably|of course|basically|something like|like(?= an? )|i(?:'d| would)? "
    r"(?:need|want|like)|we (?:need|want)|(?:can|could) you|(?:give|show|make|build|draw) me|let's (?:do|have|make)"
    r"|there(?:'s| is| are| should be)|it needs|needs|(?:design|create|make|build|draw|sketch|generate|wireframe"
    r"|mock up|show|put|include|add|have)(?= (?:an?|the|some|two|three|four) ))(?: |$))+"
    r"|(?: (?:please|too|as well|etc|(?<!no )thanks|as usual|or so))+$",
    re.I,
)
_NUMBER = rf"(?:\d{{1,9}}(?:,\d{{3}})*|{'|'.join(NUMBERS)})"
_SOME = {"a couple of": 2, "a pair of": 2, "a few": 3, "some": 0, "several": 4, "a bunch of": 5, "lots of": 6}
_COUNT = re.compile(
    rf"^(?:about |around |up to |(?:the )?top )?({_NUMBER}|{'|'.join(_SOME)}|a dozen) "
    r"(?!(?:digits?|days?|page|screen|error|stars? rating|factor|step (?:form|wizard))\b)",
    re.I,
)
_ARTICLE = re.compile(r"^(?:an?|the|their|its|my|your|our|another) ", re.I)
_FORMATION = re.compile(
    r"^(?:\w+(?:ing|al|able) )?(row|list|grid|carousel|set|column|stack|group|strip|series|feed|gallery) of ", re.I
)
_TRAILING_FORMATION = re.compile(r"(?<=s) (?:in|as) an? (grid|list|carousel)$", re.I)
_GRID_SIZE = re.compile(rf"\b({_NUMBER})[ \xa0]?(?:x|×|by)[ \xa0]?({_NUMBER}) (?=(?:\w+ )?grid)", re.I)
_COLUMNS = re.compile(rf"\b(?:in|as|across) ({_NUMBER}) columns$|\b({_NUMBER})[- ](?:column|col|up) (?=\w)", re.I)
_SIDES = {
    "top": "top|start",
    "bottom": "bottom|end|foot",
    "left": "left",
    "right": "right",
    "middle": "middle|cent(?:re|er)",
}
_PLACE = re.compile(
    r"(?:\b(?:pinned|fixed|stuck|docked) )?\b(?:(?:at|on|in|along|across|down|to) the (?:very )?|(?:on|up|at) )"
    rf"({'|'.join(_SIDES.values())})(?:[ -](?:left|right|hand))?(?: (?:side|corner))?(?: of the (?:screen|page))?"
    r"(?! of\b)(?=$| an? | the | is | there)|\b(?:top|bottom)[ -](?:left|right)$|\bup top\b",
    re.I,
)
_RELATIONS = {
    "below": "below|under|underneath|beneath|after",
    "above": "above|over(?= the| it)|before|on top of",
    "beside": "next to|beside|alongside|(?:to the |on the )?(?:right|left) of",
    "inside": "(?:in|inside|into|to|on)"
    "(?= the (?:header|nav ?bar|top bar|footer|hero|dialog|modal|card|sidebar|form)$)",
}
_ANY_RELATION = "|".join(_RELATIONS.values())
_RELATION = re.compile(rf" (?:just |right |directly )?({_ANY_RELATION})(?: (it|that|them|this|(?:the|an?) .+))?$", re.I)
_LEADING_RELATION = re.compile(r"^(?:below|under|underneath|beneath|after)(?: (?:it|that|them|this))?(?: |$)", re.I)
_ABREAST = re.compile(r"\b(?:side[ -]by[ -]side|(?:in|on) (?:a|one|the same) (?:row|line)|next to each other)\b", re.I)
_EACH = re.compile(r" (?:in|on|for|under|per) (?:each|every)(?: \w+)?$| each$| per \w+$", re.I)
_NOTHING_YET = re.compile(r"No (?!thanks)[a-z]+(?: yet| found)?")  # with its capital, the screen says it
_NEGATION = re.compile(
    r"^(?:but )?(?:no(?! results| thanks|.* (?:screen|page|state|message|button|link|yet)$)|without) ", re.I
)


@dataclass
class Phrase:
    """One noun phrase of a description. `words` are what is left of it, as the user typed them."""

    joint: str  # what ties it to the one before: "with", "each", "and", or a mark
    source: str
    words: list[str] = field(default_factory=list)
    quote: str = ""
    aside: str = ""  # such as "(optional)"
    percent: int | None = None  # that a ring or a bar shows
    count: int | None = None
    has_article: bool = False
    formation: str = ""  # such as "row" or "grid"
    columns: int | None = None
    place: str = ""  # on the screen: a key of _SIDES
    relation: str = ""  # to `target`: a key of _RELATIONS
    target: str = ""
    is_abreast: bool = False
    is_in_each: bool = False
    is_negated: bool = False
    follows_comma: bool = False  # as in ", and"

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def is_bare(self) -> bool:
        return not (self.has_article or self.count or self.formation)


def number(word: str) -> int:
    word = word.casefold().removeprefix("a dozen") or "dozen"
    return _SOME[word] if word in _SOME else NUMBERS[word] if word in NUMBERS else int(word.replace(",", ""))


def has_markup(text: str) -> bool:
    return any(match[3] for match in _QUOTED.finditer(text))


def split_phrases(text: str) -> list[Phrase]:
    quotes: list[str] = []

    def marked(match: re.Match[str]) -> str:
        quotes.append(" ".join((match[1] or match[2] or match[3]).split()))
        return f" {_MARK}{len(quotes) - 1} "

    def marked_aside(match: re.Match[str]) -> str:
        quotes.append(match[0].strip())
        return f" {_ASIDE_MARK}{len(quotes) - 1}"

    text = _QUOTED.sub(marked, re.sub(rf"[\x00-\x09\x0b-\x1f{_MARK}{_ASIDE_MARK}]", " ", text))
    if text.lstrip().startswith("- "):  # bullets that were pasted into one line
        text = text.replace(" - ", "\n")
    text = re.sub(r"(?m)^ *\d{1,2}[.)] ", "", re.sub(r"[^\S\n]+", " ", text.replace("’", "'")))
    text = re.sub(r"(?i)(?<=[a-z]) (?=(?:but no|without) )", ", ", text)
    text = as_phrases(_ASIDE.sub(marked_aside, text).strip())
    phrases, joint, has_comma = list[Phrase](), ";", False
    for place, piece in enumerate(_JOINT.split(text)):
        if place % 2:
            new = next((kind for kind, rule in _JOINT_KINDS if re.match(rule, piece, re.I)), "with")
            has_comma |= new == ","
            is_kept = joint in (";", ")", "each") or (joint and new == ",")
            joint = joint if is_kept and new != "each" and not (new == "with" and len(phrases) == 1) else new
        elif piece.strip():
            phrase = _parsed(joint, " ".join(piece.replace(GLUE, " ").split()), quotes)
            if phrase.words or phrase.quote:
                phrases.append(replace(phrase, follows_comma=has_comma))
                joint, has_comma = "", False
            elif phrases:  # only a place, as in "a logo, at the top"
                phrases[-1].is_abreast |= phrase.is_abreast
                phrases[-1].place = phrases[-1].place or phrase.place
    return phrases


def _parsed(joint: str, rest: str, quotes: list[str]) -> Phrase:
    def unmarked(text: str) -> str:
        return _MARKED.sub(lambda match: quotes[int(match[1])], text)

    def taken(rule: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal rest
        if match := rule.search(rest):
            rest = " ".join(f"{rest[: match.start()]} {rest[match.end() :]}".split())
        return match

    asides = [quotes[int(at)] for at in re.findall(rf"{_ASIDE_MARK}(\d+)", rest)]
    rest = re.sub(rf" ?{_ASIDE_MARK}\d+", "", rest)
    phrase = Phrase(joint, " ".join(unmarked(rest).split()), aside=" ".join(asides))
    taken(_LEADING_RELATION)
    taken(_FILLER)
    phrase.is_abreast, phrase.is_in_each = bool(taken(_ABREAST)), bool(taken(_EACH))
    if place := taken(_PLACE):
        side = place[1] or ("top" if "top" in place[0].casefold() else "bottom")
        phrase.place = next(name for name, words in _SIDES.items() if re.fullmatch(words, side, re.I))
    if relation := taken(_RELATION):
        said = relation[0].strip()
        phrase.relation = next(name for name, rule in _RELATIONS.items() if re.search(rf"\b(?:{rule})", said, re.I))
        phrase.target = _ARTICLE.sub("", unmarked(relation[2] or "it"))
    taken(_FILLER)
    if joint != ";" and _NOTHING_YET.fullmatch(rest):
        phrase.quote, rest = rest, ""
    phrase.is_negated = bool(taken(_NEGATION))
    if size := taken(_GRID_SIZE):
        phrase.columns, phrase.count = number(size[1]), number(size[1]) * number(size[2])
    elif columns := taken(_COLUMNS):
        phrase.columns = number(columns[1] or columns[2])
    for _ in range(3):  # as in "a grid of their six photos"
        if count := taken(_COUNT):
            phrase.count, phrase.has_article = number(count[1]) or None, True
        is_name = joint != ";" and rest.startswith("My ")  # as the tab "My trips"
        phrase.has_article |= not is_name and bool(taken(_ARTICLE))
        if not phrase.formation and (formation := taken(_FORMATION)):
            phrase.formation = formation[1].casefold()
    if not phrase.formation and (formation := taken(_TRAILING_FORMATION)):
        phrase.formation = formation[1].casefold()
    if quote := taken(_MARKED):
        phrase.quote = quotes[int(quote[1])]
    phrase.words = unmarked(rest).split()
    return phrase
