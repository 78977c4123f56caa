"""Turns an outline's shorthand into plain parts and stacks: repeats, alternatives, devices, fields and titles."""

from collections.abc import Iterable, Iterator

from .outline import Outline, OutlineNode, node
from .subjects import alternative

PHONE_BELOW = 640  # pixels
OMITTED = "-"  # the alternative that leaves a node out


def expanded(nodes: Iterable[OutlineNode], is_phone: bool, index: int = 0) -> Outline:
    return tuple(new for old in nodes for new in _copies(old, is_phone, index))


def _copies(old: OutlineNode, is_phone: bool, index: int) -> Iterator[OutlineNode]:
    if ("desktop" if is_phone else "phone") in old:
        return
    first = int(old.number("from", 0))
    for number in range(first, first + int(old.settings["repeat"])) if "repeat" in old else (index + first,):
        literal = ("name", "hint") if "own" in old else ("name",)  # a user's words are never shorthand
        text = old.text if "own" in old else old.text and alternative(old.text, number)
        settings = {
            name: value if name in literal else alternative(value, number) for name, value in old.settings.items()
        }
        if text != OMITTED or "own" in old:
            settings = {name: value for name, value in settings.items() if value != OMITTED and name != "repeat"}
            settings.pop("from", None)
            if is_phone:
                settings |= {name.removeprefix("phone-"): settings[name] for name in settings if "phone-" in name}
            new = OutlineNode(old.kind, text, settings, expanded(old.children, is_phone, number))
            if new.children or not old.children:
                yield _SHORTHAND[new.kind](new) if new.kind in _SHORTHAND else new


def _words(line: str, source: OutlineNode) -> OutlineNode:
    return node(line + " own" * ("own" in source), text=source.text)


def _outer(line: str, source: OutlineNode, *children: OutlineNode) -> OutlineNode:
    kept = {name: source.settings[name] for name in ("w", "bottom", "key") if name in source}
    return node(line, *children).having(**kept)


def _field(field: OutlineNode) -> OutlineNode:
    """An input or a select under its label."""
    kind, hint = "select" if "select" in field else "input", field.settings.get("hint")
    control = OutlineNode(kind, hint, field.having(w=None, own=None, name=field.text).settings)
    return _outer("vstack gap=6", field, _words("text font=14 strong", field), control)


def _title(title: OutlineNode) -> OutlineNode:
    """A section's heading, with a link at its right if it has one."""
    heading = _words("heading font=18", title)
    if "link" not in title:
        return heading
    return _outer("hstack", title, heading.having("fill"), node("link", text=title.settings["link"]))


def _pair(pair: OutlineNode) -> OutlineNode:
    """A name at the left and its value at the right."""
    look = "font=16 bold" if "bold" in pair else "font=15"
    name, value = _words(f"text {look} fill", pair), node(f"text {look} strong", text=pair.settings.get("value"))
    return _outer("hstack", pair, name, value)


_SHORTHAND = {"field": _field, "title": _title, "pair": _pair}
