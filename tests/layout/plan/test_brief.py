"""Reading briefs, writing them back, and editing them as a table."""

import contextlib
import random

import pytest

from layoutstudio import Layout, LayoutError
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.plan.brief import (
    asked_text,
    brief_text,
    editing,
    followed_up,
    is_description,
    parse_brief,
    place_text,
    with_explicit_units,
)
from layoutstudio.layout.plan.walls import Building

KIT = find_kit("floorplan")


def rows(brief):
    brief = parse_brief(brief, KIT) if isinstance(brief, str) else brief
    cells = ((room.name, asked_text(room, "m"), place_text(brief, place)) for place, room in enumerate(brief.rooms))
    return "; ".join([*(" ".join(filter(None, row)) for row in cells), *(f"no {name}" for name in brief.excluded)])


# fmt: off
@pytest.mark.parametrize(("text", "read"), [
    ("A two-bedroom flat with a kitchen with 9,5 m2", "bedroom 1; bedroom 2; kitchen 9.5 m²"),
    ("1 bed house, kitchen 300x250 cm", "bedroom; kitchen 3 × 2.5 m"),
    ("2 balconies of 4 sqm each; no garage", "balcony 1 4 m²; balcony 2 4 m²; no garage"),
    ("a bedroom, 1.5 baths, an office of 100 sq ft", "bedroom; half bath; bathroom; office 9.3 m²"),
    ("2BR/2BA, master with en-suite", "master bedroom; bedroom; bathroom; ensuite off the master bedroom"),
    ("1 bathroom, a master bedroom with an ensuite", "bathroom; master bedroom; ensuite off the master bedroom"),
    ("two bedrooms and a master bedroom", "bedroom 2; bedroom 3; master bedroom"),
    ("two bedrooms of 14 and 10 m²", "bedroom 1 14 m²; bedroom 2 10 m²"),
    ("two bedrooms, one 14 m² and the other facing south", "bedroom 1 14 m²; bedroom 2 facing south"),
    ("2 bedrooms each with an ensuite",
     "bedroom 1; bedroom 2; ensuite 1 off the bedroom 1; ensuite 2 off the bedroom 2"),
    ("Bedrooms: 2\nLiving room: at least 25 m²", "bedroom 1; bedroom 2; living room at least 25 m²"),
    ("a kitchen next to the dining room, a dining room of 12 m²", "kitchen next to the dining room; dining room 12 m²"),
    ("an open-plan living room and kitchen of 32 m²", "living room 23 m²; kitchen 9 m² open to the living room"),
    ("open kitchen, pantry", "kitchen open to the living room; pantry off the kitchen; living room"),
    ("a south-facing living/dining room, separate kitchen", "living/dining room facing south; kitchen separate"),
    ("studio with a kitchenette and a shower room", "studio; kitchenette open to the studio; shower room"),
    ("a yoga room away from the kitchen, without a balcony or hall",
     "yoga room away from the kitchen; kitchen; no balcony; no hall"),
    ("2 rooms, a hallway", "other room 1; other room 2; hallway"),
    ("two double bedrooms, the main one with an ensuite", "main bedroom; double bedroom; ensuite off the main bedroom"),
    ("Two bedrooms (master, a child's room)", "master bedroom; child's room"),
    ("Three bedrooms - two doubles and a single", "double bedroom 1; double bedroom 2; single bedroom"),
    ("Bedroom 1 - 14 m², a twenty-five square metre lounge", "bedroom 1 14 m²; lounge 25 m²"),
    ("two bedrooms, the larger one 14 m², the smaller 10 m²", "bedroom 1 14 m²; bedroom 2 10 m²"),
    ("2 bedrooms, both ensuite", "bedroom 1; bedroom 2; ensuite 1 off the bedroom 1; ensuite 2 off the bedroom 2"),
    ("2 baths, a primary suite", "bathroom; ensuite off the primary suite; primary suite"),
    ("a three-piece bathroom with a bath and a shower, a separate WC", "bathroom; WC separate"),
    ("a bedroom with a double bed and built-in wardrobes, a lounge with a dining table", "bedroom; lounge"),
    ("1 BHK, two toilets, living cum dining", "bedroom; bathroom 1; bathroom 2; living/dining room"),
    ("living/kitchen/dining, balcony: no", "kitchen open to the living/dining room; living/dining room; no balcony"),
    ("a study and a WC, both by the front door", "study next to the hall; WC next to the hall; hall"),
    ("1 bed, den, 750 sq ft", "bedroom; den"),
    ("a bunk room for my mother", "bunk room"),
    ("kitchen/breakfast room, 2 bedrooms (principal en suite)",
     "kitchen/breakfast room; principal bedroom; bedroom; ensuite off the principal bedroom"),
    ("KITCHN in the Northeast corner", "kitchen facing north-east"),
])
def test_briefs_as_people_write_them(text, read):
    assert rows(text) == read
    assert rows(brief_text(parse_brief(text, KIT), "m")) == read
# fmt: on


def test_words_that_were_not_used_are_said():
    brief = parse_brief("2 bedroms, a jacuzzi and a sea view", KIT)
    assert brief.remarks == ["read “bedroms” as “bedrooms”", "not used: “jacuzzi”, “sea view”"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a balcony and no balcony", "both for the balcony and for no balcony"),
        ("a studio flat with 2 bedrooms", "a studio has no separate bedroom"),
        ("kitchen next to the hall. The kitchen is away from the hall", "both next to and away from"),
        ("a kitchen of 9 m². The kitchen has 14 m²", "two different areas"),
        ("a kitchen facing north. The kitchen is on the south side", "both north and south"),
        ("an ensuite, no bedrooms", "the ensuite needs a bedroom"),
        ("a bedroom of 2 m²", "2.0 m² is too small for the bedroom; give it 7.5 m²"),
        ("a flat of 30 m² with a living room of 50 m²", "in a home of 30.0 m²"),
        ("999999999 bedrooms", "24 rooms at most"),
        ("bedroom " * 300, "2,000 characters at most"),
        ("lorem ipsum", "nothing in the description was understood"),
    ],
    ids=lambda value: value[:20],
)
def test_a_brief_that_makes_no_sense_is_refused_with_the_cause(text, cause):
    with pytest.raises(LayoutError, match=cause):
        parse_brief(text, KIT)


def test_cells_of_the_table_change_the_brief():
    brief = parse_brief("a bedroom, a kitchen next to the living room, no balcony", KIT)
    brief = editing.with_measure(editing.renamed(brief, 0, "Master", KIT, "m"), 0, "14", KIT, "m")
    brief = editing.with_room(
        editing.with_place(brief, 1, "open to the living room, north", KIT, "m"), "balcony", KIT, "m"
    )
    assert rows(brief) == "master bedroom 14 m²; kitchen open to the living room, facing north; living room; balcony"
    assert rows(editing.without_room(brief, 2)) == "master bedroom 14 m²; kitchen facing north; balcony; no living room"
    with pytest.raises(LayoutError, match="“enormous” was not understood"):
        editing.with_measure(brief, 0, "enormous", KIT, "m")


def test_a_follow_up_changes_the_brief_that_there_is():
    building = Building(Layout(9, 8, kit="floorplan", text="2 bedrooms, a pantry, no study"), KIT)
    before = "bedroom 1; bedroom 2; pantry off the kitchen; kitchen"
    assert rows(followed_up(building, "Add a study of 8 m²")) == f"{before}; study 8 m²"
    assert rows(followed_up(building, "remove the pantry")) == "bedroom 1; bedroom 2; kitchen; no study"
    assert rows(followed_up(building, "add another bedroom", "a bedroom")) == "bedroom 1; bedroom 2"
    with pytest.raises(LayoutError, match="“the garage” is not among"):
        followed_up(building, "remove the garage")


def test_bare_sizes_get_their_unit():
    assert (
        with_explicit_units("bedroom 3x4.5 facing south, 10x12 ft den", "m")
        == "bedroom 3x4.5 m facing south, 10x12 ft den"
    )


def test_a_description_of_one_plan_is_told_from_a_brief():
    places = "The kitchen is in the north corner. The bathroom is on the east side, below the kitchen. "
    places += "The living room is in the middle. The bedroom lies to the south west, and the balcony to the south."
    assert is_description(places, KIT)
    assert not is_description(f"We need a home like this. {places}", KIT)


def test_any_words_give_a_brief_that_can_be_written_back_or_a_clear_refusal():
    words = """a the two 3 0 1.5 no one each other second with and , , . / ( ) : of x2 3x4 0x0 12m² 0sqm 140sqft 9 large
        bedroom bedrooms master ensuite kitchen living dining hall bath WC pantry balcony studio flat room sauna north
        south-west facing open next_to open_to off between away_from at_least including separate window it each_other
        total none 日本 ² ٣ ' <b>"""
    choose, read = random.Random(0), 0
    for _ in range(600):
        text = " ".join(choose.choices(words.split(), k=choose.randint(1, 14)))
        with contextlib.suppress(LayoutError):
            brief, read = parse_brief(text, KIT), read + 1
            assert len({room.name for room in brief.rooms}) == len(brief.rooms), text
            assert rows(brief_text(brief, "m")) == rows(brief), text
    assert read > 300
