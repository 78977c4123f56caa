"""Lists, forms and grids, drawn with the shipped models."""

import numpy as np
import pytest

from layoutstudio.engine.api import next_step
from layoutstudio.engine.suggestion.canvas import LabelNumbers, drawn_boxes
from layoutstudio.engine.suggestion.reading_order import reading_order
from layoutstudio.layout.tree import check_tree

from .drawing import DESKTOP, FIELD, NAVBAR, PRODUCT, ROW, design, items, repeated, tab


def offered(layout, **options):
    return items(next_step(layout, **options).elements)


def test_the_second_row_is_offered_after_one():
    assert offered(design(NAVBAR + ROW)) == repeated(ROW, 2, dy=56)[4:]


def test_an_empty_row_is_offered_the_contents_of_the_one_above():
    rows = repeated(ROW, 2, dy=56)
    assert offered(design(NAVBAR + rows[:5])) == rows[5:]


def test_tab_fills_a_list_to_the_end_of_the_canvas():
    filled = tab(design(NAVBAR + repeated(ROW, 2, dy=56)), 11)
    assert items(filled.elements) == NAVBAR + repeated(ROW, 13, dy=56)
    assert "row" not in [label for label, *_ in offered(filled, after_accept=True)]


def test_a_list_ends_with_its_container():
    filled = tab(design([("card", 0, 64, 390, 300), *repeated(ROW, 2, dy=56)]), 6)
    assert [e.box.y for e in filled.elements if e.label == "row" and e.box.y < 364] == [72, 128, 184, 240, 296]


def test_a_label_gets_its_input_and_then_the_next_pair():
    fields = repeated(FIELD, 3, dy=92)
    heading = [("heading", 24, 100, 342, 36)]
    assert offered(design(heading + fields[:3])) == fields[3:4]
    assert offered(design(heading + fields[:4])) == fields[4:]


def test_a_grid_fills_its_line_and_wraps():
    heading = [("heading", 32, 88, 300, 32)]
    grid = repeated(PRODUCT, 8, 310, 324, columns=4)
    assert items(tab(design(heading + PRODUCT, DESKTOP), 7).elements)[1:41] == grid


def test_the_cards_that_fill_a_line_evenly_come_at_once():
    layout = design([("heading", 32, 88, 300, 32), *PRODUCT], DESKTOP)
    ghosts = next_step(layout).elements
    assert items(ghosts) == repeated(PRODUCT, 4, 310, columns=4)[5:]
    assert [ghost.parent for ghost in ghosts if ghost.label == "image"] == [card.id for card in ghosts[::5]]
    check_tree(layout.adding(ghosts).elements)


def test_cards_that_were_drawn_empty_are_filled_like_the_first():
    grid = repeated(PRODUCT, 4, 310, columns=4)
    assert offered(design(grid[::5] + grid[1:5], DESKTOP)) == grid[6:10]


def test_the_order_within_a_row_does_not_matter():
    rows = repeated(ROW, 3, dy=56)
    assert sorted(offered(design(NAVBAR + [rows[i] for i in (0, 1, 2, 3, 4, 7, 5, 6)]))) == sorted(rows[8:])


@pytest.mark.parametrize("seed", range(4))
def test_rows_drawn_by_an_inexact_hand_still_repeat(seed):
    rng, rows = np.random.default_rng(seed), repeated(ROW, 3, dy=64)
    ghosts = offered(design(NAVBAR + [(label, *(box + rng.integers(0, 3, 4))) for label, *box in rows[:8]]))
    assert [ghost[0] for ghost in ghosts] == ["row", "icon", "text", "switch"]
    assert np.allclose([ghost[1:] for ghost in ghosts], [row[1:] for row in rows[8:]], atol=6)


def test_a_late_element_is_read_in_its_place():
    rows = repeated([("icon", 16, 88, 24, 24), ("text", 56, 90, 180, 20)], 3, dy=56)
    drawn = [0, 1, 2, 4, 5, 3]
    layout = design([rows[index] for index in drawn])
    order = reading_order(drawn_boxes(layout, layout.elements, LabelNumbers(), True))
    assert [drawn[index] for index in order] == [0, 1, 2, 3, 4, 5]


def test_a_list_repeats_in_the_ui_kit_at_any_resolution():
    row = [("list item", 0, 80, 360, 64), ("image", 16, 92, 40, 40), ("text", 72, 100, 200, 22)]
    for scale in (1, 4):
        rows = [(label, *(scale * side for side in box)) for label, *box in repeated(row, 3, dy=64)]
        assert offered(design(rows[:6], (360 * scale, 640 * scale), "ui")) == rows[6:]


def test_a_title_in_an_article_is_followed_by_text_in_its_column():
    page = [("text", 52, 70, 240, 420), ("text", 308, 70, 240, 670), ("text", 52, 492, 240, 130)]
    ((label, x, y, width, height),) = offered(design([*page, ("title", 52, 636, 90, 12)], (601, 792), "document"))
    assert (label, x, width) == ("text", 52, 240)
    assert 646 < y < 665 and y + height == pytest.approx(740, abs=15)
