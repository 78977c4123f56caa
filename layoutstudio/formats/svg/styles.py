"""An SVG's style sheets, in which Illustrator and others keep what is hidden and how large text is."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element as Node

import tinycss2

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import tag_of
from layoutstudio.layout.errors import LayoutError

MAX_SHEETS = 2**20  # characters
_USED = ("display", "visibility", "font-size", "text-anchor", "clip-path", "fill")
_SIMPLE = re.compile(r"\*|[.#]?[\w-]+")


def style_of(node: Node) -> dict[str, str]:
    pairs = (part.partition(":") for part in node.get("style", "").split(";"))
    return node.attrib | {name.strip(): value.strip() for name, _, value in pairs if value}


def apply_sheets(root: Node, job: Job) -> None:
    """Writes the rules for a tag, class or id into each node's own style, which still has the last word."""
    text = "\n".join(node.text or "" for node in root.iter() if tag_of(node) == "style")
    if len(text := re.sub(r"base64,[\w+/=\s]*", "", text)) > MAX_SHEETS:  # embedded fonts do not count
        raise LayoutError(f"its style sheets take more than the limit of {MAX_SHEETS // 2**20} MB")
    rules = _rules(text, job)
    for node in root.iter() if rules else ():
        selectors = ["*", tag_of(node), *(f".{name}" for name in node.get("class", "").split()), f"#{node.get('id')}"]
        found = sorted(entry for selector in selectors for entry in rules.get(selector, {}).values())
        node.set("style", ";".join([*(declaration for *_, declaration in found), node.get("style", "")]))


def _rules(text: str, job: Job) -> dict[str, dict[str, tuple[int, int, str]]]:
    """By selector and property, the last declaration, with its specificity and place."""
    rules = defaultdict[str, dict[str, tuple[int, int, str]]](dict)
    try:
        for place, rule in enumerate(r for r in tinycss2.parse_stylesheet(text, True) if r.type == "qualified-rule"):
            declared = (each for each in tinycss2.parse_blocks_contents(rule.content) if each.type == "declaration")
            values = {
                d.lower_name: tinycss2.serialize(d.value).strip()[:200] for d in declared if d.lower_name in _USED
            }
            for selector in map(str.strip, tinycss2.serialize(rule.prelude).split(",")) if values else ():
                job.leave_out("style rule(s) for more than a tag, class or id", not _SIMPLE.fullmatch(selector))
                weight = {"*": 0, ".": 2, "#": 3}.get(selector[:1], 1)
                rules[selector] |= {name: (weight, place, f"{name}:{value}") for name, value in values.items()}
    except RecursionError as error:
        raise LayoutError("its style sheet is nested too deeply") from error
    return rules
