"""The samples are our own, written the way that those programs write."""

from pathlib import Path

DRAWINGS = Path(__file__).with_name("samples")


def rows(layout):
    return [(e.label, *(round(value, 1) for value in e.box)) for e in layout.placed]


def outline(layout):
    """Each element's label and words, with its parent's label."""
    labels = {element.id: element.label for element in layout.elements if element.id}
    return [(e.label, e.text, *[labels.get(e.parent)] * bool(e.parent)) for e in layout.elements]
