"""The kit, the scale, the title and the links that a page is exported with."""

import math
from collections.abc import Sequence

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.layout.hotspots import Hotspot, hotspots, pages_before
from layoutstudio.layout.kit import Kit, kit_folders, kit_of
from layoutstudio.layout.links import page_name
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


def page_places(layouts: Sequence[Layout]) -> dict[str | None, int]:
    """Where the first page of each name is."""
    places: dict[str | None, int] = {}
    for place, name in enumerate(map(page_name, layouts)):
        if name is not None:
            places.setdefault(name, place)
    return places


def links_of(layouts: Sequence[Layout], job: Job) -> list[list[tuple[Hotspot, int]]]:
    """For each page, what can be clicked and the place of the page that it leads to. Dead links are noted."""
    places = page_places(layouts)
    pairs = zip(layouts, pages_before(layouts), strict=True)
    found = [hotspots(layout, kit_for(layout, job), places, back_to) for layout, back_to in pairs]
    if dead := [spot.page for spots in found for spot in spots if spot.page not in places]:
        names = ", ".join(repr(name[:40]) for name in list(dict.fromkeys(dead))[:3])
        job.leave_out(f"link(s) to a page that is not in the file ({names})", len(dead))
    return [[(spot, places[spot.page]) for spot in spots if spot.page in places] for spots in found]


def title_of(layout: Layout, number: int) -> str:
    return xml_safe(str(layout.extra.get("id", f"Layout {number}")))
