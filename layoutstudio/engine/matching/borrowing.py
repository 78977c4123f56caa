"""Puts a block or a whole screen from the library in the place of a sketch, with the user's content in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from layoutstudio.engine.proposal import Proposal
from layoutstudio.layout import edits
from layoutstudio.layout.blocks import cut_out
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.groups import fit_groups
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.making_room import make_room
from layoutstudio.layout.model import Element, Layout, new_key
from layoutstudio.layout.nesting import reparent
from layoutstudio.layout.patterns.building import FULL_BUTTONS_BELOW
from layoutstudio.layout.patterns.fitting import MARGIN, fitted_block, fitted_screen, is_band
from layoutstudio.layout.stacks import reflow
from layoutstudio.layout.tree import Keys, Tree

from .counterparts import counterparts, has_content, own_words, with_contents

NEARLY_FULL = 0.8  # a sketch that takes this share of the room across is meant to take it all
GAP = 8
MOST_QUOTED = 5
PAGE_BARS = ("navbar", "sidebar", "tab bar", "footer")


@dataclass(frozen=True)
class Replacement(Proposal):
    """A proposal that is taken whole, for the one layout that it was made for. `result` is what that becomes."""

    result: Layout = field(kw_only=True)
    is_redesign = True

    def applied(self, layout: Layout) -> Layout:
        return self.result

    def inserted(self, layout: Layout) -> Layout:
        return self.result

    def split(self, key: int, layout: Layout) -> tuple[Proposal, Proposal]:
        return self, Proposal()


def borrowed_structure(source: Layout, layout: Layout, keys: Keys | None, kit: Kit) -> Replacement:
    """`source` in the place of the elements of these keys, or of the whole page."""
    tree = Tree(layout.elements)
    roots = [root for root in (tree.children(None) if keys is None else tree.outermost(keys)) if root.box]
    if keys is not None and not roots:
        raise LayoutError("the elements that were searched for are gone; search again")
    rest = _without_sketch(layout, roots)
    staying = {element.key for element in rest.elements}
    sketch = [element for element in tree.preorder(roots) if element.box]
    leaving = [element for element in sketch if element.key not in staying]
    if sketch and not leaving:
        raise LayoutError("all of that is locked or part of a component; unlock or detach what should be replaced")
    if keys is None:
        place, mine = layout.canvas, layout
        design = fitted_screen(source, layout.width, kit)
    else:
        place, mine = _place(layout, roots, source), cut_out(layout, keys)
        design = fitted_block(source, place.width, kit)
    design = design.with_elements(map(_untied, edits.copies(design.elements, layout)))
    pairs = counterparts(mine, design, kit)
    spare = [element for element in leaving if has_content(element) and element.key not in pairs]
    kept = [element for element in sketch if element.key in staying and not element.is_group]
    filled = with_contents(design, [(element, pairs[element.key]) for element in leaving if element.key in pairs])
    filled = filled.without(pairs[e.key].key for e in kept if e.key in pairs and _is_leaf(pairs[e.key], design))
    if not filled.placed:
        raise LayoutError("that design has no element that this one lacks")
    filled = reflow(design, filled, kit)
    if spare:
        filled = _with_spare(filled, spare, edits.bounds_of(sketch), kit)
    if keys is None:
        result = _with_screen(rest, design, filled, kept)
    else:
        result = _with_block(layout, rest, roots, filled, place, kept, kit)
    changed = {element.key for element in result.changed_since(layout)}
    return Replacement(
        tuple(element for element in result.elements if element.key in changed),
        frozenset(element.key for element in layout.elements) - {element.key for element in result.elements},
        note=_note(spare, kept),
        result=result,
    )


def _without_sketch(layout: Layout, roots: Sequence[Element]) -> Layout:
    """Components stay as locked elements do, since other pages depend on them."""
    held = layout.updating(replace(e, locked=True) for e in layout.elements if e.instance or e.component is not None)
    staying = {element.key for element in edits.delete(held, {root.key for root in roots}).elements}
    return layout.with_elements(element for element in layout.elements if element.key in staying)


def _untied(element: Element) -> Element:
    """Without its ties to the file that it came from. Its words are placeholders here."""
    return replace(element, link=None, component=None, instance=None, extra={}, sample=bool(element.text))


def _is_leaf(element: Element, layout: Layout) -> bool:
    return not Tree(layout.elements).children(element)


def _place(layout: Layout, roots: Sequence[Element], source: Layout) -> Box:
    """Where the sketch lies, with the margins evened if it is nearly as wide as its parent or the page."""
    box, parent = edits.bounds_of(roots), Tree(layout.elements).parent(roots[0])
    if parent and (parent.stack or parent.is_group):
        return box
    room = parent.bounds if parent and parent.box else layout.canvas
    if box.width < NEARLY_FULL * room.width:
        return Box(round(box.x), round(box.y), round(box.width), box.height)
    margin = 0 if is_band(source) else max(round((room.width - box.width) / 2 / MARGIN), 1) * MARGIN
    return Box(room.x + margin, round(box.y), max(room.width - 2 * margin, 1), box.height)


def _with_spare(design: Layout, spare: Sequence[Element], sketch: Box, kit: Kit) -> Layout:
    """Puts the user's elements that have no counterpart into the design's largest column, or else below the design."""
    tree, whole = Tree(design.elements), edits.bounds_of(design.elements)
    columns = (e for e in design.elements if e.stack and e.stack.direction == "column" and tree.children(e)[1:])
    host = max((c for c in columns if c.bounds.width > whole.width / 3), key=lambda c: c.bounds.area, default=None)
    room, y, after = host.bounds if host else whole, whole.bottom + GAP, design
    for element in sorted(spare, key=lambda element: element.bounds.y):
        box = Box(room.x, y, min(element.bounds.width, room.width), element.bounds.height)
        fills = host and (box.width > room.width / 2 or (element.label == "button" and room.width < FULL_BUTTONS_BELOW))
        free = replace(element.at(box), key=new_key(), id=None, parent=None, stack=None)
        after, y = after.adding([replace(free, sizing=("fill", "fixed") if fills else None)]), box.bottom + GAP
        if host:  # as far down as it was in the sketch
            down = sketch.carry(element.bounds.centre, room)[1] if sketch.area else room.bottom
            following = next((child for child in tree.children(host) if child.bounds.centre[1] > down), None)
            after = reparent(after, {free.key}, host, None if element.label == "button" else following)
    return reflow(design, after, kit)


def _clear_of(elements: Sequence[Element], kept: Sequence[Element]) -> list[Element]:
    """Moved down until they cover none of the kept elements."""
    start = box = edits.bounds_of(elements)
    for other in sorted((element.bounds for element in kept), key=lambda other: other.y):
        if other.grown(-0.5).intersection(box):
            box = box._replace(y=other.bottom + GAP)
    return [element.at(element.bounds.moved(0, box.y - start.y)) for element in elements]


def _with_screen(rest: Layout, design: Layout, filled: Layout, kept: Sequence[Element]) -> Layout:
    """A bar that stays takes the place of the design's. The page grows if the content needs that."""
    bars, tree = {e.label for e in kept if e.label in PAGE_BARS}, Tree(filled.elements)
    filled = edits.delete(filled, {root.key for root in tree.children(None) if root.label in bars})
    tree = Tree(filled.elements)
    content = tree.preorder(root for root in tree.children(None) if root.label not in (*PAGE_BARS, "dialog", "sheet"))
    page = replace(filled, height=design.height)
    if content:
        inside = {e.key for e in Tree(rest.elements).subtrees({e.key for e in kept if e.label in PAGE_BARS})}
        moved = _clear_of(content, [e for e in kept if e.key not in inside or e.label == "navbar"])
        page = page.updating(moved)
        before = [element for element in design.elements if element.key in {each.key for each in content}] or content
        page = make_room(page, {element.key for element in content}, edits.bounds_of(before))
    height = max(page.height, *(element.bounds.bottom for element in kept), 1)
    return fit_groups(replace(rest, height=height, elements=(*page.elements, *rest.elements)))


def _with_block(
    layout: Layout, rest: Layout, roots: Sequence[Element], block: Layout, place: Box, kept: Sequence[Element], kit: Kit
) -> Layout:
    """The block takes the sketch's place in its parent, and what lies below makes room."""
    tree, width = Tree(layout.elements), edits.bounds_of(block.elements).width
    x = max(min(place.x + (place.width - width) / 2, layout.width - width), 0)
    elements = _clear_of([e.at(e.bounds.moved(round(x), place.y)) for e in block.elements], kept)
    parent, tops = tree.parent(roots[0]), {element.key for element in Tree(elements).children(None)}
    if parent and (parent.locked or parent.instance):
        parent = None
    across = roots[0].sizing[0] if roots[0].sizing and roots[0].sizing[0] == "fill" else "fixed"
    elements = [replace(e, sizing=(across, e.sizing[1])) if e.key in tops and e.sizing else e for e in elements]
    after = reparent(layout.adding(elements), tops, parent, None if kept else roots[0])
    gone = {e.key for e in layout.elements} - {e.key for e in rest.elements}
    return make_room(reflow(layout, after.without(gone), kit), tops, edits.bounds_of(roots), layout)


def _note(spare: Sequence[Element], kept: Sequence[Element]) -> str:
    sentences = []
    if spare:
        names = [f"“{' '.join(words.split())[:30]}”" if (words := own_words(e)) else f"your {e.label}" for e in spare]
        listed = ", ".join(names[:MOST_QUOTED]) + f" and {len(names) - MOST_QUOTED} more" * (len(names) > MOST_QUOTED)
        sentences.append(f"That design has no place for {listed}, so {'they were' if names[1:] else 'it was'} added.")
    if kept:
        sentences.append("Locked elements and components stay as they are.")
    return " ".join(sentences)
