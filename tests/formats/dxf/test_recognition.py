"""Plans as people draw them in CAD."""

import random
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import ezdxf
import pytest
import shapely

import layoutstudio
from layoutstudio import LayoutError, formats
from layoutstudio.formats.dxf.document import DxfDocument
from layoutstudio.formats.dxf.recognition import flatten, recognise
from layoutstudio.formats.dxf.recognition.layers import role_named
from layoutstudio.formats.dxf.recognition.names import without_measures
from layoutstudio.formats.dxf.recognition.vocabulary import room_named
from layoutstudio.formats.native import records
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.plan.floors import net_areas
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import Building
from tests.samples import shape, untiled

from .drafting import FLAT, Style, drafted, mismatches

CASES = Path(__file__).parent / "samples"
BOX = [(0, 0), (8, 0), (8, 5), (0, 5), (0, 0)]


def read(drawing, **options):
    return recognise(flatten(DxfDocument(drawing, drawing.units, False)), formats.Job(**options))


def rooms(plan):
    return sorted(((e.label, e.name, round(shape(e).area, 2)) for e in plan.elements), key=str)


def outline_area(plan):
    return round(shapely.Polygon(plan.outline).area, 2)


def sketch(*runs, layer="Walls", **names):
    """Single lines in metres, and names at their places."""
    drawing = ezdxf.new(units=6)
    for run in runs:
        for ends in pairwise(run):
            drawing.modelspace().add_line(*ends, {"layer": layer})
    for name, at in names.items():
        drawing.modelspace().add_text(name, height=0.2).set_placement(at)
    return drawing


def cad_plan(unit_code=4, metre=1000):
    """Two rooms inside an outer wall, far from the origin, with the clutter of a real drawing."""
    drawing = ezdxf.new("R2000", units=unit_code)
    space = drawing.modelspace()

    def at(*points):
        return [((50 + x) * metre, (20 + y) * metre) for x, y in points]

    space.add_lwpolyline(at((0, 0), (7, 0), (7, 3), (0, 3)), close=True, dxfattribs={"layer": "A-WALL"})
    space.add_lwpolyline(at((0, 0), (4, 0), (4, 3), (0, 3), (0, 0)), dxfattribs={"layer": "A-AREA"})
    space.add_polyline2d(
        at((4, 0), (7, 0), (7, 1), (5, 1), (5, 3), (4, 3)), close=True, dxfattribs={"layer": "Bedroom"}
    )
    space.add_lwpolyline(at((1, 0), (2, 0), (2, 0.1), (1, 0.1)), close=True, dxfattribs={"layer": "A-DOOR"})
    space.add_lwpolyline(at((1, 1), (2, 1), (2, 2)), close=True, dxfattribs={"layer": "Old"})
    space.add_lwpolyline(at((1, 1), (3, 1), (3, 2.5), (1, 2.5)), close=True, dxfattribs={"layer": "A-FURN"})
    drawing.layers.add("Old").off()
    space.add_text("12.0 m²").set_placement(*at((2, 1)))
    space.add_mtext(r"{\fArial|b1;кухня}\P4.0 x 3.0 m", dxfattribs={"insert": at((2, 2))[0]})
    space.add_text("Guests 4.0 m2").set_placement(*at((4.5, 2)))
    space.add_line(*at((0, 0), (9, 9)))
    space.add_linear_dim(*at((0, -1), (0, 0), (7, 0))).render()
    return drawing


@pytest.mark.parametrize(("name", "posts"), [("line_walls", 0), ("line_walls_posts", 3)])
def test_single_lines_make_rooms_and_posts_are_columns(name, posts):
    (plan,) = layoutstudio.read(CASES / f"{name}.dxf")
    assert [(e.label, e.name, e.box) for e in plan.elements] == [
        ("kitchen", "Kitchen", (0, 0, 4, 3)),
        ("bedroom", "Bedroom", (4, 0, 3, 3)),
    ]
    assert [obstacle.label for obstacle in plan.obstacles] == ["column"] * posts


@pytest.mark.parametrize(("name", "thickness"), [("shell-lines", None), ("shell-doubleline", 0.3)])
def test_a_shell_is_an_empty_outline_that_can_be_filled(name, thickness):
    (plan,) = layoutstudio.read(CASES / f"{name}.dxf")
    assert (plan.elements, outline_area(plan), plan.outer_wall_thickness) == ((), 75, thickness)
    (filled,) = layoutstudio.complete(plan, seed=0)
    assert len(filled.elements) > 2 and untiled(filled) < 0.01 and filled.obstacles == plan.obstacles


def test_the_windows_of_a_shell_are_locked():
    drawing = sketch(BOX)
    drawing.modelspace().add_lwpolyline([(2, -0.1), (4, -0.1), (4, 0.1), (2, 0.1)], close=True).dxf.layer = "Windows"
    assert [(opening.label, opening.locked) for opening in read(drawing).openings] == [("window", True)]


def test_a_file_without_a_header_is_measured():
    (plan,), _, notes = formats.load(CASES / "no_header_mm.dxf")
    assert (plan.width, rooms(plan)) == (9, [("bedroom", "bedroom", 15), ("kitchen", "kitchen", 12)])
    assert "taken to be in mm" in notes[0]


STYLES = [
    Style(),
    Style("single", "lines", "german", "mtext", (6, 1), jitter=0.01),
    Style("double", "lines", "none", "text", (0, 100), clutter=True),
    Style("double", "bare", "russian", "attributes", (1, 1000), angle=27, clutter=True),
    Style("wide", "blocks", "none", "mtext", (6, 1000), nested=True),
    Style("hatch", "over", "aia", "none", (1, 1 / 0.0254), angle=27, nested=True),
    Style("pieces", "bare", "none", "text", (0, 1), clutter=True),
    Style("uncapped", "lines", "german", "none", (4, 1000), jitter=0.01),
]


@pytest.mark.parametrize("style", STYLES, ids=lambda style: f"{style.walls}-{style.openings}-{style.layers}")
def test_one_flat_however_it_is_drawn(style):
    plan = read(drafted(FLAT, style))
    assert mismatches(FLAT, plan, style.angle) == [] and untiled(plan) < 0.01
    assert {room.name for room in plan.elements} == ({""} if style.names == "none" else {r.name for r in FLAT.elements})


def test_double_lines_keep_their_thickness_their_floor_and_the_way_that_doors_swing():
    plan = read(drafted(FLAT, Style()))
    building = Building(plan, kit_of(plan))
    assert (plan.outer_wall_thickness, plan.inner_wall_thickness) == (0.3, 0.1)
    assert dict(zip((room.name for room in plan.elements), net_areas(building), strict=True))[
        "Kitchen"
    ] == pytest.approx(3.3 * 3.8)
    door = next(each for each in plan.openings if each.bounds.holds((4.3, 3.85)))
    swing = swing_of(building, door, building.seats[door.key])
    assert swing.at(0, 0) == pytest.approx((3.85, 3.85)) and swing.at(1.5708)[1] < 3


@pytest.mark.parametrize(("unit_code", "metre", "said"), [(4, 1000, ""), (0, 100, "in cm"), (6, 1000, "does not fit")])
def test_rooms_that_are_closed_polylines(tmp_path, unit_code, metre, said):
    drawing = cad_plan(unit_code, metre)
    drawing.header["$MEASUREMENT"] = 1
    drawing.saveas(tmp_path / "plan.dxf")
    (plan,), _, notes = formats.load(tmp_path / "plan.dxf")
    assert rooms(plan) == [("bedroom", "Guests", 5), ("kitchen", "кухня", 12)]
    assert (plan.kit, plan.units, set(plan.outline)) == ("floorplan", "m", set(plan.canvas.corners))
    assert [(door.label, door.box) for door in plan.openings] == [("front door", (1, 2.9, 1, 0.2))]
    assert all(words in " ".join(notes) for words in (said, "1 dimension", "lines on other layers"))


def test_inches_become_feet_and_a_given_unit_outranks_all():
    assert (plan := read(cad_plan(1, 48))).units == "ft" and (plan.width, plan.height) == (28, 12)
    assert read(cad_plan(1, 48), unit="cm").width == 3.36


def test_blocks_give_doors_windows_and_names_but_furniture_is_no_room(tmp_path):
    drawing = ezdxf.new("R2010", units=4)
    door, window, bed, tag, floor = map(drawing.blocks.new, ("Door 800", "W1", "Bed", "Room tag", "Ground floor"))
    door.add_line((0, 0), (0, 800))
    door.add_arc((0, 0), 800, 0, 90)
    window.add_lwpolyline([(0, -100), (1200, -100), (1200, 100), (0, 100)], close=True)
    bed.add_lwpolyline([(0, 0), (900, 0), (900, 2000), (0, 2000)], close=True)
    tag.add_attdef("NAME")
    floor.add_lwpolyline([(0, 0), (4000, 0), (4000, 3000), (0, 3000)], close=True)
    floor.add_blockref("Door 800", (4000, 1000), {"rotation": 90})
    floor.add_blockref("W1", (1000, 3000), {"layer": "A-GLAZ"})
    floor.add_blockref("Bed", (200, 200))
    floor.add_blockref("Room tag", (2000, 1500)).add_attrib("NAME", "Bedroom", (2000, 1500))
    drawing.modelspace().add_blockref("Ground floor", (70_000, 9000))
    drawing.saveas(tmp_path / "plan.dxf")
    (plan,), _, notes = formats.load(tmp_path / "plan.dxf")
    assert (rooms(plan), notes) == ([("bedroom", "Bedroom", 12)], ["Left out: 1 block."])
    assert [(o.label, o.box) for o in plan.openings] == [
        ("front door", (3.9, 1.2, 0.2, 0.8)),
        ("window", (1, -0.1, 1.2, 0.2)),
    ]


@pytest.mark.parametrize(("levels", "copies", "cause"), [(30, 1, "nested deeper"), (15, 4, "limit of 200,000")])
def test_blocks_that_unpack_to_too_much_are_refused(tmp_path, levels, copies, cause):
    drawing = ezdxf.new()
    for level in range(levels):
        block = drawing.blocks.new(f"B{level}")
        for _ in range(copies):
            block.add_blockref(f"B{level + 1}", (0, 0))
    drawing.modelspace().add_blockref("B0", (0, 0))
    drawing.saveas(tmp_path / "plan.dxf")
    with pytest.raises(LayoutError, match=cause):
        layoutstudio.read(tmp_path / "plan.dxf")


@pytest.mark.parametrize("before", [b"\xef\xbb\xbf", b"\r\n", b""])
def test_a_cad_plan_as_people_save_it_reads_the_same(tmp_path, before):
    cad_plan().saveas(clean := tmp_path / "plan.dxf")
    (tmp_path / "ПЛАН.DXF").write_bytes(before + clean.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    cad_plan().saveas(tmp_path / "binary.dxf", fmt="bin")
    assert layoutstudio.read(tmp_path / "ПЛАН.DXF") == layoutstudio.read(clean)
    assert layoutstudio.read(tmp_path / "binary.dxf") == layoutstudio.read(clean)


def test_lines_that_fall_short_or_overshoot_still_close_rooms():
    walls = [(0.1, 0), (8.2, 0)], [(8, -0.2), (8, 4.9)], [(7.95, 5), (0, 5.01), (0, 0.08)], [(3, 0.15), (3, 5.3)]
    assert [area for *_, area in rooms(read(sketch(*walls)))] == pytest.approx([15, 25], abs=0.05)


def test_a_wide_gap_is_a_passage_between_two_names_and_nothing_beside_one():
    walls = BOX, [(3, 0), (3, 1.5)], [(3, 3.5), (3, 5)]
    plan = read(sketch(*walls, Kitchen=(1, 2), Lounge=(5, 2)))
    assert [(o.label, o.box) for o in plan.openings] == [("passage", (2.9, 1.5, 0.2, 2))]
    assert rooms(read(sketch(*walls, Lounge=(5, 2)))) == [("living room", "Lounge", 40)]
    assert rooms(read(sketch(BOX, Kitchen=(1, 2), Lounge=(5, 2)))) == [("living room", "Kitchen / Lounge", 40)]


def test_a_shell_keeps_its_bulge_its_slant_its_shaft_and_its_round_column():
    drawing = sketch([(1, 0), (1, 0.8), (0, 0.8), (1, 0)], [(0, 0), (1, 0.8)])
    space = drawing.modelspace()
    space.add_lwpolyline([(0, 0, 0), (8, 0, 1), (8, 4, 0), (0, 7, 0)], "xyb", close=True, dxfattribs={"layer": "Walls"})
    space.add_circle((4, 2), 0.2, {"layer": "Stützen"})
    plan = read(drawing)
    assert plan.elements == () and outline_area(plan) == pytest.approx(44 + 6.28, abs=0.06)
    assert [(each.label, each.box) for each in plan.obstacles] == [
        ("shaft", (0, 6.2, 1, 0.8)),
        ("column", (3.8, 4.8, 0.4, 0.4)),
    ]


def test_the_user_chooses_the_layers():
    drawing = sketch(BOX, layer="Bestand")
    drawing.modelspace().add_line((3, 0), (3, 5), {"layer": "Entwurf 2"})
    assert len(read(drawing).elements) == 2
    assert read(drawing, layers=[("bestand", "walls")]).elements == ()
    assert read(drawing, layers=[("Entwurf*", "none")]).elements == ()
    with pytest.raises(LayoutError, match=r"no layer 'Neu' .* it has 'Bestand', 'Entwurf 2'"):
        read(drawing, layers=[("Neu", "walls")])


def test_two_storeys_side_by_side_both_come_and_an_open_room_is_named():
    upper = [(x + 12, y) for x, y in BOX]
    drawing, job = sketch(BOX, upper, [(0, 9), (4, 9)], Kitchen=(1, 1), Bedroom=(13, 1), Porch=(1, 8)), formats.Job()
    plan = recognise(flatten(DxfDocument(drawing, 6, False)), job)
    assert (len(plan.elements), plan.outline) == (2, None)
    assert "2 separate plans" in job.notes[0] and "'Porch'" in job.notes[1]


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("MASTER BATH\n8'-0\" x 6'-6\"", "MASTER BATH", "bathroom"),
        ("BED ROOM 2 11'x13'", "BED ROOM 2", "bedroom"),
        ("Küche (9,5 m²)", "Küche", "kitchen"),
        ("Séjour\nS = 24.10 m2", "Séjour", "living room"),
        ("Спальня 12,4", "Спальня", "bedroom"),
        ("主卧 14㎡", "主卧", "bedroom"),
        ("Baño", "Baño", "bathroom"),
        ("Two bedroom flat", "Two bedroom flat", None),
    ],
)
def test_names_in_several_languages(text, name, kind):
    assert (without_measures(text), room_named(without_measures(text))) == (name, kind)


def test_layers_by_their_names():
    names = (
        "A-WALL-FULL",
        "Wall dims",
        "A-DOOR-IDEN",
        "Door frames",
        "OUTDOOR",
        "PERETI",
        "Kitchen furniture",
        "墙体",
        "WC",
    )
    roles = "walls", "none", "names", "doors", None, "walls", "none", "walls", "rooms"
    assert tuple(map(role_named, names)) == roles


def test_a_scripts_file_with_padded_lines_and_no_subclass_markers_opens(tmp_path):
    tags = "0 SECTION 2 ENTITIES 0 LWPOLYLINE 8 Küche 90 3 70 1 10 0 20 0 10 4 20 0 10 4 20 3 0 ENDSEC 0 EOF "
    (tmp_path / "a.dxf").write_text(tags.replace(" ", "  \n"), "utf-8")
    assert rooms(layoutstudio.read(tmp_path / "a.dxf")[0]) == [("kitchen", "Küche", 6)]


def test_what_cannot_be_read_is_refused_in_one_line(tmp_path):
    with pytest.raises(LayoutError, match="no closed space between the lines on 'Walls', read in m"):
        read(sketch(BOX[:3]))
    line = "0\nLINE\n10\n0\n20\n0\n11\n1\n21\n1\n"
    (tmp_path / "a.dxf").write_text(f"0\nSECTION\n2\nENTITIES\n{line * 100_000}0\nENDSEC\n0\nEOF\n")
    with pytest.raises(LayoutError, match="100,000 entities are more than the limit of 60,000"):
        layoutstudio.read(tmp_path / "a.dxf")
    grid = [run for at in range(200) for run in ([(at / 20, 0), (at / 20 + 9, 9)], [(at / 20, 9), (at / 20 + 9, 0)])]
    with pytest.raises(LayoutError, match="cross too often"):
        read(sketch(*grid))


@pytest.mark.parametrize("seed", range(4))
def test_a_scrambled_drawing_gives_a_plan_that_can_be_saved_or_one_line(seed):
    dice = random.Random(seed)
    flat = flatten(DxfDocument(drafted(FLAT, STYLES[seed]), STYLES[seed].unit[0], False))
    for _ in range(6):
        try:
            plan = recognise(replace(flat, strokes=scrambled(flat, dice)), formats.Job())
        except LayoutError as refusal:
            assert "\n" not in str(refusal)
            continue
        assert records.parse(records.serialise(plan).decode()) == plan
        assert all(shape(room).is_valid for room in plan.elements) and not Building(plan, kit_of(plan)).outline_fault


def scrambled(flat, dice):
    """Some strokes are dropped, moved, shrunk to a point, or put on another layer."""
    layers, strokes = list(flat.layers), []
    for stroke in flat.strokes:
        points, size = stroke.points, abs(stroke.points[0] - stroke.points[1]).max()
        changes = [
            [],
            [stroke._replace(points=points + dice.choice((0.001, 0.05, 1, 1e5)) * size)],
            [stroke._replace(points=points[:1] + dice.choice((0, 1e-6, 9)) * (points - points[:1]))],
            [stroke._replace(layer=dice.choice(layers))],
            [stroke, stroke._replace(points=points[:, ::-1] - points[0, ::-1] + points[0])],
        ]
        strokes += dice.choice(changes) if dice.random() < 0.15 else [stroke]
    return strokes
