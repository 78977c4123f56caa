"""The training data of the screen kit: crops of real pages, and synthetic screens of common patterns."""
