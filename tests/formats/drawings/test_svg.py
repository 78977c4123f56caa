"""SVG as design programs write it: one visible thing is one element, of its visible size."""

import io

import pytest
import resvg_py
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from PIL import Image

from layoutstudio import Element, Layout, LayoutError, formats, read, write
from layoutstudio.layout.text.font import FONT_FILES
from tests.formats.drawings.helpers import DRAWINGS, outline, rows

BOX = 'x="20" y="20" width="100" height="40"'
PICTURE = 'href="data:image/png;base64,AAAA"'
BLUR = '<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>'


@pytest.fixture
def load(tmp_path):
    def load(contents, head=""):
        svg = f'{head}<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">{contents}</svg>'
        (tmp_path / "a.svg").write_text(svg, "utf-8")
        (page,), _, notes = formats.load(tmp_path / "a.svg")
        return page, " ".join(notes)

    return load


def letters(words, x=20, y=50, size=16, font=TTFont(FONT_FILES[False])):  # noqa: B008
    """The path data of each letter."""
    glyphs, scale, paths = font.getGlyphSet(), size / font["head"].unitsPerEm, []
    for letter in words:
        glyph, pen = glyphs[font.getBestCmap()[ord(letter)]], SVGPathPen(glyphs)
        glyph.draw(TransformPen(pen, (scale, 0, 0, -scale, x, y)))
        x, paths = x + glyph.width * scale, [*paths, pen.getCommands()]
    return list(filter(None, paths))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("illustrator_switch", [("toolbar", 0, 0, 360, 50), ("image", 0, 60, 360, 200)]),
        ("figma_mask", [("avatar", 20, 20, 48, 48), ("button", 20, 500, 320, 40)]),
        ("figma_blur", [("card", 20, 100, 320, 100)]),
        ("two_boxes_one_path", [(None, 20, 20, 60, 40), (None, 280, 20, 60, 40), (None, 20, 200, 100, 40)]),
        ("letters", [(None, 20, 200, 100, 40), ("text", 20, 20, 44, 20)]),
        ("entity", [("button", 20, 40, 100, 50)]),
    ],
)
def test_a_programs_habit(name, expected):
    assert rows(read(DRAWINGS / f"{name}.svg")[0]) == expected


def test_sketchs_artboard_comes_with_its_words_and_nesting():
    (page,), _, notes = formats.load(DRAWINGS / "sketch_app.svg")
    assert outline(page) == [
        *[("card", None), ("avatar", None, "card"), ("text", "Thank you", "card")],
        *[("text", "It is on\nits way", "card"), ("button", "Track")],
    ]
    assert [rows(page)[n][1:] for n in (0, 1, 4)] == [(20, 40, 320, 120), (36, 56, 48, 48), (20, 508, 320, 44)]
    assert (page.elements[2].text_size, page.elements[2].bold) == (20, True)
    assert notes == ["Left out: 1 hidden layer or shape, 1 shape outside the canvas, 1 picture (the box is kept)."]


VISIBLE = {
    "clips in clips": '<clipPath id="a"><rect width="90" height="90"/></clipPath><clipPath id="b"><circle cx="90" '
    f'cy="40" r="40"/></clipPath><g clip-path="url(#a)"><rect {BOX} clip-path="url(#b)"/></g>',
    "a clip in shares": '<clipPath id="a" clipPathUnits="objectBoundingBox"><rect x=".5" width=".5" height="1"/>'
    f'</clipPath><rect {BOX} style="clip-path: url(#a)"/>',
    "a clip by use": '<defs><rect id="SVGID_1_" x="30" width="30" height="99"/></defs><clipPath id="a"><use '
    f'href="#SVGID_1_"/></clipPath><style>.a{{clip-path:url(#a)}}</style><rect class="a" {BOX} transform="scale(2)"/>',
    "a mask with black": '<mask id="a"><rect width="400" height="300"/><rect width="50" height="99" fill="#fff"/>'
    f'</mask><rect {BOX} mask="url(#a)"/>',
    "a mask's region": '<mask id="a" maskUnits="userSpaceOnUse" x="0" y="0" width="70" height="50"><rect width="400" '
    f'height="300" fill="white"/></mask><rect {BOX} mask="url(#a)"/>',
    "a symbol": f'<symbol id="g1"><rect {BOX}/></symbol><use href="#g1" x="9" width="50" height="50"/>',
    "a viewport": f'<svg x="10" width="60" height="200"><rect {BOX}/></svg>',
    "the canvas's edge": '<rect x="350" y="-9" width="100" height="40"/>',
    "a switch": f'<switch><rect systemLanguage="fr" width="9" height="9"/><rect {BOX}/><circle r="99"/></switch>',
    "shown again": f'<g visibility="hidden"><circle r="99"/><rect {BOX} visibility="visible"/></g>',
    "turned": f'<rect {BOX} transform="rotate(90)" transform-origin="70 70"/>',
    "a turned curve": '<path d="M50 9q40 60 80 0a20 20 0 0 0-30 -9z" transform="rotate(30)"/>',
    "a frame with a hole": '<path fill-rule="evenodd" d="M20 20h200v90h-200zM30 30h60v60h-60zM110 30h60v60h-60z"/>',
    "an icon's bars": '<path d="M20 20h24v4h-24zM20 30h24v4h-24zM20 40h24v4h-24z"/>',
    "an icon's strokes": '<circle cx="30" cy="30" r="9"/><path d="M34 34q9 0 9 9h-9z"/>',
    "two fills": f'<rect {BOX}/><g><rect {BOX} fill="red" fill-opacity=".2"/></g>',
    "an inner border": f'<rect {BOX}/><rect x="24" y="24" width="92" height="32" fill="none" stroke="red" '
    'stroke-width="8"/>',
    "a masked border": f'<mask id="a" fill="#fff"><rect {BOX}/></mask><rect {BOX}/><path mask="url(#a)" '
    'd="M18 18h104v4h-104zM18 58h104v4h-104zM18 18h4v44h-4zM118 18h4v44h-4z"/>',
}


@pytest.mark.parametrize("contents", VISIBLE.values(), ids=VISIBLE)
def test_the_one_element_has_the_size_that_resvg_paints(load, tmp_path, contents):
    (element,) = load(contents)[0].elements
    painted = Image.open(
        io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_path=str(tmp_path / "a.svg"), skip_system_fonts=True)))
    )
    assert element.box.edges == pytest.approx(painted.getchannel("A").getbbox(), abs=1)


@pytest.mark.parametrize(
    "hiding",
    [
        *('style="display:none !important"', 'style="/* draft */ DISPLAY: None"', 'visibility="collapse"'),
        *('opacity="0"', 'style="opacity:0.0"', 'fill="none"', 'fill-opacity="0"', 'fill="transparent"'),
        *('fill="#ffffff00"', 'fill="rgba(9, 9, 9, 0)"', 'fill="none" stroke="red" stroke-width="0"'),
        *('transform="scale(0)"', 'transform="translate(900)"', 'clip-path="url(#empty)"', 'mask="url(#black)"'),
        *('class="clear"', 'requiredExtensions="other"'),
    ],
)
def test_what_is_hidden_is_left_out_and_said(load, hiding):
    means = '<style>.clear {opacity: 0}</style><clipPath id="empty"/><mask id="black"><circle r="999"/></mask>'
    page, note = load(f'{means}<g {hiding}><rect id="draft" {BOX}/><text y="99">Draft</text></g><rect id="a" {BOX}/>')
    assert (rows(page), note.startswith("Left out: ")) == ([("a", 20, 20, 100, 40)], True)


@pytest.mark.parametrize(
    "shadow",
    [
        f'{BLUR}<rect x="23" y="24" width="100" height="40" filter="url(#f)"/>',
        f'<image x="12" y="14" width="120" height="60" style="opacity:.75;mix-blend-mode:multiply" {PICTURE}/>',
    ],
)
def test_a_shadow_is_no_element_and_adds_no_size(load, shadow):
    page, note = load(f'<g id="card">{shadow}<g><rect {BOX}/></g></g><circle cx="200" cy="200" r="30"/>')
    assert (rows(page), note) == ([("card", 20, 20, 100, 40), (None, 170, 170, 60, 60)], "")


def test_a_pattern_is_a_picture_only_if_it_holds_one(load):
    patterns = f'<pattern id="p"><use href="#i"/></pattern><pattern id="pattern2"><rect {BOX}/></pattern>'
    shapes = (
        f'<rect {BOX} fill="#ddd"/><rect {BOX} fill="url(#p)"/><circle r="9" cx="200" cy="9" fill="url(#pattern2)"/>'
    )
    page, note = load(f'<defs>{patterns}<image id="i" {PICTURE}/></defs>{shapes}')
    assert ([e.label for e in page.elements], note) == (["image", None], "Left out: 1 picture (the box is kept).")


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ('<text y="30"><tspan x="20" y="30">Sig</tspan><tspan x="44" y="30">n in</tspan></text>', "Sign in"),
        ('<text y="30"><tspan x="20">Tea</tspan><tspan x="200">$3</tspan></text>', "Tea $3"),
        ('<text y="30">\n  One <tspan font-weight="bold">two</tspan><tspan x="0" dy="1.2em">m</tspan><tspan '
         'dy="-5">2</tspan></text>', "One two\nm2"),
        ('<text y="30">Paid<tspan display="none"> not</tspan><title>A tip</title></text>', "Paid"),
        ('<text x="21" y="31" fill="none" stroke="red">Sale</text><text x="20" y="30">Sale</text>', "Sale"),
        ('<g id="Pay now"><text x="55" y="30">now</text><text x="20" y="30">Pay </text></g>', "Pay now"),
        (f"<flowRoot><flowRegion><rect {BOX}/></flowRegion><flowPara>A</flowPara><flowPara>b</flowPara></flowRoot>",
         "A\nb"),
        ('<switch><foreignObject width="100%" height="100%"><p>A long title</p></foreignObject><text y="30">A lo...'
         "</text></switch>", "A long title"),
        (f'<path id="Sign up today" d="{"".join(letters("Sign up today"))}"/>', "Sign up today"),
        (f'<path id="path9" aria-label="OK" d="{"".join(letters("OK"))}"/>', "OK"),
        (f'<path d="{"".join(letters("Hello"))}"/><text x="20" y="50">Hello</text>', "Hello"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_a_text_is_one_element_with_its_words(load, contents, words):
    assert outline(load(contents)[0]) == [("text", words)]


@pytest.mark.parametrize("words", ["Sign in", "Forgot your password?", "CHECKOUT", "$12.50", "Привет, мир"])
@pytest.mark.parametrize("form", ["<g>{paths}</g>", "{paths}", '<path d="{data}"/>'])
def test_outlined_letters_are_one_text_and_the_loss_of_the_words_is_said(load, words, form):
    text = form.format(paths="".join(f'<path d="{each}"/>' for each in letters(words)), data="".join(letters(words)))
    page, note = load(f'<rect x="9" y="25" width="300" height="40"/>{text}<circle cx="200" cy="200" r="30"/>')
    assert ([e.label for e in page.elements], "1 outlined text" in note) == ([None, "text", None], True)


def test_bars_and_stars_are_no_letters(load):
    bars = "".join(f'<path d="M{20 + 24 * n} 99v-{height}h20v{height}z"/>' for n, height in enumerate((40, 70, 55)))
    stars = "".join(f'<path d="M{20 + 24 * n} 200l10-20l10 20l-20-12h20z"/>' for n in range(5))
    assert [e.label for e in load(bars + stars)[0].elements] == [None] * 8


def test_a_named_use_of_a_named_symbol_is_one_element(load):
    symbol = f'<symbol id="Primary"><rect {BOX}/><text x="30" y="45">Go</text></symbol>'
    assert outline(load(f'{symbol}<use id="button" href="#Primary"/>')[0]) == [("button", "Go")]


def test_a_cut_polygon_stays_a_polygon(load):
    (room,) = load('<polygon points="-10,20 90,20 90,50 50,50 50,90 -10,90"/>')[0].elements
    assert sorted(room.polygon) == [(0, 20), (0, 90), (50, 50), (50, 90), (90, 20), (90, 50)]


def test_entities_may_use_earlier_ones(load):
    head = '<!DOCTYPE svg [<!ENTITY off "display:none"><!ENTITY st0 "fill:red;&off;">]>'
    assert rows(load(f'<rect {BOX} style="&st0;"/><rect id="a" {BOX}/>', head)[0]) == [("a", 20, 20, 100, 40)]


@pytest.mark.parametrize(
    ("entities", "cause"),
    [
        ('<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)), "limit of 4 MB"),
        (f'<!ENTITY e9 "{"a" * 50_000}">', "limit of 4 MB"),
        ('<!ENTITY e9 "&e8;"><!ENTITY e8 "&e9;">', "before that is declared"),
        ('<!ENTITY e9 SYSTEM "a.svg">', "never resolved"),
        ('<!ENTITY % e9 "">', "never resolved"),
    ],
    ids=["nested", "repeated", "circular", "external", "parameter"],
)
def test_entities_are_bounded_and_never_external(load, entities, cause):
    with pytest.raises(LayoutError, match=cause):
        load(f"<text>{'&e9;' * 100}</text>", f"<!DOCTYPE svg [{entities}]>")


def test_a_caption_retyped_in_an_earlier_export_counts():
    assert [e.name for e in read(DRAWINGS / "edited-caption.svg")[0].elements if e.name] == [
        *("Sign in", "Phone", "Password", "Remember me", "Sign in")
    ]


def test_only_a_retyped_caption_changes_a_name(tmp_path):
    names = [("input", "Email"), ("input", "A name far too long for it"), ("text button", ""), ("number stepper", "n")]
    elements = [Element(label, (0, 50 * n, 99, 40), name=name) for n, (label, name) in enumerate(names)]
    write(path := tmp_path / "a.svg", Layout(360, 600, elements, "ui"))
    path.write_text(path.read_text("utf-8").replace(">Email<", ">Phone<"), "utf-8")
    assert [e.name for e in read(path)[0].elements] == ["Phone", *(name for _, name in names[1:])]


def test_a_shape_drawn_into_one_of_our_layers_is_read(tmp_path):
    write(path := tmp_path / "a.svg", Layout(360, 600, [Element("card", (0, 300, 99, 99))], "ui"))
    path.write_text(path.read_text("utf-8").replace("</g>\n</svg>", f'<rect id="rect7" {BOX}/></g></svg>'), "utf-8")
    assert rows(read(path)[0]) == [("card", 0, 300, 99, 99), (None, 20, 20, 100, 40)]


def test_short_captions_are_written_whole():
    svg = formats.svg_bytes(read(DRAWINGS / "captions.json")[0]).decode()
    assert all(f">{words}</text>" in svg for words in ("name", "Home", "Cancel"))


def test_a_label_is_not_taken_for_outlined_words_of_its_length(load):
    assert outline(load(f'<path id="logo" d="{"".join(letters("Nord"))}"/>')[0]) == [("logo", None)]
