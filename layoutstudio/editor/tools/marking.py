"""Boxing the things in a picture: with a click on a block, or with a loose drag around it."""

from dataclasses import replace

from layoutstudio.layout import edits, review
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element

from .gesture import Pointer, ToolContext


def block_at(context: ToolContext, pointer: Pointer) -> Box | None:
    """The block of ink under the pointer, unless Ctrl is down."""
    ink = None if pointer.ctrl else context.assistant.ink()
    return ink.block_at(pointer.at) if ink else None


def snapped(context: ToolContext, box: Box, pointer: Pointer) -> Box:
    """Tight around the ink inside it, unless Ctrl is down."""
    ink = None if pointer.ctrl else context.assistant.ink()
    return (ink and ink.snap(box)) or box


def mark(context: ToolContext, element: Element) -> None:
    """Adds a box in place of the ghosts that it covers. Without a class, it takes the largest one's, or a guess."""
    document, start = context.document, context.document.history.layout
    covered = review.ghosts_within(start, element.bounds)
    if covered and not element.label:
        element = replace(element, label=max(covered, key=lambda ghost: ghost.bounds.area).label, guessed=True)
    context.tool_done()
    document.edit("Draw", document.mode.add(edits.delete(start, {g.key for g in covered}), [element]), [element.key])
    if not element.label:
        context.assistant.guess_label(element.key, apply=True)
