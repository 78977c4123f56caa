"""Turns made-up pages into atoms with known roles and links."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.pictures.atoms import AtomKind, Atoms, find_atoms
from layoutstudio.engine.pictures.layers import separate
from layoutstudio.engine.pictures.priors import BlockRole, LineLink
from layoutstudio.engine.pictures.rectangles import grown, share_inside
from layoutstudio.engine.pictures.scan import clean
from layoutstudio.engine.tokens import Ints

from .documents import MarkedBlock, RandomDocument
from .rendering import compressed, rendered, scanned

PAGES_EACH = 2


class KnownAtoms(NamedTuple):
    """A page's atoms, and the block that each is a part of."""

    atoms: Atoms
    blocks: list[MarkedBlock]
    owners: Ints  # -1 for none

    @property
    def roles(self) -> Ints:
        return np.array([*(block.role for block in self.blocks), BlockRole.DECORATION])[self.owners]

    @property
    def links(self) -> Ints:
        first, second = self.owners[self.atoms.pairs[:, :2].T]
        lists = np.array([*(block.group if block.role == BlockRole.LIST else -1 for block in self.blocks), -1])
        same_list = (lists[first] == lists[second]) & (lists[first] >= 0)
        joined = (first == second) & (first >= 0)
        return np.where(joined, LineLink.JOINED, np.where(same_list, LineLink.NEXT_ITEM, LineLink.APART))


def known_pages(seed: int) -> Iterator[KnownAtoms]:
    """The pages of one document, at one resolution: clean, as JPEG or as a scan."""
    rng = np.random.default_rng(seed)
    dpi, wear = rng.choice([72, 72, 90, 96, 110, 130]), rng.random()
    for picture, blocks, edges in rendered(RandomDocument(seed, PAGES_EACH), PAGES_EACH, dpi):
        if not blocks:
            continue
        if wear < 0.25:
            picture, edges = scanned(picture, edges, rng)
        elif dpi == 72:
            picture = compressed(picture, int(rng.integers(70, 96)))
        scan = clean(picture)
        atoms = find_atoms(scan, separate(scan))
        inside = share_inside(atoms.edges, grown(scan.straightening.from_picture(edges / (picture.size * 2)), 1.5))
        least = np.where(atoms.kinds == AtomKind.PANEL, 0.75, 0.4)  # a frame around several blocks is part of none
        owners = np.where(inside.max(1) > least, inside.argmax(1), -1)
        yield KnownAtoms(atoms, blocks, owners)
