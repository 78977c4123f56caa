"""The matcher, after LayoutGMN (Patil et al. 2021)."""
