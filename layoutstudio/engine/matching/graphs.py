"""A layout as the matcher sees it, for training and inference alike: a fully connected graph of its boxes."""

import functools
import math
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from layoutstudio.engine.tokens import Floats, Ints, to_edges
from layoutstudio.layout.kit import Kit, spelling
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.settings import read_settings

MAX_NODES = 100  # of a larger layout, the largest elements stand for it
HIDDEN, PADDING = 0, -1  # label numbers
LABEL_NUMBERS, FIRST_SPARE, KIT_NUMBERS = 96, 64, 8
MATCHER_VERSION = 1


class Graph(NamedTuple):
    """One layout, or with a leading axis several, padded."""

    label: Ints  # [n]
    group: Ints  # [n] equal for nodes of one label, even while the label itself is hidden; 0 for none
    shape: Floats  # [n, 6] four edges; the share of its box that a polygon fills, or 0; log of the canvas's aspect
    kit: Ints  # [] 0 for a kit that the network does not know

    def packed(self) -> bytes:
        columns = [self.label, self.group, np.full_like(self.label, self.kit), self.shape]
        return np.column_stack(columns).astype("<f4").tobytes()

    @staticmethod
    def unpacked(data: bytes) -> "Graph":
        table = np.frombuffer(data, "<f4").reshape(-1, 9)
        label, group, kit = table[:, :3].astype(np.int64).T
        return Graph(label, group, table[:, 3:], kit[0])

    def hidden(self, keep_groups: bool) -> "Graph":
        return self._replace(label=np.minimum(self.label, HIDDEN), group=self.group * keep_groups)


class LabelNumbering(msgspec.Struct, dict=True):
    """The contents of `matcher.toml`: the labels of each kit that the network was trained on."""

    version: int
    labels: dict[str, list[str]]

    @functools.cached_property
    def _numbers(self) -> dict[tuple[str, str], int]:
        known = ((kit, spelling(name)) for kit, names in self.labels.items() for name in names)
        return {key: number for number, key in enumerate(known, 1)}

    def number(self, kit: str, label: str | None, others: tuple[str, ...] = ()) -> int:
        """`others` are the labels of a kit that the network does not know, which should not share a number."""
        if not label:
            return HIDDEN
        name = spelling(label)
        return self._numbers.get((kit, name)) or FIRST_SPARE + _spare(name, others)

    def graph(self, layout: Layout, kit: Kit) -> Graph:
        elements, others = node_elements(layout), () if kit.name in self.labels else kit.names
        groups: dict[str | None, int] = {None: 0, "": 0}
        shape = np.empty((len(elements), 6), np.float32)
        shape[:, :4] = to_edges([element.bounds for element in elements], frame := layout.frame).clip(0, 1)
        shape[:, 4] = [_fill(element) for element in elements]
        shape[:, 5] = min(max(math.log(frame.height / frame.width), -1), 1)
        return Graph(
            np.array([self.number(kit.name, element.label, others) for element in elements], np.int64),
            np.array([groups.setdefault(element.label, len(groups)) for element in elements], np.int64),
            shape,
            np.array(list(self.labels).index(kit.name) + 1 if kit.name in self.labels else 0, np.int64),
        )


@functools.lru_cache(maxsize=4096)
def _spare(name: str, others: tuple[str, ...]) -> int:
    """A hash of the name, so that stored graphs outlast retraining the kit; or the next that is free, if any is."""
    count, taken = LABEL_NUMBERS - FIRST_SPARE, set[int]()
    for other in (*sorted(map(spelling, others)), name):
        wanted = zlib.crc32(other.encode())
        number = next((n % count for n in range(wanted, wanted + count) if n % count not in taken), wanted % count)
        if other == name:
            break
        taken.add(number)
    return number


def read_vocabulary(folder: Path) -> LabelNumbering:
    return read_settings(folder / "matcher.toml", LabelNumbering, MATCHER_VERSION)


def node_elements(layout: Layout) -> Sequence[Element]:
    placed = layout.placed
    return placed if len(placed) <= MAX_NODES else sorted(placed, key=lambda e: -e.bounds.area)[:MAX_NODES]


def _fill(element: Element) -> float:
    if not element.polygon or not element.bounds.area:
        return 0
    corners = element.polygon
    twice = sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(corners, (*corners[1:], corners[0]), strict=True))
    return min(abs(twice) / 2 / element.bounds.area, 1)


def stack(graphs: Sequence[Graph], length: int = 0) -> Graph:
    length = max(length, *(len(graph.label) for graph in graphs))
    label, group = np.full((len(graphs), length), PADDING, np.int64), np.zeros((len(graphs), length), np.int64)
    shape = np.zeros((len(graphs), length, 6), np.float32)
    for row, graph in enumerate(graphs):
        count = len(graph.label)
        label[row, :count], group[row, :count], shape[row, :count] = graph.label, graph.group, graph.shape
    return Graph(label, group, shape, np.array([graph.kit for graph in graphs], np.int64))
