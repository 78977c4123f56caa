"""A proposal that may also make the page taller, and put elements between the children of a stack."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from layoutstudio.engine.proposal import Proposal
from layoutstudio.layout.groups import fit_groups
from layoutstudio.layout.model import Layout


@dataclass(frozen=True)
class ScreenProposal(Proposal):
    """The difference between a screen and the screen as it was described."""

    notes: tuple[str, ...] = field(kw_only=True)  # what the user should know, such as words that were not used
    height: float = field(kw_only=True)
    order: tuple[int, ...] = field(kw_only=True)  # the keys of the described screen's elements
    is_redesign = True

    @classmethod
    def between(cls, before: Layout, after: Layout, notes: Sequence[str]) -> "ScreenProposal":
        old, order = {element.key: element for element in before.elements}, tuple(e.key for e in after.elements)
        changed = tuple(element for element in after.elements if old.get(element.key) != element)
        return cls(changed, frozenset(old.keys() - set(order)), notes=tuple(notes), height=after.height, order=order)

    def __bool__(self) -> bool:
        return bool(self.elements or self.replaces)

    def inserted(self, layout: Layout) -> Layout:
        return self.applied(layout)

    def _settled(self, before: Layout, after: Layout) -> Layout:
        places = {key: place for place, key in enumerate(self.order)}
        elements = sorted(after.elements, key=lambda element: places.get(element.key, len(places)))
        return fit_groups(replace(after, height=self.height, elements=tuple(elements)))
