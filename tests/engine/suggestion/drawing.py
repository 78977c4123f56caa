"""Designs as a designer draws them, and the Tab key."""

from layoutstudio import Element, Layout
from layoutstudio.engine.api import next_step

PHONE, DESKTOP = (390, 844), (1280, 800)
NAVBAR = [("navbar", 0, 0, 390, 56), ("icon", 16, 16, 24, 24), ("heading", 56, 16, 160, 24)]
ROW = [("row", 0, 72, 390, 56), ("icon", 16, 88, 24, 24), ("text", 56, 90, 180, 20), ("switch", 326, 86, 48, 28)]
FIELD = [("text", 24, 180, 120, 18), ("input", 24, 204, 342, 48)]
PRODUCT = [("card", 32, 140, 286, 300), ("image", 32, 140, 286, 190), ("heading", 48, 344, 254, 22)]
PRODUCT += [("text", 48, 374, 80, 20), ("button", 222, 392, 80, 32)]


def repeated(items, count, dx=0, dy=0, columns=1):
    shifts = [(dx * (index % columns), dy * (index // columns)) for index in range(count)]
    return [(label, x + across, y + down, w, h) for across, down in shifts for label, x, y, w, h in items]


def design(items, canvas=PHONE, kit="screen"):
    return Layout(*canvas, [Element(label, box) for label, *box in items], kit)


def items(elements):
    return [(element.label, *element.box) for element in elements]


def tab(layout, times):
    """Accepts up to this many suggestions in a row."""
    for count in range(times):
        layout = next_step(layout, after_accept=count > 0).applied(layout)
    return layout
