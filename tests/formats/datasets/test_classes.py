"""Classes keep their ids and order, and what a format cannot hold is named."""

from pathlib import Path

import pytest

import layoutstudio
from layoutstudio import Element, LayoutError, formats
from tests.formats.datasets.helpers import coco, loaded, moved, rows, stored
from tests.formats.test_datasets import save_back


def classes(folder):
    return Path(folder, "classes.txt").read_text().splitlines()


def test_the_header_outlives_the_first_page(convert):
    convert("set.coco.json", "a.jsonl")
    layoutstudio.write("a.jsonl", layoutstudio.read("a.jsonl")[1:])
    convert("a.jsonl", "back.coco.json")
    before, after = loaded("set.coco.json"), loaded("back.coco.json")
    assert after == {**before, "images": before["images"][1:], "annotations": before["annotations"][3:]}


def test_yolo_numbers_follow_the_ids(convert):
    assert "from 0" not in convert("class_order.json", "out.yolo")
    assert (classes("out.yolo"), [row[0] for row in rows("out.yolo/labels/p.txt")]) == (
        ["c0", "c1", "c2", "c3"],
        [1, 0],
    )
    assert "numbers the classes from 0" in convert("set.coco.json", "gaps.yolo")


def test_classes_of_one_name_keep_their_own_numbers(convert):
    convert(coco("a.json", {"bbox": [1, 1, 9, 9], "category_id": 3}, classes=["cat", "dog", "cat"]), "out.yolo")
    save_back("out.yolo", lambda pages: [moved(pages[0])])
    assert rows("out.yolo/labels/p.txt")[0][0] == 2


@pytest.mark.parametrize("target", ["out.yolo", "out.coco.json"])
def test_names_that_look_alike_stay_two_classes(convert, target):
    shapes = [{"label": label, "points": [[1, 1], [9, 9]]} for label in ("A", "a", "C", "C++", "+", "-")]
    convert(stored("a.json", {"shapes": shapes, "imageWidth": 10, "imageHeight": 10}), target)
    assert [e.label for e in layoutstudio.read(target)[0].elements] == ["A", "a", "C", "C++", "+", "-"]


def test_two_sets_become_one_by_their_class_names(convert):
    assert "matched by name" in convert("two", "out.coco.json")
    whole = loaded("out.coco.json")
    assert [(x["id"], x["name"]) for x in whole["categories"]] == [(1, "cat"), (2, "dog"), (5, "Cat"), (6, "C-at")]
    assert [(x["id"], x["file_name"]) for x in whole["images"]] == [(1, "a.jpg"), (2, "b.jpg")]
    assert [(x["image_id"], x.get("category_id") or x["caption"]) for x in whole["annotations"]] == [
        *[(1, 1), (2, 2), (2, 5), (2, "x")]
    ]
    assert len({x["id"] for x in whole["annotations"]}) == 4
    convert("two", "out.yolo")
    assert classes("out.yolo") == ["cat", "dog", "Cat", "C-at"]


def test_each_image_of_two_sets_keeps_its_licence(convert):
    for name in ("train", "val"):
        whole = loaded(f"two/{name}.json")
        whole["images"][0]["license"] = 1
        stored(f"two/{name}.json", {**whole, "licenses": [{"id": 1, "name": name}]})
    convert("two", "out.coco.json")
    whole = loaded("out.coco.json")
    names = {licence["id"]: licence["name"] for licence in whole["licenses"]}
    assert [names[image["license"]] for image in whole["images"]] == ["train", "val"]


def test_two_categories_with_one_id_are_refused(sets):
    stored("a.json", {"images": [], "categories": [{"id": 1, "name": "a"}, {"id": 1, "name": "b"}]})
    with pytest.raises(LayoutError, match="two categories have the id 1"):
        layoutstudio.read("a.json")


def test_a_blank_line_of_a_class_list_keeps_its_number(sets):
    (page,), _, notes = formats.load("bl")
    assert (page.elements[0].label, "Line 2 of classes.txt is blank" in notes[0]) == ("dog", True)
    save_back("bl", lambda pages: [pages[0].adding([Element("fish", (1, 1, 9, 9))])])
    assert (classes("bl"), [row[0] for row in rows("bl/a.txt")]) == (["cat", "", "dog", "bird", "fish"], [2, 4])


def test_what_is_lost_is_named_and_nothing_else(convert):
    last = convert("set.coco.json", "out.voc").splitlines()[-1]
    assert last.endswith(
        "Left out: 1 mask (the bounds are written), 2 polygons (the bounds are written), 1 keypoint, "
        "the fields 'id', 'info', 'iscrowd', 'license', 'licenses', 'occluded', 'supercategory', 'x'."
    )
    assert "Left out" not in convert("sg", "sg/out.coco.json")
    Path("bl/a.txt").write_text("0 0.5 0.5 0.2 0.2 0.93\n")
    assert "Left out: the field 'confidence'." in convert("bl", "bl/out.coco.json")
