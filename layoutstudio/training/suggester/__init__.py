"""Trains the models behind `suggest`: the next-element networks and the rankers."""
