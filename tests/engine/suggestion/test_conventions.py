"""Next steps that follow from a wireframe's words."""

import pytest

from layoutstudio import Element, Layout
from layoutstudio.engine.api import next_step
from layoutstudio.layout.parts.forms import field_named
from layoutstudio.layout.tree import check_tree

from .drawing import DESKTOP, PHONE, items, tab


def screen(*parts, canvas=PHONE):
    return Layout(*canvas, [Element(label, box, text=words) for label, words, *box in parts], "screen")


def form(heading, first_label):
    return screen(("heading", heading, 24, 80, 342, 32), ("text", first_label, 24, 140, 70, 22))


def until_the_button(layout):
    for _ in range(8):
        if (layout := tab(layout, 1)).elements[-1].label == "button":
            break
    return layout


def test_a_fields_name_gets_its_input_from_margin_to_margin():
    (field,) = next_step(form("Join us", "Your e-mail address *")).elements
    assert (field.label, field.box, field.text, field.sample) == ("input", (24, 168, 342, 44), "alex@example.com", True)


@pytest.mark.parametrize(
    ("heading", "first", "rest"),
    [
        ("Create account", "Full name", ["Email", "Password", "Create account"]),
        ("Welcome back", "Username", ["Password", "Sign in"]),
        ("Forgot your password?", "Email", ["Send link"]),
        ("Get in touch", "First name", ["Last name", "Email", "Subject", "Message", "Send message"]),
        ("Checkout", "Card number", ["Expiry date", "Security code", "Pay now"]),
    ],
)
def test_tab_finishes_a_form_that_its_words_name(heading, first, rest):
    done = until_the_button(form(heading, first))
    assert [element.text for element in done.elements[2:] if element.label != "input"] == rest
    assert {element.box.span(0) for element in done.elements if element.label in ("input", "button")} == {(24, 366)}
    check_tree(done.elements)


def test_fields_without_labels_go_on_without_labels():
    done = until_the_button(screen(("heading", "Log in", 24, 120, 200, 32), ("input", "Email", 24, 200, 342, 48)))
    assert [(element.label, element.text) for element in done.elements[2:]] == [
        ("input", "Password"),
        ("button", "Sign in"),
    ]


def test_a_later_field_keeps_the_designers_own_size_and_gap():
    first = ("text", "Guests", 32, 100, 50, 22), ("input", "2", 31, 132, 300, 52)
    assert items(next_step(screen(*first, ("text", "Phone", 32, 203, 48, 22))).elements) == [
        ("input", 31, 235, 300, 52)
    ]


def test_a_dismissed_or_covered_convention_is_not_offered():
    layout = form("Sign in", "Email")
    offer = next_step(layout).elements
    covered = layout.with_elements([Element("button", (24, 190, 342, 44)), *layout.elements])
    assert "input" not in [ghost.label for ghost in next_step(layout, dismissed=offer).elements]
    assert "input" not in [ghost.label for ghost in next_step(covered).elements]


def test_a_form_gets_one_button():
    done = until_the_button(form("Sign in", "Email"))
    assert "button" not in [ghost.label for ghost in next_step(done, done.elements[-2].key).elements]


def test_a_name_in_a_row_or_a_sentence_is_no_field():
    listed = screen(("row", None, 0, 100, 390, 120), ("text", "Email", 16, 110, 50, 22))
    assert "input" not in [ghost.label for ghost in next_step(listed).elements]
    assert field_named("We sent you an email") is None


def test_a_lone_row_with_words_is_followed_by_another():
    (row,) = next_step(screen(("row", "Account", 0, 89, 390, 58))).elements
    assert (row.label, row.box, row.text) == ("row", (0, 147, 390, 58), "Notifications")


def test_the_picture_of_a_first_card_gets_a_title():
    parts = ("navbar", "Shop", 0, 0, 1280, 64), ("card", None, 42, 115, 281, 338), ("image", None, 42, 115, 281, 189)
    layout = screen(*parts, canvas=DESKTOP)
    ghosts = next_step(layout).elements
    assert ghosts[0].label == "heading" and all(g.text and layout.elements[1].box.encloses(g.box) for g in ghosts)


def test_tab_goes_on_from_the_rest_of_a_first_card_to_its_line():
    parts = ("navbar", "Recipes", 0, 0, 1280, 64), ("card", None, 42, 115, 281, 285), ("image", None, 42, 115, 281, 169)
    done = tab(screen(*parts, canvas=DESKTOP), 2)
    assert [element.label for element in done.elements[1:]] == ["card", "image", "heading", "text"] * 4
