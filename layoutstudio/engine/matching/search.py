"""Finds similar layouts in stages: stored vectors give a shortlist, it is verified, and the matcher ranks it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

from .alignment import sketch_discounts
from .graphs import Graph
from .library import Library, LibraryEntry
from .matcher import Match, Matcher, load_matcher

SHORTLIST = 56  # the layouts of the nearest vectors, which the network ranks
VERIFIED = 3  # this many times as many are tested for being what the query is a sketch of
MOST_SKETCHED = 8  # of those, the likeliest are ranked too


class SearchHit(NamedTuple):
    """A layout of the library that is similar to the query."""

    entry: LibraryEntry
    distance: float
    match: Match  # its attention is between the `graphs.node_elements` of the query and of the entry


class Ranked(NamedTuple):
    """A candidate, by its place among the vectors."""

    place: int
    distance: float
    match: Match


GraphSource = Callable[[Ints], Mapping[int, Graph]]  # gives the graphs of the places that it is asked for


def search(
    library: Library,
    query: Layout,
    count: int,
    part: bool = False,
    shortlist: int = SHORTLIST,
    among: Sequence[int] | None = None,
) -> list[SearchHit]:
    """The layouts most like the query, nearest first; with `part`, those that contain something like it."""
    matcher = load_matcher(kit := kit_of(query))
    graph, (numbers, vectors) = matcher.graph(query, kit), library.vectors(kit.name)
    if not len(numbers):
        held = (
            f"no {kit.name} layouts, only {' and '.join(others)} ones" if (others := library.kits()) else "no layouts"
        )
        raise LayoutError(f"the library in {library.folder} holds {held}; add some {kit.name} designs to it first")
    if among is not None:
        allowed = np.isin(numbers, among)
        numbers, vectors = numbers[allowed], vectors[allowed]

    def graphs_at(places: Ints) -> dict[int, Graph]:
        stored = library.graphs(numbers[places].tolist())
        return {place: stored[numbers[place]] for place in places.tolist() if numbers[place] in stored}

    best = (containing if part else alike)(matcher, graph, vectors, graphs_at, max(shortlist, 2 * count))[:count]
    entries = library.entries(int(numbers[each.place]) for each in best)
    return [SearchHit(entries[numbers[p]], distance, match) for p, distance, match in best if numbers[p] in entries]


def alike(matcher: Matcher, query: Graph, vectors: Floats, graphs_at: GraphSource, count: int) -> list[Ranked]:
    """About `count` of the layouts of these vectors, nearest first. The query may be a rough sketch of a fuller one."""
    own, wider = (vectors @ vector for vector in matcher.vectors([query])[0])
    near = _nearest(own, count)
    graphs = graphs_at(np.union1d(near, _nearest(wider, VERIFIED * count)))
    discounts = dict(zip(graphs, sketch_discounts(query, list(graphs.values())).tolist(), strict=True))
    sketched = sorted((place for place in graphs if discounts[place] < 1), key=discounts.__getitem__)[:MOST_SKETCHED]
    places = sorted(graphs.keys() & {*near.tolist(), *sketched})
    found = []
    for place, match in zip(places, matcher.match(query, [graphs[place] for place in places]), strict=True):
        apart = max(round(1 - float(own[place]), 5), 0)  # rounded, so that equal layouts are at 0
        found.append(Ranked(place, (match.distance + apart) / 2 * discounts[place], match))
    return sorted(found, key=lambda each: each.distance)


def containing(matcher: Matcher, query: Graph, vectors: Floats, graphs_at: GraphSource, count: int) -> list[Ranked]:
    """The same for layouts that hold something like the query, wherever it lies."""
    graphs = graphs_at(np.sort(_nearest(vectors @ matcher.vectors([query])[0, 1], 2 * count)))
    matches = zip(graphs, matcher.match(query, list(graphs.values())), strict=True)
    return sorted((Ranked(place, match.outside, match) for place, match in matches), key=lambda each: each.distance)


def _nearest(nearness: Floats, count: int) -> Ints:
    """The places of the `count` highest. A sample first sets a bar that few pass, which spares sorting them all."""
    sample = nearness[:: max(len(nearness) // (200 * count), 1)]
    if count >= len(sample):
        return np.arange(len(nearness))
    passing = np.flatnonzero(nearness >= np.partition(sample, -count)[-count])
    return passing[np.argpartition(nearness[passing], -count)[-count:]]
