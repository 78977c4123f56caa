"""How many rooms and openings the DXF reader finds in one flat that is drawn in 100 random styles.

Run it from the repository's root, as `python -m benchmarks.cad_plans`: the drafter is that of the tests.
"""

import random
import statistics
import time

from layoutstudio.formats import Job
from layoutstudio.formats.dxf.document import DxfDocument
from layoutstudio.formats.dxf.recognition import flatten, recognise
from tests.formats.dxf.drafting import FLAT, LAYERS, Style, drafted, mismatches

SEEDS = range(1000, 1100)
UNITS = (
    (4, 1000),
    (6, 1),
    (1, 1 / 0.0254),
    (0, 100),
    (0, 1),
    (6, 1000),
    (1, 1000),
)  # the last four state none, or a wrong one


def random_style(dice: random.Random) -> Style:
    return Style(
        walls=dice.choice(("double", "single", "wide", "hatch", "pieces", "uncapped")),
        openings=dice.choice(("blocks", "lines", "bare", "over")),
        layers=dice.choice(list(LAYERS)),
        names=dice.choice(("text", "mtext", "attributes", "none")),
        unit=dice.choice(UNITS),
        angle=dice.choice((0, 0, dice.uniform(0, 90))),
        jitter=dice.choice((0, 0, 0.01)),
        clutter=dice.random() < 0.5,
        nested=dice.random() < 0.2,
    )


def main() -> None:
    faults, seconds = [], []
    for seed in SEEDS:
        style = random_style(random.Random(seed))
        document, start = DxfDocument(drafted(FLAT, style, seed), style.unit[0], False), time.process_time()
        plan = recognise(flatten(document), Job())
        seconds.append(time.process_time() - start)
        faults.append(mismatches(FLAT, plan, style.angle))
    rooms = sum(not any("room" in fault or "outline" in fault for fault in each) for each in faults)
    print(f"of {len(SEEDS)} drawings: every room right in {rooms}, every opening too in {faults.count([])}")
    print(f"median processor time: {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
