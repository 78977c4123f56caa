"""The section that says what is selected: its label and name, or the page's name."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit

from layoutstudio.editor.core.document import Document
from layoutstudio.formats.native.roundtrip import IMPORTED
from layoutstudio.layout import edits, links
from layoutstudio.layout.model import Element

from .controls import MIXED, IconButton
from .section import InspectorSection


class IdentitySection(InspectorSection):
    """Names the selection, and sets its label, name and lock. With nothing selected it names the page."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.summary = QLabel(objectName="section", textFormat=Qt.TextFormat.PlainText, minimumWidth=1)
        self.locked = IconButton("lock-open-variant-outline", "Locked", checkable=True)
        self.locked.setObjectName("tight")
        self.label = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, accessibleName="Label")
        self.label.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.name = QLineEdit(accessibleName="Name", toolTip="Name (F2)")
        self.label.setToolTip("Label (E)")
        self._typed_label = self.label.lineEdit() or QLineEdit()
        self.add_row(self.summary, self.locked, stretch=(1, 0)).setMinimumHeight(22)
        self.add_row(self.label, self.name)

        self.label.textActivated.connect(self._set_label)
        self.label.activated.connect(self.done)
        self._typed_label.editingFinished.connect(self._set_typed_label)
        self.name.editingFinished.connect(self._set_name)
        for typed in (self._typed_label, self.name):
            typed.returnPressed.connect(self.done)
        self.locked.clicked.connect(self._set_locked)

    def show_kit(self) -> None:
        self.label.clear()
        document = self.document
        own = document.classes if document.is_labelling else ()
        self.label.addItems(list(dict.fromkeys([*own, *document.kit.names, *document.foreign_labels])))

    def show_values(self, selected: Sequence[Element]) -> None:
        document = self.document
        editable = any(not element.locked for element in selected)
        self.summary.setText(self._title(selected))
        names = {e.name for e in selected} or {"" if document.selection else links.page_name(document.layout) or ""}
        labels = {element.label or "" for element in selected}
        for typed, values, blank in ((self._typed_label, labels, "Label"), (self.name, names, "Name")):
            if not (typed.isModified() and typed.hasFocus()):
                typed.setText(min(values) if len(values) == 1 else "")
                typed.setCursorPosition(0)
                typed.setPlaceholderText(MIXED if len(values) > 1 else blank)
        if not self._typed_label.isModified():
            with QSignalBlocker(self.label):
                text = self._typed_label.text()
                self.label.setCurrentIndex(self.label.findText(text))
                self._typed_label.setText(text)
        self.label.setVisible(any(not element.is_group for element in selected))
        self.label.setEnabled(editable)
        self.name.setEnabled(editable or not (document.selection or IMPORTED in document.layout.extra))
        self.locked.setVisible(bool(selected))
        self.locked.setChecked(bool(selected) and not editable)
        self.locked.show_icon("lock-open-variant-outline" if editable else "lock")

    def _title(self, selected: Sequence[Element]) -> str:
        document = self.document
        if len(selected) > 1:
            return f"{len(selected):,} {document.mode.noun}s"
        if one := next(iter(selected or document.selected_fixtures), None):
            return ("stack" if one.stack and one.is_group else one.label or "box")[:40].capitalize()
        return "Page" if document.mode.real_lengths else f"Page, in {document.units}"

    def discard_typing(self) -> None:
        for typed in (self._typed_label, self.name):
            typed.setModified(False)

    def start_renaming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def start_relabelling(self) -> None:
        self.label.setFocus()
        self._typed_label.selectAll()

    def _set_label(self, text: str) -> None:
        document = self.document
        self._typed_label.setModified(False)
        self.edit("Relabel", lambda: edits.relabel(document.layout, document.selection, text.strip() or None))

    def _set_typed_label(self) -> None:
        if self._typed_label.isModified():
            self._set_label(self.label.currentText())

    def _set_name(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            document, name = self.document, self.name.text().strip()
            if document.selection:
                self.edit("Rename", lambda: edits.rename(document.layout, document.selection, name))
            else:
                self.attempt(lambda: self._name_page(name))

    def _name_page(self, name: str) -> None:
        """The links to the page follow. Only a page that none leads to may lose its name."""
        document, old = self.document, links.page_name(self.document.layout)
        pages = document.layouts
        if name or (old and any(element.link == old for page in pages for element in page.elements)):
            document.edit_pages("Name page", links.rename_page(pages, document.file.index, name))
        else:
            extra = {key: value for key, value in document.layout.extra.items() if key != "id"}
            document.edit("Name page", replace(document.layout, extra=extra))

    def _set_locked(self, locked: bool) -> None:
        document = self.document
        self.edit("Lock" if locked else "Unlock", lambda: edits.lock(document.layout, document.selection, locked))
