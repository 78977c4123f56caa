"""A close-up of a label's look, small enough for the palette and the layer list."""

from dataclasses import replace

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit, Label
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import SKETCH_WIDTH, part_of
from layoutstudio.layout.properties import Options

from .elements import draw_element, draw_look
from .sketch import Sketch
from .surface import Surface

_ON = Options(checked=True)
# By part: the least that still tells it from the others, with its width and height.
_CLOSE_UPS: dict[str, tuple[Element, float, float]] = {
    "text": (Element(text="Text", text_size=18, align="center"), 56, 30),
    "heading": (Element(text="Title", text_size=22, align="center"), 56, 30),
    "link": (Element(text="Link", text_size=20, align="center", options=Options("underlined")), 56, 30),
    "button": (Element(text="OK", text_size=16), 60, 32),
    "badge": (Element(text="New", text_size=14), 50, 24),
    "input": (Element(text="Abc", text_size=16), 68, 32),
    "select": (Element(), 68, 32),
    "checkbox": (Element(options=_ON), 20, 20),
    "radio": (Element(options=_ON), 20, 20),
    "switch": (Element(options=_ON), 36, 20),
    "slider": (Element(), 64, 20),
    "progress": (Element(), 64, 8),
    "divider": (Element(), 32, 1),
    "icon": (Element(icon="star"), 24, 24),
    "avatar": (Element(), 32, 32),
    "image": (Element(), 56, 40),
    "video": (Element(), 56, 40),
    "map": (Element(), 64, 44),
    "chart": (Element(text="\n3, 5, 4, 7"), 60, 40),
    "calendar": (Element(text=" "), 130, 110),
    "table": (Element(text_size=2), 110, 76),
    "tabs": (Element(text="A, B", text_size=16), 68, 34),
    "tab bar": (Element(text=":home:, :search:, :user:"), 84, 40),
    "pagination": (Element(text="1"), 84, 28),
    "sidebar": (Element(text_size=8), 90, 94),
    "navbar": (Element(icon="menu", text="App", text_size=16), 92, 36),
    "footer": (Element(text="©", text_size=16), 68, 32),
    "row": (Element(icon="user", options=Options("chevron")), 88, 36),
    "card": (Element(text="Card", text_size=14, options=Options("raised")), 64, 46),
    "section": (Element(), 64, 40),
    "dialog": (Element(text="Save?\n\nOK", text_size=22), 150, 124),
    "sheet": (Element(), 64, 40),
}


def draw_swatch(surface: Surface, label: Label, kit: Kit, within: Box) -> None:
    part = part_of(Element(label.name), kit)
    element, width, height = (None, *_sketch_size(label, kit)) if part.scaled else _CLOSE_UPS[part.name]
    scale = min(within.width / width, within.height / height, 0.9)
    surface.push(within.centre[0] - width * scale / 2, within.centre[1] - height * scale / 2, scale)
    if element:
        shown = replace(element, label=label.name, box=Box(0, 0, width, height))
        draw_element(surface, shown, Layout(2 * width, 2 * height), kit)
    else:
        draw_look(Sketch(surface, width, height, label.colour), label, kit)
    surface.pop()


def _sketch_size(label: Label, kit: Kit) -> tuple[float, float]:
    width, height = label.size[0] * SKETCH_WIDTH, label.size[1] * SKETCH_WIDTH * kit.aspect
    width = min(width, 3 * height, 200)
    return width, height if label.rigid or label.art else min(height, 0.75 * width)
