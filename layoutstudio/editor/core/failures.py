"""What becomes of an exception: a sentence for the user, and the details in the log."""

import contextlib
import logging
from pathlib import Path

from psygnal import EmitLoopError

from layoutstudio.layout import paths
from layoutstudio.layout.errors import LayoutError, ModelError

log = logging.getLogger("layoutstudio")
LOG_BYTES = 1_000_000


def log_file() -> Path:
    return paths.home() / "layoutstudio.log"


def start_log() -> None:
    from logging.handlers import RotatingFileHandler

    with contextlib.suppress(OSError):  # a home that cannot be written to must not stop the editor
        log_file().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_file(), maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        log.addHandler(handler)
        log.setLevel(logging.INFO)


def explain(failure: BaseException, what: str = "The model failed") -> str:
    while isinstance(failure, EmitLoopError) and failure.__cause__:  # psygnal wraps what a listener raises
        failure = failure.__cause__
    if isinstance(failure, LayoutError) and not isinstance(failure, ModelError):
        return failure.sentence
    log.error(what, exc_info=failure)
    if isinstance(failure, ModelError):
        return failure.sentence
    return f"{what} ({str(failure)[:200] or type(failure).__name__}). Your work is still here. See {log_file()}"
