"""Paper sizes, and what the user chooses of a printed plan."""

from typing import NamedTuple

PAPERS = {"A4": (210, 297), "A3": (297, 420), "A2": (420, 594), "A1": (594, 841), "A0": (841, 1189)}  # millimetres
MARGIN = 10
MOST_PER_SHEET = 6


class SheetSettings(NamedTuple):
    """The paper, scale and title of a plan's printed sheets. Those that are not set are chosen to fit."""

    paper: str | None = None
    title: str = ""
    per_sheet: int = 1  # plans side by side, as options
