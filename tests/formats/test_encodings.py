"""A declared encoding is honoured. Any other is named by the user, and never guessed."""

import json
from pathlib import Path

import pytest
import typer
from PySide6.QtCore import Qt

import layoutstudio
from layoutstudio import Element, LayoutError
from layoutstudio.cli.verbs import app
from layoutstudio.editor.dialogs.encoding import EncodingDialog
from tests.formats.datasets.conftest import sets  # noqa: F401
from tests.formats.test_reading import picture

WORD = "标题"
EDGES = "<bndbox><xmin>1</xmin><ymin>1</ymin><xmax>9</xmax><ymax>9</ymax></bndbox>"
SIZE = "<size><width>9</width><height>9</height></size>"
VOC = f"<annotation>{SIZE}<object><name>{WORD}</name>{EDGES}</object></annotation>"
OURS = f'{{"width": 9, "height": 9, "elements": [{{"label": "{WORD}", "box": [1, 1, 2, 2]}}]}}\n'
FILES = {
    "ours.json": OURS,
    "ours.jsonl": OURS,
    "voc.xml": VOC,
    "untrue.xml": f'<?xml version="1.0" encoding="utf-8"?>{VOC}',
    "labelme.json": f'{{"imageWidth": 9, "imageHeight": 9,'
    f' "shapes": [{{"label": "{WORD}", "points": [[1, 1], [2, 2]]}}]}}',
    "coco.json": f'{{"images": [{{"id": 1, "width": 9, "height": 9}}], "categories": [{{"id": 1, "name": "{WORD}"}}],'
    ' "annotations": [{"image_id": 1, "category_id": 1, "bbox": [1, 1, 2, 2]}]}',
    "rico.json": f'{{"bounds": [0, 0, 9, 9], "componentLabel": "{WORD}"}}',
    "dump.xml": f'<hierarchy><node class="TextView" text="{WORD}" bounds="[0,0][9,9]"/></hierarchy>',
    "drawing.svg": f'<svg width="9" height="9"><rect id="{WORD}" width="5" height="5"/></svg>',
    "classes.txt": f"{WORD}\n",
    "data.yaml": f"names: [{WORD}]\n",
}


def opened(folder, name, data):
    """The path to open for a file with these bytes."""
    (folder / name).write_bytes(data)
    if name not in ("classes.txt", "data.yaml"):
        return folder / name
    (folder / "a.txt").write_text("0 0.5 0.5 1 1\n")
    return folder


def words(path, encoding=None):
    (element,) = layoutstudio.read(path, encoding)[0].elements
    return element.label, element.name


@pytest.mark.parametrize("name", FILES)
def test_another_encoding_is_asked_for_and_then_read(tmp_path, name):
    path = opened(tmp_path, name, FILES[name].encode("gbk"))
    with pytest.raises(LayoutError, match=rf"{name}: .*not UTF-8.*--encoding"):
        layoutstudio.read(path)
    assert WORD in words(path, "gbk")


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_and_crlf_read_like_a_clean_file(tmp_path, name, encoding):
    path = opened(tmp_path, name, f"\ufeff{FILES[name]}\n".replace("\n", "\r\n").encode(encoding))
    assert WORD in words(path)


@pytest.mark.parametrize("encoding", ["GBK", "gb2312", "GB18030"])
def test_a_declared_encoding_outweighs_a_named_one(tmp_path, encoding):
    path = opened(tmp_path, "a.xml", f"<?xml version='1.0' encoding='{encoding}'?>{VOC}".encode(encoding))
    assert words(path)[0] == words(path, "cp1252")[0] == WORD


def test_every_verb_that_reads_takes_an_encoding(sets, run):  # noqa: F811
    verbs = typer.main.get_command(app).commands
    assert {name for name, verb in verbs.items() if all(x.name != "encoding" for x in verb.params)} == {"doctor"}
    status, _, said = run("convert", "gbk", "out.json")
    assert (status, str(Path("gbk/p.json")) in said, "--encoding" in said) == (1, True, True)
    assert json.loads(run("label", "gbk", "--encoding", "gbk")[1])["elements"][0]["label"] == WORD
    assert not run("convert", "gbk", "out.yolo", "--encoding", "GBK")[0]
    assert Path("out.yolo/classes.txt").read_text("utf-8") == f"{WORD}\n"
    assert run("convert", "gbk", "out.json", "--encoding", "rot13")[0] == 2


def test_the_editor_asks_for_the_encoding_and_saves_in_it(ed, tmp_path, monkeypatch):
    opened(tmp_path, "classes.txt", FILES["classes.txt"].encode("gbk"))
    picture(tmp_path / "a.png")

    def pick_what_reads_right(dialog):
        assert dialog.question.text().endswith(
            "classes.txt: the text is not UTF-8. In which of these does it read right?"
        )
        dialog.rows.setCurrentItem(*dialog.rows.findItems(WORD, Qt.MatchFlag.MatchExactly, 1))
        return True

    monkeypatch.setattr(EncodingDialog, "exec", pick_what_reads_right)
    monkeypatch.setattr(ed.studio.files, "map_labels", lambda: None)
    ed.studio.files.open(tmp_path)
    assert ed.labels == [WORD] and not ed.messages
    ed.document.edit("Add", ed.layout.adding([Element("图", (1, 1, 9, 9))]))
    assert ed.studio.files.save()
    assert (tmp_path / "classes.txt").read_text("gbk") == f"{WORD}\n图\n"
