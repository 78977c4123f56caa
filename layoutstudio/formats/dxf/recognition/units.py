"""The unit of a drawing. Headers often lack it or have a template's, so it is weighed against what is drawn."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from ezdxf import units as dxf_units

from layoutstudio.layout.units import METRES, is_imperial

from .layers import LayerRole
from .lines import arc_of, lengths, segments_of
from .primitives import CadDrawing
from .vocabulary import room_named

_CODES = {1: "in", 2: "ft", 4: "mm", 5: "cm", 6: "m"}  # $INSUNITS
_FEET = re.compile(r"(?i)\d\s?['′]|sq\.? ?ft|\d\s?sf\b")
STATED = 4.0  # how much better another unit must fit than the header's, as a log likelihood


class DrawingUnit(NamedTuple):
    """The unit that a drawing is read in."""

    name: str
    metres: float
    note: str = ""  # why, unless the header or the user said so

    @property
    def word(self) -> str:
        return {"in": "inches", "ft": "feet"}.get(self.name, self.name)

    @property
    def plan_units(self) -> str:
        return "ft" if is_imperial(self.name) or self.name == "yards" else "m"


class _Clue(NamedTuple):
    """A length in the drawing, what it usually is in metres, and how far off it often is, as a log of the ratio."""

    length: float
    usual: float
    spread: float
    most: float = math.inf  # a clue that may be of something else costs no more than this

    def cost(self, metres: float) -> float:
        return min((math.log(max(self.length, 1e-9) * metres / self.usual) / self.spread) ** 2 / 2, self.most)


def _stated(drawing: CadDrawing) -> DrawingUnit | None:
    if name := _CODES.get(code := drawing.unit_code):
        return DrawingUnit(name, METRES[name])
    per_metre = dxf_units.METER_FACTOR[code] if 0 < code < len(dxf_units.METER_FACTOR) else None
    return DrawingUnit(dxf_units.unit_name(code).lower(), 1 / per_metre) if per_metre else None


def unit_of(drawing: CadDrawing, roles: Mapping[str, LayerRole]) -> DrawingUnit:
    stated, clues = _stated(drawing), _clues(drawing, roles)
    says_feet = sum(bool(_FEET.search(text.words)) for text in drawing.texts) > 1
    leans_imperial = drawing.is_imperial or bool(stated and stated.plan_units == "ft")

    def cost(unit: DrawingUnit) -> float:
        is_feet = unit.plan_units == "ft"
        system = 3.0 * (not is_feet) if says_feet else 1.0 * (is_feet != leans_imperial)
        return sum(clue.cost(unit.metres) for clue in clues) + system + STATED * (unit != stated)

    best = min([*filter(None, [stated]), *(DrawingUnit(*each) for each in METRES.items())], key=cost)
    if best == stated:
        return best
    said = f"says that it is in {stated.word}, which does not fit" if stated else "states no unit"
    return best._replace(note=f"The drawing {said}; by its size it was taken to be in {best.word}.")


def _clues(drawing: CadDrawing, roles: Mapping[str, LayerRole]) -> list[_Clue]:
    """The size of the whole, of a usual wall, of a door's swing, and of the way from one room's name to the next."""
    walls = [stroke for stroke in drawing.strokes if roles[stroke.layer] in (LayerRole.WALLS, LayerRole.ROOMS)]
    clues, segments = [], segments_of(walls)
    if len(segments):
        size = np.sort(lengths(segments))
        low, high = np.percentile(segments.reshape(-1, 2), (2, 98), axis=0)
        usual = size[np.searchsorted(size.cumsum(), size.sum() / 2)]
        clues += [_Clue(max((high - low).max(), usual), 12, 1.1), _Clue(usual, 4.5, 1.1)]
    arcs = (arc_of(s.points, *arc) for s in drawing.strokes if roles[s.layer] != LayerRole.NONE for arc in s.arcs)
    quarters = (arc.radius for arc in arcs if arc and 75 < arc.degrees < 105)
    if clues and (swings := [radius for radius in quarters if clues[0].length / 80 < radius < clues[0].length / 3]):
        clues.append(_Clue(float(np.median(swings)), 0.85, 0.25, 3 + min(len(swings), 4)))
    named = (text for text in drawing.texts[:5000] if roles[text.layer] != LayerRole.NONE and room_named(text.words))
    if len(names := np.array([(*text.at, text.height) for text in named][:200])) > 2:
        apart = np.linalg.norm(names[:, None, :2] - names[:, :2], axis=2)
        apart[apart <= np.minimum(3 * names[:, 2], apart.max() / 8)] = np.inf  # the lines of one name
        if math.isfinite(nearest := float(np.median(apart.min(axis=1)))):
            clues.append(_Clue(nearest, 3.2, 0.45, 6))
    return clues
