"""Real lengths: reading what people type, and writing lengths and areas for them."""

import math
import re

from .errors import LayoutError

METRES = {"m": 1.0, "cm": 0.01, "mm": 0.001, "ft": 0.3048, "in": 0.0254}
QUARTERS = ("", "¼", "½", "¾")
_SPELLINGS = {
    "m": "m metre metres meter meters",
    "cm": "cm centimetre centimetres centimeter centimeters",
    "mm": "mm millimetre millimetres millimeter millimeters",
    "ft": "ft foot feet ' ′ ’",
    "in": "in inch inches \" '' ″ ”",
}
_PLAIN = str.maketrans({"−": "-", "¼": ".25", "½": ".5", "¾": ".75"})
_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_PART = re.compile(r"\s*-?\s*(\d+(?:[.,]\d*)?|[.,]\d+)(?![\d/])(?:\s+(\d+)/([1-9]\d*))?\s*([a-z]+|''|['\"′″’”])?\.?\s*")


def unit_named(word: str) -> str | None:
    return _UNITS.get(word.strip().casefold())


def metres_in(units: str) -> float:
    if (unit := unit_named(units)) is None:
        raise LayoutError(f"a plan's units are one of {', '.join(METRES)}, not {units!r}")
    return METRES[unit]


def is_imperial(units: str) -> bool:
    return unit_named(units) in ("ft", "in")


def parse_length(text: str, units: str) -> float:
    """`3.2`, `3,2`, `320 cm` or `10' 6"`, in `units`. A bare number is in `units`, or the next smaller after feet."""
    rest = text.strip().casefold().translate(_PLAIN)
    sign, total, at, implied = -1 if rest.startswith("-") else 1, 0.0, 0, unit_named(units)
    while at < len(rest) or not at:
        part = _PART.match(rest, at)
        unit = part and (unit_named(part[4]) if part[4] else implied)
        if not part or not unit:
            raise LayoutError(f"{text.strip()!r} is not a length; try 3.2, 320 cm or 10' 6\"")
        total += (float(part[1].replace(",", ".")) + (int(part[2]) / int(part[3]) if part[2] else 0)) * METRES[unit]
        at, implied = part.end(), {"ft": "in", "m": "cm"}.get(unit) if part[4] else None
    if not math.isfinite(total):
        raise LayoutError("that length is too large")
    return round(sign * total / metres_in(units), 6)


def length_text(length: float, units: str) -> str:
    unit = unit_named(units)
    if unit in ("ft", "in"):
        feet, quarters = divmod(round(abs(length) * METRES[unit] / METRES["in"] * 4), 48)
        return f"{'-' if length < 0 else ''}{feet}' {quarters // 4}{QUARTERS[quarters % 4]}\""
    return f"{length:.2f} m" if unit == "m" else f"{round(length, 1):g} {unit or units}"


def area_text(area: float, units: str) -> str:
    square_metres = area * metres_in(units) ** 2
    return f"{square_metres / METRES['ft'] ** 2:,.0f} ft²" if is_imperial(units) else f"{square_metres:,.1f} m²"
