import json
import os
import subprocess
import sys

import pytest

import layoutstudio
from layoutstudio import Element
from tests.samples import ARTICLE, SIGN_IN, sample, shaken


@pytest.fixture
def two(tmp_path):
    layoutstudio.write(tmp_path / "in.jsonl", [sample(SIGN_IN, [0]), sample(ARTICLE, [1])])
    return tmp_path / "in.jsonl"


def test_complete_answers_in_order_and_repeats_with_a_seed(run, two, tmp_path):
    status, out, err = run("complete", two, "--seed", 3, "--variants", 2)
    assert (status, err) == (0, "")
    assert [json.loads(line)["kit"] for line in out.splitlines()] == ["ui", "ui", "document", "document"]
    run("complete", two, "--seed", 3, "--variants", 2, "-o", tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == out


def test_equal_inputs_get_different_answers(run, tmp_path):
    layoutstudio.write(tmp_path / "in.jsonl", [sample(ARTICLE, [])] * 3)
    assert len(set(run("complete", tmp_path / "in.jsonl", "--seed", 0)[1].splitlines())) == 3


@pytest.mark.parametrize(
    ("verb", "element"),
    [
        ("arrange", Element("image")),
        ("label", Element(box=(32, 520, 296, 44))),
        ("refine", Element("text", (33, 520, 99, 20))),
    ],
)
def test_the_other_verbs_leave_every_element_whole(run, tmp_path, verb, element):
    layoutstudio.write(tmp_path / "in.json", asked := shaken(sample(SIGN_IN)).adding([element]))
    assert run(verb, tmp_path / "in.json", "--seed", 0, "-o", tmp_path / "out.json")[0] == 0
    assert (done := sample(tmp_path / "out.json")) != asked
    assert all(element.label and element.box for element in done.elements)


@pytest.mark.parametrize(
    ("verb", "line", "cause"),
    [
        ("complete", '{"width": 1', "truncated"),
        ("label", '{"kit": "poster", "width": 1, "height": 1, "elements": []}', "unknown kit"),
        ("arrange", '{"kit": "ui", "width": 9, "height": 9, "elements": [{"label": "imgae"}]}', "nearest is 'image'"),
    ],
)
def test_bad_input_names_the_file_the_line_and_the_cause(run, two, tmp_path, verb, line, cause):
    two.write_text(f"{two.read_text()}{line}\n")
    (output := tmp_path / "out.jsonl").write_text("precious")
    status, out, err = run(verb, two, "-o", output)
    assert (status, out, err.count("\n"), output.read_text()) == (1, "", 1, "precious")
    assert f"{two}: line 3: " in err
    assert cause in err


def test_missing_files_and_impossible_targets(run, two, tmp_path):
    assert run("complete", tmp_path / "gone.json")[::2] == (
        1,
        f"layoutstudio: {tmp_path / 'gone.json'}: No such file or directory\n",
    )
    assert "holds one layout, not 2" in run("complete", two, "-o", tmp_path / "out.json")[2]


@pytest.mark.parametrize("arguments", [["complete"], ["compleet", "a.json"], ["refine", "a.json", "--strength", "2"]])
def test_wrong_usage(run, arguments):
    assert run(*arguments)[0] == 2


def test_doctor_reports_the_device_and_the_kits(run):
    status, out, _ = run("doctor")
    assert status == 0
    assert all(words in out for words in ("Device: C", "ui: Phone screen", "document: Document page"))


def test_verbs_import_neither_qt_nor_torch_and_write_utf8(tmp_path):
    layoutstudio.write(path := tmp_path / "in.json", sample(SIGN_IN, []).adding([Element("厨房", (1, 1, 50, 50))]))
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "DISPLAY": ""}
    command = [sys.executable, "-X", "importtime", "-m", "layoutstudio", "complete", path]
    done = subprocess.run(command, env=environment, capture_output=True, check=True, encoding="utf-8")
    assert json.loads(done.stdout)["elements"][0]["label"] == "厨房"
    assert "onnxruntime" in done.stderr
    assert not {"torch", "PySide6"} & {line.split("|")[-1].strip() for line in done.stderr.splitlines()}


def test_a_front_door_that_is_in_no_wall_is_pointed_out(run, tmp_path):
    plan = {"kit": "floorplan", "width": 8, "height": 6, "outline": [[0, 0], [8, 0], [8, 6], [0, 6]], "elements": []}
    doors = ({"openings": [{"label": "front door", "box": [3, y, 1, 0.2]}]} for y in (5.9, 2.9))
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(plan | door) + "\n" for door in doors))
    status, out, err = run("complete", tmp_path / "a.jsonl")
    assert (status, len(out.splitlines())) == (0, 2)
    assert err.endswith("line 2: the front door at (3.5, 3) is not in an outer wall\n")
