"""The editor's dialogs."""

import functools
import operator
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QProgressDialog,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from layoutstudio.editor.panels.inspector import NumberField
from layoutstudio.editor.qt.widgets import note
from layoutstudio.engine.api import check_arrangeable, check_brief
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit, find_kit, working_kits
from layoutstudio.layout.listing import example, parse_listing
from layoutstudio.layout.model import Element, Layout

Answer, Icon = QMessageBox.StandardButton, QMessageBox.Icon
Result = TypeVar("Result")
AT_ONCE = 0.4  # seconds, within which work needs no progress window


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str, answers: QMessageBox.StandardButton) -> QMessageBox:
    """A message box whose text stays text, whatever a file's name or contents put in it."""
    box = QMessageBox(icon, "Layout Studio", text, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask(parent: QWidget, icon: QMessageBox.Icon, text: str, answers: QMessageBox.StandardButton = Answer.Ok) -> int:
    return _box(parent, icon, text, answers).exec()


def choose(parent: QWidget, icon: QMessageBox.Icon, text: str, answers: dict[QMessageBox.StandardButton, str]) -> int:
    """With buttons in words of our own. The first is the default."""
    box = _box(parent, icon, text, functools.reduce(operator.or_, answers))
    for answer, words in answers.items():
        box.button(answer).setText(words)
    box.setDefaultButton(next(iter(answers)))
    return box.exec()


def may_replace(parent: QWidget, path: Path) -> bool:
    """For a name that was changed after the file chooser, which only asked about it as typed."""
    question = f"{path.name} already exists. Replace it?"
    return not path.exists() or ask(parent, Icon.Warning, question, Answer.Yes | Answer.No) == Answer.Yes


def run_with_progress(parent: QWidget, text: str, work: Callable[[], Result]) -> Result:
    """Does long work on another thread, while the window keeps painting but takes no input."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        if not wait([future], AT_ONCE).done:
            progress = QProgressDialog(parent, maximum=0, modal=True, windowTitle="Layout Studio")
            progress.setLabel(note(text, ""))
            progress.setCancelButton(None)
            progress.show()
            while not wait([future], 0.02).done:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            progress.close()
            progress.deleteLater()
        return future.result()


def buttons(dialog: QDialog, verb: str, otherwise: str = "Cancel") -> QDialogButtonBox:
    buttons = QDialogButtonBox()
    buttons.addButton(otherwise, QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(
        False
    )  # or Tab would give it Enter
    buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


class NewDialog(QDialog):
    def __init__(self, parent: QWidget, kit: Kit) -> None:
        super().__init__(parent, windowTitle="New layout", minimumWidth=440)
        self.kits, self.presets, self._terms = QComboBox(), QListWidget(), note()
        self.size_fields = NumberField("Width", 0.01), NumberField("Height", 0.01)
        for known in working_kits():
            self.kits.addItem(known.title, known.name)
        form = QFormLayout(self, verticalSpacing=10)
        form.addRow("Kit", self.kits)
        form.addRow("Canvas", self.presets)
        form.addRow("Width", self.size_fields[0])
        form.addRow("Height", self.size_fields[1])
        form.addRow(self._terms)
        form.addRow(buttons(self, "Create"))
        self.kits.setCurrentIndex(self.kits.findData(kit.name))
        self.kits.currentIndexChanged.connect(self._show_kit)
        self.presets.currentRowChanged.connect(self._show_preset)
        self.presets.itemDoubleClicked.connect(self.accept)
        self._show_kit()

    def _show_kit(self) -> None:
        kit = find_kit(self.kits.currentData())
        self.presets.clear()
        self.presets.addItems([f"{p.name}  ({p.width:g} × {p.height:g} {kit.units})" for p in kit.presets])
        self.presets.setCurrentRow(0)
        self._terms.setText(kit.terms)

    def _show_preset(self, row: int) -> None:
        if row >= 0:
            preset = find_kit(self.kits.currentData()).presets[row]
            self.size_fields[0].setValue(preset.width)
            self.size_fields[1].setValue(preset.height)

    def chosen(self) -> Layout:
        return Layout(self.size_fields[0].value(), self.size_fields[1].value(), kit=self.kits.currentData())


class ArrangeDialog(QDialog):
    """Stays open until the list makes sense, so that nothing typed is lost."""

    def __init__(self, parent: QWidget, layout: Layout, kit: Kit, text: str) -> None:
        super().__init__(parent, windowTitle="Plan from a brief" if kit.tiles else "Arrange a list", minimumWidth=520)
        self._layout, self._kit, self.elements = layout, kit, list[Element]()
        self.text, self.problem = (
            QLineEdit(text, placeholderText=example(kit, layout.units), accessibleName="What is needed"),
            note(name="problem"),
        )
        self.text.selectAll()
        column = QVBoxLayout(self, spacing=8)
        column.addWidget(
            QLabel(
                "Which rooms must it have? Those that you leave out may be added."
                if kit.tiles
                else "What is needed? A size after a label is kept."
            )
        )
        column.addWidget(self.text)
        column.addWidget(self.problem)
        column.addWidget(note(f"Labels: {', '.join(kit.names)}"))
        column.addWidget(buttons(self, "Arrange"))

    def accept(self) -> None:
        try:
            if self._kit.tiles:
                check_brief(self._layout, self._kit, self.text.text())
            else:
                self.elements = parse_listing(self.text.text(), self._kit)
                check_arrangeable(self._layout, self._kit, self.elements)
        except LayoutError as error:
            self.problem.setText(error.sentence)
            self.adjustSize()
        else:
            super().accept()


class ShortcutSheet(QDialog):
    def __init__(self, parent: QWidget, groups: Iterable[tuple[str, list[tuple[str, str]]]]) -> None:
        super().__init__(parent, windowTitle="Keyboard shortcuts")
        self.tree = QTreeWidget(columnCount=2, headerHidden=True, frameShape=QTreeWidget.Shape.NoFrame)
        for title, rows in groups:
            group = QTreeWidgetItem(self.tree, [title])
            group.addChildren([QTreeWidgetItem(list(row)) for row in rows])
        self.tree.expandAll()
        self.tree.resizeColumnToContents(0)
        QVBoxLayout(self).addWidget(self.tree)
        self.tree.setAccessibleName("Shortcuts")
        self.resize(QSize(600, 620).boundedTo(parent.size()))
