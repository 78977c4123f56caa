"""Groups a page's atoms into blocks, as the user's pages do: which lines join, and what is one box."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import areas
from layoutstudio.engine.tokens import Floats, Ints

from .analysis import PageAnalysis
from .atoms import AtomKind
from .correction import PriorCorrection
from .labelled_page import LabelledPage
from .priors import BlockRole, LineLink
from .rectangles import around, groups, overlaps, share_inside, stacked
from .scan import Mask
from .vectors import block_vectors, link_vectors

CAPTION_REACH = 8  # x-heights


class InkBlock(NamedTuple):
    """Atoms that make one element."""

    members: Ints
    chance: float  # of the least certain decision that made it


class _Decisions(NamedTuple):
    """Questions of yes or no that a page raises: a row of features and a prior chance for each."""

    vectors: Floats
    priors: Floats


class BlockGrouper:
    """Groups atoms into blocks by the priors, corrected by what the labelled pages show."""

    def __init__(self, examples: Sequence[LabelledPage], whole_lists: bool) -> None:
        """`whole_lists` is what holds if the pages have no list."""
        joins = [_joins(example) for example in examples]
        votes = np.array([0.3 * whole_lists, 0.3])
        for example, joined in zip(examples, joins, strict=True):
            items = example.page.links[:, LineLink.NEXT_ITEM] * ~np.isnan(joined)
            items = items * (items > 0.5)
            votes += items @ np.nan_to_num(joined), items.sum()
        self._whole_lists = float(votes[0] / votes[1] > 0.5)
        self._links = _learn([self._link_questions(example.page) for example in examples], joins)
        self._regions = _learn(
            [_region_questions(example.page) for example in examples],
            [np.array([e.is_one_box(region) for region in e.page.regions], float) for e in examples],
        )
        captions = [_captions(example.page) for example in examples]
        self._captions = _learn(
            [_caption_questions(example.page, pairs) for example, pairs in zip(examples, captions, strict=True)],
            [_same_owner(example, pairs) for example, pairs in zip(examples, captions, strict=True)],
        )

    def blocks(self, page: PageAnalysis, free: Mask) -> list[InkBlock]:
        """The blocks that the free atoms make."""
        atoms, certainty = page.atoms, np.ones(len(page.atoms))
        loose, pairs = free & (atoms.kinds != AtomKind.PANEL), [np.zeros((0, 2), int)]
        in_region = np.zeros(len(atoms), bool)
        for region, chance in zip(page.regions, self._whole_regions(page), strict=True):
            members = region.members[free[region.members]]
            if in_region[members].any():
                continue
            certainty[members] = max(chance, 1 - chance)
            if chance > 0.5 and len(members) > 0.8 * len(region.members):
                pairs.append(np.column_stack([members[:-1], members[1:]]))
                loose[members], in_region[members] = False, True
        links, chances = page.pairs[:, :2], _decide(self._links, self._link_questions(page))
        asked = loose[links].all(1)
        np.minimum.at(certainty, links[asked], np.maximum(chances, 1 - chances)[asked, None])
        pairs.append(links[asked & (chances > 0.5)])
        captions = _captions(page)
        chances = _decide(self._captions, _caption_questions(page, captions))
        pairs.append(captions[(chances > 0.5) & in_region[captions[:, 0]] & loose[captions[:, 1]], :2])
        found = [members for members in groups(len(atoms), np.vstack(pairs)) if (loose | in_region)[members[0]]]
        return [InkBlock(members, float(certainty[members].min())) for members in _without_nesting(page, found)]

    def _whole_regions(self, page: PageAnalysis) -> Floats:
        """The chance that each is one box. A row of panels such as the user boxes one by one is no figure."""
        questions = _region_questions(page)
        chances = _decide(self._regions, questions)
        is_known = (self._regions.familiarity(questions.vectors) > 0.7) & (chances > 0.5)
        panels = [
            region.members for region, known in zip(page.regions, is_known, strict=True) if known and region.is_panel
        ]
        for number, region in enumerate(page.regions):
            held = [len(members) for members in panels if np.isin(members, region.members).all()]
            if not region.is_panel and len(held) > 1 and sum(held) > 0.6 * len(region.members):
                chances[number] = 0.2
        return chances

    def _link_questions(self, page: PageAnalysis) -> _Decisions:
        (first, second, sideways), paired = page.pairs.T, page.pair_features
        alike = np.minimum(page.roles[first], page.roles[second])
        next_item = page.links[:, LineLink.NEXT_ITEM] * (1.6 * alike[:, BlockRole.LIST]).clip(0, 1)
        priors = page.links[:, LineLink.JOINED] + self._whole_lists * next_item
        # A list goes on across a wider gap, and so does code across a blank line.
        is_near = (paired["step"] < 2.6) & (sideways == 0) & (paired["panel_between"] + paired["rule_between"] == 0)
        priors = np.maximum(priors, is_near * (self._whole_lists * alike[:, BlockRole.LIST] + alike[:, BlockRole.CODE]))
        is_same_type = (np.abs(paired["size_change"]) < 0.12) & (np.abs(paired["weight_change"]) < 0.12)
        is_wrapped = is_near & is_same_type & (paired["step_in_size"] < 1.15) & (paired["word_would_fit"] < 4)
        return _Decisions(link_vectors(page), np.maximum(priors, is_wrapped * alike[:, BlockRole.HEADING]))


def _learn(questions: Sequence[_Decisions], answers: Sequence[Floats]) -> PriorCorrection:
    """An answer of NaN teaches nothing."""
    if not questions:
        return PriorCorrection(np.zeros((0, 0)), np.zeros(0))
    errors = np.concatenate(answers) - np.concatenate([each.priors for each in questions])
    known = ~np.isnan(errors)
    return PriorCorrection(np.vstack([each.vectors for each in questions])[known], errors[known])


def _decide(correction: PriorCorrection, questions: _Decisions) -> Floats:
    return (questions.priors + correction(questions.vectors)).clip(0, 1)


def _same_owner(example: LabelledPage, pairs: Ints) -> Floats:
    """1 or 0 for each pair of atoms, or NaN if the user boxed neither."""
    first, second = example.owners[pairs[:, :2].T]
    return np.where((first < 0) & (second < 0), np.nan, first == second)


def _joins(example: LabelledPage) -> Floats:
    """Whether the user joined each pair of lines. The lines of a table that is one box are not asked."""
    joined = _same_owner(example, example.page.pairs)
    for region in example.page.regions:
        if not region.is_panel and example.is_one_box(region):
            joined[np.isin(example.page.pairs[:, :2], region.members).any(1)] = np.nan
    return joined


def _region_questions(page: PageAnalysis) -> _Decisions:
    vectors = block_vectors(page, [region.members for region in page.regions])
    kinds = np.array([3.0 * region.is_panel for region in page.regions])
    return _Decisions(np.column_stack([vectors / 2, kinds]), np.array([region.whole for region in page.regions]))


def _captions(page: PageAnalysis) -> Ints:
    """[C, 4] an atom of a table or figure, the nearest line above or below it, 1 if below, and the region's number."""
    edges, found = page.atoms.edges, []
    for number, region in enumerate(page.regions):
        box = around(edges[region.members])
        gaps, facing = -overlaps(edges, box[None], 1)[:, 0], overlaps(edges, box[None], 0)[:, 0] > 0
        near = page.atoms.is_line & facing & (gaps > -page.atoms.unit) & (gaps < CAPTION_REACH * page.atoms.unit)
        near[region.members] = False
        for below in () if region.is_panel else (0, 1):
            if len(lines := np.flatnonzero(near & ((edges[:, 1] > box[1]) == below))):
                found.append((region.members[0], lines[gaps[lines].argmin()], below, number))
    return np.array(found, int).reshape(-1, 4)


def _caption_questions(page: PageAnalysis, captions: Ints) -> _Decisions:
    is_table = np.array([page.regions[number].roles[BlockRole.TABLE] for number in captions[:, 3]])
    vectors = np.column_stack([1.2 * is_table, 0.8 * captions[:, 2], 3 * page.roles[captions[:, 1], BlockRole.CAPTION]])
    return _Decisions(vectors, np.zeros(len(captions)))


def _without_nesting(page: PageAnalysis, blocks: list[Ints]) -> list[Ints]:
    """Gives a block that lies mostly in a larger one to that one, as an accent or a stray word belongs to it."""
    edges = stacked(around(page.atoms.edges[members]) for members in blocks)
    nested = np.argwhere((share_inside(edges, edges) > 0.7) & (areas(edges)[:, None] <= areas(edges)))
    return [np.sort(np.concatenate([blocks[number] for number in some])) for some in groups(len(blocks), nested)]
