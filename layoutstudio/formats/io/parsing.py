"""JSON, XML and numbers, within limits, with errors that name the place."""

import codecs
import io
import re
from pathlib import Path
from typing import Annotated, Any
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import ParseError, iselement

import msgspec

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import MAX_COORDINATE, MAX_ELEMENTS

from .encodings import decoded, encoding_of, xml_encoding

MAX_FILE = 64 * 2**20  # bytes of a file, and of what a compressed part of one unpacks to
MAX_SET = 2**30  # bytes of a COCO file
MAX_DEPTH = 200
MAX_NODES = 500_000

Coordinate = Annotated[float, msgspec.Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Length = Annotated[float, msgspec.Meta(ge=0, le=MAX_COORDINATE)]
_NOT_A_NUMBER = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"?|(NaN|-?Infinity)', re.DOTALL)  # the first skips a string
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def check_size(path: Path, limit: int = MAX_FILE) -> None:
    if (size := path.stat().st_size) > limit:
        raise LayoutError(f"its {size / 2**20:,.0f} MB are more than the limit of {limit // 2**20:,} MB")


def check_count(count: int) -> None:
    if count > MAX_ELEMENTS:
        raise LayoutError(f"{count:,} elements are more than the limit of {MAX_ELEMENTS:,}")


def text_of(path: Path, encoding: str | None = None, limit: int = MAX_FILE) -> str:
    """Without a byte-order mark, and with its line ends as they are."""
    check_size(path, limit)
    return decoded(data := path.read_bytes(), encoding_of(data, encoding)).removeprefix("\ufeff")


def utf8_of(path: Path, encoding: str | None = None, limit: int = MAX_FILE) -> bytes:
    """For JSON that is too large to hold twice. The parser finds what is not UTF-8."""
    check_size(path, limit)
    if (encoding := encoding_of(data := path.read_bytes(), encoding)) != "utf-8":
        data = decoded(data, encoding).encode()
    return data.removeprefix(codecs.BOM_UTF8)


def without_nan(data: bytes) -> tuple[bytes, int]:
    """With null for each NaN and Infinity, which Python writes and JSON lacks. Gives their count too."""
    if not re.search(rb"[\s:,\[-](?:NaN|Infinity)", data):
        return data, 0
    view, pieces, done = memoryview(data), [], 0
    for found in _NOT_A_NUMBER.finditer(data):
        if found.lastindex:
            pieces.append(view[done : found.start()])
            done = found.end()
    return b"null".join([*pieces, view[done:]]), len(pieces)


def parse_json(text: str | bytes | msgspec.Raw, shape: Any = Any) -> Any:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise LayoutError(_syntax_cause(text if isinstance(text, str) else bytes(text).decode(), error)) from error


def _syntax_cause(text: str, error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    if not text.strip():
        return "the file is empty"
    message, _, place = str(error).partition(" (byte ")
    if not place and "truncated" not in message:
        return message
    data = text.encode()
    at = int(place.rstrip(")")) if place else len(data.rstrip())
    if not place:
        message = "the JSON stops before its end (truncated?)"
    elif data[at:].startswith((b"NaN", b"Infinity")):
        message = "NaN and Infinity are not valid numbers"
    line = data.count(b"\n", 0, at) + 1
    near = data[max(at - 20, 0) : at + 20].decode(errors="ignore").strip()
    return f"{message}, on line {line} near {near!r}" if line > 1 else f"{message}, near {near!r}"


def checked(record: Any, shape: Any, strict: bool = True) -> Any:
    """Unless `strict`, a number may come in quotes, as labelling tools write it."""
    try:
        return msgspec.convert(record, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise LayoutError(str(error).replace("`$.", "`")) from error


def json_bytes(record: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=2) + b"\n"


def xml_of(path: Path, encoding: str | None = None, expands_entities: bool = False) -> Node:
    check_size(path)
    return parse_xml(path.read_bytes(), encoding, expands_entities)


def parse_xml(data: bytes | str, encoding: str | None = None, expands_entities: bool = False) -> Node:
    """`encoding` is for bytes that declare none. Only entities that the text itself defines are ever expanded."""
    from defusedxml import DefusedXmlException, ElementTree

    from .entities import EntityParser

    text = data if isinstance(data, str) else decoded(data, xml_encoding(data, encoding))
    if not (text := text.removeprefix("\ufeff").lstrip()):
        raise LayoutError("the file is empty")
    depth, root, parser = 0, None, EntityParser(text) if expands_entities else None
    try:
        for count, (event, node) in enumerate(ElementTree.iterparse(io.StringIO(text), ("start", "end"), parser)):
            depth, root = depth + (1 if event == "start" else -1), node
            if depth > MAX_DEPTH:
                raise LayoutError(f"the XML is nested deeper than the limit of {MAX_DEPTH}")
            if count > 2 * MAX_NODES:
                raise LayoutError(f"the XML has more than the limit of {MAX_NODES:,} nodes")
    except DefusedXmlException as error:
        raise LayoutError("it declares XML entities, which are never resolved; save it again without them") from error
    except (ParseError, ValueError) as error:
        raise LayoutError(f"the XML is damaged or truncated: {error}") from error
    assert iselement(root)
    return root


def tag_of(node: Node) -> str:
    """Without its namespace."""
    return node.tag.rpartition("}")[2]


def xml_safe(text: str) -> str:
    """XML has no way to write most control characters."""
    return _NOT_XML.sub("\ufffd", text)


def number(text: str | None, what: str) -> float:
    if text is None:
        raise LayoutError(f"{what} is missing")
    try:
        value = float(text)
    except ValueError:
        raise LayoutError(f"{what} is {text.strip()[:40]!r}, not a number") from None
    if not abs(value) <= MAX_COORDINATE:
        raise LayoutError(f"{what} is {value:g}, which is out of range")
    return value


def short(value: float, places: int = 6) -> float:
    """Rounded, and an integer where it is whole."""
    value = round(float(value), places)
    return int(value) if value.is_integer() else value


def digits(value: float, places: int = 6) -> str:
    """With no exponent, which not every reader takes."""
    return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")
