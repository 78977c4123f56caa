"""The open layout with its selection, history and file. It knows nothing of Qt."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from .. import formats
from ..layout.errors import LayoutError
from ..layout.history import History, Step
from ..layout.kit import kit_of
from ..layout.model import MAX_ELEMENTS, Element, Layout


class Change(Enum):
    LOADED = auto()  # another document
    PREVIEW = auto()  # a gesture is under way
    EDIT = auto()  # a step was recorded
    REWOUND = auto()  # undo, redo, or an abandoned gesture
    AMENDED = auto()  # a guessed label arrived
    SELECTION = auto()
    SAVED = auto()


class Document:
    def __init__(self, layout: Layout) -> None:
        self.listeners: list[Callable[[Change], None]] = []
        self.load(layout, None)

    def load(self, layout: Layout, path: Path | None) -> None:
        self.kit = kit_of(layout)
        self.layout = self._saved = replace(layout, kit=self.kit.name)
        self.history, self.path = History(self.layout), path
        self.selection = self._selected_before = frozenset[int]()
        self._tell(Change.LOADED)

    def _tell(self, change: Change) -> None:
        for listener in self.listeners:
            listener(change)

    @property
    def modified(self) -> bool:
        return self.history.layout != self._saved

    @property
    def in_gesture(self) -> bool:
        return self.layout is not self.history.layout

    @property
    def selected(self) -> list[Element]:
        return [element for element in self.layout.elements if element.key in self.selection]

    def select(self, keys: Iterable[int]) -> None:
        if (keys := frozenset(keys)) != self.selection:
            self.selection = keys
            self._tell(Change.SELECTION)

    def _show(self, layout: Layout, keys: Iterable[int] | None) -> None:
        if not self.in_gesture:
            self._selected_before = self.selection
        wanted = self.selection if keys is None else frozenset(keys)
        self.layout, self.selection = layout, wanted & {element.key for element in layout.elements}

    def preview(self, layout: Layout, select: Iterable[int] | None = None) -> None:
        """Shows a gesture's state so far. `edit` then records it as one step, or `abandon` takes it back."""
        self._show(layout, select)
        self._tell(Change.PREVIEW)

    def abandon(self) -> None:
        if self.in_gesture:
            self._rewind(self._selected_before)

    def edit(self, name: str, layout: Layout, select: Iterable[int] | None = None) -> None:
        if len(layout.elements) > MAX_ELEMENTS:
            self.abandon()
            raise LayoutError(f"a layout may have {MAX_ELEMENTS:,} elements at most")
        self._show(layout, select)
        current = self.history.layout
        if layout == current and all(a.key == b.key for a, b in zip(layout.elements, current.elements, strict=True)):
            self.layout = current
            self._tell(Change.SELECTION)
        else:
            self.history.record(Step(name, layout, self._selected_before, self.selection))
            self._tell(Change.EDIT)

    def undo(self) -> None:
        if self.history.to_undo:
            self._rewind(self.history.undo().selected_before)

    def redo(self) -> None:
        if self.history.to_redo:
            self._rewind(self.history.redo().selected_after)

    def _rewind(self, selection: frozenset[int]) -> None:
        self._show(self.history.layout, selection)
        self._tell(Change.REWOUND)

    def name_bare_box(self, key: int, label: str) -> None:
        """Gives a new box its guessed label as part of the step that drew it, whatever was done since."""

        def named(layout: Layout) -> Layout | None:
            box = next((element for element in layout.elements if element.key == key), None)
            if box is None:
                return None
            return layout if box.label else layout.updating([replace(box, label=label, guessed=True)])

        in_gesture = self.in_gesture
        self.history.amend(named)
        self.layout = (named(self.layout) or self.layout) if in_gesture else self.history.layout
        self._tell(Change.AMENDED)

    def save(self, path: Path) -> None:
        formats.write(path, self.history.layout)
        self._saved, self.path = self.history.layout, path
        self._tell(Change.SAVED)
