"""What a suggested element carries over from the one that it copies."""

from dataclasses import replace

import numpy as np

from layoutstudio import Element
from layoutstudio.engine.api import next_step
from layoutstudio.engine.suggestion.candidates import Origin, singles, trimmed, with_room
from layoutstudio.engine.suggestion.canvas import DrawnBoxes
from layoutstudio.layout.parts.catalog import shown_text
from layoutstudio.layout.properties import Options, Stack
from layoutstudio.layout.tree import check_tree, tree_of

from .drawing import NAVBAR, ROW, design, repeated, tab


def two_rows(*changes):
    """With ids and parents. `changes` are the fields of each row's four elements."""
    rows = design(repeated(ROW, 2, dy=56)).elements
    named = [
        replace(element, **{"id": f"n{i}", "parent": f"n{i // 4 * 4}" if i % 4 else None, **changes[i % 4]})
        for i, element in enumerate(rows)
    ]
    return design(NAVBAR).adding(named)


def test_ghosts_carry_words_looks_and_parents():
    on = Options(checked=True)
    layout = two_rows({"locked": True}, {"icon": "wifi"}, {"text": "Wi-Fi", "bold": True}, {"options": on})
    proposal = next_step(layout)
    row, icon, text, switch = proposal.elements
    assert (icon.icon, text.text, text.bold, text.sample, switch.options) == ("wifi", "Wi-Fi", True, True, on)
    assert {icon.parent, text.parent, switch.parent} == {row.id} and row.parent is None and not row.locked
    assert all(0 < proposal.chances[ghost.key] < 1 for ghost in proposal.elements)
    check_tree(layout.adding(proposal.elements).elements)


def test_sample_words_are_not_repeated():
    text = next_step(two_rows({}, {}, {"text": "Account", "sample": True}, {})).elements[2]
    assert text.sample and text.text not in (None, "Account")


def test_parents_are_found_in_a_design_that_has_none():
    row, *children = next_step(design(NAVBAR + repeated(ROW, 2, dy=56))).elements
    assert row.id and [child.parent for child in children] == [row.id] * 3


def test_a_copied_row_keeps_its_stack_and_joins_the_list_that_the_rows_are_in():
    across = Stack("row", gap=16, padding=(16, 16, 16, 16))
    layout = two_rows({"stack": across, "parent": "list"}, {}, {}, {})
    column = Element(box=(0, 72, 390, 112), id="list", is_group=True, stack=Stack("column"))
    row = next_step(layout.with_elements([column, *layout.elements])).elements[0]
    assert (row.label, row.stack, row.parent) == ("row", across, "list")


def test_a_group_within_the_row_is_copied_too():
    layout = two_rows({}, {}, {}, {})
    icon, text = layout.elements[-3:-1]
    group = Element(box=(16, 144, 220, 24), id="g", parent="n4", is_group=True)
    layout = layout.updating([replace(icon, parent="g"), replace(text, parent="g")]).adding([group])
    ghosts = next_step(layout, layout.elements[7].key).elements
    (copy,) = [ghost for ghost in ghosts if ghost.is_group]
    tree = tree_of(layout.adding(ghosts))
    assert [child.label for child in tree.children(copy)] == ["icon", "text"]
    assert (copy.box, tree.parent(copy).box) == ((16, 200, 220, 24), (0, 184, 390, 56))


def test_a_copied_row_shows_its_words_beside_its_child():
    layout = two_rows({"text": "Dark mode"}, {}, {}, {})
    layout = layout.with_elements(e for e in layout.elements if not (e.parent and e.label in ("icon", "text")))
    row, switch = next_step(layout).elements
    assert (shown_text(row, has_children=True), switch.parent) == ("Dark mode", row.id)


def test_typed_words_come_along_from_copy_to_copy():
    layout = tab(two_rows({}, {}, {"text": "Linen shirt"}, {}), 3)
    assert [element.text for element in layout.elements if element.label == "text"] == ["Linen shirt"] * 5


def test_a_ghost_may_fill_a_container_but_never_doubles_an_element():
    drawn = DrawnBoxes(np.array([0]), np.array([[0.0, 600, 400, 48]]), np.array([400, 700]))
    rows = singles(np.array([0, 1]), drawn.boxes.repeat(2, 0), np.zeros(2, int), Origin.PREDICTED, np.zeros(2))
    assert with_room(rows, drawn).labels.tolist() == [1]


def test_a_guessed_box_that_sticks_out_a_little_is_cut_to_fit():
    drawn = DrawnBoxes(np.array([0]), np.array([[0.0, 0, 400, 50]]), np.array([400, 700]))
    boxes = np.array([[362.0, 100, 46, 46], [20, 44, 200, 40], [380, 100, 46, 46]])
    rows = trimmed(singles(np.ones(3, int), boxes, np.zeros(3, int), Origin.PREDICTED, np.zeros(3)), drawn)
    assert with_room(rows, drawn).boxes.tolist() == [[362, 100, 38, 46], [20, 50, 200, 34]]
