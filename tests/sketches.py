"""Screens as someone might draw them from memory."""

from layoutstudio import Element, Layout

PHONE = Layout(390, 844, kit="screen")


def card_sketch():
    """A loosely drawn card with a picture, a title, a line of text and a button."""
    return PHONE.adding(
        [
            Element("card", (22, 96, 340, 290), id="card"),
            Element("image", (36, 108, 306, 140), parent="card"),
            Element("heading", (40, 262, 200, 28), parent="card", text="Harbour loft"),
            Element("text", (34, 300, 250, 20), parent="card", text="Sleeps four, by the ferry"),
            Element("button", (44, 332, 120, 40), parent="card", text="Book now"),
        ]
    )


def sign_in_sketch():
    return PHONE.adding(
        [
            Element("heading", (50, 150, 260, 40), text="Hello again"),
            Element("input", (30, 270, 320, 50), text="Staff number"),
            Element("input", (36, 350, 310, 44), text="Secret"),
            Element("button", (40, 450, 316, 52), text="Let me in"),
        ]
    )


def words_of(layout):
    """Those that the user typed."""
    return sorted(element.text for element in layout.elements if element.text and not element.sample)
