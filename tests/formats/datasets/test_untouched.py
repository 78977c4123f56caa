"""What was not edited stays byte for byte."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import layoutstudio
from layoutstudio import Element, formats
from tests.formats.datasets.helpers import loaded, moved, stored
from tests.formats.test_datasets import contents, save_back


@pytest.mark.parametrize(
    "name",
    [
        "voc",
        "voc/Annotations/a.xml",
        "sg",
        "pose",
        "bl",
        "grouped",
        "gbk.xml",
        "dupids.coco.json",
        "exif_coco/set.json",
    ],
)
@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_saving_back_changes_no_byte(sets, name, start):
    for file in [*sets.glob("*/labels/*.txt"), *sets.glob("voc/*/*.xml"), sets / "grouped/p.json"] if start else ():
        file.write_bytes(start + file.read_bytes().replace(b"\n", b" \r\n\r\n"))
    before = contents(sets)
    save_back(name)
    assert contents(sets) == before


@pytest.mark.parametrize(
    ("source", "target", "file"),
    [("voc", "out.voc", "Annotations/a.xml"), ("sg", "out.yolo", "labels/a.txt")],
)
def test_a_copy_has_the_same_bytes_even_by_way_of_our_own_format(convert, source, target, file):
    shutil.copytree(next(Path(source).glob("*mages")), Path(target, "images"))
    convert(source, "a.jsonl")
    convert("a.jsonl", target)
    assert Path(target, file).read_bytes() == Path(source, file).read_bytes()


def test_repeated_annotation_ids_stay(convert):
    convert("dupids.coco.json", "copy.coco.json")
    assert Path("copy.coco.json").read_bytes() == Path("dupids.coco.json").read_bytes()
    convert("dupids.coco.json", "a.jsonl")
    convert("a.jsonl", "copy.coco.json")
    assert loaded("copy.coco.json") == loaded("dupids.coco.json")


@pytest.mark.parametrize("indent", [None, 2])
def test_an_edit_of_coco_changes_one_record(sets, indent):
    whole = loaded("set.coco.json")
    whole["annotations"] = [whole["annotations"][at] for at in (4, 0, 3, 1, 2)]
    whole["annotations"][3]["note"] = ["é", 1e-05]
    (path := Path("a.json")).write_text(text := json.dumps(whole, indent=indent))
    save_back(path, lambda pages: [moved(pages[0]), *pages[1:]])
    before, _, after = path.read_text().partition(
        '{"id":10,"image_id":9,"category_id":7,"bbox":[11.25,10,50,50],"area":1234.5,"iscrowd":0,'
        '"attributes":{"occluded":true}}'
    )
    assert (text.startswith(before), text.endswith(after)) == (True, True)
    assert json.loads(text[len(before) : -len(after)])["id"] == 10


def test_copied_pages_and_boxes_get_ids_of_their_own(sets):
    save_back("set.coco.json", lambda pages: [pages[0].adding(pages[1].elements), pages[1], pages[1], pages[2]])
    whole = loaded("set.coco.json")
    assert [image["id"] for image in whole["images"]] == [9, 3, 10, 4]
    assert [(x["id"], x["image_id"]) for x in whole["annotations"][3:]] == [(13, 3), (14, 3), (15, 9), (16, 10)]


@pytest.mark.parametrize("rest", ['"annotations": null', '"annotations": []', '"a": 1, "a": 1', '"categories": null'])
def test_the_first_box_of_a_file_without_any(sets, rest):
    (path := Path("a.json")).write_text(f'{{"images": [{{"id": 1, "width": 9, "height": 9}}], {rest}}}')
    save_back(path, lambda pages: [pages[0].adding([Element("text", (1, 2, 3, 4))])])
    assert [(e.label, e.box) for e in layoutstudio.read(path)[0].elements] == [("text", (1, 2, 3, 4))]


def test_an_edit_of_voc_changes_only_its_values(sets):
    before = (path := Path("voc/Annotations/a.xml")).read_text()
    save_back(path, lambda pages: [moved(pages[0].with_elements([replace(pages[0].elements[0], label="a<b")]))])
    assert path.read_text() == before.replace("Dog", "a&lt;b").replace(">1</xmin", ">2</xmin").replace(">30<", ">31<")


def test_labelme_points_keep_their_places_among_the_shapes(sets):
    whole = loaded("grouped/p.json")
    whole["shapes"].insert(1, {"label": "leg", "points": [[1.0, 2.0]], "shape_type": "point"})
    save_back(stored("grouped/p.json", whole), lambda pages: [moved(pages[0])])
    assert loaded("grouped/p.json")["shapes"][1:] == whole["shapes"][1:]


def test_a_score_that_is_no_number_is_named(sets):
    Path("nan.coco.json").write_text(Path("nan.coco.json").read_text().replace('"a"', '"a \\" NaN"'))
    (page,), _, notes = formats.load("nan.coco.json")
    assert [(e.label, e.box) for e in page.elements] == [('a " NaN', (1, 1, 2, 2))]
    assert notes == ["Left out: 1 NaN or Infinity value, which JSON lacks (null is kept)."]
