"""Drawing and editing plans in the real window."""

from collections import Counter
from dataclasses import replace

import pytest
from PIL import Image

from layoutstudio import Element, Layout
from layoutstudio.editor.qt.brief_table import GOT
from layoutstudio.layout.plan.check import Strictness
from tests.driver import SHIFT
from tests.samples import FLAT, plan, problems, sample, shape, untiled

RECTANGLE = [(0, 0), (10, 0), (10, 8), (0, 8)]
BLANK = Layout(14, 12, kit="floorplan")


def two_rooms():
    rooms = Element("living room", (0, 0, 6, 5)), Element("bedroom", (6, 0, 4, 5))
    layout = plan([(0, 0), (10, 0), (10, 5), (0, 5)], *rooms, door=(1, -0.1, 0.9, 0.2))
    others = Element("door", (5.9, 1, 0.2, 0.8)), Element("window", (9.9, 2, 0.2, 1.2))
    return replace(layout, openings=(*layout.openings, *others))


def openings(ed):
    return [tuple(opening.box) for opening in ed.layout.openings]


def test_corners_are_clicked_at_right_angles_and_the_last_comes_by_itself(ed):
    ed.load(BLANK).key("O").click((1, 1)).click((11, 1.3)).click((11.4, 6)).click((7, 6.2)).click((7.3, 10)).key(
        "Return"
    )
    assert ed.layout.outline == ((1, 1), (11, 1), (11, 6), (7, 6), (7, 10), (1, 10))
    assert ed.undo().layout.outline is None


def test_an_outline_by_typed_lengths_alone(ed):
    ed.load(BLANK).key("O").type("9,5").key("Right").type("480 cm").key("Down").type("10' 0\"").key("Left", "Return")
    assert ed.layout.outline == ((0, 0), (9.5, 0), (9.5, 4.8), (0, 4.8))


def test_shift_slants_a_side_and_a_crossed_outline_stays_to_be_mended(ed):
    ed.load(BLANK).key("O").click((1, 1)).click((9, 7), SHIFT).click((9, 1), SHIFT).click((1, 7), SHIFT).key("Return")
    assert "crosses or touches itself at (5, 4)" in ed.toast
    assert ed.key("Backspace", "Return").layout.outline == ((1, 1), (9, 1), (9, 7))


def test_an_outline_and_a_front_door_bring_a_whole_plan(live):
    live.load(BLANK).key("O").drag((1, 1), (7, 7)).click((3, 1.2)).settle()
    assert (live.layout.elements, openings(live)) == ((), [(2.55, 0.9, 0.9, 0.2)])
    assert "proposal passes" in live.panels.plan.verdict.text()
    assert untiled(live.key("Tab").layout) < 1e-6
    assert problems(live.layout) == []
    assert len(live.undo().layout.openings) == 1


def test_a_plan_for_a_bare_outline_passes_the_check_once_the_drag_has_ended(live):
    live.load(plan([(0, 0), (7, 0), (7, 6), (0, 6)])).drag((7, 4), (7.5, 4)).settle()
    made = live.key("Tab").layout
    assert (made.frame.width, made.text, problems(made, Strictness.FURNISHED)) == (7.5, None, [])


def test_ghost_rooms_follow_the_outline_and_a_room(live):
    before = live.load(plan(RECTANGLE, Element("bedroom", (0, 0, 3.2, 3.6)))).key("G").settle().ghosts
    after = live.drag((10, 4), (10.3, 4)).settle().ghosts
    assert [ghost.label for ghost in after] == [ghost.label for ghost in before]
    assert sum((shape(a) & shape(b)).area for a, b in zip(before, after, strict=True)) > 0.8 * (80 - 11.5)
    assert untiled(live.drag((3.2, 2), (3.6, 2)).key("Tab").settle().layout) < 1e-6


def test_one_room_is_accepted_with_its_openings_and_the_rest_stay(live):
    ghosts = live.load(plan([(0, 0), (6, 0), (6, 6), (0, 6)])).key("G").settle().ghosts
    whole = live.assistant.proposal.applied(live.layout)
    live.click(shape(ghosts[0]).representative_point().coords[0])
    assert (live.layout.elements, live.ghosts) == (ghosts[:1], ghosts[1:])
    assert 0 < len(live.layout.openings) < len(whole.openings)
    assert set(live.key("Tab").layout.openings) == set(whole.openings)


def test_a_shared_wall_moves_both_rooms_and_its_door(ed):
    ed.load(two_rooms()).drag((6, 3), (7, 3.4))
    assert ed.boxes == [(0, 0, 7, 5), (7, 0, 3, 5)]
    assert openings(ed)[1] == (6.9, 1, 0.2, 0.8)
    assert ed.undo().layout == two_rooms()


def test_an_outer_wall_takes_the_outline_and_the_window_along(ed):
    ed.load(two_rooms()).drag((10, 4), (11.5, 4))
    assert (ed.layout.frame.width, ed.boxes[1], openings(ed)[2]) == (11.5, (6, 0, 5.5, 5), (11.4, 2, 0.2, 1.2))


def test_a_wall_stops_before_it_would_crush_a_room(ed):
    ed.load(two_rooms()).press((6, 3)).move((9, 3)).move((10.8, 3)).release()
    assert ed.boxes == [(0, 0, 9, 5), (9, 0, 1, 5)]


def test_a_locked_room_holds_its_walls(ed):
    ed.load(two_rooms()).click((8, 3)).key("Ctrl+Shift+L").drag((6, 3), (7, 3))
    assert "bedroom is locked" in ed.toast
    assert ed.boxes == [(0, 0, 6, 5), (6, 0, 4, 5)]


def test_a_corner_keeps_its_right_angles_unless_shift_is_held(ed):
    assert ed.load(two_rooms()).drag((10, 5), (11, 6)).boxes == [(0, 0, 6, 6), (6, 0, 5, 6)]
    assert untiled(ed.layout) == 0
    assert (11, 6) in ed.undo().drag((10, 5), (11, 6), SHIFT).layout.outline
    assert untiled(ed.layout) < 1e-6
    assert ed.layout.openings[2].polygon


@pytest.mark.parametrize(("start", "end"), [((3.4, 1), (3, 1)), ((6.6, 4.4), (6.6, 5)), ((7, 6), (7.4, 6))])
def test_walls_of_a_real_plan_keep_it_sound(ed, start, end):
    ed.load(sample(FLAT)).drag(start, end)
    assert ed.layout != sample(FLAT)
    assert (untiled(ed.layout), problems(ed.layout)) == (pytest.approx(0, abs=1e-9), [])


def test_splitting_and_merging(ed):
    ed.load(two_rooms()).key("K").click((2.5, 2))
    assert ed.boxes == [(2.5, 0, 3.5, 5), (6, 0, 4, 5), (0, 0, 2.5, 5)]
    ed.key("Esc").click((4, 4)).click((8, 4), SHIFT).key("J")
    assert ed.boxes == [(2.5, 0, 7.5, 5), (0, 0, 2.5, 5)]
    assert [opening.label for opening in ed.layout.openings] == ["front door", "window"]
    assert "Select two" in ed.key("J").toast


def test_a_polygon_room_is_drawn_and_named(ed):
    ed.load(plan(RECTANGLE)).key("P").click((0, 0)).click((5, 0)).click((5, 2)).click((3, 2)).click((3, 4))
    (room,) = ed.click((0, 4)).click((0, 0)).settle().layout.elements
    assert (shape(room).area, room.guessed) == (16, True)


def test_openings_snap_into_walls_slide_turn_and_go(ed):
    ed.load(two_rooms()).key("I").click((6.3, 3.5))
    assert openings(ed)[3] == (5.9, 3.1, 0.2, 0.8)
    assert openings(ed.drag((6, 3.5), (6.2, 4.3)))[3] == (5.9, 3.9, 0.2, 0.8)
    assert ed.key("X").layout.openings[3].flip
    assert len(ed.key("Del").layout.openings) == 3
    assert "goes into an outer wall" in ed.key("W").click((3, 2.5)).toast
    assert openings(ed.key("Shift+I").click((-0.2, 2)))[-1] == (-0.1, 1.55, 0.2, 0.9)
    assert Counter(opening.label for opening in ed.layout.openings)["front door"] == 1


def test_fields_take_real_lengths_and_move_the_shared_wall(ed):
    width = ed.load(two_rooms()).click((3, 3)).panels.inspector.box.fields[2]
    assert ed.type_into(width, "520 cm").boxes == [(0, 0, 5.2, 5), (5.2, 0, 4.8, 5)]
    assert ed.type_into(width, "10' 6\"").boxes[0][2] == pytest.approx(3.2004)
    assert width.text() == "3.20 m"


def test_other_units_keep_the_home(ed):
    panel = ed.load(two_rooms()).panels.plan
    panel.units.setCurrentText("Feet, inches")
    panel.units.activated.emit(panel.units.currentIndex())
    assert (ed.layout.units, ed.layout.frame.width, problems(ed.layout)) == ("ft", pytest.approx(32.8084), [])
    rows = [panel.rooms.topLevelItem(row) for row in range(panel.rooms.topLevelItemCount())]
    assert [(row.text(0), row.text(GOT)) for row in rows] == [
        ("Net area", "486 ft²"),
        ("Gross area", "588 ft²"),
        ("Living room", "293 ft²"),
        ("Bedroom", "192 ft²"),
    ]


def test_the_check_is_live_shows_the_place_and_offers_doors(ed):
    panel = ed.load(two_rooms()).click((6, 1.4)).key("Del").panels.plan
    assert panel.faults.item(0).text() == "The bedroom cannot be reached from the front door"
    panel.faults.setCurrentRow(0)
    assert ed.canvas.scene.spotlight.bounds == (6, 0, 10, 5)
    assert ed.key("Shift+W").settle().key("Tab").panels.plan.faults.count() == 0


def test_a_brief_for_a_full_plan_replans_all_but_the_locked_rooms(ed):
    ed.load(sample(FLAT)).click((1.5, 1.5)).key("Ctrl+Shift+L").assistant.brief("a three-bedroom flat with a bathroom")
    kitchen = ed.layout.elements[1]
    assert (ed.settle().key("Tab").labels.count("bedroom"), ed.layout.elements[0]) == (3, kitchen)
    assert untiled(ed.layout) < 1e-6


def test_deleted_rooms_take_their_openings_along_and_no_wall_may_end_in_a_door(ed):
    assert [o.label for o in ed.load(two_rooms()).key("Ctrl+A", "Del").layout.openings] == ["front door"]
    assert "A wall runs into a front door" in problems(ed.undo().drag((6, 3), (1.5, 3)).layout)


def test_redoing_rooms_keeps_the_plan_whole(ed):
    ed.load(sample(FLAT)).click((9, 6)).click((6.2, 6), SHIFT).key("D").settle().key("Tab")
    assert ed.layout.elements[:5] == sample(FLAT).elements[:5]
    assert untiled(ed.layout) < 1e-6


def test_rearranged_rooms_keep_about_their_areas_and_get_new_doors(ed):
    before, after = sample(FLAT), ed.load(sample(FLAT)).key("Shift+R").settle().key("Tab").layout
    assert after != before and untiled(after) < 1e-6
    assert not [text for text in problems(after) if "wall" in text and "door" in text]
    assert sum(abs(shape(a).area - shape(b).area) for a, b in zip(before.elements, after.elements, strict=True)) < 20


def test_plans_with_an_outline_like_mine_are_fitted_in(ed):
    outline = [(20, 20), (30.5, 20), (30.5, 26), (27, 26), (27, 28.5), (20, 28.5)]
    assert len(ed.load(plan(outline)).key("Shift+S").settle().assistant.proposals) == 4
    assert untiled(ed.key("Tab").layout) < 1e-6
    assert len(ed.key("S").settle().studio.finder.hits) == 12


def test_a_picture_is_scaled_by_one_known_length_and_saved_beside_the_plan(ed, tmp_path):
    Image.new("RGB", (700, 600), "white").save(picture := tmp_path / "scan.png")
    ed.load(BLANK).chosen_file = picture
    ed.key("Ctrl+Shift+K").click((2, 3)).click((6, 3)).type("320 cm").key("Return")
    assert ed.layout.underlay.box == pytest.approx((0, 0, 11.2, 9.6), abs=0.01)
    assert '"path": "scan.png"' in ed.save_as(tmp_path / "home.json").chosen_file.read_text()


@pytest.mark.parametrize(("to", "areas"), [(5, [27, 9]), (3, [21, 15])])
def test_a_partition_in_line_with_an_outer_wall_moves_without_it(ed, to, areas):
    outline = ((0, 0), (8, 0), (8, 3), (4, 3), (4, 6), (0, 6))
    rooms = [Element("living room", (0, 0, 4, 6)), Element("bedroom", (4, 0, 4, 3))]
    plan = ed.load(Layout(10, 8, rooms, "floorplan", outline=outline)).drag((4, 1.5), (to, 1.5)).layout
    assert (plan.outline, [shape(room).area for room in plan.elements]) == (outline, areas)
    assert (5, 6) in ed.undo().drag((4, 4.5), (5, 4.5)).layout.outline
