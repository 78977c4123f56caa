"""Floorplans as rooms, walls and openings: their geometry, edits and faults. No model is involved."""
