"""Plans for a brief in a real shell. The constraints are measured here without the product's check."""

import itertools
from collections import Counter
from dataclasses import replace

import msgspec
import numpy as np
import pytest
import shapely

import layoutstudio
from layoutstudio import Element, Layout, LayoutError
from layoutstudio.engine.api import Request, RequestKind
from layoutstudio.engine.kinds.plans import PlanEngine
from layoutstudio.engine.text import encoder
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.plan.check import Strictness
from layoutstudio.layout.scaling import scaled
from tests.samples import plan, problems, shape, untiled

SHAFT = Element("shaft", (0, 4, 0.5, 1))
SHELL = replace(
    plan([(0, 0), (8.5, 0), (8.5, 10), (0, 10)], door=(8.4, 4.5, 0.2, 0.9)),
    blind_walls=[(0, 0, 0, 10), (8.5, 0, 8.5, 10)],
    obstacles=[SHAFT],
)
BRIEF = "a master bedroom of 14 m² with an ensuite, a bedroom, a kitchen open to the living room, which faces south"
SMALL = plan([(0, 0), (8, 0), (8, 4), (6, 7), (0, 7)], door=(3, -0.1, 0.9, 0.2))


def named(layout):
    return {room.name or room.label: shape(room) for room in layout.elements}


def joins(layout, label):
    rooms = named(layout)
    openings = [shape(opening) for opening in layout.openings if opening.label == label]
    return [{name for name, room in rooms.items() if (room & opening).area > 0.03} for opening in openings]


@pytest.fixture(scope="module")
def options():
    return layoutstudio.compose(SHELL, BRIEF, variants=2, seed=0)


def test_every_option_meets_the_brief_and_the_shell(options):
    for made in options:
        rooms = named(made)
        assert set(rooms) - {"hall"} == {"master bedroom", "ensuite", "bedroom", "kitchen", "living room", "bathroom"}
        assert rooms["master bedroom"].area == pytest.approx(14, rel=0.15)
        assert [pair for pair in joins(made, "door") if "ensuite" in pair] == [{"ensuite", "master bedroom"}]
        assert {"kitchen", "living room"} in joins(made, "passage")
        assert rooms["living room"].centroid.y > 5
        assert set().union(*joins(made, "window")) >= {"master bedroom", "bedroom", "living room"}
        assert all(o.box.width > o.box.height for o in made.openings if o.label == "window")  # none in a party wall
        assert untiled(made.adding([SHAFT])) < 1e-6
        assert problems(made, Strictness.FURNISHED) == []


def test_the_options_differ(options):
    pairs = itertools.product(*(made.elements for made in options))
    assert sum((shape(a) & shape(b)).area for a, b in pairs if a.label == b.label) < 0.7 * 85


def test_a_seed_gives_one_plan_in_any_units_and_the_verbs_agree():
    (made,) = layoutstudio.complete(SMALL, brief="one bedroom", seed=3)
    (in_feet,) = layoutstudio.compose(scaled(SMALL, 1 / 0.3048, "ft"), "one bedroom", seed=3)
    assert all(
        (a ^ b).area < 1e-3
        for a, b in zip(*(named(x).values() for x in (made, scaled(in_feet, 0.3048, "m"))), strict=True)
    )
    assert Counter(room.label for room in made.elements) >= Counter(["bedroom", "living room", "kitchen", "bathroom"])
    assert (untiled(made), made.text) == (pytest.approx(0, abs=1e-6), "one bedroom")


def test_the_front_door_opens_into_a_hall(options):
    assert [joins(made, "front door") for made in options] == [[{"hall"}]] * 2


def test_no_wall_runs_into_the_windows_that_a_shell_has():
    windows = [Element("window", (x, 6.9, 1.8, 0.2)) for x in (0.8, 3.1, 6.4)]
    shell = plan([(0, 0), (9, 0), (9, 7), (0, 7)], door=(4, -0.1, 0.9, 0.2))
    (made,) = layoutstudio.compose(replace(shell, openings=(*shell.openings, *windows)), "one bedroom", seed=0)
    assert [len(rooms) for rooms in joins(made, "window")[:3]] == [1, 1, 1]
    assert problems(made, Strictness.PRACTICE) == []


def test_a_shallow_slant_leaves_no_sliver_as_a_room():
    shell = plan([(0, 1.1), (8, 0), (8, 7), (0, 7)], door=(3, 6.9, 0.9, 0.2))
    for made in layoutstudio.compose(shell, "one bedroom", variants=2, seed=0):
        assert set(named(made)) - {"hall"} == {"bedroom", "living room", "kitchen", "bathroom"}
        assert untiled(made) < 1e-5


def test_drawn_rooms_stay_and_count():
    drawn = Element("bedroom", (0, 3.5, 3.2, 3.5), locked=True)
    (made,) = layoutstudio.complete(SMALL.adding([drawn]), brief="a bedroom, a kitchen of about 7 m²", seed=0)
    assert [room for room in made.elements if room.label == "bedroom"] == [drawn]
    assert problems(made, Strictness.PRACTICE) == []


def test_without_a_door_or_an_outline_a_studio_still_works():
    (made,) = layoutstudio.complete(Layout(6, 5.5, kit="floorplan"), brief="studio", seed=0)
    assert set(named(made)) - {"hall"} == {"studio", "kitchenette", "bathroom"}
    assert problems(made, Strictness.PRACTICE) == []


def test_what_could_not_be_met_is_said_with_what_to_relax():
    strip = plan([(0, 0), (2.6, 0), (2.6, 9), (0, 9)])
    proposal = Request(RequestKind.BRIEF, text="studio, no hall, a jacuzzi").first(strip)
    assert proposal.note.startswith("no plan was found that meets everything: the studio is narrower than 2.90 m")
    assert "drop" in proposal.note and proposal.note.endswith("not used: “jacuzzi”")
    assert shapely.union_all([shape(room) for room in proposal.elements]).area == pytest.approx(23.4)


ALL_BLIND = [(0, 0, 8.5, 0), (0, 10, 8.5, 10), *SHELL.blind_walls]


@pytest.mark.parametrize(
    ("layout", "brief", "cause"),
    [
        (
            SHELL,
            "14 bedrooms",
            "need at least 105.0 m², and 84.5 m² are free; .* 14 × bedroom, so drop rooms to save 20.5",
        ),
        (SHELL, "a kitchen of 2000 sq ft", "make the kitchen smaller"),
        (replace(SHELL, blind_walls=ALL_BLIND), "studio", "no wall is free for a window.*unmark a party wall"),
        (replace(SHELL, blind_walls=ALL_BLIND[1:]), "5 bedrooms", "6 rooms need daylight.* 8.50 m are free; drop 2"),
        (replace(SHELL, obstacles=[Element("shaft", (20, 4, 1, 1))]), "studio", "shaft .* outside"),
        (
            SHELL.adding([Element("bedroom", (1, 0, 3, 3)), Element("bedroom", (4, 0, 3, 3))]),
            "1 bedroom",
            "2 are drawn",
        ),
    ],
    ids=["area", "one area", "no free wall", "frontage", "shaft", "drawn"],
)
def test_a_brief_that_cannot_fit_says_why_in_figures(layout, brief, cause):
    with pytest.raises(LayoutError, match=cause):
        layoutstudio.complete(layout, brief=brief)


@pytest.mark.parametrize("verb", [("complete", "--brief"), ("compose", "--text")])
def test_the_command_needs_no_download_and_says_which_words_it_did_not_use(verb, tmp_path, run, monkeypatch):
    monkeypatch.setattr(encoder, "is_ready", lambda: False)
    monkeypatch.setattr(encoder, "fetch", lambda *_: pytest.fail("a brief fetched the text encoder"))
    layoutstudio.write(tmp_path / "shell.json", Layout(6, 5.5, kit="floorplan"))
    status, _, errors = run(verb[0], tmp_path / "shell.json", verb[1], "a studio with a jacuzzi", "--seed", 0)
    assert (status, errors.rpartition(".json")[2].strip(": 1\n")) == (0, "not used: “jacuzzi”")


def test_a_kit_with_labels_of_its_own_takes_a_brief():
    kit, names = find_kit("floorplan"), {"bedroom": "ward", "living room": "day room", "hall": "gallery"}
    labels = [msgspec.structs.replace(label, name=names.get(label.name, label.name), also=()) for label in kit.labels]
    kit = msgspec.structs.replace(kit, labels=tuple(labels))
    rooms = next(PlanEngine(kit).briefed(SMALL, "2 wards, no kitchen", np.random.default_rng(0), ())).elements
    assert Counter(room.label for room in rooms) == {"ward": 2, "day room": 1, "bathroom": 1}
