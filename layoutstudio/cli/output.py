"""Turns a failure to write to standard output into a LayoutError, whoever is printing."""

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import IO, Any

from layoutstudio.layout.errors import LayoutError


class CheckedStream:
    """A stream whose failures are LayoutErrors. Typer and Rich would take a broken pipe's OSError and say nothing."""

    def __init__(self, stream: IO[Any]) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._stream, name)
        return CheckedStream(found) if name == "buffer" else found

    def write(self, data: str | bytes) -> int:
        with self._checked():
            written = self._stream.write(data)
            while written < len(data):  # an unbuffered stream takes what fits, and fails only on the rest
                written += self._stream.write(data[written:])
        return written

    def flush(self) -> None:
        with self._checked():
            self._stream.flush()

    @contextlib.contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())  # or Python's last flush fails again
            cause = "its reader has closed it" if isinstance(error, BrokenPipeError) else error.strerror
            raise LayoutError(f"could not write to standard output: {cause}") from error


@contextlib.contextmanager
def checked_output() -> Iterator[None]:
    # Python has no stream for a closed descriptor. One that is open for reading fails in the same way.
    stream: Any = CheckedStream(sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w"))
    with contextlib.redirect_stdout(stream):
        try:
            yield
        finally:
            stream.flush()
