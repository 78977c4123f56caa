"""The share of plans that pass the check, and the time of tiling beside that of sampling.

python benchmarks/plans.py [PLANS.jsonl]      real plans, or else the starter gallery
"""

import os
import sys
import time
from collections import Counter
from dataclasses import replace

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import layoutstudio
from layoutstudio.engine.generation.generator import Generator
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.request import Request, RequestKind
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import FRONT_DOOR
from layoutstudio.layout.plan.check import Strictness, faults
from layoutstudio.layout.plan.walls import Building

spent = Counter()


def timed(name):
    method = getattr(Generator, name)

    def wrapper(*arguments):
        start = time.process_time()
        result = method(*arguments)
        spent[name] += time.process_time() - start
        return result

    setattr(Generator, name, wrapper)


def report(title, plans):
    found = [
        {fault.problem.value for fault in faults(Building(plan, kit_of(plan)), Strictness.SKETCH)} for plan in plans
    ]
    kinds = dict(Counter(kind for kinds in found for kind in kinds))
    print(
        f"{title}: {found.count(set()) / len(found):.1%} of {len(found)} pass the check; plans with each fault: {kinds}"
    )


if __name__ == "__main__":
    real = layoutstudio.read(sys.argv[1] if sys.argv[1:] else GALLERY / "floorplan.jsonl.gz")
    doors = [[opening for opening in plan.openings if opening.label == FRONT_DOOR] for plan in real]
    outlines = [replace(plan, elements=(), extra={}, openings=door) for plan, door in zip(real, doors, strict=True)]
    layoutstudio.complete(outlines[0])  # loads the model
    timed("sample")
    timed("read")
    start = time.process_time()
    made = [layoutstudio.complete(outline, seed=number)[0] for number, outline in enumerate(outlines)]
    rest, each = time.process_time() - start - spent.total(), 1000 / len(made)
    print(f"sampling {spent['sample'] * each:.0f} ms, tiling, doors and checks {rest * each:.0f} ms a plan", end=" ")
    print(f"({rest / spent['sample']:.2f}x)")
    report("first proposals", made)
    report(
        "given plans, with the doors that they lack added",
        [Request(RequestKind.OPENINGS).first(plan).applied(plan) for plan in real],
    )
