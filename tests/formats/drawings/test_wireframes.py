"""Wireframes from draw.io and Excalidraw come in as parts. Boxes that are captioned with labels stay labelled boxes."""

import json
from xml.sax.saxutils import quoteattr

import pytest

from layoutstudio import formats, read, write
from layoutstudio.layout.properties import Options
from tests.formats.drawings.helpers import DRAWINGS, outline, rows


def drawio(folder, *cells):
    """Each cell is its caption, its style and its size."""
    parts = (
        f'<mxCell id="c{n}" value={quoteattr(value)} style="{style}" vertex="1" parent="1">'
        f'<mxGeometry x="20" y="{20 + 130 * n}" width="{width}" height="{height}" as="geometry"/></mxCell>'
        for n, (value, style, width, height) in enumerate(cells)
    )
    root = f'<root><mxCell id="0"/><mxCell id="1" parent="0"/>{"".join(parts)}</root>'
    (path := folder / "a.drawio").write_text(
        f"<mxfile><diagram><mxGraphModel>{root}</mxGraphModel></diagram></mxfile>", "utf-8"
    )
    return path


def test_mockup_shapes_are_parts():
    (page,), _, notes = formats.load(DRAWINGS / "mockup.drawio")
    assert outline(page) == [("input", "Email"), ("input", "Find"), ("button", "Go"), ("select", "Pick")]
    assert (page.kit, page.elements[1].icon, notes) == ("screen", "search", [])


def test_a_collapsed_container_comes_alone():
    (page,), _, notes = formats.load(DRAWINGS / "collapsed.drawio")
    assert (rows(page), notes) == ([("List", 10, 10, 80, 30)], ["Left out: 1 shape in a collapsed container."])


def test_a_drawio_wireframe_has_its_words_options_and_nesting():
    (account, profile), _, notes = formats.load(DRAWINGS / "account.drawio")
    assert outline(account) == [
        *[("navbar", "Account"), ("card", None), ("avatar", None, "card"), ("heading", "Ada Moss", "card")],
        *[("link", "Edit profile", "card"), ("tabs", 'Orders,"Bills, paid"'), ("table", 'Month,Sum\nMay,"1,200"')],
        *[("divider", None), ("checkbox", "Send me news"), ("radio", "By post"), ("switch", None), ("slider", None)],
        *[("icon", None), ("button", "Save")],
    ]
    part = {element.label: element for element in account.elements}
    assert [part[label].options for label in ("tabs", "radio", "switch", "slider")] == [
        *(Options("segmented", selected=1), Options(checked=True), Options(checked=False), Options(value=0.2))
    ]
    assert (part["link"].link, part["icon"].icon, part["checkbox"].box.width > 110) == ("Profile", "delete", True)
    assert outline(profile) == [("button", "Go back"), ("table", "Town,Since\nLeeds,")]
    assert ("by their size and words" in notes[0], notes[1]) == (True, "Left out: 1 connector.")


def test_an_excalidraw_wireframe_has_its_words_options_and_nesting():
    (sign_in, home), _, notes = formats.load(DRAWINGS / "sign_in.excalidraw")
    assert outline(sign_in) == [
        *[("navbar", "Bakery"), ("image", None), ("heading", "Welcome back", "card")],
        *[("input", "Your address", "card"), ("select", "Leeds", "card"), ("checkbox", "Remember me", "card")],
        *[("button", "Sign in", "card"), ("card", None), ("divider", None)],
    ]
    assert (sign_in.kit, sign_in.elements[5].options.checked, sign_in.elements[6].link) == ("screen", True, "Home")
    assert (rows(home), notes[1]) == (
        [("image", 300, 20, 90, 120)],
        "Left out: 1 hidden layer or shape, 1 line or scribble.",
    )


@pytest.mark.parametrize("name", ["account.drawio", "sign_in.excalidraw"])
def test_an_imported_wireframe_goes_out_and_comes_back(tmp_path, name):
    write(tmp_path / name, pages := read(DRAWINGS / name))
    assert [sorted(map(str, outline(page))) for page in read(tmp_path / name)] == [
        sorted(map(str, outline(page))) for page in pages
    ]


@pytest.mark.parametrize(
    ("shape", "value", "label", "text", "options"),
    [
        ("mockup.forms.pwField", "****", "input", "****", None),
        ("mockup.buttons.onOffButton;buttonState=on", "ON", "switch", None, Options(checked=True)),
        ("mockup.misc.progressBar;barPos=80", "", "progress", None, Options(value=0.8)),
        ("mockup.graphics.pieChart", "", "chart", None, Options("pie")),
        ("mockup.navigation.pagination", "<< Prev 1 2 Next >>", "pagination", "Prev,1,2,Next", None),
        ("mockup.navigation.stepBar;mainText=Cart,+Pay", "", "tabs", "Cart,Pay", Options(selected=1)),
        ("mockup.containers.videoPlayer", "", "video", None, None),
        ("android.progressScrubberDisabled;dx=0.3", "", "slider", None, Options(disabled=True, value=0.3)),
        ("android.spinner2", "Item", "select", "Item", None),
        ("ios.iComboBox", "Size", "select", "Size", None),
        ("bootstrap.checkbox2;checked=0", "Agree", "checkbox", "Agree", Options(checked=False)),
        ("bootstrap.rrect;fillColor=none", "Cancel", "button", "Cancel", Options("plain")),
        ("bootstrap.rrect;fillColor=#ffffff;align=left", "Search", "input", "Search", None),
    ],
)
def test_a_librarys_shape(tmp_path, shape, value, label, text, options):
    (element,) = read(drawio(tmp_path, (value, f"shape=mxgraph.{shape};", 200, 40)))[0].elements
    assert (element.label, element.text, element.options) == (label, text, options)


def test_an_html_label_is_its_words(tmp_path):
    label = "<style>p {}</style><div>Tea &amp;&nbsp;cake<br></div><ul> <li>a &lt; b</li></ul><!-- no --><![x"
    assert read(drawio(tmp_path, (label, "text;html=1;", 200, 60)))[0].elements[0].text == "Tea & cake\na < b\n<![x"


@pytest.mark.parametrize(
    ("captions", "kit"),
    [
        (["toolbar", "text button", "Login"], "ui"),
        (["Image", "Input", "Checkbox"], "ui"),
        (["Title", "Figure", "Table"], "document"),
        (["Kitchen", "Master bedroom", "Bath"], None),
    ],
)
def test_captions_that_are_labels_stay_labels(tmp_path, captions, kit):
    boxes = [{"id": str(n), "type": "rectangle", "x": 0, "y": 99 * n, "width": 120, "height": 40} for n in range(3)]
    texts = [{"type": "text", "x": 0, "y": 0, "text": words, "containerId": str(n)} for n, words in enumerate(captions)]
    (scene := tmp_path / "a.excalidraw").write_text(json.dumps({"elements": boxes + texts}))
    for path in (scene, drawio(tmp_path, *((words, "", 120, 40) for words in captions))):
        (page,) = read(path)
        assert [element.label for element in page.elements] == captions
        assert page.kit == kit or (kit is None and page.kit != "screen")


@pytest.mark.parametrize(
    ("caption", "flags", "label"),
    [
        ("Buy", [], "button"),
        ("Buy", ["--map", "Buy=text button"], "text button"),
        ("Küche", ["--kit", "floorplan"], "Küche"),
        ("Title", ["--kit", "screen"], "heading"),
    ],
)
def test_convert_says_whether_captions_are_labels(run, tmp_path, caption, flags, label):
    assert run("convert", drawio(tmp_path, (caption, "", 120, 40)), tmp_path / "a.json", *flags)[0] == 0
    assert read(tmp_path / "a.json")[0].elements[0].label == label


def test_a_text_that_does_not_wrap_is_as_wide_as_its_words(tmp_path):
    cells = [("Terms and conditions", f"text;whiteSpace={rule};", 40, 20) for rule in ("nowrap", "wrap")]
    wide, wrapped, _ = read(drawio(tmp_path, *cells, ("Accept", "", 120, 40)))[0].elements
    assert (wide.box.width, wrapped.box.width) == (pytest.approx(118, abs=8), 40)
