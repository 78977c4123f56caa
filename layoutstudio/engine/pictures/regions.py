"""Finds the parts of a page that may be one block though they are no paragraph: tables, figures and panels."""

from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import areas, sizes
from layoutstudio.engine.tokens import Floats, Ints

from .atoms import AtomKind, Atoms
from .priors import BlockRole, LineLink
from .rectangles import around, groups, grown, overlaps, share_inside, stacked

REACH = 16  # x-heights between the parts of one figure or table
_DRAWN = [BlockRole.TABLE, BlockRole.FIGURE]
_PANELLED = [BlockRole.CODE, BlockRole.NOTE]


class InkRegion(NamedTuple):
    """Atoms that are either one block or not; the user's pages decide."""

    members: Ints
    roles: Floats  # its chance of each `BlockRole`
    whole: float  # the chance that it is one block
    is_panel: bool


def mean_roles(edges: Floats, roles: Floats) -> Floats:
    weights = np.sqrt(areas(edges)) + 1e-6
    return weights @ roles / weights.sum()


def find_regions(atoms: Atoms, roles: Floats, links: Floats) -> list[InkRegion]:
    """No atom is in two of them."""
    regions, free = [], np.ones(len(atoms), bool)
    for edges in sorted(_tables_and_figures(atoms, roles, links), key=lambda edges: -areas(edges)):
        members = np.flatnonzero(free & (share_inside(atoms.edges, grown(edges, 1)[None])[:, 0] > 0.6))
        is_drawn = (atoms.kinds[members] >= AtomKind.GRAPHIC).any()
        if is_drawn or (len(members) >= 5 and atoms.is_line[members].any()):
            regions.append(InkRegion(members, mean_roles(atoms.edges[members], roles[members]), 0.95, False))
            free[members] = False
    panels = np.flatnonzero(atoms.kinds == AtomKind.PANEL)
    for panel in panels[np.argsort(-areas(atoms.edges[panels]))]:
        members = np.flatnonzero(free & (share_inside(atoms.edges, atoms.edges[[panel]])[:, 0] > 0.85))
        if free[panel] and atoms.is_line[members].any():
            mean = mean_roles(atoms.edges[members], roles[members])
            is_backdrop = areas(atoms.edges[panel]) > 0.75 * np.prod(atoms.page)
            regions.append(InkRegion(members, mean, 0 if is_backdrop else float(mean[_PANELLED].sum()), True))
            free[members] = False
    return regions


def _tables_and_figures(atoms: Atoms, roles: Floats, links: Floats) -> list[Floats]:
    """Grows rectangles from the atoms that look like their parts, nearest first, until running text is in the way."""
    edges, unit = atoms.edges, atoms.unit
    drawn = roles[:, _DRAWN].sum(1)
    is_part = drawn > 0.5
    solid = edges[is_part & (atoms.kinds >= AtomKind.GRAPHIC)]
    is_text = atoms.is_line & (drawn < 0.35) & ~(share_inside(edges, solid) > 0.8).any(1)
    text, captions = edges[is_text], edges[is_text & (roles[:, BlockRole.CAPTION] > 0.5)]
    touching = np.argwhere((np.minimum(atoms.across, atoms.down) > -unit) & is_part & is_part[:, None])
    linked = atoms.pairs[(links[:, LineLink.JOINED] > 0.8) & is_part[atoms.pairs[:, :2]].all(1), :2]
    linked = linked[np.minimum(atoms.across, atoms.down)[tuple(linked.T)] > -4 * unit]
    parts = [members for members in groups(len(atoms), np.vstack([touching, linked])) if is_part[members[0]]]
    found = stacked(around(edges[members]) for members in parts)
    tabular = np.array([mean_roles(edges[members], roles[members])[_DRAWN] @ [1, -1] for members in parts])
    refused = np.zeros((len(found), len(found)), bool)
    while len(found) > 1:
        gaps = np.hypot(overlaps(found, found, 0).clip(None, 0) / 1.5, overlaps(found, found, 1).clip(None, 0))
        gaps[refused | np.tri(len(found), dtype=bool)] = np.inf
        for flat in np.argsort(gaps, None)[: np.count_nonzero(gaps < REACH * unit)]:
            one, other = divmod(int(flat), len(found))
            if gaps[one, other] == 0 or _may_merge(found[[one, other]], tabular[[one, other]], text, captions, unit):
                break
            refused[one, other] = True
        else:
            break
        tabular[one] = np.average(tabular[[one, other]], weights=areas(found[[one, other]]))
        found[one], refused[one], refused[:, one] = around(found[[one, other]]), False, False
        kept = np.arange(len(found)) != other
        found, tabular, refused = found[kept], tabular[kept], refused[kept][:, kept]
    return list(found)


def _may_merge(two: Floats, tabular: Floats, text: Floats, captions: Floats, unit: float) -> bool:
    """Not over text, not a table with a figure, and not two that have a caption each."""
    union = around(two)
    newly_covered = (share_inside(text, union[None])[:, 0] > 0.4) & (share_inside(text, two).max(1) < 0.4)
    if sizes(text[newly_covered])[:, 0].sum() > 22 * unit:
        return False
    if (sizes(two) > 8 * unit).all():
        if tabular.prod() < -0.5:
            return False
        beside = (overlaps(captions, two, 0) > 0) & (overlaps(captions, two, 1) > -7 * unit)
        if beside.any(0).all() and not beside.all(1).any():
            return False
    return True
