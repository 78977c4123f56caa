"""Bars and menus, whose items are typed as text."""

from layoutstudio.drawing.icons import icon_for_words
from layoutstudio.drawing.surface import Ink
from layoutstudio.drawing.words import draw_icon
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.parts.cells import inset
from layoutstudio.layout.parts.measuring import ICON_GAP, ICON_SIZE, body_size, item_width
from layoutstudio.layout.parts.splitting import TextItem, split_items, split_title

from .colours import CONTROL_RADIUS
from .painter import PartPainter

_BLANK_TABS = tuple(TextItem("", name) for name in ("home", "search", "heart", "user"))


def _item(p: PartPainter, item: TextItem, place: Box, size: float, ink: Ink, bold: bool) -> None:
    """Centred, with its icon beside it."""
    if item.icon:
        left = max(place.centre[0] - item_width(item, size, bold) / 2, place.x)
        draw_icon(p.surface, item.icon, left + ICON_SIZE * size / 2, place.centre[1], ICON_SIZE * size, p.word_ink(ink))
        place = inset(place, left=left - place.x + (ICON_SIZE + ICON_GAP) * size)
    p.label(item.text, place, size, ink, bold or p.element.bold is True, "left" if item.icon else "center")


def tabs(p: PartPainter) -> None:
    c, size, segmented = p.colours, p.style.size, p.variant == "segmented"
    if segmented:
        p.frame(c.fill, None, CONTROL_RADIUS + 2)
    else:
        p.rule(p.box.x, p.box.bottom - 1, p.box.width)
    for number, (item, place) in enumerate(p.items((TextItem(""),) * 3)):
        chosen = number == p.selected
        if chosen and segmented:
            p.rect(place, c.paper, c.border, CONTROL_RADIUS)
        elif chosen:
            p.rect(inset(place, top=max(place.height - 2, 0)), c.accent)
        _item(p, item, inset(place, 2, 0, 2), size, (c.ink if segmented else c.accent) if chosen else c.muted, chosen)
        if not p.text:
            p.bar(place, 0.5, c.outline if chosen else c.border, "center")


def tab_bar(p: PartPainter) -> None:
    c, size = p.colours, p.style.size
    p.frame(c.paper)
    p.rule(p.box.x, p.box.y, p.box.width)
    for number, (item, place) in enumerate(p.items(_BLANK_TABS)):
        chosen, caption = number == p.selected, 1.5 * size * bool(item.text)
        ink, side = c.accent if chosen else c.muted, min(24, place.width, max(place.height - caption - 4, 0))
        top, name = place.centre[1] - (side + caption) / 2, _icon_of(item)
        p.icon(
            f"{name.removesuffix('-outline')} filled" if chosen else name, place.centre[0], top + side / 2, side, ink
        )
        p.label(item.text, Box(place.x + 2, top + side + 1, place.width - 4, caption), size, ink, chosen)


def _icon_of(item: TextItem) -> str:
    return item.icon or icon_for_words(item.text) or "circle"


def sidebar(p: PartPainter) -> None:
    c, box, size = p.colours, p.box, p.style.size
    p.frame(c.wash)
    p.rule(box.right - 1, box.y, 1, box.height)
    for number, (item, place) in enumerate(p.items((TextItem(""),) * 5)):
        chosen = number == p.selected
        ink, side = c.accent if chosen else c.body, 1.4 * size
        if chosen:
            p.rect(inset(place, 0, 2, 0, 2), c.accent.faded(0.1), None, CONTROL_RADIUS)
        x = min(place.x + 10 + side / 2, place.centre[0])
        p.icon(_icon_of(item), x, place.centre[1], side, c.accent if chosen else c.muted)
        words = inset(place, left=20 + side, right=4)
        p.label(item.text, words, size, ink, chosen or p.style.bold, p.style.align)
        if not p.text:
            p.bar(words, 0.6, c.border)


def navbar(p: PartPainter) -> None:
    """Links that do not fit beside the title fold into a menu."""
    c, box, (size, bold, align) = p.colours, p.box, p.style
    p.frame(c.paper)
    p.rule(box.x, box.bottom - 1, box.width)
    (title, rest), room, small = split_title(p.text), p.room._replace(y=box.y, height=box.height), body_size(size)
    links, shown = split_items(rest), p.items()
    if p.own_icon:
        p.icon(p.own_icon, room.x - (ICON_GAP + ICON_SIZE / 2) * size, box.centre[1], ICON_SIZE * size, c.ink)
    for number, (link, place) in enumerate(shown):
        chosen = number == p.options.selected
        _item(p, link, place, small, c.accent if chosen else c.body, chosen)
    if shown:
        room = room._replace(width=shown[0][1].x - room.x)
    elif links:
        p.icon("menu", room.right - 12, box.centre[1], min(24, box.height), c.body)
        room = inset(room, right=32)
    if align == "center" and not links:  # on the bar, not on what the icon leaves of it
        room = inset(room, right=max(room.x - box.x - (box.right - room.right), 0))
    p.label(title, room, size, c.ink, bold, align)
    if not (p.text or p.is_full):
        p.bar(room, min(96 / (room.width or 1), 0.5), c.outline, align, 10)


def pagination(p: PartPainter) -> None:
    c, count = p.colours, min(max(int(p.box.width / 40) - 2, 1), 5)
    pages = p.items(tuple(TextItem(str(number + 1)) for number in range(count)))
    for number, (item, place) in enumerate(pages):
        if chosen := number == p.selected:
            p.rect(inset(place, 2, 0, 2), c.solid, None, CONTROL_RADIUS)
        _item(p, item, place, p.style.size, c.on_solid if chosen else c.body, chosen)
    if pages:
        first, last = pages[0][1], pages[-1][1]
        p.icon("chevron-left", first.x - first.height / 2, first.centre[1], min(20, first.height), c.muted)
        p.icon("chevron-right", last.right + last.height / 2, last.centre[1], min(20, last.height), c.muted)
