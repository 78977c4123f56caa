"""Makes a whole screen of a reading: the nearest pattern supplies what it leaves out, and the placer says where."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.patterns import Pattern, all_patterns, find_pattern
from layoutstudio.layout.patterns.outline import Outline, OutlineNode, node, walk

from . import vocabulary
from .bars import titled
from .controls import worded
from .networks import caption, load_screen_composer, pattern_names
from .outlining import Outliner, grouped, subject_quoted
from .reading import EXAMPLE, ScreenReading
from .things import BARS, Thing, capitalised
from .vocabulary import plain, word_list

# Cosines between a topic and a pattern's names, from which the pattern is the screen meant, or lends it its frame.
SAME_SCREEN, LIKE_SCREEN = 0.7, 0.48
SAME_NAME = 0.88  # and from which it keeps its own title
_SORTS = {"field": "input", "select": "input", "row": "items", "pair": "text", "video": "image"}
_SORTS |= {"icon": "", "vstack": "", "hstack": "", "grid": "", "card": "", "section": "", "divider": ""}
_MAIN_SORTS = ("items", "table", "chart", "map", "calendar", "input", "slider", "switch", "radio", "checkbox", "image")


class PatternMatch(NamedTuple):
    pattern: Pattern
    similarity: float


def title_of(topic: str) -> str:
    """ "Dog walker home" for "dog walker home screen for iOS". Empty if the topic only says "screen"."""
    words = re.split(r"(?i) (?:for|of|where|that) ", topic)[0].split()
    dull = (
        word_list("screens") - {"dashboard"}
        | word_list("looks") - {"new"}
        | {"form", "mobile", "desktop", "web", "ios"}
    )
    return capitalised(" ".join(word for word in words if word.casefold() not in dull))


def matches(reading: ScreenReading, is_phone: bool) -> list[PatternMatch]:
    """The screens of the library, the nearest in meaning first."""
    if not reading.topic:
        return []
    composer, title = load_screen_composer(), plain(title_of(reading.topic))
    named = vocabulary.screen_names().get(title) or vocabulary.screen_names().get(plain(reading.topic))
    last, length = vocabulary.ending(title.removesuffix(" form").split(), vocabulary.screen_names(), exact=True)
    whole = " ".join(word for word in plain(reading.topic).split() if word not in word_list("screens"))
    blocks = {thing.block for thing in reading.things if thing.block}

    def similarity(pattern: Pattern) -> float:
        names = pattern_names(pattern)
        cosine = max(composer.similarity(text, names) for text in {title or whole or "home", whole or "home"})
        cosine = 1.1 if pattern.name == named else max(cosine, 0.68 + 0.04 * length) if pattern.name == last else cosine
        shared = len(blocks & {each.settings.get("block") for each in pattern.outline.walk()})
        return cosine + 0.04 * shared + 0.03 * ((pattern.device == "phone") == is_phone)

    found = (PatternMatch(pattern, similarity(pattern)) for pattern in all_patterns() if pattern.is_screen)
    return sorted(found, key=lambda match: -match.similarity)


def sort_of(part: OutlineNode) -> str:
    """What a part is mainly, to tell whether a description has its like already."""
    if part.kind in (*BARS, "dialog", "sheet"):
        return part.kind
    sorts = [_SORTS.get(each.kind, each.kind) for each in part.walk()]
    if any("repeat" in each and each.kind in ("card", "vstack") for each in part.walk()):
        return "items"
    first = next((sort for sort in sorts if sort), "icon")
    return next((sort for sort in _MAIN_SORTS if sort in sorts), first)


def _is_page_header(part: OutlineNode) -> bool:
    return part.kind == "hstack" and [child.kind for child in part.children] == ["heading", "button"]


class ScreenDrafter:
    """Drafts one description for one device."""

    def __init__(self, reading: ScreenReading, is_phone: bool) -> None:
        self._reading, self._is_phone = reading, is_phone
        self._matches = [match for match in matches(reading, is_phone)[:3] if match.similarity >= LIKE_SCREEN]
        if not reading.things and not self._matches:
            raise LayoutError(f'nothing in the description was understood; try something like "{EXAMPLE}"')
        best = self._matches[0] if self._matches else None
        self._pattern = best.pattern if best else None
        self._is_same = bool(best and best.similarity >= SAME_SCREEN)
        self._usual = best.pattern.outline.children if best else ()

    @property
    def notes(self) -> list[str]:
        if self._pattern and not self._is_same and not self._reading.things:
            return [f'no pattern is quite "{self._reading.topic}"; this is the nearest, {self._pattern.title}']
        return []

    def drafts(self) -> Iterator[OutlineNode]:
        """The best reading first. The others differ in what they take from patterns, and in how lists look."""
        if not self._reading.things:
            for match in self._matches:
                if match.similarity >= self._matches[0].similarity - 0.2:
                    yield match.pattern.outline.holding(self._allowed(match.pattern.outline.children))
            return
        yield self._draft(other_look=False, is_generous=False)
        yield self._draft(other_look=True, is_generous=False)
        if self._is_same:
            yield self._draft(other_look=False, is_generous=True)

    def _subject(self) -> str:
        usual = subject_quoted(self._usual) if self._is_same else ""
        topic = vocabulary.subject_in([re.sub(r"(?i)\b(?:home|settings?|account|app|menu)\b", "", self._reading.topic)])
        return usual if usual and self._matches[0].similarity > 1 else topic or usual

    def _allowed(self, parts: Sequence[OutlineNode]) -> list[OutlineNode]:
        """Without what the description refuses."""
        outliner = Outliner(self._is_phone)
        sorts = {
            sort_of(part) for thing in self._reading.refused if not thing.block for part in outliner.parts(thing)[-1:]
        }
        blocks = {thing.block for thing in self._reading.refused}
        return [part for part in parts if sort_of(part) not in sorts and part.settings.get("block") not in blocks]

    def _draft(self, other_look: bool, is_generous: bool) -> OutlineNode:
        usual = self._usual if self._is_same else tuple(part for part in self._usual if part.kind in BARS)
        outliner = Outliner(self._is_phone, self._subject(), usual, other_look, title_of(self._reading.topic))
        things = self._with_bars_filled(self._reading.things)
        places: dict[str, list[OutlineNode]] = {"top": [], "": [], "bottom": [], "left": [], "right": [], "bars": []}
        for thing, parts in outliner.pieces(things):
            place = "bars" if thing.kind in BARS else self._place_of(thing)
            if place == "bottom" and thing.kind in ("button", "field", "link", "area"):
                parts = tuple(part.having("bottom") for part in parts)
            places[place] += parts
        content = list(grouped([*places["top"], *places[""]], self._is_phone))
        aside = [*places["left"], *places["right"], *places["bottom"]]
        content = self._supplied(content, aside, is_generous)
        if self._reading.implied and not self._is_same:
            content = self._with_implied(content, aside, outliner.parts(self._reading.implied))
        bars = self._bars(places["bars"], content)
        if not self._is_phone:
            content = self._for_desktop(content, places["left"], places["right"])
        content = self._with_action([*content, *grouped(places["bottom"], self._is_phone)], bars)
        return self._frame(content, bars).holding((*bars, *content))

    def _with_bars_filled(self, things: list[Thing]) -> list[Thing]:
        """A back button, and what is said to be in the header, go into the navbar."""
        strays = [
            thing
            for thing in things
            if (
                thing.kind in ("button", "icon")
                and plain(thing.wording) == "back"
                and self._is_phone
                and thing is things[0]
            )
            or (
                thing.phrase.relation == "inside"
                and re.search("header|bar$", thing.phrase.target)
                and "side" not in thing.phrase.target
            )
        ]
        if not strays:
            return things
        old = next((thing for thing in things if thing.kind == "navbar"), Thing(strays[0].phrase, "navbar"))
        bar = Thing(old.phrase, "navbar", children=[*old.children, *strays])
        return [bar, *(thing for thing in things if thing is not old and thing not in strays)]

    def _place_of(self, thing: Thing) -> str:
        place = thing.phrase.place or (
            "left" if thing.block == "filter-panel" and len(self._reading.things) > 1 else ""
        )
        return "" if place == "middle" or (self._is_phone and place in ("left", "right")) else place

    def _supplied(self, content: list[OutlineNode], aside: list[OutlineNode], is_generous: bool) -> list[OutlineNode]:
        """With the pattern's essential parts that the description has nothing like."""
        if not self._is_same or any(part.kind in ("dialog", "sheet") for part in content):
            return content
        said = [*content, *aside]
        sorts = {sort_of(part) for part in said} | {"heading" for part in said if part.kind == "section"}
        sorts |= {
            "button" for each in walk(said) if each.kind == "button" and "provider" not in each and "plain" not in each
        }
        sorts |= {"button" for part in said if part.kind == "button" and "provider" not in part}
        if all("provider" in each for each in walk(said) if each.kind == "button"):
            sorts.discard("button")
        blocks = {each.settings.get("block") for each in walk(said)} - {None}
        if not any("tool" not in each for each in walk(said) if each.kind in ("field", "input", "select")):
            sorts.discard("input")
        usual = [part for part in self._allowed(self._usual) if part.kind not in BARS]
        usual = [part.children[0].having("key", fill=None) if _is_page_header(part) else part for part in usual]
        is_full = len(self._reading.things) >= 3
        sorts |= {"image", "items", "table"} if sorts & {"items", "table"} else set()
        title = title_of(self._reading.topic)
        composer, content, leading = load_screen_composer(), list(content), 0
        for index, part in enumerate(usual):
            sort = sort_of(part)
            is_basic = (
                sort in ("heading", "button", "map") or "bottom" in part or part.settings.get("block") == "code-entry"
            )
            is_wanted = is_generous or ("key" in part and (is_basic or not is_full))
            is_stray = (
                part.kind == "title" or (sort == "link" and "input" in sorts) or (sort == "text" and index != leading)
            )
            if not is_wanted or is_stray or sort in sorts or part.settings.get("block") in blocks:
                continue
            if part.kind == "map" and said:
                part = part.holding(())
            if part.kind == "heading" and title and not self._is_phone and self._matches[0].similarity < SAME_NAME:
                part = part.saying(title).having("own")
            if index == leading:
                at = leading + (bool(content) and content[0].settings.get("name") == "Logo")
                leading += 1
            elif "bottom" in part:
                at = len(content)
            else:
                at = max(composer.best_place([caption(each) for each in content], caption(part)), leading)
            if sort == "button" and "input" in sorts:  # a form is sent from below its last field
                at = max(at, *(n + 1 for n, each in enumerate(content) if sort_of(each) in ("input", "checkbox")), 0)
                at = min(at, *(n for n, each in enumerate(content) if "provider" in each), len(content))
            content.insert(at, part)
        return content

    def _with_implied(self, content: list[OutlineNode], aside: list[OutlineNode], parts: Outline) -> list[OutlineNode]:
        """With what the topic itself names, unless the description goes on to name its like."""
        said = {sort_of(part).replace("checkbox", "items") for part in (*content, *aside)}
        if sort_of(parts[-1]) in said:
            return content
        at = load_screen_composer().best_place([caption(part) for part in content], caption(parts[-1]))
        at = min(at, *(n for n, part in enumerate(content) if part.kind in ("button", "link")), len(content))
        return [*content[:at], *(part for part in parts if part.kind != "title"), *content[at:]]

    def _bars(self, named: list[OutlineNode], content: list[OutlineNode]) -> list[OutlineNode]:
        """The named bars, and those that go without saying. Adds a heading to `content` if nothing else names it."""
        kinds, title = {bar.kind for bar in named}, title_of(self._reading.topic)
        kinds |= {"tab bar", "sidebar"} if kinds & {"tab bar", "sidebar"} else set()
        has_action = any("bottom" in part for part in content)
        lends = self._is_same or (not self._is_phone and self._pattern and self._pattern.device == "desktop")
        usual = [bar for bar in self._allowed(self._usual) if bar.kind in BARS and bar.kind not in kinds and lends]
        usual = [bar for bar in usual if not (bar.kind == "tab bar" and has_action)]
        is_exact = bool(self._matches) and self._matches[0].similarity >= SAME_NAME
        is_short = 0 < len(title.split()) <= 4
        if self._is_phone and is_short and not is_exact:
            usual = [titled(bar, title) if bar.kind == "navbar" and "block" not in bar else bar for bar in usual]
        if not self._is_phone and self._pattern and self._pattern.device == "phone":  # a back arrow is for phones
            header = find_pattern("admin-header").outline.children[0]
            usual = [header if bar.kind == "navbar" and "block" not in bar else bar for bar in usual]
        bars = [*usual, *named]
        has_navbar = any(bar.kind == "navbar" for bar in bars)
        opening = [part for part in content[:3] if part.kind not in ("grid", "card")]
        is_headed = any(each.kind == "heading" and each.number("font", 24) >= 20 for each in walk(opening))
        is_overlay = all(part.kind in ("dialog", "sheet") for part in content)
        if title and self._is_phone and is_short and not has_navbar and not (self._is_same and is_headed):
            back = (
                [] if any(bar.kind == "tab bar" for bar in bars) or "home" in plain(title) else [node("icon icon=back")]
            )
            bars += self._allowed([node("navbar", *back, worded("heading font=18 fill", title))])
        elif title and not is_headed and not is_overlay and not (self._is_phone and has_navbar):
            content.insert(0, worded("heading font=26", title))
        return bars

    def _for_desktop(
        self, content: list[OutlineNode], left: Sequence[OutlineNode], right: Sequence[OutlineNode]
    ) -> list[OutlineNode]:
        """Search, sorting and the main button share a line above a table or a list, and side panels stand beside it."""
        has_data = any(sort_of(part) in ("table", "items", "chart") and part.kind != "section" for part in content)
        is_form = any(each.kind == "field" for each in walk(content))
        is_site = any(part.kind == "section" for part in content)
        tools = [
            p
            for p in content
            if "tool" in p or (p.kind == "button" and not is_form and "float" not in p and "key" not in p)
        ]
        is_detail = any(part.kind in ("image", "video", "avatar") for part in (*content, *left)) or any(
            sort_of(part) == "image" for part in left
        )
        if has_data and tools and not (is_site or is_detail):
            rest = [part for part in content if not any(part is tool for tool in tools)]
            tools = [tool.having(w=320 if tool.kind == "input" else 200) if "tool" in tool else tool for tool in tools]
            at = next(n for n, part in enumerate(rest) if sort_of(part) in ("table", "items", "chart"))
            at -= at > 0 and rest[at - 1].kind == "title"
            if rest[0].kind == "heading":
                content = [node("hstack", rest[0].having("fill"), *tools), *rest[1:]]
            else:
                content = [*rest[:at], node("hstack end", *tools), *rest[at:]]
        if not left and not right:
            return content
        head = (
            content[:1]
            if (content and sort_of(content[0]) == "heading") or (content and content[0].kind == "hstack")
            else []
        )
        main = content[len(head) :]

        def side(parts: Sequence[OutlineNode], usual: int) -> tuple[Sequence[OutlineNode], int | None]:
            """A picture or a map takes half of the page."""
            is_half = not main or any(sort_of(part) in ("image", "map") for part in parts)
            return [part.having(h=520) if part.kind == "map" else part for part in parts], None if is_half else usual

        sides = [side(left, 280), (main, None), side(right, 340)]
        columns = [
            (parts[0] if len(parts) == 1 else node("vstack gap=20", *grouped(parts, True))).having(w=width, bleed=None)
            for parts, width in sides
            if parts
        ]
        return [*head, node("hstack split top gap=40", *columns)]

    def _with_action(self, content: list[OutlineNode], bars: list[OutlineNode]) -> list[OutlineNode]:
        """A form gets a button if it has none. A phone's closing buttons go to the bottom, if the pattern's do."""
        kinds = [each.kind for each in walk(content)]
        if kinds.count("field") > 1 and "button" not in kinds and self._reading.topic:
            content = [*content, node('button "Continue"')]
        flows = self._is_same and any(part.kind == "button" and "bottom" not in part for part in self._usual)
        if not self._is_phone or flows or not self._reading.topic or any(bar.kind == "tab bar" for bar in bars):
            return content
        closing = len(content)
        while closing > 1 and (content[closing - 1].kind == "button" or "buttons" in content[closing - 1]):
            closing -= 1
        return [*content[:closing], *(part if "float" in part else part.having("bottom") for part in content[closing:])]

    def _frame(self, content: Outline | list[OutlineNode], bars: list[OutlineNode]) -> OutlineNode:
        """How wide the content is, and whether it is centred."""
        is_wide = any(each.kind in ("grid", "table", "section", "chart") or "split" in each for each in walk(content))
        if self._pattern and self._is_same:
            frame = self._pattern.outline
            return frame.having(narrow=None, medium=None, center=None) if is_wide and not self._is_phone else frame
        is_small = not bars and all(sort_of(part) not in ("items", "map") for part in content)
        frame = node("screen" if is_wide else "screen narrow" if is_small else "screen medium")
        return frame.having(gap=48) if any(part.kind == "section" for part in content) else frame
