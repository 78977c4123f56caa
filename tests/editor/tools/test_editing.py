"""The editor with the models off."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from layoutstudio import Element
from layoutstudio.editor.app.actions.action import When
from layoutstudio.editor.tools.tool import Tool
from tests.driver import ALT, CTRL, SHIFT, Button
from tests.samples import screen

A, B, C = Element("text", (20, 40, 60, 30)), Element("image", (130, 123, 80, 50)), Element("input", (250, 400, 70, 40))


@pytest.fixture
def three(ed):
    return ed.load(screen(A, B, C))


@pytest.mark.parametrize(
    ("start", "end"), [((10, 20), (110, 80)), ((110, 80), (10, 20)), ((10, 80), (110, 20)), ((110, 20), (10, 80))]
)
def test_a_box_is_the_same_from_any_corner(ed, start, end):
    assert ed.draw(start, end).boxes == [(10, 20, 100, 60)]
    assert ed.studio.tools.tool == Tool.SELECT


def test_q_keeps_the_tool(ed):
    assert len(ed.key("Q").draw((10, 20), (110, 80)).drag((10, 120), (110, 180)).boxes) == 2


def test_an_element_is_dragged_in_from_the_palette(ed):
    assert ed.drop("toolbar", (100, 120)).labels == ["toolbar"]
    assert (ed.boxes[0][0], ed.boxes[0][2]) == (0, 360)
    assert ed.undo().boxes == []


def test_a_picked_label_is_drawn_or_placed(ed):
    palette = ed.panels.elements
    for gesture in (lambda: ed.drag((10, 20), (110, 80)), lambda: ed.click((200, 400))):
        QTest.mouseClick(
            palette.viewport(), Qt.MouseButton.LeftButton, pos=palette.visualItemRect(palette.item(2)).center()
        )
        gesture()
    assert ed.labels == ["image", "image"]


def test_selecting_by_click_shift_and_marquee(three):
    assert three.click((50, 55)).selected == [0]
    assert three.click((170, 150), SHIFT).selected == [0, 1]
    assert three.click((50, 55), SHIFT).selected == [1]
    assert three.click((50, 500)).selected == []
    assert three.drag((100, 100), (300, 420)).selected == [1, 2]
    assert three.key("Ctrl+A").selected == [0, 1, 2]
    assert three.key("Esc").selected == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_button_under_a_panel_can_be_clicked(ed, order):
    button, panel = Element("text button", (100, 100, 40, 20)), Element("card", (20, 20, 300, 300))
    ed.load(screen(*[button, panel][::order]))
    assert ed.click((120, 110)).document.selected == [button]
    assert ed.click((220, 210)).document.selected == [panel]


def test_boxes_of_the_same_bounds_take_turns(ed):
    ed.load(screen(Element("image", B.box), Element("card", B.box)))
    assert [ed.click((170, 150)).selected for _ in range(3)] == [[1], [0], [1]]


def test_a_drag_is_one_step_and_escape_leaves_none(three):
    assert three.drag((50, 55), (73, 255)).boxes[0] == (43, 240, 60, 30)
    three.press((170, 150)).move((170, 330)).key("Esc").move((170, 350)).release()
    assert three.boxes[1] == B.box
    assert three.undo().boxes == [A.box, B.box, C.box]
    assert not three.studio.named["undo"].isEnabled()


def test_shift_keeps_to_one_axis(three):
    assert three.drag((50, 55), (61, 255), SHIFT).boxes[0] == (20, 240, 60, 30)


def test_alt_drags_a_copy(three):
    assert three.drag((50, 55), (50, 255), ALT).boxes == [A.box, B.box, C.box, (20, 240, 60, 30)]
    assert three.selected == [3]


@pytest.mark.parametrize(
    ("grip", "to", "modifiers", "box"),
    [
        ((210, 173), (230, 203), CTRL, (130, 123, 100, 80)),
        ((130, 150), (110, 190), CTRL, (110, 123, 100, 50)),
        ((210, 173), (100, 100), CTRL, (100, 100, 30, 23)),  # past the opposite corner
        ((210, 173), (290, 180), CTRL | SHIFT, (130, 123, 160, 100)),
        ((210, 173), (220, 183), CTRL | ALT, (120, 113, 100, 70)),
    ],
)
def test_resizing(three, grip, to, modifiers, box):
    assert three.click((170, 150)).drag(grip, to, modifiers).boxes[1] == pytest.approx(box)


def test_resizing_several_scales_them_together(ed):
    ed.load(screen(Element("text", (0, 0, 50, 50)), Element("text", (50, 50, 50, 50)))).key("Ctrl+A")
    assert ed.drag((100, 100), (200, 100), CTRL).boxes == [(0, 0, 100, 50), (100, 50, 100, 50)]


def test_snapping_to_an_edge_shows_a_guide_and_ctrl_escapes_it(three):
    three.press((50, 55)).move((163, 255))
    assert three.boxes[0][0] == 130
    assert any(guide.start[0] == guide.end[0] == 130 for guide in three.studio.tools.feedback.guides)
    assert three.move((163, 255), CTRL).boxes[0][0] == pytest.approx(133)
    assert three.release().studio.tools.feedback.guides == ()


def test_snapping_to_the_centre_of_the_canvas(ed):
    assert ed.load(screen(A)).drag((50, 55), (183, 155)).boxes == [(150, 140, 60, 30)]


def test_snapping_to_an_equal_gap(ed):
    ed.load(screen(*(Element("input", (30, y, 100, 40)) for y in (20, 77, 400))))
    ed.press((80, 420)).move((80, 157))
    assert ed.boxes[2][1] == 134
    assert sum(guide.gap for guide in ed.studio.tools.feedback.guides) == 2


def test_nudging(three):
    assert three.click((50, 55)).key("Right", "Shift+Down", "Up").boxes[0] == (21, 49, 60, 30)


def test_duplicate_copy_paste_cut_and_delete(three):
    assert three.click((50, 55)).key("Ctrl+D").boxes[3] == (30, 50, 60, 30)
    assert three.key("Ctrl+C", "Ctrl+V", "Ctrl+V").boxes[4:] == [(40, 60, 60, 30), (50, 70, 60, 30)]
    assert three.key("Ctrl+X", "Ctrl+V").boxes[5] == (30 + 20, 50 + 20, 60, 30)
    assert three.key("Ctrl+A", "Del").boxes == []


def test_pasting_other_text_says_so(three, qapp):
    qapp.clipboard().setText("hello")
    assert "clipboard" in three.key("Ctrl+V").toast
    assert len(three.boxes) == 3


def test_a_locked_element_resists_everything(three):
    three.click((50, 55)).key("Ctrl+Shift+L", "Right", "Del", "Ctrl+Shift+Right").drag((50, 55), (100, 100))
    assert (three.boxes[0], three.layout.elements[0].locked) == (A.box, True)
    assert not three.click((50, 55)).panels.inspector.identity.name.isEnabled()
    assert three.click((50, 55)).key("Ctrl+Shift+L", "Right").boxes[0][0] == 21


def test_reordering(three):
    three.click((50, 55))
    assert three.key("Ctrl+]").labels == ["image", "text", "input"]
    assert three.key("Ctrl+Shift+]").labels == ["image", "input", "text"]
    assert three.key("Ctrl+[").labels == ["image", "text", "input"]
    assert three.key("Ctrl+Shift+[").labels == ["text", "image", "input"]


def test_align_and_distribute(three):
    assert [box[0] + box[2] for box in three.key("Ctrl+A", "Ctrl+Shift+Right").boxes] == [320] * 3
    assert [box[1] for box in three.key("Shift+V").boxes] == [40, 210, 400]
    assert three.key("Esc").click((290, 55)).key("Ctrl+Shift+H").boxes[0][0] == 150


def test_the_inspector_edits_and_every_edit_undoes(three):
    inspector, states = three.click((50, 55)).panels.inspector, [three.layout]
    for field, text in (
        (inspector.box.fields[0], "12,5"),
        (inspector.box.fields[3], "44"),
        (inspector.identity.label, "rv"),
        (inspector.identity.name, "Hero r"),
    ):
        states.append(three.type_into(field, text).layout)
    assert three.layout.elements[0] == Element("rv", (12.5, 40, 60, 44), name="Hero r")
    assert three.studio.tools.tool == Tool.SELECT  # typing R never switches the tool
    assert [three.undo().layout for _ in range(4)] == states[-2::-1]
    assert [three.redo().layout for _ in range(4)] == states[1:]


def test_the_inspector_does_sums_and_completes_labels(three):
    inspector = three.click((50, 55)).panels.inspector
    three.type_into(inspector.box.fields[2], "60+40").type_into(inspector.identity.label, "in")
    assert three.layout.elements[0] == Element("input", (20, 40, 100, 30))


def test_escape_throws_typing_away(three):
    inspector = three.click((50, 55)).panels.inspector
    three.type_into(inspector.box.fields[0], "99", then="Esc").type_into(inspector.identity.name, "no", then="Esc")
    assert three.layout.elements[0] == A
    assert three.canvas.hasFocus()


def test_with_nothing_selected_the_inspector_resizes_the_canvas(three):
    assert three.type_into(three.panels.inspector.box.fields[3], "900").layout.height == 900


def test_zoom_stays_under_the_pointer_and_fits_again(three):
    fitted, spot = three.canvas.view, three.canvas.view.to_screen((50, 55))
    three.wheel((50, 55), 7, CTRL)
    assert three.canvas.view.zoom > fitted.zoom
    assert three.wheel((50, 55), 360, CTRL).canvas.view.to_canvas(spot) == pytest.approx((50, 55))
    assert three.key("Shift+1").canvas.view == fitted


def test_panning_moves_the_view_and_not_the_design(three):
    start = three.canvas.view.to_screen((0, 0))
    three.press((50, 55), button=Button.MiddleButton).move((60, 55)).release()
    three.key("H").press((50, 55)).move((60, 55)).release()
    moved = three.wheel((0, 0), -120).canvas.view.to_screen((0, 0)) - start
    assert moved == QPointF(20 * three.canvas.view.zoom, -60)
    assert three.boxes == [A.box, B.box, C.box]


def test_a_command_in_mid_drag_keeps_the_drag(three):
    three.press((50, 55)).move((50, 255)).key("Ctrl+D").release()
    assert three.undo().boxes == [(20, 240, 60, 30), B.box, C.box]


def test_no_key_is_bound_twice(ed):
    for unmet in ({When.LABELLING}, {When.DESIGNING, When.PLAN}):  # in a design, and over a picture
        actions = (action for action in ed.studio.menus.actions if not unmet & set(action.needs))
        keys = [QKeySequence(key).toString() for action in actions for key in action.keys]
        assert "" not in keys
        assert len(set(keys)) == len(keys)
