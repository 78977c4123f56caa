"""Makes the starter gallery: python assets/make_gallery.py screen ui document floorplan

The screens are synthetic, from the patterns that their generator was trained on. The others are sampled.
"""

import itertools
import math
import random
import sys
from dataclasses import replace

import numpy as np
import shapely

import layoutstudio
from layoutstudio.engine.boxes import likeness, lines
from layoutstudio.engine.generation import complete
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.tokens import to_edges, to_numbers
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.nesting import adopt
from layoutstudio.layout.parts.samples import with_samples
from layoutstudio.layout.plan.check import faults
from layoutstudio.layout.plan.shapes import corners_of, sides
from layoutstudio.layout.plan.walls import Building
from layoutstudio.training.screens.patterns import synthetic_screens

SIZE, PLANS = 500, 300
STYLES = ("tell2design", "cubicasa5k", None)
MOST_ALIKE = 0.6
SCREENS = {(390, 844): 220, (390, 1688): 30, (820, 1180): 90, (1280, 800): 160, (1280, 2400): 20}
TITLES = {
    "settings": "Settings", "people": "Messages", "grid": "Shop", "gallery": "Photos", "feed": "Feed",
    "dashboard": "Dashboard", "records": "Orders", "profile": "Alex Morgan", "chat": "Priya Shah", "places": "Today",
}  # fmt: skip
PRODUCTS = (
    ("Desk lamp", "$48"), ("Wool throw", "$89"), ("Oak stool", "$120"), ("Stone mug", "$18"),
    ("Wall clock", "$35"), ("Linen shirt", "$54"), ("Glass vase", "$26"), ("Day pack", "$72"),
)  # fmt: skip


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
            Building(layout, kit)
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
    """With parents and sample words. Completion adapts these, so every preset's shape is among them."""
    rng, count = random.Random(0), 0
    for canvas, size in SCREENS.items():
        kept = []
        for layout in itertools.islice(synthetic_screens(rng, kit.name, {canvas: 1}), 5 * size):
            tokens = to_numbers(layout.elements, kit), to_edges([e.box for e in layout.elements], layout.canvas)
            if len(kept) < size and all(likeness(*tokens, *other) < 0.8 for other in kept):
                kept.append(tokens)
                count += 1
                layout = adopt(layout, {element.key for element in layout.elements}, kit)
                extra = {"id": f"{layout.extra['topic'].replace('_', ' ')} {count}", "source": "synthetic"}
                yield replace(with_samples(titled(layout), kit), extra=extra)


def titled(layout):
    """The first heading says what the screen is for, and the words under a product's picture are its name and price."""
    topic, changed = layout.extra["topic"], []
    headings = [element for element in layout.elements if element.label == "heading"]
    bars = {element.id for element in layout.elements if element.label == "navbar" and layout.width < 600}
    if topic in TITLES and (title := next((e for e in headings if e.parent is None or e.parent in bars), None)):
        changed.append(replace(title, text=TITLES[topic], text_size=20 if title.box.height < 32 else 24, sample=True))
    pictures = [element for element in layout.elements if element.label == "image" and topic in ("grid", "detail")]
    for picture, product in zip(pictures, itertools.cycle(PRODUCTS)):
        after = layout.elements[layout.elements.index(picture) + 1 :]
        changed += [replace(e, text=text, sample=True) for e, text in zip(after, product, strict=False)]
    sizes = {"text": 14, "heading": 16 if topic == "grid" else 24}
    return layout.updating(replace(e, text_size=e.text_size or sizes[e.label]) for e in changed)


if __name__ == "__main__":
    GALLERY.mkdir(exist_ok=True)
    complete.FIRST_SCHEDULE, complete.CANDIDATES = (
        replace(complete.FIRST_SCHEDULE, temperature=0.6, noise_scale=0.7),
        2,
    )  # tidy before varied
    for kit in map(find_kit, sys.argv[1:]):
        layoutstudio.write(
            GALLERY / f"{kit.name}.jsonl.gz", (plans if kit.tiles else screens if kit.viewports else gallery)(kit)
        )
