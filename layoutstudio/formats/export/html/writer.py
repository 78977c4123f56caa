"""Puts the pages of a flow into one HTML document."""

import re
from collections.abc import Sequence
from pathlib import Path

from layoutstudio.drawing.page import renderer_for
from layoutstudio.formats.common.nesting import ExportNode, export_tree
from layoutstudio.formats.common.pages import kit_for, links_of, pixels_per_unit, title_of
from layoutstudio.formats.common.recording import ElementDrawing, letters_of, record_layout
from layoutstudio.formats.common.svg_surface import quoted
from layoutstudio.formats.io.job import Job
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.text.embedding import font_face_css

from .context import HtmlPage, HtmlPart
from .marks import svg_tags
from .markup import HtmlTag, StyleClasses, lines_of, px
from .parts import tag_for
from .placement import CssPlacement
from .style import BASE_STYLE

_TYPED = "".join(map(chr, (*range(32, 127), *range(160, 256))))  # letters for what people type into the fields


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    titles = [title_of(layout, number) for number, layout in enumerate(layouts, 1)]
    ids, is_flow = _page_ids(titles), len(layouts) > 1
    body, drawings = HtmlTag("body", "flow" * is_flow), list[ElementDrawing]()
    for layout, title, id, links in zip(layouts, titles, ids, links_of(layouts, job), strict=True):
        kit = kit_for(layout, job)
        page = HtmlPage(layout, kit, pixels_per_unit(layout, kit), id, [(spot, f"#{ids[to]}") for spot, to in links])
        builder = _PageBuilder(page)
        drawings += builder.drawings
        tag = builder.page_tag()
        tag.attributes = {"id": None if is_flow else id, "aria-label": title}
        body.children.append(_with_caption(tag, title, id) if is_flow else tag)
    classes = StyleClasses()
    contents, fonts = list(lines_of(body, classes)), font_face_css(letters_of(drawings) + _TYPED)
    lines = [
        "<!DOCTYPE html>",
        '<html>\n<head>\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{quoted(path.stem)}</title>",
        f"<style>\n{BASE_STYLE}\n{classes.rules}\n</style>\n<style>\n{fonts}\n</style>\n</head>",
        *contents,
        "</html>\n",
    ]
    return "\n".join(lines).encode()


def _page_ids(titles: Sequence[str]) -> list[str]:
    ids: dict[str, None] = {}
    for number, title in enumerate(titles, 1):
        id = re.sub(r"[\W_]+", "-", title.casefold())[:60].strip("-") or "page"
        ids[f"{id}_{number}" if id in ids else id] = None
    return list(ids)


def _with_caption(page: HtmlTag, title: str, id: str) -> HtmlTag:
    own = HtmlTag("a", attributes={"href": f"#{id}"}, children=[title[:80]])
    back = HtmlTag("a", "all-pages", {"href": "#"}, children=["All pages"])
    return HtmlTag("div", "screen", {"id": id}, children=[HtmlTag("header", children=[own, back]), page])


class _PageBuilder:
    """Makes the tags of one page, nested as its elements are."""

    def __init__(self, page: HtmlPage) -> None:
        self._page, self._renderer = page, renderer_for(page.layout, page.kit)
        self._area = page.in_pixels(self._renderer.extent())
        self._placement = CssPlacement(page.layout, page.kit, page.pixels)
        self.drawings = record_layout(page.layout, page.kit, page.pixels)
        self._drawing_of = {id(drawing.element): drawing for drawing in self.drawings}

    def page_tag(self) -> HtmlTag:
        tag = HtmlTag("section", "page", place={"width": px(self._area.width), "height": px(self._area.height)})
        if self._renderer.building is None:
            tag.children += [self._tag(node, None) for node in export_tree(self._page.layout)]
            return tag
        for drawing in self.drawings:  # a plan's walls and lettering lie between its rooms and its doors
            if drawing.element:
                tag.children.append(self._tag(ExportNode(drawing.element), None))
            else:
                tag.children += svg_tags(drawing.marks, self._area)
        return tag

    def _tag(self, node: ExportNode, parent: Element | None) -> HtmlTag:
        element, page = node.element, self._page
        box = page.in_pixels(element.bounds)
        place = self._placement.item_css(element, parent, self._area)
        drawing = self._drawing_of.get(id(element)) or ElementDrawing(element, box)
        container = self._placement.container_css(element)
        tag = tag_for(HtmlPart(page, element, drawing, bool(node.children or container), "flex" in place))
        tag.kind = "is-" + (re.sub(r"[^a-z0-9]+", "-", page.role_of(element)).strip("-") or "box")
        tag.look, tag.place = tag.look | container, place
        tag.attributes |= {"data-id": element.id, "data-label": element.label, "title": element.name or None}
        tag.children += [self._tag(child, element) for child in node.children]
        return tag
