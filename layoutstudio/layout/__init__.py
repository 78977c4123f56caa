"""Layouts, kits, geometry, edits and history: plain data with no models and no Qt."""
