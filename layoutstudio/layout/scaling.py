"""The same layout in other units."""

from dataclasses import replace

import msgspec

from .geometry import Box
from .model import AREA, Element, Layout, Segment
from .properties import Stack


def scaled(layout: Layout, factor: float, units: str) -> Layout:
    """Multiplies every length by `factor`, and every area by its square."""
    underlay, outer, inner = layout.underlay, layout.outer_wall_thickness, layout.inner_wall_thickness
    return replace(
        layout.with_fixtures(lambda fixture: _scaled_element(fixture, factor)),
        elements=tuple(_scaled_element(element, factor) for element in layout.elements),
        units=units,
        width=round(layout.width * factor, 6),
        height=round(layout.height * factor, 6),
        outline=layout.outline and tuple((round(x * factor, 6), round(y * factor, 6)) for x, y in layout.outline),
        blind_walls=tuple(_scaled_segment(wall, factor) for wall in layout.blind_walls),
        outer_wall_thickness=outer and round(outer * factor, 6),
        inner_wall_thickness=inner and round(inner * factor, 6),
        underlay=underlay and replace(underlay, box=Box(*(value * factor for value in underlay.box)).plain()),
    )


def _scaled_segment(segment: Segment, factor: float) -> Segment:
    x1, y1, x2, y2 = (round(value * factor, 6) for value in segment)
    return x1, y1, x2, y2


def _scaled_element(element: Element, factor: float) -> Element:
    area = element.extra.get(AREA)
    is_area = element.box is None and isinstance(area, int | float) and not isinstance(area, bool)
    element = replace(
        element,
        size=element.size and (element.size[0] * factor, element.size[1] * factor),
        text_size=element.text_size and round(element.text_size * factor, 6),
        stack=element.stack and _scaled_stack(element.stack, factor),
        extra={**element.extra, AREA: round(element.extra[AREA] * factor**2, 6)} if is_area else element.extra,
    )
    if element.box is None:
        return element
    shaped = element.shaped((x * factor, y * factor) for x, y in element.corners)
    return shaped if element.polygon else replace(shaped, polygon=None)


def _scaled_stack(stack: Stack, factor: float) -> Stack:
    return msgspec.structs.replace(
        stack,
        gap=round(stack.gap * factor, 6),
        row_gap=stack.row_gap and round(stack.row_gap * factor, 6),
        padding=tuple(round(side * factor, 6) for side in stack.padding),
    )
