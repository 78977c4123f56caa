"""Gives each label of a user's layouts a size, a colour and a look."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from layoutstudio.drawing.surface import colour_of
from layoutstudio.layout.kit import Kit, Label, spelling
from layoutstudio.layout.model import Layout
from layoutstudio.training.synonyms import find_related, find_synonym

RIGID_SPREAD = 0.1  # a label is rigid if the logarithm of its boxes' proportions has no wider interquartile range
LINE = 0.03  # of the canvas's height
FAMILIAR = 0.5  # if a kit knows this share of the elements by name, the layouts are of its kind


def shares_by_label(layouts: Sequence[Layout], canvas: tuple[float, float] | None = None) -> dict[str, np.ndarray]:
    """[n, 2] each element's size in shares of `canvas` or of its own. The commonest label comes first."""
    sizes = defaultdict(list)
    for layout in layouts:
        width, height = canvas or (layout.width, layout.height)
        for element in layout.elements:
            sizes[element.label or ""].append((element.bounds.width / width, element.bounds.height / height))
    return {label: np.array(sizes[label]) for label in sorted(sizes, key=lambda label: (-len(sizes[label]), label))}


def familiarity(sizes: dict[str, np.ndarray], kit: Kit) -> float:
    """The share of the elements whose label the kit knows."""
    return sum(len(found) for name, found in sizes.items() if find_synonym(name, kit)) / sum(map(len, sizes.values()))


def learn_labels(sizes: dict[str, np.ndarray], similar: Kit, others: Sequence[Kit]) -> list[Label]:
    """Each is drawn as the related label of the most similar kit, or its synonym in another, or as a named box."""
    labels: list[Label] = []
    own_words, colours, familiar = {*map(spelling, sizes)}, _colours(), familiarity(sizes, similar) >= FAMILIAR
    for name, found in sizes.items():
        same, (width, height) = find_synonym(name, similar), np.median(found, 0).clip(0.004, 1).round(4).tolist()
        guesses = (find_related(name, similar), _as_line(width, height, similar)) if familiar else ()
        like = next(filter(None, (same, *guesses, *(find_synonym(name, kit) for kit in others))), Label(name))
        low, high = np.percentile(np.log(found[:, 0] / found[:, 1]), [25, 75])
        taken = {label.colour for label in labels}
        also = tuple(word for word in (same.name, *same.also) if spelling(word) not in own_words) if same else ()
        own_words.update(map(spelling, also))
        labels.append(
            Label(
                name,
                (width, height),
                colour=same.colour if same and same.colour not in taken else next(colours),
                look=like.look,
                art=same.art if same and (Path(similar.folder) / same.art).is_file() else "",
                rank=same.rank if same else 0,
                also=also,
                rigid=bool(len(found) >= 10 and high - low < RIGID_SPREAD and max(width, height) < 0.5),
            )
        )
    return labels


def _as_line(width: float, height: float, kit: Kit) -> Label | None:
    """A line of text is the one thing that can be told by its size alone."""
    return find_synonym("text", kit) if height < min(width, LINE) else None


def _colours() -> Iterator[str]:
    """Hues a golden angle apart, dark enough for lines and text on white."""
    for turn in itertools.count():
        yield colour_of((0.07 + 0.381966 * turn) % 1, (0.4, 0.32)[turn // 5 % 2], 0.68)
