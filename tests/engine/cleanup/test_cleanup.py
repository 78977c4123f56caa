"""The result is exact. These start from boxes that are nearly right, as the sampler leaves them."""

import numpy as np
import pytest

from layoutstudio import Box, Element
from layoutstudio.engine.generation.context import GenerationContext
from layoutstudio.engine.generation.tidy import tidy
from layoutstudio.engine.tokens import to_edges, to_numbers
from layoutstudio.layout.kit import kit_of
from tests.samples import collisions, page, screen


def tidied(layout, label, *boxes, may_drop=False):
    kit, ghosts = kit_of(layout), [Element(label, box) for box in boxes]
    context = GenerationContext(layout, kit, layout.placed, layout.canvas)
    problem = context.problem(
        to_numbers(ghosts, kit), context.clamped(to_edges([g.box for g in ghosts], layout.canvas))
    )
    return context.boxes(tidy(context, problem, may_drop).problem)


def test_near_edges_meet_the_users_exactly():
    (box,) = tidied(screen(Element("input", (33.37, 100, 200, 40))), "text", (34.6, 200.3, 90.2, 20.4))
    assert box == (33.37, 200, pytest.approx(91.63, abs=1), pytest.approx(20.5, abs=0.5))


def test_repeated_elements_share_a_size_and_a_gap():
    rows = tidied(
        screen(), "input", (30, 100, 251, 40.5), (31, 156.4, 249, 39.4), (29.4, 211, 250, 40), (30, 268.2, 251, 41)
    )
    assert len({(box.x, box.width, box.height) for box in rows}) == 1
    assert np.ptp(np.diff([box.y for box in rows])) == pytest.approx(0, abs=1e-5)


def test_what_is_nearly_centred_is_centred():
    assert tidied(screen(), "image", (121.5, 100, 120, 120))[0].centre[0] == 180


def test_nothing_leaves_the_canvas():
    assert Box(0, 0, 360, 600).encloses(tidied(screen(), "image", (300, -20, 120, 120))[0])


def test_screens_nest_what_belongs_inside_and_part_the_rest():
    bar, button = Element("toolbar", (0, 21, 360, 44)), Element("text button", (40, 300, 280, 44))
    assert bar.box.encloses(tidied(screen(bar), "icon", (10, 36, 36, 36))[0])
    assert not button.box.intersection(tidied(screen(button), "input", (60, 304, 200, 36))[0])


def test_pages_never_overlap():
    figure = Element("figure", (56, 100, 483, 200))
    boxes = tidied(page(figure), "text", (56, 290, 230, 100), (56, 380, 230, 100), (100, 150, 100, 50))
    assert not collisions(page(figure, *(Element("text", box) for box in boxes)))


def test_a_double_is_dropped():
    assert len(tidied(screen(), "image", (20, 100, 100, 100), (22, 102, 100, 100), may_drop=True)) == 1


def test_an_icon_is_not_laid_exactly_on_an_image():
    assert tidied(screen(Element("image", (20, 100, 50, 50))), "icon", (20, 100, 50, 50), may_drop=True) == []


def test_near_twins_share_their_edges_and_the_centre():
    assert {box.span(0) for box in tidied(screen(), "input", (30, 100, 290, 40), (42, 160, 284, 40))} == {(36, 324)}
