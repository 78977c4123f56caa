import pytest
from PIL import Image

from layoutstudio import Element
from layoutstudio.drawing import pictures
from layoutstudio.layout.properties import Options

from .recorder import record


def test_a_picture_is_read_again_when_its_file_changes(tmp_path):
    Image.new("RGB", (4000, 1000)).save(file := tmp_path / "dish.jpg")
    first = pictures.load_picture(str(file))
    assert first is pictures.load_picture(str(file))
    assert first.crop_for(50, 50) == (600, 0, 400, 400)
    Image.new("RGB", (8, 8)).save(file)
    assert pictures.load_picture(str(file)).image.size == (8, 8)


@pytest.mark.parametrize("fault", ["missing", "folder", "text", "cut off", "too large"])
def test_a_picture_that_cannot_be_shown_leaves_a_placeholder(tmp_path, monkeypatch, fault):
    file = tmp_path / "dish.png"
    if fault == "folder":
        file.mkdir()
    elif fault != "missing":
        Image.effect_noise((200, 200), 50).save(file)
        file.write_bytes({"text": b"hello", "cut off": file.read_bytes()[:300]}.get(fault, file.read_bytes()))
    if fault == "too large":
        monkeypatch.setattr(pictures, "MAX_PIXELS", 100)
    drawn = record(Element("image", (0, 0, 100, 100), options=Options(picture=str(file))))
    assert (drawn.firsts("picture"), drawn.firsts("glyph")) == ([], ["image-broken-variant"])
