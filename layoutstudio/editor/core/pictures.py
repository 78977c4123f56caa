"""Filling an image element with a picture file."""

from dataclasses import replace
from pathlib import Path

import msgspec

from layoutstudio import formats
from layoutstudio.layout import edits
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.properties import Options


def picture_holder(layout: Layout, kit: Kit, point: Point) -> Element | None:
    """The smallest unlocked element at a point that can show a picture."""
    hits = edits.under(layout.elements, point)
    return next((hit for hit in hits if not hit.locked and "picture" in part_of(hit, kit).options), None)


def with_picture(layout: Layout, element: Element, path: Path) -> Layout:
    """Refuses a file that is no picture."""
    with formats.errors_naming(path):
        formats.picture_size(path)
    options = msgspec.structs.replace(element.options or Options(), picture=str(path.resolve()))
    return layout.updating([replace(element, options=options)])
