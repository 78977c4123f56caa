"""Names that must be unique in a file, such as those of pages and components."""

import itertools
import re
from collections.abc import Collection


def unique_name(wanted: str, taken: Collection[str | None]) -> str:
    """`wanted` if it is free, or else with the next free number: "Cart", "Cart 2", "Cart 3"."""
    if wanted not in taken:
        return wanted
    numbered = re.fullmatch(r"(.*) ([0-9]{1,6})", wanted, re.DOTALL)
    stem, first = (numbered[1], int(numbered[2]) + 1) if numbered else (wanted, 2)
    return next(name for number in itertools.count(first) if (name := f"{stem} {number}") not in taken)
