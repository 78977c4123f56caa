"""A plan to hand over: its walls and dimensions, and its PDF sheets, DXF and schedule."""

import csv
import itertools
from dataclasses import replace

import pypdfium2
import pytest
import shapely
from ezdxf import bbox, recover

import layoutstudio
from layoutstudio import Box, Element, LayoutError, formats
from layoutstudio.drawing.paper import SheetSettings
from layoutstudio.drawing.plan.captions import captions
from layoutstudio.drawing.plan.dimensions import dimensions
from layoutstudio.layout.plan.floors import floors_of
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.scaling import scaled
from tests.layout.plan.test_furnishing import building, turned
from tests.samples import FLAT, SIGN_IN, plan, sample, shape

OUTLINES = [
    [(0, 0), (9, 0), (12, 8), (0, 8)],
    [(0, 0), (15, 0), (15, 10), (10.5, 10), (10.5, 6), (9.7, 6), (9.7, 9.8), (0, 9.8)],
    [(0, 3), (4, 0), (9, 1), (7, 4), (10, 8), (2, 9)],
]


@pytest.fixture(scope="module")
def flat():
    shell = {"blind_walls": [(*sample(FLAT).outline[0], *sample(FLAT).outline[1])], "north": 20}
    return layoutstudio.furnish(replace(sample(FLAT), **shell, obstacles=[Element("column", (4, 4, 0.3, 0.3))]))


def pdf_pages(path):
    return [(page.get_size(), page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(path)]


@pytest.mark.parametrize("outline", OUTLINES)
@pytest.mark.parametrize("degrees", [0, 25])
def test_dimensions_cross_neither_each_other_nor_the_building(outline, degrees):
    home = building(turned(plan(outline), degrees))
    found = dimensions(home, 0.25)
    lines = [shapely.LineString(each.line.part(1e-3, each.line.length - 1e-3)[:2]) for each in found]
    assert len(lines) > 2 and not any(a.intersects(b) for a, b in itertools.combinations(lines, 2))
    assert not any(each.band(0.25).intersects(floors_of(home).gross) for each in found)


def test_slanted_walls_join_cleanly_and_a_passage_leaves_the_side_walls_whole():
    left, right = [(0, 0), (4, 0), (5, 5), (0, 5)], [(4, 0), (8, 0), (9, 5), (5, 5)]
    layout = plan([(0, 0), (8, 0), (9, 5), (0, 5)], Element("kitchen").shaped(left), Element("hall").shaped(right))
    floors = floors_of(building(layout))
    assert floors.walls().symmetric_difference(floors.gross - shapely.union_all(floors.net)).area < 1e-4
    layout = plan(Box(0, 0, 8, 5).corners, Element("kitchen", (0, 0, 4, 5)), Element("hall", (4, 0, 4, 5)))
    floors = floors_of(building(replace(layout, openings=[Element("passage", (3.9, 0, 0.2, 5))])))
    assert floors.walls().symmetric_difference(floors.outer_walls).area < 1e-4


def test_the_names_of_rooms_that_are_lived_in_lie_on_free_floor(flat):
    home = building(flat)
    furniture = shapely.union_all([shape(piece) for piece in flat.furniture])
    for room, caption in captions(home, 0.2).items():
        (width, height), (x, y) = caption.extent[:: -1 if caption.is_upright else 1], caption.centre
        box = shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        assert home.shapes[room].contains(box)
        assert home.rooms[room].label not in ("bedroom", "living room") or (box & furniture).area < 0.05 * box.area


def test_options_share_a_sheet_and_a_schedule(tmp_path, flat):
    formats.save(tmp_path / "a.pdf", [flat] * 5, sheet=SheetSettings("A3", "<b>Harbour & Sons", 4))
    (size, first), (_, second) = pdf_pages(tmp_path / "a.pdf")
    assert sorted(size) == pytest.approx([841.9, 1190.6], abs=0.1)
    assert all(words in first for words in ("Option D", "<b>Harbour & Sons", "Gross area", "1 of 2", "on A3"))
    assert "Option" not in second and "Clear size" in second


def test_a_long_schedule_runs_on_and_a_sheet_too_small_is_refused(tmp_path):
    rooms = [Element("storage", (n % 10, n // 10, 1, 1), name=f"Unit {n}x") for n in range(60)]
    store = plan(Box(0, 0, 10, 6).corners, *rooms)
    formats.save(tmp_path / "a.pdf", store, sheet=SheetSettings("A4"))
    assert "Unit 59x 0.80" in pdf_pages(tmp_path / "a.pdf")[-1][1] and len(pdf_pages(tmp_path / "a.pdf")) == 2
    with pytest.raises(LayoutError, match="at 1:20 the plan is larger than A4"):
        formats.save(tmp_path / "a.pdf", store, scale=20, sheet=SheetSettings("A4"))


@pytest.mark.parametrize(("degrees", "units", "factor"), [(0, "m", 1), (30, "mm", 1000), (0, "ft", 1 / 0.3048)])
def test_dxf_has_blocks_where_the_drawing_has_them_and_reads_back_whole(tmp_path, flat, degrees, units, factor):
    layout = layoutstudio.furnish(scaled(turned(replace(flat, furniture=()), degrees), factor, units))
    layoutstudio.write(tmp_path / "a.dxf", layout)
    drawing, audit = recover.readfile(tmp_path / "a.dxf")
    space, home = drawing.modelspace(), building(layout)
    assert (audit.errors, audit.fixes) == ([], [])
    assert {"A-WALL", "A-DOOR", "A-GLAZ", "A-FURN", "S-COLS", "A-ANNO-DIMS"} <= {each.dxf.layer for each in space}
    lengths = sorted(each.line.length for each in dimensions(home, 0.2112 * factor))
    assert sorted(each.get_measurement() for each in space.query("DIMENSION")) == pytest.approx(lengths)
    for fixture, block in zip((*layout.openings, *layout.furniture), space.query("INSERT"), strict=True):
        x, y = bbox.extents([block]).center.vec2
        if "door" in fixture.label:
            assert swing_of(home, fixture, home.seats[fixture.key]).floor.holds((x, layout.height - y))
        else:
            assert (x, layout.height - y) == pytest.approx(fixture.box.centre, abs=0.15 * factor)
    (back,) = layoutstudio.read(tmp_path / "a.dxf")
    assert replace(back, openings=(), furniture=()) == replace(layout, openings=(), furniture=())
    for mine, theirs in zip(layout.fixtures, back.fixtures, strict=True):
        assert replace(theirs, box=mine.box, polygon=mine.polygon) == mine
        assert shape(mine).hausdorff_distance(shape(theirs)) < 1e-5


def test_what_is_changed_in_cad_comes_back(tmp_path, flat):
    layoutstudio.write(path := tmp_path / "a.dxf", flat)
    drawing, _ = recover.readfile(path)
    space = drawing.modelspace()
    first, second = space.query("INSERT")[len(flat.openings) :][:2]
    first.translate(1, 0, 0).dxf.rotation -= 90
    space.delete_entity(second)
    space.query('LWPOLYLINE[layer=="A-AREA-KITCHEN"]').first.dxf.layer = "A-AREA-BEDROOM"
    drawing.layers.get("A-AREA-BEDROOM").off()
    drawing.save()
    (back,) = layoutstudio.read(path)
    assert back.furniture[1:] == flat.furniture[2:]
    assert back.furniture[0].facing == (flat.furniture[0].facing + 90) % 360
    assert [room.label for room in back.elements] == [r.label.replace("kitchen", "bedroom") for r in flat.elements]


def test_the_schedule_is_csv_in_which_no_name_is_a_formula(tmp_path):
    rooms = Element("bedroom", (0, 0, 4, 5), name="=1+1"), Element("@kitchen", (4, 0, 3, 5), name='Küche, "neu"')
    layoutstudio.write(path := tmp_path / "a.csv", plan(Box(0, 0, 7, 5).corners, *rooms))
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines()))[1:] == [
        ["Plan 1", "'=1+1", "bedroom", "17.86", "m²", "3.8", "4.7", "m"],
        ["Plan 1", 'Küche, "neu"', "'@kitchen", "13.16", "m²", "2.8", "4.7", "m"],
        ["Plan 1", "Net area", "", "31.02", "m²", "", "", ""],
        ["Plan 1", "Gross area", "", "38.69", "m²", "", "", ""],
    ]
    with pytest.raises(LayoutError, match="there is no plan here"):
        layoutstudio.write(path, sample(SIGN_IN))
