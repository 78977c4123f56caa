"""The classes that a file has of its own, beside its kit's labels."""

from collections import Counter

from layoutstudio.engine.api import LabelVocabulary
from layoutstudio.formats.native.roundtrip import IMPORTED
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.mapping import SAMPLE, foreign_labels, suggestion
from layoutstudio.layout.model import Layout

from .class_list import listed_classes
from .open_file import OpenFile

MOST_FOREIGN = 100
MOST_EXAMPLES = 8  # pages


def _sample(file: OpenFile) -> list[Layout]:
    return [page.layout for page in file.pages[:SAMPLE]]


def foreign_classes(file: OpenFile, kit: Kit) -> list[str]:
    """Those that the kit lacks, in an order that labelling does not change: the file's own, and then by name."""
    layouts = _sample(file)
    listed = [name for name in listed_classes(file) if kit.number(name) is None]
    offered = set(list(dict.fromkeys(foreign_labels(layouts, kit) + listed))[:MOST_FOREIGN])
    return [name for name in dict.fromkeys(listed + sorted(offered)) if name in offered]


def vocabulary_of(file: OpenFile, kit: Kit) -> LabelVocabulary:
    """What a labelled set calls things, so that a guess joins its "Button" and starts no new class."""
    layouts = _sample(file)
    if not (file.dataset or any(IMPORTED in layout.extra for layout in layouts)):
        return LabelVocabulary({})
    used = Counter(e.label for layout in layouts for e in layout.placed if e.label and not e.guessed)
    classes = [name for name, _ in used.most_common()] + listed_classes(file)
    foreign = [name for name in dict.fromkeys(classes) if kit.number(name) is None][:MOST_FOREIGN]
    names = {label: name for name in reversed(foreign) if (label := suggestion(name, kit))}
    names |= {kit.label(name).name: name for name in reversed(classes) if kit.number(name) is not None}
    if 2 * sum(used[name] for name in foreign) <= used.total():  # it is labelled mostly in the kit's words
        return LabelVocabulary(names)
    nearest = sorted(range(len(layouts)), key=lambda index: abs(index - file.index))
    examples = [layouts[index] for index in nearest if any(e.label and not e.guessed for e in layouts[index].placed)]
    return LabelVocabulary(names, tuple(examples[:MOST_EXAMPLES]))
