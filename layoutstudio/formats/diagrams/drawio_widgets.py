"""Which part of a wireframe each shape of draw.io's mockup, iOS, Android, Material and Bootstrap libraries is."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from layoutstudio.drawing.icons import find_icon

from .drawn_shape import DrawnShape
from .joining import TALLEST_CONTROL, listed

_LIBRARIES = re.compile(r"mxgraph\.(mockup|android|ios7?(ui)?|bootstrap|gmdl)\.")
_UNNAMED = ("rect", "rrect", "anchor")
# Patterns for a shape's name in lower case without separators. The first that matches whole decides.
_PARTS = {
    "": r"r?rect\d?|anchor|(left|right|top|bottom)button(striped)?|marginrect\d?|urect|tabtop",
    "switch": r"onoff(button)?|switch(on|off)?|toggle(button)?",
    "radio": r"radio(button)?\d?",
    "checkbox": r"checkbox\d?",
    "tabs": r"(hor|horizontal)?(button|tab)bar|stepbar|wedgebar|topbar2|prevnext|tabs",
    "button": r"(multi)?button(back|fw)?",
    "select": r"combobox|spinner2|dropdown|select(bar|box)|colorpicker",
    "input": r"(text|search|pw|password)(box|field|input|area)|text1|input|spinner|captcha|url(bar)?|textselhandles",
    "slider": r"(hor|ver|volume)?slider(\d|[a-z]+)?|progressscrubber.*|adjust",
    "progress": r".*progress(bar)?|downloadbar|cloudprogressbar|loadingcircle\d?|indeterminatespinner|gauge",
    "video": r"videoplayer|video",
    "map": r"(bg)?map",
    "chart": r"(bar|column|line|pie|bubble|plot|gantt)chart",
    "calendar": r"calendar|datepicker",
    "table": r"table",
    "pagination": r"pagination|pagecontrol|alphanumeric",
    "avatar": r"user(male|female)?\d?|contactbadge.*",
    "image": r"image|simpleicon|coverflow|icongrid|keyb.*|(call|number)pad",
    "navbar": r".*actionbar.*|(app|top|menu|status)bar(locked)?",
    "tab bar": r"navigationbar\d(landscape)?|(contacts|edit|message|misc)bar",
    "divider": r"(hor)?lines?|splitter",
    "link": r"link(bar)?|breadcrumb",
    "text": r"(bulleted)?list|callout|label|rating",
    "dialog": r"(alert|dialog)(box)?",
    "card": r"(browser)?window|browser|(smart|i)?phone\d?|ipad.*|pad|tab2|bg.*|stickynote\d?|popover|group|accordion",
}
_VARIANTS = {"barchart": "bar", "columnchart": "bar", "linechart": "line", "plotchart": "line", "piechart": "pie"}
_RINGS = re.compile(r"loadingcircle\d?|indeterminatespinner|gauge|circularprogress")
_POSITIONS = {"barPos": 100, "sliderPos": 100, "gaugePos": 100, "dx": 1, "dx1": 1}  # each with its full value
_OWN_TEXTS = ("mainText", "buttonText", "linkText")  # older files keep a shape's words in its style
_ICONS = {"looking glass": "search", "trashcan": "delete", "mail2": "mail", "x": "close", "options": "menu"}


def widget_name(style: Mapping[str, str]) -> str | None:
    """Such as `combo box`. None for a shape of another library, and for a plain one."""
    shape = style.get("shape", "")
    if not _LIBRARIES.match(shape) or (last := shape.rpartition(".")[2]) in _UNNAMED:
        return None
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", last[:100]).lower()


def styled_words(style: Mapping[str, str]) -> str:
    words = next((unquote(style[name]) for name in _OWN_TEXTS if style.get(name)), "")
    return words if words.strip(",+ ") else ""


def recognise(each: DrawnShape, style: Mapping[str, str]) -> None:
    """Fills in the part, options and icon that its library gives it."""
    shape = style.get("shape", "")
    if not _LIBRARIES.match(shape):
        return
    each.is_widget, spaced = True, widget_name(style) or "rect"
    name = re.sub(r"[^a-z\d]", "", spaced.removeprefix("i "))
    part = next((part for part, pattern in _PARTS.items() if re.fullmatch(pattern, name)), None)
    is_small = max(each.box[2:]) <= TALLEST_CONTROL
    if ".icons." in shape or (is_small and (part is None or (".ios7.misc." in shape and part != "progress"))):
        wanted = re.sub(r"^i | icon$", "", spaced.replace("_", " "))
        each.part, each.icon = "icon", wanted if find_icon(wanted := _ICONS.get(wanted, wanted)) else None
    elif part:
        each.part, each.options = part, _options(name, style)
        each.icon = "search" if name.startswith("search") else None
        _set_words(each, style)
    if each.part and each.form == "text":
        each.form = "box"


def _options(name: str, style: Mapping[str, str]) -> dict[str, Any]:
    state = style.get("checked") or style.get("buttonState") or style.get("state") or style.get("onStyle")
    is_on = state in ("1", "on", "true") if state else name in ("checkbox", "radiobutton", "switchon", "onoffbutton")
    options: dict[str, Any] = {"checked": is_on, "disabled": name.endswith("disabled") or None}
    options["variant"] = "ring" if _RINGS.fullmatch(name) else _VARIANTS.get(name)
    for key, full in _POSITIONS.items():
        if re.fullmatch(r"\d{1,3}(\.\d+)?", style.get(key, "")):
            options["value"] = min(float(style[key]) / full, 1)
    return options


def _set_words(each: DrawnShape, style: Mapping[str, str]) -> None:
    if each.part == "switch" and each.words.lower() in ("on", "off"):  # which its knob shows
        each.words = ""
    elif each.part == "pagination":
        each.words = listed([[word for word in each.words.split() if word.strip("<>")]])
    elif each.part == "tabs" and (items := next((style[x] for x in _OWN_TEXTS if style.get(x)), "").split(",")):
        each.options["selected"] = next((place for place, item in enumerate(items) if item.startswith("+")), None)
        if each.words == styled_words(style):  # where a plus marks the selected one
            each.words = listed([[item.removeprefix("+") for item in each.words.split(",")]]) if each.words else ""
