"""Saving a labelled folder that other people work in too."""

import os

import pytest

from layoutstudio import Element, Layout, formats, read
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.core.recovery import read_snapshot, write_snapshot
from layoutstudio.layout.history import Step
from tests.formats.test_datasets import contents
from tests.formats.test_reading import picture
from tests.samples import FLAT, SIGN_IN, sample

ROW, THEIRS = "0 0.50 0.50 0.20 0.20\r\n", "1 0.25 0.25 0.10 0.10\r\n"


@pytest.fixture
def team(tmp_path):
    (labels := tmp_path / "team" / "labels").mkdir(parents=True)
    for name in "abc":
        picture(labels.with_name("images") / f"{name}.png", (300, 200))
    for name in "ab":
        (labels / f"{name}.txt").write_bytes(ROW.encode())
    labels.with_name("classes.txt").write_text("input\nicon\n")
    return labels.parent


def replace_unnoticeably(path, text):
    """With the same size and the same time stamp."""
    before = path.stat()
    path.write_bytes(text.encode())
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def opened(folder):
    layouts, format, _ = formats.load(folder)
    return OpenFile(layouts, folder, format.name)


def draw(file, index, label="icon"):
    file.index = index
    file.record({file.page: Step("Draw", file.page.history.layout.adding([Element(label, (0, 0, 30, 20))]))})


def saved_files(file):
    before = contents(file.path)
    file.save(file.path, file.format)
    assert not file.modified
    return sorted(name for name, data in contents(file.path).items() if before.get(name) != data)


def test_a_colleagues_page_stays_theirs(ed, team):
    ed.open(team).focus().key("Ctrl+A", "Right", "Ctrl+S")
    replace_unnoticeably(team / "labels/b.txt", THEIRS)
    first = (team / "labels/a.txt").read_bytes()
    assert ed.key("Right", "Ctrl+S").messages == []
    assert (team / "labels/b.txt").read_bytes() == THEIRS.encode()
    assert (team / "labels/a.txt").read_bytes() not in (first, ROW.encode())


@pytest.mark.parametrize(("name", "text"), [("labels/a.txt", THEIRS), ("classes.txt", "icon\ninput\n")])
def test_saving_asks_if_an_edited_page_or_the_class_list_changed(ed, team, name, text):
    ed.open(team).focus().key("Ctrl+A", "Right")
    replace_unnoticeably(team / name, text)
    before, ed.answer = contents(team), ed.CANCEL
    assert ed.key("Ctrl+S").messages[0].startswith(f"{(team / name).name} was changed by something else")
    assert contents(team) == before
    ed.answer = ed.DISCARD
    ed.key("Ctrl+S", "Right", "Ctrl+S")
    assert len(ed.messages) == 2
    assert [(e.label, e.box) for e in read(team)[0].elements] == [("input", pytest.approx(ed.boxes[0]))]


def test_a_picture_that_both_labelled_for_the_first_time_is_a_conflict(team):
    draw(file := opened(team), 2)
    assert file.conflicts() == []
    (team / "labels/c.txt").write_text(THEIRS)
    assert file.conflicts() == [team / "labels/c.txt"]


@pytest.mark.parametrize("format", ["yolo", "voc", "labelme"])
def test_only_edited_pages_are_written(team, tmp_path, format):
    formats.save(folder := tmp_path / "copy", read(team), format)
    for path in [path for path in folder.rglob("*") if path.stem in ("a", "b", "c")]:
        path.write_bytes(path.read_bytes() + b"\n\n")
    file = opened(folder)
    assert saved_files(file) == []
    draw(file, 1)
    assert [name.rpartition("/")[2][0] for name in saved_files(file)] == ["b"]
    file.undo()
    assert len(saved_files(file)) == 1
    assert [len(page.elements) for page in read(folder)] == [1, 1, 0]


def test_new_and_removed_pages(team):
    file = opened(team)
    file.insert_page(Layout(300, 200, [Element("map", (0, 0, 9, 9))], file.page.layout.kit))
    assert saved_files(file) == ["classes.txt", "labels/2-layout.txt", "pages.layoutstudio"]
    file.move_page(0)
    assert (file.conflicts(), saved_files(file)) == ([], [])
    file.remove_page()
    assert "1 more" in file.save(team, "yolo")[0]


def test_without_a_class_list_a_new_name_takes_no_other_pages_number(team):
    (team / "classes.txt").unlink()
    (team / "labels/b.txt").write_text("3 0.5 0.5 0.2 0.2\n")
    draw(file := opened(team), 0, "map")
    file.save(team, "yolo")
    assert [[e.label for e in page.elements] for page in read(team)] == [["0", "map"], ["3"], []]


@pytest.mark.parametrize("whole", [0, 50])
def test_recovered_work_spares_what_a_colleague_changed_meanwhile(team, tmp_path, monkeypatch, whole):
    monkeypatch.setattr("layoutstudio.editor.core.recovery.MAX_WHOLE_PAGES", whole)
    draw(file := opened(team), 0)
    write_snapshot(file, snapshot := tmp_path / "snapshot.json")
    replace_unnoticeably(team / "labels/b.txt", THEIRS)
    back = read_snapshot(snapshot)
    assert [[e.label for e in page.elements] for page in back.layouts] == [["input", "icon"], ["icon"], []]
    assert (back.conflicts(), saved_files(back)) == ([], ["labels/a.txt"])
    assert read_snapshot(snapshot).conflicts() == [team / "labels/a.txt"]


def test_opening_the_folder_again_shows_what_changed(ed, team):
    first = ed.open(team).document.file
    assert ed.open(team).document.file is first
    replace_unnoticeably(team / "labels/a.txt", THEIRS)
    assert ed.open(team).labels == ["icon"]


def test_a_duplicated_page_keeps_its_own_fields():
    plan = sample(FLAT)
    file = OpenFile([Layout(9, 9, kit=plan.kit, extra={"id": "Ground", "style": "r2v", "client": [1]})])
    for _ in range(2):
        file.index = 0
        file.duplicate_page()
    assert file.layouts[2].extra == {"id": "Ground copy", "style": "r2v", "client": [1]}
    assert len({layout.extra["id"] for layout in file.layouts}) == 3


def test_opening_a_file_leaves_a_tab_with_ghosts_alone(ed):
    untitled = ed.document.file
    ed.assistant.complete()
    assert ed.settle().ghosts
    assert ed.open(SIGN_IN).studio.files.all == [untitled, ed.document.file]
