"""LACE: completing, arranging, refining and labelling with the diffusion generator."""
