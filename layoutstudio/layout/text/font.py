"""The shipped font, and how wide a line is in it. The canvas and every export set text in the same files."""

import functools
import unicodedata

import uharfbuzz

from layoutstudio.layout import paths

FAMILY = "Layout Sans"
CSS_FAMILIES = f"'{FAMILY}', Arial, Helvetica, 'Liberation Sans', sans-serif"  # which run about as wide
FONT_FOLDER = paths.ASSETS / "fonts"
FONT_FILES = {False: FONT_FOLDER / "LayoutSans-Regular.ttf", True: FONT_FOLDER / "LayoutSans-Bold.ttf"}  # by `bold`
CAP_HEIGHT = 0.728  # in ems. A line's baseline lies half of this below its middle.
ELLIPSIS = "…"


def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width of one line, with kerning. Letters that the font lacks are estimated, as another font shows them."""
    return _width_in_ems(text, bold) * size


def line_height(size: float) -> float:
    """From one baseline to the next: 1.4 ems for body text, down to 1.2 for headlines. Whole at pixel sizes."""
    height = size * min(max(1.4 - (size - 16) / 60, 1.2), 1.4)
    return float(round(height)) if size >= 8 else height


@functools.cache
def font_face(bold: bool) -> uharfbuzz.Face:
    return uharfbuzz.Face(FONT_FILES[bold].read_bytes())


@functools.cache
def _font(bold: bool) -> uharfbuzz.Font:
    return uharfbuzz.Font(font_face(bold))


@functools.lru_cache(maxsize=16384)
def _width_in_ems(text: str, bold: bool) -> float:
    if not text:
        return 0
    font, buffer = _font(bold), uharfbuzz.Buffer()
    buffer.add_codepoints([ord(letter) for letter in text])
    buffer.guess_segment_properties()
    buffer.cluster_level = uharfbuzz.BufferClusterLevel.CHARACTERS
    uharfbuzz.shape(font, buffer)
    em = font.face.upem
    return sum(
        position.x_advance / em if glyph.codepoint else _fallback_width(text[glyph.cluster])
        for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    )


def _fallback_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf", "Cc"):
        return 0
    if ord(letter) in range(0x1F000, 0x1FB00):  # emoji
        return 1.25
    return 1 if unicodedata.east_asian_width(letter) in "WF" else 0.6
