"""The next step as ghosts, and whole designs in the strip beside it."""

import shutil
from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from layoutstudio import Element, Layout
from layoutstudio.layout.paths import MODEL_ZOO
from layoutstudio.layout.tree import tree_of
from tests.driver import ALT, CTRL
from tests.samples import ARTICLE, sample


def row(number):
    y, id = 80 + 64 * number, f"row{number}"
    return [
        Element("row", (16, y, 358, 56), id=id),
        Element("icon", (32, y + 16, 24, 24), parent=id, icon="bell"),
        Element("text", (72, y + 18, 160, 20), parent=id, text="Notifications"),
    ]


def copy_down(ed, at, by):
    return ed.click(at).drag(at, (at[0], at[1] + by), ALT).settle()


@pytest.fixture
def listing(live):
    """Two rows of a settings list, and a third that was just copied from them."""
    return copy_down(live.load(Layout(390, 844, [*row(0), *row(1)], "screen")), (300, 172), 64)


def rows(ed):
    return sorted((e for e in ed.layout.elements if e.label == "row"), key=lambda element: element.box.y)


def test_tab_takes_a_block_with_its_children_as_one_step_and_offers_the_next(listing):
    before, ghosts = listing.layout, listing.ghosts
    assert [ghost.label for ghost in ghosts[:3]] == ["row", "icon", "text"]
    fourth = rows(listing.key("Tab").settle())[3]
    assert fourth.box == (16, 272, 358, 56) and len(listing.boxes) == len(before.elements) + len(ghosts)
    assert [child.label for child in tree_of(listing.layout).children(fourth)] == ["icon", "text"]
    assert listing.ghosts[0].box.y == rows(listing)[-1].box.y + 64
    assert listing.undo().layout == before


def test_quick_tabs_fill_a_list(listing):
    before = listing.layout
    tops = [each.box.y for each in rows(listing.key("Tab", "Tab", "Tab").settle())]
    assert len(tops) >= 6 and {below - above for above, below in pairwise(tops)} == {64}
    assert listing.undo().undo().undo().layout == before


def test_a_step_joins_the_stack_that_it_continues(live):
    live.load(Layout(390, 844, [*row(0), *row(1)], "screen")).key("Ctrl+A", "Shift+A")
    live.document.select([rows(live)[-1].key])
    (stack,) = tree_of(live.key("Ctrl+D").settle().key("Tab").layout).children(None)
    assert [child.box.y for child in tree_of(live.layout).children(stack)][:4] == [80, 144, 208, 272]


def test_shift_tab_takes_one_element_of_a_block(listing):
    count, ghosts = len(listing.boxes), listing.ghosts
    assert listing.key("Shift+Tab").settle().ghosts == ghosts[1:]
    assert len(listing.boxes) == count + 1
    assert len(tree_of(listing.key("Tab").layout).children(rows(listing)[3])) == 2


@pytest.mark.parametrize("keys", [["Esc"], ["Tab", "Ctrl+Z"]])
def test_what_was_dismissed_or_undone_does_not_come_back(listing, keys):
    offered = listing.ghosts[0]
    assert not listing.key(*keys).settle().ghosts
    listing.document.select([rows(listing)[-1].key])
    listing.key("Del").settle()
    assert (offered.label, offered.box) not in [(g.label, g.box) for g in copy_down(listing, (300, 172), 64).ghosts]


def test_drawing_on_ignores_the_offer(listing):
    count = len(listing.boxes)
    assert not listing.key("R").press((30, 280)).move((200, 320)).ghosts
    assert len(listing.release().settle().boxes) == count + 1


def test_tab_with_nothing_offered_changes_nothing_and_stays_on_the_canvas(listing):
    before = listing.key("Esc").layout
    assert listing.key("Tab", "Tab", "Shift+Tab").settle().layout is before
    assert listing.canvas.hasFocus() and not listing.toast
    assert not listing.key("F6").canvas.hasFocus()


def test_the_ui_kit_offers_steps_too(live):
    live.load(Layout(360, 600, [Element("list item", (40, 60 + 70 * n, 280, 60)) for n in range(4)], "ui"))
    assert (40, 410, 280, 60) in copy_down(live, (100, 300), 70).key("Tab").boxes


def test_a_kit_of_the_user_s_offers_steps_too(live, home):
    shutil.copytree(MODEL_ZOO / "document", home / "kits" / "mine")
    live.load(Layout(612, 792, [Element("figure", (40, 60 + 70 * n, 280, 60)) for n in range(4)], "mine"))
    assert (40, 410, 280, 60) in copy_down(live, (100, 300), 70).key("Tab").boxes


def test_a_page_gets_offers_as_it_is_drawn(live):
    article = sample(ARTICLE)
    live.load(article.with_elements(()))

    def offered_after(element):
        live.studio.tools.pick(element.label)
        return live.drag(element.box[:2], element.box.edges[2:], CTRL).settle().ghosts

    assert any(map(offered_after, article.elements))


@pytest.mark.parametrize(
    "elements",
    [
        [],
        [Element("text", (-900, -900, 50, 20)), Element("card", (1e6, 1e6, 0, 0))],
        [Element("Überschrift", (16, 40 * n, 100, 30)) for n in range(3)],
        [Element("icon", (n % 100 * 3, n // 100 * 3, 2, 2)) for n in range(9_998)],
    ],
    ids=["empty", "off the canvas", "foreign", "full"],
)
def test_odd_canvases_never_show_an_error(live, elements):
    live.load(Layout(390, 844, elements, "screen")).drop("button", (200, 600)).settle().key("Tab", "Tab").settle()
    assert (live.toast, live.messages) == ("", [])


def test_a_ghost_neither_covers_words_nor_takes_their_click(ed):
    words = Element("text", (40, 100, 280, 40), text="Words of my own")
    ed.load(Layout(360, 600, [words], "ui")).key("G").settle()
    area = ed.canvas.view.rect(words.box).toRect().adjusted(2, 2, -2, -2)
    bare = ed.key("Esc").canvas.grab(area).toImage()
    designs = ed.key("G").settle().assistant.designs
    designs.proposals[0] = type(designs.proposals[0])((Element("image", (100, 90, 60, 60)),))
    assert ed.canvas.grab(area).toImage() == bare
    assert (ed.click((130, 120)).selected, len(ed.boxes)) == ([0], 1)
    assert len(ed.click((130, 120), ALT).boxes) == 2


def test_no_whole_design_puts_anything_on_a_container_s_own_words(ed):
    ed.load(Layout(390, 844, [Element("navbar", (0, 0, 390, 56), text="Settings")], "screen")).key("G").settle()
    ghosts = [ghost for proposal in ed.assistant.proposals for ghost in proposal.elements]
    assert ghosts and not any(ghost.box.holds((40, 28)) for ghost in ghosts if ghost.box.y > 0)


def thumbnail_at(ed, place):
    thumbnails = ed.panels.strip.thumbnails
    return thumbnails.viewport(), thumbnails.visualItemRect(thumbnails.item(place)).center()


def test_whole_designs_follow_a_drag_in_the_strip_and_not_on_the_canvas(live):
    thumbnails, pictures = live.panels.strip.thumbnails, []
    live.key("R").press((40, 100))
    for corner in ((320, 144), (320, 400)):
        live.move(corner).settle().qtbot.waitUntil(lambda: thumbnails.is_drawn)
        pictures.append(thumbnails.item(0).icon().pixmap(200).toImage())
        assert live.assistant.proposals and not live.ghosts
    assert pictures[0] != pictures[1]
    assert live.release().settle().panels.strip.thumbnails.count() == 4


def test_pointing_at_a_design_shows_it_in_place_and_a_click_takes_it(live):
    before = live.draw((40, 300), (320, 344)).settle().layout
    design, step = live.assistant.proposals[2], live.ghosts
    viewport, spot = thumbnail_at(live, 2)
    QTest.mouseMove(viewport, spot)
    assert live.ghosts == design.elements
    QApplication.sendEvent(live.panels.strip.thumbnails, QEvent(QEvent.Type.Leave))
    assert live.ghosts == step
    QTest.mouseClick(viewport, Qt.MouseButton.LeftButton, pos=spot)
    assert set(live.boxes) == {tuple(element.box) for element in (*before.elements, *design.elements)}
    assert live.undo().layout == before


def test_the_setting_for_ghosts_in_a_drag_is_remembered(live):
    live.studio.named["ghosts in drag"].trigger()
    assert live.key("R").press((40, 300)).move((320, 344)).settle().ghosts
    assert live.frame.preferences.get("ghosts in drag", False)


def test_ghosts_that_were_asked_for_come_back_with_their_tab(ed):
    ghosts = ed.draw((40, 300), (320, 344)).settle().key("G").settle().ghosts
    assert not ed.load(Layout(360, 600, kit="ui")).ghosts
    assert ed.key("Ctrl+Tab").ghosts == ghosts


def test_a_box_drawn_over_a_ghost_takes_its_label(live):
    live.load(Layout(390, 844, kit="screen")).key("T").click((24, 150)).type("Full name").key("Esc").settle()
    (ghost,) = live.ghosts
    assert live.draw((25, ghost.box.y + 5), (365, ghost.box.bottom + 6)).settle().labels == ["text", "input"]


def test_a_heading_placed_near_the_edge_keeps_a_margin(ed):
    assert ed.load(Layout(390, 844, kit="screen")).drop("heading", (24, 100)).boxes[0][0] == pytest.approx(24, abs=1)


def test_rows_of_about_one_height_get_samples_of_one_kind(ed):
    ed.load(Layout(390, 844, kit="screen"))
    for top, bottom in ((100, 158), (200, 261), (300, 380)):
        ed.studio.tools.pick("row")
        ed.drag((10, top), (380, bottom), CTRL)
    assert [each.text for each in rows(ed)] == ["Account", "Notifications", "Privacy\nDecide who sees what"]


def test_the_first_step_does_not_wait_for_the_starter_designs(live, home):
    live.load(Layout(390, 844, kit="screen")).draw((16, 100), (374, 150)).draw((16, 160), (374, 210)).settle()
    assert not (home / "library").exists()
