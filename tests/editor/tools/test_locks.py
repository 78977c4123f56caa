"""Locked openings, and boxes that are locked before their label is guessed, in the real window."""

from dataclasses import replace

from layoutstudio import Element, Layout
from tests.samples import plan

RECTANGLE = [(0, 0), (10, 0), (10, 5), (0, 5)]


def with_locked_front_door(ed):
    return ed.load(plan(RECTANGLE, door=(8, -0.1, 0.9, 0.2))).click((8.45, 0)).key("Ctrl+Shift+L")


def test_a_new_front_door_does_not_take_the_place_of_a_locked_one(ed):
    before = with_locked_front_door(ed).layout
    assert "front door is locked" in ed.key("Shift+I").click((0, 2)).toast
    assert ed.layout is before


def test_the_inspector_cannot_resize_a_locked_opening(ed):
    width = with_locked_front_door(ed).panels.inspector.box.fields[2]
    assert width.value() == 0.9 and not width.isEnabled()
    assert ed.key("Ctrl+Shift+L") and width.isEnabled()


def test_a_late_guess_spares_a_locked_box_and_is_the_same_in_every_step(ed):
    box = Element(None, (20, 20, 24, 24))
    ed.load(Layout(390, 844, [box], "screen")).key("Ctrl+A", "Ctrl+Shift+L").document.name_bare_box(box.key, "icon")
    assert ed.labels == [None]
    ed.key("Ctrl+Shift+L").document.name_bare_box(box.key, "icon")
    (named,) = ed.layout.elements
    assert named.icon and ed.undo().layout.elements == (replace(named, locked=True),)
