"""Rough looks in the label's colour, for screens and pages of any resolution. A label chooses one by name."""

from collections.abc import Callable
from dataclasses import replace

from .sketch import Sketch
from .surface import WHITE

Look = Callable[[Sketch], None]
LOOKS: dict[str, Look] = {}
TEXT_LOOKS = ("text", "paragraph", "title", "list", "icon")  # they only stand for words or an icon
ICONS = (
    "magnify",
    "heart-outline",
    "cog-outline",
    "bell-outline",
    "share-variant-outline",
    "star-outline",
    "account-outline",
)


def look(draw: Look) -> Look:
    LOOKS[draw.__name__.strip("_").replace("_", " ")] = draw
    return draw


@look
def box(s: Sketch) -> None:
    s.panel(0.07, 0.7, 2)
    if s.name and s.filler:
        s.words(s.name, 11, alpha=0.9)


# Screens


@look
def text(s: Sketch) -> None:
    if s.name:
        s.words(s.name, 15, left=0)
    else:
        s.prose(17 if s.h > 44 else 24, 7, 0.42, margin=0 if s.h <= 44 else 2)


@look
def icon(s: Sketch) -> None:
    s.icon(ICONS[s.variety % len(ICONS)], s.w / 2, s.h / 2, min(s.w, s.h, 22 + 0.3 * max(min(s.w, s.h) - 44, 0)) * 1.05)


@look
def image(s: Sketch) -> None:
    s.panel(0.12, 0.4, 3)
    if s.filler:
        size = min(0.62 * s.w, 0.75 * s.h, 130)
        x, y = s.w / 2, s.h / 2 + 0.3 * size
        hills = [(-0.5, 0), (-0.17, -0.46), (0.06, -0.15), (0.22, -0.33), (0.5, 0)]
        s.polygon([(x + dx * size, y + dy * size) for dx, dy in hills], 0.38)
        s.dot(x + 0.27 * size, y - 0.54 * size, 0.085 * size, 0.38)


@look
def backdrop(s: Sketch) -> None:
    s.panel(0.13, 0.35)
    s.polygon([(0, s.h), (0.3 * s.w, 0.72 * s.h), (0.52 * s.w, 0.9 * s.h), (0.74 * s.w, 0.78 * s.h), (s.w, s.h)], 0.14)


@look
def button(s: Sketch) -> None:
    bold = (
        s.filler or s.has_words
    ) and s.h <= 64  # a big one is a tappable area, and a slab of colour would drown the screen
    inset = min(1.5, s.w / 8, s.h / 8)
    s.panel(0.88 if bold else 0.1, 0 if bold else 0.5, 6, (inset, inset, s.w - 2 * inset, s.h - 2 * inset))
    if bold:
        s.colour = WHITE
    if s.name or (s.filler and s.w > 56 and s.h > 16):
        s.words(s.name or "Button", 13, bold=True)
    elif s.filler:
        s.bar(0.25 * s.w, s.h / 2, 0.5 * s.w, min(5, s.h / 3), 0.9)


@look
def row(s: Sketch) -> None:
    s.panel(0.06, 0.35)
    if s.filler:
        radius = min(0.3 * s.h, 0.12 * s.w, 18)
        left = 3.4 * radius
        s.dot(1.7 * radius, s.h / 2, radius, 0.3)
        if s.name:
            s.words(s.name, 13, left)
        else:
            s.bar(left, s.h / 2 - 0.42 * radius, 0.6 * (s.w - left), 0.4 * radius)
            s.bar(left, s.h / 2 + 0.42 * radius, 0.4 * (s.w - left), 0.3 * radius, 0.25)


@look
def toolbar(s: Sketch) -> None:
    s.panel(0.15, 0.4)
    if s.filler:
        size = min(0.55 * s.h, s.w / 7, 22)
        s.icon("menu", 1.1 * size, s.h / 2, size)
        s.icon("dots-vertical", s.w - size, s.h / 2, size)
        if s.name:
            s.words(s.name, 16, 2.4 * size, bold=True)
        else:
            s.bar(2.4 * size, s.h / 2, 0.3 * s.w, 0.38 * size, 0.7)


@look
def input_(s: Sketch) -> None:
    s.paper(5)
    s.panel(0.03, 0.8, 5)
    if s.filler:
        left, half = min(10, s.w / 6), min(8, 0.3 * s.h)
        s.line(left, s.h / 2 - half, left, s.h / 2 + half, 0.9)
        if s.name:
            s.words(s.name, 13, left + 5, 0.7)
        else:
            s.bar(left + 5, s.h / 2, 0.35 * s.w, min(6, half), 0.22)


@look
def card(s: Sketch) -> None:
    s.panel(0.1, 0, 8, (0, 2, s.w, s.h))
    s.paper(8)
    s.panel(0, 0.45, 8)
    if s.filler:
        margin = min(10, s.w / 10, s.h / 10)
        s.panel(0.14, 0, 4, (margin, margin, s.w - 2 * margin, 0.52 * s.h))
        s.bar(margin, 0.74 * s.h, 0.6 * s.w, min(7, s.h / 12))
        s.bar(margin, 0.87 * s.h, 0.4 * s.w, min(5, s.h / 16), 0.25)


@look
def web_view(s: Sketch) -> None:
    s.panel(0.05, 0.4, 2)
    s.emblem("web", alpha=0.4)


@look
def advertisement(s: Sketch) -> None:
    s.panel(0.14, 0.55, 2)
    if not s.has_words:
        s.words(s.name or "Ad", 13, 8 if not s.filler else None, bold=True)


def _option(s: Sketch, mark: str) -> None:
    size = min(s.w, s.h, 24)
    captioned = s.has_words or s.w > 2.5 * max(size, 0.6 * s.h)
    s.icon(mark, 0.6 * size if captioned else s.w / 2, s.h / 2, size)
    if captioned and s.name:
        s.words(s.name, 13, 1.4 * size)
    elif captioned and not s.has_words:
        s.bar(1.4 * size, s.h / 2, 0.7 * (s.w - 1.4 * size), 0.28 * size, 0.35)


@look
def checkbox(s: Sketch) -> None:
    _option(s, "checkbox-marked")


@look
def radio(s: Sketch) -> None:
    _option(s, "radiobox-marked")


@look
def switch(s: Sketch) -> None:
    height = min(s.h, s.w / 1.8, 22)
    left = s.w - 1.8 * height if s.has_words or s.w > 5 * height else (s.w - 1.8 * height) / 2
    if s.w > 5 * height and not s.has_words:
        s.bar(0, s.h / 2, 0.5 * s.w, 0.3 * height, 0.35)
    s.bar(left, s.h / 2, 1.8 * height, height, 0.85)
    replace(s, colour=WHITE).dot(left + 1.3 * height, s.h / 2, 0.38 * height)


@look
def slider(s: Sketch) -> None:
    radius = min(0.4 * s.h, s.w / 4, 8)
    s.bar(0, s.h / 2, s.w, radius / 2, 0.22)
    s.bar(0, s.h / 2, 0.6 * s.w, radius / 2, 0.85)
    s.dot(0.6 * s.w, s.h / 2, radius)


@look
def tabs(s: Sketch) -> None:
    s.panel(0.08, 0.35)
    if s.filler:
        for tab in range(3):
            s.bar(s.w * (tab + 0.25) / 3, s.h / 2, s.w / 6, min(6, s.h / 4), 0.3 if tab else 0.8)
    s.panel(0.85, rect=(0, s.h - min(3, s.h / 8), s.w / 3, min(3, s.h / 8)))


@look
def modal(s: Sketch) -> None:
    s.panel(0.12, 0, 12, (-2, 0, s.w + 4, s.h + 5))
    s.paper(10, 0.9)
    s.panel(0, 0.6, 10)
    if s.filler:
        thickness = min(8, s.h / 10)
        s.bar(0.08 * s.w, 0.2 * s.h, 0.45 * s.w, thickness, 0.7)
        s.bar(0.08 * s.w, 0.42 * s.h, 0.84 * s.w, 0.7 * thickness, 0.25)
        s.bar(0.72 * s.w, 0.8 * s.h, 0.2 * s.w, 2.4 * thickness, 0.6)


@look
def dots(s: Sketch) -> None:
    radius = min(s.h / 2.5, s.w / 14, 4)
    for dot in range(4):
        s.dot(s.w / 2 + (dot - 1.5) * 3.5 * radius, s.h / 2, radius, 0.3 if dot else 0.9)


@look
def drawer(s: Sketch) -> None:
    s.paper()
    s.panel(0.07, 0.55)
    if s.filler:
        s.panel(0.18, rect=(0, 0, s.w, 0.22 * s.h))
        for item in range(5):
            middle, radius = s.h * (0.3 + 0.09 * item), min(7, s.h / 36, s.w / 16)
            s.dot(0.12 * s.w, middle, radius, 0.4)
            s.bar(0.24 * s.w, middle, 0.45 * s.w, radius, 0.35)


@look
def bar(s: Sketch) -> None:
    s.panel(0.08, 0.35)
    for place in (0.06, 0.53) if s.filler else ():
        s.panel(0.5, 0, 5, (place * s.w, 0.2 * s.h, 0.41 * s.w, 0.6 * s.h))


@look
def map_(s: Sketch) -> None:
    s.panel(0.1, 0.4, 2)
    for road in ((0, 0.7, 1, 0.45), (0.25, 0, 0.38, 1), (0.8, 0, 0.68, 1), (0, 0.2, 1, 0.12)):
        s.line(road[0] * s.w, road[1] * s.h, road[2] * s.w, road[3] * s.h, 0.25)
    s.emblem("map-marker", 36, 0.8)


@look
def video(s: Sketch) -> None:
    s.panel(0.1, 0.4, 3)
    s.emblem("play-circle", 52, 0.7)


@look
def navigation(s: Sketch) -> None:
    s.panel(0.1, 0.4)
    for place, name in enumerate(("home", "magnify", "heart-outline", "account-outline") if s.filler else ()):
        s.icon(name, s.w * (place + 0.5) / 4, s.h / 2, min(0.6 * s.h, s.w / 6, 24), 0.5 if place else 0.9)


@look
def calendar(s: Sketch) -> None:
    s.panel(0.04, 0.45, 4)
    s.panel(0.25, 0, 4, (0, 0, s.w, 0.2 * s.h))
    for day in range(28 if s.filler else 0):
        x, y = s.w * (day % 7 + 1) / 8, s.h * (0.33 + 0.18 * (day // 7))
        s.dot(x, y, min(s.w / 36, s.h / 26) * (1.8 if day == 10 else 1), 0.8 if day == 10 else 0.25)


@look
def stepper(s: Sketch) -> None:
    s.panel(0.05, 0.6, 5)
    if s.filler:
        dx, dy, size = (0.32 * s.w, 0.0, min(s.h, s.w / 3)) if s.w >= s.h else (0.0, -0.32 * s.h, min(s.w, s.h / 3))
        s.icon("minus", s.w / 2 - dx, s.h / 2 - dy, min(0.8 * size, 20))
        s.icon("plus", s.w / 2 + dx, s.h / 2 + dy, min(0.8 * size, 20))
        s.words("1", 14, bold=True)


# Pages

LEADING = 7


@look
def paragraph(s: Sketch) -> None:
    taken = s.h / len(s.rows(LEADING)) if s.name else 0  # a name takes the place of the first line
    replace(s, h=taken).words(s.name, LEADING, left=0)
    if s.h > taken:
        s.surface.push(0, taken)
        replace(s, h=s.h - taken).prose(LEADING, 2.8, 0.42)
        s.surface.pop()


@look
def title(s: Sketch) -> None:
    if s.name:
        s.words(s.name, 20, left=0, bold=True)
    else:
        s.prose(12, 6, 0.88)


@look
def list_(s: Sketch) -> None:
    indent = min(8, s.w / 5)
    for number, middle in enumerate(s.rows(LEADING)):
        if number % 2 == 0:
            s.dot(indent / 3, middle, min(1.5, s.h / 3, indent / 3), 0.9)
        s.bar(indent, middle, (s.w - indent) * (0.62 if number % 2 else 1), min(2.8, 0.6 * s.h), 0.42)


@look
def figure(s: Sketch) -> None:
    s.panel(0.07, 0.4, 1)
    if s.filler:
        heights = (0.35, 0.55, 0.42, 0.7, 0.6, 0.28, 0.48)
        for column in range(5):
            height = s.h * heights[(column + s.variety) % len(heights)]
            s.panel(0.38, rect=(s.w * (0.15 + 0.148 * column), 0.86 * s.h - height, 0.108 * s.w, height))
        s.line(0.1 * s.w, 0.86 * s.h, 0.9 * s.w, 0.86 * s.h, 0.7)


@look
def table(s: Sketch) -> None:
    rows, columns = s.rows(11), min(max(round(s.w / 55), 2), 12)
    pitch = s.h / len(rows)
    s.panel(0.2, rect=(0, 0, s.w, pitch))
    for number, middle in enumerate(rows):
        s.line(0, middle + pitch / 2, s.w, middle + pitch / 2, 0.2)
        for column in range(columns):
            length = s.w / columns * (0.45 if column else 0.7)
            s.bar(s.w * (column + 0.1) / columns, middle, length, min(2.6, pitch / 2), 0.35 if number else 0.8)
    s.panel(0, 0.6)
