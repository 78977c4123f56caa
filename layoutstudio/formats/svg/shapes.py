"""Where everything in an SVG lies: its tree of groups and shapes, with transforms, clips and masks applied."""

import re
from collections.abc import Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element as Node

from svgelements import Matrix

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import tag_of
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box

from .context import SvgContext, described, opacity_of, view_box
from .measured_tree import MeasuredNode, cut, group_of, leaves
from .outlines import ellipse_corners, subpaths_of
from .references import GROUPS, SHAPES, SvgReferences, check_depth
from .styles import is_undisplayed, style_of
from .text import flowed_words, measured_text, set_in
from .writer import CANVAS, DATA, FRAME

_SVG = "{http://www.w3.org/2000/svg}"
_MALFORMED = (ValueError, IndexError, TypeError, AttributeError, ArithmeticError)  # how svgelements refuses bad data
_MOST_WINDOWS = 8  # of a clip or a mask; more count as their bounds
_EMBEDDED = ("img", "video", "iframe", "canvas", "svg", "input", "button", "select", "textarea")
_PICTURE_FILL = re.compile(r"url\(\"?#(pattern|fill-image)")  # by its name, where the pattern was stripped
_HIDDEN = "hidden layer(s) or shape(s)"


class SvgMeasurer:
    """Walks an SVG and measures every shape that shows."""

    def __init__(self, root: Node, job: Job) -> None:
        self._root, self._job, self._references = root, job, SvgReferences(root)

    def page(self) -> tuple[Box | None, list[MeasuredNode]]:
        """The canvas in CSS pixels, if the file gives its size, and what is on it."""
        root, view, context = self._root, view_box(self._root), SvgContext(Matrix(), (0, 0))
        width, height = context.lengths(root, "width", "height")
        if view and not (width > 0 and height > 0):
            scale = max(width / view.width, height / view.height, 0) or 1
            width, height = view.width * scale, view.height * scale
        canvas = Box(0, 0, width, height)
        context = context.styled(style_of(root)).fitted(root, canvas)
        drawn = self._children(root, context)
        if min(width, height) <= 0:
            return None, drawn
        if drawn and not root.get(DATA):  # our own elements may lie beside the canvas
            shown = self._cut(group_of(root, drawn), [canvas], context, "shape(s) outside the canvas")
            drawn = shown.children if shown else []
        return canvas, drawn

    def _leave_out(self, thing: str, context: SvgContext, count: int = 1) -> None:
        self._job.leave_out(thing, count * (not context.role))

    def _children(self, node: Node, context: SvgContext) -> list[MeasuredNode]:
        wanted = (child for child in node if tag_of(child) not in ("symbol", "clipPath", "mask"))
        return [found for child in wanted if (found := self._measured(child, context))]

    def _measured(self, node: Node, context: SvgContext, user: Node | None = None) -> MeasuredNode | None:
        """`user` is the <use> that repeats it."""
        check_depth(context.depth)  # a chain of <use> may have been costed from its far end
        tag = node.tag.removeprefix(_SVG)
        if tag not in (*GROUPS, *SHAPES):
            return None
        style = style_of(node)
        if node.get("class") in ("fills", "text-container"):  # Penpot's shapes are elements even without paint
            style["fill"] = "black"
        try:
            context = context.styled(style).transformed(style)._replace(depth=context.depth + 1)
            if is_undisplayed(style, context.role == "clip") or not _applies(node) or not context.scale:
                self._leave_out(_HIDDEN, context)
                return None
            item = self._shape(node, tag, style, context) if tag in SHAPES else self._group(node, tag, context, user)
        except _MALFORMED as error:
            raise LayoutError(f"the transform, points or path of {described(node)} is malformed") from error
        if item and self._references.is_blurred(style):
            item = replace(item, is_soft=True)
        if style.get("transform") and style.get("transform-box") == "fill-box":
            self._job.say("Transforms about a shape's own box (transform-box) were taken about the canvas.")
        for name in ("clip-path", "mask"):
            if item and (windows := self._windows(style, name, item.box, context)) is not None:
                item = self._cut(item, windows, context)
        return item

    def _group(self, node: Node, tag: str, context: SvgContext, user: Node | None) -> MeasuredNode | None:
        window = None
        if tag in ("svg", "symbol"):
            sized = user if user is not None and user.get("width") else node
            port = Box(*context.lengths(node, "x", "y"), *context.lengths(sized, "width", "height", "100%"))
            if port.area and style_of(node).get("overflow") not in ("visible", "auto"):
                window = Box.of(context.placed(port.corners))
            context = context.fitted(node, port)
        children = (self._used if tag == "use" else self._chosen if tag == "switch" else self._children)(node, context)
        if not children:
            return None
        if "text-container" in node.get("class", "") and node.get("width"):  # Penpot gives a text's real box
            return MeasuredNode(node, context.placed(context.box(node).corners), children)
        return self._cut(group_of(node, children), [window], context) if window else group_of(node, children)

    def _used(self, node: Node, context: SvgContext) -> list[MeasuredNode]:
        if (target := self._references.target(node)) is None:
            self._leave_out("link(s) to shapes that are not in the file", context)
            return []
        moved = context._replace(matrix=Matrix(1, 0, 0, 1, *context.lengths(node, "x", "y")) * context.matrix)
        return [found] if (found := self._measured(target, moved, node)) else []

    def _chosen(self, switch: Node, context: SvgContext) -> list[MeasuredNode]:
        """Where HTML has a fallback in SVG, that says where the words are, and the HTML has them in full."""
        choices = [child for child in switch if tag_of(child) in (*GROUPS, *SHAPES) and _applies(child)]
        first = next((child for child in choices if tag_of(child) != "foreignObject"), next(iter(choices), None))
        if first is None or not (found := self._measured(first, context)):
            return []
        if found.text and first is not choices[0] and (words := flowed_words(choices[0])):
            found = replace(found, text=found.text._replace(words=words))
        return [found]

    def _windows(self, style: Mapping[str, str], name: str, box: Box, context: SvgContext) -> list[Box] | None:
        """The boxes that a clip or a mask lets through. None where there is neither."""
        node = self._references.linked(style, name)
        if node is None or tag_of(node) not in ("clipPath", "mask"):
            if re.match(r"(inset|circle|ellipse|polygon|path|rect|xywh)\(", style.get(name, "")):
                self._leave_out("clip(s) given as CSS shapes", context)
            return None
        role = "clip" if name == "clip-path" else "alpha" if style_of(node).get("mask-type") == "alpha" else "luminance"
        inner = context._replace(inherited={}, role=role)
        if "objectBoundingBox" in (node.get("clipPathUnits"), node.get("maskContentUnits")):
            inner = inner._replace(matrix=Matrix(box.width, 0, 0, box.height, box.x, box.y), viewport=(1, 1))
        found = self._measured(node, inner)
        if found and node.get("maskUnits") == "userSpaceOnUse" and node.get("width") and node.get("height"):
            found = cut(found, [Box.of(context.placed(context.box(node).corners))])
        windows = [
            part.box.grown(part.stroke_width / 2 * (role != "clip")) for part in leaves([found] if found else [])
        ]
        return windows if len(windows) <= _MOST_WINDOWS else [Box.around(windows)]

    def _cut(
        self, item: MeasuredNode, windows: list[Box], context: SvgContext, lost: str = "shape(s) cut off by a frame"
    ) -> MeasuredNode | None:
        if (shown := cut(item, windows)) is not item:
            self._leave_out(lost, context, len(leaves([item])) - len(leaves([shown] if shown else [])))
        return shown

    def _shape(self, node: Node, tag: str, style: Mapping[str, str], context: SvgContext) -> MeasuredNode | None:
        if node.get("class") in (FRAME, CANVAS):  # ours, which hold exact geometry and need no paint
            return _geometry(node, tag, context)
        if tag in ("text", "flowRoot", "foreignObject"):
            return self._text(node, context) if tag == "text" else self._flowed(node, tag, context)
        is_filled, stroke_width = tag == "image" or (context.is_filled and tag != "line"), context.stroke_width
        if not (item := _geometry(node, tag, context)):
            return None
        has_size = item.box.area > 0 or (stroke_width > 0 and tag in ("line", "path", "polyline", "polygon"))
        if not (context.is_visible and has_size and (is_filled or stroke_width)):
            self._leave_out("picture(s) without a size" if tag == "image" and not has_size else _HIDDEN, context)
            return None
        is_see_through = style.get("mix-blend-mode") == "multiply" or opacity_of(style.get("opacity")) < 1
        pattern = self._references.linked(context.inherited, "fill") if is_filled else None
        has_pixels = tag == "image" or (pattern is not None and self._references.holds_picture(pattern))
        is_picture = has_pixels or (pattern is None and bool(_PICTURE_FILL.match(context.inherited.get("fill", ""))))
        item = replace(item, is_picture=is_picture, has_pixels=has_pixels, is_soft=tag == "image" and is_see_through)
        return replace(item, is_filled=is_filled, stroke_width=stroke_width)

    def _text(self, node: Node, context: SvgContext) -> MeasuredNode | None:
        if not (found := measured_text(node, context)):
            self._leave_out(_HIDDEN, context, bool("".join(node.itertext()).strip()))
            return None
        text, box = found
        guide = next((self._references.target(child) for child in node if tag_of(child) == "textPath"), None)
        if guide is not None and (along := _geometry(guide, "path", context.transformed(style_of(guide)))):
            x, y, width, height = along.box
            return MeasuredNode(node, list(Box(x, y - box.height, width, height + box.height).corners), text=text)
        return MeasuredNode(node, list(Box.of(context.placed(box.corners)).corners), text=text)

    def _flowed(self, node: Node, tag: str, context: SvgContext) -> MeasuredNode | None:
        """Figma blurs what lies behind a card with an empty <foreignObject>, which shows nothing of its own."""
        region, words = node if tag == "foreignObject" else node.find("{*}flowRegion/{*}rect"), flowed_words(node)
        if not (
            words or any(tag_of(part) in _EMBEDDED or "background" in part.get("style", "") for part in node.iter())
        ):
            return None
        if region is None or not context.is_visible or not (box := context.box(region)).area:
            self._leave_out(_HIDDEN, context)
            return None
        return MeasuredNode(node, context.placed(box.corners), text=set_in(words, context) if words else None)


def _applies(node: Node) -> bool:
    """Whether an English browser meets its conditions."""
    extensions = node.get("requiredExtensions", "http://www.w3.org/1999/xhtml")
    return extensions == "http://www.w3.org/1999/xhtml" and bool(re.search(r"\ben\b", node.get("systemLanguage", "en")))


def _geometry(node: Node, tag: str, context: SvgContext) -> MeasuredNode | None:
    if tag in ("rect", "image"):
        return MeasuredNode(node, context.placed(context.box(node).corners))
    if tag in ("circle", "ellipse"):
        return MeasuredNode(node, ellipse_corners(node, context), curved=True)
    if tag == "line":
        return MeasuredNode(
            node, context.placed([context.lengths(node, "x1", "y1"), context.lengths(node, "x2", "y2")])
        )
    points = node.get("points", "").strip()
    data = node.get("d", "") if tag == "path" else f"M{points}{'z' * (tag == 'polygon')}" * bool(points)
    if len(subpaths := subpaths_of(data, context)) < 2:
        return next((MeasuredNode(node, **only._asdict()) for only in subpaths), None)
    return MeasuredNode(node, list(Box.around(part.box for part in subpaths).corners), curved=True, subpaths=subpaths)
