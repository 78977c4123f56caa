"""The shipped font in Qt, and text that is shaped once and drawn many times."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QGlyphRun, QTextLayout, QTextOption

from layoutstudio.layout.text.font import CAP_HEIGHT, FAMILY, FONT_FILES


@functools.cache
def _install() -> None:
    for file in FONT_FILES.values():
        QFontDatabase.addApplicationFont(str(file))


def text_font(pixel_size: float, bold: bool = False) -> QFont:
    """Without hinting, so that text is as wide at every zoom as `text_width` says."""
    _install()
    font = QFont(FAMILY)
    font.setPixelSize(max(round(pixel_size), 1))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


@functools.lru_cache(maxsize=8192)
def glyph_runs(
    lines: tuple[str, ...], pixel_size: int, pitch: float, bold: bool, anchor: float
) -> list[tuple[float, float, QGlyphRun]]:
    """Each with its offset from the top of the block and from `anchor`, which is a share of each line's width."""
    option, runs = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute), []
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    option.setUseDesignMetrics(True)
    for number, text in enumerate(lines):
        shaped = QTextLayout(text, text_font(pixel_size, bold))
        shaped.setTextOption(option)
        shaped.beginLayout()
        line = shaped.createLine()
        shaped.endLayout()
        baseline = (number + 0.5) * pitch + CAP_HEIGHT / 2 * pixel_size
        runs += [(-anchor * line.horizontalAdvance(), baseline - line.ascent(), run) for run in shaped.glyphRuns()]
    return runs
