"""Finds the closed spaces between the walls, and tells rooms from frames, furniture, shafts and thick walls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import MAX_ELEMENTS, SHAFT, WINDOW
from layoutstudio.layout.plan.shapes import Shape, grown, parts

from .gaps import WallGap
from .lines import GRID, LineIndex, directions, faces_of, filled, is_narrower, joined, lengths, normals
from .names import is_measure, name_and_kind, room_texts, texts_by_space
from .primitives import CadText
from .symbols import DrawnOpening

# In metres:
NARROWEST = 0.5  # what is narrower is the inside of a wall
DOORWAY, FACING_DOORWAY, WIDEST_PASSAGE = 1.05, 1.3, 3.6
NEIGHBOURS = 0.7  # spaces that are further apart are in different buildings
OUTDOORS = -1


@dataclass(eq=False)
class ClosedSpace:
    """An area between the faces of walls, or one that was drawn as a room."""

    shape: Shape
    name: str = ""
    kind: str | None = None  # a label of the floorplan kit, or SHAFT
    has_door: bool = False


def named_spaces(shapes: Sequence[Shape], texts: Sequence[CadText]) -> list[ClosedSpace]:
    if len(shapes) > MAX_ELEMENTS:
        raise LayoutError(f"its {len(shapes):,} closed spaces are more than the limit of {MAX_ELEMENTS:,}")
    inside = texts_by_space(shapes, texts)
    return [ClosedSpace(shape, *name_and_kind(inside.get(at, ()))) for at, shape in enumerate(shapes)]


def _wide_faces(segments: np.ndarray) -> list[Shape]:
    """Without their narrow parts, by which a room leaks into the inside of a wall and on into the next room."""
    found, index = [], LineIndex(segments[lengths(segments) > 1])
    for face in (face for face in faces_of(segments) if face.area > NARROWEST**2 and not is_narrower(face, NARROWEST)):
        # A wall's face whose line is open at one end bounds nothing, but the room ends there all the same.
        inside, rim = index.lines[index.tree.query(face, "intersects")], face.boundary
        inside = inside[shapely.contains(grown(face, -0.02), shapely.centroid(inside))]
        faces = inside[shapely.covers(rim.buffer(0.46), inside)] if len(inside) else inside
        holes = [
            hole
            for hole in face.interiors
            if shapely.Polygon(hole).area > 6 or shapely.dwithin(hole, faces, 0.46).any()
        ]
        solid = shapely.simplify(shapely.Polygon(face.exterior, holes), 10 * GRID)
        solid = solid - shapely.union_all(shapely.buffer(faces, GRID, cap_style="flat")) if len(faces) else solid
        for core in parts(grown(solid, -NARROWEST / 2), 1e-4):
            wide = grown(core, NARROWEST / 2)
            found += parts(solid if abs(wide.area - solid.area) < 1e-3 else wide & solid)[:1]
    return found


def closed_spaces(
    lines: np.ndarray, gaps: Sequence[WallGap], openings: Sequence[DrawnOpening], texts: Sequence[CadText]
) -> tuple[list[ClosedSpace], list[WallGap]]:
    """The spaces, and the gaps that part them. A wide gap with no symbol parts only spaces that both have a name."""
    names = room_texts(texts)

    def spaces_with(closed: Sequence[WallGap]) -> list[ClosedSpace]:
        found = named_spaces(_wide_faces(joined([lines, *(gap.bridge for gap in closed)])), names)
        _mark_doors(found, openings, closed)
        return _without_dimension_strips(_without_frames(_without_thick_walls(found), openings), texts)

    sure = [gap for gap in gaps if gap.label or _is_doorway(gap)]
    wide = [gap for gap in gaps if not (gap.label or _is_doorway(gap)) and (gap.is_facing or not gap.is_stubby)]
    wide = [gap for gap in wide if gap.is_facing or gap.length < WIDEST_PASSAGE]
    spaces = spaces_with([*sure, *wide])
    tree, groups = shapely.STRtree([space.shape for space in spaces]), list(range(len(spaces)))
    largest = max(range(len(spaces)), key=lambda at: spaces[at].shape.area, default=OUTDOORS)

    def group_of(at: int) -> int:
        while at != OUTDOORS and groups[at] != at:
            at = groups[at]
        return at

    def sides(gap: WallGap) -> list[int]:
        probes = zip(*(shapely.points(gap.beside(distance)) for distance in (0.15, 0.45, 0.7)), strict=True)
        hits = ([int(at) for point in probe for at in tree.query(point, "intersects")] for probe in probes)
        return [group_of(hit[0]) if hit else OUTDOORS for hit in hits]

    for gap in sorted(wide, key=lambda gap: (gap.is_facing, -gap.length)):
        kept, other = sorted(sides(gap), key=lambda at: (at != OUTDOORS, at != OUTDOORS and not spaces[at].name))
        is_outer_wall = kept == OUTDOORS and (gap.is_facing or other == group_of(largest))
        if other not in (OUTDOORS, kept) and not spaces[other].name and not is_outer_wall:
            groups[other] = kept
    parting = [gap for gap in (*sure, *wide) if len(set(sides(gap))) == 2 or (gap.label and OUTDOORS in sides(gap))]
    return spaces_with(parting) if len(parting) < len(sure) + len(wide) else spaces, parting


def _is_doorway(gap: WallGap) -> bool:
    return gap.length <= FACING_DOORWAY if gap.is_facing else gap.length <= DOORWAY and not gap.is_stubby


def _mark_doors(spaces: Sequence[ClosedSpace], openings: Sequence[DrawnOpening], gaps: Sequence[WallGap]) -> None:
    """Notes which spaces can be walked into."""
    lines = [each.segments[lengths(each.segments).argmax()] for each in openings if each.label != WINDOW]
    doors = np.array([*lines, *(gap.line for gap in gaps if gap.label != WINDOW)]).reshape(-1, 2, 2)
    middles, across = doors.mean(axis=1), 0.35 * normals(directions(doors))
    probes = shapely.points(np.concatenate([middles - across, middles + across]))
    for at in shapely.STRtree([space.shape for space in spaces]).query(probes, "intersects")[1]:
        spaces[at].has_door = True


def _without_thick_walls(spaces: Sequence[ClosedSpace]) -> list[ClosedSpace]:
    def is_wall(space: ClosedSpace) -> bool:
        is_long = space.shape.area > 1.5 and is_narrower(space.shape, 1.1 if space.shape.interiors else 0.76)
        return is_long and not space.kind and (not space.has_door or bool(space.shape.interiors))

    return [space for space in spaces if not is_wall(space)]


def _without_frames(spaces: Sequence[ClosedSpace], openings: Sequence[DrawnOpening]) -> list[ClosedSpace]:
    """Without a sheet's frame or a plot, which lie all round the building, and the title block's cells beside them."""
    drawn = shapely.multilinestrings(shapely.linestrings(joined(each.segments for each in openings)))
    gone = set[ClosedSpace]()
    for space in (space for space in spaces if space.shape.interiors):
        whole = filled(space.shape)
        inner = [other for other in spaces if other is not space and whole.contains(other.shape.point_on_surface())]
        named = sum(other.kind not in (None, SHAFT) for other in inner)
        is_walled = bool(shapely.dwithin(whole.exterior, drawn, 0.4))
        has_building = named > bool(space.kind) or (sum(other.shape.area for other in inner) > 8 and not space.kind)
        if has_building and (not is_walled or (named > 2 and not space.kind)):
            sheet = shapely.oriented_envelope(whole).buffer(0.1)
            gone |= {space, *(other for other in spaces if other not in inner and sheet.contains(other.shape))}
    return [space for space in spaces if space not in gone]


def _without_dimension_strips(spaces: Sequence[ClosedSpace], texts: Sequence[CadText]) -> list[ClosedSpace]:
    """Dimensions that were drawn as plain lines close narrow spaces along the outside, with a number on each."""
    numbers = shapely.MultiPoint([text.middle for text in texts if is_measure(text.words)])
    strips = {s for s in spaces if not s.name and shapely.dwithin(s.shape, numbers, 0.5) and is_narrower(s.shape, 2.1)}
    rest = shapely.GeometryCollection([space.shape for space in spaces if space not in strips]).convex_hull
    outer = {strip for strip in strips if not rest.is_empty and not rest.contains(strip.shape.point_on_surface())}
    return [space for space in spaces if space not in outer]


def with_shafts(spaces: Sequence[ClosedSpace], marks: Sequence[Shape], is_clean: bool) -> list[ClosedSpace]:
    """Marks the shafts: spaces that are crossed out, or are small and have no way in.

    A space that stands free in another is one too if the lines are `is_clean` of furniture, and else is left out.
    """
    crossed, kept = shapely.union_all(marks), []
    tree = shapely.STRtree([filled(space.shape) for space in spaces])
    largest = max((space.shape.area for space in spaces), default=0)
    most = 2.0 if len(spaces) == 2 or any(space.has_door for space in spaces) else 1.0
    for space in spaces:
        area, is_shut = space.shape.area, not space.name and not space.has_door
        is_island = is_shut and len(tree.query(space.shape.point_on_surface(), "within")) > 1
        is_crossed = not space.kind and (space.shape & crossed).area > 0.6 * area
        if is_island and not is_crossed and not is_clean:
            continue
        if area < largest and (is_crossed or is_island or (is_shut and area <= most)):
            space.kind = SHAFT
        kept.append(space)
    return kept


def buildings_of(spaces: Sequence[ClosedSpace]) -> list[list[ClosedSpace]]:
    """The groups of neighbouring spaces, the likeliest first, without those that are tables, keys or details."""
    near = shapely.union_all(grown(np.array([filled(space.shape) for space in spaces]), NEIGHBOURS / 2))
    tree, groups = shapely.STRtree(shapely.get_parts(near)), defaultdict[int, list[ClosedSpace]](list)
    for space in spaces:
        groups[int(tree.nearest(space.shape.point_on_surface()))].append(space)

    def weight(group: list[ClosedSpace]) -> tuple[bool, int, float]:
        is_roomy = not all(is_narrower(space.shape, 1.3) for space in group)
        signs = sum((space.kind not in (None, SHAFT)) + space.has_door for space in group)
        return is_roomy, signs, sum(space.shape.area for space in group)

    ranked = sorted(((weight(group), group) for group in groups.values()), key=lambda each: each[0], reverse=True)
    (_, most_signs, most_area), first = ranked[0]
    others = (
        group
        for (is_roomy, signs, area), group in ranked[1:]
        if is_roomy and (signs or (not most_signs and area > 0.2 * most_area))
    )
    return [first, *others]
