import pytest

from layoutstudio import Element
from layoutstudio.drawing.icons import PLACEHOLDER, _everyday_names, find_icon, icon_outline, search_icons

from .recorder import record


@pytest.mark.parametrize(
    ("name", "exact"),
    [
        ("truck", "truck-outline"),
        ("Settings", "cog-outline"),
        ("search", "magnify"),
        ("heart filled", "heart"),
        ("mdi6.arrow_left", "arrow-left"),
        ("trucks", "truck-outline"),
        ("no such thing", None),
        ("", None),
    ],
)
def test_icons_are_found_by_everyday_names(name, exact):
    assert find_icon(name) == exact


def test_every_everyday_name_has_an_icon():
    assert [name for name in _everyday_names() if not find_icon(name)] == []


def test_the_search_puts_the_plain_icon_first_and_forgives_a_slip():
    assert search_icons("truck")[0] == "truck"
    assert search_icons("setings")[0] == "settings"
    assert search_icons("", 3) == ["home", "search", "user"]
    found = [find_icon(name) for name in search_icons("arrow", 40)]
    assert len(set(found) - {None}) == 40


def test_an_outline_lies_in_the_middle_of_its_square():
    for values in zip(*(point for _, points in icon_outline("square") for point in points), strict=True):
        assert (min(values), max(values)) == pytest.approx((-0.375, 0.375), abs=0.01)


def test_an_unknown_icon_is_a_placeholder():
    assert record(Element("icon", (0, 0, 24, 24), icon="no such thing")).firsts("glyph") == [PLACEHOLDER]
