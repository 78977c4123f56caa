"""How a labelled page relates to its picture's pixels: EXIF turns, and a canvas of another size than the picture."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job, errors_naming
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.dataset import Dataset, with_dataset
from layoutstudio.formats.native.roundtrip import IMPORTED
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.scaling import scaled
from layoutstudio.layout.units import unit_named

from .labelled import last_part, stem_of

Move = Callable[[Point], Point]
TURNED = "turned"  # in `imported`: the EXIF orientation by which the page's boxes were turned upright
_REVERSE = {5: 5, 6: 8, 7: 7, 8: 6}


def _header(picture: Path | str | None) -> pictures.PictureHeader | None:
    with contextlib.suppress(LayoutError, OSError, ValueError):
        if picture and Path(picture).is_file():
            return pictures.header_of(Path(picture))
    return None


def page_of(
    stated: tuple[float | None, float | None],
    picture: Path | None,
    elements: Sequence[Element],
    extra: roundtrip.Record,
    job: Job,
) -> Layout:
    """The page for boxes that were read with this stated size. Some tools leave it out, or write zero."""
    width, height = stated
    if not (width and height):
        if picture is None:
            raise LayoutError("its width and height are missing, and its picture was not found")
        with errors_naming(picture):
            return Layout(*pictures.size_of(picture), tuple(elements), extra=extra)
    page = Layout(width, height, tuple(elements), extra=extra)
    if (header := _header(picture)) is None or header.size == stated:
        return page
    if header.orientation not in _REVERSE or header.size != (height, width):
        job.say("Some pictures have another size than their labels state, and are stretched to that size.")
        return page
    upright = replace(page, width=height, height=width)
    if _overhang(upright) <= _overhang(page):
        job.say("Some sizes are stated without the picture's EXIF turn; those boxes are taken as drawn on it upright.")
        return upright
    job.say("Some boxes were drawn without the picture's EXIF turn, and are turned upright with it.")
    page = _turned(page, header.orientation)
    return replace(page, extra={**extra, IMPORTED: {**extra[IMPORTED], TURNED: header.orientation}})


def page_of_picture(
    name: str,
    file: Path,
    stated: tuple[float, float],
    elements: Sequence[Element],
    dataset: Dataset | None,
    job: Job,
    split: str = "",
) -> Layout:
    """For a format that is only read. A picture that is missing keeps its name, for the exports."""
    picture = pictures.find(name, file, job, split)
    if picture is None:
        job.say("Some pictures were not found; put them in a folder called images, beside the labels.")
    page = page_of(stated, picture, elements, {"id": stem_of(name), IMPORTED: {}}, job)
    return with_dataset(pictures.with_underlay(page, picture or file.parent / "images" / last_part(name)), dataset)


def _overhang(page: Layout) -> float:
    """How far the boxes leave the page, beyond the few pixels of a hasty drag."""
    beyond = (max(e.bounds.right - page.width, e.bounds.bottom - page.height) for e in page.placed)
    return max(max(beyond, default=0), 0.02 * min(page.width, page.height))


def _turn(orientation: int, width: float, height: float) -> Move:
    def move(point: Point) -> Point:
        x, y = point
        return height - y if orientation in (6, 7) else y, width - x if orientation in (7, 8) else x

    return move


def _moved(element: Element, move: Move) -> Element:
    if element.box is None:
        return element
    shaped = element.shaped(map(move, element.corners))
    return shaped if element.polygon else replace(shaped, polygon=None)


def _turned(page: Layout, orientation: int) -> Layout:
    move = _turn(orientation, page.width, page.height)
    return replace(page.with_elements(_moved(e, move) for e in page.elements), width=page.height, height=page.width)


def as_in_file(page: Layout) -> tuple[Layout, Move | None]:
    """The page as its file had it, and the way from there to the page if reading turned it."""
    if (orientation := roundtrip.imported(page, TURNED, int)) not in _REVERSE:
        return page, None
    return _turned(page, _REVERSE[orientation]), _turn(orientation, page.height, page.width)


def in_picture_pixels(page: Layout, job: Job) -> tuple[Layout, Move | None]:
    """The page with its picture as the canvas, and the way there if anything moved."""
    if (under := page.underlay) is None or not under.box.area:
        return page, None
    header = _header(under.path)
    frame = Box(0, 0, *(header.size if header else under.box[2:]))
    if under.box == page.canvas == frame:
        return page, None
    job.say("Where a picture does not match its canvas, the boxes are written in the picture's pixels.")
    factor = frame.width / under.box.width
    shown = Box(*(value * factor for value in under.box))

    def place(point: Point) -> Point:
        return shown.carry(point, frame)

    larger = scaled(page, factor, "px").with_fixtures(lambda fixture: _moved(fixture, place))
    is_measured = bool(page.outline or unit_named(page.units or ""))
    with contextlib.suppress(LayoutError):  # its kit need not be installed
        is_measured = is_measured or bool(unit_named(kit_of(page).units))
    return (
        replace(
            larger.with_elements(_moved(element, place) for element in larger.elements),
            width=frame.width,
            height=frame.height,
            kit=None if is_measured else page.kit,  # a plan's kit would take each pixel for a metre
            units=None if is_measured else page.units,
            outline=larger.outline and tuple(map(place, larger.outline)),
            blind_walls=tuple((*place(wall[:2]), *place(wall[2:])) for wall in larger.blind_walls),
            underlay=replace(under, box=frame),
        ),
        lambda point: under.box.carry(point, frame),
    )


def keeps_stated_size(page: Layout, stated: tuple[float | None, float | None], is_picture_near: bool) -> bool:
    """Whether reading this stated size again would give the page's own."""
    if stated == (page.width, page.height):
        return True
    header = _header(page.underlay.path if page.underlay else None)
    if header is None or header.size != (page.width, page.height):
        return False
    is_sideways = header.orientation in _REVERSE and stated == (page.height, page.width)
    return is_picture_near and (is_sideways or not all(stated))
