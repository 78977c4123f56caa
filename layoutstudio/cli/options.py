"""The arguments that several verbs share."""

from pathlib import Path
from typing import Annotated

import typer

Source = Annotated[Path, typer.Argument(metavar="IN", help="A file of layouts, in any format that `convert` reads.")]
Output = Annotated[Path | None, typer.Option("-o", "--output", help="Write here instead of to standard output.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Makes the run repeatable.")]
LibraryFolder = Annotated[Path | None, typer.Option("--library", help="Its folder; the editor's own if left out.")]
Variants = Annotated[int, typer.Option(min=1, max=1000, help="Write this many different results for each input.")]
