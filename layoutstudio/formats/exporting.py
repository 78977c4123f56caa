"""Handing work on in another program's format. Unlike saving, it leaves out what is not confirmed."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from layoutstudio.drawing.paper import SheetSettings
from layoutstudio.layout import review
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout

from . import table
from .table import Format
from .writing import check_writable, save


def export_layouts(
    path: Path,
    layouts: Iterable[Layout],
    format: Format | str | None = None,
    scale: float | None = None,
    metres_per_unit: float | None = None,
    unconfirmed: bool = False,
    sheet: SheetSettings | None = None,
) -> list[str]:
    """Like `save`, and a labelled set gets its pictures. With `unconfirmed`, every page goes, and its ghosts as boxes.

    Our own formats keep each page's state, so they get all pages as they are.
    """
    format, unfinished = check_writable(path, 1, format)[0], 0

    def chosen() -> Iterator[Layout]:
        nonlocal unfinished
        count = 0
        for count, layout in enumerate(layouts, 1):  # noqa: B007
            unfinished += review.is_unfinished(layout)
            if unconfirmed or not review.is_unfinished(layout):
                yield review.confirmed(layout) if layout.review else layout
        if count and count == unfinished and not unconfirmed:
            raise LayoutError(f"{path}: cannot be written: no page is confirmed yet; --unconfirmed takes them all")

    notes = save(
        path, layouts if format in table.NATIVE else chosen(), format, scale, metres_per_unit, copies=True, sheet=sheet
    )
    pages = f"{unfinished:,} {'pages that are' if unfinished > 1 else 'page that is'} not confirmed"
    said = f"It includes {pages}, with any ghosts as boxes." if unconfirmed else f"Left out {pages}."
    return [said, *notes] if unfinished else notes
