"""Edits of what parts show: their words, type, icon and options. Locked elements and groups stay as they are."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.properties import Options
from layoutstudio.layout.tree import Keys

from .measuring import grown_to_fit


def _editable(layout: Layout, keys: Keys) -> Iterator[Element]:
    return (element for element in layout.elements if element.key in keys and not (element.locked or element.is_group))


def set_fields(layout: Layout, keys: Keys, kit: Kit, **fields: Any) -> Layout:
    """Sets fields such as `text` or `text_size`, and grows each box that the words no longer fit."""
    if "text" in fields or "icon" in fields:
        fields["sample"] = False
    return layout.updating(grown_to_fit(replace(e, **fields), layout, kit) for e in _editable(layout, keys))


def set_options(layout: Layout, keys: Keys, **options: Any) -> Layout:
    def changed(element: Element) -> Element:
        merged = msgspec.structs.replace(element.options or Options(), **options)
        return replace(element, options=None if merged == Options() else merged)

    return layout.updating(map(changed, _editable(layout, keys)))
