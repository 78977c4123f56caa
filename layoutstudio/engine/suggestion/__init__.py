"""Suggests the next element or block of a design that is being drawn."""
