"""Trains the reader: batches of annotated descriptions, and a loss for each of its heads."""

import itertools
import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from layoutstudio.engine.text import facts
from layoutstudio.engine.text.facts import Amount
from layoutstudio.engine.text.features import MAX_IMPLIED, word_features

from .batches import by_length, padded
from .block import MASKED_LOGIT
from .corpus import DescriptionCorpus
from .description import ANY, UNSAID, Description
from .profiles import PLANS, profile_of
from .reader import ROUGH_BINS, STATED, ReaderLogits, ReaderNetwork

ENCODED = 2000  # synthetic descriptions of each kit whose words are encoded in context
VALIDATION_SIZE = 100
# Descriptions in a step. Fresh synthetic ones come without context, which would take longer than the step itself.
FRESH, FROM_ENCODED, OF_PLANS, OF_OTHERS = 42, 12, 2, 2


class ReaderTask:
    """The `TrainingTask` of the reader."""

    def __init__(self, corpus: DescriptionCorpus, seed: int) -> None:
        self.corpus, self.random = corpus, random.Random(seed)
        self.net = ReaderNetwork([len(kit.labels) for kit in corpus.kits])
        self.writers = [corpus.writer(kit, "train", seed + 1) for kit in corpus.kits]
        self.encoded = [text for kit in corpus.kits for text in corpus.synthetic(kit, "train", ENCODED)]
        written = [text for kit in corpus.kits for text in (*corpus.by_people(kit, "train"), *corpus.loose(kit))]
        self.plans = [text for text in written if profile_of(text.kit) is PLANS]
        self.others = [text for text in written if profile_of(text.kit) is not PLANS]
        self.validation_sets = {
            "synthetic": [text for kit in corpus.kits for text in corpus.synthetic(kit, "tune", VALIDATION_SIZE)],
            "people": [corpus.annotated(text) for kit in corpus.kits for text in corpus.by_people(kit, "val")[:40]],
        }

    def backward(self) -> None:
        fresh = [self.random.choice(self.writers).write() for _ in range(FRESH)]
        written = [*self.random.sample(self.plans, OF_PLANS), *self.random.sample(self.others, OF_OTHERS)]
        annotated = [self.corpus.annotated(text, *(self.random.random() < 0.5 for _ in "xy")) for text in written]
        for texts in by_length([*fresh, *self.random.sample(self.encoded, FROM_ENCODED), *annotated], _length):
            (torch.stack(list(self._losses(texts).values())).sum() / 200).backward()

    def validate(self) -> dict[str, float]:
        figures: dict[str, float] = {}
        for name, examples in self.validation_sets.items():
            mentions = sum(len(text.mentions) for text in examples)
            for losses in map(self._losses, by_length(examples, _length)):
                for term, loss in losses.items():
                    figures[f"{name} {term}"] = figures.get(f"{name} {term}", 0) + float(loss) / mentions
        return figures

    def _losses(self, texts: Sequence[Description]) -> dict[str, Tensor]:
        """Each a sum over the batch."""
        read = read_annotated(self.net, texts, self.corpus)
        count = read.amounts.shape[1]
        fields = ("amount", "definite", "across", "down", "size", "numeral")
        rows = [[[getattr(m, field) for field in fields] for m in text.mentions] for text in texts]
        amount, definite, *stated, numeral = padded([np.reshape(r, (-1, 6)).astype(int) for r in rows], ANY).unbind(-1)
        labels, links = np.ones(read.labels.shape, bool), np.full((len(texts), count, count), ANY)
        earlier, implied = np.ones((len(texts), count, count), bool), np.full(read.implied.shape[:2], -1)
        for row, text in enumerate(texts):
            first, size, said = self.corpus.first_label(text.kit), len(text.kit.labels), len(text.mentions)
            labels[row, : len(text.words), 1:] = False
            for mention in text.mentions:
                labels[row, mention.word, 0] = False
                labels[row, mention.word, 1 + first : 1 + first + size] = mention.labels >> np.arange(size) & 1
            links[row, :said, :said] = UNSAID
            for pair, allowed in text.links.items():
                links[row, *pair] = allowed
            earlier[row, :said, :said] = _antecedents(text)
            earlier[row, :said, said:] = False
            if text.implied is not None:
                implied[row, first : first + size] = text.implied.clip(max=MAX_IMPLIED)
        counted = (amount == 1 << Amount.NUMBERED) & (numeral >= 0)
        return {
            "labels": _allowed_answer_loss(read.labels, torch.from_numpy(labels)),
            "counts": _allowed_answer_loss(read.amounts, amount)
            + functional.cross_entropy(read.numerals[counted], numeral[counted], reduction="sum"),
            "definite": _allowed_answer_loss(read.definite, definite) / 2,
            "places": sum(map(_allowed_answer_loss, read.stated.split(STATED, -1), stated), torch.zeros(())),
            "same": _allowed_answer_loss(read.earlier, torch.from_numpy(earlier)),
            "links": _allowed_answer_loss(read.links, torch.from_numpy(links)),
            "implied": functional.cross_entropy(
                read.implied.mT, torch.from_numpy(implied), ignore_index=-1, reduction="sum"
            )
            / 3,
            "boxes": self._box_loss(read, texts),
        }

    def _box_loss(self, read: ReaderLogits, texts: Sequence[Description]) -> Tensor:
        """An entity's gist must tell roughly where it is and how large, however the text put that."""
        rows, members, boxes = [], [], []
        for row, text in enumerate(texts):
            owners = np.pad(text.owners, (0, read.gists.shape[1] - len(text.mentions)), constant_values=-1)
            for number, entity in enumerate(text.entities):
                if text.shapes and entity and number in owners:
                    edges = text.shapes.edges[self.random.choice(entity)]
                    rows.append(row)
                    members.append(owners == number)
                    boxes.append([*facts.centres(edges), *np.sqrt(edges[2:] - edges[:2])])
        if not rows:
            return torch.zeros(())
        shares = torch.softmax(read.weights[rows] + torch.from_numpy(~np.array(members)) * MASKED_LOGIT, -1)
        logits = self.net.rough_box(3 * (shares[..., None] * read.gists[rows]).sum(1)).unflatten(-1, (4, ROUGH_BINS))
        target = torch.softmax(
            -((torch.tensor(boxes)[..., None] * ROUGH_BINS - 0.5 - torch.arange(ROUGH_BINS)) ** 2) * 2, -1
        )
        # Only people's descriptions say much that the other heads do not read.
        weight = torch.tensor([1 if texts[row].by_people else 0.15 for row in rows])
        return -(weight[:, None, None] * target * logits.log_softmax(-1)).sum().float() / 2


def read_annotated(net: ReaderNetwork, texts: Sequence[Description], corpus: DescriptionCorpus) -> ReaderLogits:
    """Runs the reader with the marked mentions in place of those that it finds."""
    words = [word_features(text.words, corpus.encoder) for text in texts]
    context = [
        0 * w.alone if t.context is None else t.context.astype(np.float32) for t, w in zip(texts, words, strict=True)
    ]
    return net(
        padded(context),
        *(padded(part) for part in zip(*words, strict=True)),
        padded([np.ones(len(text.words), bool) for text in texts]),
        torch.tensor([corpus.kits.index(text.kit) for text in texts]),
        padded([np.array([mention.word for mention in text.mentions], np.int64) for text in texts]),
    )


def _length(text: Description) -> int:
    return len(text.words)


def _antecedents(text: Description) -> np.ndarray:
    """[M, M] the earlier mentions that may name the same entity, or else the mention itself."""
    allowed, owners = np.zeros((len(text.mentions),) * 2, bool), text.owners
    for j, i in itertools.combinations(range(len(owners)), 2):
        allowed[i, j] = owners[i] == owners[j] or text.mentions[i].entities >> owners[j] & 1
    return allowed | np.diag(~allowed.any(1))


def _allowed_answer_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """-log of the probability of the allowed answers, which are flags or bits."""
    if allowed.dtype != torch.bool:
        allowed = (allowed[..., None] >> torch.arange(logits.shape[-1]) & 1).bool()
    rows = ~allowed.all(-1)
    return -(logits[rows].log_softmax(-1) + ~allowed[rows] * MASKED_LOGIT).logsumexp(-1).sum()
