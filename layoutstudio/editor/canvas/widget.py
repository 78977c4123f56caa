"""The canvas widget: it turns Qt's events into pointer events for the tools."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)

from layoutstudio.editor.core.document import Change
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.qt.palette_drag import COMPONENT_TYPE, LABEL_TYPE, PATTERN_TYPE, carried
from layoutstudio.editor.qt.underlay import is_picture
from layoutstudio.editor.tools.gesture import Grip, Handle, Pointer
from layoutstudio.editor.tools.tool import Tool
from layoutstudio.editor.tools.toolbox import Tools
from layoutstudio.editor.tools.trace import TraceTool
from layoutstudio.engine.worker import frame_ends
from layoutstudio.layout.plan.shapes import Shape, bounds_of
from layoutstudio.layout.plan.walls import Wall

from .scene import Scene
from .text_editor import TextEditor
from .toast import Toast
from .viewport import Viewport

Cursor, Modifier, Button = Qt.CursorShape, Qt.KeyboardModifier, Qt.MouseButton
MODIFIER_KEYS = {
    Qt.Key.Key_Shift: Modifier.ShiftModifier,
    Qt.Key.Key_Alt: Modifier.AltModifier,
    Qt.Key.Key_Control: Modifier.ControlModifier,
}
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Canvas(Viewport):
    """Where the design is shown and edited."""

    menu_requested = Signal(QPoint)
    rename_requested = Signal()

    def __init__(self, tools: Tools, finder: Finder) -> None:
        super().__init__(tools.document, Scene(tools, finder))
        self._tools, self.toast = tools, Toast(self)
        self.text_editor: TextEditor | None = None
        self._closed_trace = False
        self._space, self._panning, self._position = False, False, QPointF()
        self.setAccessibleName("Canvas")
        self.setMinimumSize(320, 240)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.view_changed.connect(self._place_text_editor)
        self._document.changed.connect(self._document_changed)
        tools.assistant.changed.connect(self._repaint)
        tools.assistant.changed.connect(self.follow_proposal)
        finder.changed.connect(self._repaint)
        tools.changed.connect(self._tools_changed)
        tools.rename_requested.connect(self._request_rename)

    def _repaint(self) -> None:
        self.update()

    def _request_rename(self) -> None:
        self.rename_requested.emit()

    def _document_changed(self, change: Change) -> None:
        if change == Change.LOADED:
            self.toast.hide()
        self._place_text_editor()
        self.update()

    def _tools_changed(self) -> None:
        tools, editor = self._tools, self.text_editor
        if editor and editor.typing is not tools.typing:
            self.text_editor = None
            if editor.hasFocus():
                self.setFocus()
            editor.hide()
            editor.deleteLater()
        if tools.typing and not self.text_editor:
            self.text_editor = TextEditor(self, tools, tools.typing)
            self._place_text_editor()
            self.text_editor.begin()
        if tools.gesture is None:
            self.setCursor(self._cursor())
        self.update()

    def _place_text_editor(self) -> None:
        if self.text_editor:
            self.text_editor.place(self.view)

    def spotlight(self, place: Shape) -> bool:
        """Marks a place of a plan, and brings it into view. False if nothing changed."""
        was, self.scene.spotlight = self.scene.spotlight, place
        if place is not None and not place.is_empty:
            self.bring_into_view(bounds_of(place))
        self.update()
        return was is not place

    def say(self, message: str) -> None:
        self.toast.say(message)

    def toggle_labels(self) -> None:
        self.scene.show_labels = not self.scene.show_labels
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.scene.paint(painter, self.view, self.size())
        frame_ends()
        if not self.scene.design.is_sharp:
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._keeps_key(event):
            event.accept()
            return True
        return super().event(event)

    # The pointer

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event)
        self._tools.move(self._pointer(event.position(), event.modifiers()))

    def _pointer(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Pointer:
        self._position = position
        shift, alt, ctrl = (bool(modifiers & modifier) for modifier in MODIFIER_KEYS.values())
        return Pointer(self.view.to_canvas(position), 1 / self.view.zoom, shift, alt, ctrl)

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
            return Cursor.IBeamCursor if tools.tool == Tool.TEXT else Cursor.CrossCursor
        if tools.feedback.grip:
            return _grip_cursor(tools.feedback.grip)
        return Cursor.PointingHandCursor if tools.feedback.hovered_ghost else Cursor.ArrowCursor

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press(event, self._tools.press)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._closed_trace:  # if its first click closed a shape, this one must not go to the next tool
            self._press(event, self._tools.double_press)

    def _press(self, event: QMouseEvent, press: Callable[[Pointer], None]) -> None:
        pointer, tools = self._pointer(event.position(), event.modifiers()), self._tools
        left = event.button() == Button.LeftButton
        if event.button() == Button.MiddleButton or (left and (self._space or tools.tool == Tool.HAND)):
            self._panning = True
            self.setCursor(self._cursor())
        elif left and (rank := self._chip_at(event.position())) is not None:
            tools.press(pointer, partial(tools.assistant.choose_label, rank))
        elif left:
            press(pointer)
        elif event.button() == Button.RightButton and not tools.cancel():
            tools.select_for_menu(pointer)
            self.menu_requested.emit(event.globalPosition().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning:
            self.set_view(self.view.panned(event.position() - self._position))
            self._position = event.position()
        else:
            self._tools.move(self._pointer(event.position(), event.modifiers()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._panning = self._panning and bool(event.buttons() & Button.MiddleButton)
        if event.button() == Button.LeftButton:
            was_tracing = self._tools.is_tracing
            self._tools.release()
            self._closed_trace = was_tracing and not self._tools.is_tracing
        self.setCursor(self._cursor())

    def leaveEvent(self, event: QEvent) -> None:
        self._tools.feedback.hovered = self._tools.feedback.hovered_ghost = self._tools.pointed_at = None
        self.update()

    # The keys

    def focusNextPrevChild(self, forward: bool) -> bool:
        return False  # Tab accepts ghosts, and one Tab too many must not send the keys to a panel

    def _keeps_key(self, event: QKeyEvent) -> bool:
        """Whether the tool in hand gets a key before any shortcut does."""
        places = event.key() in ENTER and self._tools.label is not None and not self._document.is_labelling
        return places or self._for_trace(event) is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if act := self._for_trace(event):
            self._tools.tell_trace(act)
        elif event.key() in ENTER and self._tools.label:
            self._tools.place(Pointer(self._document.layout.frame.centre, 1 / self.view.zoom))
        elif event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):  # or the window would move the focus
            self._key(event, down=True)

    def _for_trace(self, event: QKeyEvent) -> Callable[[TraceTool], None] | None:
        """What a key means to the shape being clicked out."""
        trace, key, text = self._tools.trace, Qt.Key(event.key()), event.text()
        if trace is None or event.modifiers() & Modifier.ControlModifier:
            return None
        if trace.takes(text):
            return lambda trace: trace.type(text)
        if not self._tools.is_tracing:
            return None
        if key in ENTER or key in ARROWS:
            return lambda trace: trace.enter(ARROWS.get(key))
        return TraceTool.back if key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete) else None

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._key(event, down=False)

    def _key(self, event: QKeyEvent, down: bool) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space = down
            self.setCursor(self._cursor())
        elif (self._tools.gesture or self._tools.trace or self.underMouse()) and (
            modifier := MODIFIER_KEYS.get(Qt.Key(event.key()))
        ):
            modifiers = event.modifiers() | modifier if down else event.modifiers() & ~modifier
            self._tools.move(self._pointer(self._position, modifiers))
        else:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space = False

    # Elements from the palette, and pictures. A file that no element takes goes on to the window.

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data, pointer = event.mimeData(), self._pointer(event.position(), event.modifiers())
        if (label := carried(data, LABEL_TYPE)) is not None:
            self._tools.carry_in(label, pointer)
        elif (component := carried(data, COMPONENT_TYPE)) is not None:
            self._tools.carry_component(component, pointer)
        elif (record := carried(data, PATTERN_TYPE)) is not None:
            self._tools.carry_pattern(record, pointer)
        elif picture := _picture_in(data):
            self._tools.carry_picture(picture, pointer)
        else:
            return
        event.acceptProposedAction()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._tools.carry(self._pointer(event.position(), event.modifiers()))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._tools.cancel()

    def dropEvent(self, event: QDropEvent) -> None:
        is_taken = not event.mimeData().hasUrls() or bool(self._tools.feedback.containers)
        self._tools.release()
        event.acceptProposedAction()
        self.setFocus()
        if not is_taken:
            self.window().dropEvent(event)


def _picture_in(data: QMimeData) -> Path | None:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths[0] if len(paths) == 1 and is_picture(paths[0]) else None


def _grip_cursor(grip: Grip) -> Qt.CursorShape:
    if isinstance(grip, Wall):
        return Cursor.SplitVCursor if abs(grip.along[0]) > abs(grip.along[1]) else Cursor.SplitHCursor
    if not isinstance(grip, Handle):
        return Cursor.SizeAllCursor
    if not grip.x and not grip.y:
        return Cursor.OpenHandCursor  # the knob that turns furniture
    if grip.x and grip.y:
        return Cursor.SizeFDiagCursor if grip.x == grip.y else Cursor.SizeBDiagCursor
    return Cursor.SizeHorCursor if grip.x else Cursor.SizeVerCursor
