"""Finds the label of an existing kit that a user's label means."""

import re

from layoutstudio.layout.kit import Kit, Label, spelling


def find_synonym(name: str, kit: Kit) -> Label | None:
    """The label of this name, or with it among its everyday names."""
    meanings = _meanings(kit)
    return meanings.get(spelling(name)) or meanings.get(spelling(name).removesuffix("s"))


def find_related(name: str, kit: Kit) -> Label | None:
    """The synonym, or else the label that shares a stem with a word of the name: `section-header` is a heading."""
    stems = {_stem(word): label for word, label in _meanings(kit).items()}
    words = reversed(re.split(r"[\W_]+", name.casefold()))  # the last word usually says what a thing is
    return find_synonym(name, kit) or next((stems[stem] for stem in map(_stem, words) if stem in stems), None)


def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(er|ing)?s?$", "", word)


def _meanings(kit: Kit) -> dict[str, Label]:
    everyday = {spelling(word): label for label in kit.labels for word in label.also}
    return everyday | {spelling(label.name): label for label in kit.labels}
