"""An SVG's style sheets, in which Illustrator and others keep what is hidden and how large text is."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element as Node

import cssselect2
import tinycss2

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import tag_of
from layoutstudio.layout.errors import LayoutError

MAX_SHEETS = 2**20  # characters
MAX_MATCHING = 3_000_000  # comparisons of a selector with a node
INHERITED = (
    *("visibility", "fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width"),
    *("font-weight", "text-anchor", "letter-spacing", "dominant-baseline", "alignment-baseline"),
)
_USED = (
    *INHERITED,
    *("display", "opacity", "overflow", "font", "font-size", "clip-path", "mask", "mask-type", "filter"),
    *("mix-blend-mode", "transform", "transform-origin", "transform-box"),
)
_FONT_SIZE = re.compile(r"(?<![\d./])[\d.]+(px|pt|r?em|%)")
_ZERO = re.compile(r"\s*(-[\d.]+|0*\.?0+|0+\.)%?\s*")
_IMPORTANT = re.compile(r"(?i)!\s*important\s*$")


class _Declaration(NamedTuple):
    """One property of a style rule."""

    name: str
    value: str
    important: bool


_Rule = tuple[Any, list[_Declaration]]  # with its compiled selector


def style_of(node: Node) -> dict[str, str]:
    """Its attributes, overridden by its `style`, in which the last important declaration wins."""
    text = re.sub(r"(?s)/\*.*?(\*/|$)", "", node.get("style", ""))
    pairs = [part.partition(":")[::2] for part in text.split(";") if ":" in part]
    pairs.sort(key=lambda pair: bool(_IMPORTANT.search(pair[1])))
    style = dict(node.attrib)
    for name, value in ((name.strip().lower(), _IMPORTANT.sub("", value).strip()) for name, value in pairs):
        if name == "font" and (size := _FONT_SIZE.search(value)):
            weight = re.search(r"bold|[1-9]00", value[: size.start()])
            style |= {"font-size": size[0], "font-weight": weight[0] if weight else "normal"}
        style[name] = value
    return style


def is_undisplayed(style: Mapping[str, str], in_clip: bool = False) -> bool:
    """Nothing inside it can show again, as it can under `visibility`. Opacity does not count in a clip."""
    is_clear = not in_clip and bool(_ZERO.fullmatch(style.get("opacity", "1")[:40]))
    return is_clear or style.get("display", "").strip().lower() == "none"


def apply_sheets(root: Node, job: Job) -> None:
    """Writes the rules that match each node into its `style`, before its own declarations."""
    text = "\n".join(node.text or "" for node in root.iter() if tag_of(node) == "style")
    if len(text := re.sub(r"base64,[\w+/=\s]*", "", text)) > MAX_SHEETS:  # embedded fonts do not count
        raise LayoutError(f"its style sheets take more than the limit of {MAX_SHEETS // 2**20} MB")
    try:
        rules = list(_rules(text, job))
        matched = _match(root, rules) if rules else []
    except RecursionError as error:
        raise LayoutError("its style sheet is nested too deeply") from error
    for node, matches in matched:
        last = {(d.name, d.important): d for *_, pseudo, found in matches if not pseudo for d in found}
        written = (f"{d.name}:{d.value}{' !important' * d.important}" for d in last.values())
        node.set("style", ";".join([*written, node.get("style", "")]))


def _match(root: Node, rules: list[_Rule]) -> list[tuple[Node, list[Any]]]:
    """Each node with its matches, the weakest first. A few long selectors can take for ever, so the work is counted."""
    matcher, work = cssselect2.Matcher(), 0

    def counted(result: Any, cost: int = 1) -> Any:
        nonlocal work
        if (work := work + cost) > MAX_MATCHING:
            raise LayoutError("its style sheets have too many rules for this many shapes")
        return result

    class CountingWrapper(cssselect2.ElementWrapper):
        """Counts the nodes that a combinator looks through."""

        @property
        def ancestors(self) -> Any:
            return counted(found := super().ancestors, len(found))

        @property
        def previous_siblings(self) -> Any:
            return counted(found := super().previous_siblings, len(found))

        def iter_children(self) -> Any:
            return counted(super().iter_children(), len(self.etree_element))

    for selector, declarations in rules:
        selector.test = lambda element, test=selector.test: counted(test(element))
        matcher.add_selector(selector, declarations)
    return [(each.etree_element, matcher.match(each)) for each in CountingWrapper.from_xml_root(root).iter_subtree()]


def _rules(text: str, job: Job) -> Iterator[_Rule]:
    for rule in tinycss2.parse_stylesheet(text, True):
        declarations = [
            _Declaration(each.lower_name, tinycss2.serialize(each.value).strip()[:200], each.important)
            for each in (tinycss2.parse_blocks_contents(rule.content) if rule.type == "qualified-rule" else ())
            if each.type == "declaration" and each.lower_name in _USED
        ]
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude) if declarations else []
        except (cssselect2.SelectorError, SyntaxError, MemoryError):  # the last two from compiling a very long one
            job.leave_out("style rule(s) that could not be read")
            continue
        yield from ((selector, declarations) for selector in selectors)
