"""Reads CVAT's own XML, "CVAT for images": one file with every picture's shapes."""

import math
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import check_count, number, xml_of
from layoutstudio.formats.native.roundtrip import element_from_corners
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element

from . import labelled, page_size
from .outlines import TurnedBox, ellipse_in


def read(path: Path, job: Job) -> Pages:
    root = xml_of(path, job.encoding)
    if not (images := root.findall("image")):
        raise LayoutError('it lists no pictures; of a video, export "CVAT for images"')
    names = (node.text for node in root.iterfind("meta//labels/label/name"))
    dataset = {"classes": list(dict.fromkeys(filter(None, names)))}
    for count, image in enumerate(images, 1):
        with errors_naming(place := f"image {count}"):
            check_count(len(image))
            elements = [element for node in image if (element := _element(node, job))]
            size = number(image.get("width", "0"), "width"), number(image.get("height", "0"), "height")
            name, split = image.get("name") or str(count), image.get("subset", "")
            page = page_size.page_of_picture(name, path, size, elements, dataset, job, split)
        yield place, page


def _element(node: Node, job: Job) -> Element | None:
    if (corners := _corners(node, job)) is None:
        job.leave_out("tag(s), line(s), point(s) or other shape(s) without an area")
        return None
    fields: dict[str, object] = {each.get("name", ""): each.text or "" for each in node.iterfind("attribute")}
    fields |= {name: value for name in ("occluded", "group_id") if (value := node.get(name, "0")) != "0"}
    element = element_from_corners(labelled.label_of(node.get("label")), corners)
    return replace(element, extra={"attributes": fields}) if fields else element


def _corners(node: Node, job: Job) -> list[Point] | None:
    def numbers(names: str) -> list[float]:
        return [number(node.get(name), name) for name in names.split()]

    angle = math.radians(number(node.get("rotation", "0"), "rotation"))
    match node.tag:
        case "box":
            left, top, right, bottom = numbers("xtl ytl xbr ybr")
            return TurnedBox(Box.between((left, top), (right, bottom)), angle).corners
        case "polygon":
            pairs = (pair.partition(",") for pair in node.get("points", "").split(";"))
            return [(number(x, "x"), number(y, "y")) for x, _, y in pairs]
        case "ellipse":
            x, y, across, down = numbers("cx cy rx ry")
            cos, sin, ring = math.cos(angle), math.sin(angle), ellipse_in(Box(-across, -down, 2 * across, 2 * down))
            return [(x + dx * cos - dy * sin, y + dx * sin + dy * cos) for dx, dy in ring]
        case "mask":
            job.leave_out("mask(s) (the bounds are kept)")
            return list(Box(*numbers("left top width height")).corners)
    return None
