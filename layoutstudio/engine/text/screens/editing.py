"""The changes that follow-ups make to a screen. Stacks make room where there are any, and else what is below moves."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from layoutstudio.layout.edits import copies
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.patterns.building import OutlineBuilder
from layoutstudio.layout.patterns.outline import Outline, node
from layoutstudio.layout.patterns.screens import CONTENT_WIDTHS, build_screen, shifted
from layoutstudio.layout.properties import Stack
from layoutstudio.layout.stacks import make_stack, reflow
from layoutstudio.layout.tree import tree_of, unused_ids

from .things import BARS

GAP = 16


def settled(before: Layout, after: Layout, kit: Kit) -> Layout:
    """With the stacks laid out again. A bar at the bottom grows upward, and what else grew pushes the rest down."""
    after = reflow(before, after, kit)
    old = {element.key: element.box for element in before.elements}
    for key in [root.key for root in tree_of(after).children(None)]:
        root, was = next(e for e in after.elements if e.key == key), old.get(key)
        if not (root.box and was) or root.box.height == was.height:
            continue
        growth = root.box.height - was.height
        if root.label in ("dialog", "sheet") or (was.y > before.height / 2 and was.bottom > before.height - 70):
            after = _moved(after, [root], -growth / (2 if root.label == "dialog" else 1))
        elif growth > 0:
            after = _pushed(after, root.bounds.bottom - growth, root, 0)
    return after


def _moved(layout: Layout, roots: Sequence[Element], down: float, across: float = 0) -> Layout:
    loose = [element for element in tree_of(layout).preorder(roots) if element.box and not element.locked]
    return layout.updating(shifted(loose, across, down))


def _pushed(layout: Layout, line: float, by: Element, gap: float) -> Layout:
    """What lay below the line moves clear of `by`, and the page grows if it must."""
    roots = [e for e in tree_of(layout).children(None) if e.box and e.key != by.key]
    below = [root for root in roots if root.bounds.y >= line - 0.5 and root.label not in ("dialog", "sheet", "sidebar")]
    edge = by.bounds.bottom + gap
    for top in sorted({root.bounds.y for root in below}):
        level = [root for root in below if root.bounds.y == top]
        layout = _moved(layout, level, shift := max(edge - top, 0))
        edge = max(edge, *(root.bounds.bottom + shift for root in level)) if shift else edge
    height = max(layout.height, edge)
    full = (e for e in roots if e.label == "sidebar" and e.bounds.bottom == layout.height and not e.locked)
    return replace(layout.updating(e.at(e.bounds._replace(height=height - e.bounds.y)) for e in full), height=height)


def in_flow(layout: Layout, element: Element) -> Element:
    """The element, or what holds it, as a member of a column or of the page."""
    tree = tree_of(layout)
    while (parent := tree.parent(element)) and not (parent.stack and parent.stack.direction == "column"):
        element = parent
    return element


def _spliced(layout: Layout, anchor: Element, new: Sequence[Element], after: bool) -> Layout:
    tree = tree_of(layout)
    order = tree.preorder()
    at = next(at for at, element in enumerate(order) if element.key == anchor.key)
    at += len(tree.preorder([anchor])) * after
    return layout.with_elements([*order[:at], *new, *order[at:]])


def inserted(layout: Layout, kit: Kit, parts: Outline, anchor: Element, relation: str) -> Layout:
    """With these expanded parts "above", "below", "beside" or "inside" the anchor."""
    if relation == "inside":
        return _inside(layout, kit, parts, anchor)
    tree, builder = tree_of(layout), OutlineBuilder(layout, kit, unused_ids(layout.elements))
    parent = tree.parent(anchor)
    if relation == "beside" and not (parent and parent.stack and parent.stack.direction != "column"):
        row = replace(builder.build(node("hstack", *parts), anchor.bounds.width)[0], parent=anchor.parent)
        is_wide = anchor.bounds.width > layout.width / 4
        held = replace(
            anchor, parent=row.id, sizing=("fill" if is_wide else "fixed", (anchor.sizing or ("", "fixed"))[1])
        )
        row = row.at(anchor.bounds) if is_wide or parent else row.at(anchor.bounds._replace(width=layout.width / 2))
        wrapped = _spliced(layout, anchor, [row], after=False).updating([held])
        return inserted(wrapped, kit, tuple(part.having("fill") for part in parts), held, relation)
    anchor = anchor if relation == "beside" else in_flow(layout, anchor)
    parent, result = tree.parent(anchor), layout
    if parent and parent.stack:
        room = parent.bounds.width - parent.stack.padding[1] - parent.stack.padding[3]
        if (
            room >= layout.width - 1 and parts[0].kind != "section" and relation != "beside"
        ):  # between bands that reach the edges, it needs margins
            margin = max(GAP, (room - CONTENT_WIDTHS["wide"]) / 2)
            parts = (node(f"section plain gap={GAP} pad=24,{margin} name=Content", *parts),)
        for part in reversed(parts) if relation != "above" else parts:
            root, *held_parts = builder.build(part, room, parent.stack.direction)
            result = _spliced(result, anchor, [replace(root, parent=parent.id), *held_parts], relation != "above")
        return settled(layout, result, kit)
    box = anchor.bounds
    left, width = (GAP, layout.width - 2 * GAP) if box.width > layout.width - 2 * GAP else (box.x, box.width)
    width = max(width, min(358, layout.width - left - GAP))
    built = builder.build(parts[0] if len(parts) == 1 else node(f"vstack gap={GAP}", *parts), width)
    built = shifted(built, left, box.y if relation == "above" else box.bottom + GAP)
    return _pushed(layout.adding(built), box.y if relation == "above" else box.bottom, built[0], GAP)


def _inside(layout: Layout, kit: Kit, parts: Outline, holder: Element) -> Layout:
    """After all that it holds."""
    children, box = [child for child in tree_of(layout).children(holder) if child.box], holder.bounds
    if holder.stack and children:
        return inserted(layout, kit, parts, children[-1], "below" if holder.stack.direction == "column" else "beside")
    if holder.id is None:
        holder = replace(holder, id=next(unused_ids(layout.elements)))
        layout = layout.updating([holder])
    builder = OutlineBuilder(layout, kit, unused_ids(layout.elements))
    root, *held = shifted(
        builder.build(
            parts[0] if len(parts) == 1 else node(f"vstack gap={GAP}", *parts), max(box.width - 2 * GAP, GAP)
        ),
        box.x + GAP,
        max((child.bounds.bottom for child in children), default=box.y) + GAP,
    )
    grown = (
        holder if holder.locked else holder.at(box._replace(height=max(box.height, root.bounds.bottom + GAP - box.y)))
    )
    return settled(layout, layout.updating([grown]).adding([replace(root, parent=holder.id), *held]), kit)


def with_bars(layout: Layout, kit: Kit, parts: Outline) -> Layout:
    """With bars, overlays and what is pinned where a screen has them. What is drawn makes room."""
    built = build_screen(node("screen", *parts), layout, kit, unused_ids(layout.elements))
    new = [element for element in built.elements if element.name != "Backdrop"]
    for bar in (element for element in new if element.parent is None):
        roots = [root for root in tree_of(layout).children(None) if root.box]
        if bar.label in BARS and any(root.label == bar.label for root in roots):
            raise LayoutError(f"this screen has a {bar.label} already")
        held = tree_of(built).preorder([bar])
        if bar.label == "navbar":
            layout = _pushed(layout.adding(held), 0, bar, 0)
        elif bar.label == "sidebar":
            layout = _beside_sidebar(layout, kit, bar, roots)
        elif bar.label in ("footer", "tab bar", "section"):
            tabs = [root for root in roots if root.label == "tab bar"]
            end = max((r.bounds.bottom for r in roots if r.label not in ("tab bar", "sidebar")), default=0)
            top = max(bar.bounds.y - sum(tab.bounds.height for tab in tabs), end)
            held = shifted(held, 0, top - bar.bounds.y)
            layout = _pushed(layout.adding(held), end, held[0], 0)
        else:
            layout = layout.adding(held)
    return layout


def _beside_sidebar(layout: Layout, kit: Kit, bar: Element, roots: Sequence[Element]) -> Layout:
    top = max((root.bounds.bottom for root in roots if root.label == "navbar"), default=0)
    side, result = bar.bounds.width, layout
    for root in (root for root in roots if root.label != "navbar" and root.bounds.x < side and not root.locked):
        result = _moved(result, [root], 0, side - root.bounds.x)
        box = root.bounds._replace(x=side, width=min(root.bounds.width, layout.width - side))
        result = result.updating([root.at(box)])
    return reflow(layout, result, kit).adding([bar.at(bar.bounds._replace(y=top, height=layout.height - top))])


def removed(layout: Layout, kit: Kit, elements: Sequence[Element]) -> Layout:
    """Without these and what they hold. What lay beside a sidebar takes its room."""
    tree = tree_of(layout)
    rest = layout.without(each.key for each in tree.subtrees({element.key for element in elements}))
    for bar in (element for element in elements if element.label == "sidebar"):
        beside = [
            e
            for e in tree_of(rest).children(None)
            if e.box and e.box.x == bar.bounds.right and e.stack and not e.locked
        ]
        rest = _moved(rest, beside, 0, -bar.bounds.width)
        rest = rest.updating(
            e.at(e.bounds._replace(x=bar.bounds.x, width=e.bounds.width + bar.bounds.width)) for e in beside
        )
    return settled(layout, rest, kit)


def with_copies(layout: Layout, kit: Kit, members: Sequence[Element], count: int) -> Layout:
    """With copies of these siblings in turn, after the last of them."""
    tree, result, last = tree_of(layout), layout, members[-1]
    is_stacked = bool((parent := tree.parent(last)) and parent.stack)
    for original in itertools.islice(itertools.cycle(members), count):
        step = 0 if is_stacked else last.bounds.bottom + GAP - original.bounds.y
        new = copies(tree.preorder([original]), result, 0, step)
        result, last = _spliced(result, last, new, after=True), new[0]
        result = result if is_stacked else _pushed(result, last.bounds.y - GAP, last, GAP)
    return settled(layout, result, kit)


def swapped(layout: Layout, kit: Kit, one: Element, other: Element) -> Layout:
    """Each in the other's place."""
    tree = tree_of(layout)
    if one.parent != other.parent:
        one, other = in_flow(layout, one), in_flow(layout, other)
    if one in (other, *tree.ancestors(other)) or other in tree.ancestors(one):
        raise LayoutError("an element cannot change places with itself, or with what holds it")
    blocks: dict[int, list[Element]] = {}
    for old, new in ((one, other), (other, one)):
        root, *held = shifted(tree.preorder([new]), old.bounds.x - new.bounds.x, old.bounds.y - new.bounds.y)
        blocks |= {each.key: [] for each in tree.preorder([old])} | {old.key: [replace(root, parent=old.parent), *held]}
    return settled(layout, layout.with_elements(e for old in tree.preorder() for e in blocks.get(old.key, [old])), kit)


def moved_to(layout: Layout, kit: Kit, element: Element, anchor: Element, relation: str) -> Layout:
    """With the element "above" or "below" the anchor, which must lie in a stack."""
    tree, anchor = tree_of(layout), in_flow(layout, anchor)
    root, *held = tree.preorder([element])
    if anchor.parent is None or anchor.key in {each.key for each in (root, *held)}:
        raise LayoutError("it can only be moved above or below another element in a stack; drag it instead")
    rest = layout.without(each.key for each in (root, *held))
    return settled(
        layout, _spliced(rest, anchor, [replace(root, parent=anchor.parent), *held], relation == "below"), kit
    )


def in_columns(layout: Layout, kit: Kit, members: Sequence[Element], columns: int) -> Layout:
    """With these siblings in a grid. If they are all that their stack holds, it becomes that grid."""
    tree, result = tree_of(layout), layout
    parent = tree.parent(members[0])
    if not (parent and parent.stack):
        layout, parent = make_stack(layout, {member.key for member in members}, kit)
        result, members = layout, tree_of(layout).children(parent)
    elif len(members) < len(tree.children(parent)):
        id = next(unused_ids(layout.elements))
        parent = Element("group", members[0].box, id=id, parent=parent.id, is_group=True, sizing=("fill", "hug"))
        result = _spliced(layout, members[0], [parent], after=False)
    old = parent.stack or Stack("column", GAP)
    stack = Stack("grid" if columns > 1 else "column", max(old.gap, 12), padding=old.padding, columns=columns)
    grid = replace(parent, stack=stack, sizing=((parent.sizing or ("fixed",))[0].replace("hug", "fixed"), "hug"))  # type: ignore[arg-type]
    filling = (
        replace(m, parent=parent.id, sizing=("fill", "hug" if m.stack else (m.sizing or ("", "fixed"))[1]))
        for m in members
    )
    return settled(layout, result.updating([grid, *filling]), kit)
