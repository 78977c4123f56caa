"""Reading and writing layouts: one module a format, behind the table in `table.py`. `docs/files.md` describes them."""

from .folders import layout_files
from .io.encodings import NeedsEncoding
from .io.job import Job, NeedsScale, errors_naming
from .io.pictures import picture_size
from .native.roundtrip import detached
from .on_disk import LabelledFolder, WatchedFiles, watched_files
from .reading import Loaded, load, read, read_with_places, stream
from .table import FORMATS, SUFFIXES, Format
from .writing import check_writable, png_bytes, save, svg_bytes, write, write_bytes

__all__ = [
    "FORMATS",
    "SUFFIXES",
    "Format",
    "Job",
    "LabelledFolder",
    "Loaded",
    "NeedsEncoding",
    "NeedsScale",
    "WatchedFiles",
    "check_writable",
    "detached",
    "errors_naming",
    "layout_files",
    "load",
    "picture_size",
    "png_bytes",
    "read",
    "read_with_places",
    "save",
    "stream",
    "svg_bytes",
    "watched_files",
    "write",
    "write_bytes",
]
