"""Small printed pages whose blocks are known. They are drawn by Pillow, which the priors were not trained with."""

import random
import textwrap

from PIL import Image, ImageDraw, ImageFont

from layoutstudio import Box, Element, Layout
from layoutstudio.layout.model import Underlay

WIDTH, HEIGHT = 700, 940
WORDS = "a kettle boils quietly while the baker weighs rye flour for her morning loaves and opens up shop".split()  # noqa: SIM905


class Page:
    """Typesets from the top down, and keeps each block's kind and box."""

    def __init__(self, seed, columns=1):
        self.picture = Image.new("RGB", (WIDTH, HEIGHT), "white")
        self.draw, self.rng, self.blocks = ImageDraw.Draw(self.picture), random.Random(seed), []
        self.x, self.y, self.letters = 60, 90, 84 // columns
        self.blocks.append(("header", self._line(60, 30, "The Bakery Handbook", 11)))

    def _line(self, x, y, text, size=13, **options):
        font = ImageFont.load_default(size)
        self.draw.text((x, y), text, "black", font, **options)
        left, top, right, bottom = self.draw.textbbox((x, y), text, font, **options)
        return Box(left, top, right - left, bottom - top)

    def _words(self, count):
        return " ".join(self.rng.choices(WORDS, k=count)).capitalize()

    def _lines(self, text, indent=0):
        boxes = []
        for line in textwrap.wrap(text, self.letters - indent // 6):
            boxes.append(self._line(self.x + indent, self.y, line))
            self.y += 17
        return Box.around(boxes)

    def _add(self, kind, box, gap=16):
        self.blocks.append((kind, box))
        self.y += gap
        return self

    def heading(self):
        return self._add("heading", self._line(self.x, self.y + 6, self._words(3), 21, stroke_width=0.4), 44)

    def text(self):
        return self._add("text", self._lines(self._words(self.rng.randint(35, 55)) + "."))

    def items(self):
        for _ in range(4):
            self.draw.ellipse((self.x + 14, self.y + 7, self.x + 18, self.y + 11), "black")
            box = self._lines(self._words(self.rng.randint(4, 9)), 30)
            self._add("item", Box.between((self.x + 14, box.y), (box.right, box.bottom)), 5)
        self.y += 12
        return self

    def figure(self):
        self.picture.paste(Image.effect_mandelbrot((300, 150), (-2, -1, 1, 1), 20), (200, self.y))
        self._add("figure", Box(200, self.y, 300, 150), 160)
        return self._add("caption", self._line(250, self.y, f"Figure 2. {self._words(5)}", 11), 40)

    def next_column(self):
        self.x, self.y = 365, 90
        return self

    def saved(self, file, together=(), padding=0, **names):
        """The page as a user labels it: kinds that get no name are left out, and those `together` share a box."""
        if not file.exists():
            self.picture.save(file)
        boxes = [(names.get(kind), box) for kind, box in self.blocks if kind not in together]
        if together:
            boxes.append((names[together[0]], Box.around(box for kind, box in self.blocks if kind in together)))
        elements = [Element(name, box.grown(padding)) for name, box in boxes if name]
        return Layout(WIDTH, HEIGHT, elements, "document", underlay=Underlay(str(file), Box(0, 0, WIDTH, HEIGHT)))


def manual_page(seed):
    return Page(seed).heading().text().items().text().figure().text()


def bare(layout):
    return layout.with_elements(())


def overlap(a, b):
    common = shared.area if (shared := a.intersection(b)) else 0
    return common / (a.area + b.area - common)


def assert_found(result, truth, least=0.7):
    """Each true box is found with its label, and nothing else is."""
    assert sorted(e.label for e in result.placed) == sorted(e.label for e in truth.placed)
    for true in truth.placed:
        assert max(overlap(e.box, true.box) for e in result.placed if e.label == true.label) >= least, true
