"""Names what a page keeps of its own labelled format, and loses in another. Geometry is counted by the writers."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import checked
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import KEY
from layoutstudio.layout.model import Layout

from . import yolo_rows
from .xml_text import XmlText

# What is translated, or follows from what is.
_KEPT = {
    "coco": "image_id category_id bbox area segmentation keypoints num_keypoints file_name width height rotation",
    "labelme": "label points shape_type mask direction version shapes imagePath imageWidth imageHeight",
    "voc": "name bndbox robndbox polygon type rotation object filename folder path size",
}
_SAMPLE = 10  # categories, from which their fields are told
_EMPTY = ("", "0", "0.0", "False", "Unspecified", "Unknown")


def count(page: Layout, format: str, job: Job) -> None:
    for source in [name for name in _KEPT if name != format]:
        records = [roundtrip.imported(page, source), *(roundtrip.imported(e, source) for e in page.placed)]
        names = {name for record in records if record for name in _filled(record)}
        if source == "labelme" and _groups_are_objects(page):
            names.discard("group_id")
        job.leave_out_fields(names - {KEY, *_KEPT[source].split()})
    if format != "coco" and (header := roundtrip.shared([page], "coco", dict)):
        names = {
            name
            for record in (header, *checked(header.get("categories") or [], list[dict])[:_SAMPLE])
            for name in _filled(record)
        }
        job.leave_out_fields(names - {"annotations", "categories", "name", "id", "keypoints"})
    if format != "yolo":
        pose = yolo_rows.pose_of(page)
        scored = 6 + (pose.points * pose.values if pose else 0)
        if any(len((roundtrip.imported(e, "yolo", str) or "").split()) == scored for e in page.placed):
            job.leave_out_fields({"confidence"})


def _groups_are_objects(page: Layout) -> bool:
    """Whether each `group_id` only joins the parts of one object, which other formats can say too."""
    labels = defaultdict[str, list[str | None]](list)
    for element in page.placed:
        if (group := (roundtrip.imported(element, "labelme", dict) or {}).get("group_id")) is not None:
            labels[str(group)].append(element.label)
    return all(len(own) > 1 and len(set(own)) == 1 for own in labels.values())


def _filled(record: Any) -> Iterator[str]:
    """The fields that say something. CVAT's attributes count one by one."""
    if isinstance(record, str):
        for child in XmlText(record).root.children:
            if child.tag == "attributes":
                yield from (each.text("name") or "" for each in child.children if each.text("value") not in _EMPTY)
            elif any("".join(span.words).strip() not in _EMPTY for span in (child, *child.children)):
                yield child.tag
    elif isinstance(record, dict):
        for name, value in record.items():
            if name == "attributes" and isinstance(value, dict):
                yield from (str(each) for each, given in value.items() if given)
            elif any(value.values()) if isinstance(value, dict) else value:
                yield name
