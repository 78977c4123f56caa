import pytest

from layoutstudio.drawing.icons import find_icon
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.patterns import all_patterns, build_pattern, find_pattern, search_patterns
from layoutstudio.layout.patterns.expanding import expanded
from layoutstudio.layout.patterns.outline import node, parse_outline
from layoutstudio.layout.stacks import lay_out
from layoutstudio.layout.tree import check_tree, tree_of


def test_the_library_has_blocks_and_screens_for_both_devices():
    screens = [pattern for pattern in all_patterns() if pattern.is_screen]
    assert len(screens) >= 60 and len(all_patterns()) - len(screens) >= 120
    assert {screen.device for screen in screens} == {"phone", "desktop"}


@pytest.mark.parametrize("width", [390, 1280])
def test_every_pattern_is_a_sound_layout_in_which_children_stay_inside(width):
    for pattern in all_patterns():
        layout = build_pattern(pattern, width)
        check_tree(layout.elements)
        tree, names = tree_of(layout), kit_of(layout).names
        for element in layout.elements:
            outer = parent.box if (parent := tree.parent(element)) else layout.canvas
            box = element.box
            spill = max(outer.x - box.x, outer.y - box.y, box.right - outer.right, box.bottom - outer.bottom)
            assert spill < 0.5 and box.area > 0, (pattern.name, element.label, element.text)
            assert element.is_group or element.label in names, pattern.name
            assert not element.icon or find_icon(element.icon), (pattern.name, element.icon)
            assert "{" not in (element.text or ""), pattern.name


def test_a_built_pattern_is_at_rest_in_its_stacks():
    layout = build_pattern(find_pattern("pricing-page"))
    assert lay_out(layout, {element.key for element in layout.elements}, kit_of(layout)) == layout


def test_a_grid_has_as_many_columns_as_fit():
    def columns(width):
        return len({e.box.x for e in build_pattern(find_pattern("article-grid"), width).elements if e.label == "card"})

    assert (columns(358), columns(1120)) == (1, 3)


def test_a_tab_bar_is_a_sidebar_on_a_desktop():
    phone, desktop = ({e.label for e in build_pattern(find_pattern("feed"), width).elements} for width in (390, 1280))
    assert (phone - desktop, desktop - phone) == ({"tab bar"}, {"sidebar"})


def test_search_finds_titles_first_and_needs_every_word():
    assert search_patterns("checkout")[0].name == "checkout"
    assert "sign-in" in [pattern.name for pattern in search_patterns("LOGIN")]
    assert search_patterns("checkout zebra") == []
    assert search_patterns("") == list(all_patterns())


def test_copies_take_the_alternatives_in_turn_but_a_users_words_stay():
    outline = (*parse_outline('text "A|-|{people.name}" x3'), node("text own", text="A|{b.c}"))
    assert [each.text for each in expanded(outline, True)] == ["A", "Jonas Weber", "A|{b.c}"]


def test_bad_requests_get_a_clear_line():
    with pytest.raises(LayoutError, match="no pattern named"):
        find_pattern("nope")
    with pytest.raises(LayoutError, match="pixels wide"):
        build_pattern(find_pattern("feed"), 5)
