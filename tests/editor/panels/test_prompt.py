"""Describing a layout in the real window."""

import shutil
from collections import Counter

import pytest

from layoutstudio import Element, Layout
from layoutstudio.engine.text import encoder
from layoutstudio.layout.errors import ModelError
from tests.samples import FIXTURES, plan, screen, untiled


@pytest.fixture(autouse=True, scope="module")
def fetched():
    encoder.fetch()


def describe(ed, text):
    return ed.key("/").type(text).key("Return").settle()


def test_a_sentence_becomes_ghosts_with_chips_that_can_be_corrected(ed):
    describe(ed, text := "an image on top, two inputs and a button below")
    chips = ed.panels.chips
    assert (ed.labels, len(ed.assistant.proposals)) == ([], 4)
    assert chips.isVisible() and chips.counts == {"image": 1, "input": 2, "text button": 1}
    chips.buttons["input"].menu().actions()[0].trigger()
    assert Counter(ed.settle().key("Tab").labels) == {"image": 1, "input": 3, "text button": 1}
    assert (ed.layout.text, chips.isVisible()) == (text, False)
    assert ed.undo().layout == screen()


def test_what_is_drawn_stays_and_is_referred_to(ed):
    image = Element("image", (90, 120, 180, 140))
    drawn, button = describe(ed.load(screen(image)), "add a button under the image").key("Tab").layout.elements
    assert (drawn, button.label) == (image, "text button")
    assert button.box.y >= image.box.bottom


def test_a_described_plan_is_tiled(ed):
    ed.load(plan([(0, 0), (9, 0), (9, 8), (0, 8)]))
    describe(ed, "kitchen in the north-east corner, two bedrooms along the south side").key("Tab")
    x, y = next(room.box.centre for room in ed.layout.elements if room.label == "kitchen")
    assert (ed.labels.count("bedroom"), x > 4.5, y < 4) == (2, True, True)
    assert untiled(ed.layout) < 1e-6
    describe(ed, "add a storage next to the kitchen").key("Tab")
    assert (ed.labels.count("bedroom"), ed.labels.count("storage")) == (2, 1)
    assert "kitchen facing north-east" in ed.layout.text


def test_a_kit_of_ones_own_takes_its_example_as_a_list(ed, home):
    shutil.copytree(FIXTURES / "kits/slides", home / "kits/slides")
    prompt = ed.load(Layout(1280, 720, kit="slides")).studio.prompt
    assert len(describe(ed, prompt.placeholderText().partition(": ")[2]).ghosts) == 3


def test_nonsense_gets_an_example(ed):
    assert "try something like" in describe(ed, "lorem ipsum dolor").toast


def test_offline_it_explains_itself_and_the_rest_works(ed, monkeypatch):
    def offline(_):
        raise ModelError("the text encoder could not be fetched")

    monkeypatch.setattr(encoder, "is_ready", lambda: False)
    monkeypatch.setattr(encoder, "fetch", offline)
    assert describe(ed, "a toolbar").messages == ["The text encoder could not be fetched."]
    assert ed.key("Esc", "G").settle().ghosts


def test_a_described_screen_shows_its_unused_words_and_takes_a_follow_up(ed):
    describe(ed.load(Layout(390, 844, kit="screen")), "login with email, a Submit button and a flux capacitor")
    assert len(ed.assistant.proposals) == 4
    assert ed.panels.chips.note.text() == 'Not used: "a flux capacitor"'
    described = describe(ed, "rename Submit to Send").layout  # it speaks of the ghosts, which accepts them
    assert "Submit" in [element.text for element in described.elements]
    assert "Send" in [element.text for element in ed.key("Tab").layout.elements]
    assert ed.undo().layout == described
