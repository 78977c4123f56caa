"""Completion by example: a gallery screen that resembles what the user drew is adapted to it, by exact code."""
