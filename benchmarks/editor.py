"""How the editor keeps up, each figure beside its baseline: python benchmarks/editor.py [launch|drag|memory]

It draws off screen unless QT_QPA_PLATFORM says otherwise. The memory figures need Linux.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["LAYOUTSTUDIO_HOME"] = tempfile.mkdtemp()

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

import layoutstudio
from layoutstudio import Element, Layout
from layoutstudio.editor.app.application import Application
from layoutstudio.editor.panels.start import samples_of
from layoutstudio.editor.tools.gesture import Pointer
from layoutstudio.engine.text import encoder
from layoutstudio.engine.text.compose import example
from layoutstudio.layout.kit import working_kits

BARE = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: os._exit(0))
app, window = QApplication([]), Window()
window.setCentralWidget(QLabel("Hello"))
window.resize(1280, 860)
window.show()
app.exec()
"""
OURS = """
import os
from PySide6.QtCore import QTimer
from layoutstudio.cli import main
from layoutstudio.editor.app.window import MainWindow
MainWindow.{} = lambda *_: QTimer.singleShot(0, lambda: os._exit(0))
main()
"""


def launch():
    scripts = {"bare": BARE, "painted": OURS.format("paintEvent"), "ready": OURS.format("setStatusBar")}
    seconds = {name: [] for name in scripts}
    for _ in range(9):
        for name, script in scripts.items():
            start = time.perf_counter()
            subprocess.run([sys.executable, "-c", script], check=True, stderr=subprocess.DEVNULL)
            seconds[name].append(time.perf_counter() - start)
    bare, painted, ready = (statistics.median(times) for times in seconds.values())
    print(
        f"launch: bare window {bare:.2f} s, start screen {painted:.2f} s ({painted / bare:.2f}x), editor {ready:.2f} s"
    )


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(studio):
    while studio.assistant.busy or studio.library_worker.busy():
        wait(2)


def crowd(count):
    """Half of a screen is full of small elements, so the model has the other half to fill."""
    columns = round((count * 1.2) ** 0.5)
    pitch, labels = 350 / columns, ("icon", "image", "text", "checkbox")
    boxes = ((5 + i % columns * pitch, 5 + i // columns * pitch, 0.8 * pitch, 0.8 * pitch) for i in range(count - 1))
    elements = [Element(labels[i % 4], box) for i, box in enumerate(boxes)]
    return Layout(360, 600, [*elements, Element("text button", (100, 400, 120, 40))], "ui")


def frames(studio, count, live):
    """Milliseconds of the interface's thread for each frame of a drag at 60 Hz, the answers that arrive included."""
    studio.files.begin(crowd(count))
    studio.assistant.set_live(live)
    settle(studio)
    pixel, taken = 1 / studio.canvas.view.zoom, []
    studio.tools.press(Pointer((160, 420), pixel))
    for frame in range(620):
        start = time.perf_counter()
        studio.tools.move(Pointer((160 + 50 * np.sin(frame / 20), 430 + 40 * np.cos(frame / 31)), pixel))
        QApplication.processEvents()
        taken.append(time.perf_counter() - start)
        time.sleep(max(1 / 60 - taken[-1], 0))
    studio.tools.cancel()
    studio.files.close()
    return 1000 * np.array(taken[20:])


def drag(studio):
    rounds = [[frames(studio, *case) for case in ((100, False), (100, True), (2000, False))] for _ in range(3)]
    off, on, large = np.concatenate(rounds, axis=1)  # in turns, so that a busy moment of the machine hits each alike
    worst = [np.percentile(times, 99) for times in (off, on)]
    print(f"drag, 99th percentile: {worst[0]:.1f} ms off, {worst[1]:.1f} ms suggesting ({worst[1] / worst[0]:.2f}x)")
    usual = np.median(off), np.median(large)
    print(f"drag, median: {usual[0]:.1f} ms for 100 elements, {usual[1]:.1f} ms for 2,000 ({usual[1] / usual[0]:.2f}x)")


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def memory(studio):
    empty = megabytes()
    encoder.fetch()
    for kit in working_kits():
        (layout,) = layoutstudio.read(samples_of(kit)[0])
        studio.files.begin(layout.with_elements(layout.elements[:2]))
        for ask in (
            studio.assistant.complete,
            studio.finder.find,
            lambda kit=kit: studio.assistant.compose(example(kit)),
        ):
            ask()
            settle(studio)
    print(f"memory: {empty:.0f} MB at the start screen, {megabytes():.0f} MB with every model loaded")
    studio.files.begin(Layout(360, 600, [Element("toolbar", (0, 21, 360, 44))], "ui"))
    marks = []
    for number in range(1, 276):  # four suggestions each
        studio.assistant.complete()
        settle(studio)
        marks += [megabytes()] * (number % 125 == 25)
    print("memory after 100, 600 and 1,100 suggestions:", ", ".join(f"{mark:.0f} MB" for mark in marks))
    wait(1500)
    start = time.process_time()
    wait(5000)
    print(f"idle: {(time.process_time() - start) / 5:.2%} of a core")


if __name__ == "__main__":
    if not sys.argv[1:]:  # each in a process of its own, so that one leaves nothing in the memory of the next
        for part in ("launch", "drag", "memory"):
            subprocess.run([sys.executable, __file__, part], check=True)
    elif sys.argv[1] == "launch":
        launch()
    else:
        app = QApplication([])
        application = Application(seed=0)
        application.window.resize(1280, 860)
        application.window.show()
        {"drag": drag, "memory": memory}[sys.argv[1]](application.studio)
        application.studio.stop_workers(patience=5)
