"""SVG from Figma, Penpot, Inkscape and ourselves: which of its layers and shapes are elements, and their labels."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.common.imported_shapes import ImportedShape, assemble_layout
from layoutstudio.formats.common.shapes import PIXELS
from layoutstudio.formats.io.job import Job, Pages
from layoutstudio.formats.io.parsing import Length, checked, tag_of, xml_of, xml_safe
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box

from .shapes import MeasuredNode, SvgMeasurer
from .styles import apply_sheets, style_of
from .writer import CANVAS, DATA, DECORATION, FRAME, INKSCAPE, MARKER

_PENPOT = "{https://penpot.app/xmlns}"
_NAMED_BY = (f"{{{INKSCAPE}}}label", "data-name", "{http://www.serif.com/}id")
# What programs call things that nobody has named.
_AUTOMATIC = re.compile(
    r"(layer|ebene|calque|capa|livello|camada|слой|图层|group|frame|board|artboard|page|canvas|drawing|rect(angle)?"
    r"|ellipse|circle|vector|path|poly(gon|line)|line|star|union|subtract|intersect|exclude|(mask|clip path) group"
    r"|shape|g|svg|svgid|xmlid|use|tspan)[\d\s_-]*|(text|image)\d[\d-]*|[\d\s_-]*|.{0,24}[0-9a-f]{8}-[0-9a-f]{4}-.*",
    re.IGNORECASE,
)


def read(path: Path, job: Job) -> Pages:
    root = xml_of(path, job.encoding)
    if tag_of(root) != "svg":
        raise LayoutError(f"it starts with <{tag_of(root)}>, and an SVG starts with <svg>")
    apply_sheets(root, job)
    canvas, drawn = SvgMeasurer(root, job).page()
    metadata = dict(roundtrip.parse_metadata(root.get(DATA)))
    paper = next((item.box for item in _all(drawn) if item.node.get("class") == CANVAS), None)
    if paper and (width := checked(metadata.get("width", 0), Length)):  # which holds even if the whole was scaled
        canvas, metadata[PIXELS] = paper, paper.width / width
    if canvas is None and not drawn:
        raise LayoutError("it has no size and no shapes")
    canvas = canvas or Box.around([Box(0, 0, 0, 0), *(item.box for item in drawn)])
    yield "", assemble_layout(_found(drawn, canvas, job, at_top=True), canvas, metadata)


def _all(items: list[MeasuredNode]) -> Iterator[MeasuredNode]:
    for item in items:
        yield item
        yield from _all(item.children)


def _words(item: MeasuredNode) -> str:
    def pieces(span: Node) -> Iterator[str]:
        yield " " * bool(span.get("y") or span.get("dy")) + (span.text or "")  # a new line
        for child in span:
            yield from pieces(child) if tag_of(child) not in ("title", "desc") else ()
            yield child.tail or ""

    texts = ("".join(pieces(part.node)) for part in _all([item]) if tag_of(part.node) == "text")
    return " ".join(" ".join(texts).split())


def _name(item: MeasuredNode) -> str | None:
    node = item.node
    penpot = node.find(f"{_PENPOT}shape")
    name = next(filter(None, map(node.get, _NAMED_BY)), None) if penpot is None else penpot.get(f"{_PENPOT}name")
    if name is None:
        name = re.sub(r"_x([0-9A-F]{2})_", lambda found: chr(int(found[1], 16)), node.get("id", ""))  # Illustrator's
        name = re.sub(r"_\d+_?$", "", name)  # which only keeps it unique
        with contextlib.suppress(UnicodeError):  # Figma writes each byte of a name as a character
            name = name.encode("latin-1").decode()
    name = re.sub(r"(?i)^(text|image) \d+$", r"\1", " ".join(name.split()))
    after_its_words = tag_of(node) == "text" and name in (_words(item), _words(item)[: max(len(name), 20)])
    return None if after_its_words or _AUTOMATIC.fullmatch(name) else name


def _kind(item: MeasuredNode) -> str | None:
    """What a thing is by its nature."""
    if item.children:
        kinds = set(map(_kind, item.children))
        return kinds.pop() if len(kinds) == 1 else None
    tag = tag_of(item.node)
    pictured = tag == "image" or re.match(r"url\(\"?#(pattern|fill-image)", style_of(item.node).get("fill", ""))
    return "image" if pictured else "text" if tag == "text" else None


def _is_object(item: MeasuredNode) -> bool:
    """One thing, even if it is drawn with several shapes."""
    node = item.node
    return bool(_name(item) or node.get(DATA) or (item.children and node.get("id", "").startswith("shape-")))


def _fills(box: Box, canvas: Box) -> bool:
    return box.grown(0.005 * max(canvas[2:])).encloses(canvas)


def _is_layer(item: MeasuredNode, at_top: bool) -> bool:
    """Inkscape marks its layers. Other programs' are top-level groups, told from one thing by their loose boxes."""
    if item.node.get(f"{{{INKSCAPE}}}groupmode") == "layer":
        return True
    loose = all(not (part.children or part.curved or _kind(part) == "text") for part in item.children)
    backed = any(_fills(part.box, item.box) for part in item.children)
    return at_top and len(item.children) > 1 and loose and not backed


def _is_only_layer(item: MeasuredNode, items: list[MeasuredNode], canvas: Box) -> bool:
    """Illustrator's only layer. A group that fills the canvas is the frame that was exported."""
    return (
        len(items) == 1 < len(item.children)
        and not (_fills(item.box, canvas) or _is_single_graphic(item))
        and not any(_fills(part.box, item.box) for part in item.children)
    )


def _is_single_graphic(item: MeasuredNode) -> bool:
    """Such as an icon: nothing but curves, none of them named."""
    return all((part.children or part.curved) and not _is_object(part) for part in _all(item.children))


def _found(
    items: list[MeasuredNode],
    canvas: Box,
    job: Job,
    layer: str | None = None,
    owned: bool = False,
    at_top: bool = False,
) -> list[ImportedShape]:
    """`layer` is the name of the layer that they are on. The shapes that an object `owned` are only its look."""
    found: list[ImportedShape] = []
    for item in items:
        node, box = item.node, item.box
        if node.get("class") in (DECORATION, CANVAS):
            continue
        if node.get(DATA):
            found += _our_shapes(item, None)
            continue
        if any(part.node.get(DATA) for part in item.children):  # a plain group of our elements
            found += _found(item.children, canvas, job)
            continue
        name, kind = _name(item), _kind(item)
        if _is_layer(item, at_top) or (at_top and _is_only_layer(item, items, canvas)):
            found += _found(item.children, canvas, job, name or layer)
        elif item.children and _fills(box, canvas) and (len(list(_all(item.children))) > 1 or not name):
            found += _found(item.children, canvas, job, layer)  # the frame that was exported
        elif _is_object(item):
            inside = _found(item.children, canvas, job, owned=True)
            found += [ImportedShape(_outline(item), name or layer or kind, "" if inside else _words(item)), *inside]
        elif item.children and (owned or not _is_single_graphic(item)):
            found += _found(item.children, canvas, job, layer, owned)
        elif owned or (_fills(box, canvas) and not (layer or kind)) or (found and _is_border_of(item, found[-1])):
            continue
        elif not box.area:
            job.leave_out("line(s)")
        elif layer and kind == "text" and found and not found[-1].name and Box.of(found[-1].corners).holds(box.centre):
            found[-1] = found[-1]._replace(name=_words(item))
        else:
            found.append(ImportedShape(item.corners, layer or kind, _words(item)))
    return found


def _outline(item: MeasuredNode) -> list[tuple[float, float]]:
    """A group takes the outline of a shape that is as large as it, such as a room's under its name."""
    return next((part.corners for part in _all([item]) if not part.children and part.box == item.box), item.corners)


def _is_border_of(item: MeasuredNode, before: ImportedShape) -> bool:
    """Figma draws a shape's border as a second shape, just inside or outside it."""
    if "stroke" not in item.node.attrib or "fill" in item.node.attrib:
        return False
    return all(abs(a - b) <= 2 for a, b in zip(item.box.edges, Box.of(before.corners).edges, strict=True))


def _own_parts(item: MeasuredNode) -> Iterator[MeasuredNode]:
    """All that it holds, down to our next elements but not into them."""
    for part in item.children:
        yield part
        yield from () if part.node.get(DATA) else _own_parts(part)


def _our_shapes(item: MeasuredNode, parent: int | None) -> Iterator[ImportedShape]:
    """An element that we wrote, and those inside it."""
    metadata, parts = dict(roundtrip.parse_metadata(item.node.get(DATA))), list(_own_parts(item))
    frame = next((part for part in parts if part.node.get("class") == FRAME), item)
    label, name = (xml_safe(str(metadata.get(field, ""))).strip() for field in ("label", "name"))
    now = item.node.get(_NAMED_BY[0], "").strip()
    if now and not {now, now.removesuffix(" copy")} & {label, name}:
        metadata["name" if metadata.get("is_group") or (name and roundtrip.is_version_2(metadata)) else "label"] = now
    pieces = [(marker, _words(part)) for part in parts if (marker := part.node.get(MARKER))]
    locked = bool(metadata.get("locked"))
    yield ImportedShape(frame.corners, locked=locked, data=metadata, pieces=pieces, key=id(item), parent=parent)
    for part in parts:
        yield from _our_shapes(part, id(item)) if part.node.get(DATA) else ()
