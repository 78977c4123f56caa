"""Adding parts by name."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from layoutstudio import Layout
from layoutstudio.layout.patterns import search_patterns
from layoutstudio.layout.tree import tree_of
from tests.driver import NONE, SHIFT


@pytest.fixture
def phone(ed):
    return ed.load(Layout(390, 844, kit="screen"))


def add(ed, *lines):
    """Gives the element that was added last."""
    for line in lines:
        field = ed.key("Ctrl+I") and QApplication.activePopupWidget().text
        QTest.keyClicks(field, line)
        QTest.keyClick(field, Qt.Key.Key_Return)
        ed.focus()
    return ed.document.selected[0]


@pytest.mark.parametrize(
    ("typed", "label", "text"),
    [
        ("button Sign in", "button", "Sign in"),
        ("but Sign in", "button", "Sign in"),
        ("Dropdown Country", "select", "Country"),
        ("tab bar Home, Orders", "tab bar", "Home, Orders"),
        ("text field Email", "input", "Email"),
        ("search bar", "input", "Search"),
        ("row Pizza // Ready in 20 min", "row", "Pizza\nReady in 20 min"),
        ("Free delivery on <b>all</b> orders", "text", "Free delivery on <b>all</b> orders"),
    ],
)
def test_a_name_and_words_make_a_part(phone, typed, label, text):
    added = add(phone, typed)
    assert (added.label, added.text, added.sample) == (label, text, False)
    assert phone.undo().boxes == []


def test_icons_styles_and_samples(phone):
    assert [add(phone, typed).icon for typed in ("truck", "icon heart")] == ["truck", "heart"]
    assert add(phone, "pie chart").options.variant == "pie"
    assert add(phone, "heading").sample


def test_bars_go_to_their_edges_and_the_rest_flows_between(phone):
    assert add(phone, "heading Sign in", "tab bar").box.bottom == 844
    phone.undo().undo()
    assert add(phone, "navbar Shop").box[:3] == (0, 0, 390)
    add(phone, "tab bar", "heading Sign in", "input Email", "input Password", "button Go")
    bar, _, *flow = phone.layout.elements
    assert {element.box.x for element in flow} == {16}
    assert [below.box.y - above.box.bottom for above, below in zip([bar, *flow], flow, strict=False)] == [16] * 4


def test_the_design_s_own_spacing_is_kept(phone):
    add(phone, "input Name", "input Email")
    first, second = phone.key("Down", "Down", "Down").layout.elements
    assert add(phone, "input Phone").box.y - second.box.bottom == second.box.y - first.box.bottom == 19


def test_a_selected_container_takes_it_and_its_twin_goes_beside_it(phone):
    card = add(phone, "card")
    inside = [add(phone, typed) for typed in ("image", "heading Pizza", "button Add")]
    (card,) = tree_of(phone.layout).children(None)
    assert all(element.parent == card.id and card.box.encloses(element.box) for element in inside)
    second = add(phone, "card")
    assert second.parent is None and second.box.y > card.box.bottom


def test_in_a_stack_it_follows_the_selected_child(phone):
    first = add(phone, "input Name")
    add(phone, "button Go")
    phone.key("Ctrl+A", "Shift+A").document.select([first.key])
    add(phone, "input Email")
    assert [e.text for e in sorted(phone.layout.placed, key=lambda e: e.box.y)] == ["Name", "Email", "Go"]
    assert len({element.parent for element in phone.layout.placed}) == 1


def test_a_full_screen_grows_and_keeps_its_tab_bar_at_the_bottom(phone):
    last = add(phone, "tab bar", *["chart"] * 5)
    bar = phone.layout.elements[0]
    assert phone.layout.height == bar.box.bottom > 844 and last.box.bottom < bar.box.y


def test_a_component_is_added_by_its_name(phone):
    add(phone, "tab bar Home, Orders")
    phone.key("Ctrl+Alt+K", "Ctrl+Shift+N")
    instance = add(phone, "tab bar")
    assert (instance.instance.component, instance.text, instance.box.bottom) == ("Tab bar", "Home, Orders", 844)


def test_a_block_of_the_pattern_library_comes_whole_and_in_one_step(phone):
    pattern = next(each for each in search_patterns("sign in form") if not each.is_screen)
    before = add(phone, "navbar") and phone.layout
    root = add(phone, pattern.title)
    inside = tree_of(phone.layout).preorder([root])
    assert root.name == pattern.title and "input" in {element.label for element in inside}
    assert all(phone.layout.canvas.encloses(element.box) for element in inside) and phone.undo().layout == before


def test_shift_enter_keeps_it_open_for_the_next(phone):
    field = phone.key("Ctrl+I") and QApplication.activePopupWidget().text
    for line, modifier in (("row One", SHIFT), ("row Two", NONE)):
        QTest.keyClicks(field, line)
        assert QApplication.focusWidget() is field
        QTest.keyClick(field, Qt.Key.Key_Return, modifier)
    assert [element.text for element in phone.layout.elements] == ["One", "Two"]


def test_it_works_in_the_older_kits(ed):
    assert (add(ed, "toolbar").box.y, add(ed, "button Go").label) == (0, "text button")
