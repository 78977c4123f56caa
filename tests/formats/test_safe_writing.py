"""We write no file that we would refuse, and a save that is killed loses nothing and is cleared up."""

import itertools
import os
import signal
import subprocess
import sys
import time
import tracemalloc
from dataclasses import replace

import pytest

import layoutstudio
from layoutstudio import Element, Layout, LayoutError, formats
from layoutstudio.formats import limits
from layoutstudio.formats.datasets import yolo_classes
from layoutstudio.formats.io import atomic, parsing
from layoutstudio.formats.native import files
from tests.formats.datasets.helpers import stored

BOX = Element("text", (1, 2, 3, 4))
READABLE = ["json", "jsonl", "jsonl.gz", "svg", "excalidraw", "drawio", "dxf", "coco", "labelme", "voc", "yolo"]


def target(folder, format):
    return folder / f"a{next(known for known in formats.FORMATS if known.name == format).suffixes[0]}"


@pytest.mark.parametrize("format", READABLE)
@pytest.mark.parametrize("elements", [[BOX] * 10_001, [Element("text", (0, 0, 3e9, 1))]], ids=["many", "far"])
def test_a_layout_past_a_limit_is_not_written(tmp_path, format, elements):
    with pytest.raises(LayoutError, match=r"cannot be written: .*(limit|<= 1000000000)"):
        formats.save(target(tmp_path, format), Layout(9, 9, elements, "ui"), metres_per_unit=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["json", "jsonl", "svg", "drawio", "voc", "coco"])
def test_a_file_past_its_readers_limit_is_not_written(tmp_path, monkeypatch, format):
    for module, name in (
        (limits, "READ_BACK_FROM"),
        (limits, "MAX_SET"),
        (files, "MAX_RECORD"),
        (parsing, "MAX_NODES"),
    ):
        monkeypatch.setattr(module, name, 50)
    with pytest.raises(LayoutError, match=r"cannot be written: .*(limit|at most)"):
        formats.save(target(tmp_path, format), Layout(9, 9, [BOX] * 60, "ui"))
    assert not list(tmp_path.iterdir())


def test_a_class_list_past_its_limit_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(yolo_classes, "MAX_LIST", 100)
    with pytest.raises(LayoutError, match="class list of more than"):
        formats.save(tmp_path / "a.yolo", Layout(9, 9, [replace(BOX, label="x" * 100)], "ui"))


def test_a_fault_in_the_input_is_not_blamed_on_the_output(tmp_path, run):
    (source := tmp_path / "a.jsonl").write_text('{"width": 1, "height": 1, "elements": []}\n' * 600 + "{")
    status, _, said = run("convert", source, tmp_path / "b.coco.json")
    assert (status, said.startswith(f"layoutstudio: {source}: line 601: ")) == (1, True)
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("name", ["b.jsonl", "b.coco.json"])
def test_converting_coco_holds_its_text_and_not_its_layouts(tmp_path, run, monkeypatch, name):
    for module in (formats.reading, formats.writing):
        monkeypatch.setattr(module, "SAMPLE", 5)

    def peak(count):
        images = [{"id": n, "width": 99, "height": 99} for n in range(count)]
        boxes = [{"id": n, "image_id": n % count, "bbox": [1.5, 2.5, 3.5, 4.5]} for n in range(10 * count)]
        source = stored(tmp_path / "a.json", {"images": images, "annotations": boxes})
        tracemalloc.start()
        assert not run("convert", source, tmp_path / name)[0]
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    _, few, many = (peak(count)[0] for count in (5, 20, 100))
    assert (many - few) / 800 < 400  # bytes a box; a layout's take 1,500


# It forks, so that one start of Python serves every moment at which a save can be killed.
KILLER = """
import os, signal, sys
import layoutstudio
from layoutstudio import Element

def killing(function):
    def call(*arguments):
        if (left := steps.pop()) == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*arguments)
    return call

for line in sys.stdin:
    step, path = line.rstrip().split(" ", 1)
    pages = [page.adding([Element("new", (5, 5, 5, 5), id="n", text="Hi")]) for page in layoutstudio.read(path)]
    if not (child := os.fork()):
        steps = list(range(int(step) - 99, int(step) + 1))
        os.fsync, os.replace = killing(lambda _: None), killing(os.replace)
        layoutstudio.write(path, pages)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


@pytest.fixture(scope="module")
def killed_save():
    """Adds a box to each page, and gives False if the save ended before its fsync or rename of this number."""
    with subprocess.Popen(
        [sys.executable, "-c", KILLER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as saver:

        def save(path, step):
            print(step, path, file=saver.stdin, flush=True)
            status = int(saver.stdout.readline())
            assert status in (0, -signal.SIGKILL)
            return bool(status)

        yield save


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.coco.json", "a.yolo", "a.voc", "a.labelme"])
def test_a_save_killed_at_any_moment_loses_nothing_and_the_next_clears_up(tmp_path, monkeypatch, killed_save, name):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    page = Layout(100, 100, [replace(BOX, id="t", text="Old")], "ui")
    for step in itertools.count():
        (folder := tmp_path / str(step)).mkdir()
        layoutstudio.write(folder / name, given := [page] * (1 if name == "a.json" else 2))
        was_killed = killed_save(folder / name, step)
        pages = layoutstudio.read(folder / name)
        assert [[e.label for e in x.elements] in (["text"], ["text", "new"]) for x in pages] == [True] * len(given)
        assert bool(list(folder.rglob("*.tmp"))) == was_killed
        layoutstudio.write(folder / name, pages)
        assert not list(folder.rglob("*.tmp"))
        if not was_killed:
            break
    assert (step > 1, [len(x.elements) for x in pages]) == (True, [2] * len(given))


def test_only_abandoned_drafts_are_removed(tmp_path):
    ours, elsewhere = f".{'a' * 32}-{atomic._MACHINE}-{os.getpid()}.tmp", f".{'b' * 32}-00000000-1.tmp"
    stay, stale = [ours, ".notes.tmp", elsewhere], [f".{'c' * 32}.tmp", elsewhere.replace("b", "d")]
    for name in [*stay, *stale]:
        (tmp_path / name).touch()
        if name != elsewhere:
            os.utime(tmp_path / name, (long_ago := time.time() - 7200, long_ago))
    layoutstudio.write(tmp_path / "a.json", Layout(9, 9))
    assert {file.name for file in tmp_path.iterdir()} == {*stay, "a.json"}
