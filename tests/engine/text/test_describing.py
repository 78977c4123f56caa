"""Layouts from descriptions, with the shipped composer."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice

import numpy as np
import pytest
import shapely

from layoutstudio import compose
from layoutstudio.engine.request import Request, RequestKind
from layoutstudio.engine.text.compose import example_description
from layoutstudio.engine.text.decoding import Decoding, DecodingOptions, Head
from layoutstudio.engine.text.words import MAX_WORDS, mirrored, undirected, words_of
from layoutstudio.engine.verbs import compose_with
from layoutstudio.layout import paths
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.model import Element, Layout

SCREEN, PAGE, SCENE = Layout(360, 640, kit="ui"), Layout(595, 842, kit="document"), Layout(500, 400, kit="scene")
PLAN = Layout(14, 12, kit="floorplan", outline=((2, 1), (13, 1), (13, 10), (2, 10)))
LOGIN = "a login screen with a logo on top, two inputs and a button below"


def understand(layout, text):
    return Request(RequestKind.COMPOSE, text=text).first(layout).elements


def labels(elements):
    return Counter(element.label for element in elements)


def boxes(layout, label):
    return [element.box for element in layout.elements if element.label == label]


def test_a_login_screen_is_as_described_and_nothing_collides():
    (screen,) = compose(SCREEN, LOGIN, seed=0)
    assert labels(screen.elements) == {"image": 1, "input": 2, "text button": 1}
    assert boxes(screen, "image")[0].centre[1] < screen.height / 3
    assert all(box.centre[1] < boxes(screen, "text button")[0].y for box in boxes(screen, "input"))
    assert not any(a.box.intersection(b.box) for a, b in combinations(screen.elements, 2))


@pytest.mark.parametrize(
    ("text", "label", "rows", "columns"),
    [
        ("a toolbar on top and a 3x3 grid of icons", "icon", 3, 3),
        ("a grid of six images", "image", 2, 3),
        ("eight buttons in 2 rows of 4", "text button", 2, 4),
        ("a big image at the top and two buttons side by side below it", "text button", 1, 2),
        ("throw in a row of four icons at the bottom", "icon", 1, 4),
        ("three cards in a column", "card", 3, 1),
        ("a toolbar and a list of six items", "list item", 6, 1),
    ],
)
def test_rows_columns_and_grids_are_even(text, label, rows, columns):
    cells = boxes(compose(SCREEN, text, seed=0)[0], label)
    xs, ys = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
    assert (len(cells), len(ys), len(xs)) == (rows * columns, rows, columns)
    assert len({cell[2:] for cell in cells}) == 1
    assert max(len(set(np.diff(xs))), len(set(np.diff(ys)))) == 1


@pytest.mark.parametrize("text", ["a title and three columns of text", "A three-column newsletter with a title."])
def test_columns_of_text_fill_the_page_under_their_title(text):
    (page,) = compose(PAGE, text, seed=0)
    (title,), columns = boxes(page, "title"), boxes(page, "text")
    assert [(box.y > title.bottom, box.height > PAGE.height / 2) for box in columns] == [(True, True)] * 3


def test_a_kind_of_screen_alone_gets_what_such_screens_hold():
    assert labels(understand(SCREEN, "Sign-in page"))["input"] == 2
    assert labels(understand(SCREEN, "an inbox"))["list item"] > 3


@pytest.mark.parametrize(("side", "sign"), [("east", 1), ("west", -1)])
def test_a_plan_follows_the_compass_and_tiles_its_outline(side, sign):
    (plan,) = compose(PLAN, f"kitchen in the north-{side} corner, two bedrooms along the south side", seed=0)
    (kitchen,) = boxes(plan, "kitchen")
    assert sign * (kitchen.centre[0] - 7.5) > 11 / 6 and kitchen.centre[1] < 4
    assert [box.centre[1] > 7 for box in boxes(plan, "bedroom")] == [True, True]
    assert "living room" in labels(plan.elements)  # implied
    rooms = [shapely.Polygon(room.polygon) for room in plan.elements]
    assert sum(room.area for room in rooms) == pytest.approx(99) == shapely.union_all(rooms).area
    assert plan.openings


def test_in_a_scene_a_hat_is_on_the_head_of_who_wears_it():
    text = "Mike is on the left. Jenny is on the right. {} is wearing a crown."
    cases = {text.format("Mike"): "boy", text.format("Jenny"): "girl", "a girl wearing a crown left of a tree": "girl"}
    for words, wearer in cases.items():
        (scene,) = compose(SCENE, words, seed=0)
        (crown,), (person,) = boxes(scene, "crown"), boxes(scene, wearer)
        assert crown.intersection(person) and crown.centre[1] < person.centre[1]
        assert scene.elements[-1].label == "crown"  # in front
        assert {element.flip for element in scene.elements} <= {True, False}


def test_what_is_drawn_stays_and_can_be_referred_to():
    image = Element("image", (40, 120, 280, 200))
    screen = SCREEN.with_elements([image])
    assert labels(understand(screen, "add a button under the image")) == {"text button": 1}
    assert labels(understand(screen, "add an image")) == {"image": 1}
    for variant in compose(screen, "add a button under the image", variants=3, seed=0):
        assert variant.elements[0] == image and variant.elements[1].box.y >= 320
    with pytest.raises(LayoutError, match="nothing new"):
        understand(screen, "the image is at the top")


def test_listed_elements_keep_their_order_keys_and_sizes():
    listed = [Element("text"), Element("figure", size=(300, 200)), Element("title")]
    (page,) = compose(replace(PAGE.with_elements(listed), text="a figure at the bottom and a table at the top"), seed=0)
    assert [(e.key, e.label) for e in page.elements] == [(e.key, e.label) for e in listed]
    assert page.elements[1].box[2:] == (300, 200) and page.elements[1].box.centre[1] > page.height * 2 / 3


def test_corrected_chips_are_placed_instead_of_what_was_understood():
    wanted = [Element("image"), Element("input"), Element("checkbox")]
    proposal = Request(RequestKind.COMPOSE, text=LOGIN, waiting=tuple(wanted)).first(SCREEN)
    assert {element.key for element in proposal.elements} == {element.key for element in wanted}


def test_variants_differ_and_a_seed_repeats():
    first, again = (list(islice(Request(RequestKind.COMPOSE, 3, text=LOGIN).answers(SCREEN, ()), 3)) for _ in range(2))
    assert first == again and len({proposal.elements for proposal in first}) == 3


@pytest.mark.parametrize("head", Head)
@pytest.mark.parametrize("decoding", Decoding)
def test_every_decoding_and_head_follows_the_text(decoding, head):
    text = "a dog on the left and a cat on the right"
    (scene,), _ = compose_with(DecodingOptions(decoding, head), SCENE, text, 1, 0)
    assert boxes(scene, "dog")[0].centre[0] < 200 and boxes(scene, "cat")[0].centre[0] > 300


@pytest.mark.parametrize("layout", [SCREEN, PAGE, PLAN, SCENE], ids=lambda layout: layout.kit)
def test_the_example_is_understood_and_nonsense_is_answered_with_it(layout):
    sentence = example_description(find_kit(layout.kit))
    assert len(understand(layout, sentence)) >= 4
    for text in ("", "?!", "qwrtz plokm", "what a lovely idea", "厨房在北边"):
        with pytest.raises(LayoutError, match="nothing in the description was understood") as refusal:
            understand(layout, text)
        assert sentence in str(refusal.value)


def test_capitals_typos_digits_and_line_breaks_make_no_difference():
    clean = compose(PLAN, "kitchen in the north-east corner, two bedrooms along the south side", seed=1)
    sloppy = compose(PLAN, "KITCHN in the Northeast corner,\n2 bedroms\nalong the souht side", seed=1)
    assert clean[0].elements == sloppy[0].elements


def test_numbers_and_denials_are_read():
    assert labels(understand(SCREEN, "twenty-one icons and a pair of buttons")) == {"icon": 21, "text button": 2}
    rooms = labels(understand(PLAN, "a flat with three bedrooms and no balcony"))
    assert rooms["bedroom"] == 3 and "balcony" not in rooms
    with pytest.raises(LayoutError, match="asks for 500 elements; the limit is 48"):
        understand(SCREEN, "500 buttons")


def test_a_long_text_is_read_to_its_end_and_a_longer_one_is_refused():
    assert labels(understand(PAGE, "Keep it simple. " * 200 + "Add a table at the top.")) == {"table": 1}
    with pytest.raises(LayoutError, match=f"1,001 words; the limit is {MAX_WORDS:,}"):
        understand(PAGE, "table " * 1001)


def test_a_kit_that_was_not_learnt_is_refused(home):
    (home / "kits/mine").mkdir(parents=True)
    (home / "kits/mine/kit.toml").write_bytes((paths.MODEL_ZOO / "document/kit.toml").read_bytes())
    with pytest.raises(LayoutError, match="not for this mine kit; arrange a list instead"):
        understand(replace(PAGE, kit="mine"), "a table")


def test_mirroring_swaps_the_words_for_sides():
    words = words_of("On the left, right next to the north-western room")
    assert " ".join(mirrored(words, across=True)) == "on the right , right next to the north eastern room"
    assert undirected(mirrored(words, across=True, down=True)) == undirected(words)


def test_every_scene_label_has_a_picture():
    kit = find_kit("scene")
    assert all((paths.MODEL_ZOO / "scene" / label.art).read_text().startswith("<svg") for label in kit.labels)


def test_the_verb_needs_neither_torch_nor_qt(tmp_path):
    source = tmp_path / "in.json"
    source.write_text(json.dumps({"kit": "ui", "width": 360, "height": 640, "text": LOGIN, "elements": []}))
    blocked = "import sys; sys.modules.update(torch=None, PySide6=None); from layoutstudio.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", blocked, "compose", source, "--variants", "2"], capture_output=True)
    assert [len(json.loads(line)["elements"]) for line in done.stdout.splitlines()] == [4, 4], done.stderr


def test_the_verb_names_the_line_that_it_did_not_understand(tmp_path, run):
    records = [{"kit": "ui", "width": 360, "height": 640, "elements": [], **more} for more in ({"text": LOGIN}, {})]
    (source := tmp_path / "in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    status, output, errors = run("compose", source)
    assert status == 0 and "line 2" in errors and 'no "text"' in errors
    assert [bool(json.loads(line)["elements"]) for line in output.splitlines()] == [True, False]
    assert run("compose", source, "--text", "two buttons", "--decoding", "ho", "--head", "continuous")[0] == 0
