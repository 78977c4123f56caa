"""Boxes and plans behind one protocol. This is the only place in the engine that asks which of the two a kit is."""

from layoutstudio.layout.kit import Kit

from .boxes import BoxEngine
from .plans import PlanEngine
from .protocol import DesignEngine
from .screens import ScreenEngine

__all__ = ["DesignEngine", "engine_for"]


def engine_for(kit: Kit) -> DesignEngine:
    """The engine for a kit's kind of design. A request calls this once, and passes the result on."""
    return (PlanEngine if kit.tiles else ScreenEngine if kit.viewports else BoxEngine)(kit)
