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

from .course import GeneratorCourse

LATEST, BEST = "latest.safetensors", "best.safetensors"
MEMORY = 0.1  # the running average reaches back over about this share of the steps


class Fitting:
    """A course whose exams are sat by a running average of its weights, which is good even while the rates are high."""

    def __init__(self, course: GeneratorCourse, folder: Path) -> None:
        """Carries on from the checkpoints in `folder`, if it has any."""
        self._course, self._folder, self._steps = course, folder, 0
        self.net, self._average, self.best = course.net, copy.deepcopy(course.net), copy.deepcopy(course.net)
        self.exams: list[ValidationEvent] = []
        if (folder / BEST).exists():
            self.best.load_state_dict(safetensors.torch.load_file(folder / BEST))
            with safetensors.safe_open(folder / BEST, "pt") as file:
                self.exams = msgspec.json.decode(file.metadata()["exams"], type=list[ValidationEvent])
        else:
            (folder / LATEST).unlink(missing_ok=True)  # its run was killed before the first exam

    @property
    def best_exam(self) -> ValidationEvent:
        return min(self.exams, key=lambda exam: exam.loss)

    def backward(self) -> None:
        self._course.backward()

    def validate(self) -> dict[str, float]:
        return self._course.validate(self._average)

    def run(
        self,
        recipe: TrainingConfig,
        report: Callable[[TrainingProgress, dict[str, float]], None],
        after_step: Callable[[TrainingProgress], None] = lambda _: None,
    ) -> None:
        def stepped(progress: TrainingProgress) -> None:
            self._follow()
            after_step(progress)

        def examined(progress: TrainingProgress, losses: dict[str, float]) -> None:
            self._keep(ValidationEvent(progress.step, sum(losses.values())))
            report(progress, losses)

        train(self, recipe, self._folder / LATEST, examined, stepped)

    @torch.no_grad()
    def _follow(self) -> None:
        for average, latest in zip(self._average.parameters(), self.net.parameters(), strict=True):
            average.lerp_(latest, 1 / (1 + MEMORY * self._steps))
        self._steps += 1

    def _keep(self, exam: ValidationEvent) -> None:
        if not math.isfinite(exam.loss):
            (self._folder / LATEST).unlink()  # resuming from it would only fail again
            raise LayoutError(f"training went astray by step {exam.step}: the loss is no longer a number")
        self.exams.append(exam)
        if exam is self.best_exam:
            self.best.load_state_dict(self._average.state_dict())
        notes = {"version": str(CHECKPOINT_VERSION), "exams": msgspec.json.encode(self.exams).decode()}
        write_atomically(self._folder / BEST, safetensors.torch.save(self.best.state_dict(), notes))
