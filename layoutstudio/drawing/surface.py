"""What the renderer needs of a thing to draw on. The editor's is a QPainter, and an export's is a file."""

import colorsys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from layoutstudio.layout.geometry import Point

Rect = tuple[float, float, float, float]
WHITE = "#ffffff"


def colour_of(hue: float, lightness: float, saturation: float) -> str:
    return "#" + bytes(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()


class Ink(NamedTuple):
    colour: str
    alpha: float = 1
    width: float = 0  # of a line; 0 is a hairline at any scale
    dashed: bool = False


class Surface(Protocol):
    def push(self, x: float = 0, y: float = 0, scale: float = 1, opacity: float = 1) -> None:
        """Until the matching `pop`, the origin is at (x, y) and a unit is `scale` of the present ones."""

    def pop(self) -> None: ...

    def rect(self, rect: Rect, fill: Ink | None, line: Ink | None = None, radius: float = 0) -> None: ...

    def polygon(self, points: Sequence[Point], fill: Ink | None, line: Ink | None = None) -> None:
        """Its corners are mitred."""

    def line(self, points: Sequence[Point], ink: Ink) -> None:
        """Its ends are cut off flat at the first and last point."""

    def glyph(self, name: str, x: float, y: float, size: float, ink: Ink) -> None:
        """A Material Design icon, with its bounds centred on (x, y) and its em square `size` across."""

    def art(self, file: Path, rect: Rect, flip: bool) -> None:
        """One of a kit's SVG pictures, stretched over `rect`, and mirrored left to right if `flip`."""

    def text(self, text: str, rect: Rect, size: float, ink: Ink, bold: bool = False, centred: bool = True) -> None:
        """One line at half the height of `rect`, cut short with an ellipsis if it is wider."""
