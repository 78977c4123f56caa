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
from layoutstudio.engine.tokens import MAX_TOKENS, to_edges, to_numbers
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.nesting import adopt
from layoutstudio.layout.parts.samples import with_samples
from layoutstudio.layout.plan.check import faults
from layoutstudio.layout.plan.shapes import corners_of, sides
from layoutstudio.layout.plan.walls import Building
from layoutstudio.training.screens.patterns import LONG, synthetic_screens

SIZE, PLANS = 500, 300
STYLES = ("tell2design", "cubicasa5k", None)
MOST_ALIKE = 0.6
SCREENS = {(390, 844): 220, (390, 1688): 30, (820, 1180): 90, (1280, 800): 160, (1280, 2400): 20}
PRODUCTS = "Desk lamp, Wool throw, Oak stool, Stone mug, Wall clock, Linen shirt, Glass vase, Day pack, Teapot"
PRICES = "$48, $89, $120, $18, $35, $54, $26, $72, $42"
CHOICES = {
    "radio": "English, Deutsch, Español, Français, Italiano, Polski, Português, Svenska, Dansk, Suomi",
    "checkbox": "Messages, Comments, Mentions, Reminders, New followers, Weekly summary, Tips, Offers, News, Invoices",
}
# Model-written words for each pattern: its title, and what its other elements of a label say, in order.
WORDS = {
    "settings": ("Settings", {"heading": "General", "button": "Save"}),
    "people": ("Team", {"button": "Add"}),
    "grid": ("Shop", {"button": "Add to cart"}),
    "gallery": ("Photos", {"button": "Upload"}),
    "feed": ("Feed", {}),
    "dashboard": ("Dashboard", {"button": "View"}),
    "records": ("People", {"button": "Add", "input": "Search", "select": "Any role"}),
    "detail": ("Desk lamp", {"button": "Add to cart, Save", "select": "Colour", "badge": "Black, White, Brass, Green"}),
    "article": ("How we plan our week", {"heading": "Start small, Share early, Look back, Try again"}),
    "profile": ("Alex Morgan", {"button": "Edit profile", "text": "Product designer"}),
    "chat": ("Priya Shah", {"input": "Message", "text": "Is it ready?, Almost there, Send it over, On its way"}),
    "places": ("Today", {}),
}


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
        for layout in itertools.islice(
            synthetic_screens(rng, kit.name, {canvas: 1}, 34 if canvas[0] < 600 else 40), 5 * size
        ):
            if layout.extra["topic"] == "question" and layout.height > LONG:
                continue
            tokens = to_numbers(layout.elements, kit), to_edges([e.box for e in layout.elements], layout.canvas)
            if (
                len(kept) < size
                and len(layout.elements) <= MAX_TOKENS
                and all(likeness(*tokens, *other) < 0.8 for other in kept)
            ):
                kept.append(tokens)
                count += 1
                layout = adopt(layout, {element.key for element in layout.elements}, kit)
                extra = {"id": f"{layout.extra['topic'].replace('_', ' ')} {count}", "source": "synthetic"}
                yield replace(with_samples(titled(layout), kit), extra=extra)


def titled(layout):
    """Gives the elements outside the bars words that say what the screen is for."""
    topic, by_id, words = layout.extra["topic"], {element.id: element for element in layout.elements}, {}
    inside = {e.key: by_id[e.parent].label if e.parent else None for e in layout.elements}
    body = [e for e in layout.elements if inside[e.key] not in ("navbar", "sidebar", "footer")]
    title, by_label = WORDS.get(topic, (None, {}))
    headings = [e for e in body if e.label == "heading" and not e.parent and e.box.height >= 28]
    headings += [
        e for e in layout.elements if e.label == "heading" and inside[e.key] == "navbar" and layout.width < 600
    ]
    if title and headings:
        words[headings[0].key] = title
    for label, texts in by_label.items():
        keys = [
            element.key
            for element in body
            if element.label == label and element.key not in words and (label, inside[element.key]) != ("text", "row")
        ]
        words |= zip(keys, itertools.cycle(texts.split(", ")))
    products = itertools.cycle(zip(PRODUCTS.split(", "), PRICES.split(", "), strict=True))
    plans, prices = itertools.cycle(("Basic", "Plus", "Pro", "Business")), itertools.cycle(("$0", "$9", "$19", "$49"))
    benefits = itertools.cycle(("Quick setup", "Shared spaces", "Clear reports", "Safe by default", "Easy export"))
    choices = {label: itertools.cycle(texts.split(", ")) for label, texts in CHOICES.items()}
    panels = {"chart": itertools.cycle(("This week", "This year")), "table": itertools.repeat("Team")}
    for place, element in enumerate(body):
        if element.label == "image" and (topic in ("grid", "detail") or inside[element.key] == "row"):
            lines = itertools.takewhile(lambda other: other.label in ("heading", "text"), body[place + 1 :])
            words |= zip((line.key for line in lines), next(products), strict=False)
            words |= {headings[0].key: "Orders"} if topic == "people" and headings else {}
        elif element.label == "heading" and element.parent and topic in ("landing", "offers"):
            is_plan = body[place + 1].label == "heading"
            words[element.key] = next(prices if element.box.height == 44 else plans if is_plan else benefits)
        elif element.label in choices and inside[element.key] == "row":
            words[body[place + 1].key] = next(choices[element.label])
        elif element.label == "select" and body[place - 1].label == "text" and topic in ("form", "sign_in"):
            words[body[place - 1].key] = "Country"
        elif element.label in panels and element.parent:
            words[body[place - 1].key] = next(panels[element.label])

    def size(element):
        is_heading, height = element.label == "heading", element.box.height
        return (
            (16 if height < 28 else 20 if height < 32 else 24)
            if is_heading
            else 14
            if element.label == "text"
            else None
        )

    chosen = (element for element in layout.elements if element.key in words)
    layout = layout.updating(replace(e, text=words[e.key], text_size=size(e), sample=True) for e in chosen)
    name = [e for e in layout.elements if topic == "profile" and not e.parent and e.label in ("heading", "text")]
    return layout.updating(replace(element, align="center") for element in name)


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
