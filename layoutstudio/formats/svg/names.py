"""What a designer called a layer or a shape, told from the names that programs make up."""

import contextlib
import re
from xml.etree.ElementTree import Element as Node

from .measured_tree import MeasuredNode
from .writer import INKSCAPE

INKSCAPE_LABEL = f"{{{INKSCAPE}}}label"
_PENPOT = "{https://penpot.app/xmlns}"
_NAMED_BY = (INKSCAPE_LABEL, "data-name", "{http://www.serif.com/}id")
_AUTOMATIC = re.compile(
    r"<?(layer|ebene|calque|capa|livello|camada|слой|图层|group|frame|board|artboard|page|canvas|drawing|rect(angle)?"
    r"|ellipse|circle|oval|vector|path|poly(gon|line)|line|star|triangle|union|subtract|intersect|exclude|bitmap|mask"
    r"|(mask|clip|clip path|clipping)[ _-]group|(combined|compound)[ _-](shape|path)|(fill|stroke|clip)(?=-\d)"
    r"|编组|矩形|椭圆形|形状|路径|蒙版|shape|g|svg|svgid|xmlid|use|tspan|switch(?=\d)|flowroot|glyph|text(?=-\d))>?"
    r"[\d\s_-]*((copy|备份|\(stroke\))[\d\s_-]*)*"
    r"|(text|image)\d[\d-]*|[\d\s_-]*|.{0,24}[0-9a-f]{8}-[0-9a-f]{4}-.*",
    re.IGNORECASE,
)
_CUT_AT = 20  # letters, where Sketch and Figma may cut a name that they made of a text's words


def given_name(node: Node) -> str:
    """Its name, whoever gave it."""
    penpot = node.find(f"{_PENPOT}shape")
    name = next(filter(None, map(node.get, _NAMED_BY)), None) if penpot is None else penpot.get(f"{_PENPOT}name")
    if name is None:
        name = re.sub(r"_x([0-9A-F]{2})_", lambda found: chr(int(found[1], 16)), node.get("id", ""))  # Illustrator's
        name = re.sub(r"_\d{1,60}_?$", "", name)  # which only keeps it unique
        with contextlib.suppress(UnicodeError):  # Figma writes each byte of a name as a character
            name = name.encode("latin-1").decode()
    return re.sub(r"(?i)^(text|image) \d+$", r"\1", " ".join(name.split()))


def name_of(item: MeasuredNode) -> str | None:
    """None for a made-up name, such as `Rectangle 4`, or a text's own words."""
    if not (name := given_name(item.node)) or _AUTOMATIC.fullmatch(name[:200]):
        return None
    text = item.chain[-1].text
    if text and (not item.children or item.node.get(f"{{{INKSCAPE}}}groupmode") is None):
        own, words = letters_of(name), letters_of(text.words)
        if own == words or (len(name) >= _CUT_AT and words.startswith(own)):
            return None
    return name


def letters_of(words: str) -> str:
    """Sketch and Illustrator put hyphens or underscores for spaces."""
    return re.sub(r"[\s_-]+", "", words)


def is_named(item: MeasuredNode) -> bool:
    """It, or the one thing that it holds."""
    return any(map(name_of, item.chain))
