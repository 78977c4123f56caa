"""The editing commands that act on the selection or the page."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, Protocol

from layoutstudio import formats
from layoutstudio.layout import components, edits, fragments, groups, stacks
from layoutstudio.layout.dropping import drop_where_they_lie
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.links import named
from layoutstudio.layout.model import Layout, new_key
from layoutstudio.layout.nesting import reparent
from layoutstudio.layout.plan import edits as plan
from layoutstudio.layout.plan.furnishing.edits import pinned, turned
from layoutstudio.layout.plan.openings import in_wall, turned_doors
from layoutstudio.layout.resizing import Resizer
from layoutstudio.layout.tree import Keys, tree_of

from . import selection
from .document import Document
from .open_file import OpenFile
from .page import page_name

Arguments = ParamSpec("Arguments")
COPY_OFFSET = 10  # in steps
MOST_OFFSETS = 100


class Clipboard(Protocol):
    """Where a copied fragment is kept."""

    def put(self, fragment: Layout) -> None: ...

    def take(self) -> Layout: ...


class Commands:
    """What the menus and keys do to a document. Each command is one undo step at most."""

    def __init__(self, document: Document, clipboard: Clipboard) -> None:
        self._document, self._clipboard = document, clipboard

    def apply(
        self,
        name: str,
        edit: Callable[Concatenate[Layout, Keys, Arguments], Layout],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> None:
        """Runs an edit of `layout.edits`, or one like them, on the selection."""
        self._document.edit(name, edit(self._document.layout, self._document.selection, *arguments, **options))

    # Moving and arranging

    def nudge(self, dx: int, dy: int) -> None:
        """In a stack, elements change places instead."""
        document, step = self._document, self._document.step
        if reordered := stacks.shift_in_stack(document.layout, document.selection, dx, dy):
            return document.edit("Reorder", reordered)
        layout = edits.move(document.layout, document.selection, dx * step, dy * step)
        standing = (e for e in (*layout.obstacles, *map(pinned, layout.furniture)) if e.key in document.selection)
        layout = layout.updating(e.at(e.bounds.moved(dx * step, dy * step)) for e in standing if not e.locked)
        for opening in (opening for opening in document.selected_openings if not opening.locked):
            to = opening.bounds.moved(dx * step, dy * step).centre
            layout = layout.updating(filter(None, [in_wall(document.building, opening, to)]))
        return document.edit("Nudge", layout)

    def stretch(self, dx: int, dy: int) -> None:
        """Moves the right or the lower side."""
        if chosen := edits.movable(self._document.layout, self._document.selection):
            box, step, axis = edits.bounds_of(chosen), self._document.step, 1 if dy else 0
            self.apply("Resize", self._document.mode.resize, axis, max(box[axis + 2] + (dx + dy) * step, step))

    def flip(self) -> None:
        document = self._document
        document.edit("Flip", turned_doors(edits.flip(document.layout, document.selection), document.selection))

    def turn(self, degrees: float) -> None:
        if not any(piece.key in self._document.selection for piece in self._document.layout.furniture):
            raise LayoutError("select the furniture to turn; X turns a door")
        self.apply("Turn furniture", turned, degrees)

    def remove_furniture(self) -> None:
        """From the selected rooms, or else from all. Locked pieces stay."""
        layout, rooms = self._document.layout, self._document.selected
        pieces = (piece for piece in layout.furniture if not rooms or edits.under(rooms, piece.bounds.centre))
        self._document.edit("Remove furniture", layout.without(piece.key for piece in pieces if not piece.locked))

    def group(self) -> None:
        layout, container = groups.group(self._document.layout, self._document.selection)
        self._document.edit("Group", layout, [container.key])

    def ungroup(self) -> None:
        layout, freed = groups.ungroup(self._document.layout, self._document.selection)
        self._document.edit("Ungroup", layout, freed or None)

    def make_stack(self) -> None:
        layout, stack = stacks.make_stack(self._document.layout, self._document.selection, self._document.kit)
        self._document.edit("Stack", layout, [stack.key])

    def toggle_lock(self) -> None:
        lock = any(not element.locked for element in (*self._document.selected, *self._document.selected_fixtures))
        self.apply("Lock" if lock else "Unlock", edits.lock, lock)

    def merge(self) -> None:
        self._document.edit("Merge rooms", plan.merge(self._document.building, self._document.selection))

    def remove(self, name: str, **fields: Any) -> None:
        """Empties fields of the page, such as its outline."""
        self._document.edit(name, replace(self._document.layout, **fields))

    # Components

    def make_component(self) -> None:
        document = self._document
        layout, master = components.make_component(document.layouts, document.file.index, document.selection)
        document.edit("Make component", layout, [master.key])

    def reset_instance(self) -> None:
        document, file = self._document, self._document.file
        document.edit("Reset instance", components.reset_overrides(file.layouts, file.index, document.selection))

    def go_to_master(self) -> None:
        document = self._document
        name = next((element.instance.component for element in document.selected if element.instance), "")
        if (master := components.masters(document.layouts).get(name)) is None:
            raise LayoutError(f"the master of {name[:40]!r} was deleted; Ctrl+Alt+K makes this instance the master")
        document.turn_to(master.page)
        document.select([master.root.key])

    # Selecting

    def select_all(self) -> None:
        self._document.select(selection.all_siblings(self._document.layout, self._document.selection))

    def select_parent(self) -> None:
        """From the top level, this selects nothing."""
        self._document.select(selection.parents_of(self._document.layout, self._document.selection))

    def select_next(self, by: int) -> None:
        layout, chosen = self._document.layout, self._document.selection
        keys = [element.key for element in (*tree_of(layout).preorder(), *layout.fixtures)]
        present = next((place for place, key in enumerate(keys) if key in chosen), -1 if by > 0 else 0)
        self._document.select([keys[(present + by) % len(keys)]])

    # Pages

    def add_page(self, copy: bool) -> None:
        """A blank screen is as high as its device, however long the present one has grown."""
        layout, viewport = self._document.layout, self._document.kit.viewport(self._document.layout.width)
        height = viewport.height if viewport and viewport.width == layout.width else layout.height
        blank = Layout(layout.width, height, kit=layout.kit, units=layout.units)
        self.change_pages(OpenFile.duplicate_page if copy else lambda file: file.insert_page(blank))

    def add_version(self, viewport: int) -> str:
        """Adds a last page with this design laid out for another of the kit's viewports. Says what else changed."""
        document, kit = self._document, self._document.kit
        if not kit.viewports:
            raise LayoutError(f"the {kit.name} kit has no phone and desktop sizes; drag the page's right edge instead")
        size, layout = kit.viewports[viewport], formats.detached(document.layout)
        if layout.width == size.width:
            raise LayoutError(f"this page has the {size.name} width already")
        layout, note = Resizer(layout, kit).at(size.width)
        layout = layout.with_elements(replace(element, key=new_key()) for element in layout.elements)
        name = page_name(layout) or f"Page {document.file.index + 1}"
        layout = named(layout, f"{name}, {size.name}", document.layouts)
        self.change_pages(lambda file: file.insert_page(layout, last=True))
        return note

    def change_pages(self, change: Callable[[OpenFile], None]) -> None:
        change(self._document.file)
        self._document.show(self._document.file)

    # Copying and deleting

    def copy(self) -> None:
        """With nothing selected, the whole design."""
        layout = formats.detached(self._document.layout)
        keys = self._document.selection or {element.key for element in layout.elements}
        self._clipboard.put(fragments.standalone(self._document.mode.copy(layout, keys)))

    def cut(self) -> None:
        self.copy()
        self.delete("Cut")

    def delete(self, name: str = "Delete") -> None:
        self.apply(name, edits.delete)
        if self._document.selection:
            raise LayoutError("locked elements stay; Ctrl+Shift+L unlocks them")

    def duplicate(self) -> None:
        """Each copy has the parent of its original. In a stack, the copies follow the last original."""
        document = self._document
        tree, copy = tree_of(document.layout), self._set_aside(document.mode.copy(document.layout, document.selection))
        layout, roots = document.mode.paste(document.layout, copy), fragments.roots(copy)
        for parent in {each.key: each for root in roots if (each := tree.parent(root)) and each.stack}.values():
            children = tree.children(parent)
            last = max(place for place, child in enumerate(children) if child.key in document.selection)
            inside = {root.key for root in roots if root.parent == parent.id}
            layout = (
                layout if parent.locked else reparent(layout, inside, parent, next(iter(children[last + 1 :]), None))
            )
        document.edit("Duplicate", layout, (root.key for root in roots))

    def paste(self) -> None:
        """Into the container that the copy comes to lie in."""
        document, mode = self._document, self._document.mode
        pasted = mode.convert(self._clipboard.take(), document.layout)
        copy, own_outline = self._set_aside(pasted), document.layout.outline
        roots, finder = fragments.roots(copy), mode.drop_finder(document.layout)
        layout = drop_where_they_lie(mode.paste(document.layout, copy), roots, finder)
        document.edit("Paste", layout, (root.key for root in roots))
        if pasted.outline and own_outline not in (None, pasted.outline):
            raise LayoutError("this plan keeps its own outline; paste into a new page to get the copied one too")

    def _set_aside(self, fragment: Layout) -> Layout:
        """A copy where the original was, or a step aside for each earlier copy in the way."""
        layout, step = self._document.layout, COPY_OFFSET * self._document.step
        taken = {element.box.plain() for element in (*layout.elements, *layout.fixtures) if element.box}
        boxes = [element.box for element in fragments.roots(fragment) if element.box]
        offsets = (count * step for count in range(MOST_OFFSETS))
        offset = next((by for by in offsets if all(box.moved(by, by).plain() not in taken for box in boxes)), step)
        return fragments.shifted(fragments.renewed(fragment, layout), offset, offset)
