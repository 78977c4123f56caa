"""Describing for the `screen` kit: a text becomes things, the things an outline, and the stacks lay that out."""
