"""Changes single values of an XML text, and leaves every other character as it is: comments, spacing and quotes."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat
from xml.sax.saxutils import escape

from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.layout.errors import LayoutError

_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*")
_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")


@dataclass
class XmlSpan:
    """An element, and where it lies in the text's UTF-8 bytes."""

    tag: str
    start: int
    inner_start: int
    inner_end: int = 0
    end: int = 0
    words: list[str] = field(default_factory=list)
    children: list["XmlSpan"] = field(default_factory=list)

    def all(self, tag: str) -> list["XmlSpan"]:
        return [child for child in self.children if child.tag == tag]

    def find(self, path: str) -> "XmlSpan | None":
        tag, _, rest = path.partition("/")
        child = next((child for child in self.children if child.tag == tag), None)
        return child.find(rest) if child and rest else child

    def text(self, path: str) -> str | None:
        return "".join(found.words).strip() if (found := self.find(path)) else None


class XmlText:
    """An XML text with its elements."""

    def __init__(self, text: str) -> None:
        self._parse(text.encode(errors="replace"))

    def __str__(self) -> str:
        return self.data.decode()

    def _parse(self, data: bytes) -> None:
        skipped = found.end() if (found := _START.match(data)) else 0
        parser, open_spans = expat.ParserCreate("utf-8"), [XmlSpan("", 0, 0)]

        def after_tag(at: int) -> int:
            return found.end() if (found := _TAG.match(data, at)) else at

        def start(tag: str, attributes: object) -> None:
            at = parser.CurrentByteIndex + skipped
            open_spans[-1].children.append(span := XmlSpan(tag, at, after_tag(at)))
            open_spans.append(span)

        def end(tag: str) -> None:
            span, at = open_spans.pop(), parser.CurrentByteIndex + skipped
            is_empty = data.endswith(b"/>", 0, span.inner_start)
            span.inner_end, span.end = (span.inner_start,) * 2 if is_empty else (at, after_tag(at))

        def refuse(*declaration: object) -> None:
            raise LayoutError("it declares XML entities, which are never resolved")

        parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = start, end, refuse
        parser.CharacterDataHandler = lambda words: open_spans[-1].words.append(words)
        try:
            parser.Parse(data[skipped:], True)
        except expat.ExpatError as error:
            raise LayoutError(f"the XML is damaged or truncated: {error}") from error
        self.data, self.root = data, open_spans[0].children[0]

    def _splice(self, start: int, end: int, text: str) -> None:
        self._parse(self.data[:start] + text.encode() + self.data[end:])

    def _space_before(self, at: int) -> str:
        return self.data[len(self.data[:at].rstrip()) : at].decode()

    def fill(self, span: XmlSpan, markup: str) -> None:
        if span.end == span.inner_start:  # <name/>
            self._splice(span.end - 2, span.end, f">{markup}</{span.tag}>")
        else:
            self._splice(span.inner_start, span.inner_end, markup)

    def append(self, parent: XmlSpan, markup: str) -> None:
        """Indented like the last child."""
        if parent.children:
            last = parent.children[-1]
            self._splice(last.end, last.end, self._space_before(last.start) + markup)
        else:
            self.fill(parent, markup)

    def put(self, path: str, value: str) -> None:
        """Makes the elements of the path that are missing."""
        if self.root.text(path) == value:
            return
        markup = escape(xml_safe(value), {"\r": "&#13;"})
        if found := self.root.find(path):
            self.fill(found, markup)
            return
        parent = None
        while parent is None:
            path, _, tag = path.rpartition("/")
            markup, parent = f"<{tag}>{markup}</{tag}>", self.root.find(path) if path else self.root
        self.append(parent, markup)

    def remove(self, path: str) -> None:
        if found := self.root.find(path):
            self._splice(found.start - len(self._space_before(found.start)), found.end, "")
