"""Makes one node of each visible thing. Programs draw a thing as several shapes, or several things as one path."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.common.imported_shapes import known_labels
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import spelling

from .lettering import is_lettering, is_solid, letter_count, outlined
from .measured_tree import MeasuredNode, Subpath, SvgText, group_of, leaves
from .names import given_name, is_named, letters_of, name_of
from .writer import DATA, DECORATION, INKSCAPE

ICON_SIZE = 48  # pixels: curves that fit in this are one icon
_MOST_PIECES = 200  # of a path that is taken apart
_SHADOW_REACH = 40  # pixels


def merged(items: list[MeasuredNode]) -> list[MeasuredNode]:
    """Siblings, from back to front. What we wrote ourselves is left as it is."""
    kept = list[MeasuredNode]()
    for item in itertools.chain.from_iterable(map(_simplified, items)):
        while kept and (one := _as_one(kept[-1], item)):
            item, _ = one, kept.pop()
        kept.append(item)
    return list(_with_icons_joined(_with_letters_joined(kept)))


def _is_ours(item: MeasuredNode) -> bool:
    return bool(item.node.get(DATA)) or item.node.get("class") == DECORATION


def _simplified(item: MeasuredNode) -> list[MeasuredNode]:
    if _is_ours(item):
        return [item]
    if text := _outlined_text(item) or _text_in_pieces(item):
        return [MeasuredNode(item.node, list(item.box.corners), text=text)]
    if not item.children:
        return _taken_apart(item)
    children = merged(item.children)
    if "text-container" in item.node.get("class", ""):
        return [replace(item, children=children)]
    return [replace(group_of(item.node, children), is_soft=item.is_soft)]


def _subpaths(shape: MeasuredNode) -> list[Subpath]:
    return list(shape.subpaths) or [Subpath(shape.corners, shape.curved, shape.fullness)]


def _may_be_letter(item: MeasuredNode) -> bool:
    shape = item.chain[-1]
    return shape.is_filled and not (shape.children or shape.text or shape.is_picture or _is_ours(item))


def _outlined_text(item: MeasuredNode) -> SvgText | None:
    """Inkscape keeps the words in `aria-label`, and Figma in the name."""
    if item.node.get(f"{{{INKSCAPE}}}groupmode") or any(
        part.text or part.is_picture for part in item.children or [item]
    ):
        return None
    words, marks = item.node.get("aria-label", "").strip(), item.node.get("id", "") + item.node.get("style", "")
    if words and re.search(r"^(text|flowRoot)|font-", marks) and not any(part.text for part in leaves([item])):
        return outlined(words, item.box)
    if not all(_may_be_letter(part) and not (item.children and is_named(part)) for part in item.children or [item]):
        return None
    subpaths = [subpath for shape in leaves([item]) for subpath in _subpaths(shape)]
    if len(subpaths) < 2:
        return None
    name, count = given_name(item.node) if name_of(item) else "", letter_count(subpaths)
    if words and count == len(letters_of(words)) and not item.node.get("role"):
        return outlined(words, item.box)
    if not is_lettering(subpaths):
        return None
    is_spelt = not item.children and 0.85 * len(letters_of(name)) <= count <= len(letters_of(name))
    is_label = is_spelt and spelling(name) in {*known_labels(), "logo", "label"}  # as long as the words by chance
    return outlined(words or name * (is_spelt and not is_label), item.box)


def _text_in_pieces(item: MeasuredNode) -> SvgText | None:
    """Figma writes a <text> for each style within one text, in a group that is named after all the words."""
    texts = [part.text for part in item.children if part.text]
    name, words = given_name(item.node), "".join(text.words for text in texts)
    is_whole = len(texts) == len(item.children) > 1 and sorted(letters_of(name)) == sorted(letters_of(words))
    return texts[0]._replace(words=name) if is_whole else None


def _taken_apart(shape: MeasuredNode) -> list[MeasuredNode]:
    """A path whose rings lie apart, and are boxes or far from each other, draws several things."""
    if not 1 < len(shape.subpaths) <= _MOST_PIECES:
        return [shape]
    found = list[tuple[Box, Subpath]]()
    for subpath in shape.subpaths:
        box = subpath.box
        while other := next((each for each in found if each[0].touches(box) and each[0].intersection(box)), None):
            found.remove(other)
            (outer, subpath), box = (
                max(other, (box, subpath), key=lambda each: each[0].area),
                Box.around([other[0], box]),
            )
            subpath = subpath if outer.grown(1e-6).encloses(box) else Subpath(list(box.corners), True, 0)
        found.append((box, subpath))
    pieces = [piece for _, piece in found]
    is_sparse = sum(piece.box.area for piece in pieces) < 0.4 * shape.box.area
    if len(pieces) == 1 or max(shape.box[2:]) <= ICON_SIZE or not (is_sparse or all(map(is_solid, pieces))):
        return [shape]
    return [replace(shape, **piece._asdict(), subpaths=()) for piece in pieces]


def _as_one(back: MeasuredNode, front: MeasuredNode) -> MeasuredNode | None:
    """The thing that both draw: as a shape and its shadow, its fill and its border, two fills, or a doubled text."""
    under, over = back.chain[-1], front.chain[-1]
    if any(map(_is_ours, (*back.chain, *front.chain))):
        return None
    back_name, front_name = (next(filter(None, map(name_of, item.chain)), None) for item in (back, front))
    distance = max(abs(a - b) for a, b in zip(back.box.edges, front.box.edges, strict=True))
    if _is_shadow(back, front, distance) and (not back_name or "shadow" in back_name.lower()):
        return front
    if under.children or over.children or (back_name and front_name and back_name != front_name):
        return None
    if under.text or over.text:
        words = {shape.text.words for shape in (under, over) if shape.text and shape.text.words}
        is_outline = all(shape.text or shape.subpaths for shape in (under, over))
        reach = 0.45 if under.text and over.text and under.text.is_outlined != over.text.is_outlined else 0.25
        is_same = is_outline and len(words) < 2 and distance <= reach * max(back.box.height, front.box.height)
        shape = over if over.text and (over.text.words or not under.text) else under
    else:
        border = max((shape.stroke_width for shape in (under, over) if not shape.is_filled), default=0)
        reach = max(border, min(2, 0.2 * min(back.box[2:]))) if border else 0.005 * min(back.box[2:])
        is_same = distance <= reach + 1e-6 and _have_one_form(under, over, reach)
        shape = under if under.is_filled and not over.is_picture else over if over.is_filled else under
    if not is_same:
        return None
    named = back if back_name or (not front_name and shape is under) else front
    return shape if not (back_name or front_name) else _redrawn(named, shape)


def _have_one_form(under: MeasuredNode, over: MeasuredNode, reach: float) -> bool:
    """Two triangles may share their bounds."""
    if under.curved or over.curved:
        return True
    return len(under.corners) == len(over.corners) and all(
        abs(x - other_x) + abs(y - other_y) <= 4 * reach + 1e-6
        for (x, y), (other_x, other_y) in zip(sorted(under.corners), sorted(over.corners), strict=True)
    )


def _redrawn(item: MeasuredNode, shape: MeasuredNode) -> MeasuredNode:
    """`shape` under the names of `item`."""
    if item.children:
        return group_of(item.node, [_redrawn(item.children[0], shape)])
    return replace(shape, node=item.node)


def _is_shadow(back: MeasuredNode, front: MeasuredNode, distance: float) -> bool:
    """A blurred copy, or as Illustrator writes it, a see-through picture a little larger than the shape."""
    if distance > _SHADOW_REACH or not any(part.is_soft for part in back.chain):
        return False
    if back.chain[-1].is_picture:
        return back.box.grown(-0.5).encloses(front.box) and not front.chain[-1].text
    shared = back.box.intersection(front.box)
    return bool(shared and shared.area >= 0.5 * max(back.box.area, front.box.area))


def _with_letters_joined(items: list[MeasuredNode]) -> Iterator[MeasuredNode]:
    """Letters that lie loose among other shapes."""
    runs, height = list[list[MeasuredNode]](), 0.0  # of the run's tallest letter; 0 if it is no run of letters
    for item in items:
        box, may_be_letter = item.box, _may_be_letter(item) and not is_named(item)
        if not (may_be_letter and height and _follows(runs[-1][-1].box, box, max(height, box.height))):
            runs.append([])
            height = 0
        runs[-1].append(item)
        height = max(height, box.height) if may_be_letter else 0
    for run in runs:
        if len(run) > 2 and is_lettering([subpath for shape in leaves(run) for subpath in _subpaths(shape)]):
            box = Box.around(letter.box for letter in run)
            yield MeasuredNode(Node("g"), list(box.corners), text=outlined("", box))
        else:
            yield from run


def _follows(before: Box, box: Box, height: float) -> bool:
    is_level = abs(box.centre[1] - before.centre[1]) <= 0.8 * height
    return is_level and box.x > before.x and box.right > before.right and box.x - before.right <= 0.8 * height


def _with_icons_joined(items: Iterator[MeasuredNode]) -> Iterator[MeasuredNode]:
    """Figma writes the strokes of an icon as siblings of everything else, unless it is asked for ids."""
    run, bounds = list[MeasuredNode](), Box(0, 0, 0, 0)
    for item in items:
        if run and _is_stroke(item) and bounds.grown(2).touches(item.box):
            around = Box.around([bounds, item.box])
            if max(around[2:]) <= ICON_SIZE:
                run, bounds = [*run[:1], item], around
                continue
        yield from _icon(run, bounds)
        run, bounds = [item] * _is_stroke(item), item.box
        yield from () if run else [item]
    yield from _icon(run, bounds)


def _icon(strokes: list[MeasuredNode], bounds: Box) -> list[MeasuredNode]:
    return [MeasuredNode(Node("g"), list(bounds.corners), curved=True)] if len(strokes) > 1 else strokes


def _is_stroke(item: MeasuredNode) -> bool:
    return item.curved and not (item.is_picture or name_of(item))
