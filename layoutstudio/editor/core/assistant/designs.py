"""Proposals that answer a request: whole designs, arrangements, refinements and labels."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.engine.api import (
    KINDS_THAT_FOLLOW,
    Device,
    Follower,
    Proposal,
    Request,
    RequestKind,
    device_of,
    load_generator,
)
from layoutstudio.layout import edits
from layoutstudio.layout.history import History
from layoutstudio.layout.model import Element, Layout

from .jobs import Jobs
from .policies import POLICIES

PROPOSALS_AT_ONCE = 4
ASK, FOLLOW = "ask", "follow"  # the worker's channels


class _Parked(NamedTuple):
    """The proposals of a page that is not shown now."""

    request: Request
    basis: Layout
    proposals: list[Proposal]
    chosen: int


class DesignProposals:
    """Holds the present request and its proposals, and keeps them up to date while the user edits.

    Proposals that were asked for lie on the canvas as ghosts. Those that merely follow the drawing wait in the strip.
    """

    def __init__(self, document: Document, jobs: Jobs, new_seed: Callable[[], int]) -> None:
        self.request: Request | None = None
        self.proposals: list[Proposal] = []
        self.index = 0
        self.on_canvas = False
        self.ghosts_in_drag = False  # the setting that puts unasked designs on the canvas too
        self.device: Device | None = None
        self.milliseconds: float | None = None
        self.basis = self._seen = document.layout  # what the proposals were made for; what was last reacted to
        self.policy = POLICIES[document.mode.kind]
        self._document, self._jobs, self._worker, self._new_seed = document, jobs, jobs.worker, new_seed
        self._history, self._parked = document.history, WeakKeyDictionary[History, _Parked]()
        self._follower: Follower | None = None
        self._visible: tuple[object, object, Proposal] = None, None, Proposal()
        self._accepting = self._accept_next = False

    @property
    def is_thinking(self) -> bool:
        return self._worker.busy(ASK) or self._worker.busy(FOLLOW)

    @property
    def is_current(self) -> bool:
        """Whether the proposals can be accepted as they are."""
        return self.basis is self._document.layout or self.policy.survives_edits

    def visible(self, index: int) -> Proposal:
        """A proposal, less what collides with edits that the models have not seen yet."""
        if index >= len(self.proposals):
            return Proposal()
        proposal, document = self.proposals[index], self._document
        if self.basis is document.layout:
            return proposal
        if self._visible[0] is not proposal or self._visible[1] is not document.layout:
            self._visible = proposal, document.layout, self.policy.visible_part(proposal, self.basis, document)
        return self._visible[2]

    # Asking

    def ask(self, request: Request, first: Callable[[Layout], Proposal] | None = None) -> None:
        layout, answer = self._document.layout, first or request.first
        self.request, self._follower, self.on_canvas = request, None, True
        if self.basis is not layout or request.kind != RequestKind.REFINE:  # the slider would flicker
            self.proposals, self.index = [], 0
        self._worker.cancel(FOLLOW)
        self._submit_first(ASK, layout, lambda: answer(layout), self._fill_strip)
        self._jobs.notify()

    def extend(self, count: int, choose: bool) -> None:
        request, layout, shown = self.request, self.basis, tuple(self.proposals)
        if request is None or not shown or count <= 0 or self._worker.busy(FOLLOW):
            return

        def add(proposal: Proposal) -> None:
            if proposal:
                self.index = len(shown) if choose and len(self.proposals) == len(shown) else self.index
                self.proposals.append(proposal)

        self._submit(ASK, lambda: islice(request.answers(layout, shown), count), add, quiet=not self.on_canvas)

    def _fill_strip(self) -> None:
        if not self._document.in_gesture:
            self.extend(PROPOSALS_AT_ONCE - len(self.proposals), choose=False)

    def _submit_first(
        self, channel: str, layout: Layout, work: Callable[[], Proposal], then: Callable[[], None]
    ) -> None:
        started, kit = time.perf_counter(), self._document.kit

        def show(proposal: Proposal) -> None:
            self.milliseconds, self.device = 1000 * (time.perf_counter() - started), device_of(kit) or self.device
            self._show_only(layout, proposal)
            if proposal.note:
                self._jobs.say(proposal.note)

        self._submit(channel, lambda: [work()], show, then, quiet=channel == FOLLOW)

    def _submit(
        self,
        channel: str,
        work: Callable[[], Iterable[Proposal]],
        on_result: Callable[[Proposal], None],
        then: Callable[[], None] = lambda: None,
        quiet: bool = False,
    ) -> None:
        self._jobs.submit(channel, work, on_result, lambda succeeded: then() if succeeded else self.dismiss(), quiet)

    def _show_only(self, layout: Layout, proposal: Proposal) -> None:
        self.basis, self.proposals, self.index = layout, [proposal] if proposal else [], 0
        if self._accept_next and self.is_current:
            self.accept()

    # Following the user's edits

    def document_changed(self, change: Change, live: bool) -> None:
        document = self._document
        before, self._seen = self._seen, document.layout
        if change == Change.LOADED:
            self._turn_page()
        elif change == Change.REWOUND:
            self.dismiss()
        elif change == Change.AMENDED:
            if self.request and self.request.kind != RequestKind.COMPLETE:
                self.ask(self.request)  # its answer holds the box as it was without its label
            elif self.request and not self.policy.survives_edits:
                self._follow(())
        elif not self._accepting and (change in (Change.EDIT, Change.PREVIEW) or before != document.layout):
            self._react(self.policy.edited(document, before), live and not document.is_labelling)

    def _turn_page(self) -> None:
        """What was on the canvas comes back with its page, if that has not changed meanwhile."""
        document, kit = self._document, self._document.kit
        if self.request and self.proposals and self.on_canvas:
            self._parked[self._history] = _Parked(self.request, self.basis, self.proposals, self.index)
        self.dismiss()
        self._history, self.policy = document.history, POLICIES[document.mode.kind]
        if (parked := self._parked.pop(document.history, None)) and parked.basis is document.layout:
            (self.request, self.basis, self.proposals, self.index), self.on_canvas = parked, True
        self._jobs.submit("load", lambda: [load_generator(kit)], self._show_device, quiet=True)

    def _show_device(self, device: Device) -> None:
        self.device = device

    def _react(self, edited: Sequence[Element], live: bool) -> None:
        request = self.request
        elsewhere = request and request.region and not all(e.bounds.touches(request.region) for e in edited)
        replacing = self.proposals and self.proposals[0].replaces
        if not live or elsewhere or replacing or (request and request.kind not in KINDS_THAT_FOLLOW):
            self.dismiss()
        if live and self.request is None and (edited or self._document.layout.outline):
            self.request = Request(RequestKind.COMPLETE, self._new_seed())
            self.on_canvas = self.ghosts_in_drag or not self.policy.works_in_steps
        if self.request:
            self._follow(edited)

    def _follow(self, edited: Sequence[Element]) -> None:
        """During a drag there is one request at a time, so every answer is at most a frame or two old."""
        assert self.request
        document = self._document
        if document.in_gesture and self._worker.busy(FOLLOW):
            return
        if edited:
            self.request = replace(self.request, focus=edits.bounds_of(edited))
        self._worker.cancel(ASK)
        if self._follower is None:
            self._follower = Follower(self.basis, self.proposals[self.index] if self.proposals else None)
            self._follower.keeps_all = self.request.kind == RequestKind.BRIEF
        follower, request, layout, is_dragging = self._follower, self.request, document.layout, document.in_gesture

        def answer() -> Proposal:
            draft = follower.update(layout, lambda: replace(request, is_draft=True).first(layout), request.region)
            finished = draft if is_dragging else request.finished(layout, draft)
            return draft if finished is draft else follower.restart(layout, finished)

        def again() -> None:
            if layout is not document.layout and document.in_gesture:
                self._follow(self.policy.edited(document, layout))
            else:
                self._fill_strip()

        self._submit_first(FOLLOW, layout, answer, again)

    # Answering

    def choose(self, index: int) -> None:
        """Puts one of the proposals on the canvas."""
        if self.proposals and not self._worker.busy(FOLLOW):
            self.index, self._follower, self.on_canvas = index % len(self.proposals), None, True
            self._jobs.notify()

    def accept(self, ghost: Element | None = None) -> None:
        """Takes the chosen proposal into the document, or one ghost of it while the others stay as they are."""
        proposal, request, document = self.visible(self.index), self.request, self._document
        self._accept_next = request is not None and ghost is None and not self.is_current
        if request is None or not proposal or not self.is_current:
            return
        taken, left = proposal.split(ghost.key, document.layout) if ghost else (proposal, Proposal())
        layout = taken.inserted(document.layout)
        if request.kind == RequestKind.COMPOSE:
            layout = replace(layout, text=layout.text or request.text)
        self._accepting = True
        try:
            document.edit(request.kind.value, layout, ())
        finally:
            self._accepting = False
        self.dismiss()
        if left.elements or left.furniture:
            self.request, self.on_canvas = _for_the_rest(request, proposal, left.elements), True
            self._show_only(document.layout, left)
            self._fill_strip()
            self._jobs.notify()

    def dismiss(self) -> None:
        self._worker.cancel(ASK)
        self._worker.cancel(FOLLOW)
        self.request, self.proposals, self.index, self._follower = None, [], 0, None
        self.on_canvas = self._accept_next = False
        self._jobs.notify()


def _for_the_rest(request: Request, proposal: Proposal, rest: Sequence[Element]) -> Request:
    """The request that remains once one ghost of `proposal` is accepted."""
    keys = {element.key for element in rest}
    if request.kind == RequestKind.REDO:  # the old part is gone, so what is left is to fill its place
        request = replace(request, kind=RequestKind.COMPLETE, region=edits.bounds_of(proposal.elements))
    waiting = tuple(element for element in request.waiting if element.key in keys)
    if request.kind == RequestKind.COMPOSE:
        waiting = tuple(Element(element.label) for element in rest)
    return replace(request, waiting=waiting, count=request.count and len(rest))
