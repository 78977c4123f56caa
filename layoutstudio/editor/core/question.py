"""The old names of the engine's requests, until `app/actions.py` and `app/studio.py` import the new ones."""

from layoutstudio.engine.api import KINDS_WITH_COUNT as INVENTING
from layoutstudio.engine.api import KINDS_WITH_VARIANTS as VARIED
from layoutstudio.engine.api import Request as Question

__all__ = ["INVENTING", "VARIED", "Question"]
