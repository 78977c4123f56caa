"""The Suggest and Library menus, and the keys that choose a guessed label."""

from collections.abc import Callable
from functools import partial

from layoutstudio.editor.app.library import LibraryCommands
from layoutstudio.editor.core.assistant import RUNNERS_UP, Assistant
from layoutstudio.editor.qt.preferences import Preferences

from .action import GAP, Action, Rows, When

GHOSTS_IN_DRAG = "ghosts in drag"  # its key in the preferences


def suggest_menu(
    assistant: Assistant, arrange_list: Callable[[], None], describe: Callable[[], None], preferences: Preferences
) -> Rows:
    def toggle_ghosts() -> None:
        assistant.dismiss_all()
        assistant.designs.ghosts_in_drag = not assistant.designs.ghosts_in_drag
        preferences.set(GHOSTS_IN_DRAG, assistant.designs.ghosts_in_drag)

    return [
        Action("generate", "Complete the Layout", assistant.complete, ("G",), When.GENERATOR, icon="creation", short="Suggest"),
        Action("arrange", "Arrange a List or Brief…", arrange_list, ("A",), When.GENERATOR, icon="format-list-bulleted", short="Arrange"),
        Action("describe", "Describe a Layout", describe, ("/",)),
        Action("rearrange", "Rearrange, Keeping Sizes", lambda: assistant.rearrange(True), ("Shift+R",), (When.ELEMENTS, When.GENERATOR)),
        Action("rearrange freely", "Rearrange and Resize", lambda: assistant.rearrange(False), ("Ctrl+Shift+A",), (When.ELEMENTS, When.GENERATOR)),
        Action("refine", "Refine", assistant.refine, ("F",), (When.ELEMENTS, When.GENERATOR), "auto-fix", "Refine"),
        Action("redo part", "Redo This Part", assistant.redo_selection, ("D",), (When.MOVABLE, When.GENERATOR), "dice-5-outline"),
        Action("guess label", "Guess Labels", assistant.guess_labels, ("L",), (When.ELEMENTS, When.GENERATOR)),
        Action("openings", "Add Doors and Windows", assistant.add_openings, ("Shift+W",), (When.PLAN, When.ELEMENTS)),
        Action("furnish", "Furnish", assistant.furnish, ("Shift+F",), (When.PLAN, When.ELEMENTS), "sofa-outline", "Furnish"),
        GAP,
        Action("accept", "Accept All", assistant.accept, ("Tab",), When.GHOSTS, short="Accept (Tab)", on_canvas=True),
        Action("accept one", "Accept One", assistant.accept_first, ("Shift+Tab",), When.GHOSTS, on_canvas=True),
        Action("dismiss", "Dismiss", assistant.dismiss, when=When.ASKED, short="Dismiss (Esc)"),
        Action("next", "Next Proposal", lambda: assistant.step_through(1), (".",), When.VARIED),
        Action("previous", "Previous Proposal", lambda: assistant.step_through(-1), (",",), When.VARIED),
        Action("more proposals", "More Proposals", assistant.more_proposals, ("M",), When.VARIED, "dots-horizontal", "More"),
        Action("more elements", "More Elements", lambda: assistant.change_count(1), ("+", "="), When.INVENTED, "plus"),
        Action("fewer elements", "Fewer Elements", lambda: assistant.change_count(-1), ("-",), When.INVENTED, "minus"),
        GAP,
        Action("live", "Live Suggestions", lambda: assistant.set_live(not assistant.live), ("Shift+G",), When.GENERATOR, icon="lightning-bolt-outline", short="Live", checked=lambda: assistant.live),
        Action("ghosts in drag", "Whole Designs as Ghosts While Drawing", toggle_ghosts, when=When.ARTBOARD, checked=lambda: assistant.designs.ghosts_in_drag),
    ]  # fmt: skip


def library_menu(library: LibraryCommands, assistant: Assistant) -> Rows:
    return [
        Action("similar", "Find Similar", library.find_similar, ("S",), icon="image-search-outline", short="Find similar"),
        Action("lookalikes", "Plans with an Outline Like Mine", library.fit_lookalikes, ("Shift+S",), When.PLAN),
        Action("open result", "Open the Chosen Design", library.open_result, when=When.RESULT, short="Open"),
        Action("borrow", "Borrow from It", library.borrow, ("B",), When.RESULT, short="Borrow"),
        Action("transfer", "Transfer Its Labels", lambda: library.use_result(assistant.transfer_labels), ("Shift+B",), When.RESULT, short="Take labels"),
        GAP,
        Action("transfer from file", "Transfer Labels from a File…", library.transfer_from_file, ("Shift+T",), When.ELEMENTS),
        Action("transfer from page", "Transfer Labels from the Page Before", library.transfer_from_previous, ("Shift+P",), (When.ELEMENTS, When.PAGES)),
        GAP,
        Action("patterns", "Browse the Patterns", library.patterns_wanted.emit, ("Ctrl+Shift+I",), When.SCREEN),
        Action("save pattern", "Save as Pattern…", library.save_pattern, when=(When.SCREEN, When.SELECTION), short="Save selection…"),
        Action("add to library", "Add This Design to the Library", lambda: library.show().add_design(), when=When.ELEMENTS),
        Action("library", "Browse the Library…", library.show, ("Ctrl+L",)),
        GAP,
        Action("train", "Train a Kit…", lambda: library.trainer.show(), when=When.ALWAYS),
    ]  # fmt: skip


def label_keys(assistant: Assistant) -> Rows:
    return [
        Action(f"label {rank}", f"Take Label {rank}", partial(assistant.choose_label, rank - 1), (str(rank),), (When.CHOICES, When.DESIGNING))
        for rank in range(1, RUNNERS_UP + 1)
    ]  # fmt: skip
