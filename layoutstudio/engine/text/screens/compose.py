"""Proposals for a description of a screen, or for a follow-up to one that is drawn."""

import itertools
import re
from collections.abc import Hashable, Iterator, Sequence

from layoutstudio.engine.proposal import Proposal
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import DEFAULT_KIT, Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.paths import MODEL_ZOO
from layoutstudio.layout.patterns.expanding import PHONE_BELOW, expanded
from layoutstudio.layout.patterns.library import MAX_WIDTH, MIN_WIDTH
from layoutstudio.layout.patterns.outline import walk
from layoutstudio.layout.patterns.screens import build_screen
from layoutstudio.layout.tree import unused_ids

from .commands import needs_a_screen
from .drafting import ScreenDrafter
from .follow_ups import followed_up
from .phrases import has_markup
from .proposal import ScreenProposal
from .reading import EXAMPLE, read_screen
from .unused import not_shown
from .variants import variants

MAX_SCREEN_ELEMENTS = 1000


def is_screen_kit(kit: Kit) -> bool:
    """Whether it is the shipped one, and not a user's own of that name."""
    return kit.folder == str(MODEL_ZOO / DEFAULT_KIT)


def screen_compositions(layout: Layout, kit: Kit, text: str, shown: Sequence[Proposal]) -> Iterator[Proposal]:
    """Each differs in structure from those before it. A follow-up has one answer."""
    if not MIN_WIDTH <= layout.width <= MAX_WIDTH:
        raise LayoutError(f"a described screen is {MIN_WIDTH} to {MAX_WIDTH:,} pixels wide, not {layout.width:g}")
    notes = ["markup is shown as plain text"] * has_markup(text)
    seen = {_structure(proposal.applied(layout)) for proposal in shown}
    for result, more in _results(layout, kit, text):
        if (structure := _structure(result)) not in seen:
            seen.add(structure)
            yield ScreenProposal.between(layout, result, [*more, *notes])


def _results(layout: Layout, kit: Kit, text: str) -> Iterator[tuple[Layout, list[str]]]:
    if layout.placed:
        result, unused = followed_up(layout, kit, text)
        yield result, _unused_note(unused)
        return
    if needs_a_screen(text):
        raise LayoutError(f'there is nothing to change yet; first describe a screen, such as "{EXAMPLE}"')
    reading, is_phone = read_screen(text), layout.width < PHONE_BELOW
    device = _device_note(text, is_phone)
    drafter = ScreenDrafter(reading, is_phone)
    for outline in variants(drafter.drafts(), is_phone):
        if next(itertools.islice(walk(expanded(outline.children, is_phone)), MAX_SCREEN_ELEMENTS, None), None):
            raise LayoutError(f"the description asks for more than {MAX_SCREEN_ELEMENTS:,} elements")
        screen = build_screen(outline, layout, kit, unused_ids(()))
        yield screen, [*_unused_note([*reading.unused, *not_shown(reading.things, screen)]), *drafter.notes, *device]


def _device_note(text: str, is_phone: bool) -> list[str]:
    """The page decides the device, so say if the text names the other."""
    other = "desktop" if is_phone else "mobile"
    if not re.search(rf"(?i)^(?:an? )?{other}\b(?! (?:number|phone))|(?:for |on |\(){other}\b|, desktop\.", text):
        return []
    return [f"this page is too {'narrow' if is_phone else 'wide'} for {other}; change its width first"]


def _unused_note(phrases: Sequence[str]) -> list[str]:
    return ["not used: " + ", ".join(f'"{phrase[:60]}"' for phrase in phrases)] if phrases else []


def _structure(layout: Layout) -> Hashable:
    return tuple((element.label, element.box) for element in layout.elements)
