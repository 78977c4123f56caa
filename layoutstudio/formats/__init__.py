"""Reading and writing layouts: one module a format, behind the table in `table.py`. `docs/files.md` describes them."""

from .exporting import export_layouts
from .folders import layout_files
from .io.encodings import NeedsEncoding
from .io.job import Job, NeedsScale, errors_naming
from .io.pictures import picture_size
from .native.review_file import has_review
from .native.roundtrip import detached
from .on_disk import LabelledFolder, WatchedFiles, watched_files
from .reading import Loaded, load, read, read_with_places, source_of, stream
from .table import FORMATS, SUFFIXES, Format, bare_name
from .writing import check_writable, png_bytes, save, save_review, svg_bytes, write, write_bytes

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
    "bare_name",
    "check_writable",
    "detached",
    "errors_naming",
    "export_layouts",
    "has_review",
    "layout_files",
    "load",
    "picture_size",
    "png_bytes",
    "read",
    "read_with_places",
    "save",
    "save_review",
    "source_of",
    "stream",
    "svg_bytes",
    "watched_files",
    "write",
    "write_bytes",
]
