"""Other programs' files. The samples are our own, written the way that those programs write."""

import base64
import io
import json
import zlib
from pathlib import Path

import pytest
from PIL import Image

import layoutstudio
from layoutstudio import LayoutError, formats
from layoutstudio.formats.diagrams import drawio_reader
from layoutstudio.formats.io import parsing

SAMPLES = Path(__file__).with_name("samples")
# For each sample: its format, each page's size and elements, and what was left out.
EXPECTED = {
    "figma.svg": (
        "svg",
        [
            (360, 640),
            ("Toolbar", 0, 0, 360, 56),
            ("Icon", 16, 16, 24, 24),
            ("image", 200, 80, 160, 100),
            ("Text Button", 32, 400, 296, 44, "Continue"),
            ("Text Button", 32, 460, 100, 40),
            ("Фото", 70, 220, 60, 60),
            (None, 200, 220, 50, 60),
        ],
        "1 line",
    ),
    "inkscape.svg": (
        "svg",
        [
            (480, 960),
            ("figure", 40, 80, 160, 120),
            ("figure", 240, 80, 160, 120),
            ("table", 40, 400, 160, 80),
            ("Küche", 40, 600, 160, 160),
            ("mark", 400, 800, 40, 40),
        ],
        "1 hidden layer or shape",
    ),
    "penpot.svg": (
        "svg",
        [(400, 300), ("Card", 20, 20, 200, 100), (None, 240, 20, 80, 40), ("text", 20, 200, 150, 24, "Hello")],
        "",
    ),
    "sketch.excalidraw": (
        "excalidraw",
        [
            (360, 640),
            ("text button", 20, 20, 200, 50),
            (None, 90, 160, 20, 100),
            ("text", 20, 300, 90, 25, "Привет"),
            (360, 640),
            (None, 10, 10, 80, 60),
        ],
        "1 arrow",
    ),
    "pages.drawio": (
        "drawio",
        [
            (400, 700),
            ("list item", 100, 200, 200, 100),
            ("a<b", 290, 240, 20, 20),
            ("button", 20, 600, 150, 50, "Continue"),
            (160, 130),
            ("厨房 100%", 0, 0, 120, 60),
            ("text", 100, 100, 60, 30, "Hello"),
        ],
        "1 connector, 1 hidden layer or shape",
    ),
    "pages.coco.json": (
        "coco",
        [
            (200, 100),
            ("Page-footer", 10, 20, 30, 40),
            ("Figure", 0, 0, 40, 30),
            (100, 200),
            ("Figure", 10, 10, 50, 70),
            ("Page-footer", 0, 0, 30, 30),
            (50, 50),
        ],
        "1 annotation without a box or an image (saving as COCO keeps them)",
    ),
    "labelme.json": (
        "labelme",
        [(100, 200), ("title", 10, 10, 80.5, 20), ("厨房", 0, 50, 40, 40), ("stamp", 60, 60, 20, 20)],
        "1 line or point (saving as labelme keeps them)",
    ),
    "voc/Annotations/a.xml": ("voc", [(100, 200), ("table", 10, 20, 50.5, 70)], ""),
    "rico.json": (
        "rico",
        [(1440, 2560), ("text button", 100, 200, 400, 140, "Go"), ("image", 1000, 400, 440, 500)],
        "1 plain container, 2 views off the screen or without a size, 2 invisible views",
    ),
    "rico-semantic.json": (
        "rico",
        [(1440, 2560), ("List Item", 0, 300, 1440, 200), ("On/Off Switch", 1200, 350, 200, 100)],
        "",
    ),
    "window_dump.xml": (
        "uiautomator",
        [
            (1080, 2400),
            ("list item", 0, 200, 1080, 200),
            ("icon", 0, 250, 80, 100),
            ("text", 120, 250, 580, 100, "Tea & cake"),
        ],
        "1 plain container, 1 invisible view",
    ),
}


def summary(layouts):
    return [
        row
        for layout in layouts
        for row in [
            (layout.width, layout.height),
            *((e.label, *e.box, *[e.name] * bool(e.name)) for e in layout.elements),
        ]
    ]


def picture(path, size=(100, 200), **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, "white").save(path, **options)
    return path


@pytest.mark.parametrize("name", EXPECTED)
def test_another_programs_file(name):
    layouts, format, notes = formats.load(SAMPLES / name)
    kind, rows, left_out = EXPECTED[name]
    assert (format.name, summary(layouts)) == (kind, rows)
    assert notes == [f"Left out: {left_out}."] * bool(left_out)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, name):
    data = b"\xef\xbb\xbf\n" + (SAMPLES / name).read_bytes() + b"\n\n"
    (path := tmp_path / f"план 1{Path(name).suffix.upper()}").write_bytes(data.replace(b"\n", b"\r\n"))
    assert summary(layoutstudio.read(path)) == EXPECTED[name][1]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_truncated_file_gets_one_line_with_the_place(tmp_path, name):
    text = (SAMPLES / name).read_text("utf-8")
    (path := tmp_path / Path(name).name).write_text(text[: len(text) * 2 // 3], "utf-8")
    with pytest.raises(LayoutError, match=r"^[^\n]*truncated[^\n]*line \d+[^\n]*$") as refusal:
        layoutstudio.read(path)
    assert str(refusal.value).startswith(f"{path}: ")


@pytest.mark.parametrize(
    ("sample", "name"), [("sketch.excalidraw", "a.json"), ("pages.coco.json", "a.json"), ("pages.drawio", "a.xml")]
)
def test_a_shared_suffix_is_told_by_content(tmp_path, sample, name):
    (tmp_path / name).write_bytes((SAMPLES / sample).read_bytes())
    assert formats.load(tmp_path / name).format.name == EXPECTED[sample][0]


def test_shapes_that_are_not_rectangles_keep_their_corners():
    assert layoutstudio.read(SAMPLES / "inkscape.svg")[0].elements[3].polygon == (
        (40, 600), (200, 600), (200, 680), (120, 680), (120, 760), (40, 760),
    )  # fmt: skip
    assert layoutstudio.read(SAMPLES / "sketch.excalidraw")[1].elements[0].polygon == ((50, 10), (90, 70), (10, 70))
    assert layoutstudio.read(SAMPLES / "pages.coco.json")[0].elements[1].polygon == ((0, 0), (40, 0), (0, 30))


def test_a_whole_file_gets_one_kit_and_pixels_are_never_a_plan(tmp_path):
    assert {layout.kit for layout in layoutstudio.read(SAMPLES / "pages.coco.json")} == {"document"}
    assert layoutstudio.read(picture(tmp_path / "square.png", (500, 500)))[0].kit != "floorplan"


def test_a_picture_opens_as_an_empty_page_the_right_way_up(tmp_path):
    (exif := Image.Exif())[0x0112] = 6
    photo = picture(tmp_path / "фото.JPG", (40, 30), exif=exif)
    (page,), format, _ = formats.load(photo)
    assert (page.width, page.height, page.elements, format.saves_back) == (30, 40, (), False)
    assert (page.underlay.path, page.underlay.box, formats.picture_size(photo)) == (str(photo), page.canvas, (30, 40))


def test_a_folder_of_pictures_is_a_set_in_natural_order(tmp_path):
    for name in ("page 10.png", "page 2.jpeg", ".hidden.png"):
        picture(tmp_path / name)
    (tmp_path / "README.txt").write_text("Scans")
    assert [page.extra["id"] for page in layoutstudio.read(tmp_path)] == ["page 2", "page 10"]


def packed(data):
    deflater = zlib.compressobj(wbits=-15)
    return (
        f"<mxfile><diagram>{base64.b64encode(deflater.compress(data) + deflater.flush()).decode()}</diagram></mxfile>"
    )


def coco(**annotation):
    image, category = {"id": 1, "width": 9, "height": 9}, {"id": 1, "name": "a"}
    annotation = {"image_id": 1, "category_id": 1, "bbox": [0, 0, 1, 1], **annotation}
    return json.dumps({"images": [image], "categories": [category], "annotations": [annotation]})


ENTITY = '<!DOCTYPE a [<!ENTITY secret SYSTEM "secret.txt">]>'
BAD = [
    ("a.svg", f"{ENTITY}<svg><text>&secret;</text></svg>", "entities"),
    ("a.xml", f"{ENTITY}<annotation><filename>&secret;</filename></annotation>", "entities"),
    ("a.drawio", packed(f"{ENTITY}<mxGraphModel/>".encode()), "page 1: it declares XML entities"),
    ("a.svg", "<svg>" + "<g>" * 300, "deeper than the limit of 200"),
    ("a.svg", '<svg><g id="a"><use href="#a"/></g></svg>', "deeper than the limit"),
    ("a.svg", '<svg><rect id="r" width="wide"/></svg>', "the width of <rect id='r'> is 'wide'"),
    ("a.svg", '<svg><path d="M 1 1 L 5"/></svg>', "path of a <path> is malformed"),
    ("a.svg", "<html/>", "starts with <html>"),
    ("a.svg", "", "empty"),
    ("a.xml", "<feed/>", "starts with <feed>"),
    ("a.xml", "<annotation><object><bndbox><xmin>nan</xmin></bndbox></object></annotation>", "object 1: xmin is nan"),
    ("a.xml", "<annotation/>", "width and height are missing"),
    ("a.xml", '<hierarchy><node bounds="wide"/></hierarchy>', "are 'wide'"),
    ("a.drawio", "<mxfile><diagram>not packed</diagram></mxfile>", "page 1: its compressed data is damaged"),
    ("a.json", coco(bbox=[1, 2, 3]), "annotation 1: a bbox is 4 numbers"),
    ("a.json", coco(category_id=8), "annotation 1: its category 8 is not"),
    ("a.json", '{"shapes": [{"points": "none"}]}', "shape 1: Expected `array`"),
    ("a.json", '{"bounds": [0,0,9,9], "children": [' * 210 + "]}" * 210, "deeper than the limit of 200"),
    ("a.excalidraw", '{"elements": [{"type": "rectangle", "x": "left", "y": 0}]}', "element 1: Expected `float`"),
    ("a.txt", "0 0.5 0.5 0.1 0.1\n0 0.5 0.5\n", "line 2: it has 3 values"),
    ("a.txt", "0 120 80 30 40", "line 1: YOLO's values are shares"),
    ("a.txt", "0 .5 .5 .1 .1\n" * 10_001, "limit of 10,000"),
    ("a.dxf", "Dear reader", "not a DXF drawing"),
    ("a.dxf", "0\nSECTION\n2\nENTITIES\n0\nLWPOLYLINE\n90\n", "damaged or truncated"),
    ("a.png", "Dear reader", "not a picture"),
    ("a.pdf", "%PDF", "it is not a PDF"),
    ("a.fig", "", "the name must end in"),
]


@pytest.mark.parametrize(("name", "text", "cause"), BAD, ids=[f"{name} {cause}" for name, _, cause in BAD])
def test_bad_input_gets_one_line(tmp_path, name, text, cause):
    (path := tmp_path / name).write_text(text)
    with pytest.raises(LayoutError) as refusal:
        layoutstudio.read(path)
    message = str(refusal.value)
    assert message.startswith(f"{path}: ")
    assert cause in message.removeprefix(str(path))
    assert "\n" not in message


@pytest.mark.parametrize("name", ["a.svg", "a.xml", "a.drawio", "a.excalidraw", "a.dxf", "a.txt", "a.json"])
def test_a_file_past_the_limit_is_refused_unread(tmp_path, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate((parsing.MAX_SET if name == "a.json" else parsing.MAX_FILE) + 1)
    with pytest.raises(LayoutError, match="more than the limit"):
        layoutstudio.read(tmp_path / name)


def test_small_files_that_unfold_into_huge_ones_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(drawio_reader, "MAX_FILE", 2**20)
    (tmp_path / "a.drawio").write_text(packed(b" " * 2**21))
    with pytest.raises(LayoutError, match="unpack to more than the limit"):
        layoutstudio.read(tmp_path / "a.drawio")
    doubling = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(40))
    (tmp_path / "a.svg").write_text(f'<svg><rect id="g0" width="1" height="1"/>{doubling}</svg>')
    with pytest.raises(LayoutError, match="limit of 100,000 shapes"):
        layoutstudio.read(tmp_path / "a.svg")
    Image.new("1", (1, 1)).save(data := io.BytesIO(), "PNG")
    header = b"IHDR" + (9000).to_bytes(4) * 2 + data.getvalue()[24:29]
    (tmp_path / "a.png").write_bytes(
        data.getvalue()[:12] + header + zlib.crc32(header).to_bytes(4) + data.getvalue()[33:]
    )
    with pytest.raises(LayoutError, match="limit of 64 million pixels"):
        layoutstudio.read(tmp_path / "a.png")


def test_a_damaged_kit_of_the_users_does_not_keep_other_programs_files_from_opening(home):
    (home / "kits" / "mine").mkdir(parents=True)
    (home / "kits" / "mine" / "kit.toml").write_text("version = ")
    assert layoutstudio.read(SAMPLES / "figma.svg")[0].kit == "ui"


def test_coco_ids_that_went_through_a_table_of_numbers_still_match(tmp_path):
    record = json.loads((SAMPLES / "pages.coco.json").read_text("utf-8"))
    for annotation in record["annotations"]:
        annotation |= {key: float(annotation[key]) for key in ("image_id", "category_id") if key in annotation}
    (tmp_path / "a.json").write_text(json.dumps(record))
    assert summary(layoutstudio.read(tmp_path / "a.json")) == summary(layoutstudio.read(SAMPLES / "pages.coco.json"))


def test_an_opening_is_known_whatever_its_case_or_separator(tmp_path):
    openings = [{"label": label, "box": [0, 0, 1, 0.2]} for label in ("Front_Door", "WINDOW", "hatch")]
    (tmp_path / "a.json").write_text(json.dumps({"width": 8, "height": 6, "elements": [], "openings": openings}))
    assert [o.label for o in layoutstudio.read(tmp_path / "a.json")[0].openings] == ["front door", "window", "hatch"]
