"""What a model suggests. Nothing in the user's layout changes until a proposal is applied."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from layoutstudio.layout import edits
from layoutstudio.layout.groups import fit_groups
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.nesting import adopt
from layoutstudio.layout.plan.furnishing import carrying_furniture, refurnishing
from layoutstudio.layout.plan.openings import carrying_openings
from layoutstudio.layout.plan.walls import Building, building_of
from layoutstudio.layout.tree import Tree, unused_ids


@dataclass(frozen=True)
class Proposal:
    """Suggested elements: new ones, or new boxes or labels for the layout's elements of the same keys."""

    elements: tuple[Element, ...] = ()
    replaces: frozenset[int] = frozenset()  # keys of the elements that it removes
    chances: Mapping[int, float] = field(default_factory=dict)  # by key, if what is proposed are labels
    openings: tuple[Element, ...] = ()  # new doors and windows
    note: str = ""  # what the user should hear when it is shown
    furniture: tuple[Element, ...] = ()  # new pieces
    is_redesign: ClassVar[bool] = False  # it is judged by its result, and not by how far each element moves

    def __bool__(self) -> bool:
        return bool(self.elements or self.openings or self.furniture)

    def applied(self, layout: Layout) -> Layout:
        """The layout with the proposal in it. New elements come last, as the verbs promise."""
        changed, added = self._changes(layout)
        return self._settled(layout, changed.adding(added))

    def inserted(self, layout: Layout) -> Layout:
        """Like `applied`, but each new element goes behind whatever it encloses, as the editor wants it."""
        return self._settled(layout, edits.insert(*self._changes(layout)))

    def traces(self, leaving: Sequence[Element]) -> list[Element]:
        """Those of the elements that it moves or removes which show faintly in their old places."""
        if not self.is_redesign:
            return list(leaving)
        covered = [e.bounds for e in self.elements if e.box and not e.is_group and e.label != "section"]
        removed = (element for element in leaving if element.key in self.replaces)
        return [element for element in removed if not any(box.touches(element.bounds) for box in covered)]

    def split(self, key: int, layout: Layout) -> tuple["Proposal", "Proposal"]:
        """The proposal of one element with the proposed elements that name it as an ancestor, and the rest."""
        taken = {element.key for element in Tree(self.elements).subtrees({key})}
        return (
            replace(self, elements=tuple(e for e in self.elements if e.key in taken), openings=()),
            replace(self, elements=tuple(e for e in self.elements if e.key not in taken), replaces=frozenset()),
        )

    def _changes(self, layout: Layout) -> tuple[Layout, list[Element]]:
        """The layout with its own elements changed or removed, and the elements to add to it."""
        present = {element.key for element in layout.elements}
        changed = _without(layout.updating(self.elements), self.replaces)
        changed = replace(
            changed, openings=changed.openings + self.openings, furniture=changed.furniture + self.furniture
        )
        return changed, _with_valid_ids([e for e in self.elements if e.key not in present], changed)

    def _settled(self, before: Layout, after: Layout) -> Layout:
        return fit_groups(after)


@dataclass(frozen=True)
class NestingProposal(Proposal):
    """A proposal of boxes that become children of the containers that they lie in."""

    kit: Kit = field(kw_only=True)

    def _settled(self, before: Layout, after: Layout) -> Layout:
        proposed = {element.key for element in self.elements}
        boxes = [element.bounds for element in self.elements]
        # A given element inside a proposed container joins it, or the container would be painted over it.
        loose = {
            element.key
            for element in after.placed
            if element.parent is None and (element.key in proposed or any(b.encloses(element.bounds) for b in boxes))
        }
        return fit_groups(adopt(after, loose, self.kit))


@dataclass(frozen=True)
class PlanProposal(Proposal):
    """A proposal of rooms. Doors, windows and furniture go with the walls that it moves."""

    kit: Kit = field(kw_only=True)

    def inserted(self, layout: Layout) -> Layout:
        return self.applied(layout)  # rooms never cover each other

    def furnished(self, layout: Layout) -> "PlanProposal":
        """With furniture for the rooms that it proposes."""
        bare = replace(self, furniture=()).applied(replace(layout, furniture=()))
        building = Building(replace(bare, furniture=layout.without(self.replaces).furniture), self.kit)
        furniture, replaced = refurnishing(building, {room.key for room in self.elements})
        return replace(self, furniture=furniture, replaces=self.replaces | replaced)

    def split(self, key: int, layout: Layout) -> tuple[Proposal, Proposal]:
        """A room takes its furniture and the openings in its walls along, and a piece the rest of its room's."""
        one, rest = super().split(key, layout)
        rooms = one.elements or self._room_around(key, layout)
        inside = [piece for piece in self.furniture if piece.key == key or edits.under(rooms, piece.bounds.centre)]
        one = replace(one, furniture=tuple(inside))
        rest = replace(rest, furniture=tuple(piece for piece in self.furniture if piece not in inside))
        if not self.openings:
            return one, rest
        building = Building(replace(one, openings=self.openings).applied(layout), self.kit)
        room = [element.key for element in building.rooms].index(key)
        mine = {opening for opening, seat in building.seats.items() if room in seat[2:]}
        return (
            replace(one, openings=tuple(opening for opening in self.openings if opening.key in mine)),
            replace(rest, openings=tuple(opening for opening in self.openings if opening.key not in mine)),
        )

    def _room_around(self, key: int, layout: Layout) -> list[Element]:
        return [
            r for piece in self.furniture if piece.key == key for r in edits.under(layout.placed, piece.bounds.centre)
        ]

    def _settled(self, before: Layout, after: Layout) -> Layout:
        if not before.openings and not before.furniture:
            return fit_groups(after)
        building = building_of(before, self.kit)
        return fit_groups(carrying_furniture(building, carrying_openings(building, after)))


def _without(layout: Layout, keys: Collection[int]) -> Layout:
    """Removes elements. What they held goes to its nearest ancestor that stays."""
    if not keys:
        return layout
    tree, orphans = Tree(layout.elements), []
    for element in layout.elements:
        if (parent := tree.parent(element)) and parent.key in keys:
            heir = next((above.id for above in tree.ancestors(element) if above.key not in keys), None)
            orphans.append(replace(element, parent=heir))
    return layout.updating(orphans).without(keys)


def _with_valid_ids(added: Sequence[Element], layout: Layout) -> list[Element]:
    """Renames ids that the layout has already, and drops parents that neither it nor `added` has."""
    if all(element.id is None and element.parent is None for element in added):
        return list(added)
    unused, taken = unused_ids([*layout.elements, *added]), {element.id for element in layout.elements}
    ids = {id: id for id in taken} | {e.id: next(unused) if e.id in taken else e.id for e in added if e.id is not None}
    return [replace(element, id=ids.get(element.id), parent=ids.get(element.parent)) for element in added]
