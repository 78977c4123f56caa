"""Layout Studio: a layout editor that draws along with you.

The names below are the whole public API (`docs/reference.md`). Every submodule is internal and may change.
"""

import importlib
from typing import TYPE_CHECKING, Any

from .layout.errors import LayoutError
from .layout.geometry import Box
from .layout.model import Element, Layout

if TYPE_CHECKING:
    from .engine.verbs import arrange, compare, complete, compose, detect, furnish, label, refine, suggest, transfer
    from .formats import read, write
    from .layout.resizing import resize

__all__ = [
    "Box",
    "Element",
    "Layout",
    "LayoutError",
    "arrange",
    "compare",
    "complete",
    "compose",
    "detect",
    "furnish",
    "label",
    "read",
    "refine",
    "resize",
    "suggest",
    "transfer",
    "write",
]


def __getattr__(name: str) -> Any:
    # The editor's first window must not wait for these, nor numpy load before the command has set its thread count.
    if name in __all__:
        module = {"read": ".formats", "write": ".formats", "resize": ".layout.resizing"}.get(name, ".engine.verbs")
        return getattr(importlib.import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
