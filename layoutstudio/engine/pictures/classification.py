"""Chooses a class for each block: one of the user's, or none if they leave such blocks out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import areas
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout.kit import find_kit, spelling

from .analysis import PageAnalysis
from .correction import PriorCorrection
from .labelled_page import LabelledPage
from .priors import BlockRole
from .rectangles import around, stacked
from .vectors import block_roles, block_vectors

KIT = "document"
_ROLE = BlockRole
_NAMES = {  # what people call each role, as `spelling` writes it; the likeliest first
    _ROLE.TEXT: "text paragraph body bodytext plaintext para prose",
    _ROLE.HEADING: "heading sectionheader sectionheading sectiontitle subheading title subtitle headline section",
    _ROLE.LIST: "list listitem bullet bullets item",
    _ROLE.CAPTION: "caption figurecaption tablecaption legend",
    _ROLE.CODE: "code codeblock listing source example",
    _ROLE.NOTE: "note admonition callout sidebar warning box",
    _ROLE.FORMULA: "formula equation math",
    _ROLE.FOOTNOTE: "footnote tablefootnote",
    _ROLE.TABLE: "table",
    _ROLE.FIGURE: "figure picture image photo chart diagram illustration graphic",
    _ROLE.HEADER: "pageheader header runninghead",
    _ROLE.FOOTER: "pagefooter footer pagenumber",
    _ROLE.TERM: "term signature",
    _ROLE.DECORATION: "separator rule",
}
_STAND_INS = {
    _ROLE.TABLE: _ROLE.FIGURE,
    _ROLE.FIGURE: _ROLE.TABLE,
    _ROLE.HEADER: _ROLE.FOOTER,
    _ROLE.FOOTER: _ROLE.HEADER,
}
_MARGINAL = (_ROLE.HEADER, _ROLE.FOOTER, _ROLE.DECORATION)
SMALL = 0.025  # of the page
NAME_WORTH = 0.7  # in labelled blocks: one block of the user's outweighs what a class's name suggests


def class_names(examples: Sequence[LabelledPage], listed: Sequence[str]) -> list[str]:
    """The user's classes. One who labels in the kit's words, or has not begun, also gets the rest of those."""
    own = list(dict.fromkeys([*(label for example in examples for label in example.labels if label), *listed]))
    kit = find_kit(KIT).names
    return list(dict.fromkeys([*own, *kit])) if set(own) <= set(kit) and not listed else own


def has_list_items(names: Sequence[str]) -> bool:
    return any(spelling(name).endswith(("item", "bullet")) for name in names)


class PageBlocks(NamedTuple):
    """The blocks of one page, described for naming."""

    page: tuple[int, int]  # its width and height
    edges: Floats
    roles: Floats
    vectors: Floats
    classes: Ints  # their numbers among the names; zeros if they are not known


def page_blocks(page: PageAnalysis, blocks: Sequence[Ints], classes: Sequence[int] = ()) -> PageBlocks:
    edges = stacked(around(page.atoms.edges[members]) for members in blocks)
    numbers = np.array(classes or [0] * len(blocks), int)
    return PageBlocks(page.atoms.page, edges, block_roles(page, blocks), block_vectors(page, blocks), numbers)


class BlockClassifier:
    """Gives each block a chance for every class in `names`, and a last one of being left out."""

    def __init__(self, names: Sequence[str], examples: Sequence[PageBlocks]) -> None:
        answers = np.eye(len(names) + 1)[[number for each in examples for number in each.classes]]
        roles = np.vstack([np.zeros((0, len(_ROLE))), *(each.roles for each in examples)])
        shares = np.array([area / np.prod(each.page) for each in examples for area in areas(each.edges)])
        votes = roles * (roles >= roles.max(1, keepdims=True))
        # A logo that is left out does not say that figures are.
        small_and_left_out = np.flatnonzero((answers[:, -1] > 0) & (shares < SMALL))
        votes[small_and_left_out[:, None], [_ROLE.TABLE, _ROLE.FIGURE]] = 0
        counts = votes.T @ answers
        self._by_role, self._trust = _classes_by_role(names, counts)
        vectors = [each.vectors for each in examples] or [np.zeros((0, 0))]
        self._correction = PriorCorrection(np.vstack(vectors), answers - roles @ self._by_role)

    def chances(self, blocks: PageBlocks) -> tuple[Floats, Floats]:
        """[B, classes + 1] the chances, and [B] how far they can be trusted."""
        roles, vectors = blocks.roles, blocks.vectors
        chances = (roles @ self._by_role + self._correction(vectors)).clip(1e-3)
        trust = np.maximum(roles @ self._trust, self._correction.familiarity(vectors))
        return chances / chances.sum(1, keepdims=True), trust


def _classes_by_role(names: Sequence[str], counts: Floats) -> tuple[Floats, Floats]:
    """[roles, classes + 1] the class that each role has, and [roles] 1 where that is more than a stand-in."""
    spelt, one_hot = [spelling(name).removesuffix("s") for name in names], np.eye(len(names) + 1)
    weights = counts.copy()
    for role, words in _NAMES.items():
        if named := [spelt.index(word) for word in words.split() if word in spelt]:
            weights[role, named[0]] += NAME_WORTH
    known = weights.sum(1) > 0
    text = weights[_ROLE.TEXT] if known[_ROLE.TEXT] else one_hot[counts[:, :-1].sum(0).argmax()]
    for role in _ROLE:
        if not known[role]:
            other = _STAND_INS.get(role, role)
            weights[role] = weights[other] if known[other] else one_hot[-1] if role in _MARGINAL else text
    plain = np.isin(np.arange(len(_ROLE)), [_ROLE.CAPTION, _ROLE.FOOTNOTE, _ROLE.TERM])
    return weights / weights.sum(1, keepdims=True), np.where(known, 1, np.where(plain, 0.8, 0.55))
