from dataclasses import replace

import pytest

from layoutstudio import LayoutError
from layoutstudio.layout import links
from tests.layout.test_stacks import keys, part, screen


@pytest.fixture
def pages():
    home = screen(part("card", "card", (0, 0, 200, 100)), part("go", "button", (10, 10, 80, 40), "card"))
    return links.set_link([home, screen(), screen()], 0, keys(home, "card"), 1)


def test_linking_names_the_target(pages):
    assert [links.page_name(page) for page in pages] == [None, "Page 2", None]
    assert links.find_page(pages, pages[0].elements[0].link) == 1


def test_renaming_retargets_links_and_refuses_a_taken_or_empty_name(pages):
    renamed = links.rename_page(pages, 1, " Cart ")
    assert renamed[0].elements[0].link == "Cart" and renamed[2] is pages[2]
    assert links.rename_page(pages, 2, "Other")[0] is pages[0]
    for name, message in (("Cart", "already"), (" ", "needs a name")):
        with pytest.raises(LayoutError, match=message):
            links.rename_page(renamed, 0, name)


def test_a_link_to_a_deleted_page_leads_nowhere(pages):
    assert links.find_page(pages[:1], pages[0].elements[0].link) is None


def test_names_are_made_unique(pages):
    assert links.page_name(links.named(screen(), "Page 2", pages)) == "Page 3"
    assert links.page_name(links.named(screen(), "7", [replace(screen(), extra={"id": 7})])) == "7 2"
