"""Turns the renderer's marks into HTML: frames into CSS, words into text, pictures into `img`, the rest into SVG."""

from collections.abc import Sequence

from layoutstudio.formats.common.recording import ElementDrawing, Mark, PictureMark, RectMark, TextMark, svg_markup
from layoutstudio.formats.common.svg_surface import css_colour
from layoutstudio.formats.io.parsing import digits
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.parts.catalog import ALIGN_SHARE

from .markup import Css, HtmlTag, RawMarkup, placed_in, px

_SLACK = 0.5  # pixels beyond the widest line, for a browser's rounding


def frame_css(frame: RectMark | None) -> Css:
    """The border is an inner shadow, which takes no room from the contents."""
    if frame is None:
        return {}
    css = {"background": css_colour(frame.fill)} if frame.fill else {}
    if frame.line:
        css["box-shadow"] = f"inset 0 0 0 {px(frame.line_width)} {css_colour(frame.line)}"
    return css | ({"border-radius": px(frame.radius + frame.line_width / 2)} if frame.radius else {})


def svg_tags(marks: Sequence[Mark], box: Box, kind: str = "") -> list[HtmlTag | str]:
    """One that lies over the box, or none if there are no marks."""
    if not marks:
        return []
    view = {"viewBox": f"0 0 {digits(box.width, 2)} {digits(box.height, 2)}"} if box.area else {}
    attributes = {**view, "preserveAspectRatio": "none", "aria-hidden": "true"}
    return [HtmlTag("svg", kind, {**attributes}, children=[RawMarkup(svg_markup(marks, box[:2]).replace("\n", ""))])]


def picture_tag(mark: PictureMark, box: Box, description: str) -> HtmlTag:
    attributes = {"src": mark.picture.data_uri(mark.box.width, mark.box.height), "alt": description}
    return HtmlTag("img", "", {**attributes}, {"border-radius": px(mark.radius)}, placed_in(mark.box, box))


def backdrop(drawing: ElementDrawing, description: str) -> list[HtmlTag | str]:
    """What lies between its frame and its words."""
    pictures: list[HtmlTag | str] = [picture_tag(drawing.picture, drawing.box, description)] if drawing.picture else []
    return pictures + svg_tags(drawing.details, drawing.box)


def font_css(mark: TextMark) -> Css:
    css = {"font-size": px(mark.block.size), "color": css_colour(mark.ink)}
    return css | {"font-weight": "bold"} if mark.bold else css


def _is_cut_short(mark: TextMark) -> bool:
    return "".join(mark.block.text.split()) != "".join("".join(mark.block.lines).split())


def _text_css(mark: TextMark) -> Css:
    css = font_css(mark) | {"line-height": px(mark.block.pitch), "text-align": mark.align}
    if len(mark.block.lines) > 1:
        return css | {"white-space": "pre-wrap"}
    return css | {"white-space": "nowrap" if _is_cut_short(mark) else "pre"}


def _text_box(mark: TextMark, width: float | None = None) -> Box:
    width = mark.box.width + _SLACK if width is None else width
    return mark.box._replace(x=mark.x - width * ALIGN_SHARE[mark.align], width=width)


def text_tag(mark: TextMark, box: Box, name: str = "span") -> HtmlTag:
    """At its own position in the box. Words that the canvas cuts short are all there, and CSS cuts them."""
    css, lines = _text_css(mark), mark.block.lines
    if _is_cut_short(mark):
        clamp = {"display": "-webkit-box", "-webkit-box-orient": "vertical", "-webkit-line-clamp": str(len(lines))}
        css |= {"overflow": "hidden", **(clamp if len(lines) > 1 else {"text-overflow": "ellipsis"})}
    return HtmlTag(name, "words", {}, css, placed_in(_text_box(mark), box), [mark.block.text.strip("\r\n")])


def flowing_text_css(mark: TextMark, box: Box) -> Css | None:
    """Puts the words straight into the element, by its padding. None if padding cannot place them."""
    share, lines = ALIGN_SHARE[mark.align], len(mark.block.lines)
    before, after = mark.x - box.x, box.right - mark.x
    room = after if share == 0 else before if share == 1 else 2 * min(before, after)
    words = _text_box(mark, room if lines == 1 else None)
    sides = [words.y - box.y, box.right - words.right, box.bottom - words.bottom, words.x - box.x]
    css = _text_css(mark)
    if lines == 1 and (excess := -min(sides[0], sides[2])) > 0:  # a line that is higher than its box
        css["line-height"] = px(mark.block.pitch - 2 * excess)
        sides[0], sides[2] = sides[0] + excess, sides[2] + excess
    if _is_cut_short(mark) or min(sides) < -0.01 or mark.box.width > words.width + 0.01 or sides[0] > box.height / 2:
        return None
    return css | ({"padding": px(*(max(side, 0) for side in sides))} if max(sides) >= 0.01 else {})
