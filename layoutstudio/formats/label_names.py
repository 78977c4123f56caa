"""Where a page's file goes in a labelled set: it has its picture's name, in its picture's subfolder."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath

from layoutstudio.layout.model import Layout

from .datasets import labelled
from .io.job import Job
from .native.roundtrip import IMPORTED, imported

PICTURE_FOLDERS = ("images", "jpegimages")
_LABEL_FOLDERS = ("labels", "annotations")
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"|?*]' if os.name == "nt" else r"[\x00-\x1f]")
_LONGEST = 240  # bytes of a name, less its suffix


def picture_stem(layout: Layout) -> str:
    """Empty for a page that has no picture and names none."""
    if layout.underlay:
        return Path(layout.underlay.path).stem
    if name := labelled.stated_picture(layout):
        return labelled.stem_of(name)
    return str(layout.extra.get("id", "")) if IMPORTED in layout.extra else ""


def file_stem(stem: str) -> str:
    """Changed only where no file could have that name, or the file would be hidden."""
    safe = re.sub(r"^\.|[/\\]", "_", _FORBIDDEN.sub("_", stem))
    return safe.encode(errors="replace")[:_LONGEST].decode(errors="ignore")


def subfolders(layouts: Sequence[Layout]) -> list[Path]:
    """For each page, the folder of its picture within its own set."""
    folders = [_picture_folder(layout) for layout in layouts]
    roots = {folder.anchor: folder for folder in folders if folder.anchor}
    for folder in set(folders):
        while folder.anchor and not folder.is_relative_to(roots[folder.anchor]):
            roots[folder.anchor] = roots[folder.anchor].parent
    for anchor, root in roots.items():  # a set with only images/train keeps that too
        roots[anchor] = root.parent if root.parent.name.casefold() in PICTURE_FOLDERS else root
    inside = [(folder.relative_to(roots[folder.anchor]) if folder.anchor else folder).parts for folder in folders]
    common = [part.casefold() for part in os.path.commonprefix(inside)]  # noqa: RUF071
    start = max((place for place, part in enumerate(common) if part in PICTURE_FOLDERS), default=0)
    return [Path(*(file_stem(part) for part in parts[start:] if part != "..")) for parts in inside]


def _picture_folder(layout: Layout) -> PurePosixPath:
    """Relative where the set says so, and otherwise absolute."""
    stated = PureWindowsPath(labelled.stated_picture(layout))
    if len(stated.parts) > 1 and not stated.anchor and ".." not in stated.parts:
        return PurePosixPath(stated.parent.as_posix())
    if layout.underlay:
        return PurePosixPath("/", *Path(layout.underlay.path).parent.parts[1:])
    if stated.anchor:
        return PurePosixPath("/", *stated.parent.parts[1:])
    source = PureWindowsPath(imported(layout, "file", str) or "").parent
    parts = source.parts[bool(source.anchor) :] or stated.parent.parts
    return PurePosixPath(*(part for part in parts if part.casefold() not in _LABEL_FOLDERS))


def note_changed_names(pages: Mapping[Path, Layout], suffix: str, job: Job) -> None:
    """Of the new files. Those that a set had already are as their owner named them."""
    changed = [
        (stem, file.name)
        for file, layout in pages.items()
        if (stem := picture_stem(layout)) and file.name != stem + suffix and not _is_own_file(file, layout)
    ]
    if changed:
        (stem, name), more = changed[0], f", and {len(changed) - 1:,} more are renamed" * (len(changed) > 1)
        cause = "is another page's" if file_stem(stem) == stem else "cannot be a file's name"
        job.say(f"{stem[:80] + suffix!r} {cause}, so this page is in {name!r}{more}.")


def _is_own_file(file: Path, layout: Layout) -> bool:
    return file.name == PureWindowsPath(imported(layout, "file", str) or "").name
