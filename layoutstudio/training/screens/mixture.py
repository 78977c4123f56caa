"""What a kit with viewports is trained on: crops of real pages, mixed with synthetic screens."""

import itertools
import random
from collections.abc import Sequence

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout

from .crops import crops
from .patterns import synthetic_screens

SYNTHETIC = 0.55  # the share of the training screens


def mixture(pages: Sequence[Layout], kit: Kit, count: int, seed: int) -> list[Layout]:
    rng, synthetic = random.Random(seed), round(count * SYNTHETIC)
    real = itertools.islice(crops(pages, kit, rng), count - synthetic)
    return [*real, *itertools.islice(synthetic_screens(rng, kit.name), synthetic)]
