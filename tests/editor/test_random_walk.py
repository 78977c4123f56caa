"""A seeded random walk through the real editor. WANDER_STEPS=100000 in the environment makes it a long one."""

import os
import random
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

import layoutstudio
from layoutstudio.editor.panels.inspector.controls import Choice, IconButton, LabelledNumber, Toggle
from layoutstudio.editor.panels.layers import Position
from layoutstudio.editor.qt.palette_drag import component_data
from layoutstudio.formats.native import records
from layoutstudio.layout.components import masters
from layoutstudio.layout.groups import to_tags
from layoutstudio.layout.paths import ASSETS
from layoutstudio.layout.tree import check_tree, tree_of
from tests.driver import ALT, CTRL, NONE, SHIFT
from tests.samples import ARTICLE, FLAT, MENU_SCREEN, SIGN_IN, sample

STEPS, LENGTH = int(os.environ.get("WANDER_STEPS", "1500")), 250
FIRST_SEED = int(os.environ.get("WANDER_SEED", "0"))
DESIGNS = [sample(path) for path in (SIGN_IN, FLAT, ARTICLE, ASSETS / "samples" / "scene" / "park.json")]
DESIGNS += [MENU_SCREEN, layoutstudio.furnish(sample(FLAT))]
TOOLS = "V V V V R R T P C H O I Shift+I W K Q Y U Shift+U"
EDITS = """Del Ctrl+D Ctrl+V Ctrl+A Ctrl+Shift+L Ctrl+G Ctrl+Shift+G Ctrl+] Ctrl+Shift+[ Ctrl+Shift+Left Shift+V X Z J N
    Left Shift+Down Ctrl+Right Ctrl+Up Return Backspace Esc Esc Esc Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Shift+Z Ctrl+Shift+Z
    Tab Tab Tab Shift+Tab . , 2 3 Ctrl+= Shift+1 Shift+2 Shift+L Shift+G Ctrl+Tab PgUp PgDown
    Shift+Return Shift+A Shift+A Alt+Shift+A Ctrl+Alt+K Ctrl+Alt+K Ctrl+Alt+B"""
ASKING = "G F D L Shift+R Shift+W Shift+F M + - Ctrl+C Ctrl+X"
PAGING = "add page", "copy page", "copy page", "page earlier", "page later", "delete page"
COMMANDS = *PAGING, "phone version", "desktop version", "reset overrides", "go to master"
NAMES = "button", "card", "row", "navbar", "tab bar", "dialog", "truck", "text", "Card"
WORDS = "", "OK", "Home, Search, Orders", "Pad thai with tofu, peanuts and lime", "x" * 60


class Walk:
    def __init__(self, ed, seed, folder):
        self.ed, self.random, self.folder = ed, random.Random(seed), folder
        self.start = DESIGNS[seed % len(DESIGNS)]

    def somewhere(self):
        """Often on a corner or a side, where the handles and walls are."""
        layout, choose = self.ed.layout, self.random
        if (things := (*layout.placed, *layout.fixtures, *self.ed.ghosts)) and choose.random() < 0.7:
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

    def double_click(self):
        self.ed.double_click(self.somewhere())

    def drag_to_another_artboard(self):
        if artboards := self.ed.document.artboards:
            target = self.random.choice(artboards).box
            to = target.x + self.random.random() * target.width, target.y + self.random.random() * target.height
            self.ed.drag(self.somewhere(), to, self.modifier())

    def drag_the_edge(self):
        layout, outside = self.ed.layout, 4 / self.ed.canvas.view.zoom
        self.ed.drag((layout.width + outside, layout.height / 2), (layout.width * self.random.uniform(0.5, 1.8), 0))

    def drop_component(self):
        if names := sorted(masters(self.ed.document.layouts)):
            self.ed.drop_data(component_data(self.random.choice(names)), self.somewhere())

    def finish_typing(self):
        """Whatever began it: a double click, Enter or the Text tool."""
        if self.ed.studio.tools.typing:
            self.ed.key("Backspace").type(self.random.choice(WORDS)).key(self.random.choice(("Esc", "Tab")))
        self.ed.canvas.setFocus()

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

    def quick_add(self):
        if self.ed.key("V").studio.named["quick add"].isEnabled():
            field = self.ed.key("Ctrl+I") and QApplication.activePopupWidget().text
            field.setText(f"{self.random.choice(NAMES)} {self.random.choice(WORDS)}")
            field.returnPressed.emit()
            field.window().close()  # it stays open if nothing has that name
            self.ed.focus()

    def inspect(self):
        """Any control of the inspector that opens no window."""
        inspector, choose = self.ed.panels.inspector, self.random
        controls = (c for kind in (Choice, IconButton, Toggle, LabelledNumber) for c in inspector.findChildren(kind))
        control = choose.choice([c for c in controls if c.isVisible() and c.isEnabled()] or [None])
        if isinstance(control, Choice):
            control.activated.emit(choose.randrange(control.count()))
        elif isinstance(control, LabelledNumber):
            control.setValue(control.value() * choose.uniform(0.5, 1.5) + 1)
        elif control:
            control.click()

    def drag_a_layer(self):
        layers = self.ed.panels.layers
        if items := list(layers.rows.items.values()):
            layers.move_selection(self.random.choice(items).index(), self.random.choice(list(Position)[:3]))

    def command(self):
        self.ed.studio.named[self.random.choice(COMMANDS)].trigger()

    def edit_the_brief(self):
        if self.ed.panels.plan.isVisible():
            self.ed.panels.plan.rooms.add_room("storage")
            self.ed.assistant.dismiss_all()

    def save_and_reopen(self):
        ed, files = self.ed.settle(), self.ed.studio.files
        mine = ed.save_as(self.folder / "walk.jsonl").document.file
        saved = [to_tags(layout) for layout in mine.layouts]
        assert layoutstudio.read(self.folder / "walk.jsonl") == saved
        (self.folder / "copy.jsonl").write_bytes((self.folder / "walk.jsonl").read_bytes())
        assert [
            to_tags(page.history.layout) for page in ed.open(self.folder / "copy.jsonl").document.file.pages
        ] == saved
        assert ed.key("Ctrl+W").document.file is mine and files.all == [mine]

    def step(self):
        moves = {self.click: 20, self.drag: 16, self.interrupted_drag: 3, self.tool: 14, self.edit: 42, self.ask: 3}
        moves |= {self.drop: 2, self.command: 2.5, self.save_and_reopen: 0.5}
        moves |= {self.double_click: 5, self.drag_to_another_artboard: 3, self.drag_the_edge: 1, self.drop_component: 1}
        moves |= {self.quick_add: 3, self.inspect: 8, self.drag_a_layer: 2}
        file = self.ed.document.file
        last = file.to_undo
        self.random.choices(list(moves), list(moves.values()))[0]()
        self.finish_typing()
        QApplication.processEvents()
        if file.to_undo is not last and file.to_redo is None:  # something was done, rather than undone
            for page in file.to_undo.edited:
                check_tree(page.layout.elements)
                self.locked_ones_are_as_they_were(page.history)
            names = [e.component for layout in file.layouts for e in layout.elements if e.component is not None]
            assert len(names) == len(set(names))  # a component has one master
        assert not self.ed.document.in_gesture

    @staticmethod
    def locked_ones_are_as_they_were(history):
        """Except for what only refers to other elements, and for catching up as they are unlocked."""
        after = history.undo().layout
        before, step = history.layout, history.redo()
        present, ids = {e.key: e for e in (*after.elements, *after.fixtures)}, {e.id for e in after.elements}
        for old in (e for e in (*before.elements, *before.fixtures) if e.locked and before.units == after.units):
            new = present.get(old.key)
            if step.name == "Unlock" and not (new and new.locked):
                line = old, *tree_of(before).ancestors(old)
                is_derived = any(each.instance or each.stack or each.is_group for each in line)
                over_shaft = any(e.label == "shaft" and e.box.intersection(old.bounds) for e in before.obstacles)
                assert is_derived or over_shaft or new == replace(old, locked=False)  # a room gives way to a shaft
                continue
            assert new, f"{step.name} deleted {old}"
            is_orphan = old.parent is not None and old.parent not in ids
            parent = new.parent if old.instance or is_orphan else old.parent
            assert new == replace(old, id=old.id or new.id, instance=new.instance, parent=parent), step.name


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + STEPS // LENGTH))
def test_whatever_is_done_can_be_undone_saved_and_reopened(ed, seed, tmp_path, caplog):
    walk = Walk(ed, seed, tmp_path)
    assert ed.studio.finder.library  # or its indexing would begin anew after each edit, and no next step would come
    ed.frame.resize(900, 600)
    copied = DESIGNS[seed // len(DESIGNS) % len(DESIGNS)]  # or the clipboard would hold what the last walk copied
    QApplication.clipboard().setText(records.serialise(copied).decode())
    ed.load(walk.start)
    for number in range(LENGTH):
        ed.frame.setUpdatesEnabled(number % 25 >= 22)  # painting would take most of the time
        walk.step()
    walk.edit_the_brief()
    walk.save_and_reopen()
    ed.frame.setUpdatesEnabled(False)
    file = ed.key("V").document.file
    end, steps = file.layouts, 0
    while file.to_undo:
        steps += bool(ed.undo())
    assert file.layouts == [walk.start]
    assert ed.key(*["Ctrl+Shift+Z"] * steps).document.file.layouts == end
    assert (ed.messages, caplog.text) == ([], "")
