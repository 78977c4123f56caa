"""What a kit with viewports is trained on: crops of real pages and of the pattern library, and synthetic screens."""

import itertools
import random
from collections.abc import Sequence

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout

from .crops import crops
from .library import library_blocks, library_screens
from .patterns import synthetic_screens

SYNTHETIC, LIBRARY = 0.4, 0.18  # shares of the training screens; the rest are crops of real pages


def mixture(pages: Sequence[Layout], kit: Kit, count: int, seed: int) -> list[Layout]:
    rng, library = random.Random(seed), [*library_screens(kit), *library_blocks(kit)]
    sources = (
        (crops(pages, kit, rng), 1 - SYNTHETIC - LIBRARY),
        (crops(library, kit, rng), LIBRARY),
        (synthetic_screens(rng, kit.name), SYNTHETIC),
    )
    return [layout for source, share in sources for layout in itertools.islice(source, round(count * share))]
