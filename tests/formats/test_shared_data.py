"""A set's classes, ids, licences and info belong to its file, whichever pages remain."""

import json

import pytest
import yaml

from layoutstudio import Element, Layout, formats, read, write
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.core.recovery import read_snapshot, write_snapshot
from tests.formats.test_datasets import copied
from tests.samples import FIXTURES

RELEASED = FIXTURES / "sets"
CHANGES = {"without the first": lambda pages: pages[1:], "reversed": lambda pages: pages[::-1]}


def header(path):
    return {key: value for key, value in json.loads(path.read_bytes()).items() if key not in ("images", "annotations")}


def as_coco(layouts, folder):
    write(folder / "out.coco.json", layouts)
    return header(folder / "out.coco.json")


@pytest.fixture
def coco(tmp_path):
    return copied("pages.coco.json", tmp_path)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
@pytest.mark.parametrize("name", ["a.coco.json", "a.jsonl", "a.jsonl.gz"])
def test_deleting_and_reordering_pages_loses_nothing(coco, tmp_path, name, change):
    write(path := tmp_path / name, read(coco))
    for _ in range(2):
        write(path, change(read(path)))
    assert as_coco(read(path), tmp_path) == header(coco)


@pytest.mark.parametrize("page", range(3))
def test_any_line_of_a_file_of_the_release_has_it_all(coco, tmp_path, page):
    write(tmp_path / "a.json", read(RELEASED / "coco.jsonl")[page])
    assert as_coco(read(tmp_path / "a.json"), tmp_path) == header(coco)


def test_it_is_found_on_a_later_line_too(coco, tmp_path):
    lines = (RELEASED / "coco.jsonl").read_bytes().splitlines(True)
    (path := tmp_path / "a.jsonl").write_bytes(b"".join(lines[::-1]))
    assert as_coco(read(path)[:1], tmp_path) == header(coco)


def test_yolo_keeps_its_class_numbers(tmp_path):
    write(tmp_path / "out.yolo", read(RELEASED / "yolo.jsonl")[1:])
    assert yaml.safe_load((tmp_path / "out.yolo/data.yaml").read_bytes())["names"] == ["title", "no", "Küche"]


def test_a_users_own_dataset_field_stays_on_its_page(tmp_path):
    pages = [Layout(9, 9, extra={"dataset": {"name": "mine"}}), Layout(9, 9)]
    write(tmp_path / "a.jsonl", pages)
    assert read(tmp_path / "a.jsonl") == pages


@pytest.mark.parametrize("by_snapshot", [False, True])
def test_it_stays_when_only_new_pages_remain(coco, tmp_path, by_snapshot):
    before, file = header(coco), OpenFile(read(coco), coco, "coco")
    file.index = 2
    file.insert_page(Layout(100, 200, [Element(before["categories"][1]["name"], (1, 2, 3, 4))]))
    for _ in range(3):
        file.index = 0
        file.remove_page()
    if by_snapshot:
        write_snapshot(file, tmp_path / "snapshot.json")
        file = read_snapshot(tmp_path / "snapshot.json")
    file.save(coco, "coco")
    assert header(coco) == before
    (box,) = (each for each in json.loads(coco.read_bytes())["annotations"] if "bbox" in each)
    assert box["category_id"] == before["categories"][1]["id"]


def test_a_snapshot_of_the_release_without_the_first_page_gets_it_from_the_source(coco, tmp_path):
    snapshot = json.loads((RELEASED / "snapshot.json").read_bytes()) | {"source": str(RELEASED / "coco.jsonl")}
    assert "licenses" not in json.dumps(snapshot)
    (path := tmp_path / "snapshot.json").write_text(json.dumps(snapshot))
    assert as_coco((file := read_snapshot(path)).layouts, tmp_path) == header(coco)
    assert (len(file.pages), file.conflicts()) == (2, [RELEASED / "coco.jsonl"])


def test_sets_that_the_release_wrote_open_whole():
    (page,) = read(FIXTURES / "documents" / "own_fields.json")
    for path in (RELEASED / "own_fields").iterdir():
        (back,) = map(formats.detached, read(path))
        assert back.elements == page.elements, path.name
