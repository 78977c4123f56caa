"""A pattern as a layout, which is how a library stores it and a drag carries it. A mark says that it is one."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from layoutstudio.layout.blocks import cut_out, with_one_root
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout
from layoutstudio.layout.tree import Keys

from .library import DESKTOP, PHONE, Pattern, all_patterns, build_pattern

MARK = "layoutstudio_pattern"  # the layout's field that holds it
MARK_VERSION = 1
MAX_TITLE = 80
PHONE_BLOCK_WIDTH = 358


class PatternMark(msgspec.Struct, frozen=True):
    """What a library knows of a pattern besides its elements."""

    version: int
    title: str
    is_block: bool
    name: str = ""  # of a shipped pattern; empty for one that the user saved
    tags: tuple[str, ...] = ()


def read_mark(value: object) -> PatternMark | None:
    """None for anything but a mark of a version that is known. The layout is then a design like any other."""
    try:
        mark = None if value is None else msgspec.convert(value, PatternMark)
    except msgspec.ValidationError:
        return None
    return mark if mark and mark.version <= MARK_VERSION else None


def mark_of(layout: Layout) -> PatternMark | None:
    return read_mark(layout.extra.get(MARK))


def unmarked(layout: Layout) -> Layout:
    """A copy to edit is no longer the pattern."""
    return replace(layout, extra={}) if mark_of(layout) else layout


def _marked(layout: Layout, mark: PatternMark) -> Layout:
    return replace(layout, extra={"id": mark.title, MARK: msgspec.json.decode(msgspec.json.encode(mark))})


def stored_pattern(pattern: Pattern, width: float | None = None) -> Layout:
    mark = PatternMark(MARK_VERSION, pattern.title, not pattern.is_screen, pattern.name, pattern.tags)
    return _marked(build_pattern(pattern, width), mark)


def stored_forms(pattern: Pattern) -> Iterator[Layout]:
    """The pattern at each width that it is searched at."""
    yield stored_pattern(pattern)
    if pattern.is_screen:
        yield stored_pattern(pattern, (DESKTOP if pattern.device == "phone" else PHONE)[0])
    elif pattern.device == "desktop" and pattern.usual_width > 2 * PHONE_BLOCK_WIDTH:
        yield stored_pattern(pattern, PHONE[0] if pattern.usual_width == DESKTOP[0] else PHONE_BLOCK_WIDTH)


def shipped_pattern(layout: Layout) -> Pattern | None:
    """The pattern that a layout was built from, if it is still shipped."""
    mark = mark_of(layout)
    return next((pattern for pattern in all_patterns() if pattern.name == mark.name), None) if mark else None


def own_pattern(layout: Layout, keys: Keys, title: str) -> Layout:
    """These elements as a pattern, without their locks or their ties to the file's pages and components."""
    if not 0 < len(title := " ".join(title.split())) <= MAX_TITLE:
        raise LayoutError(f"a pattern needs a name of 1 to {MAX_TITLE} characters")
    block = cut_out(layout, keys)
    if not block.placed:
        raise LayoutError("select the elements of the pattern first")
    free = (replace(e, locked=False, link=None, component=None, instance=None, extra={}) for e in block.elements)
    return _marked(with_one_root(block.with_elements(free)), PatternMark(MARK_VERSION, title, is_block=True))
