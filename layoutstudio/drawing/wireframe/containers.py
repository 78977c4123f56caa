"""Cards, rows, dialogs and the other parts that hold elements, or else a title and a few lines of their own."""

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.parts.catalog import TextStyle
from layoutstudio.layout.parts.cells import inset
from layoutstudio.layout.parts.item_boxes import DIALOG_BUTTON_TEXT
from layoutstudio.layout.parts.measuring import DIALOG_BUTTONS, ROW_ICON, TITLE_GAP, body_size
from layoutstudio.layout.parts.splitting import split_dialog, split_title
from layoutstudio.layout.text.font import line_height
from layoutstudio.layout.text.wrapping import fit_text

from .colours import CARD_RADIUS, CONTROL_RADIUS, DIALOG_RADIUS
from .painter import PartPainter, rounded_at_top


def _titled(p: PartPainter, title: str, body: str, room: Box, centred: bool = False) -> None:
    icon = p.own_icon
    if not (title or body or icon):
        return
    style, small = p.style, TextStyle(body_size(p.style.size), False, p.style.align)
    gap = TITLE_GAP * style.size if body else 0
    spare = line_height(small.size) + gap if body else 0
    over = fit_text(title, room.width, room.height - spare, style.size, style.bold).height
    under = fit_text(body, room.width, room.height - over - gap, small.size).height if body else 0
    top = room.y + (room.height - over - gap - under) / 2 * centred
    p.paragraph(title, Box(room.x, top, room.width, over), style, p.colours.ink, None if centred else icon)
    if body:
        p.paragraph(body, Box(room.x, top + over + gap, room.width, under), small, p.colours.muted)
    if icon and centred:
        p.icon(
            icon, room.x - (ROW_ICON - 0.7) * style.size, room.centre[1], 1.4 * style.size, p.word_ink(p.colours.muted)
        )


def card(p: PartPainter) -> None:
    c, radius = p.colours, 0 if p.spans_page else min(CARD_RADIUS, min(p.box[2:]) / 5)
    if p.variant == "raised":
        p.shadow(radius, 8)
    fill, border = (c.wash, None) if p.variant == "filled" else (c.paper, c.border)
    p.frame(fill, border, radius)
    _titled(p, *split_title(p.text), p.room)


def section(p: PartPainter) -> None:
    if p.variant == "filled":
        p.frame(p.colours.wash)
    _titled(p, *split_title(p.text), p.room)


def footer(p: PartPainter) -> None:
    p.frame(p.colours.wash)
    p.rule(p.box.x, p.box.y, p.box.width)
    if p.text or p.own_icon:
        p.words(p.colours.muted, centred=True)


def row(p: PartPainter) -> None:
    box = p.box
    p.rule(box.x, box.bottom - 1, box.width)
    if p.variant == "chevron":
        p.icon("chevron-right", box.right - 22, box.centre[1], min(20, box.height), p.colours.faint)
    if p.text or p.own_icon:
        _titled(p, *split_title(p.text), p.room, centred=True)
    elif not p.is_full:
        p.bar(p.room, 0.5, p.colours.border)


def dialog(p: PartPainter) -> None:
    p.shadow(DIALOG_RADIUS, 20)
    p.frame(p.colours.paper, p.colours.border, DIALOG_RADIUS)
    (title, message, buttons), room = split_dialog(p.text), p.room
    _titled(p, title, message, inset(room, bottom=DIALOG_BUTTONS * bool(buttons)))
    c = p.colours
    for number, (item, place) in enumerate(p.items(), 1):  # the last is the primary one
        fill, border, ink = (c.solid, None, c.on_solid) if number == len(buttons) else (c.paper, c.outline, c.ink)
        p.rect(place, fill, border, CONTROL_RADIUS)
        p.label(item.text, inset(place, left=4, right=4), DIALOG_BUTTON_TEXT, ink, bold=True)


def sheet(p: PartPainter) -> None:
    c, box = p.colours, p.box
    for spread in () if c.is_ghost else (3, 6, 10, 15):
        p.surface.polygon(rounded_at_top(inset(box, top=-spread), DIALOG_RADIUS + spread), c.ink.faded(0.008))
    p.surface.polygon(rounded_at_top(inset(box, 0.5, 0.5, 0.5, 0.5), DIALOG_RADIUS), c.paper, c.border.stroke(1))
    p.bar(Box(box.x, box.y, box.width, min(20, box.height)), min(40 / (box.width or 1), 0.5), c.outline, "center", 4)
    _titled(p, *split_title(p.text), p.room)
