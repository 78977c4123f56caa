"""The page that is being edited, with its selection and the gesture under way. It knows nothing of Qt."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto

from psygnal import Signal

from layoutstudio.formats.native.dataset import Dataset
from layoutstudio.layout.components import update_instances
from layoutstudio.layout.current_items import with_current_items
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.groups import from_tags
from layoutstudio.layout.history import History, Step
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import MAX_ELEMENTS, Element, Layout, Review
from layoutstudio.layout.plan.walls import Building, building_of
from layoutstudio.layout.review import state_of

from .artboards import Artboard, lay_out
from .class_list import class_names, kit_with_classes
from .classes import foreign_classes
from .modes import DesignMode, mode_for
from .open_file import OpenFile
from .page import Page


class Change(Enum):
    """What has just happened to a document."""

    LOADED = auto()  # another file or page
    PREVIEW = auto()  # a gesture is under way
    EDIT = auto()  # a step was recorded
    REWOUND = auto()  # undo, redo, or an abandoned gesture
    AMENDED = auto()  # a guessed label arrived, or a page's ghosts
    SELECTION = auto()
    SAVED = auto()


class Document:
    """Every edit passes through here, where it is settled (stacks, groups, components) and recorded as one step."""

    changed = Signal(Change)

    def __init__(self, file: OpenFile) -> None:
        self._selected: tuple[object, object, list[Element]] = None, None, []
        self.show(file)

    def show(self, file: OpenFile, by_pointer: bool = False) -> None:
        """Shows the file's present page. One that the pointer went to keeps the view and the tool as they are."""
        layout = file.page.history.layout
        self.kit = kit_of(layout)
        self.mode: DesignMode = mode_for(self.kit)
        self.file, self.layout = file, layout
        self.history: History = file.page.history
        self.selection = self._selected_before = frozenset[int]()
        self.turned_by_pointer, self.artboards = by_pointer, lay_out(file, layout, self.mode)
        self.changed.emit(Change.LOADED)

    def turn_to(self, index: int, by_pointer: bool = False) -> None:
        if 0 <= index < len(self.file.pages) and index != self.file.index:
            self.file.index = index
            self.show(self.file, by_pointer)

    def other_artboard_at(self, point: Point, above: float = 0) -> Artboard | None:
        """Another page's artboard at a point, or that far `above` it."""
        lower = point[0], point[1] + above
        found = (each for each in self.artboards if each.box.holds(point) or each.box.holds(lower))
        return next((artboard for artboard in found if artboard.page is not self.file.page), None)

    @property
    def layouts(self) -> list[Layout]:
        """The file's pages as of their last steps."""
        return self.file.layouts

    @property
    def in_gesture(self) -> bool:
        return self.layout is not self.history.layout

    @property
    def selected(self) -> list[Element]:
        """The selected elements, without what they hold. Cached, as many parts ask in each frame of a drag."""
        if self._selected[0] is not self.layout or self._selected[1] is not self.selection:
            self._selected = self.layout, self.selection, [e for e in self.layout.elements if e.key in self.selection]
        return self._selected[2]

    @property
    def selected_openings(self) -> list[Element]:
        return [opening for opening in self.layout.openings if opening.key in self.selection]

    @property
    def selected_fixtures(self) -> list[Element]:
        return [fixture for fixture in self.layout.fixtures if fixture.key in self.selection]

    @property
    def units(self) -> str:
        return self.layout.units or ("px" if self.is_labelling else self.kit.units)

    @property
    def building(self) -> Building:
        return building_of(self.layout, self.kit)

    @property
    def step(self) -> float:
        """What a nudge moves by, and a drag rounds to."""
        return self.mode.step(self.layout)

    @property
    def is_labelling(self) -> bool:
        """Whether the page is a picture whose things are being marked."""
        return self.mode.is_labelling(self.layout)

    @property
    def foreign_labels(self) -> list[str]:
        """The file's own labels, which are offered beside the kit's."""
        return foreign_classes(self.file, self.kit)

    @property
    def classes(self) -> tuple[str, ...]:
        """Those that the picture is labelled with, in the order of their keys."""
        return class_names(self.file, self.kit)

    @property
    def display_kit(self) -> Kit:
        """The kit that gives labels their colours. Over a picture, those are the colours of the set's classes."""
        return kit_with_classes(self.kit, self.classes) if self.is_labelling else self.kit

    def select(self, keys: Iterable[int]) -> None:
        if (keys := frozenset(keys)) != self.selection:
            self.selection = keys
            self.changed.emit(Change.SELECTION)

    def _show(self, layout: Layout, keys: Iterable[int] | None) -> None:
        if not self.in_gesture:
            self._selected_before = self.selection
        if layout.canvas != self.layout.canvas:
            self.artboards = lay_out(self.file, layout, self.mode)
        self.layout, self.selection = layout, self.selection if keys is None else frozenset(keys)
        self.selection = frozenset(element.key for element in (*self.selected, *self.selected_fixtures))

    def preview(self, layout: Layout, select: Iterable[int] | None = None, floating: bool = False) -> None:
        """Shows a gesture's state so far. `edit` then records it as one step, or `abandon` takes it back.

        Stacks leave `floating` elements where the pointer has them.
        """
        self._show(self.mode.settle(self.history.layout, layout, floating), select)
        self.changed.emit(Change.PREVIEW)

    def abandon(self) -> None:
        if self.in_gesture:
            self._rewind(self._selected_before)

    def edit(
        self, name: str, layout: Layout, select: Iterable[int] | None = None, dataset: Dataset | None = None
    ) -> None:
        """Records the page as one step, unless nothing changed. A new `dataset` of the file's is part of that step."""
        self._record(name, {self.file.page: layout}, select, dataset)

    def edit_pages(
        self, name: str, layouts: Sequence[Layout], select: Iterable[int] | None = None, show: int | None = None
    ) -> None:
        """One step over several pages, given like `layouts`. It ends on the page `show`, with `select` selected."""
        changed = {page: new for page, new in zip(self.file.pages, layouts, strict=True) if new is not page.layout}
        stays = show in (None, self.file.index)
        self._record(name, changed, select if stays else ())
        if show is not None and not stays:
            self.turn_to(show, by_pointer=True)
            self.select(select or ())

    def _record(
        self, name: str, layouts: Mapping[Page, Layout], select: Iterable[int] | None, dataset: Dataset | None = None
    ) -> None:
        here = self.file.page
        try:
            edited = self._settled(layouts)
        except LayoutError:
            self.abandon()
            raise
        self._show(edited.get(here, self.history.layout), select)
        if not edited:
            self.changed.emit(Change.SELECTION)
            return
        steps = {page: Step(name, layout) for page, layout in edited.items()}
        steps[here] = Step(name, self.layout, self._selected_before, self.selection)
        self.file.record(steps, dataset)
        self.artboards = lay_out(self.file, self.layout, self.mode)
        self.changed.emit(Change.EDIT)

    def _settled(self, layouts: Mapping[Page, Layout]) -> dict[Page, Layout]:
        """The pages that change, with all that follows from the edit: also the instances on other pages."""
        if any(len(layout.elements) > MAX_ELEMENTS for layout in layouts.values()):
            raise LayoutError(f"a layout may have {MAX_ELEMENTS:,} elements at most")
        after = {page: self._settle(page, layout) for page, layout in layouts.items()}
        if any(e.component is not None or e.instance for layout in after.values() for e in layout.elements):
            before = {page: page.history.layout for page in self.file.pages}
            updated = update_instances(list(before.values()), list((before | after).values()))
            marked = [with_current_items(old, new, self.kit) for old, new in zip(before.values(), updated, strict=True)]
            if any(map(operator.is_not, marked, updated)):  # in an instance, that is an override like any other
                marked = update_instances(updated, marked)
            after = dict(zip(before, marked, strict=True))
        else:
            after = {page: with_current_items(page.history.layout, new, self.kit) for page, new in after.items()}
        return {page: layout for page, layout in after.items() if _differs(layout, page.history.layout)}

    def _settle(self, page: Page, layout: Layout) -> Layout:
        before = page.history.layout
        if page is self.file.page:
            self.mode.check(before, layout)
            is_begun = self.is_labelling and layout.placed and state_of(before) == Review.UNTOUCHED
            if is_begun and layout.review == before.review and self.file.is_under_review:
                layout = replace(layout, review=Review.PROPOSED)  # or its first box would make it pass for finished
            return self.mode.settle(before, layout)
        layout = from_tags(replace(layout, kit=layout.kit or before.kit))  # it may not have been shown yet
        return mode_for(kit_of(layout)).settle(before, layout)

    def undo(self) -> None:
        if self.file.to_undo:
            self._rewind(self.file.undo())

    def redo(self) -> None:
        if self.file.to_redo:
            self._rewind(self.file.redo())

    def _rewind(self, selection: frozenset[int]) -> None:
        if self.history is not self.file.page.history or self.history.layout.kit != self.kit.name:
            self.show(self.file)
        self._show(self.history.layout, selection)
        self.artboards = lay_out(self.file, self.layout, self.mode)
        self.changed.emit(Change.REWOUND)

    def amend(self, file: OpenFile, page: Page, change: Callable[[Layout], Layout | None]) -> None:
        """Changes the ghosts of any page of any file. That is not the user's doing, so it is no step."""
        file.amend(page, change)
        if file is self.file:
            self._show(self.history.layout, None)
            self.changed.emit(Change.AMENDED)

    def name_bare_box(self, key: int, label: str) -> None:
        """Gives a new box its guessed label as part of the step that drew it, unless it is locked by now."""

        def named(layout: Layout) -> Layout | None:
            box = next((element for element in layout.elements if element.key == key), None)
            if box is None:
                return None
            if box.label:
                return layout
            guess = replace(box, label=label, guessed=True, locked=False)  # so it is the same while it was locked
            settled = self.mode.settle(layout, layout.updating([guess]))
            return settled.updating(replace(e, locked=box.locked) for e in settled.elements if e.key == key)

        if any(element.key == key and element.locked for element in self.layout.elements):
            return
        in_gesture = self.in_gesture
        self.history.amend(named)
        self.layout = (named(self.layout) or self.layout) if in_gesture else self.history.layout
        self.changed.emit(Change.AMENDED)


def _differs(layout: Layout, other: Layout) -> bool:
    """Two elements that are alike but have changed places count too."""
    if layout is other:
        return False
    return layout != other or any(a.key != b.key for a, b in zip(layout.elements, other.elements, strict=True))
