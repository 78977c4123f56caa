"""Maps the labels of an imported file to those of a kit."""

import contextlib
import difflib
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from .errors import LayoutError
from .kit import Kit, guessable_kits, kit_of, spelling
from .model import Element, Layout
from .scaling import scaled
from .units import unit_named

SAMPLE = 500  # layouts, from which a set's kit is told


def foreign_labels(layouts: Iterable[Layout], kit: Kit) -> list[str]:
    """The labels that the kit lacks in any case or separators, the commonest first."""
    counts = Counter(element.label for layout in layouts for element in layout.elements if not element.is_group)
    return [label for label, _ in counts.most_common() if label and kit.number(label) is None]


def renamed(layout: Layout, mapping: Mapping[str, str], kit: Kit | None = None) -> Layout:
    """The old names match in any case or separators. With a kit, every label that it knows is spelt its way."""
    loosely = {spelling(old): new for old, new in mapping.items()}

    def relabelled(element: Element) -> Element:
        if not element.label:
            return element
        label = mapping.get(element.label) or loosely.get(spelling(element.label)) or element.label
        label = kit.label(label).name if kit else label
        return element if label == element.label else replace(element, label=label)

    return layout.with_elements(map(relabelled, layout.elements))


def mapped(
    layout: Layout,
    kit: Kit,
    mapping: Mapping[str, str],
    metres_per_unit: float | None = None,
    keeps_spelling: bool = False,
) -> Layout:
    """The layout in this kit, with its labels renamed by `mapping` and spelt the kit's way. Others stay as they are.

    Pixels that go to a kit of plans are centimetres, unless `metres_per_unit` says how long they are.
    With `keeps_spelling`, only the labels that `mapping` has letter for letter change, as a set's classes need.
    """
    if unit_named(kit.units) and _is_in_pixels(layout):
        layout = scaled(layout, metres_per_unit, "m") if metres_per_unit else replace(layout, units="cm")
    if keeps_spelling:
        changed = [replace(e, label=mapping[e.label]) for e in layout.elements if e.label and e.label in mapping]
        return replace(layout.updating(changed), kit=kit.name)
    return replace(renamed(layout, mapping, kit), kit=kit.name)


def _is_in_pixels(layout: Layout) -> bool:
    with contextlib.suppress(LayoutError):  # its own kit need not be installed
        return unit_named(layout.units or kit_of(layout).units) is None
    return False


def suggestion(name: str, kit: Kit) -> str | None:
    """The kit's label that a foreign one probably means: by an everyday name, by its words, or as a misspelling."""
    meanings = {spelling(word): label.name for label in kit.labels for word in label.also}
    meanings |= {spelling(label): label for label in kit.names}
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]))
    for length in range(min(len(words), 4), 0, -1):
        for start in range(len(words) - length, -1, -1):  # the last word says what a thing is: a "login button"
            phrase = spelling("".join(words[start : start + length]))
            if meaning := meanings.get(phrase) or meanings.get(phrase.removesuffix("s")):
                return meaning
    close = difflib.get_close_matches(spelling("".join(words)), meanings, n=1, cutoff=0.8)
    return meanings[close[0]] if close else None


def likeliest_kit(layouts: Sequence[Layout]) -> Kit:
    """One kit for a whole file: the one that knows most of its labels, and then the one nearest in shape."""
    labels = Counter(element.label for layout in layouts[:SAMPLE] for element in layout.elements if element.label)
    first = layouts[0]
    measured = unit_named(first.units or "") is not None

    def fit(kit: Kit) -> tuple[bool, int, int, float]:
        known = sum(count for label, count in labels.items() if kit.number(label) is not None)
        near = sum(count for label, count in labels.most_common(20) if suggestion(label, kit))
        # Rooms drawn in pixels are not a plan: its rules would take each pixel for a metre.
        return (
            measured == (unit_named(kit.units) is not None),
            known,
            near,
            -abs(kit.aspect - first.height / first.width),
        )

    return max(guessable_kits(), key=fit)
