"""The transformer block of both networks."""

import torch
from torch import Tensor, nn
from torch.nn import functional

HEADS = 4
MASKED_LOGIT = -1e4  # added to the logits of what must not be chosen


class ComposerBlock(nn.Module):
    """A pre-norm transformer block whose attention takes an additive bias."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.before_attention, self.before_mlp = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 3 * width), nn.Linear(3 * width, width)
        nn.init.zeros_(self.out.weight)
        nn.init.zeros_(self.down.weight)

    def forward(self, x: Tensor, bias: Tensor) -> Tensor:
        """x: [B, N, width]; bias: [B, HEADS, N, N], added to the attention's logits."""
        q, k, v = self.qkv(self.before_attention(x)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        if self.training and not bias.requires_grad:  # a fused kernel, which gives the bias no gradient
            mixed = functional.scaled_dot_product_attention(q, k, v, bias)
        else:
            mixed = torch.softmax(q * q.shape[-1] ** -0.5 @ k.transpose(-1, -2) + bias, -1) @ v
        x = x + self.out(mixed.transpose(1, 2).flatten(2))
        return x + self.down(functional.relu(self.up(self.before_mlp(x))))
