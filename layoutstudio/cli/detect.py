"""The verb that finds and labels the blocks in pictures of pages."""

from pathlib import Path
from typing import Annotated

import typer

from layoutstudio import formats
from layoutstudio.formats.io.pictures import absolute
from layoutstudio.formats.table import NATIVE
from layoutstudio.layout.model import Layout
from layoutstudio.layout.review import confirmed, ghosts, labels_only

from .batch import inputs_of, print_notes, run_verb_with_notes
from .options import Encoding, Output, Seed


def detect(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A PDF, a picture, a folder or a file of layouts.")],
    like: Annotated[Path | None, typer.Option(metavar="FILE", help="Labelled pages to learn from.")] = None,
    output: Output = None,
    seed: Seed = None,
    encoding: Encoding = None,
) -> None:
    """Find and label the blocks in each page's picture, as on the pages of FILE or with the document kit's classes."""
    from layoutstudio.engine.pictures.detector import usable_examples
    from layoutstudio.engine.verbs import detect_with

    # Other formats cannot mark a box as unconfirmed, and would be written without the ghosts.
    keeps_ghosts = output is None or formats.check_writable(output, 1)[0] in NATIVE
    examples: list[Layout] = []
    if like:
        pages = [page for _, (page,) in inputs_of(like, encoding)]
        with formats.errors_naming(like):
            examples, faults = usable_examples(pages)
        print_notes(like, (f"a page is not learnt from: {fault}" for fault in faults))

    def detected(layout: Layout, _: object) -> tuple[list[Layout], list[str]]:
        page, note = detect_with(examples, layout)
        plain = page if keeps_ghosts or not ghosts(page) else labels_only(confirmed(page))
        if note and layout.underlay and layout.underlay.path != absolute(source):
            note = f"{layout.underlay.path}: {note}"
        return [plain], [note] if note else []

    run_verb_with_notes(source, output, seed, detected, 1, encoding)
