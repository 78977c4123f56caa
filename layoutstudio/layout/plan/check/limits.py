"""The limits that the check and the search for a fit share, in metres. Those of each type of room are in its table."""

import math

from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.brief import SIDES

MAX_HALL_SHARE = 0.15  # of the floor
HALL_ALLOWANCE = 6  # square metres that the halls of even a small home may take
MAX_ASPECT = 2.6  # of a room that is lived in
SHAFT_REACH = 5  # from a bathroom or kitchen: about the longest branch drain that needs no vent of its own


def side_direction(side: str, layout: Layout) -> tuple[float, float]:
    """Where a compass side lies on the page."""
    angle = math.radians(45 * SIDES.index(side) + (layout.north or 0))
    return math.sin(angle), -math.cos(angle)
