"""From a user's files to an installed kit, within the time given."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from msgspec import structs

from layoutstudio import formats
from layoutstudio.engine.generation.generator import has_generator
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit, find_kit, temporary_kit
from layoutstudio.layout.training_events import DoneEvent, NoteEvent, SamplesEvent, StepEvent, TrainingEvent
from layoutstudio.training.device import CPU, best_device, device_name
from layoutstudio.training.generator.data import LayoutDataset
from layoutstudio.training.generator.export import export
from layoutstudio.training.generator.loss import ConstraintWeights
from layoutstudio.training.generator.network import Denoiser, DenoiserSize
from layoutstudio.training.generator.task import CHUNK, GeneratorTask
from layoutstudio.training.generator.trainer import GeneratorTrainer
from layoutstudio.training.generator.warm_start import best_warm_start
from layoutstudio.training.loop import TrainingConfig, TrainingProgress

from . import card
from .collection import collect, split
from .describe import describe, shipped_kits
from .sheet import SHEET, sample_sheet
from .staging import StagingDir

OPEN_KITS = ("document", "screen")  # the shipped generators that have seen only open data
BATCH = {"cpu": 4 * CHUNK, "cuda": 256}
VALIDATION_SIZE, VALIDATIONS = 320, 20  # held-out examples, and how often in a run they are scored
WARM_START_RATE, WARM_UP = 0.5, 20
MAX_EPOCHS = 500  # over the data: beyond this, a few layouts are only learnt by heart
MIN_STEPS = 1000  # which that limit always allows
MIN_SECONDS = 5  # seconds of training
EXIT_SECONDS = 4  # seconds for Python to start and, with torch loaded, to end
SAMPLES_TIME_SHARE = 0.05  # the share of the time that samples along the way may take


@dataclass(frozen=True)
class KitOptions:
    """The arguments of the `train` verb."""

    data: Sequence[Path]
    name: str
    minutes: float = 10
    steps: int | None = None  # ends the run instead of the clock
    start: str | None = None  # the kit whose weights it starts from; the nearest open one if left out
    from_scratch: bool = False
    size: DenoiserSize = field(default_factory=DenoiserSize)  # of a network from scratch
    seed: int = 0
    samples: bool = False  # shows them along the way
    started: float = field(default_factory=time.monotonic)  # when the minutes began
    encoding: str | None = None  # of the data


def train_kit(options: KitOptions, emit: Callable[[TrainingEvent], None]) -> None:
    staging = StagingDir(options.name)
    sources = _source_kits(options)
    job = _KitJob(options, staging, emit)
    try:
        with staging.locked():
            try:
                job.train(sources, best_device())
            except torch.OutOfMemoryError:
                emit(NoteEvent("The GPU ran out of memory, so training goes on on the CPU."))
                job.train(sources, CPU)
            if staging.install():
                emit(NoteEvent(f"The earlier kit of this name is kept in {staging.replaced}."))
    except OSError as error:
        if isinstance(error, BrokenPipeError):  # nobody is listening any more
            raise
        raise LayoutError(f"{error.filename or staging.folder}: {error.strerror or error}") from error
    emit(DoneEvent(str(staging.target)))


def _source_kits(options: KitOptions) -> list[Kit]:
    """The kits whose weights a run may start from."""
    if options.from_scratch:
        return []
    kits = [find_kit(options.start)] if options.start else [kit for kit in shipped_kits() if kit.name in OPEN_KITS]
    if not (kits := [kit for kit in kits if has_generator(kit)]):
        raise LayoutError(f"{options.start or 'the model zoo'} has no weights to start from; try --from-scratch")
    return kits


class _KitJob:
    """One run of `train`: describes the layouts, trains the generator and drafts the kit."""

    def __init__(self, options: KitOptions, staging: StagingDir, emit: Callable[[TrainingEvent], None]) -> None:
        self._options, self._staging, self._emit = options, staging, emit
        self._collection = collect(options.data, reading := formats.Job(encoding=options.encoding))
        self._description = describe(self._collection.layouts, options.name)
        self._kit, layouts = self._description.kit, self._description.layouts
        self._training, self._held_out = split(layouts)
        self._next_samples_at = 0.0
        summary = (
            f"{len(layouts):,} layouts with {len(self._kit.labels)} labels; {len(self._held_out)} are held out. "
            + f"Left out: {self._collection.omissions}. " * bool(self._collection.left_out)
        )
        for text in (*reading.notes, summary + self._description.summary):
            emit(NoteEvent(text))

    def train(self, sources: Sequence[Kit], device: torch.device) -> None:
        """Leaves the finished kit as the staging folder's draft."""
        options, batch = self._options, BATCH[device.type]
        dataset, held_out = (
            LayoutDataset(self._training, self._kit, device),
            LayoutDataset(self._held_out, self._kit, device),
        )
        torch.manual_seed(options.seed)
        source, net = (
            best_warm_start(sources, dataset) if sources else (None, Denoiser(len(self._kit.labels), *options.size))
        )
        self._kit = structs.replace(self._kit, terms=card.terms(source))
        self._emit(NoteEvent(f"{self._kit.terms} Training on {device_name(device)}."))

        task = GeneratorTask(net, dataset, held_out, batch, ConstraintWeights(), VALIDATION_SIZE)
        trainer = self._trainer(task, source)
        config = TrainingConfig(
            minutes=self._minutes_left(trainer),
            steps=options.steps,
            rate=WARM_START_RATE if source else 1,
            warm_up=WARM_UP,
            seed=options.seed,
            max_steps=max(MAX_EPOCHS * len(dataset) // batch, MIN_STEPS),
            reports=min(VALIDATIONS, math.ceil(options.steps / 10 if options.steps else 5 * options.minutes)),
        )

        def after_step(progress: TrainingProgress) -> None:
            share = min(progress.share(config), 1)
            self._emit(StepEvent(progress.step, share, progress.seconds * (1 / share - 1), task.loss))

        def after_validation(progress: TrainingProgress, _: dict[str, float]) -> None:
            self._emit(result := trainer.results[-1])
            is_time = time.monotonic() >= self._next_samples_at and progress.share(config) < 0.9
            if options.samples and result is trainer.best_result and is_time:
                self._draft(trainer.best, result.step)

        trainer.run(config, after_validation, after_step)
        self._draft(trainer.best, trainer.best_result.step)
        run = card.TrainingSummary(
            source, sum(p.numel() for p in net.parameters()), batch, device_name(device), trainer.results
        )
        text = card.model_card(self._kit, self._description.summary, self._collection, run)
        (self._staging.draft / card.CARD).write_text(text, "utf-8")
        self._emit(NoteEvent(f"Kept step {trainer.best_result.step:,}, which did best on the held-out layouts."))

    def _trainer(self, task: GeneratorTask, source: Kit | None) -> GeneratorTrainer:
        job = self._collection.digest, self._kit.names, source and source.name, task.net.size, self._options.seed
        if self._staging.claim_checkpoints(repr(job)):
            self._emit(
                NoteEvent("An unfinished run of this name had other layouts or settings, so this one starts anew.")
            )
        trainer = GeneratorTrainer(task, self._staging.checkpoints)
        if trainer.results:
            self._emit(NoteEvent(f"Resuming from step {trainer.results[-1].step:,}."))
        for result in trainer.results:
            self._emit(result)
        return trainer

    def _minutes_left(self, trainer: GeneratorTrainer) -> float:
        """Times one validation and export, to leave room for the last. Whatever would fail then fails now."""
        began = time.monotonic()
        trainer.validate()
        validated = time.monotonic()
        self._draft(trainer.best, trainer.best_result.step if trainer.results else 0)
        now = time.monotonic()
        # At worst the clock runs out during a validation, and a step, another one and the draft are still to come.
        overhead = now - self._options.started + 3 * (validated - began) + 2 * (now - validated) + EXIT_SECONDS
        if (
            (left := 60 * self._options.minutes - overhead) < MIN_SECONDS
            and not self._options.steps
            and not trainer.results
        ):
            raise LayoutError(
                f"{60 * self._options.minutes:g} seconds are too few, as reading and writing take {overhead:.0f} "
                f"here; give it at least {math.ceil(overhead / 30)} min"
            )
        return max(left, 1e-3) / 60

    def _draft(self, net: Denoiser, step: int) -> None:
        began, folder = time.monotonic(), self._staging.draft
        self._staging.begin_draft(self._kit, Path(self._description.similar.folder))
        export(net, folder)
        with temporary_kit(folder):
            (folder / SHEET).write_bytes(sheet := sample_sheet(self._description.blank))
        if self._options.samples:
            formats.write_bytes(self._staging.folder / SHEET, sheet)
            self._emit(SamplesEvent(step, str(self._staging.folder / SHEET)))
        self._next_samples_at = began + (time.monotonic() - began) / SAMPLES_TIME_SHARE
