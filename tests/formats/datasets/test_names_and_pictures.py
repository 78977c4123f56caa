"""A file of labels has its picture's name and folder, and every picture counts, the right way up."""

import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import layoutstudio
from layoutstudio import formats
from layoutstudio.drawing.pictures import PICTURE_FORMATS, open_upright
from layoutstudio.editor.qt import underlay
from tests.formats.datasets.helpers import coco, loaded, moved, names_in, rows, turned_picture
from tests.formats.test_datasets import save_back
from tests.formats.test_reading import picture

KINDS = [("yolo", "labels/", ".txt"), ("voc", "Annotations/", ".xml"), ("labelme", "", ".json")]


@pytest.mark.parametrize(("format", "folder", "suffix"), KINDS)
def test_labels_have_their_pictures_names_and_subfolders(convert, format, folder, suffix):
    def written(source):
        out = f"out-{Path(source).stem}"
        assert "another page" not in convert(source, out, "--to", format)
        return [
            name.removeprefix(folder).removesuffix(suffix) for name in names_in(out, suffix) if "classes" not in name
        ]

    assert written("no_pictures.json") == ["home@2x", "scan (1)"]
    assert written("same_pics/set.json") == ["a/001", "b/001"]
    odd = ["a.b.c.png", "Straße & Söhne, #1's.png", "x" * 100 + ".png", "表/一.png"]
    assert written(coco("odd.json", pictures=odd)) == sorted(name.removesuffix(".png") for name in odd)
    assert written(coco("far.json", pictures=["C:\\scans\\a\\1.png", "C:\\scans\\b\\1.png"])) == ["a/1", "b/1"]


def test_files_name_the_picture_that_their_source_named(convert):
    convert("no_pictures.json", "out.voc")
    convert("out.voc", "out.labelme")
    convert("out.labelme", "out.coco.json")
    assert [image["file_name"] for image in loaded("out.coco.json")["images"]] == ["home@2x.png", "scan (1).jpg"]


def test_the_parts_of_a_set_stay_apart(convert):
    convert(coco("parts.json", pictures=["train/images/1.png", "valid/images/1.png"]), "out.yolo")
    assert names_in("out.yolo", "1.txt") == ["train/labels/1.txt", "valid/labels/1.txt"]
    assert 'val: "valid/images"' in Path("out.yolo/data.yaml").read_text()


def test_labels_deep_in_a_set_find_their_own_pictures(convert):
    names = ["x/y/z/1.png", "x/y/w/1.png"]
    convert(coco("deep.json", {"bbox": [1, 2, 30, 40]}, pictures=names), "out.yolo")
    shown = [str(picture(Path("out.yolo/images", name).absolute(), (400, 200))) for name in reversed(names)]
    pages = layoutstudio.read("out.yolo")
    assert ([page.underlay.path for page in pages], pages[1].elements[0].label) == (shown, "thing")


def test_a_clash_is_named(convert):
    said = convert(coco("clash.json", pictures=["a.jpg", "a.png"]), "out.yolo")
    assert "'a.txt' is another page's, so this page is in 'a-2.txt'" in said


def test_an_unlabelled_picture_is_a_page_even_if_a_labelled_one_has_its_name(sets):
    for name in ("JPEGImages/a.png", "JPEGImages/more/a.jpg", "SegmentationClass/a.png"):
        picture(sets / "voc" / name)
    pages = {Path(x.underlay.path).relative_to(sets / "voc/JPEGImages").as_posix(): x for x in layoutstudio.read("voc")}
    assert {name: len(x.elements) for name, x in pages.items()} == {"a.jpg": 1, "a.png": 0, "more/a.jpg": 0, "b.jpg": 1}


def test_every_picture_format_is_a_page_and_is_shown(tmp_path, qapp):
    ends = ".png .JPG .jfif .tif .tiff .bmp .webp .gif .avif .jp2 .ppm .tga .pcx .qoi .sgi .dds"
    for number, end in enumerate(ends.split()):
        picture(tmp_path / f"{number}{end}", (40, 20))
    (tmp_path / "phone.heic").touch()
    pages, _, notes = formats.load(tmp_path)
    assert [(page.width, page.height) for page in pages] == [(40, 20)] * 16
    assert not any(underlay.fault_of(page.underlay) for page in pages)
    assert notes == ["Left out: 1 picture in HEIC or JPEG XL, which cannot be read."]


def test_the_formats_are_all_that_pillow_decodes_by_itself():
    Image.init()
    with_suffix = {name for name in Image.registered_extensions().values() if name in Image.OPEN}
    assert with_suffix - PICTURE_FORMATS.keys() == {"BUFR", "EPS", "GRIB", "HDF5", "IPTC", "MPEG", "WMF"}
    assert PICTURE_FORMATS.keys() <= with_suffix


def test_a_scan_of_16_bits_is_not_white(tmp_path):
    Image.fromarray(np.array([[1000, 30000, 60000]], np.uint16)).save(path := tmp_path / "a.tif")
    assert np.asarray(open_upright(str(path)))[0, :, 0].tolist() == pytest.approx([4, 127, 255], abs=1)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tif", ".avif"])
@pytest.mark.parametrize("orientation", [3, 6, 8])
def test_an_exif_turn_is_honoured_by_the_page_and_by_its_underlay(tmp_path, qapp, suffix, orientation):
    (exif := Image.Exif())[0x0112] = orientation
    (image := Image.new("RGB", (40, 20), "white")).paste("black", (0, 0, 10, 10))
    image.save(path := tmp_path / f"a{suffix}", exif=exif)
    (page,) = layoutstudio.read(path)
    shown = underlay._small(page.underlay)
    assert (page.width, page.height) == (shown.width(), shown.height()) == ((40, 20) if orientation == 3 else (20, 40))
    assert shown.pixelColor(*{3: (37, 17), 6: (17, 2), 8: (2, 37)}[orientation]).lightness() < 40


def test_a_pngs_turn_may_follow_its_pixels(tmp_path):
    (exif := Image.Exif())[0x0112] = 6
    data, chunk = picture(path := tmp_path / "a.png", (40, 20)).read_bytes(), b"eXIf" + exif.tobytes()[6:]
    path.write_bytes(data[:-12] + (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + data[-12:])
    assert formats.picture_size(path) == open_upright(str(path)).size == (20, 40)


def test_a_size_stated_without_the_turn_gives_an_upright_page(convert):
    assert "EXIF" in convert("exif_coco/set.json", "out.yolo")
    assert rows("out.yolo/labels/p.txt") == [[0, 0.5, 0.8125, 0.5, 0.125]]
    assert [(page.width, page.height) for page in layoutstudio.read("exif_coco/set.json")] == [(200, 400)]


@pytest.mark.parametrize(
    ("orientation", "box"),
    [(5, (10, 300, 20, 50)), (6, (170, 300, 20, 50)), (7, (170, 50, 20, 50)), (8, (10, 50, 20, 50))],
)
def test_boxes_drawn_on_the_stored_pixels_turn_with_them_and_back(convert, orientation, box):
    turned_picture("raw/p.jpg", orientation)
    path = coco("raw/set.json", {"bbox": [300, 10, 50, 20], "keypoints": [325, 20, 2]})
    before, (page,) = path.read_bytes(), layoutstudio.read(path)
    assert (page.width, page.height, page.elements[0].box) == (200, 400, box)
    convert(path, "out.labelme.json")
    assert loaded("out.labelme.json")["shapes"][1]["points"] == [list(page.elements[0].box.centre)]
    save_back(path)
    assert path.read_bytes() == before
    save_back(path, lambda pages: [moved(pages[0])])
    assert layoutstudio.read(path)[0].elements[0].box == (box[0] + 1, *box[1:])


def test_a_traced_design_goes_out_in_its_pictures_pixels(convert):
    for name in ("a.labelme.json", "a.coco.json", "a.xml"):
        assert "picture's pixels" in convert("traced/design.json", f"traced/{name}")
    labelme, whole, voc = (
        loaded("traced/a.labelme.json"),
        loaded("traced/a.coco.json"),
        ElementTree.parse("traced/a.xml"),
    )
    assert (labelme["imageWidth"], labelme["imageHeight"]) == (1080, 1800)
    assert labelme["shapes"][0]["points"] == [[0, 0], [1080, 180]]
    assert (whole["images"][0]["height"], whole["annotations"][0]["bbox"]) == (1800, [0, 0, 1080, 180])
    assert (voc.findtext("size/width"), voc.findtext("object/bndbox/ymax")) == ("1080", "180")


def test_a_picture_that_covers_part_of_the_canvas(convert):
    Path("traced/part.json").write_text(
        '{"width": 900, "height": 900, "underlay": {"path": "shot.png", "box": [100, 50, 360, 600]},'
        ' "elements": [{"label": "text", "box": [100, 50, 180, 300]}]}'
    )
    convert("traced/part.json", "traced/shot.txt")
    assert rows("traced/shot.txt") == [[0, 0.25, 0.25, 0.5, 0.5]]


def test_a_set_whose_pictures_were_shrunk_says_so_and_keeps_its_own_size(convert):
    picture(Path("small/p.jpg"), (200, 100))
    before = (path := coco("small/set.json", {"bbox": [10, 20, 30, 40]})).read_bytes()
    assert "another size" in convert(path, "out.labelme.json")
    assert loaded("out.labelme.json")["shapes"][0]["points"] == [[5, 10], [20, 30]]
    save_back(path)
    assert path.read_bytes() == before


def test_a_picture_is_found_however_its_accents_are_stored(sets):
    picture(Path("mac/Ku\u0308che.jpg"), (400, 200))
    assert layoutstudio.read(coco("mac/set.json", pictures=["K\u00fcche.jpg"]))[0].underlay


def test_a_damaged_picture_is_named_and_the_others_are_read(sets):
    Path("voc/JPEGImages/c.jpg").write_text("no picture")
    pages, _, notes = formats.load("voc")
    assert (len(pages), "c.jpg: it is not a picture" in notes[0]) == (2, True)
