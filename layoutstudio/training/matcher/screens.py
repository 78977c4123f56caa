"""What the screen matcher learns from: whole screens, and blocks on a canvas of their own size."""

import itertools
import random
from collections.abc import Sequence

from layoutstudio.layout.blocks import blocks_in
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.patterns import all_patterns, build_pattern
from layoutstudio.training.screens.mixture import mixture

from .data import MAX_GRAPH_NODES


def screens_and_blocks(pages: Sequence[Layout], kit: Kit, count: int, seed: int) -> list[Layout]:
    """Up to `count` layouts: windows onto the pages, synthetic screens, and containers cut out of the pages."""
    blocks: dict[tuple[object, ...], Layout] = {}
    for page in pages:
        for block in blocks_in(page, MAX_GRAPH_NODES):
            blocks.setdefault((round(block.width / 100), *(e.label for e in block.elements)), block)
    chosen = random.Random(seed).sample(list(blocks.values()), min(len(blocks), count // 3))
    return [*chosen, *mixture(pages, kit, count - len(chosen), seed)]


def built_patterns(kit: Kit) -> list[Layout]:
    """Every pattern at the width of each viewport."""
    pairs = itertools.product(all_patterns(), kit.viewports)
    return [build_pattern(pattern, viewport.width) for pattern, viewport in pairs]
