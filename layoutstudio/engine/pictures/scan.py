"""Makes a page's picture look as if it were printed: white paper, little noise, level lines."""

import math
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from layoutstudio.engine.tokens import Floats

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

SMALLEST_SIDE, LARGEST_SIDE = 900, 1700  # a longer side outside these is resampled
MAX_SKEW = 5  # degrees
MIN_SKEW = 0.08  # less moves no line by a pixel
_PAPER_CELL = 8  # pixels


class Straightening(NamedTuple):
    """How a picture was turned to level its lines."""

    width: int
    height: int
    angle: float  # in degrees, anticlockwise

    def to_picture(self, edges: Floats) -> Floats:
        """[N, 4] the upright boxes around the scan's boxes, as fractions of the picture."""
        centres = self._turned((edges[:, :2] + edges[:, 2:]) / 2, self.angle)
        halves = (edges[:, 2:] - edges[:, :2]) @ self._widening() / 2
        return np.hstack([centres - halves, centres + halves]) / ([self.width, self.height] * 2)

    def from_picture(self, fractions: Floats) -> Floats:
        """The reverse of `to_picture`."""
        edges = fractions * ([self.width, self.height] * 2)
        centres, sides = self._turned((edges[:, :2] + edges[:, 2:]) / 2, -self.angle), edges[:, 2:] - edges[:, :2]
        halves = np.maximum(sides @ np.linalg.inv(self._widening()), sides / 5) / 2
        return np.hstack([centres - halves, centres + halves])

    def _widening(self) -> Floats:
        cos, sin = math.cos(math.radians(self.angle)), abs(math.sin(math.radians(self.angle)))
        return np.array([[cos, sin], [sin, cos]])

    def _turned(self, points: Floats, angle: float) -> Floats:
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        middle = np.array([self.width, self.height]) / 2
        return (points - middle) @ np.array([[cos, sin], [-sin, cos]]) + middle


class Scan(NamedTuple):
    """A cleaned picture."""

    colour: Pixels  # [height, width, 3]
    grey: Pixels
    noise: float  # the standard deviation that is left on blank paper, in grey levels
    straightening: Straightening


def clean(picture: Image.Image) -> Scan:
    image = _resampled(_despeckled(_on_white(picture)))
    if _is_dark(image):
        image = ImageOps.invert(image)
    if _noise(image) > 3:
        image = image.filter(ImageFilter.GaussianBlur(0.6))
    noise = _noise(image)
    if (paper := _paper(image)).min() < 253:
        noise *= 255 / max(float(paper.mean()), 40)
        sheet = np.asarray(Image.fromarray(paper.clip(40, 255).astype(np.uint8)).resize(image.size))
        image = Image.fromarray((np.asarray(image) * np.float32(255) / sheet).clip(0, 255).astype(np.uint8))
    if angle := _skew(np.asarray(image.convert("L"))):
        image = image.rotate(angle, Image.Resampling.BICUBIC, fillcolor="white")
    return Scan(np.asarray(image), np.asarray(image.convert("L")), noise, Straightening(*image.size, angle))


def _on_white(picture: Image.Image) -> Image.Image:
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("RGB")


def _despeckled(image: Image.Image) -> Image.Image:
    """Without lone black or white pixels, if the margins have many. Otherwise those are the dots of small type."""
    grey = np.asarray(image.convert("L")).astype(np.int16)
    ring = np.arange(9).reshape(3, 3) != 4
    lone = grey < scipy.ndimage.minimum_filter(grey, footprint=ring) - 60
    if np.count_nonzero(lone[margin(grey.shape, 24)]) < 30:
        return image
    labels, _ = scipy.ndimage.label(grey < np.median(grey) - 40, np.ones((3, 3)))
    lone |= (np.bincount(labels.ravel()) <= 3)[labels] & (grey < 60)  # grains that touch each other
    lone |= grey > scipy.ndimage.maximum_filter(grey, footprint=ring) + 20
    return Image.composite(image.filter(ImageFilter.MedianFilter(3)), image, Image.fromarray(lone))


def _resampled(image: Image.Image) -> Image.Image:
    side = max(image.size)
    scale = 2 if side < SMALLEST_SIDE else min(LARGEST_SIDE / side, 1)
    size = max(round(image.width * scale), 32), max(round(image.height * scale), 32)
    return image.resize(size, Image.Resampling.BICUBIC)


def margin(shape: tuple[int, ...], parts: int = 12) -> Mask:
    """The outermost of this many parts of a grid, on each side."""
    inside = np.zeros(shape[:2], bool)
    rows, columns = max(shape[0] // parts, 1), max(shape[1] // parts, 1)
    inside[rows:-rows, columns:-columns] = True
    return ~inside


def _is_dark(image: Image.Image) -> bool:
    """Whether the page is light on dark, as many slides are."""
    small = np.asarray(image.reduce(_PAPER_CELL).convert("L"))
    return bool(max(np.median(small), np.median(small[margin(small.shape)])) < 110)


def _noise(image: Image.Image) -> float:
    sample = np.asarray(image.convert("L"))[::6, ::3].astype(np.int16)
    return float(np.percentile(np.abs(np.diff(sample)), 40) / 0.74)  # that percentile's value at a deviation of 1


def _paper(image: Image.Image) -> Floats:
    """[rows, columns, 3] the paper's colour: a polynomial, which follows uneven light but not a tinted panel."""
    small = np.asarray(image.reduce(_PAPER_CELL), np.float32)
    y, x = (axis.ravel() for axis in np.meshgrid(*(np.linspace(-1, 1, n) for n in small.shape[:2]), indexing="ij"))
    powers = sorted(((i, j) for i in range(5) for j in range(5 - i)), key=sum)
    terms = np.stack([x**i * y**j for i, j in powers], 1)
    cells, outer = small.reshape(-1, 3), margin(small.shape).ravel()
    light = cells.mean(1)
    blank = outer & (np.abs(light - np.median(light[outer])) <= 30)
    fitted: Floats = np.broadcast_to(np.median(cells[outer], 0), cells.shape)
    # The margins first, as a panel may cover most of the rest.
    for count, allowed in ((1, outer), (3, outer), (6, outer), (6, True), (10, True), (15, True), (15, True)):
        if blank.sum() < 50:
            break
        known = terms[blank, :count]
        fitted = terms[:, :count] @ np.linalg.solve(known.T @ known + 1e-6 * np.eye(count), known.T @ cells[blank])
        error = light - fitted.mean(1)
        spread = max(3 * float(np.median(np.abs(error[blank]))), 1.5)
        blank = allowed & (error > -spread) & (error < 3 * spread)
    return fitted.reshape(small.shape)


def _skew(grey: Pixels) -> float:
    """The turn at which the lower edges of the ink fall into the fewest rows."""
    dark = grey < 170
    y, x = np.nonzero(dark[:-1] & ~dark[1:])
    if len(y) < 200:
        return 0.0
    step = len(y) // 20_000 + 1
    y, x = y[::step], x[::step] - grey.shape[1] / 2
    rows = y + np.random.default_rng(0).random(len(y)) + grey.shape[1]  # whole pixels would favour no turn at all

    def sharpness(angle: float) -> float:
        return float((np.bincount((rows - x * math.tan(math.radians(angle))).astype(int)) ** 2).sum())

    coarse = max(np.arange(-MAX_SKEW, MAX_SKEW + 0.1, 0.2), key=sharpness)
    best = float(max(coarse + np.arange(-0.2, 0.21, 0.02), key=sharpness))
    return best if abs(best) >= MIN_SKEW and sharpness(best) > 1.03 * sharpness(0) else 0.0
