"""HTML and CSS: a wireframe in one file, with a positioned block for each element. It loads and runs nothing."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from layoutstudio.formats.common.pages import title_of
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import digits
from layoutstudio.formats.svg import page_drawing
from layoutstudio.formats.svg.surface import attributes, quoted
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.text.font import CSS_FAMILIES

_STYLE = f"""
body {{ display: flex; flex-wrap: wrap; gap: 32px; justify-content: center; align-items: flex-start;
       margin: 32px; background: #eef1f5; font-family: {CSS_FAMILIES}; }}
.layout {{ position: relative; max-width: 100%; overflow: hidden; background: white; box-shadow: 0 1px 6px #0003; }}
.layout > *, .element > svg {{ position: absolute; }}
.layout svg {{ inset: 0; width: 100%; height: 100%; overflow: visible; pointer-events: none; }}
.element:hover {{ outline: 1px solid #2563eb; }}
"""


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    lines = [
        "<!DOCTYPE html>",
        '<html>\n<head>\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{quoted(path.stem)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        *(line for number, layout in enumerate(layouts, 1) for line in _section(layout, number, job)),
        "</body>\n</html>\n",
    ]
    return "\n".join(lines).encode()


def _svg(view: Box, marks: list[str]) -> str:
    head = attributes(viewBox=" ".join(map(digits, view)), preserveAspectRatio="none", aria_hidden="true")
    return f"<svg {head}>{''.join(marks)}</svg>"


def _section(layout: Layout, number: int, job: Job) -> Iterator[str]:
    surface, area, pixels = page_drawing.draw_page(layout, job)
    size = f"width: {digits(area.width)}px; aspect-ratio: {digits(area.width)} / {digits(area.height)}"
    yield f'<section class="layout" {attributes(aria_label=title_of(layout, number), style=size)}>'
    for element, marks in surface.layers:
        if element:
            yield f"  {_block(element, Box(*(value * pixels for value in element.bounds)), area, marks)}"
        elif marks:
            yield f"  {_svg(area, marks)}"
    yield "</section>"


def _block(element: Element, box: Box, area: Box, marks: list[str]) -> str:
    left, top, width, height = (digits(share, 4) for share in area.carry_box(box, Box(0, 0, 100, 100)))
    style, label = f"left: {left}%; top: {top}%; width: {width}%; height: {height}%", element.label or ""
    kind = re.sub(r"\W+", "-", label.casefold()).strip("-") or "box"
    named = attributes(data_label=label, role="img", title=": ".join(filter(None, (label, element.name))), style=style)
    return f'<div class="element is-{kind}" {named}>{_svg(box, marks)}</div>'
