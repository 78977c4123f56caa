"""Writing files so that they are either wholly new or wholly as they were."""

import contextlib
import errno
import os
import shutil
import uuid
from collections.abc import Mapping
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        path.write_bytes(data)
    else:
        _replace_all({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """The files of a set, in folders that may not exist yet. Those that would not change are not touched."""
    changed = {path: data for path, data in files.items() if not (path.is_file() and path.read_bytes() == data)}
    missing = sorted({folder for path in changed for folder in path.parents if not folder.exists()})
    try:
        for folder in missing:
            folder.mkdir()
        _replace_all(changed)
    except OSError:
        for folder in reversed(missing):
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise


def _replace_all(files: Mapping[Path, bytes]) -> None:
    """No file is replaced until the new contents of every one are on the disk."""
    drafts = {}
    try:
        for path, data in files.items():
            path = path.resolve()  # write through a link rather than over it
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, f"{path.name} is a folder")
            if path.exists() and not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, "the file is read-only")
            draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
            with draft.open("xb") as file:
                drafts[draft] = path
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
        for draft, path in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
