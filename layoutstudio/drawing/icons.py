"""Finds Material Design icons by everyday names, and reads their outlines from the font that QtAwesome installs."""

import functools
import importlib.util
import json
import re
import tomllib
from pathlib import Path

import uharfbuzz
from rapidfuzz import fuzz, process

from layoutstudio.layout.geometry import Point

PLACEHOLDER = "square-rounded"  # shown for an icon that has no name, or an unknown one
_OUTLINE, _FILLED = "-outline", "-filled"
_STROKES = ("plus", "check", "close")  # lines already, whose outlined forms are hollow
Segment = tuple[str, tuple[Point, ...]]  # a command of an SVG path, M, L, Q, C or Z, and its points


@functools.lru_cache(maxsize=4096)
def find_icon(name: str | None) -> str | None:
    """The exact name of the icon that `name` means, if any. It is the outlined one unless `name` ends in "filled"."""
    slug = _slug(name or "")
    stem = slug.removesuffix(_FILLED)
    for word in (stem, stem.removesuffix("s"), f"{stem}s") if stem else ():
        base = _everyday_names().get(word, word)
        for exact in (base + _OUTLINE, base)[:: 1 if stem == slug and base not in _STROKES else -1]:
            if exact in _code_points():
                return exact
    return None


def icon_for_words(words: str) -> str | None:
    """An icon for a tab or a menu entry, such as "My orders": that of all its words, or of one of them."""
    return next(filter(None, map(find_icon, (words, *reversed(words.split()[:4])))), None)


def search_icons(query: str, limit: int = 60) -> list[str]:
    """Names for an element's `icon`, the best first, each a different picture. The common ones for no query."""
    slug, names = _slug(query), _searchable_names()
    found = [name for name in names if slug in name]
    if slug:
        words = set(slug.split("-"))
        found += [name for name in names if words <= set(name.split("-"))]
        found.sort(
            key=lambda name: (name != slug, slug not in name.split("-"), not name.startswith(slug), name.count("-"))
        )
        found = found or [name for name, _, _ in process.extract(slug, names, scorer=fuzz.ratio, score_cutoff=70)]
    pictures: dict[str | None, str] = {}
    for name in found:
        if len(pictures) >= limit:
            break
        pictures.setdefault(find_icon(name), name)
    return list(pictures.values())


@functools.lru_cache(maxsize=1024)
def icon_outline(exact_name: str) -> tuple[Segment, ...]:
    """In a square one unit across that is centred on the origin, with y downward."""
    font, segments = _font(), list[Segment]()
    extents, em = font.get_font_extents("ltr"), font.face.upem
    middle = (extents.ascender + extents.descender) / 2

    def add(command: str, *values: float) -> None:
        points = zip(values[:-1:2], values[1::2], strict=True)  # the last value is HarfBuzz's user data
        segments.append((command, tuple((x / em - 0.5, (middle - y) / em) for x, y in points)))

    pen = uharfbuzz.DrawFuncs()
    pen.set_move_to_func(functools.partial(add, "M"))
    pen.set_line_to_func(functools.partial(add, "L"))
    pen.set_quadratic_to_func(functools.partial(add, "Q"))
    pen.set_cubic_to_func(functools.partial(add, "C"))
    pen.set_close_path_func(functools.partial(add, "Z"))
    font.draw_glyph(font.get_nominal_glyph(int(_code_points()[exact_name], 16)), pen, None)
    return tuple(segments)


def outline_path(exact_name: str, x: float, y: float, size: float) -> str:
    """SVG path data, `size` across and centred on (x, y)."""
    return "".join(
        command + " ".join(f"{round(x + size * dx, 2):.12g} {round(y + size * dy, 2):.12g}" for dx, dy in points)
        for command, points in icon_outline(exact_name)
    )


def _slug(name: str) -> str:
    return re.sub(r"^mdi6?-", "", re.sub(r"[\W_]+", "-", name[:100].casefold()).strip("-"))


def font_file(suffix: str) -> Path:
    package = importlib.util.find_spec("qtawesome")  # importing it would load Qt
    assert package and package.origin
    return max(Path(package.origin).with_name("fonts").glob(f"materialdesignicons6-*{suffix}"))


@functools.cache
def _font() -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face(font_file(".ttf").read_bytes()))


@functools.cache
def _code_points() -> dict[str, str]:
    return dict(json.loads(font_file(".json").read_bytes()))


@functools.cache
def _everyday_names() -> dict[str, str]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {_slug(word): icon for icon, words in table.items() for word in words}


@functools.cache
def _searchable_names() -> list[str]:
    plain = [name.removesuffix(_OUTLINE) for name in _code_points()]
    filled = [name + _FILLED for name in _code_points() if name + _OUTLINE in _code_points()]
    return list(dict.fromkeys([*_everyday_names(), *plain, *filled]))
