"""Reads a follow-up, such as "remove the footer and add a Save button", as commands. All by rule."""

import re
from typing import NamedTuple

from layoutstudio.engine.text.words import NUMBERS, words_of
from layoutstudio.layout.errors import LayoutError

ADVICE = 'try "add a Save button", "remove the footer", "rename Submit to Send" or "make it two columns"'
_REMOVE = "remove|delete|drop|hide|get rid of|take (?:out|away)|lose|ditch|(?:i |we )?(?:don't|do not) (?:need|want)"
_CHANGES = f"{_REMOVE}|rename|relabel|change|replace|swap|move|duplicate|cent(?:er|re)|align|turn"
_ADD = "add|insert|put|include"
_POLITE = r"(?:(?:please|now|also|and|then|ok|okay|actually|maybe|(?:can|could) (?:you|we|i)|let's),? )*"
_COMMAND = re.compile(
    rf"{_POLITE}(?:{_CHANGES}|{_ADD}|make (?:it|them|the|this)|use|show \w+ more|the .* should say)\b", re.I
)
_NEXT_COMMAND = re.compile(
    rf"(?:[,;.]| and| then)+ (?=(?:{_CHANGES}|{_ADD}|make) )(?=(?:[^\"“”]*[\"“][^\"“”]*[\"”])*[^\"“”]*$)", re.I
)
_COUNT = rf"(\d{{1,9}}|{'|'.join(NUMBERS)})"
_IN_COLUMNS = rf"(?:in |into |to |as )?(?:an? )?{_COUNT}[ -]col(?:umn)?s?(?: grid| layout)?"
_RULES = (  # the first that fits decides
    ("columns", rf"(?:make|put|show|arrange|change|turn|split|use) ?(.*?) {_IN_COLUMNS}"),
    ("columns", rf"(){_IN_COLUMNS}"),
    ("one_column", r"(?:make|show|turn|stack) (.+?) (?:(?:as |into )?a (?:list|single column)|vertically)"),
    ("abreast", r"(?:make|put|place|show) (.+) (?:side[ -]by[ -]side|(?:in|on) (?:a|one|the same) (?:row|line))"),
    ("remove", rf"(?:{_REMOVE}|no|without) (.+)"),
    ("use_instead", r"(?:use|have|show) (an? .+) instead of (.+)"),
    ("exchange", r"(?:replace|swap|change|turn) (.+?) (?:with|for|to|into) (an? .+)"),
    ("exchange", r"make (the .+?|it) (an? .+)"),
    ("swap", r"(?:swap|switch) (.+?) (?:and|with) (.+?)(?: around)?"),
    ("rename", r'(?:rename|relabel|change|replace|set) (["“].+?["”]|.+?) (?:to say|to read) (.+)'),
    ("rename", r'(?:rename|relabel|change|replace|set) (["“].+?["”]|.+) (?:to|as|with) (.+)'),
    ("rename", r"(?:make )?(the .+?|it) (?:should )?(?:say|read) (.+)"),
    (
        "move",
        r"(?:move|put) (the .+?|it) (above|before|below|under|after|(?:to|at) the (?:top|bottom|end)|up|down)\b ?(.*)",
    ),
    ("move", r"move (.+?) (above|before|below|under|after|to the (?:top|bottom|end)|up|down)\b ?(.*)"),
    ("restyle", r"make (.+?) (?:a bit |a little |much )?(bigger|larger|taller|smaller|shorter|primary|secondary|bold)"),
    ("align", r"(cent(?:er|re)|left|right)(?:[ -]align)? (the .+|it)"),
    ("more", rf"(?:add|show) {_COUNT} (?:more|extra) (.+)"),
    ("more", r"(?:add (another)|(?:duplicate)) (.+)"),
    ("total", rf"(?:show|have|use|make it|only) (?:only |just )?{_COUNT} (.+?)(?: instead)?"),
    ("add_to_each", rf"(?:{_ADD}) (.+) (?:to|on|in) (?:each|every|all(?: the)?) (.+)"),
    ("add", rf"(?:{_ADD}|have|get|(?:i|we|it) (?:also )?(?:needs?|wants?)) (.+)"),
)
_UNKNOWN_COMMAND = re.compile(
    rf"(?:{_CHANGES}|make|use|resize|rotate|colou?r|undo|increase|reduce) (?!.*button$)", re.I
)


class Command(NamedTuple):
    """One change to a screen, with the words that say of what."""

    action: str
    arguments: tuple[str, ...]


def is_follow_up(text: str) -> bool:
    """Whether the text begins like a command to change a screen, and not like a description of one."""
    is_described = re.search(r"(?i)^[^,:]{0,30}(?: (?:screen|page|form|dialog) with |:)", text)
    return bool(_COMMAND.match(text.strip().replace("’", "'"))) and not is_described


def needs_a_screen(text: str) -> bool:
    rule = rf"{_POLITE}(?:(?:{_CHANGES}) (?:the|it)|rename \w+ to|make it)\b"
    return (
        is_follow_up(text)
        and bool(re.match(rule, text.strip(), re.I))
        and not re.search(r"(?i)\b(?:dialog|modal)\b", text)
    )


def read_commands(text: str) -> list[Command]:
    """A text that is no command names things to add."""
    words_of(text)  # refuses one that is too long
    return [_command(each) for each in _NEXT_COMMAND.split(" ".join(text.replace("’", "'").split()))]


def _command(text: str) -> Command:
    is_question = re.match(r"(?i)(?:can|could) ", text)
    text = re.sub(rf"(?i)^{_POLITE}|(?:,? (?:please|too|as well))?[.{'?' if is_question else ''}]?$", "", text)
    for action, rule in _RULES:
        if match := re.fullmatch(rule, text, re.I):
            return Command(action, match.groups(""))
    if _UNKNOWN_COMMAND.match(text):
        raise LayoutError(f'"{text[:60]}" was not understood; {ADVICE}')
    return Command("add", (text,))
