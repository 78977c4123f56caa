"""Building a flow of several screens, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from layoutstudio import Element, Layout, resize
from layoutstudio.editor.core.flow import FlowPlayer
from layoutstudio.editor.panels.start import samples_of
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.links import named
from layoutstudio.layout.patterns.outline import parse_outline
from layoutstudio.layout.patterns.screens import build_screen
from layoutstudio.layout.tree import unused_ids
from tests.driver import ALT
from tests.editor.dialogs.test_quick_add import add

NEXT = 490  # from one artboard's corner to the next


def screen(name, *lines):
    (outline,) = parse_outline("\n  ".join(["screen", *lines]))
    return named(build_screen(outline, Layout(390, 844, kit="screen"), find_kit("screen"), unused_ids([])), name, [])


def find(ed, label):
    return [element for element in ed.layout.elements if element.label == label][-1]


HOME = screen("Home", 'navbar "Shop"', "card", '  heading "Pizza"', 'tab-bar "Home, Basket, Me"')
BASKET = screen("Basket", 'heading "Your basket"', 'button "Pay" bottom')
LONG = screen("Basket", "image h=900", 'button "Pay" bottom')


@pytest.mark.parametrize("page", [BASKET, LONG], ids=["with room", "full"])
@pytest.mark.parametrize("way", ["paste", "quick add", "drag"])
def test_a_tab_bar_goes_to_the_lower_edge_and_covers_nothing(ed, page, way):
    ed.load_pages(HOME, page).click((195, 800)).key("Ctrl+Alt+K")
    if way == "drag":
        ed.drag((195, 800), (NEXT + 195, page.height - 44), ALT)
    elif way == "paste":
        ed.key("Ctrl+C", "PgDown", "Ctrl+V")
    else:
        add(ed.key("PgDown"), "tab bar")
    bar, button = find(ed, "tab bar"), find(ed, "button")
    assert (bar.parent, bar.box.width, bar.box.bottom, bar.options.selected) == (None, 390, ed.layout.height, 1)
    assert button.box.bottom + 16 == bar.box.y
    assert ed.layout.height == (844 if page is BASKET else page.height + bar.box.height)
    assert ed.undo().document.layouts[1] == page


def test_a_navbar_pushes_the_content_down(ed):
    before = find(ed.load(BASKET), "heading").box.y
    assert add(ed, "navbar Basket").box.height == find(ed, "heading").box.y - before
    assert find(ed, "button").box == next(e.box for e in BASKET.elements if e.label == "button")


def test_a_part_joins_the_content_and_the_page_follows_its_length(ed):
    chart = add(ed.load(BASKET), "chart")
    assert chart.parent == find(ed, "heading").parent and ed.layout.height == 844
    last = add(ed, *["chart"] * 4)
    assert last.box.bottom < find(ed, "button").box.y and find(ed, "button").box.bottom + 16 == ed.layout.height > 844
    ed.document.select(element.key for element in ed.layout.elements if element.label == "chart")
    assert ed.key("Del").layout == BASKET


def test_a_block_wins_over_an_icon_of_its_name_and_joins_the_content_after_a_bar(ed):
    block = add(ed.load(BASKET), "tab bar", "timeline")
    assert (block.name, ed.by_id[block.parent].name) == ("Timeline", "Content")


def test_the_bars_follow_the_lower_edge(ed):
    ed.load(HOME).drag((195, 847), (195, 1003))
    assert find(ed, "tab bar").box.bottom == ed.layout.height == 1000
    assert find(ed.type_into(ed.panels.inspector.box.fields[3], "700"), "tab bar").box.bottom == 700


def test_a_click_passes_through_the_stack_that_holds_the_margins(ed):
    card = find(ed.load(HOME), "card")
    assert ed.click(card.box.centre).document.selected == [card]
    content = ed.click((4, card.box.centre[1])).document.selected[0]
    assert content.name == "Content" and ed.panels.inspector.box.sizings[0].currentText() == "Fixed width"


def test_the_current_tab_follows_the_page_s_name_and_the_master_s_items(ed):
    ed.load(HOME).click((195, 800)).key("Ctrl+Alt+K", "Ctrl+Shift+D", "F2").type("Me").key("Return")
    assert find(ed, "tab bar").options.selected == 2
    ed.key("PgUp").click((195, 800)).key("Return", "Ctrl+A").type("Me, Home").key("Esc")
    bars = [next(e for e in page.elements if e.label == "tab bar") for page in ed.document.layouts]
    assert [(bar.text, bar.options.selected) for bar in bars] == [("Me, Home", 1), ("Me, Home", 0)]


def test_a_double_click_on_its_name_renames_a_page(ed):
    ed.load_pages(HOME, BASKET).click((NEXT + 20, -12)).double_click((20, -12))
    assert ed.panels.inspector.identity.name.hasFocus()
    ed.type("Cart").key("Return")
    pages = ed.panels.pages
    for click in (QTest.mouseClick, QTest.mouseDClick):
        click(pages.viewport(), Qt.MouseButton.LeftButton, pos=pages.visualRect(pages.model().index(0)).center())
    assert ed.panels.inspector.identity.name.hasFocus()
    assert [page.extra["id"] for page in ed.type("Start").key("Return").document.layouts] == ["Start", "Cart"]


def test_a_new_page_has_the_device_s_height_and_fills_the_view(ed):
    zoom = ed.load(HOME).canvas.view.zoom
    ed.load(LONG).key(*["Ctrl+Shift+N"] * 4)
    assert (ed.layout.height, ed.canvas.view.zoom) == (844, zoom)


def test_the_desktop_version_comes_after_the_phone_s_flow(ed):
    ed.load_pages(HOME, BASKET).studio.commands.add_version(-1)
    assert [page.extra["id"] for page in ed.document.layouts] == ["Home", "Basket", "Home, desktop"]


def test_a_long_proposal_is_all_in_view_and_accepting_it_puts_the_box_tool_away(ed):
    ed.studio.files.begin(Layout(390, 844, kit="screen"))
    ed.assistant.compose("a list of 20 rows and a Pay button")
    bottom = max(ghost.box.bottom for ghost in ed.settle().ghosts)
    assert ed.canvas.view.visible(ed.canvas.size()).bottom > bottom > 844
    assert ed.focus().key("Tab").studio.tools.tool.name == "SELECT"


def test_a_flow_is_offered_as_one_pdf(ed, monkeypatch):
    offered = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: offered.append(arguments[2]) or ("", ""))
    ed.load_pages(HOME, BASKET).key("Ctrl+E")
    assert offered[0].endswith(".pdf")


def test_a_back_arrow_leads_the_way_that_was_come():
    arrow = Layout(390, 844, [Element("icon", (16, 16, 24, 24), icon="back")], "screen")
    player = FlowPlayer([HOME, named(arrow, "Menu", []), named(arrow, "Dish", [])], 0)
    player.go_to(2)
    player.follow(player.hotspot_at((20, 20)))
    assert player.index == 0
    player = FlowPlayer(player.pages, 2)
    for _ in range(2):
        player.follow(player.hotspot_at((20, 20)))
    assert player.index == 0


def test_on_a_desktop_the_bottom_button_follows_the_content_beside_a_whole_sidebar():
    wide = resize(screen("Basket", "row x3", 'button "Pay" bottom', 'tab-bar "Home, Basket"'), 1280)
    boxes = {element.label: element.box for element in wide.elements}
    assert boxes["sidebar"].bottom == wide.height and 0 < boxes["button"].y - boxes["row"].bottom < 100


def test_the_sample_flow_is_clicked_through_from_home_to_the_order_and_shares_its_tab_bar(ed):
    ed.studio.files.open_sample(samples_of(find_kit("screen"))[0])
    player = FlowPlayer(ed.document.layouts, 0)
    for _ in range(4):
        player.follow([spot for spot in player.hotspots if spot.element.link][-1])
    assert player.page.extra["id"] == "Orders"
    ed.click((195, 800)).key("Return", "Ctrl+A").type("Home, Basket").key("Esc")
    assert {page.elements[-1].text for page in ed.document.layouts} == {"Home, Basket"}
