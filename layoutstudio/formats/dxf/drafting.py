"""Puts shapes, text, dimensions and blocks into a DXF drawing. It takes a layout's coordinates, in which y is down."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new

from layoutstudio.formats.common.exported_shapes import ExportedShape
from layoutstudio.formats.io.job import Job
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.walls import Wall
from layoutstudio.layout.units import is_imperial, length_text

from . import xdata
from .xdata import APPLICATION, DECORATION, HANDLE, MAX_PIECES

# $INSUNITS, and the word for it
UNITS = {"in": (1, "inches"), "ft": (2, "feet"), "mm": (4, "millimetres"), "cm": (5, "centimetres"), "m": (6, "metres")}
LONGEST_TEXT = 250


class Drafter:
    """One drawing in the making. All that it adds is either tagged with an element's data or marked as decoration."""

    def __init__(self, unit: str, factor: float, height: float, path: Path, job: Job) -> None:
        """A unit of the layout, which is `height` high, is `factor` of the drawing's `unit`."""
        self._unit, self._factor, self._height, self._path, self._job = unit, factor, height, path, job
        self.drawing = drawing = new("R2013", units=UNITS[unit][0])
        drawing.header["$MEASUREMENT"] = int(not is_imperial(unit))
        drawing.appids.add(APPLICATION)
        drawing.styles.get("Standard").dxf.font = "arial.ttf"
        self._space = drawing.modelspace()

    def at(self, point: Point) -> Point:
        return point[0] * self._factor, (self._height - point[1]) * self._factor

    def layer(self, name: str, colour: str | None = None, **more: Any) -> dict[str, str]:
        """Without a colour, it is black on paper and white on a dark screen."""
        if name not in self.drawing.layers:
            self.drawing.layers.add(name, true_color=None if colour is None else int(colour[1:], 16), **more)
        return {"layer": name}

    def _data(self, shape: ExportedShape) -> list[tuple[int, Any]]:
        if len(metadata := xdata.pieces(shape.data(self._path))) > MAX_PIECES:
            self._job.leave_out("name(s) or field(s) too long for DXF")
            metadata = xdata.pieces(shape._replace(element=_essentials(shape.element)).data(self._path))
        return list(metadata)

    def shape(self, shape: ExportedShape, layer: str) -> str:
        """A closed polyline that reads back as its element. Returns its handle."""
        corners = map(self.at, shape.element.corners)
        line = self._space.add_lwpolyline(corners, "xy", close=True, dxfattribs=self.layer(layer))
        line.set_xdata(APPLICATION, self._data(shape))
        return line.dxf.handle

    def insert(self, shape: ExportedShape, block: str, axis: Wall, layer: str, mirrored: bool = False) -> None:
        """A block that reads back as its element. Its x runs along `axis`, and its y to the left, or else the right."""
        turn, side = -math.degrees(math.atan2(*axis.along[::-1])), -1 if mirrored else 1
        attributes = {**self.layer(layer), "rotation": round(turn, 9) % 360, "yscale": side}
        corners = [(x * self._factor, -side * y * self._factor) for x, y in map(axis.locate, shape.element.corners)]
        tags = self._data(shape) + xdata.footprint_tags(corners)
        self._space.add_blockref(block, self.at(axis.start), attributes).set_xdata(APPLICATION, tags)

    def polyline(self, points: Iterable[Point], layer: str, close: bool = False) -> None:
        line = self._space.add_lwpolyline(map(self.at, points), "xy", close=close, dxfattribs=self.layer(layer))
        line.set_xdata(APPLICATION, [DECORATION])

    def fill(self, rings: Sequence[Sequence[Point]], layer: str) -> None:
        """A solid hatch of the first ring, without the others."""
        hatch = self._space.add_hatch(color=256, dxfattribs=self.layer(layer))  # 256 is the layer's colour
        for place, ring in enumerate(rings):
            hatch.paths.add_polyline_path(map(self.at, ring), flags=0 if place else 1)
        hatch.set_xdata(APPLICATION, [DECORATION])

    def text(self, words: str, centre: Point, height: float, layer: str, turn: float = 0, owner: str = "") -> None:
        """Retyping one that has an `owner`, a shape's handle, changes that element."""
        if len(words) <= LONGEST_TEXT:
            text = self._space.add_text(
                _literal(words), height=height * self._factor, rotation=turn, dxfattribs=self.layer(layer)
            )
            text.set_placement(self.at(centre), align=TextEntityAlignment.MIDDLE_CENTER)
            text.set_xdata(
                APPLICATION, [(HANDLE, owner), *xdata.pieces({"text": text.dxf.text})] if owner else [DECORATION]
            )

    def set_dimension_size(self, height: float) -> None:
        style, size = self.drawing.dimstyles.get("Standard"), height * self._factor
        shares = {"dimtxt": 1, "dimtsz": 0.4, "dimasz": 0.4, "dimexo": 0.6, "dimexe": 0.5, "dimgap": 0.4}
        style.update_dxf_attribs({name: size * share for name, share in shares.items()})
        places = {"mm": 0, "cm": 1}.get(self._unit, 2)
        style.update_dxf_attribs({"dimlfac": 1, "dimdec": places, "dimzin": 0, "dimtad": 1, "dimdsep": ord(".")})
        style.update_dxf_attribs({"dimtih": 0, "dimtoh": 0, "dimtix": 1})  # the text stays along its line, and inside
        style.copy_to_header(self.drawing)  # LibreCAD draws dimensions anew, by the header

    def dimension(self, measured: Wall, away: float, layer: str) -> None:
        """A DIMENSION of a stretch, with its line this far to the left."""
        angle = (
            90 - (round(math.degrees(math.atan2(*measured.along[::-1])), 6) + 90) % 180
        )  # its text is never upside down
        # "<>" makes CAD show the number that it measures.
        text = length_text(measured.length * self._factor, self._unit) if is_imperial(self._unit) else "<>"
        # In this order, the text is on their left.
        start, end = sorted(map(self.at, measured[:2]), key=lambda point: (round(point[0], 6), point[1]))
        self._space.add_linear_dim(
            self.at(measured.at(0, -away)),
            start,
            end,
            text=text,
            angle=angle,
            dimstyle="Standard",
            dxfattribs=self.layer(layer),
        ).render()


def _essentials(element: Element) -> Element:
    """Its label and its place in the tree, if those are short enough for extended data."""
    id, parent = (name if name and len(name) <= 200 else None for name in (element.id, element.parent))
    return Element((element.label or "")[:200] or None, id=id, parent=parent)


def _literal(text: str) -> str:
    """In DXF text, `%%` starts a symbol, `^` a control character and `\\U+` a code point."""
    text = re.sub(r"\\(?=[UuMm]\+)", r"\\U+005C", text)
    return re.sub(r"%{2,}", lambda found: "%%%" * len(found[0]), text).replace("^", "^ ")
