"""Puts Layout Studio into the applications menu of a Linux desktop."""

import re
import sys
from pathlib import Path

import platformdirs

from layoutstudio import formats
from layoutstudio.layout.paths import ASSETS


def add_desktop_entry() -> Path:
    """The entry starts this very installation, which need not be on the PATH."""
    # The Desktop Entry Specification quotes an argument, and then escapes the backslashes of the whole value.
    python = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    entry = (ASSETS / "layoutstudio.desktop").read_text(encoding="utf-8")
    entry = entry.replace("Exec=layoutstudio", f'Exec="{python}" -m layoutstudio')
    data = platformdirs.user_data_path()
    files = {
        data / "icons/hicolor/scalable/apps/layoutstudio.svg": (ASSETS / "icon.svg").read_bytes(),
        data / "applications/layoutstudio.desktop": entry.encode(),
    }
    for path, contents in files.items():
        with formats.errors_naming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        formats.write_bytes(path, contents)
    return path
