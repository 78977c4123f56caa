"""The class list of a YOLO set: `names` in a YAML file, or a text file with a name a line."""

import itertools
import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from layoutstudio.formats.io.encodings import decoded, encoded, encoding_of
from layoutstudio.formats.io.job import Job, errors_naming
from layoutstudio.formats.io.parsing import check_size, text_of
from layoutstudio.layout.errors import LayoutError

from .yolo_rows import Pose

MAX_CLASSES = 100_000
MAX_LIST = 2**20  # bytes
NEW_LISTS = ("data.yaml", "classes.txt")  # the files of a set that had no class list
_LIST_NAME = re.compile(r"(?i).+\.(ya?ml|names)|_?classes\.txt")
_PARTS = ("train", "val", "valid", "test")
_DEEPEST = 8  # folders from a file up to `labels`


class ClassList(NamedTuple):
    """The names of a set's classes, by their numbers."""

    files: tuple[Path, ...] = ()  # each that holds these names
    names: tuple[str, ...] = ()
    pose: Pose | None = None  # what follows a box on its line, in place of more corners
    flipped: tuple[int, ...] = ()  # `flip_idx`: which keypoint each becomes in a mirror


def class_list_folders(folder: Path) -> list[Path]:
    """Where the class list for the files in this folder may lie, up to the root of their set and no farther."""
    chain = [folder, *folder.parents]
    for place, above in enumerate(chain[:3]):
        if above.name.casefold() in ("labels", "images", "obj", "obj_train_data"):
            return chain[: place + 2 + (above.parent.name.casefold() in _PARTS)]
    for place, above in enumerate(chain[:_DEEPEST]):
        if above.name == "labels" and _is_in_set(folder, above):
            return chain[: place + 2]
    return chain[: 1 + (folder.name.casefold() in _PARTS)]


def _is_in_set(folder: Path, labels: Path) -> bool:
    """A far folder called `labels` may be anybody's, so it counts only beside a class list or for a new subfolder."""
    return not folder.exists() or any(labels.with_name(name).is_file() for name in NEW_LISTS)


def candidates(folder: Path, job: Job) -> list[Path]:
    """The files that may hold the class list for this folder, the likeliest first. Some may not exist."""
    return [file for home in class_list_folders(folder) for file in job.listed(_candidates_in, home)]


def _candidates_in(home: Path) -> list[Path]:
    names = (name for name in os.listdir(home) if _LIST_NAME.fullmatch(name)) if home.is_dir() else ()  # noqa: PTH208
    found = {name.lower(): name for name in (*NEW_LISTS, *names)}
    return sorted((home / name for name in found.values()), key=lambda file: (not _is_yaml(file), file.name))


def find(folder: Path, job: Job) -> ClassList:
    found = []
    for file in filter(Path.is_file, candidates(folder, job)):
        with errors_naming(file):
            found += [listed] if (listed := _read(file, job)).names else []
    if not found:
        return ClassList()
    names = found[0].names  # a list that is only its start was left behind by a save that was killed
    if any(other.names[: len(names)] != names[: len(other.names)] for other in found):
        job.say(f"The set has class lists that differ; the one in {found[0].files[0].name} is used.")
    return found[0]._replace(files=tuple(other.files[0] for other in found if other.names == names[: len(other.names)]))


def _is_yaml(file: Path) -> bool:
    return file.suffix.lower() in (".yaml", ".yml")


def _fields(text: str) -> dict[str, tuple[Any, Any]]:
    """As nodes, which leaves a class called `no` or `1` as text, and says where each field lies."""
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise LayoutError(f"the YAML is damaged: {' '.join(str(error).split())[:200]}") from error
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    return {key.value: (key, value) for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _lines(text: str) -> list[str]:
    """With their ends, up to the last that is not blank."""
    lines = re.findall(r"[^\r\n]*(?:\r*\n|\r|\Z)", text)
    while lines and not _name(lines[-1]):
        lines.pop()
    return lines


def _name(line: str) -> str:
    return line.removeprefix("\ufeff").strip()


def _read(file: Path, job: Job) -> ClassList:
    if not _is_yaml(file):
        names = list(map(_name, _lines(text_of(file, job.encoding, MAX_LIST))))
        if not all(names):
            job.say(
                f"Line {names.index('') + 1} of {file.name} is blank. It counts as a class, as numbers go by lines."
            )
        return ClassList((file,), tuple(name or str(number) for number, name in enumerate(names)))
    with file.open("rb") as data:  # a project has other YAML files, which are not ours to judge
        is_list = b"names" in data.read(MAX_LIST).replace(b"\0", b"")
    fields = _fields(text_of(file, job.encoding, MAX_LIST)) if is_list else {}
    if "names" not in fields:
        return ClassList()
    node = fields["names"][1]
    if isinstance(node, yaml.MappingNode):
        pairs = [(key.value, value.value) for key, value in node.value]
    else:
        pairs = (
            [(str(n), item.value) for n, item in enumerate(node.value)] if isinstance(node, yaml.SequenceNode) else []
        )
    if not all(isinstance(n, str) and n.isdecimal() and len(n) < 6 and isinstance(name, str) for n, name in pairs):
        raise LayoutError(f"names must be a list of names, or names by numbers below {MAX_CLASSES:,}")
    by_number = {int(number): name for number, name in pairs}
    listed = tuple(by_number.get(number, str(number)) for number in range(max(by_number, default=-1) + 1))
    shape = _numbers(fields, "kpt_shape")
    if "kpt_shape" in fields and not (len(shape) == 2 and shape[0] and shape[1] in (2, 3)):
        raise LayoutError("kpt_shape must be the number of keypoints and then 2 or 3, such as [17, 3]")
    return ClassList((file,), listed, Pose(*shape) if shape else None, _numbers(fields, "flip_idx"))


def _numbers(fields: dict[str, tuple[Any, Any]], name: str) -> tuple[int, ...]:
    node = fields[name][1] if name in fields else None
    items = [item.value for item in node.value] if isinstance(node, yaml.SequenceNode) else []
    are_numbers = all(isinstance(item, str) and item.isdecimal() and len(item) < 5 for item in items)
    return tuple(map(int, items)) if are_numbers else ()


def new_yaml(pictures: Sequence[str], pose: Pose | None, flipped: Sequence[int]) -> str:
    """For a set whose pictures are in these folders."""
    lines = []
    for key, names in (("train", {"train"}), ("val", {"val", "valid"})):
        own = [folder for folder in pictures if names & set(folder.split("/"))]
        lines.append(f"{key}: {json.dumps(own[0], ensure_ascii=False) if len(own) == 1 else 'images'}")
    lines += [f"kpt_shape: {list(pose)}"] if pose else []
    lines += [f"flip_idx: {list(flipped)}"] if pose and flipped else []
    return "\n".join([*lines, "nc: 0", "names: []", ""])


def written(file: Path, names: list[str], blank_yaml: str, job: Job) -> bytes:
    """The file with these names in it, in its own encoding. The rest of it stays, comments included."""
    text, encoding = blank_yaml if _is_yaml(file) else "", job.encoding
    if file.exists():
        check_size(file, MAX_LIST)
        text = decoded(data := file.read_bytes(), encoding := encoding_of(data, encoding))
    data = encoded(_in_yaml(text, names, file) if _is_yaml(file) else _in_lines(text, names), encoding)
    if len(data) > MAX_LIST or len(names) > MAX_CLASSES:
        raise LayoutError(f"its {len(names):,} classes would make a class list of more than {MAX_LIST // 2**20} MB")
    return data


def _in_lines(text: str, names: list[str]) -> str:
    end, lines = "\r\n" if "\r\n" in text else "\n", []
    for number, (name, line) in enumerate(
        zip(names, itertools.chain(_lines(text), itertools.repeat("")), strict=False)
    ):
        if not line or name != (_name(line) or str(number)):
            line = " ".join(name.splitlines()).strip() or "_"
        lines.append(line if line.endswith(("\n", "\r")) else line + end)
    return "".join(lines)


def _in_yaml(text: str, names: list[str], file: Path) -> str:
    fields = _fields(text)
    if "names" not in fields:
        raise LayoutError(f"{file} is in the way of the class list")
    listed = yaml.safe_dump(names, default_flow_style=True, default_style='"', allow_unicode=True, width=2**30)
    values = {"names": listed.strip(), "nc": json.dumps(len(names))}
    for name in sorted(values.keys() & fields.keys(), key=lambda name: -fields[name][0].start_mark.index):
        key, last = fields[name]
        if isinstance(last, yaml.CollectionNode) and not last.flow_style:  # its end mark lies after any comments
            last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
        text = f"{text[: key.start_mark.index]}{name}: {values[name]}{text[last.end_mark.index :]}"
    return text
