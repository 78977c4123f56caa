"""The structured fields of an element: its part's options, its stack, and the component that it follows."""

from typing import Annotated, Any, Literal

import msgspec

TextAlign = Literal["left", "center", "right"]
Sizing = Literal["fixed", "hug", "fill"]  # keeps its size; fits its contents; takes the free space of its stack
_Space = Annotated[float, msgspec.Meta(ge=0, le=1e9)]
_Coordinate = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]


class Options(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The state and variant that a part is drawn in. A part ignores the options that it does not have."""

    variant: str | None = None  # such as a button's "primary", or a chart's "line"
    checked: bool | None = None
    disabled: bool | None = None
    selected: int | None = None  # which tab or item, from 0
    value: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None  # of a slider or a progress bar
    picture: str | None = None  # the path of an image's file; stored relative to the layout's file


class Stack(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a container lays out its children: as a row, a column or a grid."""

    direction: Literal["row", "column", "grid"]
    gap: _Space = 0
    row_gap: _Space | None = None  # between the lines of a grid or a wrapped row; `gap` if left out
    padding: tuple[_Space, _Space, _Space, _Space] = (0, 0, 0, 0)  # top, right, bottom, left
    align: Literal["start", "center", "end"] = "start"  # across the direction
    justify: Literal["start", "center", "end", "between"] = "start"  # along it
    wrap: bool = False
    columns: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1  # of a grid


class Instance(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Ties an element of an instance to the element of the master that it follows."""

    component: str
    element: str  # the id in the master
    overrides: tuple[str, ...] = ()  # the fields in which it differs on purpose
    is_root: bool = False  # it follows the master itself, and holds the rest of the instance
    removed: tuple[str, ...] = ()  # on the root: the ids of the master's elements that this instance goes without


class FoldedElement(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An element that had no room on a narrow page. A menu icon keeps it, with these of its fields."""

    box: tuple[_Coordinate, _Coordinate, _Space, _Space]  # in a bar, y is measured from the bar's middle
    label: str | None = None
    name: str = ""
    id: str | None = None
    parent: str | None = None
    text: str | None = None
    text_size: Annotated[float, msgspec.Meta(gt=0, le=1e9)] | None = None
    bold: bool | None = None
    align: TextAlign | None = None
    icon: str | None = None
    sample: bool = False
    options: Options | None = None
    link: str | None = None
    extra: dict[str, Any] = {}
