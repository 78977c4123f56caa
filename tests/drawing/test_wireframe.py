import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from layoutstudio import Element, Layout
from layoutstudio.drawing.wireframe import colours
from layoutstudio.drawing.wireframe.charts import chart_data
from layoutstudio.drawing.wireframe.tables import month_of
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.parts.samples import with_samples
from layoutstudio.layout.properties import Options

from .recorder import record

KIT = find_kit("screen")
BOX = (16, 16, 340, 220)
OTHER_VALUES = {"checked": True, "disabled": True, "selected": 1, "value": 0.1}


def test_every_label_is_a_part_that_looks_like_no_other():
    assert not any(part_of(Element(label), KIT).scaled for label in KIT.names)
    assert len({repr(record(Element(label, BOX)).calls) for label in KIT.names}) == len(KIT.names)


@pytest.mark.parametrize("label", KIT.names)
def test_a_part_shows_its_words_and_icon(label):
    drawn = record(Element(label, BOX, text="Pie", icon="truck"))
    assert "Pie" in drawn.lines
    if part_of(Element(label), KIT).icon in ("beside", "alone") and label != "avatar":
        assert "truck-outline" in drawn.firsts("glyph")


@pytest.mark.parametrize("label", KIT.names)
def test_every_option_and_variant_changes_the_drawing(label):
    part = part_of(Element(label), KIT)
    states = [Options(variant) for variant in part.variants or [None]]
    states += [Options(**{name: OTHER_VALUES[name]}) for name in part.options if name != "picture"]
    text = "A, B" if part.form == "items" else "A, B\nC, D\nE, F\nG, H"
    assert len({repr(record(Element(label, (16, 16, 340, 200), text=text, options=s)).calls) for s in states}) == len(
        states
    )


@pytest.mark.parametrize("label", KIT.names)
def test_only_greys_and_the_accent_are_used_and_a_ghost_hides_nothing(label):
    element = Element(label, BOX, text="One, Two")
    assert {ink.colour for ink in record(element).inks} <= {ink.colour for ink in colours.NORMAL[:-1]}
    assert {(ink.colour, ink.alpha < 1) for ink in record(element, ghostly="#8b5cf6").inks} == {("#8b5cf6", True)}


def test_parts_keep_their_pixels_on_any_canvas():
    button = Element("button", (16, 16, 120, 40), text="Pay")
    assert record(button).calls == record(button, size=(2560, 1440)).calls


def test_samples_are_lighter_on_the_canvas_only():
    own, sample = (Element("text", BOX, text="Hello", sample=sample) for sample in (False, True))
    assert record(sample).calls == record(own).calls == record(own, mark_samples=True).calls
    assert record(sample, mark_samples=True).inks[0].alpha < 1


def test_a_containers_sample_gives_way_to_its_children_but_its_own_words_stay():
    child = Element("link", (200, 16, 80, 20), parent="n", text="Menu")
    for sample, lines in ((True, ["Menu"]), (False, ["Acme", "Menu"])):
        assert record(Element("navbar", (0, 0, 390, 56), id="n", text="Acme", sample=sample), child).lines == lines


def test_a_dialog_over_other_elements_gets_and_shows_its_sample():
    behind, dialog = Element("text", (60, 300, 200, 22), text="Behind"), Element("dialog", (35, 250, 320, 200))
    layout = with_samples(Layout(390, 844, [behind, dialog], kit="screen"), KIT)
    assert record(*layout.elements).lines[:2] == ["Behind", "Save your changes?"]


def test_a_tab_bar_finds_icons_for_its_items():
    bar = Element("tab bar", (0, 780, 390, 64), text="Home, My orders, :truck: Track", options=Options(selected=2))
    assert record(bar).firsts("glyph") == ["home-outline", "receipt-text-outline", "truck"]


def test_a_narrow_navbar_folds_its_links_into_a_menu():
    drawn = record(Element("navbar", (0, 0, 200, 56), text="Acme\nFeatures, Pricing, About"))
    assert (drawn.lines, drawn.firsts("glyph")) == (["Acme"], ["menu"])


def test_a_table_shows_its_cells():
    assert record(Element("table", BOX, text="Dish, Price\nPizza, $9")).lines == ["Dish", "Price", "Pizza", "$9"]


def test_charts_and_calendars_read_their_text():
    assert chart_data("Sales\n2025, 2026\n3, 4.5, -1") == ("Sales", ["2025", "2026", ""], [3, 4.5, -1])
    assert chart_data("\n3, 4") == ("", ["", ""], [3, 4])
    assert month_of("February 2028") == (1, 29)


@settings(max_examples=25)
@given(
    st.tuples(*[st.sampled_from([0, 0.01, 3, 30, 400, 1e8])] * 2),
    st.one_of(st.none(), st.text(',|:"\n\t\r\x00 a1-日', max_size=12)),
    st.sampled_from([None, 1e-6, 14, 1e6]),
    st.builds(Options, st.sampled_from(["ring", "pie", "area", "segmented", "?"]), selected=st.integers(-2, 200)),
)
def test_any_size_and_any_text_can_be_drawn(size, text, text_size, options):
    fields = {"text": text, "text_size": text_size, "options": options, "icon": "?"}
    drawn = record(*(Element(label, (0, 0, *size), **fields) for label in KIT.names))
    assert all(min(rect[2:]) >= 0 for rect in drawn.firsts("rect"))
    assert all(block.size > 0 for block in drawn.firsts("text_block"))
    assert len(drawn.firsts("push")) == [call[0] for call in drawn.calls].count("pop")
