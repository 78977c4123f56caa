"""All that is found on a page before the user's labels are looked at. It is cached by the picture's file."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL.Image import Image

from layoutstudio.drawing.pictures import is_network_path, open_upright
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.formats import errors_naming, picture_size
from layoutstudio.formats.io import pdf_pages
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout, Underlay

from .atoms import Atoms, find_atoms
from .features import Features, atom_features, pair_features, role_features
from .layers import separate
from .priors import LineLink, link_chances, role_chances
from .rectangles import stacked
from .regions import InkRegion, find_regions, settled_roles, with_pictures
from .scan import LARGEST_SIDE, Mask, Pixels, Straightening, clean
from .text_layer import line_words

CACHED_PAGES = 32


@dataclass(frozen=True)
class ScanPlacement:
    """Where a scan lies on the canvas."""

    straightening: Straightening
    box: Box

    def edges(self, boxes: Sequence[Box]) -> Floats:
        """Boxes of the canvas as rectangles of the scan."""
        return self.straightening.from_picture(
            (stacked(b.edges for b in boxes) - self.box[:2] * 2) / (self.box[2:] * 2)
        )

    def boxes(self, edges: Floats) -> list[Box]:
        on_canvas = self.straightening.to_picture(edges).clip(0, 1) * (self.box[2:] * 2) + self.box[:2] * 2
        digits = 5 - int(np.log10(max(self.box[2:])) + 1)  # finer than a pixel, in any units
        return [Box.between(row[:2], row[2:]).plain() for row in on_canvas.round(digits).tolist()]


@dataclass(frozen=True, eq=False)
class PageAnalysis:
    """A page's atoms, how they look, and what is expected of them."""

    placement: ScanPlacement
    atoms: Atoms
    features: Features  # of the atoms
    pairs: Ints  # as `Atoms.pairs`
    pair_features: Features
    links: Floats  # [P, LineLink]
    roles: Floats  # [N, BlockRole]
    regions: list[InkRegion]
    packed_marks: Pixels

    @property
    def marked(self) -> Mask:
        """The pixels that are not paper."""
        return np.unpackbits(self.packed_marks, 1, self.atoms.page[0]).view(bool)


def analyse(page: Layout) -> PageAnalysis:
    if (underlay := page.underlay) is None:
        raise LayoutError('the layout has no picture to look at; give it an "underlay"')
    if min(underlay.box[2:]) <= 0:
        raise LayoutError(f"{underlay.path}: the picture's box on the page has no width or no height")
    with errors_naming(underlay.path):
        if is_network_path(underlay.path):
            raise LayoutError("a network path is not opened; map it to a drive")
        if "\0" in underlay.path or not Path(underlay.path).is_file():
            raise LayoutError("the picture is missing" if underlay.page is None else "the PDF is missing")
        status = Path(underlay.path).stat()
    return _analysis(underlay, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=CACHED_PAGES)
def _analysis(underlay: Underlay, modified: int, length: int) -> PageAnalysis:
    scan = clean(_picture(underlay))
    stop_if_superseded()
    layers = separate(scan)
    stop_if_superseded()
    atoms, placement = find_atoms(scan, layers), ScanPlacement(scan.straightening, underlay.box)
    return describe(atoms, placement, pdf_pages.words(underlay), np.packbits(layers.marked, 1))


def describe(atoms: Atoms, placement: ScanPlacement, words: Sequence[pdf_pages.PdfWord], marks: Pixels) -> PageAnalysis:
    said = line_words(atoms, words, placement.edges([word.box for word in words]))
    features = atom_features(atoms)
    paired = pair_features(atoms, features)
    links = said.corrected_links(atoms.pairs, link_chances(paired))
    roles = role_chances(role_features(atoms, features, links[:, LineLink.JOINED], links[:, LineLink.NEXT_ITEM]))
    roles = with_pictures(atoms, said.corrected_roles(atoms.pairs, links, roles))
    features |= {"font_size": said.size, "bold": said.bold, "leader": said.has_leader.astype(float)}
    paired = {name: values for name, values in paired.items() if "." not in name}
    regions = find_regions(atoms, roles, links)
    roles = settled_roles(atoms, roles, regions)
    # A copy of the atoms is without their tables of every pair, which would fill the cache.
    return PageAnalysis(placement, replace(atoms), features, atoms.pairs, paired, links, roles, regions, marks)


def _picture(underlay: Underlay) -> Image:
    if underlay.page is not None:
        return pdf_pages.render(underlay, LARGEST_SIDE)
    if (picture := open_upright(underlay.path, LARGEST_SIDE)) is None:
        picture_size(underlay.path)  # says so if it is too large, or no picture
        raise LayoutError(f"{underlay.path}: the picture is damaged")
    return picture
