"""Finding and borrowing blocks and screens, and the Patterns panel, in the real window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QMessageBox

from layoutstudio import Layout
from layoutstudio.editor.qt.palette_drag import pattern_data
from layoutstudio.layout.patterns import find_pattern
from layoutstudio.layout.patterns.stored import stored_pattern
from tests.sketches import PHONE, card_sketch, words_of


def choose(ed, place=0):
    results = ed.panels.similar.results
    at = results.visualItemRect(results.item(place)).center()
    QTest.mouseClick(results.viewport(), Qt.MouseButton.LeftButton, pos=at)
    return ed.focus()


@pytest.fixture
def searched(ed):
    ed.load(card_sketch()).document.select([ed.layout.elements[0].key])
    return ed.key("S").settle()


def test_a_sketched_card_is_found_borrowed_and_undone_in_one_step(searched):
    ed, sketch = searched, searched.layout
    assert {"image", "heading"} <= {e.label for e in ed.studio.finder.hits[0].entry.layout.placed}
    assert choose(ed).key("B").settle().ghosts
    assert ed.layout is sketch
    assert words_of(ed.key("Tab").layout) == words_of(sketch)
    assert ed.layout.elements[0].stack
    assert ed.undo().layout == sketch


def test_another_result_then_replaces_the_borrowed_one(searched):
    words = words_of(searched.layout)
    first = choose(searched).key("B").settle().key("Tab").layout
    second = choose(searched, 1).key("B").settle().key("Tab").layout
    assert sum(element.parent is None for element in second.elements) == 1
    assert (second != first, words_of(second)) == (True, words)


def test_words_narrow_the_results(searched):
    panel = searched.panels.similar
    searched.type_into(panel.words, "restaurant").settle()
    assert "Restaurant" in panel.results.item(0).text()
    searched.type_into(panel.words, "<b>zzz").settle()
    assert (panel.results.count(), panel.note.text()) == (0, 'No design or pattern has the words "<b>zzz".')


def test_enter_adds_the_first_pattern_that_the_words_find(ed):
    ed.load(PHONE).key("Ctrl+Shift+I").type("restaurant cards").key("Return").settle()
    assert ed.layout.elements[0].name == "Restaurant cards"
    assert all(ed.layout.canvas.encloses(element.box) for element in ed.layout.elements)
    assert not ed.undo().layout.elements


def test_a_dropped_block_fits_the_page(ed):
    ed.load(PHONE).drop_data(pattern_data(stored_pattern(find_pattern("featured-article"))), (195, 400))
    assert ed.layout.elements[0].box.span(0) == (16, 374)


def test_a_dropped_screen_fills_an_empty_page_and_otherwise_gets_its_own(ed):
    screen = pattern_data(stored_pattern(find_pattern("sign-in")))
    first = ed.load(Layout(1280, 800, kit="screen")).drop_data(screen, (600, 400)).layout
    assert (first.width, "input" in ed.labels, len(ed.document.layouts)) == (1280, True, 1)
    assert ed.drop_data(screen, (600, 400)).document.layouts[0] is first
    assert len(ed.document.layouts) == 2


def test_a_saved_pattern_is_listed_found_and_removed(ed, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("Our teaser", True))
    sketch, panel = card_sketch(), ed.panels.patterns
    ed.load(sketch.updating([replace(sketch.elements[1], locked=True)])).document.select([sketch.elements[0].key])
    assert "Our teaser" in ed.run("save pattern").settle().toast
    assert ed.key("S").settle().studio.finder.hits[0].entry.name == "Our teaser"
    ed.load(PHONE).key("Ctrl+Shift+I").settle().type("teaser").key("Return")
    assert words_of(ed.layout) == words_of(sketch)
    assert not any(element.locked for element in ed.layout.elements)
    panel.grid.setCurrentIndex(panel.grid.model().index(0))
    ed.answer = QMessageBox.StandardButton.Yes
    panel.remove.click()
    assert not ed.settle().studio.library.own_patterns.entries
