"""The screen kit's training data: synthetic screens, and crops of long pages."""

import itertools
import random

from layoutstudio import Element, Layout
from layoutstudio.layout.kit import find_kit
from layoutstudio.training.screens.crops import CROP, MOST_IN_CROP, crops
from layoutstudio.training.screens.patterns import synthetic_screens

KIT = find_kit("screen")


def test_synthetic_screens_are_sound_and_use_the_labels_that_templates_lack():
    screens = list(itertools.islice(synthetic_screens(random.Random(0), KIT.name), 400))
    for screen in screens:
        assert all(e.box.area > 0 and screen.canvas.grown(1).encloses(e.box) for e in screen.elements)
        for outer, inner in itertools.combinations(screen.elements, 2):
            if outer.box.grown(-1).intersection(inner.box):
                assert outer.box.grown(1).encloses(inner.box) and KIT.may_nest(inner.label, outer.label)
    assert {"tab bar", "dialog", "sheet", "map", "calendar"} <= {e.label for s in screens for e in s.elements}


def test_a_long_page_is_cut_into_viewports_that_keep_sizes_true():
    rows = [Element("row", (16, 20 * place, 358, 18)) for place in range(200)]
    made = list(itertools.islice(crops([Layout(390, 4000, rows)], KIT, random.Random(0)), 50))
    for crop in made:
        assert crop.width == 390 and 600 < crop.height < 1000 and len(crop.elements) <= MOST_IN_CROP
        assert all(crop.canvas.encloses(row.box) and 9 < row.box.height < 20 for row in crop.elements)
    assert any(crop.extra.get("source") == CROP for crop in made)
