"""A small tree of HTML tags, which escapes all text and gathers repeated styles into classes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from layoutstudio.formats.common.svg_surface import quoted
from layoutstudio.formats.io.parsing import digits
from layoutstudio.layout.geometry import Box

Css = dict[str, str]
_VOID = ("img", "input", "hr")


class RawMarkup(str):
    """Markup that is escaped already."""


@dataclass
class HtmlTag:
    """A tag with its attributes and contents. Plain strings in it are text."""

    name: str
    kind: str = ""  # its first class
    attributes: dict[str, str | None] = field(default_factory=dict)  # None leaves one out; "" gives its bare name
    look: Css = field(default_factory=dict)  # shared as a class
    place: Css = field(default_factory=dict)  # its own `style`
    children: list["HtmlTag | str"] = field(default_factory=list)


class StyleClasses:
    """Gives each distinct look a class, named after the kind of tag that has it."""

    def __init__(self) -> None:
        self._looks: dict[str, dict[str, str]] = {}

    def name_for(self, kind: str, look: Css) -> str:
        looks = self._looks.setdefault(kind, {})
        return looks.setdefault(_declarations(look), f"{kind}-{len(looks) + 1}")

    @property
    def rules(self) -> str:
        return "\n".join(f".{name} {{ {css} }}" for looks in self._looks.values() for css, name in looks.items())


def _declarations(css: Css) -> str:
    return "; ".join(f"{name}: {value}" for name, value in css.items())


def lines_of(tag: HtmlTag | str, classes: StyleClasses, depth: int = 0) -> Iterator[str]:
    """Indented, except inside a tag that holds text, where spaces would show."""
    indent = "  " * depth
    if isinstance(tag, str):
        yield indent + (tag if isinstance(tag, RawMarkup) else quoted(tag))
        return
    names = filter(None, (tag.kind, classes.name_for(tag.kind or tag.name, tag.look) if tag.look else ""))
    given = {"class": " ".join(names) or None, **tag.attributes, "style": _declarations(tag.place) or None}
    written = (
        f' {name}="{quoted(value)}"' if value else f" {name}" for name, value in given.items() if value is not None
    )
    start, end = f"{indent}<{tag.name}{''.join(written)}>", "" if tag.name in _VOID else f"</{tag.name}>"
    if not tag.children or any(type(child) is str for child in tag.children):
        yield start + "".join(line.strip("\n") for child in tag.children for line in lines_of(child, classes)) + end
    else:
        yield start
        for child in tag.children:
            yield from lines_of(child, classes, depth + 1)
        yield indent + end


def px(*lengths: float) -> str:
    return " ".join("0" if (text := digits(length, 2) or "0") == "0" else f"{text}px" for length in lengths)


def placed_in(box: Box, outer: Box) -> Css:
    """For a tag with an absolute position."""
    return {"left": px(box.x - outer.x), "top": px(box.y - outer.y), "width": px(box.width), "height": px(box.height)}
