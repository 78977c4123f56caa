"""The stored fields of a plan: party walls, obstacles, furniture, north and wall thickness."""

from dataclasses import replace

import pytest

from layoutstudio import Element, LayoutError, read, write
from layoutstudio.formats.native.records import from_record, to_record
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.plan.floors import floors_of, gross_area, net_areas
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.scaling import scaled

SHELL = {
    "kit": "floorplan",
    "units": "m",
    "width": 8,
    "height": 6,
    "outline": [[0, 0], [8, 0], [8, 6], [0, 6]],
    "elements": [],
}
FIELDS = {
    "blind_walls": [[0, 0, 0, 6]],
    "obstacles": [{"label": "shaft", "box": [0, 2.4, 0.6, 1.2]}],
    "furniture": [{"label": "double bed", "box": [5, 0.2, 1.6, 2], "facing": 180}],
    "north": 30,
    "outer_wall_thickness": 0.36,
    "inner_wall_thickness": 0.12,
}


@pytest.mark.parametrize("version", [1, 2])
def test_the_fields_are_typed_and_come_back_as_they_were(version):
    record = {"version": version, **SHELL, **FIELDS}
    plan = from_record(record)
    assert plan.blind_walls == ((0, 0, 0, 6),) and plan.furniture[0].facing == 180 and not plan.extra
    assert to_record(plan) == record


def test_version_2_is_written_only_when_a_field_is_new():
    plan = from_record(SHELL | FIELDS)
    assert to_record(replace(plan, north=90))["version"] == 2
    assert to_record(from_record({"version": 2, **SHELL, "furniture": []})) == {"version": 1, **SHELL}


def test_own_fields_of_the_same_names_are_kept_beside_ours():
    own = {"furniture": ["sofa"], "obstacles": [{"label": "tree", "box": [0, 0, 1, 1]}], "north": "left"}
    plan = from_record(SHELL | own)
    assert plan.extra == own and to_record(plan) == {"version": 1, **SHELL, **own}
    furnished = replace(plan, furniture=[Element("sofa", (1, 1, 2, 0.9))])
    assert from_record(to_record(furnished)) == furnished


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ({"blind_walls": [[0, 0, 6]]}, "blind_walls"),
        ({"obstacles": [{"label": "tree", "box": [0, 0, 1, 1]}]}, "not 'tree'"),
        ({"furniture": [{"label": "sofa"}]}, "needs a box"),
        ({"outer_wall_thickness": -1}, "outer_wall_thickness"),
    ],
)
def test_a_faulty_field_is_named(field, message):
    with pytest.raises(LayoutError, match=message):
        from_record({"version": 2, **SHELL, **field})


def test_other_units_take_every_length_along():
    plan = scaled(from_record(SHELL | FIELDS), 100, "cm")
    assert (plan.blind_walls, plan.obstacles[0].box) == (((0, 0, 0, 600),), (0, 240, 60, 120))
    assert (plan.furniture[0].box.x, plan.furniture[0].facing, plan.north) == (500, 180, 30)
    assert (plan.outer_wall_thickness, plan.inner_wall_thickness) == (36, 12)


def test_outer_walls_that_lie_outside_the_outline_take_no_floor():
    rooms = [{"label": "kitchen", "box": [0, 0, 3, 6]}, {"label": "bedroom", "box": [3, 0, 5, 6]}]
    window = {"label": "window", "box": [4, -0.1, 1, 0.2]}
    plan = from_record(SHELL | {"elements": rooms, "openings": [window], "outer_walls_outside": True})
    building = Building(plan, kit_of(plan))
    assert net_areas(building) == pytest.approx([2.95 * 6, 4.95 * 6])
    assert gross_area(building) == pytest.approx(8.6 * 6.6)
    assert floors_of(building).walls().area == pytest.approx(8.6 * 6.6 - 7.9 * 6 - 0.3)


@pytest.mark.parametrize("name", ["svg", "dxf", "drawio", "excalidraw", "coco.json", "labelme.json", "xml", "jsonl.gz"])
def test_the_fields_come_back_from_other_formats(tmp_path, name):
    plan = from_record({"version": 2, **SHELL, **FIELDS, "elements": [{"label": "bedroom", "box": [3, 0, 5, 6]}]})
    write(tmp_path / f"a.{name}", plan)
    (back,) = read(tmp_path / f"a.{name}")
    assert {field: to_record(back).get(field) for field in FIELDS} == FIELDS
    assert [room.label for room in back.elements] == ["bedroom"]
