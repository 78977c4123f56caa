"""Writes out lists that were typed without commas, such as "chips S M L" or "severity low/medium/high"."""

import re

from . import vocabulary
from .vocabulary import ending, hint_for, word_list

_END = r"(?=[,;\n)]|\.(?!\d)|$)"
_WORD = r"(?:[^\s,;:().]|[.:](?=\d))+"
_MENUS = r"tabs|chips|pills|options|columns|toggles|checkboxes|radios|tab bar|bottom nav|segmented control"
_OTHERS = r"buttons|links|filters|fields|stats|kpis|plans|tiers|sizes|steps|sidebar|nav|navbar"
_RUN = re.compile(rf"(?i)\b(?:({_MENUS})|({_OTHERS}))(:| for| with)? ({_WORD}(?: {_WORD}){{1,11}}){_END}(?=(, \S)?)")
_PLACED = re.compile(r"(?i)(.+?)( (?:at|on|along|across|down) (?:the )?(?:top|bottom|left|right))?")
_SLASHED = re.compile(rf"\b([^\W\d]+):? ([\w£$€%-]{{1,20}}(?:/[\w£$€%-]{{1,20}})+){_END}")
_FIELD = r"(?:(?:first |last |full |user)?name|e-?mail|password|phone|message|city|postcode)"
_FIELDS = re.compile(rf"(?i)\b{_FIELD}(?:[ /]{_FIELD})+(?={_END}| and | fields)")
_NAMED = re.compile(r"(?i)(?<=[a-z]s),? (?:called|named|labell?ed|titled|like|such as|e\.g\.) (?=[^.;:]*(?:,| and ))")
_AMOUNT = r"(?:[$£€]\d+|\d+%|\d\d?:\d\d)"
_AMOUNTS = re.compile(rf"(?i)\b(?!{_MENUS}|{_OTHERS}|with)([a-z]+) ({_AMOUNT}(?: {_AMOUNT}){{2,}}){_END}")
_TWO_BUTTONS = re.compile(r"(?i)\b(\w+)/(\w+)(?:/(\w+))? (buttons|links|icons|fields|dropdowns)\b")


def with_commas(text: str) -> str:
    """Quoted words must have been taken out."""
    text = _NAMED.sub(": ", text)
    text = _FIELDS.sub(lambda match: ", ".join(re.findall(_FIELD, match[0], re.I)), text)
    text = _AMOUNTS.sub(r"\1 chips \2", text)
    text = _TWO_BUTTONS.sub(_shared_noun, text)
    return _RUN.sub(_bracketed_run, _SLASHED.sub(_bracketed_choices, text))


def _shared_noun(match: re.Match[str]) -> str:
    *first, last = (name[0].upper() + name[1:] for name in match.groups()[:3] if name)
    return f"{', '.join(first)} and {last} {match[4]}"


def _bracketed_choices(match: re.Match[str]) -> str:
    label, names = match[1], match[2].split("/")
    if label.casefold() in word_list("small") or any(hint_for(name) or name.isdigit() for name in names[:2]):
        return match[0]
    if ending([label], vocabulary.heads())[0] == "switch":
        return f"{match[2]} {label}"
    return f"{label} ({', '.join(names)})"


def _bracketed_run(match: re.Match[str]) -> str:
    is_menu, link, following = bool(match[1]), match[3], match[5] or ""
    placed = _PLACED.fullmatch(match[4])
    assert placed
    words = placed[1].split()
    if any(word in word_list("small") or word.endswith("ly") or word in "&+/-–—|" for word in words):
        return match[0]
    if words[0].islower():
        is_list = is_menu and len(words) > 2 and not (link and (link != ":" or following))
        names = words if is_list else []
    else:
        names = re.split(r" (?![a-z])", placed[1])  # "My trips" is one name
        are_values = not any(name[0].isalpha() and len(name) > 3 for name in names)
        may_be_one = link in (" for", " with") or not is_menu or following[-1:].isupper()  # as "Saved Items, ..."
        names = names if len(names) > 2 or are_values or not may_be_one else []
        names = [] if words[0].isdigit() and words[1].islower() and len(names) < 3 else names
    if len(names) < 2:
        return match[0]
    return f"{match[1] or match[2]}{placed[2] or ''} ({', '.join(names)})"
