"""Descriptions and follow-ups for the screen kit, with the shipped models."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from layoutstudio import Element, Layout, LayoutError, compose
from layoutstudio.engine.api import Request, RequestKind, is_follow_up
from layoutstudio.engine.text import encoder
from layoutstudio.engine.text.screens import networks
from layoutstudio.layout.tree import tree_of

PHONE, DESKTOP = Layout(390, 844, kit="screen"), Layout(1280, 800, kit="screen")
LOGIN = "Login with logo, email, password and a Submit button"
SHOP = "Shop home with search, four product cards and a tab bar"
SITE = "landing page with nav bar, hero, three feature cards and a footer"


@pytest.fixture(autouse=True, scope="module")
def fetched():
    encoder.fetch()


def screen(*texts, on=PHONE):
    for text in texts:
        (on,) = compose(on, text)
    return on


def parts(layout, label):
    return [element for element in layout.elements if element.label == label]


def words(layout, label):
    return [element.text for element in parts(layout, label)]


def fields(layout):
    return [element.name for element in layout.elements if element.label in ("input", "select")]


def notes(text, on=PHONE):
    return Request(RequestKind.COMPOSE, text=text).first(on).notes


def test_the_users_words_appear_and_side_by_side_is_a_row():
    payment = screen("Payment: name on card, valid until and security code side by side, a Pay £20 button")
    name, until, code = parts(payment, "input")
    assert fields(payment) == ["Name on card", "Valid until", "Security code"]
    assert name.box.bottom < until.box.y == code.box.y and until.box.right < code.box.x
    assert words(payment, "button") == ["Pay £20"]


def test_each_nests():
    page = screen("three cards, each with a photo and a price", on=DESKTOP)
    held = [tree_of(page).preorder([card]) for card in parts(page, "card")]
    assert [sum(e.label == "image" for e in card) for card in held] == [1, 1, 1]
    assert all(any("$" in (e.text or "") for e in card) for card in held)


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("a tick box for marketing emails", "checkbox", ["Marketing emails"]),
        ("a Start trial CTA", "button", ["Start trial"]),
        ("chips for Vegan, Quick and Cheap", "badge", ["Vegan", "Quick", "Cheap"]),
        ("tabs for Open and Closed, name and email fields", "tabs", ["Open, Closed"]),
        ("Help screen with a Chat with us button", "button", ["Chat with us"]),
        ("Sign up with Google or Apple", "button", ["Sign up with Google", "Sign up with Apple"]),
        (
            "Title: Shipping. Radio options: Standard (free), Express ($9).",
            "radio",
            ["Standard (free)", "Express ($9)"],
        ),
        ("As a buyer I want to see my 2 orders. Each has a date and a Track button.", "button", ["Track", "Track"]),
        ("saved cards with an Add new card button", "button", ["Add new card"]),
        ("a dialog asking to empty the bin with Keep and Empty buttons", "heading", ["Empty the bin?"]),
    ],
)
def test_everyday_wording(text, label, expected):
    assert words(screen(text), label) == expected


def test_a_bare_noun_is_a_field_in_a_form_and_a_fact_elsewhere():
    assert fields(screen("New event: title, date, location, Create")) == ["Title", "Date", "Location"]
    assert fields(screen("Event details: title, date, location, RSVP")) == []


def test_a_named_part_is_not_taken_for_one_of_the_buttons_after_it():
    player = screen("Podcast player with a seekbar and rewind, play and forward buttons")
    assert (len(parts(player, "slider")), parts(player, "button")) == (1, [])


def test_the_pattern_supplies_what_goes_without_saying_unless_it_is_refused():
    login = screen("login with email and password")
    assert words(login, "button") == ["Sign in"] and parts(login, "heading")
    assert parts(screen("a pricing page", on=DESKTOP), "footer")
    assert not parts(screen("a pricing page without a footer", on=DESKTOP), "footer")


def test_one_button_is_primary():
    buttons = parts(screen("Review form with a comment box, an attach photo button and Post review"), "button")
    assert [(button.text, button.options is None) for button in buttons] == [
        ("Attach photo", False),
        ("Post review", True),
    ]


@pytest.mark.parametrize(("text", "page"), [(LOGIN, PHONE), ("three buttons", PHONE), (SITE, DESKTOP)])
def test_four_proposals_differ_in_structure_and_keep_the_words(text, page):
    def structure(layout):
        tree = tree_of(layout)
        return tuple((e.label, len(list(tree.ancestors(e))), e.stack, e.box.y > 600) for e in layout.elements)

    found = compose(page, text, variants=4)
    assert len(set(map(structure, found))) == 4
    assert text != LOGIN or all("Submit" in words(each, "button") for each in found)


def test_unused_words_are_noted():
    assert notes("a login screen with email and a flux capacitor") == ('not used: "a flux capacitor"',)
    assert notes("a table with thumbnail, name and price") == ('not used: "thumbnail"',)
    assert notes(LOGIN) == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "is empty"),
        ("ein Bildschirm mit zwei Knöpfen", "English only"),
        ("ログイン画面", "English only"),
        ("asdf qwer zxcv", "nothing in the description was understood"),
        ("500 buttons", "the limit is 48"),
        ("word " * 2000, "the limit is 1,000"),
        ("remove the footer", "nothing to change yet"),
    ],
)
def test_bad_input_gets_a_line(text, cause):
    with pytest.raises(LayoutError, match=cause):
        screen(text)


@pytest.mark.parametrize("wording", ["<script>alert(1)</script>", "{people.name}", "A|B, and C"])
def test_markup_and_shorthand_stay_text(wording):
    assert words(screen(f'a "{wording}" button'), "button") == [wording]


def test_add_rename_and_remove():
    changed = screen(LOGIN, "add a Google button under it", "rename Submit to Send and remove the logo")
    send, google = parts(changed, "button")
    assert (send.text, google.text, parts(changed, "image")) == ("Send", "Continue with Google", [])
    assert google.box.y > send.box.bottom


def test_a_follow_up_keeps_what_it_does_not_name():
    before = screen(SITE, on=DESKTOP)
    after = screen("remove the footer", on=before)
    assert not parts(after, "footer") and set(after.elements) < set(before.elements)


@pytest.mark.parametrize(
    ("text", "cards", "columns"),
    [("make it one column", 4, 1), ("add two more cards", 6, 2), ("show 2 products", 2, 2)],
)
def test_follow_ups_for_a_grid(text, cards, columns):
    shop = screen(SHOP, text)
    found = parts(shop, "card")
    assert (len(found), len({card.box.x for card in found})) == (cards, columns)
    assert found[-1].box.bottom <= parts(shop, "tab bar")[0].box.y


def test_follow_ups_for_fields_tabs_and_columns():
    assert fields(screen(LOGIN, "swap email and password", "can we also have a phone field?")) == [
        "Password",
        "Email",
        "Phone",
    ]
    assert words(screen(SHOP, "add a Buy button to each card"), "button") == ["Buy"] * 4
    table = screen("a table with name and role", "add a status column", "remove the role column", on=DESKTOP)
    assert words(table, "table")[0].startswith("Name,Status\n")


def test_a_follow_up_works_on_loose_boxes_and_spares_what_is_locked():
    button = Element("button", (16, 100, 358, 44), text="Go")
    first, link = screen("add a Help link under the button", on=PHONE.adding([button])).elements
    assert first == button and link.box.y > button.box.bottom
    with pytest.raises(LayoutError, match="is locked"):
        screen("remove the button", on=PHONE.adding([replace(button, locked=True)]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("remove the map", "nothing on this screen is"),
        ("rotate the logo", "not understood"),
        ("Settings screen with a toggle", "drawn already"),
    ],
)
def test_a_follow_up_that_cannot_be_done_says_why(text, cause):
    with pytest.raises(LayoutError, match=cause):
        screen(LOGIN, text)


def test_commands_are_told_from_descriptions():
    assert is_follow_up("now add a footer") and is_follow_up("I don't need the logo")
    assert not is_follow_up("Add address screen with street and city") and not is_follow_up("Change email: old, new")


FRAGMENTS = [
    "login",
    "with",
    "and",
    ",",
    ":",
    "each with",
    "three cards",
    "a Save button",
    "tabs for",
    "A and B",
    "a table",
]
FRAGMENTS += [
    '""',
    "(free)",
    "on the left",
    "a dialog",
    "sidebar",
    "no",
    "side by side",
    "hero",
    "Open and Done columns",
]


@given(st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=8), st.sampled_from([PHONE, DESKTOP]))
def test_any_mix_of_fragments_gives_a_sound_screen_or_a_line(fragments, page):
    try:
        result = screen(" ".join(fragments), on=page)
    except LayoutError:
        return
    ids = [element.id for element in result.elements]
    assert len(set(ids)) == len(ids) and {element.parent for element in result.elements} <= {None, *ids}


def test_one_bad_prompt_in_a_file_does_not_cost_the_others(tmp_path, run):
    texts = [LOGIN, "asdf qwer zxcv", "a Save button and a flux capacitor"]
    lines = (json.dumps({"kit": "screen", "width": 390, "height": 844, "elements": [], "text": text}) for text in texts)
    (source := tmp_path / "prompts.jsonl").write_text("\n".join(lines))
    status, output, errors = run("compose", source)
    assert status == 0 and [bool(json.loads(line)["elements"]) for line in output.splitlines()] == [True, False, True]
    second, third = errors.splitlines()
    assert "line 2" in second and "understood" in second and "line 3" in third and "flux capacitor" in third


def test_the_meanings_of_the_patterns_names_are_stored():
    assert set(networks.library_names()) <= set(networks.load_screen_composer()._stored)
