"""Adapts a block of the pattern library to what a description says of it: its count, its names and its wording."""

import re
from collections.abc import Callable, Sequence

from layoutstudio.layout.patterns import find_pattern
from layoutstudio.layout.patterns.library import recounted
from layoutstudio.layout.patterns.outline import Outline, OutlineNode, node, parse_outline, replaced, walk

from . import vocabulary
from .controls import listed, worded
from .lists import list_of, renamed
from .things import Thing, capitalised

# The user's words say what these show, as in "free shipping banner".
_RETITLED = ("promo-banner", "notice", "toast", "balance-card", "file-upload", "error-message", "success-message")
_WEEK = """
grid columns=5 gap=8
  vstack gap=8 x5
    text "Mon 8|Tue 9|Wed 10|Thu 11|Fri 12" font=14 strong
    card filled pad=12 gap=4 h=104
      text "09:00 – 11:00|08:30 – 10:00" font=13 muted
      text "{people.name}" font=14 strong
    card pad=12 gap=4 h=104 from=4
      text "11:30 – 13:00|12:00 – 14:00" font=13 muted
      text "{people.name}" font=14 strong
    card filled pad=12 gap=4 h=104 from=7
      text "14:00 – 16:00|15:00 – 17:30" font=13 muted
      text "{people.name}" font=14 strong
"""
_ALIKE = {
    "field": ("field", "input"),
    "pair": ("pair", "text"),
    "image": ("image", "avatar"),
    "avatar": ("avatar", "image"),
}
_ALIKE |= {"heading": ("heading", "text")}


def subject_quoted(parts: Sequence[OutlineNode]) -> str:
    """The subject from which these parts take their names, if any."""
    quoted = (re.match(r"\{(\w+)\.name", each.text or "") for each in walk(parts) if each.kind != "avatar")
    return next((match[1] for match in quoted if match), "")


def block_of(thing: Thing, name: str, is_phone: bool, parts_of: Callable[[Thing], Outline]) -> Outline:
    """`parts_of` outlines the things that the description puts into the block."""
    pattern = find_pattern(name)
    parts = pattern.outline.children
    item = next((each for each in walk(parts) if "repeat" in each), None)
    if (
        thing.children
        and item
        and name != "social-post"
        and pattern.category in ("lists", "cards")
        and (subject := subject_quoted([item]))
    ):
        items = Thing(thing.phrase, "row" if item.kind == "row" else "card", children=thing.children)
        return list_of(items, subject, is_phone, False)
    if pattern.category == "forms" and any(child.kind == "field" for child in thing.children):
        return (worded("title", thing.name), *(part for child in thing.children for part in parts_of(child)))
    parts = _worded(thing, name, _counted(thing, parts, item))
    if name == "photo-grid" and not is_phone:
        tile = parts[0].children[0].having(ratio=1.3, repeat=thing.count or 8)
        parts = (parts[0].having(min=240, gap=16).holding([tile]),)
    if name == "product-grid" and not is_phone and not thing.count:
        parts = recounted(parts, 8)
    if name == "week-strip" and not is_phone:
        parts = parse_outline(_WEEK)
    if name == "quantity-stepper":
        labels = [each.name for each in thing.names] or [capitalised(thing.topic)]
        return tuple(node("hstack", worded("text strong fill", label, "Quantity"), *parts) for label in labels)
    is_titled = thing.topic and not thing.names and name not in ("code-entry", *_RETITLED)
    title = (worded("title", thing.name),) if is_titled and parts[0].kind in ("vstack", "grid", "card") else ()
    parts, after = holding(parts, thing.children, parts_of)
    if len(parts) == 1 and parts[0].children and "name" not in parts[0]:  # so that a follow-up can speak of it
        parts = (parts[0].having(name=pattern.title),)
    return (*title, *(part.having(block=name) for part in parts), *after)


def _counted(thing: Thing, parts: Outline, item: OutlineNode | None) -> Outline:
    digits = re.search(r"\b([3-8])[- ]digit", thing.phrase.source)
    if thing.names and parts[0].kind == "tabs":
        return (parts[0].saying(listed([name.name for name in thing.names])).having("own", selected=0),)
    if item and thing.names:
        parts = replaced(parts, item, *renamed(item, thing.names))
    elif item and (count := int(digits[1]) if digits else thing.count if thing.is_many else None):
        parts = recounted(parts, count)
    if thing.phrase.columns and (grid := next((each for each in walk(parts) if each.kind == "grid"), None)):
        parts = replaced(parts, grid, grid.having(columns=thing.phrase.columns))
    return parts


def _worded(thing: Thing, name: str, parts: Outline) -> Outline:
    first = next((each for each in walk(parts) if each.text and each.kind != "avatar"), None)
    words = thing.phrase.quote
    is_named = thing.topic or (name == "balance-card" and len(thing.head.removesuffix(" card").split()) > 1)
    if first and not words and is_named and (name in _RETITLED or first.kind == "title"):
        is_noun_kept = name in ("balance-card", "file-upload") or first.kind == "title"
        words = (
            re.sub(r"(?i) (?:card|area|box|accordion|section|list)$", "", thing.name) if is_noun_kept else thing.wording
        )
    elif first and not words and name == "floating-button":
        words = thing.wording
    return replaced(parts, first, first.saying(words).having("own")) if first and words else parts


def _icons_for(action: Thing, parts: Outline) -> OutlineNode | None:
    """The block's own icon for this action, as a courier's card has one for Call."""
    icon = vocabulary.plain(action.wording).replace("message", "chat")
    return next((p for p in walk(parts) if p.kind == "icon" and icon in p.settings.get("icon", "-").split("|")), None)


def holding(parts: Outline, children: Sequence[Thing], parts_of: Callable[[Thing], Outline]) -> tuple[Outline, Outline]:
    """The parts with these things in them, and what must follow them. What they have takes the user's wording."""
    taken, after = list[OutlineNode](), list[OutlineNode]()
    for child in (one for each in children for one in each.members):
        if not (new := parts_of(child)):
            continue
        kind = "button" if "buttons" in new[-1] else new[-1].kind
        same = [each for each in walk(parts) if each.kind in _ALIKE.get(kind, (kind,))]
        same = sorted(
            (each for each in same if not any(each is old for old in taken)), key=lambda each: each.kind != kind
        )
        is_said = bool(child.phrase.quote) or (kind in ("button", "link") and bool(child.wording))
        is_implied = child.kind in ("card", "list") or child.block in ("star-rating", "feature-checklist")
        is_implied |= kind in ("text", "pair") and vocabulary.ending(child.phrase.words, vocabulary.roles())[1] > 0
        if kind == "button" and not same and (icons := _icons_for(child, parts)):  # or it would be there twice
            taken.append(worded("button plain h=36 hug", child.wording))
            parts = replaced(parts, icons, taken[-1])
        elif kind == "button" and not same and taken and taken[-1].kind == "button" and "h" in taken[-1]:
            parts = replaced(parts, taken[-1], taken[-1], button := taken[-1].saying(child.wording))
            taken.append(button)
        elif kind == "icon" and _icons_for(child, parts):
            continue
        elif same and is_said:
            taken.append(same[0].saying(child.wording).having("own"))
            parts = replaced(parts, same[0], taken[-1])
        elif child.count == 2 and kind == "button" and len(same) == 1:
            pair = node("hstack hug", same[0], node('button "Learn more" plain h=48'))
            parts = replaced(parts, same[0], pair)
        elif not same and not is_implied:
            columns = (each for each in walk(parts) if each.kind in ("vstack", "card", "section", "dialog", "sheet"))
            inner = next((each for each in columns if each.children and "split" not in each), None)
            if inner is None or "row" in inner or inner.children[0].kind in ("row", "hstack"):
                after += new
                continue
            taken += (new := tuple(p.having("hug") if kind == "button" and "center" in inner else p for p in new))
            parts = replaced(parts, inner, inner.holding((*inner.children, *new)))
    return parts, tuple(after)
