"""Outlines for dialogs and sheets."""

import re
from collections.abc import Callable, Sequence

from layoutstudio.drawing.icons import icon_for_words
from layoutstudio.layout.patterns import find_pattern
from layoutstudio.layout.patterns.outline import Outline, OutlineNode, node, replaced, walk

from . import vocabulary
from .controls import worded
from .grouping import abreast, loose_buttons
from .phrases import Phrase
from .things import Thing, capitalised
from .vocabulary import plain


def overlay_of(thing: Thing, column: Callable[[Sequence[Thing]], Outline]) -> OutlineNode:
    """`column` outlines what it holds. It gets a title and buttons if the description gives none."""
    named = [c for c in thing.children if c.is_capitalised and not vocabulary.begins_with_verb(c.phrase.text)]
    choices = [Thing(Phrase(",", ""), "radio", names=named, is_plural=True)] if len(named) > 1 else []
    rest = [child for child in thing.children if not (choices and child in named)]
    rest = [child for child in rest if child.kind != "heading" or child.wording or not (thing.topic and child.head)]
    inside = list(column([*choices, *rest]))
    if thing.kind == "sheet" and any(child.head == "options" for child in thing.children):  # these are actions
        inside = [_as_action(part) if part.kind == "radio" else part for part in inside]
    elif thing.kind == "sheet" and not inside:
        inside = list(find_pattern("action-sheet").outline.children[0].children)
    about = re.sub(
        r"(?i)^(?:asking|to|for|that asks|(?:warning )?about)(?: the user| you)?(?: (?:whether|if))?(?: to)? ",
        "",
        thing.tail,
    )
    about = re.sub(r"(?i)^confirm(?:ing)? ", "", about)
    is_question = "ask" in thing.tail or "confirm" in plain(thing.phrase.text)
    title = capitalised(vocabulary.imperative(about) or re.sub(r"(?i) ?confirm\w* ?", " ", thing.words).strip())
    if not any(part.kind in ("heading", "title") for part in inside):
        title = thing.phrase.quote or title + "?" * bool(is_question and title and not title.endswith("?"))
        inside.insert(0, worded("heading font=20", title, "Are you sure?" if thing.kind == "dialog" else "Options"))
    if thing.kind == "dialog" and all(each.kind in ("heading", "button", "hstack") for each in walk(inside)):
        inside.insert(1, node('text "Please check before you go on." font=15'))
    if (buttons := loose_buttons(inside))[1:] and all("plain" in button for button in buttons):
        inside = list(replaced(inside, buttons[-1], buttons[-1].having(plain=None)))
    if not any(each.kind in ("button", "row") or "items" in each for each in walk(inside)):
        inside.append(abreast([(node('button "Cancel" plain'),), (node('button "Confirm"'),)]))
    return node(thing.kind, *(part.having(bleed=None, bottom=None) for part in inside))


def _as_action(option: OutlineNode) -> OutlineNode:
    icon = node("icon").having(icon=icon_for_words(option.text or "") or "circle")
    return node("row pad=0,0,14,0", icon, worded("text strong fill", option.text or "", "Share"))
