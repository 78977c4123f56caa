from dataclasses import replace

import numpy as np
import pytest
import typst
from PIL import Image, ImageOps

import layoutstudio
from layoutstudio import Box, Element, Layout, LayoutError
from layoutstudio.engine.api import detect_like
from layoutstudio.engine.pictures import analysis
from layoutstudio.engine.pictures.atoms import AtomKind, Atoms
from layoutstudio.engine.pictures.priors import BlockRole, LineLink
from layoutstudio.engine.pictures.regions import find_regions
from layoutstudio.engine.pictures.typography import MEASURES
from layoutstudio.layout.model import Underlay
from layoutstudio.training.pages.rendering import scanned

from .pages import Page, assert_found, bare, manual_page

KIT_WORDS = {"heading": "title", "text": "text", "item": "list", "figure": "figure", "caption": "text"}
OWN_WORDS = {"header": "Kopf", "heading": "Titel", "text": "Absatz", "item": "Punkt", "figure": "Bild", "caption": "BU"}


@pytest.fixture(scope="module")
def label(tmp_path_factory):
    """Labels the same four pages in any manner. Their files stay, so each is analysed once."""
    folder, pages = tmp_path_factory.mktemp("pages"), [manual_page(seed) for seed in range(4)]
    return lambda **manner: [page.saved(folder / f"{n}.png", **manner) for n, page in enumerate(pages)]


def test_without_labelled_pages_the_classes_are_the_kits(label):
    page = label(together=["item"], **KIT_WORDS)[0]
    assert_found(layoutstudio.detect(bare(page)), page)


@pytest.mark.parametrize(
    "manner",
    [
        OWN_WORDS,
        OWN_WORDS | {"together": ["item"]},
        OWN_WORDS | {"together": ["figure", "caption"]},
        OWN_WORDS | {"header": None, "caption": None},
    ],
    ids=["every item", "whole lists", "caption in its figure", "headers and captions left out"],
)
def test_the_users_manner_is_followed(label, manner):
    *known, page = label(**manner)
    assert_found(layoutstudio.detect(bare(page), known), page, 0.75)


def test_the_users_padding_is_followed(label):
    *known, page = label(padding=6, **OWN_WORDS)
    assert_found(layoutstudio.detect(bare(page), known), page, 0.85)


def test_results_are_ghosts_in_reading_order_and_given_boxes_are_not_covered_again(label):
    *known, page = label(**OWN_WORDS)
    given = Element("mine", page.elements[2].box.grown(3), locked=True)
    first, *found = layoutstudio.detect(page.with_elements([given]), known).elements
    assert first == given
    assert [e.label for e in found] == [e.label for e in page.elements if e is not page.elements[2]]
    assert all(e.guessed and 0 < e.confidence <= 1 and not e.box.intersection(given.box) for e in found)
    assert layoutstudio.detect(page, known) == page


def test_only_the_users_classes_are_used_and_one_that_stands_in_is_doubtful(label, tmp_path):
    known = Page(9).heading().text().text().saved(tmp_path / "plain.png", heading="Titel", text="Absatz")
    found = layoutstudio.detect(bare(label()[0]), known).elements
    assert {e.label for e in found} == {"Titel", "Absatz"}
    assert next(e for e in found if e.box.height > 140).confidence < 0.6 < found[1].confidence


def test_a_logo_that_is_left_out_does_not_hide_figures(label, tmp_path):
    drawn = Page(8).heading().text().text()
    drawn.picture.paste(Image.effect_mandelbrot((60, 60), (-2, -1, 1, 1), 9), (600, 300))
    known = drawn.saved(tmp_path / "logo.png", **KIT_WORDS)
    assert "figure" in [e.label for e in layoutstudio.detect(bare(label()[0]), known).elements]


def test_listed_classes_are_told_by_their_names(label):
    found = detect_like(bare(label()[0]), classes=["Picture", "Paragraph", "Section-header"]).elements
    assert [e.label for e in found if e.label != "Paragraph"] == ["Section-header", "Picture"]


def test_two_columns(tmp_path):
    page = Page(5, columns=2).heading().text().text().text().next_column().text().heading().text().text()
    page = page.saved(tmp_path / "two.png", **KIT_WORDS)
    found = layoutstudio.detect(bare(page))
    assert_found(found, page)
    assert [e.box.x > 350 for e in found.elements] == [False] * 4 + [True] * 4


def test_a_grey_noisy_skewed_scan_is_learnt_from_and_detected(label, tmp_path):
    rng, scans = np.random.default_rng(4), []
    for number, page in enumerate(label(**OWN_WORDS)[:3]):
        picture, edges = scanned(Image.open(page.underlay.path), np.array([e.box.edges for e in page.elements]), rng)
        picture.save(file := tmp_path / f"{number}.png")
        elements = [e.at(Box.between(row[:2], row[2:])) for e, row in zip(page.elements, edges, strict=True)]
        scans.append(replace(page, elements=elements, underlay=replace(page.underlay, path=str(file))))
    assert_found(layoutstudio.detect(bare(scans[2]), scans[:2]), scans[2])


def test_dust_is_no_part_of_any_block(tmp_path):
    drawn = Page(7).heading().text().text()
    for spot in np.random.default_rng(0).integers(0, drawn.picture.size, (3000, 2)).tolist():
        drawn.draw.point(spot, "black")
    page = drawn.saved(tmp_path / "dusty.png", **KIT_WORDS)
    assert_found(layoutstudio.detect(bare(page)), page, 0.85)


def test_light_text_on_a_dark_page_placed_anywhere_on_the_canvas(tmp_path):
    drawn = Page(6).heading().text().text()
    drawn.picture = ImageOps.invert(drawn.picture)
    page, place = drawn.saved(tmp_path / "dark.png", **KIT_WORDS), Box(1, 2, 3.5, 4.7)
    moved = [e.at(page.canvas.carry_box(e.box, place)) for e in page.elements]
    page = Layout(8, 8, moved, "document", underlay=replace(page.underlay, box=place))
    assert_found(layoutstudio.detect(bare(page)), page)


def test_a_labelled_page_is_analysed_once(label):
    *known, page = label(**OWN_WORDS)
    detect_like(bare(page), known[:2])
    before = analysis._analysis.cache_info().misses
    detect_like(bare(page), known)
    assert analysis._analysis.cache_info().misses <= before + 1


@pytest.mark.parametrize("size", [(1, 1), (3, 2000), (300, 200)])
@pytest.mark.parametrize("fill", ["white", "black", "noise", "dot"])
def test_odd_pictures_give_boxes_on_the_page_or_none(label, tmp_path, size, fill):
    picture = Image.effect_noise(size, 90) if fill == "noise" else Image.new("L", size, 255 * (fill != "black"))
    picture.paste(0, (0, 0, 9, 9) if fill == "dot" else (0, 0, 0, 0))
    picture.save(tmp_path / "odd.png")
    (page,) = layoutstudio.read(tmp_path / "odd.png")
    found = detect_like(page)
    assert all(page.canvas.encloses(e.box) for e in found.elements)
    assert found.note == "the page is blank" or fill in ("noise", "dot")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "the picture is missing"),
        (b"words", "it is not a"),
        ("cut", "is damaged"),
        ("huge", "limit of 64 million"),
    ],
)
def test_a_bad_picture_is_named_with_its_cause(tmp_path, content, cause):
    file = tmp_path / "bad.png"
    if content == "cut":
        manual_page(0).picture.save(file)
        file.write_bytes(file.read_bytes()[:3000])
    elif content == "huge":
        Image.new("1", (9000, 9000)).save(file)
    elif content:
        file.write_bytes(content)
    with pytest.raises(LayoutError, match=rf"bad\.png: .*{cause}"):
        layoutstudio.detect(Layout(10, 10, underlay=Underlay(str(file), Box(0, 0, 10, 10))))


def test_pages_that_teach_nothing_are_refused(label):
    page = bare(label()[0])
    with pytest.raises(LayoutError, match="no labelled boxes"):
        layoutstudio.detect(page, [page])
    with pytest.raises(LayoutError, match="no picture"):
        layoutstudio.detect(page, Layout(10, 10, [Element("text", (1, 1, 5, 5))]))


def test_a_chart_s_title_and_axis_name_belong_to_it():
    edges = np.array([[100, 100, 400, 300], [200, 70, 300, 85], [220, 320, 280, 332], [150, 360, 350, 372]], float)
    kinds = np.array([AtomKind.GRAPHIC, *[AtomKind.LINE] * 3])
    atoms = Atoms((700, 900), edges, kinds, np.zeros((4, MEASURES)), np.zeros((4, 3)), 10)
    links = np.eye(len(LineLink))[[LineLink.APART] * len(atoms.pairs)]
    for last, members in ((BlockRole.CAPTION, [0, 1, 2]), (BlockRole.TEXT, [0])):
        roles = np.eye(len(BlockRole))[[BlockRole.FIGURE, BlockRole.HEADING, BlockRole.HEADING, last]]
        assert [region.members.tolist() for region in find_regions(atoms, roles, links)] == [members]


def test_a_class_for_dotted_tables_of_contents_is_learnt_from_one_page(tmp_path):
    entries = "".join(
        f"{n} #lorem({2 + n % 4}) #box(width: 1fr, repeat(gap: 3pt)[.]) {3 * n} \\\n" for n in range(1, 9)
    )
    source = "#pagebreak()".join(
        f"#lorem({words})\n#place(dy: 40pt, block(width: 100%)[{entries}])" for words in (50, 70)
    )
    (file := tmp_path / "contents.pdf").write_bytes(typst.compile(f'#set page("a5")\n{source}'.encode()))
    first, second = layoutstudio.read(file)
    text, *rows = (element.box for element in detect_like(first).elements)
    known = first.adding([Element("Prose", text), Element("Inhalt", Box.around(rows))])
    assert [element.label for element in detect_like(second, [known]).elements] == ["Prose", "Inhalt"]
