"""Which ghost a click would accept."""

from layoutstudio.editor.core import selection
from layoutstudio.layout import edits
from layoutstudio.layout.model import Element

from .gesture import HIT_MARGIN, Pointer, ToolContext


def ghost_at(context: ToolContext, pointer: Pointer) -> Element | None:
    """The ghost under the pointer, unless an element of the user's lies there too. With Alt, the ghost wins."""
    proposal = context.assistant.proposal
    if not proposal.elements and (pieces := edits.under(proposal.furniture, pointer.at)):
        return pieces[0]
    if not (ghosts := edits.under(proposal.elements, pointer.at, pointer.pixel)):
        return None
    hits = selection.hits(context.document.layout, pointer.at, HIT_MARGIN * pointer.pixel)
    leaving = proposal.replaces | {ghost.key for ghost in proposal.elements}
    return None if hits and hits[0].key not in leaving and not pointer.alt else ghosts[0]
