"""A PDF as a set of pages, and what exports make of a set under review."""

import json
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image, ImageOps
from pycocotools.coco import COCO

import layoutstudio
from layoutstudio import Box, Element, LayoutError, formats
from layoutstudio.formats.io import pdf_pages
from layoutstudio.layout import review
from layoutstudio.layout.model import Review
from tests.documents import report, write_report

BOX, GHOST = Element("Heading", (80, 80, 400, 30)), review.as_ghost(Element("Paragraph", (80, 160, 600, 90)), 0.4)


@pytest.fixture
def pdf(tmp_path):
    return write_report(tmp_path / "report.pdf", 4)


@pytest.fixture
def reviewed(pdf):
    """Confirmed, confirmed to be empty, proposed and untouched."""
    first, second, third, fourth = layoutstudio.read(pdf)
    pages = [review.confirmed(first.adding([BOX])), review.confirmed(second)]
    pages += [review.proposed(third.adding([BOX]), [GHOST]), review.with_state(fourth)]
    layoutstudio.write(path := pdf.with_name("work.jsonl"), pages)
    return path


def test_each_page_is_a_layout_that_a_file_of_ours_can_name(pdf):
    pages = layoutstudio.read(pdf)
    assert [(x.width, x.height, x.kit, x.underlay.page) for x in pages] == [
        (839, 1191, "document", n) for n in (1, 2, 3, 4)
    ]
    layoutstudio.write(saved := pdf.with_name("saved.jsonl"), pages)
    assert json.loads(saved.read_text().splitlines()[1])["underlay"] == {
        "path": "report.pdf",
        "box": [0, 0, 839, 1191],
        "page": 2,
    }
    assert layoutstudio.read(saved) == pages


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_words_lie_on_their_ink_however_the_page_is_turned_and_cropped(pdf, turn):
    document = pypdfium2.PdfDocument(report(4))
    document[0].set_rotation(turn)
    document[0].set_cropbox(20, 10, 400, 580)
    document.save(pdf)
    underlay = layoutstudio.read(pdf)[0].underlay
    picture, words = pdf_pages.render(underlay), pdf_pages.words(underlay)
    assert picture.size == underlay.box[2:]
    assert Box.around(word.box for word in words).edges == pytest.approx(ImageOps.invert(picture).getbbox(), abs=2)
    by_text = {word.text: word for word in words}
    assert [(round(by_text[text].size), by_text[text].bold) for text in ("Chapter", "Lorem")] == [
        (36, True),
        (22, False),
    ]


def test_a_pdf_beside_labels_is_no_part_of_the_set_but_a_folder_of_them_is_one(pdf):
    write_report(pdf.with_name("second.pdf"), 4)
    assert len(layoutstudio.read(pdf.parent)) == 8
    Image.new("RGB", (40, 60)).save(pdf.with_name("scan.png"))
    assert [layout.extra["id"] for layout in layoutstudio.read(pdf.parent)] == ["scan"]


ENCRYPTED = b"/Encrypt <</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>> /Root" % (b"o" * 32, b"u" * 32)
TWO_PAGES = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 2/Kids[9 0 R 3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 14400 7200]>> endobj
trailer <</Root 1 0 R>>"""


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "damaged"), (b"%PDF-1.7\nno more", "damaged"), (TWO_PAGES.replace(b"/Root", ENCRYPTED), "encrypted")],
)
def test_a_pdf_that_cannot_be_opened_is_named_with_the_cause(run, pdf, data, cause):
    pdf.write_bytes(data)
    status, _, errors = run("convert", pdf, pdf.with_name("out.jsonl"))
    assert (status, errors.count("\n")) == (1, 1) and "report.pdf" in errors and cause in errors


def test_a_damaged_page_costs_neither_the_others_nor_its_labels(pdf):
    pdf.write_bytes(TWO_PAGES)
    (damaged, poster), _, notes = formats.load(pdf)
    assert notes == ["In report.pdf, page 1 is damaged."] and (poster.width, poster.height) == (4096, 2048)
    notes = formats.save(out := pdf.with_name("out.coco.json"), [damaged.adding([BOX]), poster])
    assert "report.pdf: page 1: the page is damaged; its labels are written without the picture." in notes[0]
    assert [(len(x.elements), bool(x.underlay)) for x in layoutstudio.read(out)] == [(1, False), (0, True)]


def test_a_damaged_picture_in_a_yolo_set_costs_no_labels(pdf):
    layoutstudio.write(out := pdf.with_name("out.yolo"), [page.adding([BOX]) for page in layoutstudio.read(pdf)[:2]])
    (out / "images" / "report-0001.png").write_bytes(b"no picture")
    pages, _, (note,) = formats.load(out)
    assert [len(page.elements) for page in pages] == [1, 1] and "report-0001.png: it is not a picture" in note


def test_a_pdf_is_never_written_over_its_own_pages(pdf):
    with pytest.raises(LayoutError, match="picture under a page"):
        layoutstudio.write(pdf, layoutstudio.read(pdf))
    assert pdf.read_bytes() == report(4)


def test_an_export_takes_the_confirmed_pages_with_their_pictures(run, reviewed):
    status, _, errors = run("convert", reviewed, out := reviewed.with_name("out.coco.json"))
    assert status == 0 and "Left out 2 pages that are not confirmed." in errors
    coco = COCO(out)
    assert [Image.open(out.parent / "images" / x["file_name"]).size for x in coco.imgs.values()] == [(839, 1191)] * 2
    assert [x["bbox"] for x in coco.anns.values()] == [[80, 80, 400, 30]]
    assert b"review" not in out.read_bytes() and not formats.has_review(out)


@pytest.mark.parametrize(
    ("format", "pictures", "labels"),
    [("yolo", "images", "labels"), ("voc", "JPEGImages", "Annotations"), ("labelme", "", "")],
)
def test_unconfirmed_pages_go_too_if_asked(run, reviewed, format, pictures, labels):
    status, _, errors = run("convert", reviewed, out := reviewed.with_name(f"out.{format}"), "--unconfirmed")
    assert status == 0 and "includes 2 pages that are not confirmed" in errors
    assert len(list((out / pictures).glob("report-000?.png"))) == 4
    assert len([file for file in (out / labels).glob("report-000?.*") if file.suffix != ".png"]) == 4
    assert [[e.label for e in x.elements] for x in layoutstudio.read(out)] == [
        ["Heading"],
        [],
        ["Heading", "Paragraph"],
        [],
    ]


def test_an_export_of_nothing_is_refused_and_leaves_nothing(run, reviewed):
    layoutstudio.write(reviewed, layoutstudio.read(reviewed)[2:])
    status, _, errors = run("convert", reviewed, out := reviewed.with_name("out.yolo"))
    assert status == 1 and "--unconfirmed" in errors and not out.exists()


def test_a_set_that_was_never_under_review_exports_whole(run, reviewed):
    layoutstudio.write(reviewed, [review.labels_only(page) for page in layoutstudio.read(reviewed)])
    status, _, errors = run("convert", reviewed, out := reviewed.with_name("out.coco.json"))
    assert status == 0 and "confirmed" not in errors and len(layoutstudio.read(out)) == 4


@pytest.mark.parametrize("name", ["set.coco.json", "set.yolo", "set.voc", "set.labelme"])
def test_a_saved_set_keeps_its_review_outside_its_labels(reviewed, name):
    layoutstudio.write(path := reviewed.with_name(name), layoutstudio.read(reviewed))
    pages = layoutstudio.read(path)
    assert [page.review for page in pages] == [Review.CONFIRMED] * 2 + [Review.PROPOSED, Review.UNTOUCHED]
    assert review.ghosts(pages[2]) == [GHOST]
    next(reviewed.parent.rglob("*review.layoutstudio")).unlink()
    assert [len(page.elements) for page in layoutstudio.read(path)] == [1, 0, 1, 0]


def test_an_export_copies_pictures_and_replaces_no_other(tmp_path):
    for folder, shade in (("a", 0), ("b", 255)):
        (tmp_path / folder).mkdir()
        Image.new("L", (500, 200), shade).save(tmp_path / folder / "scan.png")
    pages = [layoutstudio.read(tmp_path / folder)[0].adding([BOX]) for folder in "ab"]
    for _ in range(2):
        notes = formats.export_layouts(out := tmp_path / "out.yolo", pages)
    assert "Another picture is called scan.png already, so this one is scan-2.png." in notes
    assert sorted(Image.open(x.underlay.path).getpixel((0, 0)) for x in layoutstudio.read(out)) == [0, 255]


def test_a_field_of_the_user_s_called_review_stays_theirs(tmp_path):
    record = {"version": 1, "width": 9, "height": 9, "review": "proposed", "elements": [{"confidence": "high"}]}
    (path := tmp_path / "old.json").write_text(json.dumps(record))
    (layout,) = layoutstudio.read(path)
    assert layout.review is None and layout.elements[0].confidence is None
    layoutstudio.write(path, newer := replace(layout, review=Review.CONFIRMED))
    assert layoutstudio.read(path) == [newer] and newer.extra["review"] == "proposed"
