"""The canvas widget: it turns Qt's events into pointer events for the tools, and pans and zooms."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QLabel, QWidget

from layoutstudio.drawing.page import extent
from layoutstudio.editor.core.document import Change
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.qt.palette_drag import LABEL_TYPE
from layoutstudio.editor.tools.gestures import Pointer
from layoutstudio.editor.tools.toolbox import Tool, Tools
from layoutstudio.editor.tools.tracing import Trace
from layoutstudio.engine.worker import frame_ends
from layoutstudio.layout.geometry import Box, grid_unit
from layoutstudio.layout.history import History
from layoutstudio.layout.plan.shapes import Shape, bounds_of
from layoutstudio.layout.plan.walls import Wall

from .scene import Scene
from .view import View

Cursor, Modifier, Button = Qt.CursorShape, Qt.KeyboardModifier, Qt.MouseButton
MODIFIER_KEYS = {
    Qt.Key.Key_Shift: Modifier.ShiftModifier,
    Qt.Key.Key_Alt: Modifier.AltModifier,
    Qt.Key.Key_Control: Modifier.ControlModifier,
}
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
TOAST_MILLISECONDS = 4000  # and more for each letter


class Canvas(QWidget):
    view_changed = Signal()
    menu_requested = Signal(QPoint)
    rename_requested = Signal()

    def __init__(self, tools: Tools, finder: Finder) -> None:
        super().__init__()
        self._tools, self._document, self.scene = tools, tools.document, Scene(tools, finder)
        self.view, self._fitted = View(), True
        self._page, self._left_at = self._document.history, WeakKeyDictionary[History, View | None]()
        self._measure: object = None
        self._closed_trace = False
        self._space, self._panning, self._position = False, False, QPointF()
        self._renaming = False  # a double click, unless it turns into a drag
        self.setAccessibleName("Canvas")
        self.setMinimumSize(320, 240)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

        self.toast = QLabel(self, objectName="toast", textFormat=Qt.TextFormat.PlainText, wordWrap=True, visible=False)
        self.toast.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._toast_timer = QTimer(self, singleShot=True)
        self._toast_timer.timeout.connect(self.toast.hide)
        self._document.changed.connect(self._document_changed)
        tools.assistant.changed.connect(self._repaint)
        finder.changed.connect(self._repaint)
        tools.changed.connect(self._tools_changed)

    def _repaint(self) -> None:
        self.update()

    def _document_changed(self, change: Change) -> None:
        document = self._document
        if change != Change.SELECTION:
            self.scene.spotlight = None
        if change == Change.LOADED:
            self.toast.hide()
            self._left_at[self._page], self._page = None if self._fitted else self.view, document.history
        # A plan stays put while its walls are dragged, but not when all its numbers change.
        last = document.history.layout
        measure, self._measure = self._measure, (last.units, last.underlay, not last.outline)
        settled = change in (Change.EDIT, Change.REWOUND)
        if change == Change.LOADED and (view := self._left_at.get(self._page)):
            self.set_view(view)
        elif change == Change.LOADED or (
            settled and (measure != self._measure or (self._fitted and not document.kit.tiles))
        ):
            self.zoom_to_fit()
        self.update()

    def spotlight(self, place: Shape) -> bool:
        """Marks a place of a plan, and brings it into view. False if nothing changed."""
        was, self.scene.spotlight = self.scene.spotlight, place
        if place is not None and not place.is_empty and not self.view.visible(self.size()).encloses(bounds_of(place)):
            self.set_view(View.fitting(Box.around([self._whole, bounds_of(place)]), self.size()))
        self.update()
        return was is not place

    def _tools_changed(self) -> None:
        if self._tools.state is None:
            self.setCursor(self._cursor())
        self.update()

    def say(self, message: str) -> None:
        self.toast.setText(message)
        width = min(self.toast.fontMetrics().horizontalAdvance(message) + 48, self.width() - 40, 560)
        height = self.toast.heightForWidth(width)
        self.toast.setGeometry((self.width() - width) // 2, self.height() - height - 14, width, height)
        self.toast.show()
        self._toast_timer.start(TOAST_MILLISECONDS + 45 * len(message))

    def toggle_labels(self) -> None:
        self.scene.show_labels = not self.scene.show_labels
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.scene.paint(painter, self.view, self.size())
        frame_ends()

    # Zoom and pan

    def set_view(self, view: View, fitted: bool = False) -> None:
        self.view, self._fitted = view, fitted
        self.view_changed.emit()
        self.update()

    @property
    def actual_size(self) -> float:
        """The zoom that counts as 100%: a pixel to the unit, or to the centimetre on a canvas in metres."""
        if self._document.kit.tiles:
            return 100 / self._document.building.metre
        unit = grid_unit(self._document.layout.canvas)
        return 1 / unit if unit < 0.05 else 1

    @property
    def _whole(self) -> Box:
        layout, kit = self._document.layout, self._document.kit
        if not kit.tiles:
            return layout.canvas
        beside = [*([] if layout.outline else [layout.canvas]), *([layout.underlay.box] if layout.underlay else [])]
        return Box.around([*beside, *([extent(layout, kit)] if layout.outline or layout.placed else [])])

    def zoom_to_fit(self) -> None:
        self.set_view(View.fitting(self._whole, self.size()), fitted=True)

    def zoom_to_selection(self) -> None:
        if boxes := [element.box for element in self._document.selected if element.box]:
            margin = 4 * self._document.step
            self.set_view(View.fitting(Box.around(boxes).grown(margin), self.size()))

    def zoom_to(self, zoom: float, about: QPointF | None = None) -> None:
        whole = View.fitting(self._whole, self.size()).zoom
        zoom = min(max(zoom, min(whole / 10, 1)), max(whole * 100, 16))
        self.set_view(self.view.zoomed(zoom, QPointF(self.rect().center()) if about is None else about))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.zoom_to_fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Modifier.ControlModifier:
            self.zoom_to(self.view.zoom * 1.0015 ** event.angleDelta().y(), event.position())
        else:
            by = QPointF(event.angleDelta()) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
            sideways = event.modifiers() & Modifier.ShiftModifier and not by.x()
            self.set_view(self.view.panned(by.transposed() if sideways else by))
        self._tools.move(self._pointer(event.position(), event.modifiers()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_to(self.view.zoom * (1 + event.value()), event.position())
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._for_trace(event):
            event.accept()
            return True
        return super().event(event)

    # The pointer

    def _pointer(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Pointer:
        self._position = position
        shift, alt, free = (bool(modifiers & modifier) for modifier in MODIFIER_KEYS.values())
        return Pointer(self.view.to_canvas(position), 1 / self.view.zoom, shift, alt, free)

    def _chip_at(self, position: QPointF) -> int | None:
        chips = self.scene.chips(QFontMetricsF(self.font()), self.view, self.size())
        return next((rank for rank, (rect, _, _) in enumerate(chips) if rect.contains(position)), None)

    def _cursor(self) -> Qt.CursorShape:
        tools = self._tools
        if self._panning or self._space or tools.tool == Tool.HAND:
            return Cursor.ClosedHandCursor if self._panning else Cursor.OpenHandCursor
        if self._chip_at(self._position) is not None:
            return Cursor.PointingHandCursor
        if tools.tool != Tool.SELECT:
            return Cursor.CrossCursor
        if isinstance(wall := tools.grip, Wall):
            return Cursor.SplitVCursor if abs(wall.along[0]) > abs(wall.along[1]) else Cursor.SplitHCursor
        if tools.grip:
            return Cursor.SizeAllCursor
        if handle := tools.handle_at(self._pointer(self._position, Modifier.NoModifier)):
            diagonal = Cursor.SizeFDiagCursor if handle[0] == handle[1] else Cursor.SizeBDiagCursor
            return diagonal if all(handle) else Cursor.SizeHorCursor if handle[0] else Cursor.SizeVerCursor
        return Cursor.PointingHandCursor if tools.hovered_ghost else Cursor.ArrowCursor

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pointer, tools, left = (
            self._pointer(event.position(), event.modifiers()),
            self._tools,
            event.button() == Button.LeftButton,
        )
        if event.button() == Button.MiddleButton or (left and (self._space or tools.tool == Tool.HAND)):
            self._panning = True
            self.setCursor(self._cursor())
        elif left and (rank := self._chip_at(event.position())) is not None:
            tools.press(pointer, partial(tools.assistant.choose_label, rank))
        elif left:
            tools.press(pointer)
        elif event.button() == Button.RightButton and not tools.cancel():
            stack = tools.stack_at(pointer)
            if not any(element.key in self._document.selection for element in stack):
                self._document.select(element.key for element in stack[:1])
            self.menu_requested.emit(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pointer, tools = self._pointer(event.position(), event.modifiers()), self._tools
        stack = tools.stack_at(pointer)
        on_selected = len(stack) == 1 and self._document.selection == {stack[0].key} and not tools.ghost_at(pointer)
        if self._closed_trace:
            return  # its first click closed a shape, and this one must not go to the next tool
        self.mousePressEvent(event)
        self._renaming = on_selected and tools.tool == Tool.SELECT and not pointer.shift and not tools.grip_at(pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning:
            self.set_view(self.view.panned(event.position() - self._position))
            self._position = event.position()
        else:
            self._tools.move(self._pointer(event.position(), event.modifiers()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        renaming, self._renaming = self._renaming and not self._document.in_gesture, False
        self._panning = self._panning and bool(event.buttons() & Button.MiddleButton)
        if event.button() == Button.LeftButton:
            was_tracing = self._tools.is_tracing
            self._tools.release()
            self._closed_trace = was_tracing and not self._tools.is_tracing
            if renaming:
                self.rename_requested.emit()
        self.setCursor(self._cursor())

    def leaveEvent(self, event: QEvent) -> None:
        self._tools.hovered = self._tools.hovered_ghost = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if act := self._for_trace(event):
            self._tools.tell_trace(act)
        elif event.key() in ENTER and self._tools.label:
            self._tools.place(Pointer(self._document.layout.frame.centre, 1 / self.view.zoom))
        else:
            self._key(event, down=True)

    def _for_trace(self, event: QKeyEvent) -> Callable[[Trace], None] | None:
        """What a key means to the shape being clicked out, which gets it before any shortcut does."""
        trace, key, text = self._tools.trace, Qt.Key(event.key()), event.text()
        if trace is None or event.modifiers() & Modifier.ControlModifier:
            return None
        if trace.takes(text):
            return lambda trace: trace.type(text)
        if not self._tools.is_tracing:
            return None
        if key in ENTER or key in ARROWS:
            return lambda trace: trace.enter(ARROWS.get(key))
        return Trace.back if key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete) else None

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._key(event, down=False)

    def _key(self, event: QKeyEvent, down: bool) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space = down
            self.setCursor(self._cursor())
        elif (self._tools.state or self._tools.trace or self._tools.guides) and (
            modifier := MODIFIER_KEYS.get(Qt.Key(event.key()))
        ):
            modifiers = event.modifiers() | modifier if down else event.modifiers() & ~modifier
            self._tools.move(self._pointer(self._position, modifiers))
        else:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space = False

    # Elements from the palette. Files go on to the window.

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasFormat(LABEL_TYPE):
            event.acceptProposedAction()
            label = bytes(event.mimeData().data(LABEL_TYPE).data()).decode()
            self._tools.carry_in(label, self._pointer(event.position(), event.modifiers()))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._tools.move(self._pointer(event.position(), event.modifiers()))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._tools.cancel()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self._tools.release()
        self.setFocus()
