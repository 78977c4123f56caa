"""Describes atoms, and pairs of neighbouring lines, by how their ink looks and where they lie.

Lengths are in x-heights of the body text, so that resolution and page size make little difference.
"""

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.tokens import Floats

from .atoms import AtomKind, Atoms
from .rectangles import around, groups, share_inside

Features = dict[str, Floats]  # by name, a value for each row
FAR = 200  # x-heights; stands for "there is none"
_STYLE = ("size", "ascent", "weight", "first_weight", "darkness", "density", "colourfulness", "slant", "fixed_pitch")
_MARKER = ("first_width", "first_height", "first_lift", "first_fill", "first_space", "first_stop", "hang", "indent")


def matrix(features: Features) -> Floats:
    return np.stack(list(features.values()), 1).astype(np.float32).clip(-FAR, FAR)


def atom_features(atoms: Atoms) -> Features:
    return _looks(atoms) | _place(atoms) | _neighbourhood(atoms) | _surroundings(atoms)


def _looks(atoms: Atoms) -> Features:
    measured, unit = atoms.measured, atoms.unit
    own = np.maximum(measured("x_height"), 1)
    stroke = np.maximum(measured("stroke"), 0.1)
    in_own_size = ("widest_space", "usual_space", "first_stop", "last_stop", *_MARKER[:3], "first_space")
    return {
        "kind": atoms.kinds.astype(float),
        "size": own / unit,
        "ascent": measured("ascent") / max(atoms.usual(measured("ascent"), unit), 1),
        "weight": stroke / atoms.usual(stroke, 1),
        "first_weight": measured("first_stroke") / atoms.usual(stroke, 1),
        "last_weight": measured("last_stroke") / atoms.usual(stroke, 1),
        "own_weight": stroke / own / atoms.usual(stroke / own, 1),
        "darkness": measured("darkness") - atoms.usual(measured("darkness"), 0),
        "density": measured("density") / max(atoms.usual(measured("density"), 1), 0.01),
        "tint": atoms.tints.max(1),
        "marker_space": (measured("first_space") - measured("usual_space")) / own,
        **{name: measured(name) for name in ("colourfulness", "slant", "fixed_pitch", "words", "first_fill")},
        **{name: measured(name) / own for name in in_own_size},
    }


def _place(atoms: Atoms) -> Features:
    (left, top, right, bottom), (width, height), unit = atoms.edges.T, atoms.page, atoms.unit
    start, end = atoms.columns.T
    content = atoms.kinds != AtomKind.RULE
    return {
        "width": (right - left) / unit,
        "own_width": (right - left) / np.maximum(atoms.measured("x_height"), 0.5 * unit),
        "height": (bottom - top) / unit,
        "page_width": (right - left) / width,
        "column_width": (end - start) / width,
        "filled": (right - left) / np.maximum(end - start, 1),
        "indent": (left - start) / unit,
        "shortfall": (end - right) / unit,
        "off_centre": np.abs(left + right - start - end) / 2 / unit,
        "off_page_centre": np.abs((left + right) / 2 / width - 0.5),
        "top": top / height,
        "page_height": (bottom - top) / height,
        "bottom": 1 - bottom / height,
        "side_margin": np.minimum(left, width - right) / width,
        "atoms_above": np.searchsorted(np.sort(bottom[content]), top).clip(0, 12).astype(float),
        "atoms_below": np.searchsorted(np.sort(-top[content]), -bottom).clip(0, 12).astype(float),
    }


def _pitch(atoms: Atoms) -> float:
    """The distance between the baselines of the body text."""
    below, baseline = atoms.neighbours["below"][0], atoms.measured("baseline")
    steps = (baseline[below] - baseline)[atoms.is_line & (below >= 0)]
    widths = sizes(atoms.edges)[atoms.is_line & (below >= 0), 0]
    usual = np.quantile(steps, 0.35, weights=widths**2, method="inverted_cdf") if len(steps) else np.inf
    return float(np.clip(usual, 1.8 * atoms.unit, 4.5 * atoms.unit))


def _neighbourhood(atoms: Atoms) -> Features:
    (left, _, right, _), unit, pitch = atoms.edges.T, atoms.unit, _pitch(atoms)
    baseline = np.where(atoms.is_line, atoms.measured("baseline"), atoms.edges[:, 3])
    second_word = left + atoms.measured("first_width") + atoms.measured("first_space")
    found: Features = {}
    for side, (other, gap) in atoms.neighbours.items():
        values = {"gap": gap / unit, "width": (right - left)[other] / unit}
        if side in ("above", "below"):
            values |= {
                "step": np.abs(baseline[other] - baseline) / pitch,
                "left": (left[other] - left) / unit,
                "right": (right[other] - right) / unit,
                "same_marker": np.abs(second_word[other] - second_word) / unit,
            }
        found |= {f"{side}_{name}": np.where(other >= 0, value, FAR) for name, value in values.items()}
    below = atoms.neighbours["below"][0]
    near, lines = atoms.down > -15 * unit, atoms.is_line
    marked_alike = (np.abs(second_word[:, None] - second_word) < 0.3 * unit) & (
        np.abs(atoms.measured("first_width")[:, None] - atoms.measured("first_width")) < 0.3 * unit
    )
    in_row = (atoms.down > 0) & lines
    return found | {
        "hang": np.where(below >= 0, np.abs(left[below] - second_word) / unit, FAR),
        "marked_alike": (marked_alike & lines & (atoms.down > -40 * unit)).sum(1),
        "in_row": in_row.sum(1),
        "short_in_row": (in_row & (right - left < 25 * unit)).sum(1),
        "left_aligned": ((np.abs(left[:, None] - left) < 0.5 * unit) & near & lines).sum(1),
        "right_aligned": ((np.abs(right[:, None] - right) < 0.5 * unit) & near & lines).sum(1),
        "long_near": ((atoms.across > 0) & near & lines & (right - left > 40 * unit)).sum(1),
        "short_near": ((atoms.across > -20 * unit) & near & lines & (right - left < 20 * unit)).sum(1),
    }


def _surroundings(atoms: Atoms) -> Features:
    """How each atom lies to the rules, graphics and panels."""
    (width, height), unit = sizes(atoms.edges).T, atoms.unit
    rules = atoms.kinds == AtomKind.RULE
    inside = share_inside(atoms.edges, atoms.edges) * ~np.eye(len(atoms), dtype=bool)
    distance = np.hypot(np.minimum(atoms.across, 0), np.minimum(atoms.down, 0)) / unit + FAR * np.eye(len(atoms))
    kinds = {
        "rule": rules & (width > height),
        "upright": rules & (width <= height),
        "graphic": atoms.kinds == AtomKind.GRAPHIC,
        "panel": atoms.kinds == AtomKind.PANEL,
    }
    found: Features = {}
    for name, among in kinds.items():
        found[f"to_{name}"] = distance[:, among].min(1, initial=FAR)
        found[f"{name}s_near"] = (distance[:, among] < 15).sum(1)
        found[f"in_{name}"] = inside[:, among].max(1, initial=0)
        for side in ("left", "right") if name == "upright" else ("above", "below"):
            other, gap = atoms.nearest(side, among)
            found[f"{name}_{side}"] = np.minimum(gap / unit, FAR)
            found[f"{name}_{side}_width"] = np.where(other >= 0, width[other] / atoms.page[0], 0)
    holds = inside.T[:, atoms.is_line] > 0.8
    return found | {
        "rules_match": np.abs(found["rule_above_width"] - found["rule_below_width"]),
        "rules_held": (inside.T[:, rules] > 0.8).sum(1),
        "lines_held": holds.sum(1),
        "text_held": holds @ (width * height)[atoms.is_line] / (width * height),
    }


def pair_features(atoms: Atoms, described: Features) -> Features:
    first, second, sideways = atoms.pairs.T
    unit, baseline = atoms.unit, atoms.measured("baseline")
    shift = (atoms.edges[second] - atoms.edges[first]) / unit
    step = (baseline[second] - baseline[first]) / _pitch(atoms)
    gap = -np.where(sideways, atoms.across[first, second], atoms.down[first, second]) / unit
    room = np.maximum(described["shortfall"][first], shift[:, 2])
    return {
        "sideways": sideways.astype(float),
        "gap": gap,
        "step": step,
        "step_in_size": step / np.minimum(described["size"][first], described["size"][second]),
        "step_over_last": step / np.maximum(described["above_step"][first], 0.1),
        "step_over_next": step / np.maximum(described["below_step"][second], 0.1),
        "column_shift": (atoms.columns[second, 0] - atoms.columns[first, 1]) / unit,
        "left_shift": shift[:, 0],
        "right_shift": shift[:, 2],
        "centre_shift": np.abs(shift[:, 0] + shift[:, 2]) / 2,
        "word_would_fit": room - atoms.measured("first_width")[second] / unit,
        "rule_between": (described["rule_below"][first] < gap).astype(float),
        "panel_between": (np.minimum(described["panel_below"][first], described["panel_above"][second]) < gap) * 1.0,
        **{f"{name}_change": described[name][second] - described[name][first] for name in (*_STYLE, "tint")},
        **{f"first.{name}": values[first] for name, values in described.items()},
        **{f"second.{name}": values[second] for name, values in described.items()},
    }


def role_features(atoms: Atoms, described: Features, joined: Floats, next_item: Floats) -> Features:
    """An atom's own features, and those of the paragraph that the chances of its links put it in."""
    averaged = (*_STYLE, "own_width", "filled", "short_in_row", "widest_space", "to_graphic", "to_rule")
    leading = (*_MARKER, "first_weight", "marked_alike", "above_step", "rule_above", "graphic_above", "atoms_above")
    closing = ("below_step", "below_left", "rule_below", "graphic_below", "last_stop", "atoms_below")
    names = [
        f"{how}.{name}" for how, some in (("mean", averaged), ("first", leading), ("last", closing)) for name in some
    ]
    found = {name: np.zeros(len(atoms)) for name in (*names, "lines", "block_width", "block_height", "item")}
    item = np.zeros(len(atoms))
    np.maximum.at(item, atoms.pairs[:, :2], next_item[:, None])
    width = sizes(atoms.edges)[:, 0]
    for members in groups(len(atoms), atoms.pairs[joined > 0.5, :2]):
        for name in averaged:
            found[f"mean.{name}"][members] = described[name][members] @ width[members] / width[members].sum()
        for name in leading:
            found[f"first.{name}"][members] = described[name][members[0]]
        for name in closing:
            found[f"last.{name}"][members] = described[name][members[-1]]
        found["lines"][members], found["item"][members] = len(members), item[members].max()
        found["block_width"][members], found["block_height"][members] = sizes(around(atoms.edges[members])) / atoms.unit
    return described | found
