"""From bytes to text. A file is in the encoding that it declares, or that the user names, or in UTF-8."""

import codecs
import re

from layoutstudio.layout.errors import LayoutError

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_ADVICE = "; name its encoding with --encoding, such as gbk"
_SAMPLE = 60  # characters
_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]{1,40})["']""")


class NeedsEncoding(LayoutError):
    """A file's text is not in the encoding that it was read in."""

    @property
    def fault(self) -> str:
        """The message without its advice for the command line."""
        return str(self).removesuffix(_ADVICE)

    def sample_in(self, encoding: str) -> str | None:
        """The text around the fault as this encoding reads it. None if it cannot be in that encoding."""
        cause = self.__cause__
        while cause and not isinstance(cause, UnicodeDecodeError):
            cause = cause.__cause__
        if not isinstance(cause, UnicodeDecodeError):
            return ""
        # No character of these encodings has a space or an angle bracket among its bytes.
        start = max(cause.object.rfind(mark, 0, cause.start) for mark in b' \n">') + 1
        try:
            text = codecs.getincrementaldecoder(encoding)().decode(cause.object[start : start + 2**16])
        except UnicodeError:
            return None
        words = re.findall(r'[^"<>\r\n]*', text[:2000])
        return ", ".join(dict.fromkeys(word.strip() for word in words if not word.isascii()))[:_SAMPLE]


def checked_encoding(name: str) -> str:
    try:
        return "a".encode(name).decode(name) and codecs.lookup(name).name.removesuffix("-sig")
    except (LookupError, ValueError):
        raise LayoutError(f"{name!r} is no known encoding; some are gbk, shift_jis, cp1251, cp1252, utf-16") from None


def encoding_of(start: bytes, named: str | None) -> str:
    """A byte-order mark declares the encoding. Decoding leaves the mark at the start of the text."""
    return next((name for mark, name in _MARKS.items() if start.startswith(mark)), named or "utf-8")


def xml_encoding(data: bytes, named: str | None) -> str:
    """Programs declare UTF-8 whatever they write, so a named encoding stands in where the text is not UTF-8."""
    if not (found := _XML_DECLARATION.match(data)):
        return encoding_of(data, named)
    declared = checked_encoding(found[1].decode())
    if declared.startswith(("utf-16", "utf-32")):  # which it is not, as the declaration was read in single bytes
        declared = "utf-8"
    is_untrue = named and declared == "utf-8" and data.decode(errors="ignore").encode() != data
    return named if named and is_untrue else declared


def decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise undecodable(encoding) from error


def undecodable(encoding: str) -> NeedsEncoding:
    return NeedsEncoding(f"the text is not {encoding.upper()}{_ADVICE}")


def encoded(text: str, encoding: str | None) -> bytes:
    try:
        return text.encode(encoding or "utf-8")
    except UnicodeEncodeError as error:
        letter = error.object[error.start]
        raise LayoutError(f"the set's files are in {(encoding or 'utf-8').upper()}, which has no {letter!r}") from error
