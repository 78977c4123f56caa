"""Takes the manual's pictures from the real window: python docs/make_images.py"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

import layoutstudio
from layoutstudio import Box
from layoutstudio.editor.theme import apply_theme
from layoutstudio.editor.tools import Pointer
from layoutstudio.editor.window import Window
from layoutstudio.layout.paths import ASSETS

IMAGES = Path(__file__).parent / "images"
SEED = 1


def settle(window):
    while True:
        loop = QEventLoop()
        QTimer.singleShot(300, loop.quit)
        loop.exec()
        if not window.worker.busy():
            return


def shoot(window, name):
    settle(window)
    window.grab().save(str(IMAGES / f"{name}.png"))


def roughened(layout, by):
    rng = np.random.default_rng(1)
    return layout.holding(e.at(Box(*np.abs(e.box + rng.normal(0, by, 4)).round())) for e in layout.elements)


def main(window):
    (screen,), (page,) = (layoutstudio.read(ASSETS / "samples" / f"{name}.json") for name in ("sign-in", "article"))
    document, tools = window.document, window.tools

    document.load(screen.holding(screen.elements[index] for index in (3, 4)), None)
    settle(window)
    window.named["box"].trigger()
    tools.press(Pointer((32, 412)))
    tools.move(Pointer((328, 456)))
    tools.release()
    shoot(window, "editor")

    document.load(roughened(page, 6), None)
    settle(window)
    window.assistant.refine()
    shoot(window, "refine")

    document.load(screen, None)
    window.finder.find()
    settle(window)
    window.finder.choose(window.finder.hits[0])
    shoot(window, "similar")

    document.load(roughened(screen.holding(replace(e, label=None, name="") for e in screen.elements), 4), None)
    window.assistant.transfer_labels(screen.holding(e for e in screen.elements if e.label != "checkbox"))
    shoot(window, "transfer")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["LAYOUTSTUDIO_HOME"]:
        apply_theme(app := QApplication([]))
        IMAGES.mkdir(exist_ok=True)
        editor = Window(SEED)
        editor.resize(1280, 820)
        editor.show()
        main(editor)
        editor.stop_workers(patience=5)
