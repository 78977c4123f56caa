"""The model card of a kit that a user trained. It names no file and no machine, as a kit may be passed on."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.training_events import ValidationEvent

from .collection import CollectedLayouts, split
from .sheet import SHEET

CARD = "MODEL_CARD.md"
MATCHER_TERMS = (
    "Find similar and Transfer labels do not use these weights, but the matcher that all kits share. "
    "The one that comes with Layout Studio is for research and non-commercial use."
)


class TrainingSummary(NamedTuple):
    """The facts of a finished run that its model card states."""

    source: Kit | None
    parameters: int
    batch: int
    device: str
    results: Sequence[ValidationEvent]


def terms(source: Kit | None) -> str:
    if source is None:
        return "Trained from scratch: only the terms of its own layouts apply to its generator."
    return f"Started from the weights of the {source.name} kit, whose terms still apply. {source.terms}".strip()


def model_card(kit: Kit, rules: str, collection: CollectedLayouts, run: TrainingSummary) -> str:
    training, held_out = split(collection.layouts)
    counts = Counter(element.label for layout in collection.layouts for element in layout.elements)
    best, last = min(run.results, key=lambda result: result.loss), run.results[-1]
    start = f"the weights of the {_text(run.source.name)} kit" if run.source else "random weights"
    outlook = (
        "The held-out loss was lowest at the end, so more time may give a better kit."
        if best is last
        else "The held-out loss stopped falling, so more layouts would help more than more time."
    )
    paragraphs = [
        f"# Generator for {_text(kit.title)}",
        f"Completes, arranges, refines and labels layouts in Layout Studio. It is a diffusion transformer of "
        f"{run.parameters:,} parameters, made by `layoutstudio train`. {rules}",
        f"![Layouts that it made from nothing, with no choosing]({SHEET})",
        "## Data and terms",
        f"{len(training):,} layouts were learnt from and {len(held_out):,} held out. They have "
        f"{counts.total() / len(collection.layouts):.1f} elements on average."
        + f" Left out: {collection.omissions}."
        * bool(collection.left_out),
        _table(("Label", "Elements"), [(_text(name), f"{counts[name]:,}") for name in kit.names]),
        f"**{_text(kit.terms)}** {MATCHER_TERMS}",
        "## Training",
        f"{last.step:,} steps of {run.batch} layouts on {run.device}, from {start}. The weights are those of step "
        f"{best.step:,}, where the held-out loss was lowest.",
        _table(("Step", "Held-out loss"), [(f"{result.step:,}", f"{result.loss:.3f}") for result in run.results]),
        "## Limits",
        f"{outlook} The loss compares checkpoints of this run; it says nothing of other kits. Rare labels are seldom "
        "proposed. A kit trained on few layouts may repeat some of them closely.",
    ]
    return "\n\n".join(part if part[0] in "|#" else _wrapped(part) for part in paragraphs) + "\n"


def _wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, 120, break_long_words=False, break_on_hyphens=False)


def _table(heading: tuple[str, str], rows: Sequence[tuple[str, str]]) -> str:
    return "\n".join(f"| {first} | {second} |" for first, second in (heading, ("---", "---:"), *rows))


def _text(words: str) -> str:
    """So that Markdown shows them as they are."""
    return re.sub(r"([\\`*_\[\]<>&|~#$@])", r"\\\1", " ".join(words.split()))
