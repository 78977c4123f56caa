"""Layout Studio's own format, and the part of it that is embedded in other formats."""
