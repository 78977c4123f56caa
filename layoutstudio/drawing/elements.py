"""Draws the elements of a layout, each with the look of its label."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from layoutstudio.layout.kit import Kit, Label
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import Part, part_of, text_style, unit_of
from layoutstudio.layout.parts.measuring import text_box
from layoutstudio.layout.tree import tree_of

from .frames import SPECK, draw_frame, draw_tags
from .looks import LOOKS, TEXT_LOOKS, box
from .pictures import load_picture
from .sketch import Sketch
from .surface import Ink, Surface
from .wireframe.colours import NORMAL, ghost_colours
from .wireframe.painter import PartPainter
from .wireframe.parts import draw_part
from .words import draw_captioned_icon, draw_words

DETAILED = 400  # with more elements than this in view, containers draw no contents of their own
GHOST_OPACITY = 0.6


def paint_order(layout: Layout) -> list[Element]:
    """What is drawn, from back to front: each element before what it holds, and no groups."""
    return [element for element in tree_of(layout).preorder() if element.box is not None and not element.is_group]


def holders(elements: Sequence[Element]) -> frozenset[int]:
    """The keys of the elements that have another inside them."""
    if len(elements) > DETAILED:
        return frozenset(element.key for element in elements)
    return holding(elements, elements)


def holding(outer: Sequence[Element], inner: Sequence[Element]) -> frozenset[int]:
    """The keys of those of `outer` that have the centre of a smaller one of `inner` inside them."""
    big, small = (np.array([n for e in side for n in e.bounds], float).reshape(-1, 4).T for side in (outer, inner))
    (left, top, width, height), (x, y) = big[:, :, None], small[:2] + small[2:] / 2
    inside = (left < x) & (x < left + width) & (top < y) & (y < top + height) & (small[2] * small[3] < width * height)
    return frozenset(element.key for element, holds in zip(outer, inside.any(1).tolist(), strict=True) if holds)


def draw_on_screen(
    surface: Surface,
    elements: Sequence[Element],
    layout: Layout,
    kit: Kit,
    zoom: float,
    full: Collection[int],
    ghostly: str = "",
    mark_samples: bool = False,
) -> None:
    """For the canvas and thumbnails, with `zoom` screen pixels a unit. Over a picture, elements are only frames."""
    for element in elements:
        if element.is_group:
            continue
        if max(element.bounds[2:]) * zoom < SPECK:
            colour = kit.label(element.label).colour if part_of(element, kit).scaled else NORMAL.faint.colour
            surface.rect(element.bounds, Ink(ghostly or colour, 0.5))
        elif layout.underlay:
            draw_frame(surface, element, layout, kit, zoom, ghostly)
        else:
            draw_element(surface, element, layout, kit, full, ghostly, mark_samples)
    if layout.underlay:
        draw_tags(surface, elements, layout, kit, zoom, ghostly)


def draw_element(
    surface: Surface,
    element: Element,
    layout: Layout,
    kit: Kit,
    full: Collection[int] = (),
    ghostly: str = "",
    mark_samples: bool = False,
) -> None:
    """In canvas units. `full` holds the keys of those that need no stand-in contents; `ghostly` is a colour."""
    if element.is_group:
        return
    part = part_of(element, kit)
    if part.scaled or element.polygon:
        _draw_sketch(surface, element, layout, kit, element.key in full, ghostly)
    else:
        colours = ghost_colours(ghostly) if ghostly else NORMAL
        draw_part(PartPainter(surface, element, layout, kit, colours, element.key in full, mark_samples))


def _draw_sketch(surface: Surface, element: Element, layout: Layout, kit: Kit, is_full: bool, ghostly: str) -> None:
    """In its label's colour, at a size that grows with the canvas."""
    label, part, (x, y, width, height) = kit.label(element.label), part_of(element, kit), element.bounds
    unit, colour = unit_of(part, layout), ghostly or label.colour
    has_words = bool(element.text or element.icon)
    picture = load_picture(element.options.picture) if element.options and "picture" in part.options else None
    if ghostly:
        surface.polygon(element.corners, None, Ink(colour, 0.6, dashed=True))
    if element.polygon:
        surface.polygon(element.polygon, Ink(colour, 0.12), None if ghostly else Ink(colour))
    surface.push(x, y, unit, GHOST_OPACITY if ghostly else 1)
    name = "" if has_words else element.name or (label.name if label.look == "box" else "")
    variety = round(width / unit + 3 * height / unit) + int(3 * element.bounds.centre[0] / layout.width)
    filler = not (is_full or has_words)
    sketch = Sketch(surface, width / unit, height / unit, colour, name, filler, variety, bool(ghostly), has_words)
    if element.polygon:
        sketch.words(name, 11)
    elif picture and width and height:
        surface.picture(picture, (0, 0, sketch.w, sketch.h))
    elif not (has_words and label.look in TEXT_LOOKS):
        draw_look(sketch, label, kit, bool(element.flip))
    surface.pop()
    if has_words:
        _draw_own_words(surface, element, part, layout, kit, Ink(sketch.colour, GHOST_OPACITY if ghostly else 1))


def _draw_own_words(surface: Surface, element: Element, part: Part, layout: Layout, kit: Kit, ink: Ink) -> None:
    text, style = element.text or "", text_style(element, layout, kit)
    if element.icon and (part.icon == "alone" or (not text and part.name == "box")):
        draw_captioned_icon(surface, element.icon, text, element.bounds, 44 * unit_of(part, layout), style, ink)
    else:
        draw_words(surface, text, text_box(element, layout, kit), style, ink, part.form == "line", element.icon)


def draw_look(sketch: Sketch, label: Label, kit: Kit, flip: bool = False) -> None:
    if label.art:
        sketch.surface.art(Path(kit.folder) / label.art, (0, 0, sketch.w, sketch.h), flip)
    else:
        LOOKS.get(label.look, box)(sketch)
