"""Words, nesting, links and pictures in PDF, SVG, Excalidraw and draw.io, in both directions."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pypdfium2
import pytest

from layoutstudio import Element, Layout, read, write
from layoutstudio.layout.tree import tree_of
from tests.formats.flow import flow

EDITABLE = ["svg", "drawio", "excalidraw"]
INKSCAPE_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


def outline(layout):
    """Each element's words or label, after those of its ancestors."""
    tree = tree_of(layout)
    return [" > ".join(x.text or str(x.label) for x in [*tree.ancestors(e)[::-1], e]) for e in layout.elements]


def rounded(layout):
    return [e.at(type(e.box)(*(round(value, 4) for value in e.box))) for e in layout.elements]


def test_a_pdf_has_text_bookmarks_and_links(tmp_path):
    write(path := tmp_path / "flow.pdf", flow(tmp_path))
    document, raw = pypdfium2.PdfDocument(path), pypdfium2.raw
    assert [mark.get_title() for mark in document.get_toc()] == ["Menu", "Basket", "Account"]
    assert "What would you like?" in document[0].get_textpage().get_text_range()

    def target(id):
        x, y = next(e for e in flow(tmp_path)[0].elements if e.id == id).box.centre
        link = raw.FPDFLink_GetLinkAtPoint(page := document[0], 0.75 * x, page.get_height() - 0.75 * y)
        return raw.FPDFDest_GetDestPageIndex(document, raw.FPDFLink_GetDest(document, link)) if link else None

    assert [target(id) for id in ("order", "photo", "more", "tabs", "later")] == [1, 1, 2, 1, None]


def test_svg_nests_named_groups_with_live_text(tmp_path):
    write(path := tmp_path / "a.svg", flow(tmp_path)[0])
    card = ElementTree.parse(path).find("{*}g[@id='section']/{*}g[@id='group']/{*}g[@id='Dish']")
    assert [child.get(INKSCAPE_LABEL) for child in card.findall("{*}g")] == ["image", "text", "link"]
    assert card.findtext("{*}g/{*}text") == "Carbonara"
    assert card.find("{*}g/{*}image").get("href").startswith("data:image/jpeg")


@pytest.mark.parametrize("name", EDITABLE)
def test_a_flow_comes_back_whole(tmp_path, name):
    for page in flow(tmp_path):
        write(tmp_path / f"a.{name}", page)
        (back,) = read(tmp_path / f"a.{name}")
        assert (rounded(back), back.extra) == (rounded(page), page.extra)


@pytest.mark.parametrize("name", EDITABLE)
def test_group_tags_show_as_groups_and_come_back_as_tags(tmp_path, name):
    elements = [Element("icon", (30 * n, 0, 20, 20), extra={"group": "a"}) for n in range(2)]
    write(path := tmp_path / f"a.{name}", layout := Layout(360, 600, elements, "ui"))
    assert {"svg": 'id="group"', "drawio": 'style="group;', "excalidraw": "-tree"}[name] in path.read_text()
    assert read(path) == [layout]


@pytest.mark.parametrize("name", EDITABLE)
def test_retyped_words_count(tmp_path, name):
    card = Element("card", (0, 0, 300, 90), id="c", text="Free delivery\nAll week", sample=False)
    elements = [card, Element("button", (0, 100, 200, 40), text="Order <now>", sample=True)]
    elements.append(Element("tabs", (0, 200, 300, 40), text="Pizza, Pasta, Salads"))
    write(path := tmp_path / f"a.{name}", Layout(390, 300, elements, "screen"))
    text = path.read_text()
    for old, new in {"All week": "On Mondays", "Pasta": "Soups", "Order ": "Pay "}.items():
        for before in (">", 'label="', '"originalText": "'):
            text = text.replace(before + old, before + new)
    path.write_text(text)
    assert [(e.text, e.sample) for e in read(path)[0].elements] == [
        ("Free delivery\nOn Mondays", False),
        ("Pay <now>", False),
        ("Pizza, Soups, Salads", False),
    ]


def test_moving_a_group_out_of_another_in_an_svg_editor_counts(tmp_path):
    card, text = Element("card", (0, 0, 99, 99), id="c"), Element("text", (9, 9, 50, 20), parent="c", text="Hi")
    write(path := tmp_path / "a.svg", Layout(390, 300, [card, text], "screen"))
    tree = ElementTree.parse(path)
    outer = tree.find("{*}g[@id='card']")
    tree.getroot().append(inner := outer.find("{*}g"))
    outer.remove(inner)
    tree.write(path)
    assert read(path)[0].elements == (card, replace(text, parent=None))


def test_drawio_nests_cells_and_links_pages(tmp_path):
    write(path := tmp_path / "a.drawio", flow(tmp_path))
    page = ElementTree.parse(path).find("diagram")
    dish = page.find(".//object[@label='Carbonara']/mxCell")
    card = page.find(f".//object[@id='{dish.get('parent')}']")
    assert (card.get("link"), dish.find("mxGeometry").get("x")) == ("data:page/id,layout-2", "8")


def test_a_drawio_file_that_somebody_drew(tmp_path):
    def cell(id, parent, style, value="", box=(10, 10, 200, 100)):
        geometry = '<mxGeometry x="{}" y="{}" width="{}" height="{}" as="geometry"/>'.format(*box)
        return f'<mxCell id="{id}" value="{value}" style="{style}" vertex="1" parent="{parent}">{geometry}</mxCell>'

    cells = [
        cell("a", 1, "swimlane;", "Your order"),
        cell("g", "a", "group"),
        cell("b", "g", "text;html=1;fontSize=20;fontStyle=1;align=left;", "One&lt;br&gt;&lt;b&gt;two&lt;/b&gt;"),
        f'<UserObject id="c" label="Pay" link="data:page/id,next">{cell("", "g", "rounded=1;")}</UserObject>',
        cell("d", 1, "", "toolbar"),
    ]
    model = f'<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>{"".join(cells)}</root></mxGraphModel>'
    (path := tmp_path / "a.drawio").write_text(
        f'<mxfile><diagram>{model}</diagram><diagram id="next" name="Done"/></mxfile>'
    )
    page, _ = read(path)
    assert outline(page) == [
        *("Your order", "Your order > group", "Your order > group > One\ntwo", "Your order > group > Pay", "toolbar")
    ]
    _, group, text, pay, toolbar = page.elements
    assert (text.box, text.text_size, text.bold, text.align) == ((30, 30, 200, 100), 20, True, "left")
    assert (group.is_group, pay.link, toolbar.fits_version_1) == (True, "Done", True)


def item(id, kind, box, **fields):
    return {"id": id, "type": kind, **dict(zip(("x", "y", "width", "height"), box, strict=True)), **fields}


def test_an_excalidraw_scene_that_somebody_drew(tmp_path):
    elements = [
        item("card", "rectangle", (0, 0, 300, 200)),
        item("title", "text", (10, 10, 90, 50), text="Your\norder", fontSize=20, textAlign="left"),
        item("pay", "rectangle", (10, 100, 90, 40)),
        item("words", "text", (20, 110, 40, 20), text="Pay\nnow", originalText="Pay now", containerId="pay"),
        item("a", "ellipse", (0, 300, 20, 20), groupIds=["inner", "outer"]),
        item("b", "text", (30, 330, 20, 20), text="B", groupIds=["inner", "outer"]),
        item("c", "text", (60, 300, 20, 20), text="C", groupIds=["outer"]),
    ]
    (path := tmp_path / "a.excalidraw").write_text(json.dumps({"type": "excalidraw", "elements": elements}))
    (page,) = read(path)
    assert outline(page) == [
        *("card", "card > Your\norder", "card > Pay now"),
        *("group", "group > group", "group > group > icon", "group > group > B", "group > C"),
    ]
    assert (page.elements[1].text_size, page.elements[3].box) == (20, (0, 300, 80, 50))


def test_excalidraw_groups_a_container_and_takes_in_what_was_drawn_on_it(tmp_path):
    write(path := tmp_path / "a.excalidraw", flow(tmp_path)[0])
    scene = json.loads(path.read_bytes())
    dish, intro = (next(e for e in scene["elements"] if e.get("text", "").startswith(w)) for w in ("Carbo", "Fresh"))
    assert (len(dish["groupIds"]), dish["groupIds"][-1:]) == (3, intro["groupIds"])
    assert all(e["fileId"] in scene["files"] for e in scene["elements"] if e["type"] == "image")
    scene["elements"].append(item("new", "text", (210, 401, 30, 5), text="Hot", frameId="layout-1"))
    path.write_text(json.dumps(scene))
    assert outline(read(path)[0])[-1] == "section > group > card > Hot"
