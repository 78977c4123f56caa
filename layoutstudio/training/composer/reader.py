"""The element predictor. It finds the words that name elements, and reads their number, place and relations."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutstudio.engine.text.facts import Amount, Relation, SizeClass, Third
from layoutstudio.engine.text.features import GIST_WIDTH, MAX_IMPLIED
from layoutstudio.engine.text.minilm import WIDTH as ENCODED

from .block import MASKED_LOGIT, ComposerBlock

WIDTH, DEPTH, PAIR_WIDTH = 128, 4, 64
ROUGH_BINS = 8
MAX_MENTION_DISTANCE = 6  # mentions further apart than this are equally far
STATED = (len(Third), len(Third), len(SizeClass))
# How fast each head's attention fades with each word backward and forward, and on leaving the sentence.
ATTENTION_DECAY = ((0.2, 3, 1), (3, 0.2, 1), (0.4, 0.4, 2), (0.03, 0.03, 0))


class ReaderLogits(NamedTuple):
    """Logits, but for the gists and their weights."""

    labels: Tensor  # [B, T, 1 + L] the first is "names nothing"
    implied: Tensor  # [B, L, 1 + MOST_IMPLIED]
    amounts: Tensor  # [B, M, Amount]
    numerals: Tensor  # [B, M, T]
    definite: Tensor  # [B, M, 2]
    stated: Tensor  # [B, M, sum(STATED)]
    earlier: Tensor  # [B, M, M] which earlier mention names the same entity; itself if none does
    links: Tensor  # [B, M, M, Relation]
    gists: Tensor  # [B, M, GIST]
    weights: Tensor  # [B, M] how much each mention's gist counts among those of its entity


class ReaderNetwork(nn.Module):
    """A transformer over a description's words, with a head for each property of a mention."""

    def __init__(self, label_counts: Sequence[int]) -> None:
        """`label_counts` has the number of labels of each kit. They are numbered through, kit after kit."""
        super().__init__()
        owners = torch.repeat_interleave(torch.arange(len(label_counts)), torch.tensor(label_counts))
        foreign = functional.pad(owners != torch.arange(len(label_counts))[:, None], (1, 0))
        self.foreign: Tensor
        self.register_buffer("foreign", foreign * MASKED_LOGIT)
        self.from_context, self.from_alone = nn.Linear(ENCODED, WIDTH), nn.Linear(ENCODED, WIDTH)
        self.from_numbers, self.kits = nn.Linear(2, WIDTH), nn.Embedding(len(label_counts), WIDTH)
        nn.init.normal_(self.kits.weight, std=0.2)
        self.neighbours = nn.Parameter(torch.randn(DEPTH, 2, WIDTH) * 0.25)
        self.blocks = nn.ModuleList(ComposerBlock(WIDTH) for _ in range(DEPTH))
        self.norm = nn.LayerNorm(WIDTH)
        self.label_head, self.salience = nn.Linear(WIDTH, 1 + len(owners)), nn.Linear(WIDTH, 1)
        self.implied_head = nn.Sequential(
            nn.Linear(WIDTH + len(owners), 48), nn.ReLU(), nn.Linear(48, len(owners) * (1 + MAX_IMPLIED))
        )
        self.mention_head = nn.Linear(WIDTH, len(Amount) + 2 + sum(STATED) + GIST_WIDTH + 1)
        self.seeker, self.numeral = nn.Linear(WIDTH, 32), nn.Linear(WIDTH, 32)
        self.sides = nn.Linear(WIDTH, 4 * PAIR_WIDTH)
        self.apart, self.alike = nn.Embedding(2 * MAX_MENTION_DISTANCE + 1, PAIR_WIDTH), nn.Linear(6, PAIR_WIDTH)
        self.pair_head = nn.Sequential(
            nn.ReLU(), nn.Linear(PAIR_WIDTH, PAIR_WIDTH), nn.ReLU(), nn.Linear(PAIR_WIDTH, 1 + len(Relation))
        )
        self.rough_box = nn.Linear(GIST_WIDTH, 4 * ROUGH_BINS)  # only trains the gists

    def forward(
        self, context: Tensor, alone: Tensor, numbers: Tensor, places: Tensor, valid: Tensor, kit: Tensor, at: Tensor
    ) -> ReaderLogits:
        """The first four are [B, T, ...], as in `WordFeatures`. `at` [B, M] has the words to take for mentions."""
        x = self.from_context(context) + 2 * self.from_alone(alone) + self.from_numbers(numbers)
        x = functional.dropout(x, 0.1, self.training) + self.kits(kit)[:, None]
        steps, sentence = torch.arange(x.shape[1], device=x.device), places[..., 0]
        ahead, elsewhere = (steps - steps[:, None]).float(), (sentence[:, None] != sentence[..., None]).float()
        bias = torch.stack(
            [
                -(back * (-ahead).relu() + on * ahead.relu()).clamp(max=30) - out * elsewhere
                for back, on, out in ATTENTION_DECAY
            ],
            1,
        )
        bias = bias + (~valid * MASKED_LOGIT)[:, None, None]
        for block, (before, after) in zip(self.blocks, self.neighbours, strict=True):
            padded = functional.pad(x * valid[..., None], (0, 0, 1, 1))
            x = block(x + before * padded[:, :-2] + after * padded[:, 2:], bias)
        x = self.norm(x)

        labels = self.label_head(x) + self.foreign[kit][:, None]
        named = labels.detach().softmax(-1)[..., 1:] * valid[..., None]
        whole = (torch.softmax(self.salience(x) + (~valid * MASKED_LOGIT)[..., None], 1) * x).sum(1)
        implied = self.implied_head(torch.cat([whole, 3 * named.amax(1)], -1)).unflatten(-1, (-1, 1 + MAX_IMPLIED))

        mentions = _taken(x, at)
        amounts, definite, stated, gists, weights = self.mention_head(mentions).split(
            [len(Amount), 2, sum(STATED), GIST_WIDTH, 1], -1
        )
        offset = (steps - at[..., None]).float()
        numerals = (
            self.seeker(mentions) @ self.numeral(x).transpose(1, 2) / 6 - 0.6 * offset.abs() - (offset > 0).float()
        )
        numerals = numerals + (1 - numbers[:, None, :, 0]) * MASKED_LOGIT
        earlier, links = self._pairs(mentions, _taken(named, at), places, at)
        return ReaderLogits(
            labels, implied, amounts, numerals, definite, stated, earlier, links, gists.tanh(), weights[..., 0]
        )

    def _pairs(self, mentions: Tensor, named: Tensor, places: Tensor, at: Tensor) -> tuple[Tensor, Tensor]:
        order = torch.arange(at.shape[1], device=at.device)
        # The same sentence, and the same word at, before and after both: "bedroom 2" is not "bedroom 1".
        around = functional.pad(places, (0, 0, 1, 1))
        marks = torch.cat([_taken(places, at), _taken(around, at)[..., 1:], _taken(around, at + 2)[..., 1:]], -1)
        distance = (at[:, None] - at[..., None]).abs().float().log1p() / 2
        clues = [(marks[:, None] == marks[:, :, None]).float(), torch.stack([named @ named.mT, distance], -1)]
        a, b, c, d = self.sides(mentions).chunk(4, -1)
        pairs = a[:, :, None] + b[:, None] + c[:, :, None] * d[:, None] + 2 * self.alike(torch.cat(clues, -1))
        logits = self.pair_head(
            pairs
            + self.apart(
                (order - order[:, None]).clamp(-MAX_MENTION_DISTANCE, MAX_MENTION_DISTANCE) + MAX_MENTION_DISTANCE
            )
            / 2
        )
        return logits[..., 0] + (order > order[:, None]) * MASKED_LOGIT, logits[..., 1:]


def _taken(x: Tensor, at: Tensor) -> Tensor:
    return x.gather(1, at[..., None].expand(-1, -1, x.shape[-1]))
