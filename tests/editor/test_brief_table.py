"""A plan's brief in the editor: its dialog, its table beside the plan, and the check's settings."""

from collections import Counter
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from layoutstudio.editor.qt.brief_table import ASKED, GOT, PLACE, ROOM
from tests.layout.plan.test_check import flat
from tests.samples import plan


def cells(table, *columns):
    return [tuple(table.topLevelItem(row).text(c) for c in columns) for row in range(table.topLevelItemCount())]


def type_into(table, row, column, text):
    table.topLevelItem(row).setText(column, text)
    QApplication.processEvents()


def test_a_brief_is_mended_in_its_dialog_and_comes_furnished(ed):
    def fill_in():
        dialog = QApplication.activeModalWidget()
        dialog.words.setPlainText("20 bedrooms")
        dialog.accept()
        seen.append(dialog.problem.text())
        dialog.words.setPlainText("a bedroom, a kitchen, a jacuzzi")
        dialog.read()
        seen.append(dialog.remarks.text())
        type_into(dialog.table, 1, PLACE, "open to the living room")
        seen.append(cells(dialog.table, ROOM, PLACE))
        QTest.keyClick(dialog.words, Qt.Key.Key_Return)

    seen = []
    QTimer.singleShot(0, fill_in)
    ed.load(plan([(0, 0), (8, 0), (8, 6.5), (0, 6.5)])).key("A").focus().settle()
    assert "need at least" in seen[0] and seen[1] == "Not used: “jacuzzi”"
    assert seen[2] == [("Bedroom", ""), ("Kitchen", "open to the living room"), ("Living room", "")]
    assert [bool(proposal.furniture) for proposal in ed.assistant.proposals] == [True] * 4
    assert Counter(ed.key("Tab").labels)["bedroom"] == 1
    assert "The kitchen open to the living room." in ed.layout.text
    assert ed.panels.plan.verdict.text() == "✓ This plan passes the check."


def test_the_table_shows_asked_beside_got_and_an_edit_is_one_step(ed):
    panel = ed.load(flat(text="a bedroom of 10 m², a study, a sea view")).panels.plan
    assert cells(panel.rooms, ROOM, ASKED, GOT)[:2] == [("Bedroom", "10 m²", "10.1 m²"), ("Study", "any", "missing")]
    assert panel.remarks.text() == "Not used: “sea view”"
    type_into(panel.rooms, 0, ASKED, "vast")
    assert (panel.remarks.text(), cells(panel.rooms, ASKED)[0]) == ("“vast” was not understood.", ("10 m²",))
    type_into(panel.rooms, 0, ASKED, "13")
    assert (ed.layout.text, ed.assistant.request.text) == ("A bedroom of 13 m². A study.",) * 2
    assert ed.undo().layout.text == "a bedroom of 10 m², a study, a sea view"
    panel.rooms.remove_room(1)
    assert ed.layout.text == "A bedroom of 10 m²."
    ed.assistant.dismiss_all()


def test_minimum_sizes_are_settings_of_the_plan(ed):
    def widen():
        dialog = QApplication.activeModalWidget()
        dialog.fields["bedroom"][0].setValue(3.2)
        dialog.accept()

    panel = ed.load(flat()).panels.plan
    QTimer.singleShot(0, widen)
    panel.edit_minimums()
    assert ed.layout == replace(flat(), minimums=(("bedroom", 3.2, 7.5),))
    assert [fault.text for fault in panel.found] == ["The bedroom is narrower than 3.20 m"]
    assert ed.focus().undo().panels.plan.found == []
