"""Party walls, shafts and columns in the real window."""

from dataclasses import replace

import pytest
import shapely

from layoutstudio import Element, Layout
from tests.driver import ALT, SHIFT
from tests.samples import plan, shape

RECTANGLE = [(0, 0), (10, 0), (10, 5), (0, 5)]
SLANTED = [(0, 0), (10, 0), (10, 8), (6, 8)]
SHAFT = Element("shaft", (2, 0, 1, 0.6))


def shell(outline=RECTANGLE, *rooms, **fields):
    return replace(plan(outline, *rooms, door=(8, -0.1, 0.9, 0.2)), **fields)


def two_rooms(**fields):
    return shell(RECTANGLE, Element("living room", (0, 0, 6, 5)), Element("bedroom", (6, 0, 4, 5)), **fields)


def areas(ed):
    return [round(shape(room).area, 4) for room in ed.layout.elements]


def test_a_click_marks_a_side_and_a_drag_unmarks_a_part_of_it(ed):
    ed.load(shell()).key("Y").click((10.1, 2)).click((0, 2))
    assert ed.layout.blind_walls == ((10, 0, 10, 5), (0, 5, 0, 0))
    assert ed.drag((10, 1), (10.2, 3)).layout.blind_walls == ((10, 0, 10, 1), (10, 3, 10, 5), (0, 5, 0, 0))
    assert ed.click((10, 2)).click((0, 2)).layout.blind_walls == ((10, 0, 10, 5),)
    assert "stretch of the outline" in ed.click((5, 2.5)).toast
    assert ed.key(*["Ctrl+Z"] * 5).layout.blind_walls == ()


def test_esc_ends_the_marking_and_keeps_the_plans_that_answer_it(live):
    live.load(plan([(0, 0), (6, 0), (6, 5), (0, 5)])).key("Y").click((6, 2)).key("Esc").settle()
    assert live.ghosts and live.studio.tools.tool.name == "SELECT"


def test_a_party_wall_loses_its_windows_and_takes_no_new_one(ed):
    ed.load(two_rooms()).key("W").click((10, 2.5)).key("Y").click((10, 4))
    assert [opening.label for opening in ed.layout.openings] == ["front door"] and "1 was removed" in ed.toast
    assert "no party wall" in ed.key("W").click((10, 2.5)).toast


def test_party_walls_follow_the_outline(ed):
    ed.load(shell(blind_walls=[(10, 0, 10, 5), (0, 5, 4, 5)])).drag((10, 2), (11, 2)).drag((7, 5), (7, 6))
    assert ed.layout.blind_walls == ((11, 0, 11, 6), (4, 6, 0, 6))
    assert ed.drag((11, 6), (9, 6), SHIFT).layout.blind_walls[0] == (11, 0, 9, 6)
    assert ed.run("remove outline").layout.blind_walls == ()


def test_a_shaft_is_placed_moved_resized_and_deleted_and_the_rooms_give_way(ed):
    ed.load(two_rooms()).key("U").click((2.5, 0.2))
    assert (ed.layout.obstacles, areas(ed)) == ((SHAFT,), [29.4, 20])
    assert areas(ed.drag((2.5, 0.3), (6, 0.3))) == [29.7, 19.7]
    assert ed.drag((6.5, 0.6), (7, 1)).layout.obstacles[0].box == (5.5, 0, 1.5, 1)
    assert areas(ed) == [29.5, 19]
    assert ed.key("Right").layout.obstacles[0].box.x == 5.55
    assert sum(areas(ed.key("Del"))) == 50 and not ed.layout.obstacles
    assert ed.key(*["Ctrl+Z"] * 5).layout == two_rooms()


def test_a_wall_is_dragged_past_a_shaft(ed):
    ed.load(two_rooms()).key("U").drag((5, 0), (6, 0.6)).key("Esc").drag((6, 3), (7, 3))
    assert areas(ed) == [34.4, 15]
    assert areas(ed.drag((7, 3), (4, 3))) == [20, 29.4]


def test_a_column_is_dropped_copied_and_typed_to_size(ed):
    ed.load(two_rooms()).drop("column", (3, 2.5)).drag((3, 2.5), (8, 2.5), ALT)
    ed.type_into(ed.panels.inspector.box.fields[2], "40 cm")
    assert [column.box for column in ed.layout.obstacles] == [(2.85, 2.35, 0.3, 0.3), (7.85, 2.35, 0.4, 0.3)]
    assert areas(ed) == [30, 20]


def test_nothing_puts_a_shaft_outside_the_outline(ed):
    start = ed.load(shell(obstacles=[SHAFT])).layout
    assert "shaft would lie outside" in ed.key("U").click((5, 6.5)).toast
    assert ed.key("V").drag((2.5, 0.3), (2.5, 6)).drag((0, 2), (4, 2)).layout == start


def test_a_slanted_wall_takes_a_party_wall_and_a_shaft_that_turns_with_it(ed):
    ed.load(shell(SLANTED)).key("Y").click((3, 4)).key("U").click((3.2, 3.9))
    (shaft,) = ed.layout.obstacles
    assert ed.layout.blind_walls == ((6, 8, 0, 0),)
    assert shape(shaft).area == pytest.approx(0.6) and shapely.Polygon(SLANTED).buffer(1e-5).covers(shape(shaft))
    (x, y), outward = shaft.corners[2], (0.8, -0.6)
    wider = ed.drag((x, y), (x + 0.4 * outward[0], y + 0.4 * outward[1])).layout.obstacles[0]
    assert shape(wider).area == pytest.approx(1, abs=0.1)
    assert shapely.Polygon(SLANTED).buffer(1e-5).covers(shape(wider))


def test_a_copied_plan_brings_its_shell_in_the_units_of_the_page(ed):
    fields = {"blind_walls": [(10, 0, 10, 5)], "north": 30, "outer_wall_thickness": 0.4}
    full = two_rooms(
        obstacles=[Element("column", (3, 2, 0.3, 0.3))], furniture=[Element("sofa", (1, 1, 2, 1))], **fields
    )
    assert ed.load(full).run("copy page").layout.obstacles == full.obstacles
    pasted = ed.key("Ctrl+C").load(Layout(1400, 1200, kit="floorplan", units="cm")).key("Ctrl+V").layout
    assert (pasted.blind_walls, pasted.north, pasted.outer_wall_thickness) == (((1000, 0, 1000, 500),), 30, 40)
    assert [each.box for each in pasted.fixtures[1:]] == [(300, 200, 30, 30), (100, 100, 200, 100)]


def test_north_and_the_walls_are_typed(ed):
    section = ed.load(two_rooms()).panels.inspector.shell
    ed.type_into(section.outer, "36 cm").type_into(section.north, "-30").type_into(section.inner, "12")
    assert (ed.layout.outer_wall_thickness, ed.layout.north, ed.layout.inner_wall_thickness) == (0.36, 330, None)
    assert "at most 1.00 m" in ed.toast
