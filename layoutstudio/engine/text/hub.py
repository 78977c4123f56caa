"""Downloads from the Hugging Face hub, by running this file as a process of its own.

Once imported, the hub's client holds 30 MB for good, and it retries for minutes where a network swallows requests. A
process gives the memory back, and can be ended.
"""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

CONNECT_TIMEOUT = 20  # seconds without a first byte
POLL = 0.1  # seconds


def download(
    repository: str, revision: str, cache: Path, names: Sequence[str], progress: Callable[[int], None]
) -> None:
    """`progress` hears how many bytes have come, and may raise to stop it. A failure is an OSError with the cause."""
    received, causes, waited = [0], list[str](), 0.0

    def listen(lines: Iterable[str]) -> None:
        for line in map(str.strip, lines):
            if line.isdigit():
                received[0] += int(line)
            elif line:
                causes.append(line)

    command = [sys.executable, "-P", __file__, repository, revision, str(cache), *names]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:
        listener = threading.Thread(target=listen, args=[child.stdout], daemon=True)
        listener.start()
        try:
            while listener.is_alive() and (received[0] or waited < CONNECT_TIMEOUT):
                progress(received[0])
                listener.join(POLL)
                waited += POLL
        finally:
            if listener.is_alive():
                child.kill()
                listener.join()
    if child.returncode:
        raise OSError(causes[-1] if causes else "no connection")


def _fetch(repository: str, revision: str, cache: str, *names: str) -> None:
    """Prints the size of each piece that arrives, and the cause of a failure if the system gives one."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import tqdm

    class ByteReporter(tqdm):
        """A progress bar that only prints the size of each piece."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            print(int(n or 0), flush=True)

    try:
        for name in names:
            hf_hub_download(repository, name, revision=revision, cache_dir=cache, tqdm_class=ByteReporter)
    except OSError as error:
        print(error.strerror or "")
        raise


if __name__ == "__main__":
    _fetch(*sys.argv[1:])
