"""The dialog that takes a plan's brief, as words and as a table."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QMenu, QPlainTextEdit, QVBoxLayout, QWidget

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.qt.brief_table import BriefTable
from layoutstudio.editor.qt.widgets import dialog_buttons, note
from layoutstudio.engine.api import check_brief
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.plan.brief import Brief, brief_of, example_brief, parse_brief

PAUSE = 250  # milliseconds after typing, until the words are read


class BriefDialog(QDialog):
    """Takes a plan's brief, as words and as a table.

    The table follows the words, and an edit of the table rewrites them. It stays open until the brief can fit.
    """

    def __init__(self, parent: QWidget, document: Document, pending: str, last: str) -> None:
        """It begins with the brief whose proposals are showing, or the plan's own, or the one typed last."""
        super().__init__(parent, windowTitle="Plan from a brief", minimumWidth=620)
        self._building = building = document.building
        self.words = QPlainTextEdit(tabChangesFocus=True, accessibleName="Brief", maximumHeight=84)
        self.words.setPlaceholderText(example_brief(document.kit, building.units))
        self.words.setPlainText(pending or (building.layout.text if brief_of(building) else None) or last)
        self.words.selectAll()
        self.words.installEventFilter(self)
        self.table, self.remarks, self.problem = BriefTable(shows_places=True), note(), note(name="problem")
        self.table.setMinimumHeight(280)
        buttons, menu = dialog_buttons(self, "Propose Plans"), QMenu(self)
        add = buttons.addButton("Add a Room", QDialogButtonBox.ButtonRole.ResetRole)
        add.setAutoDefault(False)
        add.setMenu(menu)
        column = QVBoxLayout(self, spacing=8)
        question = QLabel(
            "Which rooms must it have? A living room, kitchen, bathroom and hall are added unless you say no."
        )
        hint = note("Double-click a cell to change it, and press Delete to remove a room.", "small")
        for widget in (question, self.words, self.remarks, self.table, hint, self.problem, buttons):
            column.addWidget(widget, 1 if widget is self.table else 0)

        self._timer = QTimer(self, singleShot=True, interval=PAUSE)
        self._timer.timeout.connect(self.read)
        self.words.textChanged.connect(self._timer.start)
        self.table.edited.connect(self._rewrite)
        self.table.refused.connect(self.problem.setText)
        self.table.show_plan(Brief(), building)
        self.table.offer_rooms(menu)
        self.read()

    @property
    def text(self) -> str:
        return self.words.toPlainText().strip()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter proposes, and Shift+Enter begins a line."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_taken := is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.accept()
        return is_taken

    def _rewrite(self, text: str) -> None:
        self.words.setPlainText(text)
        self.read()

    def read(self, even_empty: bool = False) -> bool:
        """Shows what the words ask for, and gives whether that can fit."""
        self._timer.stop()
        building, brief, problem = self._building, Brief(), ""
        try:
            if self.text or even_empty:
                brief = parse_brief(self.text, building.kit, building.units)
                check_brief(building.layout, building.kit, self.text)
        except LayoutError as error:
            problem = error.sentence
        self.table.show_plan(brief, building)
        said = "; ".join([*(f"no {name}" for name in brief.excluded), *brief.remarks])
        self.remarks.setText(said[:1].upper() + said[1:])
        self.problem.setText(problem)
        return not problem

    def accept(self) -> None:
        if self.read(even_empty=True):
            super().accept()
