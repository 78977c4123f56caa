"""Drives the real window with mouse and keys. Positions are in canvas units, and calls chain."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QProgressDialog

from layoutstudio import Layout
from layoutstudio.editor.app.application import Application
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.qt.palette_drag import label_data

Modifier, Button = Qt.KeyboardModifier, Qt.MouseButton
NONE, SHIFT, ALT, CTRL = Modifier.NoModifier, Modifier.ShiftModifier, Modifier.AltModifier, Modifier.ControlModifier


class Editor:
    SAVE, DISCARD, CANCEL, OPEN = (QMessageBox.StandardButton[name] for name in ("Save", "Discard", "Cancel", "Open"))

    def __init__(self, qtbot, monkeypatch):
        self.qtbot, application = qtbot, Application(seed=0)
        self.frame, self.studio = application.window, application.studio
        self.panels = self.studio.panels
        self.document, self.assistant, self.canvas = self.studio.document, self.studio.assistant, self.studio.canvas
        # Message boxes and file choosers are answered for the user.
        self.answer, self.messages, self.chosen_file = self.DISCARD, [], ""
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self.messages.append(box.text()) or self.answer)
        for chooser in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, chooser, lambda *_: (str(self.chosen_file), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self.chosen_file))
        self.frame.resize(1280, 860)
        self.frame.show()
        self.studio.files.begin(Layout(360, 600, kit="ui"))
        self.focus()

    def focus(self):
        self.frame.activateWindow()
        self.qtbot.waitUntil(self.frame.isActiveWindow)
        self.canvas.setFocus()
        return self

    # What there is

    @property
    def layout(self):
        return self.document.layout

    @property
    def boxes(self):
        return [tuple(element.box) for element in self.layout.elements]

    @property
    def labels(self):
        return [element.label for element in self.layout.elements]

    @property
    def selected(self):
        return [index for index, element in enumerate(self.layout.elements) if element.key in self.document.selection]

    @property
    def selected_ids(self):
        return [element.id for element in self.document.selected]

    @property
    def by_id(self):
        return {element.id: element for element in self.layout.elements}

    @property
    def ghosts(self):
        return self.assistant.proposal.elements

    @property
    def toast(self):
        return self.canvas.toast.text() if self.canvas.toast.isVisible() else ""

    # Gestures

    def load(self, layout):
        self.studio.files.begin(layout)
        return self.key("V")

    def load_pages(self, *layouts):
        self.studio.files.add(OpenFile(layouts))
        return self.key("V")

    def run(self, action):
        self.studio.named[action].trigger()
        return self

    def open(self, path):
        self.chosen_file = path
        return self.key("Ctrl+O")._reactivated()

    def save_as(self, path):
        self.chosen_file = path
        return self.key("Ctrl+Shift+S")._reactivated()

    def _reactivated(self):
        """Slow work shows a progress window, and offscreen no window manager gives the keys back when that closes."""
        if self.frame.findChild(QProgressDialog):
            QApplication.processEvents()
            self.frame.activateWindow()
            self.qtbot.waitUntil(self.frame.isActiveWindow)
        return self

    def key(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self.frame.focusWidget(), QKeySequence(sequence))
        return self

    def type(self, text):
        QTest.keyClicks(self.frame.focusWidget(), text)
        return self

    def type_into(self, field, text, then="Return"):
        field.setFocus()
        self.key("Ctrl+A")
        QTest.keyClicks(field, text)
        return self.key(then)

    def _mouse(self, kind, at, button, buttons, modifiers):
        self._at, position = at, self.canvas.view.to_screen(at)
        event = QMouseEvent(kind, position, self.canvas.mapToGlobal(position), button, buttons, modifiers)
        QApplication.sendEvent(self.canvas, event)
        QApplication.processEvents()
        return self

    def press(self, at, modifiers=NONE, button=Button.LeftButton):
        self._button = button
        return self._mouse(QEvent.Type.MouseButtonPress, at, button, button, modifiers)

    def move(self, to, modifiers=NONE):
        return self._mouse(QEvent.Type.MouseMove, to, Button.NoButton, self._button, modifiers)

    def release(self, modifiers=NONE):
        return self._mouse(QEvent.Type.MouseButtonRelease, self._at, self._button, Button.NoButton, modifiers)

    def click(self, at, modifiers=NONE):
        return self.press(at, modifiers).release(modifiers)

    def double_click(self, at, modifiers=NONE):
        self.click(at, modifiers)._mouse(QEvent.Type.MouseButtonDblClick, at, self._button, self._button, modifiers)
        return self.release(modifiers)

    def hover(self, at, modifiers=NONE):
        return self._mouse(QEvent.Type.MouseMove, at, Button.NoButton, Button.NoButton, modifiers)

    def drag(self, start, end, modifiers=NONE, button=Button.LeftButton):
        halfway = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        return self.press(start, modifiers, button).move(halfway, modifiers).move(end, modifiers).release(modifiers)

    def draw(self, start, end, modifiers=NONE):
        return self.key("R").drag(start, end, modifiers)

    def drop(self, label, at):
        return self.drop_data(label_data(label), at)

    def drop_file(self, path, at):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        return self.drop_data(data, at)

    def drop_data(self, data, at):
        position = self.canvas.view.to_screen(at)
        rest = Qt.DropAction.CopyAction, data, Button.LeftButton, NONE
        for event in (
            QDragEnterEvent(QPoint(5, 5), *rest),
            QDragMoveEvent(position.toPoint(), *rest),
            QDropEvent(position, *rest),
        ):
            QApplication.sendEvent(self.canvas, event)
        return self

    def wheel(self, at, delta, modifiers=NONE):
        position = self.canvas.view.to_screen(at)
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(position, QPointF(), QPoint(), QPoint(0, delta), Button.NoButton, modifiers, phase, False)
        QApplication.sendEvent(self.canvas, event)
        return self

    def undo(self):
        return self.key("Ctrl+Z")

    def redo(self):
        return self.key("Ctrl+Shift+Z")

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.assistant.busy and not self.studio.library_worker.busy(), timeout=60_000)
        return self
