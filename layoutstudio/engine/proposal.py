"""What a model suggests. Nothing in the user's layout changes until a proposal is applied."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..layout.kit import kit_of
from ..layout.model import Element, Layout
from ..layout.plan.edits import carrying_openings
from ..layout.plan.walls import Building


@dataclass(frozen=True)
class Proposal:
    """Its elements are new, or new places or labels for the layout's elements of the same keys."""

    elements: tuple[Element, ...] = ()
    replaces: frozenset[int] = frozenset()  # keys of the elements that make way for it
    chances: Mapping[int, float] = field(default_factory=dict)  # by key, if what is proposed are labels
    openings: tuple[Element, ...] = ()  # new doors and windows

    def __bool__(self) -> bool:
        return bool(self.elements or self.openings)

    def applied(self, layout: Layout) -> Layout:
        present = {element.key for element in layout.elements}
        added = (element for element in self.elements if element.key not in present)
        changed = layout.without(self.replaces).updating(self.elements).adding(added)
        if layout.openings and (kit := kit_of(layout)).tiles:
            changed = carrying_openings(Building(layout, kit), changed)
        return replace(changed, openings=changed.openings + self.openings)
