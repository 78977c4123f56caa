"""Looks up the versions of installed Python distributions."""

import importlib.metadata


def installed_version(distribution: str) -> str | None:
    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return None
