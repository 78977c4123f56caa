"""The check by practice and against a brief, on one sound flat with one thing changed at a time."""

from dataclasses import replace

import pytest

import layoutstudio
from layoutstudio import Element
from layoutstudio.layout.plan.check import Strictness
from tests.samples import FLAT, plan, problems, sample

ROOMS = {
    "living room": (0, 0, 5, 5),
    "kitchen": (0, 5, 5, 2.5),
    "hall": (5, 3.8, 3, 1.2),
    "bedroom": (5, 0, 3, 3.8),
    "bathroom": (5, 5, 3, 2.5),
}
DOORS = [(4.9, 4, 0.2, 0.8), (1, 4.9, 0.8, 0.2), (5.3, 3.7, 0.8, 0.2), (5.3, 4.9, 0.8, 0.2)]
WINDOWS = [(1, -0.1, 2, 0.2), (6, -0.1, 1.2, 0.2)]


def flat(doors=DOORS, windows=WINDOWS, rooms=ROOMS, **fields):
    made = [Element(label, box) for label, box in rooms.items()]
    layout = plan([(0, 0), (8, 0), (8, 7.5), (0, 7.5)], *made, door=(7.9, 3.95, 0.2, 0.9))
    openings = [*(Element("door", box) for box in doors), *(Element("window", box) for box in windows)]
    return replace(layout, openings=(*layout.openings, *openings), **fields)


# fmt: off
@pytest.mark.parametrize(("layout", "found"), [
    (flat(), []),
    (flat(text="a bedroom of 11 m² facing north, a kitchen next to the living room, no balcony"), []),
    (flat(windows=WINDOWS[:1]), ["The bedroom has no window"]),
    (flat(blind_walls=[(5, 0, 8, 0), (8, 0, 8, 7.5)]),
     ["A window is in a party wall", "The bedroom has no free outer wall for a window"]),
    (flat([(4.9, 1, 0.2, 0.8), *DOORS[1:]]), ["The living room can be reached only through the bedroom"]),
    (flat(obstacles=[Element("shaft", (7, 7, 1, 0.5))]), ["The bathroom covers a shaft"]),
    (flat(obstacles=[Element("column", (1.2, 4.8, 0.3, 0.4))]), ["A door meets a column"]),
    (flat(minimums=(("bedroom", 3.2, 8),)), ["The bedroom is narrower than 3.20 m"]),
    (flat(minimums=(("bedroom", 2, 12),)), ["The bedroom has 11.4 m² to the walls' middles, and needs 12.0 m²"]),
    (flat(text="a bedroom and a study"), ["The brief's study is missing"]),
    (flat(text="a bedroom, no kitchen"), ["The kitchen is not in the brief"]),
    (flat(text="a bedroom of 14 m²"), ["The bedroom has 10.1 m²; the brief asks for 14 m²"]),
    (flat(text="a bedroom facing north", north=180), ["The bedroom is not on the north side"]),
    (flat(text="kitchen open to the living room"), ["The kitchen is not open to the living room"]),
    (flat(text="bedroom next to the living room"), ["No door joins the bedroom and the living room"]),
    (flat(text="bedroom next to the kitchen"), ["The bedroom is not next to the kitchen"]),
    (flat(text="bathroom away from the kitchen"), ["The bathroom shares a wall with the kitchen"]),
])
def test_each_rule(layout, found):
    assert problems(layout, Strictness.PRACTICE) == found
# fmt: on


def test_large_halls_hooks_and_far_shafts():
    hook = Element("living room").shaped([(0, 0), (12, 0), (12, 3), (3, 3), (3, 10), (0, 10)])
    hall = Element("hall").shaped([(3, 3), (12, 3), (12, 9), (11, 9), (11, 10), (5, 10), (5, 5.5), (3, 5.5)])
    layout = plan([(0, 0), (12, 0), (12, 10), (0, 10)], hook, hall, Element("bathroom", (3, 5.5, 2, 4.5)))
    assert problems(replace(layout, obstacles=[Element("shaft", (11, 9, 1, 1))]), Strictness.PRACTICE)[1:] == [
        "The living room is hooked",
        "Halls take 44% of the floor; 15% should do",
        "The bathroom is 6.00 m from the nearest shaft",
    ]


def test_the_sample_flat_passes_it_all():
    assert problems(sample(FLAT), Strictness.FURNISHED) == []


def test_minimum_sizes_are_stored(tmp_path):
    layoutstudio.write(tmp_path / "flat.json", flat(minimums=(("bedroom", 3.2, 8),)))
    assert layoutstudio.read(tmp_path / "flat.json")[0].minimums == (("bedroom", 3.2, 8),)


def test_the_pocket_between_a_shaft_and_a_corner_is_no_fault_of_its_room():
    corners = [(0, 5), (5, 5), (5, 7.5), (0, 7.5), (0, 7.1), (0.6, 7.1), (0.6, 6.1), (0, 6.1)]
    layout = flat(obstacles=[Element("shaft", (0, 6.1, 0.6, 1))])
    assert problems(layout.updating([layout.elements[1].shaped(corners)]), Strictness.PRACTICE) == []
