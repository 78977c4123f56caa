"""A surface that gathers SVG markup. PNG, PDF and HTML are made from it too."""

import base64
import contextlib
import functools
import importlib.util
import json
import logging
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from layoutstudio.drawing.surface import Ink, Rect
from layoutstudio.formats.io.parsing import digits, xml_safe
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import Element

FONTS = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, 'Liberation Sans', 'Noto Sans', 'DejaVu Sans', sans-serif"


class Layer(NamedTuple):
    element: Element | None  # None for what belongs to no element, such as walls
    marks: list[str]


class _State(NamedTuple):
    x: float
    y: float
    scale: float
    opacity: float


def quoted(text: str) -> str:
    """Anyone's text, fit for an attribute in double quotes or for a node's contents."""
    return escape(xml_safe(text)).replace("\r", "&#13;").replace("\n", "&#10;").replace("\t", "&#9;")


def attributes(places: int = 3, /, **values: float | str | None) -> str:
    given = ((name.replace("_", "-"), value) for name, value in values.items() if value is not None)
    return " ".join(f'{name}="{quoted(v) if isinstance(v, str) else digits(v, places)}"' for name, v in given)


class SvgSurface:
    """It writes final coordinates and no transforms, so that shapes arrive in other editors at their real size."""

    def __init__(self, hairline: float = 1) -> None:
        self.layers = [Layer(None, [])]
        self._states, self._hairline = [_State(0, 0, 1, 1)], hairline

    @contextlib.contextmanager
    def group(self, element: Element) -> Iterator[None]:
        self.layers.append(Layer(element, []))
        yield
        self.layers.append(Layer(None, []))

    @property
    def markup(self) -> str:
        return "\n".join(mark for layer in self.layers for mark in layer.marks)

    def push(self, x: float = 0, y: float = 0, scale: float = 1, opacity: float = 1) -> None:
        state = self._states[-1]
        self._states.append(_State(*self._at(x, y), state.scale * scale, state.opacity * opacity))

    def pop(self) -> None:
        self._states.pop()

    def _at(self, x: float, y: float) -> Point:
        state = self._states[-1]
        return state.x + x * state.scale, state.y + y * state.scale

    def _long(self, length: float) -> float:
        return length * self._states[-1].scale

    def _box(self, rect: Rect) -> dict[str, Any]:
        x, y = self._at(rect[0], rect[1])
        return {"x": x, "y": y, "width": self._long(rect[2]), "height": self._long(rect[3])}

    def _points(self, points: Sequence[Point]) -> str:
        return " ".join(",".join(digits(value, 3) for value in self._at(*point)) for point in points)

    def _paint(self, fill: Ink | None, line: Ink | None = None) -> dict[str, Any]:
        paint: dict[str, Any] = {"fill": "none"}
        for name, ink in (("fill", fill), ("stroke", line)):
            if ink:
                alpha = ink.alpha * self._states[-1].opacity
                paint |= {name: ink.colour, f"{name}_opacity": alpha if alpha < 1 else None}
        if line:
            width = self._long(line.width) or self._hairline
            dashes = f"{digits(4 * width)} {digits(3 * width)}" if line.dashed else None
            paint |= {"stroke_width": width, "stroke_dasharray": dashes}
        return paint

    def _add(self, tag: str, **values: Any) -> None:
        self.layers[-1].marks.append(f"<{tag} {attributes(**values)}/>")

    def rect(self, rect: Rect, fill: Ink | None, line: Ink | None = None, radius: float = 0) -> None:
        self._add("rect", **self._box(rect), rx=self._long(radius) or None, **self._paint(fill, line))

    def polygon(self, points: Sequence[Point], fill: Ink | None, line: Ink | None = None) -> None:
        self._add("polygon", points=self._points(points), fill_rule="evenodd", **self._paint(fill, line))

    def line(self, points: Sequence[Point], ink: Ink) -> None:
        self._add("polyline", points=self._points(points), **self._paint(None, ink))

    def glyph(self, name: str, x: float, y: float, size: float, ink: Ink) -> None:
        from fontTools.pens.svgPathPen import SVGPathPen
        from fontTools.pens.transformPen import TransformPen

        outline, (middle_x, middle_y), em = _glyph(name)
        (x, y), scale = self._at(x, y), self._long(size) / em
        pen = SVGPathPen(None, lambda value: digits(value, 3))
        outline.replay(TransformPen(pen, (scale, 0, 0, -scale, x - middle_x * scale, y + middle_y * scale)))
        self._add("path", d=pen.getCommands(), **self._paint(ink))

    def art(self, file: Path, rect: Rect, flip: bool) -> None:
        box, opacity = self._box(rect), self._states[-1].opacity
        mirror = f"matrix(-1 0 0 1 {digits(2 * box['x'] + box['width'])} 0)" if flip else None
        link = f"data:image/svg+xml;base64,{base64.b64encode(file.read_bytes()).decode()}"
        if box["width"] and box["height"]:
            self._add("image", **box, preserveAspectRatio="none", transform=mirror, opacity=opacity, href=link)

    def text(self, text: str, rect: Rect, size: float, ink: Ink, bold: bool = False, centred: bool = True) -> None:
        # Few editors honour dominant-baseline, so the baseline is placed here.
        x, y = self._at(rect[0] + rect[2] / 2 * centred, rect[1] + rect[3] / 2 + 0.36 * size)
        font: dict[str, Any] = {"font_size": self._long(size), "font_weight": "600" if bold else None}
        where = attributes(x=x, y=y, text_anchor="middle" if centred else None, **font, **self._paint(ink))
        if size > 0 and (shown := _fitted(text, rect[2] / size / (1.05 if bold else 1))):
            self.layers[-1].marks.append(f"<text {where}>{quoted(shown)}</text>")


def text_width(text: str) -> float:
    """In ems, and roughly: the font is the choice of whatever shows the file."""
    return sum(map(_advance, text))


def _advance(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return 0.29 if letter in " fijlrtI.,:;'!|" else 0.87 if letter in "mwMW" else 0.68 if letter.isupper() else 0.57


def _fitted(text: str, room: float) -> str:
    if text_width(text) <= room:
        return text
    taken = 0.9
    for count, letter in enumerate(text):
        if (taken := taken + _advance(letter)) > room:
            return f"{text[:count].rstrip()}…" if count else ""
    return text


@functools.cache
def _icon_font() -> tuple[Any, dict[str, str]]:
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it finds fault with this font's dates
    package = importlib.util.find_spec("qtawesome")  # importing it would load Qt
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    names = json.loads(max(folder.glob("materialdesignicons6-*.json")).read_bytes())
    return TTFont(max(folder.glob("materialdesignicons6-*.ttf"))), names


@functools.cache
def _glyph(name: str) -> tuple[Any, Point, int]:
    """An icon's outline, the middle of its bounds, and the side of its em square."""
    from fontTools.pens.boundsPen import BoundsPen
    from fontTools.pens.recordingPen import DecomposingRecordingPen

    font, names = _icon_font()
    glyphs = font.getGlyphSet()
    outline, bounds = DecomposingRecordingPen(glyphs), BoundsPen(glyphs)
    glyphs[font.getBestCmap()[int(names[name], 16)]].draw(outline)
    outline.replay(bounds)
    left, bottom, right, top = bounds.bounds
    return outline, ((left + right) / 2, (bottom + top) / 2), font["head"].unitsPerEm
