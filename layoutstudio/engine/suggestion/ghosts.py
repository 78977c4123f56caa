"""Turns the chosen candidates into elements, with the looks of what they copy, parents and sample words."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from layoutstudio.layout.edits import copies
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.nesting import adopt
from layoutstudio.layout.parts.samples import is_stock_phrase, with_samples
from layoutstudio.layout.tree import Tree, tree_of, unused_ids

Draft = tuple[Element, Element | None]  # a new element, and the one that it is a copy of


def ghost_elements(drafts: Sequence[Draft], layout: Layout, recent: Sequence[Element], kit: Kit) -> list[Element]:
    """In the order of the drafts, after any groups that hold them. `recent` ends with the element just drawn."""
    tree = tree_of(layout)
    own = {element.key for element in recent}
    is_block = len(drafts) > 1 and all(original and original.key in own for _, original in drafts)
    typed = {element.text for element in recent if not element.sample}
    ghosts = [_styled(draft, original, typed, tree) for draft, original in drafts]
    if is_block:
        ghosts = _copied_block(ghosts, [original for _, original in drafts if original], layout)
    # The stack or group that the last element lies in goes on; a parent elsewhere is not the ghosts' own.
    around = {above.id for above in tree.ancestors(recent[-1]) if above.is_group and above.stack}
    if not is_block and drafts[0][1] and drafts[0][1].key in own:
        ghosts[0] = replace(ghosts[0], parent=drafts[0][1].parent)
    kept = around | {ghost.id for ghost in ghosts}
    ghosts = [ghost if ghost.parent in kept else replace(ghost, parent=None) for ghost in ghosts]
    ghosts = _with_parents(ghosts, layout, recent, kit)
    # Sample words would give way to the children, so a row that has both keeps its words as its own.
    holders = {ghost.parent for ghost in ghosts}
    ghosts = [replace(ghost, sample=False) if ghost.id and ghost.id in holders else ghost for ghost in ghosts]
    keys = {ghost.key for ghost in ghosts}
    sampled = with_samples(layout.with_elements([*recent, *ghosts]), kit, keys)
    return [element for element in sampled.elements if element.key in keys]


def _styled(draft: Element, original: Element | None, typed: Collection[str | None], tree: Tree) -> Element:
    """Words that the user typed come along as a sample, from copy to copy. Stock phrases make way for fresh ones."""
    if original is None:
        return draft
    looks = {name: getattr(original, name) for name in ("text_size", "bold", "align", "options", "flip")}
    is_stock = original.sample and (original.text not in typed or original.text is None)
    if draft.text or is_stock or (is_stock_phrase(original.text) and not tree.children(original)):
        return replace(draft, **looks)
    return replace(draft, text=original.text, icon=original.icon, sample=original.text is not None, **looks)


def _copied_block(ghosts: Sequence[Element], originals: Sequence[Element], layout: Layout) -> list[Element]:
    """Copies that keep the block's structure: its parents, groups, stacks and instances."""
    tree = tree_of(layout)
    keys, groups = {original.key for original in originals}, dict[int, Element]()
    for ghost, original in zip(ghosts, originals, strict=True):
        shift = ghost.bounds.x - original.bounds.x, ghost.bounds.y - original.bounds.y
        for above in reversed(tree.ancestors(original)):
            if above.box and above.is_group and _is_one_repeat(above, keys, tree):
                groups.setdefault(above.key, above.at(above.box.moved(*shift)))
    made = copies([*groups.values(), *originals], layout)
    styled = [*groups.values(), *ghosts]
    ids = {copy.id for copy in made}
    outside = (tree.by_id.get(copy.parent or "") for copy in made if copy.parent not in ids)
    is_whole = not any(parent and (parent.instance or parent.component) for parent in outside)
    return [
        replace(
            element,
            key=copy.key,
            id=copy.id,
            parent=copy.parent,
            stack=copy.stack,
            sizing=copy.sizing,
            instance=copy.instance if is_whole else None,
            component=None,
            locked=False,
        )
        for element, copy in zip(styled, made, strict=True)
    ]


def _is_one_repeat(group: Element, keys: set[int], tree: Tree) -> bool:
    """Whether all that a group holds is copied. A stack around a single thing is a list, which the copy joins."""
    is_list = group.stack is not None and len(tree.children(group)) == 1
    return not is_list and all(held.is_group or held.key in keys for held in tree.preorder([group]))


def _with_parents(ghosts: list[Element], layout: Layout, recent: Sequence[Element], kit: Kit) -> list[Element]:
    """Each ghost without a parent goes into the container that it lies in: a ghost, or one of the user's with an id."""
    ids = unused_ids([*layout.elements, *ghosts])
    named = [ghost if ghost.id else replace(ghost, id=next(ids)) for ghost in ghosts]
    loose = {ghost.key for ghost in named if ghost.parent is None}
    known = [replace(element, parent=None) for element in recent if element.id]
    adopted = adopt(layout.with_elements([*known, *named]), loose, kit).elements[len(known) :]
    parents = {ghost.parent for ghost in adopted}
    return [ghost if ghost.id in parents else replace(ghost, id=None) for ghost in adopted]
