"""Records in which ways an instance differs from its master, so that it stays different in those."""

import difflib
import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from layoutstudio.layout.model import Element
from layoutstudio.layout.properties import Instance, Options
from layoutstudio.layout.tree import Tree

from .masters import Master, members

FIELDS = ("label", "name", "flip", "text", "text_size", "bold", "align", "icon", "stack", "sizing", "link")
OPTIONS: tuple[str, ...] = Options.__struct_fields__
NAMES = (*FIELDS, *OPTIONS, "width", "height", "x", "y")  # all that can be overridden, with ORDER
ORDER = "order"  # of a container's children
_fields, _NO_OPTIONS = operator.attrgetter(*FIELDS), Options()


def values_of(element: Element, parent: Element | None) -> tuple[Any, ...]:
    """One value for each of NAMES. The position is measured from the parent, and a root has none."""
    x, y, width, height = element.box or (0, 0, 0, 0)
    offset = (round(x - parent.box.x, 3), round(y - parent.box.y, 3)) if parent and parent.box else (0, 0)
    return *_fields(element), *msgspec.structs.astuple(element.options or _NO_OPTIONS), width, height, *offset


def tied(tree: Tree, root: Element, master: Master) -> list[Element]:
    """`root` and all that it holds, as an instance of `master`. Elements are matched by their order and labels."""
    old = {element.key for element in members(tree, root)} if root.instance else set()
    parts, pending = dict[int, Element](), [(root, master.root)]
    for element, part in pending:
        parts[element.key] = part
        pending += _matches(tree.children(element), master.tree.children(part))

    def as_member(element: Element) -> Element:
        if element.key not in parts:
            return replace(element, instance=None) if element.key in old else element
        overrides = element.instance.overrides if element.instance and element.key in old else ()
        tie = Instance(master.name, parts[element.key].id or "", overrides, is_root=element is root)
        return replace(element, component=None, instance=tie)

    return [as_member(element) for element in tree.preorder([root])]


def _matches(own: Sequence[Element], parts: Sequence[Element]) -> Iterator[tuple[Element, Element]]:
    if len(own) == len(parts):
        yield from zip(own, parts, strict=True)
        return
    ours, theirs = ([(element.label, element.text, element.icon) for element in side] for side in (own, parts))
    for _, start, end, part_start, part_end in difflib.SequenceMatcher(None, ours, theirs, False).get_opcodes():
        pairs = zip(own[start:end], parts[part_start:part_end], strict=False)
        yield from ((element, part) for element, part in pairs if element.label == part.label)


def recorded(tree: Tree, root: Element, master: Master, earlier: Mapping[int, tuple[Any, ...]]) -> list[Element]:
    """The elements of an instance whose tie must change after an edit. `earlier` has their values before it.

    One that was copied within the instance, or moved to another parent, becomes the instance's own.
    """
    assert root.instance
    kept, changed = dict[str, Element](), dict[int, Element]()
    for element in sorted(members(tree, root), key=lambda e: (len(tree.ancestors(e)), e.key not in earlier)):
        assert element.instance
        part, parent = master.parts.get(element.instance.element), None if element is root else tree.parent(element)
        if part is None:
            if element.key not in earlier:
                changed[element.key] = replace(element, instance=None)
        elif parent and (element.instance.element in kept or kept.get(part.parent or "") is not parent):
            changed[element.key] = replace(element, instance=None)
        else:
            kept[element.instance.element] = element
    present = {element.key: id for id, element in kept.items()}
    for id, element in kept.items():
        assert element.instance
        names = _overridden(tree, element, master, earlier.get(element.key))
        order = [present[child.key] for child in tree.children(element) if child.key in present]
        if order != [part.id for part in master.tree.children(master.parts[id]) if part.id in kept]:
            names.append(ORDER)
        tie = msgspec.structs.replace(element.instance, overrides=tuple(names))
        if element is root:
            removed = (id for id, part in master.parts.items() if id not in kept and part.parent in kept)
            tie = msgspec.structs.replace(tie, removed=tuple(removed))
        if tie != element.instance:
            changed[element.key] = replace(element, instance=tie)
    return list(changed.values())


def _overridden(tree: Tree, element: Element, master: Master, earlier: tuple[Any, ...] | None) -> list[str]:
    """A value that the edit changed is an override if it differs from the master's. The others stay what they were."""
    assert element.instance
    tie, parent = element.instance, tree.parent(element)
    part = master.parts[tie.element]
    own = values_of(element, None if tie.is_root else parent)
    theirs = values_of(part, None if tie.is_root else master.tree.parent(part))
    computed = _computed(element, parent)
    return [
        name
        for at, name in enumerate(NAMES)
        if name not in computed
        and (name in tie.overrides if earlier and earlier[at] == own[at] else own[at] != theirs[at])
    ]


def _computed(element: Element, parent: Element | None) -> set[str]:
    """The parts of the box that a stack or a group decides, and the user therefore did not."""
    in_stack = bool(parent and parent.stack)
    names = {"x", "y"} if in_stack else set()
    for side, sizing in zip(("width", "height"), element.sizing or ("fixed", "fixed"), strict=True):
        if element.is_group and not element.stack:
            names.add(side)
        if (sizing == "fill" and in_stack) or (sizing == "hug" and (in_stack or element.stack)):
            names.add(side)
    return names
