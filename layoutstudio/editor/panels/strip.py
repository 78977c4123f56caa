"""The strip beside the canvas: whole designs as thumbnails, and what can be done with the ghosts."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QFrame, QLabel, QSizePolicy, QSlider, QWidget

from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt.widgets import UNLIMITED, button, note, row
from layoutstudio.engine.api import KINDS_WITH_COUNT, KINDS_WITH_VARIANTS, Proposal, RequestKind, has_generator

from .proposal_list import LARGEST, ProposalList

LEAST_ROOM, MOST_ROOM = 112, 330  # the height of the thumbnails under the inspector
NOTE_HEIGHT = 64  # without thumbnails, the inspector has the room
ROW_HEIGHT = LARGEST.height() + 30
SLIM_HEIGHT = 44  # over a picture, which needs the room. The strip never hides, or the canvas would jump
ACROSS, DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
EMPTY_NOTES = {
    RequestKind.REFINE: "Nothing to clean up at this strength.",
    RequestKind.LABEL: "There are no bare boxes to label. Select a single element to see other labels for it.",
    RequestKind.TRANSFER: "Every box is locked or has a label set by hand.",
    RequestKind.OPENINGS: "No door or window is lacking, or the rooms share no wall that is long enough for one.",
    RequestKind.FURNISH: "No furniture is lacking, or none fits. Select rooms to furnish them afresh.",
    RequestKind.LOOKALIKE: "No plan in the library fits around these rooms.",
}


class Strip(QFrame):
    """Shows the proposals. It stands under the inspector, or as a row under a plan or a labelled picture."""

    turned = Signal()  # from a column into a row, or back

    def __init__(self, document: Document, assistant: Assistant, actions: Mapping[str, QAction]) -> None:
        super().__init__(objectName="strip")
        self._document, self._assistant = document, assistant
        self.is_column, self._shown = False, tuple[object, ...]()
        self.thumbnails = ProposalList(document, assistant)
        self._title = QLabel("Whole designs", objectName="section")
        self._note = note()
        self._note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._more = button(actions["more proposals"], "tight")
        self._header, self._room = row(self._title, self._more), LEAST_ROOM

        self.strength = QSlider(Qt.Orientation.Horizontal, maximum=100, pageStep=10, accessibleName="Strength")
        self.strength.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.strength.setMinimumWidth(90)
        self.strength.valueChanged.connect(lambda value: assistant.refine(value / 100))
        self._strength_row = row(QLabel("Strength", objectName="muted"), self.strength)
        self._count = QLabel(objectName="muted", alignment=Qt.AlignmentFlag.AlignCenter)
        icon_only = Qt.ToolButtonStyle.ToolButtonIconOnly
        self._fewer, self._denser = (button(actions[n], style=icon_only) for n in ("fewer elements", "more elements"))
        self.replacing = QCheckBox("Replace set labels", focusPolicy=Qt.FocusPolicy.NoFocus)
        self.replacing.setToolTip("Also replace the labels that were set by hand")
        self.replacing.clicked.connect(assistant.set_replacing)
        answers = button(actions["dismiss"]), button(actions["accept"], "primary")
        for answer in answers:
            answer.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._answers = row(*answers)

        self._controls = QWidget()
        self._control_box = QBoxLayout(DOWN, self._controls)
        self._control_box.setContentsMargins(0, 0, 0, 0)
        self._control_box.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        for widget in (self._strength_row, self.replacing, row(self._fewer, self._count, self._denser), self._answers):
            self._control_box.addWidget(widget)
        self._box = QBoxLayout(ACROSS, self)
        for part in (self._header, self.thumbnails, self._note, self._controls):
            self._box.addWidget(part, part in (self.thumbnails, self._note))
        assistant.changed.connect(self._refresh)
        document.changed.connect(self._document_changed)
        self._document_changed(Change.LOADED)

    def set_room(self, height: int) -> None:
        """How high the thumbnails may be under the inspector."""
        self._room = min(max(height, LEAST_ROOM), MOST_ROOM)
        self._refresh()

    def _document_changed(self, change: Change) -> None:
        if change == Change.LOADED:
            self._mode = self._document.mode
            self._refresh()

    def _refresh(self) -> None:
        assistant, document = self._assistant, self._document
        if self._mode is not document.mode:
            return  # a new shape would resize the canvas, which has not heard of the new page yet
        designs, kind = assistant.designs, assistant.request.kind if assistant.request else None
        if not document.in_gesture:
            self._shape(kind)
            self._show_controls(kind)
            is_idle = kind is None and (document.is_labelling or (self.is_column and not assistant.live))
            self.setVisible(not is_idle)
        pictured = bool(designs.proposals) and self.maximumHeight() > SLIM_HEIGHT
        if not document.in_gesture or (pictured and self.thumbnails.isHidden()):
            self.thumbnails.setVisible(pictured)
            self._note.setVisible(not pictured)
            self._note.setText("" if designs.proposals else self._empty_note(kind))
        self.thumbnails.refresh()

    def _shape(self, kind: RequestKind | None) -> None:
        document = self._document
        is_column = not document.is_labelling and not presentation_of(document.mode).has_walls
        slim = document.is_labelling and kind not in KINDS_WITH_VARIANTS
        if self._shown == (is_column, slim, self._room):
            return
        self._shown, self.is_column = (is_column, slim, self._room), is_column
        height = SLIM_HEIGHT if slim else ROW_HEIGHT
        self.setMinimumHeight(0 if is_column else height)
        self.setMaximumHeight(UNLIMITED if is_column else height)
        for part, room in ((self.thumbnails, self._room), (self._note, NOTE_HEIGHT)):
            part.setMinimumHeight(room if is_column else 0)
            part.setMaximumHeight(room if is_column else UNLIMITED)
        self._box.setDirection(DOWN if is_column else ACROSS)
        self._box.setSpacing(2 if is_column else 10)
        self._box.setContentsMargins(*((8, 4, 6, 4) if is_column else (8, 6, 12, 2)))
        self._box.removeWidget(self._header)
        self._box.insertWidget(0 if is_column else 2, self._header)
        self._control_box.setDirection(ACROSS if slim else DOWN)
        self._header.setMinimumHeight(24)
        self._title.setVisible(is_column)
        self.thumbnails.setWrapping(is_column)
        never, as_needed = Qt.ScrollBarPolicy.ScrollBarAlwaysOff, Qt.ScrollBarPolicy.ScrollBarAsNeeded
        self.thumbnails.setHorizontalScrollBarPolicy(never if is_column else as_needed)
        self.thumbnails.setVerticalScrollBarPolicy(as_needed if is_column else never)
        self.turned.emit()

    def _show_controls(self, kind: RequestKind | None) -> None:
        assistant, designs = self._assistant, self._assistant.designs
        proposal = designs.visible(designs.index) if designs.on_canvas else Proposal()
        self._title.setText("Whole designs" if kind is None or kind in KINDS_WITH_VARIANTS else "Proposal")
        self._more.setVisible(bool(designs.proposals) and kind in KINDS_WITH_VARIANTS)
        self._controls.setVisible(bool(proposal) or kind in (RequestKind.REFINE, RequestKind.TRANSFER))
        self.replacing.setVisible(kind == RequestKind.TRANSFER)
        self.replacing.setChecked(bool(assistant.request and assistant.request.replacing))
        self._strength_row.setVisible(kind == RequestKind.REFINE)
        for step in (self._fewer, self._denser):
            step.setVisible(kind in KINDS_WITH_COUNT)
        count = sum(not element.is_group for element in proposal.elements)
        fixtures = (len(proposal.furniture), "piece") if proposal.furniture else (len(proposal.openings), "opening")
        count, noun = (count, self._document.mode.noun) if count else fixtures
        outcome = " would move" if kind == RequestKind.REFINE else " instead" * bool(proposal.replaces)
        self._count.setText(f"{count} {noun}{'s' * (count != 1)}{outcome}" * bool(proposal))
        with QSignalBlocker(self.strength):
            self.strength.setValue(round(assistant.strength * 100))

    def _empty_note(self, kind: RequestKind | None) -> str:
        if kind and self._assistant.designs.is_thinking:
            return "Thinking…"
        if kind in EMPTY_NOTES:
            return EMPTY_NOTES[kind]
        if not has_generator(self._document.kit):
            return "This kit has no generator. Right-click to find similar designs or to transfer labels."
        if kind:
            return presentation_of(self._document.mode).full_note
        if self._assistant.live:
            return "Proposals appear here as you draw. Press G to ask for some now."
        return "Live suggestions are off. Press G to ask for some."
