"""Trains a generator and keeps the weights that did best on held-out layouts."""

import copy
import math
from collections.abc import Callable
from pathlib import Path

import msgspec
import safetensors.torch
import torch

from layoutstudio.formats.io.atomic import write_atomically
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.training_events import ValidationEvent
from layoutstudio.training.loop import CHECKPOINT_VERSION, TrainingConfig, TrainingProgress, train

from .task import GeneratorTask

LATEST, BEST = "latest.safetensors", "best.safetensors"
AVERAGE_SPAN = 0.1  # the running average reaches back over about this share of the steps


class GeneratorTrainer:
    """Runs a task, validates a moving average of its weights, and keeps the best average in a folder."""

    def __init__(self, task: GeneratorTask, folder: Path) -> None:
        """Carries on from the checkpoints in `folder`, if it has any."""
        self._task, self._folder, self._steps = task, folder, 0
        self.net, self._average, self.best = task.net, copy.deepcopy(task.net), copy.deepcopy(task.net)
        self.results: list[ValidationEvent] = []
        if (folder / BEST).exists():
            self.best.load_state_dict(safetensors.torch.load_file(folder / BEST))
            with safetensors.safe_open(folder / BEST, "pt") as file:
                self.results = msgspec.json.decode(file.metadata()["exams"], type=list[ValidationEvent])
        else:
            (folder / LATEST).unlink(missing_ok=True)  # its run was killed before the first validation

    @property
    def best_result(self) -> ValidationEvent:
        return min(self.results, key=lambda result: result.loss)

    def backward(self) -> None:
        self._task.backward()

    def validate(self) -> dict[str, float]:
        return self._task.validate(self._average)

    def run(
        self,
        config: TrainingConfig,
        report: Callable[[TrainingProgress, dict[str, float]], None],
        after_step: Callable[[TrainingProgress], None] = lambda _: None,
    ) -> None:
        def stepped(progress: TrainingProgress) -> None:
            self._update_average()
            after_step(progress)

        def validated(progress: TrainingProgress, losses: dict[str, float]) -> None:
            self._record(ValidationEvent(progress.step, sum(losses.values())))
            report(progress, losses)

        train(self, config, self._folder / LATEST, validated, stepped)

    @torch.no_grad()
    def _update_average(self) -> None:
        for average, latest in zip(self._average.parameters(), self.net.parameters(), strict=True):
            average.lerp_(latest, 1 / (1 + AVERAGE_SPAN * self._steps))
        self._steps += 1

    def _record(self, result: ValidationEvent) -> None:
        if not math.isfinite(result.loss):
            (self._folder / LATEST).unlink()  # resuming from it would only fail again
            raise LayoutError(f"training diverged by step {result.step}: the loss is no longer a number")
        self.results.append(result)
        if result is self.best_result:
            self.best.load_state_dict(self._average.state_dict())
        notes = {"version": str(CHECKPOINT_VERSION), "exams": msgspec.json.encode(self.results).decode()}
        write_atomically(self._folder / BEST, safetensors.torch.save(self.best.state_dict(), notes))
