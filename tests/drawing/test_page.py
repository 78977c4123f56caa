from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest

import layoutstudio
from layoutstudio import Element, Layout
from layoutstudio.layout.kit import find_kit

from .recorder import record


@pytest.mark.parametrize("kit", ["ui", "document", "scene"])
def test_every_label_of_every_kit_shows_text_and_icon_in_place_of_its_name(kit):
    for label in (*find_kit(kit).names, "foreign"):
        element = Element(label, (20, 20, 300, 60), name="Layer", text="Hello", text_size=18, icon="truck")
        drawn = record(element, kit=kit)
        assert [(block.lines, block.size) for block in drawn.firsts("text_block")] == [(("Hello",), 18)]
        assert "truck-outline" in drawn.firsts("glyph")


def test_a_room_shows_its_text_and_icon_with_its_name():
    drawn = record(Element("bedroom", (1, 1, 4, 4), text="Oak floor", icon="bed"), kit="floorplan", size=(8, 8))
    assert {"Bedroom", "Oak floor"} <= set(drawn.lines)
    assert drawn.firsts("glyph") == ["bed-outline"]


def test_a_container_is_painted_before_what_it_holds_and_a_group_not_at_all():
    text = Element("text", (20, 60, 100, 22), parent="c", text="Child")
    card = Element("card", (10, 10, 200, 100), id="c", parent="g", text="Card")
    group = Element(None, (10, 10, 200, 100), id="g", is_group=True)
    assert record(text, card, group).calls == record(Element("card", card.box, id="c", text="Card"), text).calls


def test_a_name_in_a_small_box_is_shown_whole(tmp_path):
    layoutstudio.write(tmp_path / "out.svg", layoutstudio.read(Path(__file__).with_name("captions.json")))
    shown = [node.text for node in ElementTree.parse(tmp_path / "out.svg").iterfind(".//{*}text")]
    assert shown == ["name", "Home", "Cancel"]


def test_svg_and_pdf_carry_the_shipped_font(tmp_path):
    page = Layout(390, 200, [Element("heading", (16, 16, 358, 60), text="<b>Fish &\nchips")], kit="screen")
    for name in ("page.svg", "page.pdf"):
        layoutstudio.write(tmp_path / name, [page])
    svg = ElementTree.parse(tmp_path / "page.svg")
    assert [node.text for node in svg.iterfind(".//{*}tspan")] == ["<b>Fish &", "chips"]
    assert "font-family: 'Layout Sans'" in svg.find(".//{*}style").text
    assert b"LayoutSans-Bold" in (tmp_path / "page.pdf").read_bytes()
    assert "<b>Fish &" in pypdfium2.PdfDocument(tmp_path / "page.pdf")[0].get_textpage().get_text_range()
