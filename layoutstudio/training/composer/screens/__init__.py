"""Trains the `screen` kit's composer, on open data only."""
