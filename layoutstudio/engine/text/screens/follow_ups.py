"""Carries out a follow-up, such as "remove the footer", on what is drawn."""

import contextlib
import re
from dataclasses import replace

import msgspec

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.patterns.expanding import PHONE_BELOW, expanded
from layoutstudio.layout.patterns.outline import Outline, node, walk
from layoutstudio.layout.properties import Options, TextAlign
from layoutstudio.layout.tree import tree_of

from . import editing, items
from .commands import ADVICE, is_follow_up, read_commands
from .networks import caption, drawn_caption, load_screen_composer
from .outlining import Outliner
from .phrases import number
from .reading import MAX_COUNT, read_screen
from .targets import PRONOUNS, find_targets, latest, main_column, repeated, with_label
from .things import BARS, Thing, capitalised
from .vocabulary import hint_for, plural

MAX_COLUMNS = 12
MAX_SKETCH = 6  # elements, up to which a description of a whole screen completes what is drawn
_NAMES_A_SCREEN = re.compile(r"(?i)[^,:]{0,40}\b(?:screen|page|dashboard)(?:$|:| with )|[^,:]{0,30}:")
_BARE_TARGET = re.compile(
    r"(?i)(.+ (?:below|under|underneath|beneath|after|above|before|beside|next to)) "
    r"(?!(?:the|an?|it|that|them|this)\b)(.+)"
)
_WHOLE = (*PRONOUNS, "", "the layout", "the page", "the screen")


def followed_up(layout: Layout, kit: Kit, text: str) -> tuple[Layout, list[str]]:
    """The changed screen, and the phrases that were not used."""
    editor = _FollowUp(layout, kit)
    for command in read_commands(text):
        getattr(editor, command.action)(*command.arguments)
    if editor.layout == layout:
        raise LayoutError(f"that changes nothing on this screen; {ADVICE}")
    return editor.layout, editor.unused


def _unquoted(text: str) -> str:
    return re.sub(r"""^["“'‘](.*)["”'’]$""", r"\1", text)


class _FollowUp:
    """Has a method for each action of a command."""

    def __init__(self, layout: Layout, kit: Kit) -> None:
        self.layout, self.unused, self._kit = layout, list[str](), kit
        self._is_phone = layout.width < PHONE_BELOW

    def _find(self, phrase: str, label: str = "") -> list[Element]:
        if phrase.casefold() in PRONOUNS and (newest := latest(self.layout, label)):
            return [newest]
        return find_targets(self.layout, phrase)

    def _unlocked(self, phrase: str, label: str = "") -> list[Element]:
        found = self._find(phrase, label)
        if any(element.locked for element in tree_of(self.layout).preorder(found)):
            raise LayoutError(f'"{phrase[:60]}" is locked')
        return found

    def _each_of(self, phrases: str) -> list[Element]:
        """For "the logo and the title", unless those are one element's words."""
        try:
            return self._unlocked(phrases)
        except LayoutError:
            return [each for phrase in re.split(r",? and |, ", phrases) for each in self._unlocked(phrase)]

    def _whole(self, phrase: str) -> Element:
        return with_label(self.layout, self._unlocked(phrase)[0])

    def _settle(self, after: Layout) -> None:
        self.layout = editing.settled(self.layout, after, self._kit)

    def remove(self, phrases: str) -> None:
        if shorter := items.without_item(self.layout, phrases):
            self._settle(self.layout.updating([shorter]))
        else:
            found = [with_label(self.layout, element) for element in self._each_of(phrases)]
            self.layout = editing.removed(self.layout, self._kit, found)

    def rename(self, phrase: str, words: str) -> None:
        phrase = re.sub(r"(?i)^the (?:text|label|wording) (?:of|on) |(?<!the) (?:text|label)$", "", phrase)
        target, tree = self._unlocked(phrase, "button")[0], tree_of(self.layout)
        words = _unquoted(words) if words != _unquoted(words) else capitalised(words)
        first, *others = tree.preorder([with_label(self.layout, target)])
        shown = next((each for each in (first, *others) if each.text and each.label != "avatar"), target)
        old, said = shown.text or "", re.escape(_unquoted(re.sub(r"(?i)^the | (?:tab|column|item)$", "", phrase)))
        if shown.label in ("tabs", "tab bar", "sidebar", "table", "chart") and re.search(said, old, re.I):
            words = re.sub(said, lambda _: words, old, count=1, flags=re.I)
        fields = [each for each in others if each.name == old and each is not shown and not each.locked]
        named = [replace(e, name=words, text=hint_for(words) or None if e.sample else e.text) for e in fields]
        self._settle(self.layout.updating([*named, replace(shown, text=words, sample=False)]))

    def exchange(self, phrase: str, new: str) -> None:
        old = [with_label(self.layout, element) for element in self._unlocked(phrase, "button")]
        words = next((each.text for each in tree_of(self.layout).preorder(old) if each.text), "")
        things = self._things(new)
        if (
            len(things) == 1
            and not things[0].wording
            and things[0].kind in ("link", "button", "switch", "checkbox", "select")
        ):
            things[0].phrase.quote = words or ""  # "a link instead of the button" says the same
        parts = tuple(part for thing in things for part in self._parts(thing))
        self.layout = editing.removed(editing.inserted(self.layout, self._kit, parts, old[0], "above"), self._kit, old)

    def use_instead(self, new: str, phrase: str) -> None:
        self.exchange(phrase, new)

    def swap(self, one: str, other: str) -> None:
        self.layout = editing.swapped(self.layout, self._kit, self._whole(one), self._whole(other))

    def move(self, phrase: str, where: str, other: str) -> None:
        element, where = self._whole(phrase), where.casefold().split()[-1]
        relation = "above" if where in ("above", "before", "top", "up") else "below"
        step = -1 if relation == "above" else 1
        if where in ("up", "down"):
            element = editing.in_flow(self.layout, element)
            siblings = list(tree_of(self.layout).children(tree_of(self.layout).parent(element)))
            anchor = siblings[min(max(siblings.index(element) + step, 0), len(siblings) - 1)]
        elif where in ("top", "bottom", "end"):
            anchor = (main_column(self.layout) or [element])[::-step][0]
        else:
            anchor = with_label(self.layout, self._find(other)[0])
        self.layout = editing.moved_to(self.layout, self._kit, element, anchor, relation)

    def restyle(self, phrase: str, style: str) -> None:
        self._settle(
            self.layout.updating(_restyled(each, style.casefold()) for each in self._unlocked(phrase, "button"))
        )

    def align(self, side: str, phrase: str) -> None:
        found = self._unlocked(phrase, "heading")
        if not all(element.label in ("heading", "text") for element in found):
            raise LayoutError("only headings and text are aligned by a follow-up; a stack aligns the rest")
        align: TextAlign = "left" if side.casefold() == "left" else "right" if side.casefold() == "right" else "center"
        self._settle(self.layout.updating(replace(element, align=align) for element in found))

    def columns(self, phrase: str, count: str) -> None:
        if not 1 <= (columns := number(count)) <= MAX_COLUMNS:
            raise LayoutError(f"a grid has 1 to {MAX_COLUMNS} columns, not {columns:,}")
        self.layout = editing.in_columns(self.layout, self._kit, self._siblings(phrase), columns)

    def one_column(self, phrase: str) -> None:
        self.columns(phrase, "1")

    def abreast(self, phrases: str) -> None:
        members = self._siblings(phrases)
        self.layout = editing.in_columns(self.layout, self._kit, members, min(len(members), MAX_COLUMNS))

    def more(self, count: str, phrase: str) -> None:
        """Copies of what is there. If nothing like it is, they are added."""
        extra = number(count) if count.casefold() not in ("", "another") else 1
        if not (members := self._items(plural(phrase)) if count else [self._whole(phrase)]):
            self.add(f"{count if extra > 1 else 'a'} {phrase}")
        elif len(members) + extra > MAX_COUNT:
            raise LayoutError(f"that asks for {len(members) + extra:,} of one thing; the limit is {MAX_COUNT}")
        else:
            self.layout = editing.with_copies(self.layout, self._kit, members, extra)

    def total(self, count: str, phrase: str) -> None:
        members, wanted = self._items(phrase), number(count)
        if wanted > len(members):
            self.more(str(wanted - len(members)), phrase)
        else:
            self.layout = editing.removed(
                self.layout, self._kit, [each for each in members[wanted:] if not each.locked]
            )

    def add_to_each(self, text: str, phrase: str) -> None:
        parts = tuple(part for thing in self._things(text) for part in self._parts(thing))
        parts = tuple(part.having("plain", h=36) if part.kind == "button" else part for part in parts)
        for member in self._items(plural(phrase)) or self._find(phrase):
            holder = next(element for element in self.layout.elements if element.key == member.key)
            self.layout = editing.inserted(self.layout, self._kit, parts, holder, "inside")

    def add(self, text: str) -> None:
        if longer := items.with_item(self.layout, text):
            self._settle(self.layout.updating([longer]))
            return
        things = self._things(self._with_article(text))
        is_form = any(e.label == "input" and e.icon != "search" for e in self.layout.elements)
        for thing in things:
            if is_form and thing.is_guessed and thing.kind == "text" and hint_for(thing.words):
                thing.kind = "field"
            parts = self._parts(thing)
            phrase = thing.phrase if thing.phrase.relation or thing.phrase.place else things[-1].phrase
            if thing.kind in (*BARS, "dialog", "sheet") or any("float" in part or "pinned" in part for part in parts):
                self.layout = editing.with_bars(self.layout, self._kit, parts)
                continue
            if any(e.label == "button" and not e.options for e in self.layout.elements):  # one primary button is enough
                parts = tuple(p.having("plain") if p.kind == "button" and "primary" not in p else p for p in parts)
            if phrase.relation:
                found = self._find(phrase.target, parts[-1].kind)
                anchor, relation = (
                    with_label(self.layout, found[0 if phrase.relation == "above" else -1]),
                    phrase.relation,
                )
            else:
                anchor, relation = _open_place(self.layout, parts, phrase.place)
            if relation in ("above", "below") and editing.in_flow(self.layout, anchor).label == "row":
                parts = tuple(node("row", p.having("fill")) if p.kind == "switch" else p for p in parts)
            self.layout = editing.inserted(self.layout, self._kit, parts, anchor, relation)

    def _with_article(self, text: str) -> str:
        """ "under the email" for "under email", if the screen has one. Only so is it read as a place."""
        if match := _BARE_TARGET.fullmatch(text):
            with contextlib.suppress(LayoutError):
                find_targets(self.layout, match[2])
                return f'{match[1]} the "{_unquoted(match[2])}"'
        return text

    def _items(self, phrase: str) -> list[Element]:
        """The like elements that a phrase means. "Products" may mean the screen's cards, whatever they say."""
        try:
            found = [with_label(self.layout, element) for element in self._unlocked(phrase)]
        except LayoutError:
            is_listed = read_screen(phrase, has_topic=False).things
            found = repeated(self.layout) if is_listed and is_listed[0].kind in ("list", "row", "card") else []
        largest = max(found, key=lambda one: sum(each.parent == one.parent for each in found), default=None)
        return [each for each in found if largest and each.parent == largest.parent]

    def _siblings(self, phrase: str) -> list[Element]:
        if phrase.casefold() in _WHOLE:
            members = repeated(self.layout) or main_column(self.layout)
        else:
            members = [with_label(self.layout, element) for element in self._each_of(phrase)]
        if len(members) == 1:
            members = [*tree_of(self.layout).children(members[0])] or members
        if len(members := [each for each in members if each.parent == members[0].parent and not each.locked]) < 2:
            raise LayoutError("columns need two or more elements that lie in the same container")
        return members

    def _things(self, text: str) -> list[Thing]:
        reading = read_screen(text, has_topic=not is_follow_up(text) and bool(_NAMES_A_SCREEN.match(text)))
        if reading.topic and len(self.layout.placed) > MAX_SKETCH:
            raise LayoutError(f"this page is drawn already; describe a new screen on an empty page, or {ADVICE}")
        if not reading.things:
            raise LayoutError(f"this screen is drawn already, and the text names nothing to add to it; {ADVICE}")
        self.unused += [*filter(None, [reading.topic]), *reading.unused]
        return reading.things

    def _parts(self, thing: Thing) -> Outline:
        parts = Outliner(self._is_phone).column([thing])
        if not parts:
            raise LayoutError(f'"{thing.phrase.source[:60]}" was not understood; {ADVICE}')
        return expanded((node("vstack gap=16", *parts),) if parts[0].kind == "title" else parts, self._is_phone)


def _restyled(element: Element, style: str) -> Element:
    if style in ("primary", "secondary"):
        variant = "primary" if style == "primary" else "plain"
        return replace(element, options=msgspec.structs.replace(element.options or Options(), variant=variant))
    if style == "bold":
        return replace(element, bold=True)
    factor, box = 0.8 if style in ("smaller", "shorter") else 1.25, element.bounds
    if element.label in ("text", "heading"):
        return replace(element, text_size=round(factor * (element.text_size or (16, 24)[element.label == "heading"])))
    width = round(box.width * factor) if box.width == box.height else box.width
    resized = element.at(box._replace(width=width, height=round(box.height * factor)))
    return replace(resized, sizing=((element.sizing or ("fixed",))[0], "fixed"))


def _open_place(layout: Layout, parts: Outline, place: str) -> tuple[Element, str]:
    """At the top or the bottom if that was said. A field or a button joins its like; else the placer decides."""
    tree, flow = tree_of(layout), main_column(layout)
    if not flow:
        return min(layout.placed, key=lambda element: element.bounds.y), "below"
    kinds = [each.kind.replace("select", "input") for each in walk(parts)]
    label = next((kind for kind in ("input", "switch", "checkbox", "button") if kind in kinds), None)
    like = [
        e
        for e in layout.placed
        if e.label == label and e.icon != "search" and len(kinds) < 4 and "tool" not in parts[0]
    ]
    like = [e for e in like if not any(above.label in ("card", *BARS) for above in tree.ancestors(e))]
    if place in ("top", "bottom"):
        at = 0 if place == "top" else len(flow)
    elif like:
        return with_label(layout, max(like, key=lambda element: element.bounds.y)), "below"
    else:
        at = load_screen_composer().best_place([drawn_caption(part, tree) for part in flow], caption(parts[-1]))
    return (flow[at - 1], "below") if at else (flow[0], "above")
