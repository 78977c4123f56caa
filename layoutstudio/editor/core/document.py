"""The page that is being edited, with its selection and the gesture under way. It knows nothing of Qt."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto

from psygnal import Signal

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.history import History, Step
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import MAX_ELEMENTS, Element, Layout
from layoutstudio.layout.plan.walls import Building, building_of

from .classes import foreign_classes
from .modes import DesignMode, mode_for
from .open_file import OpenFile


class Change(Enum):
    """What has just happened to a document."""

    LOADED = auto()  # another file or page
    PREVIEW = auto()  # a gesture is under way
    EDIT = auto()  # a step was recorded
    REWOUND = auto()  # undo, redo, or an abandoned gesture
    AMENDED = auto()  # a guessed label arrived
    SELECTION = auto()
    SAVED = auto()


class Document:
    """Every edit passes through here, where it is settled (groups, stacks, openings) and recorded as one step."""

    changed = Signal(Change)

    def __init__(self, file: OpenFile) -> None:
        self._selected: tuple[object, object, list[Element]] = None, None, []
        self.show(file)

    def show(self, file: OpenFile) -> None:
        layout = file.page.history.layout
        self.kit = kit_of(layout)
        self.mode: DesignMode = mode_for(self.kit)
        self.file, self.layout = file, layout
        self.history: History = file.page.history
        self.selection = self._selected_before = frozenset[int]()
        self.changed.emit(Change.LOADED)

    def turn_to(self, index: int) -> None:
        if 0 <= index < len(self.file.pages) and index != self.file.index:
            self.file.index = index
            self.show(self.file)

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
    def units(self) -> str:
        return self.layout.units or self.kit.units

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

    def select(self, keys: Iterable[int]) -> None:
        if (keys := frozenset(keys)) != self.selection:
            self.selection = keys
            self.changed.emit(Change.SELECTION)

    def _show(self, layout: Layout, keys: Iterable[int] | None) -> None:
        if not self.in_gesture:
            self._selected_before = self.selection
        self.layout, self.selection = layout, self.selection if keys is None else frozenset(keys)
        self.selection = frozenset(element.key for element in (*self.selected, *self.selected_openings))

    def preview(self, layout: Layout, select: Iterable[int] | None = None, floating: bool = False) -> None:
        """Shows a gesture's state so far. `edit` then records it as one step, or `abandon` takes it back.

        Stacks leave `floating` elements where the pointer has them.
        """
        self._show(self.mode.settle(self.history.layout, layout, floating), select)
        self.changed.emit(Change.PREVIEW)

    def abandon(self) -> None:
        if self.in_gesture:
            self._rewind(self._selected_before)

    def edit(self, name: str, layout: Layout, select: Iterable[int] | None = None) -> None:
        if len(layout.elements) > MAX_ELEMENTS:
            self.abandon()
            raise LayoutError(f"a layout may have {MAX_ELEMENTS:,} elements at most")
        current = self.history.layout
        self._show(layout := self.mode.settle(current, layout), select)
        if layout == current and all(a.key == b.key for a, b in zip(layout.elements, current.elements, strict=True)):
            self.layout = current
            self.changed.emit(Change.SELECTION)
        else:
            self.file.record(Step(name, layout, self._selected_before, self.selection))
            self.changed.emit(Change.EDIT)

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
        self.changed.emit(Change.REWOUND)

    def name_bare_box(self, key: int, label: str) -> None:
        """Gives a new box its guessed label as part of the step that drew it, whatever was done since."""

        def named(layout: Layout) -> Layout | None:
            box = next((element for element in layout.elements if element.key == key), None)
            if box is None:
                return None
            if box.label:
                return layout
            return self.mode.settle(layout, layout.updating([replace(box, label=label, guessed=True)]))

        in_gesture = self.in_gesture
        self.history.amend(named)
        self.layout = (named(self.layout) or self.layout) if in_gesture else self.history.layout
        self.changed.emit(Change.AMENDED)
