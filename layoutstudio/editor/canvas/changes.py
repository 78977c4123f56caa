"""Tells what a gesture has changed, so that each of its frames paints only that over a kept picture of the rest."""

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import tree_of


class GestureChanges:
    """Compares each frame with `base`, the layout that the kept picture shows."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._start_over(document.history.layout)
        document.changed.connect(self._document_changed)

    def _document_changed(self, change: Change) -> None:
        if change != Change.PREVIEW and (self.keys or self.base is not self._document.history.layout):
            self._start_over(self._document.history.layout)

    def _start_over(self, base: Layout) -> None:
        self.base = self._previous = base
        self.keys = frozenset[int]()  # of all that has differed from it in some frame
        self._unchanged: set[int] | None = None  # the identities of its elements

    def in_this_frame(self) -> list[Element]:
        """The elements to paint over the picture, with all that they hold, from back to front."""
        document, layout = self._document, self._document.layout
        if not document.in_gesture:
            return []
        if document.selection and len(self.keys) > len(document.selection) and self._only_the_selection_changes():
            self._start_over(layout)  # what a new line of text pushed aside has come to rest
            self.keys = document.selection
        if self._unchanged is None:
            self._unchanged = set(map(id, self.base.elements))
        unchanged, keys, self._previous = self._unchanged, self.keys, layout
        changed = [element for element in layout.elements if id(element) not in unchanged or element.key in keys]
        keys = keys.union(element.key for element in changed)
        if any(element.id for element in changed):
            tree = tree_of(layout)
            keys |= {each.key for each in tree.subtrees({e.key for e in changed if not e.is_group})}
            changed = [element for element in tree.preorder(tree.outermost(keys)) if element.key in keys]
        self.keys = keys
        return [element for element in changed if element.box]

    def _only_the_selection_changes(self) -> bool:
        """Whether others than the selection were changed before, but are now as in the last frame."""
        layout, previous, selection = self._document.layout, self._previous, self._document.selection
        if layout is previous or len(layout.elements) != len(previous.elements):
            return False
        if any(
            new is not old and new.key not in selection
            for new, old in zip(layout.elements, previous.elements, strict=True)
        ):
            return False
        return len(self.keys) > len(tree_of(layout).subtrees(selection))
