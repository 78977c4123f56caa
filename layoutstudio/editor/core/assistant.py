"""Decides what to ask the models as the user works, and holds their answers until they are accepted. No Qt."""

import logging
import secrets
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from psygnal import Signal

from layoutstudio.engine.api import (
    DEFAULT_STRENGTH,
    KINDS_THAT_FOLLOW,
    KINDS_WITH_COUNT,
    MAX_PROPOSAL_SIZE,
    Device,
    Follower,
    LabelGuess,
    Library,
    Proposal,
    Request,
    RequestKind,
    collides,
    device_of,
    label_guesses,
    load_generator,
    unplaced,
)
from layoutstudio.engine.worker import Worker
from layoutstudio.layout import edits
from layoutstudio.layout.errors import LayoutError, ModelError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout

from .classes import vocabulary_of
from .document import Change, Document
from .failures import explain

log = logging.getLogger(__name__)
PAGE = 4  # proposals at a time
RUNNERS_UP = 4


class Assistant:
    changed = Signal()

    def __init__(self, document: Document, worker: Worker, seed: int | None = None) -> None:
        self.on_message: Callable[[str], None] = log.info
        self.live = True
        self.strength = DEFAULT_STRENGTH
        self.device: Device | None = None
        self.milliseconds: float | None = None
        self.question: Request | None = None
        self.proposals: list[Proposal] = []
        self.index = 0
        self.label_choices: tuple[int, list[LabelGuess]] | None = None  # for the element of this key

        self._document, self._worker = document, worker
        self._seed = secrets.randbits(32) if seed is None else seed
        self._basis = self._seen = document.layout  # what the proposals were made for; what we last reacted to
        self._follower: Follower | None = None
        self._unnamed: set[int] = set()
        self._cleared: tuple[object, object, Proposal] = None, None, Proposal()
        self._accepting = self._accept_next = False
        self._faults: set[str] = set()
        document.changed.connect(self._document_changed)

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
        if self._basis is document.layout or document.kit.tiles:
            return proposal
        if self._cleared[0] is not proposal or self._cleared[1] is not document.layout:
            edited = document.selected if document.in_gesture else document.layout.changed_since(self._basis)
            ghosts = tuple(g for g in proposal.elements if not collides(g, [e for e in edited if e.box], document.kit))
            self._cleared = proposal, document.layout, replace(proposal, elements=ghosts)
        return self._cleared[2]

    @property
    def is_current(self) -> bool:
        """Can the proposal be accepted? Rooms that were tiled for the plan as it was would not fit."""
        return self._basis is self._document.layout or not self._document.kit.tiles

    # Asking

    def wake(self) -> None:
        """Loads the kit's models in the background."""
        kit = self._document.kit
        self._submit("load", lambda: [load_generator(kit)], self._show_device, quiet=True)

    def complete(self, region: Box | None = None) -> None:
        selected = [element for element in self._document.selected if element.box]
        self._ask(
            Request(
                RequestKind.COMPLETE,
                self._new_seed(),
                region=region,
                focus=edits.bounds_of(selected) if selected else None,
            )
        )

    def redo_selection(self) -> None:
        self._ask(Request(RequestKind.REDO, self._new_seed(), keys=self._document.selection))

    def arrange(self, elements: Iterable[Element]) -> None:
        self._ask(Request(RequestKind.ARRANGE, self._new_seed(), waiting=tuple(elements)))

    def compose(self, text: str, wanted: Iterable[Element] = ()) -> None:
        self._ask(Request(RequestKind.COMPOSE, self._new_seed(), waiting=tuple(wanted), text=text))

    def brief(self, text: str) -> None:
        self._ask(Request(RequestKind.BRIEF, self._new_seed(), text=text))

    def lookalikes(self, library: Callable[[], Library]) -> None:
        self._ask(Request(RequestKind.LOOKALIKE, library=library))

    def add_openings(self) -> None:
        self._ask(Request(RequestKind.OPENINGS))

    def rearrange(self, keep_sizes: bool) -> None:
        """The selection; with none, what is not placed yet; and with none of that, everything."""
        layout, keys = self._document.layout, self._document.selection
        keys = (
            keys or frozenset(e.key for e in layout.elements if not e.box) or frozenset(e.key for e in layout.elements)
        )
        self.arrange(e for e in unplaced(layout, keys, keep_sizes).elements if e.key in keys and not e.box)

    def refine(self, strength: float | None = None) -> None:
        self.strength = self.strength if strength is None else strength
        self._ask(Request(RequestKind.REFINE, keys=self._document.selection or None, strength=self.strength))

    def borrow(self, source: Layout) -> None:
        self._ask(Request(RequestKind.BORROW, source=source))

    def transfer_labels(self, source: Layout) -> None:
        self._ask(Request(RequestKind.TRANSFER, source=source))

    def set_replacing(self, replacing: bool) -> None:
        if self.question and self.question.kind == RequestKind.TRANSFER:
            self._ask(replace(self.question, replacing=replacing))

    def more_proposals(self) -> None:
        self._extend(PAGE, choose=True)

    def change_count(self, direction: int) -> None:
        """Asks again, for about a third more (1) or fewer (-1) elements."""
        if self.question and self.question.kind in KINDS_WITH_COUNT:
            shown, pending = self.proposal, self.question.count
            now = len(shown.elements) or pending or 0
            count = min(max(now + direction * max(round(now / 3), 1), 1), MAX_PROPOSAL_SIZE)
            question = replace(self.question, count=count)
            self._ask(question, lambda layout: question.recounted(layout, shown))

    def guess_labels(self) -> None:
        """Choices for a single selected element; otherwise a label for each bare box of the selection, or of all."""
        document = self._document
        if len(document.selection) == len(edits.movable(document.layout, document.selection)) == 1:
            self.guess_label(min(document.selection))
        else:
            vocabulary = vocabulary_of(document.file, document.kit)
            self._ask(Request(RequestKind.LABEL, keys=document.selection or None, vocabulary=vocabulary))

    def guess_label(self, key: int, apply: bool = False) -> None:
        """Offers labels for an element. With `apply`, one that is still bare takes the likeliest."""
        self._unnamed |= {key} if apply else set()
        layout, keys = self._document.layout, self._unnamed | {key}
        vocabulary = vocabulary_of(self._document.file, self._document.kit)

        def named(found: dict[int, list[LabelGuess]]) -> None:
            for bare in self._unnamed & found.keys():
                self._document.name_bare_box(bare, found[bare][0].label)
            self._unnamed -= keys
            if key in found and self._document.selection == {key}:
                self.label_choices = key, found[key][:RUNNERS_UP]

        self._submit("label", lambda: [label_guesses(layout, keys, vocabulary)], named, quiet=apply)

    def set_live(self, live: bool) -> None:
        self.live = live
        if not live:
            self.dismiss()
        self.changed.emit()

    def _new_seed(self) -> int:
        self._seed += 1
        return self._seed

    def _ask(self, question: Request, first: Callable[[Layout], Proposal] | None = None) -> None:
        layout = self._document.layout
        self.question, self._follower, self.label_choices = question, None, None
        if self._basis is not layout or question.kind != RequestKind.REFINE:  # the slider would flicker
            self.proposals, self.index = [], 0
        self._submit(
            "suggest",
            lambda: [first(layout) if first else question.first(layout)],
            lambda p: self._first(layout, p),
            self._fill_strip,
        )
        self.changed.emit()

    def _first(self, layout: Layout, proposal: Proposal) -> None:
        self._basis, self.proposals, self.index = layout, [proposal] if proposal else [], 0
        if self._accept_next and self.is_current:
            self.accept()

    def _fill_strip(self) -> None:
        if self.proposals and not self._document.in_gesture:
            self._extend(PAGE - len(self.proposals), choose=False)

    def _extend(self, count: int, choose: bool) -> None:
        question, layout, shown = self.question, self._basis, tuple(self.proposals)
        if question is None or not shown or count <= 0 or self._worker.busy("follow"):
            return

        def add(proposal: Proposal) -> None:
            if proposal:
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
            if self.question and self.question.kind != RequestKind.COMPLETE:
                self._ask(self.question)  # its answer holds the box as it was without its label
            elif self.question and document.kit.tiles:
                self._follow(())
        elif not self._accepting and (change in (Change.EDIT, Change.PREVIEW) or before != document.layout):
            held = change == Change.PREVIEW and not document.kit.tiles  # which spares a drag a look at every element
            self._react([e for e in document.selected if e.box] if held else document.layout.changed_since(before))
        self.changed.emit()

    def _react(self, edited: Sequence[Element]) -> None:
        question = self.question
        elsewhere = question and question.region and not all(e.bounds.touches(question.region) for e in edited)
        layout, is_plan = self._document.layout, self._document.kit.tiles
        live = self.live and (is_plan or not layout.underlay)  # invented boxes have no place on a picture
        replacing = self.proposals and self.proposals[0].replaces
        if not live or elsewhere or replacing or (question and question.kind not in KINDS_THAT_FOLLOW):
            self.dismiss()
        if live and self.question is None and (edited or (is_plan and layout.outline)):
            self.question = Request(RequestKind.COMPLETE, self._new_seed())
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
            self._follower.keeps_all = self.question.kind == RequestKind.BRIEF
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
            self.changed.emit()

    def choose_label(self, rank: int) -> None:
        if self.label_choices and rank < len(self.label_choices[1]):
            key, choices = self.label_choices
            self._document.edit("Relabel", edits.relabel(self._document.layout, {key}, choices[rank].label))

    def accept(self, ghost: Element | None = None) -> None:
        """Takes the whole proposal into the document, or one ghost of it while the others stay as they are."""
        proposal, question, document = self.proposal, self.question, self._document
        self._accept_next = question is not None and ghost is None and not self.is_current
        if question is None or not proposal or not self.is_current:
            return
        taken, left = proposal.split(ghost.key, document.layout) if ghost else (proposal, Proposal())
        rest, present = left.elements, {element.key for element in document.layout.elements}
        changed = replace(taken, elements=tuple(e for e in taken.elements if e.key in present)).applied(document.layout)
        added = [element for element in taken.elements if element.key not in present]
        layout = taken.applied(document.layout) if document.kit.tiles else edits.insert(changed, added)
        layout = replace(layout, text=layout.text or question.text) if question.kind == RequestKind.COMPOSE else layout
        self._accepting = True
        try:
            document.edit(question.kind.value, layout, ())
        finally:
            self._accepting = False
        self.dismiss()
        if rest:
            keys = frozenset(element.key for element in rest)
            if question.kind == RequestKind.REDO:  # the old part is gone, so what is left is to fill its place
                question = replace(question, kind=RequestKind.COMPLETE, region=edits.bounds_of(proposal.elements))
            waiting = tuple(element for element in question.waiting if element.key in keys)
            if question.kind == RequestKind.COMPOSE:
                waiting = tuple(Element(element.label) for element in rest)
            self.question = replace(question, waiting=waiting, count=question.count and len(rest))
            self._first(document.layout, left)
            self._fill_strip()
            self.changed.emit()

    def dismiss(self) -> None:
        self._worker.cancel("suggest")
        self._worker.cancel("follow")
        self.question, self.proposals, self.index, self._follower = None, [], 0, None
        self._accept_next = False
        self.changed.emit()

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
            self.changed.emit()

        def end(failure: Exception | None) -> None:
            if failure is None:
                then()
            else:
                self._report(failure, quiet)
                if channel in ("suggest", "follow"):
                    self.dismiss()
            self.changed.emit()

        self._worker.submit(channel, work, result, end)

    def _show_device(self, device: Device) -> None:
        self.device = device

    def _report(self, failure: Exception, quiet: bool) -> None:
        refusal = isinstance(failure, LayoutError) and not isinstance(failure, ModelError)
        if not quiet or not (refusal or repr(failure) in self._faults):
            self._faults.add(repr(failure))
            self.on_message(explain(failure))
