"""The class list of a YOLO set: `names` in a YAML file, or a text file with a name a line."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from layoutstudio.formats.io.job import Job, errors_naming
from layoutstudio.formats.io.parsing import text_of
from layoutstudio.layout.errors import LayoutError

MAX_CLASSES = 100_000
MAX_LIST = 2**20  # bytes
NEW_LISTS = ("data.yaml", "classes.txt")  # the files of a set that had no class list
_LIST_NAME = re.compile(r"(?i).+\.(ya?ml|names)|_?classes\.txt")
_PARTS = ("train", "val", "valid", "test")


class ClassList(NamedTuple):
    """The names of a set's classes, by their numbers."""

    files: tuple[Path, ...] = ()  # each that holds these names
    names: tuple[str, ...] = ()
    keypoints: bool = False  # what follows a box on its line is a pose, not more corners


def class_list_folders(folder: Path) -> list[Path]:
    """Where the class list for the files in this folder may lie, up to the root of their set and no farther."""
    chain = [folder, *folder.parents]
    for place, above in enumerate(chain[:3]):
        if above.name.casefold() in ("labels", "images", "obj", "obj_train_data"):
            return chain[: place + 2 + (above.parent.name.casefold() in _PARTS)]
    return chain[: 1 + (folder.name.casefold() in _PARTS)]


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
            found += [listed] if (listed := _read(file)).names else []
    if not found:
        return ClassList()
    return found[0]._replace(files=tuple(other.files[0] for other in found if other.names == found[0].names))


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


def _read(file: Path) -> ClassList:
    text = text_of(file, None, MAX_LIST)
    if not _is_yaml(file):
        return ClassList((file,), tuple(filter(None, map(str.strip, text.split("\n")))))
    fields = _fields(text) if "names" in text else {}  # a project has other YAML files, which are not ours to judge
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
    names = {int(number): name for number, name in pairs}
    numbers = range(max(names, default=-1) + 1)
    return ClassList((file,), tuple(names.get(number, str(number)) for number in numbers), "kpt_shape" in fields)


def written(file: Path, names: list[str]) -> bytes:
    """The file with these names in it. The rest of a YAML file stays, comments included."""
    if not _is_yaml(file):
        return "".join(f"{' '.join(name.splitlines()).strip() or '_'}\n" for name in names).encode()
    text = text_of(file, None, MAX_LIST) if file.exists() else "train: images\nval: images\nnc: 0\nnames: []\n"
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
    return text.encode()
