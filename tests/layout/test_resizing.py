import math
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import layoutstudio
from layoutstudio import Layout, LayoutError, resize
from layoutstudio.layout import stacks
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.resizing import Resizer
from layoutstudio.layout.tree import check_tree
from tests.layout.test_stacks import LONG, boxes, get, keys, part, screen, stacked

LINKS = ("Menu", "Offers", "About us", "Contact")


def desktop(*elements, height=800):
    return Layout(1280, height, elements, kit="screen")


def landing_page():
    cards = [
        each
        for n, x in enumerate((64, 456, 848))
        for each in (
            part(f"card{n}", "card", (x, 480, 368, 200)),
            part(f"title{n}", "heading", (x + 24, 504, 320, 30), f"card{n}", text="Fast delivery"),
            part(f"body{n}", "text", (x + 24, 546, 320, 110), f"card{n}", text=LONG[:150]),
        )
    ]
    return desktop(
        part("nav", "navbar", (0, 0, 1280, 64)),
        part("logo", "image", (64, 16, 96, 32), "nav"),
        *(part(f"link{n}", "link", (720 + 92 * n, 22, 60, 20), "nav", text=t, link=t) for n, t in enumerate(LINKS)),
        part("join", "button", (1120, 12, 96, 40), "nav", text="Sign up"),
        part("headline", "heading", (64, 160, 540, 116), text="Dinner at your door in thirty minutes", text_size=48),
        part("pitch", "text", (64, 292, 540, 44), text=LONG[:100]),
        part("order", "button", (64, 360, 140, 44), text="Order now"),
        part("hero", "image", (676, 112, 540, 320)),
        *cards,
        part("footer", "footer", (0, 736, 1280, 64), text="Made in Naples"),
    )


def menu_screen():
    cards = [
        each
        for n, y in enumerate(range(172, 760, 196))
        for each in (
            part(f"card{n}", "card", (16, y, 358, 184)),
            part(f"photo{n}", "image", (28, y + 12, 334, 100), f"card{n}"),
            part(f"name{n}", "heading", (28, y + 120, 334, 24), f"card{n}", text="Luigi's", text_size=18),
            part(f"about{n}", "text", (28, y + 152, 334, 20), f"card{n}", text="Pizza, 25 min", text_size=14),
        )
    ]
    return screen(
        part("nav", "navbar", (0, 0, 390, 56), text="Restaurants"),
        part("search", "input", (16, 72, 358, 44), text="Search"),
        part("near", "heading", (16, 130, 358, 30), text="Near you"),
        *cards,
        part("tabs", "tab bar", (0, 780, 390, 64), text="Home, Orders, Profile"),
    )


def dish_screen():
    return screen(
        part("nav", "navbar", (0, 0, 390, 56), text="Margherita"),
        part("photo", "image", (0, 56, 390, 240)),
        part("name", "heading", (16, 312, 358, 30), text="Margherita"),
        part("about", "text", (16, 350, 358, 66), text=LONG[:100]),
        part("extra", "checkbox", (16, 432, 200, 24), text="Extra cheese"),
        part("add", "button", (16, 776, 358, 48), text="Add to cart"),
    )


def dashboard():
    return desktop(
        part("side", "sidebar", (0, 0, 240, 800)),
        *(part(f"entry{n}", "link", (24, 24 + 40 * n, 100, 20), "side", text=t) for n, t in enumerate(LINKS)),
        part("title", "heading", (272, 32, 976, 30), text="Orders"),
        part("table", "table", (272, 88, 976, 200), text="Dish, Price\nPizza, 9"),
    )


def in_a_line(layout, *ids):
    return len({get(layout, id).box.y for id in ids}) == 1


def is_sound(layout):
    """Nothing leaves the page, and no two siblings overlap."""
    check_tree(layout.elements)
    pairs = ((a.box, b.box) for a, b in combinations(layout.placed, 2) if a.parent == b.parent)
    return all(layout.canvas.encloses(e.box) for e in layout.placed) and not any(a.intersection(b) for a, b in pairs)


@pytest.mark.parametrize("with_parents", [True, False])
def test_columns_stack_on_a_phone_and_text_rewraps(with_parents):
    page = landing_page()
    phone = resize(page if with_parents else page.with_elements(replace(e, parent=None) for e in page.elements), 390)
    order = ["headline", "pitch", "order", "hero", "card0", "title0", "body0", "card1", "card2", "footer"]
    assert sorted(order, key=lambda id: get(phone, id).box.y) == order
    assert len({get(phone, id).box.span(0) for id in ("pitch", "hero", "card0", "card2")}) == 1
    assert get(phone, "pitch").box.height > 44 and get(phone, "order").box.width == 140
    assert get(phone, "card1").box.encloses(get(phone, "body1").box)
    assert get(phone, "footer").box.bottom == phone.height > 1200


def test_links_fold_into_a_menu_and_come_back_after_saving(tmp_path):
    phone, note = Resizer(landing_page(), find_kit("screen")).at(390)
    assert "Folded 4 elements into the menu (Menu, Offers, About us, Contact)" in note
    assert [e.icon or e.id for e in phone.elements if e.parent == "nav"] == ["logo", "join", "menu"]
    layoutstudio.write(tmp_path / "phone.json", phone)
    again = resize(layoutstudio.read(tmp_path / "phone.json")[0], 1280)
    assert set(boxes(again)) == set(boxes(landing_page())) and is_sound(again)
    assert in_a_line(again, "link0", "link3") and get(again, "link1").link == "Offers"


def test_a_sidebar_folds_and_comes_back():
    phone = resize(dashboard(), 390)
    assert [e.icon or e.id for e in phone.elements] == ["title", "table", "menu"] and is_sound(phone)
    again = resize(phone, 1280)
    assert set(boxes(again)) == set(boxes(dashboard())) and is_sound(again)
    assert get(again, "table").box.x > get(again, "side").box.right


def test_on_a_desktop_cards_become_a_grid_and_the_tab_bar_a_sidebar():
    wide = resize(menu_screen(), 1280)
    assert in_a_line(wide, "card0", "card1", "card2") and is_sound(wide) and wide.height == 800
    assert (get(wide, "tabs").label, get(wide, "tabs").box) == ("sidebar", (0, 56, 240, 744))
    phone = resize(wide, 390)
    assert (get(phone, "tabs").label, get(phone, "tabs").box.bottom) == ("tab bar", phone.height)


def test_a_picture_goes_beside_its_words_and_a_form_stays_narrow():
    wide = resize(dish_screen(), 1280)
    assert get(wide, "photo").box.right < get(wide, "name").box.x == get(wide, "add").box.x and is_sound(wide)
    form = resize(screen(part("mail", "input", (16, 200, 358, 44)), part("go", "button", (16, 260, 358, 44))), 1280)
    assert get(form, "go").box.span(0) == get(form, "mail").box.span(0) == (420, 860)


def test_the_parts_of_a_drawn_tab_bar_stay_centred_and_then_line_up_in_the_sidebar():
    icons = [part(f"i{n}", "icon", (53 + 130 * n, 788, 24, 24), "bar") for n in range(3)]
    words = [part(f"t{n}", "text", (25 + 130 * n, 816, 80, 16), "bar", text="Home", text_size=11) for n in range(3)]
    layout = screen(part("bar", "tab bar", (0, 780, 390, 64)), *icons, *words)
    tablet, wide = resize(layout, 820), resize(layout, 1280)
    assert get(tablet, "i1").box.centre[0] == pytest.approx(get(tablet, "t1").box.centre[0], abs=1)
    assert [get(wide, id).box.centre[1] for id in ("i0", "t0", "i1", "t1")] == [32, 32, 72, 72]


def test_what_lies_at_the_bottom_of_a_phone_stays_there():
    for width in (320, 430):
        assert get(resize(dish_screen(), width), "add").box == (16, 776, width - 32, 48)
        assert get(other := resize(menu_screen(), width), "tabs").box.bottom == other.height


@pytest.mark.parametrize("make", [landing_page, menu_screen, dish_screen, dashboard])
def test_every_width_is_sound_and_its_own_changes_nothing(make):
    resizer = Resizer(layout := make(), find_kit("screen"))
    assert resizer.at(layout.width).layout is layout
    assert [width for width in range(240, 2600, 59) if not is_sound(resizer.at(width).layout)] == []


def test_a_small_change_of_width_moves_things_a_little():
    page = landing_page()
    for id, box in boxes(resize(page, 1270)).items():
        assert box == pytest.approx(get(page, id).box, abs=11)


def test_stacks_are_kept_and_read_again():
    layout = menu_screen()
    for n in range(3):
        layout, _ = stacked(layout, f"card{n}")
    layout, cards = stacked(layout, "card0", "card1", "card2")
    resized = Resizer(layout, find_kit("screen")).at(1280)
    wide = resized.layout
    assert get(wide, cards.id).stack.direction == "row" and in_a_line(wide, "card0", "card2") and not resized.note
    assert get(wide, "card0").stack == get(layout, "card0").stack and is_sound(wide)
    assert stacks.lay_out(wide, keys(wide), find_kit("screen")) == wide
    assert get(resize(layout, 430), cards.id).stack == cards.stack


def test_a_locked_element_stays_and_is_mentioned():
    layout = dish_screen()
    layout = layout.updating([replace(get(layout, "extra"), locked=True)])
    wide, note = Resizer(layout, find_kit("screen")).at(1280)
    assert get(wide, "extra") == get(layout, "extra") and "1 locked element" in note


@pytest.mark.parametrize("width", [0, -5, 1e9, math.nan, math.inf])
def test_an_impossible_width_is_refused(width):
    with pytest.raises(LayoutError, match="the width must be from 120 to 10,000"):
        resize(menu_screen(), width)


def test_a_plan_is_refused():
    with pytest.raises(LayoutError, match="a plan cannot"):
        resize(Layout(8, 6, kit="floorplan"), 10)


def test_the_verb_says_what_it_folded(run, tmp_path):
    layoutstudio.write(source := tmp_path / "in.json", landing_page())
    status, _, errors = run("resize", source, "--width", 390, "-o", tmp_path / "out.json", "--seed", 1)
    assert not status and "Folded 4 elements" in errors
    assert boxes(layoutstudio.read(tmp_path / "out.json")[0]) == boxes(resize(landing_page(), 390))


rectangles = st.tuples(st.integers(-20, 1200), st.integers(-20, 800), st.integers(0, 1300), st.integers(0, 400))
parts = st.tuples(st.sampled_from([*find_kit("screen").names, None]), rectangles, st.sampled_from([None, "A, B", LONG]))


@given(st.lists(parts, max_size=14), st.sampled_from([390, 1280]), st.integers(120, 2000), st.data())
def test_any_design_keeps_every_element_on_the_page_or_in_a_menu(drawn, start, width, data):
    parents = [data.draw(st.sampled_from([None, None, *map(str, range(n))])) for n in range(len(drawn))]
    elements = [part(str(n), label, box, parents[n], text=text) for n, (label, box, text) in enumerate(drawn)]
    layout = Layout(start, 800, elements, kit="screen")
    for each in (width + 0.5, start):
        layout = resize(layout, each)
        check_tree(layout.elements)
        kept = [e.id for e in layout.elements] + [folded.id for e in layout.elements for folded in e.folded or ()]
        assert sorted(id for id in kept if id.isdigit()) == sorted(e.id for e in elements)
        assert all(e.box.x >= 0 and e.box.right <= each and min(e.box[2:]) >= 0 for e in layout.placed)
