import json
from dataclasses import replace

import pytest

from layoutstudio import Element, Layout, LayoutError, formats, read, write
from layoutstudio.formats.native.repair import repair_tree
from layoutstudio.layout.model import VERSION_2_FIELDS
from layoutstudio.layout.properties import FoldedElement, Instance, Options, Stack
from layoutstudio.layout.tree import MAX_DEPTH, check_tree

NATIVE = ["a.json", "a.jsonl", "a.jsonl.gz"]
CARRIERS = ["a.svg", "a.dxf", "a.drawio", "a.excalidraw", "a.coco.json", "a.labelme.json", "a.xml"]
OWN = {"id": 7, "parent": [1], "text": {"a": None}, "bold": None, "align": "justify", "own_fields": "mine"}


def design(picture="photo.png"):
    face = FoldedElement((0, 0, 20, 20), "avatar", options=Options(picture=picture), extra={"mine": 1})
    elements = [
        Element("card", (16, 80, 328, 200), id="c", stack=Stack("column", 8, padding=(1, 2, 3, 4.5)), component="Card"),
        Element("group", (32, 96, 232, 24), id="g", parent="c", is_group=True, extra={"group": "g"}),
        Element(
            "icon",
            (32, 96, 24, 24),
            id="i",
            parent="g",
            icon="truck",
            link="Cart",
            folded=(face,),
            extra={"group": "g"},
        ),
        Element(
            *("text", (64, 96, 200, 24)),
            **{"id": "t", "parent": "g", "text": "On <its> way\n& more", "text_size": 10, "bold": False},
            **{"align": "right", "sample": True, "sizing": ("fill", "hug"), "extra": {"group": "g"}},
        ),
        Element("image", (32, 130, 80, 80), parent="c", options=Options(picture=picture), instance=Instance("P", "p")),
    ]
    return Layout(360, 600, elements, "ui")


def round_trip(path, layout):
    formats.save(path, layout, metres_per_unit=0.01 if path.suffix == ".dxf" else None)
    (back,) = read(path)
    return [replace(e, extra={k: v for k, v in e.extra.items() if k != "imported"}) for e in back.elements]


def test_the_example_uses_every_new_field():
    unused = [name for name in VERSION_2_FIELDS if all(getattr(e, name) is None for e in design().elements)]
    assert unused == ["facing", "confidence"]  # of furniture and of ghosts, which have tests of their own


@pytest.mark.parametrize("name", NATIVE + CARRIERS)
def test_every_new_field_comes_back(tmp_path, name):
    layout = design(str(tmp_path / "photo.png"))
    assert round_trip(tmp_path / name, layout) == list(layout.elements)
    assert str(tmp_path).encode() not in (tmp_path / name).read_bytes()


@pytest.mark.parametrize("name", NATIVE + CARRIERS)
@pytest.mark.parametrize("new", [{}, {"id": "a", "text": "Hello"}])
def test_own_fields_under_the_new_names_stay_the_users(tmp_path, name, new):
    elements = [Element("text", (0, 0, 90, 20), extra=OWN, **new), Element("icon", (0, 40, 20, 20), extra=OWN)]
    assert round_trip(tmp_path / name, Layout(360, 600, elements, "ui")) == elements


def test_a_layout_that_uses_nothing_new_is_version_1(tmp_path):
    record = {"width": 9, "height": 9, "elements": [{"label": "text", "box": [0, 0, 1, 1], **OWN}]}
    (path := tmp_path / "a.json").write_text(json.dumps(record))
    write(path, read(path))
    assert json.loads(path.read_text()) == {"version": 1, **record}


def test_a_picture_moves_with_its_file(tmp_path):
    (tmp_path / "old").mkdir()
    write(tmp_path / "old/a.json", design(str(tmp_path / "old/art/photo.png")))
    (tmp_path / "old").rename(tmp_path / "new")
    assert read(tmp_path / "new/a.json")[0].elements[-1].options.picture == str(tmp_path / "new/art/photo.png")


FAULTS = {
    "same id": [{"id": "a"}, {"id": "a"}],
    "not the id of any": [{"id": "a", "parent": "b"}],
    "cycle": [{"id": "a", "parent": "b"}, {"id": "b", "parent": "a"}],
    "deeper": [{"id": f"a{n}", "parent": f"a{n - 1}" if n else None} for n in range(MAX_DEPTH + 1)],
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_broken_tree_is_refused_both_ways_and_can_be_repaired(tmp_path, fault):
    (path := tmp_path / "in.json").write_text(
        json.dumps({"version": 2, "width": 9, "height": 9, "elements": FAULTS[fault]})
    )
    with pytest.raises(LayoutError, match=f"element .*'a.*{fault}"):
        read(path)
    layout = Layout(9, 9, [Element("text", (0, 0, 1, 1), **fields) for fields in FAULTS[fault]])
    for name in [*NATIVE, *CARRIERS, "a.html", "a.pdf", "a.png", "a.txt"]:
        with pytest.raises(LayoutError, match=fault):
            write(tmp_path / name, layout)
    check_tree(repaired := repair_tree(layout.elements))
    assert len(repaired) == len(layout.elements)


def test_a_value_that_could_not_be_read_is_not_written(tmp_path):
    with pytest.raises(LayoutError, match="align"):
        write(tmp_path / "a.json", Layout(9, 9, [Element(align="justify")]))


def edited_in_labelme(path, change):
    write(path, design())
    record = json.loads(path.read_text())
    path.write_text(json.dumps({**record, "shapes": change(record["shapes"])}))
    return read(path)[0].elements


def test_deleting_a_container_elsewhere_frees_its_children(tmp_path):
    elements = edited_in_labelme(tmp_path / "a.labelme.json", lambda shapes: shapes[1:])
    assert {e.label: e.parent for e in elements} == {"group": None, "icon": "g", "text": "g", "image": None}


def test_duplicating_a_container_elsewhere_gives_the_copy_its_own_children(tmp_path):
    def duplicate(shapes):
        copies = [{**s, "points": [[x, y + 300] for x, y in s["points"]]} for s in (shapes[0], shapes[-1])]
        return shapes + copies

    *_, image, card, copy = edited_in_labelme(tmp_path / "a.labelme.json", duplicate)
    assert (image.parent, copy.parent, card.component) == ("c", card.id, None)
    assert card.id != "c"


def test_dxf_shows_an_elements_words_and_takes_them_back_when_retyped(tmp_path):
    layout = Layout(360, 600, [Element("text", (0, 0, 300, 60), text="On its way")], "ui")
    formats.save(path := tmp_path / "a.dxf", layout, metres_per_unit=0.01)
    path.write_text(path.read_text().replace("\nOn its way\n", "\nDelivered\n"))
    assert [(e.label, e.text) for e in read(path)[0].elements] == [("text", "Delivered")]


def test_yolo_gets_no_group_and_says_what_it_cannot_hold(tmp_path):
    notes = " ".join(formats.save(tmp_path / "a.txt", design()))
    assert [e.label for e in read(tmp_path / "a.txt")[0].elements] == ["card", "icon", "text", "image"]
    assert all(words in notes for words in ("1 text", "3 ids", "3 parents", "1 group", "4 sets of options"))
