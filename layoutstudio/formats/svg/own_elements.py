"""Reads back the elements that we wrote into an SVG, with what was changed in another program since."""

from collections.abc import Iterator

from layoutstudio.formats.common.imported_shapes import ImportedShape
from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.parts.catalog import WIREFRAME
from layoutstudio.layout.text.font import ELLIPSIS

from .measured_tree import MeasuredNode
from .names import INKSCAPE_LABEL
from .writer import DATA, FRAME, MARKER

_FILLERS = {"button": "Button", "advertisement": "Ad", "stepper": "1"}  # what these looks show without a name
_LOOK_REACH = 8  # pixels beyond its frame, in which an element's look begins


def own_shapes(item: MeasuredNode, kit: Kit, parent: int | None = None) -> Iterator[ImportedShape]:
    """An element and those inside it. One without text of its own is captioned with its name or label."""
    metadata, parts = dict(roundtrip.parse_metadata(item.node.get(DATA))), list(_parts(item))
    label, name = (xml_safe(str(metadata.get(field) or "")).strip() for field in ("label", "name"))
    added = set(_added_to(item))
    texts = [(part.node.get(MARKER), part.text.words) for part in parts if part.text and part not in added]
    pieces = [(marker, " ".join(words.split())) for marker, words in texts if marker]
    look = kit.label(label).look
    shows_name = not (kit.tiles or look.startswith(WIREFRAME))
    if shows_name and len(texts) == 1 and not pieces and not (roundtrip.is_version_2(metadata) and "text" in metadata):
        caption = " ".join(texts[0][1].split())
        if not any(_shows(caption, words) for words in (name or label, _FILLERS.get(look, ""))):
            metadata["name"] = caption
    now = item.node.get(INKSCAPE_LABEL, "").strip()
    if now and not {now, now.removesuffix(" copy")} & {label, name}:
        metadata["name" if metadata.get("is_group") or (name and roundtrip.is_version_2(metadata)) else "label"] = now
    corners, locked = _frame(item).corners, bool(metadata.get("locked"))
    yield ImportedShape(corners, locked=locked, data=metadata, pieces=pieces, key=id(item), parent=parent)
    for part in parts:
        yield from own_shapes(part, kit, id(item)) if part.node.get(DATA) else ()


def added_shapes(item: MeasuredNode) -> Iterator[MeasuredNode]:
    """Our elements are Inkscape's layers, so what is drawn there lands in one of them, wherever it lies."""
    for element in (item, *(part for part in _parts(item) if part.node.get(DATA))):
        yield from _added_to(item) if element is item else added_shapes(element)


def _added_to(item: MeasuredNode) -> Iterator[MeasuredNode]:
    """Inkscape gives an id to every shape, and we give none."""
    reach = _frame(item).box.grown(_LOOK_REACH)
    for part in item.children:
        is_ours = part.node.get(MARKER) or any(each.node.get(DATA) for each in (part, *_parts(part)))
        if part.node.get("id") and not (is_ours or reach.touches(part.box)):
            yield part


def _frame(item: MeasuredNode) -> MeasuredNode:
    return next((part for part in _parts(item) if part.node.get("class") == FRAME), item)


def _parts(item: MeasuredNode) -> Iterator[MeasuredNode]:
    """All that it holds, down to our next elements but not into them."""
    for part in item.children:
        yield part
        yield from () if part.node.get(DATA) else _parts(part)


def _shows(caption: str, words: str) -> bool:
    """Whether the caption is these words, perhaps cut short."""
    shown, whole = ("".join(text.split()).casefold() for text in (caption, words))
    return shown == whole or (shown.endswith(ELLIPSIS) and whole.startswith(shown.rstrip(ELLIPSIS)))
