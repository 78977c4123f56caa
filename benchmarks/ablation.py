"""Answers `complete` like the product, with a part of the pipeline left out or swapped. For a scorer to call.

python benchmarks/ablation.py --candidates 1 --finish lace complete in.jsonl -o out.jsonl --seed 0
"""

import argparse
from unittest import mock

import numpy as np
import torch

import layoutstudio
from layoutstudio.engine.generation import complete
from layoutstudio.engine.generation.tidy import TidyResult
from layoutstudio.engine.tokens import to_boxes, to_edges
from layoutstudio.layout.kit import kit_of
from layoutstudio.training.generator.constraints import post_process


def untidied(context, ranked, may_drop):
    return TidyResult(ranked[0], np.ones(len(ranked[0]) - ranked[0].fixed, bool), 0)


def lace_finished(questions, answers):
    finished = list(answers)
    for count in {len(answer.elements) for answer in answers}:
        rows = [row for row, answer in enumerate(answers) if len(answer.elements) == count]
        edges = np.array([to_edges([e.box for e in answers[row].elements], answers[row].canvas) for row in rows])
        free = torch.tensor([[i >= len(questions[row].elements) for i in range(count)] for row in rows])
        moved = post_process(torch.tensor(edges).float(), torch.ones_like(free), free, not kit_of(answers[0]).nests)
        for row, boxes, frees in zip(rows, moved.double().numpy(), free, strict=True):
            pairs = zip(answers[row].elements, to_boxes(boxes, answers[row].canvas), frees, strict=True)
            finished[row] = answers[row].with_elements(
                element.at(box) if new else element for element, box, new in pairs
            )
    return finished


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--candidates", type=int, default=complete.CANDIDATES)
    parser.add_argument("--finish", choices=["none", "lace", "ours"], default="ours")
    parser.add_argument("verb", choices=["complete"])
    parser.add_argument("source")
    parser.add_argument("-o", required=True)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)
    questions = layoutstudio.read(options.source)
    finish = complete.best_of if options.finish == "ours" else untidied
    with mock.patch.multiple(complete, CANDIDATES=options.candidates, best_of=finish):
        answers = [layoutstudio.complete(layout, seed=(options.seed, i))[0] for i, layout in enumerate(questions)]
    layoutstudio.write(options.o, lace_finished(questions, answers) if options.finish == "lace" else answers)


if __name__ == "__main__":
    main()
