"""Boxes and plans behind one protocol. This is the only place in the engine that asks which of the two a kit is."""

from layoutstudio.layout.kit import Kit

from .protocol import DesignEngine

__all__ = ["DesignEngine", "engine_for"]


def engine_for(kit: Kit) -> DesignEngine:
    """The engine for a kit's kind of design. A request calls this once, and passes the result on."""
    # Only the one that is needed is imported, so that a verb starts sooner.
    if kit.tiles:
        from .plans import PlanEngine

        return PlanEngine(kit)
    if kit.viewports:
        from .screens import ScreenEngine

        return ScreenEngine(kit)
    from .boxes import BoxEngine

    return BoxEngine(kit)
