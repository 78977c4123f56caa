"""SR-BERT: a transformer over one token an element, which predicts the positions that are masked."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from layoutstudio.engine.text.features import BINS, FIELDS, MAX_TURNS, PAIR_FEATURES, STATEMENT_WIDTH
from layoutstudio.engine.tokens import ENTRANCE

from .block import HEADS, MASKED_LOGIT, ComposerBlock

WIDTH, DEPTH = 128, 5
OCTAVES = 5
MESSAGE = 1 + FIELDS + 2 * 2 * 3


def fourier_features(values: Tensor, octaves: int) -> Tensor:
    angles = (values[..., None] * (math.pi * 2.0 ** torch.arange(octaves))).flatten(-2)
    return torch.cat([angles.sin(), angles.cos()], -1)


class PlacerNetwork(nn.Module):
    """SR-BERT's network, with its discrete and its continuous head."""

    def __init__(self, families: Sequence[int], kits: int) -> None:
        """`families` has a number for each label. Those that share one, such as all hats, share an embedding too."""
        super().__init__()
        others = max(families) + 1 + torch.arange(ENTRANCE + 2)  # a box without a label, the walls and the door
        self.family_of: Tensor
        self.register_buffer("family_of", torch.cat([torch.tensor(families), others]))
        self.kinds, self.families = (nn.Embedding(len(self.family_of), WIDTH) for _ in range(2))
        self.kits, self.turns = nn.Embedding(kits, WIDTH), nn.Embedding(MAX_TURNS**2, WIDTH)
        for table, spread in ((self.kinds, 0.3), (self.families, 0.4), (self.kits, 0.2), (self.turns, 0.1)):
            nn.init.normal_(table.weight, std=spread)
        self.from_box, self.from_scale = nn.Linear(1 + FIELDS + 16 * OCTAVES, WIDTH), nn.Linear(2, WIDTH)
        self.from_text, self.from_partners = (
            nn.Linear(STATEMENT_WIDTH, WIDTH),
            nn.Linear(PAIR_FEATURES * MESSAGE, WIDTH),
        )
        self.attention = nn.Linear(PAIR_FEATURES + 3, DEPTH * HEADS)
        self.blocks = nn.ModuleList(ComposerBlock(WIDTH) for _ in range(DEPTH))
        self.norm = nn.LayerNorm(WIDTH)
        # The discrete head decides x, y, width, height and flip in turn, each knowing those before.
        self.decided = nn.ModuleList(nn.Linear(2 * OCTAVES, WIDTH) for _ in range(FIELDS - 1))
        self.discrete = nn.ModuleList(_head(BINS) for _ in range(FIELDS))
        self.continuous = _head(FIELDS)

    def forward(
        self,
        kinds: Tensor,
        said: Tensor,
        turns: Tensor,
        boxes: Tensor,
        known: Tensor,
        pairs: Tensor,
        valid: Tensor,
        kit: Tensor,
        scale: Tensor,
    ) -> Tensor:
        """The first six are [B, N, ...], as in `features.PlacerTokens`. Gives each token's state, [B, N, WIDTH]."""
        shown, half = known[..., None].float(), boxes[..., 2:4].square() / 2
        lines = torch.cat([boxes[..., :4], boxes[..., :2] - half, boxes[..., :2] + half], -1)
        plain = torch.cat([shown, 2 * boxes - 1], -1) * shown
        x = (
            self.kinds(kinds)
            + self.families(self.family_of[kinds])
            + self.turns(turns[..., 0] * MAX_TURNS + turns[..., 1])
        )
        x = (
            x
            + self.from_box(torch.cat([2 * plain, fourier_features(lines, OCTAVES) * shown], -1))
            + 2 * self.from_text(said)
        )
        x = x + (self.kits(kit) + self.from_scale(scale))[:, None]

        # Each token is told where those are that the text relates it to, and attends to them and to near ones.
        partners = (
            pairs.mT @ torch.cat([plain, fourier_features(boxes[..., :2], 3) * shown], -1)[:, None]
        )  # [B, N, PAIR, MESSAGE]
        x = x + 3 * self.from_partners((partners / partners[..., :1].clamp(min=1)).flatten(2))
        both = shown[:, None] * shown[:, :, None]
        apart = (boxes[:, None, :, :2] - boxes[:, :, None, :2]).abs() - half[:, None] - half[:, :, None]
        bias = 6 * self.attention(torch.cat([pairs, both * apart.clamp(min=0) * 2, both], -1)).permute(0, 3, 1, 2)
        for block, own in zip(
            self.blocks, (bias + (~valid * MASKED_LOGIT)[:, None, None]).split(HEADS, 1), strict=True
        ):
            x = block(x, own)
        return self.norm(x)

    def logits(self, state: Tensor, boxes: Tensor) -> Tensor:
        """[..., FIELDS, BINS] for each field, given the true values of those before it."""
        found = []
        for field, head in enumerate(self.discrete):
            found.append(head(state))
            state = self._knowing(state, field, boxes[..., field])
        return torch.stack(found, -2)

    def drawn(self, state: Tensor, nudges: Tensor) -> tuple[Tensor, Tensor]:
        """Each field's best bin once `nudges` are added, and the [..., FIELDS, BINS] log-probabilities."""
        values, chances = [], []
        for field, head in enumerate(self.discrete):
            chances.append(head(state).log_softmax(-1))
            values.append((chances[-1] + nudges[..., field, :]).argmax(-1) / (BINS - 1))
            state = self._knowing(state, field, values[-1])
        return torch.stack(values, -1), torch.stack(chances, -2)

    def regressed(self, state: Tensor) -> Tensor:
        return 0.5 + self.continuous(state) / 4

    def _knowing(self, state: Tensor, field: int, value: Tensor) -> Tensor:
        return state + self.decided[field](fourier_features(value[..., None], OCTAVES)) if field < FIELDS - 1 else state


def _head(outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, outputs))
