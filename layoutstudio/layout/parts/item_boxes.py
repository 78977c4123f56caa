"""Where each tab, menu entry or dialog button lies, for drawing it and for following a click on it."""

from collections.abc import Sequence

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.text.font import text_width
from layoutstudio.layout.tree import tree_of

from .catalog import ALIGN_SHARE, Part, part_of, shown_text, text_style, variant_of
from .cells import inset, side_by_side, split
from .measuring import SIDEBAR_PITCH, body_size, item_width, text_box
from .splitting import TextItem, split_dialog, split_items, split_title

STRETCHED = 520  # tabs in a box up to this wide share all of it
DIALOG_BUTTON_TEXT, DIALOG_BUTTON_HEIGHT, DIALOG_BUTTON_GAP = 14, 40, 8


def items_of(text: str, part: Part) -> tuple[TextItem, ...]:
    """Its items, a navbar's links or a dialog's buttons."""
    if part.name == "navbar":
        return split_items(split_title(text)[1])
    if part.name == "dialog":
        return split_dialog(text)[2]
    return split_items(text) if part.form == "items" else ()


def item_boxes(
    element: Element, layout: Layout, kit: Kit, items: Sequence[TextItem] | None = None
) -> list[tuple[TextItem, Box]]:
    """Those of its own items that are shown, or of `items` in their place. A navbar's are all shown, or none."""
    part, box, (size, bold, align) = part_of(element, kit), element.bounds, text_style(element, layout, kit)
    text, places = shown_text(element, part.holds and bool(tree_of(layout).children(element))), list[Box]()
    if not (items := items_of(text, part) if items is None else items):
        return []
    match part.name:
        case "tabs":
            margin = 3 * (variant_of(element, part) == "segmented")
            widths = [(item_width(item, size) or 56) + 2 * part.padding[0] for item in items]
            places = side_by_side(inset(box, *[margin] * 4), widths, stretch=margin > 0 or box.width <= STRETCHED)
        case "tab bar":
            places = split(box, len(items))
        case "sidebar":
            room = inset(box, *part.padding, *part.padding)
            pitch = max(min(round(SIDEBAR_PITCH * size), room.height / len(items)), 1.5 * size)
            count = min(int(room.height / pitch + 0.01), len(items))
            places = split(room._replace(height=count * pitch), count, down=True)
        case "pagination":  # its arrows lie left of the first box and right of the last, as wide as they are high
            side = min(box.height, 36, box.width / 3)
            row = Box(box.x + side, box.centre[1] - side / 2, box.width - 2 * side, side)
            places = side_by_side(
                row, [max(item_width(item, size) + 12, side + 4) for item in items], ALIGN_SHARE[align]
            )
        case "navbar":
            room = text_box(element, layout, kit)._replace(y=box.y, height=box.height)
            widths = [item_width(item, body_size(size)) + 1.5 * part.padding[0] for item in items]
            if sum(widths) + text_width(split_title(text)[0], size, bold) <= room.width:
                places = side_by_side(room, widths, share=1)
        case "dialog":
            room, gap = text_box(element, layout, kit), DIALOG_BUTTON_GAP
            room = inset(room, left=-gap, top=max(room.height - DIALOG_BUTTON_HEIGHT, 0))
            widths = [max(item_width(item, DIALOG_BUTTON_TEXT) + 32, 80) + gap for item in items]
            places = [inset(place, left=gap) for place in side_by_side(room, widths, share=1)]
    return list(zip(items, places, strict=False))
