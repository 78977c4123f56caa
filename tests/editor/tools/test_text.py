"""Making text and editing words in place, in the real window."""

import pytest
from PIL import Image
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from layoutstudio import Element, Layout
from layoutstudio.editor.tools.tool import Tool

PAGE = Layout(390, 844, [
    Element("button", (20, 20, 100, 40), id="go", text="Continue", sample=True),
    Element("text", (20, 100, 200, 22), id="note", text="Short"),
    Element("image", (20, 400, 200, 150), id="photo"),
], "screen")  # fmt: skip


@pytest.fixture
def page(ed):
    return ed.load(PAGE)


def test_t_makes_text_that_grows_with_its_words_in_one_step(page):
    narrow = page.key("T").click((30, 700)).type("Hi").document.selected[0].box
    (text,) = page.type(" there, Gerard").key("Esc").document.selected
    assert (text.label, text.text, text.sample) == ("text", "Hi there, Gerard", False)
    assert text.box.width > 3 * narrow.width and text.box.height == narrow.height
    assert page.canvas.hasFocus() and page.studio.tools.tool == Tool.SELECT
    assert page.undo().layout == PAGE


def test_text_without_words_leaves_nothing(page):
    assert page.key("T").click((30, 700)).key("Esc").document.file.to_undo is None
    assert "note" not in page.double_click((40, 110)).key("Backspace", "Esc").by_id


def test_dragged_text_wraps_as_it_is_typed(page):
    page.key("T").drag((20, 600), (120, 622)).type("one two three four five six seven")
    assert page.document.selected[0].box[2:] == (100, 66)
    assert page.key("Return").type("eight").click((300, 800)).layout.elements[-1].text.endswith("seven\neight")


def test_editing_ends_the_sample_mark_and_looking_does_not(page):
    assert page.click((60, 40)).key("Return", "Esc").layout == PAGE
    button = page.double_click((60, 40)).type("Place the order now").key("Return").by_id["go"]
    assert (button.text, button.sample) == ("Place the order now", False)
    assert button.box.width > 100


def test_keys_go_to_the_words_and_trigger_no_shortcut(page):
    page.click((40, 110)).key("Return").type("Rq?/1").key("Ctrl+D", "Ctrl+G", "Left", "Del", "Ctrl+Z", "Tab")
    assert [(e.box, e.text) for e in page.layout.elements[1:2]] == [((20, 100, 200, 22), "Rq?/1")]
    assert (len(page.layout.elements), page.studio.tools.sticky) == (3, False)


def test_an_input_method_types_too(page):
    page.click((40, 110)).key("Return")
    composing, committed = QInputMethodEvent("にほん", []), QInputMethodEvent()
    committed.setCommitString("日本")
    for event in (composing, committed):
        QApplication.sendEvent(page.canvas.text_editor, event)
    assert page.key("Esc").by_id["note"].text == "日本"


def test_saving_while_typing_keeps_the_words(page, tmp_path):
    page.save_as(file := tmp_path / "page.json").click((40, 110)).key("Return").type("Saved").key("Ctrl+S")
    assert '"Saved"' in file.read_text()


def test_new_elements_get_sample_words_that_follow_their_label(page):
    (button,) = page.drop("button", (200, 700)).document.selected
    assert button.sample and button.text
    (field,) = page.type_into(page.panels.inspector.identity.label, "input").document.selected
    assert field.sample and field.text not in (None, button.text)


def test_a_picture_dropped_on_an_image_fills_it(page, tmp_path):
    Image.new("RGB", (40, 30), "teal").save(picture := tmp_path / "photo.png")
    (broken := tmp_path / "broken.png").write_text("no picture")
    assert "broken.png" in page.drop_file(broken, (100, 450)).toast
    assert page.drop_file(picture, (100, 450)).by_id["photo"].options.picture == str(picture)
    assert page.undo().layout == PAGE
    page.drop_file(picture, (300, 700)).qtbot.waitUntil(lambda: page.layout.underlay is not None)
