"""Exported HTML: its markup, and how a real browser shows it."""

import io
from dataclasses import replace

import html5lib
import numpy as np
import pytest
from PIL import Image

from layoutstudio import Element, Layout, formats, read, write
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.paths import ASSETS
from layoutstudio.layout.properties import Options, Stack
from tests.formats.browser import chromium_tab, find_chromium, offsets, show
from tests.formats.flow import flow

HOSTILE = "</style></textarea><script>alert(1)</script>\" onclick='x' &amp;"
SAMPLES = sorted(path for path in (ASSETS / "samples").glob("*/*.json*") if path.parent.name != "floorplan")


@pytest.fixture(scope="module")
def tab():
    if find_chromium() is None:
        pytest.skip("needs chromium on the PATH")
    with chromium_tab() as opened:
        yield opened


@pytest.fixture
def exported(tmp_path):
    assert formats.save(tmp_path / "flow.html", flow(tmp_path)) == []
    return tmp_path / "flow.html"


def parsed(path):
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(path.read_text("utf-8"))


def words(tags):
    return ["".join(tag.itertext()).strip() for tag in tags]


def test_the_flow_has_every_part(tmp_path):
    assert {e.label for page in flow(tmp_path) for e in page.placed} == set(find_kit("screen").names)


def test_parts_become_the_tags_that_a_developer_would_write(exported):
    tree = parsed(exported)
    tags = {tag.get("data-id"): tag for tag in tree.iter() if tag.get("data-id")}
    expected = {"bar": "nav", "title": "h1", "intro": "p", "first": "article", "photo": "img", "later": "button"}
    expected |= {"name": "input", "notes": "textarea", "line": "hr", "ask": "dialog", "foot": "footer"}
    assert {id: tags[id].tag for id in expected} == expected
    assert (tags["caption"].tag, tags["caption"].get("for")) == ("label", tags["name"].get("id"))
    assert (tags["name"].get("value"), tags["sold"].get("disabled")) == ("Alex Morgan", "")
    assert words(tags["items"].iter("th")) == ["Dish", "Size", "Price"]
    assert words(tags["items"].iter("td")) == ["Margherita", "Large", "$12.50", "Tiramisu", "", "$6.50"]
    assert words(tags["kinds"].iter("a")) == ["Pizza", "Pasta", "Salads"]
    assert tree.find(".//script") is None
    assert all(tag.get("src").startswith("data:") for tag in tree.iter("img"))


def test_words_stay_text_in_every_part(tmp_path):
    labels = [*find_kit("screen").names, HOSTILE]
    elements = [
        Element(label, (0, 90 * n, 900, 80), name=HOSTILE, id=f"{HOSTILE}{n}", text=HOSTILE, icon=HOSTILE, link=HOSTILE)
        for n, label in enumerate(labels)
    ]
    page = Layout(900, 90 * len(labels), elements, "screen", {"id": HOSTILE})
    write(path := tmp_path / "a.html", [page, page.with_elements(replace(e, link=None) for e in elements)])
    tree = parsed(path)
    assert tree.find(".//script") is None and not any("onclick" in tag.attrib for tag in tree.iter())
    assert words(tree.findall(".//*[@data-label='heading']")) == [HOSTILE] * 2


def test_stacks_are_flexbox_and_grid_and_match_the_canvas(tab, exported, tmp_path):
    show(tab, exported)
    assert all(max(offsets(tab, page, number).values()) < 1 for number, page in enumerate(flow(tmp_path)))
    css = "tag => [getComputedStyle(tag).display, getComputedStyle(tag.children[1]).position]"
    assert tab.locator("[data-id=dishes]").evaluate(css) == ["grid", "relative"]
    assert tab.locator("[data-id=actions]").evaluate(css) == ["flex", "relative"]
    tab.locator("[data-id=sold]").evaluate("tag => tag.remove()")
    assert tab.locator("[data-id=later]").bounding_box()["width"] == pytest.approx((358 - 8) / 2)


def test_it_looks_like_the_canvas(tab, exported, tmp_path):
    show(tab, exported)
    for number, page in enumerate(flow(tmp_path)):
        pictures = tab.locator(".page").nth(number).screenshot(), formats.png_bytes(page)
        coarse = (Image.open(io.BytesIO(data)).convert("L").resize((65, 140), Image.BOX) for data in pictures)
        assert np.abs(np.subtract(*(np.array(image, float) for image in coarse))).max() < 64


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_the_samples_lie_where_the_canvas_has_them(tab, tmp_path, path):
    pages = [x.with_elements(replace(e, id=e.id or f"n{n}") for n, e in enumerate(x.elements)) for x in read(path)]
    write(tmp_path / "a.html", pages)
    show(tab, tmp_path / "a.html")
    assert all(max(offsets(tab, page, number).values()) < 1 for number, page in enumerate(pages))


def test_any_part_may_hold_any_other(tab, tmp_path):
    names, elements = find_kit("screen").names, []
    for row, outer in enumerate(names):
        elements.append(Element(outer, (5, 50 * row, 1300, 45), id=outer, text="Outer", link="A" if row % 2 else None))
        for column, inner in enumerate(names):
            box = (10 + 40 * column, 50 * row + 5, 36, 30)
            elements.append(Element(inner, box, id=f"{outer} {inner}", parent=outer, text="In", link="A"))
    write(tmp_path / "a.html", layout := Layout(1320, 50 * len(names), elements, "screen", {"id": "A"}))
    assert max(offsets(show(tab, tmp_path / "a.html"), layout).values()) < 1


def test_a_stack_whose_boxes_were_never_laid_out_keeps_them(tab, tmp_path):
    card = Element("card", (10, 10, 300, 200), id="card", stack=Stack("row"))
    layout = Layout(390, 300, [card, Element("button", (99, 99, 80, 40), id="go", parent="card")], "screen")
    write(tmp_path / "a.html", layout)
    assert offsets(show(tab, tmp_path / "a.html"), layout) == {"card": 0, "go": 0}


def test_links_lead_through_the_flow(tab, exported):
    def click(selector):
        box = tab.locator(selector).bounding_box()
        tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return [page.get_attribute("aria-label") for page in tab.locator(".page:visible").all()]

    show(tab, exported)
    assert click("[data-id=photo]") == ["Basket"]  # it lies in a linked card
    assert click("[data-id=ask] a") == ["Menu"]
    assert click("[data-id=more]") == ["Account"]
    assert click("#account [data-id=tabs] a:has-text('Basket')") == ["Basket"]
    assert click("#basket .all-pages") == ["Menu", "Basket", "Account"]


def test_controls_work(tab, exported):
    show(tab, exported)
    tab.get_by_label("Your name").fill("Sam")
    tab.get_by_label("Pick up").check()
    tab.get_by_label("Extra cheese").uncheck()
    assert tab.locator("[data-id=name]").input_value() == "Sam"
    assert not tab.get_by_role("radio", name="Delivery").is_checked()
    assert tab.locator("[data-id=cheese] .off").is_visible() and tab.locator("[data-id=cheese] .on").is_hidden()
    assert tab.evaluate("[...document.fonts].map(font => font.status)") == ["loaded", "loaded"]


@pytest.mark.parametrize("name", ["a.html", "a.pdf"])
def test_a_missing_picture_and_a_dead_link_are_noted(tmp_path, name):
    image = Element("image", (0, 0, 90, 90), options=Options(picture=str(tmp_path / "gone.png")), link="Deleted")
    (note,) = formats.save(tmp_path / name, Layout(390, 300, [image], "screen"))
    assert "1 picture that could not be read" in note and "1 link to a page that is not in the file ('Deleted')" in note
