from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from layoutstudio import Box, Element, Layout, LayoutError
from layoutstudio.layout import edits, stacks
from layoutstudio.layout.groups import group
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.properties import Stack
from layoutstudio.layout.tree import check_tree, tree_of

LONG = "Fresh sourdough with tomatoes, basil and mozzarella, baked in a stone oven and brought to your door. " * 2


def screen(*elements):
    return Layout(390, 844, elements, kit="screen")


def part(id, label, box, parent=None, **fields):
    return Element(label, box, id=id, parent=parent, **fields)


def get(layout, id):
    return next(element for element in layout.elements if element.id == id)


def keys(layout, *ids):
    return {element.key for element in layout.elements if not ids or element.id in ids}


def boxes(layout):
    return {element.id: element.box for element in layout.placed}


def stacked(layout, *ids):
    return stacks.make_stack(layout, keys(layout, *ids), find_kit("screen"))


def reflowed(before, after, **options):
    return stacks.reflow(before, after, find_kit("screen"), **options)


def changed(layout, id, **fields):
    return reflowed(layout, layout.updating([replace(get(layout, id), **fields)]))


def images(*rectangles):
    return screen(*(part(chr(97 + place), "image", box) for place, box in enumerate(rectangles)))


def column():
    return stacked(images((20, 20, 100, 40), (20, 70, 80, 40), (20, 120, 60, 40)))


def card():
    layout = screen(
        part("card", "card", (16, 80, 358, 124)),
        part("words", "text", (32, 96, 326, 22), "card", text="Margherita"),
        part("order", "button", (32, 144, 326, 44), "card", text="Order"),
    )
    return stacked(layout, "card")[0]


@pytest.mark.parametrize(
    "rectangles, expected",
    [
        ([(20, 20, 50, 40), (82, 30, 30, 20), (124, 25, 70, 30)], Stack("row", 12, align="center")),
        ([(20, 90, 50, 40), (40, 20, 30, 62)], Stack("column", 8, align="end")),
        ([(20 + 60 * (n % 3), 20 + 56 * (n // 3), 50, 40) for n in range(5)], Stack("grid", 10, 16, columns=3)),
        ([(0, 0, 90, 24), (98, 0, 40, 24), (0, 30, 50, 24), (58, 30, 20, 24)], Stack("row", 8, 6, wrap=True)),
    ],
)
def test_a_tidy_selection_is_read_and_does_not_move(rectangles, expected):
    layout, stack = stacked(start := images(*rectangles))
    assert stack.stack == expected
    assert boxes(layout) == boxes(start)


def test_a_rough_row_gets_even_gaps():
    layout, _ = stacked(images((20, 20, 50, 40), (80, 22, 50, 40), (144, 19, 50, 40)))
    assert [box[:2] for box in boxes(layout).values()] == [(20, 19), (82, 19), (144, 19)]


def test_a_list_row_becomes_stacks_in_a_stack_and_its_end_stays_at_the_end():
    start = screen(
        part("row", "row", (0, 100, 390, 72)),
        part("face", "avatar", (16, 116, 40, 40), "row"),
        part("name", "text", (68, 116, 120, 20), "row"),
        part("role", "text", (68, 136, 90, 20), "row"),
        part("go", "icon", (350, 124, 24, 24), "row"),
    )
    layout, row = stacked(start, "row")
    assert row.stack == Stack("row", 12, None, (16, 16, 16, 16), "center")
    assert [box[:2] for box in boxes(layout).values()] == [box[:2] for box in boxes(start).values()]
    wider = reflowed(layout, edits.fit(layout, {row.key}, Box(0, 100, 500, 72)))
    assert get(wider, "go").box.right == 484


def test_a_heading_above_a_grid_becomes_a_column_with_a_grid_in_it():
    start = images((0, 0, 300, 30), *((110 * (n % 2), 38 + 50 * (n // 2), 100, 40) for n in range(3)))
    layout, _ = stacked(start)
    assert [e.stack.direction for e in layout.elements if e.stack] == ["column", "grid"]
    assert boxes(layout) == boxes(start)


def test_a_card_selected_with_its_contents_becomes_their_stack():
    layout, stack = stacked(screen(part("card", "card", (0, 0, 100, 100)), part("a", "image", (10, 10, 80, 80))))
    assert (stack.id, stack.stack.padding, get(layout, "a").parent) == ("card", (10, 10, 10, 10), "card")


def test_more_words_wrap_and_push_what_follows_and_fewer_take_it_back():
    layout = changed(card(), "words", text="Pizza")
    longer = changed(layout, "words", text=LONG)
    grown = get(longer, "words").box.height - get(layout, "words").box.height
    assert grown > 40
    assert get(longer, "order").box.y == pytest.approx(get(layout, "order").box.y + grown, abs=0.02)
    assert get(longer, "card").box.height == pytest.approx(get(layout, "card").box.height + grown, abs=0.02)
    assert changed(longer, "words", text="Pizza") == layout


def test_text_outside_a_stack_grows_too_even_by_one_long_word():
    layout = screen(part("words", "text", (16, 16, 100, 20), text="Hi"))
    assert get(changed(layout, "words", text="W" * 60), "words").box[2:] > (100, 60)


def test_a_narrower_stack_rewraps_the_text_that_fills_it():
    layout = changed(card(), "words", text=LONG)
    narrow = reflowed(layout, edits.fit(layout, keys(layout, "card"), get(layout, "card").box._replace(width=200)))
    assert get(narrow, "order").box.width == get(narrow, "words").box.width == 168
    assert get(narrow, "card").box.height > get(layout, "card").box.height


def test_resizing_by_hand_fixes_only_that_side():
    layout = card()
    assert get(layout, "order").sizing[0] == "fill"
    layout = reflowed(layout, edits.fit(layout, keys(layout, "order"), get(layout, "order").box._replace(width=120)))
    assert (get(layout, "order").sizing[0], get(layout, "order").box.width) == ("fixed", 120)
    assert get(layout, "card").sizing == ("fixed", "hug")


def test_filling_children_share_the_free_space():
    layout, row = stacked(images((0, 0, 50, 40), (60, 0, 20, 40), (90, 0, 120, 40)))
    layout = reflowed(layout, stacks.set_sizing(layout, keys(layout, "b", "c"), 0, "fill"))
    assert [box.width for box in boxes(layout).values()] == [50, 70, 70]
    assert stacks.sizings_for(layout, row, find_kit("screen")) == ["fixed", "hug"]


def test_deleting_adding_and_reordering_reflow():
    layout, stack = column()
    assert get(reflowed(layout, edits.delete(layout, keys(layout, "a"))), "c").box.y == 70
    added = layout.adding([new := part("new", "image", (30, 55, 40, 20), stack.id)])
    assert get(reflowed(layout, stacks.sort_into_stacks(added, {new.key})), "b").box.y == 100
    assert stacks.drop_index(layout, stack, (30, 100), keys(layout, "a")) == 1
    assert stacks.drop_line(layout, stack, (30, 100), keys(layout, "a")) == ((20, 115), (80, 115))
    dropped = reflowed(layout, stacks.drop_into(layout, keys(layout, "a"), stack, (30, 100)))
    assert list(boxes(dropped)) == ["b", "a", "c"] and get(dropped, "a").box.y == 70
    assert reflowed(layout, stacks.shift_in_stack(layout, keys(layout, "a"), 0, 1)) == dropped


def test_a_drop_in_a_grid_counts_in_reading_order():
    layout, grid = stacked(images(*((60 * (n % 2), 50 * (n // 2), 50, 40) for n in range(4))))
    assert [stacks.drop_index(layout, grid, point) for point in ((0, 0), (100, 10), (55, 60), (200, 200))] == [
        0,
        2,
        3,
        4,
    ]


def test_a_dragged_child_floats_and_a_locked_one_never_moves():
    layout, _ = column()
    dragged = edits.move(layout, keys(layout, "a"), 200, 5)
    assert boxes(reflowed(layout, dragged, floating=keys(layout, "a"))) == boxes(dragged)
    assert reflowed(layout, dragged) == layout
    locked = edits.lock(layout, keys(layout, "b"), True)
    assert get(reflowed(locked, edits.delete(locked, keys(locked, "a"))), "b") == get(locked, "b")


def test_a_plain_container_carries_its_children_and_a_group_follows_a_stack_in_it():
    start = screen(
        *card().elements, part("panel", "card", (16, 220, 358, 60)), part("i", "icon", (32, 230, 24, 24), "panel")
    )
    layout, holder = group(start, keys(start, "card"))
    layout, _ = stacked(layout, holder.id, "panel")
    longer = changed(layout, "words", text=LONG)
    assert get(longer, "i").box.y == pytest.approx(get(longer, "card").box.bottom + 26, abs=0.02)


def test_settings_change_and_the_stack_can_be_removed():
    layout, stack = column()
    row = reflowed(layout, stacks.change_stack(layout, {stack.key}, direction="row", gap=4))
    assert get(row, "c").box[:2] == (208, 20)
    plain = stacks.remove_stack(row, {stack.key})
    assert boxes(plain) == boxes(row) and not any(element.stack for element in plain.elements)
    with pytest.raises(LayoutError, match="gap"):
        stacks.change_stack(layout, {stack.key}, gap=-1)


def test_without_stacks_or_changed_words_the_layout_comes_back_itself():
    layout = screen(part("words", "text", (0, 0, 50, 5), text=LONG))
    moved = edits.move(layout, keys(layout), 5, 5)
    assert reflowed(layout, moved) is moved


def test_refusals():
    layout = images((0, 0, 10, 10), (20, 0, 10, 10))
    with pytest.raises(LayoutError, match="select"):
        stacked(layout, "none")
    with pytest.raises(LayoutError, match="locked"):
        stacked(edits.lock(layout, keys(layout, "a"), True))
    with pytest.raises(LayoutError, match="rooms"):
        stacks.make_stack(layout, keys(layout), find_kit("floorplan"))


rectangles = st.tuples(st.integers(0, 300), st.integers(0, 600), st.integers(0, 200), st.integers(0, 100))
parts = st.tuples(st.sampled_from(["text", "button", "image", "icon"]), rectangles, st.sampled_from([None, "Go", LONG]))


@given(st.lists(parts, min_size=1, max_size=9), st.data())
def test_any_selection_stacks_and_every_edit_leaves_it_settled(drawn, data):
    start = screen(*(part(f"p{n}", label, box, text=text) for n, (label, box, text) in enumerate(drawn)))
    layout, _ = stacked(start)
    assert set(boxes(layout)) == set(boxes(start))
    for _ in range(4):
        chosen = {data.draw(st.sampled_from(layout.elements)).key}
        edit = data.draw(
            st.sampled_from(
                [
                    edits.fit(layout, chosen, Box(*data.draw(rectangles))),
                    edits.restack(layout, chosen, True, False),
                    stacks.set_sizing(layout, chosen, data.draw(st.integers(0, 1)), "fill"),
                    stacks.set_sizing(layout, chosen, data.draw(st.integers(0, 1)), "hug"),
                    stacks.change_stack(layout, chosen, direction=data.draw(st.sampled_from(["row", "grid"]))),
                ]
            )
        )
        layout = reflowed(layout, edit)
        check_tree(layout.elements)
        assert stacks.lay_out(layout, keys(layout), find_kit("screen")) == layout
    for stack in (e for e in layout.elements if e.stack and e.stack.direction == "column"):
        children = tree_of(layout).children(stack)
        assert all(a.box.bottom <= b.box.y + 0.05 for a, b in pairwise(children))


def test_a_stack_settles_though_a_group_in_it_has_a_locked_member():
    locked = Element("button", (300, 400, 80, 40), locked=True, id="locked", parent="group")
    layout = screen(
        Element("card", (0, 0, 390, 600), id="stack", stack=Stack("column")),
        Element("group", (300, 400, 80, 40), id="group", parent="stack", is_group=True),
        locked,
    )
    assert locked in reflowed(screen(), layout).elements
