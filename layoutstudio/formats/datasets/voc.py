"""Pascal VOC: one XML file of objects for each picture. What was not edited is written back as it was read."""

import contextlib
import itertools
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.encodings import decoded, xml_encoding
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import check_count, check_size, digits, number, parse_xml, tag_of
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import IMPORTED, KEY, Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout

from . import labelled, objects, page_size
from .objects import LabelledObject
from .outlines import TurnedBox
from .xml_text import XmlSpan, XmlText

_EDGES = ("xmin", "ymin", "xmax", "ymax")
_TURNED = ("cx", "cy", "w", "h", "angle")  # of roLabelImg's `robndbox`, in radians
_SLOT = "<?layoutstudio object?>"  # in the page's text, where an object that is now an element stood
_NEW_FILE = """<annotation>
\t<folder/>
\t<filename/>
\t<size>
\t\t<width/>
\t\t<height/>
\t\t<depth>3</depth>
\t</size>
\t<segmented>0</segmented>
</annotation>
"""
_NEW_OBJECT = """<object>
\t\t<name/>
\t\t<pose>Unspecified</pose>
\t\t<truncated>0</truncated>
\t\t<difficult>0</difficult>
\t\t<bndbox>
\t\t\t<xmin>{}</xmin>
\t\t\t<ymin>{}</ymin>
\t\t\t<xmax>{}</xmax>
\t\t\t<ymax>{}</ymax>
\t\t</bndbox>
\t</object>"""


def read(path: Path, job: Job) -> Pages:
    check_size(path)
    text = decoded(data := path.read_bytes(), xml_encoding(data, job.encoding))
    if (top := parse_xml(text)).tag != "annotation":
        raise LayoutError(
            f"it starts with <{tag_of(top)}>, which is not Pascal VOC, draw.io, SVG or a uiautomator dump"
        )
    file = XmlText(text)
    root, elements, rest, done = file.root, [], [], 0
    check_count(len(root.all("object")))
    for count, node in enumerate(root.all("object"), 1):
        with errors_naming(f"object {count}"):
            if (shape := _shape(node)) is None:
                job.leave_out("object(s) without a box (saving as Pascal VOC keeps them)")
                continue
            kept = {IMPORTED: {"voc": file.data[node.start : node.end].decode()}}
            element = replace(shape, label=labelled.label_of(node.text("name")), extra=kept)
            elements.append(roundtrip.apply_to_element(element, node.text(KEY)))
        rest.append(file.data[done : node.start].decode())
        done = node.end
    name = root.text("filename") or ""
    own = labelled.stem_of(name).casefold() == path.stem.casefold()  # a set that was renamed has the old names inside
    picture = pictures.find(labelled.last_part(name) if own else path.name, path, job) or pictures.find(name, path, job)
    page_text = _SLOT.join([*rest, file.data[done:].decode()])
    extra = {"id": labelled.stem_of(name or path.name), IMPORTED: {"voc": page_text}}
    layout = page_size.page_of(_stated_size(root), picture, elements, extra, job)
    yield "", pictures.with_underlay(roundtrip.apply_to_layout(layout, root.text(KEY)), picture)


def _stated_size(root: XmlSpan) -> tuple[float, float]:
    return number(root.text("size/width") or "0", "width"), number(root.text("size/height") or "0", "height")


def _shape(node: XmlSpan) -> Element | None:
    """Besides VOC's own box: roLabelImg's turned box, CVAT's rotation, and the polygons of Roboflow and LabelMe."""
    if all(node.text(f"robndbox/{name}") for name in _TURNED):
        x, y, width, height, angle = (number(node.text(f"robndbox/{name}"), name) for name in _TURNED)
        turned = TurnedBox(Box(x - width / 2, y - height / 2, width, height), angle)
        return roundtrip.element_from_corners(None, turned.corners)
    if len(corners := _polygon(node)) > 2:
        return roundtrip.element_from_corners(None, corners)
    if node.find("bndbox") is None:
        return None
    left, top, right, bottom = (number(node.text(f"bndbox/{edge}"), edge) for edge in _EDGES)
    box = Box.between((left, top), (right, bottom)).plain()
    if (rotation := _rotation(node)) and (degrees := _degrees(rotation)):
        return roundtrip.element_from_corners(None, TurnedBox(box, math.radians(degrees)).corners)
    return Element(None, box)


def _polygon(node: XmlSpan) -> list[Point]:
    if (polygon := node.find("polygon")) is None:
        return []
    if points := polygon.all("pt"):
        return [(number(point.text("x"), "x"), number(point.text("y"), "y")) for point in points]
    values = {child.tag: "".join(child.words) for child in polygon.children}
    given = itertools.takewhile(lambda n: f"x{n}" in values and f"y{n}" in values, itertools.count(1))
    return [(number(values[f"x{n}"], f"x{n}"), number(values[f"y{n}"], f"y{n}")) for n in given]


def _rotation(node: XmlSpan) -> XmlSpan | None:
    attributes = found.children if (found := node.find("attributes")) else []
    return next((each.find("value") for each in attributes if each.text("name") == "rotation"), None)


def _degrees(rotation: XmlSpan) -> float:
    return number("".join(rotation.words).strip() or "0", "rotation")


def write(pages: Mapping[Path, Layout], job: Job) -> dict[Path, bytes]:
    return {path: _encoded(_file(layout, path, job), job) for path, layout in pages.items()}


def _encoded(text: str, job: Job) -> bytes:
    """In the encoding that it declares."""
    if text.startswith("\ufeff"):
        return text.encode("utf-16-le" if re.match(r"(?i)[^>]*utf-16", text) else "utf-8")
    return text.encode(xml_encoding(text[:200].encode(), job.encoding), "xmlcharrefreplace")


def _file(layout: Layout, path: Path, job: Job) -> str:
    original = roundtrip.imported(layout, "voc", str)
    layout, found = objects.for_format(layout, "voc", job)
    file = XmlText(original or _NEW_FILE)
    if not original:
        file.put("filename", labelled.picture_name(layout, path, job, labelled.stem_of(path.name)))
    name = file.root.text("filename") or path.name
    is_near = labelled.is_picture_near(layout, name, path, job)
    if not (original and page_size.keeps_stated_size(layout, _stated_size(file.root), is_near)):
        file.put("size/width", digits(layout.width, 12))
        file.put("size/height", digits(layout.height, 12))
    _set_metadata(file, labelled.page_metadata(layout, name))
    if found and _SLOT not in str(file):
        file.append(file.root, _SLOT)
    return _with_objects(str(file), [_object(each, path, job) for each in found])


def _with_objects(text: str, written: list[str]) -> str:
    """Each object takes a slot. Further ones follow the last, and the slots that are left over go."""
    *before, after = text.split(_SLOT)
    space = before[-1][len(before[-1].rstrip()) :] if before else ""
    filled = [gap + each for gap, each in zip(itertools.chain(before, itertools.repeat(space)), written, strict=False)]
    return "".join([*filled, *(gap.rstrip() for gap in before[len(written) :]), after])


def _object(found: LabelledObject, path: Path, job: Job) -> str:
    element = found.element
    original = roundtrip.imported(element, "voc", str)
    node = XmlText(original or _NEW_OBJECT.format(*map(digits, element.bounds.edges)))
    if not original or labelled.label_of(node.root.text("name")) != element.label:
        node.put("name", element.label or labelled.UNLABELLED)
    shape = _shape(node.root) if original else None
    is_held = bool(shape and labelled.is_unmoved(element, shape.bounds, shape.polygon))
    if original and not is_held:
        is_held = _put_shape(node, element)
    job.leave_out("polygon(s) (the bounds are written)", not is_held and bool(element.polygon or found.is_outlined))
    job.leave_out("keypoint(s)", sum(bool(point.visibility) for point in found.keypoints))
    _set_metadata(node, roundtrip.element_metadata(element, path, "label"))
    return str(node)


def _put_shape(node: XmlText, element: Element) -> bool:
    """In each form that the object has. Gives whether one of them holds more than the bounds."""
    box, turned, is_held = element.bounds, TurnedBox.of(element.corners), False
    if turned and node.root.text("robndbox/angle"):
        for name, value in zip(_TURNED, (*turned.box.centre, *turned.box[2:], turned.angle), strict=True):
            node.put(f"robndbox/{name}", digits(value, 9))
        is_held = True
    elif node.root.text("robndbox/angle"):
        node.remove("robndbox")
        node.remove("type")
    if len(_polygon(node.root)) > 2 and (polygon := node.root.find("polygon")):
        form = "<pt><x>{1}</x><y>{2}</y></pt>" if polygon.all("pt") else "<x{0}>{1}</x{0}><y{0}>{2}</y{0}>"
        node.fill(polygon, "".join(form.format(n, *map(digits, at)) for n, at in enumerate(element.corners, 1)))
        is_held = True
    elif not is_held and (rotation := _rotation(node.root)) and (element.polygon or _degrees(rotation)):
        node.fill(rotation, digits(math.degrees(turned.angle)) if turned else "0")
        box, is_held = (turned.box, True) if turned else (box, False)
    if node.root.find("bndbox") or not is_held:
        for edge, value in zip(_EDGES, box.edges, strict=True):
            if not _says(node, f"bndbox/{edge}", value):
                node.put(f"bndbox/{edge}", digits(value))
    return is_held


def _says(node: XmlText, path: str, value: float) -> bool:
    with contextlib.suppress(LayoutError):
        return abs(number(node.root.text(path), path) - value) < 1e-6
    return False


def _set_metadata(node: XmlText, metadata: Record) -> None:
    if metadata:
        node.put(KEY, roundtrip.as_text(metadata))
    else:
        node.remove(KEY)
