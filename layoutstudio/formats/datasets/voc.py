"""Pascal VOC: one XML file of objects for each picture."""

from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import check_count, digits, number, parse_xml, tag_of, xml_of, xml_safe
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import IMPORTED, KEY, Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout

from . import labelled

_EDGES = ("xmin", "ymin", "xmax", "ymax")
_NEW_FILE = (
    "<annotation><folder/><filename/><size><width/><height/><depth>3</depth></size>"
    "<segmented>0</segmented></annotation>"
)
_NEW_OBJECT = "<object><name/><pose>Unspecified</pose><truncated>0</truncated><difficult>0</difficult></object>"


def read(path: Path, job: Job) -> Pages:
    root = xml_of(path, job.encoding)
    if root.tag != "annotation":
        raise LayoutError(
            f"it starts with <{tag_of(root)}>, which is not Pascal VOC, draw.io, SVG or a uiautomator dump"
        )
    check_count(len(root.findall("object")))
    elements = []
    for count, node in enumerate(root.findall("object"), 1):
        if node.find("bndbox") is None:
            job.leave_out("object(s) without a box (saving as Pascal VOC keeps them)")
            continue
        with errors_naming(f"object {count}"):
            label = labelled.label_of(node.findtext("name", "").strip())
            element = Element(label, _box(node), extra={IMPORTED: {"voc": _text(node)}})
            elements.append(roundtrip.apply_to_element(element, node.findtext(KEY)))
    root[:] = [node for node in root if node.tag != "object" or node.find("bndbox") is None]
    name = root.findtext("filename", "").strip()
    # A set that was renamed keeps the old names inside its files.
    picture = pictures.find(path.name, path, job) or pictures.find(name, path, job)
    width, height = (number(root.findtext(f"size/{side}") or "0", side) for side in ("width", "height"))
    extra = {"id": labelled.stem_of(name or path.name), IMPORTED: {"voc": _text(root)}}
    layout = Layout(*labelled.canvas_of(width, height, picture), tuple(elements), extra=extra)
    yield "", pictures.with_underlay(roundtrip.apply_to_layout(layout, root.findtext(KEY)), picture)


def _box(node: Node) -> Box:
    left, top, right, bottom = (number(node.findtext(f"bndbox/{edge}"), edge) for edge in _EDGES)
    return Box.between((left, top), (right, bottom)).plain()


def _text(node: Node) -> str:
    node.tail = None  # which would be written after it
    ElementTree.indent(node, "")
    return ElementTree.tostring(node, "unicode").strip()


def write(pages: Mapping[Path, Layout], job: Job) -> dict[Path, bytes]:
    return {path: _file(layout, path, job) for path, layout in pages.items()}


def _file(layout: Layout, path: Path, job: Job) -> bytes:
    original = roundtrip.imported(layout, "voc", str)
    root = parse_xml((original or _NEW_FILE).encode())
    if not original:
        _put(root, "filename", labelled.picture_name(layout, path, job, path.name.partition(".")[0]))
    _put(root, "size/width", digits(layout.width, 12))
    _put(root, "size/height", digits(layout.height, 12))
    name = root.findtext("filename", "").strip() or path.name
    labelled.note_missing_picture(layout, name, path, job)
    _set_metadata(root, labelled.page_metadata(layout, name))
    for element in layout.placed:
        node = parse_xml((roundtrip.imported(element, "voc", str) or _NEW_OBJECT).encode())
        _put(node, "name", element.label or labelled.UNLABELLED)
        if node.find("bndbox") is None or _box(node) != element.box:
            for edge, value in zip(_EDGES, element.bounds.edges, strict=True):
                _put(node, f"bndbox/{edge}", digits(value))
        _set_metadata(node, roundtrip.element_metadata(element, path, "label"))
        root.append(node)
    ElementTree.indent(root, "\t")
    return ElementTree.tostring(root, "utf-8") + b"\n"


def _put(node: Node, path: str, text: str) -> None:
    for tag in path.split("/"):
        child = node.find(tag)
        node = ElementTree.SubElement(node, tag) if child is None else child
    node.text = xml_safe(text)


def _set_metadata(node: Node, metadata: Record) -> None:
    node[:] = [child for child in node if child.tag != KEY]
    if metadata:
        _put(node, KEY, roundtrip.as_text(metadata))
