"""Stacks: containers that lay out their children as a row, a column or a grid."""

from .making import change_stack, make_stack, remove_stack, set_sizing, sizings_for
from .reflowing import lay_out, reflow
from .reordering import drop_index, drop_into, drop_line, shift_in_stack, sort_into_stacks

__all__ = [
    "change_stack",
    "drop_index",
    "drop_into",
    "drop_line",
    "lay_out",
    "make_stack",
    "reflow",
    "remove_stack",
    "set_sizing",
    "shift_in_stack",
    "sizings_for",
    "sort_into_stacks",
]
