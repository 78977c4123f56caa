"""Sample words for lists of things, such as restaurants or invoices. An outline quotes them as {restaurants.name}."""

import functools
import re

import msgspec

from layoutstudio.layout import paths
from layoutstudio.layout.settings import read_settings

PATTERNS_VERSION = 1
FOLDER = paths.ASSETS / "patterns"
_REFERENCE = re.compile(r"\{([a-z]+)\.([a-z]+)\}")


class Subject(msgspec.Struct, frozen=True):
    """One kind of listed thing. Each of its fields has alternatives, separated by |."""

    also: str  # other names, separated by commas
    look: str  # "card" or "row", and then what leads one: "image", "avatar", "icon" or "checkbox"
    name: str
    detail: str
    value: str = ""
    icon: str = ""


class _SubjectFile(msgspec.Struct):
    """The contents of `subjects.toml`."""

    version: int
    subjects: dict[str, Subject]


@functools.cache
def subjects() -> dict[str, Subject]:
    return read_settings(FOLDER / "subjects.toml", _SubjectFile, PATTERNS_VERSION).subjects


def alternative(text: str, index: int) -> str:
    """What the copy number `index` of a repeated node shows for `A|B|C`, or for a subject's field."""
    choices = text.split("|")
    return _REFERENCE.sub(lambda m: alternative(getattr(subjects()[m[1]], m[2]), index), choices[index % len(choices)])
