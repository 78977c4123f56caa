"""Where shipped data and per-user state live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries these folders inside the package, a checkout beside it.
_ROOT = _PACKAGE if (_PACKAGE / "model_zoo").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
MODEL_ZOO = _ROOT / "model_zoo"


def home() -> Path:
    """The folder of all per-user state. It may not exist yet."""
    return Path(os.environ.get("LAYOUTSTUDIO_HOME") or platformdirs.user_data_dir("layoutstudio", appauthor=False))
