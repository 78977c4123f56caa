"""The same layout in other units."""

from dataclasses import replace

from .geometry import Box
from .model import Element, Layout


def scaled(layout: Layout, factor: float, units: str) -> Layout:
    def grown_by(element: Element) -> Element:
        size = element.size and (element.size[0] * factor, element.size[1] * factor)
        if element.box is None:
            return replace(element, size=size)
        shaped = element.shaped((x * factor, y * factor) for x, y in element.corners)
        return shaped if element.polygon else replace(shaped, polygon=None)

    underlay = layout.underlay
    return replace(
        layout.with_elements(map(grown_by, layout.elements)),
        units=units,
        width=round(layout.width * factor, 6),
        height=round(layout.height * factor, 6),
        outline=layout.outline and tuple((round(x * factor, 6), round(y * factor, 6)) for x, y in layout.outline),
        openings=tuple(map(grown_by, layout.openings)),
        underlay=underlay and replace(underlay, box=Box(*(value * factor for value in underlay.box)).plain()),
    )
