"""A surface that gathers SVG markup. PNG, PDF and HTML are made from it too."""

import base64
import zlib
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from layoutstudio.drawing.icons import outline_path
from layoutstudio.drawing.pictures import Picture
from layoutstudio.drawing.surface import Ink, Rect, Surface
from layoutstudio.formats.io.parsing import digits, xml_safe
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.properties import TextAlign
from layoutstudio.layout.text.font import CAP_HEIGHT
from layoutstudio.layout.text.wrapping import TextBlock

_ANCHORS = {"left": None, "center": "middle", "right": "end"}


class SurfaceState(NamedTuple):
    """The origin, scale and opacity that `push` has set."""

    x: float
    y: float
    scale: float
    opacity: float

    def at(self, x: float, y: float) -> Point:
        return self.x + x * self.scale, self.y + y * self.scale

    def pushed(self, x: float, y: float, scale: float, opacity: float) -> "SurfaceState":
        return SurfaceState(*self.at(x, y), self.scale * scale, self.opacity * opacity)


def quoted(text: str) -> str:
    """Anyone's text, fit for an attribute in double quotes or for a node's contents."""
    return escape(xml_safe(text)).replace("\r", "&#13;").replace("\n", "&#10;").replace("\t", "&#9;")


def attributes(places: int = 3, /, **values: float | str | None) -> str:
    given = ((name.replace("_", "-"), value) for name, value in values.items() if value is not None)
    return " ".join(f'{name}="{quoted(v) if isinstance(v, str) else digits(v, places)}"' for name, v in given)


def css_colour(ink: Ink) -> str:
    return ink.colour if ink.alpha >= 1 else f"{ink.colour}{round(255 * ink.alpha):02x}"


def svg_data_uri(markup: str, box: Box) -> str:
    """A picture of the box's size, with markup that is measured from its corner."""
    size = attributes(width=box.width, height=box.height, viewBox=f"0 0 {digits(box.width, 3)} {digits(box.height, 3)}")
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size} preserveAspectRatio="none">{markup}</svg>'
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


class SvgSurface(Surface):
    """It writes final coordinates and no transforms, so that shapes arrive in other editors at their real size."""

    def __init__(self) -> None:
        self._marks, self._states = list[str](), [SurfaceState(0, 0, 1, 1)]

    @property
    def markup(self) -> str:
        return "\n".join(self._marks)

    def push(self, x: float = 0, y: float = 0, scale: float = 1, opacity: float = 1) -> None:
        self._states.append(self._states[-1].pushed(x, y, scale, opacity))

    def pop(self) -> None:
        self._states.pop()

    def _at(self, x: float, y: float) -> Point:
        return self._states[-1].at(x, y)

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
            width = self._long(line.width) or 1
            dashes = f"{digits(4 * width)} {digits(3 * width)}" if line.dashed else None
            paint |= {"stroke_width": width, "stroke_dasharray": dashes}
            if line.rounded:
                paint |= {"stroke_linecap": "round", "stroke_linejoin": "round"}
        return paint

    def _add(self, tag: str, **values: Any) -> None:
        self._marks.append(f"<{tag} {attributes(**values)}/>")

    def rect(self, rect: Rect, fill: Ink | None, line: Ink | None = None, radius: float = 0) -> None:
        self._add("rect", **self._box(rect), rx=self._long(radius) or None, **self._paint(fill, line))

    def polygon(self, points: Sequence[Point], fill: Ink | None, line: Ink | None = None) -> None:
        self._add("polygon", points=self._points(points), fill_rule="evenodd", **self._paint(fill, line))

    def region(self, rings: Sequence[Sequence[Point]], fill: Ink | None, line: Ink | None = None) -> None:
        path = " ".join(f"M{self._points(ring)}Z" for ring in rings)
        self._add("path", d=path, fill_rule="evenodd", **self._paint(fill, line))

    def turned_text(
        self, text: str, centre: Point, size: float, ink: Ink, degrees: float = 0, bold: bool = False
    ) -> None:
        self.text_block(TextBlock((text,), size, size, text), centre[0], centre[1] - size / 2, ink, bold, "center")
        if degrees:
            turn = " ".join(digits(value, 3) for value in (degrees, *self._at(*centre)))
            self._marks[-1] = self._marks[-1].replace("<text ", f'<text transform="rotate({turn})" ', 1)

    def line(self, points: Sequence[Point], ink: Ink) -> None:
        self._add("polyline", points=self._points(points), **self._paint(None, ink))

    def glyph(self, name: str, x: float, y: float, size: float, ink: Ink) -> None:
        self._add("path", d=outline_path(name, *self._at(x, y), self._long(size)), **self._paint(ink))

    def art(self, file: Path, rect: Rect, flip: bool) -> None:
        box, opacity = self._box(rect), self._states[-1].opacity
        mirror = f"matrix(-1 0 0 1 {digits(2 * box['x'] + box['width'])} 0)" if flip else None
        link = f"data:image/svg+xml;base64,{base64.b64encode(file.read_bytes()).decode()}"
        if box["width"] and box["height"]:
            self._add("image", **box, preserveAspectRatio="none", transform=mirror, opacity=opacity, href=link)

    def picture(self, picture: Picture, rect: Rect, radius: float = 0) -> None:
        box, clip = self._box(rect), None
        if radius:
            shape = attributes(**box, rx=self._long(radius))
            name = f"clip-{zlib.crc32(shape.encode()):x}"  # the same shape may come again, on another page of a file
            self._marks.append(f'<clipPath id="{name}"><rect {shape}/></clipPath>')
            clip = f"url(#{name})"
        link, opacity = picture.data_uri(box["width"], box["height"]), self._states[-1].opacity
        self._add("image", **box, preserveAspectRatio="none", clip_path=clip, opacity=opacity, href=link)

    def text_block(self, block: TextBlock, x: float, top: float, ink: Ink, bold: bool, align: TextAlign) -> None:
        # Few editors honour dominant-baseline, so the baseline is placed here.
        x, y = self._at(x, top + block.pitch / 2 + CAP_HEIGHT / 2 * block.size)
        font: dict[str, Any] = {"font_size": self._long(block.size), "font_weight": "bold" if bold else None}
        if any(line.startswith(" ") or "  " in line for line in block.lines):
            font["xml:space"] = "preserve"
        where = attributes(x=x, y=y, text_anchor=_ANCHORS[align], **font, **self._paint(ink))
        lines = [quoted(line) for line in block.lines]
        if len(lines) > 1:
            places = (attributes(x=x, y=y + number * self._long(block.pitch)) for number in range(len(lines)))
            lines = [f"<tspan {place}>{line}</tspan>" for place, line in zip(places, lines, strict=True)]
        self._marks.append(f"<text {where}>{''.join(lines)}</text>")
