"""The canvas and an exported PNG show the same."""

import numpy as np
import pytest
from PIL import Image, ImageOps, ImageQt
from PySide6.QtCore import QSize

import layoutstudio
from layoutstudio import Element, Layout
from layoutstudio.editor.qt.painting import swatch, thumbnail
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.properties import Options
from layoutstudio.layout.text.font import text_width


@pytest.fixture
def both(themed, tmp_path):
    def pictures(*elements):
        """By Qt and by the export, at twice the size, without the page's edge."""
        layout = Layout(400, 300, elements, kit="screen")
        layoutstudio.write(tmp_path / "page.png", [layout])
        painted = ImageQt.fromqpixmap(thumbnail(layout, find_kit("screen"), QSize(800, 600)))
        return [image.convert("RGB").crop((4, 4, 796, 596)) for image in (painted, Image.open(tmp_path / "page.png"))]

    return pictures


@pytest.mark.parametrize(("size", "bold"), [(11, False), (14, True), (17.5, False)])
def test_text_is_as_wide_as_it_was_measured(both, size, bold):
    words = "Wavy AVATAR office 1147 Привет Ωμέγα"
    element = Element("text", (10, 10, 380, 40), text=words, text_size=size, bold=bold)
    canvas, export = (ImageOps.invert(picture).getbbox() for picture in both(element))
    assert canvas == pytest.approx(export, abs=2)
    assert (canvas[2] - canvas[0]) / 2 == pytest.approx(text_width(words, size, bold), abs=2)


def test_every_part_is_painted_alike(both):
    names = find_kit("screen").names
    parts = (Element(name, (8 + i % 4 * 98, 6 + i // 4 * 36, 90, 32), text="Ab, Cd") for i, name in enumerate(names))
    canvas, export = (np.asarray(picture.reduce(4), float) for picture in both(*parts))
    assert canvas.std() > 15
    assert np.abs(canvas - export).mean() < 1.5


def test_a_picture_is_cropped_to_fill_a_round_avatar(both, tmp_path):
    photo = Image.new("RGB", (3000, 1000), "blue")
    photo.paste("red", (950, 0, 2050, 1000))
    photo.save(file := tmp_path / "photo.png")
    for picture in both(Element("avatar", (2, 2, 100, 100), options=Options(picture=str(file)))):
        assert picture.getpixel((8, 100)) == pytest.approx((255, 0, 0), abs=4)
        assert picture.getpixel((8, 8)) == (255, 255, 255)


def test_every_part_has_a_swatch_of_its_own(themed):
    kit = find_kit("screen")
    images = [swatch(label, kit, QSize(48, 36), 1).toImage() for label in kit.labels]
    assert len({bytes(image.constBits()) for image in images}) == len(images)
