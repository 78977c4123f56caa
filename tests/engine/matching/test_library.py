"""The matcher, the library and their verbs, with the shipped model."""

import contextlib
import json
import signal
import sqlite3
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import layoutstudio
from layoutstudio import Box, Element, Layout, LayoutError
from layoutstudio.engine.matching.indexing import GALLERY, index_files
from layoutstudio.engine.matching.library import FILE, Library
from layoutstudio.engine.matching.matcher import load_matcher
from layoutstudio.engine.matching.search import search
from layoutstudio.engine.request import Request, RequestKind
from tests.samples import ARTICLE, SIGN_IN, grid_of, page, sample, screen, shaken

SCREENS = GALLERY / "ui.jsonl.gz"


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("library"), create=True)
    list(index_files(library, [SCREENS, SIGN_IN]))
    return library


@pytest.fixture
def empty(tmp_path):
    return Library(tmp_path / "library", create=True)


def bare(layout):
    return layout.with_elements(replace(element, label=None) for element in layout.elements)


def names(hits):
    return [hit.entry.name for hit in hits]


def test_distance_is_zero_for_a_duplicate_symmetric_and_ordered():
    design, other = sample(SIGN_IN), layoutstudio.read(SCREENS)[0]
    assert layoutstudio.compare(design, design) == pytest.approx(0, abs=1e-3)
    assert layoutstudio.compare(design, other) == pytest.approx(layoutstudio.compare(other, design), abs=1e-4)
    assert layoutstudio.compare(design, shaken(design)) < layoutstudio.compare(design, other) - 0.2


@pytest.mark.parametrize(
    "elements",
    [
        [Element("text", (5, 5, 0, 0))],
        [Element("text", (5, 5, 9, 9))] * 5,
        [Element("icon", (900, 900, 9, 9))],
        grid_of(100),
        grid_of(400),
    ],
    ids=["no size", "duplicates", "off canvas", "100", "400"],
)
def test_odd_layouts_give_no_nan(filled, elements):
    assert np.isfinite([hit.distance for hit in search(filled, screen(*elements), 3)]).all()
    assert layoutstudio.compare(screen(*elements), screen(*elements)) < 1e-3


def test_a_loose_partial_sketch_finds_its_design(filled):
    sketch = shaken(sample(SIGN_IN, [0, 3, 4, 5, 7, 8]), by=0.006)
    sketch = sketch.with_elements(e.at(sketch.canvas.carry_box(e.box, Box(10, 30, 330, 540))) for e in sketch.elements)
    hits = search(filled, sketch, 5)
    assert names(hits)[0] == "sign-in.json"
    assert [hit.distance for hit in hits] == sorted(hit.distance for hit in hits)
    assert hits[0].match.attention.argmax(1).tolist() == [0, 3, 4, 5, 7, 8]


def test_a_part_finds_designs_that_contain_it_elsewhere(filled):
    part = sample(SIGN_IN, [4, 5, 6])
    part = part.with_elements(element.at(element.box.moved(0, -150)) for element in part.elements)
    assert "sign-in.json" in names(search(filled, part, 3, part=True))


def test_the_shortlist_loses_little(filled):
    queries = [shaken(layout) for layout in layoutstudio.read(SCREENS)[:6]]
    shared = [set(names(search(filled, q, 10))) & set(names(search(filled, q, 10, shortlist=999))) for q in queries]
    assert sum(map(len, shared)) >= 0.9 * 60


def test_labels_that_no_model_has_seen_are_carried():
    source = sample(SIGN_IN)
    source = source.with_elements(replace(element, label=f"<{element.label[::-1]}>") for element in source.elements)
    target = bare(shaken(source, by=0.004).with_elements(shaken(source, by=0.004).elements[::-1]))
    done = layoutstudio.transfer(source, target)
    assert [element.label for element in done.elements] == [element.label for element in source.elements[::-1]]
    assert bare(done) == target


def test_labels_set_by_hand_stay_unless_asked_and_locked_ones_always():
    first, second, third, *_ = (source := sample(ARTICLE)).elements
    target = source.updating(
        [
            replace(first, label="mine"),
            replace(second, label="guess", guessed=True),
            replace(third, label="held", locked=True),
        ]
    )
    assert [e.label for e in layoutstudio.transfer(source, target).elements[:3]] == ["mine", "figure", "held"]
    assert [e.label for e in layoutstudio.transfer(source, target, replace=True).elements[:3]] == [
        "title",
        "figure",
        "held",
    ]


def test_plans_are_compared_and_labelled_wherever_they_lie():
    rooms = [
        ("living room", (0, 0, 5, 4)),
        ("kitchen", (5, 0, 3, 4)),
        ("bedroom", (0, 4, 5.5, 3)),
        ("bathroom", (5.5, 4, 2.5, 3)),
    ]
    plan = Layout(8, 7, [Element(*room) for room in rooms], "floorplan")
    assert layoutstudio.transfer(plan, bare(plan)) == plan
    here = replace(plan, outline=plan.canvas.corners)
    there = replace(here, outline=plan.canvas.moved(90, -40).corners).with_elements(
        room.at(room.box.moved(90, -40)) for room in here.elements
    )
    assert layoutstudio.compare(here, there) < 1e-3


def test_borrowing_brings_only_what_is_lacking():
    ghosts = Request(RequestKind.BORROW, source=sample(SIGN_IN)).first(sample(SIGN_IN, [0, 1, 2, 3, 4, 7])).elements
    assert sorted((e.label, e.name) for e in ghosts) == [
        ("checkbox", "Remember me"),
        ("input", "Password"),
        ("text", ""),
    ]


def test_adding_twice_changes_nothing_and_removing_works(empty):
    assert [list(index_files(empty, [SIGN_IN, ARTICLE]))[-1][2:4] for _ in range(2)] == [(2, 0), (0, 2)]
    assert names(search(empty, sample(SIGN_IN), 5)) == ["sign-in.json"]
    empty.remove(empty.numbers("ui"))
    with pytest.raises(LayoutError, match="no ui layouts, only document"):
        search(empty, sample(SIGN_IN), 5)


def test_a_folder_is_indexed_around_an_unreadable_file(run, tmp_path):
    (deep := tmp_path / "designs" / "deep").mkdir(parents=True)
    (deep / "broken.json").write_text("{")
    (deep / "notes.txt").write_text("not a layout")
    layoutstudio.write(deep / "good.JSON", replace(sample(SIGN_IN), extra={"id": "'; DROP TABLE layouts --"}))
    status, out, err = run("index", tmp_path / "designs", "--library", tmp_path / "library")
    assert (status, "1 added, 1 skipped" in out, "broken.json" in err) == (0, True, True)
    answer = json.loads(run("similar", SIGN_IN, "--library", tmp_path / "library", "-k", 3)[1])
    assert answer == {
        "id": None,
        "matches": [{"id": "'; DROP TABLE layouts --", "distance": pytest.approx(0, abs=1e-3)}],
    }


def test_vectors_are_rebuilt_when_the_model_changes(empty):
    list(index_files(empty, [SIGN_IN]))
    with contextlib.closing(sqlite3.connect(empty.folder / FILE)) as db, db:
        db.execute("UPDATE derived SET model = 'older', vector = x'00', graph = x'00'")
    assert search(Library(empty.folder), sample(SIGN_IN), 1)[0].distance < 1e-3
    assert (
        Library(empty.folder).vectors("ui")[1].tolist()
        == load_matcher().vectors([load_matcher().graph(sample(SIGN_IN))])[:, 0].tolist()
    )


def test_two_processes_share_a_library_and_a_kill_leaves_it_usable(empty, tmp_path):
    many = [
        replace(layout, extra={"id": f"{copy}-{i}"})
        for copy in range(4)
        for i, layout in enumerate(layoutstudio.read(SCREENS))
    ]
    layoutstudio.write(tmp_path / "many.jsonl", many)
    command = [sys.executable, "-m", "layoutstudio", "index", tmp_path / "many.jsonl", "--library", empty.folder]
    victim, survivor = subprocess.Popen(command), subprocess.Popen(command)
    while not empty.kits() and victim.poll() is None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            victim.wait(0.05)
    victim.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    assert search(empty, many[0], 1)[0].distance < 1e-3
    assert survivor.wait() == 0
    victim.wait()
    assert len(empty.vectors("ui")[0]) == empty.kits()["ui"] == len(many)


def test_compare_and_transfer_go_line_by_line(run, tmp_path):
    layoutstudio.write(a := tmp_path / "a.jsonl", designs := [sample(SIGN_IN), sample(ARTICLE)])
    layoutstudio.write(b := tmp_path / "b.jsonl", map(bare, designs))
    assert [json.loads(line)["distance"] < 1e-3 for line in run("compare", a, a)[1].splitlines()] == [True, True]
    run("transfer", a, b, "-o", tmp_path / "out.jsonl")
    assert layoutstudio.read(tmp_path / "out.jsonl") == designs
    assert "paired line by line" in run("compare", a, SIGN_IN)[2]
    assert "no labelled boxes" in run("transfer", b, b)[2]


def test_bad_searches_say_what_to_do(run, empty, tmp_path):
    layoutstudio.write(tmp_path / "blank.json", page())
    assert "layoutstudio index" in run("similar", SIGN_IN, "--library", tmp_path / "nowhere")[2]
    assert "holds no layouts; add" in run("similar", SIGN_IN, "--library", empty.folder)[2]
    assert "no boxes" in run("similar", tmp_path / "blank.json", "--library", empty.folder)[2]
    with contextlib.closing(sqlite3.connect(empty.folder / FILE)) as db:
        db.execute("PRAGMA user_version = 2")
    assert "version 2 is newer" in run("index", SIGN_IN, "--library", empty.folder)[2]
    (empty.folder / FILE).write_text("this is no database, whatever its name may say" * 9)
    assert "not a database" in run("similar", SIGN_IN, "--library", empty.folder)[2]


@pytest.mark.parametrize("kit", ["ui", "document"])
def test_the_gallery_is_large_varied_and_marked(kit):
    layouts = layoutstudio.read(GALLERY / f"{kit}.jsonl.gz")
    assert len({layout.elements for layout in layouts}) >= 500
    assert {(layout.kit, layout.extra["source"]) for layout in layouts} == {(kit, "generated")}
