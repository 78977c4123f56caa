"""The training loop. It runs for a set time or number of steps, and resumes from its last checkpoint."""

import json
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Protocol

import safetensors.torch
import torch
from torch import nn

from layoutstudio.formats.io.atomic import write_atomically

from .muon import Muon

CHECKPOINT_VERSION = 1


class TrainingTask(Protocol):
    """A network with its training data and its loss."""

    @property
    def net(self) -> nn.Module: ...

    def backward(self) -> None:
        """Draws a batch and leaves the gradients of its loss in the network."""

    def validate(self) -> dict[str, float]:
        """The terms of the loss on held-out layouts."""


@dataclass(frozen=True)
class TrainingConfig:
    """How long to train, how fast, and how often to validate."""

    minutes: float = 60
    steps: int | None = None  # if set, this ends the run instead of the clock
    rate: float = 1  # scales both optimisers' rates
    warm_up: int = 50
    report_every: int = 200
    seed: int = 0
    max_steps: int | None = None  # ends the run if the clock has not, with the rates falling in time for it
    reports: int | None = None  # if set, this many are spread over the run instead, and there is one every minute


@dataclass
class TrainingProgress:
    """How many steps and seconds a run has taken."""

    step: int = 0
    seconds: float = 0

    def share(self, config: TrainingConfig) -> float:
        if config.steps:
            return self.step / config.steps
        return max(self.seconds / (60 * config.minutes), self.step / (config.max_steps or math.inf))

    def is_due(self, config: TrainingConfig, last_report: "TrainingProgress") -> bool:
        if not config.reports:
            return self.step % config.report_every == 0
        since = TrainingProgress(self.step - last_report.step, self.seconds - last_report.seconds)
        return since.share(config) >= 1 / config.reports or since.seconds >= 60


def train(
    task: TrainingTask,
    config: TrainingConfig,
    checkpoint: Path,
    report: Callable[[TrainingProgress, dict[str, float]], None],
    after_step: Callable[[TrainingProgress], None] = lambda _: None,
) -> None:
    net = task.net
    progress = TrainingProgress(**load_checkpoint(net, checkpoint)) if checkpoint.exists() else TrainingProgress()
    started = time.monotonic() - progress.seconds  # before the optimisers, whose first use imports for seconds
    hidden = ((name, p) for name, p in net.named_parameters() if name.startswith(("blocks", "rounds")))
    matrices = {name: p for name, p in hidden if p.dim() == 2 and min(p.shape) >= 32}
    others = [p for name, p in net.named_parameters() if name not in matrices]
    optimisers = [Muon(matrices.values(), lr=0.01, weight_decay=0.05), torch.optim.AdamW(others, lr=0.001, fused=True)]
    rates = [optimiser.defaults["lr"] * config.rate for optimiser in optimisers]

    torch.manual_seed(config.seed + progress.step)
    first_step, last_report = progress.step, replace(progress)
    while progress.share(config) < 1:
        # Optimiser state is not stored, so a resumed run warms up again. The rate falls over the last 60%.
        scale = min((progress.step - first_step + 1) / config.warm_up, 1, (1 - progress.share(config)) / 0.6)
        net.train().zero_grad()
        task.backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 1)
        for optimiser, rate in zip(optimisers, rates, strict=True):
            optimiser.param_groups[0]["lr"] = rate * scale
            optimiser.step()

        progress.step, progress.seconds = progress.step + 1, time.monotonic() - started
        after_step(progress)
        if progress.is_due(config, last_report) or progress.share(config) >= 1:
            last_report = replace(progress)
            save_checkpoint(net, checkpoint, progress, config)
            net.eval()
            with torch.no_grad():
                report(progress, task.validate())


def save_checkpoint(net: nn.Module, path: Path, progress: TrainingProgress, config: TrainingConfig) -> None:
    notes = {"version": CHECKPOINT_VERSION, "progress": asdict(progress), "recipe": asdict(config)}
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, safetensors.torch.save(net.state_dict(), {k: json.dumps(v) for k, v in notes.items()}))


def load_checkpoint(net: nn.Module, path: Path) -> dict[str, int]:
    """Loads the weights into `net` and returns how far their run had come."""
    net.load_state_dict(safetensors.torch.load_file(path))
    with safetensors.safe_open(path, "pt") as file:
        return json.loads((file.metadata() or {}).get("progress", "{}"))
