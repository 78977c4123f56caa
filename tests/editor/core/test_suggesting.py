"""Ghosts in the real window, from the shipped models."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from layoutstudio import Box, Layout
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.paths import MODEL_ZOO
from tests.driver import ALT, CTRL
from tests.samples import ARTICLE, SIGN_IN, collisions, iou, mean_iou, page, sample, shaken, within


@pytest.fixture
def live(live):
    """With whole designs as ghosts while drawing."""
    live.studio.named["ghosts in drag"].trigger()
    return live


@pytest.fixture
def haunted(live):
    """One button, and at least four ghosts around it."""
    live.draw((40, 300), (320, 344)).settle()
    while len(live.ghosts) < 4:
        live.key("+").settle()
    return live


def test_ghosts_appear_while_drawing_and_are_not_in_the_document(live):
    live.key("R").press((40, 300)).move((320, 344)).settle()
    assert live.ghosts
    assert len(live.release().settle().boxes) == 1
    assert not collisions(live.layout.adding(live.ghosts))
    assert live.panels.status.device.text().startswith(("CPU", "CUDA"))


def test_ghosts_look_during_a_drag_as_they_do_after_it(haunted):
    def ghost_ink():
        image = haunted.canvas.grab().toImage().scaled(120, 120, mode=Qt.TransformationMode.SmoothTransformation)
        blue, green, red, _ = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4).T.astype(int)
        return np.minimum(red - green, blue - green).clip(min=0)  # only ghosts are violet

    haunted.key("V").press((180, 322)).move((180, 326), CTRL).move((180, 330), CTRL).settle()
    *_, during = (ghost_ink() for _ in haunted.ghosts)
    haunted.release(CTRL).settle().document.select(())
    assert np.corrcoef(during, ghost_ink())[0, 1] > 0.9


def test_a_layout_that_looks_finished_still_gets_ghosts(live):
    live.load(sample(SIGN_IN))
    assert all(live.key("Esc").click((180, 160)).key("Right").settle().ghosts for _ in range(6))


def test_dropping_an_element_brings_ghosts(live):
    assert live.load(page()).drop("figure", (297, 200)).settle().ghosts


def test_a_drawn_box_is_named_within_its_own_undo_step(live):
    assert live.draw((0, 21), (360, 63)).settle().labels == ["toolbar"]
    assert live.undo().boxes == []
    assert live.redo().labels == ["toolbar"]


def test_boxes_drawn_faster_than_the_model_all_get_names(ed):
    assert (
        None not in ed.draw((0, 21), (360, 63)).draw((40, 300), (320, 344)).draw((40, 400), (320, 444)).settle().labels
    )


def test_the_runner_up_is_one_key_away(haunted):
    first, second = (guess.label for guess in haunted.assistant.label_choices[1][:2])
    assert haunted.labels == [first]
    assert haunted.key("2").settle().labels == [second]
    assert haunted.ghosts


def test_a_drag_goes_through_the_label_choices_and_a_click_takes_one(ed):
    ed.draw((40, 300), (320, 344)).settle()
    canvas, choices = ed.canvas, ed.assistant.label_choices[1]
    chip = canvas.view.to_canvas(
        canvas.scene.chips(QFontMetricsF(canvas.font()), canvas.view, canvas.size())[1][0].center()
    )
    assert ed.click(chip).labels == [choices[1].label]
    assert len(ed.key("1").draw(chip, (340, 420)).settle().labels) == 2
    assert ed.labels[0] == choices[0].label


def test_l_labels_all_bare_boxes(ed):
    design = sample(ARTICLE)
    ed.load(design.with_elements(replace(element, label=None) for element in design.elements))
    assert len(ed.key("L").settle().assistant.proposal.chances) == 9
    assert set(ed.key("Tab").labels) <= set(ed.document.kit.names)
    assert ed.labels[4] == "text"


def test_tab_accepts_all_as_one_step(haunted):
    before, ghosts = haunted.layout, haunted.ghosts
    assert set(haunted.key("Tab").settle().layout.elements) == {*before.elements, *ghosts}
    assert not haunted.ghosts
    assert haunted.undo().layout == before


def test_a_click_accepts_one_and_the_rest_stay(haunted):
    ghosts, drawn = haunted.ghosts, haunted.layout.elements[0]
    haunted.document.select(())  # the chips of its label choices may cover a ghost
    smallest = min(ghosts, key=lambda ghost: (drawn.box.holds(ghost.box.centre), ghost.box.area))
    assert set(haunted.click(smallest.box.centre, ALT).settle().layout.elements) == {drawn, smallest}
    assert list(haunted.ghosts) == [ghost for ghost in ghosts if ghost is not smallest]


def test_escape_leaves_no_trace(haunted):
    before = haunted.layout
    assert not haunted.key("Esc").settle().ghosts
    assert haunted.layout is before
    assert haunted.undo().boxes == []


def test_a_nudge_nudges_the_ghosts(live):
    ghosts = live.load(sample(ARTICLE, [1])).click((300, 200)).key("G").settle().ghosts
    after = live.key("Down", "Down").settle().ghosts
    assert [ghost.key for ghost in after] == [ghost.key for ghost in ghosts]
    assert mean_iou(ghosts, after) > 0.85


def test_ghosts_follow_a_drag_and_never_collide_with_it(live):
    before = live.load(sample(ARTICLE, [1])).key("G").settle().ghosts
    live.press((300, 200))
    for y in range(220, 620, 40):
        assert not collisions(live.move((300, y)).layout.adding(live.ghosts))  # even before the model has answered
    assert live.settle().ghosts not in ((), before)
    assert not collisions(live.layout.adding(live.ghosts))
    assert len(live.release().settle().assistant.proposals) == 4


def test_the_strip_shows_four_different_proposals_and_offers_more(haunted):
    strip, proposals = haunted.panels.strip.thumbnails, haunted.assistant.proposals
    assert strip.count() == len({proposal.elements for proposal in proposals}) == 4
    QTest.mouseClick(strip.viewport(), Qt.MouseButton.LeftButton, pos=strip.visualItemRect(strip.item(2)).center())
    assert haunted.ghosts == proposals[2].elements
    assert haunted.key(".").ghosts == proposals[3].elements
    assert haunted.key("M").settle().panels.strip.thumbnails.count() == 8


def test_more_and_fewer_elements_keep_the_design(haunted):
    before = haunted.ghosts
    assert set(before) < set(haunted.key("+").settle().ghosts)
    assert set(haunted.key("-").settle().key("-").settle().ghosts) < set(before)


def test_live_suggestions_can_be_switched_off(ed):
    assert not ed.draw((40, 300), (320, 344)).settle().ghosts
    assert ed.key("G").settle().ghosts


def test_an_empty_canvas_gets_a_whole_layout(ed):
    assert ed.load(page()).key("G").settle().key("Tab").boxes


def test_the_complete_tool_fills_only_its_region(live):
    live.load(sample(SIGN_IN, [0, 1, 2])).key("C").drag((20, 300), (340, 560), CTRL).settle()
    assert len(live.assistant.proposals) == 4
    assert all(within(Box(20, 300, 320, 260), proposal.elements) for proposal in live.assistant.proposals)


def test_a_region_with_no_room_gets_a_message(live):
    live.load(sample(ARTICLE)).key("C").drag((100, 130), (400, 280)).settle()
    assert "no room" in live.toast
    assert not live.ghosts


def test_the_newest_request_wins(ed):
    ed.key("G").load(page()).key("G").settle()
    assert {ghost.label for ghost in ed.ghosts} <= set(ed.document.kit.names)
    assert not ed.key("G", "Esc").settle().ghosts


def type_list(ed, *texts):
    problems = []

    def fill():
        dialog = QApplication.activeModalWidget()
        for text in texts:
            dialog.text.setText(text)
            QTest.keyClick(dialog.text, Qt.Key.Key_Return)
            problems.append(dialog.problem.text())

    QTimer.singleShot(0, fill)
    ed.key("A").focus().settle()
    return problems


def test_a_list_is_arranged_once_its_mistakes_are_mended(ed):
    problems = type_list(ed, "2 imputs", "1 image 900x90", "1 image, 2 inputs, 1 button 200x48")
    assert "nearest is 'input'" in problems[0]
    assert "larger than the canvas" in problems[1]
    assert ed.boxes == []
    assert sorted(ed.key("Tab").labels) == ["image", "input", "input", "text button"]
    assert (200, 48) in [box[2:] for box in ed.boxes]


def test_rearranging_keeps_sizes_and_locked_elements(ed):
    before = ed.load(sample(SIGN_IN, [0, 3, 4, 5, 7])).click((200, 40)).key("Ctrl+Shift+L", "Esc").layout
    after = ed.key("Shift+R").settle().key("Tab").layout
    assert after != before
    assert after.elements[0] == before.elements[0]
    assert [(e.label, e.name, e.box[2:]) for e in after.elements] == [
        (e.label, e.name, e.box[2:]) for e in before.elements
    ]


def test_refine_shows_its_moves_first_and_has_a_strength(ed):
    rough = ed.load(shaken(sample(ARTICLE))).layout
    usual = ed.key("F").settle().ghosts
    ed.panels.strip.strength.setValue(0)
    assert ed.settle().ghosts != usual
    assert ed.layout is rough
    ed.panels.strip.strength.setValue(50)
    clean = sample(ARTICLE).elements
    assert mean_iou(ed.settle().key("Tab").layout.elements, clean) > mean_iou(rough.elements, clean)


def test_refining_a_selection_moves_nothing_else(ed):
    rough = ed.load(shaken(sample(ARTICLE))).layout
    after = ed.click((170, 480)).key("F").settle().key("Tab").layout
    assert [index for index, element in enumerate(after.elements) if element != rough.elements[index]] == [4]


def test_redo_this_part_replaces_only_the_selection(ed):
    before = ed.load(sample(ARTICLE)).click((400, 450)).click((400, 650), Qt.KeyboardModifier.ShiftModifier).layout
    ghosts = ed.key("D").settle().ghosts
    assert within(bounds_of(before.elements[7:]), ghosts)
    assert set(ed.key("Tab").layout.elements) == {*before.elements[:7], *ghosts}
    assert ed.undo().layout == before


def test_a_ghost_lies_exactly_where_its_element_will(haunted):
    haunted.canvas.zoom_to(1.375)
    ghost = haunted.ghosts[0]
    accepted = next(element for element in haunted.key("Tab").layout.elements if element.key == ghost.key)
    assert iou(accepted.box, ghost.box) == pytest.approx(1)
    assert {type(value) for value in accepted.box} == {float}


def test_a_damaged_model_costs_one_message_and_editing_goes_on(live, home):
    shutil.copytree(MODEL_ZOO / "ui", home / "kits" / "broken")
    (home / "kits" / "broken" / "reader.onnx").write_bytes(b"nonsense")
    messages = []
    live.assistant.on_message = messages.append
    live.load(Layout(360, 600, kit="broken"))
    assert len(live.draw((10, 20), (110, 80)).draw((10, 120), (110, 180)).settle().boxes) == 2
    assert len(messages) == 1
    assert "reader.onnx" in messages[0]
