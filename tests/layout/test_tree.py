"""The tree of a layout, and the edits that take a container's children along."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from layoutstudio import Box, Element, Layout, LayoutError
from layoutstudio.layout import edits, groups, nesting
from layoutstudio.layout.fragments import standalone
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.tree import MAX_DEPTH, check_tree, tree_of


def design():
    return Layout(
        360,
        600,
        [
            Element("card", (10, 10, 200, 100), id="card"),
            Element("text", (20, 20, 80, 20), id="title", parent="card"),
            Element("icon", (150, 20, 24, 24), id="icon", parent="card"),
            Element("text button", (10, 200, 100, 40), id="ok"),
            Element("text button", (120, 200, 100, 40), id="cancel"),
        ],
        "ui",
    )


def keys(layout, *ids):
    return {element.key for element in layout.elements if element.id in ids}


def parents(layout):
    return {element.id: element.parent for element in layout.elements}


def box(layout, id):
    return tree_of(layout).by_id[id].box


def chain(length):
    return [Element("card", (0, 0, 9, 9), id=f"n{n}", parent=f"n{n - 1}" if n else None) for n in range(length)]


@pytest.mark.parametrize(
    ("elements", "message"),
    [
        ([Element(id="a"), Element(id="a")], "element 2 ('a'): element 1 has the same id"),
        ([Element(), Element(parent="gone")], "element 2: its parent 'gone' is not the id of any element"),
        ([Element(id="a", parent="a")], "element 1 ('a'): its parents form a cycle"),
        ([Element(parent="b"), Element(id="b", parent="c"), Element(id="c", parent="b")], "element 2 ('b'): its par"),
        (chain(MAX_DEPTH + 1), f"element {MAX_DEPTH + 1} ('n{MAX_DEPTH}'): it is nested deeper than the limit of 64"),
        (chain(10_000)[::-1], f"('n{MAX_DEPTH}'): it is nested deeper"),
    ],
)
def test_a_bad_tree_names_its_element(elements, message):
    with pytest.raises(LayoutError) as refused:
        check_tree(elements)
    assert message in str(refused.value)


def test_a_child_listed_before_its_parent_is_painted_after_it():
    layout = design().with_elements(design().elements[::-1])
    assert [element.id for element in tree_of(layout).preorder()] == ["cancel", "ok", "card", "icon", "title"]


def test_a_container_takes_its_children_along():
    layout = design()
    card = keys(layout, "card")
    assert box(edits.move(layout, card | keys(layout, "icon"), 5, 7), "icon") == (155, 27, 24, 24)
    assert box(edits.align(layout, card, 0, 1), "title") == (170, 20, 80, 20)
    assert box(edits.fit(layout, card, Box(0, 10, 300, 200)), "title") == (10, 20, 80, 20)
    assert box(edits.flip(layout, card), "title") == (120, 20, 80, 20)
    assert list(parents(edits.delete(layout, card))) == ["ok", "cancel"]
    assert list(parents(edits.restack(layout, card, True, False))) == ["ok", "card", "title", "icon", "cancel"]


def test_a_single_child_aligns_with_its_parent():
    layout = design()
    assert box(edits.align(layout, keys(layout, "title"), 0, 0.5), "title").centre[0] == 110


def test_a_locked_child_keeps_its_place_and_its_parent():
    layout = design()
    layout = edits.lock(layout, keys(layout, "icon"), True)
    assert box(edits.move(layout, keys(layout, "card"), 50, 50), "icon") == box(layout, "icon")
    assert list(parents(edits.delete(layout, keys(layout, "card")))) == ["card", "icon", "ok", "cancel"]


def test_a_locked_group_neither_follows_an_unlocked_member_nor_goes_with_the_last():
    layout, group = groups.group(layout := design(), members := keys(layout, "ok", "cancel"))
    layout = layout.updating([locked := replace(group, locked=True)])
    assert locked in groups.fit_groups(edits.delete(layout, members)).elements
    assert locked in (moved := groups.fit_groups(edits.move(layout, members, 0, 50))).elements
    assert box(groups.fit_groups(edits.lock(moved, {group.key}, False)), group.id) == group.box.moved(0, 50)


def test_copies_get_ids_of_their_own_and_keep_their_nesting():
    layout = design()
    card, title, icon = edits.copies(tree_of(layout).subtrees(keys(layout, "card")), layout)
    assert title.parent == icon.parent == card.id
    assert not {card.id, title.id, icon.id} & parents(layout).keys()
    assert standalone(layout.with_elements(tree_of(layout).subtrees(keys(layout, "icon")))).elements[0].parent is None


def test_dropping_adopts_and_dragging_out_frees():
    layout, kit = design(), find_kit("ui")
    ok = keys(layout, "ok")
    inside = nesting.adopt(edits.move(layout, ok, 10, -140), ok, kit)
    assert parents(inside)["ok"] == "card"
    assert parents(nesting.adopt(edits.move(inside, ok, 0, 300), ok, kit))["ok"] is None


def test_a_card_drawn_around_elements_takes_them_in():
    card = Element("card", (0, 190, 300, 60))
    layout = nesting.enclose(edits.insert(design(), [card]), card.key, find_kit("ui"))
    assert parents(layout)["ok"] == parents(layout)["cancel"] == "e1"


def test_nothing_goes_inside_itself_or_too_deep():
    layout = design()
    with pytest.raises(LayoutError, match="inside itself"):
        nesting.reparent(layout, keys(layout, "card"), layout.elements[1])
    deep = layout.adding(chain(MAX_DEPTH - 1))
    with pytest.raises(LayoutError, match="64 levels"):
        nesting.reparent(deep, keys(deep, "card"), deep.elements[-1])


def test_two_groups_nest_in_a_third_and_come_out_again():
    layout = design()
    layout, buttons = groups.group(layout, keys(layout, "ok", "cancel"))
    layout, contents = groups.group(layout, keys(layout, "card"))
    both, outer = groups.group(layout, {buttons.key, contents.key})
    assert [above.id for above in tree_of(both).ancestors(tree_of(both).by_id["ok"])] == [buttons.id, outer.id]
    assert outer.box == (10, 10, 210, 230)
    assert groups.ungroup(both, {outer.key})[0] == layout


def test_a_group_follows_its_members_and_goes_with_the_last():
    layout = design()
    layout, buttons = groups.group(layout, keys(layout, "ok", "cancel"))
    assert box(groups.fit_groups(edits.move(layout, keys(layout, "ok"), 0, 50)), buttons.id) == (10, 200, 210, 90)
    assert buttons.id not in parents(groups.fit_groups(edits.delete(layout, keys(layout, "ok", "cancel"))))


def test_the_tags_of_version_1_become_groups_and_come_back_as_they_were():
    tags = ["a", None, 7, "a", 7]
    elements = [Element("text", (0, 30 * n, 50, 20), extra={"group": tag} if tag else {}) for n, tag in enumerate(tags)]
    grouped = groups.from_tags(flat := Layout(360, 600, elements))
    assert [element.box for element in grouped.elements if element.is_group] == [(0, 0, 50, 110), (0, 60, 50, 80)]
    assert groups.to_tags(grouped) == flat


def test_nested_groups_are_tagged_with_the_outermost():
    layout = Layout(360, 600, [Element("text", (0, 30 * n, 50, 20)) for n in range(3)])
    first, second, third = (element.key for element in layout.elements)
    layout, inner = groups.group(layout, {first, second})
    layout, _ = groups.group(layout, {inner.key, third})
    stored = groups.to_tags(layout)
    assert len(stored.elements) == 5
    assert len({element.extra["group"] for element in stored.placed}) == 1
    assert groups.to_tags(groups.from_tags(stored)) == stored


EDITS = {
    "group": lambda layout, chosen: groups.group(layout, chosen)[0],
    "ungroup": lambda layout, chosen: groups.ungroup(layout, chosen)[0],
    "delete": edits.delete,
    "duplicate": lambda layout, chosen: layout.adding(edits.copies(tree_of(layout).subtrees(chosen), layout, 9, 9)),
    "drop": lambda layout, chosen: nesting.adopt(edits.move(layout, chosen, 5, -90), chosen, find_kit("ui")),
    "reparent": lambda layout, chosen: nesting.reparent(layout, chosen, layout.elements[0]),
    "restack": lambda layout, chosen: edits.restack(layout, chosen, False, True),
}


@given(st.lists(st.tuples(st.sampled_from(list(EDITS)), st.sets(st.integers(0, 20), min_size=1)), max_size=12))
def test_any_edits_leave_a_sound_tree_and_the_locked_element(steps):
    layout = design()
    layout = layout.updating([locked := replace(layout.elements[2], locked=True)])
    for name, places in steps:
        chosen = {layout.elements[place % len(layout.elements)].key for place in places}
        try:
            layout = groups.fit_groups(EDITS[name](layout, chosen))
        except LayoutError:
            continue
        check_tree(layout.elements)
        assert len(tree_of(layout).preorder()) == len(layout.elements)
        assert locked in layout.elements
