"""Reading and writing, on their own and through the window."""

import gzip
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import layoutstudio
from layoutstudio import Element, Layout, LayoutError
from layoutstudio.editor.dialogs.encoding import EncodingDialog
from layoutstudio.formats.native import records
from layoutstudio.formats.native.files import write_one
from tests.samples import SIGN_IN, sample, screen

GOOD = '{"kit": "ui", "width": 360, "height": 600, "elements": [{"label": "text", "box": [1, 2, 30, 40]}]}'
BAD = {
    "truncated": GOOD[:60],
    "empty": "",
    "NaN": GOOD.replace("30", "NaN"),
    "above zero": GOOD.replace("360", "0"),
    "a box is 4 numbers": GOOD.replace("30, ", ""),
    "unknown kit 'poster'": GOOD.replace('"ui"', '"poster"'),
    "version 3 is newer": GOOD.replace("{", '{"version": 3, ', 1),
    "width": GOOD.replace('"width": 360, ', ""),
    "element 1": GOOD.replace('"text"', "7"),
    "one JSON object": f"[{GOOD}]",
    "out of range": GOOD.replace("30", "1e999"),
    "nested too deeply": "[" * 100_000,
    "limit of 10,000": json.dumps({"width": 1, "height": 1, "elements": [{}] * 10_001}),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_gets_one_line_and_the_document_stays(ed, tmp_path, cause):
    (path := tmp_path / "bad.json").write_text(BAD[cause], encoding="cp1252")
    before = ed.load(sample(SIGN_IN)).layout
    (message,) = ed.open(path).messages
    assert message.startswith(f"{path}: ")
    assert cause in message.removeprefix(str(path))
    assert "\n" not in message
    assert ed.layout is before


def test_cancelling_the_question_of_an_encoding_leaves_the_document(ed, tmp_path, monkeypatch):
    (path := tmp_path / "bad.json").write_text(GOOD.replace("text", "Küche"), encoding="cp1252")
    asked, before = [], ed.load(sample(SIGN_IN)).layout
    monkeypatch.setattr(EncodingDialog, "exec", lambda dialog: asked.append(dialog.question.text()))
    assert ed.open(path).layout is before
    assert "bad.json" in asked[0]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("bom.json", b"\xef\xbb\xbf" + GOOD.encode()),
        ("LOUD.JSON", json.dumps(json.loads(GOOD), indent=2).replace("\n", "\r\n").encode()),
        ("blank lines.jsonl", f"\r\n{GOOD}\r\n\r\n".encode()),
        ("packed.jsonl.gz", gzip.compress(GOOD.encode())),
        ("flipped.json", GOOD.replace("1, 2, 30, 40", "31, 42, -30, -40").encode()),
        ("nulls.json", GOOD.replace('"label"', '"name": null, "locked": null, "label"').encode()),
    ],
)
def test_files_as_people_save_them_read_the_same(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert layoutstudio.read(tmp_path / name) == [screen(Element("text", (1, 2, 30, 40)))]


@pytest.mark.parametrize("data", [gzip.compress(GOOD.encode())[:-12], b"plain"])
def test_damaged_gzip_is_named(tmp_path, data):
    (tmp_path / "a.jsonl.gz").write_bytes(data)
    with pytest.raises(LayoutError, match=r"a\.jsonl\.gz: .*gzip"):
        layoutstudio.read(tmp_path / "a.jsonl.gz")


numbers, lengths = st.floats(-1e6, 1e6), st.floats(0, 1e6)
elements = st.builds(
    Element,
    label=st.none() | st.text(),
    box=st.none() | st.tuples(numbers, numbers, lengths, lengths),
    size=st.none() | st.tuples(lengths, lengths),
    name=st.text(),
    locked=st.booleans(),
    polygon=st.none(),
    flip=st.none() | st.booleans(),
    extra=st.dictionaries(st.sampled_from(["id", "asset"]), st.integers(-9, 9) | st.text()),
    key=st.just(0),
)


@given(st.lists(elements, max_size=5))
def test_any_layout_survives_a_round_trip(elements):
    layout = Layout(8, 6.5, elements, "ui", {"id": "a"}, "m", [(0, 0), (1, 0), (0, 1.5)], text="<b>")
    assert records.parse(write_one([layout]).decode()) == layout


def test_unknown_fields_survive_an_edit(ed, tmp_path):
    record = {**json.loads(GOOD), "topic": {"a": [1]}}
    record["elements"][0] |= {"id": 7, "polygon": [[1, 2], [31, 2], [31, 42]]}
    (path := tmp_path / "a.json").write_text(json.dumps(record))
    ed.open(path).key("Ctrl+A", "Right", "Ctrl+S")
    record["elements"][0] |= {"box": [2, 2, 30, 40], "polygon": [[2, 2], [32, 2], [32, 42]]}
    assert json.loads(path.read_text()) == {**record, "version": 1}


def test_save_as_reopen_and_the_title(ed, tmp_path):
    layout = screen(*(Element(label, (1, 2, 3.25, 4), name="<b>&") for label in ("厨房", "Küche", "кухня")))
    assert ed.load(layout).key("Ctrl+A", "Right").frame.isWindowModified()
    saved = ed.save_as(tmp_path / "план 1").layout
    assert ed.frame.windowTitle().startswith("план 1.json")
    assert not ed.frame.isWindowModified()
    assert ed.undo().frame.isWindowModified()
    assert not ed.redo().frame.isWindowModified()
    assert ed.load(screen()).open(tmp_path / "план 1.json").layout == saved


def test_saving_takes_a_value_that_is_still_being_typed(ed, tmp_path):
    ed.load(sample(SIGN_IN, [3])).save_as(tmp_path / "a.json").key("Ctrl+A")
    ed.type_into(ed.panels.inspector.identity.name, "Logo", then="Ctrl+S")
    assert sample(tmp_path / "a.json").elements[0].name == "Logo"


def test_a_failed_save_leaves_the_old_file_whole(ed, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (folder := tmp_path / "designs").mkdir()
    (path := folder / "a.json").write_text(GOOD)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in ed.open(path).key("Ctrl+A", "Right", "Ctrl+S").messages[0]
    assert [file.read_text() for file in folder.iterdir()] == [GOOD]
    assert ed.frame.isWindowModified()


def test_closing_asks_about_unsaved_work(ed, tmp_path):
    ed.draw((10, 20), (110, 80)).settle().answer = ed.CANCEL
    assert not ed.frame.close()
    ed.answer = ed.SAVE  # and then cancels the file chooser
    assert not ed.frame.close()
    ed.chosen_file = tmp_path / "kept.json"
    assert ed.frame.close()
    assert sample(ed.chosen_file).elements[0].box == (10, 20, 100, 60)


def test_new_offers_each_kits_presets(ed):
    def choose():
        dialog = QApplication.activeModalWidget()
        dialog.kits.setCurrentText("Document page")
        dialog.presets.setCurrentRow(1)
        dialog.accept()

    QTimer.singleShot(0, choose)
    assert ed.key("Ctrl+N").layout == Layout(612, 792, kit="document")
    assert ed.panels.elements.count() == 5
