"""Gives a kind to the things that no noun names, such as "date". The reader guesses, and rules bound it."""

import re
from enum import Enum, auto

from layoutstudio.layout.patterns import all_patterns

from . import vocabulary
from .corrections import correct_kinds
from .nearest import SAME_SCREEN, matches
from .networks import PhraseCues, load_screen_composer, pattern_names
from .things import BARS, Thing, capitalised
from .vocabulary import begins_with_verb, ending, plain, word_list

Chances = dict[str, float]
SAME_BLOCK = 0.8  # the cosine from which a phrase means a block
FORM_KINDS = ("field", "select")
_FACTS = ("text", "value", "stat")
_FORM_TOPIC = re.compile(
    r"(?i)^(?:edit|add|create|new|log(?! ?(?:in|out))|sell|report a|book an?|request) "
    r"|\b(?:form|entry|adding|editing|creating|wizard)\b"
)
_DISPLAY_TOPIC = re.compile(
    r"(?i)\b(?:card|details?|summary|confirmation|review|overview|history|results|ticket|receipt)\b"
)
_OUTCOME_TOPIC = re.compile(r"(?i)\b(?:confirmation|confirmed|success|receipt)(?: screen| page)?(?: for .*)?$")
_MENU_TOPIC = re.compile(r"(?i)\b(?:settings|account|menu|more|profile|preferences)\b")
# A bare noun of these kinds may mean something else, as "title" is a field in a form, and "Add card" a button.
_VAGUE_KINDS = ("block", "heading", "field", "search", "card", "list", "table", "image", "panel", "area", "calendar")
# Words that the screen says to its user: a question, or a promise.
_SAID = re.compile(
    r"(?i)((?:how|what|where|when|which) (?:are|is|do|did|was|would|can) |what's it )|(?:we|we'll|we've|you'll) "
)
_CHOICE = re.compile(r"(?i)(?:pick|choose|select) (?:an?|your|the) (\w+(?: \w+)?)")
_VAGUE_HEADS = ("filter", "filters", "item", "list item", "map", "video", "logo", "tag")


class Purpose(Enum):
    """What a screen is for, as far as its topic and its buttons tell."""

    FORM = auto()
    DISPLAY = auto()
    UNKNOWN = auto()


def _purpose(topic: str, things: list[Thing]) -> Purpose:
    verbs = {
        plain(thing.phrase.quote or thing.phrase.text).partition(" ")[0]
        for thing in things
        if thing.kind in ("", "button")
    }
    is_sent = bool(verbs & word_list("submits"))
    best = next((match.pattern for match in matches(topic)[:1] if match.similarity >= SAME_SCREEN), None)
    is_like_form = best and any(part.kind == "field" for part in best.outline.walk())
    is_written = any(plain(thing.phrase.text) in word_list("long") for thing in things) and "select" in {
        t.kind for t in things
    }
    if _OUTCOME_TOPIC.search(topic) and not any(thing.head in ("field", "input") for thing in things):
        return Purpose.DISPLAY
    if (
        _FORM_TOPIC.search(topic)
        or (is_written and not _DISPLAY_TOPIC.search(topic))
        or (is_like_form and (is_sent or not _DISPLAY_TOPIC.search(topic)))
    ):
        return Purpose.FORM
    has_input = any(thing.kind in ("field", "area") and thing.head not in ("date", "dates") for thing in things)
    is_shown = topic and not (is_sent or has_input or re.search(r"(?i)search|filter|setting|calculat", topic))
    return Purpose.DISPLAY if is_shown else Purpose.UNKNOWN


def guess_kinds(topic: str, things: list[Thing]) -> dict[Thing, Chances]:
    """Sets each thing's kind, and gives the reader's chances."""
    if things[0].kind in ("dialog", "sheet", "form") and not topic:
        topic = " ".join(filter(None, (things[0].topic, things[0].head)))
    last = next((thing for thing in reversed(things) if thing.kind not in (*BARS, "link")), things[-1])
    chances, purpose = _read(topic, things, last), _purpose(topic, things)
    for before, thing in zip([None, *things], things, strict=False):
        is_closing = thing is last and not (
            before and before.is_capitalised and not begins_with_verb(thing.phrase.text)
        )
        _guess(thing, chances[thing], is_closing, purpose)
    if purpose != Purpose.DISPLAY and (purpose == Purpose.FORM or sum(t.kind in FORM_KINDS for t in things) > 1):
        for thing in things:
            _as_field(thing, chances[thing], bool(_FORM_TOPIC.search(topic)), purpose)
    if purpose != Purpose.FORM and _MENU_TOPIC.search(topic):
        _as_menu(things)
    _match_neighbours(things)
    correct_kinds(things, topic, purpose == Purpose.DISPLAY)
    return chances


def _read(topic: str, things: list[Thing], last: Thing) -> dict[Thing, Chances]:
    phrases = [thing.phrase.text or thing.phrase.quote for thing in things]
    cues = [
        PhraseCues(False, text[:1].isupper() and thing.phrase.joint != ";", thing.phrase.has_article, thing is last)
        for thing, text in zip(things, phrases, strict=True)
    ]
    context = [topic] if topic else []
    found = load_screen_composer().read(context + phrases, [PhraseCues(is_topic=True)] * len(context) + cues)
    return dict(zip(things, found[len(context) :], strict=True))


def _is_button(thing: Thing, chances: Chances, is_closing: bool) -> bool:
    """Whether it is a button's own wording, as in "..., and Save changes"."""
    text = thing.phrase.text
    is_name = " " in text and vocabulary.key(text) in vocabulary.heads() and thing.head not in _VAGUE_HEADS
    is_name |= thing.block == "floating-button" or (
        " " in text and plain(text) in vocabulary.block_names() and chances["button"] < 0.5
    )
    is_shared_noun = (
        thing.is_plural and thing.phrase.joint == "and" and thing.kind in ("card", "block") and not is_closing
    )
    is_open = not thing.kind or thing.head in _VAGUE_HEADS or (thing.kind in _VAGUE_KINDS and thing.kind != "field")
    is_quoted = thing.is_capitalised or (thing.phrase.has_article and not thing.kind and text[:1].isupper())
    is_quoted |= text.isupper() and plain(text) in word_list("answers")
    if not is_quoted or is_name or is_shared_noun or not is_open or chances["link"] > 0.5:
        return False
    if begins_with_verb(text):
        return is_closing or chances["button"] > 0.1 or plain(text) in word_list("secondary")
    is_likely = chances["button"] > 0.15 or bool(re.match(r"\w+ (?:my|your|an?|the|this|it|me|now)\b", text))
    return is_closing and not thing.kind and is_likely and not re.match("[A-Z]{2}", text)


def _possible(thing: Thing, chances: Chances, is_closing: bool, purpose: Purpose) -> Chances:
    """Without the kinds that the phrase's grammar rules out."""
    phrase, ruled_out = thing.phrase, set[str]()
    text = phrase.text or phrase.quote
    is_verb = begins_with_verb(text) and (
        is_closing or " " in text or plain(text) in word_list("icons") | word_list("secondary")
    )
    is_verb &= plain(text) not in word_list("long")
    if not (is_verb or thing.is_capitalised or phrase.quote) or (phrase.has_article and text.islower()):
        ruled_out.add("button")
    if not (
        any(map(vocabulary.is_plural, phrase.words)) or {*plain(text).split()} & word_list("collective") or " " in text
    ):
        ruled_out.add("list")
    if not phrase.count and vocabulary.sample_for(text) and not ending(phrase.words, vocabulary.subject_table())[0]:
        ruled_out |= {"list", "none"}
    if purpose != Purpose.UNKNOWN and (thing.is_capitalised or text.isupper() or chances["none"] < 0.5):
        ruled_out.add("none")
    if purpose == Purpose.DISPLAY:
        ruled_out |= {"field"} if chances["field"] < 0.93 or text.endswith(" name") else set()
        ruled_out |= set() if re.search(r"(?i)\b(?:range|sort|period)\b", text) else {"select"}
    if plain(thing.words) in word_list("long"):
        ruled_out.add("switch")
    if " " in text and text.endswith("ed") and not is_verb:  # as "XP earned"
        ruled_out |= {"button"} if any(map(vocabulary.is_plural, phrase.words)) else {"button", "list"}
    ruled_out |= {kind for kind in ("image", "chart") if chances[kind] < 0.6}
    return {kind: chance for kind, chance in chances.items() if kind not in ruled_out}


def _guess(thing: Thing, chances: Chances, is_closing: bool, purpose: Purpose) -> None:
    phrase = thing.phrase
    if _is_button(thing, chances, is_closing):
        thing.kind, thing.words, thing.head, thing.block, thing.tail = "button", phrase.text, "", "", ""
        thing.is_guessed, thing.is_plural = True, False
        return
    if (
        (purpose != Purpose.UNKNOWN or phrase.joint != ";")
        and (said := _SAID.match(phrase.source))
        and not phrase.quote
    ):
        phrase.quote = capitalised(phrase.source) + "?" * bool(said[1] and not phrase.source.endswith("?"))
        question = "area" if purpose == Purpose.FORM else "heading"
        thing.kind, thing.block = question if said[1] else "text", ""
        return
    if not thing.kind and not (is_closing and thing.is_capitalised) and (chosen := _CHOICE.fullmatch(phrase.text)):
        thing.kind, thing.words, thing.is_guessed = "select", chosen[1], True
        return
    possible = _possible(thing, chances, is_closing, purpose)
    kind = max(possible, key=lambda name: possible[name])
    is_ambiguous = bool(thing.kind) and _may_be(thing, kind, chances, purpose)
    if (
        thing.head == "row" and thing.words and purpose == Purpose.DISPLAY and chances["row"] < 0.5
    ):  # "Trending row" is a shelf
        thing.kind, phrase.formation = "list", "carousel"
    if thing.kind and not is_ambiguous:
        return
    is_counted = (thing.count or 0) > 1 or bool(phrase.formation)
    has_subject = thing.is_plural and ending(phrase.words, vocabulary.subject_table())[0]
    thing.words, thing.head, thing.block, thing.is_guessed = phrase.text if thing.kind else thing.words, "", "", True
    if phrase.quote:
        is_action = is_closing or (begins_with_verb(phrase.quote) and phrase.quote.count(" ") < 3)
        kind = (
            kind if (kind in ("button", "link") and is_action) or (phrase.words and kind in FORM_KINDS) else "heading"
        )
    elif not (is_ambiguous or has_subject or kind in (*FORM_KINDS, "value", "stat")) and (block := _block(thing.words)):
        kind, thing.block, thing.words = "block", block, ""
    elif (
        thing.is_plural
        and not has_subject
        and " " not in thing.words
        and vocabulary.choices_for(thing.words)
        and kind not in ("select", "row")
    ):
        kind = "text" if purpose == Purpose.DISPLAY and kind == "text" else "badge"  # as "preset amounts"
    elif is_counted or (
        has_subject and kind not in (*FORM_KINDS, "switch", "row", "stat") and not thing.is_capitalised
    ):
        kind = "list"
    thing.kind = kind


def _may_be(thing: Thing, kind: str, chances: Chances, purpose: Purpose) -> bool:
    """Whether the reader's kind overrules the one that the thing's noun gave it."""
    phrase, chance = thing.phrase, chances[kind]
    if thing.head == "dates" and not thing.words and purpose == Purpose.DISPLAY:
        return True
    if thing.head == "date" or (thing.block == "address-form" and thing.head.endswith("address")):
        return kind in _FACTS and purpose != Purpose.FORM
    if (
        thing.kind == "field"
        or thing.block == "qr-code"
        or thing.head.endswith(("stepper", "counter"))
        or thing.head in ("headline", "heading")
        or "digit" in phrase.text
    ):
        return False
    if not phrase.is_bare or thing.kind not in _VAGUE_KINDS or thing.tail or phrase.quote or chance < 0.6:
        return False
    if kind == "button":
        return begins_with_verb(phrase.text) and thing.kind in ("image", "card") and thing.words != ""
    is_label = len(phrase.words) <= 3 and " " not in thing.head and kind in (*FORM_KINDS, "row", "switch")
    return is_label and (thing.kind in ("block", "heading") or (thing.kind == "card" and kind == "field"))


def _block(words: str) -> str:
    if " " not in words and not vocabulary.is_plural(words):  # one word is too little to go by
        return ""
    composer = load_screen_composer()
    scores = {p.name: composer.similarity(words, pattern_names(p)) for p in all_patterns() if not p.is_screen}
    best = max(scores, key=lambda name: scores[name])
    return best if scores[best] >= SAME_BLOCK else ""


def _as_field(thing: Thing, chances: Chances, is_form_topic: bool, purpose: Purpose) -> None:
    """In a form, a plain noun is a field more often than the reader expects."""
    is_title = is_form_topic and thing.head == "title" and not thing.phrase.quote and not thing.phrase.place
    is_plain = thing.is_guessed and thing.kind in (*_FACTS, "heading", "list", "row", "none") and thing.phrase.words
    is_sum = thing.kind == "value" and chances["value"] > 0.5 and "price" not in thing.words
    is_typed = vocabulary.hint_for(thing.words) or plain(thing.words) in word_list("long")
    is_likely = chances["field"] > 0.08 or (is_form_topic and thing.kind not in ("list", "none"))
    is_likely |= (
        bool(is_typed)
        and (purpose == Purpose.FORM or thing.kind == "text")
        and not (thing.phrase.has_article and thing.kind == "text")
    )
    if thing.kind == "image" and thing.phrase.is_bare and thing.is_plural and not thing.words and is_form_topic:
        thing.kind, thing.words, thing.is_plural = "button", f"Add {thing.head}", False
    elif plain(thing.phrase.text) == "payment" and purpose == Purpose.FORM:
        thing.kind, thing.block, thing.words = "block", "card-payment-form", ""
    elif (
        thing.head in ("contact info", "contact information", "contact details")
        and thing.phrase.joint != "and"
        and purpose == Purpose.FORM
    ):
        thing.kind, thing.block = "field", ""
        thing.partners = [Thing(thing.phrase, "field", label) for label in ("email", "phone")]
    elif (thing.phrase.is_bare and is_title) or (is_plain and is_likely and not is_sum and not thing.count):
        thing.kind, thing.words, thing.head, thing.is_guessed = "field", thing.phrase.text, "", True


def _as_menu(things: list[Thing]) -> None:
    """Three or more capitalised nouns, such as "Orders, Returns, Help", are the rows of a menu."""
    nouns = [
        t
        for t in things
        if t.is_guessed and t.phrase.text[:1].isupper() and t.kind not in ("button", "switch", "slider")
    ]
    nouns = [thing for thing in nouns if not thing.phrase.text.isupper()]
    if len(nouns) > 2 and not all(thing.kind in FORM_KINDS for thing in nouns):
        for thing in nouns:
            thing.kind, thing.block, thing.words = "row", "", thing.phrase.text


def _is_typed(thing: Thing, following: list[Thing], kinds: list[str]) -> bool:
    """Whether it stands among fields, whose `kinds` are given, and is no total or fee."""
    if plain(thing.words) == "amount" and any(other.kind in FORM_KINDS and other.head for other in following):
        return True
    return (
        "field" in kinds
        and thing.phrase.is_bare
        and not thing.phrase.quote
        and "$" not in vocabulary.sample_for(thing.words)
    )


def _match_neighbours(things: list[Thing]) -> None:
    """What stands beside key figures, fields or a menu's rows is one too. A lone "orders" is a list, not a figure."""
    for at, thing in enumerate(things):
        near = [other for other in things[max(at - 1, 0) : at + 2] if other is not thing and other.is_guessed]
        kinds = [other.kind for other in near]
        if (
            thing.is_guessed
            and thing.kind in ("text", "value")
            and "stat" in kinds
            and thing.phrase.joint in (",", "and")
        ):
            thing.kind = "stat"
        elif (
            thing.is_guessed
            and thing.kind in ("value", "heading", "text")
            and _is_typed(thing, things[at + 1 : at + 2], kinds)
        ):
            thing.kind = "field"
        elif thing.is_guessed and thing.kind == "stat" and "stat" not in kinds and thing.is_plural:
            thing.kind = "list" if ending(thing.phrase.words, vocabulary.subject_table())[0] else "stat"
        elif thing.is_guessed and thing.is_capitalised and kinds == ["row", "row"] and " " not in thing.words:
            thing.kind = "row"
