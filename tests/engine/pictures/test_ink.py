import pytest

from layoutstudio import Box
from layoutstudio.engine.api import PageInk

from .pages import bare, manual_page, overlap

NAMES = {"heading": "Titel", "text": "Absatz", "item": "Punkt", "figure": "Bild"}


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return manual_page(1).saved(tmp_path_factory.mktemp("ink") / "page.png", **NAMES)


@pytest.fixture(scope="module")
def ink(page):
    return PageInk(bare(page), [page])


def test_a_loose_or_slightly_short_box_snaps_to_its_block(page, ink):
    for element in page.elements:
        loose = element.box.grown(9)  # it grazes its neighbours
        assert overlap(ink.snap(loose), element.box) > 0.85
        assert overlap(ink.snap(element.box.grown(-2)), element.box) > 0.85
    assert ink.snap(Box(5, 400, 40, 100)) is None


def test_a_box_around_some_words_of_a_line_takes_only_those(page, ink):
    x, y, width, _ = page.elements[1].box
    snapped = ink.snap(Box(x - 5, y - 4, width / 3, 20))
    assert snapped.width == pytest.approx(width / 3, abs=35)
    assert snapped.height < 16


def test_a_click_gives_the_block_and_its_class(page, ink):
    for element in page.elements:
        box = ink.block_at(element.box.centre)
        assert overlap(box, element.box) > 0.85
        assert ink.label(box)[0] == element.label
    assert ink.block_at((10, 500)) is None


def test_a_box_splits_between_its_blocks_and_a_line_between_its_words(page, ink):
    heading, text = (element.box for element in page.elements[:2])
    first, second = ink.split(Box.around([heading, text]))
    assert overlap(first, heading) > 0.85
    assert overlap(second, text) > 0.85
    left, right = ink.split(heading)
    assert heading.x - 3 <= left.x < left.right < right.x < right.right <= heading.right + 3
    assert ink.split(Box(5, 400, 40, 100)) is None
