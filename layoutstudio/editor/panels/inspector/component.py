"""The section for a component's master or one of its instances."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

from layoutstudio.editor.core.document import Document
from layoutstudio.layout import components
from layoutstudio.layout.model import Element

from .section import InspectorSection


class ComponentSection(InspectorSection):
    """Renames a master. For an instance, it names the component and offers to go to it, reset or detach."""

    def __init__(self, document: Document, actions: Mapping[str, QAction]) -> None:
        super().__init__(document)
        self.title = QLabel(objectName="component", textFormat=Qt.TextFormat.PlainText, minimumWidth=1)
        self.name = QLineEdit(accessibleName="Component's name")
        self.buttons = {}
        for name, text in (("go to master", "Master"), ("reset overrides", "Reset"), ("detach", "Detach")):
            self.buttons[name] = QPushButton(text, objectName="plain-small", toolTip=actions[name].toolTip())
            self.buttons[name].setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.buttons[name].clicked.connect(actions[name].trigger)
        self.add_row(self.title, self.name, stretch=(0, 1))
        self._button_row = self.add_row(*self.buttons.values())
        self.name.editingFinished.connect(self._rename)
        self.name.returnPressed.connect(self.done)

    def applies(self, selected: Sequence[Element]) -> bool:
        is_master = len(selected) == 1 and selected[0].component is not None
        return is_master or (bool(selected) and all(element.instance for element in selected))

    def show_values(self, selected: Sequence[Element]) -> None:
        master = selected[0].component
        self.name.setVisible(master is not None)
        self._button_row.setVisible(master is None)
        if master is not None:
            self.title.setText("Component")
            self.name.setText(master)
        else:
            names = {element.instance.component for element in selected if element.instance}
            lost = not names <= components.masters(self.document.layouts).keys()
            title = f"Instance of {min(names)[:40]}" if len(names) == 1 else "Instances"
            self.title.setText(f"{min(names)[:14]}: master deleted" if lost else title)
            self.buttons["go to master"].setEnabled(not lost and len(names) == 1)
            self.buttons["reset overrides"].setEnabled(not lost)
        self.setEnabled(any(not element.locked for element in selected))

    def _rename(self) -> None:
        document = self.document
        if self.name.isModified() and document.selected and (old := document.selected[0].component) is not None:
            self.name.setModified(False)
            new = self.name.text()
            self.attempt(
                lambda: document.edit_pages("Rename component", components.rename_component(document.layouts, old, new))
            )
