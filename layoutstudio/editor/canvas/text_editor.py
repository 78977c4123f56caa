"""The field that lies over an element while its words are edited."""

from typing import Any

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QSyntaxHighlighter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTransform,
)
from PySide6.QtWidgets import (
    QFrame,
    QGraphicsScene,
    QGraphicsTextItem,
    QGraphicsView,
    QStyle,
    QStyleOptionGraphicsItem,
    QWidget,
)

from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.fonts import text_font
from layoutstudio.editor.tools.text import Typing
from layoutstudio.editor.tools.toolbox import Tools
from layoutstudio.layout.parts.catalog import ALIGN_SHARE, part_of, text_style
from layoutstudio.layout.parts.measuring import body_size, text_box
from layoutstudio.layout.text.font import line_height

from . import overlays
from .view import View

Key, Modifier, Standard = Qt.Key, Qt.KeyboardModifier, QKeySequence.StandardKey
EM = 48  # text is set at this size and scaled, since a font's size is a whole number
PADDING = 3  # pixels around the words, for the caret
ACROSS = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "center": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


class _BodyLines(QSyntaxHighlighter):
    """Sets the lines after a title in their smaller type."""

    def __init__(self, document: QTextDocument, font: QFont) -> None:
        super().__init__(document)
        self._format = QTextCharFormat()
        self._format.setFont(font)

    def highlightBlock(self, text: str) -> None:
        if self.currentBlock().blockNumber():
            self.setFormat(0, self.currentBlock().length(), self._format)


class _WordsItem(QGraphicsTextItem):
    """Editable text without Qt's dotted focus frame."""

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: Any = None) -> None:
        option.state &= ~QStyle.StateFlag.State_HasFocus
        super().paint(painter, option, widget)


class TextEditor(QGraphicsView):
    """Shows the words in their own font, size and place, and sends each change to `Typing`. It keeps keys to itself."""

    def __init__(self, canvas: QWidget, tools: Tools, typing: Typing) -> None:
        super().__init__(canvas)
        self._canvas, self._tools, self.typing, document = canvas, tools, typing, tools.document
        self._form = part_of(typing.element, document.kit).form
        self._style = text_style(typing.element, document.layout, document.kit)
        self._words = _WordsItem()
        self.setScene(scene := QGraphicsScene(self))
        scene.addItem(self._words)
        self._set_up_view()
        self._set_up_words(typing.text)
        self._words.document().contentsChanged.connect(self._changed)

    def _set_up_view(self) -> None:
        self.setAccessibleName("Text")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAcceptDrops(False)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setBackgroundBrush(QColor(theme.PAPER))

    def _set_up_words(self, text: str) -> None:
        words, (size, bold, align) = self._words, self._style
        words.setFont(font := text_font(EM, bold))
        words.setDefaultTextColor(QColor(theme.INK))
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextEditorInteraction)
        words.setPlainText(text)
        words.document().setDocumentMargin(0)
        if self._form == "titled":
            self._body = _BodyLines(words.document(), text_font(EM * body_size(size) / size))
        lines, pitch, natural = QTextBlockFormat(), EM * line_height(size) / size, QFontMetricsF(font).height()
        lines.setAlignment(ACROSS[align])
        lines.setLineHeight(100 * pitch / natural, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        self._leading = (pitch - natural) / 2  # Qt puts all of a line's spacing below it
        cursor = words.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(lines)
        words.setTextCursor(cursor)
        words.document().clearUndoRedoStacks()

    def begin(self) -> None:
        self.show()
        self.setFocus()
        self._words.setFocus()

    def place(self, view: View) -> None:
        """Lies over the element's words as they are now."""
        document, words, element = self._tools.document, self._words, self.typing.element
        box, scale = text_box(element, document.layout, document.kit), self._style.size / EM
        hugs = element.sizing is not None and element.sizing[0] == "hug" and box.right < document.layout.width
        wraps = self._form in ("wrapped", "titled") and not hugs
        room = box.width / scale
        words.setTextWidth(room + 0.5 if wraps else -1)
        words.setTextWidth(width := max(room + 0.5, words.document().idealWidth()))
        height = words.document().size().height()
        spare = box.height / scale - height
        left = box.x - (width - room) * scale * ALIGN_SHARE[self._style.align]
        top = box.y + (spare / 2 * scale if self._form in ("line", "items") and spare > 0 else 0)
        zoom, corner = scale * view.zoom, view.to_screen((left, top))
        below = max(spare, 0) if self._form not in ("line", "items") else 0
        place = QRectF(corner.x(), corner.y(), width * zoom, (height + below) * zoom)
        frame = place.adjusted(-PADDING, 0, PADDING, 0).toAlignedRect().intersected(self._canvas.rect())
        self.setGeometry(frame)
        self.setSceneRect(QRectF(0, 0, frame.width(), frame.height()))
        x, y = corner.x() - frame.x(), corner.y() - frame.y() + self._leading * zoom
        words.setTransform(QTransform(zoom, 0, 0, zoom, x, y))

    def drawForeground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        overlays.outline(painter, self.sceneRect().adjusted(0.5, 0.5, -0.5, -0.5), theme.ACCENT)

    def _changed(self) -> None:
        if (
            text := self._words.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        ) != self.typing.text:
            self._tools.write(text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(not event.matches(Standard.Save) and not event.matches(Standard.Quit))
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._ends_typing(event):
            self._tools.end_typing()
            return True
        return super().event(event)

    def _ends_typing(self, event: QKeyEvent) -> bool:
        """Enter begins a new line, except in a part that has only one."""
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            is_single = self._form in ("line", "items") and not event.modifiers() & Modifier.ShiftModifier
            return is_single or bool(event.modifiers() & Modifier.ControlModifier)
        return event.key() in (Key.Key_Escape, Key.Key_Tab, Key.Key_Backtab)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(Standard.Paste):
            self._words.textCursor().insertText(QGuiApplication.clipboard().text())  # without its formatting
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        stays = event.reason() in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
        if not stays and self._tools.typing is self.typing:
            self._tools.end_typing()
