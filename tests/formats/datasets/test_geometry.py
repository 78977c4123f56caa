"""Objects in several parts, keypoints, turned boxes, masks, and boxes past the edge."""

import base64
import io
import math
from pathlib import Path

import numpy as np
import pytest
import shapely
import yaml
from PIL import Image
from pycocotools import mask as rle

import layoutstudio
from layoutstudio import Box, Element, LayoutError, formats
from tests.formats.datasets.helpers import coco, loaded, moved, rows, stored
from tests.formats.test_datasets import save_back
from tests.formats.test_reading import picture

TRIANGLE = Element("person").shaped([(10, 10), (60, 10), (10, 50)])


def area(row, size=(400, 200)):
    return shapely.Polygon(np.reshape(row[1:], (-1, 2)) * size).area


def labelme(name, *shapes):
    return stored(name, {"shapes": list(shapes), "imagePath": "p.jpg", "imageWidth": 400, "imageHeight": 200})


def test_an_object_in_two_parts_keeps_its_area_and_stays_one_object(convert):
    assert "joined by lines" in convert("two_parts.json", "out.yolo")
    assert list(map(area, rows("out.yolo/labels/p.txt"))) == pytest.approx([4500, 1250])
    convert("two_parts.json", "out.labelme")
    shapes = loaded("out.labelme/p.json")["shapes"]
    assert [(shapely.Polygon(x["points"]).area, x["group_id"]) for x in shapes] == [(2250, 1), (2250, 1), (1250, None)]
    convert("out.labelme", "back.coco.json")
    assert [x["segmentation"] for x in loaded("back.coco.json")["annotations"]] == [
        x["segmentation"] for x in loaded("two_parts.json")["annotations"]
    ]
    assert "2 polygons (the bounds are written)" in convert("two_parts.json", "out.voc")


def test_parts_that_wind_in_opposite_ways_do_not_cancel(convert):
    parts = [[0, 0, 40, 0, 0, 40], [100, 0, 100, 40, 140, 0], [200, 0, 240, 0, 240, 40, 200, 40]]
    convert(coco("a.json", {"segmentation": parts}), "out.yolo")
    assert list(map(area, rows("out.yolo/labels/p.txt"))) == pytest.approx([3200])


def test_labelme_shapes_of_one_group_and_label_are_one_annotation(convert):
    assert "Left out" not in convert("grouped", "out.coco.json")
    (sofa,) = loaded("out.coco.json")["annotations"]
    assert (sofa["bbox"], len(sofa["segmentation"]), sofa["area"]) == ([10, 10, 290, 90], 2, 4500)
    shapes = [{"label": label, "points": TRIANGLE.polygon, "group_id": 4} for label in "aba"]
    assert "'group_id'" in convert(labelme("mixed.json", *shapes), "out.coco.json")
    assert [len(x["segmentation"]) for x in loaded("out.coco.json")["annotations"]] == [2, 1]


def test_yolo_boxes_are_cut_to_the_picture(convert):
    assert "cut at its edge" in convert("negative.json", "out.yolo")
    assert rows("out.yolo/labels/p.txt") == [[0, 0.3125, 0.5, 0.125, 0.5], [0, 0.975, 0.1, 0.05, 0.2]]
    source = coco("a.json", {"segmentation": [[380, 0, 420, 0, 380, 40]]}, {"bbox": [500, 0, 10, 10]})
    assert "1 object outside the picture" in convert(source, "cut.yolo")
    (row,) = rows("cut.yolo/labels/p.txt")
    assert (max(row), area(row)) == (1, pytest.approx(600))


def test_every_file_of_a_segment_set_has_corners(convert):
    convert("seg.coco.json", "out.yolo")
    assert rows("out.yolo/labels/2.txt") == [[0, 0.05, 0.1, 0.45, 0.1, 0.45, 0.7, 0.05, 0.7]]
    convert("out.yolo", "back.coco.json")
    assert loaded("back.coco.json")["annotations"][1]["segmentation"] == [[10, 10, 90, 10, 90, 70, 10, 70]]
    picture(Path("out.yolo/images/3.png"))
    pages, folder = (pages := layoutstudio.read("out.yolo")), formats.LabelledFolder(Path("out.yolo"), "yolo", pages)
    folder.save({folder.files[2]: pages[2].adding([Element("text", (0, 0, 50, 50))])})
    assert rows("out.yolo/labels/3.txt") == [[0, 0, 0, 0.5, 0, 0.5, 0.25, 0, 0.25]]


def test_a_pose_set_keeps_its_keypoints(convert):
    row = rows("pose/labels/a.txt")
    convert("pose", "out.yolo")
    settings = yaml.safe_load(Path("out.yolo/data.yaml").read_text())
    assert (rows("out.yolo/labels/a.txt"), settings["kpt_shape"], settings["flip_idx"]) == (row, [2, 3], [0, 1])
    notes = save_back("pose", lambda pages: [moved(pages[0]).adding([Element("person", (1, 1, 9, 9)), TRIANGLE])])
    assert [each[5:] for each in rows("pose/labels/a.txt")] == [row[0][5:], [0] * 6, [0] * 6]
    assert "1 polygon (the bounds are written)" in notes[-1]


def test_keypoints_pass_between_yolo_and_coco_and_become_labelme_points(convert):
    convert("pose", "out.coco.json")
    (page,), whole = layoutstudio.read("pose"), loaded("out.coco.json")
    points = [0.45 * page.width, 0.35 * page.height, 2, 0.55 * page.width, 0.35 * page.height, 2]
    assert (whole["annotations"][0]["keypoints"], len(whole["categories"][0]["keypoints"])) == (
        pytest.approx(points),
        2,
    )
    convert("out.coco.json", "back.yolo")
    assert rows("back.yolo/labels/a.txt") == rows("pose/labels/a.txt")
    assert "kpt_shape: [2, 3]" in Path("back.yolo/data.yaml").read_text()
    convert("pose", "out.labelme")
    kinds = [(x["shape_type"], x["group_id"]) for x in loaded("out.labelme/a.json")["shapes"]]
    assert kinds == [("rectangle", 1), ("point", 1), ("point", 1)]
    assert "Left out: 2 keypoints." in convert("pose", "out.voc")
    save_back("out.coco.json", lambda pages: [pages[0].adding([Element("person", (1, 1, 9, 9))])])
    assert loaded("out.coco.json")["annotations"][1]["keypoints"] == [0] * 6


def test_keypoints_are_never_taken_for_corners(sets):
    Path("pose/data.yaml").write_text("names: [person]")
    with pytest.raises(LayoutError, match=r"a\.txt: line 1: .*kpt_shape: \[2, 3\]"):
        layoutstudio.read("pose")
    Path("pose/data.yaml").write_text("names: [person]\nkpt_shape: [17, 3]")
    with pytest.raises(LayoutError, match=r"11 values.*makes 56"):
        layoutstudio.read("pose")


def voc(body):
    size = "<size><width>400</width><height>200</height></size>"
    Path("t.xml").write_text(f"<annotation>{size}<object><name>a</name>{body}</object></annotation>")
    return Path("t.xml")


ANGLE = math.atan2(3, 4)
DEGREES = math.degrees(ANGLE)
TURNED = [(86, 77), (126, 107), (114, 123), (74, 93)]  # 50 x 20 about (100, 100)
EDGES = "<bndbox><xmin>75</xmin><ymin>90</ymin><xmax>125</xmax><ymax>110</ymax></bndbox>"
CORNERS = "".join(f"<x{n}>{x}</x{n}><y{n}>{y}</y{n}>" for n, (x, y) in enumerate(TURNED, 1))
SOURCES = {
    "CVAT's COCO": lambda: coco("t.json", {"bbox": [75, 90, 50, 20], "attributes": {"rotation": DEGREES}}),
    "roLabelImg": lambda: voc(f"<robndbox><cx>100</cx><cy>100</cy><w>50</w><h>20</h><angle>{ANGLE}</angle></robndbox>"),
    "CVAT's VOC": lambda: voc(
        f"{EDGES}<attributes><attribute><name>rotation</name><value>{DEGREES}</value></attribute></attributes>"
    ),
    "Roboflow's VOC": lambda: voc(f"{EDGES}<polygon>{CORNERS}</polygon>"),
    "labelme": lambda: labelme("t.json", {"label": "a", "points": TURNED, "shape_type": "oriented_rectangle"}),
}


@pytest.mark.parametrize("source", SOURCES)
def test_a_turned_box_is_read_turned_and_saved_in_its_own_form(convert, source):
    path = SOURCES[source]()
    assert layoutstudio.read(path)[0].elements[0].polygon == tuple(TURNED)
    convert(path, "out.txt")
    assert rows("out.txt") == [[0, *(np.array(TURNED) / (400, 200)).ravel()]]
    assert save_back(path, lambda pages: [moved(pages[0], by=(10, 0))]) == []
    assert np.allclose(layoutstudio.read(path)[0].elements[0].polygon, np.add(TURNED, (10, 0)), atol=1e-4)
    assert any(word in path.read_text() for word in ("rotation", "robndbox", "<x4>", "oriented_rectangle"))


@pytest.mark.parametrize("packed", [True, False])
def test_a_mask_gives_its_box_and_its_outline(convert, packed):
    pixels = np.zeros((200, 400), np.uint8, order="F")
    pixels[10:50, 20:60] = pixels[50:60, 20:30] = pixels[0:200, 300:310] = 1
    changes = np.flatnonzero(np.diff(pixels.ravel("F"))) + 1
    counts = rle.encode(pixels)["counts"].decode() if packed else np.diff([0, *changes, pixels.size]).tolist()
    source = coco("a.json", {"segmentation": {"size": [200, 400], "counts": counts}})
    assert layoutstudio.read(source)[0].elements[0].box == (20, 0, 290, 200)
    assert "Masks are written as polygons" in convert(source, "out.yolo")
    assert area(rows("out.yolo/labels/p.txt")[0]) == pytest.approx(pixels.sum())
    assert "1 mask (the bounds are written)" in convert(source, "out.voc")


def test_labelme_masks_and_circles_keep_their_shapes(convert):
    Image.fromarray(np.tri(10, dtype=np.uint8)).save(data := io.BytesIO(), "png")
    mask = {
        "label": "a",
        "shape_type": "mask",
        "points": [[5, 5], [14, 14]],
        "mask": base64.b64encode(data.getvalue()).decode(),
    }
    circle = {"label": "b", "shape_type": "circle", "points": [[50, 50], [56, 58]]}
    convert(labelme("a.json", mask, circle), "out.coco.json")
    assert [x["area"] for x in loaded("out.coco.json")["annotations"]] == [55, pytest.approx(100 * math.pi, rel=0.01)]


def test_a_moved_object_keeps_its_area_and_a_resized_one_does_not(sets):
    save_back("set.coco.json", lambda pages: [moved(moved(pages[0]), 2), moved(pages[1]), pages[2]])
    first, _, parts, polygon, _ = loaded("set.coco.json")["annotations"]
    assert [(x["area"], x["bbox"][0]) for x in (first, parts, polygon)] == [(1234.5, 11.25), (900, 201), (1, 2)]
    assert (parts["segmentation"][1][0], "segmentation" in first) == (211, False)
    save_back(
        "set.coco.json", lambda pages: [pages[0].updating([pages[0].elements[0].at(Box(0, 0, 5, 6))]), *pages[1:]]
    )
    assert loaded("set.coco.json")["annotations"][0]["area"] == 30
