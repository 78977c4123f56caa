"""The status bar: one line of hints, the device, and the zoom."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QStatusBar

from layoutstudio.editor.core.assistant import RUNNERS_UP, Assistant
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.tools.furniture import turnable_piece
from layoutstudio.editor.tools.obstacle import resizable_obstacle
from layoutstudio.editor.tools.tool import Tool
from layoutstudio.editor.tools.toolbox import Tools
from layoutstudio.engine.api import has_generator


class StatusBar(QStatusBar):
    """Says what the pointer and the keys do now, where the models run, and the zoom."""

    def __init__(self, tools: Tools, assistant: Assistant) -> None:
        super().__init__(sizeGripEnabled=False)
        self._tools, self._assistant = tools, assistant
        self.hint, self.device, self.zoom = (QLabel(textFormat=Qt.TextFormat.PlainText) for _ in range(3))
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.device.setMinimumWidth(self.fontMetrics().horizontalAdvance("CUDA  000 ms") + 24)
        self.device.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.addWidget(self.hint, 1)
        self.addPermanentWidget(self.device)
        self.addPermanentWidget(self.zoom)
        tools.changed.connect(self._refresh)
        assistant.changed.connect(self._refresh)

    def show_zoom(self, zoom: float) -> None:
        self.zoom.setText(f"{zoom:.0%}")

    def _refresh(self) -> None:
        designs = self._assistant.designs
        self.hint.setText(self._hint())
        if designs.device and not self._tools.document.in_gesture:
            took = f"  {designs.milliseconds:.0f} ms" if designs.milliseconds else ""
            self.device.setText(designs.device.name + took)
            self.device.setToolTip(f"The models run on: {designs.device.name}, since {designs.device.reason}.")

    def _labelling_hint(self) -> str:
        tools = self._tools
        if tools.tool == Tool.BOX:
            named = f" as {tools.label}" * bool(tools.label)
            return f"Click a block, or drag loosely around it, to mark it{named}. Ctrl turns snapping off"
        if tools.document.selection:
            return "A class's key relabels, K splits at the pointer, J merges, Del removes, Enter confirms the page"
        return "Enter confirms the page. Click a box to correct it, or a block to box it. R draws, Ctrl+R detects"

    def _hint(self) -> str:
        tools, assistant = self._tools, self._assistant
        presentation = presentation_of(tools.document.mode)
        if tools.typing:
            return "Type the words. Esc or a click elsewhere ends"
        if tools.document.in_gesture:
            return presentation.drag_hint
        if tools.tool == Tool.SCALE:
            return "Click both ends of a length that you know, type it, and press Enter"
        if tools.is_tracing:
            typing = (
                ", or type a length and Enter. Shift frees the angle"
                if presentation.has_walls
                else ". Shift keeps it square"
            )
            return f"Click the next corner{typing}. Enter closes, Backspace takes one back"
        if tools.tool == Tool.OUTLINE:
            return "Click the corners of the home's outline, or drag out a rectangle"
        if tools.tool == Tool.TEXT:
            return "Click to type a line, or drag out a width to wrap at"
        if tools.tool == Tool.POLYGON:
            return "Click the first corner"
        if tools.tool == Tool.OPENING:
            return f"Click a wall to put the {tools.label} in" + ", or press Tab to accept the ghosts" * bool(
                assistant.proposals
            )
        if tools.tool == Tool.PARTY_WALL:
            return "Click an outer wall to mark or unmark it as a party wall, or drag along a part of it. Esc ends"
        if tools.tool == Tool.OBSTACLE:
            return f"Click to place the {tools.label}, or drag out its size"
        if tools.tool == Tool.SPLIT:
            return "Click in a room to put a wall across it; Shift turns the wall"
        if tools.tool == Tool.COMPLETE:
            return "Drag out a region to fill, or click to complete everything"
        if tools.document.is_labelling and tools.tool != Tool.HAND and not assistant.has_ghosts:
            return self._labelling_hint()
        if tools.tool == Tool.BOX and tools.label:
            return f"Drag to draw the {tools.label}, or click to place it"
        labels = f"1 to {RUNNERS_UP} change the label" if assistant.label_choices else ""
        if assistant.steps.offer and not assistant.designs.on_canvas:
            return "Tab accepts the ghost, Shift+Tab one element, Esc dismisses" + (labels and f", {labels}")
        if assistant.proposals and assistant.designs.on_canvas:
            return "Tab accepts all, a click accepts one, Esc dismisses" + (labels and f", {labels}")
        if assistant.proposals and (labels or tools.tool == Tool.BOX):
            return "Point at a whole design to see it in place, and click to take it" + (labels and f". {labels}")
        if tools.tool == Tool.BOX:
            return "Drag on the canvas to draw a box, or drag in an element from the left"
        if tools.tool == Tool.HAND:
            return "Drag to pan"
        if labels:
            return labels
        if not has_generator(tools.document.kit):
            return "R draws a box, S finds similar designs, Shift+T transfers labels, ? lists all shortcuts"
        if tools.document.selected_openings:
            return "Drag it along the wall, X turns a door, Del removes it"
        if turnable_piece(tools.document):
            return "Drag it, Z or its knob turns it, Alt-drag copies, Del removes it"
        if resizable_obstacle(tools.document):
            return "Drag it or its sides, Alt-drag copies, arrows nudge, Del removes it"
        if presentation.idle_hint:
            return presentation.idle_hint
        if tools.document.selection:
            return "Arrows nudge, Alt-drag copies, F refines, D redoes this part, L guesses its label"
        return "R draws a box, T types, Ctrl+I adds a part by name, G suggests, / describes, ? lists all shortcuts"
