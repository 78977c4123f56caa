"""What a drag from the palette carries to the canvas."""

from PySide6.QtCore import QByteArray, QMimeData

LABEL_TYPE = "application/x-layoutstudio-label"


def label_data(label: str) -> QMimeData:
    data = QMimeData()
    data.setData(LABEL_TYPE, QByteArray(label.encode()))
    return data
