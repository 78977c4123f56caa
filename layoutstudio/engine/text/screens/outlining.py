"""Turns the things of a description into an outline, in the order and the relations that it gives."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from layoutstudio.drawing.icons import icon_for_words
from layoutstudio.layout.patterns import find_pattern
from layoutstudio.layout.patterns.library import recounted
from layoutstudio.layout.patterns.outline import Outline, OutlineNode, node, replaced, walk

from .bars import bar_of
from .controls import control, is_control, worded
from .lists import list_of, renamed, table_of
from .things import BARS, Thing, capitalised
from .vocabulary import key, plain, word_list

_ABREAST = {"button", "icon", "badge", "avatar", "link", "ring"}  # several of these make a row


@dataclass(frozen=True)
class Outliner:
    """Makes outlines for one screen. `usual` holds the parts of the nearest pattern."""

    is_phone: bool
    subject: str = ""
    usual: Outline = ()
    other_look: bool = False
    topic: str = ""

    def pieces(self, things: Sequence[Thing]) -> list[tuple[Thing, Outline]]:
        """Each thing with its parts, moved above, below or beside the thing that it refers to."""
        pieces: list[tuple[Thing, Outline]] = []
        for thing in things:
            parts, phrase = self.parts(thing), thing.phrase
            at = _referred_to(phrase.target, [each for each, _ in pieces]) if phrase.relation else None
            if phrase.is_abreast and pieces and not (thing.is_many or thing.partners):
                at = len(pieces) - 1
            if at is None or thing.kind in BARS or pieces[at][0].kind in BARS:
                pieces.append((thing, parts))
            elif phrase.relation in ("above", "below"):
                pieces.insert(at + (phrase.relation == "below"), (thing, parts))
            elif phrase.relation == "inside":
                pieces[at] = pieces[at][0], self._holding(pieces[at][1], [thing])
            else:
                pieces[at] = pieces[at][0], (_abreast([pieces[at][1], parts]),)
        return pieces

    def column(self, things: Sequence[Thing]) -> Outline:
        return grouped([part for _, parts in self.pieces(things) for part in parts], self.is_phone)

    def parts(self, thing: Thing) -> Outline:
        if thing.kind in BARS:
            return (bar_of(thing, next((part for part in self.usual if part.kind == thing.kind), None), self.is_phone),)
        if thing.kind in ("dialog", "sheet"):
            return (self._overlay(thing),)
        if thing.kind == "table":
            return (*self._title(thing), table_of(thing, self.subject, self.is_phone))
        if key(thing.topic) == "message" and thing.is_many and any("pinned" in part for part in self.usual):
            return self._block(replace(thing, words=""), "message-bubbles")
        if thing.block or thing.kind == "form":
            return self._block(thing, thing.block or "contact-form")
        if thing.kind == "column" and (thing.names or any(child.kind == "card" for child in thing.children)):
            return self._block(thing, "kanban-columns")
        if thing.kind == "badge" and (thing.is_many or thing.names):
            return self._block(thing, "category-chips")
        is_list = thing.is_many and (bool(thing.children) or (thing.kind in ("row", "video") and not thing.is_guessed))
        if is_control(thing) and not is_list and not (thing.kind == "row" and thing.names):
            return self._controls(thing)
        if thing.kind in ("card", "panel", "column") and not (thing.is_many or thing.names):
            return self._card(thing)
        if thing.kind == "none":
            return ()
        return (*self._title(thing), *list_of(thing, self.subject, self.is_phone, self.other_look))

    def _title(self, thing: Thing) -> Outline:
        """A list is titled if the user said more of it than its subject, as in "recent orders"."""
        words = thing.topic
        is_special = len(words.split()) > 1 or (thing.is_guessed and not thing.count and thing.phrase.joint != "with")
        if thing.phrase.quote or (is_special and not key(words).endswith(" item")):
            is_cut = thing.head and thing.words and thing.kind in ("list", "block") and thing.head != "list"
            return (worded("title", thing.phrase.quote or capitalised(thing.phrase.text if is_cut else words)),)
        return ()

    def _usual_part(self, thing: Thing) -> OutlineNode | None:
        """What a mere "headline" or "icon" is on this kind of screen."""
        if thing.kind not in ("heading", "text", "icon", "button") or (thing.head == "title" and self.subject):
            return None
        content = (
            part for top in self.usual for part in (top.children if top.kind in ("section", "vstack") else [top])
        )
        found = next((part for part in content if part.kind == thing.kind and "repeat" not in part), None)
        if found is None and thing.head == "icon":
            return node("icon size=88 circle").having(icon=icon_for_words(self.topic) or "info")
        return found

    def _controls(self, thing: Thing) -> Outline:
        members = thing.partners or [thing]
        if thing.head and not (thing.wording or thing.is_many or thing.partners) and (usual := self._usual_part(thing)):
            return (usual,)
        if thing.kind == "radio" and thing.names:
            members = [Thing(name.phrase, "radio", name.phrase.text) for name in thing.names]
        elif (
            not thing.partners and thing.is_many and thing.kind != "tabs" and not (thing.is_guessed and not thing.count)
        ):
            usual = 6 if thing.kind == "image" else 2 if thing.kind in ("button", "chart", "text") else 3
            words = thing.phrase.words if thing.kind == "chart" else []
            copy = Thing(replace(thing.phrase, words=words, quote=""), thing.kind, head=thing.head, is_plural=True)
            members = [copy] * (thing.count or usual)
        icons = word_list("icons")
        are_icons = thing.kind == "button" and len(members) > 1 and all(plain(m.wording) in icons for m in members)
        if are_icons and (thing.head == "controls" or len(members) > 2 or not members[0].words[:1].isupper()):
            members = _as_icons(members)
        parts = [control(each, self.subject, index) for index, each in enumerate(members)]
        is_unworded = len(members) > 1 and members[0] is members[1]
        label = (worded("text font=14 strong", thing.wording),) if thing.wording and thing.kind != "chart" else ()
        label = label if is_unworded or thing.kind == "radio" else ()
        if len(parts) == 1:
            return tuple(parts)
        if thing.kind == "image":
            tiles = (part.having(ratio=1, bleed=None) for part in parts)
            return (node("grid gap=8", *tiles).having(min=110 if self.is_phone else 240, columns=thing.phrase.columns),)
        if thing.kind == "radio":
            parts[0] = parts[0].having("on")
        if thing.kind == "button":
            parts = _one_primary(parts, first=True)
        is_short = sum(len((part.text or "").split("|")[0]) + 6 for part in parts) < (44 if self.is_phone else 80)
        wants_row = thing.phrase.is_abreast or thing.phrase.formation == "row" or thing.head == "dates"
        fits_row = members[0].kind in _ABREAST and (is_short or members[0].kind not in ("button", "link"))
        if wants_row or (fits_row and not any("provider" in part for part in parts)):
            return (*label, _abreast([(part,) for part in parts]))
        return (*label, *parts)

    def _block(self, thing: Thing, name: str) -> Outline:
        wants_picture = any(child.kind in ("image", "video") for child in thing.children)
        if name == "centred-hero" and (wants_picture != self.other_look or wants_picture):
            name = "split-hero"
        pattern = find_pattern(name)
        parts = pattern.outline.children
        if name == "category-chips":
            own = (part for part in self.usual if part.children and all(c.kind == "badge" for c in part.children))
            parts = (next(own, parts[0]),)
        digits = re.search(r"\b([3-8])[- ]digit", thing.phrase.source)
        if item := next((each for each in walk(parts) if "repeat" in each), None):
            if thing.names:
                parts = replaced(parts, item, *renamed(item, thing.names))
            elif count := int(digits[1]) if digits else thing.count if thing.is_many else None:
                parts = recounted(parts, count)
        if thing.phrase.columns and (grid := next((each for each in walk(parts) if each.kind == "grid"), None)):
            parts = replaced(parts, grid, grid.having(columns=thing.phrase.columns))
        if thing.children and item and pattern.category in ("lists", "cards") and (subject := subject_quoted([item])):
            items = Thing(thing.phrase, "row" if item.kind == "row" else "card", children=thing.children)
            return list_of(items, subject, self.is_phone, False)
        if pattern.category == "forms" and any(child.kind == "field" for child in thing.children):
            return (worded("title", thing.name), *self.column(thing.children))
        if thing.phrase.quote and (first := next((each for each in walk(parts) if each.text), None)):
            parts = replaced(parts, first, first.saying(thing.phrase.quote).having("own"))
        is_titled = thing.words and not thing.names and name != "code-entry" and parts[0].kind in ("vstack", "grid")
        title = (worded("title", thing.name),) if is_titled else ()
        return (*title, *(part.having(block=name) for part in self._holding(parts, thing.children)))

    def _holding(self, parts: Outline, children: Sequence[Thing]) -> Outline:
        """The block with these things in it. What it has already takes the user's wording."""
        taken: list[OutlineNode] = []
        for child in (one for each in children for one in each.partners or [each]):
            new = self.parts(child)
            kind = {"field": "input", "pair": "text"}.get(new[-1].kind, new[-1].kind) if new else ""
            same = [each for each in walk(parts) if each.kind in (kind, new and new[-1].kind)]
            same = [each for each in same if not any(each is old for old in taken)]
            is_said = bool(child.phrase.quote) or (kind in ("button", "link") and bool(child.wording))
            if same and is_said:
                taken.append(same[0].saying(child.wording).having("own"))
                parts = replaced(parts, same[0], taken[-1])
            elif not same and new and child.kind not in ("card", "list") and not (child.is_guessed and kind == "text"):
                holders = [each for each in walk(parts) if each.children and each.kind not in ("grid", "hstack")]
                inner = next((each for each in holders if "split" not in each), None)
                if kind == "button" and inner and "center" in inner:
                    new = tuple(part.having("hug") for part in new)
                parts = replaced(parts, inner, inner.holding((*inner.children, *new))) if inner else (*parts, *new)
        return parts

    def _card(self, thing: Thing) -> Outline:
        inside = self.column(thing.children)
        if not inside:
            inside = (node('text "A few lines about it go here." font=14 muted'),)
        has_heading = inside[0].kind == "heading"
        title = (
            ()
            if has_heading or not (thing.wording or not thing.children)
            else (worded("heading font=18", thing.wording, "Title"),)
        )
        return (node("card gap=12", *title, *(part.having(bleed=None) for part in inside)),)

    def _overlay(self, thing: Thing) -> OutlineNode:
        inside = list(self.column(thing.children))
        if thing.kind == "sheet":  # its options are actions
            inside = [_as_action(part) if part.kind == "radio" else part for part in inside]
            inside = inside or list(find_pattern("action-sheet").outline.children[0].children)
        about = re.sub(
            r"(?i)^(?:asking|to|for|that asks|about)(?: the user| you)?(?: (?:to|if|whether))? ", "", thing.tail
        )
        about = re.sub(r"(?i)^confirm(?:ing)? ", "", about)
        is_question = "ask" in thing.tail or "confirm" in plain(thing.phrase.text)
        title = capitalised(about or re.sub(r"(?i) ?confirm\w* ?", " ", thing.words).strip())
        if not any(part.kind == "heading" for part in inside):
            title = thing.phrase.quote or title + "?" * bool(is_question and title)
            inside.insert(0, worded("heading font=20", title, "Are you sure?" if thing.kind == "dialog" else "Options"))
        if thing.kind == "dialog" and all(each.kind in ("heading", "button", "hstack") for each in walk(inside)):
            inside.insert(1, node('text "Please check before you go on. This cannot be undone." font=15'))
        if not any(each.kind in ("button", "row") for each in walk(inside)):
            inside.append(_abreast([(node('button "Cancel" plain'),), (node('button "Confirm"'),)]))
        return node(thing.kind, *(part.having(bleed=None, bottom=None) for part in inside))


def subject_quoted(parts: Sequence[OutlineNode]) -> str:
    """The subject from which these parts take their names, if any."""
    quoted = (re.match(r"\{(\w+)\.name", each.text or "") for each in walk(parts) if each.kind != "avatar")
    return next((match[1] for match in quoted if match), "")


def _as_icons(members: list[Thing]) -> list[Thing]:
    """Playback controls go into their usual order."""
    order = ["shuffle", "rewind", "previous", "play", "pause", "forward", "next", "repeat"]
    icons = [Thing(each.phrase, "icon", each.words) for each in members]
    return sorted(icons, key=lambda each: order.index(plain(each.words)) if plain(each.words) in order else len(order))


def _as_action(option: OutlineNode) -> OutlineNode:
    icon = node("icon").having(icon=icon_for_words(option.text or "") or "circle")
    return node("row pad=0,0,14,0", icon, worded("text strong fill", option.text or "", "Share"))


def _referred_to(target: str, earlier: list[Thing]) -> int | None:
    if target.casefold() in ("it", "that", "them", "this"):
        return len(earlier) - 1 if earlier else None
    wanted = {key(word) for word in target.split()}
    shared = [len(wanted & {thing.kind, *map(key, thing.phrase.source.split())}) for thing in earlier]
    return max(range(len(shared)), key=lambda at: (shared[at], at)) if any(shared) else None


def _abreast(sides: Sequence[Outline]) -> OutlineNode:
    parts = [side[0] if len(side) == 1 else node("vstack gap=16", *side) for side in sides if side]
    kinds = {part.kind for part in parts}
    if kinds == {"icon"}:
        return node("hstack center gap=32", *parts)
    if kinds == {"button"}:
        return node("hstack buttons", *(part.having("phone-fill") for part in parts))
    is_large = any(each.kind in ("table", "chart", "grid", "row", "map", "calendar") for each in walk(parts))
    return node("hstack split top gap=24" if is_large else "hstack", *parts)


def _one_primary(parts: Sequence[OutlineNode], first: bool) -> list[OutlineNode]:
    strong = [part for part in parts if part.kind == "button" and "plain" not in part and "float" not in part]
    weaker = strong[1:] if first else strong[:-1]
    return [part.having("plain") if any(part is other for other in weaker) else part for part in parts]


def _run_kind(part: OutlineNode) -> str:
    flag = next((flag for flag in ("stat", "chart-card", "tool", "provider") if flag in part), None)
    if flag or part.kind in ("switch", "row"):
        return flag or "setting"
    return part.kind if part.kind in ("pair", "icon") or (part.kind == "button" and "float" not in part) else ""


def grouped(parts: Sequence[OutlineNode], is_phone: bool) -> Outline:
    """Neighbours of one sort go together as a designer would set them: figures in a grid, switches in a list."""

    def numbered(run: list[OutlineNode]) -> Iterator[OutlineNode]:
        return (part.having(**{"from": index}) for index, part in enumerate(run))

    def as_row(part: OutlineNode) -> OutlineNode:
        return part if part.kind == "row" else node("row", part.having("fill"))

    rules: dict[str, Callable[[list[OutlineNode]], Sequence[OutlineNode]]] = {
        "stat": lambda run: [node("grid", *numbered(run)).having(min=105 if len(run) == 3 else 160)],
        "chart-card": lambda run: [node("grid min=340", *run)],
        "setting": lambda run: [node("vstack gap=0", *map(as_row, run))],
        "pair": lambda run: [node("card filled gap=10", *run)],
        "icon": lambda run: [_abreast([(part,) for part in run])],
        "button": lambda run: (
            _one_primary(run, True) if is_phone else [_abreast([(p,) for p in _one_primary(run, True)])]
        ),
    }
    found: list[OutlineNode] = []
    for kind, members in itertools.groupby(parts, _run_kind):
        run = list(members)
        found += rules[kind](run) if kind in rules and len(run) > 1 else run
    return tuple(found)
