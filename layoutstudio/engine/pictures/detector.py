"""Detects a page's blocks in the manner of labelled pages."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Floats
from layoutstudio.layout.errors import LayoutError, ModelError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout, Review
from layoutstudio.layout.review import own_boxes, state_of

from .analysis import PageAnalysis, analyse
from .attention import attended_classes, attention_weight
from .classification import BlockClassifier, PageBlocks, class_names, has_list_items, page_blocks
from .grouping import BlockGrouper
from .labelled_page import LabelledPage, labelled_page, owners_of
from .padding import BoxPadding
from .rectangles import share_inside, stacked

MOST_PAGES = 12  # that are learnt from


class Detection(NamedTuple):
    """A detected block, with its chance. It has no label if the user leaves such blocks out."""

    label: str | None
    edges: Floats
    chance: float


class Detector:
    """Groups, classifies and pads a page's blocks, as learnt from a few labelled pages."""

    def __init__(self, examples: Sequence[LabelledPage] = (), classes: Sequence[str] = ()) -> None:
        self._names = class_names(examples, classes)
        self._grouper = BlockGrouper(examples, not has_list_items(self._names))
        self._padding = BoxPadding(examples)
        self._known = [known for example in examples if len((known := self._blocks_of(example)).edges)]
        self._classifier = BlockClassifier(self._names, self._known)
        self.attention_weight = attention_weight(self._names, self._known)

    def _blocks_of(self, example: LabelledPage) -> PageBlocks:
        """The user's blocks, and those that they left out."""
        boxed = [(example.members(box), self._names.index(name)) for box, name in enumerate(example.labels) if name]
        left_out = [block.members for block in self._grouper.blocks(example.page, example.owners < 0)]
        found = [block for block in boxed if len(block[0])] + [(members, len(self._names)) for members in left_out]
        return page_blocks(example.page, [members for members, _ in found], [number for _, number in found])

    def detections(self, page: PageAnalysis, given: Sequence[Box] = ()) -> list[Detection]:
        """The blocks outside the given boxes, in reading order."""
        taken = page.placement.edges(given)
        blocks = self._grouper.blocks(page, owners_of(page, taken) < 0)
        described = page_blocks(page, [block.members for block in blocks])
        chances, trust = self._classifier.chances(described)
        if (attended := attended_classes(described, self._known, len(self._names) + 1)) is not None:
            chances += self.attention_weight * (attended - chances)
        found = []
        for block, row, trusted in zip(blocks, chances, trust, strict=True):
            label = [*self._names, None][row.argmax()]
            edges = self._padding.edges(page, block.members, label)
            if not (np.maximum(share_inside(taken, edges[None]).T, share_inside(edges[None], taken)) > 0.4).any():
                found.append(Detection(label, edges, float(row.max() * trusted * block.chance)))
        return [found[number] for number in _reading_order(stacked(each.edges for each in found))]

    def label(self, page: PageAnalysis, box: Box) -> tuple[str, float]:
        """The likeliest class for what lies in a box, and its chance."""
        if not len(members := np.flatnonzero(owners_of(page, page.placement.edges([box])) == 0)):
            return self._names[0], 0.0
        (chances,), (trust,) = self._classifier.chances(page_blocks(page, [members]))
        return self._names[chances[:-1].argmax()], float(chances[:-1].max() * trust)


def _reading_order(edges: Floats) -> list[int]:
    """Cuts the page into columns where it can, and else at its widest gap from side to side, again and again."""
    order, waiting = [], [np.arange(len(edges))]
    while waiting:
        some = waiting.pop()
        for axis in (0, 1):
            some = some[np.argsort(edges[some, axis], kind="stable")]
            gaps = edges[some[1:], axis] - np.maximum.accumulate(edges[some, axis + 2])[:-1]
            if (gaps > 0).any():
                waiting += np.split(some, [gaps.argmax() + 1])[::-1]
                break
        else:
            order += some.tolist()
    return order


def usable_examples(pages: Sequence[Layout]) -> tuple[list[Layout], list[str]]:
    """The finished pages that have labels, and why any of their pictures cannot be read. Refuses if none is left."""
    labelled = _with_labels(pages)
    if not (finished := [page for page in labelled if state_of(page) == Review.CONFIRMED]):
        cause = "none of its labelled pages is confirmed" if labelled else "it has no labelled boxes"
        raise LayoutError(f"there is nothing to learn from, as {cause}")
    read, faults = _readable(finished)
    if not read:
        raise LayoutError(f"no labelled page can be learnt from: {faults[0]}")
    return finished, faults


def _with_labels(pages: Sequence[Layout]) -> list[Layout]:
    return [page for page in pages if any(element.label and not element.guessed for element in own_boxes(page))]


def _readable(labelled: Sequence[Layout]) -> tuple[list[LabelledPage], list[str]]:
    """The pages to learn from, and what is wrong with those that were passed over."""
    pages, faults = [], []
    for page in _each_class_first(labelled):
        try:
            pages.append(labelled_page(page))
        except ModelError:
            raise
        except LayoutError as error:
            faults.append(str(error))
        if len(pages) == MOST_PAGES:
            break
    return pages, faults


def detector_for(examples: Sequence[Layout], classes: Sequence[str] = ()) -> Detector:
    """Learns from the last labelled pages that can be read. The classes of earlier ones are still offered."""
    labelled = _with_labels(examples)
    pages, _ = _readable(labelled)
    learnt = {label for page in pages for label in page.labels}
    others = [e.label for page in labelled for e in own_boxes(page) if e.label and not e.guessed]
    return _detector(tuple(pages), tuple(dict.fromkeys([*classes, *(name for name in others if name not in learnt)])))


def _each_class_first(pages: Sequence[Layout]) -> list[Layout]:
    """The last page of each class, and then the others from the last to the first."""
    seen: set[str | None] = set()
    firsts = []
    for number in reversed(range(len(pages))):
        if not (labels := {element.label for element in pages[number].placed}) <= seen:
            seen |= labels
            firsts.append(number)
    return [pages[number] for number in dict.fromkeys([*firsts, *reversed(range(len(pages)))])]


_detector = functools.lru_cache(maxsize=2)(Detector)


def detect_like(page: Layout, examples: Sequence[Layout] = (), classes: Sequence[str] = ()) -> Proposal:
    """New elements for the blocks of a page's picture that the user has not boxed, each with its chance.

    `examples` are finished pages; what is not boxed on them counts as left out on purpose. `classes` are further
    names of the user's. With neither, the classes are the `document` kit's.
    """
    analysis = analyse(page)
    if not len(analysis.atoms):
        return Proposal(note="the page is blank")
    given = [element.bounds for element in own_boxes(page)]
    found = [each for each in detector_for(examples, classes).detections(analysis, given) if each.label]
    boxes = analysis.placement.boxes(stacked(each.edges for each in found))
    chances = {Element(each.label, box): each.chance for each, box in zip(found, boxes, strict=True) if box.area}
    note = "" if chances or given else "nothing on the page is like what has been labelled"
    return Proposal(tuple(chances), chances={element.key: chance for element, chance in chances.items()}, note=note)
