"""YOLO: one text file for each picture, with a class number and shares of the picture's size on each line."""

import contextlib
import itertools
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.encodings import decoded, encoded, encoding_of
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import (
    MAX_FILE,
    check_count,
    check_size,
    checked,
    json_bytes,
    number,
    parse_json,
    text_of,
)
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.dataset import dataset_of
from layoutstudio.formats.native.roundtrip import DATASET, IMPORTED, Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Element, Layout

from . import labelled, objects, yolo_classes, yolo_lines, yolo_rows
from .objects import LabelledObject
from .yolo_classes import MAX_CLASSES, NEW_LISTS, ClassList
from .yolo_lines import RowKind
from .yolo_rows import Pose

PAGES = "pages.layoutstudio"  # ours, beside the class list: the sizes of pages without a picture, and their kits
UNKNOWN_SIDE = 1000
_ROW = re.compile(r"\W*(\d+)(\.0*)?([ \t]+[-+.\deE]+){4}")
_FILES_ASKED = 20  # of a set, to tell whether it holds boxes or polygons


def _set_root(folder: Path, classes: ClassList) -> Path:
    return classes.files[0].parent if classes.files else yolo_classes.class_list_folders(folder)[-1]


def _pages_in(home: Path, job: Job) -> dict[str, Record]:
    if not (file := home / PAGES).exists():
        return {}
    status = file.stat()
    return job.listed(_read_pages, file, (status.st_mtime_ns, status.st_ctime_ns, status.st_size))


def _read_pages(file: Path, stamp: object) -> dict[str, Record]:
    """`stamp` makes a changed file miss the cache."""
    with errors_naming(file):
        return checked(parse_json(text_of(file)), dict[str, dict])


def class_lists(folder: Path, job: Job) -> list[Path]:
    """The files that hold the class list for this folder, or that would. It also reads ahead what saving needs."""
    classes = job.once(yolo_classes.find, folder, job)
    _pages_in(home := _set_root(folder, classes), job)
    return list(classes.files) or [home / name for name in NEW_LISTS]


def _dataset(classes: ClassList) -> Record:
    pose = {"kpt_shape": list(classes.pose), "flip_idx": list(classes.flipped)} if classes.pose else {}
    return {"classes": list(classes.names), **pose}


def read(path: Path, job: Job) -> Pages:
    path = Path(pictures.absolute(path))
    classes, picture = job.once(yolo_classes.find, path.parent, job), pictures.find(path.name, path, job)
    home = _set_root(path.parent, classes)
    metadata = _pages_in(home, job).get(path.relative_to(home).as_posix())
    check_size(path)
    text = decoded(data := path.read_bytes(), encoding_of(data, job.encoding))
    lines = yolo_lines.lines_of(text)
    check_count(sum(map(bool, lines)))
    is_plain = text == "".join(f"{line}\n" for line in lines if line)
    extra = {"id": path.stem, IMPORTED: {"yolo": {} if is_plain else {"text": text}}}
    if classes.names:
        extra[DATASET] = job.once(_dataset, classes)
    page, elements = roundtrip.apply_to_layout(Layout(*_size_of(picture, job), extra=extra), metadata), []
    for count, line in enumerate(lines, 1):
        if line:
            with errors_naming(f"line {count}"):
                elements.append(_element(line, page, classes))
    if not picture and not metadata:
        job.say(f"YOLO gives no sizes, so a page whose picture was not found is {UNKNOWN_SIDE} × {UNKNOWN_SIDE}.")
    if elements and not classes.names:
        job.say("No class list was found (data.yaml, classes.txt or a .names file), so the labels are numbers.")
    yield "", pictures.with_underlay(page.with_elements(elements), picture)


def _size_of(picture: Path | None, job: Job) -> tuple[int, int]:
    """The boxes are shares of the picture, so they lose nothing on a page of another size."""
    try:
        return pictures.picture_size(picture) if picture else (UNKNOWN_SIDE, UNKNOWN_SIDE)
    except LayoutError as error:
        job.say(f"{error}; its labels are kept, on a page of {UNKNOWN_SIDE} × {UNKNOWN_SIDE}.")
        return UNKNOWN_SIDE, UNKNOWN_SIDE


def _element(line: str, page: Layout, classes: ClassList) -> Element:
    words = line.split()
    kind, limit = number(words[0], "the class"), len(classes.names) or MAX_CLASSES
    if not (kind.is_integer() and 0 <= kind < limit):
        raise LayoutError(f"the class is {kind:g}, and the class list goes from 0 to {limit - 1}")
    label = labelled.label_of(classes.names[int(kind)]) if classes.names else str(int(kind))
    yolo_rows.check(words, classes.pose)
    return replace(yolo_rows.shape(words, page, classes.pose), label=label, extra={IMPORTED: {"yolo": line}})


def write(pages: Mapping[Path, Layout], job: Job) -> dict[Path, bytes]:
    sets, lists = defaultdict[Path, dict[Path, Layout]](dict), {}
    for path, layout in pages.items():
        path = Path(pictures.absolute(path))
        classes = job.once(yolo_classes.find, path.parent, job)
        lists[home := _set_root(path.parent, classes)] = classes
        sets[home][path] = layout
    return {path: data for home, own in sets.items() for path, data in _set(own, home, lists[home], job).items()}


def _set(given: dict[Path, Layout], home: Path, listed: ClassList, job: Job) -> dict[Path, bytes]:
    """The class list comes first, so that a save which is killed leaves no number without its name."""
    numbered = [] if listed.names else _numbered_classes(given, home)
    classes = labelled.GrowingClassList(_renamed(listed.names, job) or _classes_of(given.values(), job) or numbered)
    pages = {path: objects.for_format(layout, "yolo", job) for path, layout in given.items()}
    kind = _row_kind(pages, listed, job)
    texts = {path: yolo_lines.text_of_page(*page, kind, classes, job) for path, page in pages.items()}
    files = {}
    if classes.names != (list(listed.names) or numbered) or (kind.pose and not listed.files):
        folders = {path.parent.relative_to(home).as_posix().replace("labels", "images", 1) for path in pages}
        flipped = roundtrip.shared(given.values(), "flip_idx", list[int]) or []
        blank = yolo_classes.new_yaml(sorted(folders), kind.pose, flipped)
        for file in listed.files or (home / name for name in NEW_LISTS):
            files[file] = yolo_classes.written(file, classes.names, blank, job)
        if not listed.files:
            job.say(f"The class list is in data.yaml and classes.txt, in {home}.")
    before = _pages_in(home, job)
    after = {path.relative_to(home).as_posix(): _metadata(page, path, job) for path, (page, _) in pages.items()}
    if any(before.get(name, {}) != metadata for name, metadata in after.items()):
        files[home / PAGES] = json_bytes({name: metadata for name, metadata in (before | after).items() if metadata})
    if clash := next((path for path in texts if path.name.casefold() in ("classes.txt", "_classes.txt")), None):
        raise LayoutError(f"the labels of the picture {clash.stem!r} would be taken for a class list; rename it")
    files |= {path: encoded(text, job.encoding) for path, text in texts.items()}
    if large := next((path for path, data in files.items() if len(data) > MAX_FILE), None):
        raise LayoutError(f"{large.name} would be larger than the limit of {MAX_FILE // 2**20} MB")
    return files


def _renamed(listed: Iterable[str], job: Job) -> list[str]:
    names = list(listed)
    for old, new in job.renames:
        names = names if new in names else [new if name == old else name for name in names]
    return names


def _classes_of(layouts: Iterable[Layout], job: Job) -> list[str]:
    """Those of the pages' sets, in their order. A further set adds the names that are new."""
    names: list[str] = []
    for layout in {id(dataset_of(layout)): layout for layout in layouts}.values():
        known = set(names)
        names += [name for name in roundtrip.shared([layout], "classes", list[str]) or [] if name not in known]
        categories = checked((roundtrip.shared([layout], "coco", dict) or {}).get("categories") or [], list[dict])
        if {str(category.get("id")) for category in categories} - set(map(str, range(len(categories)))):
            job.say("YOLO numbers the classes from 0, in the order of their ids.")
    return names


def _row_kind(pages: dict[Path, tuple[Layout, list[LabelledObject]]], listed: ClassList, job: Job) -> RowKind:
    """A row cannot hold both keypoints and a polygon, so a new set has keypoints only if most of its objects do."""
    found = [each for _, own in pages.values() for each in own]
    counts = [len(each.keypoints) for each in found if each.keypoints]
    pose = listed.pose
    if not listed.files:
        pose = next(filter(None, (yolo_rows.pose_of(page) for page, _ in pages.values())), None)
        if not pose and counts and (2 * len(counts) >= len(found) or not any(each.is_outlined for each in found)):
            pose = Pose(max(counts), 3)
    if pose:
        return RowKind(pose)
    rows = [words for each in found if (words := yolo_lines.row_of(each.element))] + _other_rows(pages)
    boxes = sum(yolo_rows.is_box(words, None) for words in rows)
    has_new_outlines = any(each.is_outlined and not yolo_lines.row_of(each.element) for each in found)
    if 2 * boxes > len(rows) and has_new_outlines:
        job.say("Other files of the set hold boxes; training on polygons needs them in every file.")
    return RowKind(corners=has_new_outlines or 2 * boxes < len(rows))


def _other_rows(written: Mapping[Path, object]) -> list[list[str]]:
    """The first row of a few of the files beside these."""
    rows = []
    for folder in list({path.parent: None for path in written})[:_FILES_ASKED]:
        with contextlib.suppress(OSError), os.scandir(folder) as entries:
            others = (Path(entry) for entry in entries if entry.name.endswith(".txt") and entry.is_file())
            for file in itertools.islice((file for file in others if file not in written), _FILES_ASKED):
                with file.open(errors="replace") as lines:
                    rows += [line.split()] if _ROW.match(line := lines.readline(2**16)) else []
    return rows


def _numbered_classes(pages: dict[Path, Layout], home: Path) -> list[str]:
    """Without a class list the labels are the numbers. A new name must come after those of the set's other files."""
    elements = [element for layout in pages.values() for element in layout.placed]
    numbers = {element.label or "" for element in elements if roundtrip.imported(element, "yolo", str)}
    numbers = {label for label in numbers if label.isdecimal()}
    if any(element.label not in numbers for element in elements):
        others = {*home.glob("labels/**/*.txt"), *(f for at in {p.parent for p in pages} for f in at.glob("*.txt"))}
        for file in filter(Path.is_file, others - pages.keys()):
            with file.open(errors="replace") as lines:
                numbers.update(found[1] for line in lines if (found := _ROW.match(line)))
    highest = max((int(label) for label in numbers if len(label) < 6), default=-1)
    return [str(kind) for kind in range(highest + 1)]


def _metadata(layout: Layout, path: Path, job: Job) -> Record:
    metadata, picture = labelled.page_metadata(layout, path.name), pictures.find(path.name, path, job)
    metadata.pop(roundtrip.GROUPS, None)  # a line cannot say which one it is in
    labelled.is_picture_near(layout, path.name, path, job)
    evident = _size_of(picture, job)
    if evident == (layout.width, layout.height) and (picture or roundtrip.imported(layout, "yolo") is not None):
        return metadata
    return {"width": layout.width, "height": layout.height, **metadata}
