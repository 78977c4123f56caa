"""The section for the page that an element links to."""

from collections.abc import Sequence

from layoutstudio.editor.core.document import Document
from layoutstudio.layout import links
from layoutstudio.layout.model import Element

from .controls import Choice
from .section import InspectorSection

MOST_PAGES = 500  # a file with more is a set, and no flow
DELETED, SEVERAL = -1, -2  # values of the list, beside None and the pages' places


class LinkSection(InspectorSection):
    """Chooses the page that a click on the selection leads to. It shows once the file has another page."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.target = Choice("The page that a click leads to")
        self.add_row(self.target, caption="Link to")
        self.target.chosen.connect(self._link)

    def applies(self, selected: Sequence[Element]) -> bool:
        has_pages = 1 < len(self.document.file.pages) <= MOST_PAGES
        return self.is_wireframe and bool(selected) and (has_pages or any(element.link for element in selected))

    def show_values(self, selected: Sequence[Element]) -> None:
        pages, names = self.document.layouts[:MOST_PAGES], {element.link for element in selected}
        choices: list[tuple[str, int | None]] = [("Nothing", None)]
        choices += (((links.page_name(page) or f"Page {n + 1}")[:60], n) for n, page in enumerate(pages))
        name = next(iter(names))
        present = SEVERAL if len(names) > 1 else links.find_page(pages, name)
        if present is None and name is not None:
            choices.append((f"{name[:40]} (deleted)", present := DELETED))
        self.target.show_value(choices, present)
        self.setEnabled(any(not element.locked for element in selected))

    def _link(self, target: int | None) -> None:
        document = self.document
        if target != DELETED:
            pages = links.set_link(document.layouts, document.file.index, document.selection, target)
            self.attempt(lambda: document.edit_pages("Remove link" if target is None else "Link", pages))
