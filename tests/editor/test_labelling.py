"""Labelling a PDF and reviewing its pages, in the real window with the real detector."""

import itertools

import pytest
from PIL import Image
from PySide6.QtWidgets import QInputDialog, QMenu, QMessageBox

import layoutstudio
from layoutstudio import Element, Layout
from layoutstudio.drawing.frames import placed_tags
from layoutstudio.editor.core.recovery import read_snapshot, write_snapshot
from layoutstudio.editor.dialogs.mapping import MappingDialog
from layoutstudio.layout import review
from tests.documents import BLANK, CLASSES, FIRST, HEADING, LOOSE, NUMBER, SECOND, write_report
from tests.driver import CTRL, SHIFT


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    """One file for all, as the engine keeps what it has seen of a page."""
    return write_report(tmp_path_factory.mktemp("pdf") / "report.pdf", 5, (4,))


@pytest.fixture
def opened(monkeypatch, pdf):
    asked = []

    def opened(ed, path=pdf, classes=CLASSES):
        monkeypatch.setattr(QInputDialog, "getMultiLineText", lambda *_: ("\n".join(classes), True))
        monkeypatch.setattr(MappingDialog, "exec", lambda _: asked.append(path))
        ed.open(path)
        assert asked in ([], [path]) and pdf not in asked  # for the kit: once for a set, and never for a PDF
        return (ed.key("Ctrl+Shift+C") if classes else ed).settle()

    return opened


def states(ed):
    return "".join(review.state_of(layout)[0] for layout in ed.document.layouts)


def at(ed, point):
    (element,) = (element for element in ed.layout.elements if element.box.grown(4).holds(point))
    return element


def label_page(ed):
    """As quickly with ghosts as without."""
    for point, key in ((HEADING, "1"), (FIRST, "2"), (SECOND, "2"), (NUMBER, "3")):
        ed.key("V").click(point).key(key)
    return ed.key("Return").settle()


def test_one_page_is_labelled_and_the_next_only_reviewed(live, opened):
    ed = opened(live)
    assert states(ed) == "ppuuu" and ed.document.classes == tuple(CLASSES)
    label_page(ed)
    assert (states(ed), ed.document.file.index) == ("cppuu", 1)
    assert [(e.label, e.confidence is None) for e in ed.layout.elements] == [
        (name, False) for name in ("Heading", "Paragraph", "Paragraph", "Page number")
    ]
    ed.key("Return")
    assert ed.document.file.index == 2 and len(review.ghosts(ed.layout)) == 4  # without waiting
    assert ed.panels.review.summary.text().startswith("2 of 5 confirmed")
    assert ed.panels.classes.items[1].text(1).startswith("4 +")
    assert states(ed.settle().undo())[:2] == "cp" and ed.document.file.index == 1


def test_merely_looking_changes_nothing_that_needs_saving(live, opened):
    file = opened(live, classes=()).key("PgDown").settle().document.file
    assert review.ghosts(live.layout) and not file.modified and file.to_undo is None


def test_a_loose_box_snaps_to_its_ink_unless_ctrl_is_down(ed, opened):
    opened(ed).key("2").drag(LOOSE[:2], LOOSE.edges[2:])
    assert ed.labels == ["Paragraph"] and ed.boxes[0][::2] == pytest.approx((80, 679), abs=4)
    tight = ed.boxes[0]
    assert ed.undo().key("R").click(SECOND).boxes[0] == pytest.approx(tight, abs=3)
    assert ed.undo().draw(LOOSE[:2], LOOSE.edges[2:], CTRL).boxes[0] == pytest.approx(LOOSE, abs=1)
    assert states(ed) == "puuuu"  # a box does not make a page finished


def test_a_ghost_is_corrected_like_a_box_and_is_then_the_user_s(live, opened):
    ed = opened(live)
    first, second = at(ed, FIRST).box, at(ed, SECOND).box
    ed.click(FIRST).key("J")
    assert at(ed, FIRST) == at(ed, SECOND) and at(ed, FIRST).confidence is None
    ed.hover(BLANK).key("K")
    assert (*at(ed, FIRST).box, *at(ed, SECOND).box) == pytest.approx((*first, *second), abs=3)
    ed.click(FIRST).click(SECOND, SHIFT).key("J").hover((300, first.y + first.height / 2)).key("K")
    assert len(ed.layout.elements) == 4 and ed.document.selected[0].box.y < first.bottom
    heading = at(ed, HEADING).box
    ed.click(HEADING).drag(heading.edges[2:], (heading.right + 90, heading.bottom), CTRL).click(NUMBER).key("Del")
    corrected = ed.layout
    assert len(corrected.elements) == 3 and not review.ghosts(corrected)
    assert label_page(ed.key("PgDown").settle()).run("detect all").settle().document.layouts[0] == corrected


def test_a_box_drawn_over_ghosts_takes_their_place(live, opened):
    ed = opened(live).draw((60, 150), LOOSE.edges[2:])
    assert len(ed.layout.elements) == 3 and at(ed, FIRST) == at(ed, SECOND) and at(ed, FIRST).label == "Paragraph"


def test_a_class_has_one_key_and_one_colour_everywhere(live, opened):
    ed = opened(live)
    for point in (HEADING, FIRST):
        assert at(ed.click(point).key("3"), point).label == "Page number"
    colours = [ed.document.display_kit.label(name).colour for name in CLASSES]
    icons = ed.panels.classes.items[2].icon(0), ed.panels.layers.rows.items[at(ed, FIRST).key].icon()
    assert len(set(colours)) == 3
    assert [icon.pixmap(24, 17).toImage().pixelColor(4, 8).name() for icon in icons] == [colours[2]] * 2


def test_classes_are_renamed_merged_and_deleted_across_the_set_with_undo(ed, opened):
    label_page(label_page(opened(ed)))
    panel, before = ed.panels.classes, ed.document.layouts

    def labels():
        return [[e.label for e in layout.elements] for layout in ed.document.layouts[:2]]

    panel.menu_for(1).actions()[0].trigger()
    ed.type("Body").key("Return")
    ed.qtbot.waitUntil(ed.canvas.hasFocus)
    assert labels() == [["Heading", "Body", "Body", "Page number"]] * 2
    panel.menu_for(0).findChild(QMenu).actions()[0].trigger()
    panel.menu_for(1).actions()[2].trigger()
    assert labels() == [["Body"] * 3] * 2 and ed.document.classes == ("Body",)
    assert ed.undo().undo().undo().document.layouts == before and ed.document.classes == tuple(CLASSES)
    assert ed.type_into(panel.new_name, "heading").toast == "There is a class 'Heading' already."
    assert ed.type_into(panel.new_name, "Table").document.classes == (*CLASSES, "Table")


def test_all_remaining_pages_are_detected_and_the_least_certain_come_first(ed, opened):
    label_page(opened(ed)).key("Ctrl+Shift+R")
    assert ed.panels.review.detecting.text() == "Detecting: 0 of 4 pages"
    assert states(ed.run("stop detecting").settle()).count("u") >= 3
    assert states(ed.key("Ctrl+Shift+R").settle()) == "cpppp" and "report.pdf: page 4: the page is blank." in ed.toast
    file = ed.document.file
    doubtful = review.as_ghost(Element("Heading", (80, 700, 99, 30)), 0.001)
    ed.document.amend(file, file.pages[4], lambda layout: layout.adding([doubtful]))
    assert ed.run("least certain first").key("U").document.selected == [doubtful]
    assert ed.panels.pages.currentIndex().row() == 0 and ed.studio.review.pages[-1] is file.pages[0]
    assert ed.key("Return").document.file.page is ed.studio.review.pages[1]


def test_states_ghosts_and_keys_come_back_after_saving_and_after_a_crash(live, opened, tmp_path):
    ed = label_page(opened(live))
    write_snapshot(ed.document.file, tmp_path / "snapshot")
    recovered, left = read_snapshot(tmp_path / "snapshot"), ed.document.layouts
    assert [x.elements for x in recovered.layouts] == [x.elements for x in left] and recovered.dataset == {
        "classes": CLASSES
    }
    ed.save_as(tmp_path / "work.jsonl").key("Shift+G", "Ctrl+W")
    opened(ed, tmp_path / "work.jsonl", ())
    assert states(ed) == "cppuu" and ed.document.classes == tuple(CLASSES)
    assert [x.elements for x in ed.document.layouts] == [x.elements for x in left]


def test_export_asks_about_unconfirmed_pages_and_says_what_it_left_out(live, opened, tmp_path):
    ed = label_page(opened(live))
    ed.chosen_file, ed.answer = tmp_path / "out.coco.json", ed.SAVE
    assert "Left out 4 pages that are not confirmed." in ed.key("Ctrl+E").toast
    assert ed.messages == ["4 of 5 pages are not confirmed."] and len(layoutstudio.read(ed.chosen_file)) == 1
    ed.answer = QMessageBox.StandardButton.SaveAll
    assert [len(x.elements) for x in layoutstudio.read(ed.key("Ctrl+E").chosen_file)] == [4, 4, 4, 0, 0]


@pytest.mark.parametrize("name", ["set.yolo", "set.labelme", "set.coco.json"])
def test_reviewing_somebody_s_set_changes_only_the_labels_that_changed(live, opened, pdf, tmp_path, name):
    first, *others = layoutstudio.read(pdf)[:3]
    boxes = [Element("Title", (80, 78, 420, 36)), Element("Prose", (80, 158, 680, 130))]
    layoutstudio.write(path := tmp_path / name, [first.adding(boxes), *others])

    def files():
        found = (file for file in tmp_path.rglob("*.*") if "home" not in file.parts and file.is_file())
        return {file: file.read_bytes() for file in found if "review." not in file.name}

    before, ed = files(), opened(live, path, ())
    assert states(ed) == "cuu"  # until the user begins
    assert states(ed.key("Return").settle().key("Ctrl+S")) == "cpp"
    assert name == "set.coco.json" or files() == before
    classes = ed.document.classes
    ed.panels.classes.menu_for(classes.index("Prose")).actions()[0].trigger()
    ed.type("Body").key("Return").focus().settle().key("Ctrl+S", "Shift+G", "Ctrl+W")
    assert opened(ed, path, ()).document.classes == tuple("Body" if x == "Prose" else x for x in classes)
    assert states(ed) == "cpp" and ed.labels == ["Title", "Body"] and not ed.messages
    assert not any(b"Prose" in data for data in files().values())


def test_a_page_that_cannot_be_read_is_named_and_stops_nothing(live, opened, pdf, tmp_path):
    layoutstudio.write(tmp_path / "set.coco.json", layoutstudio.read(pdf)[:3])
    layoutstudio.write(path := tmp_path / "work.jsonl", layoutstudio.read(tmp_path / "set.coco.json"))
    (tmp_path / "images" / "report-0001.png").unlink()
    Image.new("1", (9000, 9000)).save(tmp_path / "images" / "report-0002.png")
    ed = opened(live, path, ())
    assert "report-0001.png" in ed.toast and "not confirmed" in ed.key("Return").toast
    assert states(ed.key("Ctrl+Shift+R").settle()) == "uup" and "report-0002.png" in ed.toast and "limit" in ed.toast


def test_the_key_for_the_next_box_does_not_relabel_the_last(ed, opened):
    opened(ed).key("2").drag(LOOSE[:2], LOOSE.edges[2:]).key("1").drag((60, 60), (700, 130))
    assert ed.labels == ["Paragraph", "Heading"]


def test_a_click_on_a_tag_selects_its_box_and_tags_keep_clear(live, opened):
    ed = opened(live)
    tags = placed_tags(ed.layout.placed, ed.layout, ed.canvas.view.zoom)
    assert len(tags) == 4 and all(ed.click(tag.centre).document.selected == [box] for box, tag in tags)
    lines = Layout(800, 1000, [Element("Line", (99, y, 600, high)) for y, high in ((99, 20), (120, 20), (141, 200))])
    boxes = [box for pair in placed_tags(lines.placed, lines, 0.4) for box in (pair[0].bounds, pair[1])]
    assert not any(review.common_area(*pair) for pair in itertools.combinations(boxes, 2))


def test_renaming_a_class_by_a_double_click_leaves_the_selection_s_class(ed, opened):
    rows = opened(ed).key("2").drag(LOOSE[:2], LOOSE.edges[2:]).click(SECOND).panels.classes.rows
    for signal in (rows.clicked, rows.doubleClicked):
        signal.emit(rows.model().index(0, 0))
    ed.type("Title").key("Return").qtbot.waitUntil(lambda: ed.document.classes[0] == "Title")
    assert ed.labels == ["Paragraph"]


def test_opening_the_pdf_again_goes_on_where_its_saved_labels_stop(ed, opened, pdf, tmp_path):
    label_page(opened(ed)).save_as(tmp_path / "work.jsonl").key("Ctrl+W")
    ed.answer = ed.OPEN
    assert (states(opened(ed, classes=())), ed.document.file.index) == ("cuuuu", 1)
    assert ed.messages == [f"Your labels for report.pdf are in {tmp_path / 'work.jsonl'}."]
    ed.answer = ed.DISCARD
    assert states(opened(ed, classes=())) == "uuuuu"


def test_choosing_a_kit_respells_no_class_of_a_set(ed, pdf, tmp_path, monkeypatch):
    boxes = [Element("Text", (80, 158, 680, 130)), Element("Kopf", (80, 78, 420, 36))]
    layoutstudio.write(tmp_path / "set.yolo", [page.adding(boxes) for page in layoutstudio.read(pdf)[:2]])
    monkeypatch.setattr(MappingDialog, "exec", lambda _: True)
    assert ed.open(tmp_path / "set.yolo" / "data.yaml").labels == ["Text", "Kopf"]
    assert ed.document.classes == ("Text", "Kopf") and not ed.document.file.modified


def test_a_set_goes_to_a_folder_of_its_whole_name_without_a_question(ed, opened, tmp_path):
    label_page(opened(ed))
    ed.chosen_file, ed.answer = tmp_path / "v1.2.txt", ed.SAVE
    assert ed.key("Ctrl+E").messages == ["4 of 5 pages are not confirmed."]
    assert len(layoutstudio.read(tmp_path / "v1-2")) == 1


def test_a_click_boxes_only_the_rest_of_a_block_and_k_cuts_what_is_pointed_at(ed, opened):
    whole = opened(ed).key("2").click(SECOND).layout.elements[0].box
    ed.undo().key("1").drag((60, whole.y - 9), (780, whole.centre[1]), CTRL).key("2").click((300, whole.bottom - 40))
    upper, lower = (element.box for element in ed.layout.elements)
    assert lower.y >= upper.bottom - 1 and lower.bottom == pytest.approx(whole.bottom, abs=3)
    ed.click(upper.centre).hover(lower.centre).key("K")
    assert ed.labels == ["Heading", "Paragraph", "Paragraph"]
