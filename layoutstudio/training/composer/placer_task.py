"""Trains the placer by masked position modelling: its batches and its loss."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from layoutstudio.engine.text.features import (
    BINS,
    GIST_WIDTH,
    NO_STATEMENTS,
    PlacerTokens,
    Statements,
    placer_tokens,
    statements_by_entity,
    to_fields,
)
from layoutstudio.engine.text.words import sentence_numbers
from layoutstudio.engine.tokens import Ints, reading_order
from layoutstudio.layout.kit import Kit

from . import reader_task
from .batches import by_length, padded
from .corpus import DescriptionCorpus
from .description import Description, LayoutArrays
from .placer import PlacerNetwork
from .profiles import profile_of
from .reader import STATED, ReaderNetwork

FRESH = 7000  # synthetic descriptions of each kit, besides the encoded ones
# Examples of each kit in a step. Few layouts are soon learnt by heart.
BY_PEOPLE, SYNTHETIC, FEW_LAYOUTS, WITH_FEW = 40, 20, 1000, (3, 10)
WITHOUT_LANGUAGE = 0.08
MAX_UNNAMED = 12


class PlacerExample(NamedTuple):
    """A layout with what the reader found in its description."""

    kit: Kit
    shapes: LayoutArrays
    entities: Ints  # of each element; -1 if the text does not name it
    said: Statements
    by_people: bool


def new_placer(kits: Sequence[Kit]) -> PlacerNetwork:
    """Labels of one rank are a family, in a kit that has ranks."""
    keys = [(kit, label.rank if kit.labels[-1].rank else label.name) for kit in kits for label in kit.labels]
    return PlacerNetwork([keys.index(key) for key in keys], len(kits))


class PlacerTask:
    """The `TrainingTask` of the placer."""

    def __init__(self, corpus: DescriptionCorpus, reader: ReaderNetwork, seed: int) -> None:
        self.corpus, self.reader, self.random = corpus, reader.eval(), random.Random(seed)
        self.rng, self.net = np.random.default_rng(seed), new_placer(corpus.kits)
        self.pools: list[tuple[list[PlacerExample], int]] = []
        self.validation_sets: dict[str, list[PlacerExample]] = {}
        for kit in corpus.kits:
            shares = WITH_FEW if len(corpus.layouts(kit, "train")) < FEW_LAYOUTS else (BY_PEOPLE, SYNTHETIC)
            mirrors = [
                (across, down) for across in (False, True) for down in (False, True)[: 1 + profile_of(kit).any_side_up]
            ]
            written = [corpus.annotated(text, *mirror) for text in corpus.by_people(kit, "train") for mirror in mirrors]
            writer = corpus.writer(kit, "train", seed + 2)
            synthetic = [*corpus.synthetic(kit, "train", reader_task.ENCODED), *(writer.write() for _ in range(FRESH))]
            self.pools += [
                (self._read(texts), n) for texts, n in zip((written, synthetic), shares, strict=True) if texts
            ]
            self.validation_sets[kit.name] = self._read(
                [corpus.annotated(text) for text in corpus.by_people(kit, "val")[:150]]
                or corpus.synthetic(kit, "tune", reader_task.VALIDATION_SIZE)
            )

    @torch.no_grad()
    def _read(self, texts: Iterable[Description]) -> list[PlacerExample]:
        examples = []
        ordered = sorted((text for text in texts if text.mentions or np.any(text.implied)), key=lambda t: -len(t.words))
        for start in range(0, len(ordered), size := 8 if ordered[0].by_people else 48):
            batch = ordered[start : start + size]
            read = reader_task.read_annotated(self.reader, batch, self.corpus)
            stated = torch.cat([part.softmax(-1) for part in read.stated.split(STATED, -1)], -1)
            for text, *found in zip(batch, read.gists, read.weights, stated, read.links.softmax(-1), strict=True):
                assert text.shapes
                count, entities = len(text.mentions), np.full(len(text.shapes.labels), -1)
                gists, weights, each, links = (part[:count].numpy() for part in found)
                named, owners = np.unique(np.array(text.owners, int), return_inverse=True)
                for number, entity in enumerate(named):
                    entities[text.entities[entity]] = number
                sentences = np.array(sentence_numbers(text.words))[[mention.word for mention in text.mentions]]
                said = (
                    statements_by_entity(gists, weights, each, links[:, :count], sentences, owners)
                    if count
                    else NO_STATEMENTS
                )
                examples.append(PlacerExample(text.kit, text.shapes, entities, said, text.by_people))
        return examples

    def backward(self) -> None:
        examples = [example for pool, count in self.pools for example in self.random.choices(pool, k=count)]
        masked = [(example, self._masked_tokens(example, self.random, varied=True)) for example in examples]
        for batch in by_length(masked, lambda pair: len(pair[1].kinds), slack=120):
            (self._losses(batch).sum() / (4 * len(examples))).backward()

    def validate(self) -> dict[str, float]:
        rng = random.Random(0)
        batches = {
            name: [(e, self._masked_tokens(e, rng, varied=False)) for e in examples]
            for name, examples in self.validation_sets.items()
        }
        return {name: float(self._losses(batch).mean()) for name, batch in batches.items()}

    def _masked_tokens(self, example: PlacerExample, rng: random.Random, varied: bool) -> PlacerTokens:
        """Some of the layout's elements, with any number of their positions masked, as decoding will meet them."""
        kit, shapes, entities, said, by_people = example
        if varied and kit.overlaps:
            shapes = shapes.jittered(rng) if by_people else shapes
        rows = reading_order(shapes.edges.round(2))
        if not profile_of(kit).implies_the_rest:  # a prompt's elements come alone, or among some that are drawn
            unnamed = rows[entities[rows] < 0].tolist()
            most = MAX_UNNAMED if kit.overlaps or len(unnamed) == len(rows) else rng.choice([0, 0, 3, MAX_UNNAMED])
            rows = rows[~np.isin(rows, rng.sample(unnamed, max(len(unnamed) - most, 0)))]
        entities = entities[rows]
        if varied and rng.random() < WITHOUT_LANGUAGE:
            entities = np.full_like(entities, -1)
        elif varied and by_people:  # the reader has seen these layouts, so their gists are too good
            noise = self.rng.normal(0, 0.3 if kit.overlaps else 0.12, said.single.shape) * (
                np.arange(said.single.shape[1]) < GIST_WIDTH
            )
            said = said._replace(single=said.single + noise.astype(np.float32))
        known = np.zeros(len(rows), bool)
        known[rng.sample(range(len(rows)), int(len(rows) * rng.random() ** 1.3))] = True
        walls = shapes.walls + self.corpus.label_count + 1, shapes.wall_edges
        kinds = shapes.labels[rows] + self.corpus.first_label(kit)
        if varied and known.any() and rng.random() < 0.05:
            kinds[rng.choice(np.flatnonzero(known))] = self.corpus.label_count
        return placer_tokens(kinds, entities, said, to_fields(shapes.edges[rows], shapes.flips[rows]), known, walls)

    def _losses(self, batch: Sequence[tuple[PlacerExample, PlacerTokens]]) -> Tensor:
        """For each masked element: the discrete head's cross-entropy and the continuous head's distance."""
        examples, tokens = zip(*batch, strict=True)
        *singles, pairs = zip(*tokens, strict=True)
        kinds, said, turns, boxes, known = map(padded, singles)
        valid = padded([np.ones(len(each), bool) for each in singles[0]])
        kit = torch.tensor([self.corpus.kits.index(example.kit) for example in examples])
        scale = torch.tensor([example.shapes.scale for example in examples], dtype=torch.float32)
        states = self.net(kinds, said, turns, boxes, known, padded(pairs, axes=2), valid, kit, scale)

        masked = valid & ~known
        state, truth = states[masked], boxes[masked]
        # The target is blurred over neighbouring bins. Flip uses the first and last bin.
        blur = torch.tensor([profile_of(e.kit).label_smoothing for e in examples])
        blur = blur[masked.nonzero()[:, 0], None] * torch.tensor([1, 1, 0.7, 0.7, 0.1])
        target = torch.softmax(
            -(((truth[..., None] * (BINS - 1) - torch.arange(BINS)) / blur[..., None]) ** 2).clamp(max=60) / 2, -1
        )
        discrete = -(target * self.net.logits(state, truth).log_softmax(-1)).sum((1, 2))
        off = self.net.regressed(state) - truth
        return (
            discrete
            + 4 * (off[:, :2].square().sum(1) + 1e-4).sqrt()
            + 2 * off[:, 2:4].abs().sum(1)
            + off[:, 4].square()
        )
