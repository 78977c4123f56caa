"""Finds and labels the blocks in the picture of a page. `docs/detection.md` describes the steps.

SciPy is imported as a whole, so that its slow submodules load on first use and not while the editor starts.
"""
