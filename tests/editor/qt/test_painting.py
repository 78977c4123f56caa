import pytest
from PySide6.QtCore import QSize

from layoutstudio import Element, Layout
from layoutstudio.drawing.looks import LOOKS
from layoutstudio.editor.qt.painting import thumbnail
from layoutstudio.layout.kit import find_kit
from tests.samples import SIGN_IN, sample


def picture(kit, *elements):
    image = thumbnail(Layout(360, 600, elements), kit, QSize(180, 300)).toImage()
    return bytes(image.constBits())


@pytest.mark.parametrize("name", ["ui", "document"])
def test_every_label_has_a_look_of_its_own_at_any_size(themed, name):
    kit = find_kit(name)
    assert {label.look for label in kit.labels} <= LOOKS.keys()
    pictures = {picture(kit, Element(label, (40, 40, 240, 90))) for label in (*kit.names, "foreign")} | {picture(kit)}
    assert len(pictures) == len(kit.names) + 2
    odd = [(5, 5, 0, 0), (5, 5, 300, 0), (5, 5, 0, 300), (0, 0, 1e8, 1e8)]
    assert (
        picture(kit, *(Element(label, box, name=name) for label in kit.names for box in odd for name in ("", "<b>")))
        not in pictures
    )


def test_the_canvas_draws_an_element_where_it_is_hit(ed):
    ed.load(sample(SIGN_IN, [7])).canvas.zoom_to(1.375)
    image = ed.canvas.grab().toImage()
    inside, outside = (
        image.pixelColor((ed.canvas.view.to_screen(at) * image.devicePixelRatio()).toPoint())
        for at in ((50, 434), (20, 434))
    )
    assert inside.blue() > inside.red() + 100
    assert outside.name() == "#ffffff"
    assert ed.click((50, 434)).selected == [0]
