"""Cuts real pages into what the generator sees at once: a viewport's worth, with a bounded number of elements."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import tree_of

CROP = "crop"  # the `source` of a crop that is no whole screen
FEWEST, MOST = 6, 28  # elements of a whole screen
MOST_IN_CROP = 36
FILLED = 0.55  # the share of its height that a whole screen's content spans at least
SIDEBAR_ENTRIES = 6  # elements; every page of a template repeats the same long menu
DRAWN_WHOLE = {"tabs"}  # labels whose drawing includes what the page had inside them


def crops(pages: Sequence[Layout], kit: Kit, rng: random.Random) -> Iterator[Layout]:
    """Endless windows onto the pages, scrolled, zoomed and at times mirrored. Small sources are favoured."""
    pages = [_simplified(page) for page in pages if page.placed]
    sizes = Counter(page.extra.get("source") for page in pages)
    weights = [(min(len(page.elements), 120) / sizes[page.extra.get("source")] ** 0.6) ** 0.5 for page in pages]
    totals = list(itertools.accumulate(weights))
    while True:
        (page,) = rng.choices(pages, cum_weights=totals)
        if (crop := _crop(page, kit, rng)).elements:
            yield crop


def _simplified(page: Layout) -> Layout:
    tree, dropped = tree_of(page), set[int]()
    for element in page.placed:
        if element.label == "sidebar" or element.label in DRAWN_WHOLE:
            within = [e.key for e in page.placed if any(above is element for above in tree.ancestors(e))]
            dropped.update(within[SIDEBAR_ENTRIES * (element.label == "sidebar") :])
    return page.with_elements(element for element in page.placed if element.key not in dropped)


def _crop(page: Layout, kit: Kit, rng: random.Random) -> Layout:
    viewport = kit.viewport(page.width)
    assert viewport is not None
    height = round(viewport.height * (1 if rng.random() < 0.75 else rng.uniform(0.75, 1.15)))
    zoom, inset = rng.uniform(0.92, 1.1), page.width * rng.uniform(0, 0.06) * (rng.random() < 0.4)
    bottom = max(element.bounds.bottom for element in page.elements) * zoom
    if bottom < 0.6 * height:  # a lone component, which may stand anywhere on a screen
        top = -rng.uniform(0, height - bottom) * (rng.random() < 0.7)
    else:
        top = max(rng.uniform(-0.5 * height, bottom - 0.7 * height), 0)
    window, mirrored = Box(0, 0, page.width, height), rng.random() < 0.1

    seen = []
    for element in page.elements:
        x, y, width, tall = element.bounds
        if width < page.width:
            x, width = inset + x * (1 - 2 * inset / page.width), width * (1 - 2 * inset / page.width)
        box = Box(page.width - x - width if mirrored else x, y * zoom - top, width, tall * zoom)
        if (part := box.intersection(window)) and part.height >= min(0.6 * box.height, 48):
            seen.append(Element(element.label, part))
    is_whole = not top and not mirrored and FEWEST <= len(seen) <= MOST and bottom >= FILLED * height
    if len(seen) > MOST_IN_CROP:  # neighbours in the page's own order, which keeps a block together
        count = rng.randint(MOST_IN_CROP // 2, MOST_IN_CROP)
        seen = seen[(start := rng.randint(0, len(seen) - count)) : start + count]
    return Layout(page.width, height, tuple(seen), kit.name, {} if is_whole else {"source": CROP})
