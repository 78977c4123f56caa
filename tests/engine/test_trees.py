"""The verbs with version 2 layouts: ids, parents, words and groups."""

import sys
from dataclasses import replace

import pytest

import layoutstudio
from layoutstudio import Element, Layout, LayoutError
from layoutstudio.engine.api import Library, Proposal, Request, RequestKind, unplaced
from layoutstudio.engine.matching.search import search
from layoutstudio.layout import kit as kits
from layoutstudio.layout.edits import without_box
from layoutstudio.layout.groups import group
from layoutstudio.layout.tree import check_tree
from tests.samples import SIGN_IN, page, sample, screen, shaken

CARD = screen(
    Element("toolbar", (0, 21, 360, 44), id="bar"),
    Element("card", (16, 90, 328, 160), id="card"),
    Element("image", (16, 90, 120, 160), id="photo", parent="card"),
    Element("text", (150, 100, 194, 24), id="title", parent="card", text="On its way", bold=True),
    Element("text button", (224, 214, 120, 36), id="track", parent="card", text="Track", link="Map"),
)
FLAT = Layout(8, 6, kit="floorplan", outline=((0, 0), (8, 0), (8, 6), (0, 6)))
VERBS = {
    "complete": lambda layout: layoutstudio.complete(layout, seed=0)[0],
    "arrange": lambda layout: layoutstudio.arrange(layout.adding([Element("input")]), seed=0)[0],
    "compose": lambda layout: layoutstudio.compose(layout, "a button at the bottom", seed=0)[0],
    "refine": layoutstudio.refine,
    "label": layoutstudio.label,
    "transfer": lambda layout: layoutstudio.transfer(CARD, layout),
}


def by_id(layout):
    return {element.id: element for element in layout.elements}


def keys(layout, *ids):
    return frozenset(by_id(layout)[id].key for id in ids)


def assert_children_inside(layout):
    check_tree(layout.elements)
    for child in layout.elements:
        assert not child.parent or by_id(layout)[child.parent].box.grown(1e-5).encloses(child.box), child


@pytest.mark.parametrize("verb", VERBS)
def test_a_verb_keeps_every_field_that_it_was_given(verb):
    grouped, _ = group(CARD, keys(CARD, "title", "track"))
    done = VERBS[verb](grouped)
    assert [replace(e, box=None) for e in done.elements[:6]] == [replace(e, box=None) for e in grouped.elements]
    assert_children_inside(done)


@pytest.mark.parametrize("verb", VERBS)
def test_a_bad_tree_is_refused_in_one_line(verb):
    with pytest.raises(LayoutError, match=r"^element 6: its parent 'gone' is not the id of any element$"):
        VERBS[verb](CARD.adding([Element("icon", (1, 1, 9, 9), parent="gone")]))


@pytest.mark.parametrize("verb", VERBS)
def test_a_flat_layout_of_an_older_kit_stays_version_1(verb):
    assert all(element.fits_version_1 for element in VERBS[verb](sample(SIGN_IN, [0, 3])).elements)


def test_models_do_not_see_groups():
    grouped, _ = group(CARD, keys(CARD, "bar", "card"))
    with_group, without = (layoutstudio.complete(layout, count=3, seed=0)[0] for layout in (grouped, CARD))
    assert [e.box for e in with_group.elements[-3:]] == [e.box for e in without.elements[-3:]]


@pytest.mark.parametrize("seed", range(4))
def test_refining_keeps_children_inside(seed):
    assert_children_inside(layoutstudio.refine(shaken(CARD, seed, by=0.005)))


def test_refining_a_container_alone_leaves_a_locked_child_in_it():
    rough = CARD.updating(
        [replace(by_id(CARD)["photo"], locked=True), by_id(CARD)["card"].at(layoutstudio.Box(14, 88, 333, 165))]
    )
    done = Request(RequestKind.REFINE, keys=keys(CARD, "card")).first(rough).applied(rough)
    assert by_id(done)["photo"] == by_id(rough)["photo"]
    assert_children_inside(done)


@pytest.mark.parametrize(
    "listed", [("title", "track"), ("card",), ("card", "photo", "title", "track")], ids=["children", "parent", "both"]
)
def test_arranging_keeps_children_inside(listed):
    asked = CARD.updating(replace(by_id(CARD)[id], box=None) for id in listed)
    for done in layoutstudio.arrange(asked, variants=2, seed=0):
        assert_children_inside(done)


def test_a_rearranged_container_takes_its_children_along():
    waiting = without_box(unplaced(CARD, keys(CARD, "card"), keep_sizes=False))
    done = Request(RequestKind.ARRANGE, waiting=waiting).first(CARD).inserted(CARD)
    assert [e.box[2:] for e in done.elements] == [e.box[2:] for e in CARD.elements]
    assert_children_inside(done)


def test_redoing_a_container_leaves_no_missing_parent():
    layout = CARD.updating([replace(by_id(CARD)["photo"], locked=True)])
    done = Request(RequestKind.REDO, keys=keys(CARD, "card")).first(layout).inserted(layout)
    assert {"bar", "photo"} == {"bar", "card", "photo", "title", "track"} & set(by_id(done))
    assert_children_inside(done)


def test_proposed_ids_that_are_taken_are_renamed():
    block = Element("card", (16, 300, 328, 80), id="card"), Element("icon", (24, 310, 24, 24), parent="card")
    assert_children_inside(Proposal(block).applied(CARD))


def test_borrowed_elements_bring_their_words_but_not_their_ids():
    mine = screen(Element("toolbar", (0, 21, 360, 44), id="title"))
    done = Request(RequestKind.BORROW, source=CARD).first(mine).inserted(mine)
    check_tree(done.elements)
    assert "On its way" in {element.text for element in done.elements}


@pytest.mark.parametrize(
    "make",
    [
        lambda phone: layoutstudio.complete(phone, count=3, region=(20, 100, 350, 240), seed=0),
        lambda phone: layoutstudio.arrange(phone.adding([Element("heading", parent="c"), Element("button")]), seed=0),
        lambda phone: layoutstudio.compose(phone, "a heading inside the card and a button at the bottom", seed=0),
    ],
    ids=["complete", "arrange", "compose"],
)
def test_new_elements_of_a_screen_have_parents_and_words(make):
    phone = Layout(390, 844, [Element("card", (16, 96, 358, 248), id="c")], "screen")
    (done,) = make(phone)
    assert "c" in {element.parent for element in done.elements}
    assert any(element.sample for element in done.elements)
    assert [done] == make(phone)
    assert_children_inside(done)


def test_a_description_of_a_screen_gets_that_kits_labels():
    (done,) = layoutstudio.compose(Layout(390, 844, kit="screen"), "a title, two inputs and a button", seed=0)
    labels = [element.label for element in done.elements]
    assert [labels.count(label) for label in ("heading", "input", "button")] == [1, 2, 1]


def test_listed_rooms_keep_their_ids():
    rooms = [Element(label, id=label) for label in ("living room", "bedroom", "bathroom")]
    (done,) = layoutstudio.arrange(FLAT.adding(rooms), seed=0)
    assert [room.id for room in done.placed][:3] == [room.id for room in rooms]


def test_the_library_stores_the_tree_and_the_words(tmp_path):
    Library(tmp_path, create=True).add([("card", CARD)])
    assert search(Library(tmp_path), CARD, 1)[0].entry.layout.elements == CARD.elements


@pytest.mark.parametrize("layout", [CARD, page(), FLAT], ids=["screen", "page", "plan"])
def test_one_completion_looks_its_kit_up_once(layout):
    calls = []
    sys.setprofile(
        lambda frame, event, _: event == "call" and frame.f_code is kits.find_kit.__code__ and calls.append(1)
    )
    try:
        layoutstudio.complete(layout, variants=2, seed=0)
    finally:
        sys.setprofile(None)
    assert len(calls) == 1
