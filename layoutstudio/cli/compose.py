"""The verb that lays out descriptions."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.progress import Progress

from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

from .batch import run_verb_with_notes
from .options import Encoding, Output, Seed, Source, Variants


def compose(
    source: Source,
    output: Output = None,
    seed: Seed = None,
    variants: Variants = 1,
    text: Annotated[str | None, typer.Option(help="A description, in place of each layout's own.")] = None,
    decoding: Annotated[
        Literal["ss", "ro", "ho", "hc", "le"] | None,
        typer.Option(help="SR-BERT's order of placing; the best if left out."),
    ] = None,
    head: Annotated[Literal["discrete", "continuous"], typer.Option(help="Predict bins, or regress.")] = "discrete",
    encoder: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Take the text encoder from this folder, now and later.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Lay out each layout's text, in English. Listed elements are placed; with none listed, the text decides them."""
    from layoutstudio.engine.kinds import engine_for
    from layoutstudio.engine.text import encoder as files
    from layoutstudio.engine.text.decoding import Decoding, DecodingOptions, Head
    from layoutstudio.engine.verbs import compose_with

    if encoder:
        files.use_folder(encoder)
    options, fetching = DecodingOptions(Decoding(decoding) if decoding else None, Head(head)), threading.Lock()

    def composed(layout: Layout, own_seed: Sequence[int] | None) -> tuple[list[Layout], Sequence[str]]:
        words = layout.text if text is None else text
        with fetching:  # only now is it known whether any text needs the encoder; a brief does not
            if words and not files.is_ready() and engine_for(kit_of(layout)).needs_encoder(layout, words):
                console = Console(stderr=True)
                with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
                    task = bar.add_task("Downloading the text encoder", total=1)
                    files.fetch(lambda share: bar.update(task, completed=share))
        return compose_with(options, layout, text, variants, own_seed)

    run_verb_with_notes(source, output, seed, composed, variants, encoding)
