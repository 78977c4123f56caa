"""Draws the parts of the `screen` kit in true pixels, in one calm style: greys, one accent and round corners."""
