"""Renders a made-up document's pages with the true boxes of their blocks, and spoils them as a scanner would."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypdfium2
import typst
from PIL import Image, ImageFilter

from layoutstudio.engine.pictures.rectangles import components, stacked, tightened
from layoutstudio.engine.pictures.scan import Straightening
from layoutstudio.engine.tokens import Floats

from .documents import MarkedBlock, RandomDocument, mask_colour


class RenderedPage(NamedTuple):
    """The picture of a generated page, with its true blocks and their rectangles."""

    picture: Image.Image
    blocks: list[MarkedBlock]
    edges: Floats  # [blocks, 4] in pixels, tight around the ink


def compiled(document: RandomDocument, **inputs: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for name, data in {**document.files, "main.typ": document.markup.encode()}.items():
            Path(folder, name).write_bytes(data)
        return typst.compile(Path(folder, "main.typ"), sys_inputs=inputs)


def rendered(document: RandomDocument, pages: int, dpi: float) -> Iterator[RenderedPage]:
    real, masks = pypdfium2.PdfDocument(compiled(document)), pypdfium2.PdfDocument(compiled(document, mask="yes"))
    numbers = {mask_colour(number): number for number in range(len(document.blocks))}
    for index in range(min(pages, len(real))):
        picture = real[index].render(dpi / 72).to_pil().convert("RGB")
        mask = np.asarray(masks[index].render(dpi / 72, no_smoothpath=True).to_pil().convert("RGB"))
        colours, ink = mask @ np.array([1 << 16, 1 << 8, 1], np.int32), np.asarray(picture.convert("L")) < 250
        found = [
            (document.blocks[numbers[colour]], edges)
            for colour in np.unique(colours[::2, ::2])
            if colour in numbers
            for part in components(colours == colour)[1]  # a paragraph may go on in the next column
            if (edges := tightened(ink, part)) is not None
        ]
        yield RenderedPage(picture, [block for block, _ in found], stacked(edges for _, edges in found))


def compressed(picture: Image.Image, quality: int) -> Image.Image:
    picture.save(file := io.BytesIO(), "jpeg", quality=quality)
    return Image.open(file)


def scanned(picture: Image.Image, edges: Floats, rng: np.random.Generator) -> tuple[Image.Image, Floats]:
    """A grey, unevenly lit, noisy and slightly turned copy, and the upright boxes around the turned ones."""
    angle = rng.uniform(-1.5, 1.5)
    turned = picture.convert("L").rotate(angle, Image.Resampling.BICUBIC, fillcolor=255)
    grey = np.asarray(turned.filter(ImageFilter.GaussianBlur(rng.uniform(0.2, 0.7)))) / 255
    y, x = np.ogrid[-1 : 1 : picture.height * 1j, -1 : 1 : picture.width * 1j]
    paper = (
        rng.uniform(195, 240) + rng.uniform(-12, 12) * x + rng.uniform(-8, 8) * y - rng.uniform(0, 10) * (x * x + y * y)
    )
    black = rng.uniform(10, 60)
    noisy = black + grey * (paper - black) + rng.normal(0, rng.uniform(2, 10), grey.shape)
    scan = compressed(Image.fromarray(noisy.clip(0, 255).astype(np.uint8)), int(rng.integers(55, 90)))
    return scan, Straightening(*picture.size, -angle).to_picture(edges) * (picture.size * 2)
