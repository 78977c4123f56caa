"""Selecting, moving and drawing among nested elements, in the real window."""

from dataclasses import replace

import pytest

from layoutstudio import Element, Layout
from layoutstudio.layout.model import Underlay
from tests.driver import ALT, CTRL, SHIFT

CARD = Layout(390, 844, [
    Element("card", (20, 20, 350, 200), id="card"),
    Element("heading", (40, 40, 200, 30), id="title", parent="card", text="On its way"),
    Element("row", (40, 100, 310, 100), id="row", parent="card"),
    Element("icon", (60, 130, 40, 40), id="icon", parent="row"),
    Element("button", (100, 500, 120, 40), id="ok", text="OK"),
], "screen")  # fmt: skip
ON_TITLE, ON_ICON, ON_OK = (100, 55), (80, 150), (160, 520)


@pytest.fixture
def card(ed):
    return ed.load(CARD)


def test_a_click_takes_the_outermost_and_a_double_click_goes_one_level_in(card):
    assert card.click(ON_ICON).click(ON_ICON).selected_ids == ["card"]
    assert card.double_click(ON_ICON).selected_ids == ["row"]
    assert card.click(ON_TITLE).selected_ids == ["title"]
    assert card.click(ON_OK).click(ON_ICON, CTRL).selected_ids == ["icon"]
    assert [card.key(key).selected_ids for key in ("Esc", "Shift+Return", "Esc")] == [["row"], ["card"], []]
    assert card.click(ON_ICON).key("Return").selected_ids == ["title", "row"]


def test_hovering_shows_what_a_click_would_take(card):
    tools = card.studio.tools
    assert card.hover(ON_ICON) and tools.feedback.hovered.id == "card"
    assert card.hover(ON_ICON, CTRL) and tools.feedback.hovered.id == "icon"
    assert card.click(ON_TITLE, CTRL).hover(ON_ICON) and tools.feedback.hovered.id == "row"


def test_the_marquee_and_select_all_keep_to_the_level(card):
    assert card.drag((5, 300), (90, 60)).selected_ids == ["card"]
    assert card.click(ON_TITLE, CTRL).drag((5, 300), (90, 60)).selected_ids == ["title", "row"]
    assert card.click((5, 700)).drag((5, 300), (90, 60), CTRL).selected_ids == ["title", "icon"]
    assert card.click(ON_TITLE, CTRL).key("Ctrl+A").selected_ids == ["title", "row"]
    assert card.key("Ctrl+A").selected_ids == ["card", "ok"]
    assert card.click(ON_ICON, CTRL | SHIFT).selected_ids == ["icon", "ok"]


def test_a_container_takes_its_children_along(card):
    assert card.drag(ON_ICON, (80, 250), CTRL | SHIFT).by_id["icon"].box.y == pytest.approx(230)  # alone: the deepest
    card.undo().click((5, 700)).drag(ON_ICON, (80, 263))
    assert [card.by_id[id].box.y for id in ("card", "title", "icon")] == [133, 153, 243]
    for copy in (
        lambda: card.key("Ctrl+D"),
        lambda: card.key("Ctrl+C", "Ctrl+V"),
        lambda: card.drag((80, 263), (80, 700), ALT),
    ):
        (root,) = copy().document.selected
        assert [e.label for e in card.layout.elements if e.parent == root.id] == ["heading", "row"]
        assert (root.parent, len(card.by_id), len(card.undo().by_id)) == (None, 9, 5)
    assert list(card.key("Del").by_id) == ["ok"]


def test_dropping_into_a_container_adopts_and_dragging_out_frees(card):
    card.press(ON_OK).move((250, 300)).move((250, 150))
    assert card.studio.tools.feedback.containers == [card.by_id["row"].box]
    assert card.release().by_id["ok"].parent == "row"
    assert card.drag((250, 150), (250, 600)).by_id["ok"].parent is None
    assert card.undo().undo().layout == CARD


def test_what_is_drawn_goes_into_its_container_and_a_container_takes_in_what_it_surrounds(card):
    card.studio.tools.pick("badge")
    assert card.drag((280, 40), (340, 64)).document.selected[0].parent == "card"
    card.studio.tools.pick("card")
    assert card.drag((50, 450), (300, 600)).by_id["ok"].parent == card.document.selected[0].id is not None
    assert card.undo().undo().layout == CARD


def test_a_bare_box_holds_what_it_surrounds_while_its_guess_is_a_container(card):
    box = Element(None, (50, 450, 250, 150))
    card.document.edit("Draw", card.document.mode.add(card.layout, [box]), [box.key])
    card.document.name_bare_box(box.key, "card")
    assert card.by_id["ok"].parent == card.document.selected[0].id is not None
    relabelled = replace(card.document.selected[0], label="button", guessed=False)
    card.document.edit("Relabel", card.layout.updating([relabelled]))
    assert card.by_id["ok"].parent is None
    assert card.undo().undo().layout == CARD


def test_boxes_over_a_picture_do_not_nest(ed):
    flat = Layout(390, 844, [Element("card", (20, 20, 350, 200)), CARD.elements[-1]], "screen")
    ed.load(replace(flat, underlay=Underlay("missing.png", flat.canvas))).drag(ON_OK, (200, 100))
    ed.studio.tools.pick("card")
    assert {(e.parent, e.sample) for e in ed.drag((5, 5), (385, 300)).layout.elements} == {(None, False)}


def test_grouping_two_groups_keeps_both(ed):
    ed.load(Layout(390, 844, [Element("icon", (20 + 60 * n, 20, 40, 40)) for n in range(4)], "screen"))
    ed.drag((5, 100), (110, 40)).key("Ctrl+G").drag((380, 100), (150, 40)).key("Ctrl+G", "Ctrl+A", "Ctrl+G")
    assert ed.labels == ["group", "group", "icon", "icon", "group", "icon", "icon"]
    assert ed.click((220, 40), CTRL).key("Shift+Down").boxes[0] == (20, 20, 220, 50)
    assert ed.key("Esc", "Esc", "Ctrl+Shift+G").labels.count("group") == 2
