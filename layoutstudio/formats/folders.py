"""A folder as one set of layouts: which of its files to read, and where each layout is written."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout, Review

from . import label_names, table
from .io import pictures
from .io.job import Job
from .native.roundtrip import IMPORTED, imported
from .table import FOLDER, PICTURE, Format

_SUBFOLDERS = {"voc": "Annotations", "yolo": "labels"}  # where other programs look in a set of that format
_MASKS = re.compile(r"(?i)mask|segmentation|visuali[sz]ation")  # in the name of a folder of pictures
_NUMBERS = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*(\d+(\.0*)?([ \t]+[-+.\deE]+){4}|\Z)")


def _in_order(file: Path) -> list[list[str | int]]:
    """Page 2 comes before page 10."""
    pieces = (re.split(r"([0-9]+)", part.casefold()) for part in (*file.parent.parts, file.stem, file.suffix))
    return [[int(piece) if place % 2 else piece for place, piece in enumerate(part)] for part in pieces]


def _visible(folder: Path) -> list[Path]:
    files = (file for file in folder.rglob("*") if file.name.lower().endswith(table.SUFFIXES) and file.is_file())
    shown = (file for file in files if not any(part.startswith(".") for part in file.relative_to(folder).parts))
    return sorted(shown, key=_in_order)


def _count_undecodable(folder: Path) -> int:
    return sum(name.lower().endswith((".heic", ".heif", ".jxl")) for _, _, names in os.walk(folder) for name in names)


def _holds_layouts(file: Path) -> bool:
    """Most text and XML files are something else."""
    match file.suffix.lower():
        case ".xml":
            return bool(table.xml_kind(file))
        case ".txt":
            with file.open("rb") as text:
                return bool(_NUMBERS.match(text.read(256).replace(b"\0", b"")))
        case suffix:
            return suffix not in (*pictures.SUFFIXES, ".pdf")


def is_class_list(path: Path) -> bool:
    """Whether it is a YOLO set's, which people take for the set's main file."""
    name = path.name.lower()
    if not (name.endswith((".yaml", ".yml", ".names")) or name == "classes.txt") or not path.is_file():
        return False
    return any(file.suffix.lower() == ".txt" for file in layout_files(path.parent))


def layout_files(folder: Path) -> list[Path]:
    """Every file that may hold layouts and is not hidden, at any depth."""
    return [file for file in _visible(folder) if _holds_layouts(file)]


def _format_of(file: Path, job: Job) -> Format:
    try:
        return table.to_read(file, job.encoding)
    except LayoutError:  # reading it will say why
        return FOLDER


def contents(folder: Path, job: Job) -> tuple[Format, list[Path]]:
    """The folder's format and the files to read. In a labelled set those include its pictures, labelled or not."""
    files = _visible(folder)
    job.leave_out("picture(s) in HEIC or JPEG XL, which cannot be read", _count_undecodable(folder))
    shown = list(filter(pictures.is_picture, files))
    formats = {file: _format_of(file, job) for file in files if _holds_layouts(file)}
    if not formats and not shown and (documents := [file for file in files if file.suffix.lower() == ".pdf"]):
        return FOLDER, documents
    if not formats and not shown:
        raise LayoutError("there are no layouts or pictures in this folder")
    if not formats:
        return PICTURE, shown
    # An empty text file is a YOLO page without boxes only among others of its kind.
    evidence = Counter(found for file, found in formats.items() if file.stat().st_size) or Counter(formats.values())
    format = max(evidence, key=lambda found: (evidence[found], found.is_file_per_picture))
    if not format.is_file_per_picture:
        chosen = [file for file, found in formats.items() if found in evidence]
        return format if format.labelling and len(chosen) == 1 else FOLDER, chosen
    stems = {file.stem.casefold() for file in shown}
    suffix = _suffix(format)

    def belongs(file: Path) -> bool:
        """A damaged file must be reported, or its picture would open as unlabelled and be saved over it."""
        return formats.get(file) == format or (file.suffix.lower() == suffix and file.stem.casefold() in stems)

    labelled = list(filter(belongs, files))
    job.leave_out(f"file(s) in another format than {format.title}", len(formats.keys() - set(labelled)))
    done = {file.stem.casefold() for file in labelled}
    masks = {
        file for file in shown if file.stem.casefold() in done and _MASKS.search(str(file.parent.relative_to(folder)))
    }
    return format, [*labelled, *(file for file in shown if file not in masks)]


def by_name(files: Iterable[Path]) -> list[Path]:
    """The order for a set in which some pages have a file of labels and others only a picture."""
    return sorted(files, key=lambda file: _in_order(Path(file.name)))


def with_source_file(layout: Layout, file: Path, folder: Path) -> Layout:
    kept = {**layout.extra.get(IMPORTED, {}), "file": file.relative_to(folder).as_posix()}
    return replace(layout, extra={**layout.extra, IMPORTED: kept})


def _source_file(layout: Layout, format: Format) -> Path | None:
    name = imported(layout, "file", str)
    if name is None or imported(layout, format.name) is None:
        return None
    written = PureWindowsPath(name)
    return None if written.anchor or ".." in written.parts or not written.name or "\0" in name else Path(name)


def _stem(layout: Layout, number: int, count: int) -> str:
    """A labelled page is named after its picture. Others are numbered, so that they are read back in order."""
    if stem := label_names.picture_stem(layout):
        return label_names.file_stem(stem)
    name = re.sub(r"[^\w. -]+", "_", str(layout.extra.get("id", "")))[:60].strip(". ")
    return f"{number:0{len(str(count))}}-{name or 'layout'}"


def files_for(
    folder: Path, layouts: Sequence[Layout], format: Format, fixed: Sequence[Path | None] | None = None
) -> list[Path]:
    """The file for each layout: the one that `fixed` gives or it came from, or else a new one beside those."""
    if fixed is None:
        known = [_source_file(layout, format) for layout in layouts]
    else:
        known = [file and file.relative_to(folder) for file in fixed]
    usual = next((file.parent for file in known if file), Path(_SUBFOLDERS.get(format.name, "")))
    suffix, places = _suffix(format), [usual] * len(layouts)
    if format.labelling and fixed is None:
        mirrored = [_mirrored(pictured, format) for pictured in label_names.subfolders(layouts)]
        if all(file is None or file.parent == place for file, place in zip(known, mirrored, strict=True)):
            places = mirrored
    reserved, files = {str(file).casefold() for file in known if file}, dict[Path, None]()
    for number, (layout, file) in enumerate(zip(layouts, known, strict=True), 1):
        if file is None or file in files:
            inside = _picture_folder(layout, folder) if format.labelling else None
            place = places[number - 1] if inside is None else _label_folder(inside, usual, format)
            file = place / f"{_stem(layout, number, len(layouts))}{suffix}"
            while str(file).casefold() in reserved:
                file = file.with_name(f"{file.name.removesuffix(suffix)}-{number}{suffix}")
            reserved.add(str(file).casefold())
        files[file] = None
    return [folder / file for file in files]


def _mirrored(pictured: Path, format: Format) -> Path:
    """Where a new set has the labels for pictures in this part of their own."""
    top = Path(_SUBFOLDERS.get(format.name, ""))
    has_own_place = top.parts and any(part.casefold() in label_names.PICTURE_FOLDERS for part in pictured.parts)
    return _label_folder(pictured, top, format) if has_own_place else top / pictured


def _suffix(format: Format) -> str:
    return Path(f"_{format.suffixes[0]}").suffix if format.labelling else format.suffixes[0]


def _picture_folder(layout: Layout, folder: Path) -> Path | None:
    """Where in the folder its picture lies, if it does."""
    root, picture = Path(pictures.absolute(folder)), Path(layout.underlay.path) if layout.underlay else None
    return picture.parent.relative_to(root) if picture and picture.is_relative_to(root) else None


def is_unlabelled(layout: Layout, file: Path, folder: Path, format: Format) -> bool:
    """A picture of the set that nobody has labelled yet gets no file."""
    bare = not layout.elements and layout.review != Review.CONFIRMED and _source_file(layout, format) is None
    return bare and _picture_folder(layout, folder) is not None and not file.exists()


def pages_to_write(folder: Path, layouts: Sequence[Layout], format: Format, job: Job) -> dict[Path, Layout]:
    """Each layout by its file. It notes the files in the folder that belong to none of them."""
    placed = zip(files_for(folder, layouts, format), layouts, strict=True)
    pages = {file: x for file, x in placed if not (format.labelling and is_unlabelled(x, file, folder, format))}
    note_changed_names(pages, format, job)
    if folder.is_dir():
        others = (file for file in layout_files(folder) if file not in pages)
        note_strays(sum(file.name.lower().endswith(_suffix(format)) for file in others), job)
    return pages


def note_changed_names(pages: Mapping[Path, Layout], format: Format, job: Job) -> None:
    label_names.note_changed_names(pages, _suffix(format), job)


def note_strays(count: int, job: Job) -> None:
    if count:
        job.say(f"The folder has {count:,} more of these files, which belong to no page and stay as they are.")


def _label_folder(pictured: Path, usual: Path, format: Format) -> Path:
    """Where the labels go for pictures in this part of the set: those of images/val go to labels/val."""
    parts, name = list(pictured.parts), _SUBFOLDERS.get(format.name)
    found = [place for place, part in enumerate(parts) if part.casefold() in label_names.PICTURE_FOLDERS]
    if not name or not found or usual == pictured:
        return usual if found and usual.parts else pictured
    parts[found[-1]] = next((part for part in usual.parts if part.casefold() == name.casefold()), name)
    return Path(*parts)
