"""Pairs the user's elements with those of a borrowed design by the matcher's attention, and carries content over."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.properties import Options
from layoutstudio.layout.tree import Tree

from .graphs import node_elements
from .matcher import load_matcher

WEAKEST = 0.01  # of the mutual attention of a pair
OTHER_LABEL = 0.3  # the weight of a pair whose labels differ but whose content is interchangeable
FIELD_NAME = re.compile(r"[^\W\d]+([ -][^\W\d]+){0,2}")  # rather than an example of what to type
TOGGLES = {"checkbox", "radio", "switch"}  # a sketch often has their words as a text beside them
INTERCHANGEABLE = (
    {"text", "heading", "link", "badge", "navbar", "row", "card", "section"},
    {"button", "link"},
    {"input", "select"},
    TOGGLES,
    {"image", "video", "avatar"},
    {"tabs", "tab bar", "sidebar"},
)


def own_words(element: Element) -> str:
    return "" if element.sample else (element.text or "").strip()


def has_content(element: Element) -> bool:
    """Whether the user gave it anything beyond a box and a label."""
    has_picture = element.options and element.options.picture
    return bool(own_words(element) or has_picture or element.link or (element.icon and not element.sample))


def counterparts(mine: Layout, theirs: Layout, kit: Kit) -> dict[int, Element]:
    """For keys of my elements, one of theirs each. Elements with content choose first, the surest pair first."""
    if not mine.placed:
        return {}
    matcher, tree = load_matcher(kit), Tree(theirs.elements)
    (match,) = matcher.match(matcher.graph(mine, kit), [matcher.graph(theirs, kit)])
    rows, columns = node_elements(mine), node_elements(theirs)
    allowed = np.array([[_fitness(row, column, tree, kit) for column in columns] for row in rows])
    # Attention that went to an element which cannot take the content is shared out among those that can.
    attention = match.attention * allowed
    weights = np.sqrt(attention / (attention.sum(1, keepdims=True) + WEAKEST) * (match.reverse.T + WEAKEST)) * allowed
    # Words with no clear counterpart are better in any free element of their kind than added beside the design.
    weights = np.maximum(weights, WEAKEST * allowed * np.array([[has_content(row)] for row in rows]))
    priority = weights + np.array([[has_content(row) or row.locked] for row in rows])
    priority += np.array([[_same_words(row, column) for column in columns] for row in rows])
    found, taken = dict[int, Element](), set[int]()
    for row, column in zip(*np.unravel_index(np.argsort(-priority, None, "stable"), priority.shape), strict=True):
        if weights[row, column] >= WEAKEST and rows[row].key not in found and column not in taken:
            found[rows[row].key] = columns[column]
            taken.add(column)
    return found


def _same_words(mine: Element, theirs: Element) -> bool:
    return bool(words := own_words(mine)) and words.casefold() == (theirs.text or "").casefold()


def _fitness(mine: Element, theirs: Element, tree: Tree, kit: Kit) -> float:
    """How well their element could show what mine does. Words on a container would lie over its children."""
    if own_words(mine) and tree.children(theirs):
        return 0
    labels = {kit.label(mine.label).name, kit.label(theirs.label).name}
    is_caption = mine.label == "text" and own_words(mine) and theirs.label in TOGGLES and theirs.text
    if len(labels) == 1 or is_caption:
        return 1
    return OTHER_LABEL * (not mine.label or (has_content(mine) and any(labels <= kinds for kinds in INTERCHANGEABLE)))


def with_contents(design: Layout, pairs: Sequence[tuple[Element, Element]]) -> Layout:
    """The design with the content of my elements in their counterparts. Each pair is mine, and then theirs."""
    tree, changed = Tree(design.elements), {theirs.key: _with_content(theirs, mine) for mine, theirs in pairs}
    for mine, theirs in pairs:
        parent = tree.parent(theirs)
        caption, *rest = tree.children(parent) if parent else [theirs]
        is_field = theirs.label in ("input", "select") and rest == [theirs] and caption.label == "text"
        if is_field and changed.get(caption.key, caption).sample and FIELD_NAME.fullmatch(words := own_words(mine)):
            # Their caption would contradict the name that the user typed into the field, so it takes that name.
            changed[caption.key] = replace(caption, text=words, sample=False, name="")
            hint = theirs.text if words.casefold() == (caption.text or "").casefold() else ""
            changed[theirs.key] = replace(changed[theirs.key], text=hint, sample=bool(hint))
    return design.updating(changed.values())


def _with_content(theirs: Element, mine: Element) -> Element:
    """Their element in its own style, with the words, icon, picture, link and name that the user gave mine."""
    theirs = replace(theirs, name=mine.name if mine.name or own_words(mine) else theirs.name, link=mine.link)
    if own_words(mine):
        theirs = replace(theirs, text=mine.text, sample=False, icon=None if theirs.sample else theirs.icon)
    if mine.icon and not mine.sample:
        theirs = replace(theirs, icon=mine.icon, sample=False)
    if mine.options and mine.options.picture:
        variant = theirs.options.variant if theirs.options else None
        theirs = replace(theirs, options=Options(variant=variant, picture=mine.options.picture))
    return theirs
