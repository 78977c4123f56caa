"""Trains the suggester: `python -m layoutstudio.training.suggester --help`."""

import shutil
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
import torch
import typer

from layoutstudio.engine.suggestion import ranking
from layoutstudio.engine.suggestion.ranking import ANY_KIT, SuggesterModel, SuggesterSettings

from . import pipeline
from .examples import RankerExamples
from .ranker import train_ranker

THRESHOLDS = {"screen": 0.215, "ui": 0.26, "document": 0.24, ANY_KIT: 0.22}  # chosen on held-out layouts
NETWORK_ODDS = {"screen": 2}  # likewise; its ranker learns beside networks that saw half the makers, and briefly
TREES = {"screen": 500, "ui": 300, "document": 200, ANY_KIT: 250}
OWN_KIT_TRAINING = 4000  # pages; the others are kept for measuring


def main(
    data: Annotated[Path, typer.Argument(help="A folder with KIT/train.jsonl.gz, and own-kit/doclaynet.jsonl.gz.")],
    work: Annotated[Path, typer.Option(help="Keeps networks and examples, so that a rerun goes on from them.")],
    out: Annotated[Path, typer.Option("-o", "--out", help="The model's folder.")],
    screens: Annotated[list[Path] | None, typer.Option(help="More harvested screens.")] = None,
    only: Annotated[list[str] | None, typer.Option(help="screen, ui, document or any; all if left out.")] = None,
) -> None:
    """Trains the next-element networks and the rankers, on one core."""
    torch.set_num_threads(1)
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    models = {
        name: SuggesterModel(threshold, () if name == ANY_KIT else pipeline.kit_labels(name), name == "screen")
        for name, threshold in THRESHOLDS.items()
    }
    for name in only or models:
        if not (stored := work / f"{name}.examples.npz").exists():
            datasets = _datasets(name, data, [data / "screen/train.jsonl.gz", *(screens or ())], work)
            np.savez(stored, *pipeline.gather_examples(datasets, models[name], work / f"{name}.rough.onnx"))
        with np.load(stored) as arrays:
            examples = RankerExamples(*arrays.values())
        print(f"{name}: {len(examples.kept):,} candidates, {examples.kept.sum():,.0f} of them kept", flush=True)
        (out / f"{name}.ranker.onnx").write_bytes(train_ranker(examples, TREES[name]).SerializeToString())
        if name != ANY_KIT:
            shutil.copy(work / f"{name}.network.onnx", out)
    models |= {name: msgspec.structs.replace(models[name], network_odds=odds) for name, odds in NETWORK_ODDS.items()}
    (out / ranking.SETTINGS_FILE).write_bytes(msgspec.toml.encode(SuggesterSettings(ranking.SUGGESTER_VERSION, models)))


def _datasets(name: str, data: Path, screens: list[Path], work: Path) -> list[pipeline.RankerDataset]:
    if name == "screen":
        return pipeline.screen_datasets(screens, work)
    if name != ANY_KIT:
        return pipeline.page_datasets(name, data / name / "train.jsonl.gz", work, 1400 if name == "document" else 2200)
    real, synthetic = pipeline.screen_designs(screens)
    articles = pipeline.read_designs([data / "document/train.jsonl.gz"])
    pages = pipeline.read_designs([data / "own-kit/doclaynet.jsonl.gz"])[:OWN_KIT_TRAINING]
    return pipeline.any_kit_datasets([real + synthetic[: pipeline.SYNTHETIC_EXAMPLES], articles, pages], 450)


if __name__ == "__main__":
    typer.run(main)
