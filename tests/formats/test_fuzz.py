"""Damaged copies of good files: each is read whole or refused in one line. FUZZ_ROUNDS makes the run longer."""

import os
import random
import re
import shutil

import pytest

from layoutstudio import LayoutError, formats
from layoutstudio.formats.native import records
from layoutstudio.formats.native.files import write_lines
from tests.formats.datasets.helpers import SETS
from tests.formats.drawings.helpers import DRAWINGS
from tests.formats.dxf.test_recognition import cad_plan
from tests.formats.test_reading import EXPECTED, SAMPLES, picture
from tests.formats.test_writing import BOTH_WAYS, FLAT, written

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 18))
OTHERS = ["yolo/labels/a.txt", "yolo/data.yaml", "cad", "png", "jpg"]
DRAWN = ["sketch_app.svg", "figma_mask.svg", "letters.svg", "entity.svg", "account.drawio", "sign_in.excalidraw"]
NUMBERS = b"0 -1 -0.0 1e-320 1e-9 1e9 1e308 1e999 NaN inf 0.5 7 99999999999999999999 1e \xd9\xa3 \xc2\xb2".split()
VALUES = [*NUMBERS, *b'null true [] {} "" "a" [[]] [null] [1,2] {"a":1} "\\u0000" "\\ud800" "../.." "/"'.split()]
TOKENS = re.compile(rb'"[^"\n]{0,80}"|-?\d+(?:\.\d+)?|\[[^\[\]]{0,200}\]|\{[^{}]{0,300}\}|<[^<>]{0,300}>|\w+')


def mutated(data, dice):
    """Mostly by whole values and tags, since a changed byte seldom gets past the parser."""
    for _ in range(dice.choice([1, 1, 1, 2, 4])):
        tokens = list(TOKENS.finditer(data))
        if not tokens:
            break
        token, other, at = dice.choice(tokens), dice.choice(tokens)[0], dice.randrange(len(data))
        before, after = data[: token.start()], data[token.end() :]
        numbers = list(re.finditer(rb"\d+(?:\.\d+)?", data)) or tokens
        digits = dice.choice(numbers)
        data = dice.choice(
            [
                before + dice.choice(VALUES) + after,
                before + dice.choice(VALUES) + after,
                data[: digits.start()] + dice.choice(NUMBERS) + data[digits.end() :],
                data[: digits.start()] + dice.choice(NUMBERS) + data[digits.end() :],
                before + other + after,
                before + after,
                before + token[0] * 2 + after,
                data[:at] + dice.randbytes(1) + data[at + 1 :],
                data[:at] + data[at + dice.choice([1, 20, len(data)]) :],
            ]
        )
    return data


def seed(name, folder):
    """The file to damage, and the path to open."""
    if name.startswith("yolo/"):
        shutil.copytree(SAMPLES / "yolo", folder / "yolo")
        return folder / name, folder / "yolo"
    if name == "cad":
        cad_plan().saveas(path := folder / "a.dxf")
    elif name in ("png", "jpg"):
        path = picture(folder / f"a.{name}", (8, 8))
    elif name in (*EXPECTED, *DRAWN):
        path = folder / shutil.copy((DRAWINGS if name in DRAWN else SAMPLES) / name, folder)
    else:
        path = written(folder, name, FLAT)
    return (folder / "pages.layoutstudio" if name == "yolo" else path), path


@pytest.mark.parametrize("name", [*EXPECTED, *DRAWN, *OTHERS, *BOTH_WAYS, "json", "jsonl", "jsonl.gz"])
def test_a_damaged_file_is_read_whole_or_refused_in_one_line(tmp_path, monkeypatch, name):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    file, path = seed(name, tmp_path)
    good, dice = file.read_bytes(), random.Random(name)
    # Most of a DXF file is tables that only ezdxf looks at, and each reading is slow.
    start, rounds = (good.index(b"ENTITIES"), ROUNDS // 6) if file.suffix == ".dxf" else (0, ROUNDS)
    end = good.index(b"ENDSEC", start) if start else len(good)
    for _ in range(rounds):
        whole = dice.random() < 0.25
        file.write_bytes(mutated(good, dice) if whole else good[:start] + mutated(good[start:end], dice) + good[end:])
        try:
            layouts, format, _ = formats.load(path)
        except LayoutError as refusal:
            assert str(refusal).startswith(str(path))
            assert "\n" not in str(refusal)
            continue
        assert [records.parse(records.serialise(layout).decode()) for layout in layouts] == layouts
        if format.labelling and layouts:
            formats.save(copy := tmp_path / ("copy" if format.single else "copy.coco.json"), layouts, format)
            boxes = [[element.box for element in layout.elements] for layout in formats.read(copy)]
            assert boxes == [[element.box for element in layout.elements] for layout in layouts]
            shutil.rmtree(copy) if format.single else copy.unlink()


@pytest.mark.parametrize("name", ["pages.coco.json", "labelme.json", "voc", "yolo"])
def test_damage_to_what_was_kept_of_a_set_is_refused_or_does_no_harm(tmp_path, monkeypatch, name):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    layouts, format, _ = formats.load(SAMPLES / name)
    good, dice = write_lines(layouts), random.Random(name)
    for _ in range(ROUNDS):
        (tmp_path / "kept.jsonl").write_bytes(mutated(good, dice))
        try:
            formats.save(tmp_path / "copy", formats.read(tmp_path / "kept.jsonl"), format)
        except LayoutError as refusal:
            assert "\n" not in str(refusal)
        else:
            assert (tmp_path / "copy").exists()
            shutil.rmtree(tmp_path / "copy") if format.single else (tmp_path / "copy").unlink()


@pytest.mark.parametrize("name", ["set.coco.json", "grouped/p.json", "voc/Annotations/a.xml", "pose/labels/a.txt"])
def test_a_damaged_set_converts_to_files_that_can_be_read_or_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    file = shutil.copytree(SETS, tmp_path / "sets") / name
    good, dice = file.read_bytes(), random.Random(name)
    for number in range(ROUNDS):
        file.write_bytes(mutated(good, dice))
        copy = tmp_path / f"{number}.{dice.choice(['coco.json', 'labelme', 'voc', 'yolo'])}"
        try:
            formats.save(copy, layouts := formats.read(file))
        except LayoutError as refusal:
            assert "\n" not in str(refusal)
        else:
            assert len(formats.read(copy)) == len(layouts)
