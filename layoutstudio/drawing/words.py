"""Draws an element's own words and icon, in any kit."""

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.parts.catalog import ALIGN_SHARE, TextStyle
from layoutstudio.layout.parts.measuring import ICON_GAP, ICON_SIZE
from layoutstudio.layout.text.font import line_height, text_width
from layoutstudio.layout.text.wrapping import fit_text

from .icons import PLACEHOLDER, find_icon
from .surface import Ink, Surface


def draw_words(
    surface: Surface, text: str, room: Box, style: TextStyle, ink: Ink, centred: bool = True, icon: str | None = None
) -> float:
    """Wraps the words into `room`, from its top or `centred`, and returns where they end.

    `icon` goes left of their first line, which may be outside `room`: `text_box` leaves the space for it.
    """
    size, bold, align = style
    block = fit_text(text, room.width, room.height, size, bold)
    is_snug = len(block.lines) == 1 and room.height < 1.9 * line_height(size)
    top = room.y + (room.height - block.height) / 2 if centred or is_snug else room.y
    anchor = room.x + room.width * ALIGN_SHARE[align]
    if size > 0 and text.strip():
        surface.text_block(block, anchor, top, ink, bold, align)
    if icon:
        widest = max(text_width(line, block.size, bold) for line in block.lines)
        gap = ICON_GAP if text or align != "center" else ICON_GAP / 2  # alone, it lies in the very middle
        x = anchor - widest * ALIGN_SHARE[align] - (gap + ICON_SIZE / 2) * size
        draw_icon(surface, icon, x, top + block.pitch / 2, ICON_SIZE * size, ink)
    return top + block.height


def draw_icon(surface: Surface, name: str | None, x: float, y: float, size: float, ink: Ink) -> None:
    """By any name that `find_icon` knows. For another, a faint placeholder."""
    if size > 0:
        exact = find_icon(name)
        surface.glyph(exact or PLACEHOLDER, x, y, size, ink if exact else ink.faded(0.2))


def draw_captioned_icon(
    surface: Surface, name: str | None, text: str, box: Box, size: float, style: TextStyle, ink: Ink
) -> None:
    """An icon of at most `size` in the middle of `box`, with the words under it."""
    caption = fit_text(text, box.width, box.height / 2, style.size, style.bold).height if text else 0
    size = max(min(size, box.width, box.height - caption), 0)
    top = box.y + (box.height - size - caption) / 2
    draw_icon(surface, name, box.centre[0], top + size / 2, size, ink)
    if text:
        draw_words(surface, text, Box(box.x, top + size, box.width, caption), style, ink)
