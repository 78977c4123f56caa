"""Where a click leads."""

from layoutstudio import Element, Layout
from layoutstudio.layout.hotspots import hotspots
from layoutstudio.layout.kit import find_kit


def test_a_link_and_each_item_that_names_a_page_is_a_hotspot():
    button = Element("button", (16, 100, 200, 44), text="Home", link="Gone")
    bar = Element("tab bar", (0, 780, 390, 64), text="home, :truck: Orders, Me")
    found = hotspots(Layout(390, 844, [button, bar], "screen"), find_kit("screen"), ["Home", None, "Orders"])
    assert [(spot.page, int(spot.box.centre[0] // 130)) for spot in found] == [("Gone", 0), ("Home", 0), ("Orders", 1)]
