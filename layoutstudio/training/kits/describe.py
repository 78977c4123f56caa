"""Puts together the kit that describes some layouts: all of `kit.toml` but its terms."""

import re
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec import structs

from layoutstudio.engine.generation.frames import MAX_TALL_STRETCH
from layoutstudio.layout import paths
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import KIT_VERSION, Kit, Label, Preset, Style, load_kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.scaling import scaled
from layoutstudio.layout.units import metres_in, unit_named
from layoutstudio.training.synonyms import find_synonym

from . import rooms
from .labels import familiarity, learn_labels, shares_by_label
from .rules import learn_rules

SAMPLE, PLAN_SAMPLE = 2000, 300  # layouts that the rules are learnt from
COMMON = 0.1  # the share of the layouts from which a canvas gets a preset, and its shape a style
STYLES = 4  # that the generator has room for
Numbers = TypeVar("Numbers", bound=tuple[float, ...])


class KitDescription(NamedTuple):
    """What was learnt from a user's layouts before any training."""

    kit: Kit
    similar: Kit  # the shipped kit that its looks and art come from
    layouts: list[Layout]  # as the kit takes them: plans in its units, each with an outline
    summary: str  # how its elements may lie, in a sentence
    blank: Layout  # an empty layout for it to complete


def shipped_kits() -> list[Kit]:
    return [load_kit(file.parent) for file in sorted(paths.MODEL_ZOO.glob("*/kit.toml"))]


def describe(layouts: Sequence[Layout], name: str) -> KitDescription:
    """`layouts` are shuffled, so the first few are a fair sample."""
    units, title = statistics.mode(layout.units or "px" for layout in layouts), re.sub("[-_]", " ", name)
    kit = Kit(KIT_VERSION, title[0].upper() + title[1:], units, 1.0, False, (), (), name=name)
    are_plans = unit_named(units) and rooms.are_plans(layouts[:PLAN_SAMPLE])
    return (_describe_plans if are_plans else _describe_boxes)(layouts, kit)


def _describe_boxes(layouts: Sequence[Layout], kit: Kit) -> KitDescription:
    rules, (aspect, styles) = learn_rules(layouts[:SAMPLE]), _shapes(layouts)
    presets = _presets([layout for layout in layouts if (layout.units or "px") == kit.units])
    kit = structs.replace(
        kit, aspect=aspect, nests=rules.nests, overlaps=rules.overlaps, presets=presets, styles=styles
    )
    similar, labels = _labels(sizes := shares_by_label(layouts), kit)
    if rules.holds:
        held = [tuple(name for name in sizes if name in rules.holds.get(label.name, ())) for label in labels]
        labels = [structs.replace(label, holds=holds) for label, holds in zip(labels, held, strict=True)]
    if len(styles) > 1:  # the generator itself knows how the shape of the canvas changes an element's
        labels = [structs.replace(label, rigid=False) for label in labels]
    nesting = "may lie inside each other" if rules.nests else "lie apart"
    summary = f"Its elements {'may cut across each other' if rules.overlaps else nesting}."
    blank = Layout(presets[0].width, presets[0].height, kit=kit.name)
    return KitDescription(structs.replace(kit, labels=tuple(labels)), similar, list(layouts), summary, blank)


def _describe_plans(layouts: Sequence[Layout], kit: Kit) -> KitDescription:
    plans = [rooms.outlined(_in_units(layout, kit.units)) for layout in layouts]
    preset = _plan_preset(plans)
    kit, size = structs.replace(kit, tiles=True, presets=(preset,)), (preset.width, preset.height)
    similar, labels = _labels(shares_by_label(plans, size), kit)
    kit = structs.replace(kit, labels=tuple(_as_rooms(labels, plans[:SAMPLE], similar)))
    blank = Layout(*size, kit=kit.name, outline=Box(0, 0, *size).grown(-0.12 * min(size)).plain().corners)
    return KitDescription(kit, similar, plans, "Its elements are rooms, which tile an outline.", blank)


def _labels(sizes: dict[str, np.ndarray], kit: Kit) -> tuple[Kit, list[Label]]:
    """The most similar shipped kit, and labels that look like its own."""

    def rules(kit: Kit) -> tuple[bool, bool, bool]:
        return kit.tiles, kit.overlaps, kit.nests or kit.overlaps

    def similarity(other: Kit) -> tuple[float, bool]:
        return familiarity(sizes, other) + 0.5 * (rules(other) == rules(kit)), not other.viewports

    similar, *others = sorted(shipped_kits(), key=similarity, reverse=True)
    # Parts that are drawn in true pixels do not go with those that scale with the canvas.
    lenders = [other for other in others if other.tiles == kit.tiles and not other.viewports]
    return similar, learn_labels(sizes, similar, lenders)


def _shapes(layouts: Sequence[Layout]) -> tuple[float, tuple[Style, ...]]:
    """The kit's aspect, and a style for each common shape after the first, so that portrait and landscape differ."""
    aspects = [layout.height / layout.width for layout in layouts]
    common = [aspect for (aspect,) in _common(Counter((float(f"{aspect:.3g}"),) for aspect in aspects), 0.1)]
    styles = [Style(number, aspect=aspect) for number, aspect in enumerate(common[1:STYLES], 1)]
    # The engine takes a much taller canvas than the kit's in several frames, which must not happen to a usual one.
    aspect = max(statistics.median(aspects), 1.02 * max(common, default=0) / MAX_TALL_STRETCH)
    return float(f"{aspect:.4g}"), (*styles, Style(0))


def _presets(layouts: Sequence[Layout]) -> tuple[Preset, ...]:
    counts = Counter((float(layout.width), float(layout.height)) for layout in layouts)
    sizes = _common(counts, 0.03)
    middling = sorted(counts.elements(), key=lambda size: size[1] / size[0])[len(layouts) // 2]
    return tuple(
        Preset("Square" if width == height else "Portrait" if width < height else "Landscape", width, height)
        for width, height in sizes or [middling]
    )


def _common(counts: Counter[Numbers], tolerance: float) -> list[Numbers]:
    """The common ones, commonest first, without those that are nearly one before them."""
    found: list[Numbers] = []
    for numbers, count in counts.most_common():
        if count >= COMMON * counts.total() and not any(np.allclose(numbers, other, tolerance) for other in found):
            found.append(numbers)
    return found


def _plan_preset(plans: Sequence[Layout]) -> Preset:
    """A canvas with room around most of the plans."""
    width, height = 1.2 * np.percentile([Box.of(plan.outline or ())[2:] for plan in plans], 80, axis=0)
    return Preset("Plan", float(f"{width:.2g}"), float(f"{height:.2g}"))


def _in_units(plan: Layout, units: str) -> Layout:
    factor = metres_in(plan.units or units) / metres_in(units) if unit_named(plan.units or units) else 1
    return scaled(plan, factor, units)


def _as_rooms(labels: Sequence[Label], plans: Sequence[Layout], similar: Kit) -> list[Label]:
    """Sizes are measured. What a room is for, its name says better than its shape, if the name is known."""
    measured, made = rooms.room_fields(plans), []
    for label in labels:
        fields = measured.get(label.name, {})
        if same := find_synonym(label.name, similar):
            fields |= {field: getattr(same, field) for field in ("passage", "daylight", "needs_daylight", "outdoors")}
        made.append(structs.replace(label, **fields, rigid=False))
    return made
