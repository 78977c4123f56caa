"""Draws a whole layout. Boxes and plans each have a renderer, and `renderer_for` is the one place that chooses."""

from typing import Protocol

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.walls import Building

from .elements import draw_element, draw_on_screen, holders, paint_order
from .plan.drawing import ElementScope, PlanDrawing, annotated_extent, ungrouped, usual_lettering
from .surface import Ink, Surface

PAGE_EDGE = "#cbd5e1"


class LayoutRenderer(Protocol):
    """Draws one layout, in canvas units."""

    building: Building | None  # the rooms and walls, if it is a plan
    underlay_opacity: float

    def extent(self) -> Box:
        """The area that `draw` covers."""

    def draw(self, surface: Surface, group: ElementScope = ungrouped) -> None:
        """All of it, for an export. What belongs to an element or opening is drawn inside `group(element)`."""

    def thumbnail_extent(self) -> Box: ...

    def draw_thumbnail(self, surface: Surface, zoom: float) -> None:
        """Without what could not be read at `zoom`, which is in screen pixels a unit."""


class BoxRenderer:
    """Draws a screen, a page or a scene: its elements, from back to front."""

    building: Building | None = None
    underlay_opacity = 1.0

    def __init__(self, layout: Layout, kit: Kit) -> None:
        self._layout, self._kit = layout, kit

    def extent(self) -> Box:
        return self._layout.canvas

    def draw(self, surface: Surface, group: ElementScope = ungrouped) -> None:
        full = holders(elements := paint_order(self._layout))
        for element in elements:
            with group(element):
                draw_element(surface, element, self._layout, self._kit, full)

    def thumbnail_extent(self) -> Box:
        return self._layout.canvas

    def draw_thumbnail(self, surface: Surface, zoom: float) -> None:
        elements = paint_order(self._layout)
        draw_on_screen(surface, elements, self._layout, self._kit, zoom, holders(elements))
        surface.rect(self._layout.canvas, None, Ink(PAGE_EDGE, width=2 / zoom))


class PlanRenderer:
    """Draws a floorplan, wherever on the canvas it lies."""

    underlay_opacity = 0.45

    def __init__(self, layout: Layout, kit: Kit) -> None:
        self._building = Building(layout, kit)
        self.building: Building | None = self._building
        self._lettering = usual_lettering(self._building)

    def extent(self) -> Box:
        plan, size = annotated_extent(self._building, self._lettering), self._lettering
        legend = Box(self._building.extent.x, plan.bottom, 26 * size, 4 * size)
        return Box.around([plan, legend]).grown(size)

    def draw(self, surface: Surface, group: ElementScope = ungrouped) -> None:
        drawing = PlanDrawing(surface, self._building, self._lettering)
        drawing.draw(group)
        drawing.draw_legend()

    def thumbnail_extent(self) -> Box:
        return self._building.extent.grown(0.5 * self._building.metre)

    def draw_thumbnail(self, surface: Surface, zoom: float) -> None:
        PlanDrawing(surface, self._building, self._lettering).draw(annotated=False)


def renderer_for(layout: Layout, kit: Kit) -> LayoutRenderer:
    return PlanRenderer(layout, kit) if kit.tiles else BoxRenderer(layout, kit)


def extent(layout: Layout, kit: Kit) -> Box:
    return renderer_for(layout, kit).extent()


def draw_layout(surface: Surface, layout: Layout, kit: Kit, group: ElementScope = ungrouped) -> None:
    renderer_for(layout, kit).draw(surface, group)


def building_of(layout: Layout, kit: Kit) -> Building | None:
    return renderer_for(layout, kit).building
