"""Rebuilds an instance from its master, keeping what the instance overrides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.groups import fit_groups, with_tag
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import MAX_ELEMENTS, Element, Layout, new_key
from layoutstudio.layout.properties import Instance, Options
from layoutstudio.layout.stacks import reflow
from layoutstudio.layout.tree import Tree, check_tree, unused_ids

from .masters import Master, members
from .overrides import FIELDS, NAMES, OPTIONS, ORDER, values_of


def following(layout: Layout, roots: Sequence[Element], master: Master) -> Layout:
    """The page with these instances made like their master again, and laid out."""
    tree, ids = Tree(layout.elements), unused_ids(layout.elements)
    rebuilt: list[Element] = []
    # The innermost go first, because one instance may have been put into another.
    for root in sorted((root for root in roots if not root.locked), key=lambda root: -len(tree.ancestors(root))):
        old, new = tree.preorder([root]), _rebuilt(tree, root, master, ids)
        if new != old:
            gone = {element.key for element in old[1:]}
            rebuilt = [each for e in tree.elements if e.key not in gone for each in (new if e is root else [e])]
            if len(rebuilt) > MAX_ELEMENTS:
                raise LayoutError(f"the instances of {master.name[:40]!r} would pass {MAX_ELEMENTS:,} elements a page")
            tree = Tree(rebuilt)
    if not rebuilt:
        return layout
    check_tree(rebuilt)
    result = reflow(layout, fit_groups(layout.with_elements(rebuilt)), kit_of(layout))
    return layout if result == layout else result


def _rebuilt(tree: Tree, root: Element, master: Master, ids: Iterator[str]) -> list[Element]:
    """The instance in preorder. What the user added or locked stays, even if its parent left the master."""
    assert root.instance
    removed = root.instance.removed
    own = {element.instance.element: element for element in members(tree, root) if element.instance}
    keys = {element.key for element in own.values()}
    stays = {master.root.id}
    for id, part in master.parts.items():
        if part.parent in stays and id not in removed:
            stays.add(id)
    leaving = [element for id, element in own.items() if id not in stays and element is not root]
    orphans = [child for element in leaving for child in tree.children(element) if child.key not in keys]
    orphans += (replace(element, instance=None) for element in leaving if element.locked)

    def build(part: Element, parent: Element | None) -> list[Element]:
        old = root if parent is None else own.get(part.id or "")
        if old and old.locked:  # it stays as it is, but the parent that it had may have left
            new = replace(old, parent=parent.id) if parent and parent.id != old.parent else old
        else:
            new = _like(part, old, tree, parent, master, ids)
        children = [build(child, new) for child in master.tree.children(part) if child.id in stays]
        earlier = list(tree.children(old)) if old else []
        places = {child.key: place for place, child in enumerate(earlier)}
        if new.instance and ORDER in new.instance.overrides:
            children.sort(key=lambda branch: places.get(branch[0].key, len(places)))
        for child in (child for child in earlier if child.key not in keys):
            assert old
            children.insert(places[child.key], _carried(tree.preorder([child]), old, new))
        for orphan in orphans if parent is None else ():
            inside = [] if orphan.key in keys else tree.preorder(tree.children(orphan))
            children.append([replace(orphan, parent=new.id), *inside])
        return [new, *(element for branch in children for element in branch)]

    return build(master.root, None)


def _carried(elements: list[Element], old: Element, new: Element) -> list[Element]:
    dx, dy = (new.box.x - old.box.x, new.box.y - old.box.y) if old.box and new.box else (0, 0)
    return [e.at(e.box.moved(dx, dy)) if e.box and not e.locked and (dx or dy) else e for e in elements]


def _like(
    part: Element, old: Element | None, tree: Tree, parent: Element | None, master: Master, ids: Iterator[str]
) -> Element:
    """The instance's element for a part of the master. `old` is what it was, and `parent` is already rebuilt."""
    values = dict(zip(NAMES, values_of(part, parent and master.tree.parent(part)), strict=True))
    tie = old.instance if old and old.instance else Instance(master.name, part.id or "")
    if old and tie.overrides:
        own = zip(NAMES, values_of(old, parent and tree.parent(old)), strict=True)
        values |= {name: value for name, value in own if name in tie.overrides}
    origin = parent.box if parent else old.box if old else None
    if part.box and origin:
        part = part.at(Box(origin.x + values["x"], origin.y + values["y"], values["width"], values["height"]))
    options = Options(**{name: values[name] for name in OPTIONS})
    new = replace(
        part,
        **{name: values[name] for name in FIELDS},
        options=None if options == Options() else options,
        sample=old.sample if old and "text" in tie.overrides else part.sample,
        key=old.key if old else new_key(),
        id=old.id if old and old.id else next(ids),
        parent=parent.id if parent else old.parent if old else None,
        extra=(old or with_tag(part, None)).extra,
        locked=False,
        component=old.component if old else None,
        instance=tie,
    )
    return old if old and new == old else new
