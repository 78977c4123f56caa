"""Pictures: as empty pages to trace, and under the pages of a labelled set."""

import io
import os
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

import msgspec

from layoutstudio.drawing.pictures import DECODING_ERRORS, MAX_PIXELS, PICTURE_FORMATS
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout, Underlay
from layoutstudio.layout.properties import Options

from .job import Job, Pages, errors_naming

SUFFIXES = tuple(suffix for suffixes in PICTURE_FORMATS.values() for suffix in suffixes.split())
_FOLDERS = ("images", "jpegimages", "img", "imgs", "image", "png", "jpg", "pictures", "screenshots", "data")
_ORIENTATION = 0x0112  # in EXIF


class PictureHeader(NamedTuple):
    """What a picture says of itself."""

    size: tuple[int, int]  # as it is shown
    orientation: int  # EXIF's: 1 is upright, and from 5 to 8 it is stored on its side
    has_more_pages: bool


def is_picture(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES


def picture_size(path: str | os.PathLike[str]) -> tuple[int, int]:
    """Width and height as the picture is shown: a camera stores an upright photo on its side."""
    with errors_naming(path):
        return size_of(Path(path))


def size_of(picture: Path | bytes) -> tuple[int, int]:
    return header_of(picture).size


def header_of(picture: Path | bytes) -> PictureHeader:
    """It decodes no pixels."""
    import warnings

    from PIL import Image

    too_large = LayoutError(f"the picture has more than the limit of {MAX_PIXELS // 10**6} million pixels")
    with io.BytesIO(picture) if isinstance(picture, bytes) else picture.open("rb") as source:
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(source, formats=[*PICTURE_FORMATS]) as image:
                if image.width * image.height > MAX_PIXELS:
                    raise too_large
                if image.format == "PNG" and "exif" not in image.info and (exif := _late_exif(source)):
                    image.info["exif"] = exif
                found = Image.Image.getexif(image).get(_ORIENTATION, 1)  # PNG's own decodes every pixel first
                orientation, is_tiff = int(found) if found in range(1, 9) else 1, image.format == "TIFF"
                size = (image.height, image.width) if orientation > 4 and not is_tiff else image.size
                return PictureHeader(size, orientation, is_tiff and getattr(image, "is_animated", False))
        except Image.DecompressionBombError as error:
            raise too_large from error
        except DECODING_ERRORS as error:
            raise LayoutError("it is not a picture that can be read, or its start is damaged") from error


def _late_exif(png: IO[bytes]) -> bytes:
    """Some programs put it after the pixels."""
    png.seek(8)
    while len(head := png.read(8)) == 8 and head[4:].isalpha():
        length = int.from_bytes(head[:4])
        if head[4:] == b"eXIf":
            return png.read(min(length, 2**20))
        png.seek(length + 4, os.SEEK_CUR)
    return b""


def read(path: Path, job: Job) -> Pages:
    header = header_of(path)
    job.leave_out("TIFF file(s) beyond the first page", header.has_more_pages)
    yield "", with_underlay(Layout(*header.size, extra={"id": path.stem}), path)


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
        names = written.name, _folded(written.name), written.stem, _folded(written.stem)
        if found := next(filter(None, map(there.get, names)), None):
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
    labels = next((at for at in (folder, *folder.parents) if at.name.casefold() in ("labels", "annotations")), None)
    if labels:  # at any depth, its subfolders go with those of the pictures
        inside, below = _folders_in(labels.parent), folder.relative_to(labels).parts
        folders += [there.joinpath(*below) for there in (*filter(None, map(inside.get, _FOLDERS[:2])), labels.parent)]
    return [folder for folder in dict.fromkeys(folders) if folder.is_dir()]


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except (OSError, ValueError):  # a place that a file merely names need not exist
        return []


def _folders_in(folder: Path) -> dict[str, Path]:
    return {entry.name.casefold(): Path(entry) for entry in _entries(folder) if entry.is_dir()}


def _folded(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold()


def _pictures_in(folder: Path) -> dict[str, str]:
    """By name and by stem, as they are and in lower case."""
    names = [entry.name for entry in _entries(folder) if entry.name.lower().endswith(SUFFIXES)]
    exact = {name.rpartition(".")[0]: name for name in reversed(names)} | {name: name for name in names}
    return {_folded(key): name for key, name in exact.items()} | exact
