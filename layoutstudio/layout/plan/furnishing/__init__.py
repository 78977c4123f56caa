"""Furnishes the rooms of a plan. This is exact geometry and rules from practice; no model takes part."""

from .furnish import Shortfall, cramped_rooms, new_furniture, refurnishing

__all__ = ["Shortfall", "cramped_rooms", "new_furniture", "refurnishing"]
