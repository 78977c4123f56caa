"""The editing commands that act on the selection."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from PySide6.QtGui import QGuiApplication

from ..formats import native
from ..layout import edits
from ..layout.errors import LayoutError
from ..layout.geometry import Box, grid_unit
from ..layout.model import Element, Layout
from .document import Document

Arguments = ParamSpec("Arguments")
COPY_OFFSET = 10  # in grid units


class Commands:
    def __init__(self, document: Document) -> None:
        self._document = document

    def apply(
        self,
        name: str,
        edit: Callable[Concatenate[Layout, edits.Keys, Arguments], Layout],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> None:
        self._document.edit(name, edit(self._document.layout, self._document.selection, *arguments, **options))

    def nudge(self, dx: int, dy: int) -> None:
        unit = grid_unit(self._document.layout.canvas)
        self.apply("Nudge", edits.move, dx * unit, dy * unit)

    def select_all(self) -> None:
        self._document.select(element.key for element in self._document.layout.elements if not element.locked)

    def toggle_lock(self) -> None:
        lock = any(not element.locked for element in self._document.selected)
        self.apply("Lock" if lock else "Unlock", edits.lock, lock)

    def duplicate(self) -> None:
        self._add_copies("Duplicate", self._document.selected)

    def copy(self) -> None:
        layout = self._document.layout
        part = Layout(layout.width, layout.height, tuple(self._document.selected), layout.kit)
        QGuiApplication.clipboard().setText(native.serialise(part).decode())

    def cut(self) -> None:
        self.copy()
        self.delete("Cut")

    def delete(self, name: str = "Delete") -> None:
        self.apply(name, edits.delete)
        if self._document.selection:
            raise LayoutError("locked elements stay; Ctrl+Shift+L unlocks them")

    def paste(self) -> None:
        try:
            part = native.parse(QGuiApplication.clipboard().text())
        except LayoutError as error:
            raise LayoutError("the clipboard holds no layout elements") from error
        scale = self._document.layout.width / part.width  # from a screen of another resolution
        self._add_copies(
            "Paste", [e.at(Box(*(value * scale for value in e.box))) if e.box else e for e in part.elements]
        )

    def _add_copies(self, name: str, elements: list[Element]) -> None:
        """Copies land where the originals were, or a step aside for each earlier copy in the way."""
        layout = self._document.layout
        step, offset, taken = COPY_OFFSET * grid_unit(layout.canvas), 0.0, {e.bounds.plain() for e in layout.placed}
        while any(e.box and e.box.moved(offset, offset).plain() in taken for e in elements) and offset < 100 * step:
            offset += step
        copies = edits.copies(elements, offset, offset)
        self._document.edit(name, layout.adding(copies), (copy.key for copy in copies))
