"""Find similar, Transfer labels and the library, in the real window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from layoutstudio.engine.matching.indexing import GALLERY, index_files
from tests.driver import SHIFT, Button
from tests.samples import SIGN_IN, sample, screen, shaken

PART = [0, 1, 2, 3, 4, 7]


@pytest.fixture
def found(ed):
    """Most of the sign-in screen is drawn, the whole of it is in the library, and Find Similar was chosen."""
    list(index_files(ed.studio.finder.library, [SIGN_IN]))
    ed.load(shaken(sample(SIGN_IN, PART), by=0.002)).press((180, 560), button=Button.RightButton).release()
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(ed.studio.named["similar"]).center())
    return ed.focus().settle()


def pick(ed, place=0):
    results = ed.panels.similar.results
    QTest.mouseClick(
        results.viewport(), Qt.MouseButton.LeftButton, pos=results.visualItemRect(results.item(place)).center()
    )
    return ed


def test_right_click_finds_the_design_and_then_the_gallerys(found):
    results = found.panels.similar.results
    assert [results.item(place).text().split()[0] for place in range(3)] == ["sign-in.json", "generated", "generated"]


def test_a_result_lies_over_the_canvas_with_its_matches(found):
    finder, results, plain = found.studio.finder, found.panels.similar.results, found.canvas.grab().toImage()
    QTest.mouseMove(results.viewport(), results.visualItemRect(results.item(0)).center())
    assert found.canvas.grab().toImage() != plain
    strong = [link.theirs for link in finder.links(finder.overlay()) if link.weight > 0.5]
    assert strong == [element.box for element in sample(SIGN_IN, PART).elements]
    pick(found).click((180, 160))
    assert [link.theirs for link in finder.links(finder.overlay())] == [(120, 100, 120, 120)]


def test_borrowed_elements_come_as_ghosts(found):
    assert len(pick(found).key("B").settle().ghosts) == 3
    assert len(found.boxes) == len(PART)
    assert sorted(found.key("Tab").labels) == sorted(element.label for element in sample(SIGN_IN).elements)


def test_a_result_stays_chosen_after_it_is_used(found):
    assert pick(found).key("B").settle().key("Esc", "Shift+B").assistant.request.source == sample(SIGN_IN)


def test_a_new_suggestion_is_not_hidden_behind_a_result(found):
    assert pick(found).studio.finder.shown
    assert not found.key("G").studio.finder.shown


def test_a_result_opens_as_a_copy(found):
    pick(found).studio.named["open result"].trigger()
    assert (found.layout, found.document.file.path) == (sample(SIGN_IN), None)


def test_a_selection_finds_designs_that_contain_it(found):
    finder = found.click((180, 160)).click((180, 275), SHIFT).key("S").settle().studio.finder
    assert "contain the selection" in found.panels.similar.note.text()
    assert finder.hits[0].match.attention.shape[0] == 2


def test_results_can_follow_the_drawing(found):
    finder = found.studio.finder
    found.panels.similar.follow.setChecked(True)
    before = found.settle().studio.finder.hits[0].match.attention.shape[0]
    found.draw((32, 310), (328, 352)).settle()
    assert finder.hits[0].match.attention.shape[0] == before + 1


def test_an_empty_canvas_says_what_to_do(ed):
    assert "draw or add some" in ed.key("S").settle().panels.similar.note.text()


def test_transferred_labels_are_accepted_one_or_all_and_spare_my_own(ed):
    design = sample(SIGN_IN)
    mine = design.with_elements(replace(e, label="mine" if i == 0 else None) for i, e in enumerate(design.elements))
    ed.load(mine).chosen_file = SIGN_IN
    chances = ed.key("Shift+T").settle().assistant.proposal.chances
    assert len(chances) == len(ed.ghosts) == 8
    assert ed.layout == mine
    assert ed.click((180, 160)).settle().labels == ["mine", None, None, "image", *[None] * 5]
    assert ed.key("Tab").labels == ["mine", *(element.label for element in design.elements[1:])]
    ed.key("Shift+T").settle().panels.strip.replacing.click()
    assert ed.settle().key("Tab").layout == design


def test_a_guessed_label_gives_way_to_a_transferred_one(ed):
    ed.draw((120, 100), (240, 220)).draw((32, 412), (328, 456)).settle().key("1").chosen_file = SIGN_IN
    assert [ghost.box for ghost in ed.key("Shift+T").settle().ghosts] == [(120, 100, 120, 120)]


def test_the_library_adds_browses_and_removes(ed, tmp_path):
    (tmp_path / "broken.json").write_text("{")
    dialog = ed.load(sample(SIGN_IN, PART)).studio.library.show()
    gallery = ed.settle().studio.library.show().layouts.rowCount()
    for outcome in ("1 added", "0 added, 1 already there"):
        dialog.buttons["Add This Design"].click()
        assert ed.settle() and dialog.outcome.text() == outcome
    dialog.add_places([tmp_path / "broken.json", SIGN_IN])
    assert ed.settle() and "broken.json" in dialog.problems.toPlainText()
    assert [dialog.layouts.index(row).data() for row in range(2)] == ["sign-in.json", "Untitled"]
    dialog.view.setCurrentIndex(dialog.layouts.index(0))
    ed.answer = QMessageBox.StandardButton.Yes
    dialog.buttons["Remove"].click()
    assert ed.settle() and dialog.layouts.rowCount() == gallery + 1


def test_indexing_can_be_cancelled(ed):
    dialog = ed.load(screen()).studio.library.show()
    dialog.add_places([GALLERY] * 500)
    dialog.buttons["Cancel"].click()
    assert ed.settle() and dialog.outcome.text().startswith("Cancelled")
    assert dialog.layouts.rowCount() >= 500
