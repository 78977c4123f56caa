"""Writing files so that they are either wholly new or wholly as they were."""

import contextlib
import errno
import os
import platform
import re
import shutil
import tempfile
import time
import uuid
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

Data = bytes | Iterable[bytes]
ABANDONED_AFTER = 3600  # seconds, for a draft whose writer is on another machine
_MACHINE = f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"
_DRAFT = re.compile(r"\.[0-9a-f]{32}(?:-([0-9a-f]{8})-(\d{1,9}))?\.tmp")  # release 0.1 named no machine and process


def write_atomically(path: Path, data: Data) -> None:
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with tempfile.TemporaryFile() as whole:
            whole.writelines([data] if isinstance(data, bytes) else data)
            whole.seek(0)
            with path.open("wb") as pipe:
                shutil.copyfileobj(whole, pipe)
    else:
        remove_abandoned_drafts([path.resolve().parent])
        _replace_all({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """The files of a set, in their order, in folders that may not exist yet. Those that would not change stay."""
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


def _replace_all(files: Mapping[Path, Data]) -> None:
    """No file is replaced until the new contents of every one are on the disk."""
    drafts = {}
    try:
        for path, data in files.items():
            path = path.resolve()  # write through a link rather than over it
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, f"{path.name} is a folder")
            if path.exists() and not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, "the file is read-only")
            draft = path.with_name(f".{uuid.uuid4().hex}-{_MACHINE}-{os.getpid()}.tmp")
            with draft.open("xb") as file:
                drafts[draft] = path
                file.writelines([data] if isinstance(data, bytes) else data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
        for draft, path in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def remove_abandoned_drafts(folders: Iterable[Path]) -> None:
    """Those that a killed save left. Another program's files, and a save that is under way, are not touched."""
    for folder in set(folders):
        for draft in folder.glob(".*.tmp"):
            with contextlib.suppress(OSError):
                if _is_abandoned(draft):
                    draft.unlink()


def _is_abandoned(draft: Path) -> bool:
    import psutil

    if not (named := _DRAFT.fullmatch(draft.name)):
        return False
    if named[1] == _MACHINE:
        return not psutil.pid_exists(int(named[2]))
    return time.time() - draft.stat().st_mtime > ABANDONED_AFTER
