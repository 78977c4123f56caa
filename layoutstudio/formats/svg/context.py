"""What a node of an SVG inherits: its transform, its viewport, its font and its paint."""

import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple
from xml.etree.ElementTree import Element as Node

from svgelements import Matrix
from tinycss2.color3 import RGBA, parse_color

from layoutstudio.formats.io.parsing import number, tag_of
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point

from .styles import INHERITED

_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6}
LENGTH = re.compile(r"\s*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)([a-z%]*)")
_ORIGINS = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
_CLEAR = re.compile(r"transparent|#\w{3}0|#\w{6}00|(rgb|hsl)a?\((.*/|[^,]*,[^,]*,[^,]*,)\s*[0.]+%?\s*\)")
_DARK = 0.02  # a mask's paint that lets nothing through


class SvgContext(NamedTuple):
    """The state in which a node is drawn."""

    matrix: Matrix
    viewport: tuple[float, float]  # what percentages are of
    font_size: float = 16
    inherited: Mapping[str, str] = MappingProxyType({})
    depth: int = 0
    role: str = ""  # "clip", "alpha" or "luminance" inside a clip or a mask

    def length(self, text: str | None, of: float, what: str) -> float:
        if not text or text.strip() in ("auto", ""):
            return 0
        found = LENGTH.match(text.lower())
        units = _PIXELS | {"%": of / 100, "em": self.font_size, "rem": 16, "ex": self.font_size / 2}
        if not found or found[2] not in units:
            raise LayoutError(f"{what} is {text[:40]!r}, not a length")
        return number(found[1], what) * units[found[2]]

    def lengths(self, node: Node, across: str, down: str, otherwise: str = "") -> Point:
        x, y = (
            self.length(node.get(name, otherwise), side, f"the {name} of {described(node)}")
            for name, side in zip((across, down), self.viewport, strict=True)
        )
        return x, y

    def box(self, node: Node, otherwise: str = "") -> Box:
        return Box(*self.lengths(node, "x", "y"), *self.lengths(node, "width", "height", otherwise))

    def placed(self, points: Iterable[Point]) -> list[Point]:
        m = self.matrix
        placed = [(m.a * x + m.c * y + m.e, m.b * x + m.d * y + m.f) for x, y in points]
        if not all(abs(value) < 1e12 for point in placed for value in point):
            raise LayoutError("a shape lies out of range")
        return placed

    @property
    def scale(self) -> float:
        return float(abs(self.matrix.determinant) ** 0.5)

    def styled(self, style: Mapping[str, str]) -> "SvgContext":
        size, own = style.get("font-size", ""), {x: style[x] for x in INHERITED if style.get(x, "inherit") != "inherit"}
        font_size = self.length(size, self.font_size, "a font size") if LENGTH.match(size) else self.font_size
        return self._replace(font_size=font_size, inherited={**self.inherited, **own} if own else self.inherited)

    def transformed(self, style: Mapping[str, str]) -> "SvgContext":
        if not (transform := style.get("transform")):
            return self
        words = [*style.get("transform-origin", "0 0").split()[:2], "center", "center"][:2]
        words = words[::-1] if words[0] in ("top", "bottom") or words[1] in ("left", "right") else words
        x, y = (
            self.length(_ORIGINS.get(word, word), side, "a transform-origin")
            for word, side in zip(words, self.viewport, strict=True)
        )
        matrix = Matrix.translate(-x, -y) * Matrix(transform) * Matrix.translate(x, y) if x or y else Matrix(transform)
        return self._replace(matrix=matrix * self.matrix)

    def fitted(self, node: Node, port: Box) -> "SvgContext":
        """The context inside an <svg> or <symbol> that is shown in `port`."""
        view, aspect = view_box(node) or Box(0, 0, port.width, port.height), node.get("preserveAspectRatio", "")
        across, down = (port.width / view.width, port.height / view.height) if view.area else (1, 1)
        if "none" not in aspect:
            across = down = (max if "slice" in aspect else min)(across, down)
        x_share, y_share = (0 if f"{axis}Min" in aspect else 1 if f"{axis}Max" in aspect else 0.5 for axis in "xY")
        x = port.x - view.x * across + x_share * (port.width - view.width * across)
        y = port.y - view.y * down + y_share * (port.height - view.height * down)
        return self._replace(matrix=Matrix(across, 0, 0, down, x, y) * self.matrix, viewport=view[2:])

    @property
    def is_visible(self) -> bool:
        return self.inherited.get("visibility", "").lower() not in ("hidden", "collapse")

    @property
    def is_filled(self) -> bool:
        return self.role == "clip" or self._paints("fill", "black")

    @property
    def stroke_width(self) -> float:
        """On the canvas; 0 where no stroke shows."""
        width = self.inherited.get("stroke-width", "1")
        if not self._paints("stroke", "none"):
            return 0
        return self.scale * (self.length(width, self.viewport[0], "a stroke's width") if LENGTH.match(width) else 1)

    def _paints(self, name: str, otherwise: str) -> bool:
        paint = self.inherited.get(name, otherwise).strip().lower()[:80]
        if paint == "none" or _CLEAR.fullmatch(paint) or opacity_of(self.inherited.get(f"{name}-opacity")) == 0:
            return False
        colour = parse_color(paint) if self.role == "luminance" else None
        return not (isinstance(colour, RGBA) and max(colour[:3]) < _DARK)


def opacity_of(text: str | None) -> float:
    found = LENGTH.match(text or "")
    return min(max(float(found[1]) / (100 if found[2] == "%" else 1), 0), 1) if found else 1


def described(node: Node) -> str:
    return f"<{tag_of(node)} id={node.get('id', '')[:40]!r}>" if node.get("id") else f"a <{tag_of(node)}>"


def view_box(node: Node) -> Box | None:
    if not (words := node.get("viewBox", "").replace(",", " ").split()):
        return None
    if len(words) != 4 or min((box := Box(*(number(word, "the viewBox") for word in words)))[2:]) <= 1e-9:
        raise LayoutError("the viewBox must be 4 numbers, with a width and height above zero")
    return box
