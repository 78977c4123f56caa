"""Outlines: trees of parts and stacks without positions, written as one indented line an element."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from layoutstudio.layout.errors import LayoutError

_TOKEN = re.compile(r'(?:([\w-]+)=)?(?:"([^"]*)"|(\S+))')
_REPEAT = re.compile(r"x\d+")


@dataclass(frozen=True, slots=True)
class OutlineNode:
    """A part, a stack or a use of a block. A setting without a value is a flag."""

    kind: str
    text: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict, hash=False)
    children: tuple["OutlineNode", ...] = ()

    def __contains__(self, setting: str) -> bool:
        return setting in self.settings

    def number(self, setting: str, default: float) -> float:
        return float(self.settings.get(setting) or default)

    def having(self, *flags: str, **values: object) -> "OutlineNode":
        """With more settings. A value of None takes one away."""
        merged = {**self.settings, **dict.fromkeys(flags, ""), **values}
        return replace(self, settings={name: str(value) for name, value in merged.items() if value is not None})

    def holding(self, children: Iterable["OutlineNode"]) -> "OutlineNode":
        return replace(self, children=tuple(children))

    def saying(self, text: str | None) -> "OutlineNode":
        return replace(self, text=text)

    def walk(self) -> Iterator["OutlineNode"]:
        yield self
        for child in self.children:
            yield from child.walk()


Outline = tuple[OutlineNode, ...]


def node(line: str, *children: OutlineNode, text: str | None = None) -> OutlineNode:
    """One line, such as `button "Pay now" plain h=48`. Words that a user typed go in `text`, never in the line."""
    (_, _, kind), *tokens = _TOKEN.findall(line)
    settings = {}
    for name, quoted, bare in tokens:
        value = (quoted or bare).replace("\\n", "\n")
        if name:
            settings[name] = value
        elif quoted:
            text = value
        elif _REPEAT.fullmatch(bare):
            settings["repeat"] = bare[1:]
        else:
            settings[bare] = ""
    return OutlineNode(kind.replace("-", " "), text, settings, children)


def parse_outline(source: str) -> Outline:
    """Each line lies in the nearest one above it that is indented less. A line that begins with # is a comment."""
    lines = [line for line in source.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    lines.reverse()

    def level(outer: int) -> Iterator[OutlineNode]:
        while lines and (indent := len(lines[-1]) - len(lines[-1].lstrip())) > outer:
            if (line := lines.pop()).count('"') % 2:
                raise LayoutError(f"a quote is not closed in the line {line.strip()}")
            yield node(line, *level(indent))

    return tuple(level(-1))


def rewritten(nodes: Iterable[OutlineNode], change: Callable[[OutlineNode], Iterable[OutlineNode]]) -> Outline:
    """Each node replaced by what `change` makes of it, its children first."""
    return tuple(new for old in nodes for new in change(old.holding(rewritten(old.children, change))))


def replaced(nodes: Iterable[OutlineNode], old: OutlineNode, *new: OutlineNode) -> Outline:
    """With the very node `old` replaced, however deep it lies."""
    found: list[OutlineNode] = []
    for each in nodes:
        if each is old:
            found += new
        elif any(inner is old for inner in each.walk()):
            found.append(each.holding(replaced(each.children, old, *new)))
        else:
            found.append(each)
    return tuple(found)


def walk(nodes: Iterable[OutlineNode]) -> Iterator[OutlineNode]:
    return (inner for each in nodes for inner in each.walk())
