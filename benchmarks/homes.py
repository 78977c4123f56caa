"""Synthetic shells with briefs to match, from studios to four bedrooms. `fits.py` solves them."""

import numpy as np
import shapely

from layoutstudio import Element, Layout
from layoutstudio.layout.plan.shapes import corners_of, sides
from layoutstudio.layout.scaling import scaled

SHAPES = ("rectangle", "rectangle", "rectangle", "L", "L", "T", "U", "slanted")
NUMBERS = ("no", "one", "two", "three", "four")


def brief(rng):
    """Its words, about the floor that it needs in m², and the number of rooms that need daylight."""

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    def sized(words, low, high, chance=0.3):
        nonlocal floor
        area = int(rng.integers(low, high + 1))
        floor += area
        measure = f"{round(area * 10.76, -1):.0f} sq ft" if imperial else f"{area} {pick('m²', 'm2', 'sqm')}"
        return f"{words} {pick('of', 'of about', 'around')} {measure}" if rng.random() < chance else words

    def maybe(chance, words, low, high):
        return [sized(words, low, high, 0.15)] if rng.random() < chance else []

    beds, floor, imperial = pick(0, 1, 1, 2, 2, 2, 3, 3, 3, 4), 0, rng.random() < 0.2
    if not beds:
        floor += int(rng.integers(18, 26))
        rooms = [pick("studio", "a studio flat"), sized(pick("a kitchenette", "an open kitchen"), 5, 6, 0)]
        rooms += [sized(pick("a shower room", "a bathroom"), 4, 5), *maybe(0.3, "a storage", 1, 2)]
        return ", ".join(rooms), floor * 1.1, 1
    if beds > 1 and rng.random() < 0.55:
        rooms = [sized(pick("a master bedroom", "a main bedroom", "a primary bedroom"), 13, 17)]
        if rng.random() < 0.7:
            rooms[0] += " with " + " and ".join([sized("an ensuite", 4, 5, 0.1), *maybe(0.3, "a walk-in closet", 3, 4)])
        rooms.append(pick("a second bedroom", "a guest room") if beds == 2 else f"{NUMBERS[beds - 1]} more bedrooms")
        floor += 11 * (beds - 1)
    else:
        rooms = [f"{pick(beds, NUMBERS[beds])} bedroom{'s' * (beds > 1)}"]
        floor += 12.5 * beds
    rooms += [sized(pick("a bathroom", "1 bathroom", "a family bathroom"), 4, 6, 0.15)]
    rooms += maybe(0.15 * beds, pick("a WC", "a guest toilet", "a powder room"), 2, 2)
    living = pick("a living room", "a living room", "a lounge", "a living/dining room")
    rooms.append(sized(living, 17 + 2 * beds, 21 + 3 * beds, 0.4))
    dining = maybe(0.1 * beds * ("dining" not in living), "a dining room", 9, 13)
    relation = pick("", "", " open to the living room", " next to the " + ("dining room" if dining else "living room"))
    rooms += [sized("a kitchen", 7, 9 + beds, 0.4) + relation, *dining]
    study, balcony = maybe(0.22, pick("a study", "a home office"), 6, 9), maybe(0.25, "a balcony", 4, 6)
    rooms += [*study, *balcony, *maybe(0.09 * beds, pick("a laundry", "a utility room"), 3, 4)]
    rooms += [*maybe(0.05 * beds, "a pantry", 2, 3), *maybe(0.3, "a storage", 2, 2), *["a hall"] * (rng.random() < 0.4)]
    return pick(", ", "; ", ".\n").join(rooms), floor * 1.1, beds + 1 + len(study) + len(balcony)


def outline(shape, area, rng):
    whole, a, b = shapely.box(0, 0, 1, 1), rng.uniform(0.3, 0.45), rng.uniform(0.28, 0.42)
    cut = {
        "rectangle": shapely.Polygon(),
        "L": shapely.box(1 - a, 1 - b, 1, 1),
        "T": shapely.box(0, 1 - b, a * 0.65, 1) | shapely.box(1 - a * 0.65, 1 - b, 1, 1),
        "U": shapely.box(0.5 - a * 0.35, 1 - b, 0.5 + a * 0.35, 1),
        "slanted": shapely.Polygon([(1, 0 if rng.random() < 0.5 else 1 - b), (1, 1), (1 - a * 0.6, 1)]),
    }[shape]
    aspect = rng.uniform(1.3, 1.7) if shape in "TU" else rng.uniform(1, 1.7) ** rng.choice((-1, 1))
    height = (area / (whole - cut).area / aspect) ** 0.5
    return corners_of(shapely.transform(whole - cut, lambda points: (points * (height * aspect, height)).round(1)))


def home(seed):
    """A shell with its front door, party walls and obstacles, and a brief as its text."""
    rng = np.random.default_rng(seed)
    text, area, lit = brief(rng)
    shape = SHAPES[rng.integers(len(SHAPES))] if area > 70 else ("rectangle", "rectangle", "L", "slanted")[seed % 4]
    ring = outline(shape, area * rng.uniform(0.97, 1.1), rng)
    walls = [np.array(side) for side in sides(ring)]
    lengths = np.array([np.hypot(*(end - start)) for start, end in walls])
    straight = [i for i, (start, end) in enumerate(walls) if (start == end).any() and lengths[i] > 3.5]
    entrance = rng.choice(straight, p=lengths[straight] ** 2 / (lengths[straight] ** 2).sum())
    blind = []
    for wall in (entrance, *rng.permutation(straight)[:3]) if rng.random() < 0.8 else ():
        if wall not in blind and lengths.sum() - lengths[[*blind, wall]].sum() > 4 * lit + 1:
            blind.append(wall)

    def against(wall, share, length, depths):
        start, along = walls[wall][0], (walls[wall][1] - walls[wall][0]) / lengths[wall]
        at, inward = start + along * round(share * (lengths[wall] - length), 1), np.array([-along[1], along[0]])
        corners = np.array([at + inward * depths[0], at + along * length + inward * depths[1]])
        return tuple(np.r_[corners.min(0), np.ptp(corners, axis=0)].round(3))

    at, obstacles = rng.uniform(0.25, 0.75), []
    door = Element("front door", against(entrance, at, 0.9, (-0.1, 0.1)))
    if blind and rng.random() < 0.75:
        wall = rng.choice(blind)
        obstacles.append(Element("shaft", against(wall, rng.uniform(0.15, 0.85), 1.0, (0, 0.5))))
    if rng.random() < 0.25:
        obstacles.append(Element("column", against(entrance, rng.uniform(0.3, 0.7), 0.3, (3.6, 3.9))))
    floor, clear = shapely.Polygon(ring).buffer(1e-3), shapely.box(*door.bounds.edges).buffer(1.2)
    boxes = [shapely.box(*obstacle.bounds.edges) for obstacle in obstacles]
    obstacles = [o for o, box in zip(obstacles, boxes, strict=True) if floor.covers(box) and not clear.intersects(box)]
    layout = Layout(
        *np.max(ring, 0).tolist(),
        kit="floorplan",
        units="m",
        outline=ring,
        openings=[door],
        text=text,
        blind_walls=[walls[wall].ravel() for wall in blind],
        obstacles=obstacles,
    )
    return scaled(layout, 1 / 0.3048, "ft") if "sq ft" in text else layout
