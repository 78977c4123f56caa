"""The editor's search: words narrow it, a page finds whole designs, and a selection of a screen finds blocks."""

import functools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.layout.blocks import blocks_in, cut_out
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Layout
from layoutstudio.layout.patterns.stored import mark_of
from layoutstudio.layout.tree import Keys

from .graphs import Graph
from .keywords import Keywords, keywords_in
from .library import Library, LibraryEntry
from .matcher import load_matcher
from .search import SHORTLIST, SearchHit, alike, search

MOST_DESIGNS = 40  # of the user's, whose blocks are compared with a selection
MOST_ELEMENTS = 60  # of a block inside a design
PART_OF = "Part of "  # begins the name of a block from inside a pattern or a design
MISSING_COST = 0.8  # added to the distance of a screen or block that has none of the query's labels
# A bare box does not tell these apart, so a label that was only guessed stands for its whole family.
LOOK_ALIKE = (("image", "chart", "map", "video", "calendar", "table"), ("text", "heading", "link"))
TITLE_BONUS = 0.25  # the share of its distance that a result loses if the words are in its title or tags


class _FoundBlock(NamedTuple):
    """A pattern's block, or a container inside a pattern or a design."""

    entry: LibraryEntry  # its layout is the block alone
    graph: Graph
    vector: Floats


def find_similar(library: Library, layout: Layout, keys: Keys | None, count: int, words: str = "") -> list[SearchHit]:
    """What is like the elements of these keys, or like the whole layout. Each pattern is found once."""
    kit, query = kit_of(layout), query_of(layout, keys)
    if not kit.viewports and not words.strip():
        return search(library, query, count, keys is not None)
    known = list(keywords_in(library, kit.name))
    relevance = {each.number: score for each in known if (score := each.relevance(words))}
    if known and not relevance:
        raise LayoutError(f'no design or pattern has the words "{" ".join(words.split())[:60]}"')
    wanted = [each for each in known if each.number in relevance]
    if keys is not None and kit.viewports:
        hits = [hit for each in _readings(query) for hit in _similar_blocks(library, each, kit, wanted)]
    else:
        whole = [each.number for each in wanted if not (each.mark and each.mark.is_block)]
        if known and not whole:
            raise LayoutError("only blocks were found; select the elements that one should replace")
        hits = search(library, query, max(2 * count, SHORTLIST), keys is not None, among=whole)
    if kit.viewports:
        hits = _charged_for_missing_parts(query, hits)
    hits.sort(key=lambda hit: hit.distance * (1 - TITLE_BONUS * (relevance[hit.entry.number] - 1)))
    return _distinct(hits)[:count]


def own_patterns(library: Library, kit: Kit) -> list[LibraryEntry]:
    """Those that the user saved, the newest first."""
    numbers = [each.number for each in keywords_in(library, kit.name) if each.mark and not each.mark.name]
    return list(library.entries(numbers).values())[::-1]


def query_of(layout: Layout, keys: Keys | None) -> Layout:
    """What is compared. A selection of a screen stands on a canvas of its own size, as a block does."""
    if keys is None:
        return layout
    if kit_of(layout).viewports:
        return cut_out(layout, keys)
    return layout.with_elements(element for element in layout.placed if element.key in keys)


def _readings(query: Layout) -> list[Layout]:
    """The query, and the same with an image for each box that was only guessed to be a chart, a map or the like."""
    image, *others = LOOK_ALIKE[0]
    doubtful = [replace(e, label=image) for e in query.placed if e.guessed and e.label in others]
    return [query, query.updating(doubtful)] if doubtful else [query]


def _charged_for_missing_parts(query: Layout, hits: Sequence[SearchHit]) -> list[SearchHit]:
    """A design with no place for what was drawn is not worth borrowing. Labels that few results have count most."""
    vague = {each for e in query.placed if e.guessed for family in LOOK_ALIKE if e.label in family for each in family}
    names = {label: family[0] for family in LOOK_ALIKE for label in family if label in vague}

    def counted(layout: Layout) -> Counter[str]:
        return Counter(names.get(label, label) for label in _labels(layout) if label)

    drawn, held = counted(query), [counted(hit.entry.layout) for hit in hits]
    weights = {label: math.log(2 * (len(hits) + 1) / (1 + sum(label in each for each in held))) for label in drawn}

    def weight(counts: Counter[str]) -> float:
        return sum(weights[label] * count for label, count in counts.items())

    shares = (weight(drawn - each) / (weight(drawn) or 1) for each in held)
    return [hit._replace(distance=hit.distance + MISSING_COST * share) for hit, share in zip(hits, shares, strict=True)]


def _similar_blocks(library: Library, query: Layout, kit: Kit, wanted: Sequence[Keywords]) -> list[SearchHit]:
    matcher = load_matcher(kit)
    graph = matcher.graph(query, kit)
    containing = matcher.vectors([graph])[0, 1]
    numbers, vectors = library.vectors(kit.name)
    patterns = [each.number for each in wanted if each.mark and each.mark.is_block]
    is_design = np.isin(numbers, [each.number for each in wanted if not each.mark])
    designs = numbers[is_design][np.argsort(-vectors[is_design] @ containing)[:MOST_DESIGNS]].tolist()
    sources = [*patterns, *designs] or [each.number for each in wanted][:MOST_DESIGNS]
    if not (blocks := [block for number in sources for block in _blocks_of(library, kit, number)]):
        raise LayoutError("the library holds no blocks; save a selection as a pattern, or add some designs")
    table = np.array([block.vector for block in blocks])
    best = alike(matcher, graph, table, lambda places: {p: blocks[p].graph for p in places.tolist()}, 2 * SHORTLIST)
    return [SearchHit(blocks[place].entry, distance, match) for place, distance, match in best]


@functools.lru_cache(maxsize=1024)
def _blocks_of(library: Library, kit: Kit, number: int) -> list[_FoundBlock]:
    """Of containers that hold the same kinds of things, such as the cards of a grid, the first stands for all."""
    stop_if_superseded()
    if not (entry := library.entries([number]).get(number)):
        return []
    mark, found = mark_of(entry.layout), dict[tuple[str | None, ...], LibraryEntry]()
    inner = blocks_in(entry.layout, MOST_ELEMENTS)
    if (mark and mark.is_block) or not inner:
        found[_labels(entry.layout)] = entry
    for block in inner:
        found.setdefault(_labels(block), entry._replace(name=PART_OF + entry.name, layout=replace(block, kit=kit.name)))
    matcher = load_matcher(kit)
    graphs = [matcher.graph(each.layout, kit) for each in found.values()]
    return [_FoundBlock(*parts) for parts in zip(found.values(), graphs, matcher.vectors(graphs)[:, 0], strict=True)]


def _labels(layout: Layout) -> tuple[str | None, ...]:
    return tuple(element.label for element in layout.placed)


def _distinct(hits: Iterable[SearchHit]) -> list[SearchHit]:
    """The first of those that have one name, unless they are different designs."""
    found: dict[object, SearchHit] = {}
    for hit in hits:
        mark = mark_of(hit.entry.layout)
        is_part = hit.entry.name.startswith(PART_OF)
        found.setdefault(hit.entry.name if is_part or (mark and mark.name) else hit.entry.number, hit)
    return list(found.values())
