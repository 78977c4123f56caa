"""Refining boxes that leave the canvas."""

import pytest

from layoutstudio import Element, Layout, refine


@pytest.mark.parametrize("strength", [0, 0.5, 1])
def test_a_box_that_runs_off_the_canvas_on_purpose_keeps_its_size(strength):
    elements = [Element("toolbar", (0, 21, 363, 44)), Element("card", (280, 300, 200, 120))]
    toolbar, card = refine(Layout(360, 600, elements, "ui"), strength=strength).elements
    assert (toolbar.box.right, card.box) == (360, (280, 300, 200, 120))
