"""What the nodes of an SVG refer to: shapes, clips, masks, patterns and filters, in the same file only."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.io.parsing import tag_of
from layoutstudio.layout.errors import LayoutError

from .styles import style_of

MAX_SHAPES = 100_000  # with each <use>, clip and mask counted as what it repeats
MAX_GROUPS = 100  # inside each other
MAX_PATH_DATA = 4 * 2**20  # characters of paths and words, counted the same way
GROUPS = ("g", "a", "switch", "svg", "symbol", "clipPath", "mask", "use")
SHAPES = (
    *("rect", "image", "circle", "ellipse", "line", "polyline", "polygon", "path"),
    *("text", "foreignObject", "flowRoot"),
)
_COMBINING = ("feMerge", "feBlend", "feComposite", "feDropShadow")


class SvgReferences:
    """Finds nodes by their ids, and refuses a file that unfolds past the limits before anything is measured."""

    def __init__(self, root: Node) -> None:
        self._ids = {node.get("id"): node for node in reversed(list(root.iter()))}
        self._costs: dict[Node, tuple[int, int]] = {}
        self._pictured: dict[Node, bool] = {}
        self._blurring = {node for node in root.iter() if tag_of(node) == "filter" and _only_blurs(node)}
        self._cost(root, 0)

    def target(self, node: Node) -> Node | None:
        """What its `href` names."""
        link = node.get("href") or node.get("{http://www.w3.org/1999/xlink}href") or ""
        return self._ids.get(link[1:]) if link.startswith("#") else None

    def linked(self, style: Mapping[str, str], name: str) -> Node | None:
        """What the `url()` of this property names."""
        link = style.get(name, "")
        return self._ids.get(link.partition("#")[2].partition(")")[0].strip("\"' ")) if "url(" in link else None

    def is_blurred(self, style: Mapping[str, str]) -> bool:
        return self.linked(style, "filter") in self._blurring or style.get("filter", "").startswith("blur(")

    def holds_picture(self, pattern: Node) -> bool:
        """Figma's pattern repeats an <image> with <use>, and Inkscape's may take its contents from another."""
        if pattern not in self._pictured:
            holders = (each for each in (pattern, self.target(pattern)) if each is not None)
            nodes = (node for each in holders if tag_of(each) == "pattern" for node in each.iter())
            shown = (found for node in nodes for found in (node, self.target(node)) if found is not None)
            self._pictured[pattern] = any(tag_of(node) == "image" for node in shown)
        return self._pictured[pattern]

    def _cost(self, node: Node, depth: int) -> tuple[int, int]:
        """The shapes and the path data that a node stands for."""
        check_depth(depth)
        if node not in self._costs:
            style, shapes, data = style_of(node), 1, len(node.get("d", "")) + len(node.get("points", ""))
            if tag_of(node) in ("text", "foreignObject", "flowRoot"):
                data += sum(len((part.text or "").strip()) + len((part.tail or "").strip()) + 1 for part in node.iter())
            used = self.target(node) if tag_of(node) in ("use", "textPath") else None
            for part in (*node, self.linked(style, "clip-path"), self.linked(style, "mask"), used):
                if part is not None and tag_of(part) in (*GROUPS, *SHAPES, "tspan", "textPath"):
                    more_shapes, more_data = self._cost(part, depth + 1)
                    shapes, data = shapes + more_shapes, data + more_data
            if shapes > MAX_SHAPES:
                raise LayoutError(f"it has more than the limit of {MAX_SHAPES:,} shapes")
            if data > MAX_PATH_DATA:
                raise LayoutError(f"its paths and words take more than the limit of {MAX_PATH_DATA // 2**20} MB")
            self._costs[node] = shapes, data
        return self._costs[node]


def check_depth(depth: int) -> None:
    if depth > MAX_GROUPS:
        raise LayoutError(f"groups and <use> are nested deeper than the limit of {MAX_GROUPS}")


def _only_blurs(effect: Node) -> bool:
    """A filter that adds a shadow ends by putting the shape itself back on top."""
    steps = [tag_of(step) for step in effect]
    return "feGaussianBlur" in steps and steps[-1] not in _COMBINING
