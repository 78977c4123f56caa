"""Draws a known plan as a DXF file, in the many ways that people do."""

import math
import random
from dataclasses import dataclass
from itertools import pairwise

import ezdxf
import shapely
from shapely import affinity

from layoutstudio import Element, Layout
from layoutstudio.layout.plan.walls import span_of

OUTER, INNER = 0.3, 0.1
LAYERS = {
    "aia": "A-WALL A-DOOR A-GLAZ A-AREA-IDEN A-FURN A-ANNO-DIMS A-ANNO-TTLB",
    "german": "Wände Türen Fenster Beschriftung Möbel Bemaßung Plankopf",
    "russian": "Стены Двери Окна Текст Мебель Размеры Рамка",
    "none": "0 0 0 0 0 0 0",
}
FLAT = Layout(
    10,
    8,
    [
        Element("living room", (0, 0, 6, 4), name="Living Room"),
        Element("bedroom", (6, 0, 4, 4), name="Master Bedroom"),
        Element("kitchen", (0, 4, 3.5, 4), name="Kitchen"),
        Element("hall", name="Hall").shaped([(3.5, 4), (8, 4), (8, 5.4), (5, 5.4), (5, 8), (3.5, 8)]),
        Element("bathroom", (5, 5.4, 3, 2.6), name="Bath"),
        Element("storage", (8, 4, 2, 1.4), name="Store"),
    ],
    units="m",
    outline=((0, 0), (10, 0), (10, 5.4), (8, 5.4), (8, 8), (0, 8)),
    openings=[
        Element("front door", (3.8, 7.9, 0.9, 0.2)),
        Element("door", (4, 3.9, 0.9, 0.2)),
        Element("door", (6.05, 3.9, 0.8, 0.2)),
        Element("door", (3.4, 5, 0.2, 0.8)),
        Element("door", (6, 5.3, 0.7, 0.2)),
        Element("door", (7.9, 4.3, 0.2, 0.7)),
        Element("window", (1.5, -0.1, 2.4, 0.2)),
        Element("window", (9.9, 1, 0.2, 1.6)),
        Element("window", (-0.1, 5, 0.2, 1.4)),
        Element("window", (6.2, 7.9, 0.6, 0.2)),
    ],
)


@dataclass
class Style:
    walls: str = "double"  # or single, wide, hatch, pieces or uncapped
    openings: str = "blocks"  # or lines, or bare; or over, where the walls have no gaps
    layers: str = "aia"
    names: str = "text"  # or mtext, attributes or none
    unit: tuple = (4, 1000)  # the header's code, and how many are in a metre
    angle: float = 0
    jitter: float = 0  # metres
    clutter: bool = False
    nested: bool = False


def drafted(plan, style, seed=0):
    return _Drafter(plan, style, seed).drawing


class _Drafter:
    def __init__(self, plan, style, seed):
        self.plan, self.style, self.dice = plan, style, random.Random(seed)
        self.drawing = ezdxf.new("R2010", units=style.unit[0])
        self.space, self.metre = self.drawing.modelspace(), style.unit[1]
        self.layer = dict(
            zip(("wall", "door", "window", "name", "piece", "dim", "frame"), LAYERS[style.layers].split(), strict=True)
        )
        if style.nested:
            self.drawing.blocks.new("Site").add_blockref("Level 1", (9, 9), {"xscale": -1})
            self.space.add_blockref("Site", (0, 0), {"xscale": -1})
            self.space = self.drawing.blocks.new("Level 1")
        self.outline = shapely.Polygon(plan.outline)
        self.walls()
        for opening in plan.openings if style.openings != "bare" else ():
            self.opening(opening)
        for room in plan.elements:
            self.name(room)
        if style.clutter:
            self.clutter()

    def at(self, point, jitter=0):
        x, y = (value + self.dice.uniform(-jitter, jitter) for value in point)
        x, y = affinity.rotate(shapely.Point(x, -y), self.style.angle, (0, 0)).coords[0]
        return (x + 700) * self.metre, (y + 300) * self.metre

    def line(self, points, layer, jitter=0):
        for a, b in pairwise(points):
            self.space.add_line(self.at(a, jitter), self.at(b, jitter), {"layer": self.layer[layer]})

    def polyline(self, points, layer, **fields):
        self.space.add_lwpolyline(list(map(self.at, points)), dxfattribs={"layer": self.layer[layer], **fields})

    def thickness(self, point):
        return OUTER if self.outline.exterior.distance(shapely.Point(point)) < 0.02 else INNER

    def walls(self):
        style, kind = self.style, self.style.walls
        rings = [shapely.LinearRing(room.corners) for room in self.plan.elements]
        centres = shapely.union_all([self.outline.exterior, *rings], grid_size=1e-4)
        spans = [shapely.LineString(span_of(each)[:2]) for each in self.plan.openings if style.openings != "over"]
        gaps = shapely.union_all(
            [s.buffer(self.thickness(s.centroid.coords[0]) / 2 + 1e-3, cap_style="flat") for s in spans]
        )
        if kind in ("single", "wide", "pieces"):
            for run in shapely.get_parts(shapely.line_merge(centres - gaps)):
                for ends in pairwise(run.simplify(1e-4).coords):
                    self.one_wall(shapely.LineString(ends), gaps)
            return
        solid = centres.buffer(INNER / 2, join_style="mitre", cap_style="square")
        solid = (solid | self.outline.exterior.buffer(OUTER / 2, join_style="mitre")).simplify(1e-3)
        for part in shapely.get_parts(solid.boundary - gaps if kind == "uncapped" else (solid - gaps).simplify(1e-3)):
            rings = [list(ring.coords) for ring in ([part] if kind == "uncapped" else shapely.get_rings(part))]
            if kind == "hatch":
                hatch = self.space.add_hatch(dxfattribs={"layer": self.layer["wall"]})
                for ring in rings:
                    hatch.paths.add_polyline_path(list(map(self.at, ring)))
            for ring in rings if kind != "hatch" else ():
                self.line(ring, "wall", style.jitter)

    def one_wall(self, line, gaps):
        thickness = self.thickness(line.centroid.coords[0])
        if self.style.walls == "single":
            self.line(line.coords, "wall", self.style.jitter)
        elif self.style.walls == "wide":
            self.polyline(line.coords, "wall", const_width=thickness * self.metre)
        else:
            for piece in shapely.get_parts(line.buffer(thickness / 2, cap_style="square") - gaps):
                self.polyline(shapely.get_coordinates(piece.simplify(1e-3)), "wall")

    def opening(self, opening):
        span, is_window = span_of(opening), opening.label == "window"
        half = self.thickness(opening.bounds.centre) / 2 * (self.style.walls != "single")
        layer, (x, y), (end_x, end_y) = "window" if is_window else "door", self.at(span.start), self.at(span.end)
        angle, width = math.degrees(math.atan2(end_y - y, end_x - x)), span.length * self.metre
        if self.style.openings == "blocks":
            name = f"{'W' if is_window else 'D'}{len(self.drawing.blocks)}"
            block = self.drawing.blocks.new(f"{layer} {name}" if self.style.layers == "none" else name)
            for depth in (-half, 0, half) if is_window else ():
                block.add_line((0, depth * self.metre), (width, depth * self.metre))
            if not is_window:
                block.add_line((0, half * self.metre), (0, half * self.metre + width))
                block.add_arc((0, half * self.metre), width, 0, 90)
            self.space.add_blockref(block.name, (x, y), {"layer": self.layer[layer], "rotation": angle})
        elif is_window:
            for depth in (-half, 0, half):
                self.line([span.at(0, depth), span.at(span.length, depth)], layer)
        else:
            self.line([span.at(0, -half), span.at(0, -half - span.length)], layer)
            self.space.add_arc(
                self.at(span.at(0, -half)), width, angle, angle + 90, dxfattribs={"layer": self.layer[layer]}
            )

    def name(self, room):
        shape, name = shapely.Polygon(room.corners), room.name or room.label
        x, y = shapely.maximum_inscribed_circle(shape).coords[0]
        fields, height, area = {"layer": self.layer["name"]}, 0.15 * self.metre, f"{shape.area:.1f} m²"
        if self.style.names == "text":
            for words, down in ((name, 0), (area, 0.25)):
                text = self.space.add_text(words, height=height, rotation=self.style.angle, dxfattribs=fields)
                text.set_placement(self.at((x, y + down)), align=ezdxf.enums.TextEntityAlignment.MIDDLE_CENTER)
        elif self.style.names == "mtext":
            fields |= {"insert": self.at((x, y)), "char_height": height, "attachment_point": 5}
            self.space.add_mtext(rf"{{\fArial|b1;{name}}}\P{area}", dxfattribs=fields)
        elif self.style.names == "attributes":
            if "Stamp" not in self.drawing.blocks:
                self.drawing.blocks.new("Stamp").add_attdef("NAME")
            stamp = self.space.add_blockref("Stamp", self.at((x, y)), fields)
            for tag, words in (("NUMBER", "1.04"), ("NAME", name), ("AREA", area)):
                stamp.add_attrib(tag, words, self.at((x, y)), {"height": height / 3})

    def clutter(self):
        """Furniture, dimensions both real and exploded, and a frame with a title block."""
        self.drawing.blocks.new("A$C12").add_lwpolyline([(0, 0), (self.metre, 0), (0, self.metre)], close=True)
        for room in (shapely.Polygon(room.corners).buffer(-0.9) for room in self.plan.elements):
            if room.area > 2:
                x, y = shapely.get_coordinates(room)[0]
                self.polyline(shapely.box(x - 0.4, y - 0.4, x + 0.4, y + 0.5).exterior.coords, "piece")
                self.space.add_blockref(
                    "A$C12", self.at(room.point_on_surface().coords[0]), {"layer": self.layer["piece"]}
                )
        left, top, right, bottom = self.outline.bounds
        ends = self.at((left, bottom)), self.at((right, bottom))
        self.space.add_aligned_dim(*ends, -self.metre, dxfattribs={"layer": self.layer["dim"]}).render()
        self.line([(left, top - 0.2), (left, top - 1.2), (right, top - 1.2), (right, top - 0.2)], "dim")
        fields = {"layer": self.layer["dim"], "insert": self.at(((left + right) / 2, top - 1.3))}
        self.space.add_text(f"{right - left:.2f}", height=0.2 * self.metre, dxfattribs=fields)
        x, y = right + 9, bottom + 6
        for box in (
            (left - 6, top - 5, x, y),
            (left - 7, top - 6, x + 1, y + 1),
            (x - 7, y - 3, x, y),
            (x - 7, y - 1.5, x, y),
        ):
            self.polyline(shapely.box(*box).exterior.coords, "frame")
        fields = {"layer": self.layer["frame"], "insert": self.at((x - 6, y - 2))}
        self.space.add_text("Kitchen extension", height=0.3 * self.metre, dxfattribs=fields)


def mismatches(plan, read, angle=0):
    """What was not read as it was drawn: rooms by name and place, and openings by kind and place."""

    def shapes(layout, elements, turn):
        outline = affinity.rotate(shapely.Polygon(layout.outline), turn, (0, 0))
        x, y = outline.centroid.coords[0]
        scale = 0.3048 if layout.units == "ft" else 1
        turned = (
            affinity.translate(affinity.rotate(shapely.Polygon(e.corners), turn, (0, 0)), -x, -y) for e in elements
        )
        return [affinity.scale(shape, scale, scale, origin=(0, 0)) for shape in turned]

    if not read.outline:
        return ["no outline"]
    faults, got = [], list(zip(read.elements, shapes(read, read.elements, 0), strict=True))
    for room, shape in zip(plan.elements, shapes(plan, plan.elements, -angle), strict=True):
        core, hull = shape.buffer(-0.3, join_style="mitre"), shape.buffer(0.2, join_style="mitre")
        same = [other for other, found in got if found.covers(core) and hull.covers(found)]
        if not same or (same[0].label and same[0].label != room.label):
            faults.append(f"room {room.name or room.label}")
    faults += [f"{len(got)} rooms"] * (len(got) != len(plan.elements))
    got = list(zip(read.openings, shapes(read, read.openings, 0), strict=True))
    for opening, shape in zip(plan.openings, shapes(plan, plan.openings, -angle), strict=True):
        same = (
            o
            for o, found in got
            if found.centroid.distance(shape.centroid) < 0.35 and abs(found.area - shape.area) < 0.04
        )
        faults += [f"{opening.label} at {opening.bounds.centre}"] * all(o.label != opening.label for o in same)
    return faults + [f"{len(got)} openings"] * (len(got) > len(plan.openings))
