"""What the training dialog shows of a run: its losses and its samples."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from layoutstudio.editor.qt.theme import tint
from layoutstudio.layout.training_events import StepEvent, ValidationEvent

Align = Qt.AlignmentFlag
SMOOTHING = 0.15  # the weight of the newest batch in the training curve
MOST_POINTS = 600


class _PaintedView(QWidget):
    """A rounded panel that shows a placeholder text until `draw` has something to draw."""

    def __init__(self, name: str, height: int, awaiting: str) -> None:
        super().__init__(accessibleName=name, minimumHeight=height, minimumWidth=380)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._awaiting = awaiting

    def ink(self, alpha: float) -> QColor:
        return tint(self.palette().windowText().color(), alpha)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.ink(0.045))
            painter.drawRoundedRect(QRectF(self.rect()), 8, 8)
            painter.setPen(self.ink(0.7))
            if not self.draw(painter, inside := QRectF(self.rect()).adjusted(12, 10, -12, -10)):
                painter.drawText(inside, Align.AlignCenter | Qt.TextFlag.TextWordWrap, self._awaiting)

    def draw(self, painter: QPainter, inside: QRectF) -> bool:
        """False if there is nothing to draw yet."""
        raise NotImplementedError


class SampleView(_PaintedView):
    """Shows the latest sheet of layouts sampled during training."""

    def __init__(self) -> None:
        super().__init__("Samples", 220, "Layouts that the kit makes will appear here, and improve as it learns.")
        self.picture, self._caption = QPixmap(), ""

    def show_sheet(self, picture: QPixmap, step: int = 0) -> None:
        self.picture, self._caption = picture, f"Samples after {step:,} steps" if step else "Samples before training"
        self.update()

    def draw(self, painter: QPainter, inside: QRectF) -> bool:
        if self.picture.isNull():
            return False
        painter.drawText(inside, Align.AlignLeft, self._caption)
        inside, ratio = inside.adjusted(0, self.fontMetrics().height() + 6, 0, 0), self.devicePixelRatioF()
        # A painter's own scaling drops thin lines.
        shown = self.picture.scaled(
            (inside.size() * ratio).toSize(),
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        shown.setDevicePixelRatio(ratio)
        spare = (inside.size() - shown.deviceIndependentSize()) / 2
        painter.drawPixmap(QPointF(inside.x() + spare.width(), inside.y() + spare.height()).toPoint(), shown)
        return True


class LossPlot(_PaintedView):
    """Plots the loss during training."""

    def __init__(self) -> None:
        super().__init__("Loss", 150, "The loss, which falls as the kit learns, will be plotted here.")
        self.batches: list[QPointF] = []  # step and loss
        self.exams: list[QPointF] = []
        self._steps = 1.0  # that the run is expected to take

    def clear(self) -> None:
        self.batches, self.exams, self._steps = [], [], 1
        self.update()

    def add(self, event: StepEvent | ValidationEvent) -> None:
        if isinstance(event, ValidationEvent):
            self.exams.append(QPointF(event.step, event.loss))
            self._steps = max(self._steps, event.step)
            self.setAccessibleDescription(f"Held-out loss {event.loss:.3f} at step {event.step}")
        elif math.isfinite(event.loss):
            last = self.batches[-1].y() if self.batches else event.loss
            self.batches.append(QPointF(event.number, last + SMOOTHING * (event.loss - last)))
            self._steps = event.number / event.share
        self.update()

    def draw(self, painter: QPainter, inside: QRectF) -> bool:
        if not (points := self.batches[:: len(self.batches) // MOST_POINTS + 1]) and not self.exams:
            return False
        losses, line = [point.y() for point in (*points, *self.exams)], self.fontMetrics().height()
        low, high = min(losses), max(*losses, min(losses) + 0.1)
        area = inside.adjusted(self.fontMetrics().horizontalAdvance("00.00") + 6, 1.8 * line, -4, -line / 2)

        def placed(points: Sequence[QPointF]) -> list[QPointF]:
            across, up = area.width() / self._steps, area.height() / (high - low)
            return [QPointF(area.left() + p.x() * across, area.bottom() - (p.y() - low) * up) for p in points]

        for share in (0, 0.5, 1):
            y = area.bottom() - share * area.height()
            label = QRectF(inside.left(), y - line / 2, area.left() - inside.left() - 8, line)
            painter.setPen(self.ink(0.7))
            painter.drawText(label, Align.AlignRight, f"{low + share * (high - low):.2f}")
            painter.setPen(self.ink(0.1))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
        faint, strong = QPen(self.ink(0.4), 1), QPen(self.palette().highlight().color(), 2)
        self._curve(painter, placed(points), faint, 0)
        self._curve(painter, exams := placed(self.exams), strong, 2)
        if exams:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(max(exams, key=QPointF.y), 6, 6)

        best = f", best {min(point.y() for point in self.exams):.3f}" if self.exams else ""
        x, middle = inside.left(), inside.top() + line / 2
        for text, pen, dot in (("Training loss", faint, 0), (f"Held-out loss{best}", strong, 2)):
            self._curve(painter, [QPointF(x, middle), QPointF(x + 16, middle)], pen, dot)
            painter.setPen(self.ink(0.7))
            painter.drawText(QRectF(QPointF(x + 24, inside.top()), QSizeF(inside.width(), line)), text)
            x += 44 + self.fontMetrics().horizontalAdvance(text)
        return True

    @staticmethod
    def _curve(painter: QPainter, points: Sequence[QPointF], pen: QPen, dot: float) -> None:
        painter.setPen(pen)
        painter.setBrush(pen.color())
        painter.drawPolyline(points)
        for point in points if dot else ():
            painter.drawEllipse(point, dot, dot)
