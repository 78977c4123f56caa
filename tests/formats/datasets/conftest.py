"""Small labelled sets, each of which once came in or went out wrong."""

import os
import shutil

import pytest

from tests.formats.datasets.helpers import SETS


@pytest.fixture
def sets(tmp_path, monkeypatch):
    """The working folder, with a copy of each."""
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.chdir(folder := shutil.copytree(SETS, tmp_path / "sets"))
    return folder


@pytest.fixture
def convert(sets, run):
    """Runs the verb, and gives what it said."""

    def convert(*arguments):
        status, _, said = run("convert", *arguments)
        assert not status, said
        return said

    return convert
