"""The few shapes that the looks of `looks.py` are drawn with."""

from dataclasses import dataclass, replace

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.text.font import text_width

from .surface import WHITE, Ink, Rect, Surface

MOST_LINES = 120
_RAGGED = (1, 0.96, 0.99, 0.93, 1, 0.97, 0.91)


@dataclass(slots=True)
class Sketch:
    """One element being drawn. Units are points of a canvas 360 wide, with the element's corner at (0, 0)."""

    surface: Surface
    w: float
    h: float
    colour: str
    name: str = ""
    filler: bool = True  # nothing lies inside it, so it may draw contents of its own
    variety: int = 0  # tells like elements apart
    ghost: bool = False
    has_words: bool = False  # its own words or icon are drawn afterwards, in `colour`

    def _ink(self, alpha: float) -> Ink | None:
        return Ink(self.colour, alpha) if alpha else None

    def panel(self, fill: float, line: float = 0, radius: float = 0, rect: Rect | None = None) -> None:
        """A rectangle in the element's colour, with these opacities."""
        rect = rect or (0, 0, self.w, self.h)
        if rect[2] >= 0 and rect[3] >= 0:
            self.surface.rect(rect, self._ink(fill), self._ink(line), min(radius, rect[2] / 2, rect[3] / 2))

    def paper(self, radius: float = 0, opacity: float = 0.8) -> None:
        """Veils what lies behind without hiding it. A ghost veils nothing."""
        if not self.ghost:
            replace(self, colour=WHITE).panel(opacity, 0, radius)

    def line(self, x1: float, y1: float, x2: float, y2: float, alpha: float = 0.4) -> None:
        self.surface.line(((x1, y1), (x2, y2)), Ink(self.colour, alpha))

    def bar(self, x: float, middle: float, length: float, thickness: float, alpha: float = 0.45) -> None:
        """A word or a line of text, seen from afar."""
        if length > 0:
            thickness = min(thickness, length)
            self.panel(alpha, 0, thickness / 2, (x, middle - thickness / 2, length, thickness))

    def dot(self, x: float, y: float, radius: float, fill: float = 1, line: float = 0) -> None:
        self.panel(fill, line, radius, (x - radius, y - radius, 2 * radius, 2 * radius))

    def polygon(self, points: list[Point], fill: float, line: float = 0) -> None:
        self.surface.polygon(points, self._ink(fill), self._ink(line))

    def icon(self, name: str, x: float, y: float, size: float, alpha: float = 0.85) -> None:
        self.surface.glyph(name, x, y, size, Ink(self.colour, alpha))

    def emblem(self, name: str, most: float = 44, alpha: float = 0.55) -> None:
        if self.filler:
            self.icon(name, self.w / 2, self.h / 2, min(0.7 * self.w, 0.7 * self.h, most), alpha)

    def rows(self, pitch: float, margin: float = 0) -> list[float]:
        """The middles of as many evenly spaced rows as fit."""
        room = self.h - 2 * margin
        count = min(max(round(room / pitch), 1), MOST_LINES)
        return [margin + room * (row + 0.5) / count for row in range(count)]

    def prose(self, pitch: float, thickness: float, alpha: float, margin: float = 0) -> None:
        rows = self.rows(pitch, margin)
        for number, middle in enumerate(rows):
            last = number > 0 and number == len(rows) - 1
            share = 0.45 + 0.1 * (self.variety % 4) if last else _RAGGED[number % len(_RAGGED)]
            self.bar(0, middle, self.w * share, min(thickness, 0.6 * self.h), alpha)

    def words(self, text: str, size: float, left: float | None = None, alpha: float = 1, bold: bool = False) -> None:
        """One line, centred or starting at `left`. It shrinks to as little as half before it is cut short."""
        size, start = min(size, 0.8 * self.h), 2 if left is None else left
        if size > 0 and self.w > start + 2 and text:
            room, line = (start, 0, self.w - start - 2, self.h), " ".join(text[:300].split())
            size = max(min(size, room[2] / (text_width(line, 1, bold) or 1)), size / 2)
            self.surface.text(line, room, size, Ink(self.colour, alpha), bold, centred=left is None)
