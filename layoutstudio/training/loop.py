"""The training loop. It runs for a set time or number of steps, and resumes from its last checkpoint."""

import json
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import safetensors.torch
import torch

from ..formats.atomic import write_atomically
from .data import Corpus
from .exercises import Exercises, pose
from .loss import Aesthetics, losses
from .muon import Muon
from .network import Denoiser

CHECKPOINT_VERSION = 1
FED_BACK = 2 / 3


@dataclass(frozen=True)
class Recipe:
    minutes: float = 60
    steps: int | None = None  # if set, this ends the run instead of the clock
    batch: int = 256
    rate: float = 1  # scales both optimisers' rates
    warm_up: int = 50
    aesthetics: Aesthetics = field(default_factory=Aesthetics)
    report_every: int = 200
    seed: int = 0


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0

    def share(self, recipe: Recipe) -> float:
        return self.step / recipe.steps if recipe.steps else self.seconds / (60 * recipe.minutes)


def train(
    net: Denoiser,
    corpus: Corpus,
    held_out: Corpus,
    recipe: Recipe,
    checkpoint: Path,
    report: Callable[[Progress, dict[str, float]], None],
) -> None:
    """Trains `net` in place, on the device that the corpus is on."""
    device = corpus.label.device
    progress = Progress(**load_checkpoint(net, checkpoint)) if checkpoint.exists() else Progress()
    net.to(device)
    matrices = {name: p for name, p in net.named_parameters() if name.startswith("blocks") and p.dim() == 2}
    others = [p for name, p in net.named_parameters() if name not in matrices]
    optimisers = [Muon(matrices.values(), lr=0.01, weight_decay=0.05), torch.optim.AdamW(others, lr=0.001, fused=True)]
    rates = [optimiser.defaults["lr"] * recipe.rate for optimiser in optimisers]

    torch.manual_seed(0)
    exam = pose(held_out.draw(8 * recipe.batch, augmented=0), net.labels)
    torch.manual_seed(recipe.seed + progress.step)
    first_step, started = progress.step, time.monotonic() - progress.seconds
    while progress.share(recipe) < 1:
        # Optimiser state is not stored, so a resumed run warms up again. The rate falls over the last 60%.
        scale = min((progress.step - first_step + 1) / recipe.warm_up, 1, (1 - progress.share(recipe)) / 0.6)
        net.train().zero_grad()
        exercises = pose(corpus.draw(recipe.batch), net.labels)
        for piece in exercises.pieces(1 if device.type == "cuda" else max(recipe.batch // 26, 1)):
            with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
                terms = losses(net, piece, recipe.aesthetics, feed_back=torch.rand(()).item() < FED_BACK)
            (torch.stack(list(terms.values())).sum() / _placed(exercises)).backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 1)
        for optimiser, rate in zip(optimisers, rates, strict=True):
            optimiser.param_groups[0]["lr"] = rate * scale
            optimiser.step()

        progress.step, progress.seconds = progress.step + 1, time.monotonic() - started
        if progress.step % recipe.report_every == 0 or progress.share(recipe) >= 1:
            save_checkpoint(net, checkpoint, progress, recipe)
            report(progress, evaluate(net, exam))


def _placed(exercises: Exercises) -> int:
    return max(int(((exercises.sigma > 0).any(-1) & exercises.valid).sum()), 1)


@torch.no_grad()
def evaluate(net: Denoiser, exam: Exercises) -> dict[str, float]:
    """Each term of the loss, per element placed."""
    totals: Counter[str] = Counter()
    for piece in exam.pieces(32):
        totals.update({name: term.item() for name, term in losses(net.eval(), piece, Aesthetics(), True).items()})
    return {name: total / _placed(exam) for name, total in totals.items()}


def save_checkpoint(net: Denoiser, path: Path, progress: Progress, recipe: Recipe) -> None:
    notes = {"version": CHECKPOINT_VERSION, "progress": asdict(progress), "recipe": asdict(recipe)}
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, safetensors.torch.save(net.state_dict(), {k: json.dumps(v) for k, v in notes.items()}))


def load_checkpoint(net: Denoiser, path: Path) -> dict[str, int]:
    """Loads the weights into `net` and returns how far their run had come."""
    net.load_state_dict(safetensors.torch.load_file(path))
    with safetensors.safe_open(path, "pt") as file:
        return json.loads((file.metadata() or {}).get("progress", "{}"))
