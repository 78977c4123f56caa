"""Writes the pictures that a labelled set's files refer to: pages of a PDF are rendered, and other pictures copied."""

import contextlib
import io
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout, Underlay

from .io import pdf_pages, pictures
from .io.atomic import write_atomically
from .io.job import Job, errors_naming
from .native.roundtrip import IMPORTED, imported
from .table import Format

_FOLDERS = {"labelme": "", "voc": "JPEGImages"}  # where other programs look; `images` for the rest


class PictureWriter:
    """Puts pictures into a set as its pages pass by. It never replaces a file, and takes its own back on a failure."""

    def __init__(self, root: Path, format: Format, job: Job) -> None:
        """`root` is the set's folder, or the one that its file lies in."""
        self._root, self._format, self._job = Path(pictures.absolute(root)), format, job
        self._folder = self._root / _FOLDERS.get(format.name, "images")
        self._made: list[Path] = []
        self._used: set[Path] = set()

    def __enter__(self) -> "PictureWriter":
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        for made in reversed(self._made) if failure else ():
            with contextlib.suppress(OSError):
                made.rmdir() if made.is_dir() else made.unlink()
        if (count := len(self._used)) and not failure:
            self._job.say(f"{f'{count:,} pictures are' if count > 1 else 'The picture is'} in {self._folder}.")

    def with_pictures(self, layouts: Iterable[Layout], copies: bool) -> Iterator[Layout]:
        """Each page, with its picture in the set. A picture file is left where it is, unless `copies`."""
        held: list[Layout] = []  # a writer lists the folder once, so no picture may come after it has seen a page's
        for layout in layouts:
            if (underlay := layout.underlay) and (underlay.page or (copies and self._needs_copy(layout, underlay))):
                with errors_naming(f"{self._folder}: cannot be written"):
                    held.append(replace(layout, underlay=Underlay(str(self._write(underlay)), underlay.box)))
            elif held:
                held.append(layout)
            else:
                yield layout
        yield from held

    def _needs_copy(self, layout: Layout, underlay: Underlay) -> bool:
        """A set that is merely converted has its pictures in order already, and may have gigabytes of them."""
        is_ours = layout.review is not None or IMPORTED not in layout.extra
        is_named_already = not self._format.single and imported(layout, self._format.name) is not None
        return is_ours and not is_named_already and not Path(underlay.path).is_relative_to(self._root)

    def _write(self, underlay: Underlay) -> Path:
        """A picture that cannot be had costs no labels: they name the file that it would have been."""
        source = Path(underlay.path)
        file = self._folder / (
            f"{pdf_pages.page_stem(source.stem, underlay.page)}.png" if underlay.page else source.name
        )
        try:
            data = _contents(underlay)
        except LayoutError as error:
            self._job.say(f"{error}; its labels are written without the picture.")
            return file if underlay.page else source
        numbered = (file.with_stem(f"{file.stem}-{number}") for number in itertools.count(2))
        free = (each for each in itertools.chain([file], numbered) if not each.exists() or each.read_bytes() == data)
        if (chosen := next(free)) != file:
            self._job.say(f"Another picture is called {file.name} already, so this one is {chosen.name}.")
        if not chosen.exists():
            for folder in (folder for folder in (self._root, self._folder) if not folder.exists()):
                folder.mkdir()
                self._made.append(folder)
            write_atomically(chosen, data)
            self._made.append(chosen)
        self._used.add(chosen)
        return chosen


def _contents(underlay: Underlay) -> bytes:
    if underlay.page is None:
        pictures.picture_size(underlay.path)  # a layout may name any file, and only pictures are passed on
        with errors_naming(underlay.path):
            return Path(underlay.path).read_bytes()
    pdf_pages.render(underlay).save(data := io.BytesIO(), "png", compress_level=3)
    return data.getvalue()
