"""Arrangement: boxes for elements whose labels, and perhaps sizes, are given."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import MAX_TOKENS, Task, to_edges
from layoutstudio.layout.edits import bounds_of, without_box
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import Tree

from . import frames
from .containment import container_of, pushed_inside
from .context import GenerationContext
from .generator import DEFAULT_SCHEDULE, BoxEstimate
from .tidy import best_of, ranked_by_cost

# With the labels given, the usual arrangement beats a surprising one.
ARRANGE_SCHEDULE = replace(DEFAULT_SCHEDULE, temperature=0.7, noise_scale=0.4)
CANDIDATES = 3
MAX_ROUNDS = 4  # of candidates, while none is free of collisions
PADDING = 0.03  # between a container's edge and its children, as a share of the canvas's shorter side


def check_listed(layout: Layout, kit: Kit, sought: Sequence[Element]) -> None:
    """Refuses a list that is too long, or that has an element without a known label or too large for the layout."""
    if len(sought) > MAX_TOKENS:
        raise LayoutError(f"{len(sought)} elements are too many to arrange at once; the limit is {MAX_TOKENS}")
    room = layout.frame
    for element in sought:
        if not element.label:
            raise LayoutError("an element without a box needs a label to be arranged")
        kit.require(element.label)
        if element.size and (element.size[0] > room.width * 1.000001 or element.size[1] > room.height * 1.000001):
            raise LayoutError(
                f"the {element.label} is {element.size[0]:g} × {element.size[1]:g}, "
                f"larger than the {'outline' if layout.outline else 'canvas'} ({room.width:g} × {room.height:g})"
            )


def check_boxes_fit(layout: Layout, kit: Kit, sought: Sequence[Element]) -> None:
    """`check_listed`, and in a kit whose boxes stay apart, that their sizes do not add up to more than the canvas."""
    check_listed(layout, kit, sought)
    needed = sum(math.prod(element.size) for element in sought if element.size)
    if not (kit.nests or kit.overlaps) and needed > layout.canvas.area * 1.000001:
        raise LayoutError(f"these sizes add up to {needed / layout.canvas.area:.0%} of the canvas, and may not overlap")


def arrangement(layout: Layout, kit: Kit, rng: np.random.Generator, shown: Sequence[Proposal]) -> list[Element]:
    """Each element that has no box, with one. The top level is placed first, and then the inside of each container."""
    tree, sought = Tree(layout.elements), without_box(layout)
    layout = layout.updating(_wrapped_around_contents(layout, tree))
    siblings: dict[int | None, list[Element]] = {}
    for element in (element for element in tree.preorder() if element.box is None and not element.is_group):
        parent = container_of(tree, element)
        siblings.setdefault(parent.key if parent else None, []).append(element)
    for parent_key, children in sorted(
        siblings.items(), key=lambda item: len(tree.ancestors(item[1][0])) * bool(item[0])
    ):
        current = {element.key: element for element in layout.placed}
        children = [_large_enough(child, layout, tree, kit) for child in children if child.key not in current]
        if parent_key is None:
            for area, share in _split_into_bands(layout, kit, children):
                layout = layout.updating(_place_within(area, layout, kit, layout.placed, share, rng, shown))
        elif children:
            # The file may nest labels that the kit does not, and then an ancestor would count as an obstacle.
            above = {each.key for each in tree.ancestors(children[0])}
            given = [
                e for e in layout.placed if e.key not in above or all(kit.may_nest(c.label, e.label) for c in children)
            ]
            area = current[parent_key].bounds
            if not area.intersection(layout.canvas):
                raise LayoutError(f"the {children[0].label} cannot be arranged, as its parent lies outside the canvas")
            inside = _place_within(_padded(area, layout, children), layout, kit, given, children, rng, shown)
            layout = layout.updating(
                e if e.bounds.area > area.area else e.at(pushed_inside(e.bounds, area)) for e in inside
            )
    keys = {element.key for element in sought}
    return [element for element in layout.placed if element.key in keys]


def _padded(area: Box, layout: Layout, children: Sequence[Element]) -> Box:
    """The inside of a container, less a padding if its children still fit then."""
    padding = min(round(PADDING * min(layout.width, layout.height)), area.width // 8, area.height // 8)
    inner = area.grown(-padding)
    fits = all(child.size[0] <= inner.width and child.size[1] <= inner.height for child in children if child.size)
    return inner if fits else area


def _wrapped_around_contents(layout: Layout, tree: Tree) -> list[Element]:
    """The containers without a box that hold placed elements, with boxes around those."""
    found: dict[int, Element] = {}
    for container in reversed(tree.preorder()) if not tree.is_flat else ():
        held = (found.get(element.key, element) for element in tree.preorder(tree.children(container)))
        if not (container.box or container.is_group) and (placed := [element for element in held if element.box]):
            around = bounds_of(placed).grown(round(PADDING * min(layout.width, layout.height)))
            (x, y), (width, height) = around.centre, container.size or around[2:]
            box = pushed_inside(Box(x - width / 2, y - height / 2, width, height), layout.canvas)
            found[container.key] = placed_at(container, box)
    return list(found.values())


def _large_enough(element: Element, layout: Layout, tree: Tree, kit: Kit) -> Element:
    """A container without a size gets one with room for its children, of which the generator is not told."""
    children = [e for e in tree.preorder(tree.children(element)) if not e.is_group]
    if element.size or not children:
        return element
    usual = np.array([e.size or kit.usual_size(e.label, layout.width, layout.height) for e in children])
    padding = 2 * PADDING * min(layout.width, layout.height)
    width, height = kit.usual_size(element.label, layout.width, layout.height)
    width = max(width, usual[:, 0].max() + padding)
    height = max(height, usual[:, 1].max() + padding, 1.6 * usual.prod(1).sum() / width)
    return replace(element, size=(min(math.ceil(width), layout.width), min(math.ceil(height), layout.height)))


def _place_within(
    area: Box,
    layout: Layout,
    kit: Kit,
    given: Sequence[Element],
    sought: Sequence[Element],
    rng: np.random.Generator,
    shown: Sequence[Proposal],
) -> list[Element]:
    frame = frames.frame_around(area, layout, kit)
    return _place(GenerationContext(layout, kit, given, frame, None if area == frame else area), sought, rng, shown)


def _split_into_bands(layout: Layout, kit: Kit, sought: Sequence[Element]) -> list[tuple[Box, Sequence[Element]]]:
    """A long canvas is filled a band at a time, in the order of the list, and only as far as is needed."""
    bands = frames.bands(layout.canvas, layout, kit)
    if any(e.size and (e.size[0] > bands[0].width or e.size[1] > bands[0].height) for e in sought):
        bands = [layout.canvas]
    bands.sort(key=lambda band: sum(band.holds(element.bounds.centre) for element in layout.placed) // 4)
    each = max(math.ceil(len(sought) / len(bands)), 8)
    return [
        (band, sought[start : start + each]) for band, start in zip(bands, range(0, len(sought), each), strict=False)
    ]


def _place(
    context: GenerationContext, sought: Sequence[Element], rng: np.random.Generator, shown: Sequence[Proposal]
) -> list[Element]:
    labels = np.array([context.kit.require(element.label or "") for element in sought])
    sized = np.array([element.size is not None for element in sought])
    edges = to_edges(
        [Box(context.frame.x, context.frame.y, *(element.size or (0, 0))) for element in sought], context.frame
    )
    start = BoxEstimate(labels, edges, np.repeat(~sized[:, None], 4, 1).astype(float))
    results = []
    for _ in range(MAX_ROUNDS):
        task = Task.PLACE if sized.any() else Task.ARRANGE
        estimates = context.generator.sample(
            context.conditioning, task, start, ARRANGE_SCHEDULE, rng, CANDIDATES * context.generator.candidate_factor
        )
        estimates.edges[:, sized, 2:] = estimates.edges[:, sized, :2] + sizes(edges[sized])
        ranked = ranked_by_cost(context.candidates(estimates, sized), context, shown, consensus=not shown)
        results.append(best_of(context, ranked, may_drop=False))
        if not results[-1].collisions:
            break
    boxes = context.boxes(min(results, key=lambda result: result.collisions).problem)
    return [placed_at(element, box) for element, box in zip(sought, boxes, strict=True)]


def placed_at(element: Element, box: Box) -> Element:
    if element.polygon:  # it still lies where the element was before it lost its box
        element = replace(element, box=Box.of(element.polygon))
    placed = element.at(box)
    return replace(placed, box=Box(*placed.bounds[:2], *element.size)) if element.size else placed
