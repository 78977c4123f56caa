from dataclasses import replace

import pytest

from layoutstudio import Box, Element, Layout
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.parts.item_boxes import item_boxes
from layoutstudio.layout.parts.measuring import grown_to_fit, height_for_width, natural_size, text_box
from layoutstudio.layout.parts.splitting import split_dialog, split_items, split_table
from layoutstudio.layout.text.font import text_width

PAGE = Layout(390, 844, kit="screen")
STORY = "Fresh pasta, wood-fired pizza and salads, at your door in half an hour."


@pytest.fixture
def on():
    return PAGE, find_kit("screen")


def test_items_are_split_at_commas_or_lines_and_may_name_an_icon():
    assert split_items("Home, :truck: Orders,") == (("Home", None), ("Orders", "truck"))
    assert [item.text for item in split_items("Paris, France\nRome")] == ["Paris, France", "Rome"]


@pytest.mark.parametrize(
    "text",
    [
        'Dish, Price\nPizza, "1,200"\nTea',
        "Dish\tPrice\nPizza\t1,200\nTea",
        "| Dish | Price |\n|---|--:|\n|Pizza|1,200|\nTea",
    ],
)
def test_a_table_is_typed_pasted_from_a_sheet_or_written_in_markdown(text):
    assert split_table(text) == (("Dish", "Price"), ("Pizza", "1,200"), ("Tea", ""))


def test_a_dialogs_last_line_holds_its_buttons():
    assert split_dialog("Quit?\nNothing is lost.\nNo, Yes") == (
        "Quit?",
        "Nothing is lost.",
        (("No", None), ("Yes", None)),
    )
    assert split_dialog("Quit?\nWell, yes") == ("Quit?", "Well, yes", ())


def test_a_button_hugs_its_words_and_icon(on):
    button = Element("button", (0, 0, 10, 10), text="Checkout")
    width, height = natural_size(button, *on)
    assert (width, height) == (pytest.approx(text_width("Checkout", 14, True) + 32, abs=1), 40)
    assert natural_size(replace(button, icon="cart"), *on)[0] > width + 20
    assert natural_size(Element("image", (0, 0, 90, 70), text="A dish"), *on) == (90, 70)


@pytest.mark.parametrize("label", ["text", "heading", "card", "row", "footer", "dialog"])
def test_words_need_more_height_in_less_width(on, label):
    element = Element(label, (0, 0, 10, 10), text=STORY)
    width, height = natural_size(element, *on)
    assert height == height_for_width(element, width + 500, *on) < height_for_width(element, 200, *on)
    assert height_for_width(element, 0, *on) < 1000


def test_typing_makes_text_taller_and_a_button_wider(on):
    assert grown_to_fit(Element("text", (8, 8, 200, 22), text=STORY), *on).box == (8, 8, 200, 66)
    grown = grown_to_fit(Element("button", (8, 8, 60, 44), text="Place your order"), *on)
    assert grown.box == (8, 8, natural_size(grown, *on)[0], 44)
    roomy = Element("text", (8, 8, 200, 200), text="Hello")
    assert grown_to_fit(roomy, *on) is roomy


def test_words_go_beside_a_checkboxs_mark_and_inside_a_fields_padding(on):
    assert text_box(Element("checkbox", (10, 0, 200, 20), text="Olives"), *on) == (38, 0, 172, 20)
    assert text_box(Element("input", (0, 0, 200, 40), text="Email"), *on) == (12, 10, 176, 20)


def test_each_item_has_its_box(on):
    bar = Element("tab bar", (0, 780, 390, 64), text="Home, Orders, Profile")
    assert [(item.text, box) for item, box in item_boxes(bar, *on)][1] == ("Orders", Box(130, 780, 130, 64))
    navbar = Element("navbar", (0, 0, 390, 56), text="Trattoria\nMenu, Offers")
    assert [item.text for item, _ in item_boxes(navbar, *on)] == ["Menu", "Offers"]
    assert item_boxes(navbar.at(Box(0, 0, 160, 56)), *on) == []
