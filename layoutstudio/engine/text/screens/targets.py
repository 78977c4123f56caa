"""Finds the drawn elements that a follow-up speaks of."""

import itertools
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

    tree = tree_of(layout)

    def fit(element: Element) -> float:
        shown = _words(f"{element.text or ''} {element.name} {element.icon or ''}")
        if element.name and _words(element.name) in (_words(block), whole):
            return 4
        if label and element.label == label and named <= shown:
            is_in_bar = any(above.label in BARS for above in tree.ancestors(element))
            size = (element.text_size or 24) / 1000 * (label == "heading")  # "the title" is the largest
            return 3 - len(shown - whole) / 100 * bool(named) - is_in_bar / 20 + size
        return 2 - len(shown - whole) / 100 + 0.005 * (element.label == "button") if whole and whole <= shown else 0

    best = max(map(fit, layout.elements), default=0)
    if not best:
        raise LayoutError(f'nothing on this screen is "{phrase[:60]}"; name it by its words or its kind')
    is_many = ordinal is not None or (bool(words) and is_plural(words[-1])) or kind in ("list", "grid", "form")
    found = [element for element in layout.elements if element.box and fit(element) > best - (0.5 if is_many else 1e-6)]
    found = sorted(tree.outermost({element.key for element in found}), key=lambda e: e.bounds[1::-1])
    if ordinal is not None:
        return [found[min(ordinal, len(found) - 1)]]
    return found if is_many else found[:1]


def with_label(layout: Layout, element: Element) -> Element:
    """The stack of a field and its label, if the element is one of the two."""
    tree = tree_of(layout)
    parent = tree.parent(element)
    labels = [child.label for child in tree.children(parent)] if parent and parent.is_group else []
    return parent if parent and labels in (["text", "input"], ["text", "select"]) else element


def main_column(layout: Layout) -> list[Element]:
    """The parts of the screen's content, from the top."""
    tree = tree_of(layout)
    parts = [root for root in tree.children(None) if root.box and root.label not in BARS]
    main = [part for part in parts if part.label in ("dialog", "sheet")] or parts
    holder = max(main, key=lambda part: part.bounds.area, default=None)
    if holder and holder.stack and holder.stack.direction == "column" and holder.label != "card":
        inner = (
            each
            for part in tree.children(holder)
            for each in (tree.children(part) if part.name == "Content" else [part])
        )
        return [part for part in inner if part.box]
    return sorted(parts, key=lambda part: part.bounds.y)


def repeated(layout: Layout) -> list[Element]:
    """The largest run of like elements, which is what "it" means in "make it two columns"."""
    tree = tree_of(layout)

    def shape(element: Element) -> tuple[str | None, ...]:
        held = tree.children(element) if element.is_group else ()
        return element.label, *((child.label or "").replace("select", "input") for child in held)

    def is_run(run: list[Element]) -> bool:
        return len(run) > 1 and run[0].label != "section" and not {"card", "row"} & {*shape(run[0])[1:]}

    parents = (None, *(e for e in layout.elements if not any(each.label in BARS for each in (e, *tree.ancestors(e)))))
    free = ([child for child in tree.children(parent) if child.box and not child.locked] for parent in parents)
    runs = [list(run) for children in free for _, run in itertools.groupby(children, shape)]
    return max(filter(is_run, runs), key=lambda run: sum(each.bounds.area for each in run), default=[])


def latest(layout: Layout, label: str) -> Element | None:
    """What "it" means: the newest element with this label, or else the newest outside the bars."""
    tree = tree_of(layout)
    content = [e for e in layout.placed if not any(each.label in BARS for each in (e, *tree.ancestors(e)))]
    loose = [e for e in content if not any(each.label in ("card", "row") for each in tree.ancestors(e))]
    return max([e for e in loose if e.label == label] or loose, key=lambda element: element.key, default=None)
