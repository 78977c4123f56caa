"""SVG from design programs and from ourselves: which of its layers and shapes are elements, and their labels."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from layoutstudio.formats.common.imported_shapes import LOST_PICTURES, ImportedShape, assemble_layout, known_labels
from layoutstudio.formats.common.shapes import PIXELS
from layoutstudio.formats.io.job import Job, Pages
from layoutstudio.formats.io.parsing import Length, checked, tag_of, xml_of
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import Kit, find_kit, spelling, working_kits

from .measured_tree import MeasuredNode, descendants, leaves
from .merging import ICON_SIZE, merged
from .names import letters_of, name_of
from .own_elements import added_shapes, own_shapes
from .shapes import SvgMeasurer
from .styles import apply_sheets
from .writer import CANVAS, DATA, DECORATION, INKSCAPE


def read(path: Path, job: Job) -> Pages:
    root = xml_of(path, job.encoding, expands_entities=True)
    if tag_of(root) != "svg":
        raise LayoutError(f"it starts with <{tag_of(root)}>, and an SVG starts with <svg>")
    apply_sheets(root, job)
    canvas, drawn = SvgMeasurer(root, job).page()
    metadata = dict(roundtrip.parse_metadata(root.get(DATA)))
    paper = next((item.box for item in descendants(drawn) if item.node.get("class") == CANVAS), None)
    if paper and (width := checked(metadata.get("width", 0), Length)):  # which holds even if the whole was scaled
        canvas, metadata[PIXELS] = paper, paper.width / width
    if canvas is None and not drawn:
        raise LayoutError("it has no size and no shapes")
    canvas = canvas or Box.around([Box(0, 0, 0, 0), *(item.box for item in drawn)])
    finder = _ElementFinder(canvas, root.findtext("{*}title", ""), _drawing_kit(metadata), job)
    yield "", assemble_layout(finder.found(merged(drawn), at_top=True), canvas, metadata)


def _drawing_kit(metadata: roundtrip.Record) -> Kit:
    """The kit whose looks our own elements have."""
    named = next((kit for kit in working_kits() if kit.name == metadata.get("kit")), None)
    return named or find_kit("floorplan" if "outline" in metadata else "ui")


class _ElementFinder:
    """Walks what shows, and makes the shapes of elements."""

    def __init__(self, canvas: Box, title: str, kit: Kit, job: Job) -> None:
        self._canvas, self._title, self._kit, self._job = canvas, letters_of(title), kit, job

    def found(self, items: list[MeasuredNode], layer: str | None = None, at_top: bool = False) -> list[ImportedShape]:
        """`layer` is the name of the layer that they are on."""
        found: list[ImportedShape] = []
        for item in items:
            if item.node.get("class") in (DECORATION, CANVAS):
                continue
            name, kind, is_alone = name_of(item), _kind(item), at_top and len(items) == 1
            if item.node.get(DATA):
                found += [*own_shapes(item, self._kit), *self.found(merged(list(added_shapes(item))))]
            elif any(part.node.get(DATA) for part in item.children):  # a plain group of our elements
                found += self.found(item.children)
            elif is_alone and self._is_page(item):
                found += self.found(item.children, layer, at_top=not name)
            elif _is_layer(item, at_top) or (is_alone and self._is_only_layer(item)):
                found += self.found(item.children, name or layer)
            elif item.children and _fills(item.box, self._canvas) and (len(leaves([item])) > 1 or not name):
                found += self.found(item.children, layer)  # the frame that was exported
            elif _is_object(item):
                found += self._object(item, layer)
            elif item.children and not _is_single_graphic(item):
                found += _on_their_backing(self.found(item.children, layer), item.box)
            elif _fills(item.box, self._canvas) and not (layer or kind):
                continue
            elif not item.box.area:
                self._job.leave_out("line(s)")
            elif layer and kind == "text" and found and _is_caption_of(item, found[-1]):
                caption = self._shape(item, layer)
                found[-1] = found[-1]._replace(name=caption.name, fields={**caption.fields, "align": None})
            else:
                found.append(self._shape(item, layer or kind))
        return found

    def _is_page(self, item: MeasuredNode) -> bool:
        """What programs wrap a whole drawing in. Sketch names the artboard's group as the file's title."""
        if name := name_of(item):
            return letters_of(name) == self._title and len(item.children) > 1
        return len(item.children) == 1 and bool(item.children[0].children) and not _is_object(item)

    def _is_only_layer(self, item: MeasuredNode) -> bool:
        """Illustrator's only layer. A group that fills the canvas is the frame that was exported."""
        is_one_thing = _fills(item.box, self._canvas) or _is_single_graphic(item) or _is_backed(item)
        return len(item.children) > 1 and not is_one_thing

    def _object(self, item: MeasuredNode, layer: str | None) -> list[ImportedShape]:
        """Its unnamed shapes are its look, unless it also holds other things."""
        names = [name for each in item.chain if (name := name_of(each))]
        known = (name for name in names if len(names) > 1 and spelling(name) in self._job.once(known_labels))
        label, inner = next(known, None) or next(iter(names), None) or layer or _kind(item), item.chain[-1]
        parts = list(descendants(inner.children))
        things = [part for part in parts if part.text or (part.is_picture and not _fills(part.box, inner.box))]
        has_picture = any(part.is_picture for part in things)
        if not (any(map(_is_object, parts)) or len(things) > 1 or (has_picture and _is_backed(inner))):
            return [self._shape(item, label)]
        held = [part for part in inner.children if _is_object(part.chain[-1]) or not _is_backing(part, inner.box)]
        holder = ImportedShape(_outline(item), label, key=id(item))
        return [holder, *_held_by(holder, self.found(held))]

    def _shape(self, item: MeasuredNode, label: str | None) -> ImportedShape:
        """One element with the words that show on it."""
        shapes, fields = leaves([item]), dict[str, Any]()
        self._job.leave_out(LOST_PICTURES, any(shape.has_pixels for shape in shapes))
        text = next((shape.text for shape in shapes if shape.text), None)
        if text and text.words:
            fields = {"text": text.words, "bold": text.bold or None}
            fields |= {"text_size": round(text.size, 2)} if text.size and 0.01 <= text.size < 1e6 else {}
            fields |= {"align": text.align} if len(shapes) == 1 and text.align != "left" else {}
        elif text:
            self._job.leave_out("outlined text(s) whose words are not in the file (the box is kept)")
        return ImportedShape(
            _outline(item), label, " ".join(text.words.split()) if text else "", fields=fields, key=id(item)
        )


def _is_caption_of(text: MeasuredNode, shape: ImportedShape) -> bool:
    return not shape.name and shape.data is None and Box.of(shape.corners).holds(text.box.centre)


def _held_by(holder: ImportedShape, shapes: Iterable[ImportedShape]) -> list[ImportedShape]:
    return [shape if shape.parent else shape._replace(parent=holder.key) for shape in shapes]


def _on_their_backing(shapes: list[ImportedShape], bounds: Box) -> list[ImportedShape]:
    """In an unnamed group, a first shape that lies behind all the others holds them."""
    if len(shapes) > 1 and not shapes[0].name and _fills(Box.of(shapes[0].corners), bounds):
        return [shapes[0], *_held_by(shapes[0], shapes[1:])]
    return shapes


def _kind(item: MeasuredNode) -> str | None:
    """What a thing is by its nature."""
    kinds = {"text" if shape.text else "image" if shape.is_picture else None for shape in leaves([item])}
    return kinds.pop() if len(kinds) == 1 else None


def _is_object(item: MeasuredNode) -> bool:
    """One thing, even if it is drawn with several shapes."""
    node = item.node
    return bool(name_of(item) or node.get(DATA) or (item.children and node.get("id", "").startswith("shape-")))


def _fills(box: Box, outer: Box) -> bool:
    return box.grown(0.005 * max(outer[2:])).encloses(outer)


def _is_backed(item: MeasuredNode) -> bool:
    return any(_fills(part.box, item.box) for part in item.children)


def _is_backing(part: MeasuredNode, outer: Box) -> bool:
    shape = part.chain[-1]
    return not (shape.children or shape.text or _is_object(part)) and _fills(part.box.grown(shape.stroke_width), outer)


def _is_layer(item: MeasuredNode, at_top: bool) -> bool:
    """Inkscape marks its layers. Other programs' are top-level groups, told from one thing by their loose boxes."""
    if item.node.get(f"{{{INKSCAPE}}}groupmode") == "layer":
        return True
    loose = all(not (part.children or part.curved or part.text) for part in item.children)
    return at_top and len(item.children) > 1 and loose and not _is_backed(item)


def _is_single_graphic(item: MeasuredNode) -> bool:
    """Such as an icon: nothing but curves, or small with some curves, and none of them named."""
    shapes = leaves([item])
    curves = sum(shape.curved for shape in shapes)
    if any(shape.text or shape.is_picture for shape in shapes) or any(map(_is_object, descendants(item.children))):
        return False
    return curves == len(shapes) or (curves > 0 and max(item.box[2:]) <= ICON_SIZE)


def _outline(item: MeasuredNode) -> list[Point]:
    """A group takes the outline of a shape that is as large as it, such as a room's under its name."""
    return next((shape.corners for shape in leaves([item]) if shape.box == item.box), item.corners)
