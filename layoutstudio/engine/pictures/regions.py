"""Finds the parts of a page that may be one block though they are no paragraph: tables, figures and panels."""

from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import areas, sizes
from layoutstudio.engine.tokens import Floats, Ints

from .atoms import AtomKind, Atoms
from .priors import BlockRole, LineLink
from .rectangles import around, groups, grown, overlaps, share_inside, stacked
from .scan import Mask

REACH = 16  # x-heights between the parts of one figure or table
MOST_PARTS = 150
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


def with_pictures(atoms: Atoms, roles: Floats) -> Floats:
    """The roles, given that a large graphic or a large tinted area without text is a figure, however it looks."""
    is_empty = ~(share_inside(atoms.edges[atoms.is_line], atoms.edges) > 0.8).any(0) & (atoms.tints.max(1) > 0.1)
    is_drawn = (atoms.kinds == AtomKind.GRAPHIC) | ((atoms.kinds == AtomKind.PANEL) & is_empty)
    is_large = (sizes(atoms.edges) > 12 * atoms.unit).all(1) & (roles[:, BlockRole.TABLE] < 0.5)
    roles = roles + 2 * np.outer(is_drawn & is_large, np.arange(len(BlockRole)) == BlockRole.FIGURE)
    return roles / roles.sum(1, keepdims=True)


def find_regions(atoms: Atoms, roles: Floats, links: Floats) -> list[InkRegion]:
    """Tables, figures and panels, from large to small. A later one may lie in an earlier one."""
    frames = _frames_caption(atoms, roles)
    regions, free = [], ~frames
    found = _tables_and_figures(atoms, roles, links, frames)
    if (lettering := _lettering(atoms, roles, links, stacked(found))).any():
        roles = np.where(lettering[:, None], np.arange(len(BlockRole)) == BlockRole.FIGURE, roles)
        found = _tables_and_figures(atoms, roles, links, frames)
    for edges in sorted(found, key=lambda edges: -areas(edges)):
        members: Ints = np.flatnonzero(free & (share_inside(atoms.edges, grown(edges, 1)[None])[:, 0] > 0.6))
        is_drawn = (atoms.kinds[members] >= AtomKind.GRAPHIC).any()
        if is_drawn or (len(members) >= 5 and atoms.is_line[members].any()):
            mean = mean_roles(atoms.edges[members], roles[members])
            members = _between_rules(atoms, members) if mean[BlockRole.TABLE] > mean[BlockRole.FIGURE] else members
            regions.append(InkRegion(members, mean, 0.95, False))
            free[members] = False
    panels = np.flatnonzero(atoms.kinds == AtomKind.PANEL)
    for panel in panels[np.argsort(-areas(atoms.edges[panels]))]:
        members = np.flatnonzero(share_inside(atoms.edges, atoms.edges[[panel]])[:, 0] > 0.85)
        mean = mean_roles(atoms.edges[members], roles[members])
        is_backdrop = areas(atoms.edges[panel]) > 0.75 * np.prod(atoms.page)
        is_frame = is_backdrop or frames[panel]
        whole = 1 if len(members) == 1 else 0 if is_frame else float(mean[_PANELLED + _DRAWN].sum())
        regions.append(InkRegion(members, mean, whole, True))
    return sorted(regions, key=lambda region: -areas(around(atoms.edges[region.members])))


def _lettering(atoms: Atoms, roles: Floats, links: Floats, found: Floats) -> Mask:
    """A chart's title and the name of its axis: single lines, centred close to it, with its caption further on."""
    edges, unit, lettering = atoms.edges, atoms.unit, np.zeros(len(atoms), bool)
    is_caption = atoms.is_line & (roles[:, BlockRole.CAPTION] > 0.5)
    is_single = atoms.is_line & ~is_caption & ~(share_inside(edges, found) > 0.6).any(1)
    is_single[atoms.pairs[links[:, LineLink.JOINED] > 0.5, :2]] = False
    for figure in found[(sizes(found) > 12 * unit).all(1)]:
        members = share_inside(edges, figure[None])[:, 0] > 0.6
        below = is_caption & (overlaps(edges, figure[None], 0)[:, 0] > 0) & (edges[:, 1] > figure[3])
        caption_top, width = edges[below, 1].min(initial=np.inf), sizes(figure)[0]
        is_figure = members.any() and mean_roles(edges[members], roles[members])[BlockRole.FIGURE] > 0.5
        if is_figure and caption_top < figure[3] + REACH * unit:
            is_centred = np.abs(edges[:, ::2].mean(1) - figure[::2].mean()) < 0.15 * width
            is_near = (overlaps(edges, figure[None], 1)[:, 0] > -6 * unit) & (edges[:, 3] < caption_top)
            lettering |= is_single & is_centred & is_near & (sizes(edges)[:, 0] < 0.7 * width)
    return lettering


def _frames_caption(atoms: Atoms, roles: Floats) -> Mask:
    """The panels that are drawn around a figure and its caption, as in some journals."""
    is_long = sizes(atoms.edges)[:, 0] > 40 * atoms.unit
    prose = atoms.edges[atoms.is_line & is_long & (roles[:, [BlockRole.CAPTION, BlockRole.TEXT]].sum(1) > 0.5)]
    graphics = atoms.edges[(atoms.kinds >= AtomKind.GRAPHIC) & (roles[:, BlockRole.FIGURE] > 0.5)]
    holds_graphic = ((share_inside(graphics, atoms.edges) > 0.9) & (areas(graphics)[:, None] < areas(atoms.edges))).any(
        0
    )
    return (atoms.kinds == AtomKind.PANEL) & holds_graphic & (share_inside(prose, atoms.edges) > 0.9).any(0)


def settled_roles(atoms: Atoms, roles: Floats, regions: list[InkRegion]) -> Floats:
    """The roles, given which atoms did and did not end up in a table or a figure."""
    outside = np.ones(len(atoms), bool)
    for region in regions:
        outside[region.members] &= region.whole < 0.5
    roles = roles.copy()
    for region in (region for region in regions if not region.is_panel):
        roles[region.members[atoms.is_line[region.members], None], _DRAWN] += 2 * region.roles[_DRAWN]
    roles[np.flatnonzero(outside & atoms.is_line)[:, None], _DRAWN] *= 0.02
    roles[outside & (atoms.kinds == AtomKind.RULE), BlockRole.DECORATION] += 10
    for region in (region for region in regions if region.is_panel and len(region.members) == 1):
        roles[region.members, BlockRole.DECORATION] += 10 * (atoms.tints[region.members].max() < 0.1)  # an empty frame
    return roles / roles.sum(1, keepdims=True)


def _between_rules(atoms: Atoms, members: Ints) -> Ints:
    """A ruled table without the title above its first rule and the notes below its last."""
    edges = atoms.edges[members]
    spanning = edges[~atoms.is_line[members] & (sizes(edges)[:, 0] > 0.85 * sizes(around(edges))[0])]
    if len(spanning) < 2:
        return members
    kept = np.ones(len(members), bool)
    for beyond in (edges[:, 3] <= spanning[:, 1].min() + 1, edges[:, 1] >= spanning[:, 3].max() - 1):
        lines = members[beyond & atoms.is_line[members]]
        if len(lines) and (atoms.down[np.ix_(lines, lines)] > 0.5 * atoms.unit).sum(1).mean() < 1.5:
            kept[beyond & atoms.is_line[members]] = False
    return members[kept]


def _tables_and_figures(atoms: Atoms, roles: Floats, links: Floats, frames: Mask) -> list[Floats]:
    """Grows rectangles from the atoms that look like their parts, nearest first, until running text is in the way."""
    edges, unit = atoms.edges, atoms.unit
    drawn = np.maximum(roles[:, _DRAWN].sum(1), _in_ruled_table(atoms, roles))
    is_part = (drawn > 0.5) & ~frames
    solid = edges[is_part & (atoms.kinds >= AtomKind.GRAPHIC)]
    is_text = atoms.is_line & (drawn < 0.35) & ~(share_inside(edges, solid) > 0.8).any(1)
    text, captions = edges[is_text], edges[is_text & (roles[:, BlockRole.CAPTION] > 0.5)]
    rules = edges[(atoms.kinds == AtomKind.RULE) & (sizes(edges)[:, 0] > 20 * unit)]
    parts = _first_parts(atoms, is_part, links)
    found = stacked(around(edges[members]) for members in parts)
    tabular = np.array([mean_roles(edges[members], roles[members])[_DRAWN] @ [1, -1] for members in parts])
    refused = np.zeros((len(found), len(found)), bool)
    while len(found) > 1:
        gaps = np.hypot(overlaps(found, found, 0).clip(None, 0) / 1.5, overlaps(found, found, 1).clip(None, 0))
        gaps[refused | np.tri(len(found), dtype=bool)] = np.inf
        for flat in np.argsort(gaps, None)[: np.count_nonzero(gaps < REACH * unit)]:
            one, other = divmod(int(flat), len(found))
            two, kinds = found[[one, other]], tabular[[one, other]]
            allowed = (6 if kinds.min() > 0 else 22) * unit  # a figure's lettering is often taken for text
            if gaps[one, other] == 0 or not (
                _covered(two, text) > allowed or _are_two(two, kinds, captions, rules, unit)
            ):
                break
            refused[one, other] = True
        else:
            break
        tabular[one] = np.average(tabular[[one, other]], weights=areas(found[[one, other]]))
        found[one], refused[one], refused[:, one] = around(found[[one, other]]), False, False
        kept = np.arange(len(found)) != other
        found, tabular, refused = found[kept], tabular[kept], refused[kept][:, kept]
    return list(found)


def _first_parts(atoms: Atoms, is_part: Mask, links: Floats) -> list[Ints]:
    """The atoms that touch or are linked. Where that leaves too many to merge one by one, it reaches further."""
    gaps, reach = -np.minimum(atoms.across, atoms.down) / atoms.unit, 1.0
    linked = atoms.pairs[(links[:, LineLink.JOINED] > 0.8) & is_part[atoms.pairs[:, :2]].all(1), :2]
    linked = linked[gaps[tuple(linked.T)] < 4]
    while True:
        touching = np.argwhere((gaps < reach) & is_part & is_part[:, None])
        parts = [members for members in groups(len(atoms), np.vstack([touching, linked])) if is_part[members[0]]]
        if len(parts) <= MOST_PARTS:
            return parts
        reach *= 1.5


def _in_ruled_table(atoms: Atoms, roles: Floats) -> Mask:
    """Two rules of one length, and all between them if some of that looks like a table. Wordy cells often do not."""
    edges, found = atoms.edges, np.zeros(len(atoms), bool)
    rules = np.flatnonzero((atoms.kinds == AtomKind.RULE) & (sizes(edges)[:, 0] > 20 * atoms.unit))
    for rule in rules:
        alike = (np.abs(edges[rules, ::2] - edges[rule, ::2]) < atoms.unit).all(1) & (edges[rules, 1] > edges[rule, 3])
        if alike.any():
            strip = around(edges[[rule, rules[alike][edges[rules[alike], 1].argmin()]]])
            inside = share_inside(edges, grown(strip, 1)[None])[:, 0] > 0.9
            lines = inside & atoms.is_line
            is_plain = roles[lines][:, [BlockRole.CAPTION, BlockRole.HEADING]].sum(1).max(initial=0) < 0.8
            has_columns = (sizes(edges[lines])[:, 0] < 0.9 * sizes(strip)[0]).all()
            if lines.any() and is_plain and has_columns and roles[lines, BlockRole.TABLE].mean() > 0.3:
                found |= inside
    return found


def _covered(two: Floats, text: Floats) -> float:
    """The length of the running text that the rectangle around both would take in."""
    newly = (share_inside(text, around(two)[None])[:, 0] > 0.3) & (share_inside(text, two).max(1) < 0.3)
    return float(sizes(text[newly])[:, 0].sum())


def _are_two(two: Floats, tabular: Floats, captions: Floats, rules: Floats, unit: float) -> bool:
    """A table and a figure, two with a caption each, or two tables that a rule each closes."""
    if (sizes(two) < 7 * unit).any():
        return False
    beside = (overlaps(captions, two, 0) > 0) & (overlaps(captions, two, 1) > -7 * unit)
    facing = np.array([two[:, 3].min(), two[:, 1].max()])
    ruled = (np.abs(rules[:, 1, None] - facing) < unit).any(0).all() and facing[1] - facing[0] > 1.5 * unit
    return bool(
        tabular.prod() < -0.5 or (beside.any(0).all() and not beside.all(1).any()) or (ruled and tabular.min() > 0)
    )
