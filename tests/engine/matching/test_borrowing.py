"""Searching the patterns and the user's screens, and putting what is found in the place of a sketch."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from layoutstudio import Element, LayoutError
from layoutstudio.engine.api import Request, RequestKind, find_similar, own_library
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.patterns import all_patterns, find_pattern
from layoutstudio.layout.patterns.stored import mark_of, own_pattern, stored_pattern
from layoutstudio.layout.stacks import reflow
from layoutstudio.layout.tree import check_tree
from tests.sketches import PHONE, card_sketch, sign_in_sketch, words_of

RELEASED = Path(__file__).parents[2] / "fixtures" / "v1" / "library"


def borrowed(source, layout, chosen=None):
    source = stored_pattern(find_pattern(source)) if isinstance(source, str) else source
    keys = chosen and frozenset(element.key for element in chosen)
    proposal = Request(RequestKind.BORROW, keys=keys, source=source).first(layout)
    return proposal.inserted(layout), proposal.note


def test_a_library_of_the_release_gets_the_patterns_once_and_is_searched_with_the_users_screens(home):
    shutil.copytree(RELEASED, home / "library")
    library, sketch = own_library(), card_sketch()
    screens = find_similar(library, sign_in_sketch(), None, 12)
    assert not any(mark_of(hit.entry.layout).is_block for hit in screens)
    assert len({hit.entry.name for hit in screens}) == 12
    assert any(hit.entry.name.startswith("Sign") for hit in screens[:3])

    library.add([("stay.json", sketch.adding([Element("navbar", (0, 0, 390, 56))]))])
    (hit,) = find_similar(library, sketch, {sketch.elements[0].key}, 12, "HARBOUR sleep")
    assert (hit.entry.name, len(hit.entry.layout.elements)) == ("Part of stay.json", 5)

    library.remove(library.numbers("screen"))
    assert "screen" not in own_library().kits()


@pytest.mark.parametrize("pattern", all_patterns()[::9], ids=lambda pattern: pattern.name)
def test_whatever_is_borrowed_fits_the_page_and_keeps_every_word(pattern):
    sketch = card_sketch()
    result, _ = borrowed(pattern.name, sketch, None if pattern.is_screen else sketch.elements[:1])
    check_tree(result.elements)
    assert words_of(result) == words_of(sketch)
    assert all(result.canvas.grown(1).encloses(element.box) for element in result.elements)
    assert reflow(sketch, result, find_kit("screen")) == result


def test_words_go_to_their_counterparts():
    result, note = borrowed("sign-in", sign_in_sketch())
    typed = [(e.label, e.text) for e in sorted(result.placed, key=lambda e: e.box.y) if e.text and not e.sample]
    assert typed == [("heading", "Hello again"), ("text", "Staff number"), ("text", "Secret"), ("button", "Let me in")]
    assert (note, "Email" in [element.text for element in result.elements]) == ("", False)


def test_words_without_a_counterpart_are_added_and_named():
    sketch = card_sketch()
    result, note = borrowed("album-shelf", sketch, sketch.elements[:1])
    assert "“Book now”" in note
    assert "button" in [element.label for element in result.elements]


def test_what_lies_below_makes_room_and_the_page_grows():
    below, bar = Element("text", (16, 400, 200, 20), text="More"), Element("tab bar", (0, 780, 390, 64))
    sketch = card_sketch().adding([below, bar])
    result, _ = borrowed("article-grid", sketch, sketch.elements[:1])
    block, boxes = result.elements[0].box, {element.key: element.box for element in result.elements}
    assert block.span(0) == (32, 358)
    assert block.bottom < boxes[below.key].y < boxes[bar.key].y
    assert boxes[bar.key].bottom == result.height > 844


def test_a_locked_element_stays_and_is_not_covered():
    sketch = sign_in_sketch()
    locked = replace(sketch.elements[0], locked=True)
    result, note = borrowed("sign-in", sketch.updating([locked]))
    assert (locked in result.elements, "Locked" in note) == (True, True)
    assert not any(e.box.intersection(locked.box) for e in result.placed if e.key != locked.key)
    with pytest.raises(LayoutError, match="locked"):
        borrowed("album-shelf", sketch.updating([locked]), [locked])


def test_a_block_without_stacks_is_resized_to_the_sketch():
    source, box = card_sketch(), Element("card", (100, 100, 240, 200))
    result, _ = borrowed(own_pattern(source, {source.elements[0].key}, "Stay"), PHONE.adding([box]), [box])
    assert result.elements[0].box[:3] == (100, 100, 240)
    assert all(result.elements[0].box.encloses(element.box) for element in result.elements)


def test_the_first_result_has_a_place_for_what_was_drawn():
    rows = [(Element("text", (24, y, 150, 22)), Element("switch", (310, y, 50, 28))) for y in (110, 174, 238)]
    sketch = PHONE.adding([Element("navbar", (0, 0, 390, 56)), *(element for row in rows for element in row)])
    for hit in find_similar(own_library(), sketch, None, 12)[:3]:
        assert "switch" in {element.label for element in hit.entry.layout.placed}


def test_words_fill_free_places_and_content_clears_a_locked_bar():
    words = ["Sounds", "Backups", "Night mode"]
    rows = (Element("text", (24, 110 + 64 * row, 150, 22), text=text) for row, text in enumerate(words))
    sketch = PHONE.adding([Element("navbar", (0, 0, 390, 56), locked=True), *rows])
    result, note = borrowed("notification-settings", sketch)
    assert ("no place" in note, [e.text for e in result.elements].count("Sounds")) == (False, 1)
    assert min(e.box.y for e in borrowed("smart-home", sketch)[0].placed if not e.locked) >= 56


def test_a_label_that_was_only_guessed_does_not_decide_what_is_found():
    sketch = card_sketch()
    sketch = sketch.updating(replace(e, label="chart", guessed=True) for e in sketch.elements if e.label == "image")
    best, *_ = find_similar(own_library(), sketch, {sketch.elements[0].key}, 3)
    assert {"image", "heading"} <= {element.label for element in best.entry.layout.elements}
