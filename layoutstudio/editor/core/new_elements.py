"""New elements for a page, in its top left corner, before they are placed."""

from collections.abc import Sequence

from layoutstudio.layout.components import add_instance, masters
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, grid_unit
from layoutstudio.layout.model import Element

from .document import Document


def usual_element(document: Document, label: str) -> Element:
    """An element of the label's usual size on this page."""
    layout = document.layout
    unit, whole = grid_unit(layout.canvas), (layout.width, layout.height)
    width, height = (
        side if side == whole[axis] else max(round(side / unit), 1) * unit
        for axis, side in enumerate(document.kit.usual_size(label, *whole))
    )
    return Element(label, Box(0, 0, width, height))


def new_instance(document: Document, component: str) -> Sequence[Element]:
    """The elements of an instance for this page, its root first."""
    if (master := masters(document.layouts).get(component)) is None:
        raise LayoutError(f"this file has no component named {component[:40]!r}")
    return add_instance(document.layout, master, (0, 0))[0].elements[len(document.layout.elements) :]
