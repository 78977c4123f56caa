"""What a drag from the palette carries to the canvas."""

from PySide6.QtCore import QByteArray, QMimeData

LABEL_TYPE = "application/x-layoutstudio-label"
COMPONENT_TYPE = "application/x-layoutstudio-component"


def label_data(label: str) -> QMimeData:
    return _data(LABEL_TYPE, label)


def component_data(name: str) -> QMimeData:
    return _data(COMPONENT_TYPE, name)


def carried(data: QMimeData, kind: str) -> str | None:
    """The label or the component's name, if the drag is of that kind."""
    return bytes(data.data(kind).data()).decode(errors="replace") if data.hasFormat(kind) else None


def _data(kind: str, text: str) -> QMimeData:
    data = QMimeData()
    data.setData(kind, QByteArray(text.encode()))
    return data
