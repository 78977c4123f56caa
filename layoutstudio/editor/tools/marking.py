"""Boxing the things in a picture: with a click on a block, or with a loose drag around it."""

from dataclasses import replace

from layoutstudio.drawing.elements import paint_order
from layoutstudio.drawing.frames import MOST_AVOIDED, placed_tags
from layoutstudio.layout import edits, review
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element

from .gesture import Pointer, ToolContext


def block_at(context: ToolContext, pointer: Pointer) -> Box | None:
    """The block of ink under the pointer, up to the user's boxes above and below. None if Ctrl is down."""
    ink = None if pointer.ctrl else context.assistant.ink()
    if ink is None or (block := ink.block_at(pointer.at)) is None:
        return None
    own = (element.bounds for element in review.own_boxes(context.document.layout))
    taken, level = [box for box in own if review.marks_the_same(box, block)], pointer.at[1]
    top = max((box.bottom for box in taken if box.bottom <= level), default=block.y)
    bottom = min((box.y for box in taken if box.y >= level), default=block.bottom)
    free = Box.between((block.x, top), (block.right, bottom))
    return (ink.snap(free) or free).intersection(free) if taken else block


def tagged_at(context: ToolContext, pointer: Pointer) -> Element | None:
    """The box whose tag is under the pointer. A line of text is thinner than its tag, and harder to hit."""
    if not context.document.is_labelling:
        return None
    layout = context.document.layout
    tags = placed_tags(paint_order(layout), layout, 1 / pointer.pixel) if len(layout.elements) <= MOST_AVOIDED else []
    return next((element for element, tag in reversed(tags) if tag.holds(pointer.at)), None)


def snapped(context: ToolContext, box: Box, pointer: Pointer) -> Box:
    """Tight around the ink inside it, unless Ctrl is down."""
    ink = None if pointer.ctrl else context.assistant.ink()
    return (ink and ink.snap(box)) or box


def mark(context: ToolContext, element: Element) -> None:
    """Adds a box in place of the ghosts that it covers. Without a class, it takes the largest one's, or a guess.

    One that came with its class is not selected, or the key for the next box's class would relabel it.
    """
    selected = [] if element.label else [element.key]
    document, start = context.document, context.document.history.layout
    covered = review.ghosts_within(start, element.bounds)
    if covered and not element.label:
        element = replace(element, label=max(covered, key=lambda ghost: ghost.bounds.area).label, guessed=True)
    context.tool_done()
    document.edit("Draw", document.mode.add(edits.delete(start, {g.key for g in covered}), [element]), selected)
    if not element.label:
        context.assistant.guess_label(element.key, apply=True)
