"""A layout that shows every part of the `screen` kit in its usual states, for the picture in parts.md."""

from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.properties import Options

WIDTH, GAP = 340, 32  # of a column
_OPTIONS = set(Options.__struct_fields__)


def part(label, width, height, text=None, **fields):
    options = {name: fields.pop(name) for name in _OPTIONS & set(fields)}
    return Element(label, (0, 0, width, height), text=text, options=Options(**options) if options else None, **fields)


# Columns of rows of parts.
# fmt: off
COLUMNS = [
    [
        [part("heading", WIDTH, 30, "Your order is on its way")],
        [part("text", WIDTH, 44, "Fresh pasta, wood-fired pizza and salads, at your door in half an hour.")],
        [part("link", 84, 20, "Track order"), part("link", 84, 20, "See terms", variant="underlined"),
         part("text", 140, 20, "12 Park Street", icon="location", text_size=14, variant="muted")],
        [part("button", 124, 40, "Checkout", icon="cart"), part("button", 92, 40, "Cancel", variant="plain"),
         part("button", 100, 40, "Sold out", disabled=True)],
        [part("badge", 52, 24, "New"), part("badge", 52, 24, "Sale", variant="solid"),
         part("badge", 80, 24, "Vegan", variant="plain", icon="leaf"), part("button", 120, 24, "Skip", variant="text")],
        [part("input", WIDTH, 40, "Search dishes", icon="search")],
        [part("input", 164, 40, "Alex Morgan", variant="focused"), part("input", 164, 40, "Canada", disabled=True)],
        [part("select", WIDTH, 40, "Newest first")],
        [part("checkbox", 164, 24, "Extra cheese", checked=True), part("checkbox", 164, 24, "Olives")],
        [part("radio", 164, 24, "Delivery", checked=True), part("radio", 164, 24, "Pick up")],
        [part("switch", WIDTH, 24, "Order updates", checked=True)],
        [part("switch", WIDTH, 24, "Dark mode")],
        [part("slider", WIDTH, 40, "Distance", value=0.35)],
        [part("progress", 272, 56, "Uploading", value=0.7), part("progress", 56, 56, variant="ring", value=0.72)],
        [part("divider", WIDTH, 16, "or")],
        [part("avatar", 40, 40), part("avatar", 40, 40, "Priya Shah"), part("icon", 40, 40, icon="truck"),
         part("icon", 40, 40, icon="heart filled", variant="accent"),
         part("icon", 40, 40, icon="bell", variant="circle"), part("icon", 40, 40, icon="settings")],
    ],
    [
        [part("navbar", WIDTH, 56, "Trattoria\nMenu, Offers, Contact", selected=0)],
        [part("tabs", WIDTH, 40, "Pizza, Pasta, Salads, Drinks", selected=1)],
        [part("tabs", WIDTH, 40, "Day, Week, Month", variant="segmented")],
        [part("row", WIDTH, 64, "Payments\nCards and invoices", icon="payment", variant="chevron")],
        [part("sidebar", 164, 184, "Dashboard, Orders, Reports, Settings", selected=1),
         part("card", 164, 184, "Free delivery\nOn every order over $25, all week.", variant="raised")],
        [part("section", WIDTH, 104, "How it works\nChoose, pay and follow the courier.")],
        [part("pagination", WIDTH, 36, "1, 2, 3, …, 12", selected=1)],
        [part("footer", WIDTH, 52, "© Trattoria. All rights reserved.")],
        [part("tab bar", WIDTH, 60, "Home, Search, Orders, :cart: Basket, Profile")],
    ],
    [
        [part("image", 164, 120), part("video", 164, 120)],
        [part("map", WIDTH, 168, "12 Park Street")],
        [part("chart", WIDTH, 164, "Orders\nMon, Tue, Wed, Thu, Fri, Sat, Sun\n12, 18, 15, 22, 31, 38, 26")],
        [part("chart", 164, 112, variant="line"), part("chart", 164, 112, variant="area")],
        [part("chart", 112, 120, variant="pie"), part("chart", 216, 120, "\nPizza, Pasta, Salads", variant="donut")],
    ],
    [
        [part("table", WIDTH, 160, "Dish, Size, Price\nMargherita, Large, $12.50\nCarbonara, Regular, $14.00\n"
              "Tiramisu, Small, $6.50")],
        [part("calendar", WIDTH, 272, "March 2027", selected=11)],
        [part("dialog", WIDTH, 160, "Empty your basket?\nIts three dishes will be removed.\nKeep, Empty")],
        [part("sheet", WIDTH, 108, "Delivery time\nAs soon as possible, or pick a slot.")],
    ],
]
# fmt: on


def parts_sheet():
    elements = []
    for number, rows in enumerate(COLUMNS):
        y = GAP
        for row in rows:
            x = GAP + number * (WIDTH + GAP)
            for element in row:
                elements.append(element.at(element.bounds.moved(x, y)))
                x += element.bounds.width + 12
            y += row[0].bounds.height + 16
    height = max(element.bounds.bottom for element in elements) + GAP
    return Layout(GAP + len(COLUMNS) * (WIDTH + GAP), height, elements, kit="screen")
