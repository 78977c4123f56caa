"""`convert`, foreign labels, and the other verbs on other programs' files."""

import json
import subprocess
import sys

import pytest

import layoutstudio
from layoutstudio import Element, formats
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.mapping import foreign_labels, mapped, suggestion
from tests.formats.dxf.test_recognition import CASES
from tests.formats.test_reading import SAMPLES
from tests.samples import SIGN_IN, sample, screen


def labels(path):
    return [element.label for layout in layoutstudio.read(path) for element in layout.elements]


def test_labels_map_by_name_and_the_rest_are_kept():
    kit = find_kit("ui")
    layout = screen(*map(Element, ["TEXT_BUTTON", "Btn", "hero", "hero", None]))
    assert foreign_labels([layout], kit) == ["hero", "Btn"]
    after = mapped(layout, kit, {"btn": "Text-Button"})
    assert [element.label for element in after.elements] == ["text button", "text button", "hero", "hero", None]
    assert [element.key for element in after.elements] == [element.key for element in layout.elements]


@pytest.mark.parametrize(
    ("name", "meant"),
    [("loginButton", "text button"), ("Radio buttons 2", "radio button"), ("chekbox", "checkbox"), ("zebra", None)],
)
def test_a_foreign_label_gets_a_suggestion(name, meant):
    assert suggestion(name, find_kit("ui")) == meant


def test_pixels_that_become_a_plan_get_a_length():
    drawn, kit = screen(Element("Bedroom", (0, 0, 200, 150))), find_kit("floorplan")
    assert (mapped(drawn, kit, {}).units, mapped(drawn, kit, {}).elements[0].box) == ("cm", (0, 0, 200, 150))
    plan = mapped(drawn, kit, {}, metres_per_unit=0.02)
    assert (plan.units, plan.width, plan.elements[0]) == ("m", 7.2, Element("bedroom", (0, 0, 4, 3)))


def test_convert_maps_labels_and_says_each_thing_once(run, tmp_path):
    renames = "--map", "page footer=text", "--map", "none=list"
    status, out, err = run("convert", SAMPLES / "pages.coco.json", tmp_path / "a.jsonl", "--kit", "ui", *renames)
    assert (status, out, labels(tmp_path / "a.jsonl")) == (0, "", ["text", "Figure", "Figure", "text"])
    left_out, unused, foreign = err.splitlines()
    assert ("1 annotation without" in left_out, "label 'none'" in unused, "lacks 'Figure'" in foreign) == (True,) * 3


def test_convert_goes_from_one_kind_of_set_to_another(run, tmp_path):
    assert run("convert", SAMPLES / "pages.coco.json", tmp_path / "set", "--to", "YOLO")[0] == 0
    assert (tmp_path / "set" / "classes.txt").read_text() == "Figure\nunused\nPage-footer\n"
    assert run("convert", tmp_path / "set", tmp_path / "set.voc")[0] == 0
    assert sorted(labels(tmp_path / "set.voc")) == sorted(labels(SAMPLES / "pages.coco.json"))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["a.svg"], 1, "holds one layout, not 3"),
        (["a.docx"], 1, "must end in"),
        (["a.jsonl", "--kit", "poster"], 1, "unknown kit"),
        (["a", "--to", "dxf"], 1, "--metres-per-unit"),
        (["a", "--to", "rico"], 2, "--to"),
        (["a.pdf", "--scale", "big"], 2, "1:100"),
        (["a.jsonl", "--map", "text"], 2, "OLD=NEW"),
    ],
)
def test_convert_refuses_clearly(run, tmp_path, arguments, status, words):
    code, _, err = run("convert", SAMPLES / "pages.coco.json", tmp_path / arguments[0], *arguments[1:])
    assert (code, words in err, list(tmp_path.iterdir())) == (status, True, [])
    assert status == 2 or err.count("\n") == 1


@pytest.mark.parametrize("verb", ["complete", "arrange", "refine", "label"])
def test_the_other_verbs_take_foreign_files_and_labels(run, tmp_path, verb):
    status, _, err = run(verb, SAMPLES / "figma.svg", "--seed", 0, "-o", tmp_path / "out.drawio")
    assert (status, err.count("Left out: 1 line")) == (0, 1)
    assert labels(tmp_path / "out.drawio")[:6] == labels(SAMPLES / "figma.svg")[:6]


def test_a_library_takes_a_folder_of_any_formats(run, tmp_path):
    status, out, _ = run("index", SAMPLES, "--library", tmp_path / "library")
    assert (status, "16 added" in out) == (0, True)
    _, out, _ = run("similar", SAMPLES / "voc", "--library", tmp_path / "library", "-k", 1)
    assert json.loads(out)["matches"] == [{"id": "a", "distance": pytest.approx(0, abs=1e-3)}]


def test_formats_load_lazily_and_never_load_qt(tmp_path):
    program = (
        "import sys, layoutstudio\n"
        "print(*sys.modules)\n"
        "for name in 'png', 'pdf': layoutstudio.write(f'a.{name}', layoutstudio.read(sys.argv[1]))\n"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program, SIGN_IN], cwd=tmp_path, capture_output=True, text=True)
    at_first, at_last = (set(line.split()) for line in done.stdout.splitlines())
    assert not at_first & {"numpy", "PIL", "ezdxf", "typst", "resvg_py", "svgelements", "yaml", "fontTools"}
    assert (at_last & {"PySide6", "qtawesome", "torch"}, done.stderr) == (set(), "")
    assert (tmp_path / "a.png").read_bytes() == formats.png_bytes(sample(SIGN_IN))


def test_convert_takes_a_drawings_layers_and_unit(run, tmp_path):
    source, target = CASES / "line_walls_posts.dxf", tmp_path / "a.json"
    assert run("convert", source, target, "--layer", "walls", "--layer", "P*=none", "--unit", "ft")[0] == 0
    (plan,) = layoutstudio.read(target)
    assert (plan.width, plan.units, len(plan.elements), plan.obstacles) == (7, "ft", 2, ())
    assert "one of walls, rooms" in run("convert", source, target, "--layer", "WALLS=brick")[2]
    assert "no layer 'Mauer'" in run("convert", source, target, "--layer", "Mauer")[2]
