"""A shape as a diagram editor has it, before it is known whether its caption is its label or its words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from layoutstudio.formats.common.imported_shapes import ImportedShape
from layoutstudio.layout.geometry import Box

Form = Literal["box", "ellipse", "text", "line", "group", "other"]
_PALE = 0.88  # lightness, from which a fill is only paper


@dataclass(eq=False)
class DrawnShape:
    """`shape` is what it becomes where captions are labels. The other fields tell which part of a wireframe it is."""

    shape: ImportedShape
    form: Form = "other"
    words: str = ""
    setting: dict[str, Any] = field(default_factory=dict)  # of its words: text_size, bold and align
    part: str | None = None  # the label in the screen kit, where its shape says so
    options: dict[str, Any] = field(default_factory=dict)
    icon: str | None = None
    is_widget: bool = False  # from a library of shapes for wireframes
    is_coloured: bool = False
    is_see_through: bool = False
    wraps: bool = True  # or else its words run over its sides
    can_hold: bool = False
    caption_side: str | None = None  # "left" or "right", if its words stand beside it
    cells: Sequence[Sequence[str]] = ()  # if its caption is a table
    is_table: bool = False  # its children are rows, and theirs are cells
    left_out_as: str | None = None  # how the notes count it, if it is no element unless it becomes a part
    children: list["DrawnShape"] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return Box.of(self.shape.corners)

    @property
    def is_ours(self) -> bool:
        return self.shape.data is not None


def is_coloured(colour: str) -> bool:
    from tinycss2.color3 import RGBA, parse_color

    found = parse_color(colour[:7] if colour.startswith("#") else colour[:40])
    return isinstance(found, RGBA) and found.alpha > 0 and 0.3 * found[0] + 0.6 * found[1] + 0.1 * found[2] < _PALE


def nest_by_containment(shapes: Sequence[DrawnShape]) -> None:
    """Gives each shape that we did not write to the smallest sibling that lies around it and does not cover it."""
    places = np.array([place for place, each in enumerate(shapes) if each.can_hold], int)
    holders, numbers = [shapes[place] for place in places], {each.shape.parent: n for n, each in enumerate(shapes)}
    edges = np.array([holder.box.edges for holder in holders], float).reshape(-1, 4)
    areas, parents = (edges[:, 2:] - edges[:, :2]).prod(1), np.array([numbers[each.shape.parent] for each in holders])
    is_see_through = np.array([holder.is_see_through for holder in holders], bool)
    for place, each in enumerate(shapes if holders else ()):
        box, slack = each.box, 4 if each.form == "line" else 1  # a hand overshoots
        around = (edges[:, :2] <= np.add(box[:2], slack)).all(1) & (edges[:, 2:] >= np.add(box.edges[2:], -slack)).all(
            1
        )
        fitting = around & (parents == numbers[each.shape.parent]) & ((places < place) | is_see_through)
        fitting &= areas > box.area * (each.form != "line")
        if not each.is_ours and fitting.any():
            each.shape = each.shape._replace(parent=holders[np.where(fitting, areas, np.inf).argmin()].shape.key)
