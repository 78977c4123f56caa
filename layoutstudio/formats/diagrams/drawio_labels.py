"""The words of a draw.io label, which may be HTML."""

import re
from html.parser import HTMLParser

_BLOCKS = ("div", "p", "li", "tr", "table", "ul", "ol", "hr", "h1", "h2", "h3", "h4", "h5", "h6")
_HEADINGS = {"h1": 2, "h2": 1.5, "h3": 1.17}  # their sizes, in ems
_UNSHOWN = ("style", "script", "title")
_FONT_SIZE = re.compile(r"font-size:\s*([1-9]\d{0,2}(?:\.\d+)?)\s*px")
_BOLD = re.compile(r"font-weight:\s*(bold|[6-9]00)")


class DrawioLabel(HTMLParser):
    """Parses a label's HTML into plain text, a table's cells, and the type that all of it has in common."""

    def __init__(self, value: str, is_html: bool, size: float) -> None:
        super().__init__()
        self.cells: list[list[str]] = []
        self._pieces: list[str] = []
        self._open = [("", size, False, False)]  # each tag, with the size, boldness and being a link within it
        self._settings = set[tuple[float, bool, bool]]()
        if is_html:
            self.feed(value.replace("<![", "&lt;!["))  # which the parser asserts on
            self.close()
        else:
            self.handle_data(value)

    @property
    def words(self) -> str:
        return "\n".join(" ".join(line.split()) for line in "".join(self._pieces).strip().split("\n"))

    @property
    def size(self) -> float:
        """The smallest, at which all the words fit where they did."""
        return min((size for size, _, _ in self._settings), default=self._open[0][1])

    @property
    def is_bold(self) -> bool:
        return {bold for _, bold, _ in self._settings} == {True}

    @property
    def is_link(self) -> bool:
        return {link for _, _, link in self._settings} == {True}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self._pieces.append("\n")
            return
        self._separate(tag)
        if tag == "tr":
            self.cells.append([])
        elif tag in ("td", "th") and self.cells:
            self.cells[-1].append("")
        (_, size, bold, link), style = self._open[-1], dict(attrs).get("style") or ""
        size = float(found[1]) if (found := _FONT_SIZE.search(style)) else min(size * _HEADINGS.get(tag, 1), 999)
        bold = bold or tag in ("b", "strong", *_HEADINGS) or bool(_BOLD.search(style))
        self._open.append((tag, size, bold, link or tag in ("a", "u")))

    def handle_endtag(self, tag: str) -> None:
        self._separate(tag)
        if tag in (names := [name for name, *_ in self._open[:-20:-1]]):
            del self._open[-1 - names.index(tag) :]

    def handle_data(self, data: str) -> None:
        tag, size, bold, link = self._open[-1]
        if tag in _UNSHOWN or (tag in ("table", "tbody", "tr", "ul", "ol") and not data.strip()):
            return
        self._pieces.append(data)
        if data.strip():
            self._settings.add((size, bold, link))
        if self.cells and self.cells[-1]:
            self.cells[-1][-1] += data

    def _separate(self, tag: str) -> None:
        if tag in _BLOCKS and self._pieces and not self._pieces[-1].endswith("\n"):
            self._pieces.append("\n")
        elif tag in ("td", "th") and self._pieces and not self._pieces[-1].endswith("\n"):
            self._pieces.append(" ")
