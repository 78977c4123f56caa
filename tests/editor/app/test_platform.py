"""What depends on the machine: the screen's scale, the default encoding, and Qt's number types."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from layoutstudio import Element
from layoutstudio.editor.canvas import overlays
from layoutstudio.editor.qt import theme
from layoutstudio.engine.proposal import Proposal
from tests.driver import CTRL
from tests.samples import sample, screen

ODD_MACHINE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_a_handle_is_sharp_and_grabbed_where_it_is_drawn(ed):
    ed.load(screen(Element("image", (100, 200, 120, 80)))).click((150, 240)).wheel((150, 240), 200, CTRL).wheel(
        (0, 0), 46
    )
    picture, corner = ed.canvas.grab().toImage(), ed.canvas.view.to_screen((220, 280))
    ratio = picture.devicePixelRatio()
    assert ratio == float(os.environ.get("QT_SCALE_FACTOR", "1"))
    row = [
        picture.pixelColor(x, round((corner.y() + 2) * ratio))
        for x in range(round(corner.x() * ratio), picture.width())
    ]
    edge = max(range(round(8 * ratio)), key=lambda x: row[x].blue() - row[x].red())
    assert edge / ratio == pytest.approx(overlays.HANDLE / 2, abs=1.1)
    assert sum(colour.name() != theme.PAPER for colour in row[: round(8 * ratio)]) <= ratio + 2
    grabbed = ed.canvas.view.to_canvas(corner + QPointF(2, 2))
    assert ed.drag(grabbed, (grabbed[0] + 30, grabbed[1] + 12), CTRL).boxes == [(100, 200, 150, 92)]


def test_labels_in_any_script_come_back(ed, tmp_path):
    layout = screen(*(Element(label, (1, 2, 30, 40)) for label in ("厨房", "Küche", "кухня")))
    assert ed.load(layout).save_as(tmp_path / "a.json").key("Ctrl+W").open(tmp_path / "a.json").layout == layout


@pytest.mark.parametrize("machine", [{"QT_SCALE_FACTOR": "1.25"}, {"QT_SCALE_FACTOR": "2", **ODD_MACHINE}])
def test_the_same_holds_at_other_scales_and_encodings(machine):
    here = Path(__file__)
    chosen = ["-k", "handle_is_sharp or any_script or lies_exactly", here, here.parents[1] / "core/test_suggesting.py"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *chosen], env=os.environ | machine, capture_output=True
    )
    assert b"3 passed" in done.stdout, done.stdout.decode(errors="replace")


def test_trackpad_deltas_zoom_and_numpy_fractions_survive(ed, tmp_path):
    zoom = ed.load(screen()).canvas.view.zoom
    assert zoom < ed.wheel((100, 100), 7, CTRL).canvas.view.zoom < 1.02 * zoom
    ed.canvas.zoom_to(1.375)
    ed.draw((110, 220), (210, 280)).wheel((0, 0), 7).key("G").settle()
    ed.assistant.proposals[0] = Proposal((Element("icon", np.array([10.5, 20.25, 30, 40.125], np.float32)),))
    ed.canvas.repaint()
    assert sample(ed.key("Tab").save_as(tmp_path / "a.json").chosen_file).elements[1].box == (10.5, 20.25, 30, 40.125)


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_desktop_entry_starts_this_installation(ed, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/my apps/100%/$python")
    ed.studio.named["desktop entry"].trigger()
    assert (
        'Exec="/my apps/100%%/\\\\$python" -m layoutstudio %F'
        in (tmp_path / "applications/layoutstudio.desktop").read_text()
    )
    assert (tmp_path / "icons/hicolor/scalable/apps/layoutstudio.svg").exists()
