"""Furniture at real sizes, in rooms of any name, shape and unit."""

import itertools
import math
from collections import Counter
from dataclasses import replace

import pytest
import shapely

import layoutstudio
from layoutstudio import Element, LayoutError
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.plan.floors import floors_of, gross_area, net_areas
from layoutstudio.layout.plan.furnishing import cramped_rooms
from layoutstudio.layout.plan.furnishing.pieces import footprint_of
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.scaling import scaled
from tests.samples import FLAT, SIGN_IN, plan, sample, shape


def building(layout):
    return Building(layout, kit_of(layout))


def one_room(label, name, width, depth):
    """With a door near its top left corner."""
    room = Element(label, (0, 0, width, depth), name=name)
    return plan(room.corners, room, door=(0.25, -0.1, 0.8, 0.2))


def turned(layout, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def turn(element):
        return element.shaped((20 + x * cos - y * sin, 20 + x * sin + y * cos) for x, y in element.corners)

    outline = turn(Element().shaped(layout.outline)).polygon
    return replace(layout.with_fixtures(turn), elements=map(turn, layout.elements), outline=outline)


def kinds(layout):
    return Counter(piece.label for piece in layout.furniture)


def assert_nothing_is_in_the_way(layout):
    home, pieces = building(layout), [shape(piece) for piece in layout.furniture]
    floor, tiny = shapely.union_all(floors_of(home).net), 2e-3 * home.metre**2
    assert all((piece - floor).area < tiny for piece in pieces)
    assert all((a & b).area < tiny for a, b in itertools.combinations(pieces, 2))
    for door in (opening for opening in layout.openings if "door" in opening.label):
        swing = swing_of(home, door, home.seats[door.key])
        swept = shapely.Polygon([swing.at(0, 0), *(swing.at(step * math.pi / 16) for step in range(9))])
        assert all((piece & swept).area < tiny for piece in pieces)


@pytest.mark.parametrize(
    ("label", "name", "size", "wanted", "unwanted"),
    [
        ("bedroom", "master bedroom", (4, 4), {"double bed", "wardrobe", "bedside table"}, "single bed"),
        ("bedroom", "child's room", (3.6, 3.6), {"single bed", "wardrobe", "desk"}, "double bed"),
        ("other room", "study", (3, 3), {"desk", "chair", "bookcase"}, "single bed"),
        ("other room", "dining room", (4, 4), {"dining table", "chair"}, "sofa"),
        ("bathroom", "", (2.4, 2.8), {"toilet", "sink", "bath"}, "shower"),
        ("bathroom", "ensuite", (2.4, 2.8), {"toilet", "sink", "shower"}, "bath"),
        ("bathroom", "guest WC", (2.4, 2.8), {"toilet", "sink"}, "shower"),
        ("utility", "laundry", (2.4, 2.8), {"washing machine", "dryer"}, "toilet"),
        ("storage", "pantry", (1.8, 2.2), {"shelves"}, "wardrobe"),
        ("kitchen", "", (2.6, 3.4), {"counter", "sink", "cooker", "fridge"}, "sofa"),
        ("living room", "living/dining room", (4.5, 7), {"sofa", "dining table"}, "counter"),
        ("kitchen", "kitchen-diner", (3.6, 5), {"counter", "dining table"}, "sofa"),
        ("bedroom", "study", (3, 3), {"desk"}, "single bed"),
        ("living room", "studio", (4.5, 6), {"double bed", "sofa", "counter", "cooker"}, "toilet"),
        ("living room", "living room with kitchen", (5, 7), {"sofa", "counter", "dining table"}, "double bed"),
    ],
)
def test_a_room_is_furnished_by_its_name(label, name, size, wanted, unwanted):
    furnished = layoutstudio.furnish(one_room(label, name, *size))
    assert wanted <= kinds(furnished).keys() and unwanted not in kinds(furnished)
    assert_nothing_is_in_the_way(furnished)


@pytest.mark.parametrize(("degrees", "units", "factor"), [(0, "m", 1), (0, "ft", 1 / 0.3048), (30, "mm", 1000)])
def test_a_flat_gets_real_sizes_in_any_unit_and_at_any_angle(degrees, units, factor):
    flat = sample(FLAT)
    furnished = layoutstudio.furnish(scaled(turned(flat, degrees), factor, units))
    assert {"double bed", "sofa", "toilet", "sink", "counter"} <= kinds(furnished).keys()
    back, depth = footprint_of(next(piece for piece in furnished.furniture if piece.label == "double bed"))
    assert 1.3 < back.length / factor < 1.81 and 1.89 < depth / factor < 2.01
    assert all(bool(piece.polygon) == bool(degrees) for piece in furnished.furniture)
    assert_nothing_is_in_the_way(furnished)


@pytest.mark.parametrize(
    "corners", [[(0, 0), (5, 0), (5, 2.4), (3, 2.4), (3, 5), (0, 5)], [(0, 0), (3, 0), (4.6, 4), (0, 4)]]
)
@pytest.mark.parametrize("label", ["bedroom", "living room", "kitchen"])
def test_odd_rooms_with_a_column_are_furnished(corners, label):
    layout = plan(corners, Element(label).shaped(corners), door=(0.25, -0.1, 0.8, 0.2))
    layout = replace(layout, obstacles=[Element("column", (0, 2, 0.5, 0.4))])
    furnished = layoutstudio.furnish(layout)
    assert furnished.furniture and not cramped_rooms(building(layout))
    assert_nothing_is_in_the_way(furnished)


def test_a_wardrobe_keeps_away_from_windows():
    layout = one_room("bedroom", "", 4, 4)
    windows = [Element("window", box) for box in ((1.2, -0.1, 2.6, 0.2), (3.9, 0.2, 0.2, 3.6), (0.2, 3.9, 3.6, 0.2))]
    furnished = layoutstudio.furnish(replace(layout, openings=(*layout.openings, *windows)))
    (wardrobe,) = (piece for piece in furnished.furniture if piece.label == "wardrobe")
    assert min(shape(wardrobe).distance(shape(window)) for window in windows) > 0.3


def test_given_furniture_stays_and_furnishing_twice_adds_nothing():
    bed = Element("single bed", (2.9, 1.8, 0.9, 2))
    furnished = layoutstudio.furnish(replace(one_room("bedroom", "", 4, 4), furniture=[bed]))
    assert furnished.furniture[0] == bed and "double bed" not in kinds(furnished) and kinds(furnished)["wardrobe"]
    assert_nothing_is_in_the_way(furnished)
    assert layoutstudio.furnish(flat := layoutstudio.furnish(sample(FLAT))) == flat


@pytest.mark.parametrize("size", [(2, 2), (1.5, 5)])
def test_a_room_too_small_is_named_and_gets_no_bed_that_cannot_be_used(size):
    home = building(one_room("bedroom", "guest room", *size))
    assert [each.sentence(home) for each in cramped_rooms(home)] == ["The guest room has no room for a bed"]
    assert not any("bed" in label for label in kinds(layoutstudio.furnish(home.layout)))


def test_only_plans_are_furnished():
    with pytest.raises(LayoutError, match="only plans are furnished"):
        layoutstudio.furnish(sample(SIGN_IN))


def test_net_areas_leave_out_walls_and_columns_and_the_gross_leaves_out_balconies():
    rooms = Element("bedroom", (0, 0, 4, 5)), Element("kitchen", (4, 0, 3, 5)), Element("balcony", (7, 0, 2, 5))
    home = building(
        replace(plan([(0, 0), (9, 0), (9, 5), (0, 5)], *rooms), obstacles=[Element("column", (1, 1, 0.5, 0.4))])
    )
    assert net_areas(home)[:2] == pytest.approx([3.8 * 4.7 - 0.2, 2.8 * 4.7])
    assert gross_area(home) == pytest.approx(7.3 * 5.3)
