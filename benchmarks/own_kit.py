"""Trains a kit on some layouts of a collection, and measures it on others that it never saw.

python benchmarks/own_kit.py LAYOUTS COUNT MINUTES [--asked N] [--keep FOLDER] [options of `layoutstudio train`]
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the app does

import argparse
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

import layoutstudio
from layoutstudio import Element
from layoutstudio.engine.boxes import areas, iou, shared_area
from layoutstudio.engine.tokens import to_edges

KIT = "benchmark"


def arrays(layout, skip=0):
    elements = layout.elements[skip:]
    return np.array([e.label for e in elements], str), to_edges([e.box for e in elements], layout.canvas)


def clash(labels, edges):
    """The percentage of elements that cut across another, or double one of their label."""
    inside = shared_area(edges, edges) / (np.minimum(areas(edges)[:, None], areas(edges)) + 1e-12)
    bad = (inside > 0.1) & (inside < 0.9) | (iou(edges, edges) > 0.7) & (labels[:, None] == labels)
    return 100 * (bad & ~np.eye(len(edges), dtype=bool)).any(1).mean()


def match(a, b):
    """Mean IoU of the best pairing of equally labelled elements; the unpaired count as 0."""
    gain = iou(a[1], b[1]) * (a[0][:, None] == b[0])
    return gain[linear_sum_assignment(-gain)].sum() / max(gain.shape)


def measure(truths, rng):
    """Completion is given up to a fifth of the elements and at least one, and is scored on the rest."""
    given = [max(1, int(len(truth.elements) * rng.uniform(0, 0.2))) for truth in truths]
    questions = [truth.with_elements(truth.elements[:count]) for truth, count in zip(truths, given, strict=True)]
    answers = [layoutstudio.complete(question, seed=seed)[0] for seed, question in enumerate(questions)]
    for name, layouts in (("real", truths), ("completed", answers)):
        clashes, count = np.mean([clash(*arrays(x)) for x in layouts]), np.mean([len(x.elements) for x in layouts])
        print(f"{name}: clash {clashes:.2f}, elements {count:.2f}")
    scored = zip(answers, truths, given, strict=True)
    matches = [match(arrays(a, skip), arrays(t, skip)) for a, t, skip in scored if len(t.elements) > skip]
    print(f"match {np.mean(matches):.4f} ± {np.std(matches) / len(matches) ** 0.5:.4f}")
    named = [layoutstudio.label(t.with_elements([Element(box=t.elements[0].box), *t.elements[1:]])) for t in truths]
    right = [mine.elements[0].label == truth.elements[0].label for mine, truth in zip(named, truths, strict=True)]
    print(f"label accuracy for one box {np.mean(right):.3f}")
    return answers


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("layouts", type=Path)
    parser.add_argument("count", type=int, help="how many to train on")
    parser.add_argument("minutes")
    parser.add_argument("--asked", type=int, default=1000, help="how many of the others to complete")
    parser.add_argument("--keep", type=Path, help="a folder for the kit and its answers")
    options, rest = parser.parse_known_args()
    layouts, rng = layoutstudio.read(options.layouts), np.random.default_rng(0)
    if options.count + options.asked > len(layouts):
        parser.error(f"{len(layouts):,} layouts are too few to train on {options.count:,} and ask {options.asked:,}")
    layouts = [replace(layouts[place], kit=KIT) for place in rng.permutation(len(layouts))]
    truths = [
        x.with_elements(x.elements[i] for i in rng.permutation(len(x.elements))) for x in layouts[-options.asked :]
    ]
    with tempfile.TemporaryDirectory() as scratch:
        (home := options.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        os.environ["LAYOUTSTUDIO_HOME"] = str(home)
        layoutstudio.write(home / "data.jsonl", layouts[: options.count])
        command = [sys.executable, "-m", "layoutstudio", "train", home / "data.jsonl", "--kit", KIT]
        start = time.perf_counter()
        subprocess.run([*command, "--minutes", options.minutes, *rest], check=True)
        print(f"the command took {time.perf_counter() - start:.0f} s")
        layoutstudio.write(home / "truths.jsonl", truths)
        layoutstudio.write(home / "answers.jsonl", measure(truths, rng))


if __name__ == "__main__":
    main()
