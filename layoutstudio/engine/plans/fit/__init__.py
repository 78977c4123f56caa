"""Test fits: a search for plans that meet a brief's hard constraints, starting from the generator's samples."""
