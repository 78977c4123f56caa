"""Form controls: real ones that can be typed in, ticked and dragged, where the canvas draws them."""

from dataclasses import replace

import msgspec

from layoutstudio.drawing.wireframe.controls import DEFAULT_VALUE
from layoutstudio.formats.common.recording import RectMark, record_element
from layoutstudio.formats.io.parsing import digits
from layoutstudio.layout.parts.catalog import variant_of
from layoutstudio.layout.text.font import line_height
from layoutstudio.layout.text.wrapping import one_line

from .context import HtmlPart
from .marks import backdrop, font_css, frame_css, svg_tags, text_tag
from .markup import Css, HtmlTag, placed_in, px

_THUMB = 20  # pixels across a slider's handle


def _control(part: HtmlPart, name: str, /, **attributes: str | None) -> HtmlTag:
    disabled = "" if part.options.disabled else None
    label = None if part.field_id else part.description
    return HtmlTag(name, attributes={**attributes, "id": part.field_id, "aria-label": label, "disabled": disabled})


def _field_css(part: HtmlPart, is_one_line: bool) -> Css:
    """Sets its words where the canvas has them."""
    box, room = part.box, part.text_box
    mark = next(iter(part.drawing.texts), None)
    css = font_css(mark) if mark else {"font-size": px(part.text_size)}
    top = 0 if is_one_line else max((mark.top if mark else room.y) - box.y, 0)
    left = mark.x if mark and mark.align == "left" else room.x
    sides = top, max(box.right - room.right, 0), 0, max(left - box.x, 0)
    css |= {"text-align": mark.align if mark else part.style.align, "padding": px(*sides)}
    return css if is_one_line else css | {"line-height": px(mark.block.pitch if mark else line_height(part.text_size))}


def _framed(part: HtmlPart, control: HtmlTag) -> HtmlTag:
    """The control itself, or a label around it if it has marks or children."""
    if part.is_bare and not part.drawing.details and not part.grows:
        control.look = frame_css(part.drawing.frame) | control.look
        return control
    control.kind = "field"
    return HtmlTag("label", look=frame_css(part.drawing.frame), children=[*backdrop(part.drawing, ""), control])


def text_input(part: HtmlPart) -> HtmlTag:
    shown = "".join(mark.block.text for mark in part.drawing.texts)  # an older kit shows the element's name
    words, is_empty = part.element.text or shown, variant_of(part.element, part.part) in ("empty", "")
    is_one_line = part.box.height < 3.5 * line_height(part.text_size)
    placeholder = words if is_empty and words else None
    if is_one_line:
        value = None if is_empty else one_line(words) or None
        control = _control(part, "input", type="text", placeholder=placeholder and one_line(placeholder), value=value)
    else:
        control = _control(part, "textarea", placeholder=placeholder)
        control.children = [] if is_empty else [words]
    control.look = _field_css(part, is_one_line)
    if is_empty and "color" in control.look:
        control.look["--placeholder"] = control.look.pop("color")
    return _framed(part, control)


def select(part: HtmlPart) -> HtmlTag:
    control = _control(part, "select")
    control.children = [HtmlTag("option", children=[one_line(part.element.text or "")])]
    control.look = _field_css(part, True)
    return _framed(part, control)


def toggle(part: HtmlPart) -> HtmlTag:
    """A checkbox, radio button or switch. It has the marks of both states, and CSS shows one of them."""
    name, page = part.role, part.page
    control = _control(
        part,
        "input",
        type="radio" if name == "radio" else "checkbox",
        role="switch" if name == "switch" else None,
        name=page.radio_group(part.element) if name == "radio" else None,
        checked="" if part.options.checked else None,
    )
    control.kind, tag = "toggle", HtmlTag("label", children=[control])
    if part.drawing.texts:
        control.attributes["aria-label"] = None
    for state, checked in (("off", False), ("on", True)):
        element = replace(part.element, options=msgspec.structs.replace(part.options, checked=checked))
        drawing = record_element(element, page.layout, page.kit, page.pixels)
        tag.children += svg_tags([mark for mark in drawing.marks if mark not in drawing.texts], part.box, state)
    tag.children += [text_tag(mark, part.box) for mark in part.drawing.texts]
    return tag


def track(part: HtmlPart) -> HtmlTag:
    """A slider or a progress bar. The first rectangle that the canvas draws for one is its track."""
    drawing, value = part.drawing, DEFAULT_VALUE if part.options.value is None else part.options.value
    percent, words = digits(100 * value, 1) or "0", [text_tag(mark, part.box) for mark in drawing.texts]
    bar = next((mark for mark in drawing.marks if isinstance(mark, RectMark) and mark.fill), None)
    if bar is None:  # a ring
        attributes = {"role": "progressbar", "aria-valuenow": percent, "aria-label": part.description}
        marks = [*svg_tags(drawing.details, part.box), *words]
        return HtmlTag("div", attributes={**attributes}, look=frame_css(drawing.frame), children=marks)
    if part.role == "slider":
        control = _control(part, "input", type="range", value=percent)
        control.place = placed_in(bar.box._replace(y=bar.box.centre[1] - _THUMB / 2, height=_THUMB), part.box)
    else:
        control = _control(part, "progress", max="100", value=percent)
        control.attributes["disabled"], control.place = None, placed_in(bar.box, part.box)
    icons = svg_tags([mark for mark in drawing.details if not isinstance(mark, RectMark)], part.box)
    return HtmlTag("label", children=[*icons, *words, control])
