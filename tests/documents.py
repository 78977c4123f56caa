"""A small report as a real PDF, and the boxes that someone would draw on it."""

import functools

import typst

from layoutstudio import Box
from layoutstudio.layout.paths import ASSETS

CLASSES = ["Heading", "Paragraph", "Page number"]
HEADING, FIRST, SECOND, NUMBER = (120, 92), (300, 190), (300, 400), (419, 1130)  # a point in each block of a page
BLANK = (300, 800)
LOOSE = Box(60, 340, 720, 200)  # around the second paragraph
_PAGE = """
#place(dy: 0pt, text(18pt, weight: "bold")[Chapter {number} of the report])
#place(dy: 40pt, lorem({words}))
#place(dy: 140pt, lorem(48))
#place(bottom + center, dy: 15pt)[{number}]
"""


@functools.cache
def report(pages=5, blank=()):
    """A5, so 839 by 1191 on the canvas. The pages of the numbers `blank` are empty."""
    bodies = ("" if n in blank else _PAGE.format(number=n, words=40 + 3 * (n % 5)) for n in range(1, pages + 1))
    source = '#set page("a5", margin: 40pt)\n#set par(justify: true)\n' + "\n#pagebreak()\n".join(bodies)
    return typst.compile(source.encode(), font_paths=[str(ASSETS)], ignore_system_fonts=True)


def write_report(path, *arguments):
    path.write_bytes(report(*arguments))
    return path
