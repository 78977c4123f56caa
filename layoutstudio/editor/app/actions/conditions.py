"""Works out which of the conditions that actions wait for hold now."""

from layoutstudio.editor.app.files import Files
from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.tools.toolbox import Tools
from layoutstudio.engine.api import KINDS_WITH_COUNT, KINDS_WITH_VARIANTS, has_generator
from layoutstudio.layout.model import Review
from layoutstudio.layout.review import state_of

from .action import When


def conditions(files: Files, tools: Tools, assistant: Assistant, finder: Finder) -> dict[When, bool]:
    document = tools.document
    movable, ghosts = sum(bool(e.box) and not e.locked for e in document.selected), bool(assistant.proposals)
    is_open = bool(files.all)
    kind = assistant.request.kind if assistant.request else None
    return {
        When.ALWAYS: True,
        When.OPEN: is_open,
        When.TABS: len(files.all) > 1,
        When.PAGES: len(document.file.pages) > 1,
        When.PLAN: is_open and presentation_of(document.mode).has_walls,
        When.ARTBOARD: is_open and document.mode.has_artboard(document.layout),
        When.SCREEN: is_open and bool(document.kit.viewports) and not document.is_labelling,
        When.LABELLING: is_open and document.is_labelling,
        When.DESIGNING: is_open and not document.is_labelling,
        When.CONFIRMED: state_of(document.layout) == Review.CONFIRMED,
        When.DETECTING: assistant.detector.batch is not None,
        When.GENERATOR: is_open and has_generator(document.kit),
        When.UNDERLAY: document.layout.underlay is not None,
        When.OUTLINE: document.layout.outline is not None,
        When.TWO: movable >= 2,
        When.UNDO: document.file.to_undo is not None or tools.is_tracing,
        When.REDO: document.file.to_redo is not None,
        When.ELEMENTS: bool(document.layout.elements),
        When.SELECTION: bool(document.selection),
        When.MOVABLE: movable > 0,
        When.THREE: movable >= 3,
        When.STACK: any(e.stack for e in document.selected),
        When.INSTANCE: any(e.instance for e in document.selected),
        When.COMPONENT: any(e.instance or e.component is not None for e in document.selected),
        When.ASKED: kind is not None or assistant.has_ghosts,
        When.GHOSTS: assistant.has_ghosts or assistant.hovered is not None,
        When.VARIED: ghosts and kind in KINDS_WITH_VARIANTS,
        When.INVENTED: kind in KINDS_WITH_COUNT,
        When.RESULT: finder.chosen is not None,
        When.CHOICES: assistant.label_choices is not None,
    }
