"""Retrains the composer: `python -m layoutstudio.training.composer DATA RUN`."""

from pathlib import Path
from typing import Annotated

import torch
import typer

from layoutstudio.engine.text.encoder import load_encoder
from layoutstudio.engine.text.models import FOLDER
from layoutstudio.training.loop import TrainingConfig, TrainingProgress, load_checkpoint, train

from .corpus import DescriptionCorpus
from .export import export
from .placer_task import PlacerTask, new_placer
from .reader import ReaderNetwork
from .reader_task import ReaderTask


def report(progress: TrainingProgress, figures: dict[str, float]) -> None:
    terms = "  ".join(f"{name} {value:.3f}" for name, value in figures.items())
    print(f"step {progress.step}, {progress.seconds / 60:.1f} min:  {terms}", flush=True)


def main(
    data: Annotated[Path, typer.Argument(help="A folder for each kit, with train.jsonl.gz and val.jsonl.gz.")],
    run: Annotated[Path, typer.Argument(help="Where checkpoints go. A run that is there is resumed.")],
    reader_minutes: Annotated[float, typer.Option(min=0, help="0 takes the run's reader as it is.")] = 19,
    placer_minutes: Annotated[float, typer.Option(min=0, help="0 takes the run's placer as it is.")] = 35,
    output: Annotated[Path, typer.Option(help="Where the model goes; the shipped one's folder if left out.")] = FOLDER,
    seed: int = 0,
) -> None:
    """Train the reader, then the placer on what it reads, and export both."""
    torch.manual_seed(seed)
    corpus = DescriptionCorpus(data, run / "encoded", load_encoder())
    reader, placer = ReaderNetwork([len(kit.labels) for kit in corpus.kits]), new_placer(corpus.kits)
    reader_file, placer_file = run / "reader.safetensors", run / "placer.safetensors"
    if reader_minutes:
        train(ReaderTask(corpus, seed), TrainingConfig(reader_minutes, rate=1.5, seed=seed), reader_file, report)
    load_checkpoint(reader, reader_file)
    if placer_minutes:
        train(
            PlacerTask(corpus, reader, seed), TrainingConfig(placer_minutes, rate=1.5, seed=seed), placer_file, report
        )
    load_checkpoint(placer, placer_file)
    export(reader, placer, corpus, output)


if __name__ == "__main__":
    typer.run(main)
