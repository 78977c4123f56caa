"""The inspector: a section for each thing that applies to the selection, or to the page."""

from .inspector import Inspector

__all__ = ["Inspector"]
