"""The part of the canvas that zooms and pans, and keeps its place as pages change."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QNativeGestureEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from layoutstudio.editor.core.artboards import Artboard
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.history import History

from .scene import Scene
from .view import View

Modifier = Qt.KeyboardModifier
MOST_FITTED = 10  # artboards. A file with more opens on its first


class Viewport(QWidget):
    """A widget with a view. While the view is fitted, it stays so through edits and changes of the window's size."""

    view_changed = Signal()

    def __init__(self, document: Document, scene: Scene) -> None:
        super().__init__()
        self._document, self.scene = document, scene
        self.view, self._fitted, self._fits_all = View(), True, False
        self._page, self._left_at = document.history, WeakKeyDictionary[History, View | None]()
        self._artboards: list[Artboard] = []  # as they lay at the last change
        self._measure: object = None
        self._file, self._fitted_to = document.file, self._extent
        document.changed.connect(self._follow_document)

    def _follow_document(self, change: Change) -> None:
        document, last = self._document, self._document.history.layout
        # A plan stays put while its walls are dragged, but not when all its numbers change.
        measure, self._measure = self._measure, (last.units, last.underlay, not last.outline)
        if change == Change.LOADED:
            self._show_page()
        elif change in (Change.EDIT, Change.REWOUND) and (
            measure != self._measure or (self._fitted and self.scene.design.refits)
        ):
            self._fit(self._fits_all)
        self._artboards, self._file = document.artboards, document.file

    def follow_proposal(self) -> None:
        """A fitted view also shows all of a design that is longer than its page."""
        is_settled = self._page is self._document.history and not self._document.in_gesture
        if self._fitted and is_settled and self.scene.design.refits and self._extent != self._fitted_to:
            self._fit(self._fits_all)

    def _show_page(self) -> None:
        """Among artboards nothing moves, unless the new page would be out of sight."""
        document, left = self._document, self._page
        self._left_at[left], self._page = None if self._fitted else self.view, document.history
        corner = next((each.box[:2] for each in self._artboards if each.page is document.file.page), None)
        if corner is not None and document.artboards:
            view = self.view.panned(QPointF(*corner) * self.view.zoom)
            if document.turned_by_pointer or (not self._fitted and view.visible(self.size()).encloses(self._extent)):
                self._fitted_to = self._extent
                return self.set_view(view, self._fitted and self._fits_all)
            return self._fit(self._fitted and self._fits_all)
        if document.artboards and document.file is self._file:  # a new page, which is to be worked on
            return self._fit(self._fitted and self._fits_all)
        if kept := self._left_at.get(self._page):
            return self.set_view(kept)
        return self._fit(0 < len(document.artboards) <= MOST_FITTED)

    def set_view(self, view: View, fitted: bool = False) -> None:
        self.view, self._fitted = view, fitted
        self.view_changed.emit()
        self.update()

    @property
    def actual_size(self) -> float:
        """The zoom that counts as 100%."""
        return self.scene.design.actual_size()

    @property
    def _extent(self) -> Box:
        return self.scene.design.extent()

    @property
    def _everything(self) -> Box:
        return Box.around([self._extent, *(artboard.box for artboard in self._document.artboards)])

    def _fit(self, all_artboards: bool) -> None:
        self._fits_all, self._fitted_to = all_artboards, self._extent
        self.set_view(View.fitting(self._everything if all_artboards else self._extent, self.size()), fitted=True)

    def zoom_to_fit(self) -> None:
        self._fit(bool(self._document.artboards))

    def zoom_to_selection(self) -> None:
        """With nothing selected, to the page."""
        if boxes := [element.box for element in self._document.selected if element.box]:
            self.set_view(View.fitting(Box.around(boxes).grown(4 * self._document.step), self.size()))
        else:
            self._fit(all_artboards=False)

    def bring_into_view(self, box: Box) -> None:
        if not self.view.visible(self.size()).encloses(box):
            self.set_view(View.fitting(Box.around([self._extent, box]), self.size()))

    def zoom_to(self, zoom: float, about: QPointF | None = None) -> None:
        page, everything = (View.fitting(box, self.size()).zoom for box in (self._extent, self._everything))
        zoom = min(max(zoom, min(page / 10, everything / 2, 1)), max(page * 100, 16))
        self.set_view(self.view.zoomed(zoom, QPointF(self.rect().center()) if about is None else about))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self._fit(self._fits_all)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Modifier.ControlModifier:
            self.zoom_to(self.view.zoom * 1.0015 ** event.angleDelta().y(), event.position())
        else:
            by = QPointF(event.angleDelta()) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
            sideways = event.modifiers() & Modifier.ShiftModifier and not by.x()
            self.set_view(self.view.panned(by.transposed() if sideways else by))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_to(self.view.zoom * (1 + event.value()), event.position())
            return True
        return super().event(event)
