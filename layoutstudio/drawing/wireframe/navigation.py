"""Bars and menus, whose items are typed as text."""

import itertools
from collections.abc import Sequence

from layoutstudio.drawing.icons import icon_for_words
from layoutstudio.drawing.surface import ALIGN_SHARE, Ink
from layoutstudio.drawing.words import draw_icon
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.parts.measuring import ICON_GAP, ICON_SIZE, SIDEBAR_PITCH, body_size, item_width
from layoutstudio.layout.parts.splitting import TextItem, split_items, split_title
from layoutstudio.layout.text.font import text_width

from .colours import CONTROL_RADIUS
from .painter import PartPainter, inset, split

STRETCHED = 520  # tabs in a box up to this wide share all of it
_BLANK_TABS = tuple(TextItem("", name) for name in ("home", "search", "heart", "user"))


def _places(box: Box, widths: Sequence[float], stretch: bool) -> list[Box]:
    """Side by side from the left. They are squeezed if they do not fit, and share what is left over if `stretch`."""
    if (total := sum(widths)) > box.width:
        widths = [width * box.width / total for width in widths]
    elif stretch and widths:
        even = max(widths) * len(widths) <= box.width
        widths = [box.width / len(widths) if even else width + (box.width - total) / len(widths) for width in widths]
    lefts = itertools.accumulate(widths, initial=box.x)
    return [Box(left, box.y, width, box.height) for left, width in zip(lefts, widths, strict=False)]


def _item(p: PartPainter, item: TextItem, place: Box, size: float, ink: Ink, bold: bool) -> None:
    """Centred, with its icon beside it."""
    if item.icon:
        left = max(place.centre[0] - item_width(item, size, bold) / 2, place.x)
        draw_icon(p.surface, item.icon, left + ICON_SIZE * size / 2, place.centre[1], ICON_SIZE * size, p.word_ink(ink))
        place = inset(place, left=left - place.x + (ICON_SIZE + ICON_GAP) * size)
    p.label(item.text, place, size, ink, bold or p.element.bold is True, "left" if item.icon else "center")


def tabs(p: PartPainter) -> None:
    c, size, segmented = p.colours, p.style.size, p.variant == "segmented"
    items = split_items(p.text) or (() if p.is_full else (TextItem(""),) * 3)
    if segmented:
        p.frame(c.fill, None, CONTROL_RADIUS + 2)
    else:
        p.rule(p.box.x, p.box.bottom - 1, p.box.width)
    widths = [(item_width(item, size) or 56) + 2 * p.part.padding[0] for item in items]
    places = _places(inset(p.box, *[3 * segmented] * 4), widths, segmented or p.box.width <= STRETCHED)
    for number, (item, place) in enumerate(zip(items, places, strict=True)):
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
    items = split_items(p.text) or (() if p.is_full else _BLANK_TABS)
    for number, (item, place) in enumerate(zip(items, split(p.box, len(items)), strict=True)):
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
    items = split_items(p.text) or (() if p.is_full else (TextItem(""),) * 5)
    room = inset(box, *p.part.padding, *p.part.padding)
    pitch = min(round(SIDEBAR_PITCH * size), max(room.height / max(len(items), 1), 1.5 * size))
    for number, item in enumerate(items[: int(room.height / pitch + 0.01) if pitch else 0]):
        place, chosen = Box(room.x, room.y + number * pitch, room.width, pitch), number == p.selected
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
    links = split_items(rest)
    widths = [item_width(link, small) + 1.5 * p.part.padding[0] for link in links]
    if p.own_icon:
        p.icon(p.own_icon, room.x - (ICON_GAP + ICON_SIZE / 2) * size, box.centre[1], ICON_SIZE * size, c.ink)
    if sum(widths) + text_width(title, size, bold) <= room.width:
        for number, place in enumerate(_places(inset(room, left=room.width - sum(widths)), widths, False)):
            chosen = number == p.options.selected
            _item(p, links[number], place, small, c.accent if chosen else c.body, chosen)
    elif links:
        p.icon("menu", room.right - 12, box.centre[1], min(24, box.height), c.body)
        room = inset(room, right=32)
    if align == "center" and not links:  # on the bar, not on what the icon leaves of it
        room = inset(room, right=max(room.x - box.x - (box.right - room.right), 0))
    p.label(title, room, size, c.ink, bold, align)
    if not (p.text or p.is_full):
        p.bar(room, min(96 / (room.width or 1), 0.5), c.outline, align, 10)


def pagination(p: PartPainter) -> None:
    c, box, size = p.colours, p.box, p.style.size
    if p.is_full and not p.text:
        return
    side = min(box.height, 36)
    pages = split_items(p.text) or tuple(TextItem(str(n + 1)) for n in range(min(max(int(box.width / 40) - 2, 1), 5)))
    items = (TextItem("", "chevron-left"), *pages, TextItem("", "chevron-right"))
    widths = [max(item_width(item, size) + 12, side + 4) for item in items]
    margin = max(box.width - sum(widths), 0) * ALIGN_SHARE[p.style.align]
    row = Box(box.x + margin, box.centre[1] - side / 2, box.width - margin, side)
    for number, (item, place) in enumerate(zip(items, _places(row, widths, False), strict=True), -1):
        chosen = number == p.selected < len(pages) and number >= 0
        if chosen:
            p.rect(inset(place, 2, 0, 2), c.solid, None, CONTROL_RADIUS)
        _item(p, item, place, size, c.on_solid if chosen else c.body, chosen)
