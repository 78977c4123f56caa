"""Makes a layout of the shapes that a reader found in a drawing."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, NamedTuple

from layoutstudio.formats.io.parsing import check_count, xml_safe
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import spelling, working_kits
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import unused_ids

from .shapes import CAPTION, FURNITURE, OPENING, OUTLINE, PIXELS, ROLE, TEXT_CAPTION, plain_caption
from .words import with_retyped_pieces

LOST_PICTURES = "picture(s) (the box is kept)"


class ImportedShape(NamedTuple):
    """A shape in somebody's drawing, in the drawing's coordinates."""

    corners: list[Point]
    label: str | None = None
    name: str = ""
    locked: bool = False
    data: Any = None  # ours, if we wrote the shape
    caption: str | None = None  # of a shape that we wrote, as it reads now
    pieces: Sequence[tuple[str, str]] = ()  # likewise: the pieces of its text, each after its marker
    fields: Mapping[str, Any] = MappingProxyType({})  # of a shape that we did not write: its text and the like
    key: Hashable = None  # by which other shapes name it
    parent: Hashable = None  # the key of the shape that holds it in the drawing, which outranks our data


def known_labels() -> frozenset[str]:
    """Those of every kit, as `spelling` gives them."""
    return frozenset(spelling(name) for kit in working_kits() for name in kit.names)


def assemble_layout(shapes: Sequence[ImportedShape], canvas: Box, data: Any = None, title: str | None = None) -> Layout:
    """The layout on this part of a drawing. Our own data, where there is any, says how long a unit is."""
    check_count(sum(shape.data is None for shape in shapes))
    record = dict(roundtrip.parse_metadata(data))
    pixels = record.pop(PIXELS, 1)
    pixels = pixels if isinstance(pixels, int | float) and 1e-12 < pixels < 1e15 else 1
    _, _, width, height = Box(0, 0, canvas.width / pixels, canvas.height / pixels).plain()
    page = Layout(width or 1, height or 1, extra={"id": title} if title and not record else {})
    page = roundtrip.apply_to_layout(page, {key: record[key] for key in record if key not in ("width", "height")})
    found, openings, outline = list[tuple[ImportedShape, Element]](), list(page.openings), page.outline
    furniture = list(page.furniture)
    for shape in shapes:
        corners = [((x - canvas.x) / pixels, (y - canvas.y) / pixels) for x, y in shape.corners]
        element, role = _element(shape, corners, pixels)
        if role == OUTLINE:
            outline = element.corners
        elif role == OPENING:
            openings.append(element)
        elif role == FURNITURE:
            furniture.append(element)
        else:
            found.append((shape, element))
    elements = _nested(found, roundtrip.stored_groups(page))
    return replace(page, elements=elements, openings=tuple(openings), outline=outline, furniture=tuple(furniture))


def _element(shape: ImportedShape, corners: list[Point], pixels: float) -> tuple[Element, Any]:
    """With its role."""
    if shape.data is None:
        fields = {**shape.fields, "text_size": (size := shape.fields.get("text_size")) and size / pixels}
        return roundtrip.element_from_corners(
            shape.label, corners, name=shape.name, locked=shape.locked, **fields
        ), None
    metadata = dict(roundtrip.parse_metadata(shape.data))
    role, caption_kind = metadata.pop(ROLE, None), metadata.pop(CAPTION, None)
    element = roundtrip.apply_to_element(roundtrip.element_from_corners(None, corners), metadata)
    element = with_retyped_pieces(replace(element, locked=shape.locked), shape.pieces)
    return _with_edited_caption(element, shape.caption or "", caption_kind), role


def _with_edited_caption(element: Element, caption: str, kind: Any) -> Element:
    """Typing over a caption in the other program changes what the caption showed."""
    words = " ".join(caption.split())
    if kind is not None:
        shown = xml_safe(element.text or "") if kind == TEXT_CAPTION else ""
        return element if words == " ".join(shown.split()) else replace(element, text=caption or None, sample=False)
    if not words or words == plain_caption(element):
        return element
    if element.text:
        return replace(element, text=words, sample=False)
    return replace(element, name=words) if element.name else replace(element, label=words, guessed=False)


def _nested(found: list[tuple[ImportedShape, Element]], others: Sequence[Element]) -> tuple[Element, ...]:
    """Gives ids to the shapes that hold others. `others` have ids that are taken too."""
    holders, unused = {shape.parent for shape, _ in found} - {None}, unused_ids([*(e for _, e in found), *others])
    ids = {shape.key: element.id or next(unused) for shape, element in found if shape.key in holders}
    return tuple(
        replace(element, id=ids.get(shape.key, element.id), parent=ids.get(shape.parent, element.parent))
        for shape, element in found
    )
