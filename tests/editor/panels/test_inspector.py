"""The inspector's sections."""

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from layoutstudio import Element, Layout
from layoutstudio.layout.links import page_name
from layoutstudio.layout.properties import Options

HEADING, BUTTON, SWITCH, IMAGE, TABS = (100, 90), (100, 160), (100, 230), (100, 320), (100, 420)


@pytest.fixture
def parts(ed):
    elements = [
        Element("heading", (16, 80, 200, 32), text="Title", sample=True),
        Element("button", (16, 140, 160, 44), text="Order"),
        Element("switch", (16, 220, 200, 24), text="Wi-Fi"),
        Element("image", (16, 280, 200, 100)),
        Element("tabs", (16, 400, 358, 44), text="All, Open, Done"),
    ]
    return ed.load(Layout(390, 844, elements, "screen"))


def shown(ed):
    sections = ("component", "stack", "words", "part", "link")
    return {name for name in sections if getattr(ed.panels.inspector, name).isVisible()}


def choose(choice, title):
    assert choice.isVisible()
    choice.activated.emit(choice.findText(title))


def click(button):
    assert button.isVisible()
    QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=button.rect().center() - button.rect().center() / 1.5)


def test_it_shows_only_what_applies(parts):
    assert shown(parts) == set()
    assert shown(parts.click(HEADING)) == {"words"}
    assert shown(parts.click(BUTTON)) == {"words", "part"}
    assert shown(parts.click(IMAGE)) == {"part"}
    assert shown(parts.key("Ctrl+A", "Shift+A")) == {"stack"}


def test_words_and_their_type_are_one_step_each(parts):
    words, start = parts.click(HEADING).panels.inspector.words, parts.layout
    parts.type_into(words.text, "A title that is far too long for one line")
    parts.type_into(words.text_size, "28")
    click(words.bold)
    click(words.align.buttons["center"])
    heading = parts.layout.elements[0]
    assert (heading.sample, heading.text_size, heading.bold, heading.align) == (False, 28, False, "center")
    assert heading.box.height > 64 and parts.canvas.hasFocus()
    assert parts.undo().undo().undo().undo().layout == start


def test_escape_takes_typed_words_back(parts):
    start = parts.click(HEADING).layout
    assert parts.type_into(parts.panels.inspector.words.text, "Oops", then="Esc").layout is start


def test_a_command_keeps_the_words_being_typed(parts):
    parts.click(HEADING).type_into(parts.panels.inspector.words.text, "Menu", then="End").key("Ctrl+Shift+L")
    assert [element.text for element in parts.layout.elements[:2]] == ["Menu", "Order"]


def test_a_click_on_a_button_keeps_the_words_being_typed(parts):
    words = parts.click(HEADING).panels.inspector.words
    click(parts.type_into(words.text, "Menu", then="End") and words.bold)
    click(parts.click(BUTTON).key("Return").type("Pay") and words.align.buttons["left"])
    heading, button = parts.layout.elements[:2]
    assert (heading.text, heading.bold, button.text, button.align) == ("Menu", False, "Pay", "left")


def test_a_part_has_its_own_options(parts):
    part = parts.panels.inspector.part
    choose(parts.click(BUTTON) and part.variant, "Plain")
    click(part.disabled)
    click(parts.click(SWITCH) and part.checked)
    choose(parts.click(TABS) and part.item, "Done")
    options = [element.options for element in parts.layout.elements]
    assert options == [None, Options("plain", disabled=True), Options(checked=True), None, Options(selected=2)]


def test_an_icon_is_found_by_typing(parts):
    click(parts.click(BUTTON).panels.inspector.part.icon)
    search = QApplication.activePopupWidget().search
    QTest.keyClicks(search, "truck")
    QTest.keyClick(search, Qt.Key.Key_Return)
    assert parts.layout.elements[1].icon == "truck"
    click(parts.panels.inspector.part.no_icon)
    assert parts.layout.elements[1].icon is None


def test_an_image_takes_a_picture_and_refuses_other_files(parts, tmp_path):
    picture = parts.click(IMAGE).panels.inspector.part.picture
    (wrong := tmp_path / "notes.png").write_text("no picture")
    parts.chosen_file = wrong
    click(picture)
    assert "no picture" in parts.toast and parts.layout.elements[3].options is None
    parts.chosen_file = tmp_path / "pizza.png"
    Image.new("RGB", (8, 8), "red").save(parts.chosen_file)
    click(picture)
    assert (parts.layout.elements[3].options.picture, picture.text()) == (str(parts.chosen_file), "pizza.png")


def test_a_stack_reflows_as_it_is_set(ed):
    ed.load(Layout(390, 844, [Element("image", (16, 80 + 60 * n, 100, 50)) for n in range(3)], "screen"))
    stack = ed.key("Ctrl+A").panels.inspector.stack
    click(stack.add)
    ed.type_into(stack.gap, "4").type_into(stack.padding[3], "8")
    click(stack.direction.buttons["row"])
    first, second, third = (element.box for element in ed.layout.placed)
    assert (first.x, second.x - first.right, third.y) == (24, 4, 80)
    click(stack.direction.buttons["grid"])
    assert ed.type_into(stack.columns, "1").layout.elements[0].stack.columns == 1
    click(stack.remove)
    assert not any(element.stack for element in ed.layout.elements)


def test_a_child_of_a_stack_fills_or_hugs(parts):
    parts.key("Ctrl+A", "Shift+A").document.select([next(e.key for e in parts.layout.placed if e.label == "button")])
    for sizing, wide in (("Fill width", True), ("Hug width", False)):
        choose(parts.panels.inspector.box.sizings[0], sizing)
        assert (parts.document.selected[0].box.width == 358) == wide


def test_a_link_follows_its_page_when_that_is_named(parts):
    inspector = parts.key("Ctrl+Shift+N", "PgUp", "V").click(BUTTON).panels.inspector
    choose(inspector.link.target, "Page 2")
    parts.key("PgDown").type_into(inspector.identity.name, "Basket")
    first, second = parts.document.layouts
    assert (first.elements[1].link, page_name(second)) == ("Basket", "Basket")
    assert "needs a name" in parts.type_into(inspector.identity.name, " ").toast
    assert parts.undo().document.layouts[0].elements[1].link == "Page 2"
    assert "already" in parts.key("PgUp").type_into(inspector.identity.name, "Page 2").toast


def test_a_component_is_named_placed_from_the_palette_reset_and_detached(parts):
    component, palette = parts.click(BUTTON).key("Ctrl+Alt+K").panels.inspector.component, parts.panels.elements
    assert parts.type_into(component.name, "Buy") and palette.item(0).text() == "Buy"
    QTest.mouseClick(
        palette.viewport(), Qt.MouseButton.LeftButton, pos=palette.visualItemRect(palette.item(0)).center()
    )
    assert component.title.text() == "Instance of Buy"
    assert parts.type_into(parts.panels.inspector.words.text, "Mine").document.selected[0].text == "Mine"
    click(component.buttons["reset overrides"])
    assert parts.document.selected[0].text == "Order"
    click(component.buttons["detach"])
    assert parts.document.selected[0].instance is None


def test_a_drag_redoes_only_the_numbers(parts, monkeypatch):
    inspector, calls = parts.click(BUTTON).panels.inspector, []
    monkeypatch.setattr(inspector.words, "show_values", calls.append)
    parts.press(BUTTON).move((130, 160)).move((150, 160))
    parts.qtbot.waitUntil(lambda: inspector.box.fields[0].value() == parts.boxes[1][0])
    assert not calls and parts.release() and calls


def test_a_button_s_sections_fit_a_small_window_with_the_strip_and_the_pages(parts):
    parts.frame.resize(1280, 720)
    parts.key("Shift+G", "Ctrl+Shift+N", "PgUp", "V").click(BUTTON)
    QApplication.processEvents()
    inspector = parts.panels.inspector
    assert parts.frame.height() == 720 and inspector.verticalScrollBar().maximum() == 0
    assert parts.panels.strip.isVisible() and parts.canvas.width() > 780
    assert inspector.widget().width() <= inspector.viewport().width()
