"""Draws the elements of a layout, each with the look of its label."""

import zlib
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from layoutstudio.layout.kit import Kit, Label
from layoutstudio.layout.model import Element, Layout

from .looks import LOOKS, box
from .sketch import Sketch
from .surface import WHITE, Ink, Surface, colour_of

DETAILED = 400  # with more elements than this in view, containers draw no contents of their own
GHOST_OPACITY = 0.6
HUES = 24


def holders(elements: Sequence[Element]) -> frozenset[int]:
    """The keys of the elements that have another inside them."""
    if len(elements) > DETAILED:
        return frozenset(element.key for element in elements)
    return holding(elements, elements)


def holding(outer: Sequence[Element], inner: Sequence[Element]) -> frozenset[int]:
    """The keys of those of `outer` that have the centre of a smaller one of `inner` inside them."""
    big, small = (np.array([tuple(e.bounds) for e in side], float).reshape(-1, 4) for side in (outer, inner))
    apart = np.abs(small[:, :2] + small[:, 2:] / 2 - (big[:, :2] + big[:, 2:] / 2)[:, None])
    inside = (apart < big[:, None, 2:] / 2).all(2) & (small[:, 2:].prod(1) < big[:, 2:].prod(1)[:, None])
    return frozenset(element.key for element, holds in zip(outer, inside.any(1).tolist(), strict=True) if holds)


def draw_element(
    surface: Surface, element: Element, layout: Layout, kit: Kit, full: Collection[int] = (), ghostly: str = ""
) -> None:
    """In canvas units. `full` holds the keys of those that need no stand-in contents; `ghostly` is a colour."""
    label, (x, y, width, height) = kit.label(element.label), element.bounds
    unit, colour = min(layout.width, layout.height) / 360, ghostly or label.colour
    if ghostly:
        surface.polygon(element.corners, None, Ink(colour, 0.6, dashed=True))
    if element.polygon:
        surface.polygon(element.polygon, Ink(colour, 0.12), None if ghostly else Ink(colour))
    surface.push(x, y, unit, GHOST_OPACITY if ghostly else 1)
    name = element.name or (label.name if label.look == "box" else "")
    variety = round(width / unit + 3 * height / unit) + int(3 * element.bounds.centre[0] / layout.width)
    sketch = Sketch(surface, width / unit, height / unit, colour, name, element.key not in full, variety, bool(ghostly))
    if element.polygon:
        sketch.words(name, 11)
    else:
        draw_look(sketch, label, kit, bool(element.flip))
    surface.pop()


def draw_look(sketch: Sketch, label: Label, kit: Kit, flip: bool = False) -> None:
    if label.art:
        sketch.surface.art(Path(kit.folder) / label.art, (0, 0, sketch.w, sketch.h), flip)
    else:
        LOOKS.get(label.look, box)(sketch)


def draw_frame(surface: Surface, element: Element, kit: Kit, type_size: float, ghostly: str = "") -> None:
    """Over a picture, which must show through: only the element's edge, and its label in this size unless 0."""
    colour, (x, y, _, _) = ghostly or _class_colour(element.label, kit), element.bounds
    surface.polygon(element.corners, Ink(colour, 0.1), Ink(colour, 1, type_size / 7, dashed=bool(ghostly)))
    if type_size and (text := " ".join((element.label or "")[:40].split()) + "?" * element.guessed):
        tag = x, y - 1.35 * type_size, (0.62 * len(text) + 0.8) * type_size, 1.35 * type_size
        surface.rect(tag, Ink(colour, 0.6 if ghostly else 0.9))
        surface.text(text, tag, type_size, Ink(WHITE))


def _class_colour(name: str | None, kit: Kit) -> str:
    """A set's own classes get a colour from their name, dark enough for white lettering."""
    if not name or kit.number(name) is not None:
        return kit.label(name).colour
    return colour_of(zlib.crc32(name.encode(errors="replace")) % HUES / HUES, 0.3, 0.7)
