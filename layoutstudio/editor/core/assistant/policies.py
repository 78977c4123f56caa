"""How proposals behave around the user's edits, in designs of boxes and in floorplans."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.modes import DesignKind
from layoutstudio.engine.api import Proposal, collides
from layoutstudio.layout.model import Element, Layout


class ProposalPolicy(Protocol):
    """The assistant's side of a design mode."""

    works_in_steps: bool  # the next step is offered on the canvas, and whole designs wait in the strip
    survives_edits: bool  # a proposal may still be accepted after an edit that the models have not seen

    def edited(self, document: Document, before: Layout) -> Sequence[Element]:
        """The elements that were added, moved or resized since `before`."""

    def visible_part(self, proposal: Proposal, basis: Layout, document: Document) -> Proposal:
        """What may be shown of a proposal that was made for `basis`, until the models catch up."""


class BoxPolicy:
    """Ghosts are independent boxes, so one that is in the way of an edit simply goes."""

    works_in_steps = survives_edits = True

    def edited(self, document: Document, before: Layout) -> Sequence[Element]:
        if document.in_gesture:  # which spares each frame a look at every element
            return [element for element in document.selected if element.box]
        return document.layout.changed_since(before)

    def visible_part(self, proposal: Proposal, basis: Layout, document: Document) -> Proposal:
        edited = self.edited(document, basis)
        return replace(proposal, elements=tuple(g for g in proposal.elements if not collides(g, edited, document.kit)))


class PlanPolicy:
    """Ghost rooms tile the outline together, so they fit only the plan that they were made for."""

    works_in_steps = survives_edits = False

    def edited(self, document: Document, before: Layout) -> Sequence[Element]:
        return document.layout.changed_since(before)

    def visible_part(self, proposal: Proposal, basis: Layout, document: Document) -> Proposal:
        return proposal  # a hole in the plan would flicker


POLICIES: dict[DesignKind, ProposalPolicy] = {DesignKind.BOXES: BoxPolicy(), DesignKind.PLAN: PlanPolicy()}
