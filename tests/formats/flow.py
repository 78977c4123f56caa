"""A small flow that has every part of the `screen` kit, stacks, links and a picture."""

from PIL import Image

from layoutstudio import Element, Layout
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.properties import Options, Stack
from layoutstudio.layout.stacks import lay_out

FILL, HUG = ("fill", "fixed"), ("fill", "hug")
TABS = "Menu, Basket, Account"


def part(id, label, text=None, size=(100, 40), parent="main", sizing=FILL, at=(0, 0), **fields):
    options = {name: fields.pop(name) for name in Options.__struct_fields__ if name in fields}
    options = Options(**options) if options else None
    return Element(label, (*at, *size), id=id, text=text, parent=parent, sizing=sizing, options=options, **fields)


def row(id, **stack):
    return part(id, "group", sizing=HUG, is_group=True, stack=Stack(**{"direction": "row", "gap": 8} | stack))


def page(name, *elements, selected=0):
    column = Stack("column", 12, padding=(16, 16, 16, 16))
    frame = [
        part("bar", "navbar", name, (390, 56), None, None, icon="arrow-left"),
        part("main", "section", None, (390, 732), None, None, (0, 56), stack=column, variant="plain"),
    ]
    tabs = part("tabs", "tab bar", TABS, (390, 56), None, None, (0, 788), selected=selected)
    layout = Layout(390, 844, [*frame, *elements, tabs], "screen", {"id": name})
    return lay_out(layout, {element.key for element in layout.elements}, find_kit("screen"))


def flow(folder):
    Image.radial_gradient("L").convert("RGB").save(photo := folder / "photo.png")
    card = Stack("column", 6, padding=(8, 8, 8, 8))
    menu = page(
        "Menu",
        part("title", "heading", "What would you like?", sizing=HUG),
        part("intro", "text", "Fresh pasta, wood-fired pizza and salads, at your door in half an hour.", sizing=HUG),
        part("search", "input", "Search dishes", icon="search"),
        part("kinds", "tabs", "Pizza, Pasta, Salads", selected=1),
        row("dishes", direction="grid", columns=2),
        part("first", "card", parent="dishes", sizing=HUG, stack=card, link="Basket", name="Dish"),
        part("photo", "image", size=(100, 90), parent="first", picture=str(photo)),
        part("dish", "text", "Carbonara", parent="first", sizing=HUG, bold=True),
        part("more", "link", "Who cooks it?", parent="first", sizing=("hug", "hug"), link="Account"),
        part("second", "card", parent="dishes", sizing=HUG, stack=card),
        part("blank", "image", size=(100, 90), parent="second"),
        part("new", "badge", "New", parent="second", sizing=("hug", "hug")),
        part("offer", "card", "Free delivery\nOn every order over $25.", (100, 84), variant="raised"),
        part("where", "map", "12 Park Street", (100, 110)),
        row("actions"),
        part("order", "button", "Order now", parent="actions", link="Basket", icon="cart"),
        part("later", "button", "Later", parent="actions", variant="plain"),
        part("sold", "button", "Sold out", parent="actions", disabled=True),
    )
    basket = page(
        "Basket",
        part("items", "table", "Dish, Size, Price\nMargherita, Large, $12.50\nTiramisu, , $6.50", (100, 120)),
        part("caption", "text", "Your name", sizing=HUG, text_size=13),
        part("name", "input", "Alex Morgan", variant="filled"),
        part("notes", "input", "Notes for the kitchen", (100, 80)),
        part("time", "select", "As soon as possible"),
        row("choices"),
        part("cheese", "checkbox", "Extra cheese", (100, 24), "choices", checked=True),
        part("bring", "radio", "Delivery", (100, 24), "choices", checked=True),
        part("fetch", "radio", "Pick up", (100, 24), "choices"),
        part("alerts", "switch", "Alerts", (100, 28)),
        part("tip", "slider", "Tip", value=0.3),
        part("line", "divider", size=(100, 9)),
        part("sent", "progress", "Sending", (100, 32)),
        part("ask", "dialog", "Empty your basket?\nIts dishes will be removed.\nKeep, Menu", (100, 160)),
        selected=1,
    )
    account = page(
        "Account",
        row("who", align="center", justify="between"),
        part("face", "avatar", "Alex Morgan", (48, 48), "who", None),
        part("ring", "progress", None, (56, 56), "who", None, variant="ring"),
        part("bell", "icon", None, (24, 24), "who", None, icon="bell"),
        part("pay", "row", "Payments\nCards and invoices", (100, 60), variant="chevron", icon="credit-card"),
        part("spent", "chart", "Orders\nMon, Tue, Wed\n3, 5, 4", (100, 120)),
        row("pair"),
        part("side", "sidebar", "Orders, Reports, Settings", (130, 190), "pair", None),
        part("days", "calendar", "March 2027", (100, 190), "pair"),
        part("pages", "pagination", "1, 2, 3", (100, 36)),
        row("last"),
        part("clip", "video", None, (100, 100), "last"),
        part("when", "sheet", "Delivery time", (100, 100), "last"),
        part("foot", "footer", "© Trattoria", (100, 50)),
        selected=2,
    )
    return [menu, basket, account]
