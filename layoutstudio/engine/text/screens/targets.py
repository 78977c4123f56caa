"""Finds the drawn elements that a follow-up speaks of."""

import re

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import tree_of

from . import vocabulary
from .things import BARS
from .vocabulary import ending, is_plural, key

PRONOUNS = ("it", "that", "them", "this", "these", "everything")
LABELS = {"field": "input", "area": "input", "search": "input", "logo": "image", "ring": "progress", "stat": "card"}
LABELS |= {"list": "row", "grid": "card", "column": "card", "panel": "", "form": "input"}
_ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1, "top": 0}


def _words(text: str) -> set[str]:
    return {key(word) for word in re.findall(r"[^\W_]+", text)}


def find_targets(layout: Layout, phrase: str) -> list[Element]:
    """Those that fit best: all of them for a plural, and else one."""
    words = re.sub(r"(?i)^(?:all |both )?(?:of )?(?:the |that |this |an? )?", "", re.sub("[\"“”']", "", phrase)).split()
    kind, length = ending(words, vocabulary.heads())
    ordinal = _ORDINALS.get(words[0].casefold()) if len(words) > max(length, 1) else None
    label, whole = LABELS.get(kind, kind), _words(" ".join(words[ordinal is not None :]))
    named = _words(" ".join(words[ordinal is not None : len(words) - length])) | ({"search", "logo"} & {kind})
    block = ending(words, vocabulary.block_names(), exact=True)[0]

    def fit(element: Element) -> float:
        shown = _words(f"{element.text or ''} {element.name} {element.icon or ''}")
        if block and _words(element.name) == _words(block):
            return 4
        if label and element.label == label and named <= shown:
            return 3 - len(shown - whole) / 100 * bool(named)
        return 2 - len(shown - whole) / 100 + 0.005 * (element.label == "button") if whole and whole <= shown else 0

    best = max(map(fit, layout.elements), default=0)
    if not best:
        raise LayoutError(f'nothing on this screen is "{phrase[:60]}"; name it by its words or its kind')
    is_many = bool(words) and (is_plural(words[-1]) or kind in ("list", "grid", "form"))
    found = [element for element in layout.elements if element.box and fit(element) > best - (0.5 if is_many else 1e-6)]
    found = sorted(tree_of(layout).outermost({element.key for element in found}), key=lambda e: e.bounds[1::-1])
    if ordinal is not None:
        return [found[min(ordinal, len(found) - 1)]]
    return found if is_many else found[:1]


def with_label(layout: Layout, element: Element) -> Element:
    """The stack of a field and its label, if the element is one of the two."""
    tree = tree_of(layout)
    parent = tree.parent(element)
    labels = [child.label for child in tree.children(parent)] if parent and parent.is_group else []
    return parent if parent and labels in (["text", "input"], ["text", "select"]) else element


def latest(layout: Layout, label: str) -> Element | None:
    """What "it" means: the newest element with this label, or else the newest outside the bars."""
    tree = tree_of(layout)
    content = [e for e in layout.placed if not any(each.label in BARS for each in (e, *tree.ancestors(e)))]
    loose = [e for e in content if not any(each.label in ("card", "row") for each in tree.ancestors(e))]
    return max([e for e in loose if e.label == label] or loose, key=lambda element: element.key, default=None)
