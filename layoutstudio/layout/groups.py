"""Groups: invisible containers whose box is the bounds of their children.

Files also say which elements belong together in the field `group`, which is all that version 1 has. The editor turns
those tags into containers when it opens a page, and back when it saves.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .errors import LayoutError
from .geometry import Box
from .model import Element, Layout
from .nesting import reparent
from .tree import Keys, Tree, tree_of, unused_ids

GROUP = "group"  # the label of a group, and the tag's name in `extra`


def _container(members: Iterable[Element], id: str, parent: str | None) -> Element:
    bounds = Box.around(member.box for member in members if member.box).plain()
    return Element(GROUP, bounds, id=id, parent=parent, is_group=True)


def group(layout: Layout, keys: Keys) -> tuple[Layout, Element]:
    """Puts the unlocked elements into a new group at the place of the frontmost, and gives that group too."""
    tree = tree_of(layout)
    members = [element for element in tree.outermost(keys) if not element.locked]
    if not any(member.box for member in members):
        raise LayoutError("select unlocked elements to group them")
    common = set.intersection(*({above.key for above in tree.ancestors(member)} for member in members))
    line = [members[-1], *tree.ancestors(members[-1])]
    beside = [element for element in line if element.key not in common][-1]
    container = _container(members, next(unused_ids(layout.elements)), beside.parent)
    place = next(place for place, element in enumerate(layout.elements) if element.key == beside.key) + 1
    layout = layout.with_elements((*layout.elements[:place], container, *layout.elements[place:]))
    return fit_groups(reparent(layout, {member.key for member in members}, container)), container


def ungroup(layout: Layout, keys: Keys) -> tuple[Layout, list[int]]:
    """Takes one level away: a group goes, and any other container stays, empty. Gives the children's keys too."""
    tree, freed = tree_of(layout), dict[int, Element]()
    for container in tree.outermost(keys):
        if not any(element.locked for element in (container, *tree.children(container))):
            freed |= {child.key: replace(child, parent=container.parent) for child in tree.children(container)}
    return fit_groups(layout.with_elements(freed.get(e.key, e) for e in tree.preorder())), list(freed)


def fit_groups(layout: Layout) -> Layout:
    """Fits each unlocked group's box to its children, and removes the empty ones. A stack keeps its box."""
    if not any(element.is_group for element in layout.elements):
        return layout
    tree, fitted, empty = tree_of(layout), dict[int, Element](), set[int]()
    unlocked = (element for element in layout.elements if element.is_group and not element.locked)
    for container in sorted(unlocked, key=lambda element: -len(tree.ancestors(element))):
        children = [fitted.get(child.key, child) for child in tree.children(container) if child.key not in empty]
        boxes = [child.box for child in children if child.box]
        if not children:
            empty.add(container.key)
        elif boxes and not container.stack and (bounds := Box.around(boxes).plain()) != container.box:
            fitted[container.key] = replace(container, box=bounds)
    return layout.updating(fitted.values()).without(empty) if fitted or empty else layout


def with_tag(element: Element, tag: Any) -> Element:
    """The element with this `group` tag, or with none if it is None."""
    if element.extra.get(GROUP) == tag:
        return element
    others = {name: value for name, value in element.extra.items() if name != GROUP}
    return replace(element, extra=others if tag is None else {**others, GROUP: tag})


def _outermost_groups(tree: Tree) -> list[Element]:
    return tree.outermost({element.key for element in tree.elements if element.is_group})


def from_tags(layout: Layout) -> Layout:
    """Makes a group of the siblings that share a tag. Only the outermost groups themselves keep their tags."""
    tagged = {element.key for element in layout.elements if element.extra.get(GROUP) not in (None, "")}
    if not tagged:
        return layout
    tree, ids = tree_of(layout), unused_ids(layout.elements)
    grouped = {element.key for element in tree.preorder(_outermost_groups(tree))}
    siblings: dict[tuple[str, str | None], list[Element]] = {}
    for element in tree.outermost(tagged - grouped):
        siblings.setdefault((str(element.extra[GROUP]), element.parent), []).append(element)
    containers, parents = dict[int, Element](), dict[int, str | None]()
    for members in (members for members in siblings.values() if any(member.box for member in members)):
        container = with_tag(_container(members, next(ids), members[0].parent), members[0].extra[GROUP])
        containers[members[0].key] = container
        parents |= {member.key: container.id for member in members}
    elements = []
    for element in layout.elements:
        elements += [containers[element.key]] if element.key in containers else []
        elements.append(replace(element, parent=parents[element.key]) if element.key in parents else element)
    tree = Tree(elements)
    inside = (member for outer in _outermost_groups(tree) for member in tree.preorder(tree.children(outer)))
    return layout.with_elements(elements).updating(with_tag(member, None) for member in inside)


def to_tags(layout: Layout) -> Layout:
    """Tags all that is in a group with its outermost one. If the tags say it all, the containers go."""
    if not any(element.is_group for element in layout.elements):
        return layout
    tree = tree_of(layout)
    outer, tagged = _outermost_groups(tree), list[Element]()
    taken = {str(container.extra[GROUP]) for container in outer if GROUP in container.extra}
    unused = (id for id in unused_ids(()) if id not in taken)
    for container in outer:
        tag = container.extra[GROUP] if GROUP in container.extra else next(unused)
        tagged += (with_tag(member, tag) for member in tree.preorder([container]))
    layout = layout.updating(tagged)
    plain = {c.id for c in outer if c.id and c.box and with_tag(c, None) == _container([c], c.id, None)}
    flat = [replace(e, parent=None) if e.parent in plain else e for e in layout.elements if e.id not in plain]
    return layout.with_elements(flat) if all(element.fits_version_1 for element in flat) else layout
