"""SVG's own rules: style sheets, groups, units, viewports and references."""

import pytest

import layoutstudio
from layoutstudio import LayoutError, formats
from tests.formats.test_reading import summary


def test_an_svgs_style_sheet_hides_shapes_and_sizes_text(tmp_path):
    def svg(sheet, draft, title):
        shapes = f'<rect id="Draft" {draft} width="9" height="9"/><text id="Title" {title} y="50">Hello</text>'
        (tmp_path / "a.svg").write_text(f'<svg viewBox="0 0 200 100"><style>{sheet}</style>{shapes}</svg>')
        return layoutstudio.read(tmp_path / "a.svg")

    sheet = "/* Illustrator's way */ .st0, .st9 {display: none} #Title {font-size: 30px} .st1 {font-size: 8px}"
    assert svg(sheet, 'class="st0"', 'class="st1"') == svg("", 'display="none"', 'font-size="30"')
    assert len(svg(sheet, 'class="st0" style="display: inline"', "")[0].elements) == 2


def test_an_svg_never_brings_in_another_file(tmp_path):
    (tmp_path / "other.svg").write_text('<svg><rect id="r" width="5" height="5"/></svg>')
    (tmp_path / "a.svg").write_text(
        '<!DOCTYPE svg SYSTEM "other.svg"><svg viewBox="0 0 9 9"><use href="other.svg#r"/></svg>'
    )
    (page,), _, notes = formats.load(tmp_path / "a.svg")
    assert (page.elements, notes) == ((), ["Left out: 1 link to shapes that are not in the file."])


@pytest.mark.parametrize(
    ("contents", "rows"),
    [
        (
            '<g id="row"><rect width="9" height="2"/><rect y="4" width="9" height="2"/></g>',
            [("row", 0, 0, 9, 2), ("row", 0, 4, 9, 2)],
        ),
        ('<g id="row"><rect width="9" height="6"/><rect y="4" width="3" height="2"/></g>', [("row", 0, 0, 9, 6)]),
        ('<g><circle cx="5" cy="5" r="2"/><path d="M9 9Q12 3 15 9"/></g>', [(None, 3, 3, 12, 6)]),
        ('<path d="M0 0Q5 10 10 0" transform="translate(20) rotate(90)"/>', [(None, 15, 0, 5, 10)]),
        ('<rect data-name="a b" id="a-b" x="10%" width="1in" height="6pt"/>', [("a b", 20, 0, 96, 8)]),
        (
            '<svg x="10" width="40" height="20" viewBox="0 0 2 2"><rect width="1" height="1"/></svg>',
            [(None, 20, 0, 10, 10)],
        ),
    ],
)
def test_svg_groups_units_and_viewports(tmp_path, contents, rows):
    (tmp_path / "a.svg").write_text(f'<svg width="100%" height="100%" viewBox="0 0 200 100">{contents}</svg>')
    assert summary(layoutstudio.read(tmp_path / "a.svg")) == [(200, 100), *rows]


def test_the_only_group_of_an_svg_is_a_layer(tmp_path):
    shapes = '<rect width="90" height="9"/><rect y="40" width="50" height="9"/><text y="30">Hello</text>'
    (tmp_path / "a.svg").write_text(f'<svg viewBox="0 0 100 200"><g id="Login">{shapes}</g></svg>')
    assert [element.label for element in layoutstudio.read(tmp_path / "a.svg")[0].elements] == ["Login"] * 3


@pytest.mark.parametrize(
    ("sheet", "style", "count"),
    [
        ("g.off > rect:first-child, #none { display: none }", "", 1),
        ("[data-state=draft] { display: none !important }", "display: inline", 1),
        ("rect { display: none } svg g rect { display: inline }", "", 2),
        ("", "display: none !important", 1),
        ("rect:hover, rect::before { display: none } rect:::odd { display: none }", "", 2),
    ],
)
def test_an_svgs_style_sheet_is_matched_as_a_browser_does(tmp_path, sheet, style, count):
    shapes = f'<rect data-state="draft" style="{style}" width="9" height="9"/><rect x="20" width="9" height="9"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><style>{sheet}</style><g class="off">{shapes}'
    (tmp_path / "a.svg").write_text(f"{svg}</g></svg>")
    assert len(layoutstudio.read(tmp_path / "a.svg")[0].elements) == count


def test_a_selector_that_would_take_for_ever_is_refused(tmp_path):
    svg = f"<svg><style>a {'g ' * 12} {{ display: none }}</style>{'<g>' * 60}{'</g>' * 60}</svg>"
    (tmp_path / "a.svg").write_text(svg)
    with pytest.raises(LayoutError, match="too many rules"):
        layoutstudio.read(tmp_path / "a.svg")
