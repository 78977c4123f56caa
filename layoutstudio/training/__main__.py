"""Trains a kit's generator and exports it: `python -m layoutstudio.training --help`."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import torch
import typer

from .. import formats
from ..engine.generator import WEIGHTS
from ..layout.errors import LayoutError
from ..layout.kit import find_kit
from . import weights
from .data import Corpus
from .export import export
from .loop import Progress, Recipe, train
from .loss import Aesthetics
from .network import Denoiser


def main(
    kit: Annotated[str, typer.Argument(help="The kit whose generator is trained.")],
    data: Annotated[Path, typer.Argument(help="Layouts to learn from.")],
    held_out: Annotated[Path, typer.Argument(help="Layouts to report the loss on.")],
    out: Annotated[Path, typer.Option("-o", "--out", help="Gets the checkpoint, which a rerun resumes, and the kit.")],
    minutes: float = 60,
    steps: Annotated[int | None, typer.Option(help="Stop after this many steps instead.")] = None,
    batch: int = 256,
    rate: Annotated[float, typer.Option(help="Scales the learning rates.")] = 1,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Do not start from the kit's weights.")] = False,
    mix_like_held_out: Annotated[bool, typer.Option("--mix-like-held-out", help="Match its mix of labels.")] = False,
    aesthetics: Annotated[
        tuple[float, float, float],
        typer.Option(help="Weights of LACE's local alignment, global alignment and overlap."),
    ] = (0, 0, 0),
    seed: int = 0,
) -> None:
    """Train a kit's generator, on a GPU if there is one, and write a kit folder with the result."""
    found, device = find_kit(kit), torch.device("cuda" if torch.cuda.is_available() else "cpu")
    corpus = Corpus(formats.read(data), found, device, pad_with_crowded=True)
    exam = Corpus(formats.read(held_out), found, device)
    if mix_like_held_out:
        corpus.mix_like(exam)
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    net = Denoiser(len(found.labels)) if from_scratch else weights.load(Path(found.folder) / WEIGHTS)

    def report(progress: Progress, losses: dict[str, float]) -> None:
        terms = ", ".join(f"{name} {value:.4f}" for name, value in losses.items())
        print(f"step {progress.step}, {progress.seconds / 60:.1f} min on {device}; held out: {terms}", flush=True)

    recipe = Recipe(minutes, steps, batch, rate, aesthetics=Aesthetics(*aesthetics), seed=seed)
    train(net, corpus, exam, recipe, out / "checkpoint.safetensors", report)
    export(net, out / kit)
    shutil.copy(Path(found.folder) / "kit.toml", out / kit)
    print(f"wrote {out / kit}")


if __name__ == "__main__":
    try:
        typer.run(main)
    except LayoutError as error:
        sys.exit(str(error))
