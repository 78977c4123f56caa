"""Reading and writing layouts: one module a format, behind the table in `table.py`. `docs/files.md` describes them."""

from .carried import detached
from .folders import layout_files
from .job import Job, NeedsScale, blaming
from .pictures import picture_size
from .reading import Loaded, load, read, read_with_places
from .table import FORMATS, SUFFIXES, Format
from .writing import check_writable, png_bytes, save, svg_bytes, write, write_bytes

__all__ = [
    "FORMATS",
    "SUFFIXES",
    "Format",
    "Job",
    "Loaded",
    "NeedsScale",
    "blaming",
    "check_writable",
    "detached",
    "layout_files",
    "load",
    "picture_size",
    "png_bytes",
    "read",
    "read_with_places",
    "save",
    "svg_bytes",
    "write",
    "write_bytes",
]
