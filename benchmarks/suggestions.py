"""How fast the next step is suggested, as a ratio to one sample of LACE as published, in the same run.

python benchmarks/suggestions.py
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the app does

import itertools
import random
import statistics
import tempfile
from pathlib import Path

from generation import lace_sample, seconds

from layoutstudio import Element, Layout
from layoutstudio.engine.api import Library, next_step
from layoutstudio.engine.suggestion.library import MAX_DESIGNS
from layoutstudio.training.screens.patterns import synthetic_screens


def main():
    screens = synthetic_screens(random.Random(1), "screen")
    drawn = itertools.islice(screens, 30)
    steps = [
        layout.with_elements(layout.elements[:count]) for layout in drawn for count in range(1, len(layout.elements))
    ]
    cells = [Element("card", (40 * (index % 100), 40 * (index // 100), 30, 30)) for index in range(9_999)]
    baseline = lace_sample()
    print(f"{'one LACE sample, in torch':40}{baseline * 1000:7.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder), create=True)
        library.add([("screen", layout) for layout in itertools.islice(screens, MAX_DESIGNS)])
        first = seconds(lambda: next_step(steps[0], library=library))
        for name, layouts, known in (
            (f"a suggestion ({len(steps)} steps of drawing)", steps, None),
            (f"the same, with a library of {MAX_DESIGNS}", steps, library),
            ("among 9,999 elements", [Layout(4000, 4000, cells, "screen")] * 5, None),
        ):
            took = statistics.mean(seconds(lambda q=q, known=known: next_step(q, library=known)) for q in layouts)
            print(f"{name:40}{took * 1000:7.1f} ms {baseline / took:6.0f} times faster")
    print(f"{'the first, which loads it all':40}{first * 1000:7.0f} ms")


if __name__ == "__main__":
    main()
