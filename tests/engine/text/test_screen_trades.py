"""Lists without commas, and sample words and sums that suit the user's trade."""

import itertools

import pytest

from .test_screens import DESKTOP, fetched, fields, notes, parts, screen, words  # noqa: F401


def said(page):
    return " ".join(element.text or "" for element in page.elements)


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("hat page, photo, chips S M L, add to bag", "badge", ["S", "M", "L"]),
        ("hat page, photo, chips S M L, add to bag", "button", ["Add to bag"]),
        ("gift screen: amounts £5 £10 £25, Give", "badge", ["£5", "£10", "£25"]),
        ("tour screen: start chips 09:00 11:30 14:00", "badge", ["09:00", "11:30", "14:00"]),
        ("jobs screen, tabs open done archived, a list", "tabs", ["Open, Done, Archived"]),
        ("gym screen, a list, tab bar Home, Classes, Me", "tab bar", ["Home, Classes, Me"]),
        ("travel screen with tabs Home My trips Help", "tabs", ["Home, My trips, Help"]),
        ("travel screen with tabs for Past Trips and Saved Places", "tabs", ["Past Trips, Saved Places"]),
        ("report a leak: location, urgency low/high, submit", "tabs", ["Low, High"]),
        ("visit confirmation with date, time and add to calendar", "button", ["Add to calendar"]),
        ("claim form: amount, date, back + next", "button", ["Back", "Next"]),
    ],
)
def test_shorthand(text, label, expected):
    assert words(screen(text), label) == expected


def test_names_follow_called():
    page = screen("pricing with 3 plans called Solo, Duo and Band", on=DESKTOP)
    assert [name for name in words(page, "heading") if name in ("Solo", "Duo", "Band")] == ["Solo", "Duo", "Band"]
    assert not {"Duo", "Band"} & {*words(page, "button")}


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("can you do a profile page with a bio and a Hire button", "Profile"),
        ("the client is a nursery, they want a tree detail screen with photo and price", "Tree detail"),
        ("sailing app, boat profile: photo, length, a Rent button", "Boat profile"),
        ("a screen to log a catch - species dropdown, weight, save", "Log a catch"),
    ],
)
def test_the_title_leaves_out_the_request(text, title):
    assert words(screen(text), "heading")[0] == title


@pytest.mark.parametrize("count", ["passengers stepper", "number of passengers"])
def test_a_count_is_a_stepper(count):
    page = screen(f"coach search: origin, {count}, Search")
    assert "Passengers" in words(page, "text") and "Passengers" not in fields(page)
    assert {"minus", "add"} <= {icon.icon for icon in parts(page, "icon")}


def test_the_screen_decides_what_a_room_is():
    assert "Kitchen" in said(screen("smart home with room cards"))
    assert "Room 101" in said(screen("caretaker screen with room cards"))


def test_unnamed_figures_and_menus_take_the_users_nouns():
    page = screen("apiary dashboard, sidebar, four stats, a table of hives", on=DESKTOP)
    assert words(page, "sidebar") == ["Overview, Hives, Reports, Settings"]
    assert "Total hives" in said(page) and "Revenue" not in said(page)
    assert "Revenue" in said(screen("shop dashboard with four stats", on=DESKTOP))


def test_tools_bring_the_table_that_they_narrow():
    (table,) = words(screen("a page listing all crates, search, filter by depot", on=DESKTOP), "table")
    assert table.splitlines()[1].startswith("Crate 1")


@pytest.mark.parametrize("text", ["florist basket: 2 items, delivery fee, tax, total", "cart with items, totals"])
def test_a_total_is_the_sum_of_what_stands_above_it(text):
    texts = words(screen(text), "text")
    *lines, total = (
        float(t[1:]) for before, t in itertools.pairwise(["", *texts]) if t[0] == "$" and before != "Subtotal"
    )
    assert len(lines) > 2 and total == pytest.approx(sum(lines))


def test_samples_use_the_users_currency():
    page = screen("basket with items, total and a Pay in £ button")
    assert "£48.00" in said(page) and "$" not in said(page)


def test_words_that_look_like_a_patterns_shorthand_stay_words():
    assert "{a.b}" in words(screen('kennel screen with a paragraph "{a.b}" and a photo'), "text")


def test_a_button_replaces_the_blocks_own_icon_for_it():
    page = screen("tracking screen with a map and a courier card with a Call button")
    assert words(page, "button") == ["Call"] and "call" not in {icon.icon for icon in parts(page, "icon")}
