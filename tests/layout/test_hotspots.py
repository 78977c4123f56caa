"""Where a click leads."""

from layoutstudio import Element, Layout
from layoutstudio.layout.hotspots import hotspots, pages_before
from layoutstudio.layout.kit import find_kit


def test_a_link_and_each_item_that_names_a_page_is_a_hotspot():
    button = Element("button", (16, 100, 200, 44), text="Home", link="Gone")
    bar = Element("tab bar", (0, 780, 390, 64), text="home, :truck: Orders, Me")
    found = hotspots(Layout(390, 844, [button, bar], "screen"), find_kit("screen"), ["Home", None, "Orders"])
    assert [(spot.page, int(spot.box.centre[0] // 130)) for spot in found] == [("Gone", 0), ("Home", 0), ("Orders", 1)]


def page(name, *elements):
    return Layout(390, 844, elements, "screen", {"id": name})


def test_a_back_arrow_leads_to_the_page_that_links_here_or_else_the_last_one():
    arrow, link = Element("icon", (16, 16, 24, 24), icon="back"), Element("card", (0, 99, 90, 90), link="Dish")
    pages = [page("Home", link), page("Menu", arrow), page("Dish", arrow), page("Pay", arrow)]
    assert pages_before([*pages, page("Menu, desktop", arrow)]) == [None, "Home", "Home", "Dish", "Home"]
    assert [spot.page for spot in hotspots(pages[2], find_kit("screen"), ["Home"], "Home")] == ["Home"]


def test_a_desktop_page_links_to_desktop_pages_where_there_are_any():
    home = page("Home, desktop", Element("sidebar", (0, 0, 240, 800), text="Home, Orders"))
    found = hotspots(home, find_kit("screen"), ["Home", "Orders", "Home, desktop"])
    assert [spot.page for spot in found] == ["Home, desktop", "Orders"]
