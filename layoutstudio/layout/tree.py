"""The tree of a layout. Elements are stored flat, and this index is derived from their `id` and `parent`."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence

from .errors import LayoutError
from .model import Element, Layout

MAX_DEPTH = 64  # levels, the top one included
Keys = Collection[int]


class Tree:
    """Looks up parents and children. Siblings keep the order of the flat list, from back to front."""

    def __init__(self, elements: Sequence[Element]) -> None:
        self.elements = elements
        self.by_id = {element.id: element for element in elements if element.id is not None}
        self._children: dict[str | None, list[Element]] = {}
        for element in elements if self.by_id else ():
            if element.parent in self.by_id:
                self._children.setdefault(element.parent, []).append(element)

    @property
    def is_flat(self) -> bool:
        return not self._children

    def parent(self, element: Element) -> Element | None:
        return None if element.parent is None else self.by_id.get(element.parent)

    def children(self, parent: Element | None) -> Sequence[Element]:
        """Those of None are the top level."""
        if parent is not None:
            return self._children.get(parent.id, ())
        return self.elements if self.is_flat else [e for e in self.elements if e.parent not in self.by_id]

    def ancestors(self, element: Element) -> list[Element]:
        """The nearest first."""
        found: list[Element] = []
        while len(found) < MAX_DEPTH and (parent := self.parent(found[-1] if found else element)):
            found.append(parent)
        return found

    def preorder(self, roots: Iterable[Element] | None = None) -> list[Element]:
        """Each of `roots`, or of the top level, followed by all that it holds. It is the order of painting."""
        found, pending = dict[int, Element](), list(self.children(None) if roots is None else roots)
        if self.is_flat:
            return pending
        pending.reverse()
        while pending:
            if id(element := pending.pop()) not in found:
                found[id(element)] = element
                if element.id in self._children:
                    pending += reversed(self._children[element.id])
        return list(found.values())

    def outermost(self, keys: Keys) -> list[Element]:
        """The elements of these keys that no other of them holds."""
        chosen = [element for element in self.elements if element.key in keys]
        if self.is_flat:
            return chosen
        is_free: dict[str | None, bool] = {}  # by parent, which siblings share
        for element in chosen:
            if element.parent not in is_free:
                parent = self.parent(element)
                is_held = parent is not None and parent.key in keys
                is_free[element.parent] = not (is_held or any(above.key in keys for above in self.ancestors(element)))
        return [element for element in chosen if is_free[element.parent]]

    def subtrees(self, keys: Keys) -> list[Element]:
        """The elements of these keys and all that they hold, in preorder."""
        return self.preorder(self.outermost(keys))

    def height(self, element: Element) -> int:
        """How many levels the element and all that it holds take."""
        level, count = [element], 0
        while level and count <= MAX_DEPTH:
            level, count = [child for each in level for child in self.children(each)], count + 1
        return count


_latest = Tree(()), Tree(())


def tree_of(layout: Layout) -> Tree:
    """The latest two are kept, as many parts of the editor ask for those before and after an edit in each frame."""
    global _latest
    last, other = _latest
    if last.elements is layout.elements:
        return last
    tree = other if other.elements is layout.elements else Tree(layout.elements)
    _latest = tree, last
    return tree


def unused_ids(elements: Iterable[Element]) -> Iterator[str]:
    """`e1`, `e2` and so on, above any that the elements have. The same elements always give the same ids."""
    suffixes = (element.id[1:] for element in elements if element.id and element.id[0] == "e")
    taken = {int(suffix) for suffix in suffixes if suffix.isdecimal() and len(suffix) < 100}
    start = max((number for number in taken if number < 10**15), default=0) + 1
    return (f"e{number}" for number in itertools.count(start) if number not in taken)


def check_tree(elements: Sequence[Element]) -> None:
    """Refuses a doubled id, a missing parent, a cycle and nesting past MAX_DEPTH, naming the element."""
    if all(element.id is None and element.parent is None for element in elements):
        return

    def refusal(place: int, fault: str) -> LayoutError:
        id = elements[place].id
        return LayoutError(f"element {place + 1}{'' if id is None else f' ({id[:40]!r})'}: {fault}")

    places: dict[str, int] = {}
    for place, element in enumerate(elements):
        if element.id is not None and (first := places.setdefault(element.id, place)) != place:
            raise refusal(place, f"element {first + 1} has the same id")
    for place, element in enumerate(elements):
        if element.parent is not None and element.parent not in places:
            raise refusal(place, f"its parent {element.parent[:40]!r} is not the id of any element")
    depths: dict[int | None, int] = {None: 0}
    for start in range(len(elements)):
        path: dict[int, None] = {}
        at: int | None = start
        while at is not None and at not in depths:
            if at in path:
                raise refusal(at, "its parents form a cycle, so it lies inside itself")
            path[at] = None
            at = None if (parent := elements[at].parent) is None else places[parent]
        for depth, place in enumerate(reversed(path), depths[at] + 1):
            if depth > MAX_DEPTH:
                raise refusal(place, f"it is nested deeper than the limit of {MAX_DEPTH} levels")
            depths[place] = depth
