"""What the formats for labelled pictures have in common."""

from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job, errors_naming
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import spelling
from layoutstudio.layout.model import Element, Layout

UNLABELLED = "unlabelled"  # in these formats every box has a class


def label_of(name: str | None) -> str | None:
    return None if not name or name == UNLABELLED else name


class GrowingClassList:
    """A class list that only grows, so that the numbers in a set's other files stay true."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._exactly = {name: number for number, name in reversed(list(enumerate(self.names)))}
        self._loosely = {spelling(name): number for name, number in self._exactly.items()}

    def number(self, label: str | None) -> int:
        """A box labelled from the kit's palette joins the set's own class, whatever its case or separators."""
        name = label or UNLABELLED
        if name not in self._exactly:
            self._exactly[name] = self._loosely.get(spelling(name), len(self.names))
            if self._exactly[name] == len(self.names):
                self.names.append(name)
        return self._exactly[name]


def canvas_of(width: float | None, height: float | None, picture: Path | None) -> tuple[float, float]:
    """Some tools leave the size out, or write zero."""
    if width and height:
        return width, height
    if picture is None:
        raise LayoutError("its width and height are missing, and its picture was not found")
    with errors_naming(picture):
        return pictures.size_of(picture)


def stem_of(name: str) -> str:
    last = name.replace("\\", "/").rpartition("/")[2]
    return last.rpartition(".")[0] or last


def picture_name(layout: Layout, file: Path, job: Job, otherwise: object) -> str:
    """Its bare name if that is enough to find it from `file`. A page without a picture gets a name all the same."""
    if layout.underlay is None:
        return f"{layout.extra.get('id', otherwise)}.png"
    if layout.underlay.box != layout.canvas:
        job.say("A picture was moved or stretched under its page, so the boxes are not in that picture's pixels.")
    name = PureWindowsPath(layout.underlay.path).name
    return (
        name
        if pictures.find(name, file, job) == Path(layout.underlay.path)
        else pictures.relative(layout.underlay.path, file)
    )


def note_missing_picture(layout: Layout, name: str, file: Path, job: Job, split: str = "") -> None:
    if layout.underlay and not (pictures.find(name, file, job, split) or pictures.find(file.name, file, job, split)):
        job.say("The pictures are not copied; put them in a folder called images, beside the labels.")


def page_metadata(layout: Layout, picture: str) -> roundtrip.Record:
    """Our fields, less those that the format has a place for."""
    evident = ("id",) if layout.extra.get("id") == stem_of(picture) else ()
    return roundtrip.layout_metadata(layout, "width", "height", *evident)


def is_unmoved(element: Element, original: Element | None) -> bool:
    """A rectangle is read as a box, whichever way its corners were given."""
    if original is None or original.box != element.box:
        return False
    return original.polygon == element.polygon or (
        not original.polygon and bool(roundtrip.corner_order_metadata(element.corners))
    )
