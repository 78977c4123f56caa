"""Measures and wraps text in the shipped font, without Qt."""
