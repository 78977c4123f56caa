"""Trains the composer: the reader, which finds the elements in a text, and the placer, which is SR-BERT."""
