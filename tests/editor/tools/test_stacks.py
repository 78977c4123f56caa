"""Stacks, and laying a design out for another width, in the real window."""

import pytest

from layoutstudio import Element, Layout
from tests.driver import ALT, CTRL

LINES = Layout(
    390, 844, [Element("text", (20, 20 + 40 * n, 200, 22), id=id, text=id) for n, id in enumerate("abc")], "screen"
)
CARDS = Layout(
    1280, 800, [Element("card", (40 + 410 * n, 40, 380, 200), id=id) for n, id in enumerate("abc")], "screen"
)


@pytest.fixture
def column(ed):
    return ed.load(LINES).key("Ctrl+A", "Shift+A")


def order(ed):
    return [(e.text, e.box.y) for e in ed.layout.placed if e.parent]


def test_shift_a_reads_the_stack_and_moves_nothing(column):
    (stack,) = column.document.selected
    assert (stack.stack.direction, stack.stack.gap, order(column)) == ("column", 18, [("a", 20), ("b", 60), ("c", 100)])
    assert column.undo().layout == LINES


def test_dragging_reorders_with_an_insertion_mark(column):
    column.click((100, 30), CTRL).press((100, 30)).move((104, 60)).move((110, 88))
    assert [end[1] for end in column.studio.tools.feedback.insertion] == [91, 91]
    assert order(column.release()) == [("b", 20), ("a", 60), ("c", 100)]
    assert order(column.drag((100, 70), (100, 500))) == [("b", 20), ("c", 60)]
    assert order(column.drag((100, 500), (100, 24))) == [("a", 20), ("b", 60), ("c", 100)]


def test_arrows_duplicates_deletions_and_words_reflow(column):
    assert order(column.click((100, 30), CTRL).key("Down")) == [("b", 20), ("a", 60), ("c", 100)]
    assert order(column.key("Ctrl+D")) == [("b", 20), ("a", 60), ("a", 100), ("c", 140)]
    assert order(column.key("Del")) == [("b", 20), ("a", 60), ("c", 100)]
    assert order(column.click((100, 30), CTRL).key("Return").type("x").key("Return").type("y"))[2] == ("c", 122)


def test_dragging_the_edge_lays_the_design_out_live_in_one_step(ed):
    ed.load(CARDS).press((1284, 500)).move((900, 500)).move((396, 500))
    assert (ed.layout.width, len({box[0] for box in ed.boxes})) == (390, 1)
    assert ed.release().layout.width == 390
    assert ed.undo().layout == CARDS
    assert (ed.drag((1284, 500), (1004, 500), ALT).layout.width, ed.layout.elements) == (1000, CARDS.elements)
    assert ed.drag((500, 804), (500, 604)).layout.height == 600


def test_the_phone_version_is_a_new_page(ed):
    ed.load(CARDS).run("phone version")
    assert [(page.width, page.extra.get("id")) for page in ed.document.layouts] == [
        (1280, None),
        (390, "Page 1, phone"),
    ]
    assert all(box[0] + box[2] <= 390 for box in ed.boxes)
    assert "phone width already" in ed.run("phone version").toast
    assert ed.undo().document.layouts == [CARDS]
