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
from layoutstudio.training.generator.course import PIECE, GeneratorCourse
from layoutstudio.training.generator.data import Corpus
from layoutstudio.training.generator.export import export
from layoutstudio.training.generator.fitting import Fitting
from layoutstudio.training.generator.inherit import nearest
from layoutstudio.training.generator.loss import Aesthetics
from layoutstudio.training.generator.network import Denoiser, Size
from layoutstudio.training.loop import TrainingConfig, TrainingProgress

from . import card
from .collection import collect, split
from .describe import describe, shipped_kits
from .sheet import SHEET, sample_sheet
from .workshop import Workshop

BATCH = {"cpu": 4 * PIECE, "cuda": 256}
EXAM, EXAMS = 320, 20  # held-out exercises, and how often in a run they are sat
INHERITED_RATE, WARM_UP = 0.5, 20
MOST_PASSES = 500  # over the data: beyond this, a few layouts are only learnt by heart
FEWEST_STEPS = 1000  # which that limit always allows
SHORTEST = 5  # seconds of training
EXIT = 4  # seconds for Python to start and, with torch loaded, to end
SHOWING = 0.05  # the share of the time that samples along the way may take


@dataclass(frozen=True)
class Order:
    data: Sequence[Path]
    name: str
    minutes: float = 10
    steps: int | None = None  # ends the run instead of the clock
    start: str | None = None  # the kit whose weights it starts from; the nearest shipped one if left out
    from_scratch: bool = False
    size: Size = field(default_factory=Size)  # of a network from scratch
    seed: int = 0
    samples: bool = False  # shows them along the way
    started: float = field(default_factory=time.monotonic)  # when the minutes began


def train_kit(order: Order, tell: Callable[[TrainingEvent], None]) -> None:
    workshop = Workshop(order.name)
    elders = _elders(order)
    job = _Job(order, workshop, tell)
    try:
        with workshop.entered():
            try:
                job.train(elders, best_device())
            except torch.OutOfMemoryError:
                tell(NoteEvent("The GPU ran out of memory, so training goes on on the CPU."))
                job.train(elders, CPU)
            if workshop.install():
                tell(NoteEvent(f"The earlier kit of this name is kept in {workshop.replaced}."))
    except OSError as error:
        if isinstance(error, BrokenPipeError):  # nobody is listening any more
            raise
        raise LayoutError(f"{error.filename or workshop.folder}: {error.strerror or error}") from error
    tell(DoneEvent(str(workshop.target)))


def _elders(order: Order) -> list[Kit]:
    """The kits whose weights a run may start from."""
    if order.from_scratch:
        return []
    kits = [find_kit(order.start)] if order.start else shipped_kits()
    if not (kits := [kit for kit in kits if has_generator(kit)]):
        raise LayoutError(f"{order.start or 'the model zoo'} has no weights to start from; try --from-scratch")
    return kits


class _Job:
    def __init__(self, order: Order, workshop: Workshop, tell: Callable[[TrainingEvent], None]) -> None:
        self._order, self._workshop, self._tell = order, workshop, tell
        self._collection = collect(order.data, reading := formats.Job())
        self._kit, self._kin, layouts = describe(self._collection.layouts, order.name)
        self._learnt, self._held_out = split(layouts)
        self._next_showing = 0.0
        summary = (
            f"{len(layouts):,} layouts with {len(self._kit.labels)} labels; {len(self._held_out)} are held out. "
            + f"Left out: {self._collection.omissions}. " * bool(self._collection.left_out)
        )
        for text in (*reading.notes, summary + card.rules_in_words(self._kit)):
            tell(NoteEvent(text))

    def train(self, elders: Sequence[Kit], device: torch.device) -> None:
        """Leaves the finished kit as the workshop's draft."""
        order, batch = self._order, BATCH[device.type]
        corpus, held_out = Corpus(self._learnt, self._kit, device), Corpus(self._held_out, self._kit, device)
        torch.manual_seed(order.seed)
        elder, net = nearest(elders, corpus) if elders else (None, Denoiser(len(self._kit.labels), *order.size))
        self._kit = structs.replace(self._kit, terms=card.terms(elder))
        self._tell(NoteEvent(f"{self._kit.terms} Training on {device_name(device)}."))

        course = GeneratorCourse(net, corpus, held_out, batch, Aesthetics(), EXAM)
        fitting = self._fitting(course, elder)
        recipe = TrainingConfig(
            minutes=self._minutes_left(fitting),
            steps=order.steps,
            rate=INHERITED_RATE if elder else 1,
            warm_up=WARM_UP,
            seed=order.seed,
            max_steps=max(MOST_PASSES * len(corpus) // batch, FEWEST_STEPS),
            reports=min(EXAMS, math.ceil(order.steps / 10 if order.steps else 5 * order.minutes)),
        )

        def after_step(progress: TrainingProgress) -> None:
            share = min(progress.share(recipe), 1)
            self._tell(StepEvent(progress.step, share, progress.seconds * (1 / share - 1), course.loss))

        def after_exam(progress: TrainingProgress, _: dict[str, float]) -> None:
            self._tell(exam := fitting.exams[-1])
            is_time = time.monotonic() >= self._next_showing and progress.share(recipe) < 0.9
            if order.samples and exam is fitting.best_exam and is_time:
                self._draft(fitting.best, exam.step)

        fitting.run(recipe, after_exam, after_step)
        self._draft(fitting.best, fitting.best_exam.step)
        run = card.Run(elder, sum(p.numel() for p in net.parameters()), batch, device_name(device), fitting.exams)
        (self._workshop.draft / card.CARD).write_text(card.model_card(self._kit, self._collection, run), "utf-8")
        self._tell(NoteEvent(f"Kept step {fitting.best_exam.step:,}, which did best on the held-out layouts."))

    def _fitting(self, course: GeneratorCourse, elder: Kit | None) -> Fitting:
        job = self._collection.digest, self._kit.names, elder and elder.name, course.net.size, self._order.seed
        if self._workshop.take_up(repr(job)):
            self._tell(
                NoteEvent("An unfinished run of this name had other layouts or settings, so this one starts anew.")
            )
        fitting = Fitting(course, self._workshop.checkpoints)
        if fitting.exams:
            self._tell(NoteEvent(f"Resuming from step {fitting.exams[-1].step:,}."))
        for exam in fitting.exams:
            self._tell(exam)
        return fitting

    def _minutes_left(self, fitting: Fitting) -> float:
        """Rehearses the end of the run. That says how long it will take, and whatever would fail then fails now."""
        began = time.monotonic()
        fitting.validate()
        examined = time.monotonic()
        self._draft(fitting.best, fitting.best_exam.step if fitting.exams else 0)
        now = time.monotonic()
        # At worst the clock runs out during an exam, and a step, another exam and the draft are still to come.
        overhead = now - self._order.started + 3 * (examined - began) + 2 * (now - examined) + EXIT
        if (left := 60 * self._order.minutes - overhead) < SHORTEST and not self._order.steps and not fitting.exams:
            raise LayoutError(
                f"{60 * self._order.minutes:g} seconds are too few, as reading and writing take {overhead:.0f} "
                f"here; give it at least {math.ceil(overhead / 30)} min"
            )
        return max(left, 1e-3) / 60

    def _draft(self, net: Denoiser, step: int) -> None:
        began, folder = time.monotonic(), self._workshop.draft
        self._workshop.begin_draft(self._kit, Path(self._kin.folder))
        export(net, folder)
        with temporary_kit(folder) as kit:
            (folder / SHEET).write_bytes(sheet := sample_sheet(kit))
        if self._order.samples:
            formats.write_bytes(self._workshop.folder / SHEET, sheet)
            self._tell(SamplesEvent(step, str(self._workshop.folder / SHEET)))
        self._next_showing = began + (time.monotonic() - began) / SHOWING
