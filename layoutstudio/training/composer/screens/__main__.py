"""Retrains the screen composer from random weights: `python -m layoutstudio.training.composer.screens TEMPLATES`."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from layoutstudio import formats
from layoutstudio.engine.text.minilm import WIDTH
from layoutstudio.engine.text.screens import networks
from layoutstudio.engine.text.screens.networks import PhraseCues, meaning
from layoutstudio.engine.text.screens.vocabulary import sample_names
from layoutstudio.training import onnx_files
from layoutstudio.training.onnx_files import FLOAT

from .examples import UNTAGGED, PhraseWriter, TaggedPhrase, is_held_out, pattern_orders, template_orders
from .networks import OrderPlacer, PhraseReader

BATCH, RATE = 48, 2e-3
MAX_TEMPLATE_ORDERS = 500


class PhraseReaderGraph(nn.Module):
    """Reads one description. Logits become chances."""

    def __init__(self, net: PhraseReader) -> None:
        super().__init__()
        self.net = onnx_files.stored(net)

    def forward(self, meanings: Tensor, cues: Tensor) -> Tensor:
        return self.net(meanings[None], cues[None], meanings[None, :, 0] > -2)[0].softmax(-1)


class OrderPlacerGraph(nn.Module):
    """Orders one screen's parts. Logits become log-chances."""

    def __init__(self, net: OrderPlacer) -> None:
        super().__init__()
        self.net = onnx_files.stored(net)

    def forward(self, meanings: Tensor) -> Tensor:
        return -functional.softplus(-self.net(meanings[None], meanings[None, :, 0] > -2)[0])


def _encoded(lists: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor]:
    """[B, N, WIDTH] meanings, and [B, N] which are not padding."""
    meanings = pad_sequence([torch.from_numpy(np.stack([meaning(text) for text in each])) for each in lists], True)
    return meanings, meanings.abs().sum(-1) > 0


def _reading(net: PhraseReader, descriptions: Sequence[Sequence[TaggedPhrase]]) -> tuple[Tensor, float]:
    """The loss, and the share of phrases that get their kind."""
    meanings, present = _encoded([[phrase.text for phrase in each] for each in descriptions])
    cues = pad_sequence([torch.tensor([phrase.cues for phrase in each]).float() for each in descriptions], True)
    kinds = pad_sequence([torch.tensor([phrase.kind for phrase in each]) for each in descriptions], True, UNTAGGED)
    logits, kinds = net(meanings, cues, present)[kinds != UNTAGGED], kinds[kinds != UNTAGGED]
    return functional.cross_entropy(logits, kinds, label_smoothing=0.05), float(
        (logits.argmax(-1) == kinds).float().mean()
    )


def _placing(net: OrderPlacer, orders: Sequence[Sequence[str]]) -> tuple[Tensor, float]:
    """The loss, and the share of pairs that are put in their order."""
    meanings, present = _encoded(orders)
    logits = net(meanings, present)[(present[:, :, None] & present[:, None, :]).triu(1)]
    return functional.softplus(-logits).mean(), float((logits > 0).float().mean())


def _fit(net: nn.Module, loss: Callable[[], Tensor], steps: int) -> None:
    optimiser = torch.optim.AdamW(net.parameters(), RATE, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps)
    for _ in range(steps):
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()
        schedule.step()
    net.eval().requires_grad_(False)


def _export(reader: PhraseReader, placer: OrderPlacer, folder: Path) -> None:
    phrases: onnx_files.Inputs = {"meanings": (FLOAT, ("N", WIDTH))}
    cues: onnx_files.Inputs = {"cues": (FLOAT, ("N", len(PhraseCues._fields)))}
    reading = onnx_files.trace(PhraseReaderGraph(reader), phrases | cues, ["kinds"])
    onnx_files.write({networks.READER: reading}, reader, folder / "reader.safetensors")
    placing = onnx_files.trace(OrderPlacerGraph(placer), phrases, ["above"])
    onnx_files.write({networks.PLACER: placing}, placer, folder / "placer.safetensors")
    names = sorted({*networks.library_names(), *sample_names()})
    vectors = (np.stack([meaning(name) for name in names]) * networks.MEANINGS_SCALE).round().clip(-127, 127)
    stored = {"version": np.array(networks.MEANINGS_VERSION), "names": np.array(names), "vectors": vectors.astype("i1")}
    np.savez_compressed(folder / networks.MEANINGS, allow_pickle=False, **stored)


def main(
    templates: Annotated[Path, typer.Argument(help="Openly licensed layouts of the screen kit, with their words.")],
    output: Annotated[Path, typer.Option(help="The shipped model's folder if left out.")] = networks.FOLDER,
    steps: Annotated[int, typer.Option(min=10, help="Of the reader; the placer takes half as many.")] = 1500,
    hold_out: Annotated[bool, typer.Option(help="Measure on a tenth of the phrases and patterns.")] = False,
    seed: int = 0,
) -> None:
    """Train the phrase reader and the placer, and store the meanings of the patterns' names."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    rng, pages = random.Random(seed), [layout for _, layout in formats.read_with_places(templates)]
    writer, reader, placer = PhraseWriter(pages), PhraseReader(), OrderPlacer()
    part = False if hold_out else None
    _fit(reader, lambda: _reading(reader, [writer.description(rng, part) for _ in range(BATCH)])[0], steps)

    screens = {name: order for name, order in pattern_orders().items() if len(order) > 1}
    unseen = [screens.pop(name) for name in list(screens) if hold_out and is_held_out(name)]
    real, written = template_orders(pages)[:MAX_TEMPLATE_ORDERS], list(screens.values())

    def some_parts() -> list[str]:
        order = rng.choice(real if real and rng.random() < 0.35 else written)
        return [order[at] for at in sorted(rng.sample(range(len(order)), rng.randint(2, len(order))))]

    _fit(placer, lambda: _placing(placer, [some_parts() for _ in range(BATCH)])[0], steps // 2)
    if hold_out:
        print(
            f"kinds of unseen phrases: {_reading(reader, [writer.description(rng, True) for _ in range(500)])[1]:.2f}"
        )
        print(f"pairs in order on {len(unseen)} unseen screens: {_placing(placer, unseen)[1]:.2f}")
    _export(reader, placer, output)


if __name__ == "__main__":
    typer.run(main)
