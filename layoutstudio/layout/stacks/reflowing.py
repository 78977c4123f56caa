"""Lays out again the stacks that an edit touched."""

from dataclasses import replace

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.groups import fit_groups
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.properties import Sizing
from layoutstudio.layout.tree import Keys, Tree, tree_of

from .content import Measurer, fitted_to_words
from .taffy import FlexNode, FlexStyle, solve

FIXED: tuple[Sizing, Sizing] = ("fixed", "fixed")
DUST = 0.02  # Taffy computes in single precision


def reflow(before: Layout, after: Layout, kit: Kit, floating: Keys = ()) -> Layout:
    """`after`, with boxes fitted to changed words, and the stacks and groups around each change laid out again.

    Locked and `floating` elements keep their place in the flow, but stay where they are.
    """
    if before.elements is after.elements or not any(e.stack or e.text is not None for e in after.elements):
        return after
    old = {element.key: element for element in before.elements}
    changed = [element for element in after.elements if old.get(element.key) is not element]
    measurer, tree = Measurer(after, kit), tree_of(after)
    if _is_plain_move(before, after, tree):
        return after
    worded = (element for element in changed if element.text and not tree.children(element))
    if refitted := [new for e in worded if (new := fitted_to_words(old.get(e.key), e, after, measurer)) is not e]:
        after = after.updating(refitted)
    if not any(element.stack for element in after.elements):
        return fit_groups(after) if refitted else after
    after = fit_groups(after)
    return lay_out(after, _touched(before, after), kit, floating)


def lay_out(layout: Layout, keys: Keys, kit: Kit, floating: Keys = ()) -> Layout:
    """Lays out the stacks that these elements are, or lie in."""
    measurer = Measurer(layout, kit)
    while keys:
        tree, moved = tree_of(layout), dict[int, Element]()
        roots = _roots(tree, keys)
        depths = [len(tree.ancestors(root)) for root in roots]
        deepest = max(depths, default=0)
        innermost = [root for root, depth in zip(roots, depths, strict=True) if depth == deepest]
        for root in innermost:
            _place(tree, root, solve(_node(tree, root, None, measurer, floating)), floating, moved)
        keys = {root.key for root, depth in zip(roots, depths, strict=True) if depth < deepest}
        if moved:
            # A group around a stack follows it, and may itself lie in a stack. Only going outward ends for sure:
            # a group inside, with a locked member, never gets to where its stack puts it.
            laid_out = layout.updating(moved.values())
            layout = fit_groups(laid_out)
            if layout is not laid_out:
                around = {above.key for root in innermost for above in tree.ancestors(root)}
                keys |= {element.key for element in layout.changed_since(laid_out) if element.key in around}
    return layout


def _is_plain_move(before: Layout, after: Layout, tree: Tree) -> bool:
    """Whether the edit only moved things, and each child of a stack went along with its stack."""
    shifts: dict[int, tuple[float, float]] = {}
    for old, new in zip(before.elements, after.elements, strict=False):
        if old is not new:
            if not (old.box and new.box and new.is_moved(old)):
                return False
            shifts[new.key] = new.box.x - old.box.x, new.box.y - old.box.y
    for element in after.elements:
        if element.stack or element.is_group:
            dx, dy = shifts.get(element.key, (0, 0))
            own = (shifts.get(child.key, (0, 0)) for child in tree.children(element))
            if any(abs(x - dx) + abs(y - dy) > DUST for x, y in own):
                return False
    return len(before.elements) == len(after.elements)


def _touched(before: Layout, after: Layout) -> set[int]:
    """The keys of the elements that changed, and of the containers that lost or reordered children."""
    if len(before.elements) == len(after.elements):
        pairs = [(old, new) for old, new in zip(before.elements, after.elements, strict=True) if old is not new]
        if all(old.key == new.key and old.parent == new.parent for old, new in pairs):
            return {new.key for _, new in pairs}
    olds, earlier, tree = {element.key: element for element in before.elements}, Tree(before.elements), tree_of(after)
    return {
        element.key
        for element in after.elements
        if olds.get(element.key) is not element
        or (element.stack and [c.key for c in tree.children(element)] != [c.key for c in earlier.children(element)])
    }


def _is_live(element: Element) -> bool:
    return element.stack is not None and element.box is not None and not element.locked


def _roots(tree: Tree, keys: Keys) -> list[Element]:
    """The outermost stacks whose layout depends on these elements."""
    roots, seen = [], set[int]()
    for element in tree.elements:
        if element.key not in keys:
            continue
        while element.key not in seen:
            seen.add(element.key)
            if (parent := tree.parent(element)) and _is_live(parent):
                element = parent
            elif _is_live(element):
                roots.append(element)
    return roots


def _node(tree: Tree, element: Element, parent: Element | None, measurer: Measurer, floating: Keys) -> FlexNode:
    box, (across, down) = element.bounds, element.sizing or FIXED
    if element.locked or element.key in floating or (element.is_group and not element.stack):
        if parent:
            return FlexNode(element.key, FlexStyle(None, box.width, box.height))
        across, down = FIXED
    held = [child for child in tree.children(element) if child.box] if element.stack else ()
    content = None if element.stack or tree.children(element) else measurer.content(element)
    hugs = bool(held or content)
    fills_across = across == "fill" and parent is not None and _has_room(tree, parent, 0)
    fills_down = down == "fill" and parent is not None and _has_room(tree, parent, 1)
    width = None if fills_across or (across == "hug" and hugs) else box.width
    rewraps = content is not None and content.words.wraps and width is None
    height = None if fills_down or (down == "hug" and hugs) or rewraps else box.height
    if content and not content.words.wraps and not fills_down and height is None:
        height = content.words.height
    direction = parent.stack.direction if parent and parent.stack else None
    style = FlexStyle(
        element.stack,
        width,
        height,
        (fills_across and direction == "row") or (fills_down and direction == "column"),
        width is None and direction == "row",
        fills_across if direction == "column" else fills_down,
        fills_across and direction == "grid",
    )
    children = [_node(tree, child, element, measurer, floating) for child in held]
    return FlexNode(element.key, style, children, content if width is None or height is None else None)


def _has_room(tree: Tree, parent: Element, axis: int) -> bool:
    """Whether a stack has a size along this axis that a child can fill. If not, the child keeps the size it has."""
    assert parent.stack
    direction = parent.stack.direction
    if direction == "row" and parent.stack.wrap and axis == 0:
        return False
    if (parent.sizing or FIXED)[axis] != "hug" and (direction, axis) != ("grid", 1):
        return True
    if direction == ("row", "column")[axis]:
        return False
    return any((child.sizing or FIXED)[axis] != "fill" for child in tree.children(parent))


def _place(tree: Tree, root: Element, boxes: dict[int, Box], floating: Keys, moved: dict[int, Element]) -> None:
    """Adds to `moved` each element whose box differs from the solved one."""
    pending = [(root, root.bounds.x, root.bounds.y)]
    for element, left, top in pending:
        if element.box is None or element.locked or (element.key in floating and element is not root):
            continue
        x, y, width, height = element.box
        if solved := boxes.get(element.key):
            left, top = left + solved.x, top + solved.y
            box = Box(_settled(left, x), _settled(top, y), _settled(solved[2], width), _settled(solved[3], height))
        else:
            box = Box(left, top, width, height)
        if box != element.box:
            moved[element.key] = element.at(box)
        for child in tree.children(element):
            if child.key in boxes:
                pending.append((child, box.x, box.y))
            elif child.box and (box.x != x or box.y != y):  # a container that is no stack carries its children along
                pending.append((child, child.box.x + box.x - x, child.box.y + box.y - y))


def _settled(value: float, old: float) -> float:
    return old if -DUST < value - old < DUST else round(value * 100) / 100


def with_sizing(element: Element, axis: int, sizing: Sizing) -> Element:
    across, down = element.sizing or FIXED
    return replace(element, sizing=(across, sizing) if axis else (sizing, down))
