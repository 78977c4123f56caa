"""Reads a follow-up, such as "remove the footer", and carries it out on what is drawn."""

import itertools
import re
from collections.abc import Callable
from dataclasses import replace

import msgspec

from layoutstudio.engine.text.words import NUMBERS, words_of
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.patterns.expanding import PHONE_BELOW, expanded
from layoutstudio.layout.patterns.outline import Outline, walk
from layoutstudio.layout.properties import Options
from layoutstudio.layout.tree import tree_of

from . import editing
from .networks import caption, drawn_caption, load_screen_composer
from .outlining import Outliner
from .phrases import number
from .reading import read_screen
from .targets import PRONOUNS, find_targets, latest, with_label
from .things import BARS, Thing

MAX_COLUMNS = 12
_CHANGES = "remove|delete|drop|hide|get rid of|take (?:out|away)|lose|rename|relabel|change|replace|swap|move"
_POLITE = r"(?:(?:please|now|also|and|then|ok|can you|could you|let's),? )*"
_COMMAND = re.compile(rf"{_POLITE}(?:{_CHANGES}|add|insert|put|make (?:it|them|the|this)|use)\b", re.I)
_NEXT_COMMAND = re.compile(rf"(?:[,;.]| and| then)+ (?=(?:{_CHANGES}|add|insert|put|make) )", re.I)
_COUNT = rf"(\d{{1,9}}|{'|'.join(NUMBERS)})"
_IN_COLUMNS = rf"(?:in |into |to |as )?(?:an? )?{_COUNT}[ -]col(?:umn)?s?(?: grid| layout)?"
_ADVICE = 'try "add a Save button", "remove the footer", "rename Submit to Send" or "make it two columns"'


def is_follow_up(text: str) -> bool:
    """Whether the text begins like a command to change a screen, and not like a description of one."""
    return bool(_COMMAND.match(text.strip())) and not re.search(
        r"(?i)^[^,:]{0,30} (?:screen|page|form|dialog)(?::| with )", text
    )


def needs_a_screen(text: str) -> bool:
    return bool(re.match(rf"(?i){_POLITE}(?:(?:{_CHANGES}) (?:the|it)|rename \w+ to|make it)\b", text.strip()))


def followed_up(layout: Layout, kit: Kit, text: str) -> tuple[Layout, list[str]]:
    """The changed screen, and the phrases that were not used. A text that is no command names things to add."""
    words_of(text)  # refuses one that is too long
    editor = _FollowUp(layout, kit)
    for command in _NEXT_COMMAND.split(" ".join(text.split())):
        editor.run(re.sub(rf"(?i)^{_POLITE}|(?:,? please)?[.!]?$", "", command))
    if editor.layout == layout:
        raise LayoutError(f"that changes nothing on this screen; {_ADVICE}")
    return editor.layout, editor.unused


def _unquoted(text: str) -> str:
    return re.sub(r"""^["“'‘](.*)["”'’]$""", r"\1", text)


class _FollowUp:
    """Carries out commands one after another."""

    def __init__(self, layout: Layout, kit: Kit) -> None:
        self.layout, self.unused, self._kit = layout, list[str](), kit
        self._is_phone = layout.width < PHONE_BELOW

    def run(self, command: str) -> None:
        rules: dict[str, Callable[..., None]] = {
            rf"(?:make|put|show|arrange|change|turn|split|use) ?(.*?) {_IN_COLUMNS}": self._columns,
            rf"(){_COUNT} columns?": self._columns,
            r"(?:make|put) (.+) side[ -]by[ -]side": self._abreast,
            r"(?:remove|delete|drop|hide|get rid of|take out|take away|lose|no) (.+)": self._remove,
            r"(?:replace|swap|change|turn) (.+?) (?:with|for|to|into) (an? .+)": self._replace,
            r'(?:rename|relabel|change|replace|set) (["“].+?["”]|.+) (?:to say|to read|to|as|with) (.+)': self._rename,
            r"(?:make )?(the .+?|it) (?:should )?(?:say|read) (.+)": self._rename,
            r"(?:move|put) (the .+?|it) (above|before|below|under|after|to the top|to the bottom) ?(.*)": self._move,
            r"make (.+) (bigger|larger|taller|smaller|shorter|primary|secondary|bold)": self._restyle,
            r"(?:add|insert|put|include) (.+)": self._add,
        }
        for rule, action in rules.items():
            if match := re.fullmatch(rule, command, re.I):
                return action(*match.groups())
        if re.match(r"(?i)(?:make|move|change|rename) ", command):
            raise LayoutError(f'"{command[:60]}" was not understood; {_ADVICE}')
        return self._add(command)

    def _find(self, phrase: str, label: str = "") -> list[Element]:
        if phrase.casefold() in PRONOUNS and (newest := latest(self.layout, label)):
            return [newest]
        return find_targets(self.layout, phrase)

    def _unlocked(self, phrase: str, label: str = "") -> list[Element]:
        found = self._find(phrase, label)
        if any(element.locked for element in tree_of(self.layout).preorder(found)):
            raise LayoutError(f'"{phrase[:60]}" is locked')
        return found

    def _settle(self, after: Layout) -> None:
        self.layout = editing.settled(self.layout, after, self._kit)

    def _remove(self, phrases: str) -> None:
        try:
            found = self._unlocked(phrases)
        except LayoutError:
            found = [each for phrase in re.split(r",? and |, ", phrases) for each in self._unlocked(phrase)]
        whole = {with_label(self.layout, element).key for element in found}
        self._settle(self.layout.without(element.key for element in tree_of(self.layout).subtrees(whole)))

    def _rename(self, phrase: str, words: str) -> None:
        phrase = re.sub(r"(?i)^the (?:text|label|wording) (?:of|on) | (?:text|label)$", "", phrase)
        target, words = self._unlocked(phrase, "button")[0], _unquoted(words)
        tree = tree_of(self.layout)
        shown = next((each for each in tree.preorder([with_label(self.layout, target)]) if each.text), target)
        old, said = shown.text or "", re.escape(_unquoted(re.sub(r"(?i)^the | (?:tab|column|item)$", "", phrase)))
        if shown.label in ("tabs", "tab bar", "sidebar", "table", "chart") and re.search(said, old, re.I):
            words = re.sub(said, lambda _: words, old, count=1, flags=re.I)
        named = [replace(target, name=words)] if target is not shown and target.name == old else []
        self._settle(self.layout.updating([*named, replace(shown, text=words, sample=False)]))

    def _replace(self, phrase: str, new: str) -> None:
        old = [with_label(self.layout, element) for element in self._unlocked(phrase)]
        parts = tuple(part for thing in self._things(new) for part in self._parts(thing))
        self.layout = editing.inserted(self.layout, self._kit, parts, old[0], "above")
        self._settle(self.layout.without(e.key for e in tree_of(self.layout).subtrees({each.key for each in old})))

    def _move(self, phrase: str, where: str, other: str) -> None:
        element, where = with_label(self.layout, self._unlocked(phrase)[0]), where.casefold()
        relation = "above" if where in ("above", "before", "to the top") else "below"
        ends = self._flow()[:: 1 if relation == "above" else -1] or [element]
        anchor = ends[0] if where.startswith("to ") else with_label(self.layout, self._find(other)[0])
        self.layout = editing.moved_to(self.layout, self._kit, element, anchor, relation)

    def _restyle(self, phrase: str, style: str) -> None:
        def restyled(element: Element) -> Element:
            if style in ("primary", "secondary"):
                variant = "primary" if style == "primary" else "plain"
                return replace(element, options=msgspec.structs.replace(element.options or Options(), variant=variant))
            if style == "bold":
                return replace(element, bold=True)
            factor, box = 0.8 if style in ("smaller", "shorter") else 1.25, element.bounds
            if element.label in ("text", "heading"):
                return replace(
                    element, text_size=round(factor * (element.text_size or (16, 24)[element.label == "heading"]))
                )
            across = (element.sizing or ("fixed",))[0]
            width = round(box.width * factor) if box.width == box.height else box.width
            return replace(
                element.at(box._replace(width=width, height=round(box.height * factor))), sizing=(across, "fixed")
            )

        style = style.casefold()
        self._settle(self.layout.updating(map(restyled, self._unlocked(phrase, "button"))))

    def _columns(self, phrase: str, count: str) -> None:
        if not 1 <= (columns := number(count)) <= MAX_COLUMNS:
            raise LayoutError(f"a grid has 1 to {MAX_COLUMNS} columns, not {columns:,}")
        is_named = phrase and phrase.casefold() not in (*PRONOUNS, "the layout", "the page", "the screen")
        members = self._siblings(self._unlocked(phrase)) if is_named else self._repeated()
        self.layout = editing.in_columns(self.layout, self._kit, members, columns)

    def _abreast(self, phrases: str) -> None:
        found = [each for phrase in re.split(r",? and |, ", phrases) for each in self._unlocked(phrase)]
        members = self._repeated() if phrases.casefold() in PRONOUNS else self._siblings(found)
        self.layout = editing.in_columns(self.layout, self._kit, members, min(len(members), MAX_COLUMNS))

    def _siblings(self, found: list[Element]) -> list[Element]:
        members = [with_label(self.layout, element) for element in found]
        if len(members) == 1:
            members = list(tree_of(self.layout).children(members[0])) or members
        if len(members := [each for each in members if each.parent == members[0].parent]) < 2:
            raise LayoutError("columns need two or more elements that lie in the same container")
        return members

    def _repeated(self) -> list[Element]:
        """The largest run of like elements, which is what "it" means in "make it two columns"."""
        tree = tree_of(self.layout)
        runs = [
            list(run)
            for parent in (None, *self.layout.elements)
            if parent is None or parent.label not in BARS
            for _, run in itertools.groupby(
                (child for child in tree.children(parent) if child.box and not child.locked),
                lambda child: (child.label, len(tree.children(child))),
            )
        ]
        runs = [run for run in runs if len(run) > 1 and run[0].label != "section"]
        return self._siblings(max(runs, key=lambda run: sum(e.bounds.area for e in run), default=self._flow()))

    def _flow(self) -> list[Element]:
        """The parts of the screen's main column, from the top."""
        tree = tree_of(self.layout)
        parts = [root for root in tree.children(None) if root.box and root.label not in BARS]
        main = [part for part in parts if part.label in ("dialog", "sheet")] or parts
        holder = max(main, key=lambda part: part.bounds.area, default=None)
        if holder and holder.stack and holder.stack.direction == "column" and holder.label != "card":
            inner = tree.children(holder)
            return [e for part in inner for e in (tree.children(part) if part.name == "Content" else [part])]
        return sorted(parts, key=lambda part: part.bounds.y)

    def _things(self, text: str) -> list[Thing]:
        reading = read_screen(
            text, has_topic=not is_follow_up(text) and bool(re.search(r"(?i)\b(?:screen|page)\b", text))
        )
        if not reading.things:
            raise LayoutError(f"this screen is drawn already, and the text names nothing to add to it; {_ADVICE}")
        self.unused += [*filter(None, [reading.topic]), *reading.unused]
        return reading.things

    def _parts(self, thing: Thing) -> Outline:
        return expanded(Outliner(self._is_phone).column([thing]), self._is_phone)

    def _add(self, text: str) -> None:
        things = self._things(text)
        for thing in things:
            parts = self._parts(thing)
            phrase = thing.phrase if thing.phrase.relation or thing.phrase.place else things[-1].phrase
            flow = self._flow()
            if thing.kind in (*BARS, "dialog", "sheet") or any("float" in part or "pinned" in part for part in parts):
                self.layout = editing.with_bars(self.layout, self._kit, parts)
                continue
            if any(e.label == "button" and not e.options for e in self.layout.elements):  # one primary button is enough
                parts = tuple(
                    p.having("plain") if p.kind == "button" and "primary" not in thing.looks else p for p in parts
                )
            if phrase.relation:
                found = self._find(phrase.target, parts[-1].kind)
                anchor = with_label(self.layout, found[0 if phrase.relation == "above" else -1])
                relation = phrase.relation
            elif flow:
                anchor, relation = self._open_place(flow, parts, phrase.place)
            else:
                anchor, relation = min(self.layout.placed, key=lambda element: element.bounds.y), "below"
            self.layout = editing.inserted(self.layout, self._kit, parts, anchor, relation)

    def _open_place(self, flow: list[Element], parts: Outline, place: str) -> tuple[Element, str]:
        """At the top or the bottom if that was said. A field or a button joins its like; else the placer decides."""
        tree = tree_of(self.layout)
        kinds = [each.kind.replace("select", "input") for each in walk(parts)]
        label = next((kind for kind in ("input", "switch", "checkbox", "button") if kind in kinds), None)
        like = [e for e in self.layout.placed if e.label == label and e.icon != "search" and "tool" not in parts[0]]
        like = [e for e in like if not any(above.label in ("card", *BARS) for above in tree.ancestors(e))]
        if place in ("top", "bottom"):
            at = 0 if place == "top" else len(flow)
        elif like:
            return with_label(self.layout, max(like, key=lambda element: element.bounds.y)), "below"
        else:
            captions = [drawn_caption(part, tree) for part in flow]
            at = load_screen_composer().best_place(captions, caption(parts[-1]))
        return (flow[at - 1], "below") if at else (flow[0], "above")
