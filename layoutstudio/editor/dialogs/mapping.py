"""The dialog that chooses a file's kit, and says which of the kit's labels each foreign one means."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QScrollArea, QVBoxLayout, QWidget

from layoutstudio.editor.core.modes import mode_for
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt.widgets import dialog_buttons, note
from layoutstudio.layout.kit import Kit, find_kit, working_kits
from layoutstudio.layout.mapping import foreign_labels, mapped, suggestion
from layoutstudio.layout.model import Element, Layout

MOST_ROWS = 60
KEEP = "Keep it as it is"


class MappingDialog(QDialog):
    """Asks for a file's kit, and for the meaning of each label that the kit lacks."""

    def __init__(self, parent: QWidget, layouts: Sequence[Layout], kit: Kit, is_set: bool = False) -> None:
        """A labelled set is saved back over its files, so none of its classes is renamed unless the user says so."""
        super().__init__(parent, windowTitle="Kit and labels", minimumWidth=460)
        self._layouts, self._is_set, self.choices = layouts, is_set, dict[str, QComboBox]()
        self.kits, self._note = QComboBox(accessibleName="Kit"), note()
        for known in working_kits():
            self.kits.addItem(known.title, known.name)
        self.kits.setCurrentIndex(self.kits.findData(kit.name))
        self._rows = QScrollArea(widgetResizable=True, frameShape=QScrollArea.Shape.NoFrame)
        column = QVBoxLayout(self, spacing=8)
        column.addWidget(note("What kind of design is this?", ""))
        for widget in (self.kits, self._note, self._rows, dialog_buttons(self, "Apply", "Leave as It Is")):
            column.addWidget(widget)
        self.kits.currentIndexChanged.connect(self._list_labels)
        self._list_labels()

    def _list_labels(self) -> None:
        kit, rows = find_kit(self.kits.currentData()), QWidget()
        foreign, form = foreign_labels(self._layouts, kit), QFormLayout(rows)
        form.setContentsMargins(0, 0, 6, 0)
        self.choices = {}
        for label in foreign[:MOST_ROWS]:
            choice = self.choices[label] = QComboBox(accessibleName=f"Meaning of {label}")
            choice.addItems([KEEP, *kit.names])
            choice.setCurrentText(KEEP if self._is_set else suggestion(label, kit) or KEEP)
            form.addRow(note(label[:40], ""), choice)
        more = f" These are the {MOST_ROWS} commonest of {len(foreign):,}." * (len(foreign) > MOST_ROWS)
        known = (
            "The kit lacks these labels. Those that you keep work too: the models take them for what they look like."
        )
        more += " Renaming one changes its class throughout the set." * self._is_set
        self._note.setText(known + more if foreign else "")
        self._rows.setWidget(rows)
        self._rows.setVisible(bool(foreign))
        self._rows.setMinimumHeight(min(rows.sizeHint().height(), 340))

    def change(self) -> Callable[[Layout], Layout]:
        kit = find_kit(self.kits.currentData())
        mapping = {label: choice.currentText() for label, choice in self.choices.items() if choice.currentIndex()}

        keeps_names = presentation_of(mode_for(kit)).keeps_foreign_names

        def named(room: Element) -> Element:
            return replace(room, name=room.name or room.label or "") if room.label in mapping else room

        # "BED 2" becomes a bedroom, and is still called what its architect called it.
        return lambda layout: mapped(
            layout.with_elements(map(named, layout.elements)) if keeps_names else layout,
            kit,
            mapping,
            keeps_spelling=self._is_set,
        )
