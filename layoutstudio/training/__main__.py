"""Trains and exports the shipped models: `python -m layoutstudio.training --help`."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import torch
import typer

from layoutstudio import formats
from layoutstudio.engine.matching import matcher as matcher_files
from layoutstudio.engine.matching.graphs import read_vocabulary
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import DEFAULT_KIT, find_kit

from . import weights
from .device import best_device
from .generator import data as generator_data
from .generator.export import export as export_generator
from .generator.export import write_templates
from .generator.loss import ConstraintWeights
from .generator.network import Denoiser, DenoiserSize
from .generator.task import GeneratorTask
from .generator.trainer import GeneratorTrainer
from .generator.warm_start import load_denoiser, warm_started
from .loop import TrainingConfig, TrainingProgress, train
from .matcher import data as matcher_data
from .matcher.export import export as export_matcher
from .matcher.network import GraphMatchingNetwork
from .matcher.screens import built_patterns, screens_and_blocks
from .matcher.task import MatcherTask
from .screens.mixture import mixture

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Data = Annotated[Path, typer.Argument(help="A folder with KIT/train.jsonl.gz and KIT/val.jsonl.gz.")]
Out = Annotated[
    Path, typer.Option("-o", "--out", help="Gets the model's folder, and a checkpoint that a rerun resumes.")
]
Steps = Annotated[int | None, typer.Option(help="Stop after this many steps instead of by the clock.")]
Rate = Annotated[float, typer.Option(help="Scales the learning rates.")]
FromScratch = Annotated[bool, typer.Option("--from-scratch", help="Do not start from the shipped weights.")]
SPLITS = ("train.jsonl.gz", "val.jsonl.gz")


def report(progress: TrainingProgress, losses: dict[str, float]) -> None:
    terms = ", ".join(f"{name} {value:.4f}" for name, value in losses.items())
    print(f"step {progress.step}, {progress.seconds / 60:.1f} min; held out: {terms}", flush=True)


@app.command()
def generator(
    kit: str,
    data: Data,
    out: Out,
    minutes: float = 60,
    steps: Steps = None,
    batch: int = 256,
    rate: Rate = 1,
    from_scratch: FromScratch = False,
    start_from: Annotated[str | None, typer.Option(metavar="KIT", help="Start from another kit's weights.")] = None,
    size: Annotated[
        tuple[int, int, int], typer.Option(help="Width, layers and hidden width of a network from scratch.")
    ] = DenoiserSize(),
    dropout: Annotated[float, typer.Option(help="In a network from scratch.")] = 0.1,
    screens: Annotated[
        int, typer.Option(min=100, help="For a kit with viewports: how many crops and synthetic screens are made.")
    ] = 30_000,
    validations: Annotated[
        int, typer.Option("--validations", "--exams", min=1, help="How often to validate, at least.")
    ] = 20,
    mix_like_val: Annotated[bool, typer.Option("--mix-like-val", help="Match the val split's mix of labels.")] = False,
    aesthetics: Annotated[
        tuple[float, float, float],
        typer.Option(help="Weights of LACE's local alignment, global alignment and overlap."),
    ] = (0, 0, 0),
) -> None:
    """Train the generator of a kit that has its kit.toml, on a GPU if there is one, and keep its best checkpoint."""
    found, device = find_kit(kit), best_device()
    layouts, val = (formats.read(data / kit / split) for split in SPLITS)
    if found.viewports:
        layouts, val = mixture(layouts, found, screens, seed=0), mixture(val, found, screens // 40, seed=1)
    corpus = generator_data.LayoutDataset(layouts, found, device, add_long=True)
    held_out = generator_data.LayoutDataset(val, found, device)
    del layouts
    if mix_like_val:
        corpus.mix_like(held_out)
    if from_scratch:
        net = Denoiser(len(found.labels), *size, dropout)
    else:
        net = warm_started(find_kit(start_from), corpus) if start_from else load_denoiser(found)
    task = GeneratorTask(net, corpus, held_out, batch, ConstraintWeights(*aesthetics))
    trainer = GeneratorTrainer(task, out / f"{kit}.checkpoints")
    trainer.run(TrainingConfig(minutes, steps, rate, reports=validations), report)
    print(f"keeping step {trainer.best_result.step}")
    export_generator(trainer.best, out / kit)
    shutil.copy(Path(found.folder) / "kit.toml", out / kit)


@app.command()
def templates() -> None:
    """Trace the generator's ONNX graphs again, after a change to its network or sampler."""
    write_templates()


@app.command()
def screen_matcher(
    data: Data,
    out: Out,
    minutes: float = 60,
    steps: Steps = None,
    batch: int = 16,
    screens: Annotated[int, typer.Option(min=100, help="How many screens and blocks, besides the patterns.")] = 4000,
) -> None:
    """Train the screen kit's matcher on the CPU. It starts from scratch, so that it sees open data only."""
    kit, folder, net = find_kit(DEFAULT_KIT), matcher_files.SCREEN_FOLDER, GraphMatchingNetwork()
    pages, val = (formats.read(data / kit.name / split) for split in SPLITS)
    corpora, held_out = (
        {kit.name: matcher_data.GraphCorpus(layouts, kit.name, read_vocabulary(folder))}
        for layouts in (
            [*screens_and_blocks(pages, kit, screens, seed=0), *built_patterns(kit)],
            screens_and_blocks(val, kit, 300, seed=1),
        )
    )
    checkpoint = out / f"{folder.name}.checkpoint.safetensors"
    train(MatcherTask(net, corpora, held_out, batch), TrainingConfig(minutes, steps), checkpoint, report)
    export_matcher(net, out / folder.name)
    shutil.copy(folder / "matcher.toml", out / folder.name)


@app.command()
def matcher(
    data: Data,
    out: Out,
    minutes: float = 60,
    steps: Steps = None,
    batch: int = 24,
    rate: Rate = 1,
    from_scratch: FromScratch = False,
    kits: Annotated[
        list[str] | None, typer.Option("--kit", help="Learn from this kit's data, not those in matcher.toml.")
    ] = None,
) -> None:
    """Train the matcher on the CPU."""
    vocabulary, net = read_vocabulary(matcher_files.FOLDER), GraphMatchingNetwork()
    names = kits or list(vocabulary.labels)
    corpora, held_out = (
        {kit: matcher_data.GraphCorpus(formats.read(data / kit / split), kit, vocabulary) for kit in names}
        for split in SPLITS
    )
    if not from_scratch:
        net.load_state_dict(weights.load(matcher_files.FOLDER / matcher_files.WEIGHTS))
    train(
        MatcherTask(net, corpora, held_out, batch),
        TrainingConfig(minutes, steps, rate),
        out / "matcher.checkpoint.safetensors",
        report,
    )
    export_matcher(net, out / "matcher")
    shutil.copy(matcher_files.FOLDER / "matcher.toml", out / "matcher")


if __name__ == "__main__":
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    try:
        app()
    except LayoutError as error:
        sys.exit(str(error))
