"""Editing screens, pages and pictures: boxes that may hold other boxes."""

from collections.abc import Sequence
from dataclasses import replace

from layoutstudio.layout import edits, fragments, review
from layoutstudio.layout.dropping import DropFinder, drop_where_they_lie
from layoutstudio.layout.geometry import grid_unit
from layoutstudio.layout.groups import fit_groups
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.nesting import enclose, is_container, reparent
from layoutstudio.layout.parts.samples import with_samples
from layoutstudio.layout.scaling import scaled
from layoutstudio.layout.screen_frame import keep_frame, pinned_below
from layoutstudio.layout.snapping import Snapper
from layoutstudio.layout.stacks import reflow
from layoutstudio.layout.tree import Keys, tree_of

from .protocol import DesignKind


class BoxMode:
    """The `DesignMode` of every kit whose elements are boxes."""

    kind, noun = DesignKind.BOXES, "element"
    real_lengths = right_angles = False

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def is_labelling(self, layout: Layout) -> bool:
        return layout.underlay is not None

    def has_artboard(self, layout: Layout) -> bool:
        return not self.is_labelling(layout)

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
        own = [element for element in elements if not element.instance]  # an instance is as its master is
        layout = edits.insert(layout, own).adding(element for element in elements if element.instance)
        for new in tree_of(layout).outermost({element.key for element in elements}):
            layout = drop_where_they_lie(layout, [new], self.drop_finder(layout, {new.key}))
            if self._nests(layout) and not new.instance:
                layout = enclose(layout, new.key, self._kit)
        return self._with_samples(layout, {element.key for element in own})

    def _with_samples(self, layout: Layout, keys: Keys) -> Layout:
        return layout if self.is_labelling(layout) else with_samples(layout, self._kit, keys)

    def resize(self, layout: Layout, keys: Keys, axis: int, length: float) -> Layout:
        return edits.stretch(layout, keys, axis, length)

    def copy(self, layout: Layout, keys: Keys) -> Layout:
        chosen = (e if e.confidence is None else replace(e, confidence=None) for e in tree_of(layout).subtrees(keys))
        return Layout(layout.width, layout.height, tuple(chosen), layout.kit, units=layout.units)

    def convert(self, fragment: Layout, layout: Layout) -> Layout:
        """A screen of another resolution is scaled. A kit with viewports measures in real pixels at every width.

        Bars from the lower edge of one page go to that of the other.
        """
        if self._kit.viewports and 0 < len(pinned_below(fragment)) == len(fragments.roots(fragment)):
            fragment = fragments.shifted(fragment, 0, layout.height - fragment.height)
        if fragment.width == layout.width or (self._kit.viewports and fragment.kit == self._kit.name):
            return fragment
        return scaled(fragment, layout.width / fragment.width, layout.units or self._kit.units)

    def paste(self, layout: Layout, fragment: Layout) -> Layout:
        return layout.adding(fragment.elements)

    def check(self, before: Layout, after: Layout) -> None:
        """Boxes may lie anywhere."""

    def settle(self, before: Layout, after: Layout, floating: bool = False) -> Layout:
        if self.is_labelling(after):
            after = review.with_edited_ghosts_accepted(before, after)
        elif self.is_labelling(before):  # its picture was removed
            after = review.labels_only(after)
        if not floating and before.width == after.width:  # a page of another width comes laid out
            after = reflow(before, self._after_relabelling(before, after), self._kit)
            after = after if self.is_labelling(after) else keep_frame(before, after, self._kit)
        return fit_groups(after)

    def _after_relabelling(self, before: Layout, after: Layout) -> Layout:
        """Sample words follow the label. So does whether a drawn box holds what it was drawn around."""
        old = {element.key: element for element in before.elements}
        relabelled = [e for e in after.elements if e.key in old and e.label != old[e.key].label]
        if not relabelled:
            return after
        after = after.updating(
            replace(e, text=None, text_size=None, icon=None, sample=False) for e in relabelled if e.sample
        )
        element, was = relabelled[0], old[relabelled[0].key]
        if len(relabelled) == 1 and (was.guessed or was.label is None) and self._nests(after):
            tree = tree_of(after)
            if is_container(element, self._kit):
                after = enclose(after, element.key, self._kit)
            elif not element.stack:
                after = reparent(after, {child.key for child in tree.children(element)}, tree.parent(element))
        return self._with_samples(after, {element.key for element in relabelled})
