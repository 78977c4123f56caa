"""The verbs as functions, with the shipped models."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import layoutstudio
from layoutstudio import Box, Element, Layout, LayoutError
from layoutstudio.engine.api import Request, RequestKind
from layoutstudio.engine.generation.generator import (
    DEFAULT_SCHEDULE,
    Conditioning,
    Pruning,
    generator_for,
    unknown_elements,
)
from layoutstudio.engine.tokens import Task
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.listing import parse_listing
from tests.samples import ARTICLE, SIGN_IN, collisions, grid_of, mean_iou, page, sample, screen, shaken, within

both = pytest.mark.parametrize("path", [SIGN_IN, ARTICLE], ids=["screen", "page"])


def check_completion(layout, done):
    given = len(layout.elements)
    assert done.elements[:given] == layout.elements
    assert within(layout.canvas, done.elements[given:])
    assert not collisions(done, given)
    return done.elements[given:]


@both
def test_variants_differ_and_the_first_is_the_single_answer(path):
    layout = sample(path, [1])
    variants = layoutstudio.complete(layout, variants=4, seed=1)
    assert len({check_completion(layout, variant) for variant in variants} - {()}) == 4
    assert layoutstudio.complete(layout, seed=1) == variants[:1] != layoutstudio.complete(layout, seed=2)


@pytest.mark.parametrize("empty", [screen(), page()], ids=["screen", "page"])
@pytest.mark.parametrize("count", [1, 12, 48])
def test_the_count_asked_for_is_met(empty, count):
    assert len(check_completion(empty, layoutstudio.complete(empty, count=count, seed=0)[0])) == count


@pytest.mark.parametrize(
    "layout",
    [
        screen(
            Element("hero", (20, 80, 320, 160)),
            Element(None, (20, 260, 320, 40)),
            Element("Text_Button", (20, 320, 320, 40)),
        ),
        screen(
            Element("image", (-80, -40, 300, 200)),
            Element("icon", (900, 900, 20, 20)),
            Element("text", (50, 300, 0, 0)),
        ),
        screen(Element("image"), Element("toolbar", (0, 21, 360, 42))),
        screen(*grid_of(70)),
        screen(*grid_of(2000, columns=100, pitch=3.4, size=3)),
        screen(width=1440, height=900),
        screen(width=4000, height=300),
        page(Element("page frame", (5, 5, 585, 832)), Element("title", (56, 70, 400, 22))),
        page(width=0.21, height=0.297),
        Layout(595, 842, [Element("figure", (56, 108, 483, 210))]),
    ],
    ids=["foreign labels", "off canvas", "unplaced", "70", "2000", "desktop", "banner", "framed", "metres", "no kit"],
)
def test_unusual_layouts_still_complete(layout):
    done = layoutstudio.complete(layout, variants=2, seed=0)[1]
    added, placed = done.elements[len(layout.elements) :], [e for e in layout.placed if e.label != "page frame"]
    assert done.elements[: len(layout.elements)] == layout.elements
    assert added
    for element in added[:5]:
        assert not [other for other in placed if collisions(done.with_elements([other, element]))]
    assert within(layout.canvas, added)


def test_a_long_screen_is_filled_along_its_length():
    layout = screen(height=2400)
    added = check_completion(layout, layoutstudio.complete(layout, seed=0)[0])
    assert {int(element.box.centre[1] // 800) for element in added} == {0, 1, 2}
    assert len(added) <= 48


boxes = st.builds(Box, st.integers(-30, 330), st.integers(-30, 570), st.integers(0, 360), st.integers(0, 200))


@settings(max_examples=30)
@given(st.sampled_from(["ui", "document"]), st.lists(boxes, max_size=5), st.integers(0, 99))
def test_completions_never_collide_or_leave_the_canvas(kit, drawn, seed):
    layout = Layout(360, 600, [Element(find_kit(kit).names[seed * i % 5], box) for i, box in enumerate(drawn)], kit)
    assert len(check_completion(layout, layoutstudio.complete(layout, seed=seed)[0])) <= 48


@pytest.mark.parametrize(
    ("region", "cause"), [((700, 0, 50, 50), "outside"), ((10, 10, 2, 2), "small"), ((100, 130, 300, 150), "no room")]
)
def test_a_hopeless_region_is_refused(region, cause):
    with pytest.raises(LayoutError, match=cause):
        layoutstudio.complete(sample(ARTICLE), region=region, seed=0)


@both
def test_arranging_a_mix_of_placed_sized_and_unsized(path):
    whole = sample(path)
    asked = whole.with_elements(
        replace(e, locked=True) if i < 2 else replace(e, box=None, size=e.box[2:] if i % 2 else None)
        for i, e in enumerate(whole.elements)
    )
    for done in layoutstudio.arrange(asked, variants=3, seed=0):
        assert done.elements[:2] == asked.elements[:2]
        assert [e.label for e in done.elements] == [e.label for e in whole.elements]
        assert [e.box[2:] for e in done.elements[1::2]] == [e.box[2:] for e in whole.elements[1::2]]
        assert within(whole.canvas, done.elements)
        assert not collisions(done)


@pytest.mark.parametrize(
    ("elements", "cause"),
    [
        ([Element("figure", size=(700, 10))], "larger than the canvas"),
        ([Element("tabel")], "nearest is 'table'"),
        ([Element("paragraf")], "nearest is 'text'"),
        ([Element()], "needs a label"),
        ([Element("text")] * 49, "limit is 48"),
        ([Element("figure", size=(500, 700))] * 2, "add up to 140%"),
    ],
)
def test_what_cannot_be_arranged_is_refused(elements, cause):
    with pytest.raises(LayoutError, match=cause):
        layoutstudio.arrange(page(*elements))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 image, 2 inputs, 1 button", ["image", "input", "input", "text button"]),
        ("An Image and two checkboxes;\ntoggle", ["image", "checkbox", "checkbox", "on/off switch"]),
        ("icon x2, 2x list_items.", ["icon", "icon", "list item", "list item"]),
    ],
)
def test_reading_a_list(text, expected):
    assert [element.label for element in parse_listing(text, find_kit("ui"))] == expected


@both
def test_refining_comes_nearer_the_design_and_then_rests(path):
    clean, gains, again = sample(path), [], []
    for seed in range(6):
        rough = shaken(clean, seed)
        once = layoutstudio.refine(rough)
        assert [e.label for e in once.elements] == [e.label for e in clean.elements]
        assert within(clean.canvas, once.elements)
        gains.append(mean_iou(once.elements, clean.elements) - mean_iou(rough.elements, clean.elements))
        again.append(mean_iou(layoutstudio.refine(once).elements, once.elements))
    assert np.mean(gains) > 0.02
    assert np.mean(again) > 0.98
    assert mean_iou(layoutstudio.refine(clean).elements, clean.elements) > 0.97


REPEATS = {
    "list": [("list item", (16, 80 + 72 * row, 328, 60)) for row in range(6)],
    "form": [(label, (30, 120 + 60 * row, 300, 40)) for row, label in enumerate(["input"] * 3 + ["text button"])],
    "lines": [("text", (24, 100 + 40 * row, width, 20)) for row, width in enumerate((120, 231, 194, 157))],
}


@pytest.mark.parametrize("kind", REPEATS)
def test_refining_makes_near_equal_sizes_and_gaps_equal(kind):
    slips = zip(REPEATS[kind], (0, 2, -1, 2, 0, -2), (1, -1, 0, 1, -1, 0), strict=False)
    uneven = screen(*(Element(label, (x, y + dy, w, h + dh)) for (label, (x, y, w, h)), dy, dh in slips))
    boxes = np.array([element.box for element in layoutstudio.refine(uneven).elements])
    assert np.ptp(boxes[:, 3]) == pytest.approx(0, abs=1e-4)
    assert np.ptp(np.diff(boxes[:, 1])) == pytest.approx(0, abs=1e-4)


def test_simple_proposals_come_before_full_ones():
    requests = (Request(RequestKind.COMPLETE, seed) for seed in (0, 1))
    counts = [[len(each.elements) for each in islice(request.answers(screen(), ()), 12)] for request in requests]
    assert np.max(counts, 0)[:4].max() <= 12 < np.max(counts)


def test_refining_spares_locked_and_parked_elements():
    rough = shaken(sample(SIGN_IN))
    rough = rough.updating([replace(rough.elements[4], locked=True)]).adding([Element("icon", (500, 10, 20, 20))])
    done = layoutstudio.refine(rough)
    assert (done.elements[4], done.elements[-1]) == (rough.elements[4], rough.elements[-1])


def test_a_large_sketch_is_refined_piece_by_piece():
    rows = screen(*(Element("list item", (0, 60 * row, 360, 60)) for row in range(100)), height=6000)
    rng = np.random.default_rng(0)
    rough = rows.with_elements(e.at(Box(*(e.box + rng.normal(0, 3, 4)))) for e in rows.elements)
    done = layoutstudio.refine(rough)
    assert mean_iou(done.elements, rows.elements) > mean_iou(rough.elements, rows.elements)
    assert len(collisions(done)) < len(collisions(rough)) / 10


def test_labelling_names_only_bare_unlocked_boxes():
    whole = sample(ARTICLE)
    asked = whole.updating([replace(whole.elements[3], label=None), replace(whole.elements[4], label=None)])
    locked = Element(box=(1, 1, 9, 9), locked=True)
    assert layoutstudio.label(asked.adding([locked])) == whole.adding([locked])


def test_hundreds_of_boxes_are_all_labelled():
    assert all(e.label for e in layoutstudio.label(screen(*grid_of(150, None))).elements)


def test_a_run_that_is_culled_goes_on_where_it_was():
    generator, empty = generator_for(find_kit("document")), Conditioning(np.zeros(0, int), np.zeros((0, 4)), 0)

    def run(cull):
        return generator.sample(
            empty, Task.COMPLETE, unknown_elements(5), DEFAULT_SCHEDULE, np.random.default_rng(0), 3, cull
        )

    whole, resumed, branched = (
        run(None),
        run(Pruning(4, lambda _: np.arange(3))),
        run(Pruning(11, lambda _: np.array([2, 2]))),
    )
    assert np.allclose(resumed.edges, whole.edges)
    assert np.allclose(branched.edges, whole.edges[[2, 2]], atol=0.02)
