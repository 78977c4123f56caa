"""Lays a design out for another width, by rules over the rows, columns and grids that are read from it."""

from .resizer import Resized, Resizer, resize

__all__ = ["Resized", "Resizer", "resize"]
