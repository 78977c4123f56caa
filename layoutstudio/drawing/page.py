"""Draws a whole layout, whatever its kit."""

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.walls import Building

from .elements import draw_element, holders
from .plans import MARGIN, Group, PlanDrawing, ungrouped
from .surface import Surface


def extent(layout: Layout, kit: Kit) -> Box:
    """The area that a drawing of the layout covers. A plan's is its own, wherever on the canvas it lies."""
    if not kit.tiles:
        return layout.canvas
    building = Building(layout, kit)
    return building.extent.grown((MARGIN + 0.25) * building.metre + max(building.extent[2:]) / 40)


def draw_layout(surface: Surface, layout: Layout, kit: Kit, group: Group = ungrouped) -> None:
    """In canvas units. What is drawn for an element or opening is drawn inside `group(element)`."""
    if kit.tiles:
        PlanDrawing(surface, Building(layout, kit)).draw(group)
        return
    full = holders(layout.placed)
    for element in layout.placed:
        with group(element):
            draw_element(surface, element, layout, kit, full)
