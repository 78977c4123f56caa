"""Nothing is lost: autosave, recovery, files that change on disk, failing models, and what earlier releases stored."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import layoutstudio
from layoutstudio import Element
from layoutstudio.editor.core import failures
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.core.recovery import read_snapshot, write_snapshot
from layoutstudio.engine.generation.generator import Generator
from layoutstudio.layout.tree import tree_of
from tests.samples import FIXTURES, SIGN_IN, sample, screen

BOX = Element("text", (10, 20, 100, 60))

WORK_AND_WAIT = """
import sys
from PySide6.QtCore import QTimer
from layoutstudio import Element, Layout
from layoutstudio.cli import main
from layoutstudio.editor.app.files import Files

def open_and_edit(files, path, encoding, open=Files.open):
    open(files, path, encoding)
    document = files._document
    document.edit("Clear", document.layout.with_elements(document.layout.elements[:1]))
    files.begin(Layout(360, 600, kit="ui"))
    for label in ("icon", "image"):
        document.edit("Draw", document.layout.adding([Element(label, (1, 2, 3, 4))]))
    document.undo()
    QTimer.singleShot(0, lambda: 1 / 0)
    QTimer.singleShot(2000, lambda: print(files._frame.may_close.__self__.canvas.toast.text(), flush=True))
Files.open = open_and_edit
main()
"""


def snapshots(home):
    return list(home.glob("autosave/*/*.json"))


def test_an_exception_leaves_the_window_open_and_after_a_kill_all_work_comes_back(ed, home, tmp_path):
    path, files = Path(shutil.copy(SIGN_IN, tmp_path)), ed.studio.files
    command, utf8 = [sys.executable, "-c", WORK_AND_WAIT, path], {**os.environ, "PYTHONUTF8": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=utf8) as other:
        try:
            assert "Your work is still here" in other.stdout.readline()
            files.offer_recovery()
            assert ed.messages == []  # that editor is alive, and its work is its own
        finally:
            other.kill()
    assert "ZeroDivisionError" in failures.log_file().read_text()

    ed.answer = ed.CANCEL
    files.offer_recovery()
    ed.answer = ed.OPEN
    files.offer_recovery()
    found = {file.path: [element.label for element in file.page.layout.elements] for file in files.all}
    assert found == {path: ["toolbar"], None: ["icon"]}
    assert all(file.modified for file in files.all)
    assert len(snapshots(home)) == 2
    assert sample(path) == sample(SIGN_IN)


def test_the_snapshot_follows_edits_and_undo_and_goes_when_saved(ed, home, tmp_path):
    def kept():
        return [len(read_snapshot(path).page.layout.elements) for path in snapshots(home)]

    ed.drop("icon", (50, 50)).drop("image", (200, 300)).qtbot.waitUntil(lambda: kept() == [2])
    ed.undo().qtbot.waitUntil(lambda: kept() == [1])
    assert ed.save_as(tmp_path / "a.json") and kept() == []
    ed.undo().qtbot.waitUntil(lambda: kept() == [0])
    assert ed.frame.close() and not list(home.glob("autosave/*"))


def test_of_a_large_set_only_the_changed_pages_are_kept(tmp_path):
    layoutstudio.write(path := tmp_path / "set.jsonl", [screen(BOX)] * 200)
    file = OpenFile(layoutstudio.read(path), path, "jsonl")
    file.pages[70:71] = OpenFile([screen()]).pages
    write_snapshot(file, snapshot := tmp_path / "snapshot.json")
    assert snapshot.stat().st_size < 2000
    assert read_snapshot(snapshot).layouts == file.layouts
    layoutstudio.write(path, [screen(BOX)] * 3)
    assert (read_snapshot(snapshot).layouts, read_snapshot(snapshot).path) == ([screen()], None)


def test_autosave_that_cannot_write_says_so(ed, home):
    home.mkdir(exist_ok=True)
    (home / "autosave").write_text("in the way")
    ed.drop("icon", (50, 50)).qtbot.waitUntil(lambda: "Autosave does not work" in ed.toast)


def test_a_file_changed_by_something_else_is_not_overwritten_unasked(ed, tmp_path):
    layoutstudio.write(path := tmp_path / "a.json", screen(BOX))
    ed.open(path).key("Ctrl+A", "Right")
    layoutstudio.write(path, theirs := screen(BOX, BOX))
    ed.answer = ed.CANCEL
    assert "changed by something else" in ed.key("Ctrl+S").messages[0]
    ed.answer, ed.chosen_file = ed.SAVE, tmp_path / "mine.json"
    assert ed.key("Ctrl+S").layout == sample(tmp_path / "mine.json")
    assert sample(path) == theirs
    assert len(ed.key("Right", "Ctrl+S").messages) == 2  # our own writing is no news


def test_a_read_only_file_says_so_and_stays(ed, tmp_path, monkeypatch):
    layoutstudio.write(path := tmp_path / "a.json", screen(BOX))
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions mean nothing to root
    assert "read-only" in ed.open(path).key("Ctrl+A", "Right", "Ctrl+S").messages[0]
    assert (sample(path), ed.frame.isWindowModified()) == (screen(BOX), True)


def test_a_model_that_raises_costs_one_message_and_a_line_in_the_log(live, monkeypatch, caplog):
    def broken(*_):
        raise MemoryError

    said = []
    monkeypatch.setattr(Generator, "sample", broken)
    live.assistant.on_message = said.append
    assert live.drop("icon", (50, 50)).settle().drop("image", (200, 300)).settle().labels == ["icon", "image"]
    assert len(said) == len(caplog.records) == 1
    assert str(failures.log_file()) in said[0]


def test_a_version_1_document_opens_whole(ed, tmp_path):
    path = shutil.copytree(FIXTURES / "documents", tmp_path / "documents") / "pages.jsonl"
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    phone, home = ed.open(path).document.file.layouts
    assert [(e.label, e.name, e.locked) for e in phone.placed[:2]] == [
        ("toolbar", "Sign in", True),
        ("厨房", "", False),
    ]
    assert [e.label for e in tree_of(phone).children(phone.elements[1])] == ["厨房", "icon"]
    assert not ed.document.file.modified
    assert (home.units, len(home.outline), len(home.openings), home.underlay.path) == (
        "m",
        6,
        13,
        str(path.with_name("scan.png")),
    )
    ed.key("Ctrl+S")
    assert [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] == records


def test_a_version_1_snapshot_comes_back():
    assert [element.label for element in read_snapshot(FIXTURES / "snapshot.json").page.layout.elements] == ["text"]


def test_a_version_2_document_and_snapshot_open_whole(tmp_path):
    folder = shutil.copytree(FIXTURES.with_name("v2"), tmp_path / "v2")
    before, (layout,) = (folder / "design.json").read_bytes(), layoutstudio.read(folder / "design.json")
    layoutstudio.write(folder / "design.json", layout)
    assert json.loads((folder / "design.json").read_bytes()) == json.loads(before)
    assert (layout.elements[3].text, layout.elements[3].extra["id"]) == ("On <its> way\n& more", 7)
    assert read_snapshot(folder / "snapshot.json").page.layout.elements[:4] == layout.elements[:4]


def test_a_version_1_library_is_searched_and_added_to(run, tmp_path):
    library = shutil.copytree(FIXTURES / "library", tmp_path / "library")
    assert json.loads(run("similar", SIGN_IN, "--library", library)[1])["matches"][0]["id"] == "sign-in"
    assert "1 added" in run("index", SIGN_IN, "--library", library)[1]


@pytest.mark.parametrize("name", ["snapshot.json", "documents/pages.jsonl"])
def test_a_newer_version_is_refused_by_name(tmp_path, name):
    path = tmp_path / Path(name).name
    path.write_bytes((FIXTURES / name).read_bytes().replace(b'"version":1', b'"version":7'))
    with pytest.raises(layoutstudio.LayoutError, match="version 7 is newer"):
        (read_snapshot if name == "snapshot.json" else layoutstudio.read)(path)
