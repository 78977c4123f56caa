"""Measures describing: the figures in docs/describing.md.

    python benchmarks/describing.py wording DATA     do short prompts in held-out phrasings come true?
    python benchmarks/describing.py table DATA       SR-BERT's table, on scenes
    python benchmarks/describing.py speed DATA       a warm prompt beside a completion

DATA holds a folder for each kit, with train.jsonl.gz and val.jsonl.gz.
"""

import itertools
import statistics
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely
import typer

import layoutstudio
from layoutstudio import compose, formats
from layoutstudio.engine.generation.generator import has_generator
from layoutstudio.engine.text import facts
from layoutstudio.engine.text.boxes import BoxComposition
from layoutstudio.engine.text.decoding import Decoding, Head, decode
from layoutstudio.engine.text.encoder import load_encoder
from layoutstudio.engine.text.facts import Relation
from layoutstudio.engine.text.features import from_fields
from layoutstudio.engine.text.placement import PlacementProblem
from layoutstudio.engine.tokens import to_edges
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.model import FRONT_DOOR, Element, Layout
from layoutstudio.training.composer.description import Description, LayoutArrays
from layoutstudio.training.composer.synthetic import DescriptionWriter
from layoutstudio.training.composer.wording import load_wording

app = typer.Typer(add_completion=False, help=__doc__)
MOST_MATCHINGS = 5000


def real_layouts(data: Path, kit: str) -> list[Layout]:
    found = formats.read_with_places(data / kit / "val.jsonl.gz")
    return [layout for _, layout in found if 0 < len(layout.elements) <= 25]


def emptied(layout: Layout) -> Layout:
    doors = tuple(opening for opening in layout.openings if opening.label == FRONT_DOOR)
    return replace(layout, elements=(), openings=doors, text=None)


def prompts(data: Path, name: str, split: str, count: int) -> list[tuple[Layout, Description]]:
    """Synthetic descriptions of up to four things, each with the empty canvas or outline that it was written for."""
    kit, layouts = find_kit(name), real_layouts(data, name)
    fillers = load_encoder().common_words()[1500:3000:7]
    writer = DescriptionWriter(kit, [LayoutArrays.of(layout, kit) for layout in layouts], split, fillers, seed=1)
    chosen = itertools.islice(itertools.cycle(zip(layouts, writer.layouts, strict=True)), count)
    return [(emptied(layout), writer.describe(shapes, most=4)) for layout, shapes in chosen]


def held(text: Description, answer: Layout) -> Counter:
    """How many counts, places and relations the text states, and how many of them hold in the answer.

    A statement about several elements holds if it does for all. Where two things share a label, the answer's elements
    are dealt to them in the way that makes most statements hold. One about a missing element does not hold.
    """
    rows = {n: [i for i, e in enumerate(answer.elements) if e.label == name] for n, name in enumerate(text.kit.names)}
    labels = {owner: m.labels.bit_length() - 1 for m, owner in zip(text.mentions, text.owners, strict=True)}
    stated = Counter()
    for entity, label in labels.items():
        stated[label] += len(text.entities[entity])
    edges = to_edges([element.bounds for element in answer.elements], answer.frame)
    thirds, holds = facts.thirds(edges), facts.relations(edges)
    if text.kit.tiles:  # rooms are beside each other only if they share a wall
        rooms = np.array([shapely.Polygon(element.corners) for element in answer.elements], object)
        holds[..., Relation.BESIDE] = shapely.dwithin(rooms[:, None], rooms, 0.01)
    places = [(o, m) for m, o in zip(text.mentions, text.owners, strict=True) if m.across > 1 or m.down > 1]
    links = [(text.owners[a], text.owners[b], bits.bit_length() - 1) for (a, b), bits in text.links.items()]

    def score(cast: dict[int, list[int]]) -> tuple[int, int]:
        def there(row: int, mention) -> bool:
            return all(
                bits == 1 or bits >> int(t) & 1
                for bits, t in zip((mention.across, mention.down), thirds[row], strict=True)
            )

        return (
            sum(bool(cast[entity]) and all(there(row, mention) for row in cast[entity]) for entity, mention in places),
            sum(bool(cast[a] and cast[b]) and bool(holds[np.ix_(cast[a], cast[b])][..., r].all()) for a, b, r in links),
        )

    def dealings(entities: list[int], left: dict[int, list[int]]):
        if not entities:
            yield {}
            return
        entity, free = entities[0], left[labels[entities[0]]]
        for taken in itertools.combinations(free, min(len(text.entities[entity]), len(free))):
            for rest in dealings(entities[1:], left | {labels[entity]: [row for row in free if row not in taken]}):
                yield {entity: list(taken), **rest}

    best = max(map(score, itertools.islice(dealings(list(labels), rows), MOST_MATCHINGS)), key=sum)
    right = sum(len(rows[label]) == count for label, count in stated.items())
    totals = {"counts": len(stated), "places": len(places), "relations": len(links)}
    return Counter(totals | {"counts held": right, "places held": best[0], "relations held": best[1]})


@app.command()
def wording(
    data: Path, count: int = 200, split: str = "test", kit: list[str] | None = None, show: bool = False
) -> None:
    print("| Kit | Counts | Places | Relations | Places and relations |\n|---|---|---|---|---|")
    for name in kit or load_wording().kits:
        tally = Counter()
        for number, (layout, text) in enumerate(prompts(data, name, split, count)):
            try:
                (answer,) = compose(layout, " ".join(text.words), seed=number)
            except LayoutError:
                answer = layout
            tally.update(found := held(text, answer))
            if show and (wrong := [k for k in ("counts", "places", "relations") if found[k] > found[f"{k} held"]]):
                print(wrong, " ".join(text.words), dict(Counter(element.label for element in answer.elements)))
        tally["both"], tally["both held"] = (tally[f"places{end}"] + tally[f"relations{end}"] for end in ("", " held"))
        cells = (
            f"{tally[f'{k} held'] / tally[k]:.1%} of {tally[k]}" for k in ("counts", "places", "relations", "both")
        )
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def similarity(made: np.ndarray, true: np.ndarray) -> tuple[float, float]:
    """The paper's absolute and relative position similarity of two sets of centres."""
    absolute = max(np.exp(-2.5 * np.linalg.norm(made - t, axis=1)).mean() for t in (true, true * (-1, 1) + (1, 0)))
    apart = [np.linalg.norm(centres[:, None] - centres, axis=2) for centres in (made, true)]
    return absolute, (np.exp(-2.5 * np.abs(apart[0] - apart[1])).sum() - len(made)) / (len(made) - 1) ** 2


@app.command()
def table(data: Path) -> None:
    """The placer alone, as in the paper: one candidate, the best bins, no guidance, and the true elements given."""
    kit, scenes, rng = find_kit("scene"), real_layouts(data, "scene"), np.random.default_rng(0)
    print(
        "| Decoding | Discrete | Discrete, no language | Continuous | Continuous, no language |\n|---|---|---|---|---|"
    )
    for decoding in Decoding:
        cells = []
        for head, language in itertools.product(Head, (True, False)):
            scores = []
            for scene in scenes:
                sought = [Element(element.label) for element in scene.elements]
                placement = PlacementProblem(
                    emptied(scene), BoxComposition(kit), scene.text if language else "", sought
                )
                (made,) = facts.centres(from_fields(decode(placement, decoding, head, np.zeros(1), rng, guided=False)))
                scores.append(
                    similarity(made, facts.centres(to_edges([e.bounds for e in scene.elements], scene.frame)))
                )
            cells.append("{:.3f}, {:.3f}".format(*np.mean(scores, 0)))
        print(f"| {decoding.name} | {' | '.join(cells)} |", flush=True)


@app.command()
def speed(data: Path, count: int = 30) -> None:
    """Medians of processor time. Each prompt is new; a completion starts from a fifth of a real layout."""
    print("| Kit | Prompt | Completion | Ratio |\n|---|---|---|---|")
    for name in filter(lambda name: has_generator(find_kit(name)), load_wording().kits):
        spent: tuple[list[float], list[float]] = [], []
        for (layout, text), real in zip(prompts(data, name, "tune", count + 2), real_layouts(data, name), strict=False):
            start = time.process_time()
            try:
                compose(layout, " ".join(text.words), seed=0)
            except LayoutError:
                continue
            middle = time.process_time()
            layoutstudio.complete(layout.with_elements(real.elements[: max(len(real.elements) // 5, 1)]), seed=0)
            spent[0].append(middle - start)
            spent[1].append(time.process_time() - middle)
        prompt, completion = (1000 * statistics.median(times[2:]) for times in spent)
        print(f"| {name} | {prompt:.0f} ms | {completion:.0f} ms | {prompt / completion:.1f} |", flush=True)


if __name__ == "__main__":
    app()
