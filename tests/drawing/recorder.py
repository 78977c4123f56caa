"""A surface that notes what is drawn on it."""

from layoutstudio import Layout
from layoutstudio.drawing.elements import draw_element, paint_order
from layoutstudio.drawing.page import draw_layout
from layoutstudio.drawing.surface import Ink, Surface
from layoutstudio.layout.kit import find_kit


class Recorder(Surface):
    def __init__(self):
        self.calls = []
        shapes = ("rect", "polygon", "region", "line", "glyph", "art", "picture")
        for name in ("push", "pop", *shapes, "text_block", "turned_text"):
            setattr(self, name, lambda *values, name=name, **named: self.calls.append((name, *values, *named.values())))

    def firsts(self, name):
        return [call[1] for call in self.calls if call[0] == name]

    @property
    def lines(self):
        return [line for block in self.firsts("text_block") for line in block.lines] + self.firsts("turned_text")

    @property
    def inks(self):
        return [value for call in self.calls for value in call if isinstance(value, Ink)]


def record(*elements, kit="screen", size=(390, 844), **as_on_canvas):
    layout, surface = Layout(*size, elements, kit=kit), Recorder()
    if not as_on_canvas:
        draw_layout(surface, layout, find_kit(kit))
    for element in paint_order(layout) if as_on_canvas else ():
        draw_element(surface, element, layout, find_kit(kit), **as_on_canvas)
    return surface
