"""Runs the graph matching network: a vector for one layout, a distance and correspondences for a pair."""

import functools
import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from layoutstudio.engine import runtime
from layoutstudio.engine.tokens import Floats
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.layout import paths
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import DEFAULT_KIT, Kit, kit_of
from layoutstudio.layout.model import Layout

from .graphs import Graph, read_vocabulary, stack

FOLDER = paths.MODEL_ZOO / "matcher"
SCREEN_FOLDER = paths.MODEL_ZOO / "screen-matcher"  # it has seen only open data
WEIGHTS, ENCODER, MATCHER = "matcher.safetensors", "encoder.onnx", "matcher.onnx"
NODE_PAIRS = 2500  # in one batch: any more and it falls out of the processor's cache


class Match(NamedTuple):
    """The network's comparison of two layouts."""

    distance: float  # 0 for equal layouts, about 1 for unrelated ones
    outside: float  # near 0 if the first is a part of the second
    attention: Floats  # [n, m] each node of the first over the second's; rows add up to 1
    reverse: Floats  # [m, n]

    @property
    def mutual(self) -> Floats:
        """[n, m] high only where two nodes attend to each other: one with no counterpart still attends to something."""
        return np.sqrt(self.attention * self.reverse.T)


class Matcher:
    """The ONNX sessions of the graph matching network."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self._vocabulary = read_vocabulary(folder)
        self._encoder, self._matcher = runtime.open_session(folder / ENCODER), runtime.open_session(folder / MATCHER)
        files = (folder / name for name in (WEIGHTS, ENCODER, "matcher.toml"))
        self.fingerprint = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]

    def graph(self, layout: Layout, kit: Kit | None = None) -> Graph:
        """The layout's graph. A caller that knows its kit spares the look-up."""
        if not layout.placed:
            raise LayoutError("the layout has no boxes to compare; draw or add some first")
        return self._vocabulary.graph(layout, kit or kit_of(layout))

    def vectors(self, graphs: Sequence[Graph]) -> Floats:
        """[B, 2, V] each layout's own vector, and the one that finds layouts which contain it."""
        found: dict[int, Floats] = {}
        for rows in _batches(graphs, 0):
            batch = stack([graphs[row] for row in rows])
            found |= zip(rows, self._encoder.run(["vectors"], batch._asdict())[0], strict=True)
        return np.array([found[row] for row in range(len(graphs))])

    def match(self, query: Graph, others: Sequence[Graph]) -> list[Match]:
        found, count = {}, len(query.label)
        for rows in _batches(others, count):
            batch = stack([query, *(others[row] for row in rows)])
            feed = {**batch._asdict(), "nodes": self._encoder.run(["nodes"], batch._asdict())[0]}
            pairs = np.stack([np.zeros(len(rows), int), np.arange(1, len(rows) + 1)])
            distance, outside, attention = self._matcher.run(None, {k: v[pairs] for k, v in feed.items() if k != "kit"})
            for place, row in enumerate(rows):
                other = len(others[row].label)
                there, back = attention[0, place, :count, :other], attention[1, place, :other, :count]
                found[row] = Match(float(distance[place]), float(outside[place]), there, back)
        return [found[row] for row in range(len(others))]


def _batches(graphs: Sequence[Graph], shortest: int) -> Iterator[list[int]]:
    """The graphs' places, in groups of like length."""
    rows: list[int] = []
    for row in sorted(range(len(graphs)), key=lambda row: len(graphs[row].label)):
        if rows and (len(rows) + 1) * max(len(graphs[row].label), shortest) ** 2 > NODE_PAIRS:
            yield rows
            stop_if_superseded()
            rows = []
        rows.append(row)
    if rows:
        yield rows


_matcher_in = functools.cache(Matcher)


def load_matcher(kit: Kit | None = None) -> Matcher:
    """The screen kit has a matcher of its own. One in the user's folder takes the place of the shipped one."""
    folder = SCREEN_FOLDER if kit and kit.name == DEFAULT_KIT and kit.viewports else FOLDER
    own = paths.home() / folder.name
    return _matcher_in(own if own.is_dir() else folder)
