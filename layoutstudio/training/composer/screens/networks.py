"""The screen composer's two networks. Each is a small transformer over phrases that MiniLM has encoded."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutstudio.engine.text.minilm import WIDTH
from layoutstudio.engine.text.screens.networks import KINDS, PhraseCues
from layoutstudio.training.composer.block import MASKED_LOGIT, ComposerBlock

HIDDEN, DEPTH = 96, 2


class PhraseTransformer(nn.Module):
    """Gives each phrase `outputs` numbers, in view of the others. Their order is not known to it."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.embed, self.norm, self.head = nn.Linear(inputs, HIDDEN), nn.LayerNorm(HIDDEN), nn.Linear(HIDDEN, outputs)
        self.blocks = nn.ModuleList(ComposerBlock(HIDDEN) for _ in range(DEPTH))

    def states(self, features: Tensor, present: Tensor) -> Tensor:
        """features: [B, N, inputs]; present: [B, N]. Gives [B, N, outputs]."""
        x, bias = self.embed(features), MASKED_LOGIT * (~present[:, None, None, :]).float()
        for block in self.blocks:
            x = block(x, bias)
        return self.head(self.norm(x))

    def scaled(self, meanings: Tensor) -> Tensor:
        """To unit variance. In training, noise stands for the phrases that nobody wrote down."""
        x = meanings * WIDTH**0.5
        return functional.dropout(x + 0.8 * torch.randn_like(x), 0.15) if self.training else x


class PhraseReader(PhraseTransformer):
    """The element predictor: which kind of thing each phrase of a description asks for."""

    def __init__(self) -> None:
        super().__init__(WIDTH + len(PhraseCues._fields), len(KINDS))

    def forward(self, meanings: Tensor, cues: Tensor, present: Tensor) -> Tensor:
        """[B, N, KINDS] logits."""
        return self.states(torch.cat([self.scaled(meanings), 8 * cues], -1), present)


class OrderPlacer(PhraseTransformer):
    """Gives each part of a screen a depth. Part i lies above part j with the chance sigmoid(depth_j - depth_i)."""

    def __init__(self) -> None:
        super().__init__(WIDTH, 1)

    def forward(self, meanings: Tensor, present: Tensor) -> Tensor:
        """[B, N, N] logits."""
        depth = self.states(self.scaled(meanings), present)
        return depth.transpose(1, 2) - depth
