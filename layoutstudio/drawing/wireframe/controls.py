"""Buttons, fields and the other parts that take input."""

from layoutstudio.drawing.surface import Ink
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.parts.cells import inset
from layoutstudio.layout.text.font import line_height

from .colours import CONTROL_RADIUS
from .painter import PartPainter, arc, centred_square

DEFAULT_VALUE = 0.6  # of a slider or a progress bar


def button(p: PartPainter) -> None:
    c = p.colours
    fill, border, ink = {
        "primary": (c.solid, None, c.on_solid),
        "plain": (c.paper, c.outline, c.ink),
        "text": (None, None, c.accent),
    }[p.variant]
    if p.options.disabled:
        fill, border, ink = fill and c.fill, None, c.muted
    if fill:
        p.frame(fill, border, min(CONTROL_RADIUS, p.box.height / 4))
    _words_or_bar(p, ink, ink.faded(0.55), 0.5)


def badge(p: PartPainter) -> None:
    c = p.colours
    fill, border, ink = {
        "soft": (c.accent_wash, None, c.accent),
        "solid": (c.solid, None, c.on_solid),
        "plain": (c.paper, c.outline, c.body),
    }[p.variant]
    p.frame(fill, border, 20)
    _words_or_bar(p, ink, ink.faded(0.35), 0.7)


def _words_or_bar(p: PartPainter, ink: Ink, bar: Ink, share: float) -> None:
    if p.text or p.element.icon:
        p.words(ink)
    else:
        p.bar(p.room, share, bar, p.style.align, 6)


def _field(p: PartPainter, border: Ink) -> None:
    p.frame(p.colours.fill if p.options.disabled else p.colours.paper, border, min(CONTROL_RADIUS, p.box.height / 4))


def text_input(p: PartPainter) -> None:
    c = p.colours
    _field(p, c.accent.stroke(2) if p.variant == "focused" else c.outline)
    ink = c.muted.faded(0.85) if p.variant == "empty" else c.ink
    p.words(ink, centred=p.box.height < 3.5 * line_height(p.style.size))


def select(p: PartPainter) -> None:
    _field(p, p.colours.outline)
    p.words(p.colours.ink)
    size = min(20, p.box.height, p.box.width / 2)
    p.icon("chevron-down", p.box.right - min(19, p.box.width / 2), p.box.centre[1], size, p.colours.muted)


def _mark_box(p: PartPainter) -> Box:
    """Where a checkbox's or a radio button's mark lies. Draws the words beside it."""
    box, side = p.box, min(p.box.width, p.box.height, 20)
    has_caption = bool(p.text or p.element.icon) or box.width > 3 * max(side, box.height / 2)
    if has_caption:
        _words_or_bar(p, p.colours.body, p.colours.fill, 0.7)
    return Box(box.x if has_caption else box.centre[0] - side / 2, box.centre[1] - side / 2, side, side)


def checkbox(p: PartPainter) -> None:
    c, mark = p.colours, _mark_box(p)
    if p.options.checked:
        p.rect(mark, c.solid, None, mark.width / 4)
        tick = [
            (mark.x + x * mark.width, mark.y + y * mark.width) for x, y in ((0.27, 0.52), (0.44, 0.68), (0.74, 0.34))
        ]
        p.surface.line(tick, c.on_solid.stroke(mark.width / 10, rounded=True))
    else:
        p.rect(mark, c.paper, c.faint.stroke(1.5), mark.width / 4)


def radio(p: PartPainter) -> None:
    c, mark = p.colours, _mark_box(p)
    p.rect(mark, c.paper, (c.accent if p.options.checked else c.faint).stroke(1.5), mark.width)
    if p.options.checked:
        p.circle(*mark.centre, mark.width / 4, c.accent)


def switch(p: PartPainter) -> None:
    c, box = p.colours, p.box
    has_caption = bool(p.text or p.element.icon) or box.width > 4 * box.height
    height = min(box.height, box.width / 1.6, 24 if has_caption else 32)
    width = min(1.8 * height, box.width)
    if has_caption:
        _words_or_bar(p, c.body, c.fill, 0.6)
    track = Box(
        box.right - width if has_caption else box.centre[0] - width / 2, box.centre[1] - height / 2, width, height
    )
    p.rect(track, c.solid if p.options.checked else c.outline.faded(0.5 if c.is_ghost else 1), None, height)
    x = track.right - height / 2 if p.options.checked else track.x + height / 2
    p.circle(x, track.centre[1], 0.4 * height, c.on_solid)


def _value(p: PartPainter) -> float:
    return DEFAULT_VALUE if p.options.value is None else p.options.value


def _track(p: PartPainter, thickest: float) -> Box:
    """Draws a bar that is filled up to the value. Its words go over it, or in a low box left of it."""
    box, line = p.box, line_height(p.style.size)
    if p.text or p.element.icon:
        above = box.height >= line + 6
        room = p.room._replace(y=box.y, height=line) if above else inset(p.room, right=0.7 * box.width)
        p.paragraph(p.text, room, p.style, p.colours.body, p.element.icon)
        box = inset(box, top=line) if above else inset(box, left=0.32 * box.width)
    height = min(box.height, thickest)
    track = Box(box.x, box.centre[1] - height / 2, box.width, height)
    p.rect(track, p.colours.fill, None, height)
    p.rect(track._replace(width=track.width * _value(p)), p.colours.solid, None, height)
    return box


def slider(p: PartPainter) -> None:
    box = _track(p, 4)
    radius = min(max(box.height / 2, 7), 10, box.width / 2)
    x = min(max(box.x + box.width * _value(p), box.x + radius), box.right - radius)
    p.circle(x, box.centre[1], radius, p.colours.paper, p.colours.accent.stroke(2))


def progress(p: PartPainter) -> None:
    if p.variant != "ring" and (p.box.width > 1.5 * p.box.height or p.options.variant == "bar"):
        _track(p, 12)
        return
    square = centred_square(p.box)
    width = square.width / 10
    p.rect(square, None, p.colours.fill.stroke(width), square.width)
    if value := _value(p):
        p.surface.line(arc(square.centre, (square.width - width) / 2, 0, value), p.colours.solid.stroke(width, True))
    if p.text or square.width >= 44:
        size = p.element.text_size or square.width / 5
        p.label(p.text or f"{value:.0%}", square.grown(-1.5 * width), size, p.colours.ink, bold=True)
