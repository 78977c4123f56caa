"""Draws five screens in the real window, with live suggestions off and on, and counts the gestures.

The screens are model-written, and the designer is a script with a fixed plan. Picking a part and dragging it out are
two gestures. Selecting what repeats is one, and each Alt+drag of a copy another. Tab and Shift+Tab are one each.
A ghost is kept only if it is what the plan has there. Words stay samples, as typing them costs the same either way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from layoutstudio import Element, Layout
from layoutstudio.layout.edits import bounds_of

Modifier, Button = Qt.KeyboardModifier, Qt.MouseButton
NONE, ALT, NO_SNAP = Modifier.NoModifier, Modifier.AltModifier, Modifier.ControlModifier
PHONE, DESKTOP = (390, 844), (1280, 800)
CLOSE = 4  # pixels by which each edge of a kept ghost may differ from the plan
WORDS, WORDS_CLOSE = ("text", "heading", "link"), 0.25  # their right edge may differ by this share of the width


class Step(NamedTuple):
    """One element to draw, or the copy of some earlier ones."""

    elements: list[Element]
    originals: Sequence[Element] = ()


def drawn(*parts):
    return [Step([Element(label, box)]) for label, *box in parts]


def repeated(steps, times, dx=0, dy=0):
    """The steps, then copies of all that they made."""
    steps, last = list(steps), [element for step in steps for element in step.elements]
    for _ in range(times - 1):
        steps.append(Step([element.at(element.bounds.moved(dx, dy)) for element in last], last))
        last = steps[-1].elements
    return steps


def plans():
    navbar, tab_bar = drawn(("navbar", 0, 0, 390, 56)), drawn(("tab bar", 0, 780, 390, 64))
    row = ("row", 0, 120, 390, 56), ("icon", 16, 136, 24, 24), ("text", 56, 138, 180, 20), ("switch", 326, 134, 48, 28)
    rows = [*drawn(("heading", 16, 80, 240, 28)), *repeated(drawn(*row), 8, dy=56)]
    yield "settings list", PHONE, [*navbar, *rows, *drawn(("button", 16, 600, 358, 48)), *tab_bar]

    fields = repeated(drawn(("input", 24, 196, 342, 48), ("text", 24, 168, 120, 20)), 4, dy=92)
    end = ("checkbox", 24, 544, 20, 20), ("text", 52, 544, 260, 20), ("button", 24, 588, 342, 48)
    yield "sign-up form", PHONE, [*drawn(("heading", 24, 104, 342, 40)), *fields, *drawn(*end)]

    top = drawn(("navbar", 0, 0, 1280, 64), ("heading", 32, 88, 400, 32))
    product = ("card", 32, 140, 286, 300), ("image", 32, 140, 286, 190), ("heading", 48, 344, 254, 24)
    line = repeated(drawn(*product, ("text", 48, 398, 80, 20), ("button", 206, 390, 96, 36)), 4, dx=310)
    yield "product grid", DESKTOP, [*top, *repeated(line, 2, dy=324)]

    post = ("card", 16, 72, 358, 216), ("avatar", 32, 88, 40, 40), ("heading", 84, 88, 160, 20)
    post += ("text", 84, 110, 120, 18), ("image", 32, 140, 326, 132)
    yield "feed", PHONE, [*navbar, *repeated(drawn(*post), 3, dy=232), *tab_bar]

    frame = drawn(("sidebar", 0, 0, 240, 800), ("heading", 272, 32, 400, 36))
    tiles = repeated(
        drawn(("card", 272, 96, 226, 104), ("text", 288, 112, 120, 20), ("heading", 288, 144, 140, 36)), 4, 250
    )
    charts = repeated(drawn(("chart", 272, 224, 476, 260)), 2, dx=500)
    yield "dashboard", DESKTOP, [*frame, *tiles, *charts, *drawn(("table", 272, 508, 976, 260))]


def is_like(element, planned):
    box, wanted = element.bounds, planned.bounds
    slack = CLOSE, CLOSE, max(CLOSE, WORDS_CLOSE * wanted.width * (planned.label in WORDS)), CLOSE
    close = all(abs(a - b) <= most for a, b, most in zip(box.edges, wanted.edges, slack, strict=True))
    return close and element.label == planned.label


def free_spot(box, children):
    """Where a press takes hold of a container: as far as can be from its edges and from its children."""

    def clearance(spot):
        x, y = spot
        to_children = (max(c.x - x, x - c.right, c.y - y, y - c.bottom) for c in children)
        return min(x - box.x, box.right - x, y - box.y, box.bottom - y, *to_children)

    shares = [step / 20 for step in range(1, 20)]
    return max(((box.x + a * box.width, box.y + b * box.height) for a in shares for b in shares), key=clearance)


@dataclass
class GestureCount:
    """What drawing one screen took. Ghosts are counted in elements."""

    gestures: int = 0
    shown: int = 0
    kept: int = 0


class ScriptedDesigner:
    """Follows a plan with the mouse and keys, and takes ghosts where that is quicker than drawing or copying."""

    def __init__(self, director, canvas, steps):
        self.director, self.studio, self.steps, self.count = director, director.studio, steps, GestureCount()
        self._seen = set()
        director.begin(Layout(*canvas, kit="screen"))
        director.frame.activateWindow()
        self.studio.canvas.setFocus()

    def draw(self, before_tab):
        for step in self.steps:
            while missing := self._missing(step.elements):
                self._advance(step, missing, before_tab)
                self.director.settle()
                assert self.count.gestures < 200, f"{missing[0]} did not come out as planned"
        assert len(self.studio.document.layout.placed) == sum(len(step.elements) for step in self.steps)
        return self.count

    def _missing(self, planned):
        placed = self.studio.document.layout.placed
        return [each for each in planned if not any(is_like(element, each) for element in placed)]

    def _advance(self, step, missing, before_tab):
        ghosts = [ghost for ghost in self.studio.assistant.proposal.elements if not ghost.is_group]
        self.count.shown += sum(ghost.key not in self._seen for ghost in ghosts)
        self._seen |= {ghost.key for ghost in ghosts}
        planned = self._missing([element for each in self.steps for element in each.elements])
        wanted = [any(is_like(ghost, each) for each in planned) for ghost in ghosts]
        can_copy = bool(step.originals) and missing == step.elements
        if ghosts and all(wanted) and not (can_copy and len(missing) > 2 * len(ghosts)):
            before_tab()
            self._key("Tab", len(ghosts))
        elif can_copy:
            self._copy(step)
        elif ghosts and wanted[0]:
            self._key("Shift+Tab", 1)
        else:
            self.studio.tools.pick(missing[0].label)
            self.count.gestures += 1
            self._drag(missing[0].bounds.edges[:2], missing[0].bounds.edges[2:], NO_SNAP, NO_SNAP)

    def _copy(self, step):
        document = self.studio.document
        originals = [e for e in document.layout.placed if any(is_like(e, each) for each in step.originals)]
        roots = [e for e in originals if e.parent not in {other.id for other in originals} - {None}]
        first, lies = roots[0].bounds, bounds_of(roots).grown(12)
        grip = free_spot(first, [e.bounds for e in originals if e not in roots])
        if set(document.selection) != {root.key for root in roots}:
            self._drag(*((grip, grip) if len(roots) == 1 else (lies.edges[:2], lies.edges[2:])), NONE, NONE)
        to = step.elements[0].bounds
        self._drag(grip, (grip[0] + to.x - first.x, grip[1] + to.y - first.y), ALT, ALT | NO_SNAP)

    def _key(self, keys, kept):
        QTest.keySequence(self.studio.canvas, QKeySequence(keys))
        self.count.gestures += 1
        self.count.kept += kept

    def _drag(self, start, end, at_press, later):
        canvas, left = self.studio.canvas, Button.LeftButton
        for kind, at, button, held, modifiers in (
            (QEvent.Type.MouseButtonPress, start, left, left, at_press),
            (QEvent.Type.MouseMove, end, Button.NoButton, left, later),
            (QEvent.Type.MouseButtonRelease, end, left, Button.NoButton, later),
        ):
            spot = canvas.view.to_screen(at)
            QApplication.sendEvent(canvas, QMouseEvent(kind, spot, canvas.mapToGlobal(spot), button, held, modifiers))
        self.count.gestures += 1
