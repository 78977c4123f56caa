"""What a model suggests. Nothing in the user's layout changes until a proposal is applied."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.openings import carrying_openings
from layoutstudio.layout.plan.walls import Building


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

    def split(self, key: int, layout: Layout) -> tuple["Proposal", "Proposal"]:
        """One element, with the openings in its walls, and the rest."""
        one = replace(self, elements=tuple(element for element in self.elements if element.key == key), openings=())
        if self.openings:
            building = Building(replace(one, openings=self.openings).applied(layout), kit_of(layout))
            room = [element.key for element in building.rooms].index(key)
            mine = {opening for opening, seat in building.seats.items() if room in seat[2:]}
            one = replace(one, openings=tuple(opening for opening in self.openings if opening.key in mine))
        others = tuple(element for element in self.elements if element.key != key)
        return one, Proposal(
            others, chances=self.chances, openings=tuple(o for o in self.openings if o not in one.openings)
        )
