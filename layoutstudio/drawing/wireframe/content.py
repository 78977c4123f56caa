"""Text, icons, pictures and maps."""

from layoutstudio.drawing.surface import Ink
from layoutstudio.drawing.words import draw_captioned_icon
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.parts.cells import inset
from layoutstudio.layout.text.font import text_width
from layoutstudio.layout.text.wrapping import fit_text, one_line

from .colours import CONTROL_RADIUS
from .painter import PartPainter, centred_square

# A map, in shares of its box.
_RIVER = ((0, 0.8), (0.2, 0.74), (0.42, 0.8), (0.62, 0.93), (0.68, 1), (0.52, 1), (0.38, 0.9), (0.2, 0.84), (0, 0.9))
_PARK = ((0.68, 0.2), (0.88, 0.17), (0.9, 0.42), (0.7, 0.47))
_MAIN_ROADS = (
    ((0, 0.62), (0.45, 0.58), (1, 0.46)),
    ((0.3, 0), (0.34, 0.59), (0.3, 1)),
    ((0.64, 0), (0.68, 0.53), (0.78, 1)),
)
_STREETS = (((0, 0.25), (0.65, 0.16), (1, 0.11)), ((0.13, 0), (0.15, 0.61)), ((0.33, 0.4), (0.66, 0.34)))
_LANES = (((0.91, 0.12), (0.94, 0.8)), ((0.5, 0.57), (0.53, 0.76), (1, 0.81)), ((0, 0.44), (0.33, 0.4)))


def _text(p: PartPainter, ink: Ink, bars: Ink) -> None:
    if p.text or p.element.icon:
        p.words(ink)
    else:
        p.bars(p.box, bars)


def text(p: PartPainter) -> None:
    c = p.colours
    usual = c.ink if p.style.bold else c.body
    _text(p, c.ink if p.variant == "strong" else c.muted if p.variant == "muted" else usual, c.border)


def heading(p: PartPainter) -> None:
    _text(p, p.colours.ink, p.colours.outline)


def link(p: PartPainter) -> None:
    """In a menu, where everything is a link, the accent would say nothing."""
    c = p.colours
    ink = c.body if p.lies_in("navbar", "sidebar", "footer", "tabs", "tab bar", "pagination") else c.accent
    _text(p, ink, ink.faded(0.25))
    if p.variant == "underlined" and p.text:
        room, (size, bold, align) = p.room, p.style
        block = fit_text(p.text, room.width, room.height, size, bold)
        for number, line in enumerate(block.lines):
            y = room.centre[1] - block.height / 2 + (number + 0.5) * block.pitch + 0.5 * block.size
            share = min(text_width(line, block.size, bold) / (room.width or 1), 1)
            p.bar(Box(room.x, y - 0.5, room.width, 2), share, p.word_ink(ink), align, 1)


def divider(p: PartPainter) -> None:
    box, (x, y) = p.box, p.box.centre
    if box.height > box.width and not p.text:
        p.rule(x - 0.5, box.y, 1, box.height)
    elif not p.text:
        p.rule(box.x, y - 0.5, box.width)
    else:
        length = (box.width - text_width(one_line(p.text), p.style.size, p.style.bold)) / 2 - 12
        p.rule(box.x, y - 0.5, length)
        p.rule(box.right - length, y - 0.5, length)
        p.label(one_line(p.text), box, p.style.size, p.colours.muted, p.style.bold)


def icon(p: PartPainter) -> None:
    """A box larger than 24 pixels is mostly an area to tap, so the icon grows more slowly than it."""
    c, square = p.colours, centred_square(p.box)
    size = min(square.width, 24 + 0.6 * (square.width - 36) * (square.width > 36))
    if p.variant == "circle":
        p.rect(square, c.accent_wash, None, square.width)
        size = 0.55 * square.width
    ink = c.body if p.variant == "normal" else c.accent
    draw_captioned_icon(p.surface, p.element.icon, p.text, p.box, size, p.style, p.word_ink(ink))


def avatar(p: PartPainter) -> None:
    c, square = p.colours, centred_square(p.box)
    radius = square.width / (2 if p.variant == "circle" else 5)
    if p.picture(square, radius):
        return
    p.rect(square, c.accent_wash if p.text else c.fill, None, radius)
    if words := p.text.split():
        initials = words[0] if len(words) == 1 and len(words[0]) <= 3 else "".join(w[0] for w in words[:2]).upper()
        p.label(initials, square, p.element.text_size or 0.38 * square.width, c.accent, p.style.bold)
    else:
        p.icon(
            p.element.icon or "account filled",
            *square.centre,
            0.62 * square.width,
            c.faint if square.width < 96 else c.outline,
        )


def image(p: PartPainter) -> None:
    """One that holds others is a backdrop."""
    c, box = p.colours, p.box
    radius = 0 if p.variant == "square" or p.spans_page else min(CONTROL_RADIUS, min(box[2:]) / 6)
    if p.picture(box, radius):
        _tag(p, box.bottom - 20)
        return
    p.frame(c.fill, None, radius)
    if p.is_full and not p.element.icon:
        p.words(c.muted)
        return
    name = "image-broken-variant" if p.options.picture else p.element.icon or "image"
    size = min(0.6 * min(box[2:]), 20 + min(box[2:]) / 8, 72)
    draw_captioned_icon(p.surface, name, p.text, box, size, p.style, c.faint)


def _tag(p: PartPainter, y: float) -> None:
    """Its words on a white pill, which can be read over a picture."""
    if words := one_line(p.text):
        size, bold, _ = p.style
        width = min(text_width(words, size, bold) + 20, p.box.width - 8)
        pill = Box(p.box.centre[0] - width / 2, y - size, width, 2 * size)
        p.rect(pill, p.colours.paper, p.colours.border, size)
        p.label(words, inset(pill, 6, 0, 6), size, p.colours.ink, bold)


def video(p: PartPainter) -> None:
    c, box = p.colours, p.box
    corner = 0 if p.spans_page else CONTROL_RADIUS
    if not p.picture(box, corner):
        p.frame(c.fill, None, corner)
    radius = min(28, 0.3 * min(box[2:]))
    p.circle(*box.centre, radius, c.paper)
    p.icon(p.element.icon or "play filled", *box.centre, 1.2 * radius, c.body)
    if box.height >= 120:
        track = Box(box.x + 16, box.bottom - 18, box.width - 32, 4)
        p.rect(track, c.outline, None, 2)
        p.rect(
            track._replace(width=track.width * (0.3 if p.options.value is None else p.options.value)), c.solid, None, 2
        )
    _tag(p, box.y + min(26, box.height / 2))


def street_map(p: PartPainter) -> None:
    c, box = p.colours, p.box

    def placed(shares: tuple[Point, ...]) -> list[Point]:
        return [(box.x + x * box.width, box.y + y * box.height) for x, y in shares]

    p.frame(c.fill, None, 0 if p.spans_page else CONTROL_RADIUS)
    p.surface.polygon(placed(_RIVER), c.accent.faded(0.13))
    p.surface.polygon(placed(_PARK), c.outline.faded(0.45))
    width = min(min(box[2:]) / 32, 8)
    for roads, share in ((_STREETS + _LANES, 0.45), (_MAIN_ROADS, 1)):
        for road in roads:
            p.surface.line(placed(road), (c.border if c.is_ghost else c.paper).stroke(width * share))
    size, (x, y) = min(40, 0.5 * min(box[2:])), box.centre
    p.icon(p.element.icon or "location filled", x, y - 0.25 * size, size, c.accent)
    _tag(p, y + 0.25 * size + p.style.size + 2)
