"""YOLO: one text file for each picture, with a class number and shares of the picture's size on each line."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import check_count, checked, digits, json_bytes, number, parse_json, text_of
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import DATASET, IMPORTED, Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Element, Layout

from . import labelled, yolo_classes
from .yolo_classes import MAX_CLASSES, NEW_LISTS, ClassList

PAGES = "pages.layoutstudio"  # ours, beside the class list: the sizes of pages without a picture, and their kits
UNKNOWN_SIDE = 1000
_ROW = re.compile(r"\W*(\d+)(\.0*)?([ \t]+[-+.\deE]+){4}")
_MAX_SHARE = 3  # a box may leave the picture a little, but one far beyond it is given in pixels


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
    return {"classes": list(classes.names)}


def read(path: Path, job: Job) -> Pages:
    path = Path(pictures.absolute(path))
    classes, picture = job.once(yolo_classes.find, path.parent, job), pictures.find(path.name, path, job)
    home = _set_root(path.parent, classes)
    metadata = _pages_in(home, job).get(path.relative_to(home).as_posix())
    width, height = labelled.canvas_of(None, None, picture) if picture else (UNKNOWN_SIDE, UNKNOWN_SIDE)
    extra = {"id": path.stem, IMPORTED: {"yolo": {}}}
    if classes.names:
        extra[DATASET] = job.once(_dataset, classes)
    page, elements = roundtrip.apply_to_layout(Layout(width, height, extra=extra), metadata), []
    lines = text_of(path).split("\n")
    check_count(sum(bool(line.strip()) for line in lines))
    for count, line in enumerate(lines, 1):
        if line.strip():
            with errors_naming(f"line {count}"):
                elements.append(_element(line.strip(), page, classes))
    if not picture and not metadata:
        job.say(f"YOLO gives no sizes, so a page whose picture was not found is {UNKNOWN_SIDE} × {UNKNOWN_SIDE}.")
    if elements and not classes.names:
        job.say("No class list was found (data.yaml, classes.txt or a .names file), so the labels are numbers.")
    yield "", pictures.with_underlay(page.with_elements(elements), picture)


def _is_box(words: list[str], classes: ClassList) -> bool:
    return len(words) in (5, 6) or (classes.keypoints and len(words) > 5)  # a sixth is a confidence


def _scaled(share: float, side: float) -> float:
    """Six decimals of a share stand for a whole pixel."""
    return whole if abs((whole := round(share * side)) - share * side) < 1e-6 * side else share * side


def _shape(words: list[str], page: Layout, classes: ClassList) -> Element:
    if len(words) < 5:
        raise LayoutError(f"it has {len(words)} values; YOLO has a class number, then centre x and y, width and height")
    count = 4 if _is_box(words, classes) else (len(words) - 1) // 2 * 2
    shares = [number(word, f"value {place}") for place, word in enumerate(words[1 : count + 1], 2)]
    if max(map(abs, shares)) > _MAX_SHARE and all(abs(share) >= 1 or not share for share in shares):
        raise LayoutError("YOLO's values are shares of the picture's size, from 0 to 1, and these look like pixels")
    corners = list(zip(shares[::2], shares[1::2], strict=True))
    if count == 4:
        (x, y), (width, height) = corners
        corners = [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
    return roundtrip.element_from_corners(None, [(_scaled(x, page.width), _scaled(y, page.height)) for x, y in corners])


def _element(line: str, page: Layout, classes: ClassList) -> Element:
    words = line.split()
    kind, limit = number(words[0], "the class"), len(classes.names) or MAX_CLASSES
    if not (kind.is_integer() and 0 <= kind < limit):
        raise LayoutError(f"the class is {kind:g}, and the class list goes from 0 to {limit - 1}")
    label = labelled.label_of(classes.names[int(kind)]) if classes.names else str(int(kind))
    shape = _shape(words, page, classes)
    return Element(label, shape.box, polygon=shape.polygon, extra={IMPORTED: {"yolo": line}})


def write(pages: Mapping[Path, Layout], job: Job) -> dict[Path, bytes]:
    sets, lists = defaultdict[Path, dict[Path, Layout]](dict), {}
    for path, layout in pages.items():
        path = Path(pictures.absolute(path))
        classes = job.once(yolo_classes.find, path.parent, job)
        lists[home := _set_root(path.parent, classes)] = classes
        sets[home][path] = layout
    return {path: data for home, own in sets.items() for path, data in _set(own, home, lists[home], job).items()}


def _set(pages: dict[Path, Layout], home: Path, listed: ClassList, job: Job) -> dict[Path, bytes]:
    numbered = [] if listed.names else _numbered_classes(pages, home)
    classes = labelled.GrowingClassList(
        listed.names or roundtrip.shared(pages.values(), "classes", list[str]) or numbered
    )
    files = {path: _lines(layout, classes, listed) for path, layout in pages.items()}
    if classes.names != (list(listed.names) or numbered):
        for file in listed.files or (home / name for name in NEW_LISTS):
            files[file] = yolo_classes.written(file, classes.names)
        if not listed.files:
            job.say(f"The class list is in data.yaml and classes.txt, in {home}.")
    before = _pages_in(home, job)
    after = {path.relative_to(home).as_posix(): _metadata(layout, path, job) for path, layout in pages.items()}
    if any(before.get(name, {}) != metadata for name, metadata in after.items()):
        files[home / PAGES] = json_bytes({name: metadata for name, metadata in (before | after).items() if metadata})
    return files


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
    labelled.note_missing_picture(layout, path.name, path, job)
    evident = labelled.canvas_of(None, None, picture) if picture else (UNKNOWN_SIDE, UNKNOWN_SIDE)
    if evident == (layout.width, layout.height) and (picture or roundtrip.imported(layout, "yolo") is not None):
        return metadata
    return {"width": layout.width, "height": layout.height, **metadata}


def _lines(layout: Layout, classes: labelled.GrowingClassList, listed: ClassList) -> bytes:
    originals = [(roundtrip.imported(element, "yolo", str) or "").split() for element in layout.placed]
    # Readers take every line of a file for corners as soon as one is.
    as_corners = any(e.polygon for e in layout.placed) or any(
        words and not _is_box(words, listed) for words in originals
    )
    lines = []
    for element, words in zip(layout.placed, originals, strict=True):
        was_box = bool(words) and _is_box(words, listed)
        if words and was_box != as_corners and labelled.is_unmoved(element, _shape(words, layout, listed)):
            values = words[1:]
        else:
            points = element.corners if as_corners else (element.bounds.centre, element.bounds[2:])
            values = [digits(share, 10) for x, y in points for share in (x / layout.width, y / layout.height)]
            values += words[5:] if was_box and not as_corners else []
        lines.append(f"{classes.number(element.label)} {' '.join(values)}\n")
    return "".join(lines).encode()
