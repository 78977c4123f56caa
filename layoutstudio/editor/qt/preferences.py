"""What the editor remembers between runs."""

import hashlib
import json
import os
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QSettings

from layoutstudio.layout import paths

Value = TypeVar("Value")
SETTINGS_VERSION = 1
MOST_RECENT, MOST_SETS = 8, 200


def _work_key(source: Path) -> str:
    return f"work/{hashlib.sha256(os.fsencode(source)).hexdigest()[:16]}"


class Preferences:
    """Settings and recent files, kept in an INI file in the user's folder."""

    def __init__(self) -> None:
        self._settings = QSettings(str(paths.home() / "settings.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: Value) -> Value:
        return cast(Value, self._settings.value(key, default, type(default)))

    def set(self, key: str, value: object) -> None:
        self._settings.setValue("version", SETTINGS_VERSION)
        self._settings.setValue(key, value)
        self._settings.sync()

    @property
    def recent(self) -> list[Path]:
        return self._paths("recent")

    @property
    def saved_sets(self) -> list[Path]:
        """The labelled sets that were saved here."""
        return self._paths("saved sets")

    def _paths(self, key: str) -> list[Path]:
        try:
            return [path for path in map(Path, json.loads(self.get(key, "[]"))) if path.exists()]
        except (ValueError, TypeError, OSError):
            return []

    def remember(self, path: Path) -> None:
        self.set("recent", json.dumps([str(file) for file in dict.fromkeys([path, *self.recent])][:MOST_RECENT]))

    def saved_work(self, source: Path) -> Path | None:
        """The file in which the labels of a PDF or of a folder of pictures were last saved, if it is still there."""
        return next(iter(self._paths(_work_key(source))), None)

    def remember_work(self, source: Path, path: Path) -> None:
        self.set(_work_key(source), json.dumps([str(path)]))

    def remember_set(self, path: Path) -> None:
        if path not in (sets := self.saved_sets):
            self.set("saved sets", json.dumps([str(each) for each in (path, *sets)][:MOST_SETS]))
