"""Descriptions as designers type them: with chatter, shorthand and trades that the patterns do not know."""

import pytest

from layoutstudio.engine.api import Request, RequestKind
from layoutstudio.layout.tree import tree_of

from .test_screens import DESKTOP, fetched, fields, notes, parts, screen, words  # noqa: F401


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("right so we need a sign-up, email and password", ["Email", "Password"]),
        ("login so that people can get in, email, password", ["Email", "Password"]),
        ("Can we get a screen where guests request a towel? room number field", ["Room number"]),
        ("choose a barber, pick a style, then Continue", ["Barber", "Style"]),
        ("kiosk for tablet. Hello heading, ticket field, surname field", ["Ticket", "Surname"]),
        ("contact us page, name, email, message, send button", ["Name", "Email", "Message"]),
    ],
)
def test_chatter_costs_no_field_and_adds_none(text, expected):
    assert fields(screen(text)) == expected


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("offer: 3 perks with icons, price, Join now / No thanks", "button", ["Join now", "No thanks"]),
        ("wallet: balance, Top up / Send / Swap buttons", "button", ["Top up", "Send", "Swap"]),
        ("account screen: a Close account button in red", "button", ["Close account"]),
        ("empty state for no trips yet, illustration, Plan a trip button", "button", ["Plan a trip"]),
        ("survey form: name, first visit yes/no, Send", "radio", ["Yes", "No"]),
        ("storage screen: usage ring 35%", "progress", ["35%"]),
        ("visa form step 1 of 5: surname, passport number, Next", "progress", ["Step 1 of 5"]),
    ],
)
def test_shorthand(text, label, expected):
    assert words(screen(text), label) == expected


def test_columns_that_are_named_later_belong_to_the_table():
    (table,) = words(screen("fleet table, desktop. search, columns Van, Driver, Last check", on=DESKTOP), "table")
    assert table.splitlines()[0] == "Van, Driver, Last check"
    assert table.splitlines()[1].endswith("Alex Morgan, 12 March")


def test_a_name_after_an_avatar_is_a_persons_and_stands_beside_it():
    page = screen("order tracking with a map, rider avatar + name")
    (avatar,) = parts(page, "avatar")
    (name,) = (heading for heading in parts(page, "heading") if heading.text == avatar.text)
    assert avatar.box.right < name.box.x and avatar.box.y < name.box.y < avatar.box.bottom


def test_a_note_for_someone_is_a_field_and_a_given_name_is_not_contradicted():
    assert "Note for the driver" in fields(screen("checkout with a note for the driver and a Pay button"))
    assert "Trattoria Roma" not in words(screen('restaurant menu with the heading "Forno", dishes'), "heading")


def test_plus_can_be_a_name():
    assert {"Basic", "Plus", "Max"} <= {*words(screen("pricing, 3 plans: Basic, Plus and Max", on=DESKTOP), "heading")}


def test_a_site_is_worded_for_its_client():
    florist, software = (screen(f"landing page for a {client}", on=DESKTOP) for client in ("florist", "saas startup"))
    assert "Florist" in words(florist, "heading")
    assert not {"Acme", "Plan less, ship more"} & {*words(florist, "heading")}
    assert "Plan less, ship more" in words(software, "heading")


def test_it_says_if_the_page_is_for_another_device():
    text = "Desktop dashboard with a chart"
    assert (notes(text), notes(text, DESKTOP)) == (("this page is too narrow for desktop; change its width first",), ())


def test_a_follow_up_names_a_place_without_an_article_and_matches_its_neighbours():
    page = screen("alerts screen with toggles for Email and Push", "add a toggle for Post after Email")
    assert words(page, "switch") == ["Email", "Post", "Push"]
    assert {tree_of(page).parent(switch).label for switch in parts(page, "switch")} == {"row"}
    login = screen("login with email and password", "add phone number under email")
    assert fields(login) == ["Email", "Phone number", "Password"]


def test_ghosts_of_a_follow_up_lie_over_nothing_that_leaves():
    page = screen("help screen with a heading, a photo, a paragraph and a Call button")

    def traces(text):
        proposal = Request(RequestKind.COMPOSE, text=text).first(page)
        gone = proposal.replaces | {ghost.key for ghost in proposal.elements}
        return [each.label for each in proposal.traces([e for e in page.elements if e.key in gone]) if not each.stack]

    assert (traces("remove the photo"), traces("remove the paragraph")) == ([], ["text"])
