"""Lays out a block or a screen from a library for the width of the place where it goes."""

from dataclasses import replace

from layoutstudio.layout import edits
from layoutstudio.layout.blocks import cut_out, with_one_root
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.resizing import Resizer
from layoutstudio.layout.stacks import reflow
from layoutstudio.layout.tree import tree_of

from .library import MAX_WIDTH, MIN_WIDTH, build_pattern
from .stored import shipped_pattern

MARGIN = 16  # between a block and the page's sides
BANDS = ("navbar", "tab bar", "footer", "section", "sheet")  # reach from side to side
MOST_SQUEEZED = 0.6  # a wide block that has less of its width than this is rearranged
LEAST_WIDTH = 120


def fitted_screen(source: Layout, width: float, kit: Kit) -> Layout:
    if (pattern := shipped_pattern(source)) and MIN_WIDTH <= width <= MAX_WIDTH:
        return build_pattern(pattern, width)
    return Resizer(_unlocked(source), kit).at(width).layout


def fitted_block(source: Layout, width: float, kit: Kit) -> Layout:
    """Its first element holds the others, and lies at the origin."""
    width = min(max(round(width), min(LEAST_WIDTH, source.width)), MAX_WIDTH)
    if (pattern := shipped_pattern(source)) and width >= MIN_WIDTH:
        return build_pattern(pattern, width)
    block = with_one_root(_unlocked(source))
    if abs(width - block.width) < 1:
        return block
    root, is_squeezed = block.elements[0], width < MOST_SQUEEZED * block.width and block.width > 2 * MIN_WIDTH
    stretches = len(block.elements) == 1 or (root.stack and not is_squeezed)
    block = _stretched(block, width, kit) if stretches else _rearranged(block, width, kit)
    return with_one_root(cut_out(block, {element.key for element in block.elements}))


def is_band(block: Layout) -> bool:
    return tree_of(block).children(None)[0].label in BANDS


def usual_block(source: Layout, page: Layout, kit: Kit) -> Layout:
    """The block as it is dropped onto a page: no wider than the room between the margins."""
    return fitted_block(source, page.width if is_band(source) else min(source.width, page.width - 2 * MARGIN), kit)


def _unlocked(layout: Layout) -> Layout:
    return layout.with_elements(replace(element, locked=False) for element in layout.elements if element.box)


def _stretched(block: Layout, width: float, kit: Kit) -> Layout:
    """The stacks share out the new width. Pictures keep their proportions."""
    wider = reflow(block, edits.stretch(block, {block.elements[0].key}, 0, width), kit)
    pictures = [
        new.at(new.bounds._replace(height=round(old.bounds.height * min(new.bounds.width / old.bounds.width, 1.5))))
        for old, new in zip(block.elements, wider.elements, strict=True)
        if old.label in ("image", "video") and old.bounds.width and not old.stack
    ]
    return reflow(wider, wider.updating(pictures), kit)


def _rearranged(block: Layout, width: float, kit: Kit) -> Layout:
    """`resize` takes pages, so the block gets one with margins."""
    margin = 0 if is_band(block) else MARGIN
    moved = (element.at(element.bounds.moved(margin, margin)) for element in block.elements)
    page = Layout(max(block.width + 2 * margin, LEAST_WIDTH), block.height + 2 * margin, tuple(moved), kit.name)
    return Resizer(page, kit).at(min(max(width + 2 * margin, LEAST_WIDTH), MAX_WIDTH)).layout
