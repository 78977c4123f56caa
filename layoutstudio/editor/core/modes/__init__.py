"""How editing differs between designs of boxes and floorplans. The choice is made once, when a page is shown."""

from layoutstudio.layout.kit import Kit

from .boxes import BoxMode
from .plans import PlanMode
from .protocol import DesignKind, DesignMode

__all__ = ["DesignKind", "DesignMode", "mode_for"]


def mode_for(kit: Kit) -> DesignMode:
    return PlanMode(kit) if kit.tiles else BoxMode(kit)
