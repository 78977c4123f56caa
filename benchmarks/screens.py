"""Completion in the screen kit, by where a proposal comes from, and its speed beside one sample of LACE as published.

python benchmarks/screens.py LAYOUTS     (real screens; the first fifth of each is given)
"""

import statistics
import sys
from itertools import islice

import numpy as np
from generation import lace_sample, match, seconds

import layoutstudio
from layoutstudio.engine.examples.adapt import BlockLayout
from layoutstudio.engine.examples.blocks import blocks_of
from layoutstudio.engine.examples.gallery import gallery_of
from layoutstudio.engine.kinds.boxes import BoxEngine
from layoutstudio.engine.kinds.screens import ScreenEngine
from layoutstudio.layout.kit import find_kit

KIT = find_kit("screen")


def proposals(engine, question, seed):
    return engine(KIT).completions(question, np.random.default_rng(seed), None, None, None, ())


def examples(question, seed):
    drawn = BlockLayout(blocks_of(question.placed, KIT), question.canvas)
    return [each.elements for each in gallery_of(KIT).candidates(drawn, np.random.default_rng(seed), (), True, None)]


def main():
    real = [layout for layout in layoutstudio.read(sys.argv[1]) if layout.height < 1000 and len(layout.placed) >= 5]
    questions = [layout.with_elements(layout.placed[: len(layout.placed) // 5]) for layout in real]
    scores, by_example = {"examples alone": [], "generator alone": [], "both, as shipped": []}, 0
    for seed, (layout, question) in enumerate(zip(real, questions, strict=True)):
        adapted = examples(question, seed)
        sampled, shipped = (next(proposals(engine, question, seed)).elements for engine in (BoxEngine, ScreenEngine))
        by_example += any([e.box for e in each] == [e.box for e in shipped] for each in adapted)
        for found, elements in zip(scores.values(), (next(iter(adapted), ()), sampled, shipped), strict=True):
            found += [match(layout.placed[len(question.placed) :], elements, layout.canvas)] * bool(elements)
    print(f"{len(real)} screens; {by_example / len(real):.0%} of the first proposals are adapted examples")
    for name, found in scores.items():
        print(f"{name:18} answers {len(found) / len(real):4.0%}, match {statistics.mean(found):.3f}")

    baseline = lace_sample()
    for name, engine in {"generator alone": BoxEngine, "both, as shipped": ScreenEngine}.items():
        took = statistics.mean(
            seconds(lambda q=q, e=engine: list(islice(proposals(e, q, 0), 4))) for q in questions[::4]
        )
        print(
            f"{name:18} four proposals in {took * 1000:.0f} ms, {baseline / took:.0f} times faster than one LACE sample"
        )


if __name__ == "__main__":
    main()
