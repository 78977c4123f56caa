"""The random walk over a PDF under review. WANDER_STEPS lengthens it along with the other."""

import contextlib

import pytest
from PySide6.QtWidgets import QApplication

import layoutstudio
from layoutstudio import LayoutError
from layoutstudio.editor.core.class_commands import ClassCommands
from layoutstudio.editor.core.tally import Tally
from layoutstudio.layout import review
from layoutstudio.layout.model import Review
from tests.documents import write_report
from tests.editor.test_random_walk import FIRST_SEED, LENGTH, STEPS, Walk

KEYS = """Return Return 1 2 3 4 J J K K U U Del R V V Q Ctrl+R Ctrl+Shift+R PgUp PgDown Ctrl+Z Ctrl+Z Ctrl+Shift+Z Esc
    Ctrl+D Ctrl+Shift+L Left Ctrl+Down Ctrl+A"""
COMMANDS = "reopen page", "least certain first", "stop detecting", "snap to ink", "page later", "copy page"
NAMES = "Body", "Heading", "text", "a & <b>", " "


class ReviewWalk(Walk):
    def review(self):
        self.ed.key(self.random.choice(KEYS.split()))

    def command(self):
        self.ed.run(self.random.choice(COMMANDS))

    def change_classes(self):
        commands, pick = ClassCommands(self.ed.document), self.random.choice
        known, name = pick(self.ed.document.classes), pick(NAMES)
        changes = (commands.add, [name]), (commands.rename, [known, name]), (commands.delete, [known])
        change, arguments = pick((*changes, (commands.set_list, [[name, known]])))
        with contextlib.suppress(LayoutError):
            change(*arguments)

    def wait(self):
        """Ghosts arrive, and change none of the user's work. Those of Ctrl+R are a step, which reopens the page."""
        file = self.ed.document.file
        expected, last = work_in(file), file.to_undo
        self.ed.settle()
        if file.to_undo is not last:
            assert file.to_undo.name == "Detect"
            expected[file.index] = expected[file.index][0], False
        assert work_in(file) == expected

    def save_and_reopen(self):
        file = self.ed.settle().save_as(self.folder / "walk.jsonl").document.file
        saved = layoutstudio.read(self.folder / "walk.jsonl")
        assert [(x.placed, review.state_of(x)) for x in saved] == [(x.placed, review.state_of(x)) for x in file.layouts]

    def step(self):
        moves = {self.click: 20, self.drag: 12, self.interrupted_drag: 2, self.review: 50, self.command: 4}
        moves |= {self.change_classes: 4, self.wait: 4, self.save_and_reopen: 0.5}
        self.random.choices(list(moves), list(moves.values()))[0]()
        self.finish_typing()
        QApplication.processEvents()
        assert not self.ed.document.in_gesture


def work_in(file):
    return [(review.own_boxes(layout), layout.review == Review.CONFIRMED) for layout in file.layouts]


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + max(STEPS // LENGTH // 6, 1)))
def test_a_review_can_be_undone_saved_and_reopened(live, seed, tmp_path, caplog):
    walk = ReviewWalk(ed := live, seed, tmp_path)
    file = ed.open(write_report(tmp_path / "report.pdf", 3)).settle().document.file
    classes = ed.document.classes
    for number in range(LENGTH):
        ed.frame.setUpdatesEnabled(number % 25 == 0)
        walk.step()
        kept, counted = file.tally, Tally((page, page.layout) for page in file.pages)
        assert (kept.states, kept.boxes, kept.ghosts) == (counted.states, counted.boxes, counted.ghosts)
        assert not any(review.ghosts(layout) for layout in file.layouts if layout.review == Review.CONFIRMED)
    walk.save_and_reopen()
    end, steps = (work_in(ed.key("V").document.file), ed.document.classes), 0
    while file.to_undo:
        steps += bool(ed.undo())
    assert (work_in(file), ed.document.classes) == ([([], False)] * 3, classes)
    assert (work_in(ed.key(*["Ctrl+Shift+Z"] * steps).document.file), ed.document.classes) == end
    assert (ed.messages, caplog.text) == ([], "")
