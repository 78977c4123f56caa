"""Where an element's words go, and how much room they need. All in canvas units."""

import math
from collections.abc import Sequence

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.text.font import line_height, text_width
from layoutstudio.layout.text.wrapping import one_line, paragraphs, wrap

from .catalog import ALIGN_SHARE, Part, TextStyle, part_of, text_style, unit_of, variant_of
from .splitting import TextItem, split_dialog, split_items, split_table, split_title

# In ems of the element's text:
ICON_SIZE, ICON_GAP = 1.25, 0.5
ROW_ICON = 2.2  # the room for the icon that leads a row
TITLE_GAP = 0.25  # between a title and what follows it
SIDEBAR_PITCH = 2.85
# In pixels:
CHEVRON = 24  # the room for one at the end of a row
DIALOG_BUTTONS = 60  # the room for them under the message


def body_size(title_size: float) -> float:
    """The size of the lines that follow a title."""
    return 0.875 * title_size if title_size <= 16 else 14 + (title_size - 16) / 8


def item_width(item: TextItem, size: float, bold: bool = True) -> float:
    """With its icon beside it. Any item may be the selected one, which is bold."""
    return text_width(item.text, size, bold) + (ICON_SIZE + ICON_GAP * bool(item.text)) * size * bool(item.icon)


def column_widths(rows: tuple[tuple[str, ...], ...], size: float) -> list[float]:
    """Of the widest cell in each column, without padding."""
    columns = zip(*rows, strict=True)
    return [max(text_width(cell, size, row == 0) for row, cell in enumerate(column)) for column in columns]


def text_box(element: Element, layout: Layout, kit: Kit) -> Box:
    """The rectangle that its words are set in: its box without padding, icon and marks.

    A part of the form "line" centres them between top and bottom. Padding gives way in a box that is too small.
    """
    part, style, box = part_of(element, kit), text_style(element, layout, kit), element.bounds
    across, down = (side * unit_of(part, layout) for side in part.padding)
    before, after = _beside_text(element, part, style, layout)
    needed = text_width(one_line(element.text or ""), style.size, style.bold) if part.form == "line" else box.width / 2
    across = min(across, max((box.width - before - after - needed) / 2, across / 4), box.width / 4)
    down = min(down, max((box.height - _text_height(element, part, style, math.inf)) / 2, 0))
    left, width = min(across + before, box.width), max(box.width - 2 * across - before - after, 0)
    return Box(box.x + left, box.y + down, width, box.height - 2 * down)


def natural_size(element: Element, layout: Layout, kit: Kit) -> tuple[float, float]:
    """The size at which it hugs its words, with no line wrapped. Where words do not decide, the size that it has."""
    part, style = part_of(element, kit), text_style(element, layout, kit)
    if not hugs_text(element, kit):
        return (element.box.width, element.box.height) if element.box else element.size or part.min_size
    unit = unit_of(part, layout)
    inner = _text_width(element.text or "", part, style) + sum(_beside_text(element, part, style, layout))
    width = _rounded_up(max(inner + 2 * part.padding[0] * unit, part.min_size[0] * unit), style)
    return width, height_for_width(element, width, layout, kit)


def height_for_width(element: Element, width: float, layout: Layout, kit: Kit) -> float:
    """The height that its words need at this width. Where words do not decide, the height that it has."""
    if not hugs_text(element, kit):
        return natural_size(element, layout, kit)[1]
    part, style = part_of(element, kit), text_style(element, layout, kit)
    unit = unit_of(part, layout)
    room = text_box(element.at(Box(0, 0, max(width, 0), 0)), layout, kit).width
    height = _text_height(element, part, style, room) + 2 * part.padding[1] * unit
    return _rounded_up(max(height, part.min_size[1] * unit), style)


def words_area(element: Element, layout: Layout, kit: Kit) -> Box:
    """What nothing should cover. A container's words take only a corner of it, and children may lie in the rest."""
    area, box = text_box(element, layout, kit), element.bounds
    if not part_of(element, kit).holds:
        return area
    width = min(natural_size(element, layout, kit)[0] - (box.width - area.width), area.width)
    needed = height_for_width(element, box.width, layout, kit)
    left = area.x + ALIGN_SHARE[text_style(element, layout, kit).align] * (area.width - width)
    return Box(left, area.y, max(width, 0), area.height if box.height < 2 * needed else needed - 2 * (area.y - box.y))


def hugs_text(element: Element, kit: Kit) -> bool:
    """Whether its words decide its natural size."""
    return bool(element.text) and not element.is_group and not element.polygon and part_of(element, kit).hugs


def grown_to_fit(element: Element, layout: Layout, kit: Kit) -> Element:
    """After its words changed: a part of one line grows wider, and the others taller. It never shrinks."""
    if element.box is None or not hugs_text(element, kit):
        return element
    box, part, style = element.box, part_of(element, kit), text_style(element, layout, kit)
    words = text_box(element, layout, kit)
    if part.form == "line" and text_width(one_line(element.text or ""), style.size, style.bold) > words.width:
        width = max(box.width, min(natural_size(element, layout, kit)[0], layout.width - box.x))
        box = box._replace(width=width)
        words = text_box(element.at(box), layout, kit)
    if _text_height(element, part, style, words.width) > words.height + 0.4 * style.size or (
        part.form != "line" and part.padding[1]
    ):
        box = box._replace(height=max(box.height, height_for_width(element, box.width, layout, kit)))
    return element if box == element.box else element.at(box)


def _rounded_up(length: float, style: TextStyle) -> float:
    return float(math.ceil(length - 1e-6)) if style.size >= 4 else length


def _beside_text(element: Element, part: Part, style: TextStyle, layout: Layout) -> tuple[float, float]:
    """The room that marks and the icon take, left and right of the words."""
    unit = unit_of(part, layout)
    icon = (ICON_SIZE + ICON_GAP) * style.size if element.icon and part.icon == "beside" else 0
    if icon and part.name == "row":
        icon = ROW_ICON * style.size
    return part.before * unit + icon, part.after * unit + CHEVRON * (variant_of(element, part) == "chevron")


def _text_width(text: str, part: Part, style: TextStyle) -> float:
    size, between = style.size, 2 * part.padding[0]

    def widest(text: str, size: float, bold: bool) -> float:
        return max(text_width(line, size, bold) for line in paragraphs(text))

    match part.form, part.name:
        case "table", _:
            return sum(width + between for width in column_widths(split_table(text), size)) - between
        case "items", "sidebar":
            icon = (ICON_SIZE + ICON_GAP) * size
            return max((text_width(item.text, size, True) for item in split_items(text)), default=0) + icon + between
        case "items", _:
            arrows = 2 * part.min_size[1] * (part.name == "pagination")
            return sum(item_width(item, size) + between for item in split_items(text)) - between + arrows
        case "titled", "navbar":
            title, links = split_title(text)
            widths = (item_width(link, body_size(size)) + between for link in split_items(links))
            return widest(title, size, style.bold) + sum(widths)
        case "titled", _:
            title, body = split_title(text)
            return max(widest(title, size, style.bold), widest(body, body_size(size), False))
    return widest(text, size, style.bold)


def _text_height(element: Element, part: Part, style: TextStyle, width: float) -> float:
    text, size = element.text or "", style.size

    def wrapped(text: str, size: float, bold: bool) -> float:
        return len(wrap(text, width, size, bold)) * line_height(size)

    match part.form, part.name:
        case "table", _:
            between = 2 * part.padding[1]
            return max(len(split_table(text)), 1) * (line_height(size) + between) - between
        case "items", "sidebar":
            return len(split_items(text)) * round(SIDEBAR_PITCH * size)
        case ("items", _) | ("titled", "navbar"):
            return line_height(size)
        case "titled", _:
            title, body, buttons = split_dialog(text) if part.name == "dialog" else (*split_title(text), ())
            under = TITLE_GAP * size + wrapped(body, body_size(size), False) if body else 0
            return wrapped(title, size, style.bold) + under + DIALOG_BUTTONS * bool(buttons)
    return wrapped(text, size, style.bold)


def clear_of_words(new: Sequence[Element], layout: Layout, kit: Kit) -> list[Element]:
    """Those of the new elements that do not lie on words which the user gave to a container, such as a navbar."""
    worded = [e for e in layout.placed if e.text and not e.sample and part_of(e, kit).holds]
    areas = [(element.bounds, words_area(element, layout, kit).grown(-1)) for element in worded]
    return [
        e for e in new if not any(e.bounds.intersection(area) and not e.bounds.encloses(box) for box, area in areas)
    ]
