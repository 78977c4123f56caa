"""The start screen, tabs, pages, other people's files, the command palette, themes and the keyboard."""

import json

import pytest
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QInputDialog,
    QLineEdit,
    QMessageBox,
    QPushButton,
)

import layoutstudio
from layoutstudio import Element
from layoutstudio.editor.dialogs.sheet import SheetDialog
from layoutstudio.editor.qt import theme
from tests.samples import FLAT, SIGN_IN, page, sample, screen

BOX = Element("text", (10, 20, 100, 60))


def in_the_dialog(act):
    def when_it_is_up():
        if dialog := QApplication.activeModalWidget():
            act(dialog)
        else:
            QTimer.singleShot(10, when_it_is_up)

    QTimer.singleShot(0, when_it_is_up)


def start_button(ed, name):
    buttons = ed.frame.start.widget().findChildren(QPushButton)
    return next(button for button in buttons if name in (button.accessibleName(), button.text()))


def test_the_start_screen_offers_presets_samples_and_recent_files(ed, tmp_path):
    ed.load(screen(BOX)).save_as(tmp_path / "R&D.json").key("Ctrl+W")
    assert ed.frame.start.isVisible() and not ed.studio.named["save"].isEnabled()
    start_button(ed, "R&&D.json").click()
    assert ed.key("V").layout == screen(BOX)
    start_button(ed.key("Ctrl+W"), "Sample: Floorplan").click()
    assert (ed.layout, ed.document.file.path) == (sample(FLAT), None)
    start_button(ed.key("Ctrl+W"), "New Document page: A4").click()
    assert ed.layout == page()


def test_the_hints_lead_to_a_first_accepted_suggestion(live):
    hint = live.panels.status.hint
    assert hint.text().startswith("Drag on the canvas")
    assert live.drag((20, 60), (340, 200)).settle() and hint.text().startswith(("Tab accepts", "Point at a whole"))
    assert live.key(".") and hint.text().startswith("Tab accepts all")
    assert len(live.key("Tab").labels) > 1


def test_each_tab_has_its_own_history_and_view(ed, tmp_path):
    layoutstudio.write(path := tmp_path / "a.json", screen(BOX))
    view = ed.open(path).key("Ctrl+A", "Right", "Ctrl+=").canvas.view
    ed.load(sample(FLAT))
    assert [ed.panels.tabs.tabText(tab) for tab in range(2)] == ["a.json •", "Untitled"]
    assert (ed.key("Ctrl+Tab").canvas.view, ed.undo().layout) == (view, screen(BOX))
    assert len(ed.key("Ctrl+Tab").open(path).studio.files.all) == 2
    assert (ed.key("Ctrl+W").layout, ed.messages) == (sample(FLAT), [])


def test_quitting_asks_about_every_tab(ed):
    ed.drop("icon", (50, 50)).load(page()).drop("text", (200, 200)).frame.close()
    assert len(ed.messages) == 2


def test_a_file_of_many_layouts_is_paged_and_saved_back_whole(ed, tmp_path):
    layoutstudio.write(path := tmp_path / "many.jsonl", pages := [screen(BOX), page(BOX), sample(FLAT)])
    assert ed.open(path).panels.pages.isVisible()
    assert ed.key("PgDown", "Ctrl+A", "Right", "PgDown").document.kit.name == "floorplan"
    ed.key("Ctrl+S")
    assert layoutstudio.read(path) == [pages[0], page(BOX.at(BOX.box.moved(1, 0))), pages[2]]
    assert ed.key("PgUp").undo().layout == pages[1]


def test_pages_are_added_and_a_single_file_is_never_saved_short(ed, tmp_path):
    ed.load(screen(BOX)).save_as(tmp_path / "app.json").key("Ctrl+Shift+D", "Ctrl+Shift+N")
    ed.chosen_file = tmp_path / "app"
    ed.key("Ctrl+S")
    assert layoutstudio.read(tmp_path / "app.jsonl") == [screen(BOX), screen(BOX), screen()]
    ed.studio.named["delete page"].trigger()
    assert (len(ed.document.file.pages), ed.frame.isWindowModified()) == (2, True)
    assert (len(ed.undo().document.file.pages), ed.frame.isWindowModified()) == (3, False)


def test_undo_goes_back_through_pages_and_their_edits_in_order(ed):
    file = ed.load(screen(BOX)).key("Ctrl+Shift+N").drop("icon", (50, 50)).document.file
    drawn = ed.layout
    ed.studio.named["page earlier"].trigger()
    ed.key("PgDown").studio.named["delete page"].trigger()
    assert file.layouts == [drawn]
    assert ed.undo().document.file.layouts == [drawn, screen(BOX)]
    assert ed.undo().document.file.layouts == [screen(BOX), drawn]
    assert (ed.key("PgUp").undo().layout, file.index) == (screen(), 1)
    assert (ed.undo().layout, len(file.pages), file.modified) == (screen(BOX), 1, False)
    assert (ed.redo().redo().redo().redo().layout, file.layouts) == (drawn, [drawn])


@pytest.fixture
def coco(tmp_path):
    (tmp_path / "images").mkdir()
    for name in "ab":
        Image.new("RGB", (600, 800), "#ff0000").save(tmp_path / "images" / f"{name}.png")
    record = {
        "info": {"year": 2020},
        "images": [
            {"id": 7 + i, "file_name": f"{name}.png", "width": 600, "height": 800} for i, name in enumerate("ab")
        ],
        "categories": [{"id": 3, "name": "Paragraph"}, {"id": 9, "name": "stamp"}, {"id": 4, "name": "Table"}],
        "annotations": [
            {"id": 1, "image_id": 7, "category_id": 3, "bbox": [50, 50, 500, 200]},
            {"id": 2, "image_id": 7, "category_id": 9, "bbox": [400, 650, 120, 100]},
            {"id": 3, "image_id": 7, "category_id": 4, "bbox": [50, 300, 500, 300]},
        ],
    }
    (path := tmp_path / "set.json").write_text(json.dumps(record))
    return path


def test_a_set_is_labelled_over_its_pictures_and_saved_back(ed, coco):
    in_the_dialog(lambda dialog: dialog.reject())
    ed.open(coco).focus()
    assert ed.panels.elements.item(0).text() in ("Paragraph", "stamp")
    assert ed.canvas.grab().toImage().pixelColor(ed.canvas.view.to_screen((20, 20)).toPoint()).name() == "#ff0000"
    ed.key("PgDown").draw((50, 50), (550, 260)).draw((390, 640), (520, 750)).settle()
    assert ed.key("Shift+P").settle().key("Tab", "Ctrl+S").labels == ["Paragraph", "stamp"]
    saved = json.loads(coco.read_text())
    assert saved["info"] == {"year": 2020}
    assert [(a["image_id"], a["category_id"]) for a in saved["annotations"]] == [(7, 3), (7, 9), (7, 4), (8, 3), (8, 9)]


def test_over_pictures_the_tool_is_kept_and_no_boxes_are_invented(live, coco):
    in_the_dialog(lambda dialog: dialog.reject())
    live.open(coco).focus().key("PgDown", "Q", "R", "PgUp").drag((20, 700), (200, 760)).settle()
    assert (len(live.labels), live.ghosts) == (4, ())


def test_named_pages_are_exported_by_their_names(ed, tmp_path):
    ed.load(screen(BOX)).type_into(ed.panels.inspector.identity.name, "Sign in").key("Ctrl+Shift+N")
    ed.answer, ed.chosen_file = QMessageBox.StandardButton.SaveAll, tmp_path / "app.svg"
    ed.key("Ctrl+E")
    assert any("Sign" in file.name for file in (tmp_path / "app").iterdir())


def test_foreign_labels_are_mapped_in_one_dialog(ed, coco):
    in_the_dialog(lambda dialog: (dialog.choices["Paragraph"].setCurrentText("text"), dialog.accept()))
    assert ed.open(coco).focus().labels == ["text", "stamp", "Table"]
    assert ed.undo().labels == ["Paragraph", "stamp", "Table"]


def test_a_set_keeps_its_classes_unless_told_otherwise_and_guesses_join_them(ed, coco):
    in_the_dialog(lambda dialog: dialog.accept())
    ed.open(coco).focus().key("PgDown").draw((50, 100), (290, 400)).settle().key("Ctrl+S")
    saved = json.loads(coco.read_text())
    assert ([a["category_id"] for a in saved["annotations"]], len(saved["categories"])) == ([3, 9, 4, 3], 3)


def test_a_saved_set_is_not_asked_about_again(ed, coco, monkeypatch):
    asked = []
    monkeypatch.setattr("layoutstudio.editor.dialogs.mapping.MappingDialog.exec", lambda _: asked.append(coco))
    ed.open(coco).key("Ctrl+A", "Right", "Ctrl+S", "Ctrl+W").open(coco)
    assert len(asked) == 1 and ed.document.file.path == coco


def rewrite(path, *pairs):
    for old, new in pairs:
        path.write_text(path.read_text().replace(old, new))


def test_guesses_are_among_a_sets_classes_though_the_kit_knows_no_such_words(ed, coco):
    rewrite(coco, ("Paragraph", "Absatz"), ("Table", "Tabelle"))
    in_the_dialog(lambda dialog: (dialog.kits.setCurrentText("Document page"), dialog.accept()))
    ed.open(coco).focus().key("PgDown").draw((50, 50), (550, 250)).settle()
    assert ed.document.classes == ("Absatz", "Tabelle", "stamp") and ed.assistant.label_choices is None
    assert ed.key("Ctrl+S").labels == ["Absatz"]
    assert len(json.loads(coco.read_text())["categories"]) == 3


def test_a_sets_classes_keep_their_order_in_the_palette_and_differ_in_colour(ed, coco):
    rewrite(coco, ("Table", "Tabelle"), ('"category_id": 3', '"category_id": 9'))
    in_the_dialog(lambda dialog: dialog.reject())
    picture = ed.open(coco).focus().canvas.grab().toImage()
    assert len({picture.pixelColor(ed.canvas.view.to_screen((300, y)).toPoint()).name() for y in (150, 450)}) == 2
    ed.key("Ctrl+Shift+N")
    assert [ed.panels.elements.item(row).text() for row in range(3)] == ["Paragraph", "Tabelle", "stamp"]


@pytest.mark.parametrize("folder", ["", "images/"])
def test_a_page_added_to_a_set_names_its_picture_as_the_others_do(ed, coco, folder):
    rewrite(coco, ('"file_name": "', f'"file_name": "{folder}'))
    in_the_dialog(lambda dialog: dialog.reject())
    ed.open(coco).focus().key("Ctrl+Shift+D", "Ctrl+S")
    assert [image["file_name"] for image in json.loads(coco.read_text())["images"]] == [
        f"{folder}{name}.png" for name in "aab"
    ]
    assert "A new page has no picture" in ed.key("Ctrl+Shift+N", "Ctrl+S").toast


def test_a_page_is_dragged_to_its_place_in_the_strip(ed):
    strip = ed.load(screen(BOX)).type_into(ed.panels.inspector.identity.name, "Home").key("Ctrl+Shift+D").panels.pages
    ed.qtbot.waitUntil(strip.isVisible)
    first, second = (strip.visualRect(strip.model().index(row)).center() for row in (0, 1))
    QTest.mousePress(strip.viewport(), Qt.MouseButton.LeftButton, pos=second)
    QTest.mouseMove(strip.viewport(), first)
    QTest.mouseRelease(strip.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert [page.extra["id"] for page in ed.document.file.layouts] == ["Home copy", "Home"]
    assert strip.currentIndex().row() == ed.document.file.index == 0


def test_somebodys_drawing_is_never_saved_over(ed, tmp_path):
    layoutstudio.write(path := tmp_path / "a.svg", sample(SIGN_IN))
    before = path.read_bytes()
    ed.open(path).key("Ctrl+A", "Right").chosen_file = tmp_path / "b.json"
    assert (ed.key("Ctrl+S").layout, path.read_bytes()) == (sample(tmp_path / "b.json"), before)


@pytest.mark.parametrize("name", ["a.svg", "a.pdf", "a.dxf", "a.coco.json", "a.drawio"])
@pytest.mark.parametrize("design", [SIGN_IN, FLAT])
def test_export_goes_by_the_name_and_asks_for_a_scale(ed, tmp_path, monkeypatch, name, design):
    monkeypatch.setattr(SheetDialog, "exec", lambda _: True)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("2 mm", True))
    ed.load(sample(design)).chosen_file = tmp_path / name
    assert ed.key("Ctrl+E").toast.startswith(f"Exported {name}.")
    if name == "a.pdf":
        assert ed.chosen_file.read_bytes().startswith(b"%PDF")
    else:
        assert [element.label for element in sample(ed.chosen_file).elements] == ed.labels


def test_copy_puts_svg_and_png_on_the_clipboard(ed):
    ed.load(sample(SIGN_IN)).key("Ctrl+C")
    data = QGuiApplication.clipboard().mimeData()
    assert "<svg" in data.text()
    assert {"image/svg+xml", "image/png"} <= set(data.formats())
    assert QGuiApplication.clipboard().image().width() >= 360


def test_a_dropped_picture_goes_under_the_design_and_a_file_opens(ed, tmp_path):
    Image.new("RGB", (720, 600)).save(picture := tmp_path / "shot.JPG", "JPEG")
    ed.load(screen(BOX)).studio.files.take([picture])
    assert ed.layout.underlay.box == (0, 0, 360, 300)
    ed.studio.files.take([SIGN_IN, FLAT])
    assert len(ed.studio.files.all) == 3


def test_the_command_palette_runs_what_is_typed(ed):
    ed.load(screen(BOX)).key("Ctrl+A", "Ctrl+/")
    palette = QApplication.activePopupWidget()
    ed.qtbot.keyClicks(palette.text, "right ali")
    ed.qtbot.keyClick(palette.text, Qt.Key.Key_Return)
    ed.qtbot.waitUntil(lambda: ed.boxes == [(260, 20, 100, 60)])


def test_the_theme_follows_the_system_unless_one_is_chosen(ed, monkeypatch):
    def is_dark():
        return ed.frame.grab().toImage().pixelColor(4, 400).lightness() < 100

    hints = QGuiApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    assert not is_dark()
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert is_dark()
    ed.studio.named["theme light"].trigger()
    assert (is_dark(), theme.now) == (False, theme.THEMES["light"])


@pytest.mark.parametrize("design", [SIGN_IN, FLAT])
def test_it_fits_a_small_screen_and_every_control_has_a_name(live, design):
    live.load(sample(design, [0])).key("G").settle()
    assert live.frame.minimumSizeHint().width() <= 1100 and live.frame.minimumSizeHint().height() <= 640
    kinds = QAbstractButton, QAbstractItemView, QComboBox, QLineEdit
    controls = [c for kind in kinds for c in live.frame.findChildren(kind) if c.isVisible()]
    named = [c for c in controls if c.accessibleName() or c.parent().accessibleName() or isinstance(c, QHeaderView)]
    assert [c for c in controls if c not in named and not (isinstance(c, QAbstractButton) and c.text())] == []


def test_a_design_is_made_by_keyboard_alone(ed):
    ed.panels.elements.setFocus()
    ed.key("Home", "Down", "Down", "Return", "Return")
    (x, y, width, height), label = ed.boxes[0], ed.labels[0]
    assert ed.key("Shift+Up", "Ctrl+Right", "Esc", "N").boxes == [(x, y - 10, width + 1, height)]
    assert (label, ed.selected, ed.key("E").type("video").key("Return").labels) == ("image", [0], ["video"])


def test_a_group_is_selected_moved_and_copied_as_one(ed):
    ed.load(screen(BOX, Element("icon", (200, 200, 40, 40)))).key("Ctrl+A", "Ctrl+G", "Esc")
    assert [element.is_group for element in ed.click((50, 50)).document.selected] == [True]
    assert ed.key("Ctrl+D").labels == ["group", BOX.label, "icon"] * 2
    assert ed.key("Ctrl+Shift+G").selected == [3, 4]
