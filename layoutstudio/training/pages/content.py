"""Random words, code, tables, formulas and figures, as Typst markup."""

import io
import json
import math
import random

import numpy as np
from PIL import Image, ImageDraw

WORDS = """the of and to in a is that for it as with was on be by at this are from or an which have not were but all can
been their has more also between these other two may than when each after such both into only most used using during
patients results analysis study data model system value function number group level effect response process method
time control sample first different high significant however general following example approach structure increase
development information performance treatment expression population energy surface quality market report annual board
company policy support program project design figure section option command string object argument return file type
keep apply supply group young public legal change measure observed compared associated provide require include given
(see (n 2014) 95% 0.05 12 3.4 [17] [4,9] DNA API well-known e.g. per way up""".split()  # noqa: SIM905
_FREQUENCIES = [1 / (rank + 12) for rank in range(len(WORDS))]
COLOURS = ("#1f4e9c", "#b3261e", "#1b7f4b", "#d97706", "#6b3fa0", "#0e7490", "#444444", "#000000")
TINTS = ("#f3f3f3", "#f7f7f7", "#e8e8e8", "#eeffcc", "#ffffdd", "#e3eefb", "#fde8e8", "#e6f5ea", "#d0dcec")


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def phrase(rng: random.Random, least: int, most: int) -> str:
    words = " ".join(rng.choices(WORDS, _FREQUENCIES, k=rng.randint(least, most)))
    return words[0].upper() + words[1:]


def words(rng: random.Random, least: int, most: int) -> str:
    return f"#{quoted(phrase(rng, least, most))};"


def sentences(rng: random.Random, count: int, styled: float = 0) -> str:
    """Prose. A share `styled` of its clauses hold emphasis, code or a link."""
    parts = []
    for _ in range(count):
        parts.append(words(rng, 3, 14))
        if rng.random() < styled:
            style = rng.choice(["emph", "emph", "strong", "literal", "literal", "literal", "link", "super"])
            parts.append(f" #{style}({quoted(phrase(rng, 1, 3).lower())});")
        parts.append(f"{rng.choice(['', ','])} #{quoted(phrase(rng, 2, 12).lower() + '.')}; ")
    return "".join(parts)


def code(rng: random.Random) -> str:
    shapes = ["{0} = {1}({2}, {3})", "def {0}({1}):", "if {0} > {3}:", ">>> {0}.{1}('{2}')", "{3}", "return {0}", "}}"]
    shapes += ["{0} = [{3}, {3}]      # {1} {2} {0}", "$ {0} --{1} {2}", "", "int {0}_{1} (const char * {2});"]
    lines, depth = [], 0
    for _ in range(rng.choice([1, 1, 2, 3, 4, 6, 9, 14])):
        lines.append("    " * depth + rng.choice(shapes).format(*rng.choices(WORDS[:120], k=3), rng.randint(0, 999)))
        depth = min(depth + 1, 2) if lines[-1].endswith(":") else depth * (rng.random() < 0.7)
    return "\n".join(lines).strip() or "exit()"


def formula(rng: random.Random) -> str:
    terms = ["x_i^2", "(a + b) / (2 n)", "sum_(k=1)^N w_k", "alpha t", "sqrt(1 - r^2)", "f(x, y)", "integral_0^T g d t"]
    return f"$ {rng.choice(['y', 'E(t)', 'P_n'])} = {' + '.join(rng.choices(terms, k=rng.randint(1, 3)))} $"


def table(rng: random.Random, wide: bool, style: int) -> str:
    columns, rows = rng.randint(2, 8 if wide else 4), rng.choice([2, 3, 4, 6, 8, 12, 20])
    wordy = [rng.random() < (0.25 if column else 0.9) for column in range(columns)]
    longest = rng.choice([2, 3, 3, 9]) if rows < 10 else 3
    if wide and rng.random() < 0.3:  # terms and their explanations
        columns, rows, longest = rng.randint(2, 3), rng.randint(2, 8), rng.choice([12, 30])
        wordy = [False, True, True][:columns]

    def cell(column: int) -> str:
        number = rng.choice(["{:.1f}", "{:.0f}", "{0:.2f} ({0:.0f})", "{:.3f}"]).format(rng.random() * 120)
        if longest > 10 and not column:
            return words(rng, 1, 2)
        return "" if rng.random() < 0.07 else words(rng, 1, longest) if wordy[column] else f"#{quoted(number)}"

    weight, tint = (
        "text(white, weight: 700)" if style == 9 else rng.choice(["strong", "strong", "text"]),
        rng.choice(TINTS),
    )
    head = "".join(f"{weight}[{words(rng, 1, 2)}]," for _ in range(columns))
    body = "".join(f"[{cell(column)}]," for _ in range(rows) for column in range(columns))
    rule = f"table.hline(stroke: {rng.choice([0.4, 0.6, 1])}pt),"
    looks = [
        "stroke: none",
        "stroke: none",
        f'stroke: none, fill: (_, y) => if y == 0 {{ rgb("{tint}") }}',
        f"stroke: 0.5pt + luma({rng.choice([0, 170, 215])})",
        f"stroke: (x: none, y: 0.4pt + luma({rng.choice([0, 170, 215])}))",
        f'stroke: none, fill: (_, y) => if calc.even(y) {{ rgb("{tint}") }}',
        f'stroke: 0.5pt, fill: (_, y) => if y == 0 {{ rgb("{tint}") }}',
        "stroke: none",
        f'stroke: 0.6pt + luma(210), fill: (_, y) => if calc.odd(y) {{ rgb("{tint}") }}',
        f'stroke: (x: none, y: 0.5pt + gray), fill: (_, y) => if y == 0 {{ rgb("{rng.choice(COLOURS)}") }}',
    ][style]
    rule = rule if style < 3 else ""
    widths = (
        ",".join(f"{(4 if longest > 10 else 2) if is_wordy else 1}fr" for is_wordy in wordy)
        if rng.random() < 0.75
        else None
    )
    return (
        f"#set par(justify: false);#align(center, table(columns: {f'({widths})' if widths else columns}, {looks},"
        f"align: {rng.choice(['left', 'left', 'center'])}, inset: (x: 4pt, y: {rng.uniform(1, 6):.1f}pt),"
        f"{rule}{head}{rule}{body}{rule}))"
    )


def figure(rng: random.Random, width: float, files: dict[str, bytes]) -> str:
    """One to six pictures in a grid. The files of photographs are added to `files`."""
    across, down = rng.choice([(1, 1), (1, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (2, 3), (3, 3)])
    gutter = rng.uniform(4, 30)
    each = (width * rng.uniform(0.6, 1) - gutter * (across - 1)) / across
    height = min(each * rng.uniform(0.5, 0.9), rng.choice([330, 330, 520]) / down, 220)
    kinds, lettered = (
        rng.choices([_photograph, _chart, _chart, _diagram], k=2),
        across * down > 1 and rng.random() < 0.7,
    )
    cells = []
    for letter in "ABCDEFGHI"[: across * down]:
        drawn = rng.choice(kinds)(rng, each, height, files) + lettered * _at(0, 0, f"text(11pt)[*{letter}*]")
        cells.append(f"box(width: {each:.0f}pt, height: {height:.0f}pt, clip: true)[{drawn}]")
    return (
        f'#set text({rng.uniform(5, 9):.1f}pt, font: "Liberation Sans");#set par(justify: false);'
        f"#align(center, grid(columns: {across}, gutter: {gutter:.0f}pt, {','.join(cells)}))"
    )


def logo(rng: random.Random) -> str:
    size, colour = rng.randint(14, 30), f'rgb("{rng.choice(COLOURS)}")'
    fill = rng.choice([colour, f"gradient.linear({colour}, silver)"])
    width, radius = size * rng.choice([1, 1, 3]), rng.choice([0, 15])
    return f"#box(width: {width}pt, height: {size}pt, radius: {radius}pt, fill: {fill})"


def _at(x: float, y: float, body: str) -> str:
    return f"#place(top + left, dx: {x:.1f}pt, dy: {y:.1f}pt, {body});"


def _line(x: float, y: float, dx: float, dy: float, stroke: str = "0.6pt") -> str:
    return _at(x, y, f"line(end: ({dx:.1f}pt, {dy:.1f}pt), stroke: {stroke})")


def _photograph(rng: random.Random, width: float, height: float, files: dict[str, bytes]) -> str:
    noise = np.random.default_rng(rng.getrandbits(32))
    octaves = [Image.fromarray(noise.integers(0, 255, (n, n, 3), np.uint8)).resize((128, 128)) for n in (3, 9, 50)]
    image = Image.blend(Image.blend(octaves[0], octaves[1], 0.4), octaves[2], rng.uniform(0, 0.4))
    image = image.convert(rng.choice(["L", "RGB"])).convert("RGB")
    if rng.random() < 0.3:  # an object on white
        ImageDraw.Draw(image).ellipse((-40, -40, 168, 168), outline="white", width=44)
    image.save(file := io.BytesIO(), "jpeg")
    files[name := f"{len(files)}.jpg"] = file.getvalue()
    return f'#image("{name}", width: {width:.0f}pt, height: {height:.0f}pt, fit: "stretch");'


def _chart(rng: random.Random, width: float, height: float, files: dict[str, bytes]) -> str:
    has_legend = rng.random() < 0.4 and width > 130
    left, top, right, bottom = 30, 14, width - (50 if has_legend else 4), max(height - 26, 24)
    parts = [_line(left, bottom, right - left, 0), _line(left, top, 0, bottom - top)]
    parts += [_line(left, top, right - left, 0), _line(right, top, 0, bottom - top)] * (rng.random() < 0.3)
    ruled, count, kind = rng.random() < 0.3, rng.randint(3, 9), rng.choice(["bars", "lines", "dots"])
    for step, y in enumerate(np.linspace(bottom, top, 5)):
        parts += [_at(14, y - 4, f"[{step * 20}]"), _line(left, y, (right - left) * ruled - 2, 0, "0.4pt + gray")]
    slot, colour = (right - left) / count, f'rgb("{rng.choice(COLOURS + TINTS[2:3])}")'
    values = [rng.uniform(top, bottom - 3) for _ in range(count + 1)]
    for step, y in enumerate(values[:-1]):
        x = left + slot * (step + 0.2)
        parts.append(_at(x, bottom + 3, f"[{step * 5}]"))
        if kind == "bars":
            parts.append(_at(x, y, f"rect(width: {slot * 0.6:.1f}pt, height: {bottom - y:.1f}pt, fill: {colour})"))
        elif kind == "lines":
            parts.append(_line(x, y, slot * 0.99, values[step + 1] - y, f"1pt + {colour}"))
        else:
            dot = f"circle(radius: 1.4pt, fill: {colour})"
            parts += [_at(x + rng.uniform(0, slot), rng.uniform(top, bottom), dot) for _ in range(5)]
    parts += [_at(right + 6, top + 11 * row, f"[■ {words(rng, 1, 1)}]") for row in range(3 * has_legend)]
    parts += [_at(width * 0.4, bottom + 14, f"[{words(rng, 1, 3)}]"), _at(left + 20, 0, f"[{words(rng, 2, 5)}]")][
        : rng.randint(0, 2)
    ]
    return "".join(parts) + _at(0, height / 3, f"rotate(-90deg, reflow: true)[{words(rng, 1, 2)}]")


def _diagram(rng: random.Random, width: float, height: float, files: dict[str, bytes]) -> str:
    across, down = max(math.floor(width / rng.uniform(70, 130)), 1), max(math.floor(height / rng.uniform(40, 70)), 1)
    dx, dy, slack = width / across, height / down, rng.choice([0, 0, 3])
    look = rng.choice(["stroke: 0.7pt", f'fill: rgb("{rng.choice(TINTS)}"), stroke: 0.5pt', "stroke: 1pt, radius: 8pt"])
    parts = []
    for row in range(down):
        for column in range(across):
            x, y = column * dx + 1, row * dy + 1
            size = f"width: {dx * 0.75:.0f}pt, height: {dy * 0.6:.0f}pt"
            parts.append(_at(x, y, f"rect({size}, {look}, align(center + horizon)[{words(rng, 1, 4)}])"))
            if row + 1 < down and rng.random() < 0.8:
                parts.append(_line(x + dx * 0.37, y + dy * 0.6 + slack, 0, dy * 0.4 - 2 * slack))
            if column + 1 < across and rng.random() < 0.5:
                parts.append(_line(x + dx * 0.75 + slack, y + dy * 0.3, dx * 0.25 - 2 * slack, 0))
    return "".join(parts)
