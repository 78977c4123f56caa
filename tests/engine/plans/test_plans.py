"""Proposing plans: tiling, doors, briefs and bad input."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from shapely import affinity

import layoutstudio
from layoutstudio import Element, Layout, LayoutError
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.plans.propose import fitted
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.scaling import scaled
from layoutstudio.layout.units import area_text, length_text, parse_length
from tests.samples import FLAT, plan, problems, sample, shaken, shape, untiled

RECTANGLE = [(0, 0), (10, 0), (10, 8), (0, 8)]
L_SHAPE = [(0, 0), (11, 0), (11, 5), (6.5, 5), (6.5, 9), (0, 9)]
DOOR = (1, -0.1, 0.9, 0.2)
OUTLINES = {
    "L": L_SHAPE,
    "T": [(0, 0), (13, 0), (13, 4), (9, 4), (9, 10), (4, 10), (4, 4), (0, 4)],
    "U": [(0, 0), (13, 0), (13, 9), (9, 9), (9, 4.5), (4, 4.5), (4, 9), (0, 9)],
    "slanted": [(0, 0), (10, 0), (10, 5), (7, 8.5), (0, 8.5)],
    "far away": [(x + 512_345.67, y - 4_000_000) for x, y in L_SHAPE],
    "turned": list(affinity.rotate(shapely.Polygon(L_SHAPE), 27).exterior.coords),
}


def first(layout, **options):
    return layoutstudio.complete(layout, seed=0, **options)[0]


@pytest.mark.parametrize("name", OUTLINES)
def test_a_proposal_tiles_the_outline_and_passes_the_check(name):
    made = first(plan(OUTLINES[name]))
    assert untiled(made) < 1e-5
    assert problems(made) == []
    assert len(made.elements) >= 4
    assert Counter(opening.label for opening in made.openings)["front door"] == 1


def test_lived_in_rooms_get_windows_and_the_front_door_stays():
    made = first(start := plan(L_SHAPE, door=DOOR))
    windows = shapely.union_all([shape(o) for o in made.openings if o.label == "window"])
    assert made.openings[0] == start.openings[0]
    assert all(shape(room).intersection(windows).area > 0.05 for room in made.elements if room.label == "bedroom")


def test_drawn_rooms_stay_exactly_even_as_an_island():
    drawn = Element("bathroom", (4.013, 3.2, 2, 1.777)), Element("study").shaped([(0, 0), (3, 0), (3.5, 3), (0, 3)])
    for made in layoutstudio.complete(plan(RECTANGLE, *drawn), variants=3, seed=1):
        assert made.elements[:2] == drawn
        assert untiled(made) < 1e-5


def test_without_an_outline_the_canvas_is_filled():
    assert untiled(first(Layout(9, 7, [Element("kitchen", (0, 0, 3, 2.5))], "floorplan"))) < 1e-6


def test_a_full_plan_gets_nothing_more():
    assert first(sample(FLAT)) == sample(FLAT)


@pytest.mark.parametrize(
    "spelling",
    [
        L_SHAPE[::-1],
        [*L_SHAPE, L_SHAPE[0]],
        [*L_SHAPE[3:], *L_SHAPE[:3]],
        [(0, 0), (0, 0), (4, 0), (7.25, 0), *L_SHAPE[1:], (0, 9), (0, 3)],
    ],
)
def test_an_untidy_outline_gives_the_same_plan(spelling):
    made, clean = first(plan(spelling, door=DOOR)), first(plan(L_SHAPE, door=DOOR))
    assert (made.elements, made.openings) == (clean.elements, clean.openings)


@pytest.mark.parametrize(("units", "metres"), [("ft", 0.3048), ("cm", 0.01)])
def test_the_same_home_in_other_units_gives_the_same_plan(units, metres):
    home = plan(L_SHAPE, Element("kitchen", (8, 0, 3, 2.6)), door=DOOR)
    made, other = first(home), first(scaled(home, 1 / metres, units))
    assert untiled(other) < 1e-6
    for a, b in zip(made.elements + made.openings, other.elements + other.openings, strict=True):
        assert a.label == b.label
        assert np.allclose(a.box, np.multiply(b.box, metres), atol=1e-4)


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        (plan([(0, 0), (8, 6), (8, 0), (0, 6)]), r"crosses or touches itself at \(4, 3\)"),
        (plan([(0, 0), (4, 0), (8, 0)]), "has no area"),
        (plan([(0, 0), (4, 4)]), "has no area"),
        (plan(L_SHAPE, Element("bedroom", (7, 4, 3, 4))), r"the bedroom at \(8.5, 6\) reaches outside"),
        (plan([(0, 0), (900, 0), (900, 700), (0, 700)]), "are the units right"),
        (plan(RECTANGLE, units="furlongs"), "units are one of"),
    ],
)
def test_bad_plans_are_refused_with_the_cause(layout, cause):
    with pytest.raises(LayoutError, match=cause):
        first(layout)


def test_listed_rooms_are_all_there_in_order_and_sizes_win():
    labels = ["storage", "bedroom", "living room", "bedroom", "bathroom", "kitchen"]
    (made,) = layoutstudio.arrange(plan(L_SHAPE, *map(Element, labels)), seed=0)
    assert [room.label for room in made.elements] == labels
    assert untiled(made) < 1e-6
    (made,) = layoutstudio.arrange(plan(L_SHAPE, Element("bedroom", size=(3.33, 4.1)), *map(Element, labels)), seed=0)
    assert made.elements[0].box[2:] == (3.33, 4.1)


@pytest.mark.parametrize("outlined", [True, False])
def test_refining_tiles_a_sketch_and_then_rests(outlined):
    flat = replace(sample(FLAT), openings=())
    rough = shaken(flat.with_elements(Element(room.label, room.box) for room in flat.elements))
    made = layoutstudio.refine(rough if outlined else replace(rough, outline=None))
    shared = sum((shape(a) & shape(b)).area for a, b in zip(made.elements, flat.elements, strict=True))
    assert shared > 0.9 * shapely.Polygon(flat.outline).area
    whole = shapely.union_all([shape(room) for room in made.elements])
    assert untiled(made if outlined else replace(made, outline=list(whole.exterior.coords))) < 1e-6
    assert layoutstudio.refine(made) == made


def test_refining_a_beginning_does_not_blow_it_up():
    start = plan(RECTANGLE, Element("bedroom", (0.1, -0.08, 3.1, 3.5)), Element("bathroom", (3.3, 0.1, 2, 2)))
    bedroom, bathroom = layoutstudio.refine(start).elements
    assert (bedroom.box[:2], bedroom.box.right) == ((0, 0), bathroom.box.x)
    assert bedroom.box.area + bathroom.box.area < 18


@st.composite
def outlines(draw):
    """Rectangles run together, perhaps with a corner cut off, turned, and moved far away."""
    tenths = st.integers(0, 80).map(lambda n: n / 10)
    corners = draw(st.lists(st.tuples(tenths, tenths, tenths, tenths), min_size=1, max_size=4))
    whole = shapely.union_all([shapely.box(x, y, x + 2 + w, y + 2 + h) for x, y, w, h in corners])
    whole = shapely.Polygon(max(shapely.get_parts(whole), key=lambda part: part.area).exterior)
    x, y, cut = *whole.bounds[:2], draw(tenths) * draw(st.booleans())
    whole -= shapely.make_valid(shapely.Polygon([(x - 1, y - 1), (x + cut, y - 1), (x - 1, y + 0.7 * cut)]))
    assume(whole.geom_type == "Polygon" and whole.area > 8 and whole.minimum_clearance > 1e-3)
    whole = affinity.rotate(whole, draw(st.sampled_from([0, 0, 0, 3, 30, 45])))
    return list(affinity.translate(whole, draw(st.sampled_from([0, -37.3, 1e6]))).exterior.coords)


@settings(max_examples=120)
@given(outlines(), st.integers(0, 2**16), st.integers(1, 12))
def test_any_boxes_tile_any_outline(outline, seed, count):
    layout, rng = plan(outline), np.random.default_rng(seed)
    x, y, width, height = layout.frame
    corners = rng.uniform(0, 1, (count, 2, 2)) * (width, height) + (x, y)
    rooms = [Element(str(rng.choice(["hall", "bedroom", "storage"])), layoutstudio.Box.between(*c)) for c in corners]
    made = fitted(layout, find_kit("floorplan"), rooms, rng, looseness=0).applied(layout)
    assert [room.label for room in made.elements[:count]] == [room.label for room in rooms]
    assert untiled(made) < 1e-4


@settings(max_examples=12)
@given(outlines(), st.floats(0.2, 0.8), st.floats(0.2, 0.8))
def test_completions_tile_any_outline_around_any_room(outline, across, down):
    x, y, width, height = plan(outline).frame
    room = Element("bathroom", (x + across * width - 1, y + down * height - 0.8, 2, 1.6))
    assert untiled(first(plan(outline, *[room][: shapely.Polygon(outline).covers(shape(room))]))) < 1e-4


def test_the_check_names_each_kind_of_fault():
    rooms = [
        Element("living room", (0, 0, 10, 2.5)),
        Element("bedroom", (3, 2.5, 3, 3)),
        Element("hall", (0, 2, 3, 6)),
        Element("kitchen", (9.2, 2.5, 1, 5.5)),
    ]
    found = problems(plan(RECTANGLE, *rooms, door=DOOR))
    assert found[:3] + found[-2:] == [
        "The living room and the hall overlap",
        "The kitchen reaches outside the outline",
        "A gap of 25.1 m² is in no room",
        "The bedroom has no outer wall for a window",
        "The kitchen is narrower than 1.20 m",
    ]
    assert found[3:-2] == [f"The {room.label} cannot be reached from the front door" for room in rooms[1:]]
    assert problems(sample(FLAT)) == []


@pytest.mark.parametrize(
    ("middle", "last", "found"),
    [
        ("bathroom", "bedroom", ["The bedroom can be reached only through the bathroom"]),
        ("storage", "kitchen", ["The kitchen can be reached only through the storage"]),
        ("bedroom", "bathroom", []),
        ("hall", "bedroom", []),
    ],
)
def test_the_check_finds_a_room_behind_a_dead_end(middle, last, found):
    rooms = [Element(label, (3 * place, 0, 3, 4)) for place, label in enumerate(("living room", middle, last))]
    layout = plan([(0, 0), (9, 0), (9, 4), (0, 4)], *rooms, door=(-0.1, 1, 0.2, 0.9))
    doors = (Element("door", (x - 0.1, 1, 0.2, 0.8)) for x in (3, 6))
    assert problems(replace(layout, openings=(*layout.openings, *doors))) == found


def test_the_gallerys_plans_are_tiled_and_sound():
    plans = layoutstudio.read(GALLERY / "floorplan.jsonl.gz")
    assert len(plans) >= 200
    assert all(untiled(layout) < 1e-6 and not problems(layout) for layout in plans[::10])


@pytest.mark.parametrize(
    ("text", "units", "length"),
    [
        ("3.2", "m", 3.2),
        ("3,2", "m", 3.2),
        ("320 cm", "m", 3.2),
        ("10' 6\"", "m", 3.2004),
        ("10’-6”", "ft", 10.5),
        ("10'6", "ft", 10.5),
        ("2' 6¾\"", "in", 30.75),
        ("6 1/2 in", "in", 6.5),
        ("3 m 20", "cm", 320),
        (" -.5M ", "mm", -500),
    ],
)
def test_lengths_as_people_type_them(text, units, length):
    assert parse_length(text, units) == pytest.approx(length)
    assert parse_length(length_text(length, units), units) == pytest.approx(length, abs=0.005)


@pytest.mark.parametrize("text", ["", "wide", "3 parsecs", "3.2.1", "1e999", "--3"])
def test_what_is_no_length_is_refused(text):
    with pytest.raises(LayoutError, match="not a length"):
        parse_length(text, "m")


def test_areas_follow_the_units():
    assert [area_text(9, "m"), area_text(90_000, "cm"), area_text(96.9, "ft")] == ["9.0 m²", "9.0 m²", "97 ft²"]
