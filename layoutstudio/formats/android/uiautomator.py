"""What `adb shell uiautomator dump` writes: the views of one Android screen, in XML."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.io.encodings import decoded, xml_encoding
from layoutstudio.formats.io.job import Job, Pages
from layoutstudio.formats.io.parsing import check_size, parse_xml
from layoutstudio.layout.errors import LayoutError

from .views import AndroidView, screen

_BOUNDS = re.compile(r"\[(-?\d{1,10}), ?(-?\d{1,10})\]\[(-?\d{1,10}), ?(-?\d{1,10})\]")


def read(path: Path, job: Job) -> Pages:
    check_size(path)
    text = decoded(data := path.read_bytes(), xml_encoding(data, job.encoding))
    # Dumped to a terminal, the XML is followed by a line that says so.
    root = parse_xml(re.sub(r"(?s)(?<=</hierarchy>).*", "", text))
    windows = [_view(node) for node in root]
    # A dialog's window is centred, so the margin before it is also the margin after it.
    width = max((window.edges[2] + max(window.edges[0], 0) for window in windows[:1]), default=0)
    height = max(
        (window.edges[3] + (window.edges[1] if window.edges[0] > 0 else 0) for window in windows[:1]), default=0
    )
    size = max([width, *(w.edges[2] for w in windows)]), max([height, *(w.edges[3] for w in windows)])
    yield "", screen(windows, size, path, job)


def _view(node: Node) -> AndroidView:
    kind = node.get("class", node.tag)
    if not (bounds := _BOUNDS.fullmatch(node.get("bounds", "[0,0][0,0]").strip())):
        raise LayoutError(
            f"the bounds of a {kind[:60]!r} are {node.get('bounds', '')[:40]!r}, not [left,top][right,bottom]"
        )
    visible = "false" not in (node.get("visible-to-user"), node.get("displayed"))
    return AndroidView(
        [float(edge) for edge in bounds.groups()], [kind], node.get("text", ""), visible, list(map(_view, node))
    )
