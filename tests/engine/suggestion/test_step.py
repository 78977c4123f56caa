"""When a suggestion is and is not made, where its candidates come from, and bad input."""

import copy
import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import layoutstudio
from layoutstudio import Element, Layout, LayoutError
from layoutstudio.engine.api import Library, Proposal, next_step
from layoutstudio.engine.suggestion.library import library_sequences
from layoutstudio.layout import paths
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.tree import check_tree

from .drawing import NAVBAR, ROW, design, items, repeated

LIST = design(NAVBAR + repeated(ROW, 2, dy=56))
LETTER = [("figure", 60, 40, 120, 50), ("table", 380, 44, 160, 70), ("list", 60, 210, 200, 64)]
LETTER += [("title", 330, 330, 210, 18), ("text", 140, 400, 400, 260)]


def overlap(a, b):
    shared = a.box.intersection(b.box)
    return shared is not None and min(shared.width, shared.height) > 3


@pytest.fixture
def own_kit(home):
    """A kit of the user's, which has no suggester of its own."""
    (home / "kits/letters").mkdir(parents=True)
    shutil.copy(paths.MODEL_ZOO / "document/kit.toml", home / "kits/letters")
    return "letters"


def test_the_function_appends_and_changes_nothing_that_it_was_given():
    before = copy.deepcopy(LIST)
    answer = layoutstudio.suggest(LIST)
    assert before == LIST and answer.elements[:11] == before.elements
    assert items(answer.elements[11:]) == repeated(ROW, 3, dy=56)[8:]


def test_the_verb_answers_each_layout_and_makes_no_library(run, tmp_path, home):
    layoutstudio.write(source := tmp_path / "in.jsonl", [LIST, design([])])
    status, out, _ = run("suggest", source, "--seed", 0)
    given, answers = (list(map(json.loads, text.splitlines())) for text in (source.read_text(), out))
    assert status == 0 and [len(answer["elements"]) for answer in answers] == [15, 0]
    assert answers[0]["elements"][:11] == given[0]["elements"]
    assert not (home / "library").exists()


def test_a_missing_library_is_named(tmp_path):
    with pytest.raises(LayoutError, match="no library"):
        layoutstudio.suggest(LIST, library=tmp_path)


def test_the_last_key_says_which_element_was_just_drawn():
    layout = LIST.adding([Element("tab bar", (0, 780, 390, 64))])
    assert items(next_step(layout, LIST.elements[-4].key).elements) == repeated(ROW, 3, dy=56)[8:]


def test_what_was_dismissed_does_not_come_back():
    first = next_step(LIST).elements
    second = next_step(LIST, dismissed=first, after_accept=True).elements
    assert first and not any(a.label == b.label and overlap(a, b) for a in first for b in second)


@pytest.mark.parametrize("label", ["text", "button", None, "unheard of"])
def test_a_ghost_never_covers_what_the_user_drew(label):
    obstacle = Element(label, (0, 184, 390, 300))
    layout = LIST.with_elements([obstacle, *LIST.elements])
    assert not any(overlap(ghost, obstacle) for ghost in next_step(layout, after_accept=True).elements)


def test_a_container_is_filled_only_beside_the_users_words():
    *earlier, row = design(NAVBAR + repeated(ROW, 3, dy=56)[:9]).elements
    layout = LIST.with_elements([*earlier, replace(row, text="Sign out of this phone")])
    assert [ghost.label for ghost in next_step(layout).elements if overlap(ghost, row)] == ["switch"]


def test_a_list_repeats_in_a_kit_of_the_users(own_kit):
    entries = repeated([("title", 60, 80, 300, 16), ("text", 60, 102, 480, 40)], 4, dy=84)
    assert items(next_step(design(entries[:6], (600, 800), own_kit)).elements) == entries[6:]


def test_the_library_teaches_what_follows(own_kit, tmp_path):
    start, library = design(LETTER[:3], (600, 800), own_kit), Library(tmp_path / "library", create=True)
    assert not next_step(start, library=library)
    library.add([(str(n), design([*LETTER, ("text", 60, 700, 100 + n, 12)], (600, 800), own_kit)) for n in range(6)])
    assert items(next_step(start, library=library).elements) == LETTER[3:4]


def test_a_whole_design_lends_its_elements_as_candidates(monkeypatch):
    monkeypatch.setattr("layoutstudio.engine.suggestion.step.best_group", lambda rows, *_: range(len(rows.labels)))
    whole = Proposal((Element("calendar", (40, 500, 310, 300)),))
    assert "calendar" in [ghost.label for ghost in next_step(LIST, proposals=[whole]).elements]


@pytest.mark.parametrize("kit", ["floorplan", "scene"])
def test_plans_and_scenes_get_nothing(kit):
    assert not next_step(design(repeated([(find_kit(kit).names[0], 0, 0, 2, 2)], 3, dy=2), (10, 10), kit))


@pytest.mark.parametrize(
    "elements",
    [
        [],
        [Element("text")],
        [Element(box=(10, 10, 50, 50))],
        [*LIST.elements, Element("row", (5000, 0, 390, 56))],
        [*LIST.elements, Element("row", (0, 0, 1e300, 56))],
    ],
)
def test_nothing_follows_nothing_usable(elements):
    assert not next_step(LIST.with_elements(elements))


def test_foreign_labels_repeat_too():
    blocks = repeated([("widget", 20, 40, 350, 60)], 5, dy=80)
    assert items(next_step(design(blocks[:4])).elements) == blocks[4:]


def test_the_most_elements_that_a_layout_may_have():
    cells = repeated([("card", 0, 0, 30, 30)], 10_000, 40, 40, columns=30)
    assert items(next_step(design(cells[:-1], (1200, 14_000))).elements) == cells[-1:]


sides = st.one_of(st.sampled_from([0, 16, 56, 390]), st.floats(0, 500), st.floats(0, 1e12))
places = st.one_of(sides, st.floats(-1e12, 0))
labels = st.sampled_from(["text", "card", "row", "image", "title", "unheard of", None])


@pytest.mark.filterwarnings("error")
@given(
    st.lists(st.builds(Element, labels, st.none() | st.tuples(places, places, sides, sides)), max_size=12),
    st.sampled_from([(390, 844), (1280, 800), (1e-6, 1e-6), (1e9, 1), (1e9, 1e9)]),
    st.sampled_from(["screen", "ui", "document"]),
)
def test_any_layout_gets_ghosts_on_the_canvas_or_none(elements, canvas, kit):
    layout = Layout(*canvas, elements, kit)
    ghosts = next_step(layout, dismissed=elements[:1], after_accept=True).elements
    assert all(layout.canvas.grown(0.01 * min(canvas)).encloses(ghost.box) for ghost in ghosts)
    check_tree(layout.adding(ghosts).elements)


def test_the_starter_gallery_is_not_learnt_from(own_kit, tmp_path):
    library, page = Library(tmp_path / "library", create=True), design(LETTER, (600, 800), own_kit)
    library.add([("starter", replace(page, extra={"source": "generated"}))])
    assert library_sequences(library, find_kit(own_kit), find_kit(own_kit).names, False) == (None, [])
