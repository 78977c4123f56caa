"""What the renderer needs of a thing to draw on. The editor's is a QPainter, and an export's is a file."""

import colorsys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.parts.catalog import ALIGN_SHARE
from layoutstudio.layout.properties import TextAlign
from layoutstudio.layout.text.wrapping import TextBlock, elide

from .pictures import Picture

Rect = tuple[float, float, float, float]
WHITE = "#ffffff"


def colour_of(hue: float, lightness: float, saturation: float) -> str:
    return "#" + bytes(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()


class Ink(NamedTuple):
    """A colour, and the kind of line if it draws one."""

    colour: str
    alpha: float = 1
    width: float = 0  # of a line; 0 is a hairline at any scale
    dashed: bool = False
    rounded: bool = False  # the line's ends and corners; otherwise they are flat and mitred

    def faded(self, share: float) -> "Ink":
        return self._replace(alpha=self.alpha * share)

    def stroke(self, width: float, rounded: bool = False) -> "Ink":
        return Ink(self.colour, self.alpha, width, self.dashed, rounded)


class Surface(Protocol):
    """Shapes, icons, pictures and text. An implementation inherits from it, to get `text`."""

    def push(self, x: float = 0, y: float = 0, scale: float = 1, opacity: float = 1) -> None:
        """Until the matching `pop`, the origin is at (x, y) and a unit is `scale` of the present ones."""

    def pop(self) -> None: ...

    def rect(self, rect: Rect, fill: Ink | None, line: Ink | None = None, radius: float = 0) -> None: ...

    def polygon(self, points: Sequence[Point], fill: Ink | None, line: Ink | None = None) -> None: ...

    def region(self, rings: Sequence[Sequence[Point]], fill: Ink | None, line: Ink | None = None) -> None:
        """Several polygons as one shape. A ring inside another is a hole."""

    def line(self, points: Sequence[Point], ink: Ink) -> None: ...

    def glyph(self, name: str, x: float, y: float, size: float, ink: Ink) -> None:
        """A Material Design icon by its exact name, in a square `size` across that is centred on (x, y)."""

    def art(self, file: Path, rect: Rect, flip: bool) -> None:
        """One of a kit's SVG pictures, stretched over `rect`, and mirrored left to right if `flip`."""

    def picture(self, picture: Picture, rect: Rect, radius: float = 0) -> None:
        """Its middle, cropped to fill `rect`."""

    def text_block(self, block: TextBlock, x: float, top: float, ink: Ink, bold: bool, align: TextAlign) -> None:
        """Lines in the shipped font that begin, are centred or end at `x`, each in the middle of its pitch."""

    def turned_text(
        self, text: str, centre: Point, size: float, ink: Ink, degrees: float = 0, bold: bool = False
    ) -> None:
        """One line around `centre`, turned clockwise."""

    def text(self, text: str, rect: Rect, size: float, ink: Ink, bold: bool = False, centred: bool = True) -> None:
        """One line at half the height of `rect`, cut short with an ellipsis if it is wider."""
        x, y, width, height = rect
        if size > 0 and (shown := elide(text, width, size, bold)):
            align: TextAlign = "center" if centred else "left"
            self.text_block(
                TextBlock((shown,), size, height, text), x + width * ALIGN_SHARE[align], y, ink, bold, align
            )
