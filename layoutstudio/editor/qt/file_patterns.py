"""The filter of the file choosers that open layouts."""

from layoutstudio import formats

PATTERNS = f"Layouts and pictures ({' '.join(f'*{suffix}' for suffix in formats.SUFFIXES)});;All files (*)"
