"""Reading and writing layouts: one module a format, behind one table."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..layout.errors import LayoutError
from ..layout.model import Layout
from . import native
from .atomic import write_atomically


class Format(NamedTuple):
    suffix: str
    read: Callable[[Path], Iterator[tuple[int | None, Layout]]]  # each layout with its line, where it has one
    write: Callable[[Iterable[Layout]], bytes]
    single: bool = False  # it holds exactly one layout


JSON_LINES = Format(".jsonl", native.read_lines, native.write_lines)
FORMATS = (
    Format(".json", native.read_one, native.write_one, single=True),
    JSON_LINES,
    Format(".jsonl.gz", native.read_lines, native.write_gzipped_lines),
)
SUFFIXES = tuple(known.suffix for known in FORMATS)


def format_of(path: Path) -> Format:
    for candidate in FORMATS:
        if path.name.lower().endswith(candidate.suffix):
            return candidate
    if path.exists() and not path.is_file() and not path.is_dir():  # a pipe has no name to go by
        return JSON_LINES
    raise LayoutError(f"the name must end in {', '.join(SUFFIXES)}")


@contextlib.contextmanager
def blaming(place: object) -> Iterator[None]:
    """Turns whatever goes wrong with a file into one line that starts with the file."""
    try:
        yield
    except LayoutError as error:
        raise LayoutError(f"{place}: {error}") from error
    except UnicodeDecodeError as error:
        raise LayoutError(f"{place}: the text is not UTF-8; save it again in that encoding") from error
    except OSError as error:
        raise LayoutError(f"{place}: {error.strerror or error}") from error


def read_with_places(path: Path) -> Iterator[tuple[str, Layout]]:
    """Each layout of a file, with the words that locate it in a message."""
    with blaming(path):
        path.stat()  # a missing file is reported as missing, whatever its name
        for line, layout in format_of(path).read(path):
            yield (f"{path}: line {line}" if line else str(path)), layout


def read(path: str | os.PathLike[str]) -> list[Layout]:
    """Every layout in a file."""
    return [layout for _, layout in read_with_places(Path(path))]


def check_writable(path: Path, count: int) -> None:
    """Refuses a target that could not take this many layouts, before any work is spent on them."""
    with blaming(f"{path}: cannot be written"):
        if format_of(path).single and count != 1:
            raise LayoutError(f"a {path.suffix} file holds one layout, not {count}; use .jsonl")
        if not path.parent.is_dir():
            raise LayoutError("its folder does not exist")


def write(path: str | os.PathLike[str], layouts: Layout | Iterable[Layout]) -> None:
    """Writes layouts in the format that the name asks for. A failure leaves an existing file as it was."""
    path, layouts = Path(path), [layouts] if isinstance(layouts, Layout) else list(layouts)
    check_writable(path, len(layouts))
    write_bytes(path, format_of(path).write(layouts))


def write_bytes(path: Path, data: bytes) -> None:
    with blaming(f"{path}: cannot be written"):
        write_atomically(path, data)
