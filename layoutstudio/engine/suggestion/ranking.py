"""Gathers the candidates for a drawing, gives each a chance, and chooses what is worth showing."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from layoutstudio.engine.boxes import iou
from layoutstudio.engine.runtime import open_session
from layoutstudio.engine.tokens import Flags, Floats, Ints
from layoutstudio.layout import paths
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.settings import read_settings

from .analogies import LibrarySequences, context_costs, contexts, own_analogies
from .candidates import Candidates, Evidence, Origin, agreement, distinct, joined, trimmed, with_room, within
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
WHOLE_BLOCK_BONUS = 0.2  # to the worth of a repeated block, against its own first element
EXACT_ORIGINS = Origin.CONTAINER_REST, Origin.CONTAINER_NEXT, Origin.PATTERN_REST, Origin.PATTERN_NEXT
SAME_START = 0.85  # IoU
RECENT = 64  # drawn elements that the candidates are made from


class SuggesterModel(msgspec.Struct, frozen=True, omit_defaults=True):
    """The settings of one kit's suggester."""

    threshold: float  # the least chance that is worth showing
    labels: tuple[str, ...] = ()  # those that its next-element network knows; without any it has no such network
    in_pixels: bool = False  # canvas units are taken as they are, and stored designs as listed in drawing order
    network_odds: float = 1  # a factor for the network's candidates, if the ranker learnt beside weaker networks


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
        parts += [trimmed(prediction.candidates(drawn), drawn)] if prediction else []
        rows = with_room(joined([*parts, extra] if extra else parts), drawn)
        if not len(rows.labels):
            return rows, np.zeros((0, 0), np.float32)
        agreeing = agreement(rows)
        kept = distinct(rows, agreeing)
        return rows.select(kept), features(rows.select(kept), votes(rows, agreeing)[kept], drawn, prediction)

    def chances(self, origins: Ints, described: Floats) -> Floats:
        """For each candidate, the chance that the designer would draw about this."""
        chances = self.ranker.run(None, {"features": described})[0][:, 0] if len(described) else np.zeros(0)
        odds = np.where(origins == Origin.PREDICTED, self.settings.network_odds, 1)
        return chances * odds / (1 - chances + chances * odds)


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


def best_group(
    rows: Candidates, chances: Floats, threshold: float, after_accept: bool = False, has_words: bool = False
) -> Ints:
    """The rows of the single or block that promises most, or none.

    A member is worth its chance less the threshold, so a block is shown if its mean chance is above the threshold,
    and beats a likelier single by its size. If nothing is worth showing `after_accept`, a list or grid still goes on.
    Where a design `has_words`, a repeated container never comes empty: retyping a text sets its width anyway.
    """
    worth = np.bincount(rows.groups, chances - threshold, minlength=1)
    if worth.max() > 0:
        starts_alike = np.isin(np.arange(len(worth)), _blocks_that_start_with(rows, int(worth.argmax())))
        whole = starts_alike * (np.bincount(rows.groups, chances) if has_words else worth + WHOLE_BLOCK_BONUS)
        worth = whole if whole.max() > 0 else worth  # a repeated row comes with its children
    if after_accept and worth.max() <= 0:
        goes_on = np.isin(rows.origins, (Origin.CONTAINER_NEXT, Origin.PATTERN_NEXT)) | _second_cards(rows)
        worth = np.bincount(rows.groups, (chances - LEAST_CHANCE_IN_A_LIST) * goes_on, minlength=1)
    chosen = np.flatnonzero((rows.groups == worth.argmax()) & (worth.max() > 0))
    return _exact_copy(rows, chosen, chances) if len(chosen) == 1 else chosen


def _second_cards(rows: Candidates) -> Flags:
    """Marks each container that is a first repeat beside its original, and holds several things."""
    _, first, group, sizes = np.unique(rows.groups, return_index=True, return_inverse=True, return_counts=True)
    edges = edges_of(rows.boxes)
    is_held = within(edges, edges[first], fills=True)[np.arange(len(group)), group]
    is_beside = (rows.origins == Origin.FIRST_REPEAT) & (rows.evidence[:, Evidence._fields.index("variant")] == 0)
    return is_beside & np.isin(np.arange(len(group)), first[(np.bincount(group, is_held) == sizes) & (sizes > 3)])


def _exact_copy(rows: Candidates, single: Ints, chances: Floats) -> Ints:
    """In place of a guess, the likeliest copy that is about the same, as that keeps the user's spacing."""
    copies = np.flatnonzero(_alike(rows, int(single[0])) & np.isin(rows.origins, EXACT_ORIGINS))
    return copies[[chances[copies].argmax()]] if len(copies) and rows.origins[single[0]] == Origin.PREDICTED else single


def _alike(rows: Candidates, row: int) -> Flags:
    edges = edges_of(rows.boxes)
    return (iou(edges[[row]], edges)[0] > SAME_START) & (rows.labels == rows.labels[row])


def _blocks_that_start_with(rows: Candidates, group: int) -> Ints:
    """The groups that repeat a whole block and start with about this single element. None if it is a block itself."""
    single, *others = np.flatnonzero(rows.groups == group)
    groups, first, sizes = np.unique(rows.groups, return_index=True, return_counts=True)
    repeats = np.isin(rows.origins[first], (Origin.CONTAINER_NEXT, Origin.FIRST_REPEAT))
    return groups[_alike(rows, int(single))[first] & repeats & (sizes > 1) & (not others)]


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
