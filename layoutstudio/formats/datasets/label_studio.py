"""Reads Label Studio's own JSON: a list of tasks, each a picture with regions in percent of its size."""

import math
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import msgspec

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import Coordinate, Length, check_count, checked, parse_json
from layoutstudio.formats.native.roundtrip import element_from_corners
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import Element

from . import labelled, page_size

_SHAPES = ("rectangle", "rectanglelabels", "polygon", "polygonlabels")


class _RegionResult(msgspec.Struct):
    """One control's answer. The shape, the class and the words of one region may be three, with one id."""

    type: str = ""
    id: str | int | None = None
    value: dict[str, Any] = {}
    original_width: Length = 0
    original_height: Length = 0


class _TaskAnnotation(msgspec.Struct):
    """One person's work on a task."""

    result: list[_RegionResult] = []
    was_cancelled: bool = False


class _LabelStudioTask(msgspec.Struct):
    """The fields that we read of a task."""

    data: dict[str, Any]
    annotations: list[_TaskAnnotation] = []
    predictions: list[Any] = []


class _RegionValue(msgspec.Struct):
    """What the results of one region say together."""

    x: Coordinate = 0
    y: Coordinate = 0
    width: Coordinate = 0
    height: Coordinate = 0
    rotation: Coordinate = 0  # in degrees, clockwise about the first corner
    points: list[tuple[Coordinate, Coordinate]] = []
    rectanglelabels: list[str] = []
    polygonlabels: list[str] = []
    labels: list[str] = []
    text: list[str] | str = []


def read(path: Path, job: Job) -> Pages:
    for count, task in enumerate(parse_json(labelled.json_of(path, job), list[_LabelStudioTask]), 1):
        done = [annotation for annotation in task.annotations if not annotation.was_cancelled]
        job.leave_out("earlier annotation(s) of a task that has several", len(done[:-1]))
        job.leave_out("prediction(s)", len(task.predictions))
        name, results = _picture_name(task), done[-1].result if done else []
        size = next(((r.original_width, r.original_height) for r in results if r.original_width), (0.0, 0.0))
        found = name and next(filter(lambda each: pictures.find(each, path, job), _stored_names(name)), None)
        if not name or not (found or all(size)):
            job.leave_out("task(s) without a picture or a size")
            continue
        with errors_naming(place := f"task {count}"):
            size = size if all(size) else pictures.picture_size(pictures.find(found or name, path, job) or name)
            page = page_size.page_of_picture(found or name, path, size, _elements(results, size, job), None, job)
        yield place, page


def _picture_name(task: _LabelStudioTask) -> str | None:
    """From an address, which is never followed: `/data/upload/1/a.png`, or `/data/local-files/?d=scans/a.png`."""
    addresses = (unquote(value) for value in task.data.values() if isinstance(value, str))
    names = (address.rpartition("?d=")[2].partition("?")[0] for address in addresses)
    name = next((name for name in names if name.lower().endswith(pictures.SUFFIXES)), None)
    return name and "/".join(name.replace("\\", "/").split("/")[-2:]).lstrip("/")


def _stored_names(name: str) -> list[str]:
    """An uploaded file gets eight hexadecimal digits and a hyphen before its name, which the user's copy lacks."""
    last = labelled.last_part(name)
    return [name, last[9:]] if last[8:9] == "-" and set(last[:8]) <= set("0123456789abcdef") else [name]


def _elements(results: list[_RegionResult], size: tuple[float, float], job: Job) -> list[Element]:
    check_count(len(shapes := [result for result in results if result.type in _SHAPES]))
    regions = {result.id or id(result): dict(result.value) for result in shapes}
    for result in (result for result in results if result.type not in _SHAPES):
        if result.id in regions and result.type in ("labels", "textarea"):
            regions[result.id] = result.value | regions[result.id]
        else:
            job.leave_out("choice(s), mask(s), point(s) or other result(s) that are no box or polygon")
    return [_element(checked(value, _RegionValue), size, job) for value in regions.values()]


def _element(region: _RegionValue, size: tuple[float, float], job: Job) -> Element:
    label, *others = region.rectanglelabels or region.polygonlabels or region.labels or [""]
    job.leave_out("further label(s) of a region", len(others))
    text = region.text if isinstance(region.text, str) else "\n".join(region.text)
    return element_from_corners(labelled.label_of(label), _corners(region, size), text=text or None)


def _corners(region: _RegionValue, size: tuple[float, float]) -> list[Point]:
    across, down = size[0] / 100, size[1] / 100
    if region.points:
        return [(x * across, y * down) for x, y in region.points]
    left, top, width, height = region.x * across, region.y * down, region.width * across, region.height * down
    cos, sin = math.cos(math.radians(region.rotation)), math.sin(math.radians(region.rotation))
    offsets = (0, 0), (width, 0), (width, height), (0, height)
    return [(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in offsets]
