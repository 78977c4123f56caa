from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from layoutstudio import Element, Layout
from layoutstudio.drawing.icons import find_icon
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.parts.samples import _data, with_samples
from tests.drawing.recorder import record


def filled(*elements, keys=None, kit="screen"):
    return with_samples(Layout(390, 844, elements, kit=kit), find_kit(kit), keys).elements


def fields(count, top=200, pitch=60):
    return [Element("input", (16, top + pitch * row, 358, 44)) for row in range(count)]


def test_a_form_asks_for_different_things():
    form = filled(Element("heading", (16, 150, 358, 32)), *fields(3), Element("button", (16, 400, 358, 44)))
    assert [e.text for e in form] == ["Create your account", "Name", "Email", "Password", "Create account"]
    assert all(element.sample for element in form)


def test_fields_drawn_one_by_one_go_on_from_the_last():
    first, second = fields(2)
    assert [e.text for e in filled(*filled(first), second)] == ["Email", "Password"]


def test_a_field_shows_an_example_of_what_its_label_asks_for():
    assert filled(Element("text", (16, 176, 100, 20), text="Phone"), *fields(1))[1].text == "+1 555 0100"


def test_the_container_and_the_neighbours_decide():
    _, menu, search = filled(
        Element("navbar", (0, 0, 390, 56)), Element("icon", (16, 16, 24, 24)), Element("input", (60, 8, 300, 40))
    )
    assert (menu.icon, search.text, search.icon) == ("menu", "Search", "search")
    assert filled(Element("avatar", (16, 300, 40, 40)), Element("text", (68, 300, 200, 20)))[1].text == "Alex Morgan"


def test_words_under_a_centred_avatar_are_centred():
    assert filled(Element("avatar", (155, 100, 80, 80)), Element("heading", (16, 196, 358, 32)))[1].align == "center"


def test_only_what_was_asked_for_and_has_no_words_changes():
    own, locked, other, new = (Element("text", (16, 40 * row, 200, 22)) for row in range(4))
    given = replace(own, text="Mine"), replace(locked, locked=True), other, new
    result = filled(*given, keys={own.key, locked.key, new.key})
    assert result[:3] == given[:3]
    assert result[3].sample
    assert filled(new, kit="ui") == (new,)


def test_every_sample_icon_exists():
    assert [name for names in _data().icons.values() for name in names if not find_icon(name)] == []


@given(st.data())
def test_samples_are_shown_whole_and_always_the_same(data):
    sides = st.tuples(st.integers(0, 300), st.integers(0, 600), st.integers(0, 500), st.integers(0, 200))
    elements = data.draw(st.lists(st.builds(Element, st.sampled_from(find_kit("screen").names), sides), max_size=8))
    result = filled(*elements)
    assert result == filled(*elements)
    assert [element.box for element in result] == [element.box for element in elements]
    assert not [line for line in record(*result).lines if "…" in line]
