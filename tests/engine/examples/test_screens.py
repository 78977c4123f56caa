"""The screen kit: completion by example, and the generator's verbs at every size."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

import layoutstudio
from layoutstudio import Box, Element, Layout
from layoutstudio.engine.kinds import engine_for
from layoutstudio.layout.kit import find_kit, kit_of

SIZES = [(390, 844), (360, 640), (820, 1180), (1280, 800), (1920, 1080), (390, 1688), (1280, 2400)]
NAVBAR = Element("navbar", (0, 0, 390, 56))


def phone(*elements):
    return Layout(390, 844, elements, kit="screen")


def labelled(layout, label):
    return sorted((element for element in layout.elements if element.label == label), key=lambda e: (e.box.y, e.box.x))


def assert_sound(layout, given=0):
    """New elements lie on the canvas, and are apart from all others or nested with them."""
    assert all(layout.canvas.grown(1e-4).encloses(element.box) for element in layout.elements[given:])
    for (_, a), (place, b) in itertools.combinations(enumerate(layout.elements), 2):
        nested = a.box.grown(1e-4).encloses(b.box) or b.box.grown(1e-4).encloses(a.box)
        assert place < given or nested or not a.box.grown(-1e-4).intersection(b.box), (a, b)


@pytest.mark.parametrize("size", SIZES)
def test_an_empty_canvas_gets_different_screens_with_parents_and_words(size):
    results = layoutstudio.complete(Layout(*size, kit="screen"), variants=4, seed=0)
    assert len({tuple(element.box for element in result.elements) for result in results}) == 4
    for result in results:
        assert_sound(result)
        assert any(element.text for element in result.elements)
        assert all(e.box.width == pytest.approx(e.box.height, abs=1) for e in labelled(result, "avatar"))
    assert any(element.parent for result in results for element in result.elements)


def test_a_list_goes_on_in_the_users_own_size_margins_and_contents():
    row = [Element("row", (12, 80, 366, 60)), Element("text", (28, 100, 200, 20)), Element("switch", (314, 96, 48, 28))]
    (result,) = layoutstudio.complete(phone(NAVBAR, *row), seed=0)
    rows = labelled(result, "row")
    assert len(rows) >= 4 and {(e.box.x, e.box.width, e.box.height) for e in rows} == {(12, 366, 60)}
    assert len({below.box.y - above.box.y for above, below in itertools.pairwise(rows)}) == 1
    assert [switch.parent for switch in labelled(result, "switch")] == [e.id for e in rows]


def test_a_second_column_mirrors_the_first():
    (result,) = layoutstudio.complete(phone(NAVBAR, Element("card", (20, 130, 165, 220))), seed=0)
    assert Box(205, 130, 165, 220) in [card.box for card in labelled(result, "card")]


def test_a_region_is_filled_without_bars():
    region = Box(16, 400, 358, 300)
    for result in layoutstudio.complete(phone(NAVBAR), region=region, variants=3, seed=0):
        assert len(result.elements) > 1 and all(region.encloses(element.box) for element in result.elements[1:])
        assert not labelled(result, "tab bar")


def test_ghosts_follow_a_dragged_row_and_keep_their_keys():
    row, engine = Element("row", (16, 80, 358, 56)), engine_for(find_kit("screen"))
    before, after = phone(NAVBAR, row), phone(NAVBAR, row.at(row.box.moved(0, 24)))
    proposal = next(engine.completions(before, np.random.default_rng(0), None, None, None, ()))
    moved = {ghost.key: ghost.box for ghost in engine.followed(before, after, proposal, 0.03, None).elements}
    rows = [ghost for ghost in proposal.elements if ghost.label == "row"][:3]
    assert rows and [moved[ghost.key] for ghost in rows] == [ghost.box.moved(0, 24) for ghost in rows]


@pytest.mark.parametrize("seed", range(30))
def test_any_drawing_is_left_as_it_is_and_not_cut_across(seed):
    rng, names = np.random.default_rng(seed), [*find_kit("screen").names, None, "gizmo"]
    canvas = np.array(SIZES[seed % len(SIZES)])
    boxes = (Box(*rng.uniform(-0.1, 0.8, 2) * canvas, *rng.random(2) ** 2 * canvas * (1, 0.4) + 1) for _ in range(4))
    given = tuple(Element(rng.choice(names), box.plain()) for box in boxes)[: seed % 4 + 1]
    for result in layoutstudio.complete(Layout(*canvas.tolist(), given, kit="screen"), variants=2, seed=seed):
        assert [(e.label, e.box) for e in result.elements[: len(given)]] == [(e.label, e.box) for e in given]
        assert_sound(result, len(given))


@pytest.mark.parametrize("size", [(390, 844), (820, 1180), (1280, 800), (1280, 2400)])
def test_the_generator_counts_arranges_and_names_at_every_size(size):
    empty = Layout(*size, kit="screen")
    assert len(layoutstudio.complete(empty, count=6, seed=0)[0].elements) == 6
    wanted = empty.adding(Element(label) for label in ("navbar", "heading", "input", "input", "chart", "button"))
    (arranged,) = layoutstudio.arrange(wanted, seed=0)
    assert_sound(arranged)
    assert labelled(arranged, "navbar")[0].box[:3] == pytest.approx((0, 0, size[0]), abs=4)
    bare = empty.adding([Element(None, (0, 0, size[0], 60)), Element(None, (20, 18, 24, 24))])
    assert [element.label for element in layoutstudio.label(bare).elements] == ["navbar", "icon"]


def test_parts_have_the_same_pixel_size_on_phone_and_desktop():
    kit = find_kit("screen")
    for canvas in SIZES:
        assert kit.usual_size("icon", *canvas) == pytest.approx((24, 24), abs=0.1)
        assert kit.usual_size("navbar", *canvas)[0] == canvas[0]


def test_a_layout_that_names_no_kit_never_gets_this_one():
    layout = phone(*(Element(label, (0, 0, 10, 10)) for label in ("text", "heading", "button", "navbar")))
    assert kit_of(replace(layout, kit=None)).name == "ui"


def test_refining_lines_up_rough_rows_and_moves_them_little():
    rough = [Element("row", (16 + n % 3, 100 + 64 * n + n % 2, 358 - n % 2, 56)) for n in range(6)]
    refined = layoutstudio.refine(Layout(390, 844, rough, "screen")).elements
    assert len({row.box.x for row in refined}) == 1
    assert all(
        abs(a - b) <= 6 for old, new in zip(rough, refined, strict=True) for a, b in zip(old.box, new.box, strict=True)
    )
