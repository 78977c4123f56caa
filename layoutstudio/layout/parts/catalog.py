"""The table of parts. A kit's label picks its part with `look`."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.properties import TextAlign

WIREFRAME = "wireframe "  # the looks that are drawn in true pixels begin with this
SKETCH_WIDTH = 360  # the other looks are drawn as on a canvas this wide, and scaled to the real one
ALIGN_SHARE: dict[TextAlign, float] = {"left": 0, "center": 0.5, "right": 1}  # how far across the anchor lies

TextForm = Literal[
    "line",  # a few words, in the middle of the box
    "wrapped",  # paragraphs, from the top
    "titled",  # the first line is a title, and the others follow in smaller type
    "items",  # separated by commas or line breaks
    "table",  # a row a line, its cells separated by commas
]


@dataclass(frozen=True, slots=True)
class Part:
    """The defaults and abilities of one kind of element. Lengths are in pixels."""

    name: str
    form: TextForm = "line"
    text_size: float = 14
    bold: bool = False
    align: TextAlign = "left"
    padding: tuple[float, float] = (0, 0)  # around its words: across and down
    before: float = 0  # more room left of its words, as for a checkbox's box
    after: float = 0  # and right of them
    min_size: tuple[float, float] = (0, 0)  # when it hugs its words
    hugs: bool = True  # do its words decide its size? Those of an image do not.
    icon: Literal["beside", "alone", "items", "none"] = "beside"  # left of its words; in its middle; one an item
    options: tuple[str, ...] = ()  # the fields of `Options` that it shows, besides `variant`
    variants: tuple[str, ...] = ()  # the first is the default
    hint: str = ""  # how its text is typed, for the inspector
    scaled: bool = False  # its lengths grow with the canvas

    @property
    def holds(self) -> bool:
        """Whether it is meant to hold other elements, in place of words of its own."""
        return self.name in _CONTAINERS

    @property
    def floats(self) -> bool:
        """Whether it may lie over other elements. Only its children are then its contents."""
        return self.name in ("dialog", "sheet", "tab bar", "sidebar")


class TextStyle(NamedTuple):
    """How an element's words are set, with its part's defaults filled in."""

    size: float
    bold: bool
    align: TextAlign


_CONTAINERS = {"card", "section", "navbar", "footer", "sidebar", "row", "tabs", "tab bar", "dialog", "sheet"}
_TOGGLE = ("checked", "disabled")
_TITLED = "A title; further lines go under it"
_ITEMS = "Items, separated by commas"
_ICON_ITEMS = "Items, separated by commas; :truck: before one picks its icon"

# fmt: off
_WIREFRAME_PARTS = (
    Part("text", "wrapped", 16, variants=("normal", "strong", "muted")),
    Part("heading", "wrapped", 24, bold=True),
    Part("link", options=("disabled",), variants=("normal", "underlined")),
    Part("button", bold=True, align="center", padding=(16, 10), min_size=(40, 40), options=("disabled",),
         variants=("primary", "plain", "text")),
    Part("badge", text_size=12, align="center", padding=(10, 3), min_size=(22, 22),
         variants=("soft", "solid", "plain")),
    Part("input", padding=(12, 10), min_size=(120, 40), options=("disabled",), variants=("empty", "filled", "focused")),
    Part("select", padding=(12, 10), after=24, min_size=(80, 40), options=("disabled",)),
    Part("checkbox", before=28, min_size=(20, 20), options=_TOGGLE),
    Part("radio", before=28, min_size=(20, 20), options=_TOGGLE),
    Part("switch", after=52, min_size=(44, 24), options=_TOGGLE),
    Part("slider", text_size=12, hugs=False, options=("value", "disabled")),
    Part("progress", text_size=12, hugs=False, options=("value",), variants=("bar", "ring")),
    Part("divider", text_size=12, align="center", hugs=False, icon="none"),
    Part("icon", text_size=12, align="center", hugs=False, icon="alone", options=("disabled",),
         variants=("normal", "accent", "circle")),
    Part("avatar", bold=True, align="center", hugs=False, icon="alone", options=("picture",),
         variants=("circle", "square"), hint="Initials, or a name"),
    Part("image", align="center", padding=(8, 8), hugs=False, icon="alone", options=("picture",),
         variants=("rounded", "square")),
    Part("video", align="center", padding=(8, 8), hugs=False, icon="alone", options=("picture", "value")),
    Part("map", text_size=12, bold=True, align="center", padding=(8, 8), hugs=False, icon="alone"),
    Part("chart", "titled", bold=True, hugs=False, variants=("bar", "line", "area", "pie", "donut"),
         hint="A title; then a line of names and a line of numbers, separated by commas"),
    Part("calendar", bold=True, align="center", padding=(12, 12), hugs=False, icon="none", options=("selected",),
         hint="A month, such as March 2027"),
    Part("table", "table", padding=(12, 10), icon="none", options=("selected",), variants=("lines", "striped"),
         hint="A row a line, the headings first; cells separated by commas"),
    Part("tabs", "items", align="center", padding=(16, 10), min_size=(0, 40), icon="items", options=("selected",),
         variants=("underline", "segmented"), hint=_ITEMS),
    Part("tab bar", "items", 11, align="center", padding=(12, 8), min_size=(0, 56), icon="items",
         options=("selected",), hint=_ICON_ITEMS),
    Part("pagination", "items", align="center", padding=(12, 6), min_size=(0, 32), icon="items",
         options=("selected",), hint=_ITEMS),
    Part("sidebar", "items", padding=(12, 12), icon="items", options=("selected",), hint=_ICON_ITEMS),
    Part("navbar", "titled", 18, bold=True, padding=(16, 12), min_size=(0, 56), options=("selected",),
         hint="A title; then a line of links, separated by commas"),
    Part("footer", "wrapped", 13, align="center", padding=(16, 16)),
    Part("row", "titled", 15, padding=(16, 10), min_size=(0, 48), variants=("normal", "chevron"), hint=_TITLED),
    Part("card", "titled", 16, bold=True, padding=(16, 16), variants=("outlined", "filled", "raised"), hint=_TITLED),
    Part("section", "titled", 24, bold=True, padding=(24, 24), variants=("filled", "plain"), hint=_TITLED),
    Part("dialog", "titled", 18, bold=True, padding=(24, 24),
         hint="A title, a message, and a last line of buttons, separated by commas"),
    Part("sheet", "titled", 18, bold=True, padding=(20, 28), hint=_TITLED),
)
_SKETCH_PARTS = (
    Part("text", "wrapped", 15, scaled=True),
    Part("paragraph", "wrapped", 6, scaled=True),
    Part("list", "wrapped", 6, scaled=True),
    Part("title", "wrapped", 10, bold=True, scaled=True),
    Part("button", text_size=13, bold=True, align="center", padding=(10, 8), scaled=True),
    Part("input", text_size=13, padding=(10, 8), scaled=True),
    Part("row", text_size=13, padding=(14, 10), scaled=True),
    Part("toolbar", text_size=16, bold=True, padding=(16, 12), scaled=True),
    Part("checkbox", text_size=13, before=32, min_size=(24, 24), scaled=True),
    Part("radio", text_size=13, before=32, min_size=(24, 24), scaled=True),
    Part("switch", text_size=13, after=48, min_size=(40, 22), scaled=True),
    Part("icon", text_size=11, align="center", hugs=False, icon="alone", scaled=True),
    Part("image", text_size=11, align="center", hugs=False, icon="alone", options=("picture",), scaled=True),
    Part("figure", text_size=7, align="center", hugs=False, icon="alone", options=("picture",), scaled=True),
)
# fmt: on
PLAIN_BOX = Part("box", text_size=11, align="center", padding=(4, 4), hugs=False, scaled=True)
PARTS = {part.name: part for part in _SKETCH_PARTS} | {WIREFRAME + part.name: part for part in _WIREFRAME_PARTS}


def part_of(element: Element, kit: Kit) -> Part:
    return PARTS.get(kit.label(element.label).look, PLAIN_BOX)


def unit_of(part: Part, layout: Layout) -> float:
    """How many canvas units one of the part's pixels is."""
    return min(layout.width, layout.height) / SKETCH_WIDTH if part.scaled else 1


def text_style(element: Element, layout: Layout, kit: Kit) -> TextStyle:
    """The size is in canvas units."""
    part = part_of(element, kit)
    size = element.text_size or part.text_size * unit_of(part, layout)
    return TextStyle(size, part.bold if element.bold is None else element.bold, element.align or part.align)


def variant_of(element: Element, part: Part) -> str:
    """The default for a variant that the part lacks; empty if it has none."""
    wanted = element.options and element.options.variant
    return wanted if wanted and wanted in part.variants else next(iter(part.variants), "")


def shown_text(element: Element, has_children: bool = False) -> str:
    """A container's sample words give way to its children. The user's own words never do."""
    return "" if element.sample and has_children else element.text or ""
