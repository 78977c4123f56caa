"""The words of an SVG's text, and an estimate of their box: the true one depends on a font that the file lacks."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.io.parsing import tag_of
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.properties import TextAlign
from layoutstudio.layout.text.font import text_width

from .context import LENGTH, SvgContext
from .measured_tree import SvgText
from .styles import is_undisplayed, style_of

_ALIGNS: dict[str, TextAlign] = {"middle": "center", "end": "right"}
_BEFORE_ANCHOR = {"middle": 0.5, "end": 1}
_ASCENT, _HEIGHT = 0.95, 1.2  # of a line, in ems
_ABOVE_Y = {"middle": 0.68, "central": 0.6, "hanging": 0.2, "text-before-edge": 0, "text-after-edge": _HEIGHT}
_BOLD = re.compile(r"bold(er)?|[6-9]00")
_BLOCKS = ("br", "div", "p", "li", "tr", "h1", "h2", "h3", "h4", "flowPara", "flowDiv")


@dataclass
class _TextRun:
    """Letters that follow one position."""

    x: float
    y: float
    context: SvgContext  # of its first letters
    words: str = ""
    width: float = 0
    size: float = 0

    @property
    def box(self) -> Box:
        style = self.context.inherited
        above = _ABOVE_Y.get(style.get("dominant-baseline", style.get("alignment-baseline", "")), _ASCENT)
        x = self.x - self.width * _BEFORE_ANCHOR.get(style.get("text-anchor", ""), 0)
        return Box(x, self.y - above * self.size, self.width, _HEIGHT * self.size)


def set_in(words: str, context: SvgContext) -> SvgText:
    align = _ALIGNS.get(context.inherited.get("text-anchor", ""), "left")
    return SvgText(words, context.font_size * context.scale, _is_bold(context), align)


def _is_bold(context: SvgContext) -> bool:
    return bool(_BOLD.fullmatch(context.inherited.get("font-weight", "")))


def flowed_words(node: Node) -> str:
    """Of HTML in a <foreignObject>, or of Inkscape's <flowRoot>."""

    def pieces(part: Node) -> list[str]:
        if tag_of(part) in ("style", "script", "title", "desc") or is_undisplayed(style_of(part)):
            return []
        inner = [piece for child in part for piece in (*pieces(child), re.sub(r"\s", " ", child.tail or ""))]
        end = "\n" * (tag_of(part) in _BLOCKS)
        return [end, re.sub(r"\s", " ", part.text or ""), *inner, end]

    return _tidied("".join(pieces(node)))


def _tidied(words: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in words.split("\n"))))


def measured_text(node: Node, context: SvgContext) -> tuple[SvgText, Box] | None:
    """With its box before the transform. None if no letter shows."""
    runs = [_TextRun(0, 0, context)]
    _add_span(node, context, runs)
    if not (runs := [run for run in runs if run.words]) or not (shown := [run for run in runs if run.words.strip()]):
        return None
    words = "".join(_between(before, run) + run.words for before, run in zip([None, *runs], runs, strict=False))
    return set_in(_tidied(words), shown[0].context), Box.around(run.box for run in shown)


def _add_span(span: Node, context: SvgContext, runs: list[_TextRun]) -> None:
    (x, y), (dx, dy), last = context.lengths(span, "x", "y"), context.lengths(span, "dx", "dy"), runs[-1]
    if any(span.get(name) for name in ("x", "y", "dx", "dy")):
        x, y = x if span.get("x") else last.box.right if last.words else last.x, y if span.get("y") else last.y
        runs.append(_TextRun(x + dx, y + dy, context))
    _add_words(span.text, context, runs[-1])
    if len(places := span.get("x", "").replace(",", " ").split()) > 1 and (letters := runs[-1].words):  # one a letter
        rest = text_width(letters[len(places) - 1 :], context.font_size)
        runs[-1].width = max(context.length(places[-1], context.viewport[0], "a letter's x") - x + rest, 0)
    for child in span:
        if tag_of(child) in ("tspan", "a", "textPath") and not is_undisplayed(style := style_of(child)):
            _add_span(child, context.styled(style), runs)
        _add_words(child.tail, context, runs[-1])


def _add_words(text: str | None, context: SvgContext, run: _TextRun) -> None:
    if not text or not context.is_visible or context.font_size <= 0 or not (context.is_filled or context.stroke_width):
        return
    words = re.sub(r"\s+", " ", text)
    if not run.words.strip():
        run.context = context
    spacing = context.inherited.get("letter-spacing", "")
    extra = context.length(spacing, context.font_size, "the letter-spacing") if LENGTH.match(spacing) else 0
    if inked := words.strip():
        inked = " " * (bool(run.words.strip()) and " " in (run.words[-1], words[0])) + inked
        run.width += max(text_width(inked, context.font_size, _is_bold(context)) + extra * len(inked), 0)
        run.size = max(run.size, context.font_size)
    run.words += words


def _between(before: _TextRun | None, run: _TextRun) -> str:
    """Illustrator starts a run wherever it kerns, which is no reason for a space."""
    if before is None:
        return ""
    size = max(before.context.font_size, run.context.font_size)
    if abs(run.y - before.y) > 0.6 * size:
        return "\n"
    return " " if run.box.x - before.box.right > 0.3 * size + 0.15 * before.width else ""
