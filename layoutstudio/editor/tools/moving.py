"""Dragging the selection, or a copy of it: on its page, into a container, or onto another artboard."""

from collections.abc import Sequence

from layoutstudio.editor.core.artboards import Artboard
from layoutstudio.editor.core.modes import DesignMode
from layoutstudio.layout import edits, fragments
from layoutstudio.layout.dropping import DropFinder, drop_where_they_lie, sibling_sets
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.snapping import Guide
from layoutstudio.layout.tree import Keys

from .gesture import Feedback, Gesture, Pointer, ToolContext

MOST_HIGHLIGHTS = 8


def show_drops(
    feedback: Feedback, finder: DropFinder, sets: Sequence[tuple[Sequence[Element], Box]], pointer: Point | None
) -> None:
    """Marks where each set of siblings would go if it were dropped in its box."""
    drops = [finder.find(siblings, box, pointer if len(sets) == 1 else None) for siblings, box in sets]
    feedback.containers = [drop.parent.box for drop in drops if drop.parent and drop.parent.box]
    feedback.insertion = next((drop.mark for drop in drops if drop.mark), None)
    if feedback.insertion:
        feedback.guides = ()  # the stack decides the place


class _Destination:
    """A page that something is dragged over, with what snaps it and takes it in there."""

    def __init__(self, mode: DesignMode, layout: Layout, moving: Keys) -> None:
        self.snapper, self.finder = mode.snapper(layout, moving), mode.drop_finder(layout, moving)


class Moving(Gesture):
    """Alt drags a copy, and Shift keeps to one axis."""

    def __init__(self, context: ToolContext, origin: Pointer) -> None:
        super().__init__(context, origin)
        self._keys = self.document.selection
        self._pointer, self._shift = origin, (0.0, 0.0)
        self._artboard: Artboard | None = None  # another one than the page's own
        self._prepare()

    def _prepare(self) -> None:
        start = self._prepared_for = self.start
        self._moving, self._roots = edits.moving(start, self._keys), edits.movable(start, self._keys)
        self._frame = edits.bounds_of(self._roots)
        self._sets = [(each, edits.bounds_of(each)) for each in sibling_sets(self._roots)[:MOST_HIGHLIGHTS]]
        self._destinations: dict[Artboard | bool, _Destination] = {}
        self._copy: Layout | None = None

    @property
    def _destination(self) -> _Destination:
        artboard, copying = self._artboard, self._pointer.alt
        if (key := artboard or copying) not in self._destinations:
            moving = set[int]() if artboard or copying else {element.key for element in self._moving}
            layout = artboard.layout if artboard else self.start
            self._destinations[key] = _Destination(self.document.mode, layout, moving)
        return self._destinations[key]

    def move(self, pointer: Pointer) -> None:
        document, feedback = self.document, self.context.feedback
        if self._prepared_for is not self.start:
            self._prepare()
        self._pointer, self._artboard = pointer, document.other_artboard_at(pointer.at)
        x, y = self._artboard.box[:2] if self._artboard else (0, 0)
        dx, dy = self._shift = self._snapped_offset(x, y)
        guides = () if pointer.ctrl else self._destination.snapper.guides(self._frame.moved(dx - x, dy - y))
        feedback.guides = [Guide(_moved(start, x, y), _moved(end, x, y), gap) for start, end, gap in guides]
        sets = [(siblings, box.moved(dx - x, dy - y)) for siblings, box in self._sets]
        if self._artboard:
            sets = [(fragments.loose(self._roots), self._frame.moved(dx - x, dy - y))]
        show_drops(feedback, self._destination.finder, sets, _moved(pointer.at, -x, -y))
        if self._artboard:
            feedback.containers = [box.moved(x, y) for box in feedback.containers] or [self._artboard.box]
            feedback.insertion = (mark := feedback.insertion) and (_moved(mark[0], x, y), _moved(mark[1], x, y))
        if pointer.alt:
            self._copy = self._copy or fragments.renewed(document.mode.copy(self.start, self._keys), self.start)
            copy = fragments.shifted(self._copy, dx, dy)
            keys = [element.key for element in fragments.roots(copy)]
            document.preview(document.mode.paste(self.start, copy), keys, floating=True)
        else:
            moved = self.start.updating(element.at(element.bounds.moved(dx, dy)) for element in self._moving)
            document.preview(moved, self._keys, floating=True)

    def _snapped_offset(self, x: float, y: float) -> Point:
        """How far the selection has come. The page that it is over has its corner at (x, y)."""
        pointer = self._pointer
        dx, dy = self.offset(pointer)
        along_x, along_y = not pointer.shift or abs(dx) >= abs(dy), not pointer.shift or abs(dx) < abs(dy)
        dx, dy = dx * along_x, dy * along_y
        if pointer.ctrl:
            return dx, dy
        pull = self._destination.snapper.shift(self._frame.moved(dx - x, dy - y), pointer.snap_reach)
        return dx + pull[0] * along_x, dy + pull[1] * along_y

    def finish(self) -> None:
        document, name = self.document, "Duplicate" if self._pointer.alt else "Move"
        if self._prepared_for is not self.start:
            self.move(self._pointer)
        if self._artboard:
            self._finish_on(self._artboard, name)
        else:
            roots = edits.movable(document.layout, document.selection)
            document.edit(name, drop_where_they_lie(document.layout, roots, self._destination.finder, self._pointer.at))

    def _finish_on(self, artboard: Artboard, name: str) -> None:
        document, copying, (x, y) = self.document, self._pointer.alt, artboard.box[:2]
        keys = self._keys if copying else {element.key for element in self._roots}
        fragment = fragments.standalone(document.mode.copy(self.start, keys))
        if not copying and any(element.locked for element in fragment.elements):
            raise LayoutError("locked elements stay on their page; Ctrl+Shift+L unlocks them")
        fragment = fragments.shifted(fragment, self._shift[0] - x, self._shift[1] - y)
        fragment = fragments.renewed(fragment, artboard.layout)
        roots, there = fragments.roots(fragment), document.mode.paste(artboard.layout, fragment)
        there = drop_where_they_lie(there, roots, self._destination.finder, _moved(self._pointer.at, -x, -y))
        layouts = document.layouts
        layouts[artboard.number] = there
        if not copying:
            layouts[document.file.index] = edits.delete(self.start, keys)
        document.edit_pages(name, layouts, [root.key for root in roots], show=artboard.number)


def _moved(point: Point, dx: float, dy: float) -> Point:
    return point[0] + dx, point[1] + dy
