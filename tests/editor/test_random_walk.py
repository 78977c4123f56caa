"""A seeded random walk through the real editor. WANDER_STEPS=100000 in the environment makes it a long one."""

import os
import random
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

import layoutstudio
from layoutstudio.layout.paths import ASSETS
from tests.driver import ALT, CTRL, NONE, SHIFT
from tests.samples import ARTICLE, FLAT, SIGN_IN, sample

STEPS, LENGTH = int(os.environ.get("WANDER_STEPS", "1000")), 250
FIRST_SEED = int(os.environ.get("WANDER_SEED", "0"))
DESIGNS = SIGN_IN, FLAT, ARTICLE, ASSETS / "samples" / "scene" / "park.json"
TOOLS = "V V V V R R P C H O I Shift+I W K Q"
EDITS = """Del Ctrl+D Ctrl+V Ctrl+A Ctrl+Shift+L Ctrl+G Ctrl+Shift+G Ctrl+] Ctrl+Shift+[ Ctrl+Shift+Left Shift+V X J N
    Left Shift+Down Ctrl+Right Ctrl+Up Return Backspace Esc Esc Esc Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Shift+Z Ctrl+Shift+Z
    Tab Tab Tab . , 2 3 Ctrl+= Shift+1 Shift+2 Shift+L Shift+G Ctrl+Tab PgUp PgDown"""
ASKING = "G F D L Shift+R Shift+W M + - Ctrl+C Ctrl+X"
PAGING = "add page", "copy page", "copy page", "page earlier", "page later", "delete page"


class Walk:
    def __init__(self, ed, seed, folder):
        self.ed, self.random, self.folder = ed, random.Random(seed), folder
        self.start = sample(DESIGNS[seed % len(DESIGNS)])

    def somewhere(self):
        """Often on a corner or a side, where the handles and walls are."""
        layout, choose = self.ed.layout, self.random
        if (things := (*layout.placed, *layout.openings, *self.ed.ghosts)) and choose.random() < 0.7:
            thing = choose.choice(things)
            (a, b), share = (
                choose.choice(list(zip(thing.corners, thing.corners[1:], strict=False))),
                choose.choice((0, 0.4)),
            )
            return choose.choice((thing.box.centre, (a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]))))
        return choose.uniform(-0.1, 1.1) * layout.width, choose.uniform(-0.1, 1.1) * layout.height

    def modifier(self):
        return self.random.choice((NONE, NONE, NONE, NONE, SHIFT, ALT, CTRL))

    def click(self):
        self.ed.click(self.somewhere(), self.modifier())

    def drag(self):
        x, y = self.somewhere()
        near = (
            x + self.random.gauss(0, 0.05) * self.ed.layout.width,
            y + self.random.gauss(0, 0.05) * self.ed.layout.height,
        )
        self.ed.drag((x, y), self.random.choice((near, self.somewhere())), self.modifier())

    def interrupted_drag(self):
        self.ed.press(self.somewhere()).move(self.somewhere()).key(self.random.choice(EDITS.split()))
        self.ed.move(self.somewhere()).release()

    def tool(self):
        self.ed.key(self.random.choice(TOOLS.split()))

    def edit(self):
        self.ed.key(self.random.choice(EDITS.split()))

    def ask(self):
        self.ed.key(self.random.choice(ASKING.split()))
        if self.random.random() < 0.4:
            self.ed.settle().key(self.random.choice(("Tab", "Tab", "Esc")))

    def drop(self):
        palette = self.ed.panels.elements
        self.ed.drop(palette.item(self.random.randrange(palette.count())).text(), self.somewhere())

    def page(self):
        self.ed.studio.named[self.random.choice(PAGING)].trigger()

    def save_and_reopen(self):
        ed, files = self.ed.settle(), self.ed.studio.files
        mine, saved = ed.document.file, ed.save_as(self.folder / "walk.jsonl").document.file.layouts
        assert layoutstudio.read(self.folder / "walk.jsonl") == saved
        (self.folder / "copy.jsonl").write_bytes((self.folder / "walk.jsonl").read_bytes())
        assert ed.open(self.folder / "copy.jsonl").document.file.layouts == saved
        assert ed.key("Ctrl+W").document.file is mine and files.all == [mine]

    def step(self):
        moves = {self.click: 20, self.drag: 16, self.interrupted_drag: 3, self.tool: 14, self.edit: 42, self.ask: 3}
        moves |= {self.drop: 2, self.page: 1, self.save_and_reopen: 0.5}
        file = self.ed.document.file
        last = file.to_undo
        self.random.choices(list(moves), list(moves.values()))[0]()
        QApplication.processEvents()
        if file.to_undo is not last and file.to_redo is None:  # something was done, rather than undone
            for page in file.to_undo.edited:
                self.locked_ones_are_as_they_were(page.history)
        assert not self.ed.document.in_gesture

    @staticmethod
    def locked_ones_are_as_they_were(history):
        after = {element.key: element for element in history.undo().layout.elements}
        before, _ = history.layout, history.redo()
        for element in (e for e in before.elements if e.locked and before.units == history.layout.units):
            assert replace(after[element.key], locked=True) == element


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + STEPS // LENGTH))
def test_whatever_is_done_can_be_undone_saved_and_reopened(ed, seed, tmp_path, caplog):
    walk = Walk(ed, seed, tmp_path)
    ed.frame.resize(900, 600)
    ed.load(walk.start)
    for number in range(LENGTH):
        ed.frame.setUpdatesEnabled(number % 25 >= 22)  # painting would take most of the time
        walk.step()
    walk.save_and_reopen()
    ed.frame.setUpdatesEnabled(False)
    file = ed.key("V").document.file
    end, steps = file.layouts, 0
    while file.to_undo:
        steps += bool(ed.undo())
    assert file.layouts == [walk.start]
    assert ed.key(*["Ctrl+Shift+Z"] * steps).document.file.layouts == end
    assert (ed.messages, caplog.text) == ([], "")
