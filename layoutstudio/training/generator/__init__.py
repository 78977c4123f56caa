"""The generator, after LACE (Chen et al. 2024)."""
