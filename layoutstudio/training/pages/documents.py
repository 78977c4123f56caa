"""Writes a document in a random style as Typst markup: a paper, a manual, a report or slides.

Every block is wrapped in `mark`. With the input `mask`, that paints the block's colour in place of its content.
"""

import random
from typing import NamedTuple

from layoutstudio.engine.pictures.priors import BlockRole

from . import content
from .content import COLOURS, TINTS, phrase, quoted, sentences, words

GENRES = ("paper", "manual", "paper", "report", "paper", "slides", "manual")
SERIF = ("Libertinus Serif", "New Computer Modern", "Liberation Serif", "Nimbus Roman", "P052", "C059", "DejaVu Serif")
SANS = ("Liberation Sans", "Nimbus Sans", "DejaVu Sans", "URW Gothic", "Nimbus Sans Narrow", "Liberation Sans")
MONO = ("DejaVu Sans Mono", "Liberation Mono", "Nimbus Mono PS", "Noto Sans Mono")
_MARK = """#let masked = "mask" in sys.inputs
#let mark(colour, body, wrap: block.with(width: 100%), ..options) = wrap(
  ..options, fill: rgb(colour + if masked { "ff" } else { "00" }), if masked { hide(body) } else { body })
"""
_SHARES = {  # of paragraphs, headings, lists, code, notes, formulas, tables, figures, definitions, small print
    "paper": (12, 4, 1, 0.1, 0.1, 0.7, 1.1, 1.2, 0, 0.5),
    "manual": (9, 3, 1.5, 5, 0.8, 0, 0.7, 0.2, 2, 0),
    "report": (9, 4, 3, 0, 0.8, 0.1, 1.3, 1, 0.2, 0.1),
    "slides": (2, 0, 5, 0.7, 0.3, 0.4, 0.7, 1.5, 0, 0),
}


class MarkedBlock(NamedTuple):
    """The true labels of one block of a generated document."""

    role: BlockRole
    name: str  # finer than the role: "subheading", "page number"
    group: int  # shared by the items of a list, and by a figure and its caption


def mask_colour(number: int) -> int:
    return (number + 1) * 0x3D5A1 % 0xFFFFFF


class RandomDocument:
    """The markup of a document of at least `pages` pages, its pictures' files, and its blocks in order."""

    def __init__(self, seed: int, pages: int) -> None:
        rng = self._rng = random.Random(seed)
        self.genre = GENRES[seed % len(GENRES)]
        self._frames_figures = seed % (2 * len(GENRES)) == 4  # with their captions
        self.blocks: list[MarkedBlock] = []
        self.files: dict[str, bytes] = {}
        self._choose_style()
        makers = (self._paragraph, self._heading, self._list, self._code, self._note, self._formula, self._table)
        self._makers = (*makers, self._figure, self._definition, self._small_print)
        parts = [_MARK, self._preamble()]
        if self.genre == "slides":
            parts += [self._slide() for _ in range(pages)]
        else:
            parts += [self._title()] * (rng.random() < 0.25)
            if rng.random() < 0.12:  # a page with no running text
                parts += [rng.choice([self._figure, self._table])(), "#pagebreak()"]
            parts += [self._next() for _ in range(pages * (9 + 6 * self._columns))]
        self.markup = "\n".join(parts)

    def _choose_style(self) -> None:
        rng, paper, slides = self._rng, self.genre == "paper", self.genre == "slides"
        self._page = (720, rng.choice([405, 540])) if slides else rng.choice([(595, 842), (612, 792), (595, 794)])
        self._columns = rng.choice({"paper": [1, 2, 2, 2], "report": [1, 1, 2, 3]}.get(self.genre, [1]))
        self._size = rng.uniform(14, 20) if slides else rng.uniform(9.5, 12) - 1.2 * (self._columns - 1)
        self._font = rng.choice(SERIF if rng.random() < (0.75 if paper else 0.35) else SANS)
        self._second_font = rng.choice([self._font, rng.choice(SANS)])
        self._margin, self._gutter = rng.uniform(38, 60 if self._columns > 1 else 95), rng.uniform(11, 26)
        self._leading = rng.choice([rng.uniform(0.1, 0.3), rng.uniform(0.1, 0.3), rng.uniform(0.3, 0.65)])
        indented = not slides and rng.random() < (0.7 if paper else 0.15)
        self._indent = rng.uniform(0.8, 2.2) * indented
        self._spacing = self._leading + (0 if indented and rng.random() < 0.8 else rng.uniform(0.35, 1.2))
        self._apart = max(self._spacing, self._leading + rng.uniform(0.3, 1))
        self._accent = f'rgb("{rng.choice([*COLOURS, *["#000000"] * 8])}")'
        self._headings = [self._heading_style(level) for level in range(3)]
        self._numbered, self._table_style = rng.random() < 0.5, rng.randrange(10)
        self._item_gap = self._leading + rng.choice([0, 0, 0.2, 0.4, 0.8, 1])
        self._list_indent, self._hanging = rng.choice([0, 0, 1, 2]), rng.random() < 0.88
        self._small = f'size: {rng.uniform(0.78, 1):.2f}em, font: "{self._second_font}"'
        self._caption_look = rng.choice(["strong", "strong", "text", "emph"]), rng.choice(["left", "left", "center"])
        self._code_look = rng.choice([self._panel(), self._panel(), f"inset: (left: {rng.choice([0, 1, 2])}em)"])
        self._note_look, self._coloured_code = self._panel(), rng.random() < 0.5
        self._styled = rng.choice([0.03, 0.1, 0.5 if self.genre == "manual" else 0.2])

    def _panel(self) -> str:
        tint = f'fill: rgb("{self._rng.choice(TINTS)}")'
        looks = [tint, tint, f"{tint}, stroke: 0.6pt + gray", "stroke: 0.6pt", f"{tint}, stroke: (left: 3pt + blue)"]
        return (
            f"{self._rng.choice(looks)}, inset: {self._rng.uniform(4, 10):.0f}pt, radius: {self._rng.choice([0, 3])}pt"
        )

    def _heading_style(self, level: int) -> str:
        rng = self._rng
        size = 1 + (2 - level) * rng.uniform(0, 0.15 if self.genre == "paper" else 0.45)
        looks = ['weight: "bold"'] * 3 + ['weight: "bold", style: "italic"'] + ['style: "italic"'] * level * 2
        looks += ['weight: "regular"'] * 2 * (size > 1.2)
        case = "upper" if level == 0 and rng.random() < 0.25 else "text"
        look = f'size: {size:.2f}em, font: "{self._second_font}", fill: {self._accent}, {rng.choice(looks)}'
        body = f"text({look}, {case}(it))"
        return (
            f"(it => align({'center' if level == 0 and rng.random() < 0.15 else 'left'}, par(justify: false, {body})))"
        )

    def _mark(self, role: BlockRole, body: str, options: str = "", name: str = "", group: int | None = None) -> str:
        number = len(self.blocks)
        self.blocks.append(MarkedBlock(role, name or role.name.lower(), number if group is None else group))
        return f'#mark("#{mask_colour(number):06x}", [{body}], {options});'

    def _set_off(self) -> str:
        return f"above: {self._apart:.2f}em, below: {self._apart:.2f}em"

    def _preamble(self) -> str:
        rng, (width, height) = self._rng, self._page
        justify = self.genre != "slides" and rng.random() < (0.85 if self.genre == "paper" else 0.3)
        chip = rng.choice(["fill: none", "fill: luma(238)", "fill: luma(238)", "stroke: 0.5pt + luma(215)"])
        chip += ", inset: (x: 2pt), outset: (y: 2pt), radius: 2pt"
        number_above = rng.random() < 0.35
        header = self._running(BlockRole.HEADER, number_above) if self.genre != "slides" else ""
        top, bottom = (
            (rng.uniform(30, 45), 40) if self.genre == "slides" else (rng.uniform(58, 95), rng.uniform(55, 90))
        )
        return (
            f"#set page(width: {width}pt, height: {height}pt, columns: {self._columns}, header: [{header}],"
            f"footer: [{self._running(BlockRole.FOOTER, not number_above)}], header-ascent: {rng.randint(15, 45)}%,"
            f"margin: (x: {self._margin:.0f}pt, top: {top:.0f}pt, bottom: {bottom:.0f}pt))\n"
            f"#set columns(gutter: {self._gutter:.0f}pt)\n"
            f'#set text({self._size:.1f}pt, font: "{self._font}", top-edge: 0.78em, bottom-edge: -0.24em,'
            # Hidden lines are not kept together, so the mask would break its pages elsewhere.
            f"fill: luma({rng.choice([0, 0, 30, 60])}), costs: (widow: 0%, orphan: 0%))\n"
            f"#set par(justify: {str(justify).lower()}, leading: {self._leading:.2f}em)\n"
            f"#set block(spacing: {self._spacing:.2f}em)\n"
            f"#let literal(it) = box({chip}, text(fill: rgb("
            f"{quoted(rng.choice([*COLOURS[:2], *['#000'] * 4]))}), raw(it)))\n"
            f"#let link(it) = {rng.choice(['underline', 'text'])}(text(blue, it))\n"
            f'#show raw: set text(font: "{rng.choice(MONO)}", size: {rng.uniform(1, 1.25):.2f}em)\n'
        )

    def _running(self, role: BlockRole, numbered: bool) -> str:
        rng = self._rng
        number = rng.choice(["#context here().page()", "#context (here().page() + 107)", "Page #context here().page()"])
        parts = [self._mark(role, words(rng, 2, 6), "wrap: box") for _ in range(rng.choice([0, 1, 1, 2 - numbered]))]
        parts += [self._mark(role, number, "wrap: box", "page number")] * numbered
        if role == BlockRole.HEADER and rng.random() < 0.2:
            parts.append(
                self._mark(
                    role, rng.choice([content.logo(rng), f"{words(rng, 2, 4)} \\ {words(rng, 2, 4)}"]), "wrap: box"
                )
            )
        rng.shuffle(parts)
        slots = parts if len(parts) > 1 else rng.choice([["", *parts, ""], ["", *parts], [*parts, ""]])
        rule = ["#line(length: 100%, stroke: 0.5pt);"] * (rng.random() < 0.3)
        rows = ["#block[" + "#h(1fr)".join(slots) + "];", *rule]
        return f"#set text({self._small});#set block(spacing: 3pt);" + "".join(
            rows[:: 1 if role == role.HEADER else -1]
        )

    def _next(self) -> str:
        return self._rng.choices(self._makers, _SHARES[self.genre])[0]()

    def _slide(self) -> str:
        title = f"#text(1.6em, fill: {self._accent}, strong[{words(self._rng, 2, 6)}])"
        heading = self._mark(BlockRole.HEADING, title, "below: 1.2em")
        return f"#pagebreak(weak: true){heading}{self._next()}{self._next()}"

    def _title(self) -> str:
        rng, side = self._rng, self._rng.choice(["left", "center"])
        title = f"#align({side}, text({rng.uniform(1.6, 2.6):.1f}em, par(justify: false)[*{words(rng, 4, 14)}*]))"
        authors = self._mark(BlockRole.TEXT, f"#align({side})[{words(rng, 4, 20)}]", self._set_off())
        return self._floating(self._mark(BlockRole.HEADING, title, name="title") + authors, "top", True)

    def _paragraph(self, indented: bool = True) -> str:
        rng = self._rng
        count = rng.choice({"paper": [1, 2, 3, 4, 5, 7], "slides": [1]}.get(self.genre, [0, 1, 1, 2, 3, 4]))
        lead = f"#{rng.choice(['strong', 'emph'])}[{words(rng, 1, 4)}.] " * (rng.random() < 0.07)
        body = sentences(rng, count, self._styled) if count else words(rng, 2, 10) + rng.choice(".:")
        note = ""
        if self.genre != "slides" and rng.random() < 0.03:
            text = self._mark(BlockRole.FOOTNOTE, f"#super[{rng.randint(1, 9)}] {sentences(rng, 1)}")
            note = f"#place(footnote(numbering: _ => [])[{text}]);"
        return self._mark(BlockRole.TEXT, f"#h({self._indent * indented:.1f}em){lead}{body}") + note

    def _heading(self, level: int | None = None) -> str:
        rng = self._rng
        level = rng.choice([0, 1, 1, 2]) if level is None else level
        number = ".".join(str(rng.randint(1, 6)) for _ in range(level + 1)) + ". " if self._numbered else ""
        text = quoted(number + phrase(rng, 1, rng.choice([2, 5, 5, 10])))
        below = self._leading + (self._apart - self._leading) * (0, 0.5, 1, 1)[(self._table_style + level) % 4]
        options = f"above: {self._apart + 0.5:.2f}em, below: {below:.2f}em, sticky: true, breakable: false"
        heading = self._mark(
            BlockRole.HEADING, f"#{self._headings[level]}({text})", options, "sub" * bool(level) + "heading"
        )
        if level == 0 and self._table_style % 3 == 0:
            rule = "line(length: 100%, stroke: 0.6pt + gray)"
            heading += f"#block(above: 3pt, below: {below + 0.3:.2f}em, sticky: true, {rule})"
        return heading + (self._heading(1) if level == 0 and rng.random() < 0.3 else self._paragraph(self._numbered))

    def _list(self) -> str:
        rng, group = self._rng, len(self.blocks)
        marker = rng.choice(["•", "•", "•", "–", "▪", "{n}.", "{n}.", "({n})", "[{n}]", "{a})"])
        length, count, first = rng.choice([0, 0, 1, 1, 2]), rng.randint(2, 7), rng.choice([1, 1, 1, 11])
        width, items = 0.55 * len(marker.format(n=first, a="a")) + rng.uniform(0.3, 1), []
        for number in range(count):
            label = quoted(marker.format(n=first + number, a=chr(97 + number)))
            text = sentences(rng, length, self._styled) if length and self.genre != "slides" else words(rng, 2, 11)
            indent = self._list_indent + 1.5 * (number > 0 and len(marker) == 1 and rng.random() < 0.1)
            body = f"#pad(left: {indent}em, grid(columns: ({width:.1f}em, 1fr), {label}, [{text}]))"
            above, below = (self._item_gap if inner else self._apart for inner in (number, number + 1 < count))
            options = f"above: {above:.2f}em, below: {below:.2f}em"
            body = body if self._hanging else f"#h({indent}em)#{label} {text}"
            items.append(self._mark(BlockRole.LIST, body, options, group=group))
        return "".join(items) + (self._paragraph() if self.genre != "slides" else "")

    def _definition(self) -> str:
        owner, name, arguments = (quoted(phrase(self._rng, 1, most).lower()) for most in (1, 1, 4))
        term = f'#raw({owner} + ".");' * (self._rng.random() < 0.6) + f"#text(1.1em, strong(raw({name})));"
        term += self._rng.choice(["()", "", *[f"(#emph(raw({arguments})))"] * 3])
        meaning = f"#pad(left: 2em)[{sentences(self._rng, self._rng.randint(1, 2), self._styled)}]"
        term = self._mark(BlockRole.TERM, term, f"above: {self._apart:.2f}em, below: {self._leading + 0.2:.2f}em")
        return term + self._mark(BlockRole.TEXT, meaning, f"below: {self._apart:.2f}em")

    def _small_print(self) -> str:
        """Acknowledgements and the like: short sections in smaller type."""
        rng, parts = self._rng, [f"#set text({self._small}, fill: luma({self._rng.choice([0, 70])}));#set text(0.9em);"]
        for _ in range(rng.randint(2, 5)):
            heading = f"#text(black)[*{words(rng, 1, 4)}*]"
            parts.append(
                self._mark(BlockRole.HEADING, heading, f"above: 1.3em, below: {self._leading:.2f}em, sticky: true")
            )
            body = rng.choice([words(rng, 2, 9) + ".", sentences(rng, rng.randint(1, 3))])
            parts.append(self._mark(BlockRole.TEXT, body, "below: 1.3em"))
        return f"#[{''.join(parts)}]"

    def _code(self) -> str:
        language = '"python"' if self._coloured_code else "none"
        text = f"raw({quoted(content.code(self._rng))}, block: true, lang: {language})"
        block = self._mark(BlockRole.CODE, f"#block(width: 100%, {self._code_look}, {text})", self._set_off())
        return block + (self._paragraph() if self.genre != "slides" else "")

    def _note(self) -> str:
        rng = self._rng
        body = f"*{words(rng, 1, 2)}*{rng.choice([': ', '#parbreak()'])}{sentences(rng, rng.randint(1, 3))}"
        options = f"{self._set_off()}, breakable: false"
        return self._mark(BlockRole.NOTE, f"#block(width: 100%, {self._note_look})[{body}]", options)

    def _formula(self) -> str:
        number = '#set math.equation(numbering: "(1)");' * self._numbered
        body = f"{number}#pad(y: 3pt)[{content.formula(self._rng)}]"
        return self._mark(BlockRole.FORMULA, body, self._set_off()) + self._paragraph(False)

    def _caption(self, word: str, group: int) -> str:
        rng, (lead, side) = self._rng, self._caption_look
        text = (
            sentences(rng, rng.choice([1, 2, 3, 4, 9]))
            if self.genre == "paper" and rng.random() < 0.5
            else words(rng, 3, 12)
        )
        body = f"#set text({self._small});#align({side})[#{lead}[{word} {rng.randint(1, 9)}.] {text}]"
        return self._mark(BlockRole.CAPTION, body, group=group)

    def _table(self) -> str:
        rng, group, wide = self._rng, len(self.blocks), self._columns == 1 or self._rng.random() < 0.5
        body = f"#set text({self._small});{content.table(rng, wide, self._table_style)}"
        parts = [self._mark(BlockRole.TABLE, body)]
        if self.genre == "paper" or rng.random() < 0.5:
            parts.insert(int(self._table_style == 3), self._caption("Table", group))
        if self.genre == "paper" and rng.random() < 0.5:
            parts.append(self._mark(BlockRole.FOOTNOTE, f"#text(0.78em)[{words(rng, 3, rng.choice([8, 50]))}]"))
        return self._placed(parts, wide, rng.uniform(2, 8))

    def _figure(self) -> str:
        rng, group, wide = self._rng, len(self.blocks), self._columns == 1 or self._rng.random() < 0.45
        width = self._page[0] - 2 * self._margin
        width = width if wide else (width + self._gutter) / self._columns - self._gutter
        parts = [
            self._mark(
                BlockRole.FIGURE, content.figure(rng, width * (0.6 if self.genre == "slides" else 1), self.files)
            )
        ]
        if self.genre == "paper" or rng.random() < 0.6:
            parts.append(self._caption(rng.choice(["Figure", "Fig."]), group))
        if self._frames_figures:
            parts = [f"#block(stroke: 0.5pt, inset: 6pt, radius: 3pt)[{''.join(parts)}]"]
        return self._placed(parts, wide, rng.uniform(4, 14))

    def _placed(self, parts: list[str], wide: bool, gap: float) -> str:
        body = f"#set block(spacing: {gap:.0f}pt);{''.join(parts)}"
        if self._columns > 1:
            return self._floating(body, self._rng.choice(["top", "top", "bottom"]), wide)
        return f"#block(breakable: false, above: {self._apart + 0.5:.2f}em, below: {self._apart + 0.5:.2f}em)[{body}];"

    def _floating(self, body: str, side: str, wide: bool) -> str:
        return f'#place({side} + left, float: true, scope: "{"parent" if wide else "column"}")[{body}];'
