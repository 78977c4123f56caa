"""Makes the outline of a whole screen from a reading: its content, its bars and its frame."""

import re
from collections.abc import Iterator, Sequence

from layoutstudio.drawing.icons import icon_for_words
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.patterns import find_pattern
from layoutstudio.layout.patterns.outline import OutlineNode, node, walk
from layoutstudio.layout.patterns.screens import OVERLAYS

from . import devices, vocabulary
from .bars import titled
from .blocks import subject_quoted
from .controls import worded
from .devices import Parts, sort_of
from .grouping import grouped, loose_buttons, with_one_primary
from .nearest import LIKE_SCREEN, SAME_NAME, SAME_SCREEN, matches, title_of
from .outlining import Outliner
from .phrases import Phrase
from .reading import EXAMPLE, ScreenReading
from .sampling import is_bill, is_person
from .sums import in_currency, with_sums
from .supplying import Extent, Supplier, begins_with_logo, with_implied, with_listing
from .things import BARS, Thing
from .trades import for_trade
from .vocabulary import plain

_NO_SUBJECT = re.compile(
    r"(?i)\b(?:home|settings?|account|app|menu|search|store|delivery|player|records?|reports?|reminder)\b"
)
_MESSAGE_TOPIC = re.compile(
    r"(?i)^no |\b(?:empty|success\w*|error|not found|offline|confirm(?:ed|ation)|thanks?|permission|welcome|onboarding"
    r"|splash|complete|failed|sent|verify email|maintenance)\b"
)
_FILLED_IN = ("input", "checkbox", "switch", "radio", "slider", "badge")
_NO_TITLE = re.compile(r"(?i)\b(?:home|app|player|reader|conversation|chat|menu|detail|details|feed|slide)\b")


class ScreenDrafter:
    """Drafts one description for one device."""

    def __init__(self, reading: ScreenReading, is_phone: bool) -> None:
        self._reading, self._is_phone, self._title = reading, is_phone, title_of(reading.topic)
        found = matches(reading.topic, is_phone, {thing.block for thing in reading.things if thing.block})
        self._matches = [match for match in found[:3] if match.similarity >= LIKE_SCREEN]
        best = self._matches[0] if self._matches else None
        self._pattern = best.pattern if best else None
        self._similarity = best.similarity if best else 0.0
        self._usual = best.pattern.outline.children if best else ()
        self._is_same = self._similarity >= (SAME_NAME if reading.implied and reading.implied.block else SAME_SCREEN)
        if not reading.things and not self._is_same and reading.implied:
            reading.things, reading.implied = [reading.implied], None
        if not reading.things and not best:
            raise LayoutError(f'nothing in the description was understood; try something like "{EXAMPLE}"')

    @property
    def notes(self) -> list[str]:
        if self._pattern and not self._is_same and not self._reading.things:
            return [f'no pattern is quite "{self._reading.topic}"; this is the nearest, {self._pattern.title}']
        return []

    def drafts(self) -> Iterator[OutlineNode]:
        """The best reading first. The others differ in what they take from patterns, and in how lists look."""
        for draft in self._drafts():
            yield in_currency(with_sums(for_trade(draft, self._reading, self._is_same)), self._reading.currency)

    def _drafts(self) -> Iterator[OutlineNode]:
        if not self._reading.things:
            for match in self._matches:
                if match.similarity >= self._similarity - 0.2:
                    yield match.pattern.outline.holding(self._allowed(match.pattern.outline.children))
            return
        yield (first := self._draft(other_look=False, is_generous=False))
        yield self._draft(other_look=True, is_generous=False)
        if self._similarity >= SAME_NAME:
            generous = self._draft(other_look=False, is_generous=True)
            if len(list(generous.walk())) > len(list(first.walk())) + 2:
                yield generous

    def _subject(self) -> str:
        usual = subject_quoted(self._usual) if self._is_same else ""
        topic = vocabulary.subject_in(_NO_SUBJECT.sub("", self._reading.topic))
        if is_bill(self._reading.things):
            named = map(vocabulary.subject_in, self._reading.topic.split())
            return next((name for name in named if name in ("dishes", "books", "plants")), "products")
        is_about_one = self._title.casefold().endswith("profile")  # its items are that person's, and no people
        if topic in ("", "results") and any(map(is_person, self._title.split())) and not is_about_one:
            return "people"
        return usual if usual not in ("", "ingredients") and self._similarity > 1 else topic or usual

    def _allowed(self, parts: Sequence[OutlineNode]) -> Parts:
        """Without what the description refuses."""
        outliner, refused = Outliner(self._is_phone), self._reading.refused
        sorts = {sort_of(part) for thing in refused if not thing.block for part in outliner.parts(thing)[-1:]}
        blocks = {thing.block for thing in refused}
        return [part for part in parts if sort_of(part) not in sorts and part.settings.get("block") not in blocks]

    def _draft(self, other_look: bool, is_generous: bool) -> OutlineNode:
        usual = self._usual if self._is_same else tuple(part for part in self._usual if part.kind in BARS)
        usual = tuple(part for part in usual if self._is_phone or part.kind != "navbar" or "block" in part)
        if not self._is_phone and {"sidebar", "navbar"} <= {thing.kind for thing in self._reading.things}:
            usual += find_pattern("admin-header").outline.children  # an app's header, unless the pattern has one
        outliner = Outliner(self._is_phone, self._subject(), usual, other_look, self._title)
        places: dict[str, Parts] = {"top": [], "": [], "bottom": [], "left": [], "right": [], "bars": []}
        pieces = outliner.pieces(self._with_bars_filled(self._reading.things))
        for at, (thing, parts) in enumerate(pieces):
            place = "bars" if thing.kind in BARS else self._place_of(thing)
            is_paired = at == 1 and thing.phrase.joint == "and" and thing.is_guessed
            if place == "top" and (is_paired or all(one.kind in (*BARS, "field", "select") for one, _ in pieces[:at])):
                place = ""  # "name and date at the top" keeps its order
            if place == "bottom" and thing.kind in ("button", "field", "link", "area"):
                parts = tuple(part.having("bottom") for part in parts)
            places[place] += (part.having("placed") for part in parts) if thing.phrase.relation else parts
        content = list(grouped(devices.with_filters_first([*places["top"], *places[""]]), self._is_phone))
        aside = [*places["left"], *places["right"], *places["bottom"]]
        content = self._supplied(content, aside, is_generous)
        if self._reading.implied:
            content = with_implied(content, aside, outliner.parts(self._reading.implied))
        if listing := self._listing(content, aside):
            content = with_listing(content, outliner.parts(listing))
        if is_message := self._is_message(content) and not (places["left"] or places["right"]):
            content = self._as_message(content)
        bars = self._bars(places["bars"], content, is_message)
        content = list(
            with_one_primary(self._with_button([*content, *grouped(places["bottom"], self._is_phone)], aside))
        )
        if self._is_phone:
            content, bars = devices.with_icons_in_navbar(content, bars)
            content = self._for_phone(content, bars)
        else:
            end = len(content) - len(grouped(places["bottom"], False))
            content = [
                *devices.for_desktop(content[:end], places["left"], places["right"], self._is_site(content)),
                *content[end:],
            ]
        if any(part.kind == "sheet" for part in content):  # a map lies behind it
            content = [part.having("bleed", "tall", ratio=None) if part.kind == "map" else part for part in content]
        frame = node("screen narrow middle") if is_message else self._frame(content, bars)
        if self._is_phone or "narrow" in frame:
            content = devices.with_centred_links(devices.with_centred_opening(content))
        return frame.holding((*bars, *devices.with_names_beside_avatars(content)))

    def _listing(self, content: Parts, aside: Parts) -> Thing | None:
        """The list of "pallets page with search and filters", which its tools take for granted."""
        noun, parts = vocabulary.noun_of(self._title), list(walk([*content, *aside]))
        has_tools = any("tool" in part or part.kind == "pagination" for part in parts)
        has_data = any(sort_of(part) in ("items", "table", "chart", "map", "calendar") for part in (*content, *aside))
        has_tools |= vocabulary.is_plural(noun) and all(sort_of(p) in ("button", "tabs", "badge") for p in content)
        if not has_tools or has_data or any(part.kind in ("field", "grid") for part in parts):
            return None
        noun = noun if vocabulary.is_plural(noun) else ""
        return Thing(Phrase("with", noun), "list" if self._is_phone else "table", noun, "list")

    def _is_message(self, content: Parts) -> bool:
        """Whether the screen only tells its user something."""
        kinds = [
            part.kind
            for part in content
            if "buttons" not in part and "facts" not in part and part.settings.get("block") != "page-dots"
        ]
        if len(kinds) > 6 or not {*kinds} <= {"image", "icon", "heading", "text", "button", "link", "pair"}:
            return False
        is_pictured = not self._reading.topic and kinds[:1] in (["image"], ["icon"]) and "heading" in kinds
        return is_pictured or bool(_MESSAGE_TOPIC.search(self._reading.topic))

    def _as_message(self, content: Parts) -> Parts:
        if self._title and not any(part.kind == "heading" for part in content):
            content = [worded("heading font=26", self._title), *content]
        is_good = re.search(r"(?i)success|confirm|thank|complete|sent", self._title)
        return devices.as_message(content, "check" if is_good else icon_for_words(self._title) or "info")

    def _with_bars_filled(self, things: list[Thing]) -> list[Thing]:
        """A back button, and what is said to be in the header, go into the navbar."""

        def is_stray(thing: Thing) -> bool:
            is_back = thing.kind in ("button", "icon") and plain(thing.wording) == "back" and thing is things[0]
            is_inside = thing.phrase.relation == "inside" and re.search("header|(?<!side)bar$", thing.phrase.target)
            return (is_back and self._is_phone) or bool(is_inside)

        if not (strays := list(filter(is_stray, things))):
            return things
        at = things.index(strays[0])  # in "avatar and name in the header", both are
        strays = [*(thing for thing in things[max(at - 1, 0) : at] if thing.kind in ("avatar", "logo")), *strays]
        old = next((thing for thing in things if thing.kind == "navbar"), Thing(strays[0].phrase, "navbar"))
        bar = Thing(old.phrase, "navbar", children=[*old.children, *strays])
        return [bar, *(thing for thing in things if thing is not old and thing not in strays)]

    def _place_of(self, thing: Thing) -> str:
        is_panel = thing.block in ("filter-panel", "table-of-contents") and len(self._reading.things) > 1
        place = thing.phrase.place or ("left" if is_panel else "")
        return "" if place == "middle" or (self._is_phone and place in ("left", "right")) else place

    def _supplied(self, content: Parts, aside: Parts, is_generous: bool) -> Parts:
        if not (self._pattern and self._is_same):
            return content
        things, is_exact = self._reading.things, self._similarity >= SAME_NAME
        is_full = sum(len(thing.members) + bool(thing.children) for thing in things) >= 3
        is_full |= not is_exact and (len(things) > 1 or things[0].is_many)
        extent = Extent.ALL if is_generous else Extent.BASICS if is_full else Extent.ESSENTIALS
        usual = [part for part in self._allowed(self._usual) if part.kind not in BARS]
        return Supplier(self._pattern, self._title, is_exact, extent).supplied(content, aside, usual)

    def _bars(self, named: Parts, content: Parts, is_message: bool) -> Parts:
        """The named bars, and those that go without saying. Adds a heading to `content` if nothing else names it."""
        kinds, title = {bar.kind for bar in named}, self._title
        kinds |= {"tab bar", "sidebar"} if kinds & {"tab bar", "sidebar"} else set()
        kinds |= {"tab bar"} if any("bottom" in part for part in content) else set()
        is_for_desktop = bool(self._pattern and self._pattern.device == "desktop")
        kinds |= {"footer", "navbar"} if self._is_phone and is_for_desktop and not self._is_site(content) else set()
        kinds |= {"tab bar"} if not self._is_phone and (self._is_site(content) or "footer" in kinds) else set()
        kinds |= {"sidebar"} if self._is_phone and is_for_desktop and loose_buttons(content) else set()
        lends = self._is_same or (not self._is_phone and is_for_desktop)
        usual = [bar for bar in self._allowed(self._usual) if bar.kind in BARS and bar.kind not in kinds and lends]
        is_short = 0 < len(title.split()) <= 4
        if self._is_phone and is_short and not self._keeps_title(usual, content):
            usual = [titled(bar, title) if bar.kind == "navbar" and "block" not in bar else bar for bar in usual]
        if not self._is_phone and not is_for_desktop:  # a back arrow is for phones
            header = find_pattern("admin-header").outline.children[0]
            usual = [header if bar.kind == "navbar" and "block" not in bar else bar for bar in usual]
        elif not (self._is_phone or self._is_same or self._is_site(content)):  # and a site's links are for sites
            header = find_pattern("admin-header").outline.children[0]
            usual = [header if bar.kind == "navbar" else bar for bar in usual if bar.kind != "footer"]
        bars = [*usual, *named]
        has_navbar = any(bar.kind == "navbar" for bar in bars)
        opening = [part for part in content[:3] if part.kind in ("section", "heading", "vstack", "hstack")]
        is_headed = any(each.kind == "heading" and 20 <= each.number("font", 24) < 48 for each in walk(opening))
        is_headed |= any(part.kind == "heading" for part in content)
        is_overlay = all(part.kind in OVERLAYS for part in content)
        is_bare = is_message or (self._is_same and (is_headed or any("tall" in part for part in content)))
        if title and self._is_phone and is_short and not has_navbar and not is_bare:
            is_root = any(bar.kind == "tab bar" for bar in bars) or "home" in plain(self._reading.topic).split()
            back = [] if is_root else [node("icon icon=back")]
            bars += self._allowed([node("navbar", *back, worded("heading font=18 fill", title))])
        elif title and not is_headed and not is_overlay and not is_bare and not (self._is_phone and has_navbar):
            content.insert(begins_with_logo(content), worded("heading font=26", title))
        return bars

    def _keeps_title(self, bars: Parts, content: Parts) -> bool:
        """Whether the pattern's navbar should keep its title: it is a name, or says the same as the user's."""
        shown = [each.text or "" for bar in bars for each in bar.children if each.kind == "heading"]
        is_said = any(plain(self._title) in plain(text) for text in shown) or any("key" in part for part in content[:1])
        is_about_one = any(each.settings.get("icon") == "back" for bar in bars for each in bar.children)
        is_named = is_about_one and any(part.kind == "heading" and "own" in part for part in content)  # by the user
        keeps_name = bool(_NO_TITLE.search(self._reading.topic)) and not is_named
        return self._similarity >= SAME_NAME and (is_said or keeps_name)

    def _is_site(self, content: Parts) -> bool:
        is_site = re.search(r"(?i)\b(?:\w*site|landing|homepage|blog|about us|portfolio)\b", self._reading.topic)
        return bool(is_site) or any(part.kind == "section" for part in content)

    def _with_button(self, content: Parts, aside: Parts) -> Parts:
        """A form gets a button if it has none."""
        kinds = [each.kind for each in walk(content)]
        has_button = any(each.kind == "button" for each in walk([*content, *aside]))
        is_browsed = any(sort_of(part) in ("items", "chart", "table") for part in content)
        if kinds.count("field") > 1 and not has_button and not is_browsed and self._reading.topic:
            at = max(at for at, part in enumerate(content) if sort_of(part) in _FILLED_IN or devices.has_fields([part]))
            return [*content[: at + 1], node('button "Continue"'), *content[at + 1 :]]
        return content

    def _for_phone(self, content: Parts, bars: Parts) -> Parts:
        """Closing buttons go to the bottom, if the pattern's do."""
        flows = self._is_same and any(part.kind == "button" and "bottom" not in part for part in self._usual)
        if flows or not self._reading.topic or any(bar.kind in ("tab bar", "footer") for bar in bars):
            return content
        return devices.with_closing_at_bottom(content)

    def _frame(self, content: Parts, bars: Parts) -> OutlineNode:
        """How wide the content is, and whether it is centred."""
        wide = ("grid", "table", "section", "chart", "calendar")
        is_wide = any(each.kind in wide or "split" in each for each in walk(content))
        if self._pattern and self._is_same:
            frame = self._pattern.outline
            if self._is_phone and bars and devices.has_fields(content):  # a form begins right under its navbar
                return frame.having(middle=None)
            if not self._is_phone and not is_wide and devices.has_fields(content) and "narrow" not in frame:
                return frame.having("medium")
            return frame.having(narrow=None, medium=None, center=None) if is_wide and not self._is_phone else frame
        is_small = not bars and all(sort_of(part) not in ("items", "map", "tabs") for part in content)
        frame = node("screen" if is_wide else "screen narrow" if is_small else "screen medium")
        return frame.having(gap=48) if any(part.kind == "section" for part in content) else frame
