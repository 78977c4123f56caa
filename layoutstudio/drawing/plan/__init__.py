"""Draws plans: walls, openings, furniture, captions and dimensions, and sheets to print."""
