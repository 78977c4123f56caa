"""The message that shows for a while at the foot of the canvas."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

MILLISECONDS = 4000  # and more for each letter


class Toast(QLabel):
    """It lets clicks through, and goes by itself."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas, objectName="toast", textFormat=Qt.TextFormat.PlainText, wordWrap=True, visible=False)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._canvas, self._timer = canvas, QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)

    def say(self, message: str) -> None:
        self.setText(message)
        width = min(self.fontMetrics().horizontalAdvance(message) + 48, self._canvas.width() - 40, 560)
        height = self.heightForWidth(width)
        self.setGeometry((self._canvas.width() - width) // 2, self._canvas.height() - height - 14, width, height)
        self.show()
        self._timer.start(MILLISECONDS + 45 * len(message))
