"""Draws the elements that lie over a picture, which must show through: each is an edge and a tag with its class."""

import zlib
from collections.abc import Sequence

import numpy as np

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.review import is_doubtful
from layoutstudio.layout.text.font import text_width
from layoutstudio.layout.text.wrapping import one_line

from .surface import WHITE, Ink, Surface, colour_of

DOUBT = "#f59e0b"  # around a doubtful ghost
HUES = 24
MOST_AVOIDED = 100  # boxes that a tag keeps clear of
SPECK = 5  # screen pixels; anything smaller is drawn as a plain patch
TYPE_SIZE, TAG_HEIGHT = 11, 15  # screen pixels
MOST_SLID = 4  # tag heights down the side of a box


def _is_legible(layout: Layout, zoom: float) -> bool:
    return zoom * max(layout.width, layout.height) > 200


def draw_frame(surface: Surface, element: Element, layout: Layout, kit: Kit, zoom: float, ghostly: str = "") -> None:
    colour, pixel, is_large = ghostly or _class_colour(element.label, kit), 1 / zoom, _is_legible(layout, zoom)
    edge = element.polygon or element.bounds.grown(pixel * is_large).corners  # just clear of the ink
    is_ghost = element.confidence is not None
    fill = Ink(colour, 0.04 if is_ghost else 0.1)
    if is_doubtful(element) and not ghostly:
        halo = element.polygon or element.bounds.grown(3 * pixel * is_large).corners  # a line of text stays readable
        surface.polygon(halo, None, Ink(DOUBT, 0.8, (3 if is_large else 2) * pixel))
        fill = Ink(DOUBT, 0.14)
    dashed = is_large and bool(is_ghost or ghostly)
    surface.polygon(edge, fill, Ink(colour, 1, (1.3 if is_large else 0.7) * pixel, dashed=dashed))


def draw_tags(
    surface: Surface, elements: Sequence[Element], layout: Layout, kit: Kit, zoom: float, ghostly: str = ""
) -> None:
    for element, tag in placed_tags(elements, layout, zoom):
        surface.rect(tag, Ink(ghostly or _class_colour(element.label, kit), 0.6 if ghostly else 0.9))
        surface.text(_tag_text(element), tag, TYPE_SIZE / zoom, Ink(WHITE))


def placed_tags(elements: Sequence[Element], layout: Layout, zoom: float) -> list[tuple[Element, Box]]:
    """Each element's tag, where it hides least of the page's boxes and of the other tags. Flat boxes choose first."""
    tagged = [e for e in elements if not e.is_group and max(e.bounds[2:]) * zoom >= SPECK and _tag_text(e)]
    if not _is_legible(layout, zoom):
        return []
    is_sparse, height, found = len(layout.elements) <= MOST_AVOIDED, TAG_HEIGHT / zoom, []
    taken = [element.bounds.edges for element in layout.placed] if is_sparse else []
    for element in sorted(tagged, key=lambda element: element.bounds.height):
        width = text_width(_tag_text(element), TYPE_SIZE / zoom) + 0.8 * TYPE_SIZE / zoom
        tag = Box(element.bounds.x, element.bounds.y - height, width, height)
        if is_sparse:
            tag = _clearest([*_places_beside(element.bounds, width, height), tag], np.array(taken).reshape(-1, 4))
            taken.append(tag.edges)
        found.append((element, tag))
    return found


def _places_beside(box: Box, width: float, height: float) -> list[Box]:
    """A page's lines leave no room above a box. The places at its top come first."""
    gap, steps = height / 5, min(int(box.height / height) + 1, MOST_SLID) * 2
    tops = [box.y - gap / 2 + step * height / 2 for step in range(steps) if step * height / 2 < box.height or not step]
    if box.height < height:
        tops += [box.bottom - height]
    sides = [x for x in (box.x - width - gap, box.right + gap) if x >= -4 * height]
    return [Box(x, y, width, height) for y in tops for x in sides]


def _clearest(places: list[Box], taken: np.ndarray) -> Box:
    edges = np.array([place.edges for place in places])[:, None]
    common = np.minimum(edges[..., 2:], taken[:, 2:]) - np.maximum(edges[..., :2], taken[:, :2])
    return places[int(common.clip(0).prod(2).sum(1).argmin())]


def _tag_text(element: Element) -> str:
    label = one_line((element.label or "")[:40])
    if element.confidence is not None and is_doubtful(element):
        label += f"? {int(100 * element.confidence)}%"  # rounded down, so that it never reads as the limit
    elif element.guessed and element.confidence is None:
        label += "?"
    words = "" if element.sample else one_line((element.text or "")[:30])
    return ": ".join(filter(None, (label, words)))


def _class_colour(name: str | None, kit: Kit) -> str:
    """A set's own classes get a colour from their name, dark enough for white lettering."""
    if not name or kit.number(name) is not None:
        return kit.label(name).colour
    return colour_of(zlib.crc32(name.encode(errors="replace")) % HUES / HUES, 0.3, 0.7)
