"""The classes of a labelled set, in the order that gives each its key and its colour."""

import functools

import msgspec

from layoutstudio.drawing.surface import colour_of
from layoutstudio.layout.kit import Kit, Label

from .open_file import OpenFile

KEYS = (*"1234567890", *(f"Alt+{digit}" for digit in "1234567890"))
# Told apart at a glance, dark enough for white lettering, and none of them the amber of a doubtful box.
COLOURS = (
    *("#2563eb", "#dc2626", "#15803d", "#9333ea", "#0e7490", "#db2777"),
    *("#78350f", "#475569", "#65a30d", "#1e1b8b", "#0d9488", "#86198f"),
)
GOLDEN_SECTION = 0.618034  # of the colour circle, which keeps any number of hues far apart


def listed_classes(file: OpenFile) -> list[str]:
    classes = file.dataset and file.dataset["classes"]
    return [name for name in classes if isinstance(name, str) and name] if isinstance(classes, list) else []


def class_names(file: OpenFile, kit: Kit) -> tuple[str, ...]:
    """The set's own list, and then other labels as they come into use. Without a list, it starts with its kit's."""
    tally, names = file.tally, listed_classes(file)
    if not names and any(kit.number(label) is None for label in tally.first_labels):
        names = tally.first_labels
    elif not names:
        spellings = {kit.label(label).name: label for label in tally.first_labels}
        names = [spellings.get(name, name) for name in kit.names]
    return tuple(dict.fromkeys([*names, *(label for label, count in tally.boxes.items() if count)]))


def class_colour(place: int) -> str:
    if place < len(COLOURS):
        return COLOURS[place]
    return colour_of(place * GOLDEN_SECTION % 1, (0.28, 0.4)[place % 2], 0.7)


@functools.lru_cache(maxsize=4)
def kit_with_classes(kit: Kit, names: tuple[str, ...]) -> Kit:
    """For painting only: the kit with these classes as its labels, each a plain box of its own colour."""
    labels = tuple(Label(name, colour=class_colour(place)) for place, name in enumerate(names))
    return msgspec.structs.replace(kit, labels=labels)
