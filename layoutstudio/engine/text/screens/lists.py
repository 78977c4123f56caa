"""Outlines for many things of one subject: a list of rows, or a grid of cards."""

import re
from collections.abc import Sequence

from layoutstudio.layout.patterns.outline import Outline, OutlineNode, node, replaced
from layoutstudio.layout.patterns.subjects import Subject, alternative, subjects

from . import vocabulary
from .controls import control, worded
from .sampling import is_generic, subject_of
from .things import Thing, capitalised
from .vocabulary import ending, nearest_sample, plain, sample_for, word_list

_AS_CARDS = {"image", "card", "grid", "column", "panel", "carousel", "gallery"}
_LEADS = ("image", "avatar", "icon", "checkbox")


def list_of(thing: Thing, usual: str, is_phone: bool, other_look: bool) -> Outline:
    """With `other_look`, cards become rows and rows cards, unless the description says which."""
    subject, said = subject_of(thing, usual), {thing.kind, thing.phrase.formation, thing.head} - {""}
    look, lead = subject.look.split()
    look, lead = ("card", thing.kind) if thing.kind in ("image", "avatar") else (look, lead)
    if subject is subjects()["bankcards"]:
        look = "row"
    elif said & _AS_CARDS or thing.phrase.columns or thing.phrase.formation == "row":
        look = "card"
    elif thing.kind == "row" or "list" in (thing.head, thing.phrase.formation):
        look = "row"
    else:
        look = "row" if is_phone and (is_generic(thing.topic) or len(thing.children) > 3) else look
        is_showcase = any(subject is subjects()[name] for name in ("people", "brands", "steps")) and thing.is_guessed
        look = (
            "card" if not is_phone and (is_showcase or (lead == "avatar" and thing.children and thing.count)) else look
        )
        look = "row" if thing.phrase.place in ("left", "right") and not thing.count else look
        look = {"row": "card", "card": "row"}[look] if other_look else look
    parts = _item_parts(thing.children, subject, lead)
    is_shelf = is_phone and (thing.phrase.formation in ("row", "carousel") or "horizontal" in thing.looks)
    count = len(thing.names) or thing.count or (thing.phrase.columns and 2 * thing.phrase.columns)
    count = count or (
        min(5, subject.name.count("|") + 1)
        if look == "row"
        else 2
        if is_shelf
        else 4
        if is_phone
        else 3
        if thing.kind == "column"
        else 4
        if " " in thing.topic
        else 6
    )
    is_paired = count > 3 and count % 2 == 0 and len(thing.children) < 5
    item = (
        _row(parts)
        if look == "row"
        else _card(
            parts,
            is_bare=thing.kind == "column",
            is_low=is_phone and not is_paired and not is_shelf and "grid" not in said,
        )
    )
    items = renamed(item, thing.names) if thing.names else (item.having(repeat=count),)
    if look == "row":
        return (node("vstack gap=0 items", *items),)
    is_small = is_phone and (is_paired or is_shelf or "grid" in said) and not other_look
    least = (
        (100 if count in (3, 9) and (is_shelf or lead == "icon") else 150)
        if is_small
        else 300
        if count in (3, 6, 9) or is_phone
        else 190
    )
    grid = node("grid gap=24 items", *items).having(
        min=min(least, 250) if not is_phone else least, columns=thing.phrase.columns
    )
    return (grid.having(columns=4) if not is_phone and count in (8, 12, 16) and not thing.phrase.columns else grid,)


def renamed(item: OutlineNode, names: Sequence[Thing]) -> Outline:
    """One copy of a repeated item for each name, which takes the place of its first words."""
    first = next((each for each in item.walk() if each.text and each.kind not in ("avatar", "progress")), item)
    copies = []
    usual = plain(first.text or "").split("|")
    for place, name in enumerate(names):
        index = usual.index(plain(name.name)) if first.kind == "radio" and plain(name.name) in usual else place
        kept = {setting: alternative(value, index) for setting, value in first.settings.items()}
        label = OutlineNode(first.kind, name.name, {**kept, "own": ""}, first.children)
        (copy,) = replaced((item,), first, label)
        copies.append(copy.having(repeat=None, **{"from": index}))
    return tuple(copies)


def _item_parts(asked: Sequence[Thing], subject: Subject, lead: str) -> dict[str, list[OutlineNode]]:
    """What an item shows, by where it goes: "lead", "name", "details", "value" or "actions"."""
    parts: dict[str, list[OutlineNode]] = {"details": [], "value": [], "actions": []}
    asked = [one for each in asked for one in each.members]
    roles = [
        ""
        if each.kind == "button" and not each.phrase.text.islower()
        else ending(each.phrase.words, vocabulary.roles())[0]
        for each in asked
    ]
    roles = ["" if each.kind == "icon" and _is_action(each) else role for each, role in zip(asked, roles, strict=True)]
    lead = next((role for role in roles if role in _LEADS), lead)
    parts["name"] = [node("checkbox font=15 fill" if lead == "checkbox" else "heading font=16", text=subject.name)]
    if "checkbox" in roles and lead != "checkbox":
        parts["actions"].append(node("checkbox size=20"))
    parts["lead"] = {
        "image": [node("image size=44 icon=hexagon" if any(each.kind == "logo" for each in asked) else "image")],
        "avatar": [node("avatar size=44", text=subject.name if "avatar" in subject.look else "{people.name}")],
        "icon": [node("icon size=44 circle").having(icon=subject.icon or "star")],
    }.get(lead, [])
    if all(role in ("image", "avatar", "icon") for role in roles):
        parts["details"] = [node("text font=14 muted", text=subject.detail)] * (lead != "checkbox")
        parts["value"] = [node("text font=14 bold", text=subject.value)] * bool(subject.value and not asked)
    has_detail = False
    for each, role in zip(asked, roles, strict=True):
        if role == "detail":
            text = node("text font=14 muted", text=subject.detail).having(name=each.name)
            parts["details"].append(worded("text font=14 muted", each.name) if has_detail else text)
            has_detail = True
        elif role not in (*_LEADS, "name", "tick"):
            place, part = _item_part(each, role, subject)
            parts[place].append(part.having(name=each.name))
    return parts


def _is_action(icon: Thing) -> bool:
    return plain(icon.words) in word_list("icons") or vocabulary.begins_with_verb(icon.words)


def _item_part(thing: Thing, role: str, subject: Subject) -> tuple[str, OutlineNode]:
    sample = sample_for(thing.phrase.text)
    match role or thing.kind:
        case "value" if role:
            fits = subject.value and ("$" in subject.value) == ("$" in sample)
            return "value", node("text font=15 bold", text=subject.value if fits else sample or "128|96|240|54")
        case "time":
            return "details", node("text font=13 muted when", text=sample or sample_for("time"))
        case "badge" if thing.names:
            return "value", node("badge", text="|".join(re.sub(r"[|{}]", "", name.name) for name in thing.names))
        case "badge":
            return "value", worded(
                "badge",
                thing.phrase.quote,
                sample
                or sample_for(thing.words.replace("unread", "count"))
                or (sample_for("status") if thing.words.islower() else "New|Popular"),
            )
        case "rating":
            return "value", node("badge icon=star", text=sample_for("rating"))
        case "stepper":
            minus, plus = (node(f"icon icon={icon} size=28 circle") for icon in ("minus", "add"))
            return "actions", node("hstack gap=10 hug", minus, node('text "1" strong'), plus)
        case "switch":
            return "actions", node("switch on=1|1|-")
        case "progress":
            return "details", node("progress value=0.8|0.45|0.2|0.6")
        case "chevron":
            return "actions", node("icon icon=next size=20")
        case "chart" if thing.head:
            return "value", node("chart line w=72 h=32")
        case "button" | "icon" if thing.kind == "icon" or (
            plain(thing.words) in word_list("icons") and thing.words.islower()
        ):
            return "actions", control(Thing(thing.phrase, "icon", thing.words), "").having(size=28, circle=None)
        case "button":
            return "actions", worded("button plain h=36", thing.wording, "View")
        case "select" if thing.head:
            return "actions", worded(
                "select w=130 h=36", "" if sample_for(thing.words) else thing.wording, sample_for(thing.words)
            )
        case "link":
            return "actions", control(thing, "")
    is_counted = thing.phrase.words and vocabulary.is_plural(thing.phrase.words[0])  # as "seats" or "spots left"
    sample = sample or ("" if is_counted else nearest_sample(thing.phrase.text))
    if is_counted and (not sample or sample == sample_for("seat")) and thing.kind not in ("text", "list", "block"):
        sample = "4|5|2|7"
    if sample[:1].isdigit() and alternative(sample, 0).replace(",", "").isdigit():  # "3" alone says nothing
        noun = plain(thing.phrase.text).replace("|", " ").replace("{", "")
        is_unit = is_counted or len(noun) < 3
        sample = "|".join(f"{n} {noun}" if is_unit else f"{capitalised(noun)} {n}" for n in sample.split("|"))
    return "details", worded("text font=14 muted", "" if sample else thing.name, sample)


def _row(parts: dict[str, list[OutlineNode]]) -> OutlineNode:
    lead = [each.having(size=each.number("size", 64)) if each.kind == "image" else each for each in parts["lead"]]
    name = [each.having(font=15) for each in parts["name"]]
    if not parts["value"] and not parts["actions"] and parts["details"] and "when" in parts["details"][-1]:
        parts = parts | {"value": parts["details"][-1:], "details": parts["details"][:-1]}
    is_crowded = bool(parts["actions"]) or len(parts["value"]) > 1
    lines = [*name, *parts["details"], *parts["value"][:is_crowded]]
    middle = node("vstack gap=2", *lines) if len(lines) > 1 else lines[0].having("fill")
    return node("row", *lead, middle, *parts["value"][is_crowded:], *parts["actions"])


def _card(parts: dict[str, list[OutlineNode]], is_bare: bool, is_low: bool) -> OutlineNode:
    lead = [
        each.having(ratio=2.6 if is_low else 1.5) if each.kind == "image" and "size" not in each else each
        for each in parts["lead"]
    ]
    values = parts["value"] if len(parts["value"]) < 2 else [node("hstack between", *parts["value"])]
    if is_low and lead and lead[0].number("size", 0):  # a small picture stands beside the words
        return OutlineNode("card", None, {"row": "", "pad": "12", "gap": "12"}, _row(parts).children)
    name = [node("hstack", parts["name"][0].having("fill"), *parts["value"])] if is_low and values else parts["name"]
    actions = parts["actions"]
    if len(actions) > 1:
        actions = [node("hstack", *(each.having("fill") if each.kind == "button" else each for each in actions))]
    body = (*lead, *name, *parts["details"], *(() if is_low else values), *actions)
    return node("vstack gap=10" if is_bare else "card pad=12 gap=6", *body)
