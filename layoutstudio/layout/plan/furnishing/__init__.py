"""Furnishes the rooms of a plan. This is exact geometry and rules from practice; no model takes part."""

from .following import carrying_furniture
from .furnish import Shortfall, cramped_rooms, new_furniture, refurnishing

__all__ = ["Shortfall", "carrying_furniture", "cramped_rooms", "new_furniture", "refurnishing"]
