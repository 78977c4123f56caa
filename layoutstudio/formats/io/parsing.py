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

MAX_FILE = 64 * 2**20  # bytes of a file, and of what a compressed part of one unpacks to
MAX_SET = 2**30  # bytes of a COCO file
MAX_DEPTH = 200
MAX_NODES = 500_000

Coordinate = Annotated[float, msgspec.Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Length = Annotated[float, msgspec.Meta(ge=0, le=MAX_COORDINATE)]
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def check_size(path: Path, limit: int = MAX_FILE) -> None:
    if (size := path.stat().st_size) > limit:
        raise LayoutError(f"its {size / 2**20:,.0f} MB are more than the limit of {limit // 2**20:,} MB")


def check_count(count: int) -> None:
    if count > MAX_ELEMENTS:
        raise LayoutError(f"{count:,} elements are more than the limit of {MAX_ELEMENTS:,}")


def text_of(path: Path, limit: int = MAX_FILE) -> str:
    check_size(path, limit)
    return path.read_text(encoding="utf-8-sig")


def parse_json(text: str, shape: Any = Any) -> Any:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise LayoutError(_syntax_cause(text, error)) from error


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


def xml_of(path: Path) -> Node:
    check_size(path)
    return parse_xml(path.read_bytes())


def parse_xml(data: bytes) -> Node:
    from defusedxml import DefusedXmlException, ElementTree

    if not (data := data.removeprefix(codecs.BOM_UTF8).lstrip()):
        raise LayoutError("the file is empty")
    depth, root = 0, None
    try:
        for count, (event, node) in enumerate(ElementTree.iterparse(io.BytesIO(data), ("start", "end"))):
            depth, root = depth + (1 if event == "start" else -1), node
            if depth > MAX_DEPTH:
                raise LayoutError(f"the XML is nested deeper than the limit of {MAX_DEPTH}")
            if count > 2 * MAX_NODES:
                raise LayoutError(f"the XML has more than the limit of {MAX_NODES:,} nodes")
    except DefusedXmlException as error:
        raise LayoutError("it declares XML entities, which are never resolved; save it again without them") from error
    except (ParseError, ValueError, LookupError) as error:  # the last two for an encoding that the parser lacks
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
