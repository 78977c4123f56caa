"""Test fits for the synthetic shells and briefs of homes.py: python benchmarks/fits.py [solve COUNT | options | drag]

Without arguments it runs all three parts, on 24 homes. The drag draws off screen.
"""

import itertools
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["LAYOUTSTUDIO_HOME"] = tempfile.mkdtemp()

import numpy as np
from homes import home

import layoutstudio
from layoutstudio.engine.generation.generator import Generator
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.plan.check import faults
from layoutstudio.layout.plan.shapes import shape_of
from layoutstudio.layout.plan.walls import Building

FIRST_SEED = 2000  # the search was tuned on lower seeds


def sampling_time(layout):
    """What the generator takes to sample one proposal for the bare outline, without the tiling after it."""
    sample, spent = Generator.sample, []

    def timed(*arguments):
        start = time.process_time()
        result = sample(*arguments)
        spent.append(time.process_time() - start)
        return result

    Generator.sample = timed
    layoutstudio.complete(replace(layout, blind_walls=(), obstacles=()), seed=0)
    Generator.sample = sample
    return spent[0]


def has_entrance_hall(plan):
    door = next(shape_of(opening) for opening in plan.openings if opening.label == "front door")
    return max(plan.elements, key=lambda room: (shape_of(room) & door).area).label == "hall"


def solve(count=24):
    homes, seconds, found = [home(FIRST_SEED + number) for number in range(int(count))], [], []
    waits, entered = [], []
    layoutstudio.compose(homes[0], seed=0)  # loads the model
    for number, layout in enumerate(homes):
        start, clock = time.process_time(), time.perf_counter()
        (made,) = layoutstudio.compose(layout, seed=number + 1)
        seconds.append(time.process_time() - start)
        waits.append(time.perf_counter() - clock)
        entered.append(has_entrance_hall(made))
        found.append({fault.problem.value for fault in faults(Building(made, kit_of(made)))})
    kinds = dict(Counter(kind for kinds in found for kind in kinds))
    print(f"{found.count(set())} of {len(found)} first proposals pass the check; plans with each fault: {kinds}")
    sampling, (median, slow) = statistics.median(map(sampling_time, homes[:8])), np.percentile(seconds, [50, 90])
    print(f"{sum(entered)} have an entrance hall")
    print(f"first plan, processor time: median {median:.2f} s, 90th percentile {slow:.2f} s")
    print(f"the shipped generator's sampling for one free proposal: {sampling:.2f} s ({median / sampling:.1f}x)")
    from generation import lace_sample  # torch comes last, so that its threads are not in the times above

    baseline, waited = lace_sample(), statistics.median(waits)
    print(f"by the clock: first plan {waited:.2f} s; one LACE sample at the paper's size, in torch, {baseline:.2f} s")
    print(f"the first plan takes {waited / baseline:.2f} of that sample")


def options():
    shares, passed = [], []
    for number in range(5):
        plans = layoutstudio.compose(home(FIRST_SEED + number), variants=4, seed=number)
        passed += [not faults(Building(made, kit_of(made))) for made in plans]
        for first, second in itertools.combinations(plans, 2):
            pairs = (
                pair for pair in itertools.product(first.elements, second.elements) if pair[0].label == pair[1].label
            )
            floor = sum(shape_of(room).area for room in first.elements)
            shares.append(sum((shape_of(a) & shape_of(b)).area for a, b in pairs) / floor)
    print(f"four options: {sum(passed)} of {len(passed)} pass the check", end="; ")
    print(f"two have the same label on {np.mean(shares):.0%} of the floor, and at most {max(shares):.0%}")


def drag():
    from PySide6.QtWidgets import QApplication

    from layoutstudio.editor.app.application import Application
    from layoutstudio.editor.tools.gesture import Pointer

    (made,) = layoutstudio.compose(home(FIRST_SEED), seed=0)
    building = Building(made, kit_of(made))
    wall = max((wall for wall in building.walls if wall.other >= 0), key=lambda wall: wall.length)
    app, application = QApplication([]), Application(seed=0)
    application.window.resize(1280, 860)
    application.window.show()
    studio = application.studio
    studio.files.begin(made)
    studio.assistant.set_live(False)
    panel, pixel, taken = studio.panels.plan, 1 / studio.canvas.view.zoom, {True: [], False: []}
    for is_checked in (True, False) * 3:
        panel._timer.blockSignals(not is_checked)
        studio.tools.press(Pointer(wall.at(wall.length / 3), pixel))
        for frame in range(120):
            start, before = time.perf_counter(), time.process_time()
            studio.tools.move(Pointer(wall.at(wall.length / 3, 0.6 * building.metre * np.sin(frame / 6)), pixel))
            app.processEvents()
            taken[is_checked].append(time.process_time() - before)
            time.sleep(max(1 / 60 - (time.perf_counter() - start), 0))
        assert studio.document.layout != made
        studio.tools.cancel()
    studio.stop_workers(timeout=5)
    on, off = (1000 * np.mean(taken[is_checked]) for is_checked in (True, False))
    print(f"wall drag, mean frame: {off:.1f} ms without the check, {on:.1f} ms with it ({on / off:.2f}x)")


if __name__ == "__main__":
    for part in [globals()[sys.argv[1]]] if sys.argv[1:] else (solve, options, drag):
        part(*sys.argv[2:])
