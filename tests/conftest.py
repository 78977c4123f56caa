import os
import shutil
import sys

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings
from PySide6.QtCore import QCoreApplication, QEvent

from layoutstudio.cli import main
from layoutstudio.editor.core import finder
from layoutstudio.editor.qt import theme
from layoutstudio.engine.api import own_library
from tests.driver import Editor

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LAYOUTSTUDIO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def themed(qapp):
    theme.follow("light")


@pytest.fixture
def shared_starter_library(home, tmp_path_factory, monkeypatch):
    """Indexing the galleries and patterns takes seconds, so the first test that needs them leaves a copy."""
    copy, folder = tmp_path_factory.getbasetemp() / "starter library", home / "library"

    def opened():
        if folder.exists():
            return own_library()
        if copy.exists():
            shutil.copytree(copy, folder)
            return own_library()
        library = own_library()
        shutil.copytree(folder, copy.with_suffix(".part"), dirs_exist_ok=True).rename(copy)
        return library

    monkeypatch.setattr(finder, "own_library", opened)


@pytest.fixture
def live(themed, shared_starter_library, qtbot, monkeypatch):
    """The real window with the shipped models."""
    editor = Editor(qtbot, monkeypatch)
    yield editor
    editor.answer = editor.DISCARD
    editor.frame.close()
    editor.frame.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def ed(live):
    """The same with live suggestions off."""
    return live.key("Shift+G")


@pytest.fixture
def run(monkeypatch, capfd):
    """Runs the command; gives its status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["layoutstudio", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capfd.readouterr()

    return run
