"""What we write: read back by ourselves, and by readers that are not ours."""

import io
import json
import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import html5lib
import pypdfium2
import pytest
import svgelements
import yaml
from ezdxf import recover
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pycocotools.coco import COCO

import layoutstudio
from layoutstudio import Box, Element, Layout, LayoutError, formats
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.model import Underlay
from layoutstudio.layout.plan.walls import OUTER_WALL
from tests.samples import ARTICLE, SIGN_IN, sample, screen

WRITTEN = {known.name: known for known in formats.FORMATS if known.writable}
BOTH_WAYS = ["svg", "excalidraw", "drawio", "dxf", "coco", "labelme", "voc", "yolo"]
HOSTILE = '<b>&"/\\'
FLAT = Layout(
    7,
    3,
    [
        Element("bedroom", name="Guests").shaped([(0, 0), (0, 3), (4, 3), (4, 0)]),
        Element("kitchen", locked=True).shaped([(4, 0), (7, 0), (7, 1.5), (6, 1.5), (6, 3), (4, 3)]),
    ],
    "floorplan",
    {"id": "flat-7", "source": "own"},
    "m",
    [(0, 0), (7, 0), (7, 1.5), (6, 1.5), (6, 3), (0, 3)],
    [Element("front door", (1, 2.9, 0.9, 0.2), flip=True)],
    "The kitchen is in the east.",
)


def written(folder, name, layouts, **options):
    path = folder / f"out{WRITTEN[name].suffixes[0]}"
    formats.save(path, layouts, **({"metres_per_unit": 0.01} if name == "dxf" else {}) | options)
    return path


def dark(image, level):
    """The edges of what is darker than this."""
    return image.convert("L").point(lambda value: value < level).getbbox()


def page_of_pdf(path, number=0):
    page = pypdfium2.PdfDocument(path)[number]
    return page, page.get_textpage().get_text_range()


words = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=12).map(str.strip)
labels = st.none() | st.sampled_from([HOSTILE, "text", "Text", "厨房", "Layer 1", "0", "50%%d^J"]) | words.filter(bool)
places, sides = st.integers(-5000, 90_000).map(lambda n: n / 100), st.integers(1, 50_000).map(lambda n: n / 100)
boxes = st.builds(
    Element, labels, st.tuples(places, places, sides, sides), name=st.just("") | words, locked=st.booleans()
)
triangles = boxes.map(lambda element: element.shaped(element.corners[:3]))
layouts = st.builds(
    Layout, st.integers(300, 2000), st.integers(300, 2000), st.lists(boxes | triangles, max_size=5), st.just("ui")
)


@pytest.mark.parametrize("name", BOTH_WAYS)
@settings(max_examples=15)
@given(layouts)
def test_a_round_trip_keeps_labels_order_and_geometry(name, layout):
    if name == "yolo":  # which cuts boxes at the picture's edge
        layout = layout.with_elements(e for e in layout.elements if layout.canvas.encloses(e.box))
    with tempfile.TemporaryDirectory() as folder:
        (back,) = layoutstudio.read(written(Path(folder), name, layout))
    assert (back.width, back.height, back.kit) == (layout.width, layout.height, "ui")
    assert [element.label for element in back.elements] == [element.label for element in layout.elements]
    for old, new in zip(layout.elements, back.elements, strict=True):
        assert new.box == pytest.approx(old.box, abs=2e-3 if name == "yolo" else 1e-5)
        if name != "voc":
            assert sum(new.corners, ()) == pytest.approx(sum(old.corners, ()), abs=2e-3)
        if name != "yolo":
            assert (new.name, new.locked) == (old.name, old.locked)


@pytest.mark.parametrize("name", ["svg", "excalidraw", "drawio", "dxf", "coco", "labelme"])
def test_a_plan_comes_back_whole(tmp_path, name):
    (back,), _, notes = formats.load(written(tmp_path, name, FLAT))
    assert (formats.detached(back), notes) == (FLAT, [])


@pytest.mark.parametrize("name", BOTH_WAYS)
def test_many_layouts_come_back_in_order(tmp_path, name):
    many = [replace(screen(Element("text", (n, 2, 30, 40)), height=700 - n), extra={"id": -n}) for n in range(11)]
    many = many[:2] if name == "dxf" else [*many, replace(sample(ARTICLE, []), extra={"id": "empty"})]
    path = tmp_path / ("out" if WRITTEN[name].single else f"out{WRITTEN[name].suffixes[0]}")
    formats.save(path, many, name, metres_per_unit=1)
    assert list(map(formats.detached, layoutstudio.read(path))) == many


@pytest.mark.parametrize("name", [*BOTH_WAYS, "png", "pdf", "html"])
def test_awkward_layouts_are_written_and_what_is_lost_is_said(tmp_path, name):
    elements = [
        Element("image"),
        Element("a\0\n\x1b", (5, 5, 0, 0), name="\r\ufffe"),
        Element(box=(-9, -9, 900, 0.001)),
    ]
    layout = replace(screen(*elements), underlay=Underlay(str(tmp_path / "gone.png"), Box(0, 0, 360, 600)))
    path = tmp_path / f"out{WRITTEN[name].suffixes[0]}"
    notes = " ".join(formats.save(path, layout, metres_per_unit=0.01))
    assert "Left out: 1 element without a box" in notes
    assert ("1 picture to trace" in notes) != WRITTEN[name].labelling
    if name == "yolo":
        assert "1 object outside the picture" in notes
        assert [e.box for e in layoutstudio.read(path)[0].elements] == [(5, 5, 0, 0)]
    elif WRITTEN[name].readable and name != "pdf":  # whose pages are read as pictures
        assert [e.box for e in layoutstudio.read(path)[0].elements] == [
            (5, 5, 0, 0),
            pytest.approx(elements[2].box, abs=1e-3),
        ]


def test_a_label_stays_text(tmp_path):
    layout = screen(Element(HOSTILE, (10, 10, 300, 40)))

    def xml(name):
        return ElementTree.parse(written(tmp_path, name, layout)).getroot()

    def record(name):
        return json.loads(written(tmp_path, name, layout).read_bytes())

    def shown(markup):
        tree = html5lib.parse(markup, namespaceHTMLElements=False)
        assert tree.find(".//b") is None
        return "".join(tree.find("body").itertext()).strip()

    assert xml("svg").findtext(".//{*}text") == HOSTILE
    assert xml("voc").findtext("object/name") == HOSTILE
    assert shown(xml("drawio").find(".//object[@id='2']").get("label")) == HOSTILE
    assert shown(written(tmp_path, "html", layout).read_bytes()) == HOSTILE
    assert record("excalidraw")["elements"][1]["text"] == record("labelme")["shapes"][0]["label"] == HOSTILE
    assert COCO(written(tmp_path, "coco", layout)).cats[1]["name"] == HOSTILE
    assert page_of_pdf(written(tmp_path, "pdf", layout))[1] == HOSTILE
    assert ezdxf.readfile(written(tmp_path, "dxf", layout)).query("TEXT").first.plain_text() == HOSTILE
    written(tmp_path, "yolo", layout)
    assert yaml.safe_load((tmp_path / "data.yaml").read_bytes())["names"] == [HOSTILE]


def test_svg_has_a_named_layer_for_each_element(tmp_path):
    layout = sample(SIGN_IN)
    svg = svgelements.SVG.parse(io.BytesIO(formats.svg_bytes(layout)))
    layers = [layer for layer in svg if layer.id != "Canvas"]
    names = [layer.values["{http://www.inkscape.org/namespaces/inkscape}label"] for layer in layers]
    assert names == [element.label for element in layout.elements]
    assert [layer[0].bbox() for layer in layers] == [element.box.edges for element in layout.elements]
    assert (len({layer.id for layer in layers}), svg.width, svg.height) == (len(layers), layout.width, layout.height)


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("svg", {'inkscape:label="card"': 'inkscape:label="modal" transform="translate(7)"'}),
        ("excalidraw", {'"originalText": "card"': '"originalText": "modal"', '"x": 13,': '"x": 20,'}),
        ("drawio", {'label="card"': 'label="modal"', 'x="13"': 'x="20"'}),
        ("dxf", {"  1\ncard\n": "  1\nmodal\n", "\n0.13\n": "\n0.2\n", "\n1.13\n": "\n1.2\n"}),
    ],
)
def test_changes_made_in_another_program_count(tmp_path, name, edits):
    path = written(tmp_path, name, screen(Element("card", (13, 50, 100, 60))))
    text = path.read_text().replace("1.1300000000000001", "1.13")
    for old, new in edits.items():
        text = text.replace(old, new)
    path.write_text(text)
    assert layoutstudio.read(path) == [screen(Element("modal", (20, 50, 100, 60)))]


def dxf_tags(path):
    """A reader that shares nothing with the library that wrote the file."""
    lines = [line.strip() for line in path.read_text("utf-8").splitlines()]
    return list(zip(map(int, lines[::2]), lines[1::2], strict=True))


@pytest.mark.parametrize(
    ("units", "one", "code", "metric", "word"),
    [
        ("m", 1, 6, 1, "metres"),
        ("cm", 0.01, 5, 1, "centimetres"),
        ("ft", 0.3048, 2, 0, "feet"),
        ("px", 0.02, 6, 1, "metres"),
    ],
)
def test_a_room_in_dxf_measures_4_by_3_metres_in_the_declared_unit(tmp_path, units, one, code, metric, word):
    room = Element("bedroom", (0, 0, 4 / one, 3 / one))
    layout = Layout(5 / one, 5 / one, [room], "ui" if units == "px" else "floorplan", units=units)
    (note,) = formats.save(path := tmp_path / "room.dxf", layout, metres_per_unit=one)
    tags = dxf_tags(path)
    header = {name: int(tags[tags.index((9, name)) + 1][1]) for name in ("$INSUNITS", "$MEASUREMENT")}
    line = tags[tags.index((0, "LWPOLYLINE")) :]
    xs, ys = ([float(value) for key, value in line if key == axis][:4] for axis in (10, 20))
    metres = {6: 1, 5: 0.01, 2: 0.3048}[header["$INSUNITS"]]
    assert ((max(xs) - min(xs)) * metres, (max(ys) - min(ys)) * metres) == pytest.approx((4, 3))
    assert min(ys) * metres == pytest.approx(2)  # at the top of the canvas, with y upward
    assert (header, f"in {word};" in note) == ({"$INSUNITS": code, "$MEASUREMENT": metric}, True)


def test_pixels_need_a_scale_for_dxf(tmp_path):
    with pytest.raises(formats.NeedsScale, match=r"a\.dxf: .*scale"):
        formats.save(tmp_path / "a.dxf", sample(SIGN_IN))
    assert not list(tmp_path.iterdir())


def test_dxf_has_layers_and_dimensions_and_needs_no_repair(tmp_path):
    drawing, audit = recover.readfile(written(tmp_path, "dxf", FLAT))
    assert (audit.errors, audit.fixes) == ([], [])
    space = drawing.modelspace()
    layers = [line.dxf.layer for line in space.query("LWPOLYLINE")]
    assert layers[:4] == ["A-FLOR-OTLN", "A-AREA-BEDROOM", "A-AREA-KITCHEN", "A-WALL"]
    lengths = [dimension.get_measurement() for dimension in space.query("DIMENSION")]
    assert lengths == pytest.approx([4, 3, 7, 1.5, 1.5, 1, 2, 4, 3])
    assert [text.dxf.text for text in space.query("TEXT")][:4] == ["Guests", "10.3 m²", "Kitchen", "6.1 m²"]
    assert drawing.header["$DIMTXT"] == drawing.dimstyles.get("Standard").dxf.dimtxt < 0.2
    _, swing = space.query("INSERT").first.virtual_entities()
    ends = {tuple(round(value, 6) for value in end.vec2) for end in (swing.start_point, swing.end_point)}
    assert ends == {(1.9, 1.05), (1, 0.15)}


@pytest.mark.parametrize(("scale", "ratio", "paper", "across"), [(None, 50, "A4", 297), (30, 30, "A3", 420)])
def test_a_plan_prints_to_its_stated_scale(tmp_path, scale, ratio, paper, across):
    page, text = page_of_pdf(written(tmp_path, "pdf", FLAT, scale=scale))
    assert f"1:{ratio} on {paper}" in text
    assert page.get_width() * 25.4 / 72 == pytest.approx(across, abs=0.01)
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in {drawn.type for drawn in page.get_objects()}
    image = page.render(4 * 25.4 / 72).to_pil()  # 4 pixels a millimetre
    left, _, right, _ = dark(image.crop((50, 50, image.width - 320, image.height - 50)), 48)  # only walls are so dark
    assert (right - left) / 4 == pytest.approx(1000 * (7 + OUTER_WALL) / ratio, abs=0.6)


def test_a_plan_too_large_for_its_scale_is_refused(tmp_path):
    with pytest.raises(LayoutError, match="larger than A0"):
        written(tmp_path, "pdf", FLAT, scale=2)


def test_a_pdf_has_a_page_for_each_layout_in_any_script(tmp_path):
    other = screen(*(Element(word, (0, 50 * n, 300, 40)) for n, word in enumerate(["кухня", "厨房", "مطبخ", "🛋"])))
    path = written(tmp_path, "pdf", [sample(ARTICLE), other])
    assert page_of_pdf(path)[0].get_size() == pytest.approx((sample(ARTICLE).width, sample(ARTICLE).height), abs=0.01)
    assert (len(pypdfium2.PdfDocument(path)), "кухня" in page_of_pdf(path, 1)[1]) == (2, True)


def test_png_shows_each_look_where_its_element_is():
    layout = screen(Element("text button", (100, 200, 160, 44)), Element("icon", (20, 20, 24, 24)))
    image = Image.open(io.BytesIO(formats.png_bytes(layout))).convert("RGB")
    red, _, blue = image.getpixel((220, 444))
    assert (image.size, image.getpixel((190, 444)), blue > red + 100) == ((720, 1200), (255, 255, 255), True)
    left, top, right, bottom = dark(image.crop((0, 0, 200, 200)), 200)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((64, 64), abs=1.5)


@pytest.mark.parametrize("name", ["png", "pdf"])
def test_a_kits_art_is_stretched_and_flipped(tmp_path, home, name):
    (kit := home / "kits" / "pictures").mkdir(parents=True)
    shutil.copy(Path(find_kit("document").folder) / "kit.toml", kit)
    with (kit / "kit.toml").open("a") as settings_file:
        settings_file.write('\n[[labels]]\nname = "half"\nart = "half.svg"\n')
    (kit / "half.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect width="1" height="2"/></svg>'
    )
    path = written(tmp_path, name, Layout(200, 100, [Element("half", (20, 10, 160, 40), flip=True)], "pictures"))
    image = Image.open(path) if name == "png" else page_of_pdf(path)[0].render(2).to_pil()
    assert dark(image, 128) == pytest.approx((200, 20, 360, 100), abs=1)


def test_excalidraw_binds_text_both_ways_inside_a_frame(tmp_path):
    box, text, frame = json.loads(written(tmp_path, "excalidraw", sample(SIGN_IN, [0])).read_bytes())["elements"]
    assert (box["boundElements"], text["containerId"]) == ([{"id": text["id"], "type": "text"}], box["id"])
    assert box["frameId"] == text["frameId"] == frame["id"]


def test_a_layout_whose_kit_is_missing_is_still_drawn(tmp_path):
    (note,) = formats.save(tmp_path / "a.svg", replace(sample(SIGN_IN), kit="poster"))
    assert "'poster' is not installed" in note
    assert layoutstudio.read(tmp_path / "a.svg")[0].kit == "poster"


@pytest.mark.parametrize("name", WRITTEN)
def test_a_failed_export_leaves_the_old_file(tmp_path, monkeypatch, name):
    (path := tmp_path / f"out{WRITTEN[name].suffixes[0]}").write_text("precious")
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(LayoutError, match="cannot be written: the file is read-only"):
        written(tmp_path, name, FLAT if name == "csv" else sample(ARTICLE, [0]))
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "precious")]
