"""Present: the file's pages one at a time, with working links and nothing of the editor."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLabel, QToolButton, QVBoxLayout, QWidget

from layoutstudio.drawing.page import draw_layout, extent
from layoutstudio.editor.core.flow import FlowPlayer
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import blank
from layoutstudio.editor.qt.surface import QtSurface
from layoutstudio.layout import links
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.hotspots import Hotspot
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

Key = Qt.Key
BACKDROP, LETTERING = "#16191f", "#c9d1de"  # dark in either theme, as the pages are light
MARGIN, CORNER = 16, 10
HINT_MILLISECONDS = 900
HELP = "Click to follow links. Backspace goes back, the arrows turn pages, Esc ends."


class PresentedPage(QWidget):
    """Shows a page as large as its device's screen fits, and scrolls a longer one. A missed click hints the links."""

    clicked = Signal(object)  # a hotspot

    def __init__(self, player: FlowPlayer) -> None:
        super().__init__(mouseTracking=True, accessibleName="Presented page")
        self._player, self._scrolled = player, 0.0
        self._picture: tuple[object, QPixmap] | None = None
        self.hints = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=HINT_MILLISECONDS)
        self.hints.valueChanged.connect(lambda: self.update())
        self.show_page()

    def show_page(self) -> None:
        page, self._kit = self._player.page, kit_of(self._player.page)
        self._area, viewport = extent(page, self._kit), self._kit.viewport(page.width)
        is_long = viewport is not None and self._area.height > 1.15 * viewport.height
        self._seen_height = viewport.height if viewport and is_long else self._area.height
        self._scrolled, self._picture = 0, None
        self.hints.stop()
        self.unsetCursor()
        self.update()

    @property
    def _zoom(self) -> float:
        room = self.size() - QSize(2 * MARGIN, 2 * MARGIN)
        return max(min(room.width() / self._area.width, room.height() / self._seen_height), 1e-9)

    @property
    def _frame(self) -> QRectF:
        frame = QRectF(0, 0, round(self._area.width * self._zoom), round(self._seen_height * self._zoom))
        return frame.translated((self.width() - frame.width()) // 2, (self.height() - frame.height()) // 2)

    def to_screen(self, x: float, y: float) -> QPointF:
        return self._frame.topLeft() + QPointF(x - self._area.x, y - self._area.y - self._scrolled) * self._zoom

    def _hotspot_at(self, position: QPointF) -> Hotspot | None:
        point = (position - self.to_screen(0, 0)) / self._zoom
        return self._player.hotspot_at((point.x(), point.y())) if self._frame.contains(position) else None

    def _page_picture(self) -> QPixmap:
        frame, ratio = self._frame, self.devicePixelRatioF()
        if not self._picture or self._picture[0] != (frame, ratio, self._scrolled):
            pixmap, painter = blank(frame.size().toSize().expandedTo(QSize(1, 1)), ratio, theme.PAPER)
            with painter:
                painter.translate(self.to_screen(0, 0) - frame.topLeft())
                painter.scale(self._zoom, self._zoom)
                draw_layout(QtSurface(painter), self._player.page, self._kit)
            self._picture = (frame, ratio, self._scrolled), pixmap
        return self._picture[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(self._frame, CORNER, CORNER)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.drawPixmap(self._frame.topLeft(), self._page_picture())
            if self.hints.state() == QVariantAnimation.State.Running:
                strength = min(2 * self.hints.currentValue(), 1)
                painter.setPen(theme.tint(theme.ACCENT, strength))
                painter.setBrush(theme.tint(QColor("#38bdf8"), 0.35 * strength))
                for box, _, _ in self._player.hotspots:
                    rect = QRectF(self.to_screen(box.x, box.y), self.to_screen(box.right, box.bottom))
                    painter.drawRoundedRect(rect, 4, 4)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_link = self._hotspot_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_link else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif hotspot := self._hotspot_at(event.position()):
            self.clicked.emit(hotspot)
        else:
            self.hints.stop()
            self.hints.start()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_by(-(event.pixelDelta().y() or event.angleDelta().y() / 2))

    def scroll_by(self, pixels: float) -> None:
        self._scrolled = min(max(self._scrolled + pixels / self._zoom, 0), self._area.height - self._seen_height)
        self.update()


class PresentWindow(QDialog):
    """Covers the editor with the presented page, a Back button and one line of text."""

    def __init__(self, window: QWidget, pages: Sequence[Layout], start: int) -> None:
        super().__init__(window, Qt.WindowType.Window, windowTitle="Present", objectName="present", modal=True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setStyleSheet(
            f"#present {{ background: {BACKDROP}; }} QLabel, QToolButton {{ color: {LETTERING}; }}"
            "QToolButton:hover { background: #343b48; } QToolButton:disabled { color: #5a6577; }"
        )
        self.player = FlowPlayer(pages, start)
        self.page = PresentedPage(self.player)
        self.title, self.message = (QLabel(textFormat=Qt.TextFormat.PlainText, minimumWidth=1) for _ in range(2))
        self.back, close = (QToolButton(text=text, focusPolicy=Qt.FocusPolicy.NoFocus) for text in ("← Back", "Close"))
        bar, column = QHBoxLayout(spacing=16), QVBoxLayout(self, spacing=0)
        for widget in (self.back, self.title, self.message, close):
            bar.addWidget(widget, widget is self.message)
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        column.addWidget(self.page, 1)
        column.addLayout(bar)
        self.page.clicked.connect(lambda hotspot: self._go(lambda: self.player.follow(hotspot)))
        self.back.clicked.connect(lambda: self._go(self.player.back))
        close.clicked.connect(self.reject)
        self.setGeometry(window.geometry())
        self._go(lambda: None)

    def _go(self, move: Callable[[], None]) -> None:
        player = self.player
        try:
            move()
        except LayoutError as error:
            self.message.setText(error.sentence)
            self.message.setStyleSheet("color: #fda4af")
            return
        self.page.show_page()
        self.title.setText(f"{(links.page_name(player.page) or '')[:60]}   {player.index + 1} / {len(player.pages)}")
        self.message.setText(HELP)
        self.message.setStyleSheet("color: #7d8899")
        self.back.setEnabled(player.can_go_back)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        player, key = self.player, event.key()
        if key == Key.Key_Backspace or (key == Key.Key_Left and event.modifiers() & Qt.KeyboardModifier.AltModifier):
            self._go(player.back)
        elif key in (Key.Key_Right, Key.Key_Space, Key.Key_PageDown):
            self._go(lambda: player.go_to(player.index + 1))
        elif key in (Key.Key_Left, Key.Key_PageUp):
            self._go(lambda: player.go_to(player.index - 1))
        elif key in (Key.Key_Up, Key.Key_Down):
            self.page.scroll_by(60 if key == Key.Key_Down else -60)
        elif key == Key.Key_F:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self._go(self.player.back)
