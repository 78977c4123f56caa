"""Editing screens, pages and pictures: boxes that may hold other boxes."""

from collections.abc import Sequence

from layoutstudio.layout import edits
from layoutstudio.layout.dropping import DropFinder, drop_where_they_lie
from layoutstudio.layout.geometry import grid_unit
from layoutstudio.layout.groups import fit_groups
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.nesting import enclose, is_container, reparent
from layoutstudio.layout.scaling import scaled
from layoutstudio.layout.snapping import Snapper
from layoutstudio.layout.tree import Keys, tree_of

from .protocol import DesignKind


class BoxMode:
    """The `DesignMode` of every kit whose elements are boxes."""

    kind, noun, real_lengths = DesignKind.BOXES, "element", False

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def is_labelling(self, layout: Layout) -> bool:
        return layout.underlay is not None

    def _nests(self, layout: Layout) -> bool:
        """Whether lying inside an element makes it the parent. In a picture, things merely overlap."""
        return self._kit.nests and not self._kit.overlaps and not self.is_labelling(layout)

    def step(self, layout: Layout) -> float:
        return grid_unit(layout.canvas)

    def snapper(self, layout: Layout, moving: Keys = ()) -> Snapper:
        return Snapper([e.bounds for e in layout.placed if e.key not in moving], layout.canvas, self.step(layout))

    def drop_finder(self, layout: Layout, moving: Keys = ()) -> DropFinder:
        return DropFinder(layout, self._kit if self._nests(layout) else None, moving)

    def add(self, layout: Layout, elements: Sequence[Element]) -> Layout:
        layout = edits.insert(layout, elements)
        for new in tree_of(layout).outermost({element.key for element in elements}):
            layout = drop_where_they_lie(layout, [new], self.drop_finder(layout, {new.key}))
            if self._nests(layout):
                layout = enclose(layout, new.key, self._kit)
        return layout

    def resize(self, layout: Layout, keys: Keys, axis: int, length: float) -> Layout:
        return edits.stretch(layout, keys, axis, length)

    def copy(self, layout: Layout, keys: Keys) -> Layout:
        return Layout(
            layout.width, layout.height, tuple(tree_of(layout).subtrees(keys)), layout.kit, units=layout.units
        )

    def convert(self, fragment: Layout, layout: Layout) -> Layout:
        """A screen of another resolution is scaled. A kit with viewports measures in real pixels at every width."""
        if fragment.width == layout.width or (self._kit.viewports and fragment.kit == self._kit.name):
            return fragment
        return scaled(fragment, layout.width / fragment.width, layout.units or self._kit.units)

    def paste(self, layout: Layout, fragment: Layout) -> Layout:
        return layout.adding(fragment.elements)

    def settle(self, before: Layout, after: Layout, floating: bool = False) -> Layout:
        if not floating:
            after = self._after_relabelling(before, after)
        return fit_groups(after)

    def _after_relabelling(self, before: Layout, after: Layout) -> Layout:
        """A drawn box holds what it was drawn around for as long as its guessed label is a container's."""
        undecided = {e.key: e.label for e in before.elements if e.guessed or e.label is None}
        relabelled = [e for e in after.elements if undecided.get(e.key, e.label) != e.label] if undecided else []
        if len(relabelled) != 1 or not self._nests(after):  # labelling many boxes at once changes nothing else
            return after
        (element,), tree = relabelled, tree_of(after)
        if is_container(element, self._kit):
            return enclose(after, element.key, self._kit)
        return reparent(after, {child.key for child in tree.children(element)}, tree.parent(element))
