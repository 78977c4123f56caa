"""A folder as one set of layouts: which of its files to read, and where each layout is written."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout

from . import table
from .io import pictures
from .io.job import Job
from .native.roundtrip import IMPORTED, imported
from .table import FOLDER, PICTURE, Format

_SUBFOLDERS = {"voc": "Annotations", "yolo": "labels"}  # where other programs look in a set of that format
_NUMBERS = re.compile(rb"(\xef\xbb\xbf)?\s*(\d+(\.0*)?([ \t]+[-+.\deE]+){4}|\Z)")


def _in_order(file: Path) -> list[list[str | int]]:
    """Page 2 comes before page 10."""
    pieces = (re.split(r"([0-9]+)", part.casefold()) for part in (*file.parent.parts, file.stem, file.suffix))
    return [[int(piece) if place % 2 else piece for place, piece in enumerate(part)] for part in pieces]


def _visible(folder: Path) -> list[Path]:
    files = (file for file in folder.rglob("*") if file.name.lower().endswith(table.SUFFIXES) and file.is_file())
    shown = (file for file in files if not any(part.startswith(".") for part in file.relative_to(folder).parts))
    return sorted(shown, key=_in_order)


def _holds_layouts(file: Path) -> bool:
    """Most text and XML files are something else."""
    match file.suffix.lower():
        case ".xml":
            return bool(table.xml_kind(file))
        case ".txt":
            with file.open("rb") as text:
                return bool(_NUMBERS.match(text.read(256)))
        case suffix:
            return suffix not in pictures.SUFFIXES


def layout_files(folder: Path) -> list[Path]:
    """Every file that may hold layouts and is not hidden, at any depth."""
    return [file for file in _visible(folder) if _holds_layouts(file)]


def _format_of(file: Path) -> Format:
    try:
        return table.to_read(file)
    except LayoutError:  # reading it will say why
        return FOLDER


def contents(folder: Path, job: Job) -> tuple[Format, list[Path]]:
    """The folder's format and the files to read. In a labelled set, a picture with no labels yet is a page too."""
    files = _visible(folder)
    shown = list(filter(pictures.is_picture, files))
    formats = {file: _format_of(file) for file in files if _holds_layouts(file)}
    if not formats and not shown:
        raise LayoutError("there are no layouts or pictures in this folder")
    if not formats:
        return PICTURE, shown
    # An empty text file is a YOLO page without boxes only among others of its kind.
    evidence = Counter(found for file, found in formats.items() if file.stat().st_size) or Counter(formats.values())
    format = max(evidence, key=lambda found: (evidence[found], found.labelling and found.single))
    if not (format.labelling and format.single):
        return FOLDER, [file for file, found in formats.items() if found in evidence]
    stems = {file.stem.casefold() for file in shown}
    suffix = Path(f"_{format.suffixes[0]}").suffix

    def belongs(file: Path) -> bool:
        """A damaged file must be reported, or its picture would open as unlabelled and be saved over it."""
        return formats.get(file) == format or (file.suffix.lower() == suffix and file.stem.casefold() in stems)

    labelled = list(filter(belongs, files))
    job.leave_out(f"file(s) in another format than {format.title}", len(formats.keys() - set(labelled)))
    done = {file.stem.casefold() for file in labelled}
    if bare := [file for file in shown if file.stem.casefold() not in done]:
        return format, sorted([*labelled, *bare], key=lambda file: _in_order(Path(file.name)))
    return format, labelled


def remembering(layout: Layout, file: Path, folder: Path) -> Layout:
    kept = {**layout.extra.get(IMPORTED, {}), "file": file.relative_to(folder).as_posix()}
    return replace(layout, extra={**layout.extra, IMPORTED: kept})


def _remembered(layout: Layout, format: Format) -> Path | None:
    name = imported(layout, "file", str)
    if name is None or imported(layout, format.name) is None:
        return None
    written = PureWindowsPath(name)
    return None if written.anchor or ".." in written.parts or not written.name or "\0" in name else Path(name)


def _stem(layout: Layout, number: int, count: int) -> str:
    """A labelled page is named after its picture. Others are numbered, so that they are read back in order."""
    if layout.underlay:
        return Path(layout.underlay.path).stem
    name = re.sub(r"[^\w. -]+", "_", str(layout.extra.get("id", "")))[:60].strip(". ")
    return name if name and IMPORTED in layout.extra else f"{number:0{len(str(count))}}-{name or 'layout'}"


def places(folder: Path, layouts: Sequence[Layout], format: Format, job: Job) -> dict[Path, Layout]:
    """The file for each layout: the one that it came from, or else a new one beside those."""
    known = [_remembered(layout, format) for layout in layouts]
    usual = next((file.parent for file in known if file), Path(_SUBFOLDERS.get(format.name, "")))
    suffix = Path(f"_{format.suffixes[0]}").suffix if format.labelling else format.suffixes[0]
    root, reserved = Path(pictures.absolute(folder)), {str(file).casefold() for file in known if file}
    pages: dict[Path, Layout] = {}
    for number, (layout, file) in enumerate(zip(layouts, known, strict=True), 1):
        if file is None or folder / file in pages:
            picture = Path(layout.underlay.path) if layout.underlay else None
            inside = picture.parent.relative_to(root) if picture and picture.is_relative_to(root) else None
            stem = _stem(layout, number, len(layouts))
            place = _beside(inside, usual, format) if format.labelling and inside is not None else usual
            file = place / f"{stem}{suffix}"
            while str(file).casefold() in reserved:
                file = file.with_name(f"{file.name.removesuffix(suffix)}-{number}{suffix}")
            if format.labelling and inside is not None and not layout.elements and not (folder / file).exists():
                continue  # not labelled yet
            reserved.add(str(file).casefold())
        pages[folder / file] = layout
    if folder.is_dir():
        others = sum(file.name.lower().endswith(suffix) and file not in pages for file in layout_files(folder))
        if others:
            job.say(f"The folder has {others:,} more of these files, which belong to no page and stay as they are.")
    return pages


def _beside(pictured: Path, usual: Path, format: Format) -> Path:
    """Where the labels go for pictures in this part of the set: those of images/val go to labels/val."""
    parts, name = list(pictured.parts), _SUBFOLDERS.get(format.name)
    found = [place for place, part in enumerate(parts) if part.casefold() in ("images", "jpegimages")]
    if not name or not found or usual == pictured:
        return usual if found and usual.parts else pictured
    parts[found[-1]] = next((part for part in usual.parts if part.casefold() == name.casefold()), name)
    return Path(*parts)
