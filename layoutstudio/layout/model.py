"""A layout and its elements. Both are immutable, so any thread may hold one."""

import itertools
import math
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from enum import StrEnum
from typing import Any

from .errors import LayoutError
from .geometry import Box, Point
from .properties import FoldedElement, Instance, Options, Sizing, Stack, TextAlign

MAX_ELEMENTS = 10_000
MAX_COORDINATE = 1e9
FRONT_DOOR, DOOR, WINDOW, PASSAGE = "front door", "door", "window", "passage"  # the labels of openings
SHAFT, COLUMN = "shaft", "column"  # the labels of obstacles
AREA = "area"  # the field of a room without a box that holds the area wished for

Segment = tuple[float, float, float, float]  # x1, y1, x2, y2

_keys = itertools.count(1)


def new_key() -> int:
    return next(_keys)


@dataclass(frozen=True, slots=True)
class Element:
    """One thing on the canvas. It may lack a label or a box that is not decided yet."""

    label: str | None = None
    box: Box | None = None
    size: tuple[float, float] | None = None
    name: str = ""
    locked: bool = False
    guessed: bool = False  # its label is a model's guess, which the user has not confirmed
    polygon: tuple[Point, ...] | None = None
    flip: bool | None = None  # mirrored: a figure faces the other way, a door hangs on its other jamb
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)  # fields that we do not know, kept as read
    key: int = field(default_factory=new_key, compare=False, repr=False)  # identity through edits; never stored
    _: KW_ONLY  # the fields that came with version 2 of the format
    id: str | None = None  # unique in its layout
    parent: str | None = None  # the id of the element that holds it; `box` is absolute all the same
    text: str | None = None  # the words that it shows
    text_size: float | None = None  # in canvas units
    bold: bool | None = None
    align: TextAlign | None = None
    icon: str | None = None
    sample: bool = False  # its text is a placeholder, which the user has not edited
    options: Options | None = None
    is_group: bool = False  # an invisible container, which models and labelled sets do not see
    stack: Stack | None = None
    sizing: tuple[Sizing, Sizing] | None = None  # across and down
    link: str | None = None  # the name of the page that a click on it leads to
    component: str | None = None  # the name of the component whose master it is
    instance: Instance | None = None
    folded: tuple[FoldedElement, ...] | None = field(default=None, hash=False)  # what `resize` put into this menu
    facing: float | None = None  # of furniture: where its front points, in degrees clockwise from up
    confidence: float | None = None  # from 0 to 1, of a detected box that nobody has reviewed yet

    def __post_init__(self) -> None:
        if self.box is not None and not isinstance(self.box, Box):
            if len(self.box) != 4:
                raise LayoutError(f"a box is 4 numbers (left, top, width, height), not {len(self.box)}")
            object.__setattr__(self, "box", Box(*map(float, self.box)))
        if self.box is not None:
            _check_finite(self.box)

    @property
    def fits_version_1(self) -> bool:
        return _version_2_values(self) == _VERSION_2_DEFAULTS

    def is_moved(self, earlier: "Element") -> bool:
        """Whether it differs from `earlier` in its position at most."""
        return _other_values(self) == _other_values(earlier) and (self.box or ())[2:] == (earlier.box or ())[2:]

    @property
    def bounds(self) -> Box:
        """The box of an element that is known to have one."""
        assert self.box is not None
        return self.box

    @property
    def corners(self) -> tuple[Point, ...]:
        return self.polygon or self.bounds.corners

    def shaped(self, corners: Iterable[Point]) -> "Element":
        """This element as a polygon with these corners."""
        polygon = tuple((round(float(x), 6) + 0.0, round(float(y), 6) + 0.0) for x, y in corners)
        return replace(self, box=Box.of(polygon).plain(), size=None, polygon=polygon)

    def at(self, box: Box) -> "Element":
        """This element moved and stretched onto `box`, its polygon with it."""
        box, polygon = box.plain(), self.polygon
        if polygon and self.box:
            polygon = tuple(self.box.carry(corner, box) for corner in polygon)
        _check_finite(box)
        # As `replace`, at a quarter of the cost: a frame of a drag may move hundreds of elements.
        moved = object.__new__(Element)
        for store, value in zip(_STORES, (box, None, polygon, *_other_values(self)), strict=True):
            store(moved, value)
        return moved


def _check_finite(box: Box) -> None:
    if not math.isfinite(sum(box)):
        raise LayoutError("NaN and Infinity are not valid numbers in a box")


_GEOMETRY = ("box", "size", "polygon")
_OTHER_FIELDS = tuple(each.name for each in fields(Element) if each.name not in _GEOMETRY)
_other_values = operator.attrgetter(*_OTHER_FIELDS)
_STORES = tuple(getattr(Element, name).__set__ for name in (*_GEOMETRY, *_OTHER_FIELDS))
VERSION_2_FIELDS = tuple(each.name for each in fields(Element) if each.kw_only)
_version_2_values = operator.attrgetter(*VERSION_2_FIELDS)
_VERSION_2_DEFAULTS = _version_2_values(Element())


@dataclass(frozen=True, slots=True)
class Underlay:
    """A picture to trace. It stays in its own file."""

    path: str  # stored relative to the layout's file
    box: Box
    page: int | None = None  # from 1, if the file is a PDF


class Review(StrEnum):
    """How far the labelling of a picture has come."""

    UNTOUCHED = "untouched"
    PROPOSED = "proposed"  # it has ghosts or unfinished work
    CONFIRMED = "confirmed"


@dataclass(frozen=True, slots=True)
class Layout:
    """A canvas and its elements, from back to front."""

    width: float
    height: float
    elements: tuple[Element, ...] = ()
    kit: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    units: str | None = None  # the kit's if left out
    outline: tuple[Point, ...] | None = None  # of a plan
    openings: tuple[Element, ...] = ()  # a plan's doors, windows and passages
    text: str | None = None  # a description
    underlay: Underlay | None = None
    _: KW_ONLY  # the fields that came with version 2 of the format
    review: Review | None = None  # see `review.state_of` for a page that states none
    blind_walls: tuple[Segment, ...] = ()  # party walls: stretches of the outline that take no window
    obstacles: tuple[Element, ...] = ()  # shafts and columns
    furniture: tuple[Element, ...] = ()
    north: float | None = None  # in degrees clockwise from up; up if left out
    outer_wall_thickness: float | None = None  # in the plan's units; the usual one if left out
    inner_wall_thickness: float | None = None
    outer_walls_outside: bool | None = None  # the outline is their inner face, and not their centre line
    minimums: tuple[tuple[str, float, float], ...] = ()  # the check's settings: a type of room, its least m and m²
    # Those of a plan's fields that a version 1 file had, as it had them. They are written back so while unchanged.
    version_1_fields: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not all(1 / MAX_COORDINATE <= side < math.inf for side in (self.width, self.height)):
            raise LayoutError(f"the canvas is {self.width:g} × {self.height:g}; width and height must be above zero")
        object.__setattr__(self, "elements", tuple(self.elements))
        object.__setattr__(self, "openings", tuple(self.openings))
        object.__setattr__(self, "obstacles", tuple(self.obstacles))
        object.__setattr__(self, "furniture", tuple(self.furniture))
        if self.blind_walls != ():
            object.__setattr__(self, "blind_walls", tuple(tuple(map(float, wall)) for wall in self.blind_walls))
        if self.outline is not None and not isinstance(self.outline, tuple):
            object.__setattr__(self, "outline", tuple((float(x), float(y)) for x, y in self.outline))

    @property
    def canvas(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def frame(self) -> Box:
        """What the design fills: a plan's outline, wherever it lies, or else the canvas."""
        bounds = Box.of(self.outline) if self.outline else None
        return bounds if bounds and bounds.area else self.canvas

    @property
    def placed(self) -> tuple[Element, ...]:
        """The elements that have a box, without the groups."""
        return tuple(element for element in self.elements if element.box is not None and not element.is_group)

    @property
    def fixtures(self) -> tuple[Element, ...]:
        """What a plan has besides rooms: its openings, obstacles and furniture."""
        return (*self.openings, *self.obstacles, *self.furniture)

    def changed_since(self, earlier: "Layout") -> list[Element]:
        """The placed elements that are new, moved or resized."""
        boxes = {element.key: element.box for element in earlier.elements}
        return [element for element in self.elements if element.box and boxes.get(element.key) != element.box]

    def with_elements(self, elements: Iterable[Element]) -> "Layout":
        return replace(self, elements=tuple(elements))

    def adding(self, elements: Iterable[Element]) -> "Layout":
        return self.with_elements((*self.elements, *elements))

    def with_fixtures(self, change: Callable[[Element], Element | None]) -> "Layout":
        """With each opening, obstacle and piece of furniture replaced by what `change` gives, or removed for None."""
        if not self.fixtures:
            return self
        return replace(
            self,
            openings=tuple(filter(None, map(change, self.openings))),
            obstacles=tuple(filter(None, map(change, self.obstacles))),
            furniture=tuple(filter(None, map(change, self.furniture))),
        )

    def updating(self, elements: Iterable[Element]) -> "Layout":
        """Each of `elements` takes the place of the element or fixture with its key."""
        changed = {element.key: element for element in elements}
        updated = self.with_elements(changed.get(element.key, element) for element in self.elements)
        return updated.with_fixtures(lambda fixture: changed.get(fixture.key, fixture))

    def without(self, keys: Iterable[int]) -> "Layout":
        gone = set(keys)
        kept = self.with_elements(element for element in self.elements if element.key not in gone)
        return kept.with_fixtures(lambda fixture: None if fixture.key in gone else fixture)
