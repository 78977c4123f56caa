"""Starts the editor."""

import ctypes
import os
import signal
import sys
from pathlib import Path
from types import TracebackType

from ..layout.errors import LayoutError


def check_display() -> None:
    """Qt aborts the process when it cannot open a display, so this has to be known before it tries."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or (platform and not platform.startswith("xcb")):
        return
    if os.environ.get("WAYLAND_DISPLAY") and not platform:
        return
    if not os.environ.get("DISPLAY"):
        raise LayoutError(
            "the editor needs a display, and DISPLAY is not set; `layoutstudio --help` lists the verbs that need none"
        )
    try:
        ctypes.CDLL("libxcb-cursor.so.0")
    except OSError as error:
        raise LayoutError(
            "Qt needs libxcb-cursor0 (xcb-util-cursor on Fedora and Arch): sudo apt install libxcb-cursor0"
        ) from error


def launch(file: Path | None) -> int:
    check_display()
    try:
        from PySide6.QtCore import QTimer
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise LayoutError(
            f"Qt could not be loaded ({error}); the README lists the system packages that it needs"
        ) from error

    from .theme import apply_theme
    from .window import Window

    app = QApplication(sys.argv[:1], applicationName="Layout Studio")
    apply_theme(app)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(0.0003)  # by default, a frame could wait 5 ms for the worker's Python, many times over
    window = Window()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, LayoutError):
            window.canvas.say(error.sentence)
        else:
            sys.__excepthook__(kind, error, trace)
            window.canvas.say(f"Something went wrong ({error!r}). Your layout is still here.")

    sys.excepthook = report
    window.show()
    if file:
        QTimer.singleShot(0, window, lambda: window.files.open(file))
    status = app.exec()
    if not window.stop_workers(patience=1):
        # It is inside a call that cannot be interrupted. Nothing of its is wanted, and a normal exit could crash it.
        os._exit(status)
    return status
