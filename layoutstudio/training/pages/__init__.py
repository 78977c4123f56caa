"""Trains the priors of `engine/pictures` on documents that it makes up."""
