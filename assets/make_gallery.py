"""Makes the starter gallery with the shipped generators: python assets/make_gallery.py"""

from dataclasses import replace

import numpy as np

import layoutstudio
from layoutstudio.engine import complete
from layoutstudio.engine.boxes import likeness, lines
from layoutstudio.engine.indexing import GALLERY
from layoutstudio.engine.tokens import to_edges, to_numbers
from layoutstudio.layout.kit import find_kit

KITS, SIZE = ("ui", "document"), 500
MOST_ALIKE = 0.6


def is_clean(edges):
    """It has some substance, reaches down the canvas, and its elements line up with each other in several ways."""
    lined_up = ((np.abs(lines(edges)[:, None] - lines(edges)) < 1e-6).sum(1) > 1).sum(1)
    return (
        5 <= len(edges) <= 18
        and edges[:, 3].max() - edges[:, 1].min() > 0.55
        and lined_up.mean() >= 2.8
        and lined_up.min() >= 1
    )


def gallery(kit):
    empty, kept = layoutstudio.Layout(kit.presets[0].width, kit.presets[0].height, kit=kit.name), []
    for seed in range(100 * SIZE):
        (layout,) = layoutstudio.complete(empty, seed=seed)
        tokens = to_numbers(layout.elements, kit), to_edges([element.box for element in layout.elements], layout.canvas)
        if is_clean(tokens[1]) and all(likeness(*tokens, *other) < MOST_ALIKE for other in kept):
            kept.append(tokens)
            yield replace(layout, extra={"id": f"generated {len(kept)}", "source": "generated"})
        if len(kept) == SIZE:
            return


if __name__ == "__main__":
    GALLERY.mkdir(exist_ok=True)
    complete.SCHEDULE, complete.CANDIDATES = replace(complete.SCHEDULE, heat=0.6, calm=0.7), 2  # tidy before varied
    for name in KITS:
        layoutstudio.write(GALLERY / f"{name}.jsonl.gz", gallery(find_kit(name)))
