"""The section for a part's options, its icon and its picture."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QPushButton

from layoutstudio.drawing.pictures import load_picture
from layoutstudio.editor.core.document import Document
from layoutstudio.editor.qt.file_patterns import PICTURE_PATTERNS
from layoutstudio.editor.qt.part_icon import part_icon
from layoutstudio.editor.qt.widgets import plain, tooltip
from layoutstudio.layout.model import Element
from layoutstudio.layout.parts.catalog import Part, part_of, variant_of
from layoutstudio.layout.parts.edits import set_fields, set_options
from layoutstudio.layout.parts.splitting import split_items, split_table, split_title
from layoutstudio.layout.properties import Options

from .controls import MIXED, Choice, IconButton, LabelledNumber, Toggle
from .icon_picker import IconPicker
from .section import InspectorSection, common

WITH_ICON = {"button", "link", "badge", "input", "select", "row", "navbar"}  # besides the parts that show one alone
MOST_ITEMS = 100


def _item_titles(element: Element, part: Part) -> list[str]:
    """The things in a part of which one may be selected."""
    text = element.text or ""
    if part.name == "calendar":
        return [f"Day {day}" for day in range(1, 32)]
    if part.form == "table":
        return [row[0] if row else "" for row in split_table(text)[1:]]
    return [
        item.text or item.icon or "" for item in split_items(split_title(text)[1] if part.form == "titled" else text)
    ]


class PartSection(InspectorSection):
    """Shows only the options that all the selected parts have."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.variant, self.item = Choice("Style"), Choice("Selected item")
        self.checked, self.disabled = Toggle("On"), Toggle("Disabled")
        self.value = LabelledNumber("Value, in percent", "%", 0, 100)
        self.icon, self.picture = (
            QPushButton(objectName="field", accessibleName=name, focusPolicy=Qt.FocusPolicy.TabFocus, minimumWidth=40)
            for name in ("Icon", "Picture")
        )
        self.no_icon, self.no_picture = (
            IconButton("close", "Remove the icon"),
            IconButton("close", "Remove the picture"),
        )
        self._rows = {
            "variant": self.add_row(self.variant, caption="Style"),
            "selected": self.add_row(self.item, caption="Current"),
            "value": self.add_row(self.value, caption="Value"),
            "icon": self.add_row(self.icon, self.no_icon, caption="Icon", stretch=(1, 0)),
            "picture": self.add_row(self.picture, self.no_picture, caption="Picture", stretch=(1, 0)),
        }
        self._states = self.add_row(self.checked, self.disabled, caption="State", stretch=(0, 1))
        self.variant.chosen.connect(lambda variant: self._set("Change style", variant=variant))
        self.item.chosen.connect(lambda place: self._set("Select item", selected=place))
        self.checked.clicked.connect(lambda on: self._set("Switch on" if on else "Switch off", checked=on))
        self.disabled.clicked.connect(lambda off: self._set("Disable" if off else "Enable", disabled=off or None))
        self.value.valueChanged.connect(lambda percent: self._set("Change value", value=percent / 100))
        self.icon.clicked.connect(self.pick_icon)
        self.no_icon.clicked.connect(lambda: self._set_icon(None))
        self.picture.clicked.connect(self._choose_picture)
        self.no_picture.clicked.connect(lambda: self._set("Remove picture", picture=None))

    def _shared(self, selected: Sequence[Element]) -> set[str]:
        def abilities(part: Part, has_icon: bool) -> set[str]:
            with_icon = has_icon or part.icon == "alone" or (part.name in WITH_ICON and not part.scaled)
            return {*part.options, *["variant"] * bool(part.variants), *["icon"] * with_icon}

        if not selected or not self.is_wireframe or any(element.is_group for element in selected):
            return set()
        kinds = {(part_of(element, self.document.kit), bool(element.icon)) for element in selected}
        shared = set.intersection(*(abilities(*kind) for kind in kinds))
        shared -= {"variant"} if len({part for part, _ in kinds}) > 1 else set()
        return shared - {"selected"} if len(selected) > 1 else shared

    def applies(self, selected: Sequence[Element]) -> bool:
        return bool(self._shared(selected))

    def show_values(self, selected: Sequence[Element]) -> None:
        shared, part = self._shared(selected), part_of(selected[0], self.document.kit)
        options = {element.options or Options() for element in selected}
        for name, row in self._rows.items():
            row.setVisible(name in shared)
        self._states.setVisible(bool(shared & {"checked", "disabled"}))
        self.checked.setVisible("checked" in shared)
        self.checked.setText("On" if part.name == "switch" else "Ticked")
        self.checked.setChecked(all(each.checked for each in options))
        self.disabled.setChecked(all(each.disabled for each in options))
        variant = common(variant_of(element, part) for element in selected)
        self.variant.show_value([(each.capitalize(), each) for each in part.variants], variant)
        if "selected" in shared:
            titles = _item_titles(selected[0], part)[:MOST_ITEMS]
            choices = [("Default", None), *((title[:40], place) for place, title in enumerate(titles))]
            self.item.show_value(choices, common(each.selected for each in options))
        value = common(each.value for each in options)
        self.value.show_value(None if value is None else 100 * value)
        self.value.lineEdit().setPlaceholderText(MIXED if len(options) > 1 else "Default")
        if "icon" in shared:
            self._show_icon({element.icon for element in selected})
        if "picture" in shared:
            self._show_picture({each.picture for each in options})
        self.setEnabled(any(not element.locked for element in selected))

    def _show_icon(self, names: set[str | None]) -> None:
        name = common(names)
        self.icon.setIcon(part_icon(name))
        found = not self.icon.icon().isNull()
        text = MIXED if len(names) > 1 else "Choose…" if not name else name[:40] if found else f"{name[:20]} (unknown)"
        self.icon.setText(plain(text))
        self.no_icon.setVisible(any(names))

    def _show_picture(self, paths: set[str | None]) -> None:
        path = common(paths)
        lost = "Missing: " * bool(path and not load_picture(path))
        self.picture.setText(MIXED if len(paths) > 1 else plain(lost + Path(path).name[:60]) if path else "Choose…")
        self.picture.setToolTip(tooltip(path) if path else "")
        self.no_picture.setVisible(any(paths))

    def _set(self, name: str, **options: Any) -> None:
        self.edit(name, lambda: set_options(self.document.layout, self.document.selection, **options))

    def pick_icon(self) -> None:
        picker = IconPicker(self.icon)
        picker.picked.connect(self._set_icon)
        picker.show()

    def _set_icon(self, name: str | None) -> None:
        document = self.document
        self.edit("Change icon", lambda: set_fields(document.layout, document.selection, document.kit, icon=name))

    def _choose_picture(self) -> None:
        if not (name := QFileDialog.getOpenFileName(self, "Picture", "", PICTURE_PATTERNS)[0]):
            return
        if load_picture(str(Path(name).resolve())):
            self._set("Place picture", picture=str(Path(name).resolve()))
        else:
            self.refused.emit(f"{Path(name).name} is no picture that can be read.")
