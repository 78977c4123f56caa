"""Reads DXF: a drawing that we wrote by its own data, and any other as a plan that somebody drew."""

import math
from collections.abc import Iterator
from pathlib import Path

import shapely

from layoutstudio.formats.common.imported_shapes import ImportedShape, assemble_layout
from layoutstudio.formats.common.shapes import PIXELS, ROLE
from layoutstudio.formats.io.job import Job, Pages
from layoutstudio.formats.io.parsing import Length, checked
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout

from . import xdata
from .contents import ClosedPolyline, DxfContents, DxfText, contents_of
from .document import open_document
from .recognition import flatten, recognise
from .recognition.names import without_measures


def read(path: Path, job: Job) -> Pages:
    document = open_document(path, job.encoding)
    if document.is_ours and not (job.layers or job.unit):
        yield "", _our_layout(contents_of(document, job))
    else:
        yield "", recognise(flatten(document), job)


def _names(rings: list[ClosedPolyline], texts: list[DxfText]) -> dict[int, str]:
    """The first text in each ring that is not a measurement. A text belongs to the smallest ring around it."""
    polygons, names = [shapely.Polygon(ring.corners) for ring in rings], dict[int, str]()
    tree = shapely.STRtree(polygons)
    for text in texts:
        if (words := without_measures(text.words)) and math.isfinite(sum(text.at)):
            around = (
                int(at) for at in tree.query(shapely.Point(text.at)) if shapely.contains_xy(polygons[at], *text.at)
            )
            if (smallest := min(around, key=lambda at: polygons[at].area, default=None)) is not None:
                names.setdefault(smallest, words)
    return names


def _our_layout(contents: DxfContents) -> Layout:
    record = roundtrip.parse_metadata(contents.metadata)
    width, height, factor = (checked(record.get(key, 1), Length) for key in ("width", "height", PIXELS))
    names = _names(contents.rings, [text for text in contents.texts if text.owner is None])
    captions = {text.owner: text.words for text in contents.texts if text.edited}

    def shapes() -> Iterator[ImportedShape]:
        for at, ring in enumerate(contents.rings):
            if ring.metadata is None:  # drawn since, in CAD
                yield ImportedShape(ring.corners, names.get(at) or xdata.label_on(ring.layer))
                continue
            metadata = dict(roundtrip.parse_metadata(ring.metadata))
            if not xdata.is_own_layer(ring.layer, str(metadata.get("label") or ""), metadata.get(ROLE)):
                metadata["label"] = xdata.label_on(ring.layer)
            yield ImportedShape(
                ring.corners, locked=bool(metadata.get("locked")), data=metadata, caption=captions.get(ring.handle)
            )

    return assemble_layout(list(shapes()), Box(0, -height * factor, width * factor, height * factor), record)
