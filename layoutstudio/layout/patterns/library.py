"""Reads the shipped patterns, searches them by word, and builds one at a width."""

import functools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import DEFAULT_KIT, kit_of
from layoutstudio.layout.model import Layout
from layoutstudio.layout.tree import unused_ids

from .building import OutlineBuilder
from .expanding import PHONE_BELOW, expanded
from .outline import Outline, OutlineNode, node, parse_outline, replaced, rewritten, walk
from .screens import build_screen
from .subjects import FOLDER, PATTERNS_VERSION

PHONE, DESKTOP = (390, 844), (1280, 800)
MIN_WIDTH, MAX_WIDTH = 200, 10_000
_BLOCK_WIDTHS = {"phone": 358, "desktop": 1120}  # between a screen's margins
_BAND_PADDINGS = {"navbar": 0, "section": 56, "footer": 32}  # above and below, on a desktop


@dataclass(frozen=True)
class Pattern:
    """A block or a whole screen. `outline` holds its parts, with the blocks that it uses written out."""

    name: str
    title: str
    tags: tuple[str, ...]  # what else people call it
    category: str
    outline: OutlineNode

    @property
    def is_screen(self) -> bool:
        return self.outline.kind == "screen"

    @property
    def device(self) -> str:
        """The one that it is first meant for: "phone" or "desktop"."""
        return self.outline.settings.get("for", "phone")

    @property
    def usual_width(self) -> float:
        if self.is_screen or self.outline.children[0].kind in ("navbar", "tab bar", "footer", "section", "sheet"):
            return (PHONE if self.device == "phone" else DESKTOP)[0]
        return self.outline.number("w", _BLOCK_WIDTHS[self.device])


@functools.cache
def _by_name() -> dict[str, Pattern]:
    found: dict[str, Pattern] = {}
    for path in (*sorted(FOLDER.glob("blocks/*.outline")), *sorted(FOLDER.glob("screens/*.outline"))):
        version, *entries = parse_outline(path.read_text(encoding="utf-8"))
        if version.kind != "version" or str(PATTERNS_VERSION) not in version:
            raise LayoutError(f"{path} is not a file of patterns of version {PATTERNS_VERSION}")
        for entry in entries:
            title = entry.text or ""
            name = "-".join(_words(title))
            tags = tuple(tag.strip() for tag in entry.settings["tags"].split(","))
            found[name] = Pattern(name, title, tags, path.stem, entry.having(tags=None))
    return {
        name: replace(pattern, outline=pattern.outline.holding(_with_blocks(pattern.outline.children, found)))
        for name, pattern in found.items()
    }


def _with_blocks(nodes: Outline, known: Mapping[str, Pattern]) -> Outline:
    def written_out(use: OutlineNode) -> Iterable[OutlineNode]:
        if use.kind != "use":
            return (use,)
        name, *flags = (flag for flag in use.settings if flag != "repeat")
        parts = _with_blocks(known[name].outline.children, known)
        if "repeat" in use:
            parts = recounted(parts, int(use.settings["repeat"]))
        return (part.having(*flags, block=name) for part in parts)

    return rewritten(nodes, written_out)


def recounted(nodes: Outline, count: int) -> Outline:
    """With `count` copies of the first node that repeats."""
    first = next((each for each in walk(nodes) if "repeat" in each), None)
    return replaced(nodes, first, first.having(repeat=count)) if first else nodes


def all_patterns() -> tuple[Pattern, ...]:
    """The blocks, and then the screens."""
    return tuple(_by_name().values())


def find_pattern(name: str) -> Pattern:
    if name not in _by_name():
        raise LayoutError(f'there is no pattern named "{name}"')
    return _by_name()[name]


def search_patterns(query: str) -> list[Pattern]:
    """Those in which every word of the query begins a word. Titles count most, then tags, then what they show."""
    wanted = [word.removesuffix("s") or word for word in _words(query)]
    scores = {
        name: [max((weight for word, weight in index.items() if word.startswith(start)), default=0) for start in wanted]
        for name, index in _word_weights().items()
    }
    found = (pattern for pattern in all_patterns() if all(scores[pattern.name]))
    return sorted(found, key=lambda pattern: -sum(scores[pattern.name]))


@functools.cache
def _word_weights() -> dict[str, dict[str, int]]:
    def weights(pattern: Pattern) -> dict[str, int]:
        shown = " ".join(f"{each.kind} {each.text or ''}" for each in pattern.outline.walk())
        sources = {1: f"{shown} {pattern.device}", 3: " ".join((*pattern.tags, pattern.category)), 5: pattern.title}
        return {word: weight for weight, text in sources.items() for word in _words(text)}

    return {pattern.name: weights(pattern) for pattern in all_patterns()}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def build_pattern(pattern: Pattern, width: float | None = None) -> Layout:
    """A layout of the `screen` kit. A block is one element at the origin with all it holds, on a canvas of its size."""
    width = pattern.usual_width if width is None else width
    if not MIN_WIDTH <= width <= MAX_WIDTH:
        raise LayoutError(f"a pattern is {MIN_WIDTH} to {MAX_WIDTH:,} pixels wide, not {width:g}")
    is_phone = width < PHONE_BELOW
    page = Layout(width, (PHONE if is_phone else DESKTOP)[1], kit=DEFAULT_KIT)
    if pattern.is_screen:
        return build_screen(pattern.outline, page, kit_of(page), unused_ids(()))
    parts = expanded(pattern.outline.children, is_phone)
    root = parts[0] if len(parts) == 1 else node("vstack gap=16", *parts)
    if root.kind in _BAND_PADDINGS and not is_phone:
        root = root.having(pad=f"{_BAND_PADDINGS[root.kind]},{max(32, (width - _BLOCK_WIDTHS['desktop']) / 2)}")
    elements = OutlineBuilder(page, kit_of(page), unused_ids(())).build(root.having(name=pattern.title), width)
    return Layout(elements[0].bounds.width, elements[0].bounds.height, tuple(elements), DEFAULT_KIT)
