"""Gathers the candidates for a drawing, gives each a chance, and chooses what is worth showing."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from layoutstudio.engine.boxes import iou
from layoutstudio.engine.runtime import open_session
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout import paths
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.settings import read_settings

from .analogies import LibrarySequences, context_costs, contexts, own_analogies
from .candidates import Candidates, Evidence, Origin, agreement, distinct, joined, with_room
from .canvas import DrawnBoxes, edges_of
from .features import features, votes
from .prediction import predict
from .reading_order import reading_order
from .repeats import container_repeats, sequence_repeats

SUGGESTER_VERSION = 1
FOLDER = paths.MODEL_ZOO / "suggester"
SETTINGS_FILE = "suggester.toml"
ANY_KIT = "any"  # the model for kits that have none of their own
LEAST_CHANCE_IN_A_LIST = 0.05
SAME_START = 0.85  # IoU
RECENT = 64  # drawn elements that the candidates are made from


class SuggesterModel(msgspec.Struct, frozen=True, omit_defaults=True):
    """The settings of one kit's suggester."""

    threshold: float  # the least chance that is worth showing
    labels: tuple[str, ...] = ()  # those that its next-element network knows; without any it has no such network
    in_pixels: bool = False  # canvas units are taken as they are, and stored designs as listed in drawing order


class SuggesterSettings(msgspec.Struct, frozen=True):
    """The contents of `suggester.toml`."""

    version: int
    models: dict[str, SuggesterModel]


class Suggester(NamedTuple):
    """A kit's next-element network and ranker."""

    settings: SuggesterModel
    network: Any  # ONNX Runtime sessions; the network may be None
    ranker: Any

    def describe(
        self, drawn: DrawnBoxes, sequences: LibrarySequences | None = None, extra: Candidates | None = None
    ) -> tuple[Candidates, Floats]:
        """The candidates that have room, and their features."""
        prediction = predict(self.network, drawn, len(self.settings.labels)) if self.network else None
        parts = [*container_repeats(drawn), *_sequence_candidates(drawn, sequences)]
        parts += [prediction.candidates(drawn)] if prediction else []
        rows = with_room(joined([*parts, extra] if extra else parts), drawn)
        if not len(rows.labels):
            return rows, np.zeros((0, 0), np.float32)
        agreeing = agreement(rows)
        kept = distinct(rows, agreeing)
        return rows.select(kept), features(rows.select(kept), votes(rows, agreeing)[kept], drawn, prediction)

    def chances(self, described: Floats) -> Floats:
        """For each candidate, the chance that the designer would draw about this."""
        return self.ranker.run(None, {"features": described})[0][:, 0] if len(described) else np.zeros(0)


def _sequence_candidates(drawn: DrawnBoxes, sequences: LibrarySequences | None) -> Iterator[Candidates]:
    """Candidates from each distinct view of the drawing as a sequence.

    The views are the reading order up to the last element, the whole reading order, and the order of drawing.
    """
    order = reading_order(drawn)
    views = dict.fromkeys(map(tuple, (order[: order.argmax() + 1].tolist(), order.tolist(), range(len(drawn)))))
    for view, indices in enumerate(map(np.array, views)):
        sequence = drawn.select(indices)
        situations = contexts(sequence)
        costs = context_costs(situations[:-1], situations[-1])
        rows = joined([*sequence_repeats(sequence, costs), own_analogies(sequence, costs)])
        rows.evidence[:, Evidence._fields.index("view")] = view and 1 + (indices[-1] == len(drawn) - 1)
        yield rows._replace(sources=indices[rows.sources])
        if sequences and not view:
            yield from sequences.candidates(drawn, situations[-1])


def best_group(rows: Candidates, chances: Floats, threshold: float, after_accept: bool = False) -> Ints:
    """The rows of the single or block that promises most, or none.

    A member is worth its chance less the threshold, so a block is shown if its mean chance is above the threshold,
    and beats a likelier single by its size. If nothing is worth showing `after_accept`, a list or grid still goes on.
    """
    worth = np.bincount(rows.groups, chances - threshold, minlength=1)
    if worth.max() > 0:
        whole = worth * np.isin(np.arange(len(worth)), _blocks_that_start_with(rows, int(worth.argmax())))
        worth = whole if whole.max() > 0 else worth  # a repeated row comes with its children
    if after_accept and worth.max() <= 0:
        goes_on = np.isin(rows.origins, (Origin.CONTAINER_NEXT, Origin.PATTERN_NEXT))
        worth = np.bincount(rows.groups, (chances - LEAST_CHANCE_IN_A_LIST) * goes_on, minlength=1)
    return np.flatnonzero((rows.groups == worth.argmax()) & (worth.max() > 0))


def _blocks_that_start_with(rows: Candidates, group: int) -> Ints:
    """The groups that repeat a whole block and start with about this single element. None if it is a block itself."""
    single, *others = np.flatnonzero(rows.groups == group)
    groups, first, sizes = np.unique(rows.groups, return_index=True, return_counts=True)
    edges = edges_of(rows.boxes)
    alike = (iou(edges[[single]], edges[first])[0] > SAME_START) & (rows.labels[first] == rows.labels[single])
    repeats = np.isin(rows.origins[first], (Origin.CONTAINER_NEXT, Origin.FIRST_REPEAT))
    return groups[alike & repeats & (sizes > 1) & (not others)]


def suggester_for(kit: Kit, last_label: str | None) -> Suggester:
    """The model for any kit serves users' kits, even of a shipped one's name, and labels that a kit does not have."""
    has_own = Path(kit.folder).parent == paths.MODEL_ZOO and kit.name in _settings(FOLDER).models
    return load_suggester(FOLDER, kit.name if has_own and kit.number(last_label) is not None else ANY_KIT)


@functools.cache
def load_suggester(folder: Path, name: str) -> Suggester:
    settings = _settings(folder).models[name]
    network = open_session(folder / f"{name}.network.onnx") if settings.labels else None
    return Suggester(settings, network, open_session(folder / f"{name}.ranker.onnx"))


@functools.cache
def _settings(folder: Path) -> SuggesterSettings:
    return read_settings(folder / SETTINGS_FILE, SuggesterSettings, SUGGESTER_VERSION)
