"""What a drag from the palette or the Patterns panel carries to the canvas."""

from PySide6.QtCore import QByteArray, QMimeData

from layoutstudio.formats.native import records
from layoutstudio.layout.model import Layout

LABEL_TYPE = "application/x-layoutstudio-label"
COMPONENT_TYPE = "application/x-layoutstudio-component"
PATTERN_TYPE = "application/x-layoutstudio-pattern"


def label_data(label: str) -> QMimeData:
    return _data(LABEL_TYPE, label)


def component_data(name: str) -> QMimeData:
    return _data(COMPONENT_TYPE, name)


def pattern_data(pattern: Layout) -> QMimeData:
    return _data(PATTERN_TYPE, records.serialise(pattern).decode())


def carried(data: QMimeData, kind: str) -> str | None:
    """The label, the component's name or the pattern's record, if the drag is of that kind."""
    return bytes(data.data(kind).data()).decode(errors="replace") if data.hasFormat(kind) else None


def _data(kind: str, text: str) -> QMimeData:
    data = QMimeData()
    data.setData(kind, QByteArray(text.encode()))
    return data
