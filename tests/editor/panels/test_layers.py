"""The layer tree."""

import pytest
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtTest import QTest

from layoutstudio import Element, Layout
from layoutstudio.editor.panels.layers import Position
from layoutstudio.layout.tree import tree_of


@pytest.fixture
def tree(ed):
    elements = [
        Element("card", (16, 80, 358, 120), id="card"),
        Element("icon", (32, 96, 24, 24), parent="card", icon="truck"),
        Element("heading", (64, 96, 200, 24), parent="card", text="<b>On its\nway</b>"),
        Element("button", (16, 300, 160, 44), name="Track", text="Track it"),
    ]
    return ed.load(Layout(390, 844, elements, "screen"))


def titles(ed, parent=None):
    parent = parent or ed.panels.layers.rows.invisibleRootItem()
    items = (parent.child(row) for row in range(parent.rowCount()))
    return [(item.text(), titles(ed, item)) if item.hasChildren() else item.text() for item in items]


def row(ed, title):
    return ed.panels.layers.rows.findItems(title, Qt.MatchFlag.MatchRecursive)[0].index()


def click(ed, title, gesture=QTest.mouseClick):
    layers = ed.panels.layers
    gesture(layers.viewport(), Qt.MouseButton.LeftButton, pos=layers.visualRect(row(ed, title)).center())
    return ed.panels.layers


def test_rows_nest_from_front_to_back_under_their_names_or_words(tree):
    assert titles(tree) == ["Track", ("card", ["<b>On its way</b>", "truck"])]
    click(tree, "truck")
    assert tree.selected == [1]


def test_a_selection_on_the_canvas_is_revealed(tree):
    layers = tree.panels.layers
    layers.collapse(row(tree, "card"))
    tree.document.select([tree.layout.elements[1].key])
    assert layers.isExpanded(row(tree, "card")) and layers.selectedIndexes() == [row(tree, "truck")]


def test_a_folded_container_stays_folded_through_edits(tree):
    tree.panels.layers.collapse(row(tree, "card"))
    assert not tree.click((50, 320)).key("Del").panels.layers.isExpanded(row(tree, "card"))


def test_dragging_reorders_and_reparents_in_one_step_each(tree):
    start = tree.layout
    click(tree, "Track").move_selection(row(tree, "truck"), Position.AboveItem)
    assert titles(tree) == [("card", ["<b>On its way</b>", "Track", "truck"])]
    click(tree, "truck").move_selection(row(tree, "card"), Position.OnItem)
    assert titles(tree) == [("card", ["truck", "<b>On its way</b>", "Track"])]
    click(tree, "Track").move_selection(QModelIndex(), Position.OnViewport)
    assert [element.label for element in tree_of(tree.layout).children(None)] == ["button", "card"]
    assert tree.undo().undo().undo().layout == start


def test_a_container_cannot_be_dragged_into_itself(tree):
    start = tree.layout
    click(tree, "card").move_selection(row(tree, "truck"), Position.BelowItem)
    assert (tree.layout, tree.toast) == (start, "An element cannot be put inside itself.")


@pytest.mark.parametrize(("key", "name"), [("Return", "Order r"), ("Esc", "")])
def test_a_double_click_renames_in_place(tree, key, name):
    click(tree, "card")
    click(tree, "card", QTest.mouseDClick)
    tree.type("Order r").key(key).qtbot.waitUntil(tree.canvas.hasFocus)
    assert (tree.layout.elements[0].name, tree.selected, tree.canvas.hasFocus()) == (name, [0], True)
