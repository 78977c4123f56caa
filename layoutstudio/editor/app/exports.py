"""Export: to any format that can be written, with the questions that some of them need."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from layoutstudio import formats
from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt import messages
from layoutstudio.editor.qt.messages import Answer, Icon
from layoutstudio.formats.native.dataset import with_dataset
from layoutstudio.formats.table import NATIVE
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout
from layoutstudio.layout.review import is_unfinished
from layoutstudio.layout.units import parse_length

SCALES = {"A usual scale that fits": None, "1:20": 20, "1:50": 50, "1:100": 100, "1:200": 200}
SCALES |= {"1:48 (¼ inch to the foot)": 48, "1:96 (⅛ inch to the foot)": 96}
FILTERS = {
    f"{known.title} ({' '.join(f'*{suffix}' for suffix in known.suffixes)})": known
    for known in sorted(formats.FORMATS, key=lambda known: known.saves_back)
    if known.writable
}


class Exports:
    """Asks where and in which format to export the open file, and writes it."""

    def __init__(self, window: QWidget, document: Document) -> None:
        self._window, self._document, self._filter = window, document, ""

    def export(self, folder: Path) -> str:
        """Gives what there is to say about it."""
        document = self._document
        usual = "coco" if document.is_labelling else presentation_of(document.mode).export_format
        offered = self._filter or next(text for text, known in FILTERS.items() if known.name == usual)
        suggested = str(folder / (document.file.name.partition(".")[0] + (suffix := FILTERS[offered].suffixes[0])))
        name, chosen = QFileDialog.getSaveFileName(self._window, "Export", suggested, ";;".join(FILTERS), offered)
        if not name:
            return ""
        self._filter, picked_name = chosen or offered, name
        if self._filter != offered:  # not every system's chooser changes the suffix along with the filter
            name = name.removesuffix(suffix)
        path, format = Path(name), _named_by(name, FILTERS[self._filter])
        layouts = document.file.outgoing(document.file.pages)
        if (unconfirmed := self._takes_unconfirmed(layouts, format, path)) is None:
            return ""
        if format.single and len(layouts) > 1:
            choices = {Answer.SaveAll: "All, into a Folder", Answer.Save: "This Page", Answer.Cancel: "Cancel"}
            answer = messages.choose(self._window, Icon.Question, f"{format.title} holds one page a file.", choices)
            if answer == Answer.Cancel:
                return ""
            layouts = layouts if answer == Answer.SaveAll else document.file.outgoing([document.file.page])
            unconfirmed = unconfirmed or answer == Answer.Save  # this very page was asked for
        if format.single and len(layouts) > 1:
            path = path.with_name(path.name.partition(".")[0])
        elif not name.lower().endswith(format.suffixes):
            path = Path(name + format.suffixes[0])
        if path != Path(picked_name) and not messages.may_replace(self._window, path):
            return ""
        if format.labelling and document.is_labelling:  # in the order of their keys
            layouts = [with_dataset(layout, {"classes": list(document.classes)}) for layout in layouts]
        elif format.labelling and not document.foreign_labels:  # so that every batch numbers its classes alike
            layouts = [with_dataset(layout, {"classes": list(document.kit.names)}) for layout in layouts]
        scale = metres = None
        if format.name == "pdf" and presentation_of(document.mode).has_walls:
            picked, sure = QInputDialog.getItem(self._window, "Export", "Print at", list(SCALES), 0, False)
            if not sure:
                return ""
            scale = SCALES[picked]

        def save() -> list[str]:
            return formats.export_layouts(path, layouts, format, scale, metres, unconfirmed)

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
