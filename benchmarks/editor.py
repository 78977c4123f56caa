"""How the editor keeps up, each figure beside its baseline: python benchmarks/editor.py [PART]

The parts are launch, drag, select, reflow, pan and memory.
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
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import layoutstudio
from layoutstudio import Element, Layout
from layoutstudio.editor.app.application import Application
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.panels.start import samples_of
from layoutstudio.editor.tools.gesture import Pointer
from layoutstudio.engine.text import encoder
from layoutstudio.engine.text.compose import example_description
from layoutstudio.layout.kit import find_kit, working_kits
from layoutstudio.layout.stacks import make_stack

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


def timed(step, count):
    """The median milliseconds of processor time that the interface's thread takes for a step and its painting."""
    taken = []
    for number in range(count):
        start = time.thread_time()
        step(number)
        QApplication.processEvents()
        taken.append(time.thread_time() - start)
    return 1000 * statistics.median(taken)


def show(studio, *pages):
    studio.files.add(OpenFile(pages))
    studio.assistant.set_live(False)
    settle(studio)
    QApplication.processEvents()


def select(studio):
    def once():
        studio.document.select(())
        QApplication.processEvents()
        return timed(lambda _: studio.named["select all"].trigger(), 1)

    medians = []
    for count in (1000, 10_000):
        show(studio, crowd(count))
        medians.append(statistics.median(once() for _ in range(9)))
    print(f"select all: {medians[0]:.0f} ms for 1,000, {medians[1]:.0f} ms for 10,000 ({medians[1] / medians[0]:.1f}x)")


def shop(cards, columns, width, stacked=True):
    """A page of cards that hold four parts each, in a grid of stacks."""
    elements = []
    for n in range(cards):
        x, y, id = 20 + n % columns * 156, 20 + n // columns * 200, f"card {n}"
        elements += [
            Element("card", (x, y, 144, 188), id=id),
            Element("image", (x + 8, y + 8, 128, 64), parent=id),
            Element("heading", (x + 8, y + 80, 128, 22), parent=id, text=f"Dish {n}", text_size=16),
            Element("text", (x + 8, y + 110, 128, 22), parent=id, text="Ready soon"),
            Element("button", (x + 8, y + 140, 128, 40), parent=id, text="Add"),
        ]
    layout, kit = Layout(width, 40 + -(-cards // columns) * 200, elements, "screen"), find_kit("screen")
    if not stacked:
        return layout
    keys = [element.key for element in elements if element.id]
    for key in keys:
        layout = make_stack(layout, {key}, kit)[0]
    return make_stack(layout, set(keys), kit)[0]


def reflow(studio):
    """Each gesture in turn, on a design of 200 elements that starts all in view. The plain drag has no stacks."""
    document, tools = studio.document, studio.tools

    def dragging(stacked, start, way):
        show(studio, shop(40, 8, 1280, stacked))
        card, pixel = next(e for e in document.layout.elements if e.id == "card 9"), 1 / studio.canvas.view.zoom
        document.select([card.key])
        x, y = start(card.box)
        tools.press(Pointer((x, y), pixel))
        median = timed(lambda n: tools.move(Pointer((x + way[0] * (n + 9), y + way[1] * (n + 9)), pixel)), 60)
        tools.cancel()
        return median

    def typing():
        show(studio, shop(40, 8, 1280))
        tools.begin_typing(next(element for element in document.layout.elements if element.text == "Dish 9"))
        median = timed(lambda n: QTest.keyClick(studio.canvas.text_editor, "Pad thai "[n % 9]), 60)
        QTest.keyClick(studio.canvas.text_editor, Qt.Key.Key_Escape)
        return median

    gestures = {
        "plain drag": lambda: dragging(False, lambda card: card.centre, (2, 1)),
        "typing": typing,
        "resizing a card": lambda: dragging(False, lambda card: (card.centre[0], card.bottom), (0, 2)),
        "resizing a card in a grid, which moves 120": lambda: dragging(
            True, lambda card: (card.centre[0], card.bottom), (0, 2)
        ),
        "resizing the page": lambda: dragging(True, lambda _: (1284, 400), (-8, 0)),
    }
    medians = np.median([[gesture() for gesture in gestures.values()] for _ in range(3)], axis=0)
    for name, median in zip(gestures, medians, strict=True):
        print(f"200 elements, {name}: {median:.1f} ms a frame ({median / medians[0]:.2f}x)")


def pan(studio):
    page, canvas = shop(8, 2, 390), studio.canvas

    def panning():
        return timed(lambda n: canvas.set_view(canvas.view.panned(QPointF(3 if n % 40 < 20 else -3, 1))), 80)

    show(studio, page)
    one = panning()
    show(studio, *[page] * 50)
    near = panning()
    canvas.zoom_to_fit()
    whole = panning()
    print(f"pan: {one:.1f} ms for one artboard; for 50, {near:.1f} ms at that zoom ({near / one:.2f}x)", end=" ")
    print(f"and {whole:.1f} ms with all in view ({whole / one:.2f}x)")


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def memory(studio):
    empty = megabytes()
    encoder.fetch()
    for kit in working_kits():
        layout = layoutstudio.read(samples_of(kit)[0])[0]
        studio.files.begin(layout.with_elements(layout.elements[:2]))
        for ask in (
            studio.assistant.complete,
            studio.finder.find,
            lambda kit=kit: studio.assistant.compose(example_description(kit)),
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


PARTS = {part.__name__: part for part in (drag, select, reflow, pan, memory)}

if __name__ == "__main__":
    if not sys.argv[1:]:  # each in a process of its own, so that one leaves nothing in the memory of the next
        for part in ("launch", *PARTS):
            subprocess.run([sys.executable, __file__, part], check=True)
    elif sys.argv[1] == "launch":
        launch()
    else:
        app = QApplication([])
        application = Application(seed=0)
        application.window.resize(1280, 860)
        application.window.show()
        PARTS[sys.argv[1]](application.studio)
        application.studio.stop_workers(timeout=5)
