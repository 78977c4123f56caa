"""Turns the things of a description into an outline, in the order and the relations that it gives."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from layoutstudio.drawing.icons import icon_for_words
from layoutstudio.layout.patterns.outline import Outline, OutlineNode, node, walk
from layoutstudio.layout.patterns.subjects import subjects

from . import vocabulary
from .bars import bar_of
from .blocks import block_of, holding
from .context import in_context
from .controls import control, is_control, worded
from .grouping import PLAYER_ORDER, abreast, fits_line, grouped, with_one_primary
from .lists import list_of
from .overlays import overlay_of
from .phrases import Phrase
from .sampling import is_person
from .tables import table_of
from .things import BARS, Thing, capitalised
from .vocabulary import choices_for, key, plain, word_list

_ABREAST = {"button", "icon", "badge", "avatar", "link", "ring"}  # several of these make a row
_SIGN_UPS = ("waitlist-hero", "newsletter")
_USUAL_COUNTS = {"image": 6, "button": 2, "chart": 2, "text": 2, "avatar": 5}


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
        for thing in _with_owned_names(_with_player_icons(things)):
            parts, phrase = self.parts(thing), thing.phrase
            at = _referred_to(phrase.target, [each for each, _ in pieces]) if phrase.relation else None
            if phrase.is_abreast and pieces and not (thing.is_many or thing.partners):
                at = len(pieces) - 1
            if at is None or thing.kind in BARS or pieces[at][0].kind in BARS:
                pieces.append((thing, parts))
            elif phrase.relation in ("above", "below"):
                pieces.insert(at + (phrase.relation == "below"), (thing, parts))
            elif phrase.relation == "inside":
                held, after = holding(pieces[at][1], [thing], self.parts)
                pieces[at] = pieces[at][0], (*held, *after)
            else:
                pieces[at] = pieces[at][0], (abreast([pieces[at][1], parts]),)
        return pieces

    def column(self, things: Sequence[Thing]) -> Outline:
        parts = [part for _, parts in self.pieces(things) for part in parts]
        return with_one_primary(grouped(parts, self.is_phone))

    def parts(self, thing: Thing) -> Outline:
        thing = in_context(thing, self.topic, self.subject, self.usual)
        if thing.kind in BARS:
            return (bar_of(thing, next((part for part in self.usual if part.kind == thing.kind), None), self.is_phone),)
        if thing.kind in ("dialog", "sheet"):
            return (overlay_of(thing, self.column),)
        if thing.kind == "table":
            tables = [(*self._title(one), table_of(one, self.subject, self.is_phone)) for one in thing.members]
            return (abreast(tables),) if thing.phrase.is_abreast and thing.partners else sum(tables, ())
        if block := self._block_for(thing):
            own = thing if thing.block or thing.kind == "form" else replace(thing, words="", tail="")
            return block_of(own, block, self.is_phone, self.parts)
        if thing.block == "category-chips" or (thing.kind == "badge" and (thing.is_many or thing.names)):
            return self._chips(thing)
        is_list = thing.is_many and (bool(thing.children) or (thing.kind in ("row", "video") and not thing.is_guessed))
        if is_control(thing) and not is_list and not (thing.kind == "row" and thing.names):
            return self._controls(thing)
        if thing.kind == "row" and thing.names and not thing.children:
            return tuple(control(Thing(name.phrase, "row", name.phrase.text), "") for name in thing.names)
        if thing.kind in ("card", "panel", "column") and not (thing.is_many or thing.names):
            return self._card(thing)
        if thing.kind == "none":
            return ()
        if thing.names and thing.head in ("sections", "groups"):
            return tuple(
                part for at, name in enumerate(thing.names) for part in self._section(name, at, thing.children)
            )
        return (*self._title(thing), *list_of(thing, self.subject, self.is_phone, self.other_look))

    def _block_for(self, thing: Thing) -> str:
        """The block that shows it best on this screen, if any."""
        usual, noun = [part.settings.get("block", "") for part in walk(self.usual)], key(thing.topic).rpartition(" ")[2]
        held = {child.kind for child in thing.children}
        if thing.block == "centred-hero" and any(c.kind == "field" or c.block in _SIGN_UPS for c in thing.children):
            return "waitlist-hero"
        if thing.block == "centred-hero" and (held & {"image", "video"} or self.other_look):
            return "split-hero"
        if thing.block == "pricing-plans" and self.is_phone and not held and "pricing-plans" not in usual:
            return "pricing-plans" if self.other_look else "plan-picker"
        if thing.kind == "form":
            return next((block for block in usual if block.endswith("-form")), "contact-form")
        if (
            thing.kind == "row"
            and thing.is_many
            and not (thing.words or held or thing.names)
            and "settings-list" in usual
        ):
            return "settings-list"
        if thing.block:
            return "" if thing.block == "category-chips" else thing.block
        if thing.kind == "column" and (thing.names or "card" in held or thing.tail.endswith("cards")):
            return "kanban-columns"
        if thing.kind == "video" and thing.head == "player" and thing.phrase.place == "bottom":
            return "mini-player"
        if plain(thing.phrase.text) == "card" and not held and re.search(r"(?i)\bcards?\b", self.topic):
            return "payment-card"
        if not thing.is_many or thing.names or thing.partners:
            return ""
        has_ticks = any(key(child.phrase.text) in ("tick", "checkmark", "check mark") for child in thing.children)
        if noun in ("benefit", "perk", "feature") and (
            has_ticks or (self.is_phone and not held and thing.kind == "list")
        ):
            return "feature-checklist"
        if not (self.is_phone or held or thing.count) and noun in ("sponsor", "partner") and "split-hero" in usual:
            return "logo-strip"
        if not (self.is_phone or held) and noun == "review" and "testimonials" in usual:
            return "testimonials"
        if thing.kind == "stat" and "profile-counts" in usual:
            return "profile-counts"
        if noun == "message" and "message-bubbles" in usual:
            return "message-bubbles"
        if noun == "post" and "social-post" in usual and thing.kind in ("list", "card") and not thing.phrase.formation:
            return "social-post"
        if thing.kind == "icon" and key(thing.words) == "category":
            return "category-tiles"
        if thing.kind == "field" and not thing.count:  # as "address fields"
            return vocabulary.block_names().get(f"{plain(thing.words)} form", "")
        return ""

    def _section(self, name: Thing, index: int, children: list[Thing]) -> Outline:
        """A title over what each section holds, or else over two rows."""
        if any(child.is_many for child in children):
            held = node("vstack gap=12", *self.column(children)).having(**{"from": 3 * index})
            return worded("title", name.name), held
        subject = vocabulary.subject_in(name.name) or self.subject
        (rows,) = list_of(Thing(Phrase(";", "", count=2), "row", children=children), subject, self.is_phone, False)
        return worded("title", name.name), rows.holding(row.having(**{"from": 2 * index}) for row in rows.children)

    def _title(self, thing: Thing) -> Outline:
        """A list is titled if the user said more of it than its subject, as in "recent orders"."""
        words = thing.topic
        is_special = len(words.split()) > 1 or (thing.is_guessed and not thing.count and thing.phrase.joint != "with")
        is_special |= thing.head == "history" and bool(words) and not self.topic.casefold().endswith("history")
        is_special |= thing.phrase.formation == "carousel" and bool(words)
        if thing.phrase.quote or (
            is_special
            and not key(words).endswith(" item")
            and plain(self.topic) not in (plain(words), plain(thing.phrase.text))
        ):
            is_cut = thing.head and thing.words and thing.kind == "list" and thing.head not in ("list", "carousel")
            words = vocabulary.plural(words) if thing.kind in ("card", "row") and thing.is_many else words
            return (worded("title", thing.phrase.quote or capitalised(thing.phrase.text if is_cut else words)),)
        return ()

    def _chips(self, thing: Thing) -> Outline:
        names = [name.name for name in thing.names]
        about = "time slot" if key(thing.words) == "time" else thing.words
        samples = choices_for(about or ("" if thing.block else self.topic), self.subject) or choices_for(
            "category", self.subject
        )
        if (thing.count or 0) > len(samples):
            samples = choices_for("interest")
        is_row = not thing.count and len(samples) > 4
        words = names or [samples[at % len(samples)] for at in range(thing.count or len(samples))]
        while is_row and not names and sum(len(word) + 5 for word in words) > (46 if self.is_phone else 80):
            words.pop()
        chips = [
            node("badge font=14 h=32" + " own" * bool(names), text=word).having(style="plain" if at else "solid")
            for at, word in enumerate(words)
        ]
        is_labelled = thing.words and words[0] != "All" and key(thing.words) not in ("category", "filter")
        label = (worded("text font=14 strong", capitalised(thing.words)),) if is_labelled else ()
        row = node("hstack gap=8 wrap block=category-chips", *chips)
        return (*label, row.having("placed") if label else row)  # it stays with its label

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
        return None if thing.kind == "icon" and thing.head != "icon" else found

    def _members(self, thing: Thing) -> list[Thing]:
        """One thing for each part that it stands for."""
        if thing.partners:
            return thing.partners
        if thing.kind == "radio" and thing.names:
            return [Thing(name.phrase, "radio", name.phrase.text) for name in thing.names]
        if thing.kind == "field" and plain(thing.phrase.text) == "dates":
            return [Thing(thing.phrase, "field", words) for words in ("start date", "end date")]
        is_group = thing.is_many or thing.head in ("radio group", "radio list")
        if not is_group or thing.kind == "tabs" or (thing.is_guessed and not thing.count):
            return [thing]
        words = thing.phrase.words if thing.kind == "chart" else []
        copy = Thing(
            replace(thing.phrase, words=words, quote="", aside=""), thing.kind, head=thing.head, is_plural=True
        )
        return [copy] * (thing.count or _USUAL_COUNTS.get(thing.kind, 3))

    def _controls(self, thing: Thing) -> Outline:
        if thing.head and not (thing.wording or thing.is_many or thing.partners) and (usual := self._usual_part(thing)):
            return (usual,)
        if thing.kind == "icon" and thing.is_many and thing.words:  # as "amenity icons"
            names = (choices_for(thing.words) or choices_for("interest"))[: thing.count or 4]
            return worded("title", capitalised(thing.words)), node("grid min=72", *map(_captioned_icon, names))
        members = self._members(thing)
        are_icons = thing.kind == "button" and len(members) > 1
        are_icons &= all(plain(each.wording) in word_list("icons") for each in members)
        if are_icons and (thing.head == "controls" or len(members) > 2 or not members[0].words[:1].isupper()):
            members = _as_icons(members)
        parts = [control(each, self.subject, index) for index, each in enumerate(members)]
        if len(parts) == 1:
            return tuple(parts)
        is_unworded = members[0] is members[1]
        if is_unworded and thing.kind in ("radio", "checkbox", "switch", "button", "field"):
            samples = "|".join(choices_for(thing.topic) or choices_for("" if thing.kind == "field" else self.topic))
            if (
                not samples
                and thing.kind == "checkbox"
                and (self.subject in ("ingredients", "tasks") or thing.head == "checklist")
            ):
                samples = subjects()["ingredients" if self.subject == "ingredients" else "tasks"].name
            parts = [part.saying(samples) for part in parts] if samples else parts
        is_labelled = (
            thing.wording and thing.kind not in ("chart", "field", "stat") and (is_unworded or thing.kind == "radio")
        )
        label = (worded("text font=14 strong", thing.wording),) if is_labelled else ()
        if thing.kind == "image":
            tiles = node("grid gap=8", *(part.having(ratio=1 if self.is_phone else 1.4, bleed=None) for part in parts))
            return (*label, tiles.having(min=110 if self.is_phone else 240, columns=thing.phrase.columns))
        if thing.kind == "avatar" and len(parts) > 6:
            return (*label, node("grid min=100", *(node("hstack center", part.having(size=80)) for part in parts)))
        if thing.kind == "radio":
            parts[0] = parts[0].having("on")
        wants_row = thing.phrase.is_abreast or thing.phrase.formation == "row" or thing.head in ("dates", "date")
        fits_row = members[0].kind in _ABREAST and (
            fits_line(parts, self.is_phone) or members[0].kind not in ("button", "link")
        )
        if thing.kind != "stat" and (wants_row or (fits_row and not any("provider" in part for part in parts))):
            return (*label, abreast([(part,) for part in parts]))
        return (*label, *parts)

    def _card(self, thing: Thing) -> Outline:
        if thing.words and not thing.children and is_person(thing.words):
            words = node("vstack gap=2", node('text "Priya Shah" bold'), worded("text font=13 muted", thing.wording))
            return (node("card row gap=12", node('avatar "Priya Shah" size=48'), words),)
        inside = replace(self, subject=vocabulary.subject_in(thing.words) or self.subject).column(thing.children)
        if not inside and (name := vocabulary.subject_in(thing.words)):
            sample = subjects()[name]
            inside = (node("text strong", text=sample.name), node("text font=14 muted", text=sample.detail))
        elif not inside and re.match(r"\$?\d", figure := vocabulary.sample_for(thing.words)):
            inside = (worded("text font=14 muted", thing.wording), node("heading font=26", text=figure))
        elif not inside:
            inside = (node('text "A few lines about it go here." font=14 muted'),)
        is_titled = not any(part.kind == "heading" for part in inside) and (thing.wording or not thing.children)
        title = (worded("heading font=18", thing.wording, "Title"),) if is_titled else ()
        inside = tuple(each for part in inside for each in (part.children if "facts" in part else [part]))
        return (node("card gap=12", *title, *(part.having(bleed=None) for part in inside)),)


def _with_player_icons(things: Sequence[Thing]) -> list[Thing]:
    """ "Rewind, play, forward" are icons, though no noun says so."""
    playing = [thing for thing in things if plain(thing.topic) in PLAYER_ORDER and thing.kind != "icon"]
    if len(playing) < 2 or not any(plain(thing.topic) in ("play", "pause") for thing in playing):
        return list(things)
    controls = Thing(playing[0].phrase, "icon", partners=_as_icons(playing))
    return [controls if thing is playing[0] else thing for thing in things if thing not in playing[1:]]


def _with_owned_names(things: Sequence[Thing]) -> Iterator[Thing]:
    """The name after an avatar is a person's and the title after "film poster" a film's, whatever the screen."""
    for before, thing in zip([None, *things], things, strict=False):
        is_name = thing.kind == "heading" and thing.phrase.text in ("name", "title")
        if is_name and before and before.kind == "avatar" and thing.phrase.text == "name":
            thing = replace(thing, phrase=replace(thing.phrase, words=["person", "name"]))
        elif is_name and before and before.kind == "image" and vocabulary.subject_in(before.words):
            thing = replace(thing, phrase=replace(thing.phrase, words=[*before.words.split(), "title"]))
        yield thing


def _as_icons(members: list[Thing]) -> list[Thing]:
    """Playback controls go into their usual order."""
    places = {name: place for place, name in enumerate(PLAYER_ORDER)}
    icons = [Thing(each.phrase, "icon", each.words) for each in members]
    return sorted(icons, key=lambda each: places.get(plain(each.words), len(places)))


def _captioned_icon(name: str) -> OutlineNode:
    icon = node("icon size=48 circle").having(icon=icon_for_words(name) or "star")
    return node("vstack center gap=6", icon, node("text font=13", text=name))


def _referred_to(target: str, earlier: list[Thing]) -> int | None:
    if target.casefold() in ("it", "that", "them", "this"):
        return len(earlier) - 1 if earlier else None
    wanted = {key(word) for word in target.split()}
    shared = [len(wanted & {thing.kind, *map(key, thing.phrase.source.split())}) for thing in earlier]
    return max(range(len(shared)), key=lambda at: (shared[at], at)) if any(shared) else None
