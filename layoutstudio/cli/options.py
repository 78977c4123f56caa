"""The arguments that several verbs share."""

from pathlib import Path
from typing import Annotated

import typer

from layoutstudio.formats.io.encodings import checked_encoding
from layoutstudio.layout.errors import LayoutError


def _known_encoding(name: str | None) -> str | None:
    try:
        return name and checked_encoding(name)
    except LayoutError as error:
        raise typer.BadParameter(str(error)) from error


Source = Annotated[Path, typer.Argument(metavar="IN", help="A file of layouts, in any format that `convert` reads.")]
Output = Annotated[Path | None, typer.Option("-o", "--output", help="Write here instead of to standard output.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Makes the run repeatable.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", callback=_known_encoding, help="Of input that is not UTF-8, such as gbk or cp1252."),
]
LibraryFolder = Annotated[Path | None, typer.Option("--library", help="Its folder; the editor's own if left out.")]
Variants = Annotated[int, typer.Option(min=1, max=1000, help="Write this many different results for each input.")]
