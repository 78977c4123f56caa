"""Chooses and fills the tag for each kind of part."""

from collections.abc import Callable

from layoutstudio.formats.common.recording import RectMark, TextMark, svg_markup
from layoutstudio.formats.common.svg_surface import css_colour, svg_data_uri
from layoutstudio.layout.parts.item_boxes import item_boxes

from . import controls, tables
from .context import HtmlPart
from .marks import backdrop, flowing_text_css, frame_css, text_tag
from .markup import HtmlTag, placed_in, px

_TAGS = {"card": "article", "section": "section", "footer": "footer", "badge": "span", "icon": "span"}
_TAGS |= dict.fromkeys(("navbar", "sidebar", "tabs", "tab bar", "pagination"), "nav")
_TAGS |= dict.fromkeys(("image", "avatar", "video", "map", "chart"), "figure")
_TAGS |= dict.fromkeys(("dialog", "sheet"), "dialog")
_TITLED = ("card", "section", "dialog", "sheet")


def tag_for(part: HtmlPart) -> HtmlTag:
    """Without its position and its children."""
    is_drawn_alike = not part.part.scaled or part.role in _IN_ANY_KIT
    tag = _BUILDERS.get(part.role, _block)(part) if is_drawn_alike else _block(part)
    if part.link and tag.name != "a":  # a link cannot hold another, so it lies over the element
        tag.children.insert(0, HtmlTag("a", "cover", {"href": part.link, "aria-label": part.description}))
    return tag


def _block(part: HtmlPart, name: str = "") -> HtmlTag:
    """Its frame, marks and words in a tag of this name, or of the usual one for its part."""
    drawing, name = part.drawing, name or _TAGS.get(part.role, "div")
    tag = HtmlTag(name, look=frame_css(drawing.frame), children=backdrop(drawing, part.description))
    texts = _add_items(tag, part)
    is_simple = len(drawing.texts) == len(texts) == 1 and not (part.has_children or part.element.stack)
    css = flowing_text_css(texts[0], part.box) if is_simple and part.role not in _TITLED else None
    if css and not (part.grows and "padding" in css) and not tag.children:
        tag.look |= css
        tag.children.append(texts[0].block.text.strip("\r\n"))
    else:
        names = ["h3", "p"] if part.role in _TITLED else ["figcaption"] if name == "figure" and len(texts) == 1 else []
        tag.children += [text_tag(mark, part.box, *names[place : place + 1]) for place, mark in enumerate(texts)]
    if name == "dialog":
        tag.attributes["open"] = ""
    elif part.role in ("icon", "chart", "map") and not (part.has_children or part.link or texts):
        tag.attributes |= {"role": "img", "aria-label": part.description}
    return tag


def _add_items(tag: HtmlTag, part: HtmlPart) -> list[TextMark]:
    """Adds a link for each tab or menu entry, and a button for each of a dialog's. Gives the words that are in none."""
    page, texts = part.page, part.drawing.texts
    chosen = part.options.selected if part.role == "navbar" else part.options.selected or 0
    for number, (item, place) in enumerate(
        item_boxes(part.element, page.layout, page.kit) if part.element.text else ()
    ):
        box, link = page.in_pixels(place), page.links.get((part.element.key, place))
        own = [mark for mark in texts if mark.block.text == item.text and box.holds(mark.box.centre)][:1]
        texts = [mark for mark in texts if mark not in own]
        if part.role == "dialog":
            entry = _button_tag(link, disabled=False)
        else:
            entry = HtmlTag("a", attributes={"href": link, "aria-current": "page" if number == chosen else None})
        entry.kind, entry.place = "item", placed_in(box, part.box)
        if own and (css := flowing_text_css(own[0], box)):
            entry.look, entry.children = css, [item.text]
        elif own:
            entry.children = [text_tag(own[0], box)]
        else:
            entry.attributes["aria-label"] = item.text or item.icon
        tag.children.append(entry)
    return texts


def _button_tag(link: str | None, disabled: bool) -> HtmlTag:
    """Without a script only a link can lead anywhere."""
    if link:
        return HtmlTag("a", attributes={"href": link, "role": "button"})
    return HtmlTag("button", attributes={"type": "button", "disabled": "" if disabled else None})


def _text(part: HtmlPart) -> HtmlTag:
    if part.has_children:
        return _block(part)
    tag = _block(part, "label" if part.field_id else "p")
    tag.attributes["for"] = part.field_id
    return tag


def _heading(part: HtmlPart) -> HtmlTag:
    return _block(part, "header" if part.has_children else f"h{part.page.heading_level(part.element)}")


def _link(part: HtmlPart) -> HtmlTag:
    tag = _block(part, "div" if part.has_children else "a")
    tag.attributes["href"] = None if part.has_children else part.link
    return tag


def _button(part: HtmlPart) -> HtmlTag:
    if part.has_children:  # they may be controls, which a button cannot hold
        tag = _block(part)
        if not part.link:
            tag.children.insert(0, button := _button_tag(None, bool(part.options.disabled)))
            button.kind, button.attributes["aria-label"] = "field", part.description
        return tag
    button = _button_tag(part.link, bool(part.options.disabled))
    tag = _block(part, button.name)
    tag.attributes |= button.attributes | {"aria-label": None if part.drawing.texts else part.description}
    return tag


def _image(part: HtmlPart) -> HtmlTag:
    """One `img` if it is nothing more. Without a picture, that shows the placeholder."""
    drawing, box = part.drawing, part.box
    picture = drawing.picture
    if not (part.is_bare and box.area) or drawing.texts or (picture and (drawing.details or picture.box != box)):
        return _block(part)
    if picture:
        source, look = picture.picture.data_uri(box.width, box.height), {"border-radius": px(picture.radius)}
    else:
        source, look = svg_data_uri(svg_markup(drawing.details, box[:2]), box), frame_css(drawing.frame)
    return HtmlTag("img", attributes={"src": source, "alt": part.description}, look=look | {"contain": "size"})


def _divider(part: HtmlPart) -> HtmlTag:
    marks = part.drawing.marks
    if not (part.is_bare and len(marks) == 1 and isinstance(line := marks[0], RectMark) and line.fill):
        return _block(part)
    ink, size = css_colour(line.fill), "100% 1px" if line.box.height == 1 else "1px 100%"
    return HtmlTag("hr", look={"background": f"linear-gradient({ink}, {ink}) center / {size} no-repeat"})


_BUILDERS: dict[str, Callable[[HtmlPart], HtmlTag]] = {
    "text": _text,
    "heading": _heading,
    "link": _link,
    "button": _button,
    "image": _image,
    "avatar": _image,
    "divider": _divider,
    "input": controls.text_input,
    "select": controls.select,
    "checkbox": controls.toggle,
    "radio": controls.toggle,
    "switch": controls.toggle,
    "slider": controls.track,
    "progress": controls.track,
    "table": tables.table,
}
_IN_ANY_KIT = ("text", "heading", "button", "image", "input", "checkbox", "radio", "switch")
