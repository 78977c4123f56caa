"""A kit that a user trained with format version 1. Every later release must pass these, with that folder unchanged."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

import layoutstudio
from layoutstudio import Box, Element
from layoutstudio.engine.matching.library import Library
from layoutstudio.engine.matching.search import search
from tests.fixtures.v1.kits.make_slides import slides
from tests.samples import FIXTURES, collisions, mean_iou, shaken

CORNER = Box(860, 480, 100, 60)
UNSEEN = [replace(slide, kit="slides") for slide in slides(12, seed=1)]


@pytest.fixture(autouse=True)
def installed(home):
    shutil.copytree(FIXTURES / "kits/slides", home / "kits" / "slides")


def bare(layout):
    return layout.with_elements(Element(box=element.box) for element in layout.elements)


def share_right(answers):
    pairs = [zip(a.elements, b.elements, strict=True) for a, b in zip(answers, UNSEEN, strict=True)]
    return np.mean([mine.label == real.label for pair in pairs for mine, real in pair])


def test_it_completes():
    made = [layoutstudio.complete(slide.with_elements(slide.elements[:1]), seed=n)[0] for n, slide in enumerate(UNSEEN)]
    assert [slide.elements[0] for slide in made] == [slide.elements[0] for slide in UNSEEN]
    assert not any(map(collisions, made))
    assert np.mean([any(e.label == "bullet" for e in slide.elements) for slide in made]) > 0.9
    numbered = [any(e.label == "page number" and CORNER.encloses(e.box) for e in s.elements) for s in made]
    assert np.mean(numbered) > 0.7


def test_it_arranges():
    asked = UNSEEN[0].with_elements(map(Element, ("photo", "bullet", "headline", "bullet", "page number")))
    photo, bullet, headline, _, number = (e.box for e in layoutstudio.arrange(asked, seed=0)[0].elements)
    assert headline.bottom <= bullet.y and bullet.right <= photo.x and photo.bottom <= number.y


def test_it_refines():
    rough = [shaken(slide, seed) for seed, slide in enumerate(UNSEEN)]
    before, after = (
        np.mean([mean_iou(mine.elements, real.elements) for mine, real in zip(side, UNSEEN, strict=True)])
        for side in (rough, map(layoutstudio.refine, rough))
    )
    assert after > before + 0.05


def test_it_labels():
    assert share_right([layoutstudio.label(bare(slide)) for slide in UNSEEN]) > 0.95


def test_the_matcher_serves_labels_that_it_never_saw(tmp_path):
    source = next(slide for slide in UNSEEN if any(element.label == "photo" for element in slide.elements))
    assert share_right([layoutstudio.transfer(source, bare(slide)) for slide in UNSEEN]) > 0.9
    library = Library(tmp_path / "library", create=True)
    library.add([(str(number), slide) for number, slide in enumerate(UNSEEN)])
    found = [search(library, shaken(slide, by=0.002), 1)[0].entry.name for slide in UNSEEN]
    assert np.mean([name == str(number) for number, name in enumerate(found)]) > 0.8
