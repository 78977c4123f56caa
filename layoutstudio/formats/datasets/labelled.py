"""What the formats for labelled pictures have in common."""

import itertools
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import MAX_FILE, checked, utf8_of, without_nan
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.dataset import dataset_of
from layoutstudio.formats.native.roundtrip import IMPORTED
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import spelling
from layoutstudio.layout.model import Element, Layout

from .coco_file import key_of
from .xml_text import XmlText

UNLABELLED = "unlabelled"  # in these formats every box has a class
LEFT_IN_PLACE = "Masks and keypoints stay as they were, also where their box has changed."


def json_of(path: Path, job: Job, limit: int = MAX_FILE) -> bytes:
    data, count = without_nan(utf8_of(path, job.encoding, limit))
    job.leave_out("NaN or Infinity value(s), which JSON lacks (null is kept)", count)
    return data


def label_of(name: str | None) -> str | None:
    return None if not name or name == UNLABELLED else name


class GrowingClassList:
    """A class list that only grows, so that the numbers in a set's other files stay true."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._exactly = {name: number for number, name in reversed(list(enumerate(self.names)))}
        self._loosely = {spelling(name): number for name, number in self._exactly.items() if spelling(name)}

    def number(self, label: str | None, exactly: bool = False) -> int:
        """Unless `exactly`, a label joins the set's own class whatever its case or separators."""
        name = label or UNLABELLED
        if name in self._exactly:
            return self._exactly[name]
        if not exactly and spelling(name) in self._loosely:
            return self._loosely[spelling(name)]
        self._exactly[name] = len(self.names)
        if spelling(name):
            self._loosely.setdefault(spelling(name), len(self.names))
        self.names.append(name)
        return self._exactly[name]


def is_class(element: Element, page: Layout) -> bool:
    """Whether its label is a set's own, and not from a kit's palette. A set's `Cat` and `cat` are two classes."""
    if dataset := dataset_of(page):
        return isinstance(dataset["classes"], list) and element.label in dataset["classes"]
    return IMPORTED in element.extra


def place_of_category(element: Element, page: Layout) -> int | None:
    """In its set's classes, for an element from COCO whose name two categories have."""
    classes = (dataset_of(page) or {}).get("classes")
    if not isinstance(classes, list) or classes.count(element.label) < 2:
        return None
    categories = checked((roundtrip.shared([page], "coco", dict) or {}).get("categories") or [], list[dict])
    ids = sorted({id for category in categories if isinstance(id := key_of(category.get("id")), int)})
    own = key_of((roundtrip.imported(element, "coco", dict) or {}).get("category_id"))
    return ids.index(own) if isinstance(own, int) and own in ids else None


def last_part(name: str) -> str:
    return name.replace("\\", "/").rpartition("/")[2]


def stem_of(name: str) -> str:
    return last_part(name).rpartition(".")[0] or last_part(name)


def stated_picture(layout: Layout) -> str:
    """The picture that the page's own file names, whether or not it was found. Only COCO's keeps its folders."""
    if name := (roundtrip.imported(layout, "coco", dict) or {}).get("file_name"):
        return str(name)
    if name := (roundtrip.imported(layout, "labelme", dict) or {}).get("imagePath"):
        return last_part(str(name))
    text = roundtrip.imported(layout, "voc", str)
    return last_part(XmlText(text).root.text("filename") or "") if text else ""


def picture_name(layout: Layout, file: Path, job: Job, otherwise: object) -> str:
    """Its bare name if that is enough to find it from `file`. A page without a picture gets a name all the same."""
    if layout.underlay is None:
        return last_part(stated_picture(layout)) or f"{otherwise}.png"
    name = PureWindowsPath(layout.underlay.path).name
    return (
        name
        if pictures.find(name, file, job) == Path(layout.underlay.path)
        else pictures.relative(layout.underlay.path, file)
    )


def is_picture_near(layout: Layout, name: str, file: Path, job: Job, split: str = "") -> bool:
    """Whether reading the file will find the page's picture. It notes one that will be missed."""
    if layout.underlay is None:
        return False
    if not (found := pictures.find(name, file, job, split) or pictures.find(file.name, file, job, split)):
        job.say("The pictures are not copied; put them in a folder called images, beside the labels.")
    return found is not None


def page_metadata(layout: Layout, picture: str, otherwise: object = None) -> roundtrip.Record:
    """Our fields, less those that the format has a place for. A page is named after its picture, or `otherwise`."""
    evident = ("id",) if layout.extra.get("id") == (stem_of(picture) if picture else otherwise) else ()
    return roundtrip.layout_metadata(layout, "width", "height", *evident)


def is_unmoved(element: Element, box: Box, polygon: tuple[Point, ...] | None) -> bool:
    """Whether it has this shape still. A rectangle is read as a box, whichever way its corners were given."""
    if element.box == box and element.polygon == polygon:
        return True
    own = element.polygon if polygon or not roundtrip.corner_order_metadata(element.corners) else None
    now, then = (list(itertools.chain(a, *(b or ()))) for a, b in ((element.bounds, own), (box, polygon)))
    return len(now) == len(then) and all(abs(a - b) < 1e-5 for a, b in zip(now, then, strict=True))
