"""Gathers the candidates for a drawing, gives each a chance, and chooses what is worth showing."""

import functools
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from layoutstudio.engine.runtime import open_session
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout import paths
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.settings import read_settings

from .analogies import Precedents, context_costs, contexts, own_analogies
from .candidates import Candidates, agreement, distinct, joined, with_room
from .canvas import DrawnBoxes
from .features import features, votes
from .prediction import predict
from .repeats import repeats

SUGGESTER_VERSION = 1
FOLDER = paths.MODEL_ZOO / "suggester"
SETTINGS_FILE = "suggester.toml"
ANY_KIT = "any"  # the model for kits that have none of their own
RECENT = 64  # drawn elements that the candidates are made from


class SuggesterModel(msgspec.Struct, frozen=True, omit_defaults=True):
    threshold: float  # the least chance that is worth showing
    labels: tuple[str, ...] = ()  # those that its next-element network knows; without any it has no such network
    in_pixels: bool = False  # canvas units are taken as they are, and stored designs as listed in drawing order


class SuggesterSettings(msgspec.Struct, frozen=True):
    version: int
    models: dict[str, SuggesterModel]


class Suggester(NamedTuple):
    settings: SuggesterModel
    network: Any  # ONNX Runtime sessions; the network may be None
    ranker: Any

    def describe(
        self, drawn: DrawnBoxes, precedents: Precedents | None = None, extra: Candidates | None = None
    ) -> tuple[Candidates, Floats]:
        """The candidates that have room, and their features."""
        situations = contexts(drawn)
        costs = context_costs(situations[:-1], situations[-1])
        prediction = predict(self.network, drawn, len(self.settings.labels)) if self.network else None
        parts = [*repeats(drawn, costs), own_analogies(drawn, costs)]
        parts += precedents.candidates(drawn, situations[-1]) if precedents else []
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


def best_group(rows: Candidates, chances: Floats, threshold: float, after_accept: bool = False) -> Ints:
    """The rows of the single or block that promises most, or none.

    A member is worth its chance less the threshold, so a block is shown if its mean chance is above the threshold,
    and beats a likelier single by its size.
    """
    worth = np.bincount(rows.groups, chances - threshold, minlength=1)
    return np.flatnonzero((rows.groups == worth.argmax()) & (worth.max() > 0))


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
