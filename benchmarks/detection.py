"""How well and how fast pages are detected after three are labelled.

python benchmarks/detection.py [COUNT]          that many made-up documents (4), which the priors have not seen
python benchmarks/detection.py LABELLED...      files of labelled pages

The F1 counts a box that overlaps a true one by an IoU of 0.7. Time is set against one sample of LACE as published.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the app does

import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from generation import lace_sample

import layoutstudio
from layoutstudio import Box, Element, Layout
from layoutstudio.engine.boxes import iou
from layoutstudio.engine.pictures import detector
from layoutstudio.engine.pictures.rectangles import stacked
from layoutstudio.layout.model import Underlay
from layoutstudio.training.pages.documents import RandomDocument
from layoutstudio.training.pages.rendering import rendered, scanned

FIRST_SEED, PAGES = 10_000, 7
MARGINS = {"header": None, "footer": None, "page number": None}
HEADINGS = ("heading", "subheading", "title")
# Each manner of labelling: what it calls the blocks (None leaves them out), which it boxes together, its padding.
MANNERS = {
    "fine": ({"list": "list item", "subheading": "heading"}, (), 0),
    "coarse": (
        MARGINS
        | dict.fromkeys(HEADINGS, "title")
        | dict.fromkeys(("caption", "footnote", "code", "note", "term"), "text"),
        ("list",),
        1,
    ),
    "own words": (
        MARGINS | dict.fromkeys(HEADINGS, "Kopf") | {"text": "Absatz", "figure": "Bild", "table": "Tafel"},
        ("list", "figure", "table", "caption"),
        4,
    ),
}


def labelled(blocks, edges, manner):
    names, together, padding = MANNERS[manner]
    found = []
    for block, row in zip(blocks, edges.tolist(), strict=True):
        box = Box.between(row[:2], row[2:]).grown(padding)
        group = block.group if block.name in together else None
        same_column = [e for e in found if group is not None and e[0] == group and e[2].x < box.centre[0] < e[2].right]
        if same_column:
            same_column[0][2] = Box.around([same_column[0][2], box])
            same_column[0][1] = same_column[0][1] if block.name == "caption" else block.name
        else:
            found.append([group, block.name, box])
    return [Element(label, box) for _, name, box in found if (label := names.get(name, name))]


def made_up(number, folder):
    """A document's title and pages. Every fourth is scanned."""
    document, manner = RandomDocument(FIRST_SEED + number, PAGES), list(MANNERS)[number % len(MANNERS)]
    rng, is_scan, pages = np.random.default_rng(number), number % 4 == 3, []
    for picture, blocks, edges in rendered(document, PAGES, 100):
        picture, edges = scanned(picture, edges, rng) if is_scan else (picture, edges)
        picture.save(file := folder / f"{number}-{len(pages)}.png", compress_level=1)
        underlay = Underlay(str(file), Box(0, 0, *picture.size))
        pages.append(Layout(*picture.size, labelled(blocks, edges, manner), "document", underlay=underlay))
    return f"{document.genre}, {manner}{', scanned' * is_scan}", pages


def detected(pages):
    """The F1 of boxes and of labelled boxes, the seconds to learn, and the seconds for each page."""
    start = time.perf_counter()
    detector.detector_for(pages[:3])
    learning, times, counts = time.perf_counter() - start, [], np.zeros(3)
    for page in pages[3:]:
        start = time.perf_counter()
        found = layoutstudio.detect(page.with_elements(()), pages[:3]).placed
        times.append(time.perf_counter() - start)
        overlap = iou(*(stacked(element.box.edges for element in some) for some in (found, page.placed)))
        hits = dict(np.argwhere(overlap >= 0.7).tolist())
        named = sum(found[mine].label == page.placed[true].label for mine, true in hits.items())
        counts += len(hits), named, (len(found) + len(page.placed)) / 2
    return counts[0] / counts[2], counts[1] / counts[2], learning, times


def report(documents):
    rows, times = [], []
    print(f"{'':44}{'boxes':>7}{'labelled':>10}{'without attention':>19}{'learning':>10}")
    for title, pages in documents:
        boxes, named, learning, seconds = detected(pages)
        detector.detector_for(pages[:3]).attention_weight = 0
        rows.append((boxes, named, detected(pages)[1], learning))
        times += seconds
        print(f"{title[-44:]:44}{boxes:7.3f}{named:10.3f}{rows[-1][2]:19.3f}{learning:8.1f} s", flush=True)
    print("{:44}{:7.3f}{:10.3f}{:19.3f}{:8.1f} s".format("mean", *np.mean(rows, 0)))
    baseline, usual = lace_sample(), statistics.median(times)
    print(f"a page takes {usual * 1000:.0f} ms, {usual / baseline:.2f} of a LACE sample", end=" ")
    print(f"({baseline * 1000:.0f} ms); the slowest {max(times) / baseline:.2f}")


if __name__ == "__main__":
    arguments = sys.argv[1:] or ["4"]
    if arguments[0].isdigit():
        with tempfile.TemporaryDirectory() as temporary:
            report(made_up(number, Path(temporary)) for number in range(int(arguments[0])))
    else:
        report((name, layoutstudio.read(name)) for name in arguments)
