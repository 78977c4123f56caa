"""Opening PDFs of 10 and of 1,000 pages in the editor, and memory while paging: python benchmarks/pdf_pages.py"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LAYOUTSTUDIO_HOME"] = tempfile.mkdtemp()

import typst
from PySide6.QtWidgets import QApplication

from layoutstudio.editor.app.application import Application

SIZES, ROUNDS = (10, 1000), 7
WARM_UP, TURNS = 100, 400  # pages; the first fill the caches of thumbnails


def make_pdf(path, pages):
    source = f"#for n in range({pages}) [#pagebreak(weak: true) \n= Chapter #n\n#lorem(200 + calc.rem(n, 7))]"
    path.write_bytes(typst.compile(source.encode(), ignore_system_fonts=True))
    return path


def open_and_paint(application, path):
    """Seconds from Open until the first page and the list of pages are painted."""
    start = time.perf_counter()
    application.studio.files.open(path)
    QApplication.processEvents()
    application.window.repaint()
    return time.perf_counter() - start


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def page_through(application, pages):
    for _ in range(pages):
        application.studio.review.turn(1)
        QApplication.processEvents()


def main(root):
    application = Application(seed=0)
    application.window.resize(1280, 860)
    application.window.show()
    studio, times = application.studio, [[] for _ in SIZES]
    studio.assistant.set_live(False)
    for trial in range(ROUNDS + 1):
        for pages, taken in zip(SIZES, times, strict=True):  # in turns, so that a busy moment hits both alike
            copy = shutil.copy(root / f"{pages}.pdf", root / f"{pages}-{trial}.pdf")  # of which nothing is cached
            taken.append(open_and_paint(application, Path(copy)))
            while studio.assistant.busy:
                time.sleep(0.01)
                QApplication.processEvents()
            studio.files.close()
    small, large = (1000 * statistics.median(taken[1:]) for taken in times)
    print(f"opening: {small:.0f} ms for 10 pages, {large:.0f} ms for 1,000 ({large / small:.2f}x)")
    open_and_paint(application, root / f"{SIZES[1]}.pdf")
    page_through(application, WARM_UP)
    before = peak_megabytes()
    page_through(application, TURNS)
    print(f"peak memory: {before:.0f} MB after {WARM_UP} pages, {peak_megabytes():.0f} MB after {WARM_UP + TURNS}")
    application.window.close()


if __name__ == "__main__":
    if sys.argv[1:]:  # typesetting takes more memory than the editor, so it has a process of its own
        for size in SIZES:
            make_pdf(Path(sys.argv[1], f"{size}.pdf"), size)
    else:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, __file__, folder], check=True)
            app = QApplication([])
            main(Path(folder))
