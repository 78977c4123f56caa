"""Examples of unequal length as tensors."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

Example = TypeVar("Example")


def padded(arrays: Sequence[np.ndarray], fill: float = 0, axes: int = 1) -> Tensor:
    """Stacks arrays whose first `axes` differ in length."""
    longest = max(1, *map(len, arrays))
    batch = np.full((len(arrays), *[longest] * axes, *arrays[0].shape[axes:]), fill, arrays[0].dtype)
    for row, array in zip(batch, arrays, strict=True):
        row[(slice(len(array)),) * axes] = array
    return torch.from_numpy(batch)


def by_length(
    examples: Sequence[Example], length: Callable[[Example], int], slack: int = 220
) -> Iterator[list[Example]]:
    """Groups that each waste at most `slack` tokens on padding."""
    group: list[Example] = []
    waste = 0
    for example in sorted(examples, key=length, reverse=True):
        waste += length(group[0]) - length(example) if group else 0
        if waste > slack:
            yield group
            group, waste = [], 0
        group.append(example)
    yield group
