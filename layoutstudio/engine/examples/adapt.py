"""Adapts an example screen to a canvas and to what is drawn on it.

Its blocks are paired with the user's. Margins and columns then follow the user's, repeats take the user's size and
contents, and the rest flows down the page at the example's own gaps.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element

from .blocks import BARS, SLACK, WORDS, ScreenBlock, bands_of, bounds, collide
from .similarity import features, similarities, weights

MIN_SIMILARITY = 0.2  # of a pair
GAP = 16  # below an element of the user's that the example has no place for
FAR = 96  # a larger gap is left-over space, not spacing
MIN_COLUMN_GAP = 4
NARROWEST, WIDEST = 0.6, 1.7  # how far a block may be stretched


class BlockLayout(NamedTuple):
    """Blocks in reading order, and the area that they were laid out for."""

    blocks: Sequence[ScreenBlock]
    area: Box


class Adaptation(NamedTuple):
    """What an example adds to the user's design."""

    elements: list[Element]
    fit: float  # from 0 to 1: how like the user's blocks their partners are
    paired: float  # the share of the user's blocks that have a partner
    lost: float  # the share of the example's blocks that found no room


def adapt(example: BlockLayout, drawn: BlockLayout, kit: Kit, is_follow_up: bool = False) -> Adaptation:
    """The added elements keep the example's keys. In a follow-up, the example is the design before an edit."""
    return _Adapter(example, drawn, kit, is_follow_up).run()


class _Adapter:
    """One adaptation: pairs blocks, places the bars, and flows the content into the space between them."""

    def __init__(self, example: BlockLayout, drawn: BlockLayout, kit: Kit, is_follow_up: bool) -> None:
        self._example, self._drawn, self._kit, self._is_follow_up = example, drawn, kit, is_follow_up
        self._content = [block for block in example.blocks if block.label not in BARS]
        self._bands = bands_of(self._content)
        self._partners: dict[int, ScreenBlock] = {}  # the user's block, by the key of the example's
        self._taken = [block.box for block in drawn.blocks]
        self._added: list[Element] = []
        self._lost = 0

    def run(self) -> Adaptation:
        found, shares = self._pair(), weights(self._drawn.blocks)
        space = _free_space([*self._place_bars(), *self._drawn.blocks], self._drawn.area)
        if self._content:
            self._flow(space)
        fit, paired = (shares @ found, shares @ (found > 0)) if len(found) else (1, 1)
        return Adaptation(self._added, float(fit), float(paired), self._lost / max(len(self._example.blocks), 1))

    def _pair(self) -> Floats:
        """Pairs in reading order, never with an earlier band. Returns each drawn block's similarity, or 0."""
        theirs, mine = self._example.blocks, self._drawn.blocks
        described = features(((block.label, block.box) for block in theirs), self._example.area, self._kit)
        alike = similarities(mine, self._drawn.area, described, self._kit)
        alike += 2 * np.equal.outer([b.element.key for b in mine], [b.element.key for b in theirs])
        numbers = {block.element.key: number for number, band in enumerate(self._bands) for block in band}
        band_of = np.array([numbers.get(block.element.key, np.inf) for block in theirs])
        found, reached, bottom = np.zeros(len(mine)), -1.0, -np.inf
        for place, (block, row) in enumerate(zip(mine, alike, strict=True)):
            is_below = block.box.y >= bottom - SLACK
            if not self._is_follow_up:
                row = row * ((band_of >= reached if is_below else band_of == reached) | np.isinf(band_of))
            if len(row) and row[best := int(row.argmax())] >= MIN_SIMILARITY:
                self._partners[theirs[best].element.key], found[place] = block, min(row[best], 1)
                alike[:, best] = 0
                if block.label not in BARS:
                    reached, bottom = band_of[best], block.box.bottom
        return found

    def _place_bars(self) -> list[ScreenBlock]:
        """The example's bars that the user lacks, if there is room for them. The user's own are filled."""
        old, new, placed = self._example.area, self._drawn.area, list[ScreenBlock]()
        bars = [block for block in self._example.blocks if block.label in BARS]
        for bar in sorted(bars, key=lambda bar: bar.label != "sidebar"):
            if partner := self._partners.get(bar.element.key):
                self._filled(partner, bar)
            elif not any(block.label == bar.label for block in self._drawn.blocks):
                if bar.label == "sidebar":
                    space = _free_space([b for b in self._drawn.blocks if b.box.x <= new.x + GAP], new)
                    box = Box(new.x, space.y, bar.box.width, space.height)
                else:
                    space = _free_space([*placed, *self._drawn.blocks], new)
                    top = new.y if bar.box.centre[1] < old.centre[1] else new.bottom - bar.box.height
                    box = Box(space.x, top, space.width, bar.box.height)
                if self._add(moved := bar.at(box), new):
                    placed.append(moved)
        return placed

    def _flow(self, space: Box) -> None:
        old_space = _free_space(self._example.blocks, self._example.area)
        across, pairs = self._horizontal_map(old_space, space), self._pairs()
        models = [(block, self._filled(partner, block)) for block, partner in pairs]
        strangers = [b.box for b in self._drawn.blocks if b.label not in BARS and b not in self._partners.values()]
        old_bottom, bottom, gaps = old_space.y, space.y, dict[tuple[str, str], float]()
        if pairs:  # what comes before the first pair moves with it
            (first, partner), *_ = pairs
            twins = [band for band in self._bands if band[0].is_twin(first) and bounds(band).bottom <= first.box.y]
            old_bottom, bottom = first.box.y, partner.box.y - len(twins) * (partner.box.height - first.box.height)
        margin = min(bounds(self._content).y - old_space.y, GAP / 2)
        space, previous, was_paired = Box(space.x, space.y + margin, space.width, space.height - margin), "", False
        caption: ScreenBlock | None = None
        for band in self._bands:
            old, step = bounds(band), (previous, band[0].label)
            pair = next(((block, partner) for block, partner in pairs if any(block is b for b in band)), None)
            top = bottom + gaps.get(step, old.y - old_bottom)
            if old.y - old_bottom > FAR and old_space.bottom - bounds(self._content).bottom < FAR / 2:
                top = space.bottom - (old_space.bottom - old.y)  # such as a button at the foot of the screen
            if pair:
                top = pair[1].box.y - (pair[0].box.y - old.y)
                if was_paired and top >= bottom:
                    gaps[step] = top - bottom
            blocks = [self._placed(block, top - old.y, across, models) for block in band]
            while not pair and (hit := [box for box in strangers if collide(box, bounds(blocks).grown(SLACK))]):
                top = max(box.bottom for box in hit) + GAP
                blocks = [self._placed(block, top - old.y, across, models) for block in band]
            new = [to for block, to in zip(band, blocks, strict=True) if block.element.key not in self._partners]
            added = [placed for placed in new if self._add(placed, space)]
            if not added and not pair and caption:  # a heading or a field's label, which now has nothing under it
                self._added.remove(caption.element)
            caption = added[0] if len(added) == len(band) == 1 and added[0].label in ("heading", "text") else None
            old_bottom, bottom, previous, was_paired = old.bottom, bounds(blocks).bottom, band[0].label, bool(pair)

    def _pairs(self) -> list[tuple[ScreenBlock, ScreenBlock]]:
        return [(b, self._partners[b.element.key]) for b in self._content if b.element.key in self._partners]

    def _placed(
        self,
        block: ScreenBlock,
        shift: float,
        across: Callable[[float], float],
        models: Sequence[tuple[ScreenBlock, ScreenBlock]],
    ) -> ScreenBlock:
        """`models` are the paired blocks, each with the user's as it will be. Their twins become like the user's."""
        if partner := self._partners.get(block.element.key):
            return partner
        left, right = across(block.box.x), across(block.box.right)
        box = Box(left, block.box.y + shift, right - left, block.box.height)
        if self._kit.label(block.label).rigid or block.box.width <= 4 * block.box.height <= 200:
            box = box._replace(x=box.centre[0] - block.box.width / 2, width=block.box.width)
        elif (
            not NARROWEST
            <= box.width / max(block.box.width, 1)
            <= WIDEST * self._drawn.area.width / self._example.area.width
        ):
            return block._replace(element=block.element.at(box._replace(width=0)))
        for theirs, model in [pair for pair in models if pair[0].is_twin(block)][:1]:
            box = box._replace(height=model.box.height, width=box.width if block.label in WORDS else model.box.width)
            if self._partners[theirs.element.key].children and not self._is_follow_up:
                children = tuple(Element(child.label, child.box, options=child.options) for child in model.children)
                block = ScreenBlock(block.label, block.element.at(model.box), children)
        return block.at(box)

    def _horizontal_map(self, old_space: Box, space: Box) -> Callable[[float], float]:
        """From the example's x to the user's: through the edges of the largest paired block, its columns and mirror."""
        old = bounds(self._content)
        margin = min(old.x - old_space.x, old_space.right - old.right, 40)
        left, right = (old_space.grown(-margin).carry((x, 0), space.grown(-margin))[0] for x in old.span(0))
        knots = {old.x: left, old.right: right}
        # A picture that runs from edge to edge says nothing about margins.
        if pairs := [pair for pair in self._pairs() if pair[1].box.width < space.width - 2 * SLACK]:
            block, partner = max(pairs, key=lambda pair: (pair[0].label not in WORDS, pair[1].box.area))
            shift = partner.box.x - old.carry((block.box.x, 0), Box(left, 0, right - left, 1))[0]
            starts = abs(block.box.x - old.x) <= SLACK
            mirrored = starts and abs(shift) < 0.12 * space.width
            knots = {old.x: left + shift, old.right: min(right + (-shift if mirrored else shift), space.right)}
            if block.label not in WORDS and starts:
                band = next(band for band in self._bands if block in band)
                knots |= self._columns([b for b in band if b.is_twin(block)], partner, old.right, knots[old.right])
        xs, ys = zip(*sorted(knots.items()), strict=True)
        return lambda x: float(np.interp(x, xs, ys))

    def _columns(
        self, twins: list[ScreenBlock], first: ScreenBlock, old_right: float, right: float
    ) -> dict[float, float]:
        """Where the edges of a line of equal blocks go, the first of which the user drew."""
        box, pitch = first.box, 0.0
        if len(twins) > 1:
            if second := self._partners.get(twins[1].element.key):
                pitch = second.box.x - box.x
            elif abs(twins[-1].box.right - old_right) <= SLACK:
                pitch = (right - box.right) / (len(twins) - 1)
            else:
                pitch = box.width + twins[1].box.x - twins[0].box.right
            pitch = min(max(pitch, box.width + MIN_COLUMN_GAP), 1.3 * box.width + GAP)
        return {
            theirs: mine + number * pitch
            for number, twin in enumerate(twins)
            for theirs, mine in zip(twin.box.span(0), box.span(0), strict=True)
        }

    def _filled(self, partner: ScreenBlock, block: ScreenBlock) -> ScreenBlock:
        """The user's block with those children of the example's that it lacks, which are added."""
        if partner.element.text and not partner.element.sample and not self._is_follow_up:
            return partner  # the user's own words fill it
        present, lacking = Counter(self._kit.label(child.label).name for child in partner.children), []
        children = sorted(block.at(partner.box).children, key=lambda child: (child.bounds.y, child.bounds.x))
        for child in children:
            present[label := self._kit.label(child.label).name] -= 1
            is_clear = not any(collide(child.bounds, other.bounds) for other in partner.children)
            if is_clear and (present[label] < 0 or self._is_follow_up) and self._drawn.area.encloses(child.bounds):
                lacking.append(child)
        self._added += lacking
        return partner._replace(children=(*partner.children, *lacking))

    def _add(self, block: ScreenBlock, space: Box) -> bool:
        box = block.box
        if not box.area or not space.grown(1e-6).encloses(box) or any(collide(box, other) for other in self._taken):
            self._lost += 1
            return False
        self._taken.append(box)
        self._added += block.elements
        return True


def _free_space(blocks: Sequence[ScreenBlock], area: Box) -> Box:
    """The area less the bars along its edges."""
    left, top, right, bottom = area.edges
    for block in blocks:
        if block.label == "sidebar":
            is_left = block.box.centre[0] < area.centre[0]
            left, right = (max(left, block.box.right), right) if is_left else (left, min(right, block.box.x))
        elif block.label in BARS:
            is_top = block.box.centre[1] < area.centre[1]
            top, bottom = (max(top, block.box.bottom), bottom) if is_top else (top, min(bottom, block.box.y))
    return Box(left, top, max(right - left, 1), max(bottom - top, 1))
