"""Layouts of our own, and checks that are independent of the engine's geometry."""

import itertools
from pathlib import Path

import numpy as np
import shapely

import layoutstudio
from layoutstudio import Element, Layout
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.paths import ASSETS
from layoutstudio.layout.plan.check import Strictness, faults
from layoutstudio.layout.plan.walls import Building

FIXTURES = Path(__file__).parent / "fixtures" / "v1"
SIGN_IN = ASSETS / "samples" / "ui" / "sign-in.json"
ARTICLE = ASSETS / "samples" / "document" / "article.json"
FLAT = ASSETS / "samples" / "floorplan" / "flat.json"
# fmt: off
MENU_SCREEN = Layout(390, 844, [
    Element("navbar", (0, 0, 390, 56), text="Menu"),
    Element("card", (16, 80, 358, 230), id="dish"),
    Element("image", (28, 92, 334, 130), parent="dish"),
    Element("heading", (28, 232, 250, 30), parent="dish", text="Pad thai"),
    Element("text", (28, 270, 330, 22), parent="dish", text="With tofu and peanuts"),
    *(Element("row", (16, 330 + 68 * place, 358, 60), text=f"Side {place + 1}") for place in range(3)),
    Element("button", (16, 560, 160, 44), text="Order"),
    Element("tab bar", (0, 788, 390, 56), text="Home, Search, Orders"),
], "screen")
# fmt: on


def sample(path, keep=None):
    (layout,) = layoutstudio.read(path)
    return layout if keep is None else layout.with_elements(layout.elements[index] for index in keep)


def screen(*elements, width=360, height=600):
    return Layout(width, height, elements, "ui")


def page(*elements, width=595, height=842):
    return Layout(width, height, elements, "document")


def grid_of(count, label="icon", columns=10, pitch=34, size=28):
    return [Element(label, (10 + i % columns * pitch, 30 + i // columns * pitch, size, size)) for i in range(count)]


def shaken(layout, seed=0, by=0.01):
    rng, canvas = np.random.default_rng(seed), np.array([layout.width, layout.height] * 2)
    moved = [np.array(element.box.edges) + rng.normal(0, by, 4) * canvas for element in layout.elements]
    return layout.with_elements(
        e.at(layoutstudio.Box.between(m[:2], m[2:])) for e, m in zip(layout.elements, moved, strict=True)
    )


def iou(a, b):
    shared = a.intersection(b)
    return shared.area / (a.area + b.area - shared.area) if shared else 0


def mean_iou(these, those):
    return np.mean([iou(a.box, b.box) for a, b in zip(these, those, strict=True)])


def collisions(layout, given=0):
    """Pairs, other than among the first `given`, that cut across each other or, on a page, overlap at all."""
    found = []
    for (_, a), (later, b) in itertools.combinations(enumerate(layout.elements), 2):
        nested = a.box.grown(1e-3).encloses(b.box) or b.box.grown(1e-3).encloses(a.box)
        if later >= given and a.box.grown(-1e-3).intersection(b.box) and not (nested and layout.kit == "ui"):
            found.append((a, b))
    return found


def within(area, elements):
    return all(area.grown(1e-3).encloses(element.box) and element.box.area > 0 for element in elements)


def plan(outline, *rooms, door=None, units="m"):
    xs, ys = zip(*outline, strict=True)
    openings = [Element("front door", door)] if door else []
    size = max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)
    return Layout(*size, rooms, "floorplan", units=units, outline=outline, openings=openings)


def shape(element):
    return shapely.Polygon(element.polygon) if element.polygon else shapely.box(*element.box.edges)


def untiled(layout):
    """The share of the outline that is a gap, an overlap or a spill. Every room must be one plain polygon."""
    rooms, outline = [shape(room) for room in layout.elements], shapely.Polygon(layout.outline or layout.canvas.corners)
    assert all(room.is_valid and room.area > 0 for room in rooms)
    whole = shapely.union_all(rooms)
    return (sum(room.area for room in rooms) - whole.area + whole.symmetric_difference(outline).area) / outline.area


def problems(layout, strictness=Strictness.SKETCH):
    return [fault.text for fault in faults(Building(layout, kit_of(layout)), strictness)]
