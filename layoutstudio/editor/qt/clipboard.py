"""The clipboard. A copy is our own record for us, SVG text for Figma, and a picture for a chat."""

from PySide6.QtCore import QByteArray, QMimeData, QStringListModel
from PySide6.QtGui import QGuiApplication, QImage

from layoutstudio import formats
from layoutstudio.formats.native import records
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout

OURS = "application/x-layoutstudio+json"


def _blank() -> QMimeData:
    """One that Qt made. The clipboard outlives Python, and deleting one of Python's then crashes the exit."""
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    return data


def put(fragment: Layout) -> None:
    data, svg, png = _blank(), formats.svg_bytes(fragment), formats.png_bytes(fragment)
    data.setData(OURS, QByteArray(records.serialise(fragment)))
    data.setData("image/svg+xml", QByteArray(svg))
    data.setData("image/png", QByteArray(png))
    data.setImageData(QImage.fromData(png))
    data.setText(svg.decode())
    QGuiApplication.clipboard().setMimeData(data)


def take() -> Layout:
    data = QGuiApplication.clipboard().mimeData()
    try:
        return records.parse(
            bytes(data.data(OURS).data()).decode()
            if data and data.hasFormat(OURS)
            else QGuiApplication.clipboard().text()
        )
    except (LayoutError, UnicodeDecodeError) as error:
        raise LayoutError("the clipboard holds no layout elements") from error
