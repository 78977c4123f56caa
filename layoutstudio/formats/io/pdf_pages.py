"""A PDF as a set of pages: their sizes, their pictures and their text layers. Any thread may call these."""

import contextlib
import ctypes
import math
import re
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from layoutstudio.drawing.pictures import is_network_path
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout, Underlay

from .job import Job, Pages, errors_naming
from .pictures import absolute

if TYPE_CHECKING:
    from PIL.Image import Image

PIXELS_PER_POINT = 2  # 144 to the inch
LONGEST_SIDE = 4096  # pixels; a poster is drawn coarser
MAX_PAGES = 100_000
_A4 = 595.0, 842.0  # points
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|-medi|cmbx|sfbx")
_LINE_END_HYPHEN = 2  # as PDFium gives it
_lock = threading.Lock()  # PDFium is not thread-safe, even across documents


class PdfWord(NamedTuple):
    """A word of a page's text layer. Its box and size are in canvas units."""

    text: str
    box: Box
    size: float
    bold: bool
    font: str


@contextlib.contextmanager
def _opened(path: str | Path) -> Iterator[Any]:
    """Opened anew each time, as PDFium keeps all that it has parsed for as long as a document is open."""
    import pypdfium2

    with Path(path).open("rb"):  # so that the system says why it cannot be read
        pass
    with _lock:
        try:
            document = pypdfium2.PdfDocument(path)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise LayoutError("the PDF is encrypted; open a copy that needs no password") from error
            raise LayoutError("it is not a PDF, or it is damaged or has no pages") from error
        try:
            yield document
        except pypdfium2.PdfiumError as error:
            raise LayoutError("the page is damaged") from error
        finally:
            document.close()


@contextlib.contextmanager
def _page_of(underlay: Underlay) -> Iterator[Any]:
    assert underlay.page is not None
    with errors_naming(f"{underlay.path}: page {underlay.page}"):
        if is_network_path(underlay.path):
            raise LayoutError("a network path is not opened; map it to a drive")
        if not Path(underlay.path).is_file():
            raise LayoutError("the PDF is missing")
        with _opened(underlay.path) as document:
            if underlay.page > len(document):
                raise LayoutError(f"the PDF has only {len(document):,} pages")
            yield document[underlay.page - 1]


def read(path: Path, job: Job) -> Pages:
    """An empty layout for each page. Nothing is rendered."""
    import pypdfium2

    sizes, damaged = [], []
    with _opened(path) as document:
        if len(document) > MAX_PAGES:
            raise LayoutError(f"{len(document):,} pages are more than the limit of {MAX_PAGES:,}")
        for index in range(len(document)):
            try:
                sizes.append(document.get_page_size(index))
            except pypdfium2.PdfiumError:
                sizes.append(_A4)  # it keeps its place, so that the numbers stay those of the PDF
                damaged.append(str(index + 1))
    if len(damaged) == len(sizes):
        raise LayoutError("the PDF is damaged: none of its pages can be read")
    if damaged:
        listed = ", ".join(damaged[:10]) + f" and {len(damaged) - 10:,} more" * (len(damaged) > 10)
        job.say(f"In {path.name}, {f'pages {listed} are' if len(damaged) > 1 else f'page {listed} is'} damaged.")
    file, stem = absolute(path), path.stem
    canvases = {size: _canvas(*size) for size in set(sizes)}
    for number, size in enumerate(sizes, 1):
        canvas, extra = canvases[size], {"id": page_stem(stem, number)}
        underlay = Underlay(file, canvas, number)
        yield f"page {number}", Layout(canvas.width, canvas.height, (), "document", extra, underlay=underlay)


def page_stem(stem: str, number: int) -> str:
    """The name of a page, and of its picture in an export."""
    return f"{stem}-{number:04}"


def _canvas(width: float, height: float) -> Box:
    scale = min(PIXELS_PER_POINT, LONGEST_SIDE / max(width, height, 1))
    return Box(0, 0, max(round(width * scale), 1), max(round(height * scale), 1))


def render(underlay: Underlay, longest: int | None = None) -> "Image":
    """The page in RGB: a pixel to the canvas unit, or with `longest` pixels along its longer side."""
    from pypdfium2 import PdfBitmap, raw

    longer = max(underlay.box[2:])
    scale = min(longest or longer, LONGEST_SIDE) / longer
    width, height = (max(round(side * scale), 1) for side in underlay.box[2:])
    with _page_of(underlay) as page:
        bitmap = PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
        try:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            # pypdfium2's own `render` rounds the size up, and exported pictures must be just the size of the canvas.
            flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
            raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, flags)
            return bitmap.to_pil().copy()
        finally:
            bitmap.close()


def words(underlay: Underlay) -> list[PdfWord]:
    """In the order of the text layer. There are none in a plain picture, or in a scan that was not recognised."""
    if underlay.page is None:
        return []
    with _page_of(underlay) as page:
        text = page.get_textpage()
        return [word for run in _runs(text) if (word := _word(page, text, run, underlay.box))]


def _runs(text: Any) -> Iterator[list[tuple[int, str]]]:
    """The place and letter of each character, word by word."""
    from pypdfium2 import raw

    run: list[tuple[int, str]] = []
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        letter = "-" if code == _LINE_END_HYPHEN else chr(code) if code < 0x110000 else "?"
        if not letter.isspace():
            run.append((index, letter if letter.isprintable() else "?"))
        if run and (letter.isspace() or code == _LINE_END_HYPHEN):
            yield run
            run = []
    if run:
        yield run


def _word(page: Any, text: Any, run: list[tuple[int, str]], canvas: Box) -> PdfWord | None:
    from pypdfium2 import raw

    def on_canvas(x: float, y: float) -> tuple[float, float]:
        """PDFium knows the page's crop and turn, but answers in whole steps."""
        steps, across, down = 2**16, ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, steps, steps, 0, x, y, across, down)
        return canvas.x + across.value / steps * canvas.width, canvas.y + down.value / steps * canvas.height

    lefts, bottoms, rights, tops = zip(*(text.get_charbox(index) for index, _ in run), strict=True)
    box = Box.between(on_canvas(min(lefts), max(tops)), on_canvas(max(rights), min(bottoms))).intersection(canvas)
    if box is None:
        return None
    first, matrix, font = run[0][0], raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(text, first, matrix)
    raw.FPDFText_GetFontInfo(text, first, font, len(font), None)
    points = raw.FPDFText_GetFontSize(text, first) * math.hypot(matrix.c, matrix.d)
    # The weight is worked out from the stems' width where a font does not state it, so the name is asked too.
    bold = bool(_BOLD.search(font.value)) or raw.FPDFText_GetFontWeight(text, first) >= 700
    size = points * canvas.height / page.get_height()
    return PdfWord("".join(letter for _, letter in run), box, size, bold, font.value.decode(errors="replace"))
