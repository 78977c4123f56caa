"""How fast suggestions come, as ratios to one sample of LACE as published, on the same cores in the same run.

python benchmarks/generation.py [LAYOUTS]     (the starter gallery's screens if none are named)
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the app does

import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment

import layoutstudio
from layoutstudio.engine.boxes import iou
from layoutstudio.engine.following import Follower
from layoutstudio.engine.generation.complete import CANDIDATES, completions
from layoutstudio.engine.generation.generator import (
    DEFAULT_SCHEDULE,
    WEIGHTS,
    Conditioning,
    generator_for,
    unknown_elements,
)
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.tokens import Task, to_edges
from layoutstudio.layout import edits
from layoutstudio.layout.kit import kit_of
from layoutstudio.training import weights


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@torch.no_grad()
def lace_sample():
    """4 layers of width 512, 16 heads, feed-forward 2048, 25 slots, 100 steps. Untrained weights time the same."""
    layer = torch.nn.TransformerEncoderLayer(512, 16, 2048, batch_first=True, norm_first=True)
    blocks = torch.nn.TransformerEncoder(layer, 4, enable_nested_tensor=False)
    net = torch.nn.Sequential(torch.nn.Linear(30, 512), blocks, torch.nn.Linear(512, 30)).eval()

    def sample():
        x = torch.randn(1, 25, 30)
        for _ in range(100):
            x = x - 0.01 * net(x)

    return min(seconds(sample) for _ in range(4))


def match(before, after, canvas):
    """Mean IoU of the best pairing of equally labelled ghosts; the unpaired count as 0."""
    if not after:
        return 0
    gain = iou(*(to_edges([ghost.box for ghost in side], canvas) for side in (before, after)))
    gain *= np.array([[a.label == b.label for b in after] for a in before])
    return gain[linear_sum_assignment(-gain)].sum() / max(gain.shape)


def drags(questions):
    """The time of an update, and its match, when one element moves by 1% of the canvas."""
    rng, times, matches = np.random.default_rng(0), [], []
    for layout in questions:
        if (proposal := next(completions(layout, kit_of(layout), rng))).elements:
            angle = rng.uniform(0, 2 * np.pi)
            shift = 0.01 * np.cos(angle) * layout.width, 0.01 * np.sin(angle) * layout.height
            moved, start = edits.move(layout, {layout.elements[0].key}, *shift), time.perf_counter()
            followed = Follower(layout, proposal).update(
                moved, lambda moved=moved: next(completions(moved, kit_of(moved), rng))
            )
            times.append(time.perf_counter() - start)
            matches.append(match(proposal.elements, followed.elements, layout.canvas))
    return statistics.mean(times), statistics.mean(matches)


def whole_file(questions):
    """Through the command, with its start-up."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        layoutstudio.write(source, (questions * 1000)[:1000])
        command = [sys.executable, "-m", "layoutstudio", "complete", source, "-o", Path(folder, "out.jsonl")]
        return seconds(lambda: subprocess.run(command, check=True)) / 1000


def share_of_peak(kit):
    """The sampler's operations a second, counting only its weight matrices, and one core's best in float32."""
    per_token = 2 * sum(
        w.numel()
        for name, w in weights.load(Path(kit.folder, WEIGHTS)).items()
        if w.dim() == 2 and name.startswith(("blocks", "embed", "box"))
    )
    a = np.ones((1024, 1024), np.float32)
    peak = 2 * 1024**3 / min(seconds(lambda: a @ a) for _ in range(8))
    scene, rng = Conditioning(np.zeros(0, int), np.zeros((0, 4)), 0), np.random.default_rng(0)
    took = min(
        seconds(
            lambda: generator_for(kit).sample(
                scene, Task.COMPLETE, unknown_elements(12), DEFAULT_SCHEDULE, rng, CANDIDATES
            )
        )
        for _ in range(20)
    )
    return per_token * 13 * CANDIDATES * len(DEFAULT_SCHEDULE.levels) / took, peak


def main():
    layouts = layoutstudio.read(sys.argv[1] if sys.argv[1:] else GALLERY / "ui.jsonl.gz")
    rng = np.random.default_rng(0)
    questions = [
        layout.with_elements([layout.elements[rng.integers(len(layout.elements))]]) for layout in layouts[:1000]
    ]
    few, kit = questions[:120], kit_of(layouts[0])
    print(f"{os.cpu_count()} cores, device {generator_for(kit).device.name}; means over {len(few)} layouts")
    baseline = lace_sample()
    drag, calm = drags(few)

    def proposals(count):
        return statistics.mean(seconds(lambda q=q: list(islice(completions(q, kit_of(q), rng), count))) for q in few)

    print(f"{'one LACE sample, in torch':34}{baseline * 1000:7.0f} ms")
    for name, took in {
        "an update during a drag": drag,
        "first ghosts, chosen and tidied": proposals(1),
        "four proposals": proposals(4),
        "a file of 1,000, per layout": whole_file(questions),
    }.items():
        print(f"{name:34}{took * 1000:7.1f} ms {baseline / took:6.0f} times faster")
    print(f"match of the ghosts after a 1% move: {calm:.3f}")
    empty = layouts[0].with_elements([])
    for count in (5, 12, 24, 48):
        took = statistics.median(
            seconds(lambda count=count: layoutstudio.complete(empty, count=count)) for _ in range(9)
        )
        print(f"first ghosts of {count:2} elements: {took * 1000:6.1f} ms")
    rate, peak = share_of_peak(kit)
    print(f"the sampler does {rate / 1e9:.0f} G operations a second, {rate / peak:.0%} of a core's {peak / 1e9:.0f}")


if __name__ == "__main__":
    main()
