"""What is expected of a page before any is labelled: which lines belong together, and what each atom is.

Two sets of gradient-boosted trees, trained on made-up documents by `training/pages`, give the chances.
"""

import functools
from enum import IntEnum
from typing import Any

import numpy as np

from layoutstudio.engine.runtime import open_session
from layoutstudio.engine.tokens import Floats
from layoutstudio.layout import paths

from .features import Features, matrix

FOLDER = paths.MODEL_ZOO / "detector"
LINKS_FILE, ROLES_FILE = "links.onnx", "roles.onnx"


class LineLink(IntEnum):
    """How two neighbouring lines are related."""

    APART = 0
    JOINED = 1
    NEXT_ITEM = 2  # of one list


class BlockRole(IntEnum):
    """What a part of a page is, whatever the user calls it."""

    TEXT = 0
    HEADING = 1
    LIST = 2
    CAPTION = 3
    CODE = 4
    NOTE = 5
    FORMULA = 6
    FOOTNOTE = 7
    TABLE = 8
    FIGURE = 9
    HEADER = 10
    FOOTER = 11
    DECORATION = 12
    TERM = 13  # that the next block defines, such as a function's signature


@functools.cache
def _session(file: str) -> Any:
    return open_session(FOLDER / file)


def link_chances(pairs: Features) -> Floats:
    """[P, LineLink]"""
    return _chances(LINKS_FILE, pairs, len(LineLink))


def role_chances(atoms: Features) -> Floats:
    """[N, BlockRole]"""
    return _chances(ROLES_FILE, atoms, len(BlockRole))


def _chances(file: str, features: Features, classes: int) -> Floats:
    rows = matrix(features)
    return _session(file).run(None, {"features": rows})[0].astype(float) if len(rows) else np.zeros((0, classes))
