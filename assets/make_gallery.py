"""Makes the starter gallery: python assets/make_gallery.py screen ui document floorplan

The screens are the pattern library's, at three widths, and synthetic ones. The other kits' are sampled.
"""

import itertools
import math
import random
import sys
from dataclasses import replace

import numpy as np
import shapely

import layoutstudio
from layoutstudio.engine import verbs
from layoutstudio.engine.boxes import likeness, lines
from layoutstudio.engine.generation import complete
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.tokens import to_edges, to_numbers
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.nesting import adopt
from layoutstudio.layout.parts.samples import with_samples
from layoutstudio.layout.plan.check import Strictness, faults
from layoutstudio.layout.plan.shapes import corners_of, sides
from layoutstudio.layout.plan.walls import Building
from layoutstudio.training.screens.library import library_screens
from layoutstudio.training.screens.patterns import synthetic_screens

SIZE, PLANS, SYNTHETIC = 500, 300, 320
STYLES = ("tell2design", "cubicasa5k", None)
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


def outline(rng):
    """A rectangle with up to three corners notched, and sometimes a bay."""
    width, height = (rng.uniform(6.5, 14), rng.uniform(6.5, 11))[:: rng.choice((1, -1))]
    shape = shapely.box(0, 0, width, height)
    for x, y in rng.permutation([(0, 0), (width, 0), (width, height), (0, height)])[: rng.integers(0, 4)]:
        across, down = rng.uniform(0.12, 0.42, 2) * (width, height)
        shape -= shapely.box(x - across, y - down, x + across, y + down)
    if rng.random() < 0.4:
        shape |= shapely.box(width / 2 - rng.uniform(0.5, 2), height / 2, width / 2 + rng.uniform(1.5, 2), height + 1.4)
    return corners_of(shapely.set_precision(shape, 0.1))


def plans(kit):
    """Those that pass the check and have a bedroom, a bathroom and a kitchen."""
    rng, count = np.random.default_rng(0), 0
    while count < PLANS:
        corners = layoutstudio.Element().shaped(outline(rng)).polygon
        if min(math.dist(*side) for side in sides(corners)) < 0.8:
            continue
        empty = layoutstudio.Layout(*layoutstudio.Box.of(corners)[2:], kit=kit.name, units="m", outline=corners)
        (layout,) = layoutstudio.complete(
            replace(empty, extra={"style": STYLES[count % len(STYLES)]}), seed=rng.integers(2**31)
        )
        if {"bedroom", "bathroom", "kitchen"} <= {room.label for room in layout.elements} and not faults(
            Building(layout, kit), Strictness.SKETCH
        ):
            count += 1
            yield replace(layout, extra={"id": f"generated {count}", "source": "generated"})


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


def screens(kit):
    """Completion adapts these as well. The synthetic ones add sizes and spacings that the library's few lack."""
    presets = {(viewport.width, viewport.height) for viewport in kit.viewports}
    synthetic = (each for each in synthetic_screens(random.Random(0), kit.name) if each.canvas[2:] in presets)
    numbered = (
        replace(with_samples(layout, kit), extra={"id": f"synthetic {number}", "source": "synthetic"})
        for number, layout in zip(range(1, SYNTHETIC + 1), synthetic, strict=False)
    )
    for layout in itertools.chain(library_screens(kit), numbered):
        yield adopt(layout, {element.key for element in layout.elements}, kit)


if __name__ == "__main__":
    GALLERY.mkdir(exist_ok=True)
    tidy = replace(complete.BATCH.first, temperature=0.6, noise_scale=0.7)  # tidy before varied
    verbs.BATCH, complete.CANDIDATES = complete.BATCH._replace(first=tidy), 2
    for kit in map(find_kit, sys.argv[1:]):
        layoutstudio.write(
            GALLERY / f"{kit.name}.jsonl.gz", (plans if kit.tiles else screens if kit.viewports else gallery)(kit)
        )
