"""Rewrites sentences, user stories and notes as the list of noun phrases that the rest of the reading expects."""

import re
from collections.abc import Callable

from layoutstudio.engine.text.words import NUMBERS

from .shorthand import with_commas
from .vocabulary import word_list

_PEOPLE = (
    r"(?:(?:the |an? |our )?(?:users?|people|customers?|admins?|visitors?|members?|someone)|you|they|i|we|me|them)"
)
_SCREEN = r"(?:screen|page|view)"
_CLAUSE = r"(.+?)(?=[.,:;\n]| with | w/ | by | [-–—] |$)"
_START = r"(?:^|(?<=[.;\n] )|(?<=\n))"
_PROVIDER = rf"(?:{'|'.join(sorted(word_list('providers')))})"
_WAY_IN = rf"(?:{_PROVIDER}|e-?mail)"
_VERB = rf"(?:{'|'.join(sorted(word_list('verbs')))})"
_DEVICE = r"(?:desktop|web|mobile|phone|tablet|ipad|iphone|ios|android)"
_CAPITALISED = r"(?-i:[A-Z][a-z]+)"
_CLIENT = r"(?:the |my |our )?(?:client|boss|team|pm)"
_LISTING = r"(?:to manage|for managing|(?:listing|that lists|showing) all(?: the)?)"
_WANTS = r"(?:wants?|needs?|would like|asked for|is asking for)"
_CONTROL = "dropdown|select|toggle|switch|checkbox|slider|text ?area|field|input|button|link|date picker"


def _as_topic(match: re.Match[str]) -> str:
    """ "reset password screen" for "reset their password", and "past orders screen" for "see my past orders"."""
    words = re.sub(r"(?i)^(?:see|view|browse|look at|check)(?: all)? ", "", match[1])
    return re.sub(r"(?i)\b(?:their|my|your|our) ", "", words) + " screen"


def _one_button_each(match: re.Match[str]) -> str:
    return ", ".join(f"a {match[1].capitalize()} with {way} button" for way in re.findall(_WAY_IN, match[2], re.I))


def _count_first(match: re.Match[str]) -> str:
    """ "3 stats (a, b, c)" for "a, b, c as three tiles". What comes before those names stays."""
    count = NUMBERS.get(match[2].casefold()) or int(match[2])
    names = re.split(r",? and |, ", match[1])
    if len(names) < count:
        return match[0]
    return ", ".join([*names[:-count], f"{count} stats ({', '.join(map(str.capitalize, names[-count:]))})"])


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # What is said about the request, and not about the screen
    (r"^(?:(?:ok(?:ay)?(?! (?:button|and))|alright|right(?=,| so)|well(?=,)|hey|hi|hello|so|um)[,!.]? )+", ""),
    (r"^(?:can|could) (?:we|i) (?:get|have) ", ""),
    (r"^(?:(?:can|could|would) you |please |pls |let'?s )+(?:do|try|put together|knock up|whip up) (?:me |us )?", ""),
    (rf"^{_CLIENT} is (an? [^.,:;\n]+)[.,;] (?:and )?(?:they|who) {_WANTS} {_CLAUSE}", r"\2 for \1"),
    (rf"^(?:(?:{_CLIENT}|they|we|i) )?(?:just )?{_WANTS} (?=an? |the )", ""),
    (r"^(an? )?(?:quick|rough) (?!actions?|links?|repl|add)(?:(?:wireframe|sketch|mock-?up) (?:of|for) )?", r"\1"),
    (r",? so (?:that )?(?:i|they|we|you|users?|people) (?!(?:need|want|would like)\b)[^.,:;\n]*", ""),
    (r"^(?:this|it)(?: is|'s) for (?:an?|the|our|my) ([^.,:;\n]+?)(?: app| screen| page)?(?=[.,:;\n])", r"\1 screen"),
    (rf" \({_DEVICE}\)| (?:for|on) {_DEVICE}(?=[.,:;\n]| with |$)|, (?:desktop|tablet|ipad|ios)(?=[.:;\n]|$)", ""),
    (r" in (?:red|blue|green|gr[ae]y|orange|bold)(?=[.,;\n]|$)", ""),
    (r"\b(?:i'?m|i am|we're|we are) (?:after|looking for|designing|building|making|working on|thinking(?: of)?) ", ""),
    (
        r"\b(?:it|this|the (?:screen|page)) (?:(?:should|must|will|also|needs to) )*(?:ha(?:s|ve)|needs|shows?) ",
        "with ",
    ),
    (r"\b(?:it|this|the (?:screen|page)) (?:(?:should|must|will|also) )*(?:includes?|contains?|displays?) ", "with "),
    (r"\bthere(?:'s| is| are| should be| will be) ", ""),
    (r" (?:explaining|telling (?:the user|them|you)|that explains) [^,.;]*?(?=[,.;]| with | and |$)", " with a text"),
    # What the screen is for
    (r"^something (?=for |where |that |to )", "screen "),
    (rf"\b{_SCREEN} (for [^.,:;\n]+?) where \w+ (?:can )?(?:see|view|browse) {_CLAUSE}", r"\2 screen \1"),
    (rf"^as an? [\w ]{{1,30}}?,? i(?: want| need| would like|'d like) to (?:be able to )?{_CLAUSE}", _as_topic),
    (rf"\b{_SCREEN} (?:where|on which|that lets|to let|letting|for) {_PEOPLE} (?:can |to )?{_CLAUSE}", _as_topic),
    (
        rf"\b{_SCREEN} where (?:\w+ )?\w+(?:s|(?= can)) (?:can )?(?={_VERB} )([^?]+?)(?=[.,:;?\n]| with | by |$)",
        _as_topic,
    ),
    (rf"^(?:the |this |an? )?{_SCREEN} (?:should |must |that )?(?:let|allow)s? {_PEOPLE} (?:to )?{_CLAUSE}", _as_topic),
    (rf"^(?:let {_PEOPLE}|allow {_PEOPLE} to|{_PEOPLE} (?:can|should be able to)) {_CLAUSE}", _as_topic),
    (rf"^(?:an? )?(?:admin )?{_SCREEN} {_LISTING} {_CLAUSE}", _as_topic),
    (rf"^(?:an? )?{_SCREEN} (?:for \w+s )?to {_CLAUSE}", _as_topic),
    (r"^(?:an? )?(?:admin|back office) (?:screen|page) for (\w+s)\b", r"\1 screen"),
    (r"^((?:an? )?(?:chat|conversation)) with (?:an?|my|the|our) (\w+)(?=[.,:;\n]|$)", r"\1 screen for the \2"),
    (r" screen by ", " screen: "),
    # What the user does on it
    (rf"(?:{_PEOPLE} )?\b(?:picks|chooses|selects) (?:an?|their|the) ([\w ]+?) from ", r"Choose a \1 screen with "),
    (
        rf"(?:{_PEOPLE} (?:can )?(?:enters?|types?|fills? in)|\b(?:enters|fills in)) (?:their |an? |the )?",
        "fields for ",
    ),
    (
        rf"(?:{_PEOPLE} )?\b(?:taps|clicks|presses|hits) (?:on )?((?:\S+ ?){{1,3}}?)(?: button)?(?=[.,;]|$)",
        r"a \1 button",
    ),
    # Notes, such as "Button: Continue"
    (rf"{_START}(?:{_SCREEN} )?(title|heading|headline|subtitle): ?([^.;:,\n]+)", r"a \1 saying \2"),
    (r"\b((?:primary |secondary )?(?:button|cta|link)): ?([^.;:,\n]+)", r"a \2 \1"),
    (rf"{_START}(top|bottom|left|right)(?: side)?: ?([^.;:\n]+)", r"\2 at the \1"),
    (r"\b(\w+(?: \w+)?) as (two|three|four|five|\d) (radio buttons|checkboxes|chips|toggles)", r"\2 \1 \3"),
    (rf" \((?:an? )?({_CONTROL})\)", r" \1"),
    (r"(?:(?<=: )|(?<=\. )|^)([\w ,]+?) as (two|three|four|[2-6]) (?:tiles|stats|kpis|stat cards)\b", _count_first),
    (r"(?<=[a-z?]) \(?yes ?/ ?no\)?(?=[.,;\n]|$)", " radio (Yes, No)"),
    # Other names for parts
    (r"(?:(?<=, )|\b(?:an?|big|round|floating) )+\+ (?:button|btn)\b", "a floating Add button"),
    (r"\b(?:play|audio|media) controls\b", "playback controls"),
    (r"\b(quick|suggested) replies\b(?! as)", "quick reply chips"),
    (
        r"\bour (?:address|phone|email)(?: number)?(?:(?:,| and) (?:address|phone|email)(?: number)?)+",
        "contact details",
    ),
    (r"\bplay ?/ ?pause(?: button)?(?=[.,;\n]|$)", "playback controls"),
    (r"(?<=\w) \(?on ?/ ?off\)?(?: toggle| switch)?(?=[.,;\n]|$)", " toggle"),
    (r"(?:(?<=, )|(?<=: )|(?<=\ba ))(\w+) or (\w+) (toggle|switch)\b", r"\1/\2 \3"),
    (r"\b(?:(kpi|stat|metric)s?) (?:row|strip|bar)\b", r"\1s"),
    (r"\bbulk actions\b(?! \(|:)", "Export and Archive buttons"),
    (r"(?:(?<=, )|(?<=\. ))filter by (\w+)(?=[.,;\n]|$| and (?:export|sort|search|an?) )", r"a \1 filter"),
    (r"(?:(?<=[,.:;] )|^)good (?:morning|afternoon|evening)(?=[.,;\n]|$)", "greeting"),
    (r"\btop (\d\d?)(?= with |[.,;\n]|$)", r"\1 rows"),
    (r"\b(left|right)(?:[ -]hand)? (?:panel|pane|column)(?= with |:)", r"panel on the \1"),
    (r"\bweek(?:ly)? (?:calendar|grid|schedule|planner)(?=[.,;\n]| and | with |$)", "week view"),
    (r"(?<=[:.] )((?-i:[a-z])\w+(?:, \w+)+ and \w+) tiles(?=[.,;\n]|$)", r"stats (\1)"),
    (r"\bprice list(?=[.,;\n]|$)", "list of services"),
    (r"^([^:.]*\b(?:kanban|pipeline)\b[^:.]*): (?=(?-i:[A-Z])\w+,? (?-i:[A-Z]))", r"\1 with columns "),
    (r"(?<=[,.:] )(?:an? )?(?:split|(?:two|2)[- ]column|simple|clean) layout(?: with |, |: )", ""),
    (r"(?<=[,:] )monthly or (?:yearly|annual)(?=[.,;\n]|$)", "plan options"),
    (r"(?<=, )(rate (?:your|the|this) \w+)$", r"a \1 button"),
    # Shortened lists
    (rf"\b(tab bar|bottom nav|tabs|sidebar) ({_CAPITALISED}(?:, {_CAPITALISED})+)(?=[.,;\n]|$)", r"\1 (\2)"),
    (rf"\b({_CAPITALISED})(?:,| /) ({_CAPITALISED} (?:buttons|links|toggles))\b", r"\1 and \2"),
    (r"\b(log[ -]?in|sign[ -]?(?:in|up)|register) (?:using|via) ", r"\1 with "),
    (r" (?:grouped|split|divided) (?:by|into) (?:date|day)s?\b", " with Today and Yesterday sections"),
    (
        r" (?:grouped|split|divided) (?:by|into|under) ((?-i:[A-Z])[\w ,]*? and \w+(?: week)?)(?: sections)?",
        r" with \1 sections",
    ),
    (r"\b(?:five|seven|ten|\d+)[- ]day (?:list|outlook)", "daily forecast"),
    (r"\btable comparing ", "table with Feature, "),
    (r"\bhow it works (?:in|with) (\w+) steps", r"how it works of \1 steps"),
    (
        rf"\b(continue|sign[ -]?(?:in|up)|log[ -]?in) with "
        rf"({_PROVIDER}(?:(?:,| and| or|, and|, or| /) {_WAY_IN})+)(?: buttons)?\b",
        _one_button_each,
    ),
    (r"\bfirst (?:and|&|/) last names?(?: (?:fields|inputs))?", "first name and last name"),
    (
        r"\b(departure|start|opening|min|minimum) (?:and|&) (arrival|end|closing|max|maximum) (time|price|balance)s?",
        r"\1 \3 and \2 \3",
    ),
    (r"\b(?:plus (?:and|/) minus|minus (?:and|/) plus|\+ ?/ ?-) (?:buttons|controls)", "a quantity stepper"),
    (
        r"\bsort (?:\w+ )?by (\w+(?:, \w+)+,? (?:and|or) \w+)(?: (?:with|as|using) radio buttons)?",
        r"sort by: radio buttons for \1",
    ),
    (r"\bskip (back|forward)(?:wards?)?\b", lambda match: "rewind" if match[1].casefold() == "back" else "forward"),
]
_RULES = [(re.compile(rule, re.I), new) for rule, new in _REWRITES]

# Words that would otherwise end a phrase
_KEPT_TOGETHER = re.compile(
    rf"\b(?:(?:continue|sign[ -]?(?:in|up)|log[ -]?in|pay|connect) with(?= (?:{_PROVIDER}|email button)\b)"
    rf"|(?<=\ba ){_VERB}(?: \w+)? (?:with|and|&) (?!an? |the )\w+(?= (?:button|link|btn|cta)\b)"
    r"|(?:chat|connect) with us"
    r"|terms (?:and|&) conditions|drag (?:and|&) drop|save (?:and|&) (?:continue|exit|close)|help (?:and|&) support"
    r"|date (?:and|&) time(?= (?:picker|field|input)\b)"
    r"|privacy (?:and|&) security|q (?:and|&) a|(?:i|you) (?:already |don't )?have\b|already have)",
    re.I,
)
GLUE = "\u01c0"  # stands for a space inside a phrase. Unlike a space, it is a letter to a regular expression.


def as_phrases(text: str) -> str:
    """Quoted words must have been taken out, so that they stay as they are."""
    for rule, new in _RULES:
        text = rule.sub(new, text)
    return _KEPT_TOGETHER.sub(lambda match: match[0].replace(" ", GLUE), with_commas(text))
