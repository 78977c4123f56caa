"""Furnishing a plan in the real window, and what becomes of furniture when the plan changes."""

from dataclasses import replace

import pypdfium2
import pytest

import layoutstudio
from layoutstudio import Element
from layoutstudio.editor.dialogs.sheet import SheetDialog
from tests.driver import ALT
from tests.editor.tools.test_plan_editing import two_rooms
from tests.layout.plan.test_furnishing import assert_nothing_is_in_the_way, kinds
from tests.samples import plan


def piece(ed, label):
    return next(each for each in ed.layout.furniture if each.label == label)


def with_sideboard():
    return replace(two_rooms(), furniture=[Element("sideboard", (2, 2, 1.5, 0.4), facing=180)])


def test_furniture_comes_as_ghosts_by_the_room_or_all_at_once(ed):
    ghosts = ed.load(two_rooms()).key("V", "Shift+F").settle().assistant.proposal.furniture
    assert ghosts and not ed.layout.furniture
    ed.click(next(ghost for ghost in ghosts if ghost.label == "double bed").box.centre)
    assert "wardrobe" in kinds(ed.layout) and "sofa" not in kinds(ed.layout)
    assert set(ed.settle().key("Tab").layout.furniture) == set(ghosts)
    assert not ed.undo().undo().layout.furniture


def test_a_piece_is_moved_to_a_wall_turned_copied_and_deleted(ed):
    ed.load(with_sideboard()).key("V").drag((2.7, 2.2), (3.7, 0.39))
    assert piece(ed, "sideboard").box == pytest.approx((3, 0.15, 1.5, 0.4))
    turned = piece(ed.undo().click((2.7, 2.2)).key("Z"), "sideboard")
    assert (turned.box, turned.facing, turned.polygon) == (pytest.approx((2.55, 1.45, 0.4, 1.5)), 270, None)
    ed.drag((2.55 - 18 / ed.canvas.view.zoom, 2.2), (3.75, 3.2))
    assert (piece(ed, "sideboard").facing, len(piece(ed, "sideboard").polygon)) == (135, 4)
    assert kinds(ed.drag((2.75, 2.2), (4.2, 3), ALT).layout) == {"sideboard": 2}
    assert kinds(ed.key("Del").layout) == {"sideboard": 1}


@pytest.mark.parametrize("to", [5, 6.3, 7.2])
def test_furniture_stays_sensible_when_a_wall_moves(ed, to):
    start = layoutstudio.furnish(two_rooms())
    ed.load(start).key("V").drag((6, 3.5), (to, 3.5))
    assert ed.boxes[1][0] == pytest.approx(to)
    assert {"double bed", "sofa", "wardrobe"} <= kinds(ed.layout).keys()
    assert_nothing_is_in_the_way(ed.layout)
    assert ed.undo().layout == start


def test_a_room_that_was_too_small_for_its_bed_gets_it_back(ed):
    ed.load(layoutstudio.furnish(two_rooms())).key("V").drag((6, 3.5), (8.6, 3.5))
    assert not {"double bed", "single bed"} & kinds(ed.layout).keys()
    assert_nothing_is_in_the_way(ed.layout)
    assert "double bed" in kinds(ed.drag((8.6, 3.5), (6, 3.5)).layout)


def test_a_piece_placed_by_hand_is_only_pushed_and_goes_with_its_room(ed):
    ed.load(with_sideboard()).key("V").drag((2.7, 2.2), (4.7, 3.2)).drag((6, 4), (5, 4))
    assert piece(ed, "sideboard").box == pytest.approx((3.45, 3, 1.5, 0.4))
    assert not ed.click((1, 4)).key("Del").layout.furniture


def test_selected_rooms_are_furnished_afresh_for_their_new_use(ed):
    furnished = layoutstudio.furnish(two_rooms())
    study = replace(furnished.elements[1], label="other room", name="study")
    ed.load(furnished.updating([study])).document.select([study.key])
    ed.key("Shift+F").settle().key("Tab")
    assert "double bed" not in kinds(ed.layout) and kinds(ed.layout)["desk"] == kinds(ed.layout)["sofa"] == 1


def test_a_squeezed_door_widens_again(ed):
    rooms = Element("hall", (0, 0, 4, 2)), Element("bedroom", (0, 2, 4, 4)), Element("living room", (4, 0, 4, 6))
    layout = plan([(0, 0), (8, 0), (8, 6), (0, 6)], *rooms)
    ed.load(replace(layout, openings=[Element("door", (3.9, 0.3, 0.2, 0.8))])).key("V").drag((2, 2), (2, 0.5))
    assert ed.layout.openings[0].box.height == pytest.approx(0.5)
    (door,) = ed.drag((2, 0.5), (2, 2)).layout.openings
    assert (door.box.height, door.extra) == (pytest.approx(0.8), {})


def test_the_proposals_are_exported_side_by_side(ed, tmp_path, monkeypatch):
    def answer(dialog):
        dialog.scales.setCurrentText("1:20")
        dialog.papers.setCurrentText("A3")
        assert "larger than A3" in dialog.outcome.text()
        dialog.scales.setCurrentIndex(0)
        dialog.title.setText("Harbour Street")
        return True

    monkeypatch.setattr(SheetDialog, "exec", answer)
    ed.load(plan([(0, 0), (6, 0), (6, 6), (0, 6)], door=(1, -0.1, 0.9, 0.2))).key("G").settle()
    ed.chosen_file = tmp_path / "options.pdf"
    assert ed.key("Ctrl+E").toast.startswith("Exported options.pdf.")
    (page,) = pypdfium2.PdfDocument(ed.chosen_file)
    assert all(words in page.get_textpage().get_text_range() for words in ("Option A", "Option D", "Harbour Street"))
    assert not ed.layout.elements
