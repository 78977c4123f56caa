"""Recognises a plan in a CAD drawing. `docs/shells.md` describes the steps, and `plan.py` takes them in turn."""

from .layers import LayerRole
from .plan import PlanReading, read_plan, recognise
from .primitives import CadDrawing, flatten

__all__ = ["CadDrawing", "LayerRole", "PlanReading", "flatten", "read_plan", "recognise"]
