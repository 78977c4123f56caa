"""Puts together the kit that describes some layouts: all of `kit.toml` but its terms."""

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

from . import rooms
from .labels import familiarity, learn_labels, shares_by_label
from .namesakes import namesake
from .rules import Rules, learn_rules

SAMPLE, PLAN_SAMPLE = 2000, 300  # layouts that the rules are learnt from
COMMON = 0.1  # the share of the layouts from which a canvas gets a preset, and its shape a style
STYLES = 4  # that the generator has room for
Numbers = TypeVar("Numbers", bound=tuple[float, ...])


class Description(NamedTuple):
    kit: Kit
    kin: Kit  # the shipped kit that its looks and art come from
    layouts: list[Layout]  # as the kit takes them: plans in its units, each with an outline


def shipped_kits() -> list[Kit]:
    return [load_kit(file.parent) for file in sorted(paths.MODEL_ZOO.glob("*/kit.toml"))]


def describe(layouts: Sequence[Layout], name: str) -> Description:
    """`layouts` are shuffled, so the first few are a fair sample."""
    units = statistics.mode(layout.units or "px" for layout in layouts)
    tiles = bool(unit_named(units)) and rooms.are_plans(layouts[:PLAN_SAMPLE])
    if not tiles:
        rules, (aspect, styles) = learn_rules(layouts[:SAMPLE]), _shapes(layouts)
        presets = _presets([layout for layout in layouts if (layout.units or "px") == units])
    else:
        layouts = [rooms.outlined(_in_units(layout, units)) for layout in layouts]
        rules, presets, aspect, styles = Rules(False, {}), (_site(layouts),), 1.0, (Style(0),)
    sizes = shares_by_label(layouts, (presets[0].width, presets[0].height) if tiles else None)

    def kinship(kit: Kit) -> float:
        alike = (kit.tiles, kit.overlaps, kit.nests or kit.overlaps) == (tiles, rules.overlaps, rules.nests)
        return familiarity(sizes, kit) + 0.5 * alike

    kin, *others = sorted(shipped_kits(), key=kinship, reverse=True)
    labels = learn_labels(sizes, kin, [kit for kit in others if kit.tiles == tiles])
    if tiles:
        labels = _as_rooms(labels, layouts[:SAMPLE], kin)
    if rules.holds:
        held = [tuple(name for name in sizes if name in rules.holds.get(label.name, ())) for label in labels]
        labels = [structs.replace(label, holds=holds) for label, holds in zip(labels, held, strict=True)]
    if tiles or len(styles) > 1:  # the generator itself knows how the shape of the canvas changes an element's
        labels = [structs.replace(label, rigid=False) for label in labels]
    title = name.replace("-", " ").replace("_", " ")
    kit = Kit(
        *(KIT_VERSION, title[0].upper() + title[1:], units, aspect, rules.nests, tuple(labels), presets, styles),
        overlaps=rules.overlaps,
        tiles=tiles,
        name=name,
    )
    return Description(kit, kin, list(layouts))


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


def _site(plans: Sequence[Layout]) -> Preset:
    """A canvas with room around most of the plans."""
    width, height = 1.2 * np.percentile([Box.of(plan.outline or ())[2:] for plan in plans], 80, axis=0)
    return Preset("Plan", float(f"{width:.2g}"), float(f"{height:.2g}"))


def _in_units(plan: Layout, units: str) -> Layout:
    factor = metres_in(plan.units or units) / metres_in(units) if unit_named(plan.units or units) else 1
    return scaled(plan, factor, units)


def _as_rooms(labels: Sequence[Label], plans: Sequence[Layout], kin: Kit) -> list[Label]:
    """Sizes are measured. What a room is for, its name says better than its shape, if the name is known."""
    measured, made = rooms.room_fields(plans), []
    for label in labels:
        fields = measured.get(label.name, {})
        if kin.tiles and (same := namesake(label.name, kin)):
            fields |= {field: getattr(same, field) for field in ("passage", "daylight", "needs_daylight", "outdoors")}
        made.append(structs.replace(label, **fields))
    return made
