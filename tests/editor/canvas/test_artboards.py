"""Pages side by side, and components across them, in the real window."""

from dataclasses import replace

import pytest

from layoutstudio import Element, Layout
from layoutstudio.editor.qt.palette_drag import component_data
from layoutstudio.layout.model import Underlay
from layoutstudio.layout.properties import Options
from tests.driver import ALT, CTRL

HOME = Layout(390, 844, [
    Element("card", (20, 20, 350, 100), id="card"),
    Element("button", (40, 50, 120, 40), id="go", parent="card", text="Order"),
], "screen", {"id": "Home"})  # fmt: skip
MENU = Layout(390, 844, [Element("heading", (20, 400, 200, 30), id="card", text="Menu")], "screen", {"id": "Menu"})
NEXT = 490  # from one artboard's corner to the next


@pytest.fixture
def flow(ed):
    return ed.load_pages(HOME, MENU)


def test_a_click_in_another_artboard_selects_there_and_nothing_moves(flow):
    corner = flow.canvas.view.to_screen((NEXT, 0))
    assert [element.text for element in flow.click((NEXT + 50, 410)).document.selected] == ["Menu"]
    assert (flow.document.file.index, flow.canvas.view.to_screen((0, 0))) == (1, corner)


def test_a_tool_works_in_another_artboard_at_once(flow):
    flow.studio.tools.pick("image")
    flow.press((NEXT + 50, 600)).move((150, 700)).release()
    assert (flow.document.layouts[0], flow.labels, flow.boxes[1]) == (HOME, ["heading", "image"], (50, 600, 100, 100))
    assert flow.drop("badge", (200 - NEXT, 600)).document.layouts[0].elements[-1].label == "badge"


def test_dragging_to_another_artboard_is_one_step(flow):
    flow.drag((300, 70), (NEXT + 300, 670))
    assert (flow.document.layouts[0].elements, flow.labels) == ((), ["heading", "card", "button"])
    assert (flow.boxes[2], len(flow.by_id), flow.selected) == ((40, 650, 120, 40), 3, [1])
    assert flow.undo().document.layouts == [HOME, MENU]


def test_pictures_being_labelled_and_huge_sets_show_one_page_at_a_time(ed):
    assert ed.load_pages(HOME, replace(MENU, underlay=Underlay("scan.png", MENU.canvas))).document.artboards == []
    assert ed.load_pages(*[MENU] * 101).document.artboards == []


def test_the_other_artboards_are_painted_and_follow_an_undo(flow):
    before = flow.canvas.grab().toImage()
    flow.drag((300, 70), (NEXT + 300, 670)).click((200 - NEXT, 700))
    assert flow.canvas.grab().toImage() != before
    assert flow.undo().key("Esc").canvas.grab().toImage() == before


@pytest.fixture
def shared(flow):
    """The card is a component, with an instance on the second page. The first page is shown."""
    return flow.click((300, 70)).key("Ctrl+Alt+K").drag((300, 70), (NEXT + 300, 70), ALT).click((200 - NEXT, 700))


def instance_button(ed):
    return ed.document.layouts[1].elements[-1]


def test_instances_follow_their_master_in_the_same_step(shared):
    assert instance_button(shared).instance.component == "Card"
    assert instance_button(shared.click((100, 70), CTRL).key("Shift+Right")).box.x == 50
    assert instance_button(shared.undo()).box.x == 40


def test_an_instance_keeps_its_own_words_until_it_is_reset_and_detaches(shared):
    shared.click((NEXT + 100, 70), CTRL).key("Return").type("Pay").key("Esc").run("go to master")
    shared.click((100, 70), CTRL).key("Shift+Right", "Return").type("Buy").key("Esc")
    assert (instance_button(shared).text, instance_button(shared).box.x) == ("Pay", 50)
    assert instance_button(shared.click((NEXT + 300, 70)).run("reset overrides")).text == "Buy"
    assert instance_button(shared.key("Ctrl+Alt+B")).instance is None


def test_components_are_dropped_from_the_palette_and_copied_with_their_page(shared):
    assert shared.drop_data(component_data("Card"), (195, 600)).document.selected[0].instance.is_root
    assert [e.component for e in shared.key("Ctrl+Shift+D").layout.elements] == [None] * 4


def test_the_copy_of_an_unnamed_page_holds_an_instance_and_the_original_keeps_the_master(ed):
    ed.load(Layout(390, 844, [Element("button", (20, 20, 90, 40))], "screen")).key("Ctrl+A", "Ctrl+Alt+K")
    assert ed.run("copy page").layout.elements[0].instance.component == "Button"
    ed.document.turn_to(0)
    ed.key("Ctrl+A", "Ctrl+Right")
    master, instance = (layout.elements[0] for layout in ed.document.layouts)
    assert master.component == "Button" and instance.box.width == master.box.width > 90


def test_a_component_inside_itself_is_refused(shared):
    shared.drop_data(component_data("Card"), (195, 600)).drag((370, 650), (200, 610))
    before = shared.document.layouts
    assert "inside itself" in shared.drag((180, 580), (200, 60)).toast
    assert shared.document.layouts == before and not shared.document.in_gesture


def test_like_elements_that_share_a_picture_in_a_drag_keep_their_own_looks(ed):
    styles = [Options(variant="plain" if n % 3 else "primary") for n in range(30)]
    buttons = [Element("button", (20, 20 + 26 * n, 90, 22), text="Go", options=each) for n, each in enumerate(styles)]
    ed.load(Layout(390, 844, buttons, "screen")).assistant.set_live(False)
    ed.key("Ctrl+A").press((60, 30)).move((160, 30), CTRL).move((200, 30), CTRL)
    picture = ed.canvas.grab().toImage()
    shown = [picture.pixelColor(ed.canvas.view.to_screen((172, 31 + 26 * n)).toPoint()) for n in range(30)]
    assert [colour.lightness() > 200 for colour in shown] == [bool(n % 3) for n in range(30)]
