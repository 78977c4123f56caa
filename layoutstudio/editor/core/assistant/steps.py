"""The next step: one element or block, offered as ghosts after the user adds something."""

from collections import deque
from collections.abc import Callable, Sequence

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.engine.api import Proposal, library_at, next_step
from layoutstudio.layout.continuing import add_beside
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import MAX_ELEMENTS, Element, Layout
from layoutstudio.layout.tree import Tree, tree_of

from .jobs import Jobs

STEP = "step"  # the worker's channel
MOST_DISMISSED = 40  # ghosts that are remembered
SAME_AREA = 0.6  # the share of two boxes that they must have in common


class NextSteps:
    """Asks for the next step after each addition, and takes it into the document when it is accepted."""

    def __init__(
        self,
        document: Document,
        jobs: Jobs,
        whole_designs: Callable[[], Sequence[Proposal]],
    ) -> None:
        self._document, self._jobs, self._whole_designs = document, jobs, whole_designs
        self._offer, self._basis = Proposal(), document.layout  # the offer, and the layout that it was made for
        self._seen = document.layout  # after the last step of the history
        self._last: int | None = None  # the key of the element that was added last
        self._awaits_label = False
        self._dismissed: deque[Element] = deque(maxlen=MOST_DISMISSED)
        self._taken: Sequence[Element] = ()  # the ghosts of the last step that was accepted
        self._ignored = Proposal()  # the offer that the last edit did away with
        self._tabs = 0  # presses that came before their offer

    @property
    def offer(self) -> Proposal:
        return self._offer if self._basis is self._document.layout else Proposal()

    @property
    def is_coming(self) -> bool:
        return self._awaits_label or self._jobs.worker.busy(STEP)

    def document_changed(self, change: Change, enabled: bool) -> None:
        document = self._document
        before, self._seen = self._seen, document.history.layout
        if change == Change.LOADED:
            self._dismissed.clear()
            self.clear()
        elif change == Change.REWOUND and before is not self._seen:
            present = {element.key for element in self._seen.elements}
            self._dismissed += (element for element in self._taken if element.key not in present)  # it was undone
            self._taken = ()
            self.clear()
        elif change == Change.PREVIEW:
            self._tabs = 0
        elif change == Change.EDIT:
            self._ignored = self._offer if self._basis is before else Proposal()
            self._last = self._latest_addition(before) if enabled else None
            self._ask()
        elif change == Change.AMENDED and not self._awaits_label:
            self._ask()

    def _latest_addition(self, before: Layout) -> int | None:
        """The newest element. It stays the same while the user goes on to move it, resize it or type its words."""
        document, tree = self._document, tree_of(self._document.layout)
        known = {element.key for element in before.elements}
        if added := [element for element in document.layout.placed if element.key not in known]:
            return tree.outermost({element.key for element in added})[-1].key
        if self._last is None:
            return None
        family = (e for last in tree.outermost({self._last}) for e in (*tree.ancestors(last), *tree.preorder([last])))
        return self._last if any(element.key in document.selection for element in family) else None

    def label_drawn_over(self, box: Box) -> str | None:
        """The label of the ghost that a new box was drawn over, if it is about as large."""
        for ghost in self._ignored.elements:
            shared = ghost.bounds.intersection(box)
            if ghost.label and shared and shared.area > SAME_AREA * max(box.area, ghost.bounds.area):
                return ghost.label
        return None

    def wait_for_label(self) -> None:
        """What follows a box depends on what it is."""
        self._jobs.worker.cancel(STEP)
        self._awaits_label = self._last is not None

    def label_arrived(self) -> None:
        if self._awaits_label:
            self._awaits_label = False
            self._ask()

    def _ask(self) -> None:
        layout, last, dismissed = self._document.history.layout, self._last, tuple(self._dismissed)
        self._offer, accepted = Proposal(), any(element.key in self._document.selection for element in self._taken)
        if last is None:
            self.clear()
            return
        designs = self._whole_designs()

        def show(offer: Proposal) -> None:
            if len(layout.elements) + len(offer.elements) <= MAX_ELEMENTS:
                self._offer, self._basis = Proposal(offer.elements), layout

        def end(succeeded: bool) -> None:
            self._tabs, tabs = 0, self._tabs
            if tabs and self.offer:
                self.accept()
                self._tabs = tabs - 1

        def work() -> list[Proposal]:
            library = library_at(None)  # as it is: the starter designs take seconds to put in, and are not used
            return [
                next_step(layout, last, dismissed=dismissed, library=library, proposals=designs, after_accept=accepted)
            ]

        self._jobs.submit(STEP, work, show, end, quiet=True)

    def accept(self) -> None:
        """Takes the whole offer, or the one that is still being worked out as soon as it comes."""
        if self.offer:
            self._take(self.offer.elements)
        elif self.is_coming:
            self._tabs += 1

    def accept_one(self, ghost: Element | None = None) -> None:
        """Takes one ghost, by default the first, with the ghosts that hold it. The others stay on offer."""
        tree = Tree(self.offer.elements)
        if not (ghost := ghost or next((each for each in tree.preorder() if not each.is_group), None)):
            return
        keys = {ghost.key, *(above.key for above in tree.ancestors(ghost))}
        rest = tuple(element for element in tree.elements if element.key not in keys)
        self._take([element for element in tree.elements if element.key in keys])
        if rest:
            self._jobs.worker.cancel(STEP)
            self._offer, self._basis = Proposal(rest), self._document.layout
            self._jobs.notify()

    def _take(self, ghosts: Sequence[Element]) -> None:
        document = self._document
        assert self._last is not None
        self._taken = ghosts
        layout = add_beside(document.layout, ghosts, self._last, document.mode.add)
        document.edit("Accept suggestion", layout, (element.key for element in Tree(ghosts).children(None)))

    def dismiss(self) -> None:
        self._dismissed += self.offer.elements
        self.clear()

    def clear(self) -> None:
        self._jobs.worker.cancel(STEP)
        self._offer, self._last, self._awaits_label, self._tabs = Proposal(), None, False, 0
