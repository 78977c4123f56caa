import json
from dataclasses import replace

import typst
from PIL import Image

import layoutstudio
from tests.engine.pictures.pages import Page, assert_found, bare

NAMES = {"heading": "Titel", "text": "Absatz"}


def page_at(file, seed):
    return Page(seed).heading().text().text().saved(file, **NAMES)


def test_bad_pages_get_a_line_each_and_come_back_as_they_were(run, tmp_path):
    good, known = page_at(tmp_path / "good.png", 1), page_at(tmp_path / "known.png", 2)
    Image.new("L", (700, 940), 230).save(tmp_path / "blank.png")
    blank, gone = (
        replace(good, underlay=replace(good.underlay, path=str(tmp_path / n))) for n in ("blank.png", "gone.png")
    )
    layoutstudio.write(like := tmp_path / "like.jsonl", [known, gone])
    layoutstudio.write(source := tmp_path / "in.jsonl", [gone, bare(blank), bare(good)])
    status, _, errors = run("detect", source, "--like", like, "-o", tmp_path / "out.jsonl")
    first, second, third = layoutstudio.read(tmp_path / "out.jsonl")
    assert (status, first, second) == (0, *layoutstudio.read(source)[:2])
    assert_found(third, good)
    unlearnt, missing, empty = errors.splitlines()
    assert "like.jsonl: a page is not learnt from" in unlearnt
    assert "in.jsonl: line 1" in missing
    assert missing.endswith("gone.png: the picture is missing")
    assert empty.endswith("blank.png: the page is blank")


def test_a_like_file_without_labels_is_refused(run, tmp_path):
    layoutstudio.write(file := tmp_path / "bare.json", bare(page_at(tmp_path / "page.png", 1)))
    status, output, errors = run("detect", file, "--like", file)
    assert (status, output) == (1, "")
    assert errors == f"layoutstudio: {file}: there is nothing to learn from, as it has no labelled boxes\n"


def test_a_folder_of_pictures_becomes_a_coco_file_and_a_damaged_one_stops_nothing(run, tmp_path):
    (folder := tmp_path / "scans").mkdir()
    page_at(folder / "1.png", 1)
    (folder / "2.png").write_bytes(b"not a picture")
    status, _, errors = run("detect", folder, "-o", tmp_path / "out.coco.json")
    coco = json.loads((tmp_path / "out.coco.json").read_text())
    names = {category["id"]: category["name"] for category in coco["categories"]}
    assert status == 0
    assert [names[found["category_id"]] for found in coco["annotations"]] == ["title", "text", "text"]
    assert "2.png" in errors


def test_a_pdf(run, tmp_path):
    markup = b"#set par(spacing: 2em)\n= Baking\n#lorem(60)\n- #lorem(6)\n- #lorem(9)\n- #lorem(5)\n\n#lorem(70)"
    (tmp_path / "book.pdf").write_bytes(typst.compile(markup))
    status, output, _ = run("detect", tmp_path / "book.pdf")
    assert status == 0
    assert [element["label"] for element in json.loads(output)["elements"]] == ["title", "text", "list", "text"]
