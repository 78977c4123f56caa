"""The pattern library's screens and blocks as flat pages, at each viewport's width."""

from collections.abc import Iterator
from dataclasses import replace

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.patterns import Pattern, all_patterns, build_pattern

MAX_PHONE_WIDTH = 600
MARGIN = 0.05  # of the page's width, around a block


def library_screens(kit: Kit) -> Iterator[Layout]:
    for viewport in kit.viewports:
        yield from (_flat(pattern, viewport.width, 0) for pattern in all_patterns() if pattern.is_screen)


def library_blocks(kit: Kit) -> Iterator[Layout]:
    for viewport in (kit.viewports[0], kit.viewports[-1]):
        margin = round(MARGIN * viewport.width)
        yield from (_flat(pattern, viewport.width, margin) for pattern in all_patterns() if not pattern.is_screen)


def _flat(pattern: Pattern, width: float, margin: float) -> Layout:
    """Without parents and stacks, and without the sections, which mostly only hold margins."""
    built = build_pattern(pattern, width - 2 * margin)
    elements = (
        replace(element.at(element.bounds.moved(margin, margin)), id=None, parent=None, stack=None, sizing=None)
        for element in built.placed
        if element.label != "section"
    )
    is_native = (pattern.device == "phone") == (width < MAX_PHONE_WIDTH)
    extra = {"id": f"{pattern.name} {width:g}", "source": "patterns" if is_native else "resized patterns"}
    return Layout(width, built.height + 2 * margin, tuple(elements), built.kit, extra)
