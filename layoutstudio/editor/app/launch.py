"""Starts the editor."""

import ctypes
import importlib
import os
import signal
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from layoutstudio.layout.errors import LayoutError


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


def launch(files: Sequence[Path], encoding: str | None = None) -> int:
    check_display()
    try:
        from PySide6.QtCore import Qt, QTimer
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise LayoutError(
            f"Qt could not be loaded ({error}); the README lists the system packages that it needs"
        ) from error

    from .application import Application

    app = QApplication(sys.argv[:1], applicationName="Layout Studio")
    app.setDesktopFileName("layoutstudio")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = Application()
    window = application.window

    def begin() -> None:
        from layoutstudio.editor.core.failures import explain, start_log

        def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
            studio.say(explain(error, "Something went wrong"))

        start_log()
        try:
            studio = application.studio
        except BaseException:
            app.exit(1)
            raise
        sys.excepthook = report
        studio.files.offer_recovery()
        for file in files:
            studio.files.open(file, encoding)

    def load() -> None:
        try:
            importlib.import_module(".studio", __package__)
        finally:
            window.posted.emit(begin)

    loader = threading.Thread(target=load, name="loader", daemon=True)
    window.painted.connect(lambda: QTimer.singleShot(0, loader.start), Qt.ConnectionType.SingleShotConnection)
    window.show()
    status = app.exec()
    if loader.is_alive() or (application.has_studio and not application.studio.stop_workers(timeout=1)):
        # It is inside a call that cannot be interrupted. Nothing of its is wanted, and a normal exit could crash it.
        os._exit(status)
    return status
