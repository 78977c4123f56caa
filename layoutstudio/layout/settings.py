"""Reads the versioned TOML file that describes a model's folder."""

from pathlib import Path
from typing import TypeVar

import msgspec

from .errors import LayoutError

Shape = TypeVar("Shape")


class _Versioned(msgspec.Struct):
    """Only a file's version, which is checked before the rest is read."""

    version: int


def read_settings(file: Path, shape: type[Shape], newest: int) -> Shape:
    try:
        text = file.read_text(encoding="utf-8-sig")
        if (version := msgspec.toml.decode(text, type=_Versioned).version) > newest:
            raise LayoutError(f"{file}: version {version} is newer than this Layout Studio reads ({newest})")
        return msgspec.toml.decode(text, type=shape)
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise LayoutError(f"{file}: {error}") from error
