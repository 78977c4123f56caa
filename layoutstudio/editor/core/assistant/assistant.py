"""The assistant's commands, and the choice of which proposal lies on the canvas."""

import logging
import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace

from psygnal import Signal

from layoutstudio.editor.core.classes import vocabulary_of
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.engine.api import (
    DEFAULT_STRENGTH,
    KINDS_WITH_COUNT,
    MAX_PROPOSAL_SIZE,
    LabelGuess,
    Library,
    PageInk,
    Proposal,
    Request,
    RequestKind,
    unplaced,
)
from layoutstudio.engine.worker import Worker
from layoutstudio.layout import edits
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.brief import with_explicit_units
from layoutstudio.layout.tree import tree_of

from .designs import PROPOSALS_AT_ONCE, DesignProposals
from .detection import DetectionQueue
from .jobs import Jobs
from .labels import LabelGuesser
from .steps import NextSteps

log = logging.getLogger(__name__)


class Assistant:
    """The editor's one way to the models that propose. Next steps have a worker of their own, so they never wait."""

    changed = Signal()

    def __init__(
        self,
        document: Document,
        worker: Worker,
        step_worker: Worker,
        library: Callable[[], Library],
        seed: int | None = None,
    ) -> None:
        self.on_message: Callable[[str], None] = log.info
        self.live = True
        self.strength = DEFAULT_STRENGTH
        self._document, self._workers, self._library = document, (worker, step_worker), library
        self._seed = secrets.randbits(32) if seed is None else seed
        self._hovered: Proposal | None = None
        jobs, step_jobs = (Jobs(each, self.changed.emit, lambda text: self.on_message(text)) for each in self._workers)
        self.designs = DesignProposals(document, jobs, self._new_seed)
        self.steps = NextSteps(document, step_jobs, lambda: self.designs.proposals[:1])
        self.detector = DetectionQueue(document, step_jobs, lambda: self.live)
        self._labels = LabelGuesser(document, jobs)
        document.changed.connect(self._document_changed)

    def _new_seed(self) -> int:
        self._seed += 1
        return self._seed

    def _document_changed(self, change: Change) -> None:
        designs = self.designs
        self._labels.document_changed(change)
        designs.document_changed(change, self.live)
        in_steps = designs.policy.works_in_steps and not designs.on_canvas and not self._document.is_labelling
        self.steps.document_changed(change, self.live and in_steps)
        self.detector.document_changed(change)
        self.changed.emit()

    # What is showing

    @property
    def busy(self) -> bool:
        return any(worker.busy() for worker in self._workers)

    @property
    def request(self) -> Request | None:
        return self.designs.request

    @property
    def proposals(self) -> list[Proposal]:
        """Those in the strip."""
        return self.designs.proposals

    @property
    def hovered(self) -> int | None:
        """The place of the proposal that is pointed at in the strip."""
        return next((place for place, proposal in enumerate(self.proposals) if proposal is self._hovered), None)

    @property
    def proposal(self) -> Proposal:
        """The ghosts on the canvas: the design that is pointed at, or the one asked for, or else the next step."""
        if (hovered := self.hovered) is not None:
            return self.designs.visible(hovered)
        return self.designs.visible(self.designs.index) if self.designs.on_canvas else self.steps.offer

    @property
    def has_ghosts(self) -> bool:
        """Whether there is anything to accept or dismiss on the canvas, now or in a moment."""
        if self.designs.on_canvas:
            return bool(self.proposals) or self.designs.is_thinking
        return bool(self.steps.offer) or self.steps.is_coming

    @property
    def label_choices(self) -> tuple[int, list[LabelGuess]] | None:
        return self._labels.choices

    def ink(self) -> PageInk | None:
        """What a new box snaps to."""
        return self.detector.ink() if self.detector.snaps else None

    def hover(self, index: int | None) -> None:
        if index != self.hovered:
            self._hovered = None if index is None else self.proposals[index]
            self.changed.emit()

    # Asking

    def _ask(self, request: Request, first: Callable[[Layout], Proposal] | None = None) -> None:
        self._labels.choices = None
        self.steps.clear()
        self.designs.ask(request, first)

    def _selected_keys(self) -> frozenset[int]:
        """The selection, with all that it holds."""
        return frozenset(e.key for e in tree_of(self._document.layout).subtrees(self._document.selection))

    def complete(self, region: Box | None = None) -> None:
        selected = [element for element in self._document.selected if element.box]
        focus = edits.bounds_of(selected) if selected else None
        self._ask(Request(RequestKind.COMPLETE, self._new_seed(), region=region, focus=focus))

    def redo_selection(self) -> None:
        self._ask(Request(RequestKind.REDO, self._new_seed(), keys=self._selected_keys()))

    def arrange(self, elements: Iterable[Element]) -> None:
        self._ask(Request(RequestKind.ARRANGE, self._new_seed(), waiting=tuple(elements)))

    def compose(self, text: str, wanted: Iterable[Element] = ()) -> None:
        self._ask(Request(RequestKind.COMPOSE, self._new_seed(), waiting=tuple(wanted), text=text))

    def brief(self, text: str) -> None:
        """Its sizes keep their meaning if the plan's units change while its ghosts are showing."""
        self._ask(Request(RequestKind.BRIEF, self._new_seed(), text=with_explicit_units(text, self._document.units)))

    def lookalikes(self) -> None:
        self._ask(Request(RequestKind.LOOKALIKE, library=self._library))

    def add_openings(self) -> None:
        self._ask(Request(RequestKind.OPENINGS))

    def furnish(self) -> None:
        """The selected rooms afresh; with none, whatever any room lacks."""
        self._ask(Request(RequestKind.FURNISH, keys=self._selected_keys() or None))

    def rearrange(self, keep_sizes: bool) -> None:
        """The selection; with none, what is not placed yet; and with none of that, everything."""
        layout = self._document.layout
        keys = self._selected_keys() or frozenset(e.key for e in edits.without_box(layout) or layout.elements)
        self.arrange(e for e in edits.without_box(unplaced(layout, keys, keep_sizes)) if e.key in keys)

    def refine(self, strength: float | None = None) -> None:
        self.strength = self.strength if strength is None else strength
        self._ask(Request(RequestKind.REFINE, keys=self._selected_keys() or None, strength=self.strength))

    def borrow(self, source: Layout, keys: frozenset[int] | None = None) -> None:
        self._ask(Request(RequestKind.BORROW, keys=keys, source=source))

    def transfer_labels(self, source: Layout) -> None:
        self._ask(Request(RequestKind.TRANSFER, source=source))

    def set_replacing(self, replacing: bool) -> None:
        if self.request and self.request.kind == RequestKind.TRANSFER:
            self._ask(replace(self.request, replacing=replacing))

    def more_proposals(self) -> None:
        self.designs.extend(PROPOSALS_AT_ONCE, choose=True)

    def change_count(self, direction: int) -> None:
        """Asks again, for about a third more (1) or fewer (-1) elements."""
        if self.request and self.request.kind in KINDS_WITH_COUNT:
            shown = self.designs.visible(self.designs.index)
            now = len(shown.elements) or self.request.count or 0
            count = min(max(now + direction * max(round(now / 3), 1), 1), MAX_PROPOSAL_SIZE)
            request = replace(self.request, count=count)
            self._ask(request, lambda layout: request.recounted(layout, shown))

    def guess_labels(self) -> None:
        """Choices for a single selected element; otherwise a label for each bare box of the selection, or of all."""
        document = self._document
        movable = edits.movable(document.layout, document.selection)
        if len(document.selection) == len(movable) == 1 and not (movable[0].is_group or document.is_labelling):
            self.guess_label(movable[0].key)
        else:
            vocabulary = vocabulary_of(document.file, document.kit)
            self._ask(Request(RequestKind.LABEL, keys=self._selected_keys() or None, vocabulary=vocabulary))

    def guess_label(self, key: int, apply: bool = False) -> None:
        """Offers labels for an element. With `apply`, one that is still bare takes the likeliest."""
        drawn = next((element.box for element in self._document.layout.placed if element.key == key), None)
        if apply and drawn and (name := self.detector.class_of(drawn)):
            self._document.name_bare_box(key, name)
            return
        if apply:
            self.steps.wait_for_label()
        expected = self.steps.label_drawn_over(drawn) if apply and drawn else None
        self._labels.guess(key, apply, self.steps.label_arrived, expected)

    def choose_label(self, rank: int) -> None:
        self._labels.choose(rank)

    def set_live(self, live: bool) -> None:
        self.live = live
        if not live:
            self.dismiss_all()
        self.detector.resume()
        self.changed.emit()

    # Answering

    def step_through(self, by: int) -> None:
        """Puts the next or the previous design on the canvas. If none is there yet, it is the first one."""
        self.steps.clear()
        self.designs.choose(self.designs.index + by * self.designs.on_canvas)

    def take(self, index: int) -> None:
        """Accepts one of the strip's designs."""
        self.designs.index = index
        self.designs.accept()

    def accept(self, ghost: Element | None = None) -> None:
        """Takes the ghosts on the canvas into the document as one undo step, or only `ghost`."""
        if (hovered := self.hovered) is not None:
            self.designs.index = hovered
        if self.designs.on_canvas or hovered is not None:
            self.designs.accept(ghost)
        elif ghost:
            self.steps.accept_one(ghost)
        else:
            self.steps.accept()

    def accept_first(self) -> None:
        """Takes the first ghost alone."""
        if ghosts := self.proposal.elements:
            self.accept(next((ghost for ghost in ghosts if not ghost.is_group), None))

    def dismiss(self) -> None:
        """Removes the ghosts from the canvas. A dismissed next step is not offered again soon."""
        if self.designs.on_canvas or not self.has_ghosts:
            self.designs.dismiss()
        self.steps.dismiss()
        self.changed.emit()

    def dismiss_all(self) -> None:
        """Empties the strip too."""
        self.steps.dismiss()
        self.designs.dismiss()
