"""The editing commands that act on the selection."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

from layoutstudio import formats
from layoutstudio.editor.qt import clipboard
from layoutstudio.layout import edits, groups
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.fragments import standalone
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan import edits as plan
from layoutstudio.layout.plan.openings import in_wall, turned_doors
from layoutstudio.layout.tree import Keys, tree_of
from layoutstudio.layout.units import metres_in, unit_named

from .document import Document
from .open_file import OpenFile, page_name

Arguments = ParamSpec("Arguments")
COPY_OFFSET = 10  # in grid units


def resize(document: Document, axis: int, length: float) -> None:
    """A single room takes its neighbours along, by moving the wall between them."""
    chosen = edits.movable(document.layout, document.selection)
    if document.kit.tiles and len(chosen) == 1:
        if not (layout := plan.resized(document.building, chosen[0], axis, length)):
            raise LayoutError("its wall cannot move that far without spoiling a room")
    else:
        box = edits.bounds_of(chosen)
        layout = edits.fit(
            document.layout, document.selection, box._replace(height=length) if axis else box._replace(width=length)
        )
    document.edit("Resize", layout)


class Commands:
    def __init__(self, document: Document) -> None:
        self._document = document

    def apply(
        self,
        name: str,
        edit: Callable[Concatenate[Layout, Keys, Arguments], Layout],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> None:
        self._document.edit(name, edit(self._document.layout, self._document.selection, *arguments, **options))

    def nudge(self, dx: int, dy: int) -> None:
        document, step = self._document, self._document.step
        layout = edits.move(document.layout, document.selection, dx * step, dy * step)
        for opening in (opening for opening in document.selected_openings if not opening.locked):
            to = opening.bounds.moved(dx * step, dy * step).centre
            layout = layout.updating(filter(None, [in_wall(document.building, opening, to)]))
        document.edit("Nudge", layout)

    def stretch(self, dx: int, dy: int) -> None:
        """Moves the right or the lower side."""
        if chosen := edits.movable(self._document.layout, self._document.selection):
            box, step, axis = edits.bounds_of(chosen), self._document.step, 1 if dy else 0
            resize(self._document, axis, max(box[axis + 2] + (dx + dy) * step, step))

    def flip(self) -> None:
        document = self._document
        document.edit("Flip", turned_doors(edits.flip(document.layout, document.selection), document.selection))

    def group(self) -> None:
        layout, container = groups.group(self._document.layout, self._document.selection)
        self._document.edit("Group", layout, [container.key])

    def ungroup(self) -> None:
        layout, freed = groups.ungroup(self._document.layout, self._document.selection)
        self._document.edit("Ungroup", layout, freed or None)

    def merge(self) -> None:
        self._document.edit("Merge rooms", plan.merge(self._document.building, self._document.selection))

    def remove(self, name: str, **fields: Any) -> None:
        self._document.edit(name, replace(self._document.layout, **fields))

    def select_next(self, by: int) -> None:
        layout, selection = self._document.layout, self._document.selection
        keys = [element.key for element in (*layout.elements, *layout.openings)]
        present = next((place for place, key in enumerate(keys) if key in selection), -1 if by > 0 else 0)
        self._document.select([keys[(present + by) % len(keys)]])

    def add_page(self, copy: bool) -> None:
        layout = self._document.layout
        page = Layout(layout.width, layout.height, kit=layout.kit, units=layout.units)
        if copy:
            extra = {"id": f"{name} copy"} if (name := page_name(layout)) else {}
            page = replace(formats.detached(layout), extra=extra)
        self.change_pages(lambda file: file.insert_page(page))

    def change_pages(self, change: Callable[[OpenFile], None]) -> None:
        change(self._document.file)
        self._document.show(self._document.file)

    def select_all(self) -> None:
        self._document.select(element.key for element in self._document.layout.elements if not element.locked)

    def toggle_lock(self) -> None:
        lock = any(not element.locked for element in self._document.selected)
        self.apply("Lock" if lock else "Unlock", edits.lock, lock)

    def duplicate(self) -> None:
        self._add_copies("Duplicate", tree_of(self._document.layout).subtrees(self._document.selection))

    def copy(self) -> None:
        """With nothing selected, the whole design."""
        layout, selected = formats.detached(self._document.layout), self._document.selection
        elements = standalone(self._document.mode.copy(layout, selected)).elements if selected else layout.elements
        whole = len(elements) == len(layout.elements)
        part = (
            replace(layout, extra={}, underlay=None)
            if whole
            else Layout(layout.width, layout.height, elements, layout.kit, units=layout.units)
        )
        clipboard.put(part)

    def cut(self) -> None:
        self.copy()
        self.delete("Cut")

    def delete(self, name: str = "Delete") -> None:
        self.apply(name, edits.delete)
        if self._document.selection:
            raise LayoutError("locked elements stay; Ctrl+Shift+L unlocks them")

    def paste(self) -> None:
        part, document = clipboard.take(), self._document
        scale = document.layout.width / part.width  # from a screen of another resolution
        if document.kit.tiles and unit_named(units := part.units or document.kit.units):
            scale = metres_in(units) / metres_in(document.units)
        self._add_copies(
            "Paste", [e.at(Box(*(value * scale for value in e.box))) if e.box else e for e in part.elements]
        )

    def _add_copies(self, name: str, elements: list[Element]) -> None:
        """Copies land where the originals were, or a step aside for each earlier copy in the way."""
        layout = self._document.layout
        step, offset, taken = COPY_OFFSET * self._document.step, 0.0, {e.bounds.plain() for e in layout.placed}
        while any(e.box and e.box.moved(offset, offset).plain() in taken for e in elements) and offset < 100 * step:
            offset += step
        copies = edits.copies(elements, layout, offset, offset)
        self._document.edit(name, layout.adding(copies), (copy.key for copy in copies))
