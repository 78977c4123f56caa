"""Export: to any format that can be written, with the questions that some of them need."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from layoutstudio import formats
from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.dialogs.sheet import SheetContents, SheetDialog
from layoutstudio.editor.qt import messages
from layoutstudio.editor.qt.messages import Answer, Icon
from layoutstudio.engine.api import RequestKind
from layoutstudio.formats.native.dataset import with_dataset
from layoutstudio.formats.table import NATIVE
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout
from layoutstudio.layout.review import is_unfinished
from layoutstudio.layout.units import is_imperial, parse_length

OPTIONS_A_SHEET = 4
FILTERS = {
    f"{known.title} ({' '.join(f'*{suffix}' for suffix in known.suffixes)})": known
    for known in sorted(formats.FORMATS, key=lambda known: known.saves_back)
    if known.writable
}


class Exports:
    """Asks where and in which format to export the open file, and writes it."""

    def __init__(self, window: QWidget, document: Document, assistant: Assistant) -> None:
        self._assistant = assistant
        self._window, self._document, self._filter = window, document, ""

    def export(self, folder: Path) -> str:
        """Gives what there is to say about it."""
        document = self._document
        usual = "coco" if document.is_labelling else presentation_of(document.mode).export_format
        usual = "pdf" if document.artboards else usual  # which holds all pages, with their links
        offered = self._filter or next(text for text, known in FILTERS.items() if known.name == usual)
        suggested = str(folder / (formats.bare_name(document.file.name) + (suffix := FILTERS[offered].suffixes[0])))
        filters = sorted(FILTERS, key=lambda text: document.is_labelling and not FILTERS[text].labelling)
        name, chosen = QFileDialog.getSaveFileName(self._window, "Export", suggested, ";;".join(filters), offered)
        if not name:
            return ""
        self._filter, picked_name = chosen or offered, name
        if self._filter != offered:  # not every system's chooser changes the suffix along with the filter
            name = name.removesuffix(suffix)
        path, format = Path(name), _named_by(name, FILTERS[self._filter])
        layouts = document.file.outgoing(document.file.pages)
        if (unconfirmed := self._takes_unconfirmed(layouts, format, path)) is None:
            return ""
        is_set = format.labelling and document.is_labelling  # of which nobody wants one page
        if format.single and len(layouts) > 1 and not is_set:
            choices = {Answer.SaveAll: "All, into a Folder", Answer.Save: "This Page", Answer.Cancel: "Cancel"}
            answer = messages.choose(self._window, Icon.Question, f"{format.title} holds one page a file.", choices)
            if answer == Answer.Cancel:
                return ""
            layouts = layouts if answer == Answer.SaveAll else document.file.outgoing([document.file.page])
            unconfirmed = unconfirmed or answer == Answer.Save  # this very page was asked for
        if format.single and len(layouts) > 1:
            path = path.with_name(formats.bare_name(path.name).replace(".", "-"))  # a folder has no suffix
        elif not name.lower().endswith(format.suffixes):
            path = Path(name + format.suffixes[0])
        if path != Path(picked_name) and not messages.may_replace(self._window, path):
            return ""
        if is_set:  # in the order of their keys
            layouts = [with_dataset(layout, {"classes": list(document.classes)}) for layout in layouts]
        elif format.labelling and not document.foreign_labels:  # so that every batch numbers its classes alike
            layouts = [with_dataset(layout, {"classes": list(document.kit.names)}) for layout in layouts]
        scale = metres = sheet = None
        if format.name == "pdf" and presentation_of(document.mode).has_walls:
            dialog = SheetDialog(self._window, self._sheet_contents(layouts), path.stem, is_imperial(document.units))
            if not dialog.exec():
                return ""
            layouts, scale, sheet = dialog.chosen()

        def save() -> list[str]:
            return formats.export_layouts(path, layouts, format, scale, metres, unconfirmed, sheet)

        try:
            try:
                notes = messages.run_with_progress(self._window, f"Writing {path.name}…", save)
            except formats.NeedsScale:
                question = "A drawing has real sizes. How long is one pixel?"
                typed, sure = QInputDialog.getText(self._window, "Export", question, text="1 mm")
                if not sure:
                    return ""
                metres = parse_length(typed, "m")
                notes = save()
        except LayoutError as error:
            messages.ask(self._window, Icon.Critical, str(error))
            return ""
        return " ".join([f"Exported {path.name}.", *notes])

    def _sheet_contents(self, pages: list[Layout]) -> dict[str, SheetContents]:
        """What a plan's PDF may show, the likeliest first."""
        document, designs, choices = self._document, self._assistant.designs, {}
        plans = [proposal.applied(designs.basis) for proposal in designs.proposals] if designs.on_canvas else []
        if len(plans) > 1:
            choices[f"The {len(plans)} proposals, side by side"] = SheetContents(
                plans, min(len(plans), OPTIONS_A_SHEET)
            )
        if plans:
            choices["The proposal on the canvas"] = SheetContents([plans[designs.index]])
        own = {"This page": SheetContents(document.file.outgoing([document.file.page]))}
        if len(pages) > 1:
            together = SheetContents(pages, min(len(pages), OPTIONS_A_SHEET))
            own = {"All pages, one a sheet": SheetContents(pages), "All pages, side by side": together, **own}
        is_asked_for = designs.request is not None and designs.request.kind != RequestKind.COMPLETE
        return choices | own if is_asked_for or not document.layout.placed else own | choices

    def _takes_unconfirmed(self, layouts: list[Layout], format: formats.Format, path: Path) -> bool | None:
        """Asks what becomes of the pages that are not confirmed, if there are any. None if the user backs out."""
        unfinished = sum(map(is_unfinished, layouts))
        if not unfinished or format in NATIVE:
            return False
        if path.resolve() == self._document.file.path:
            raise LayoutError("that is the open set's own file, and it would lose pages; Ctrl+S saves it")
        finished = len(layouts) - unfinished
        choices = {Answer.Save: f"Only the {finished:,} Confirmed"} if finished else {}
        choices |= {Answer.SaveAll: "All, with Ghosts as Boxes", Answer.Cancel: "Cancel"}
        text = f"{unfinished:,} of {len(layouts):,} pages {'are' if unfinished > 1 else 'is'} not confirmed."
        answer = messages.choose(self._window, Icon.Question, text, choices)
        return None if answer == Answer.Cancel else answer == Answer.SaveAll


def _named_by(name: str, filtered: formats.Format) -> formats.Format:
    """A suffix that was typed outweighs the filter, unless it is a plain `.json` for a format that is JSON."""
    if any(suffix.endswith(Path(name).suffix.lower() or "?") for suffix in filtered.suffixes):
        return filtered
    typed = [(len(end), known) for known in FILTERS.values() for end in known.suffixes if name.lower().endswith(end)]
    return max(typed, key=lambda pair: pair[0])[1] if typed else filtered
