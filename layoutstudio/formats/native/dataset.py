"""What the pages of a labelled set share: its classes, their ids, its licences and its info.

It belongs to the file. In memory every page refers to the same object, so any of them can be saved without the others.
"""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from layoutstudio.layout.model import Layout

DATASET = "dataset"  # its name in `Layout.extra`
GUESSED_KIT = "kit"  # in a page's `imported`: the kit that reading chose, as its file names none
Dataset = dict[str, Any]


def dataset_of(layout: Layout) -> Dataset | None:
    """A user's own field of that name is none."""
    found = layout.extra.get(DATASET)
    return found if isinstance(found, dict) and "classes" in found else None


def first_dataset(layouts: Iterable[Layout]) -> Dataset | None:
    return next(filter(None, map(dataset_of, layouts)), None)


def with_dataset(layout: Layout, dataset: Dataset | None) -> Layout:
    """The layout as a page of that set, unless it has a `dataset` already."""
    if dataset is None or DATASET in layout.extra:
        return layout
    return replace(layout, extra={**layout.extra, DATASET: dataset})


def listing(dataset: Dataset | None, names: list[str]) -> Dataset:
    """A copy with this list of classes."""
    changed = copy.copy(dataset or {})  # which keeps a COCO set's tie to its file
    changed["classes"] = names
    return changed


def with_classes(dataset: Dataset | None, names: list[str], renamed: tuple[str, str] | None = None) -> Dataset:
    """The dataset with just these classes. COCO's categories keep their ids, through a change of name too."""
    changed = listing(dataset, names)
    if isinstance(coco := changed.get("coco"), dict) and isinstance(coco.get("categories"), list):
        old, new = renamed or (None, None)
        known = [{**each, "name": new} if renamed and each["name"] == old else each for each in coco["categories"]]
        needed = [annotation.get("category_id") for annotation in coco.get("annotations") or ()]  # without a box
        wanted, had = set(names), {each["name"] for each in known}
        first = 1 + max((int(each["id"]) for each in known if str(each["id"]).isdecimal()), default=0)
        added = [{"id": id, "name": name} for id, name in enumerate((x for x in names if x not in had), first)]
        kept = [each for each in known if each["name"] in wanted or each["id"] in needed]
        changed["coco"] = {**coco, "categories": kept + added}
    return changed


def without_dataset(layout: Layout) -> Layout:
    if dataset_of(layout) is None:
        return layout
    return replace(layout, extra={key: value for key, value in layout.extra.items() if key != DATASET})


def stated_once(layouts: Iterable[Layout]) -> Iterator[Layout]:
    """For storing: a dataset stays on the first of a run of pages only, as there may be a hundred thousand."""
    current = None
    for layout in layouts:
        dataset = dataset_of(layout)
        yield without_dataset(layout) if dataset is current else layout
        current = dataset or current


def restated(layouts: Iterable[Layout]) -> list[Layout]:
    """The reverse. Pages before the first that states a dataset belong to that one too."""
    layouts = list(layouts)
    current = first_dataset(layouts)
    return [with_dataset(layout, current := dataset_of(layout) or current) for layout in layouts]
