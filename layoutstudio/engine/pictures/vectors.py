"""Places links, regions and blocks in spaces where near ones are probably labelled alike."""

from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.tokens import Flags, Floats, Ints

from .analysis import PageAnalysis
from .atoms import AtomKind
from .priors import BlockRole
from .rectangles import around
from .regions import mean_roles

ROLE_WEIGHT = 2.0


def link_vectors(page: PageAnalysis) -> Floats:
    """[P, F] for each pair of neighbouring lines."""
    (first, second, _), paired, own = page.pairs.T, page.pair_features, page.features
    return np.column_stack(
        [
            2 * page.links,
            1.5 * page.roles[first],
            1.5 * page.roles[second],
            4 * paired["sideways"],
            paired["sideways"] * np.log(paired["gap"].clip(2, 100)),  # the parts of a footer, or its two ends
            5 * np.log(paired["step"].clip(0.5, 6)),
            0.4 * paired["left_shift"].clip(-4, 4),
            np.tanh(paired["word_would_fit"] / 4) / 2,
            3 * paired["size_change"].clip(-0.5, 0.5),
            3 * paired["weight_change"].clip(-0.5, 0.5),
            2 * paired["rule_between"],
            2 * paired["panel_between"],
            2 * own["in_panel"][first],
            2 * own["in_panel"][second],
        ]
    )


def block_roles(page: PageAnalysis, blocks: Sequence[Ints]) -> Floats:
    """[B, BlockRole]"""
    rows = [mean_roles(page.atoms.edges[members], page.roles[members]) for members in blocks]
    return np.array(rows).reshape(-1, len(BlockRole))


def block_vectors(page: PageAnalysis, blocks: Sequence[Ints]) -> Floats:
    """[B, F] for each set of atoms."""
    looks = np.array([_looks(page, members) for members in blocks]).reshape(len(blocks), len(_WEIGHTS))
    return np.hstack([ROLE_WEIGHT * block_roles(page, blocks), looks * list(_WEIGHTS.values())])


_WEIGHTS = {
    "x_height": 4.0,
    "ascent": 4.0,
    "stroke": 4.0,
    "darkness": 2.0,
    "density": 3.0,  # low along the dots of a table of contents
    "colourfulness": 3.0,
    "warmth": 3.0,
    "slant": 5.0,
    "fixed_pitch": 1.0,
    "font_size": 5.0,
    "bold": 1.0,
    "leader": 3.0,
    "first_weight": 1.0,
    "red_tint": 10.0,
    "green_tint": 10.0,
    "blue_tint": 10.0,
    "panel": 1.5,
    "text": 2.0,
    "lines": 0.4,
    "width": 0.5,
    "drawn_size": 0.8,
    "indent": 0.15,
    "centred": 0.7,
    "top": 2.0,
    "bottom": 2.0,
    "margin_place": 3.0,
}


def _looks(page: PageAnalysis, members: Ints) -> list[float]:
    """Sizes are taken against the page, since a page of code or a title page has no body text to go by."""
    atoms, own = page.atoms, page.features
    (left, top, right, bottom), (width, height) = around(atoms.edges[members]), atoms.page
    lines = members[atoms.is_line[members]]
    weights = sizes(atoms.edges[lines])[:, 0]
    # The lettering of a figure or a table says little about its class.
    lettering = 1 - mean_roles(atoms.edges[members], page.roles[members])[[BlockRole.TABLE, BlockRole.FIGURE]].sum()

    def mean(values: Floats | Flags) -> float:
        return lettering * float(values[lines] @ weights / weights.sum()) if len(lines) else 0.0

    def scale(name: str, usual: float) -> float:
        return mean(np.log(np.maximum(atoms.measured(name), 0.5) / (usual * max(atoms.page))))

    at_top, at_bottom = np.clip(1.5 - np.array([bottom, height - top]) / height / 0.09, 0, 1)
    found = {
        "x_height": scale("x_height", 0.006),
        "ascent": scale("ascent", 0.009),
        "stroke": scale("stroke", 0.002),
        **{name: mean(atoms.measured(name)) for name in ("darkness", "colourfulness", "warmth", "slant")},
        **{name: mean(own[name]) for name in ("fixed_pitch", "font_size", "bold", "leader")},
        "density": mean(np.log(atoms.measured("density").clip(0.05) / 0.35)),
        "first_weight": lettering * min(own["first_weight"][members[0]], 2),
        **{f"{name}_tint": mean(atoms.tints[:, i].clip(0, 0.25)) for i, name in enumerate(("red", "green", "blue"))},
        "panel": lettering * max((atoms.kinds[members] == AtomKind.PANEL).max(), own["in_panel"][members].max()),
        "text": float(len(lines) > 0),
        "lines": lettering * np.log(np.clip(len(lines), 1, 5)),
        "width": np.log((right - left) / width),
        "drawn_size": (1 - lettering) * np.log(np.clip((right - left) * (bottom - top) / (width * height), 1e-3, 0.05)),
        "indent": np.clip(own["indent"][members].min(), 0, 8),
        "centred": mean((own["off_centre"] < 1.5) * (own["indent"] > 3)),
        "top": at_top,
        "bottom": at_bottom,
        "margin_place": max(at_top, at_bottom) * abs((left + right) / 2 / width - 0.5),
    }
    return [found[name] for name in _WEIGHTS]
