"""Keeps a file's instances in step with their masters after each edit."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import Tree, unused_ids

from .following import following
from .masters import Master, in_dependency_order, instance_roots, masters, members
from .overrides import recorded, tied, values_of


def update_instances(before: Sequence[Layout], after: Sequence[Layout]) -> list[Layout]:
    """A file's pages after an edit, with what follows from it. Pages that need no change are the same objects.

    A copy of a master becomes an instance, an edit of an instance is kept as an override, and the instances of a
    changed master follow it. Pages may have been added, removed or reordered.
    """
    pages, old, new = list(after), set(map(id, before)), set(map(id, after))
    edited = [page for page, layout in enumerate(after) if id(layout) not in old]
    if not any(e.component is not None or e.instance for page in edited for e in after[page].elements):
        return pages
    earlier = _Earlier([layout for layout in before if id(layout) not in new], masters(before))
    for page in edited:
        pages[page] = _with_ids(pages[page])
    found = _originals(pages, edited, earlier.masters)
    arrived = {name for name, master in found.items() if not earlier.knows(master)}
    for page in range(len(pages)) if arrived else edited:
        layout, retied = _with_ties(pages[page], page, found, arrived)
        if retied or page in edited:
            pages[page] = _with_overrides(layout, found, earlier, retied)
    found = masters(pages)
    for name in in_dependency_order(found):
        master = _current(found[name], pages)
        changed = name not in arrived and earlier.differs(master)
        for page in range(len(pages)) if changed else edited:
            roots = [r for r in instance_roots(pages[page].elements) if r.instance and r.instance.component == name]
            if roots := roots if changed else [root for root in roots if root.key in earlier.locked]:
                pages[page] = following(pages[page], roots, master)
    return pages


class _Earlier:
    """The edited pages and the masters as they were before the edit."""

    def __init__(self, layouts: Sequence[Layout], masters: dict[str, Master]) -> None:
        self.masters = masters
        self.locked = {element.key for layout in layouts for element in layout.elements if element.locked}
        trees = [Tree(layout.elements) for layout in layouts]
        self._instances = {root.key: (tree, root) for tree in trees for root in instance_roots(tree.elements)}

    def knows(self, master: Master) -> bool:
        """Whether its instances are tied to this very master. One that was cut and pasted has other ids."""
        old = self.masters.get(master.name)
        return old is not None and (old.root.key, old.root.id) == (master.root.key, master.root.id)

    def differs(self, master: Master) -> bool:
        old = self.masters.get(master.name)
        return old is not None and old.layout is not master.layout and _shape(old) != _shape(master)

    def members(self, root: Element) -> tuple[Tree, list[Element]]:
        tree, old = self._instances.get(root.key, (Tree(()), None))
        return tree, members(tree, old) if old else []


def _shape(master: Master) -> list[tuple[Any, ...]]:
    """All that instances take from a master."""
    parents = ((part, None if part is master.root else master.tree.parent(part)) for part in master.parts.values())
    return [(part.id, parent and parent.id, part.sample, *values_of(part, parent)) for part, parent in parents]


def _current(master: Master, pages: Sequence[Layout]) -> Master:
    layout = pages[master.page]
    if layout is master.layout:
        return master
    return Master(master.page, layout, next((e for e in layout.elements if e.key == master.root.key), master.root))


def _with_ids(layout: Layout) -> Layout:
    """Instances name the elements of a master by id, so each needs one."""
    inside = Tree(layout.elements).subtrees({e.key for e in layout.elements if e.component is not None})
    ids = unused_ids(layout.elements) if any(element.id is None for element in inside) else None
    return layout.updating(replace(e, id=next(ids)) for e in inside if e.id is None) if ids else layout


def _originals(pages: Sequence[Layout], edited: Sequence[int], earlier: dict[str, Master]) -> dict[str, Master]:
    """The masters by name. Of several with one name it is the one that was the master already."""
    claims = [
        Master(page, layout, element)
        for page, layout in enumerate(pages)
        for element in layout.elements
        if element.component is not None
    ]
    known = {master.root.key for master in earlier.values()}
    claims.sort(key=lambda master: (master.root.key not in known, master.page in edited))
    return {master.name: master for master in reversed(claims)}


def _with_ties(layout: Layout, page: int, found: dict[str, Master], arrived: set[str]) -> tuple[Layout, set[int]]:
    """Ties copies of masters, and instances whose master was replaced, to the master. Gives their roots' keys too."""
    tree, retied = Tree(layout.elements), dict[int, Element]()
    roots = set[int]()
    for element in tree.preorder():
        tie = element.instance if element.instance and element.instance.is_root else None
        master = found.get(element.component if element.component is not None else tie.component if tie else "")
        if master is None or (element.key in retied and retied[element.key] is not element):
            continue
        if element.component is not None:
            is_loose = (master.page, master.root.key) != (page, element.key)
        else:
            is_loose = tie is not None and (master.name in arrived or tie.element != master.root.id)
        if is_loose:
            retied |= {member.key: member for member in tied(tree, element, master)}
            roots.add(element.key)
    return layout.updating(retied.values()) if retied else layout, roots


def _with_overrides(layout: Layout, found: dict[str, Master], earlier: _Earlier, retied: set[int]) -> Layout:
    """The page with the edit's effect on each instance recorded. What left an instance is no longer tied."""
    tree, changed, belonging = Tree(layout.elements), list[Element](), set[int]()
    for root in instance_roots(layout.elements):
        assert root.instance
        own, (old_tree, old) = members(tree, root), earlier.members(root)
        belonging.update(element.key for element in own)
        name = root.instance.component
        if name in found and root.key in retied:
            changed += recorded(tree, root, found[name], {})
        elif name in found and own != old:
            values = {e.key: values_of(e, None if e is old[0] else old_tree.parent(e)) for e in old}
            changed += recorded(tree, root, earlier.masters.get(name, found[name]), values)
    strays = (e for e in layout.elements if e.instance and e.key not in belonging and not e.locked)
    changed += (replace(element, instance=None) for element in strays)
    return layout.updating(changed) if changed else layout
