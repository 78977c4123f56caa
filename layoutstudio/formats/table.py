"""Every format, and how a file's is told from its name and contents."""

import importlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from layoutstudio.layout.errors import LayoutError

from .io import pictures
from .io.parsing import MAX_SET, parse_json, utf8_of, without_nan


class Format(NamedTuple):
    """A file format: its names, its reader and writer, and what it can hold."""

    name: str  # as `--to` takes it
    title: str
    suffixes: tuple[str, ...]  # the first is the one to write
    reader: str = ""  # "module.function", imported when first needed
    writer: str = ""
    single: bool = False  # one layout a file; several go to a folder
    saves_back: bool = False  # writing over a file that was read destroys nothing of it
    labelling: bool = False  # its boxes belong to a picture
    streams: bool = False  # its writer takes the layouts one by one, and gives the file in pieces
    loses: tuple[str, ...] = ()  # names in losses.py
    class_lists: str = ""  # the function that names the files from which a page's class numbers get their meaning

    @property
    def is_file_per_picture(self) -> bool:
        return self.labelling and self.single

    @property
    def readable(self) -> bool:
        return bool(self.reader)

    @property
    def writable(self) -> bool:
        return bool(self.writer)


def function(name: str) -> Callable[..., Any]:
    module, _, member = name.rpartition(".")
    return getattr(importlib.import_module(f".{module}", __package__), member)


_NATIVE_FIELDS: dict[str, Any] = {"reader": "native.files.read", "saves_back": True}
_SHOWN = ("unplaced", "underlay", "pictures")
_DRAWN = (*_SHOWN, "imported")
_BOXES = ("unplaced", "imported")
_BARE_BOXES = (*_BOXES, "names", "locks", "flips", "words", "ids", "nesting", "groups", "settings")
_SET: dict[str, Any] = {"saves_back": True, "labelling": True}

JSON = Format("json", "Layout", (".json",), writer="native.files.write_json", single=True, **_NATIVE_FIELDS)
JSON_LINES = Format("jsonl", "Layouts", (".jsonl",), writer="native.files.write_jsonl", streams=True, **_NATIVE_FIELDS)
GZIPPED = Format(
    "jsonl.gz",
    "Compressed layouts",
    (".jsonl.gz",),
    writer="native.files.write_gzipped",
    streams=True,
    **_NATIVE_FIELDS,
)
PICTURE = Format("picture", "Picture to trace", pictures.SUFFIXES, "io.pictures.read", single=True)
FOLDER = Format("folder", "Folder of layouts", ())  # of mixed files, which cannot be saved back as one

NATIVE = (JSON, JSON_LINES, GZIPPED)
# fmt: off
FORMATS = (
    *NATIVE,
    Format("svg", "SVG", (".svg",), "svg.reader.read", "svg.writer.write", single=True, loses=_DRAWN),
    Format("png", "PNG", (".png",), writer="export.png.write", single=True, loses=_SHOWN),
    Format("pdf", "PDF", (".pdf",), "io.pdf_pages.read", "export.pdf.write", loses=_SHOWN),
    Format("html", "HTML", (".html", ".htm"), writer="export.html.writer.write", loses=_SHOWN),
    Format("excalidraw", "Excalidraw", (".excalidraw", ".excalidraw.json"), "diagrams.excalidraw_reader.read",
           "diagrams.excalidraw_writer.write", loses=_DRAWN),
    Format("drawio", "draw.io", (".drawio", ".drawio.xml"), "diagrams.drawio_reader.read",
           "diagrams.drawio_writer.write", loses=_DRAWN),
    Format("dxf", "DXF", (".dxf",), "dxf.reader.read", "dxf.writer.write", single=True,
           loses=("unplaced", "underlay", "imported")),
    Format("csv", "Room schedule", (".csv",), writer="export.schedule.write"),
    Format("coco", "COCO", (".coco.json",), "datasets.coco_reader.read", "datasets.coco_writer.write", streams=True,
           loses=_BOXES, **_SET),
    Format("labelme", "labelme", (".labelme.json",), "datasets.labelme.read",
           "datasets.labelme.write", single=True, loses=_BOXES, **_SET),
    Format("voc", "Pascal VOC", (".xml",), "datasets.voc.read",
           "datasets.voc.write", single=True, loses=_BOXES, **_SET),
    Format("yolo", "YOLO", (".txt",), "datasets.yolo.read",
           "datasets.yolo.write", single=True, loses=_BARE_BOXES, class_lists="datasets.yolo.class_lists", **_SET),
    Format("cvat", "CVAT", (".xml",), "datasets.cvat.read", labelling=True),
    Format("label studio", "Label Studio", (".json",), "datasets.label_studio.read", labelling=True),
    Format("rico", "Rico view hierarchy", (".json",), "android.rico.read", single=True),
    Format("uiautomator", "Android uiautomator dump", (".xml", ".uix"), "android.uiautomator.read", single=True),
    PICTURE,
)
# fmt: on
SUFFIXES = tuple(dict.fromkeys(suffix for known in FORMATS if known.readable for suffix in known.suffixes))
_BY_NAME = {known.name: known for known in FORMATS}

# Where a suffix is shared: the top-level keys of a JSON file, and the root of an XML file.
_KEYS = (
    ("json", {"elements"}),
    ("coco", {"images"}),
    ("coco", {"annotations", "categories"}),
    ("labelme", {"shapes"}),
    ("rico", {"activity"}),
    ("rico", {"bounds"}),
)
_ROOTS = {
    "annotation": "voc",
    "annotations": "cvat",
    "hierarchy": "uiautomator",
    "mxfile": "drawio",
    "mxGraphModel": "drawio",
    "svg": "svg",
}


def named(name: str) -> Format:
    if (found := _BY_NAME.get(name.casefold())) is None or not found.writable:
        names = ", ".join(known.name for known in FORMATS if known.writable)
        raise LayoutError(f"{name!r} is not a format that can be written; those are {names}")
    return found


def _by_suffix(path: Path, formats: list[Format]) -> Format | None:
    """The longest suffix wins, and among equals the first in the table."""
    matches = [(len(end), known) for known in formats for end in known.suffixes if path.name.lower().endswith(end)]
    return max(matches, key=lambda match: match[0])[1] if matches else None


def bare_name(name: str) -> str:
    """Without the suffixes of formats. Other dots stay, as in `2301.04567v2.pdf`."""
    ends = [end for known in FORMATS for end in (*known.suffixes, f".{known.name}") if name.lower().endswith(end)]
    return bare_name(stem) if ends and (stem := name[: -max(map(len, ends))]) else name


def is_pipe(path: Path) -> bool:
    return path.exists() and not path.is_file() and not path.is_dir()


def to_write(path: Path) -> Format:
    writable = [known for known in FORMATS if known.writable]
    if found := _by_suffix(path, writable):
        return found
    if (found := _BY_NAME.get(path.suffix[1:].lower())) and found.is_file_per_picture:  # the folder `out.yolo`
        return found
    if is_pipe(path):  # it has no name to go by
        return JSON_LINES
    raise LayoutError(f"the name must end in {', '.join(known.suffixes[0] for known in writable)}")


def to_read(path: Path, encoding: str | None = None) -> Format:
    found = _by_suffix(path, [known for known in FORMATS if known.readable])
    if is_pipe(path):
        return found if found in NATIVE else JSON_LINES
    if found is None and (written := _by_suffix(path, list(FORMATS))):
        raise LayoutError(f"{written.title} is only written, not read; open a PNG or an SVG of it instead")
    if found is None:
        ends = (end for end in SUFFIXES if end.count(".") < 2 and end not in set(pictures.SUFFIXES) - {".png", ".jpg"})
        raise LayoutError(f"the name must end in {', '.join(ends)} or another picture's suffix")
    if path.suffix.lower() == ".json":
        return _BY_NAME.get(_json_kind(path, encoding), found)
    if path.suffix.lower() == ".xml":
        return _BY_NAME.get(xml_kind(path), found)
    return found


def _json_kind(path: Path, encoding: str | None) -> str:
    data = utf8_of(path, encoding, MAX_SET)
    if not re.match(rb"\s*\{", data):
        is_tasks = re.match(rb"\s*\[\s*\{", data) and all(key in data for key in (b'"data"', b'"annotations"'))
        return "label studio" if is_tasks else ""
    top = parse_json(without_nan(data)[0], dict[str, msgspec.Raw])
    if bytes(top.get("type", b"")).startswith(b'"excalidraw'):
        return "excalidraw"
    return next((name for name, keys in _KEYS if keys <= top.keys()), "")


def xml_kind(path: Path) -> str:
    with path.open("rb") as file:
        head = file.read(8192).replace(b"\0", b"")  # which leaves the tags of UTF-16 readable
    root = re.search(rb"<([A-Za-z]\w*)", re.sub(rb"(?s)<!--.*?-->", b"", head))
    return _ROOTS.get(root[1].decode(), "") if root else ""
