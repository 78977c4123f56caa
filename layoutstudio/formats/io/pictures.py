"""PNG and JPEG pictures: as empty pages to trace, and under the pages of a labelled set."""

import io
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import IO

import msgspec

from layoutstudio.drawing.pictures import MAX_PIXELS, PICTURE_FORMATS
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout, Underlay
from layoutstudio.layout.properties import Options

from .job import Job, Pages, errors_naming

SUFFIXES = (".png", ".jpg", ".jpeg")
_BESIDE_LABELS = (*SUFFIXES, ".bmp", ".webp", ".tif", ".tiff")
_FOLDERS = ("images", "jpegimages", "img", "imgs", "image", "png", "jpg", "pictures", "screenshots", "data")
_ORIENTATION, _QUARTER_TURNS = 0x0112, (5, 6, 7, 8)  # in EXIF


def is_picture(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES


def picture_size(path: str | os.PathLike[str]) -> tuple[int, int]:
    """Width and height as the picture is shown: a camera stores an upright photo on its side."""
    with errors_naming(path):
        return size_of(Path(path))


def size_of(picture: Path | bytes) -> tuple[int, int]:
    import warnings

    from PIL import Image

    source: Path | IO[bytes] = io.BytesIO(picture) if isinstance(picture, bytes) else picture
    too_large = LayoutError(f"the picture has more than the limit of {MAX_PIXELS // 10**6} million pixels")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(source, formats=PICTURE_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            # PNG's own getexif decodes every pixel first.
            turned = Image.Image.getexif(image).get(_ORIENTATION) in _QUARTER_TURNS and image.format != "TIFF"
            return (image.height, image.width) if turned else image.size
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        if getattr(error, "errno", None):
            raise
        raise LayoutError("it is not a PNG or JPEG picture, or its start is damaged") from error


def read(path: Path, job: Job) -> Pages:
    width, height = size_of(path)
    yield "", with_underlay(Layout(width, height, extra={"id": path.stem}), path)


def with_underlay(layout: Layout, picture: Path | None) -> Layout:
    if picture is None:
        return layout
    return replace(layout, underlay=Underlay(absolute(picture), Box(0, 0, layout.width, layout.height)))


def absolute(path: Path) -> str:
    return os.path.normpath(path.absolute())


def relative(picture: str, file: Path) -> str:
    """How a file names a picture, so that the two can be moved together."""
    try:
        return Path(os.path.relpath(picture, file.absolute().parent)).as_posix()
    except ValueError:  # on another drive
        return picture


def with_relative_picture(element: Element, file: Path) -> Element:
    """The element as it is stored in `file`."""
    return _with_picture_paths(element, lambda picture: relative(picture, file))


def with_absolute_pictures(layout: Layout, file: Path) -> Layout:
    """The layout that was read from `file`, with paths that hold wherever it is saved next."""
    if not any(element.options or element.folded for element in layout.elements):
        return layout
    return layout.with_elements(
        _with_picture_paths(e, lambda path: absolute(file.parent / path)) for e in layout.elements
    )


def _with_picture_paths(element: Element, change: Callable[[str], str]) -> Element:
    def changed(options: Options | None) -> Options | None:
        return (
            msgspec.structs.replace(options, picture=change(options.picture))
            if options and options.picture
            else options
        )

    if not (element.options or element.folded):
        return element
    folded = element.folded and tuple(msgspec.structs.replace(e, options=changed(e.options)) for e in element.folded)
    return replace(element, options=changed(element.options), folded=folded)


def find(name: str, file: Path, job: Job, split: str = "") -> Path | None:
    """The picture of this name that belongs with a file of labels. Its case and suffix need not match."""
    written = PureWindowsPath(name)  # which takes either slash
    folders = job.listed(_folders_near, file.parent, split)
    if len(written.parts) > 1:
        if written.drive.startswith("\\\\"):  # merely looking at a network path would connect to it
            written = PureWindowsPath(written.name)
        folders = [*(folder / written.parent.as_posix() for folder in folders), *folders]
    for folder in folders:
        there = job.listed(_pictures_in, folder)
        if found := there.get(written.name.casefold()) or there.get(written.stem.casefold()):
            return folder / found
    return None


def list_folders_near(folder: Path, job: Job) -> None:
    """Lists ahead of time all that `find` would look through for a file in this folder."""
    for near in job.listed(_folders_near, folder, ""):
        job.listed(_pictures_in, near)


def _folders_near(folder: Path, split: str) -> list[Path]:
    """In the order of trust. `split` names a part of a set that has a folder of its own, such as `val2017`."""
    folder = Path(absolute(folder))
    folders = [folder]
    for above in (folder, *folder.parents[:2]):
        below = folder.relative_to(above).parts[1:]  # labels/train goes with images/train
        inside = _folders_in(above)
        for there in filter(None, map(inside.get, (split.casefold(), *_FOLDERS))):
            folders += [there.joinpath(*below, split), there.joinpath(*below)]
    if folder.name.casefold() in ("labels", "annotations"):
        folders.append(folder.parent)
    return [folder for folder in dict.fromkeys(folders) if folder.is_dir()]


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except (OSError, ValueError):  # a place that a file merely names need not exist
        return []


def _folders_in(folder: Path) -> dict[str, Path]:
    return {entry.name.casefold(): Path(entry) for entry in _entries(folder) if entry.is_dir()}


def _pictures_in(folder: Path) -> dict[str, str]:
    """By name and by stem."""
    names = [entry.name for entry in _entries(folder) if entry.name.lower().endswith(_BESIDE_LABELS)]
    return {name.rpartition(".")[0].casefold(): name for name in names} | {name.casefold(): name for name in names}
