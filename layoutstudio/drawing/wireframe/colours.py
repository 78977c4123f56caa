"""The wireframe style's colours and corner radii. The HTML export uses the same."""

import functools
from typing import NamedTuple

from layoutstudio.drawing.surface import WHITE, Ink

INK, BODY, MUTED, FAINT = "#171d29", "#3d4555", "#6b7484", "#9aa2b1"  # words, from headings to placeholders
OUTLINE, BORDER, FILL, WASH = "#c9cfd9", "#e1e5eb", "#e8ebf0", "#f5f6f9"  # fields; cards; pictures; backgrounds
ACCENT, ACCENT_WASH = "#2a66e8", "#e9f0fe"
CONTROL_RADIUS, CARD_RADIUS, DIALOG_RADIUS = 8, 12, 16


class WireframeColours(NamedTuple):
    """The inks that parts are drawn with."""

    ink: Ink
    body: Ink
    muted: Ink
    faint: Ink
    outline: Ink
    border: Ink
    fill: Ink
    wash: Ink
    accent: Ink  # for words and thin marks
    accent_wash: Ink
    solid: Ink  # for areas, such as a primary button
    on_solid: Ink
    paper: Ink
    is_ghost: bool = False


_GREYS = (INK, BODY, MUTED, FAINT, OUTLINE, BORDER, FILL, WASH)
NORMAL = WireframeColours._make([*map(Ink, (*_GREYS, ACCENT, ACCENT_WASH, ACCENT, WHITE, WHITE)), False])


@functools.cache
def ghost_colours(colour: str) -> WireframeColours:
    """Tints of one colour, which hide nothing behind them."""
    alphas = (0.9, 0.8, 0.7, 0.55, 0.45, 0.25, 0.09, 0.035, 0.85, 0.1, 0.25, 0.95, 0.02)
    return WireframeColours._make([*(Ink(colour, alpha) for alpha in alphas), True])
