"""Exact clean-up of sampled boxes: removing collisions, and snapping."""
