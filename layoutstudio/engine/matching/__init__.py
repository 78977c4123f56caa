"""LayoutGMN: comparing layouts, transferring labels, and the library."""
