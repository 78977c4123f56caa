"""An element's icon, for the panels."""

from PySide6.QtGui import QIcon

from layoutstudio.drawing.icons import find_icon

from . import theme


def part_icon(name: str | None) -> QIcon:
    """Null for a name that means no icon."""
    return theme.icon(exact) if (exact := find_icon(name)) else QIcon()
