"""The commands that change a set's classes. Each is one undo step, however many pages it changes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from layoutstudio.formats.native.dataset import with_classes
from layoutstudio.layout import edits, review
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import spelling
from layoutstudio.layout.model import Layout

from .document import Document

LONGEST_NAME = 100


class ClassCommands:
    """Names, renames, merges and deletes the classes of the open set. Each returns what there is to say."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def set_list(self, typed: Sequence[str]) -> str:
        """The classes become these, in this order. One that has boxes stays all the same."""
        used = [name for name in self._document.classes if self._document.file.tally.boxes[name]]
        as_spelt = {spelling(name): name for name in used}
        cleaned = (_checked(name) for name in typed if name.strip())
        names = list({spelling(name): as_spelt.get(spelling(name), name) for name in cleaned}.values())
        if not names:
            raise LayoutError("a set needs at least one class")
        kept = [name for name in used if name not in names]
        allowed = {*names, *kept}

        def without_strays(layout: Layout) -> Layout:
            has_strays = any(ghost.label not in allowed for ghost in review.ghosts(layout))
            return (
                layout.without(g.key for g in review.ghosts(layout) if g.label not in allowed) if has_strays else layout
            )

        self._edit("Name classes", [*names, *kept], without_strays)
        return f"These have boxes, so they stay: {', '.join(kept[:8])}. Rename or merge them instead." * bool(kept)

    def add(self, typed: str) -> str:
        if existing := self._named(name := _checked(typed)):
            raise LayoutError(f"there is a class {existing!r} already")
        self._edit("Add class", [*self._document.classes, name], lambda layout: layout)
        return ""

    def rename(self, old: str, typed: str) -> str:
        """It keeps its key, its colour and its number in the set's files. A name that is taken merges the two."""
        if (existing := self._named(new := _checked(typed))) not in (None, old):
            return self.merge(old, existing or "")
        names = [new if name == old else name for name in self._document.classes]
        self._edit("Rename class", names, lambda layout: _relabelled(layout, old, new), (old, new))
        return ""

    def merge(self, old: str, into: str) -> str:
        count = self._document.file.tally.boxes[old]
        self._edit("Merge classes", self._without(old), lambda layout: _relabelled(layout, old, into))
        return f"Merged {old!r} into {into!r}: {_boxes(count)}. Ctrl+Z takes it back."

    def delete(self, name: str) -> str:
        """With its boxes on every page."""

        def without_boxes(layout: Layout) -> Layout:
            if not (doomed := _keys_of(layout, name)):
                return layout
            return edits.delete(review.with_state(layout) if is_reviewed else layout, doomed)  # it may be left empty

        count, is_reviewed = self._document.file.tally.boxes[name], self._document.file.tally.stated
        self._edit("Delete class", self._without(name), without_boxes)
        return f"Deleted {name!r} and {_boxes(count)}. Ctrl+Z takes it back."

    def _named(self, name: str) -> str | None:
        return next((known for known in self._document.classes if spelling(known) == spelling(name)), None)

    def _without(self, gone: str) -> list[str]:
        if not (names := [name for name in self._document.classes if name != gone]):
            raise LayoutError("a set needs at least one class")
        return names

    def _edit(
        self, step: str, names: list[str], change: Callable[[Layout], Layout], renamed: tuple[str, str] | None = None
    ) -> None:
        document, file = self._document, self._document.file
        if tuple(names) != document.classes:
            file.edit_all(step, change, with_classes(file.dataset, names, renamed), renamed)
            document.show(file, by_pointer=True)


def _checked(typed: str) -> str:
    if not spelling(name := " ".join(typed.split())):
        raise LayoutError("a class needs a name")
    if len(name) > LONGEST_NAME:
        raise LayoutError(f"the name of a class may have {LONGEST_NAME} letters at most")
    return name


def _boxes(count: int) -> str:
    return f"{count:,} box{'es' * (count != 1)}"


def _keys_of(layout: Layout, name: str) -> set[int]:
    found = [element for element in layout.elements if element.label == name and not element.is_group]
    if any(element.locked for element in found):
        raise LayoutError(
            f"a box of the class {name!r} is locked on {layout.extra.get('id', 'a page')}; unlock it first"
        )
    return {element.key for element in found}


def _relabelled(layout: Layout, old: str, new: str) -> Layout:
    """A ghost stays a ghost."""
    keys = _keys_of(layout, old)
    return layout.updating(replace(e, label=new) for e in layout.elements if e.key in keys) if keys else layout
