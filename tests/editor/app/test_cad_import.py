"""Opening somebody's CAD drawing in the real window."""

import pytest
from PySide6.QtWidgets import QDialogButtonBox

from layoutstudio.editor.dialogs.cad_import import CadImportDialog
from tests.formats.dxf.drafting import FLAT, Style, drafted
from tests.formats.dxf.test_recognition import BOX, CASES, sketch


def choose(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def can_import(dialog):
    return dialog.findChild(QDialogButtonBox).buttons()[0].isEnabled()


@pytest.fixture
def answering(monkeypatch):
    def answer(act):
        monkeypatch.setattr(CadImportDialog, "exec", lambda dialog: dialog.grab() and act(dialog))

    return answer


def test_a_shell_comes_in_ready_to_fill(ed, answering):
    answering(lambda dialog: dialog.summary.text() == "7.50 m × 10.00 m, 75.0 m²: an empty shell, 1 column.")
    ed.open(CASES / "shell-doubleline.dxf").key("Y").click((7.5, 5))
    assert (ed.layout.elements, ed.layout.blind_walls) == ((), ((7.5, 0, 7.5, 10),))


def test_layers_and_the_unit_are_changed_and_the_preview_follows(ed, answering, tmp_path):
    def act(dialog):
        assert dialog.summary.text().endswith("6 rooms, 6 doors, 4 windows.")
        choose(dialog.roles["A-WALL"], "Leave out")
        assert "no closed space" in dialog.summary.text() and not can_import(dialog) and dialog.grab()
        choose(dialog.roles["A-WALL"], "Walls")
        choose(dialog.roles["A-AREA-IDEN"], "Leave out")
        assert dialog.units.currentText() == "Millimetres"
        return can_import(dialog)

    answering(act)
    drafted(FLAT, Style()).saveas(tmp_path / "flat.dxf")
    assert [room.name for room in ed.open(tmp_path / "flat.dxf").layout.elements] == [""] * 6
    answering(lambda dialog: not choose(dialog.units, "Feet"))
    sketch(BOX).saveas(tmp_path / "box.dxf")
    assert (ed.open(tmp_path / "box.dxf").layout.units, ed.layout.width) == ("ft", 8)


def test_a_cancelled_or_refused_drawing_leaves_the_open_one(ed, answering, tmp_path):
    before = ed.layout
    answering(lambda dialog: False)
    (tmp_path / "a.dxf").write_text("Dear reader")
    assert ed.open(CASES / "line_walls.dxf").open(tmp_path / "a.dxf").layout is before
    assert len(ed.messages) == 1 and "not a DXF drawing" in ed.messages[0]
