"""Locked doors and windows in the real window."""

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
