"""What a PDF's own words say about the lines that were found in its picture."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.formats.io.pdf_pages import PdfWord

from .atoms import Atoms
from .priors import BlockRole, LineLink
from .rectangles import groups, share_inside
from .scan import Mask

_BULLET = re.compile(r"[•◦▪■●○‣⁃∙·]|([–*-]|\(?(\d{1,2}|[a-z])\)|\[\d+\]) ")
_CAPTION = re.compile(r"(?i)(fig(ure|ura|\.)|tab(le|leau|elle|la|\.)|abb(ildung|\.)|listing|scheme) ?[\dIVX]+")
_LEADER = re.compile(r"([.·…] ?){8}")
_FIXED_PITCH = re.compile(r"(?i)mono|courier|consol|menlo|cmtt|sftt|typewriter")


class LineWords(NamedTuple):
    """What a PDF's text layer says of each atom, as [N] arrays. An atom without words has zeros."""

    size: Floats  # against the body text
    bold: Floats  # the share of its letters
    fixed_pitch: Floats
    bulleted: Mask
    captioned: Mask  # it starts as "Figure 2" does
    has_leader: Mask  # a row of dots, as in a table of contents

    def corrected_links(self, pairs: Ints, links: Floats) -> Floats:
        first, second, sideways = pairs.T
        both = (self.size[first] > 0) & (self.size[second] > 0) & (sideways == 0)
        resized = np.abs(self.size[first] - self.size[second]) > 0.08
        odds = np.ones_like(links)
        odds[both & (resized | (np.abs(self.bold[first] - self.bold[second]) > 0.95)), LineLink.JOINED] = 0.15
        odds[both & self.bulleted[second]] *= [1, 0.2, 3]
        in_item = np.zeros(len(self.size), bool)
        for members in groups(len(in_item), pairs[(links * odds).argmax(1) == LineLink.JOINED, :2]):
            in_item[members] = self.bulleted[members[0]]
        odds[both & self.bulleted[second] & ~in_item[first], LineLink.NEXT_ITEM] = 0.02
        return _normalised(links * odds)

    def corrected_roles(self, pairs: Ints, links: Floats, roles: Floats) -> Floats:
        odds = np.ones_like(roles)
        odds[self.fixed_pitch > 0.95, BlockRole.CODE] = 4
        odds[(self.bold > 0.95) | (self.size > 1.12), BlockRole.HEADING] = 3
        for members in groups(len(roles), pairs[links[:, LineLink.JOINED] > 0.5, :2]):
            odds[members, BlockRole.CAPTION] = 15 if self.captioned[members[0]] else 1
            odds[members, BlockRole.LIST] = 8 if self.bulleted[members[0]] else 1
        return _normalised(roles * odds + 9 * np.outer(self.has_leader, np.arange(len(BlockRole)) == BlockRole.LIST))


def line_words(atoms: Atoms, words: Sequence[PdfWord], edges: Floats) -> LineWords:
    """`edges` are the words' rectangles in the scan."""
    size, bold, fixed_pitch = np.zeros((3, len(atoms)))
    bulleted, captioned, has_leader = np.zeros((3, len(atoms)), bool)
    for line in np.flatnonzero(atoms.is_line) if words else ():
        inside = np.flatnonzero(share_inside(edges, atoms.edges[[line]])[:, 0] > 0.5)
        if own := [words[number] for number in inside[np.argsort(edges[inside, 0])]]:
            letters, text = [len(word.text) for word in own], " ".join(word.text for word in own[:3])
            size[line] = np.median(np.repeat([word.size for word in own], letters))
            bold[line] = np.average([word.bold for word in own], weights=letters)
            fixed_pitch[line] = np.average([bool(_FIXED_PITCH.search(word.font)) for word in own], weights=letters)
            bulleted[line], captioned[line] = bool(_BULLET.match(text)), bool(_CAPTION.match(text))
            has_leader[line] = bool(_LEADER.search(" ".join(word.text for word in own)))
    return LineWords(size / (atoms.usual(size, 0) or np.inf), bold, fixed_pitch, bulleted, captioned, has_leader)


def _normalised(weights: Floats) -> Floats:
    return weights / weights.sum(1, keepdims=True)
