"""Labelled sets: their pictures, and saving them back whole."""

import json
import os
import shutil
from dataclasses import replace
from xml.etree import ElementTree

import pytest
import yaml
from pycocotools.coco import COCO

import layoutstudio
from layoutstudio import Box, Element, Layout, LayoutError, formats
from tests.formats.test_reading import SAMPLES, picture, summary


def copied(name, folder):
    folder.mkdir(parents=True, exist_ok=True)
    (shutil.copytree if (SAMPLES / name).is_dir() else shutil.copy)(SAMPLES / name, folder / name)
    return folder / name


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def save_back(path, change=lambda pages: pages):
    layouts, format, _ = formats.load(path)
    assert format.saves_back
    return formats.save(path, change(layouts), format)


@pytest.fixture
def yolo(tmp_path):
    folder = copied("yolo", tmp_path)
    for name in "abc":
        picture(folder / "images" / f"{name}.jpg", (300, 200))
    return folder


@pytest.mark.parametrize("name", ["pages.coco.json", "labelme.json"])
def test_an_untouched_file_saves_back_as_it_was_even_by_way_of_our_own_format(tmp_path, name):
    before = json.loads((path := copied(name, tmp_path)).read_bytes())
    layouts, format, _ = formats.load(path)
    formats.save(path, layouts, format)
    assert json.loads(path.read_bytes()) == before
    layoutstudio.write(tmp_path / "kept.jsonl", layouts)
    formats.save(path, layoutstudio.read(tmp_path / "kept.jsonl"), format)
    assert json.loads(path.read_bytes()) == before
    assert (tmp_path / "kept.jsonl").read_text("utf-8").count("licenses") <= 1


def test_an_edited_coco_set_keeps_its_ids_and_gives_new_ones(tmp_path):
    def edit(pages):
        footer, figure = pages[0].elements
        edited = [
            footer.at(Box(1, 2, 3, 4)),
            figure,
            footer,
            Element("figure", (0, 0, 5, 5)),
            Element("list", (0, 0, 1, 1)),
        ]
        return [
            pages[0].with_elements(edited),
            pages[1].with_elements([pages[1].elements[1].at(Box(0, 0, 60, 60))]),
            pages[2],
        ]

    save_back(path := copied("pages.coco.json", tmp_path), edit)
    (coco := COCO()).dataset = json.loads(path.read_bytes())
    coco.dataset["annotations"].remove({"id": 900, "image_id": 7, "caption": "A page"})
    coco.createIndex()
    assert [(a["id"], a["category_id"]) for a in coco.imgToAnns[42]] == [
        (501, 9),
        (12, 3),
        (901, 9),
        (902, 3),
        (903, 10),
    ]
    assert [coco.anns[501][key] for key in ("bbox", "area", "score")] == [[1, 2, 3, 4], 12, 0.5]
    assert coco.anns[14]["segmentation"] == [[0, 0, 20, 0, 0, 20], [40, 40, 60, 40, 40, 60]]
    assert (list(coco.imgs), coco.cats[10]["name"], coco.dataset["licenses"][0]["id"]) == ([42, 7, 90], "list", 4)


@pytest.mark.parametrize(
    ("labels", "pictures"),
    [
        ("", ""),
        ("", "images"),
        ("annotations", "images"),
        ("annotations", "val2017"),
        ("annotations", "images/val2017"),
    ],
)
def test_a_coco_set_finds_its_pictures(tmp_path, labels, pictures):
    path = copied("pages.coco.json", tmp_path / labels).rename(tmp_path / labels / "instances_val2017.json")
    found = [str(picture(tmp_path / pictures / name)) for name in ("B.PNG", "scans/a.png")]
    assert [page.underlay and page.underlay.path for page in layoutstudio.read(path)] == [*found, None]


def test_labelme_finds_a_picture_named_on_windows(tmp_path):
    path, shown = copied("labelme.json", tmp_path / "labels"), picture(tmp_path / "images" / "a.png")
    assert layoutstudio.read(path)[0].underlay.path == str(shown)
    layoutstudio.write(tmp_path / "moved.labelme.json", layoutstudio.read(path))
    assert json.loads((tmp_path / "moved.labelme.json").read_bytes())["imagePath"] == "images/a.png"


def test_a_voc_folder_saves_back_with_what_we_do_not_understand(tmp_path):
    folder = copied("voc", tmp_path)
    shown = [str(picture(folder / "JPEGImages" / name)) for name in ("a.jpg", "b.jpg", "c.jpg")]
    assert [page.underlay.path for page in layoutstudio.read(folder)] == shown

    def edit(pages):
        moved = pages[0].with_elements([pages[0].elements[0].at(Box(5, 6, 7, 8))])
        return [moved, pages[1].adding([Element("text", (1, 2, 3, 4))]), pages[2]]

    save_back(folder, edit)
    assert sorted(contents(folder / "Annotations")) == ["a.xml", "b.xml"]
    old, new = (ElementTree.parse(folder / "Annotations" / name).getroot() for name in ("a.xml", "b.xml"))
    kept = ("source/database", "object/difficult", "object/part/bndbox/xmax", "object/bndbox/xmax", "layoutstudio")
    assert (old.get("verified"), *map(old.findtext, kept)) == ("yes", "Own scans", "1", "2", "12", None)
    assert [new.findtext(path) for path in ("filename", "size/height", "object/bndbox/ymax")] == ["b.jpg", "200", "6"]


def test_a_yolo_folder_is_read_in_its_pictures_pixels(yolo):
    layouts, format, notes = formats.load(yolo)
    assert (format.name, notes) == ("yolo", [])
    assert summary(layouts) == [
        *[(300, 200), ("no", 40, 20, 100, 20), ("title", 120, 80, 60, 40)],
        *[(300, 200), ("Küche", 30, 20, 120, 80), (300, 200)],
    ]
    assert summary(layoutstudio.read(yolo / "labels" / "a.txt")) == summary(layouts[:1])


def test_a_yolo_class_list_only_grows(yolo):
    before = contents(yolo)
    save_back(yolo)
    assert contents(yolo) == before
    save_back(
        yolo,
        lambda pages: [*pages[:2], pages[2].adding([Element("a: b", (0, 0, 150, 50)), Element("Title", (0, 0, 3, 2))])],
    )
    text = (yolo / "data.yaml").read_text("utf-8")
    assert yaml.safe_load(text) == {
        "train": "images",
        "nc": 4,
        "names": ["title", "no", "Küche", "a: b"],
        "val": "images",
    }
    assert (text.count("#"), (yolo / "labels/c.txt").read_text()) == (
        2,
        "3 0.25 0.125 0.5 0.25\n0 0.005 0.005 0.01 0.01\n",
    )


def test_a_yolo_set_in_parts_with_a_plain_class_list(tmp_path):
    for part in ("train", "val"):
        picture(tmp_path / "images" / part / f"{part}.png")
    (labels := tmp_path / "labels" / "train").mkdir(parents=True)
    (labels / "train.TXT").write_bytes(b"\xef\xbb\xbf1 0.5 0.5 1 1\r\n\r\n")
    (tmp_path / "classes.txt").write_bytes("\ufefftext\r\nтаблица\r\n\r\n".encode())
    save_back(tmp_path, lambda pages: [pages[0], pages[1].adding([Element("list", (0, 0, 50, 50))])])
    assert (tmp_path / "labels/val/val.txt").read_text() == "2 0.25 0.125 0.5 0.25\n"
    assert [page.elements[0].label for page in layoutstudio.read(tmp_path)] == ["таблица", "list"]


def test_yolo_without_pictures_or_names_says_so_and_keeps_its_numbers(tmp_path):
    (path := tmp_path / "a.txt").write_text("7 0.5 0.5 0.2 0.2\n")
    layouts, _, notes = formats.load(path)
    assert summary(layouts) == [(1000, 1000), ("7", 400, 400, 200, 200)]
    assert ("no sizes" in notes[0], "No class list" in notes[1]) == (True, True)
    save_back(path)
    assert contents(tmp_path) == {"a.txt": b"7 0.5 0.5 0.2 0.2\n"}


def test_a_damaged_file_in_a_set_is_reported_and_not_taken_for_an_unlabelled_page(yolo):
    (yolo / "labels" / "c.txt").write_text("title 0.5")
    with pytest.raises(LayoutError, match=r"c\.txt: line 1: "):
        formats.load(yolo)


@pytest.mark.parametrize("name", ["labelme", "voc", "yolo"])
def test_a_folder_of_pictures_is_labelled_in_place(tmp_path, name):
    for stem in "abc":
        picture(tmp_path / f"{stem}.png")
    pages = layoutstudio.read(tmp_path)
    pages[1] = pages[1].adding([Element("text", (10, 20, 30, 40))])
    formats.save(tmp_path, pages, name)
    layouts, format, notes = formats.load(tmp_path)
    assert (format.name, notes, summary(layouts)) == (name, [], summary(pages))
    assert [page.underlay for page in layouts] == [page.underlay for page in pages]


def test_a_full_disk_leaves_every_file_of_a_set_as_it_was(yolo, monkeypatch):
    before, synced = contents(yolo), []

    def filling(file):
        synced.append(file)
        if len(synced) > 1:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", filling)
    with pytest.raises(LayoutError, match="cannot be written: No space left"):
        save_back(yolo, lambda pages: [page.adding([Element("new", (1, 1, 9, 9))]) for page in pages])
    with pytest.raises(LayoutError, match="No space left"):
        formats.save(yolo / "copy", layoutstudio.read(yolo), "voc")
    assert (contents(yolo), (yolo / "copy").exists()) == (before, False)


def test_a_removed_page_leaves_its_file_and_says_so(yolo):
    assert "1 more" in save_back(yolo, lambda pages: pages[1:])[0]
    assert (yolo / "labels" / "a.txt").exists()


def test_names_in_a_file_never_lead_out_of_the_folder(tmp_path):
    page = Layout(9, 9, kit="ui", extra={"id": "../../a", "imported": {"file": "../b.xml", "voc": "<annotation/>"}})
    formats.save(tmp_path / "out.voc", [page, replace(page, width=8)])
    assert [name.startswith("out.voc/Annotations/") for name in contents(tmp_path)] == [True, True]


def test_our_own_file_moves_with_its_picture(tmp_path):
    (page,) = layoutstudio.read(picture(tmp_path / "old" / "scans" / "a.png"))
    layoutstudio.write(tmp_path / "old" / "a.json", page)
    (tmp_path / "old").rename(tmp_path / "new")
    assert json.loads((tmp_path / "new" / "a.json").read_bytes())["underlay"]["path"] == "scans/a.png"
    assert layoutstudio.read(tmp_path / "new" / "a.json")[0].underlay.path == str(tmp_path / "new" / "scans" / "a.png")


def test_a_picture_that_a_file_of_another_name_labels_is_one_page(tmp_path):
    shutil.copy(SAMPLES / "labelme.json", tmp_path / "first.json")
    picture(tmp_path / "images" / "a.png")
    assert [len(page.elements) for page in layoutstudio.read(tmp_path)] == [3]


def test_a_folder_of_other_files_is_read_whole_and_not_saved_back(tmp_path):
    for name in ("figma.svg", "penpot.svg", "labelme.json"):
        copied(name, tmp_path)
    (tmp_path / "empty.txt").touch()
    layouts, format, _ = formats.load(tmp_path)
    assert (len(layouts), format.saves_back) == (3, False)


def test_saving_away_from_the_pictures_says_so(yolo, tmp_path):
    assert "not copied" in " ".join(formats.save(tmp_path / "elsewhere.yolo", layoutstudio.read(yolo)))
    assert [page.width for page in layoutstudio.read(tmp_path / "elsewhere.yolo")] == [300] * 3


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_set_never_replaces_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(LayoutError, match="not to a pipe"):
        formats.save(tmp_path / "pipe", Layout(9, 9), "voc")


@pytest.mark.parametrize("name", ["coco", "labelme", "voc", "yolo"])
def test_a_minute_canvas_is_not_rounded_to_nothing(tmp_path, name):
    formats.save(tmp_path / f"a.{name}.json" if name == "coco" else tmp_path, Layout(1e-9, 1, kit="ui"), name)
    assert layoutstudio.read(tmp_path)[0].width == 1e-9
