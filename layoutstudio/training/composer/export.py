"""Writes the trained networks as ONNX graphs, beside the settings that the engine needs to use them."""

import json
import textwrap
from pathlib import Path

import torch
from torch import Tensor, nn

from layoutstudio.engine.text import models
from layoutstudio.engine.text.features import BINS, FIELDS, PAIR_FEATURES, STATEMENT_WIDTH
from layoutstudio.engine.text.minilm import WIDTH
from layoutstudio.training import onnx_files
from layoutstudio.training.onnx_files import BOOL, FLOAT, LONG

from .corpus import DescriptionCorpus
from .inventories import inventories
from .placer import PlacerNetwork
from .reader import STATED, ReaderNetwork
from .wording import load_wording


class ReaderGraph(nn.Module):
    """Reads one text. Logits become probabilities."""

    def __init__(self, net: ReaderNetwork) -> None:
        super().__init__()
        self.net = onnx_files.stored(net, integer=True)

    def forward(
        self, context: Tensor, alone: Tensor, numbers: Tensor, places: Tensor, kit: Tensor, at: Tensor
    ) -> tuple[Tensor, ...]:
        read = self.net(context[None], alone[None], numbers[None], places[None], places[None, :, 0] >= 0, kit, at[None])
        stated = torch.cat([part.softmax(-1) for part in read.stated.split(STATED, -1)], -1)
        found = {name: logits.softmax(-1) for name, logits in read._asdict().items()}
        found |= {"stated": stated, "gists": read.gists, "weights": read.weights}
        return tuple(found[name][0] for name in models.ReaderOutput._fields)


class PlacerGraph(nn.Module):
    """One step of decoding for B candidates, which differ only in `boxes` and `known`."""

    def __init__(self, net: PlacerNetwork) -> None:
        super().__init__()
        self.net = onnx_files.stored(net, integer=True)

    def forward(
        self,
        kinds: Tensor,
        said: Tensor,
        turns: Tensor,
        boxes: Tensor,
        known: Tensor,
        pairs: Tensor,
        kit: Tensor,
        scale: Tensor,
        nudges: Tensor,
        rows: Tensor,
    ) -> tuple[Tensor, ...]:
        """`rows` are the tokens that are sought, and `nudges` theirs."""
        pairs = pairs.expand(boxes.shape[0], -1, -1, -1)
        state = self.net(kinds[None], said[None], turns[None], boxes, known, pairs, kinds[None] >= 0, kit, scale)[
            :, rows
        ]
        discrete, logs = self.net.drawn(state, nudges)
        place = logs[..., :2, :]
        return discrete, self.net.regressed(state), place.amax(-1).sum(-1), -(place.exp() * place).sum((-1, -2))


def export(reader: ReaderNetwork, placer: PlacerNetwork, corpus: DescriptionCorpus, folder: Path) -> None:
    reader_inputs: onnx_files.Inputs = {
        "context": (FLOAT, ("N", WIDTH)),
        "alone": (FLOAT, ("N", WIDTH)),
        "numbers": (FLOAT, ("N", 2)),
        "places": (LONG, ("N", 2)),
        "kit": (LONG, (1,)),
        "at": (LONG, ("T",)),
    }
    placer_inputs: onnx_files.Inputs = {
        "kinds": (LONG, ("N",)),
        "said": (FLOAT, ("N", STATEMENT_WIDTH)),
        "turns": (LONG, ("N", 2)),
        "boxes": (FLOAT, ("B", "N", FIELDS)),
        "known": (BOOL, ("B", "N")),
        "pairs": (FLOAT, ("N", "N", PAIR_FEATURES)),
        "kit": (LONG, (1,)),
        "scale": (FLOAT, (1, 2)),
        "nudges": (FLOAT, ("B", "T", FIELDS, BINS)),
        "rows": (LONG, ("T",)),
    }
    for name, net, graph, inputs, outputs in (
        (models.READER, reader, ReaderGraph(reader), reader_inputs, models.ReaderOutput._fields),
        (models.PLACER, placer, PlacerGraph(placer), placer_inputs, models.PlacerOutput._fields),
    ):
        traced = onnx_files.trace(graph, inputs, list(outputs))
        onnx_files.write({name: traced}, net, (folder / name).with_suffix(".safetensors"))
    (folder / models.SETTINGS).write_text(_settings(corpus), encoding="utf-8")


def _settings(corpus: DescriptionCorpus) -> str:
    def listed(words: list[str]) -> str:
        lines = textwrap.wrap(", ".join(json.dumps(word).replace(" ", "\0") for word in words), 116)
        return "[\n" + "".join(f"    {line}\n" for line in lines).replace("\0", " ") + "]"

    parts = [f"version = {models.COMPOSER_VERSION}\n\n# What typos are mended to.\nlexicon = {listed(corpus.lexicon)}"]
    for kit in corpus.kits:
        own = load_wording().kits[kit.name]
        wholes = (name.split()[-1] for names in (own.plain, *own.topics.values()) for name in names)
        lists = {"labels": kit.names, "nouns": (name[-1] for name in load_wording().meanings_of(kit)), "wholes": wholes}
        fields = (f"{key} = {listed(list(dict.fromkeys(words)))}" for key, words in lists.items())
        parts.append("\n".join([f"[kits.{kit.name}]", f"example = {json.dumps(own.example)}", *fields]))
        for topic, holds in inventories([shapes for shapes, _ in corpus.layouts(kit, "train")], kit).items():
            if holds and topic in own.topics:
                counts = ", ".join(f"{json.dumps(name)} = {count}" for name, count in holds.items())
                names = json.dumps(own.topics[topic])
                parts.append(f"[[kits.{kit.name}.designs]]\nnames = {names}\nholds = {{ {counts} }}")
    return "\n\n".join(parts) + "\n"
