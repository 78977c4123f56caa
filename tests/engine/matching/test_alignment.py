"""Telling which layout a loose sketch is of."""

import random
from dataclasses import replace

import layoutstudio
from layoutstudio.engine.matching.alignment import sketch_discounts
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.matching.matcher import load_matcher


def test_only_the_original_of_a_sketch_with_a_wrong_label_is_brought_much_nearer():
    layouts = [layout for layout in layoutstudio.read(GALLERY / "ui.jsonl.gz") if len(layout.placed) >= 12][:60]
    rng, original, matcher = random.Random(0), layouts[0], load_matcher()
    drawn = [e.at(e.box.moved(0, rng.uniform(-0.04, 0.04) * original.height)) for e in original.placed[2:]]
    sketch = original.with_elements([replace(drawn[0], label="map view"), *drawn[1:]])
    discounts = sketch_discounts(matcher.graph(sketch), [matcher.graph(layout) for layout in layouts])
    assert discounts[0] < 0.3
    assert discounts[1:].min() > 2 * discounts[0]
