"""Finding similar layouts in two stages: stored vectors give a shortlist, and the matcher ranks it."""

from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

from .library import Library, LibraryEntry
from .matcher import Match, load_matcher

SHORTLIST = 128


class SearchHit(NamedTuple):
    """A layout of the library that is similar to the query."""

    entry: LibraryEntry
    distance: float
    match: Match  # its attention is between the `graphs.node_elements` of the query and of the entry


def search(
    library: Library, query: Layout, count: int, part: bool = False, shortlist: int = SHORTLIST
) -> list[SearchHit]:
    """The layouts most like the query, nearest first; with `part`, those that contain something like it."""
    matcher, kit = load_matcher(), kit_of(query)
    graph, (numbers, vectors) = matcher.graph(query, kit), library.vectors(kit.name)
    if not len(numbers):
        held = (
            f"no {kit.name} layouts, only {' and '.join(others)} ones" if (others := library.kits()) else "no layouts"
        )
        raise LayoutError(f"the library in {library.folder} holds {held}; add some {kit.name} designs to it first")
    # A whole design may be a rough sketch of a fuller one, so both of its vectors have a say.
    own, containing = matcher.vectors([graph])[0]
    wanted = max(shortlist, 2 * count)
    near = _nearest(vectors @ containing, wanted if part else wanted // 3)
    if not part:
        nearness = vectors @ own
        nearness[near] = np.inf
        near = _nearest(nearness, wanted)
    graphs = library.graphs(numbers[near].tolist())
    matches = dict(zip(graphs, matcher.match(graph, list(graphs.values())), strict=True))
    distances = {number: match.outside if part else match.distance for number, match in matches.items()}
    best = sorted(distances, key=lambda number: (distances[number], number))[:count]
    entries = library.entries(best)
    return [SearchHit(entries[number], distances[number], matches[number]) for number in best if number in entries]


def _nearest(nearness: Floats, count: int) -> Ints:
    """The places of the `count` highest. A sample first sets a bar that few pass, which spares sorting them all."""
    sample = nearness[:: max(len(nearness) // (200 * count), 1)]
    if count >= len(sample):
        return np.arange(len(nearness))
    passing = np.flatnonzero(nearness >= np.partition(sample, -count)[-count])
    return passing[np.argpartition(nearness[passing], -count)[-count:]]
