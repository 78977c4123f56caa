"""Makes a kit from a user's layouts: its labels and rules, its generator, and its folder. `job.py` is the whole."""
