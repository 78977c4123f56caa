"""The kit, the scale and the title that a page is exported with."""

import math

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.layout.kit import Kit, kit_folders, kit_of
from layoutstudio.layout.mapping import likeliest_kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.units import METRES, unit_named

PIXELS_PER_METRE = 100


def kit_for(layout: Layout, job: Job) -> Kit:
    if layout.kit is None or job.once(_is_installed, layout.kit):
        return kit_of(layout)
    kit = likeliest_kit([layout])
    job.say(f"The kit {layout.kit!r} is not installed, so its layouts are drawn with the {kit.name} kit.")
    return kit


def _is_installed(name: str) -> bool:
    return name in kit_folders()


def real_unit(layout: Layout, kit: Kit) -> str | None:
    return unit_named(layout.units or kit.units)


def metres_per_unit(layout: Layout, kit: Kit, job: Job) -> float | None:
    return METRES[unit] if (unit := real_unit(layout, kit)) else job.metres_per_unit


def pixels_per_unit(layout: Layout, kit: Kit) -> float:
    """A pixel is a centimetre of a plan. A canvas that would be a speck or a field is scaled by a power of ten."""
    unit = real_unit(layout, kit)
    pixels = METRES[unit] * PIXELS_PER_METRE if unit else 1
    side = max(layout.width, layout.height) * pixels
    return pixels if 50 <= side <= 50_000 else pixels * 10 ** (3 - round(math.log10(side)))


def title_of(layout: Layout, number: int) -> str:
    return xml_safe(str(layout.extra.get("id", f"Layout {number}")))
