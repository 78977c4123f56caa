"""Copying plans and rooms, and changing their units, in the real window."""

from dataclasses import replace

import pytest

from layoutstudio import Element, Layout
from layoutstudio.layout.properties import Stack
from layoutstudio.layout.scaling import scaled
from tests.driver import ALT
from tests.editor.tools.test_plan_editing import BLANK, openings, two_rooms
from tests.samples import plan, problems, shape, untiled


@pytest.mark.parametrize("keys", [("Ctrl+C",), ("Ctrl+A", "Ctrl+C"), ("Ctrl+A", "Ctrl+X")])
def test_a_whole_plan_is_pasted_with_its_outline_doors_and_windows(ed, keys):
    pasted, original = ed.load(two_rooms()).key(*keys).load(BLANK).key("Ctrl+V").layout, two_rooms()
    assert (pasted.elements, pasted.outline, pasted.openings) == (
        original.elements,
        original.outline,
        original.openings,
    )
    assert ed.undo().layout == BLANK


def test_a_plan_is_pasted_in_the_units_of_its_new_page(ed):
    ed.load(two_rooms()).key("Ctrl+C").load(Layout(1400, 1200, kit="floorplan", units="cm")).key("Ctrl+V")
    assert (ed.layout.frame.width, openings(ed)[2], problems(ed.layout)) == (1000, (990, 200, 20, 120), [])


def test_a_cut_room_comes_back_with_its_openings_once(ed):
    ed.load(two_rooms()).click((8, 4)).key("Ctrl+X")
    assert len(openings(ed)) == 2
    assert ed.key("Ctrl+V").layout == two_rooms()


def test_a_copied_room_brings_its_doors_and_windows(ed):
    assert openings(ed.load(two_rooms()).click((8, 4)).key("Ctrl+D"))[3:] == [
        (6.4, 1.5, 0.2, 0.8),
        (10.4, 2.5, 0.2, 1.2),
    ]
    assert openings(ed.undo().drag((8, 4), (8, 10), ALT))[3:] == [(5.9, 7, 0.2, 0.8), (9.9, 8, 0.2, 1.2)]
    assert [o.label for o in ed.undo().click((3, 3)).key("Ctrl+D").layout.openings[3:]] == ["door", "door"]


def test_a_plan_keeps_its_own_outline_and_says_so(ed):
    own = replace(BLANK, outline=((0, 0), (12, 0), (12, 9), (0, 9)))
    assert "keeps its own outline" in ed.load(two_rooms()).key("Ctrl+C").load(own).key("Ctrl+V").toast
    assert (ed.layout.outline, len(ed.boxes)) == (own.outline, 2)


def test_other_units_convert_areas_and_every_other_length():
    stack = Element("hall", (0, 0, 2, 2), text_size=0.2, stack=Stack("row", gap=0.5, padding=(1, 0, 0, 0)))
    wished, hall = scaled(Layout(9, 9, [Element("kitchen", extra={"area": 9}), stack]), 100, "cm").elements
    assert (wished.extra, hall.text_size, hall.stack) == ({"area": 90_000}, 20, Stack("row", 50, None, (100, 0, 0, 0)))


def test_a_pending_brief_keeps_its_sizes_in_other_units(live):
    live.load(plan([(0, 0), (10, 0), (10, 8), (0, 8)])).assistant.brief("a bedroom 3x4, a kitchen and a living room")
    units = live.settle().panels.plan.units
    units.setCurrentText("Centimetres")
    units.activated.emit(units.currentIndex())
    layout = live.settle().key("Tab").settle().layout
    bedroom = next(room for room in layout.elements if room.label == "bedroom")
    assert (untiled(layout), shape(bedroom).area) == (pytest.approx(0, abs=1e-6), pytest.approx(120_000, rel=0.35))
