"""Decides what to ask the models as the user works, and holds their answers until they are accepted."""

from .assistant import Assistant
from .designs import PROPOSALS_AT_ONCE
from .labels import RUNNERS_UP

__all__ = ["PROPOSALS_AT_ONCE", "RUNNERS_UP", "Assistant"]
