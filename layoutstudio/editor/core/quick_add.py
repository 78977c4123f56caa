"""Quick Add: finds parts, components, blocks and icons by what is typed, and adds one in its likely place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from layoutstudio.drawing.icons import search_icons
from layoutstudio.layout import components, edits
from layoutstudio.layout.kit import DEFAULT_KIT, Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.parts.edits import set_fields
from layoutstudio.layout.parts.measuring import grown_to_fit
from layoutstudio.layout.parts.samples import with_samples
from layoutstudio.layout.patterns import all_patterns, build_pattern, search_patterns
from layoutstudio.layout.placing import place
from layoutstudio.layout.properties import Options

from .document import Document
from .new_elements import new_instance, usual_element

MOST_ICONS, MOST_BLOCKS = 8, 6
LINE_BREAK = re.compile(r" // ?")  # a field of one line has no other way to type one


class Addition(NamedTuple):
    """One reading of what was typed."""

    kind: Literal["part", "component", "block", "icon"]
    name: str  # of the label, the component or the icon; the title of a block of the pattern library
    alias: str = ""  # the everyday name that it was found by
    words: str = ""


def _names(document: Document) -> Iterator[tuple[str, Addition]]:
    """Every name that may be typed. Of those that match equally well, the earlier wins."""
    kit = document.kit
    yield from ((name, Addition("component", name)) for name in components.masters(document.layouts))
    yield from ((name, Addition("part", name)) for name in (*kit.names, *document.foreign_labels))
    for label in kit.labels:
        styled = (f"{variant} {label.name}" for variant in part_of(Element(label.name), kit).variants)
        yield from ((alias, Addition("part", label.name, alias)) for alias in (*label.also, *styled))


def _blocks(text: str, kit: Kit) -> list[Addition]:
    found = search_patterns(text) if kit.name == DEFAULT_KIT and kit.viewports else []
    return [Addition("block", pattern.title) for pattern in found if not pattern.is_screen][:MOST_BLOCKS]


def _icons(text: str, kit: Kit) -> list[Addition]:
    is_name = kit.number("icon") is not None and len(text.split()) < 4
    return [Addition("icon", name) for name in search_icons(text, MOST_ICONS)] if is_name else []


def _match(typed: Sequence[str], name: str) -> tuple[int, int] | None:
    """How many of the typed words the name accounts for, and how well: 2 whole, 1 its start, 0 a later word's."""
    name = " ".join(name.casefold().split())
    for count in range(min(len(typed), name.count(" ") + 2), 0, -1):
        start = " ".join(typed[:count]).casefold()
        if start.replace(" ", "") == name.replace(" ", ""):
            return count, 2
        is_all = count == len(typed)
        if name.startswith(start) and (is_all or (count == 1 and len(start) > 2 and " " not in name)):
            return count, 1
        if is_all and f" {start}" in name:
            return count, 0
    return None


def additions(text: str, document: Document) -> list[Addition]:
    """The readings of "button Sign in", "truck" or "dropd", the likeliest first. Words that name nothing are text."""
    typed, kit = text.split(), document.kit
    if not typed:
        return [addition for _, addition in _names(document) if not addition.alias]
    scored = [(score, addition) for name, addition in _names(document) if (score := _match(typed, name))]
    scored.sort(key=lambda pair: (pair[0][1] == 2, *pair[0]), reverse=True)
    found: dict[tuple[str, str], Addition] = {}
    for (count, _), addition in scored:
        found.setdefault(addition[:2], addition._replace(words=" ".join(typed[count:])))
    named, blocks = list(found.values()), _blocks(text, kit)
    titled = [block for block in blocks if _match(typed, block.name) in ((len(typed), 2), (len(typed), 1))]
    blocks = [block for block in blocks if block not in titled]
    has_text = kit.number("text") is not None and ("part", "text") not in found
    as_text = [Addition("part", "text", words=" ".join(typed))] * has_text
    if named and named[0][:2] == ("part", "icon") and named[0].words:
        return [*_icons(named[0].words, kit), *named]
    if len(typed) == 1:
        exact = [block for block in titled if _match(typed, block.name) == (1, 2)]
        titled = [block for block in titled if block not in exact]
        return [*named, *exact, *_icons(text, kit)[:1], *titled, *blocks, *_icons(text, kit)[1:], *as_text]
    return [*named, *titled, *as_text, *blocks, *([] if named else _icons(text, kit))]


def _new_block(title: str, layout: Layout) -> list[Element]:
    pattern = next(each for each in all_patterns() if each.title == title and not each.is_screen)
    return edits.copies(build_pattern(pattern, min(pattern.usual_width, layout.width)).elements, layout)


def _new_part(addition: Addition, document: Document) -> Element:
    kit, element = document.kit, usual_element(document, "icon" if addition.kind == "icon" else addition.name)
    element = replace(element, text=LINE_BREAK.sub("\n", addition.words) or None)
    if addition.kind == "icon":
        return replace(element, icon=addition.name)
    if addition.alias.startswith("search"):
        return replace(element, icon="search", text=element.text or "Search")
    variant = next((word for word in addition.alias.split() if word in part_of(element, kit).variants), None)
    return replace(element, options=Options(variant=variant)) if variant else element


def add(addition: Addition, document: Document, ghosts: Sequence[Element] = ()) -> None:
    """One undo step. A ghost on offer that is the same kind of part lends its place."""
    layout, kit = document.layout, document.kit
    if addition.kind == "component":
        block = list(new_instance(document, addition.name))
    elif addition.kind == "block":
        block = _new_block(addition.name, layout)
    else:
        block = [grown_to_fit(_new_part(addition, document), layout, kit)]
    root, selected = block[0], document.selected[-1] if document.selected else None
    hint = ghosts[0].box if ghosts and ghosts[0].label == root.label and ghosts[0].parent is None else None
    layout = place(layout, kit, block, selected, hint)
    if addition.kind in ("part", "icon"):
        layout = layout if root.icon else with_samples(layout, kit, {root.key})
    elif addition.words and (worded := next((element for element in block if element.text), None)):
        layout = set_fields(layout, {worded.key}, kit, text=addition.words)
    document.edit(f"Add {root.label if addition.kind == 'icon' else addition.name}", layout, [root.key])
