"""Joins the main window, which paints at once, to the editor, which is slow to import."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtGui import QIcon

from layoutstudio.layout import paths

from .window import MainWindow

if TYPE_CHECKING:
    from .studio import Studio


class Application:
    """Owns the main window, and makes the editor in it when that is first needed."""

    def __init__(self, seed: int | None = None) -> None:
        self.window, self._seed = MainWindow(), seed
        start = self.window.start
        start.new_requested.connect(lambda layout: self.studio.files.begin(layout))
        start.sample_requested.connect(lambda path: self.studio.files.open_sample(path))
        start.open_requested.connect(lambda path: self.studio.files.open(path))
        start.action_requested.connect(lambda name: self.studio.named[name].trigger())
        self.window.files_dropped.connect(lambda dropped: self.studio.files.take(dropped))

    @functools.cached_property
    def studio(self) -> "Studio":
        from layoutstudio.editor.qt.key_places import KeyPlaces

        from .memory import limit_allocator
        from .studio import Studio

        limit_allocator()
        KeyPlaces(self.window)
        self.window.setWindowIcon(QIcon(str(paths.ASSETS / "icon.svg")))
        return Studio(self.window, self._seed)

    @property
    def has_studio(self) -> bool:
        return "studio" in vars(self)
