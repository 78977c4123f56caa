"""Clicking through a flow."""

import pytest
from PySide6.QtCore import QAbstractAnimation, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import layoutstudio
from layoutstudio import Element, Layout


def page(name, *elements, height=844):
    return Layout(390, height, elements, "screen", extra={"id": name})


@pytest.fixture
def shown(ed, tmp_path):
    pages = [
        page(
            "Home", Element("button", (16, 100, 200, 44), link="Menu"), Element("link", (16, 300, 90, 20), link="Old")
        ),
        page("Basket"),
        page("Menu", Element("button", (16, 1500, 200, 44), link="Basket"), height=1688),
    ]
    layoutstudio.write(path := tmp_path / "flow.jsonl", pages)
    ed.open(path).key("F5")
    return QApplication.activeModalWidget()


def click(window, x, y):
    QTest.mouseClick(window.page, Qt.MouseButton.LeftButton, pos=window.page.to_screen(x, y).toPoint())
    return window.player.index


def test_links_lead_on_and_backspace_leads_back(shown):
    assert click(shown, 50, 120) == 2 and shown.title.text().startswith("Menu")
    shown.page.scroll_by(10_000)
    assert click(shown, 50, 1520) == 1
    for index in (2, 0, 0):
        QTest.keyClick(shown, Qt.Key.Key_Backspace)
        assert shown.player.index == index


def test_a_missed_click_hints_the_links(shown):
    assert click(shown, 300, 600) == 0
    assert shown.page.hints.state() == QAbstractAnimation.State.Running


def test_a_link_to_a_deleted_page_says_so(shown):
    assert click(shown, 50, 310) == 0
    assert shown.message.text() == "This links to the page 'Old', which was deleted."


def test_escape_ends_it_and_the_file_is_as_it_was(ed, shown):
    click(shown, 50, 120)
    QTest.keyClick(shown, Qt.Key.Key_Escape)
    assert QApplication.activeModalWidget() is None and not ed.document.file.modified
