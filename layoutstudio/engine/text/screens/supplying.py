"""Adds what a description takes for granted: a rule picks it from the nearest pattern, and the placer says where."""

import itertools
from dataclasses import dataclass
from enum import Enum, auto

from layoutstudio.layout.patterns import Pattern
from layoutstudio.layout.patterns.outline import Outline, OutlineNode, node, walk
from layoutstudio.layout.patterns.screens import OVERLAYS

from .devices import Parts, has_fields, sort_of
from .networks import caption, load_screen_composer, pattern_names
from .vocabulary import plain


class Extent(Enum):
    """How much of a pattern is supplied."""

    BASICS = auto()  # what no screen of its kind can lack, such as a form's button
    ESSENTIALS = auto()  # the parts that it marks `key`
    ALL = auto()


@dataclass(frozen=True)
class Supplier:
    """Supplies parts of one pattern. `is_exact` if the description calls the screen by one of the pattern's names."""

    pattern: Pattern
    title: str
    is_exact: bool
    extent: Extent

    def supplied(self, content: Parts, aside: Parts, usual: Parts) -> Parts:
        """The content with those of the usual parts that neither it nor what stands aside has anything like."""
        if content and all(part.kind in OVERLAYS for part in content):
            return content
        said, content, leading = [*content, *aside], list(content), 0
        sorts, blocks = _sorts_in(said), {each.settings.get("block") for each in walk(said)} - {None}
        usual = [each for part in usual for each in self._pieces(part, sorts)]
        begun = {part.settings.get("block") for part in usual if sort_of(part) in sorts} - {None}
        for index, part in enumerate(usual):
            block = part.settings.get("block")
            is_there = (
                (sort_of(part) in sorts and block != "message-bubbles")
                or block in blocks
                or ("key" not in part and block in begun)
            )
            is_there |= has_fields([part]) and has_fields(said)  # as a form beside a map
            is_wanted = self._is_wanted(part, sorts, is_opening=index == 0 and not aside)
            if is_there or not is_wanted or _is_stray(part, said, sorts, is_leading=index == leading):
                continue
            part = self._adapted(part, said)
            content.insert(_place_for(part, content, leading, is_leading=index == leading), part)
            leading += index == leading
        return content

    def _pieces(self, part: OutlineNode, sorts: set[str]) -> Outline:
        """A page header gives only its heading, and a message its pieces if the description has some of them."""
        if part.kind == "hstack" and [sort_of(child) for child in part.children] == ["heading", "button"]:
            return (node("heading font=26 key", text=self.title or None),)
        if part.settings.get("block") in ("empty-state", "success-message") and sorts & {"icon", "text", "heading"}:
            return tuple(child.having("key") for child in part.children if child.kind != "button")
        return (part,)

    def _is_wanted(self, part: OutlineNode, sorts: set[str], is_opening: bool) -> bool:
        if self.extent != Extent.BASICS or "key" not in part:
            return self.extent == Extent.ALL or "key" in part
        sort, block = sort_of(part), part.settings.get("block")
        if sort == "map" or "pinned" in part or (sort == "button" and "input" in sorts):
            return True
        if block == "profile-header":
            return self.is_exact and not sorts & {"avatar", "heading", "input"}
        if block == "message-bubbles":
            return "items" not in sorts
        if part.kind == "section" and is_opening:  # a site's hero
            return not sorts & {"heading", "image"}
        return self.is_exact and (sort in ("heading", "button") or block in ("code-entry", "search-with-filter"))

    def _adapted(self, part: OutlineNode, said: Parts) -> OutlineNode:
        is_own_name = self.is_exact and plain(part.text or "") not in pattern_names(self.pattern)
        if part.kind == "heading" and self.title and not is_own_name:
            return part.saying(self.title).having("own")
        return part.holding(()) if part.kind == "map" and said else part


def with_implied(content: Parts, aside: Parts, parts: Outline) -> Parts:
    """With what the topic itself names, unless the description goes on to name its like."""
    said = {sort_of(part).replace("checkbox", "items") for part in (*content, *aside)}
    said |= {"items"} if any(part.kind == "grid" for part in content) else set()
    if parts[-1].kind != "field" and (sort_of(parts[-1]) in said or ("items" in said and "block" in parts[-1])):
        return content
    at = load_screen_composer().best_place([caption(part) for part in content], caption(parts[-1]))
    at = min(at, *(n for n, part in enumerate(content) if part.kind in ("button", "link")), len(content))
    return [*content[:at], *(part for part in parts if part.kind != "title"), *content[at:]]


def with_listing(content: Parts, parts: Outline) -> Parts:
    """With a list or a table under the last of the tools that narrow it."""
    at = max((n + 1 for n, part in enumerate(content) if "tool" in part or part.kind in ("tabs", "heading")), default=0)
    at = next((n for n in range(at, len(content)) if sort_of(content[n]) not in ("input", "badge")), len(content))
    return [*content[:at], *parts, *content[at:]]


def begins_with_logo(content: Parts) -> bool:
    return bool(content) and content[0].settings.get("name") == "Logo"


def _sorts_in(said: Parts) -> set[str]:
    """The sorts of part that a pattern need not supply."""
    sorts = {sort_of(part) for part in said} - {"heading", "button"}
    outside_grids = walk(part for part in said if part.kind != "grid")
    if any(each.kind == "heading" and 20 <= each.number("font", 24) < 48 for each in outside_grids):
        sorts.add("heading")
    buttons = [each for each in walk(said) if each.kind == "button" and "provider" not in each]
    if any("plain" not in each or any(each is part for part in said) for each in buttons):
        sorts.add("button")
    if all("tool" in each for each in walk(said) if each.kind in ("field", "input", "select")):
        sorts.discard("input")
    if sorts & {"image", "icon"}:
        sorts |= {"image", "icon"}
    return sorts | ({"image", "items", "table"} if sorts & {"items", "table"} else set())


def _is_stray(part: OutlineNode, said: Parts, sorts: set[str], is_leading: bool) -> bool:
    """Whether it makes sense only beside its neighbours in the pattern."""
    if part.settings.get("block") == "search-with-filter":
        return any(each.kind == "input" for each in walk(said))
    if part.kind == "text":
        return not is_leading and "block" not in part
    return part.kind in ("title", *OVERLAYS) or (sort_of(part) == "link" and "input" in sorts)


def _place_for(part: OutlineNode, content: Parts, leading: int, is_leading: bool) -> int:
    """The placer decides, unless the pattern begins or ends with the part. `leading` supplied parts come first."""
    if is_leading:
        at = leading + (begins_with_logo(content) or (part.kind == "map" and bool(content) and "tool" in content[0]))
    elif "bottom" in part:
        at = len(content)
    elif part.kind == "heading":
        pictures = itertools.takewhile(lambda each: sort_of(each) in ("image", "icon", "progress"), content)
        at = max(len(list(pictures)), leading)
    else:
        at = max(load_screen_composer().best_place([caption(each) for each in content], caption(part)), leading)
    fields = [n for n, each in enumerate(content) if sort_of(each) in ("input", "checkbox")]
    if sort_of(part) == "button" and fields:  # a form is sent from below its last field
        providers = (n for n, each in enumerate(content) if "provider" in each and n > fields[-1])
        at = min(max(at, fields[-1] + 1), next(providers, len(content)))
    return at
