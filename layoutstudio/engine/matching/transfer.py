"""Copies labels or missing elements from another design, by the matcher's correspondences."""

from dataclasses import replace

import numpy as np

from layoutstudio.engine.generation.context import GenerationContext
from layoutstudio.engine.generation.tidy import tidy
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import MAX_TOKENS, to_edges, to_numbers
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Element, Layout

from .graphs import MAX_NODES, node_elements
from .matcher import load_matcher


def transferred_labels(source: Layout, target: Layout, replacing: bool = False) -> Proposal:
    """Labels for the target's bare and guessed boxes, or with `replacing` for all that are not locked.

    The network sees no label on either side, only which of the source's boxes share one, so any label can be carried.
    """
    kit = kit_of(target)
    source = source.with_elements(element for element in source.placed if element.label)
    if not source.elements:
        raise LayoutError("the source has no labelled boxes; choose a finished design to take labels from")
    if not target.placed:
        raise LayoutError("the target has no boxes to label; draw some first")
    if (most := max(len(source.elements), len(target.placed))) > MAX_NODES:
        raise LayoutError(f"labels are transferred between layouts of at most {MAX_NODES} elements, not {most}")
    matcher = load_matcher(kit)
    (match,) = matcher.match(
        matcher.graph(target, kit).hidden(keep_groups=False),
        [matcher.graph(source, kit_of(source) if source.kit else kit).hidden(keep_groups=True)],
    )
    names = list(dict.fromkeys(element.label for element in source.elements))
    chances = match.attention @ np.array([[element.label == name for name in names] for element in source.elements])
    open_to_it = [
        (element, row)
        for element, row in zip(target.placed, chances, strict=True)
        if not element.locked and (replacing or element.guessed or not element.label)
    ]
    return Proposal(
        tuple(replace(element, label=names[row.argmax()], guessed=False) for element, row in open_to_it),
        chances={element.key: min(float(row.max()), 1) for element, row in open_to_it},
    )


def borrowed_boxes(source: Layout, layout: Layout, kit: Kit) -> list[Element]:
    """The source's elements that none of the layout's corresponds to, fitted in among those."""
    theirs, matcher = node_elements(source), load_matcher(kit)
    taken: set[int] = set()
    if layout.placed:
        (match,) = matcher.match(matcher.graph(layout, kit), [matcher.graph(source)])
        weight, mine = match.mutual, node_elements(layout)
        for row in np.argsort(-weight.max(1)):
            label = mine[row].label
            alike = [j for j, other in enumerate(theirs) if j not in taken and (not label or other.label == label)]
            if alike and match.attention[row, alike].max() > 0.1:
                taken.add(alike[int(weight[row, alike].argmax())])
    lacking = sorted((e for j, e in enumerate(theirs) if j not in taken), key=lambda e: -e.bounds.area)[:MAX_TOKENS]
    if not lacking:
        raise LayoutError("that design has no element that this one lacks")
    context = GenerationContext(layout, kit, layout.placed, layout.canvas)
    edges = context.clamped(to_edges([element.bounds for element in lacking], source.canvas).clip(0, 1))
    result = tidy(context, context.problem(to_numbers(lacking, kit), edges), may_drop=True)
    kept = [element for element, stays in zip(lacking, result.kept, strict=True) if stays]
    if not kept:
        raise LayoutError("there is no room here for the elements of that design")
    same_scale = source.width == layout.width or bool(kit.viewports)
    return [_copy(e, same_scale).at(box) for e, box in zip(kept, context.boxes(result.problem), strict=True)]


def _copy(element: Element, same_scale: bool) -> Element:
    """What an element shows, without its id, its place in the tree or any other tie to its own file."""
    shown = {
        name: getattr(element, name)
        for name in ("name", "polygon", "text", "bold", "align", "icon", "sample", "options")
    }
    return Element(element.label, element.box, text_size=element.text_size if same_scale else None, **shown)
