"""What a user does with components. The editor passes each result through `update_instances`, like any edit."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.groups import group, with_tag
from layoutstudio.layout.model import Element, Layout, new_key
from layoutstudio.layout.naming import unique_name
from layoutstudio.layout.properties import Instance
from layoutstudio.layout.tree import Keys, Tree, tree_of, unused_ids

from .following import following
from .masters import Master, instance_root, instance_roots, masters, members


def make_component(pages: Sequence[Layout], page: int, keys: Keys) -> tuple[Layout, Element]:
    """Makes one element a master, or several in a new group. Gives the page and the master.

    An instance whose master was deleted becomes the master of the remaining instances.
    """
    layout = pages[page]
    tree = tree_of(layout)
    chosen = [element for element in tree.outermost(keys) if element.box]
    if not chosen or any(element.locked for element in chosen):
        raise LayoutError("select unlocked elements to make a component of them")
    if any(above.instance for element in chosen for above in tree.ancestors(element)):
        raise LayoutError("a part of an instance cannot become a component; detach the instance first")
    root, taken = chosen[0], _names(pages)
    if len(chosen) == 1 and root.component is not None:
        raise LayoutError(f"this is the component {root.component[:40]!r} already")
    if len(chosen) == 1 and root.instance and root.instance.component not in masters(pages):
        name = root.instance.component
        layout, root = detach(layout, {root.key}), replace(root, instance=None)
    else:
        if len(chosen) > 1 or root.instance:
            layout, root = group(layout, {element.key for element in chosen})
        name = unique_name(root.name or ("Component" if root.is_group else (root.label or "box").capitalize()), taken)
    ids = unused_ids(layout.elements)
    layout = layout.updating([root := replace(root, component=name, id=root.id or next(ids))])
    return layout.updating(replace(e, id=next(ids)) for e in tree_of(layout).preorder([root]) if e.id is None), root


def add_instance(layout: Layout, master: Master, corner: Point) -> tuple[Layout, Element]:
    """Adds an instance at the top level, with its top left corner there. Gives its root too."""
    unused = unused_ids(layout.elements)
    ids: dict[str | None, str] = {id: next(unused) for id in master.parts}
    dx, dy = corner[0] - master.root.bounds.x, corner[1] - master.root.bounds.y
    elements = [
        replace(
            with_tag(part.at(part.box.moved(dx, dy)) if part.box else part, None),
            key=new_key(),
            id=ids[id],
            parent=ids.get(part.parent),
            locked=False,
            component=None,
            instance=Instance(master.name, id, is_root=part is master.root),
        )
        for id, part in master.parts.items()
    ]
    return layout.adding(elements), elements[0]


def detach(layout: Layout, keys: Keys) -> Layout:
    """The instances that these elements are part of become plain elements, and so does a selected master."""
    tree = tree_of(layout)
    freed = [replace(e, instance=None) for root in _roots(tree, keys) for e in members(tree, root)]
    freed += (replace(e, component=None) for e in layout.elements if e.key in keys and e.component and not e.locked)
    return layout.updating(freed) if freed else layout


def reset_overrides(pages: Sequence[Layout], page: int, keys: Keys) -> Layout:
    """These elements of instances, and what they hold, become like the master's again. Added elements stay."""
    layout, found = pages[page], masters(pages)
    tree = tree_of(layout)
    roots = _roots(tree, keys)
    layout = layout.updating(
        replace(e, instance=msgspec.structs.replace(e.instance, overrides=(), removed=()))
        for e in tree.subtrees(keys)
        if e.instance and not e.locked
    )
    for key in (root.key for root in roots):
        root = next(element for element in layout.elements if element.key == key)
        assert root.instance
        if root.instance.component not in found:
            raise LayoutError(f"the master of {root.instance.component[:40]!r} was deleted; undo brings it back")
        layout = following(layout, [root], found[root.instance.component])
    return layout


def rename_component(pages: Sequence[Layout], old: str, new: str) -> list[Layout]:
    """The pages with the master and its instances under another name."""
    if not (new := new.strip()):
        raise LayoutError("a component needs a name")
    if new != old and new in _names(pages):
        raise LayoutError(f"there is a component named {new[:40]!r} already")

    def renamed(element: Element) -> Element:
        if element.instance and element.instance.component == old:
            return replace(element, instance=msgspec.structs.replace(element.instance, component=new))
        return replace(element, component=new) if element.component == old else element

    changes = ([each for e in layout.elements if (each := renamed(e)) is not e] for layout in pages)
    return [layout.updating(changed) if changed else layout for layout, changed in zip(pages, changes, strict=True)]


def _roots(tree: Tree, keys: Keys) -> list[Element]:
    """Of the unlocked instances that these elements are part of."""
    roots = (instance_root(tree, element) for element in tree.elements if element.key in keys)
    return list({root.key: root for root in roots if root and not root.locked}.values())


def _names(pages: Sequence[Layout]) -> set[str]:
    """Those of deleted masters are taken too, while an instance remains."""
    roots = (root for layout in pages for root in instance_roots(layout.elements))
    return set(masters(pages)) | {root.instance.component for root in roots if root.instance}
