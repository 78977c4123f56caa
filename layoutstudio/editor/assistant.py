"""Decides what to ask the models as the user works, and holds their answers until they are accepted. No Qt."""

import logging
import secrets
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from ..engine.arrange import lifted
from ..engine.follow import Follower, collides
from ..engine.generator import device_of, generator_for
from ..engine.label import Guess, guesses
from ..engine.proposal import Proposal
from ..engine.refine import DEFAULT_STRENGTH
from ..engine.runtime import Device
from ..engine.tokens import MOST
from ..engine.worker import Worker
from ..layout import edits
from ..layout.errors import LayoutError, ModelError
from ..layout.geometry import Box
from ..layout.model import Element, Layout
from .document import Change, Document
from .question import INVENTING, Kind, Question

log = logging.getLogger(__name__)
PAGE = 4  # proposals at a time
RUNNERS_UP = 4


def explain(failure: Exception) -> str:
    """A sentence for the user. What nobody expected is also logged."""
    if isinstance(failure, LayoutError):
        return failure.sentence
    log.error("A request failed", exc_info=failure)
    return f"The model failed: {failure}"


class Assistant:
    def __init__(self, document: Document, worker: Worker, seed: int | None = None) -> None:
        self.listeners: list[Callable[[], None]] = []
        self.on_message: Callable[[str], None] = log.info
        self.live = True
        self.strength = DEFAULT_STRENGTH
        self.device: Device | None = None
        self.milliseconds: float | None = None
        self.question: Question | None = None
        self.proposals: list[Proposal] = []
        self.index = 0
        self.label_choices: tuple[int, list[Guess]] | None = None  # for the element of this key

        self._document, self._worker = document, worker
        self._seed = secrets.randbits(32) if seed is None else seed
        self._basis = self._seen = document.layout  # what the proposals were made for; what we last reacted to
        self._follower: Follower | None = None
        self._unnamed: set[int] = set()
        self._accepting = False
        self._faults: set[str] = set()
        document.listeners.append(self._document_changed)

    # What is showing

    @property
    def busy(self) -> bool:
        return self._worker.busy()

    @property
    def proposal(self) -> Proposal:
        """The chosen proposal, less what collides with edits that the models have not seen yet."""
        if not self.proposals:
            return Proposal()
        proposal, document = self.proposals[self.index], self._document
        if self._basis is document.layout:
            return proposal
        edited = document.layout.changed_since(self._basis)
        return replace(proposal, elements=tuple(g for g in proposal.elements if not collides(g, edited, document.kit)))

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    # Asking

    def wake(self) -> None:
        """Loads the kit's models in the background."""
        kit = self._document.kit
        self._submit("load", lambda: [generator_for(kit).device], self._show_device, quiet=True)

    def complete(self, region: Box | None = None) -> None:
        selected = [element for element in self._document.selected if element.box]
        self._ask(
            Question(
                Kind.COMPLETE, self._new_seed(), region=region, focus=edits.bounds_of(selected) if selected else None
            )
        )

    def redo_selection(self) -> None:
        self._ask(Question(Kind.REDO, self._new_seed(), keys=self._document.selection))

    def arrange(self, elements: Iterable[Element]) -> None:
        self._ask(Question(Kind.ARRANGE, self._new_seed(), waiting=tuple(elements)))

    def rearrange(self, keep_sizes: bool) -> None:
        """The selection; with none, what is not placed yet; and with none of that, everything."""
        layout, keys = self._document.layout, self._document.selection
        keys = (
            keys or frozenset(e.key for e in layout.elements if not e.box) or frozenset(e.key for e in layout.elements)
        )
        self.arrange(e for e in lifted(layout, keys, keep_sizes).elements if e.key in keys and not e.box)

    def refine(self, strength: float | None = None) -> None:
        self.strength = self.strength if strength is None else strength
        self._ask(Question(Kind.REFINE, keys=self._document.selection or None, strength=self.strength))

    def borrow(self, source: Layout) -> None:
        self._ask(Question(Kind.BORROW, source=source))

    def transfer_labels(self, source: Layout) -> None:
        self._ask(Question(Kind.TRANSFER, source=source))

    def set_replacing(self, replacing: bool) -> None:
        if self.question and self.question.kind == Kind.TRANSFER:
            self._ask(replace(self.question, replacing=replacing))

    def more_proposals(self) -> None:
        self._extend(PAGE, choose=True)

    def change_count(self, direction: int) -> None:
        """Asks again, for about a third more (1) or fewer (-1) elements."""
        if self.question and self.question.kind in INVENTING:
            shown, pending = self.proposal, self.question.count
            now = len(shown.elements) or pending or 0
            count = min(max(now + direction * max(round(now / 3), 1), 1), MOST)
            question = replace(self.question, count=count)
            self._ask(question, lambda layout: question.recounted(layout, shown))

    def guess_labels(self) -> None:
        """Choices for a single selected element; otherwise a label for each bare box of the selection, or of all."""
        document = self._document
        if len(document.selection) == len(edits.movable(document.layout, document.selection)) == 1:
            self.guess_label(min(document.selection))
        else:
            self._ask(Question(Kind.LABEL, keys=document.selection or None))

    def guess_label(self, key: int, apply: bool = False) -> None:
        """Offers labels for an element. With `apply`, one that is still bare takes the likeliest."""
        self._unnamed |= {key} if apply else set()
        layout, keys = self._document.layout, self._unnamed | {key}

        def named(found: dict[int, list[Guess]]) -> None:
            for bare in self._unnamed & found.keys():
                self._document.name_bare_box(bare, found[bare][0].label)
            self._unnamed -= keys
            if key in found and self._document.selection == {key}:
                self.label_choices = key, found[key][:RUNNERS_UP]

        self._submit("label", lambda: [guesses(layout, keys)], named, quiet=apply)

    def set_live(self, live: bool) -> None:
        self.live = live
        if not live:
            self.dismiss()
        self._tell()

    def _new_seed(self) -> int:
        self._seed += 1
        return self._seed

    def _ask(self, question: Question, first: Callable[[Layout], Proposal] | None = None) -> None:
        layout = self._document.layout
        self.question, self._follower, self.label_choices = question, None, None
        if self._basis is not layout or question.kind != Kind.REFINE:  # the slider would flicker
            self.proposals, self.index = [], 0
        self._submit(
            "suggest",
            lambda: [first(layout) if first else question.first(layout)],
            lambda p: self._first(layout, p),
            self._fill_strip,
        )
        self._tell()

    def _first(self, layout: Layout, proposal: Proposal) -> None:
        self._basis, self.proposals, self.index = layout, [proposal] if proposal.elements else [], 0

    def _fill_strip(self) -> None:
        if self.proposals and not self._document.in_gesture:
            self._extend(PAGE - len(self.proposals), choose=False)

    def _extend(self, count: int, choose: bool) -> None:
        question, layout, shown = self.question, self._basis, tuple(self.proposals)
        if question is None or not shown or count <= 0 or self._worker.busy("follow"):
            return

        def add(proposal: Proposal) -> None:
            if proposal.elements:
                self.index = len(shown) if choose and len(self.proposals) == len(shown) else self.index
                self.proposals.append(proposal)

        self._submit("suggest", lambda: islice(question.answers(layout, shown), count), add, timed=False)

    # Following the user's edits

    def _document_changed(self, change: Change) -> None:
        document = self._document
        if self.label_choices and document.selection != {self.label_choices[0]}:
            self.label_choices = None
        before, self._seen = self._seen, document.layout
        if change in (Change.LOADED, Change.REWOUND):
            self.label_choices = None
            self.dismiss()
            if change == Change.LOADED:
                self.wake()
        elif change == Change.AMENDED:
            if self.question and self.question.kind != Kind.COMPLETE:
                self._ask(self.question)  # its answer holds the box as it was without its label
        elif not self._accepting and (change == Change.EDIT or before != document.layout):
            self._react(document.layout.changed_since(before))
        self._tell()

    def _react(self, edited: Sequence[Element]) -> None:
        question = self.question
        elsewhere = question and question.region and not all(e.bounds.touches(question.region) for e in edited)
        if not self.live or elsewhere or (question and question.kind != Kind.COMPLETE):
            self.dismiss()
        if self.live and self.question is None and edited:
            self.question = Question(Kind.COMPLETE, self._new_seed())
        if self.question:
            self._follow(edited)

    def _follow(self, edited: Sequence[Element]) -> None:
        """During a drag there is one request at a time, so every answer is at most a frame or two old."""
        assert self.question
        if edited:
            self.question = replace(self.question, focus=edits.bounds_of(edited))
        if self._document.in_gesture and self._worker.busy("follow"):
            return
        self._worker.cancel("suggest")
        if self._follower is None:
            self._follower = Follower(self._basis, self.proposals[self.index] if self.proposals else None)
        follower, question, layout = self._follower, self.question, self._document.layout

        def again() -> None:
            if layout is not self._document.layout and self._document.in_gesture:
                self._follow(self._document.layout.changed_since(layout))
            else:
                self._fill_strip()

        def work() -> list[Proposal]:
            return [follower.update(layout, lambda: question.first(layout), question.region)]

        self._submit("follow", work, lambda proposal: self._first(layout, proposal), again, quiet=True)

    # Answering

    def choose(self, index: int) -> None:
        if self.proposals and not self._worker.busy("follow"):
            self.index, self._follower = index % len(self.proposals), None
            self._tell()

    def choose_label(self, rank: int) -> None:
        if self.label_choices and rank < len(self.label_choices[1]):
            key, choices = self.label_choices
            self._document.edit("Relabel", edits.relabel(self._document.layout, {key}, choices[rank].label))

    def accept(self, ghost: Element | None = None) -> None:
        """Takes the whole proposal into the document, or one ghost of it while the others stay as they are."""
        proposal, question, document = self.proposal, self.question, self._document
        if question is None or not proposal.elements:
            return
        taken = [element for element in proposal.elements if ghost is None or element.key == ghost.key]
        rest = tuple(element for element in proposal.elements if ghost and element.key != ghost.key)
        present = {element.key for element in document.layout.elements}
        layout = document.layout.without(proposal.replaces).updating(taken)
        self._accepting = True
        try:
            document.edit(question.kind.value, edits.insert(layout, (e for e in taken if e.key not in present)), ())
        finally:
            self._accepting = False
        self.dismiss()
        if rest:
            keys = frozenset(element.key for element in rest)
            if question.kind == Kind.REDO:  # the old part is gone, so what is left is to fill its place
                question = replace(question, kind=Kind.COMPLETE, region=edits.bounds_of(proposal.elements))
            waiting = tuple(element for element in question.waiting if element.key in keys)
            self.question = replace(question, waiting=waiting, count=question.count and len(rest))
            self._first(document.layout, Proposal(rest, chances=proposal.chances))
            self._fill_strip()
            self._tell()

    def dismiss(self) -> None:
        self._worker.cancel("suggest")
        self._worker.cancel("follow")
        self.question, self.proposals, self.index, self._follower = None, [], 0, None
        self._tell()

    # Talking to the worker

    def _submit(
        self,
        channel: str,
        work: Callable[[], Iterable[Any]],
        on_result: Callable[[Any], None],
        then: Callable[[], None] = lambda: None,
        quiet: bool = False,
        timed: bool = True,
    ) -> None:
        """`quiet` work was not asked for, so it reports a broken model only once, and a refusal not at all."""
        started, kit = time.perf_counter(), self._document.kit
        if channel == "suggest":
            self._worker.cancel("follow")

        def result(value: Any) -> None:
            if timed and channel in ("suggest", "follow"):
                self.milliseconds, self.device = 1000 * (time.perf_counter() - started), device_of(kit) or self.device
            on_result(value)
            self._tell()

        def end(failure: Exception | None) -> None:
            if failure is None:
                then()
            else:
                self._report(failure, quiet)
                if channel in ("suggest", "follow"):
                    self.dismiss()
            self._tell()

        self._worker.submit(channel, work, result, end)

    def _show_device(self, device: Device) -> None:
        self.device = device

    def _report(self, failure: Exception, quiet: bool) -> None:
        message, refusal = explain(failure), isinstance(failure, LayoutError) and not isinstance(failure, ModelError)
        if not quiet or not (refusal or message in self._faults):
            self._faults.add(message)
            self.on_message(message)
