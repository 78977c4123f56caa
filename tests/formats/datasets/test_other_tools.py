"""Sets as CVAT, Label Studio and YOLO's tools hand them over, opened by whichever name comes to mind."""

from pathlib import Path

import pytest

import layoutstudio
from layoutstudio import LayoutError, formats
from tests.formats.datasets.helpers import coco, loaded, names_in, stored
from tests.formats.test_reading import picture

CVAT = """<annotations><version>1.1</version>
<meta><job><labels><label><name>table</name></label><label><name>Text</name></label></labels></job></meta>
<image id="0" name="may/p.jpg" width="400" height="200">
<box label="Text" occluded="1" xtl="10" ytl="20" xbr="110" ybr="60"><attribute name="font">bold</attribute></box>
<box label="Text" xtl="200" ytl="80" xbr="300" ybr="120" rotation="90"/>
<polygon label="table" points="0,0;50,0;50,40"/><ellipse label="table" cx="50" cy="100" rx="20" ry="10"/>
<mask label="table" rle="0, 4" left="5" top="6" width="2" height="2"/><tag label="table"/></image>
<image id="1" name="lost.jpg" width="400" height="200"/></annotations>"""


def region(id, kind, **value):
    return {"id": id, "type": kind, "original_width": 400, "original_height": 200, "value": value}


def test_cvat_s_xml_comes_with_its_classes_shapes_and_attributes(convert):
    picture(Path("job/images/may/p.jpg"), (400, 200))
    Path("job/annotations.xml").write_text(CVAT)
    page, lost = layoutstudio.read("job")
    boxes = [(10, 20, 100, 40), (230, 50, 40, 100), (0, 0, 50, 40), (30, 90, 40, 20), (5, 6, 2, 2)]
    assert [element.bounds for element in page.elements] == boxes
    assert page.elements[0].extra["attributes"] == {"font": "bold", "occluded": "1"}
    assert Path(page.underlay.path).is_file() and lost.underlay.path.endswith("lost.jpg")
    said = convert("job", "job/out.coco.json")
    assert "1 mask (the bounds are kept)" in said and "1 tag" in said and "not found" in said
    assert [each["name"] for each in loaded("job/out.coco.json")["categories"]] == ["table", "Text"]


def test_cvat_s_xml_of_a_video_is_refused_with_the_way_out(sets):
    Path("video.xml").write_text('<annotations><track id="0" label="car"/></annotations>')
    with pytest.raises(LayoutError, match="CVAT for images"):
        layoutstudio.read("video.xml")


def test_label_studio_s_json_gives_the_last_annotation_of_each_task(sets):
    picture(Path("project/my scan.png"), (400, 200))
    box = {"x": 10, "y": 10, "width": 25, "height": 20}
    results = [
        region("a", "rectanglelabels", **box, rotation=90, rectanglelabels=["Title"]),
        region("b", "rectangle", **box),
        region("b", "labels", **box, labels=["Text"]),
        region("b", "textarea", **box, text=["Dear Sir"]),
        region("c", "polygonlabels", points=[[0, 0], [50, 0], [50, 50]], polygonlabels=["Table"]),
        region("d", "choices", choices=["blurred"]),
    ]
    annotations = [{"result": []}, {"result": results}, {"result": [], "was_cancelled": True}]
    task = {"data": {"ocr": "/data/upload/3/0a1b2c3d-my%20scan.png"}, "annotations": annotations}
    stored("project/export.json", [task, {"data": {"ocr": "gone.png"}, "annotations": []}])
    found = formats.load("project")
    (page,) = found.layouts
    assert [(e.label, e.bounds, e.text) for e in page.elements] == [
        ("Title", (0, 20, 40, 100), None),
        ("Text", (40, 20, 100, 40), "Dear Sir"),
        ("Table", (0, 0, 200, 100), None),
    ]
    assert Path(page.underlay.path).name == "my scan.png"
    assert all(words in found.notes[0] for words in ("1 earlier annotation", "1 choice", "1 task without"))


def test_a_class_list_opens_its_set_and_a_folder_its_only_coco_file(convert):
    file = coco("export/annotations/instances.json", {"bbox": [1, 2, 30, 40]})
    assert formats.source_of(Path("export"), formats.load("export").format) == file
    convert("export", "out.yolo")
    for name in ("data.yaml", "classes.txt"):
        found = formats.load(listed := Path("out.yolo", name))
        assert formats.source_of(listed, found.format) == Path("out.yolo")
        assert found.layouts[0].elements[0].box == (1, 2, 30, 40)


@pytest.mark.parametrize(
    ("name", "bare"), [("2301.04567v2.pdf", "2301.04567v2"), ("v1.2.coco.txt", "v1.2"), ("a.JSONL.gz", "a")]
)
def test_a_name_loses_only_its_formats_suffixes(name, bare):
    assert formats.bare_name(name) == bare


def test_a_picture_without_labels_changes_no_other_file_s_place(convert):
    for name in "ab":
        picture(Path(f"half/{name}.png"), (400, 200))
    stored("half/b.json", {"imagePath": "b.png", "shapes": [{"label": "text", "points": [[1, 1], [9, 9]]}]})
    convert("half", "half.yolo")
    assert Path("half.yolo/labels/b.txt").is_file() and not names_in("half.yolo", ".png")
