"""Saving one edit in a YOLO folder of 10,000 pages and in one of 100, in the editor: python benchmarks/saving.py"""

import os
import statistics
import tempfile
import time
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LAYOUTSTUDIO_HOME"] = tempfile.mkdtemp()

from PIL import Image
from PySide6.QtWidgets import QApplication

from layoutstudio.editor.app.application import Application
from layoutstudio.layout import edits

SIZES, ROUNDS = (100, 10_000), 15


def make_set(folder, pages):
    for part in ("images", "labels"):
        (folder / part).mkdir(parents=True)
    Image.new("RGB", (360, 600), "white").save(folder / "images" / "0.png")
    picture, rows = (folder / "images" / "0.png").read_bytes(), [f"{n % 2} 0.5 0.{n} 0.4 0.05\n" for n in range(1, 6)]
    for page in range(pages):
        (folder / "images" / f"{page}.png").write_bytes(picture)
        (folder / "labels" / f"{page}.txt").write_text("".join(rows))
    (folder / "classes.txt").write_text("text\nicon\n")
    return folder


def save_one_edit(studio, page):
    """Seconds from Save until the window has caught up."""
    document = studio.document
    document.turn_to(page)
    document.edit("Nudge", edits.move(document.layout, {document.layout.elements[0].key}, 1, 0))
    QApplication.processEvents()
    before, start = document.file.page.file.read_bytes(), time.perf_counter()
    assert studio.files.save()
    QApplication.processEvents()
    seconds = time.perf_counter() - start
    assert document.file.page.file.read_bytes() != before
    return seconds


def main():
    application = Application(seed=0)
    application.window.show()
    studio, times = application.studio, [[] for _ in SIZES]
    studio.assistant.set_live(False)
    with tempfile.TemporaryDirectory() as root:
        for pages in SIZES:
            studio.files.open(make_set(Path(root, str(pages)), pages))
        for page in range(ROUNDS):
            for tab, taken in enumerate(times):  # in turns, so that a busy moment of the machine hits both alike
                studio.files.switch_to(tab)
                taken.append(save_one_edit(studio, page))
    for name, pick in (("first", lambda taken: taken[0]), ("median", statistics.median)):
        small, large = (1000 * pick(taken) for taken in times)
        print(f"{name} save: {small:.1f} ms for 100 pages, {large:.1f} ms for 10,000 ({large / small:.2f}x)")
    application.window.close()


if __name__ == "__main__":
    app = QApplication([])
    main()
