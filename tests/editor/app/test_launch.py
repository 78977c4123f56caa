"""Starting and quitting, in a process of its own."""

import ctypes
import os
import subprocess
import sys

import pytest

from layoutstudio import LayoutError
from layoutstudio.editor.app.launch import check_display
from tests.samples import SIGN_IN

QUIT_SOON = """
import sys, threading, time
from layoutstudio.cli import main
from layoutstudio.editor.app.files import Files
from layoutstudio.engine.generation.generator import Generator

entered, original = threading.Event(), getattr(Generator, "{slow}")
def slow(*arguments):
    entered.set()
    time.sleep({seconds})
    return original(*arguments)
setattr(Generator, "{slow}", slow)

def open_work_and_quit(files, path, encoding, open=Files.open):
    open(files, path, encoding)
    frame = files._frame
    studio = frame.may_close.__self__
    studio.assistant.complete(studio.document.layout.canvas)
    studio.commands.copy()
    entered.wait()
    print(frame.windowTitle(), "torch" in sys.modules, flush=True)
    frame.close()
Files.open = open_work_and_quit
main()
"""


@pytest.mark.parametrize(("slow", "seconds"), [("sample", 0), ("sample", 600), ("__init__", 600)])
def test_quitting_in_mid_inference_or_mid_load_is_clean(slow, seconds):
    command = [sys.executable, "-c", QUIT_SOON.format(slow=slow, seconds=seconds), SIGN_IN]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=120, env={**os.environ, "PYTHONUTF8": "1"}
    )
    assert (done.returncode, done.stdout) == (0, "sign-in.json[*] — Layout Studio False\n")
    assert "QThread" not in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="X11 only")
@pytest.mark.parametrize(("display", "cause"), [(":0", "libxcb-cursor0"), ("", "needs a display")])
def test_what_would_abort_qt_is_said_first(monkeypatch, display, cause):
    def missing(name):
        raise OSError(name)

    monkeypatch.setattr(ctypes, "CDLL", missing)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    check_display()
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", display)
    with pytest.raises(LayoutError, match=cause):
        check_display()
